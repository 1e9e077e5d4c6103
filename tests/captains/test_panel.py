"""An interval allows for how far the panel's captains differ, as measured in that match."""

import numpy as np
import pytest

import simulator as sim
from simulator.core.jit.records import layout
from simulator.core.limits import PANEL
from simulator.results.panel import from_rows
from simulator.results.statistics import mean_score, paired, wilson
from simulator.results.tally import Tally
from simulator.runs import workers
from simulator.runs.trials import try_all
from strategies.levers import LESS, SETTINGS, Lever
from strategies.network import Network

pytestmark = pytest.mark.usefixtures("brief_learning")


def duel(captains="best"):
    return sim.duel("Sloop", "Galleon", captains=captains)


@pytest.fixture
def odd_member(monkeypatch):
    """One member of the panel never steers the Sloop."""
    policies_for = workers.policies_for

    def spoiled(scenario, executor):
        weights = policies_for(scenario, executor).copy()
        weights.view(layout(Network))["bias"][1, 0, :, Lever.HELM * SETTINGS + LESS] = 100
        return weights

    monkeypatch.setattr(workers, "policies_for", spoiled)


@pytest.mark.parametrize("spread", [0, 0.005, 0.02, 0.08])
def test_intervals_cover_the_mean_of_all_captains(spread):
    rng, match, runs = np.random.default_rng(1), duel(), 2500
    covered = 0
    for _ in range(runs):
        wins = rng.random((2000, PANEL)) < rng.normal(0.5, spread, PANEL)
        _, low, high = from_rows([match], mean_score, wins.ravel() * 1.0, least=0)
        covered += low <= 0.5 <= high
    assert covered / runs > 0.95 - 3 * (0.95 * 0.05 / runs) ** 0.5


def test_each_members_sums_are_of_its_own_fights_however_they_are_batched():
    trial = try_all([duel()], 403, 1, 1, "")[0]
    parts = workers.play([workers.Work(duel(), 1, first, count) for first, count in ((0, 2), (2, 201), (203, 200))], 1)
    merged = Tally.unpacked((parts[0].tally + parts[1].tally + parts[2].tally).packed())
    assert merged.packed().tobytes() == trial.tally.packed().tobytes()
    assert [own.wins[0] for own in merged.members] == [(trial.winners[at::PANEL] == 0).sum() for at in range(PANEL)]


@pytest.mark.usefixtures("odd_member")
def test_captains_who_differ_widen_every_interval_and_stop_the_run_early():
    result = sim.run(duel(), seed=1)
    rate, dice = result.sides.iloc[0], wilson(result.sides.wins[0], result.n)
    assert result.n == 2000
    assert rate.win_rate_high - rate.win_rate > result.captain_margin > 4 * (dice.high - dice.value)
    hull = result.summary.iloc[1]
    assert hull.hull_high - hull.hull > 4 * result.ships.query("name == 'Galleon'").hull.sem() * 1.96
    row = sim.league(["Sloop", "Galleon"], captains="best", n=4000, seed=1).matchups.iloc[0]
    assert row.score_high - row.score > 0.06


@pytest.mark.usefixtures("odd_member")
def test_a_sweep_and_another_captains_gain_allow_for_captains_who_differ():
    row = sim.sweep(duel(), {"Sloop.ac": [15]}, n=2000, seed=1).points.iloc[0]
    assert row.win_rate_high - row.win_rate > 2 * (wilson(row.win_rate * 2000, 2000).high - row.win_rate)
    own, other = try_all([duel(), duel(("kite", "best"))], 2000, 1, 1, "")
    gain, dice = other.gain_over(own, 0), paired(other.points(0) - own.points(0))
    assert gain.high - gain.low > 2 * (dice.high - dice.low)


def test_named_captains_have_the_interval_of_the_dice():
    result = sim.run(duel("admiral"), n=500, seed=1)
    assert result.captain_margin == 0
    assert result.sides.win_rate_low[0] == wilson(result.sides.wins[0], 500).low
