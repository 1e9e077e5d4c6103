"""The steps of a move: ahead, a rotation, or a slide downwind."""

from simulator.engine.state import World
from strategies.chart import AHEAD, Move
from strategies.compiled import leaf
from strategies.sea import turned

DOWNWIND = 2


@leaf
def is_rotation(step: int) -> bool:
    return step == 1 or step == -1


@leaf
def downwind(world: World) -> int:
    return turned(world.sea, world.wind, world.sea.headings // 2)


@leaf
def pose_after(world: World, x: int, y: int, heading: int, step: int) -> tuple[int, int, int]:
    if is_rotation(step):
        return x, y, turned(world.sea, heading, step)
    way = heading if step == AHEAD else downwind(world)
    return x + world.sea.step_x[way], y + world.sea.step_y[way], heading


@leaf
def lay_move(world: World, move: Move, turns: int) -> None:
    """Lays a move's course, with only the first `turns` of its rotations."""
    course = world.course
    course.length = 0
    for position in range(move.spaces + move.turns):
        step = move.steps[position]
        if step == AHEAD or turns > 0:
            turns -= int(step != AHEAD)
            course.steps[course.length] = step
            course.length += 1


@leaf
def lay_straight(world: World, step: int, count: int) -> None:
    world.course.length = count
    for position in range(count):
        world.course.steps[position] = step
