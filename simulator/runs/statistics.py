"""Estimates with their 95% intervals."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Z = 1.959963984540054

Floats = NDArray[np.float64]


class Estimate(NamedTuple):
    """Each is a number, or an array of them."""

    value: Any
    low: Any
    high: Any

    def columns(self, name: str) -> dict[str, Any]:
        return {name: self.value, f"{name}_low": self.low, f"{name}_high": self.high}

    @property
    def interval(self) -> list[float]:
        return [float(self.low), float(self.high)]


def wilson(count: ArrayLike, n: ArrayLike) -> Estimate:
    """A rate. Unlike rate ± error, it keeps some width when something never or always happened."""
    trials = np.maximum(n, 1)
    return _wilson(np.asarray(count) / trials, trials, 0.0)


def score(wins: ArrayLike, draws: ArrayLike, n: ArrayLike) -> Estimate:
    """Win rate plus half the draw rate. Wilson's interval, less the spread that draws do not have."""
    trials = np.maximum(n, 1)
    return _wilson((np.asarray(wins) + np.asarray(draws) / 2) / trials, trials, np.asarray(draws) / trials / 4)


def _wilson(rate: Any, n: Any, less_variance: Any) -> Estimate:
    centre = (rate + Z**2 / (2 * n)) / (1 + Z**2 / n)
    half = Z * np.sqrt(np.maximum(rate * (1 - rate) - less_variance, 0) / n + Z**2 / (4 * n**2)) / (1 + Z**2 / n)
    return Estimate(rate, np.clip(centre - half, 0, rate), np.clip(centre + half, rate, 1))


def mean(total: ArrayLike, squares: ArrayLike, n: int) -> Estimate:
    """From the sum of n values and the sum of their squares."""
    average = np.asarray(total) / n
    half = Z * np.sqrt(np.maximum(np.asarray(squares) / n - average**2, 0) / max(n - 1, 1))
    return Estimate(average, average - half, average + half)


def mean_of(values: Floats) -> Estimate:
    return Estimate(*map(float, mean(values.sum(), values @ values, len(values))))


def difference(one: Floats, other: Floats) -> Estimate:
    """Between the means of two separate samples; not a number if either is empty."""
    if min(len(one), len(other)) < 2:
        return Estimate(math.nan, math.nan, math.nan)
    gap, half = one.mean() - other.mean(), Z * math.sqrt(one.var(ddof=1) / len(one) + other.var(ddof=1) / len(other))
    return Estimate(float(gap), float(gap - half), float(gap + half))


def average(estimates: Sequence[Estimate]) -> Estimate:
    """Of independent estimates."""
    value, low, high = np.moveaxis(np.array(estimates, float), 1, 0)
    below, above = (np.linalg.norm(gap, axis=0) / len(estimates) for gap in (value - low, high - value))
    return Estimate(value.mean(axis=0), value.mean(axis=0) - below, value.mean(axis=0) + above)


def ratio(top: Floats, bottom: Floats) -> Estimate:
    """Of the means of two paired samples, by the delta method; not a number unless the second is clearly not 0."""
    divisor = mean_of(bottom)
    if abs(divisor.value) <= 1.5 * (divisor.high - divisor.value):
        return Estimate(math.nan, math.nan, math.nan)
    value = top.mean() / divisor.value
    half = mean_of(top - value * bottom).high / abs(divisor.value)
    return Estimate(float(value), float(value - half), float(value + half))


def histogram_mean(counts: NDArray[np.int64]) -> Estimate:
    values = np.arange(len(counts), dtype=float)
    return mean(counts @ values, counts @ values**2, int(counts.sum()))


def quantile(counts: NDArray[Any], share: float) -> Estimate:
    """The first bin, along the last axis, by which `share` of a histogram is reached. Its interval is by ranks."""
    reached = np.cumsum(counts, axis=-1)
    n = reached[..., -1:]
    spread = Z * np.sqrt(n * share * (1 - share))
    ranks = (np.clip(n * share + shift, 1, n) for shift in (0, -spread, spread))
    return Estimate(*((reached < rank - 1e-9).sum(axis=-1) for rank in ranks))
