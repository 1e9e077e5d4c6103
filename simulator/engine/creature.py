"""A sea creature's move (P6)."""

from simulator.engine.log import Cause
from simulator.engine.room import fits
from simulator.engine.sailing import can_go_on, take_step
from simulator.engine.state import Ship, World
from strategies.compiled import rare


@rare
def swim(world: World, creature: Ship) -> None:
    """Up to its speed, in any direction, through free spaces."""
    for stroke in range(world.orders.stroke_count):
        if not can_go_on(world, creature):
            return
        way = world.orders.strokes[stroke]
        x, y = creature.x + world.sea.step_x[way], creature.y + world.sea.step_y[way]
        if stroke >= creature.design.speed or not fits(world, creature, x, y, 0):
            world.refused += 1
            return
        take_step(world, creature, x, y, 0, Cause.SWIM)
