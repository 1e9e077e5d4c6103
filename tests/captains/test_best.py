"""`best` at its full budget, on matches in which captains with fixed weights gave wrong answers."""

from itertools import pairwise
from pathlib import Path

import pytest

import simulator as sim
from simulator.model.combatant import built_in_captain
from simulator.runs.trials import try_all
from strategies.doctrine import PLANNERS

pytestmark = pytest.mark.slow

PARTY = Path(__file__).parents[1] / "cases" / "party.toml"
N = 6000


@pytest.fixture(scope="module")
def sloop_and_galleon():
    return sim.run(sim.duel("Sloop", "Galleon", captains="best"), n=N, seed=1)


@pytest.mark.parametrize("side", [0, 1])
def test_no_named_captain_does_much_better_against_it(sloop_and_galleon, side):
    duel = sloop_and_galleon.scenario
    named = [duel.set({f"{duel.sides[side]}.captain": name}) for name in PLANNERS]
    own, *trials = try_all([duel, *named], N, 1, None, "")
    assert max(trial.gain_over(own, side, for_a_draw=0).low for trial in trials) <= 0.05


def test_the_verdict_says_who_wins_only_if_well_sailed(sloop_and_galleon):
    novice, veteran, best = sloop_and_galleon.levels.query("name == 'Sloop'").win_rate
    assert sloop_and_galleon.verdict.startswith("Sloop is the favourite if well sailed")
    assert (
        f"Skill matters: Sloop wins {novice:.0%} with novice captains, {veteran:.0%} with veterans and {best:.0%} with"
        in sloop_and_galleon.verdict
    )


@pytest.mark.parametrize("ruleset", ["station", "momentum"])
def test_each_level_beats_the_one_below(ruleset):
    for pair in (("veteran", "novice"), ("best", "veteran"), ("novice", "random")):
        assert sim.run(sim.duel("Brig", "Brig", ruleset=ruleset, captains=pair), N, 1).sides.score_low[0] > 0.5


def test_the_sentence_on_tactics_gives_what_was_counted(sloop_and_galleon):
    sloop, phases = sloop_and_galleon.summary.iloc[0], sloop_and_galleon.phases.query("name == 'Sloop'")
    words = sloop_and_galleon.to_dict()["tactics"]["Sloop"]
    assert words.startswith("Sloop began a turn")
    assert phases.turns.sum() == pytest.approx(sloop.turns)
    assert words.endswith(f"mended {sloop.repaired / sloop.damage_taken:.0%} of the damage taken.")


def test_it_does_not_run_from_an_enemy_that_never_gives_chase(sloop_and_galleon):
    result = sim.run(sloop_and_galleon.scenario.set({"Galleon.captain": "hold"}), N, 1)
    assert result.endings.set_index("ending").engagements["escaped"] == 0


@pytest.mark.parametrize(
    ("ships", "setting", "key", "values"),
    [
        (("Wren", "Navy Brig"), {"roster": PARTY}, "Wren.Cannon.damage", ["1d4", "2d8", "3d8"]),
        (("Ironbeak", "Sloop"), {}, "Ironbeak.ac", [15, 16]),
        (("Ironbeak", "Sloop"), {}, "Ironbeak.hull", [75, 100]),
        (("Stormcaller", "Leviathan"), {"ruleset": "momentum"}, "Stormcaller.Gale Adept.count", [1, 2]),
        (("Bomb Ketch", "Bomb Ketch"), {"ruleset": "momentum"}, "Bomb Ketch 1.Carronade.range", [2, 3]),
    ],
)
def test_a_better_ship_does_no_worse(ships, setting, key, values):
    trials = sim.sweep(sim.duel(*ships, captains="best", **setting), {key: values}, n=N, seed=1).trials
    for worse, better in pairwise(trials):
        assert (better.points(0, 0) - worse.points(0, 0)).mean() >= -0.03
        assert better.draw_rate.value < 0.1  # as when each side has learned to wait for the other


def test_a_swift_ship_beats_a_monster_that_chases_her_and_a_monster_learns_not_to():
    hunts = [sim.duel("Cutter", "Leviathan", ruleset="momentum", captains=("best", c)) for c in ("broadside", "best")]
    chasing, lurking = (sim.run(hunt, n=N, seed=1).sides for hunt in hunts)
    assert chasing.win_rate_low[0] > 0.95
    assert lurking.win_rate_low[1] > 0.3


def test_no_named_captain_does_much_better_with_sixteen_sloops():
    duel = sim.duel("Sloop", "Sloop", captains="best")
    fleets = duel.set({f"{combatant.name}.count": 16 for combatant in duel.combatants})
    named = [fleets.with_captains({fleets.sides[1]: built_in_captain(name)}) for name in ("broadside", "admiral")]
    own, *trials = try_all([fleets, *named], 400, 1, None, "")
    assert max(trial.gain_over(own, 1).low for trial in trials) <= 0.02
