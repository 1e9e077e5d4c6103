"""Each study recovers something that was planted."""

import tomllib
from pathlib import Path

import numpy as np
import pytest

import simulator as sim
from simulator.results import statistics
from simulator.runs import records
from simulator.runs.workers import Work, play
from simulator.studies.search.equilibria import best_mix
from tests.terminal import answer, navalsim

CASES = Path(__file__).parents[1] / "cases"
GUN_DUEL = CASES / "gun_duel.toml"

TWINS = """# My fleet. Handle with care.
[[ship]]
name = "Better"  # the flagship
ac = 15
hull = 70  # oak
speed = 4
weapon = [{ name = "Gun", damage = "2d8", range = 4, facing = ["port", "starboard"], count = 3 }]

# The old one.
[[ship]]
name = "Worse"
ac = 13
hull = 50  # pine
speed = 4
weapon = [{ name = "Gun", damage = "2d8", range = 4, facing = ["port", "starboard"], count = 3 }]
"""
THIRD = TWINS[TWINS.index("# The old one") :].replace("Worse", "Middling").replace("50", "62")


@pytest.fixture
def roster(tmp_path):
    (tmp_path / "fleet.toml").write_text(TWINS + THIRD)
    return tmp_path / "fleet.toml"


def still_duel_odds(hull, enemy_hull, hits, enemy_hits, damage):
    """One gun a side, flat damage, no criticals, and each round's order by lot: the first ship's exact win rate."""
    need, enemy_need = -(-enemy_hull // damage), -(-hull // damage)
    wins = np.zeros((need + 1, enemy_need + 1))
    wins[0, 1:], wins[0, 0] = 1, 0.5  # when both would sink in one round, the first to fire wins
    for ours, theirs in np.ndindex(need, enemy_need):
        onward = hits * enemy_hits * wins[ours, theirs] + hits * (1 - enemy_hits) * wins[ours, theirs + 1]
        onward += (1 - hits) * enemy_hits * wins[ours + 1, theirs]
        wins[ours + 1, theirs + 1] = onward / (1 - (1 - hits) * (1 - enemy_hits))
    return wins[need, enemy_need]


def still_duel(**changes):
    guns = {
        f"{gun}.{key}": value
        for gun in ("Anvil.Cannon", "Hammer.Carronade")
        for key, value in (("count", 1), ("damage", 1))
    }
    hulls = {"Anvil.hull": 12, "Hammer.hull": 12, "Anvil.damage_threshold": 0}
    return sim.load_scenario(GUN_DUEL).set(guns | hulls | {"rules.critical_hits": False, "max_rounds": 200} | changes)


def test_a_strictly_better_twin_tops_the_league_and_the_worse_is_never_picked(roster):
    league = answer("league", "--roster", roster, "--seed", 1, "-n", 2000)
    assert [(ship["name"], ship["pick_rate"], ship["unpicked"]) for ship in league["ships"]] == [
        ("Better", 1, False),
        ("Middling", 0, True),
        ("Worse", 0, True),
    ]
    scores = {(match["ship"], match["opponent"]): match["score"] for match in league["matchups"]}
    assert len(scores) == 6
    assert scores["Better", "Worse"] > scores["Better", "Middling"] > 0.5 > scores["Worse", "Middling"]
    assert league["verdict"].startswith("Better dominates")


def test_a_league_finds_a_planted_cycle(tmp_path):
    def ship(name, hull, threshold, damage, count):
        gun = f'{{ name = "Gun", damage = "{damage}", range = 20, facing = "turret", count = {count} }}'
        still = f'[[ship]]\nname = "{name}"\nac = 5\nspeed = 0\ncrew = 9\ntier = -2\n'
        return still + f"hull = {hull}\ndamage_threshold = {threshold}\nweapon = [{gun}]\n"

    ships = ship("Plated", 40, 9, 10, 1) + ship("Swarm", 60, 0, 4, 8) + ship("Hammer", 100, 0, 15, 1)
    (tmp_path / "cycle.toml").write_text(ships)
    league = sim.league(roster=tmp_path / "cycle.toml", ruleset="momentum", captains=["hold"], n=1000, seed=1)
    assert league.cycles == [("Plated", "Swarm", "Hammer")]
    # In a cycle of three, each is picked in proportion to the margin between the other two.
    margin = league.matchups.set_index(["ship", "opponent"]).score - 0.5
    shares = [margin["Swarm", "Hammer"], margin["Hammer", "Plated"], margin["Plated", "Swarm"]]
    picks = league.ships.set_index("name").pick_rate[["Plated", "Swarm", "Hammer"]]
    assert list(picks) == pytest.approx([share / sum(shares) for share in shares], abs=0.001)
    curve = league.damage_curves.query("name == 'Swarm'")
    assert (curve.hull_share.iloc[0], curve.hull_share.is_monotonic_decreasing) == (1, True)


def test_best_mix_solves_a_known_game():
    assert best_mix(np.array([[2.0, -1], [-1, 1]])) == pytest.approx([0.4, 0.6])


def test_a_stat_that_the_ruleset_ignores_is_worth_exactly_nothing():
    changes = {
        change["stat"]: change
        for change in answer("worth", "Sloop", "Sloop", "--ship", "Sloop 2", "-n", 2000, "--seed", 1)["changes"]
    }
    for stat in ("turn_circle", "maneuverability", "tier", "critical_threshold"):
        assert (changes[stat]["delta"], changes[stat]["delta_ci"]) == (0, [0, 0])
    assert min(changes[stat]["delta_ci"][0] for stat in ("hull", "ac", "crew")) > 0
    assert changes["gunner"]["delta_ci"][1] < -0.4


def test_worth_agrees_with_exact_odds():
    changes = sim.worth(still_duel(), "Anvil", n=20_000, seed=1).changes.set_index("stat")
    before = still_duel_odds(12, 12, 0.6, 0.5, 1)
    gains = {
        "ac": still_duel_odds(12, 12, 0.6, 0.45, 1) - before,
        "hull": still_duel_odds(13, 12, 0.6, 0.5, 1) - before,
    }
    for stat, gain in gains.items():
        assert abs(changes.delta[stat] - gain) < 2 * (changes.delta_high[stat] - changes.delta[stat])
    ac = changes.loc["ac"]
    assert abs(ac.in_hull - gains["ac"] / gains["hull"]) < 2 * (ac.in_hull_high - ac.in_hull) < 0.2


@pytest.mark.slow
@pytest.mark.parametrize("target", [0.25, 0.5, 0.9])
def test_balance_finds_the_hull_that_exact_odds_give(target):
    exact = min(range(1, 160), key=lambda hull: abs(still_duel_odds(hull, 40, 0.6, 0.5, 1) - target))
    found = sim.balance(still_duel(**{"Anvil.hull": 45, "Hammer.hull": 40}), "Anvil", target, "hull", n=20_000, seed=1)
    assert found.edits.changes[1] == {"hull": exact}


def test_balance_writes_the_roster_with_its_comments_and_the_edit_holds(roster, tmp_path):
    written = tmp_path / "fair.toml"
    found = answer(
        "balance",
        "Worse",
        "Better",
        "--roster",
        roster,
        "--vary",
        "hull,ac",
        "--write",
        written,
        "--seed",
        1,
        "-n",
        8000,
    )
    before, after = (path.read_text().splitlines() for path in (roster, written))
    changed = [(old, new) for old, new in zip(before, after, strict=True) if old != new]
    assert 1 <= len(changed) <= 2
    assert all(old.partition("#")[2] == new.partition("#")[2] for old, new in changed)
    again = answer("run", "Worse", "Better", "--roster", written, "--seed", found["check_seed"], "-n", 8000)
    assert again["sides"][0]["score"] == found["edits"][1]["score"] == pytest.approx(0.5, abs=0.02)
    assert navalsim("balance", "Worse", "Better", "--roster", roster, "--write", roster).status == 2
    assert roster.read_text() == TWINS + THIRD


def test_balance_edits_a_stock_ship_under_the_ruleset_played(tmp_path):
    duel = sim.duel("Sloop", "Galleon", ruleset="momentum").set({"Galleon.ac": 9})
    found = sim.balance(duel, vary="hull", write=tmp_path / "fair.toml", n=4000, seed=1)
    sloop = sim.load_roster(tmp_path / "fair.toml")["Sloop"]
    assert sloop.under("momentum") == found.best.designs[0]
    assert sloop.under("station") == sim.duel("Sloop", "Galleon").designs[0]


def test_balance_of_a_scenario_with_its_own_ships_writes_a_scenario(tmp_path):
    found = sim.balance(
        sim.load_scenario(GUN_DUEL), "Hammer", vary="hull", write=tmp_path / "fair.toml", n=4000, seed=1
    )
    assert sim.load_scenario(tmp_path / "fair.toml").designs == found.best.designs
    assert (tmp_path / "fair.toml").read_text().startswith("# Two ships lie still")


def test_one_of_two_twins_is_written_as_a_ship_of_its_own(roster, tmp_path):
    sim.balance(
        sim.duel("Worse", "Worse", roster=roster), "Worse 2", 0.7, "hull", tmp_path / "fair.toml", n=4000, seed=1
    )
    hulls = {ship["name"]: ship["hull"] for ship in tomllib.loads((tmp_path / "fair.toml").read_text())["ship"]}
    assert hulls["Worse"] == 50 < hulls["Worse 2"]


def test_balance_does_not_pad_an_edit_with_one_that_hardly_matters():
    found = sim.balance(sim.duel("Sloop", "Galleon"), vary="hull,Chaser.count", target=0.2, n=8000, seed=1)
    assert [list(edit.changes) for edit in found.proposed] == [["hull"]]


def test_balance_combines_the_hull_with_the_edit_that_comes_nearest_and_not_with_the_smallest():
    found = sim.balance(
        sim.duel("Leviathan", "Sloop"), vary="hull,Jaws.count,Jaws.damage,Flukes.damage", n=8000, seed=1
    )
    assert list(found.proposed[0].changes) == ["Jaws.count", "hull"]


def test_balance_says_when_no_edit_will_do_and_writes_nothing(tmp_path):
    found = sim.balance(
        still_duel(**{"Hammer.hull": 90}), "Anvil", vary="speed", write=tmp_path / "fair.toml", n=500, seed=1
    )
    assert found.verdict.startswith("No edit in range")
    assert not (tmp_path / "fair.toml").exists()


def test_balance_plays_fewer_fights_where_luck_is_taken_out_and_is_as_precise(brief_learning):
    duel = sim.duel("Sloop", "Sloop", captains="best")
    check = sim.balance(duel, seed=1, precision=0.01).base
    dice = check.tally.score_by_dice(0)
    assert check.n < 10_000 and (dice.high - dice.low) / 2 < 0.0105
    assert sim.balance(duel, n=5001, seed=1).base.n == 5001


def test_balance_blames_too_few_fights_when_they_are_the_cause():
    verdicts = [sim.balance(still_duel(), "Anvil", 0.9, "hull", n=30, seed=seed).verdict for seed in range(5)]
    assert any("too few to tell" in verdict for verdict in verdicts)
    rough = [sim.balance(still_duel(), "Anvil", 0.5, "hull", n=100, seed=seed).verdict for seed in range(12)]
    assert not any(verdict.startswith("No edit in range") for verdict in rough)


def test_levelling_to_a_target_leaves_costs_out_and_says_so():
    roster = {name: sim.duel(name, name).combatants[0].ship for name in ("Cutter", "Sloop", "Galleon")}
    levelling = sim.balance(roster=roster, target=0.5, n=1000, seed=1)
    assert list(levelling.ships.target) == [0.5] * 3
    assert levelling.verdict.startswith("The roster is level after")
    assert "Costs are kept, and play no part" in levelling.notes[0]
    assert levelling.to_dict()["set"] == {}


DINGHY = '[[ship]]\nname = "Dinghy"\nac = 5\nhull = 2\nspeed = 2\ncost = 10\ncrew = 1\nsize = "small"\n'


@pytest.mark.parametrize("vary", ["hull", "tier"])
def test_levelling_keeps_no_edit_that_moves_nothing(file, vary):
    roster = file("fleet.toml", TWINS.replace("speed = 4", "speed = 4\ncost = 9000") + DINGHY)
    levelling = sim.balance(roster=roster, target=0.5, vary=vary, n=600, seed=1)
    ships = levelling.ships.set_index("name")
    assert levelling.verdict.startswith("No edits in range level")
    assert ships.edit["Dinghy"] == ""
    assert (vary == "hull") == (ships.edit != "").any()


def test_levelling_does_not_call_a_roster_level_on_a_few_fights(roster):
    verdicts = [sim.balance(roster=roster, n=20, seed=seed).verdict for seed in range(6)]
    assert not any(verdict.startswith(("The roster is level", "No edit is needed")) for verdict in verdicts)


def test_with_three_sides_even_is_a_third(file):
    sides = "".join(f'[[combatant]]\nside = "{side}"\nship = "Sloop"\n' for side in ("A", "B", "C"))
    triplets = sim.load_scenario(file("three.toml", sides))
    found = sim.balance(triplets, "A", n=6000, seed=1)
    assert (found.target, found.verdict.startswith("No edit is needed")) == (pytest.approx(1 / 3), True)
    weak = sim.balance(triplets.set({"A.hull": 35}), "A", vary="hull", n=6000, seed=1)
    assert weak.edits.changes[1]["hull"] == pytest.approx(60, abs=5)
    sweep = sim.sweep(triplets, {"A.hull": [30, 60, 120]}, n=3000, seed=1)
    assert "nearest to even with A.hull = 60" in sweep.verdict
    assert sweep.plot().lines[0].get_ydata()[0] == pytest.approx(1 / 3)


def test_no_study_passes_off_a_stalemate_as_balance():
    stalled = still_duel(max_rounds=3)
    assert "a stalemate is not balance" in sim.balance(stalled, vary="ac", n=500, seed=1).verdict
    assert "none of them makes a fair fight" in sim.sweep(stalled, {"Anvil.ac": "10:12"}, n=200, seed=1).verdict
    assert "stall" in sim.compare(stalled, n=200, seed=1).verdict
    assert "draws" in sim.worth(stalled, n=200, seed=1).verdict
    assert "settles little" in sim.league(["Sloop", "Brig"], changes={"max_rounds": 1}, n=200, seed=1).verdict


def test_balance_levels_a_roster_and_leaves_its_middle_ship_alone(roster, tmp_path):
    ships = sim.balance(roster=roster, write=tmp_path / "level.toml", seed=1).ships.set_index("name")
    assert np.ptp(ships.before) > 0.3 > 0.1 > np.ptp(ships.after)
    assert ships.edit["Middling"] == ""
    assert "# The old one." in (tmp_path / "level.toml").read_text()
    assert sim.load_roster(tmp_path / "level.toml")["Better"].hull < 70


def test_audit_ranks_threshold_equal_first_where_damage_equals_the_threshold():
    audit = sim.audit(still_duel(**{"Hammer.damage_threshold": 1}), n=3000, seed=1)
    assert (audit.rules.rule[0], audit.rules.value[0]) == ("threshold_equal", "ignored")
    assert "threshold_equal" in audit.verdict
    assert audit.rules.set_index("rule").moves["rigger_bonus"] == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "ships", "ruleset", "changes"),
    [
        (
            "endless kiting",
            ("Sniper", "Barge"),
            "momentum",
            {"Sniper.captain": "kite", "Barge.hull": 400, "Barge.speed": 1},
        ),
        ("can refuse battle", ("Sniper", "Barge"), "momentum", {}),
        (
            "repairs outrun damage",
            ("Barge", "Barge"),
            "station",
            {"Barge.crew": 40, "Barge.hull": 500, "max_rounds": 12},
        ),
        ("guns cannot pass a threshold", ("Cutter", "Barge"), "station", {"Barge.damage_threshold": 17}),
        (
            "stuck in irons",
            ("Barge", "Cutter"),
            "station",
            # Its guns are in the bow, and the enemy lies at anchor dead upwind.
            {"Barge.speed": 0, "Barge.Carronade.facing": "bow", "Barge.at": [0, 0], "Barge.heading": 0, "wind": 0}
            | {"Cutter.at": [0, 2], "Cutter.heading": 0, "Cutter.anchored": True, "Cutter.captain": "hold"},
        ),
        ("decided by initiative", ("Cutter", "Cutter"), "momentum", {"Cutter.hull": 1, "distance": 2, "Cutter.ac": 1}),
    ],
)
def test_audit_finds_each_kind_of_broken_play_with_a_fight_to_replay(kind, ships, ruleset, changes):
    scenario = sim.duel(*ships, ruleset=ruleset, roster=CASES / "captain_trials.toml", changes=changes)
    audit = sim.audit(scenario, n=300, seed=1)
    found = audit.broken_play.set_index("kind").loc[kind]
    assert found.rate_low > 0
    assert audit.replay(kind).engagement == found.engagement
    if kind in ("can refuse battle", "repairs outrun damage"):
        assert audit.replay(kind).winner is None


def test_a_sound_fight_has_no_broken_play():
    broken = sim.audit(sim.load_scenario(GUN_DUEL), n=1000, seed=1).broken_play.set_index("kind")
    assert not broken.found.drop("can refuse battle").any()


def test_a_sweep_names_its_plateaus_and_follows_exact_odds():
    turning = answer("sweep", "Sloop", "Galleon", "--ruleset", "momentum", "--vary", "Sloop.turn_circle=1:5", "-n", 500)
    assert [plateau["values"] for plateau in turning["plateaus"]] == [[2, 3], [4, 5]]
    points = sim.sweep(still_duel(), {"Anvil.hull": "8:16:4", "Hammer.hull": [10, 14]}, n=5000, seed=1).points
    exact = [still_duel_odds(hull, enemy, 0.6, 0.5, 1) for hull in (8, 12, 16) for enemy in (10, 14)]
    assert (abs(points.score - exact) < points.score_high - points.score_low).all()


@pytest.mark.parametrize(
    "vary", ["rules.ready=true,false", "Sloop.Cannon.damage=1d8,2d8", "distance=9:3:3", "Sloop.Sailor.dex_mod=0:2"]
)
def test_a_sweep_takes_any_kind_of_value(vary):
    scores = [
        point["score"] for point in answer("sweep", "Sloop", "Brig", "--vary", vary, "-n", 400, "--seed", 1)["points"]
    ]
    assert len(set(scores)) > 1


@pytest.mark.parametrize(
    "vary", ["Sloop.hull=1:1000000", "Sloop.hull=1:9:0", "Sloop.hull=a:b", "Sloop.hul=1,2", "Sloop.hull=0:5"]
)
def test_a_bad_sweep_is_refused_before_it_runs(vary):
    assert navalsim("sweep", "Sloop", "Brig", "--vary", vary).status == 2


def test_compare_measures_going_first_and_comebacks():
    one_hit = sim.compare(still_duel(**{"Anvil.hull": 1, "Hammer.hull": 1}), n=20_000, seed=1).play.iloc[1]
    # Only a round in which both would hit turns on the order, and the first round has 0.6 × 0.5 of those.
    assert abs(one_hit.going_first - 0.3) < one_hit.going_first_high - one_hit.going_first_low
    assert one_hit.comebacks == 0 < sim.compare(still_duel(), n=2000, seed=1).play.comebacks[1]


def test_a_long_study_scores_all_its_fights_and_lists_only_the_first(monkeypatch):
    duel = sim.duel("Sloop", "Galleon")
    (whole,), (short,) = (records.record_all([duel], n, 1, None, "") for n in (3000, 1000))
    monkeypatch.setattr(records, "MOST_ROWS", 2000)
    monkeypatch.setattr(records, "FEWEST_LISTED", 1)
    (long,) = records.record_all([duel], 3000, 1, None, "")
    assert (long.score(0), long.winners.tolist()) == (whole.score(0), whole.winners.tolist())
    assert long.ships.equals(short.ships) and long.worth_of_going_first() == short.worth_of_going_first()
    play = sim.compare(duel, n=3000, seed=1).play.iloc[1]
    assert play.comebacks == (short.fights.deficit >= 0.25).mean()


def test_compare_measures_the_weather_gauge():
    play = sim.compare(sim.duel("Sloop", "Galleon"), n=2000, seed=1).play.iloc[1]
    assert play.weather_gauge_low < play.weather_gauge < play.weather_gauge_high


def test_a_whole_roster_is_compared_and_audited(roster):
    sides = answer("compare", "--roster", roster, "-n", 300)["sides"]
    assert [(side["momentum_rank"], side["station_rank"]) for side in sides] == [(1, 1), (3, 3), (2, 2)]
    assert len(answer("audit", "--roster", roster, "-n", 100)["broken_play"]) == 6


def test_check_gives_exact_damage_and_names_idle_values(tmp_path):
    damage = sim.check(CASES / "srd_ships.toml", "station").damage.set_index(["ship", "weapon", "target"]).damage
    assert damage["SRD Galley", "Ballista", "SRD Warship"] == pytest.approx(5.1335, abs=5e-5)
    (tmp_path / "idle.toml").write_text(
        TWINS.replace("hull = 70", "hull = 70\ndamage_threshold = 99\nturn_circle = 3\ncrew = 2")
    )
    notes = " ".join(sim.check(tmp_path / "idle.toml").notes)
    for words in (
        "Gun can never hurt Better",
        "turn_circle 3 turns exactly as 2",
        "ignores turn_circle",
        "of the 3 Gun",
    ):
        assert words in notes
    (tmp_path / "wrong.toml").write_text(TWINS.replace("speed", "sped"))
    assert navalsim("check", tmp_path / "wrong.toml").status == 2


@pytest.mark.slow
def test_intervals_cover_the_exact_value_95_times_in_100():
    level, stouter = still_duel(), still_duel(**{"Anvil.hull": 14})
    exact, gain = (
        still_duel_odds(12, 12, 0.6, 0.5, 1),
        still_duel_odds(14, 12, 0.6, 0.5, 1) - still_duel_odds(12, 12, 0.6, 0.5, 1),
    )
    before, after = (
        [
            played.kept[0]
            for played in play(
                [Work(scenario, seed, 0, 400) for seed in range(1000)], None, lambda batch: batch.outcomes[:, 0] == 0
            )
        ]
        for scenario in (level, stouter)
    )
    rates = [statistics.wilson(wins.sum(), len(wins)) for wins in before]
    gains = [statistics.paired(1.0 * won - had) for won, had in zip(after, before, strict=True)]
    for value, estimates in ((exact, rates), (gain, gains)):
        assert 930 <= sum(low <= value <= high for _, low, high in estimates) <= 970
