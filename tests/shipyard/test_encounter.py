"""`encounter` proposes groups that are as hard as it says, and writes a scenario that plays the same."""

import pytest

import simulator as sim
from simulator.results.statistics import Estimate
from simulator.studies.encounter import enemy_search
from simulator.studies.points import scale
from simulator.studies.points.placing import Points
from tests.staging import SEED
from tests.terminal import ROOT, answer, navalsim

PARTY = ROOT / "examples" / "rosters" / "party.toml"
QUICK = {"n": 2000, "seed": SEED}


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", ["easy", "medium", "hard", "deadly"])
def test_several_unlike_groups_meet_the_party_at_the_difficulty_asked(difficulty):
    # Two pirates are easy and three are hard, so a medium fight takes other designs.
    others = ["Pirate", "Merchant"] * (difficulty == "medium")
    found = sim.encounter(["Wren"], difficulty, others, roster=PARTY, **QUICK)
    assert len(set(found.encounters.name)) == len(found.encounters) >= 2
    assert set(found.encounters.difficulty) == {difficulty}
    assert {name for enemies in found.encounters.enemies for name in enemies} <= {"Pirate", "Navy Brig", *others}
    for scenario in found.scenarios:
        assert (
            difficulty in sim.run(scenario, n=2000, seed=SEED + 1).party.difficulty_range
            or abs(sim.run(scenario, n=20_000, seed=SEED + 1).party.win_rate.value - found.encounters.win_rate).min()
            < 0.03
        )


@pytest.mark.slow
@pytest.mark.parametrize("difficulty", ["easy", "hard"])
def test_a_short_fight_with_armed_ships_comes_before_a_crowd_of_merchants(difficulty):
    found = sim.encounter(["Wren"], difficulty, ["Merchant", "Pirate", "Navy Brig"], roster=PARTY, **QUICK)
    first = found.encounters.iloc[0]
    assert "Merchant" not in first.enemies and first.minutes < 90
    assert "their ship is sunk or taken in" in found.verdict


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        ("Sloop", "Sloop", "--enemies", "Cutter,Sloop", "--set", "Cutter.hull=20", "--rule", "repair_dice=1d4"),
        (
            "Wren",
            "--roster",
            PARTY,
            "--set",
            "Pirate.surrender_at=50%",
            "--set",
            "distance=6",
            "--ruleset",
            "shifting_wind",
        ),
        ("Galleon", "Brig", "--enemies", "Cutter", "--ruleset", "raking_fire", "--set", "Stern rake.damage=x3"),
    ],
    ids=["changed stock", "a roster", "a changed ruleset"],
)
def test_the_written_scenario_plays_the_fights_that_were_reported(options, tmp_path):
    path, sampling = tmp_path / "tonight.toml", ("-n", 500, "--seed", SEED)
    asked = ("--difficulty", "deadly", "--count", 1, "--captains", "kite", "broadside", "--write", path)
    first = answer("encounter", *options, *asked, *sampling, "--report", tmp_path / "page.html")["encounters"][0]
    played = answer("run", path, *sampling)
    assert played["sides"][0]["win_rate"] == first["win_rate"]
    assert sorted(set(played["captains"].values())) == ["broadside", "kite"]


def test_where_nothing_will_do_the_nearest_is_named_and_nothing_is_written(tmp_path):
    found = sim.encounter(["Cutter"], "easy", ["Galleon"], tmp_path / "none.toml", changes={"Cutter.hull": 5}, **QUICK)
    assert found.verdict.startswith("No group")
    assert found.encounters.enemies[0] == ["Galleon"]
    assert not (tmp_path / "none.toml").exists()


def test_every_group_holds_one_leader_who_is_not_among_the_enemies_and_so_does_the_file(tmp_path):
    path, sampling = tmp_path / "tonight.toml", ("-n", 300, "--seed", SEED, "--captains", "broadside")
    asked = ("--difficulty", "deadly", "--enemies", "Sloop", "--leader", "cutter", "--write", path)
    found = answer("encounter", "Sloop", "Sloop", "Sloop", *asked, *sampling)
    groups = [each["enemies"] for each in found["encounters"]]
    assert (found["found"], found["leader"]) == (True, "Cutter")
    assert {(group[0], *set(group[1:])) for group in groups} == {("Cutter", "Sloop")}
    assert [each.ship.name for each in sim.load_scenario(path).combatants] == ["Sloop"] * 3 + groups[0]


def test_a_leader_who_is_the_only_enemy_is_joined_by_more_of_her_design():
    found = sim.encounter(["Sloop"] * 3, "deadly", ["Sloop"], leader="sloop", captains="broadside", n=300, seed=SEED)
    assert found.is_found
    assert all(len(group) > 1 and set(group) == {"Sloop"} for group in found.encounters.enemies)


def test_a_leader_who_is_too_hard_alone_is_said_to_be_and_nothing_is_written(tmp_path):
    path = tmp_path / "none.toml"
    found = sim.encounter(["Cutter"], "easy", ["Sloop"], path, leader="Galleon", captains="broadside", **QUICK)
    assert found.verdict.startswith("Galleon alone is already too much for an easy fight. It is deadly")
    assert list(found.encounters.enemies) == [["Galleon"]]
    assert not path.exists()


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (("Sloop", "--difficulty", "hardd"), '"hard"'),
        (("Slop",), '"Sloop"'),
        (("Sloop", "--enemies", "Brigg"), '"Brig"'),
        (("Sloop", "--leader", "Galeon"), '"Galleon"'),
        (("Sloop", "--set", "Sloop.captain=kite"), "--captains"),
        (("Wren", "--roster", PARTY, "--write", PARTY), "holds a roster"),
    ],
)
def test_a_mistake_is_named_before_any_fight(options, words):
    done = navalsim("encounter", *options)
    assert (done.status, words in done.err) == (2, True), done.err


@pytest.mark.parametrize(("each_adds", "played", "found"), [(0.3, [8, 9], 2), (3.5, [1], 0)])
def test_learners_play_in_full_only_what_rehearses_well_or_else_the_nearest(each_adds, played, found, monkeypatch):
    in_full, duel = [], sim.duel("Sloop", "Cutter", captains="best")

    def planted(matches, *_):
        """Each Cutter adds twice as much hardness against an admiral as against a learner."""
        in_full.extend(len(each.combatants) - 1 for each in matches if each.has_learners and not each.brief_panel)
        return [(len(each.combatants) - 1) * each_adds * (2 - each.has_learners) for each in matches]

    monkeypatch.setattr(enemy_search, "try_all", planted)
    monkeypatch.setattr(enemy_search, "hardness", float)
    monkeypatch.setattr(enemy_search, "tedium", lambda _: 0.0)
    monkeypatch.setattr(enemy_search, "difficulty", lambda hard: enemy_search.NAMES[min(int(hard), 3)])
    search = enemy_search.EnemySearch(lambda counts: duel.set({"Cutter.count": int(counts[0])}), [True], "hard", 1, 1)
    search.run(Points(scale._scale_of(scale._first_guess(False)), [Estimate(100, 90, 110)] * 2, []), 1, 2, 100)
    assert (sorted(in_full), len(search.found)) == (played, found)
