"""A sea creature's move (P6)."""

from simulator.core.jit.kernels import rare
from simulator.engine.basics.occupancy import fits
from simulator.engine.sailing.moving import can_go_on, take_step
from simulator.engine.state.log import Cause
from simulator.engine.state.world import Ship, World


@rare
def swim(world: World, creature: Ship) -> None:
    """Up to its speed, in any direction, through free spaces."""
    for stroke in range(world.orders.stroke_count):
        if not can_go_on(world, creature):
            return
        way = world.orders.strokes[stroke]
        x, y = creature.x + world.grid.step_x[way], creature.y + world.grid.step_y[way]
        if stroke >= creature.design.speed or not fits(world, creature, x, y, 0):
            world.refused += 1
            return
        take_step(world, creature, x, y, 0, Cause.SWIM)
