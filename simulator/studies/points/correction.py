"""Corrects points for the captains who were asked for, where a quicker one has fitted them.

Each design meets each yardstick, like ships against like in nearly even numbers, under both captains. The mean change
in her lead, less that in the Sloop's, says how much more she is worth in better hands.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np

from simulator.model.ship import Ship
from simulator.results.statistics import Estimate
from simulator.runs.precision import fresh_seed
from simulator.studies.points.scale import MOST_A_SIDE, MOST_IN_A_SWARM, NEARLY_EVEN, SEED, Scale, yardsticks
from simulator.studies.search.quick_matches import Floats, QuickMatch, Sea

FIGHTS = 300  # per match
OPPONENTS = 12  # the first so many yardsticks
USUAL_SHIPS = 5  # in a match


def corrected(sea: Sea, scale: Scale, ships: Sequence[Ship], quick_points: Sequence[Estimate]) -> list[Estimate]:
    """Returns each design's points under the sea's own captain. The interval allows for the correction's error."""
    designs = [(yardsticks()[0], scale.points[0]), *zip(ships, (points.value for points in quick_points), strict=True)]
    opponents = list(zip(yardsticks(), scale.points, strict=True))[:OPPONENTS]
    changes, weights = (np.reshape(each, (len(designs), -1)) for each in _changes(sea, scale, designs, opponents))
    return [
        _times(points, own - changes[0], np.minimum(weight, weights[0]))
        if sea.as_played(ship) != sea.as_played(yardsticks()[0])
        else points
        for ship, points, own, weight in zip(ships, quick_points, changes[1:], weights[1:], strict=True)
    ]


def _changes(
    sea: Sea, scale: Scale, designs: list[tuple[Ship, float]], opponents: list[tuple[Ship, float]]
) -> tuple[Floats, Floats]:
    """Returns, by design and opponent, the change in the log of the ratio of their points, and its weight."""
    places = {sea.as_played(ship): place for place, ship in enumerate(yardsticks())}
    matches, signs = [], []
    for design, opponent in product(designs, opponents):
        # Two yardsticks are put in one order, so that their match is played once for both.
        place = places.get(sea.as_played(design[0]), -1)
        signs.append(sign := np.sign(places[sea.as_played(opponent[0])] - place))
        pair = design if place < 0 else (yardsticks()[place], scale.points[place]), opponent
        matches.append(_even_match(scale, *pair[:: sign or 1]))
    played = np.flatnonzero(signs)
    lots = [[matches[at]] for at in played]
    own, quick = (each.recall(lots, FIGHTS, "Rating") for each in (sea.briefly(1), sea.quickly()))
    changes, weights = np.zeros(len(matches)), np.ones(len(matches))
    for at, after, before in zip(played, own, quick, strict=True):
        slope = scale.slope_for(len(matches[at].first) + len(matches[at].second))
        changes[at] = signs[at] * (after.lead - before.lead)[0] / slope
        weights[at] = min(after.weight[0], before.weight[0])
    return changes, weights


def _even_match(scale: Scale, first: tuple[Ship, float], second: tuple[Ship, float]) -> QuickMatch:
    """Returns a match between two designs with these points, in numbers that are nearly even and not large."""
    counts = np.array(list(product(range(1, MOST_IN_A_SWARM + 1), repeat=2)))
    leads = scale.lead(counts * [1, 0], counts * [0, 1], np.array([first[1], second[1]]))
    crowding = np.maximum(counts.min(axis=1) - MOST_A_SIDE, 0) + 0.1 * np.abs(counts.sum(axis=1) - USUAL_SHIPS)
    own, other = counts[np.argmin((np.maximum(np.abs(leads), NEARLY_EVEN) + crowding).round(6))].tolist()
    return QuickMatch((first[0],) * own, (second[0],) * other, fresh_seed(SEED, "correction"))


def _times(points: Estimate, logs: Floats, weights: Floats) -> Estimate:
    """Returns the points multiplied by a weighted mean of factors, with Student's margin added in quadrature."""
    from scipy.special import stdtrit

    if (count := weights.sum()) < 2:  # the fights stall, so there is nothing to go by
        return Estimate(points.value, points.low / 2, points.high * 2)
    mean = weights @ logs / count
    margin = stdtrit(count - 1, 0.975) * np.sqrt(weights @ (logs - mean) ** 2 / (count - 1) / count)
    below, above = np.hypot(np.log([points.value / points.low, points.high / points.value]), margin)
    return Estimate(*(points.value * np.exp([mean, mean - below, mean + above])).tolist())
