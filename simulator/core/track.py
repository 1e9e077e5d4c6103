"""The spaces that a hull enters in the course of a move."""

from typing import Annotated

from simulator.core.grid import GridTables, hull_space, turned
from simulator.core.jit.kernels import Many, Record, Small, kernel, leaf
from simulator.core.limits import LONGEST_MOVE, MOST_TURNS
from simulator.core.protocol.summary import AHEAD, Move

MOST_ENTERED = LONGEST_MOVE + 2 * MOST_TURNS


class EnteredSpace(Record):
    """A space, and the pose from which the hull enters it. All are counted from the start of the move."""

    x: Small
    y: Small
    from_x: Small
    from_y: Small
    heading: Small
    run: Small
    swinging: bool


class Track(Record):
    count: int
    spaces: Annotated[Many[EnteredSpace], MOST_ENTERED]


@leaf
def advance(grid: GridTables, x: int, y: int, heading: int, step: int) -> tuple[int, int, int]:
    ahead = int(step == AHEAD)
    return x + ahead * grid.step_x[heading], y + ahead * grid.step_y[heading], turned(grid, heading, step)


@kernel
def trace(grid: GridTables, move: Move, turns: int, heading: int, length: int, track: Track) -> None:
    """Fills `track` for a move of which only the first `turns` rotations happen."""
    track.count = x = y = run = 0
    for position in range(move.spaces + move.turns):
        step = move.steps[position]
        if step != AHEAD and turns == 0:
            continue
        to_x, to_y, to_heading = advance(grid, x, y, heading, step)
        # Going ahead, only the foremost part enters a space; swinging, all but the centre do.
        foremost = 2 if length == 3 else 0
        for part in range(foremost, foremost + 1) if step == AHEAD else range(1, length):
            entered = track.spaces[track.count]
            track.count += 1
            entered.x, entered.y = hull_space(grid, to_x, to_y, to_heading, part)
            entered.from_x, entered.from_y, entered.heading = x, y, heading
            entered.run, entered.swinging = run, step != AHEAD
        x, y, heading = to_x, to_y, to_heading
        run += int(step == AHEAD)
        turns -= int(step != AHEAD)
