"""Takes the luck of the dice out of the wins of two sides, as a control variate.

Luck has a mean of 0, so the estimate stays unbiased. Its weight is fitted to the fights, which makes it 0 wherever the
captains' judgement of luck explains nothing.
"""

from typing import Any, NamedTuple

import numpy as np

from simulator.engine.play.rows import Counts

FEWEST = 200  # fights from which a weight is fitted
LEAST_GAIN, MOST_GAIN = 1.1, 8.0


class Adjusted(NamedTuple):
    """These are the counts of as many plain fights as would be as precise, with their luck taken out."""

    wins: Any  # by side
    draws: Any
    n: Any
    weight: float = 0.0  # of a part of luck, in the first side's score


def luck_sums(winners: Counts, luck: Counts) -> Counts:
    """Returns the sum of the fights' luck in each side's wins, in all, and that of its squares."""
    return np.array([luck[winners == 0].sum(), luck[winners == 1].sum(), luck.sum(), luck @ luck])


def adjusted(wins: Counts, n: int, sums: Counts) -> Adjusted:
    counted = Adjusted(wins, n - int(wins.sum()), n)
    mean, variance = sums[2] / max(n, 1), (sums[3] - sums[2] ** 2 / max(n, 1)) / max(n, 1)
    if n < FEWEST or variance <= 0:
        return counted
    # These are by side, and then for the first side's score. Good luck is signed to raise each of them.
    rates, signs = wins / n, np.array([1, -1])
    covariances = signs * (sums[:2] / n - rates * mean)
    covariances = np.append(covariances, covariances.mean())
    plain = np.append(rates * (1 - rates), (rates.sum() - (rates @ signs) ** 2) / 4)
    weight = covariances[2] / variance
    gain = (plain / np.maximum(plain - 2 * weight * covariances + weight**2 * variance, 1e-12)).min()
    if weight <= 0 or gain < LEAST_GAIN:
        return counted
    times = min(gain, MOST_GAIN)
    without_luck = np.clip(wins - signs * weight * sums[2], 0, wins.sum())
    return Adjusted(without_luck * times, counted.draws * times, n * times, float(weight))
