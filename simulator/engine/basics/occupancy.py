"""What holds which space, and where there is room for a hull (M2, S1)."""

from simulator.core.grid import hull_space, steps
from simulator.core.jit.kernels import NOBODY, kernel, leaf
from simulator.engine.state.world import FIRST_OBSTACLE, HELD, Ship, Status, World


@leaf
def size_of(world: World, thing: int) -> int:
    if thing >= FIRST_OBSTACLE:
        return world.obstacles[thing - FIRST_OBSTACLE].size_class
    return world.ships[thing].design.size_class


@leaf
def distance_between(world: World, ship: Ship, other: Ship) -> int:
    """Steps between their centres."""
    return steps(world.grid, other.x - ship.x, other.y - ship.y)


@leaf
def hull_covers(world: World, length: int, dx: int, dy: int, heading: int) -> bool:
    """Whether a hull fills the space (dx, dy) from its centre."""
    for part in range(length):
        x, y = hull_space(world.grid, 0, 0, heading, part)
        if x == dx and y == dy:
            return True
    return False


@kernel
def largest_in_the_way(world: World, ship: Ship, x: int, y: int, heading: int) -> int:
    """The largest other thing that a hull would overlap at this pose, or NOBODY."""
    largest, length = NOBODY, ship.design.length
    for index in range(world.ship_count):
        other = world.ships[index]
        if abs(other.x - x) > 2 or abs(other.y - y) > 2 or index == ship.index or other.status == Status.SUNK:
            continue
        for part in range(other.design.length):
            other_x, other_y = hull_space(world.grid, other.x, other.y, other.heading, part)
            if hull_covers(world, length, other_x - x, other_y - y, heading):
                largest = _larger(world, largest, index)
    for index in range(world.obstacle_count):
        rock = world.obstacles[index]
        if abs(rock.x - x) <= 1 and rock.standing and hull_covers(world, length, rock.x - x, rock.y - y, heading):
            largest = _larger(world, largest, FIRST_OBSTACLE + index)
    return largest


@leaf
def _larger(world: World, thing: int, other: int) -> int:
    return other if thing == NOBODY or size_of(world, other) > size_of(world, thing) else thing


@leaf
def fits(world: World, ship: Ship, x: int, y: int, heading: int) -> bool:
    return largest_in_the_way(world, ship, x, y, heading) == NOBODY


@leaf
def is_wide_of_all(world: World, ship: Ship, x: int, y: int, spaces: int) -> bool:
    """Whether a move to (x, y) is too short to have gone by way of anything. Rocks are not looked at one by one."""
    if world.obstacle_count > 0:
        return False
    for index in range(world.ship_count):
        other = world.ships[index]
        by_way = distance_between(world, ship, other) + steps(world.grid, other.x - x, other.y - y)
        overhang = int(ship.design.length > 1) + int(other.design.length > 1)
        if (index != ship.index) & (by_way - 2 * overhang <= spaces):
            return False
    return True


@leaf
def mark_others(world: World, ship: Ship) -> None:
    """Stamps with this turn each space that the ship could run into. Spaces far apart may share a mark."""
    for index in range(world.ship_count):
        other = world.ships[index]
        if (index != ship.index) & (other.status != Status.SUNK):
            centre, astern, ahead = _marks_of(world, other.design.length, other.x, other.y, other.heading)
            world.held[centre] = world.held[astern] = world.held[ahead] = world.clock.turns
    for index in range(world.obstacle_count):
        rock = world.obstacles[index]
        if steps(world.grid, rock.x - ship.x, rock.y - ship.y) <= world.course.length + 1:
            world.held[_marks_of(world, 1, rock.x, rock.y, 0)[0]] = world.clock.turns


@leaf
def may_touch(world: World, ship: Ship, x: int, y: int, heading: int) -> bool:
    """A quick look at the marks, which rules out nearly every step."""
    centre, astern, ahead = _marks_of(world, ship.design.length, x, y, heading)
    return max(world.held[centre], world.held[astern], world.held[ahead]) == world.clock.turns


@leaf
def _marks_of(world: World, length: int, x: int, y: int, heading: int) -> tuple[int, int, int]:
    """A short hull gives its centre again, in place of the parts that it lacks."""
    centre, along = 32 * x + y, 32 * world.grid.step_x[heading] + world.grid.step_y[heading]
    return centre % HELD, (centre - along * (length > 1)) % HELD, (centre + along * (length > 2)) % HELD
