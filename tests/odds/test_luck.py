"""Taking the luck out narrows an interval, and moves no estimate off the truth."""

import numpy as np
import pytest
from icepool import d20

import simulator as sim
from simulator.engine.play.rows import Outcome
from simulator.model.combatant import built_in_captain
from simulator.results.luck import adjusted, luck_sums
from simulator.results.statistics import Z, score, wilson
from simulator.runs.trials import try_all
from simulator.runs.workers import ready_arena
from tests.odds.test_exact_odds import DUELS, ROUNDS, chance, race
from tests.random_scenarios import draw_scenarios, load, scenarios, with_characters
from tests.staging import both_rulesets, stage

ALL_BUT_GUNS = "helmsman, carpenter, ready, lookout, rigger, anchor, help, morale, push, brace, full speed, boarding"


def as_it_comes(scenario):
    captains = dict.fromkeys(scenario.sides, built_in_captain("best"))
    return scenario.with_captains(captains).learned_from(None, adapts=False)


@both_rulesets
@pytest.mark.parametrize("name", ["plain", "thresholds"])
def test_the_odds_of_still_ships_are_the_exact_odds_in_fewer_fights(ruleset, name):
    red, blue, rules = DUELS[name]
    lead = d20 + red.initiative - d20 - blue.initiative
    red_first = chance(lead > 0) + chance(lead == 0) / 2
    exact, _ = race(red.sinks(blue, ruleset, rules), blue.sinks(red, ruleset, rules), red_first)
    still = stage(ruleset, red.combatant("Red", (0, 0)), blue.combatant("Blue", (3, 0)), rounds=ROUNDS, rules=rules)
    orders = {"speed": 0, "captain.without": ALL_BUT_GUNS}
    still = as_it_comes(still).set({f"{side}.{key}": value for side in still.sides for key, value in orders.items()})
    trial = try_all([still], 40_000, 1, 1, "")[0]
    rate, counted = trial.tally.win_rate_by_dice(0), wilson(trial.tally.wins[0], trial.n)
    assert abs(rate.value - exact) < 4 * (rate.high - rate.value) / Z
    assert rate.high - rate.low < 0.8 * (counted.high - counted.low)
    assert trial.points(0, 0).mean() == pytest.approx(rate.value)


@pytest.mark.slow
@pytest.mark.parametrize("kind", [scenarios, with_characters])
def test_luck_has_a_mean_of_zero_in_random_scenarios(kind, tmp_path):
    matches = [match for each in draw_scenarios(10, 1, kind) if len((match := load(each, tmp_path)).sides) == 2]
    lucks = [ready_arena(as_it_comes(match)).play(1, 0, 1000).outcomes[:, Outcome.LUCK] for match in matches]
    assert any(luck.any() for luck in lucks)
    assert all(abs(luck.mean()) <= 4 * luck.std() / len(luck) ** 0.5 for luck in lucks)


@pytest.mark.parametrize(("lead", "draws"), [(0, 0), (1, 0.2), (2.5, 0)])
def test_intervals_without_the_luck_cover_the_truth(lead, draws):
    def fights(n):
        luck, rest = rng.normal(size=(2, n))
        return np.where(rng.random(n) < draws, -1, luck + rest / 2 + lead < 0), (20 * luck).round().astype(int)

    rng, runs, covered = np.random.default_rng(1), 1000, np.zeros(2)
    many = fights(2_000_000)[0]
    truths = np.mean(many == 0), np.mean((many == 0) + (many < 0) / 2)
    for winners, luck in map(fights, [1000] * runs):
        wins, drawn, n, _ = adjusted(np.bincount(winners + 1, minlength=3)[1:], 1000, luck_sums(winners, luck))
        assert wins.sum() + drawn == pytest.approx(n)
        found = wilson(wins[0], n), score(wins[0], drawn, n)
        covered += [low <= truth <= high for truth, (_, low, high) in zip(truths, found, strict=True)]
    assert (covered / runs > 0.95 - 3 * (0.95 * 0.05 / runs) ** 0.5).all()


def test_wins_stay_counted_and_a_side_that_never_wins_has_a_rate_of_0():
    match = as_it_comes(sim.duel("Sloop", "Galleon"))
    result = sim.run(match, n=1000, seed=1)
    assert result.sides.wins[0] == (result.engagements.winner == "Sloop").sum() != result.sides.win_rate[0] * 1000
    assert result.sides.win_rate.sum() + result.draw_rate.value == pytest.approx(1)
    assert sim.run(match.set({"Sloop.captain.without": "gunner, boarding"}), n=400, seed=1).sides.win_rate[0] == 0
