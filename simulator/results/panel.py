"""Widens intervals for the captains, who would fight a little differently had they learned the match again.

A panel of captains, who adapt apart, take a match's engagements in turn. How far their figures differ says how
unsure the panel's mean is. More fights lessen only the part of that which is the dice's.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulator.core.limits import PANEL
from simulator.model.scenario import Scenario
from simulator.results.statistics import Estimate, mean

STUDENT = {4: 3.182446}[PANEL]  # the 97.5% point of Student's t for so many, which saves loading SciPy
FEWEST = 2 * PANEL  # fights, below which the dice swamp all else


def margin_among(members: Sequence[Estimate]) -> Any:
    """Returns the 95% margin that, with the dice's, makes up Student's for the mean of the members' estimates.

    To subtract the dice's variance first would cover only 92%, since so few members often agree by chance.
    """
    if not members:
        return 0.0
    value, low, high = np.moveaxis(np.array(members, float), 1, 0)
    excess = STUDENT**2 * value.var(axis=0, ddof=1) - (((high - low) / 2) ** 2).mean(axis=0)
    return np.sqrt(np.fmax(excess, 0) / PANEL)


def widened(estimate: Estimate, by: Any, least: Any = -math.inf, most: Any = math.inf) -> Estimate:
    """Returns the estimate with an independent margin of error added in quadrature. Whole numbers stay whole."""
    value, low, high = estimate
    if not np.any(by):
        return estimate
    low, high = (np.clip(value + sign * np.hypot(end - value, by), least, most) for sign, end in ((-1, low), (1, high)))
    if np.issubdtype(np.asarray(value).dtype, np.integer):
        return Estimate(value, low.round().astype(int), high.round().astype(int))
    return Estimate(value, low, high)


def split(scenarios: Sequence[Scenario], *rows: NDArray[Any]) -> list[tuple[NDArray[Any], ...]]:
    """Returns each member's part of arrays by engagement, or no parts if no captain in the scenarios learns."""
    has_panel = len(rows[0]) >= FEWEST and any(scenario.has_learners for scenario in scenarios)
    return [tuple(each[member::PANEL] for each in rows) for member in range(PANEL * has_panel)]


def from_rows(
    scenarios: Sequence[Scenario], estimate: Callable[..., Estimate], *rows: NDArray[Any], least: float = -1
) -> Estimate:
    """Returns an estimate from `least` to 1, made from arrays by engagement, with the captains' margin."""
    return widened(estimate(*rows), margin_among([estimate(*own) for own in split(scenarios, *rows)]), least, 1)


def margin_of_mean(scenarios: Sequence[Scenario], values: NDArray[Any]) -> float:
    """Returns the margin that the captains add to the mean of a value by engagement."""
    return float(margin_among([mean(own.sum(), own @ own, len(own)) for (own,) in split(scenarios, values)]))
