"""Weighs a fleet: how far its figures are from the aims, plus the size of its edits."""

import math
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.runs.trials import STALLED
from simulator.studies.search.quick_matches import Floats
from simulator.studies.tune.aims import Aim, Figure
from simulator.studies.tune.problem import Problem
from simulator.studies.tune.surrogate import RAREST, Places, linked

# By `Figure`, on the scale of `linked`: a miss that weighs as much as an edit of a point of AC. It is 0.02 of a score.
UNITS = np.array([0.05, 0.04, 0.15, 0.12])
MARGIN = 1.5  # units by which the search stays inside a range, or at most a third of the way across it
OUTSIDE = 4.0  # the further weight of each unit beyond the range itself
OF_AN_EDIT = 0.6  # for each value that is changed at all, so that edits are few
A_NEW_ROLE = 8.0  # the size at which one edit weighs double, since it would change what a ship is for
OF_A_COMPARISON = 3000.0  # that does not hold


class _Range(NamedTuple):
    aim: int
    figure: Figure
    matches: tuple[int, ...]
    low: float
    high: float


def _ranges_of(number: int, aim: Aim) -> Iterator[_Range]:
    """Yields what an aim asks of the linked figures. A score that comes of stalled fights meets no aim."""
    low, high = (1 - aim.high, 1 - aim.low) if aim.is_reversed else (aim.low, aim.high)
    most = {Figure.SCORE: 1 - RAREST, Figure.HARDNESS: 4}.get(aim.figure, math.inf)
    ends = (
        -math.inf if low <= (1 if aim.figure == Figure.ROUNDS else RAREST) else float(linked(aim.figure, low)),
        math.inf if high >= most else float(linked(aim.figure, max(high, 2 * RAREST))),
    )
    for matches in [aim.matches] if aim.figure == Figure.ROUNDS else [(match,) for match in aim.matches]:
        yield _Range(number, aim.figure, matches, *ends)
    if aim.figure == Figure.SCORE:
        yield _Range(number, Figure.DRAWS, aim.matches, -math.inf, float(linked(Figure.DRAWS, STALLED)))


@dataclass(frozen=True)
class Objective:
    problem: Problem
    allowed: tuple[range, ...]  # by dial
    waived: Collection[int] = ()  # the numbers of aims that do not count; those of `keep` follow the others
    strictness: float = 1.0  # what the misses are multiplied by
    shunned: Collection[int] = ()  # dials whose edits weigh more, to find a solution without them

    @classmethod
    def of(cls, problem: Problem) -> "Objective":
        return cls(problem, tuple(dial.allowed for dial in problem.dials))

    @cached_property
    def _ranges(self) -> tuple[NDArray[Any], ...]:
        """Returns the ranges as arrays: whose aim, which figure of which match, and the ends in units."""
        ranges = [each for number, aim in enumerate(self.problem.aims) for each in _ranges_of(number, aim)]
        aims, figures, low, high = np.array([(each.aim, each.figure, *each[3:]) for each in ranges]).reshape(-1, 4).T
        shares = np.zeros((len(self.problem.matches), len(ranges)))
        for column, each in enumerate(ranges):
            shares[list(each.matches), column] = 1 / len(each.matches)
        counts = np.equal.outer(aims, np.arange(len(self.problem.aims))) * ~np.isin(aims, list(self.waived))[:, None]
        units = UNITS[figures.astype(int)]
        return counts.astype(float), figures.astype(int), shares, units, low / units, high / units

    def _beyond(self, figures: Floats) -> tuple[Floats, Floats]:
        """Returns, by fleet and range, the units by which a figure lies outside it, and the range's margin."""
        _, which, shares, units, low, high = self._ranges
        values = figures[:, shares.argmax(axis=0), which] if len(which) else np.zeros((len(figures), 0))
        means = which == Figure.ROUNDS
        values[:, means] = np.log(np.exp(figures[:, :, Figure.ROUNDS]) @ shares[:, means])
        return np.maximum(low - values / units, values / units - high), np.minimum((high - low) / 3, MARGIN)

    def misses(self, places: Places, figures: Floats) -> Floats:
        """Returns the weight of each aim's miss, by fleet. It begins a little inside the aim's range."""
        beyond, margin = self._beyond(figures)
        near = np.maximum(beyond + margin, 0)
        # Far out the weight grows in a straight line, so that one hopeless aim does not spoil all the others.
        weights = np.where(near < 6, near**2, 12 * near - 36) + OUTSIDE * np.maximum(beyond, 0)
        return np.column_stack([weights @ self._ranges[0], *self._broken(places)])

    def worst(self, places: Places, figures: Floats) -> Floats:
        """Returns, by fleet, the most units by which any aim is missed. It is below 0 if all are met."""
        counts = self._ranges[0].any(axis=1)
        broken = [np.where(weight > 0, weight, -math.inf) for weight in self._broken(places)]
        return np.column_stack([self._beyond(figures)[0][:, counts], *broken]).max(axis=1, initial=-math.inf)

    def _broken(self, places: Places) -> Iterator[Floats]:
        for number, kept in enumerate(self.problem.kept, len(self.problem.aims)):
            left, right = kept.ends(lambda dial: self.problem.dials[dial].measures[places[:, dial]])
            gap = abs(left - right) / (abs(left) + abs(right) + 1)
            counts = ~kept.holds(left, right) & (number not in self.waived)
            yield np.broadcast_to(OF_A_COMPARISON * (0.2 + gap) * counts, len(places))

    @cached_property
    def sizes(self) -> list[Floats]:
        """Returns the weight of each figure of each dial."""
        return [
            (dial.sizes * (1 + dial.sizes / A_NEW_ROLE) + OF_AN_EDIT * (dial.sizes > 0))
            * (4 if number in self.shunned else 1)
            for number, dial in enumerate(self.problem.dials)
        ]

    def weight(self, places: Places, figures: Floats, strictness: float = 1.0) -> Floats:
        edits = sum(sizes[places[:, dial]] for dial, sizes in enumerate(self.sizes))
        return strictness * self.strictness * self.misses(places, figures).sum(axis=1) + edits
