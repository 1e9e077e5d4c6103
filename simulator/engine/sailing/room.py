"""Finds the nearest place where a ship fits: when it is shoved aside (B12), and when it arrives (E5)."""

from simulator.core.grid import hull_space, steps
from simulator.core.jit.kernels import kernel, leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.random_numbers import randrange
from simulator.engine.basics.effects import review_standing_effects
from simulator.engine.basics.ending import check_zones
from simulator.engine.basics.occupancy import fits, hull_covers
from simulator.engine.damage.casualties import join_fight
from simulator.engine.sailing.course import pose_after
from simulator.engine.state.fight import Ship
from simulator.engine.state.log import Cause, Event, log_values
from simulator.engine.state.world import World, design_of


@rare
def shove(world: World, mover: Ship, shoved: Ship) -> None:
    _take_nearest_place(world, mover, shoved, 1)
    values = (shoved.x, shoved.y, shoved.heading, Cause.SHOVE.value)
    log_values(world.log, Event.STEP, shoved.index, NOBODY, NOBODY, values)
    check_zones(world, shoved)


@rare
def arrive(world: World, ship: Ship) -> None:
    world.scratch.course.length = world.scratch.course.done = 0  # nothing is under way
    _take_nearest_place(world, ship, ship, 0)
    world.fight.awaited -= 1
    join_fight(world, ship)
    log_values(world.log, Event.ARRIVE, ship.index, NOBODY, NOBODY, (ship.x, ship.y, ship.heading))
    review_standing_effects(world, ship, 0)
    check_zones(world, ship)


@kernel
def _take_nearest_place(world: World, mover: Ship, ship: Ship, distance: int) -> None:
    """Moves a ship to the nearest room that is at least `distance` off and out of the mover's path, ties by lot."""
    to_x = to_y = found = 0
    while found == 0:
        for dx in range(-distance, distance + 1):
            for dy in range(-distance, distance + 1):
                x, y = ship.x + dx, ship.y + dy
                if steps(world.fixed.grid, dx, dy) != distance or not fits(world, ship, x, y, ship.heading):
                    continue
                if not _will_be_swept(world, mover, ship, x, y):
                    found += 1
                    if randrange(world.fight.rng, found) == 0:
                        to_x, to_y = x, y
        distance += 1
    ship.x, ship.y = to_x, to_y


@leaf
def _will_be_swept(world: World, mover: Ship, ship: Ship, at_x: int, at_y: int) -> bool:
    course = world.scratch.course
    x, y, heading = mover.x, mover.y, mover.heading
    for position in range(course.done, course.length):
        x, y, heading = pose_after(world, x, y, heading, course.steps[position])
        for part in range(design_of(world, ship).length):
            part_x, part_y = hull_space(world.fixed.grid, at_x, at_y, ship.heading, part)
            if hull_covers(world, design_of(world, mover).length, part_x - x, part_y - y, heading):
                return True
    return False
