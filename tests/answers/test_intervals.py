"""Intervals hold the truth 95 times in 100, also in small samples and for what is rare.

Coverage is summed over every outcome where that can be done, and is otherwise held within three standard errors.
"""

import numpy as np
import pytest
from scipy import stats

import simulator as sim
from simulator.results import statistics

DRAWS = 4000
LEAST = 0.95 - 3 * np.sqrt(0.95 * 0.05 / DRAWS)


def holds(estimate, truth):
    return estimate.low <= truth <= estimate.high


@pytest.mark.parametrize("better", [0.5, 1, 2, 3, 4, 5, 8, 20])
@pytest.mark.parametrize("worse", [0, 1, 3])
def test_a_paired_interval_covers_when_few_fights_differ(better, worse):
    n, covered = 2000, 0
    for up, down in np.ndindex(50, 15):
        chance = stats.multinomial.pmf([up, down, n - up - down], n, [better / n, worse / n, 1 - (better + worse) / n])
        gains = np.repeat([1.0, -1.0, 0.0], [up, down, n - up - down])
        covered += chance * holds(statistics.paired(gains), (better - worse) / n)
    assert covered >= 0.945


def test_no_difference_seen_is_not_no_difference():
    hopeless = sim.duel("Cutter", "Frigate", changes={"Cutter.hull": 1, "Cutter.ac": 1})
    points = sim.sweep(hopeless, {"Cutter.hull": [1, 2]}, n=50, seed=1).points
    assert points.delta.tolist() == [0, 0]
    assert (points.delta_low[0], points.delta_high[0]) == (0, 0)
    assert points.delta_low[1] < -0.05 and points.delta_high[1] > 0.05


@pytest.mark.parametrize("n", [1, 3, 10, 30, 100, 1500])
@pytest.mark.parametrize("share", [0.5, 0.9])
def test_a_quantiles_interval_covers_at_any_size(n, share):
    chances = np.diff(stats.expon.cdf(np.arange(1001), scale=100), prepend=0)
    chances[-1] += 1 - chances.sum()
    truth = np.searchsorted(chances.cumsum(), share)
    samples = np.random.default_rng(1).multinomial(n, chances, DRAWS)
    assert np.mean([holds(statistics.quantile(counts, share), truth) for counts in samples]) >= LEAST


@pytest.mark.parametrize("n", [2, 5, 30])
def test_a_means_interval_covers_in_a_small_sample(n):
    samples = np.random.default_rng(1).normal(7, 2, (DRAWS, n))
    _, low, high = statistics.mean(samples.sum(axis=1), (samples**2).sum(axis=1), n)
    assert LEAST <= np.mean((low <= 7) & (high >= 7)) <= 2 * 0.95 - LEAST


def test_scores_that_never_varied_keep_some_width():
    ones = np.ones(100)
    assert statistics.mean_score(ones).low == pytest.approx(0.956, abs=0.001)
    assert statistics.difference(ones, ones).high > 0.02


def test_one_fight_gives_no_interval_of_a_mean():
    result = sim.run(sim.duel("Sloop", "Brig"), n=1, seed=1)
    assert result.to_dict()["rounds"]["mean_ci"] == [None, None]
    assert "nan" not in str(result)
