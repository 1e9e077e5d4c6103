"""Lists the moves that captains may choose from: a bounded set of legal ones, since a fast ship has millions."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations_with_replacement, product
from operator import ne
from typing import Any, NamedTuple

import numpy as np

from simulator.core.jit.records import layout
from simulator.core.limits import MOST_TURNS, SPEED
from simulator.core.protocol.summary import AHEAD, MOVES, STEPS, Move
from simulator.core.rulebook import multiplied
from simulator.model.map.grid import Grid
from simulator.model.numbering import techniques_of
from simulator.model.scenario import Scenario

Turns = tuple[tuple[int, int], ...]  # each rotation, as (spaces moved before it, -1 or 1)

MARKS = 7  # the most places along a move at which a rotation is offered
MANY_ROTATIONS = 4  # on hexes, this many are offered at fewer places, and more change sides at most once


class Handling(NamedTuple):
    """A handling holds all that a scenario's list of moves depends on."""

    grid: Grid
    longest: int
    rotations: int = 0  # the most in one move on hexes
    rotations_per_hex: int = 1
    failed_turn: float = 1.0
    marks: int = MARKS


def handling_of(scenario: Scenario) -> Handling:
    """Returns a scenario's handling. Where its moves would not fit, rotations are offered at fewer places."""
    odds, rules, designs = scenario.odds, scenario.rules, list(dict.fromkeys(scenario.designs))
    casts = (technique for design in designs for technique in techniques_of(design))
    fair_wind = scenario.grid.hexes and any(technique.kind == "wind" for technique in casts)
    fastest = max(odds.span(design.speed + fair_wind, "speed", design, designs).most for design in designs)
    longest = min(max(fastest, 0), SPEED + fair_wind) + odds.most_extra_spaces
    if not scenario.grid.hexes:
        return Handling(scenario.grid, longest, failed_turn=rules.failed_turn)
    rotations = max(odds.turns(design, rules.helm_rotations + fair_wind, designs).most for design in designs)
    handling = Handling(scenario.grid, longest, rotations, rules.rotations_per_hex)
    while sum(len(moves_of(handling, spaces)) for spaces in range(longest + 1)) > MOVES:
        handling = handling._replace(marks=handling.marks - 1)
    return handling


def _marks(spaces: int, most: int) -> list[int]:
    return sorted({round(spaces * mark / (most - 1)) for mark in range(most)})


def _station_turns(spaces: int, handling: Handling) -> Iterator[Turns]:
    """Yields each set of rotations on offer in a move on hexes, as a rule with at most one in a hex (S3)."""
    per_hex = handling.rotations_per_hex
    for count in range(handling.rotations + 1):
        marks = max(handling.marks - 2 * (count >= MANY_ROTATIONS), math.ceil(count / per_hex), 2)
        for places in combinations_with_replacement(_marks(spaces, marks), count):
            if max(map(places.count, places), default=0) > per_hex:
                continue
            for ways in product((1, -1), repeat=count):
                turns, changes = tuple(zip(places, ways, strict=True)), sum(map(ne, ways, ways[1:]))
                if len(set(turns)) == len(set(places)) and (count <= MANY_ROTATIONS or changes <= 1):
                    yield turns


def _momentum_turns(spaces: int) -> Iterator[Turns]:
    """Yields each set of 45° turns on offer (M4): any one or two, or more in an early swing and one at the end."""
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
    """Returns where a move ends, as the fields of a `summary.MoveEnd`."""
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


def moves_of(handling: Handling, spaces: int) -> np.ndarray[Any, Any]:
    """Returns the `summary.Move` records of one length, fewest turns first. Of any that end alike, the first stays."""
    return _moves_of(handling._replace(longest=0), spaces)


@lru_cache(maxsize=1024)
def _moves_of(handling: Handling, spaces: int) -> np.ndarray[Any, Any]:
    moves, grid = {}, handling.grid
    for turns in _station_turns(spaces, handling) if grid.hexes else _momentum_turns(spaces):
        end = _ending(grid, spaces, turns)
        if end not in moves:
            slip = turns[: multiplied(len(turns), handling.failed_turn)]
            steps = _steps(spaces, turns)
            padded = steps + [AHEAD] * (STEPS - len(steps))
            moves[end] = (spaces, len(turns), len(slip), end, _ending(grid, spaces, slip), padded)
    return np.array(list(moves.values()), layout(Move))
