"""Fits the scale that points are on, by rating the stock fleet in fights between mixed groups."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulator.files.roster import stock_fleet
from simulator.runs.precision import fresh_seed
from simulator.studies.search.quick_matches import NO_OUTCOMES, Floats, Group, Outcomes, QuickMatch, Sea, misses

SLOOP = 100.0
SEED = 0  # fixed, so that a design has the same points in every answer, and they can be remembered
FIGHTS = 100  # per match; the choice of matches is a far greater source of error than the dice
WAVES = (40, 60, 80, 120)  # matches, each wave chosen to be even by what those before it showed
MOST_A_SIDE = 4
MOST_IN_A_SWARM = 12  # ships a side, where four a side make no even fight
NEARLY_EVEN = 0.3  # a lead
WORTH_A_TABLE = 0.9  # multipliers are used if they cut the misfit to this share or less

Counts = NDArray[np.int64]  # a row a side, and a column a design


@dataclass(frozen=True)
class Scale:
    """A scale models a side's lead as the log ratio of the sides' points, times a slope that grows with the ships."""

    points: Floats  # of the yardsticks
    errors: Floats  # the standard errors of their logarithms
    multipliers: Floats  # for a side of one ship, of two, and so on
    slope: float
    growth: float
    misfit: float  # the standard deviation of a match's lead from the model's
    seen: frozenset[tuple[tuple[int, ...], ...]] = frozenset()  # the matches that it was fitted to

    @property
    def is_plain(self) -> bool:
        return bool((self.multipliers == 1).all())

    def totals(self, counts: Counts, points: Any) -> Any:
        return counts @ points * self._multiplier(counts, points)

    def lead(self, first: Counts, second: Counts, points: Any) -> Any:
        """Returns the first side's expected lead, by match and, if `points` has a column for each guess, by guess."""
        ships = (first.sum(axis=1) + second.sum(axis=1)).reshape(-1, *[1] * (np.ndim(points) - 1))
        return self.slope_for(ships) * np.log(self.totals(first, points) / self.totals(second, points))

    def slope_for(self, ships: Any) -> Any:
        return self.slope * (ships / 2) ** self.growth

    def _multiplier(self, counts: Counts, points: Any) -> Any:
        by_side = self.multipliers[np.minimum(counts.sum(axis=1), MOST_A_SIDE) - 1]
        return by_side.reshape(-1, *[1] * (np.ndim(points) - 1))


def yardsticks() -> Group:
    """Returns the stock ships, which other designs are rated against. The Sloop is the first."""
    return tuple(stock_fleet().values())


def drawn_sides(rng: np.random.Generator, designs: int, sides: int, least: int = 1, most: Any = MOST_A_SIDE) -> Counts:
    return rng.multinomial(rng.integers(least, most + 1, sides), np.full(designs, 1 / designs))


def group_of(ships: Group, counts: Counts) -> Group:
    return tuple(ship for ship, count in zip(ships, counts, strict=True) for _ in range(count))


def matches_of(ships: Group, first: Counts, second: Counts, seed: int) -> list[QuickMatch]:
    sides = enumerate(zip(first, second, strict=True))
    return [
        QuickMatch(group_of(ships, one), group_of(ships, other), fresh_seed(seed, str(at)))
        for at, (one, other) in sides
    ]


def as_seen(first: Counts, second: Counts) -> list[tuple[tuple[int, ...], ...]]:
    """Returns a key for each match, which is the same whichever side is named first."""
    return [tuple(sorted(map(tuple, sides))) for sides in zip(first.tolist(), second.tolist(), strict=True)]


def _scale_of(values: Floats, errors: Any = 0.0, misfit: float = 0.0, seen: Any = ()) -> Scale:
    """Builds a scale from the logs of the other yardsticks' points, the slope, 2 ** growth and any multipliers."""
    others = len(yardsticks()) - 1
    multipliers = np.exp(np.r_[0, values[others + 2 :], np.zeros(MOST_A_SIDE)][:MOST_A_SIDE]).round(12)
    errors = np.r_[0, (errors + np.zeros(len(values)))[:others]]
    slope, growth = np.exp(values[others]), values[others + 1] / np.log(2)
    return Scale(SLOOP * np.exp(np.r_[0, values[:others]]), errors, multipliers, slope, growth, misfit, frozenset(seen))


def _first_guess(with_multipliers: bool) -> Floats:
    return np.r_[np.zeros(len(yardsticks()) - 1), 1.0, 0.2, np.zeros((MOST_A_SIDE - 1) * with_multipliers)]


def _fitted(first: Counts, second: Counts, outcomes: Outcomes, with_multipliers: bool) -> Scale:
    from scipy.optimize import least_squares

    guess, leads, weights = _first_guess(with_multipliers), outcomes.lead, np.sqrt(outcomes.weight)

    def residuals(values: Floats) -> Floats:
        scale = _scale_of(values)
        # A slight pull to the first guess keeps the fit finite where every fight stalls.
        return np.r_[weights * misses(leads, scale.lead(first, second, scale.points)), (values - guess) / 6]

    fit = least_squares(residuals, guess)
    misfit = np.sqrt((fit.fun @ fit.fun + 1) / max(outcomes.weight.sum() - len(guess), 1))
    errors = misfit * np.sqrt(np.diag(np.linalg.inv(fit.jac.T @ fit.jac)))
    return _scale_of(fit.x.round(6), errors, float(misfit), as_seen(first, second))


def scale_for(sea: Sea, waves: Sequence[int], next_stage: Callable[[], object]) -> Scale:
    rng, ships, scale = np.random.default_rng(SEED), yardsticks(), _scale_of(_first_guess(False))
    first = second = np.zeros((0, len(ships)), int)
    outcomes = NO_OUTCOMES
    for wave, matches in enumerate(waves):
        one, other = (drawn_sides(rng, len(ships), 200 * matches) for _ in range(2))
        distance = np.maximum(np.abs(scale.lead(one, other, scale.points)), NEARLY_EVEN)
        chosen = np.argsort(distance + 100 * (one == other).all(axis=1), kind="stable")[:matches]
        chosen_matches = matches_of(ships, one[chosen], other[chosen], fresh_seed(SEED, f"scale {wave}"))
        outcomes = outcomes.then(*sea.recall([chosen_matches], FIGHTS, "Rating"))
        first, second = np.r_[first, one[chosen]], np.r_[second, other[chosen]]
        scale = _fitted(first, second, outcomes, False)
        next_stage()
    by_count = _fitted(first, second, outcomes, True)
    return by_count if by_count.misfit <= WORTH_A_TABLE * scale.misfit else scale
