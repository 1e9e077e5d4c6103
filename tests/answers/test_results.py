"""A result's frames, intervals and charts."""

import matplotlib.pyplot as plt
import numpy as np
import pytest
from scipy import stats

import simulator as sim
from simulator.core import limits
from simulator.engine.setup.arcs import ON_THE_EDGE, bearings
from simulator.engine.state.log import ENTRIES
from simulator.model.map.grid import GRIDS
from simulator.results import statistics


@pytest.fixture(scope="module")
def result():
    return sim.run(sim.duel("Corsair", "Galleon", captains=("boarder", "broadside")), n=7000, seed=3)


def test_the_sums_agree_with_the_rows(result):
    rows, ships = result.engagements, result.ships
    assert list(result.sides.wins) == [(rows.winner == side).sum() for side in result.sides.name]
    assert result.tally.draws == rows.winner.isna().sum()
    assert result.rounds["mean"].value == pytest.approx(rows.rounds.mean())
    assert result.rounds["p90"].value == np.quantile(rows.rounds, 0.9, method="inverted_cdf")
    for column in ("hull", "damage_dealt", "damage_taken", "survivors", "casualties", "captured"):
        assert list(result.summary[column]) == pytest.approx(list(ships.groupby("name", sort=False)[column].mean()))
    half_width = stats.sem(ships.query("name == 'Galleon'").hull) * statistics.Z
    assert result.summary.hull_high[1] - result.summary.hull[1] == pytest.approx(half_width)


def test_hull_and_damage_are_accounted_for(result):
    ships = result.ships
    full = ships.name.map({"Corsair": 56, "Galleon": 80})
    assert np.allclose(ships.hull, full - ships.damage_taken + ships.repaired)
    by_source = result.damage_sources.groupby("name", sort=False).damage.sum()
    assert list(by_source) == pytest.approx(list(result.summary.damage_dealt))


def test_damage_curves_carry_finished_fights_forward():
    result = sim.run(sim.duel("Sloop", "Brig"), n=40, seed=1)
    hulls = np.full((40, result.engagements.rounds.max() + 1), np.nan)
    for engagement in range(40):
        for event in result.replay(engagement).log:
            owner = event.get("target") if "damage" in event else event.get("actor")
            if "hull" in event and owner == "Brig":
                hulls[engagement, event["round"] :] = event["hull"]
    assert list(result.damage_curves.query("name == 'Brig'").hull) == pytest.approx(hulls.mean(axis=0))


@pytest.mark.parametrize("precision", [0.02, 0.004])
def test_without_n_it_runs_until_the_precision_is_met(precision):
    runs = [sim.run(sim.duel("Sloop", "Brig"), seed=1, jobs=jobs, precision=precision) for jobs in (1, 2)]
    sides = runs[0].sides
    assert precision * 0.7 < (sides.win_rate_high - sides.win_rate).max() <= precision
    assert runs[0].n == runs[1].n


@pytest.mark.parametrize(("wins", "n"), [(0, 10), (3, 10), (10, 10), (61_200, 100_000)])
def test_win_rates_have_wilsons_interval(wins, n):
    expected = stats.binomtest(wins, n).proportion_ci(method="wilson")
    assert statistics.wilson(wins, n).interval == pytest.approx([expected.low, expected.high], abs=1e-12)


@pytest.mark.slow
def test_a_replay_too_long_to_keep_breaks_off_and_says_so():
    crowded = sim.duel("Sloop", "Sloop", captains=("random", "random")).set({"Sloop.crew": 1000, "Sloop.hull": 10**6})
    crowded = crowded.set({"escape_distance": 10_000, "Sloop.speed": 0, "distance": 3})
    whole, cut = (sim.replay(crowded.set({"max_rounds": rounds}), 1, 0) for rounds in (50, 1000))
    assert [event["round"] for event in whole.log if event["event"] == "turn"][::2] == list(range(1, 51))
    assert (whole.is_whole, whole.notes, cut.is_whole) == (True, [], False)
    assert cut.log[: len(whole.log) - 1] == whole.log[:-1]
    assert (cut.ending, cut.rounds, len(cut.log) < ENTRIES) == ("round_limit", 1000, True)
    assert f"break off in round {cut.log[-2]['round']}" in cut.to_dict()["notes"][0]


@pytest.mark.parametrize("ruleset", GRIDS)
def test_no_space_lies_so_near_an_arcs_edge_as_to_be_misjudged(ruleset):
    degrees = bearings(GRIDS[ruleset], limits.RANGE)
    off = np.abs(degrees - degrees.round())
    assert off[off > ON_THE_EDGE / 1000].min() > 1000 * ON_THE_EDGE
    # Only these angles have a tangent that the grid can meet exactly.
    assert (degrees[off <= ON_THE_EDGE].round() % (30 if ruleset == "station" else 45) == 0).all()


def test_plot_draws_on_the_axes_that_it_is_given(result):
    given = plt.subplots(1, 3)[1]
    rates, rounds, damage = result.plot(given)
    assert [rates, rounds, damage] == list(given)
    assert [bar.get_width() for bar in rates.patches] == pytest.approx([*result.sides.win_rate, result.draw_rate.value])
    assert sum(bar.get_height() for bar in rounds.patches) == pytest.approx(1)
    assert (len(damage.lines), len(damage.collections)) == (2, 4)
    plt.close("all")
