"""Places each design on the scale, by fights beside and against the yardsticks alone.

So its points do not depend on which others are rated with it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from simulator.model.fields import RULESET_SCALE
from simulator.model.ship import Ship
from simulator.results.statistics import Estimate, Z
from simulator.runs.background import stages
from simulator.runs.precision import fresh_seed
from simulator.studies.points import scale as scales
from simulator.studies.points.correction import corrected
from simulator.studies.points.scale import (
    MOST_A_SIDE,
    MOST_IN_A_SWARM,
    NEARLY_EVEN,
    SEED,
    Counts,
    Scale,
    drawn_sides,
    yardsticks,
)
from simulator.studies.search.quick_matches import NO_OUTCOMES, Floats, Outcomes, QuickMatch, Sea, misses

WAVES = (3, 3, 4, 10, 16)
GUESSES = np.geomspace(2, 5000, 1600)  # points
LOPSIDED = 1.3  # a lead: nine wins in ten
DRAWN = 3000  # matches to choose a wave from


@dataclass
class Placing:
    """A placing holds the matches played so far to rate one design, which is the last column of each side's counts."""

    ship: Ship
    scale: Scale
    first: Counts = field(default_factory=lambda: np.zeros((0, len(yardsticks()) + 1), int))
    second: Counts = field(default_factory=lambda: np.zeros((0, len(yardsticks()) + 1), int))
    outcomes: Outcomes = NO_OUTCOMES

    def next_wave(self, wave: int) -> list[QuickMatch]:
        rng, others = np.random.default_rng([SEED, wave]), len(self.scale.points)
        most = np.where(np.arange(DRAWN) < 0.8 * DRAWN, MOST_A_SIDE, MOST_IN_A_SWARM)
        own = rng.integers(1, most + 1)
        beside = drawn_sides(rng, others, DRAWN, 0, 3)
        first = np.c_[beside, own]
        second = np.c_[drawn_sides(rng, others, DRAWN, 1, most), np.zeros(DRAWN, int)]
        now = self.points.value if wave else scales.SLOOP
        distance = np.maximum(np.abs(self.scale.lead(first, second, np.r_[self.scale.points, now])), NEARLY_EVEN)
        crowding = np.maximum(np.maximum(first.sum(axis=1), second.sum(axis=1)) - MOST_A_SIDE, 0)
        # A match says little of a design that is a small part of its side.
        is_minor = own * now < beside @ self.scale.points / 3
        chosen = np.argsort(distance + 0.1 * crowding + 2 * is_minor, kind="stable")[: WAVES[wave]]
        self.first, self.second = np.r_[self.first, first[chosen]], np.r_[self.second, second[chosen]]
        ships = (*yardsticks(), self.ship)
        return scales.matches_of(ships, first[chosen], second[chosen], fresh_seed(SEED, f"placing {wave}"))

    @property
    def points(self) -> Estimate:
        """Returns the median and 95% range of the points' likelihood, which is wide if every match was lopsided."""
        guesses = np.r_[np.tile(self.scale.points[:, None], len(GUESSES)), GUESSES[None]]
        missed = misses(self.outcomes.lead[:, None], self.scale.lead(self.first, self.second, guesses))
        squares = self.outcomes.weight @ missed**2
        variance = (squares.min() + 4 * self.scale.misfit**2) / (self.outcomes.weight.sum() + 3)
        reached = np.cumsum(np.exp((squares.min() - squares) / 2 / variance))
        low, middle, high = np.interp([0.025, 0.5, 0.975], reached / reached[-1], np.log(GUESSES))
        # One that wins or loses nearly every fight may lie any distance beyond the yardsticks.
        leads = self.outcomes.lead[self.outcomes.weight > 0.25]
        low = np.log(GUESSES[0]) if (leads < -LOPSIDED).all() else low
        high = np.log(GUESSES[-1]) if (leads > LOPSIDED).all() else high
        of_the_scale = Z * self.scale.errors.mean()
        below, above = np.hypot([middle - low, high - middle], of_the_scale)
        return Estimate(*np.exp([middle, middle - below, middle + above]).tolist())


@dataclass
class Points:
    scale: Scale
    estimates: list[Estimate]  # by design
    placings: list[Placing | int]  # or the number of the yardstick that the design is

    @property
    def values(self) -> Floats:
        return np.array([estimate.value for estimate in self.estimates])


def with_a_scale(sea: Sea, ship: Ship) -> Ship:
    """Returns the ship with its ruleset's scale if it states none (B9), so that it can meet the stock ships."""
    return ship.with_scale(RULESET_SCALE[sea.scenario.ruleset])


def points_of(sea: Sea, ships: Sequence[Ship]) -> Points:
    """Returns the ships' points under the sea's captain. If that one learns, a quick one fits them first."""
    points = _fitted(sea.quickly(), ships, scales.WAVES, len(WAVES))
    if not sea.captain.learns:
        return points
    scaled = [with_a_scale(sea, ship) for ship in ships]
    return Points(points.scale, corrected(sea, points.scale, scaled, points.estimates), points.placings)


def rough_points_of(sea: Sea, ships: Sequence[Ship]) -> Points:
    """Returns points that will do for a shortlist: a quick captain's, from the earlier waves alone."""
    return _fitted(sea.quickly(), ships, scales.WAVES[:2], len(WAVES) - 1)


def _fitted(sea: Sea, ships: Sequence[Ship], for_the_scale: Sequence[int], waves: int) -> Points:
    known = list(map(sea.as_played, yardsticks()))
    is_new = [sea.as_played(ship) not in known for ship in ships]
    with stages("Rating", len(for_the_scale) + waves * any(is_new)) as next_stage:
        scale = scales.scale_for(sea, for_the_scale, next_stage)
        placings: list[Placing | int] = [
            Placing(with_a_scale(sea, ship), scale) if new else known.index(sea.as_played(ship))
            for ship, new in zip(ships, is_new, strict=True)
        ]
        others = [each for each in placings if isinstance(each, Placing)]
        for wave in range(waves * any(is_new)):
            played = sea.recall([each.next_wave(wave) for each in others], scales.FIGHTS, "Rating")
            for each, outcomes in zip(others, played, strict=True):
                each.outcomes = each.outcomes.then(outcomes)
            next_stage()
    estimates = [each.points if isinstance(each, Placing) else _of_a_yardstick(scale, each) for each in placings]
    return Points(scale, estimates, placings)


def _of_a_yardstick(scale: Scale, number: int) -> Estimate:
    return Estimate(*(scale.points[number] * np.exp(Z * scale.errors[number] * np.array([0, -1, 1]))).tolist())
