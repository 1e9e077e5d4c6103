"""The moves that captains may choose from: a bounded set of legal ones, since a fast ship has millions."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from typing import Any

import numpy as np

from simulator.core.jit.records import layout
from simulator.core.limits import MOST_TURNS
from simulator.core.protocol.summary import AHEAD, STEPS, Move
from simulator.core.rulebook import ROTATIONS
from simulator.model.grid import Grid

Turns = tuple[tuple[int, int], ...]  # each rotation, as (spaces moved before it, -1 or 1)

MOST_ROTATIONS = ROTATIONS + 2  # on hexes, with the helmsman's and a fair wind's
MARKS = 7  # the most places along a move at which a rotation is offered


def _marks(spaces: int, most: int) -> list[int]:
    return sorted({round(spaces * mark / (most - 1)) for mark in range(most)})


def _station_turns(spaces: int, rotations: int) -> Iterator[Turns]:
    """At most one rotation in a hex (S3)."""
    for count in range(rotations + 1):
        for places in combinations(_marks(spaces, MARKS if count < MOST_ROTATIONS else MARKS - 2), count):
            for ways in product((1, -1), repeat=count):
                yield tuple(zip(places, ways, strict=True))


def _momentum_turns(spaces: int) -> Iterator[Turns]:
    """Any one or two steps of 45 degrees (M4). More come in two swings: an early one, and one at the end."""
    for count in range(3):
        for places in combinations_with_replacement(_marks(spaces, MARKS - 1), count):
            for ways in product((1, -1), repeat=count):
                yield tuple(zip(places, ways, strict=True))
    for count in range(3, MOST_TURNS + 1):
        for place, early in product(_marks(spaces, 3)[:2], range(max(count - 4, 0), 5)):
            for early_way, late_way in product((1, -1), repeat=2):
                if early <= count:
                    yield ((place, early_way),) * early + ((spaces, late_way),) * (count - early)


def _steps(spaces: int, turns: Turns) -> list[int]:
    steps = [AHEAD] * spaces
    for place, way in reversed(turns):
        steps.insert(place, way)
    return steps


def _ending(grid: Grid, spaces: int, turns: Turns) -> tuple[int, tuple[int, ...], tuple[int, ...]]:
    """As `summary.Ending`."""
    headings = len(grid.steps)
    dx, dy, swing, done = [0] * 8, [0] * 8, 0, 0
    for place, way in (*turns, (spaces, 0)):
        if place > done:
            for heading in range(headings):
                step_x, step_y = grid.steps[(heading + swing) % headings]
                dx[heading] += (place - done) * step_x
                dy[heading] += (place - done) * step_y
        swing, done = (swing + way) % headings, place
    return swing, tuple(dx), tuple(dy)


@cache
def moves_of(grid: Grid, spaces: int, rotations: int = MOST_ROTATIONS) -> np.ndarray[Any, Any]:
    """`summary.Move` records, the fewest turns first. Of several that end alike, only the first is kept."""
    moves = {}
    for turns in _station_turns(spaces, rotations) if grid.hexes else _momentum_turns(spaces):
        end = _ending(grid, spaces, turns)
        if end not in moves:
            slip = turns if grid.hexes else turns[: len(turns) // 2]
            steps = _steps(spaces, turns)
            padded = steps + [AHEAD] * (STEPS - len(steps))
            moves[end] = (spaces, len(turns), len(slip), end, _ending(grid, spaces, slip), padded)
    return np.array(list(moves.values()), layout(Move))
