"""Encounters as a game master writes and asks about them: files, mistakes, counts, studies and the party's answer."""

import json
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from icepool import d20

import simulator as sim
from simulator.files.writing.roster_editing import write_edits
from simulator.results.party import difficulty_of
from simulator.results.statistics import share
from simulator.training.match import as_learned, roles_in
from tests.staging import SEED, SURE, assert_mean, gun, player, ship, stage

EXAMPLES = Path(__file__).parents[2] / "examples"
RUN = """ruleset = "station"
[[combatant]]
side = "Red"
ship = "Sloop"
at = [0, 0]
{red}
[[combatant]]
side = "Blue"
ship = "{blue}"
at = [0, 6]
[[zone]]
name = "Strait"
at = [14, 0]
{zone}
[[goal]]
{goal}
"""
REACH = 'side = "Red"\nkind = "reach"\nzone = "Strait"\n'
RING = [[15, 0], [15, -1], [14, -1], [13, 0], [13, 1], [14, 1]]


def text(red="", blue="Cutter", zone="", goal=REACH, rocks=(), size="gargantuan"):
    obstacles = "".join(f'[[obstacle]]\nat = {at}\nsize = "{size}"\n' for at in rocks)
    return RUN.format(red=red, blue=blue, zone=zone, goal=goal) + obstacles


@pytest.mark.parametrize(
    ("written", "message"),
    [
        (text(goal=REACH.replace("Strait", "Straight")), 'goal 1: there is no zone "Straight". Did you mean "Strait"'),
        (text(goal=REACH.replace("Red", "Reds")), 'no side "Reds". Did you mean "Red"'),
        (text(goal=REACH + 'ships = ["Slop"]'), 'named "Slop". Did you mean "Sloop"'),
        (text(goal=REACH + 'ships = ["Cutter"]'), '"Cutter" is not on the side Red'),
        (text(goal=REACH.replace("reach", "raech")), 'Did you mean "reach"'),
        (text(goal=REACH + "count = 2"), "never be met, since it names only 1"),
        (text(goal=REACH + "round = 2"), "must sail 14 spaces, and can make at most 12 by round 2"),
        (text(red="arrives = 6", goal=REACH + "round = 5"), "does not arrive until round 6"),
        (text(rocks=[[14, 0]]), "rocks fill the zone"),
        (text(rocks=RING), "close every way"),
        (text(rocks=[[x - 14, y] for x, y in RING]), "close every way"),
        (text(zone="radius = 14"), "Sloop starts inside the zone"),
        (text(goal='side = "Red"\nkind = "reach"'), 'needs the key "zone"'),
        (text(goal='side = "Red"\nkind = "survive"'), 'needs the key "round"'),
        (text(goal='side = "Red"\nkind = "survive"\nround = 51'), "ends after round 50. Raise max_rounds"),
        (text(goal='side = "Red"\nkind = "sink"\nships = "Sloop"'), "on the side Red itself; expected an enemy"),
        (text(blue="Leviathan", goal='side = "Red"\nkind = "capture"'), "never surrenders. Give it a surrender_at"),
        (text(goal='side = "Red"\nkind = "escape"\nround = 2'), "needs more than the escape_distance of 40"),
        (text(red='target = "Cuter"'), 'combatant "Sloop": target: .* Did you mean "Cutter"'),
        (text(red='target = "Red"'), "expected an enemy"),
        (text(red="hull_now = 61"), "hull_now = 61: expected above 0 and at most 60"),
        (text(red='hull_now = "120%"'), "share of it up to the whole"),
        (text(red="hull_now = 20\nsurrender_at = 25"), 'give up before the fight. For a share .* "25%"'),
        (text(red="arrives = 51"), "the fight is over by then"),
        (text().replace("at = [0, 0]", "").replace("at = [0, 6]", ""), 'each combatant needs its "at"'),
    ],
    ids=lambda value: "" if "\n" in value else value[:30],
)
def test_an_encounter_that_cannot_be_played_is_refused_with_its_cause(file, written, message):
    with pytest.raises(sim.InputError, match=f"night.toml: .*{message}"):
        sim.load_scenario(file("night.toml", written))


@pytest.mark.parametrize(
    "keys", [{"rocks": RING[1:]}, {"rocks": RING, "size": "small"}, {"rocks": [[14, 0]], "zone": "radius = 1"}]
)
def test_a_zone_with_any_way_in_is_reached(file, keys):
    scenario = sim.load_scenario(file("night.toml", text(**keys)), captains=["broadside", "hold"])
    scenario = scenario.set({"Cutter.at": "0,90"})
    assert sim.run(scenario, n=50, seed=SEED).goals.met[0] > 0.95


def test_a_change_that_makes_a_goal_impossible_is_refused_before_any_fight(file):
    scenario = sim.load_scenario(file("night.toml", text())).set({"Sloop.speed": 0})
    for ask in (sim.run, sim.replay, sim.worth):
        with pytest.raises(sim.InputError, match="Sloop cannot move"):
            ask(scenario)


@pytest.mark.parametrize(
    ("crew", "message"),
    [
        ({"station": "cook"}, "expected one of helmsman"),
        ({"attacks": [{"name": "Axe"}]}, 'go under "attack"'),
        ({"attack": [{"targets": 3}]}, 'add the key "save_dc"'),
        ({"attack": [{"save_dc": 12, "save": "luck"}]}, "expected one of str, dex"),
        ({"heal": [{"name": "Cure"}]}, '"amount" is missing'),
        ({"player": True, "count": 33}, "the limit is 32"),
    ],
)
def test_a_mistake_in_a_character_is_named(crew, message):
    with pytest.raises(sim.InputError, match=message):
        stage("station", ship("Red", crew=[crew]), ship("Blue", (3, 0)))


def test_characters_come_back_from_an_exported_table_as_they_were(tmp_path):
    roster = sim.load_roster(EXAMPLES / "rosters" / "party.toml")
    sim.ships(roster=roster).to_csv(tmp_path / "party.csv")
    assert sim.load_roster(tmp_path / "party.csv")["Wren"].crew == roster["Wren"].crew


def example(name, **keys):
    return sim.load_scenario(EXAMPLES / f"{name}.toml", **keys)


def names(scenario):
    return [combatant.name for combatant in scenario.combatants]


def test_a_count_that_is_set_plays_as_one_that_is_written(file):
    written = (EXAMPLES / "pirates.toml").read_text().replace("count = 4", "count = 2")
    by_file = sim.load_scenario(file("two.toml", written), roster=EXAMPLES / "rosters" / "party.toml")
    for change in (2, "-2"):
        assert example("pirates").set({"Pirate.count": change}).combatants == by_file.combatants
    assert names(by_file.set({"Pirates.count": 1})) == ["Wren", "Pirate"]


def test_a_count_keeps_to_its_own_block_and_side():
    escort = example("escort")
    assert names(escort.set({"Pirate.count": 1})) == ["Wren", "Merchant", "Pirate", "Latecomer"]
    assert [c.arrives for c in escort.set({"Latecomer.count": 2}).combatants] == [1, 1, 1, 1, 1, 4, 4]
    assert names(sim.duel("Sloop", "Sloop").set({"Sloop 2.count": 2})) == ["Sloop 1", "Sloop 2 1", "Sloop 2 2"]
    for change, message in (({"Raiders.count": 2}, "say which"), ({"Merchant.count": 0}, 'named "Merchant"')):
        with pytest.raises(sim.InputError, match=message):
            escort.set(change)
    with pytest.raises(sim.InputError, match="leave Pirates with no ship"):
        example("pirates").set({"Pirate.count": 0})


def test_ships_of_one_block_stand_abreast_and_clear_of_rocks():
    scenario = example("blockade_run").set({"Navy Brig.count": 9, "Navy Brig.at": "0,11"})
    places = [combatant.at for combatant in scenario.combatants[1:]]
    assert places[0] == (0, 11)
    assert min(scenario.grid.distance(one, other) for one in places for other in places if one is not other) == 2
    assert min(scenario.grid.distance(at, rock.at) for at in places for rock in scenario.obstacles) == 2


def test_a_goal_and_a_zone_can_be_set_and_swept():
    scenario = example("blockade_run", captains="kite")
    assert scenario.set({"Harbour.radius": "+2"}).objectives[0].zone.radius == 3
    points = sim.sweep(scenario, {"goal.round": "4,10"}, n=500, seed=SEED).points
    assert points.score_high[0] < points.score_low[1]


def test_a_sweep_of_the_count_scores_the_party_and_gives_each_difficulty():
    sweep = sim.sweep(example("pirates"), {"Pirate.count": "1:9:4"}, n=1000, seed=SEED)
    assert sweep.scenario.sides[sweep.side] == "Party" and sweep.points.score.is_monotonic_decreasing
    assert sweep.points.difficulty.iloc[[0, -1]].tolist() == ["easy", "deadly"]


RAID = """# How many?
ruleset = "momentum"
roster = "ships/boats.toml"
combatant = [{ side = "Red", ship = "Sloop" }, { side = "Blue", ship = "Boat" }]
"""
BOAT = """[[ship]]
name = "Boat"
ac = 12
hull = 100
scale = "creature"
speed = 4
size = "large"
weapon = [{ name = "Gun", damage = "4d10", range = 4, facing = "turret" }]
"""


@pytest.fixture
def raid(tmp_path, file):
    (tmp_path / "ships").mkdir()
    file("ships/boats.toml", BOAT)
    return file("raid.toml", RAID)


def test_balance_finds_how_many_and_saves_that_in_a_copy_that_still_finds_its_roster(raid, tmp_path):
    scenario = sim.load_scenario(raid)
    target = sim.run(scenario.set({"Boat.count": 3}), n=10_000, seed=SEED).sides.score[1]
    found = sim.balance(scenario, "Boat", target, "count", tmp_path / "ships" / "more.toml", n=8000, seed=SEED)
    assert "number from 1 to 3" in found.verdict
    assert names(sim.load_scenario(tmp_path / "ships" / "more.toml")) == ["Sloop", "Boat 1", "Boat 2", "Boat 3"]


@pytest.mark.slow
def test_where_no_count_will_do_balance_gives_those_on_either_side_and_the_hull_makes_up_the_rest(raid):
    scenario = sim.load_scenario(raid)
    two, three = (sim.run(scenario.set({"Boat.count": count}), n=4000, seed=SEED).sides.score[0] for count in (2, 3))
    found = sim.balance(scenario, "Red", (two + three) / 2, "Boat.count", n=2000, seed=SEED)
    assert found.best is None and re.search(r"brings Red to .* with 2 and .* with 3\.", found.verdict)
    found = sim.balance(scenario, "Red", (two + three) / 2, "Boat.count,hull", raid, n=8000, seed=SEED, force=True)
    assert raid.read_text().startswith("# How many?") and sim.load_scenario(raid).plays_like(found.best)
    assert len(found.best.combatants) > 2


def test_in_a_duel_of_two_names_count_still_means_guns():
    found = sim.balance(sim.duel("Sloop", "Galleon"), "Sloop", vary="count", n=1000, seed=SEED)
    assert {key for edit, _ in found.tried for key in edit.changes} <= {
        f"{w.name}.count" for w in found.base.scenario.designs[0].weapons
    }
    assert found.tried


@pytest.mark.parametrize("study", [sim.compare, sim.worth, sim.audit, sim.all_captains])
def test_every_study_scores_the_goal(study):
    """Red cannot win by fighting."""
    ships = ship("Red", hull=30, captain="broadside", speed=0), ship("Blue", (2, 0), speed=0, weapon=[gun("2d6")])
    scenario = stage("station", *ships, rounds=20, goal=[{"side": "Red", "kind": "survive", "round": 4}])
    answer = study(scenario, n=300, seed=SEED)
    red = {
        sim.compare: lambda: answer.sides.station[0],
        sim.worth: lambda: answer.base.score(0).value,
        sim.audit: lambda: answer.bases[0].score(0).value,
        sim.all_captains: lambda: answer.matrix.win_rate.min(),
    }[study]()
    assert red > 0.3 and json.dumps(answer.to_dict(), allow_nan=False) and str(answer)


def doomed(**keys):
    """Ann keeps watch, Ben has nothing to do, and their ship goes down at the first hit."""
    crew = [player("Ann", station="lookout"), player("Ben", initiative=SURE)]
    red = ship("Red", hull=10, crew=[crew[0] | {"initiative": SURE}, crew[1]])
    return stage("station", red, ship("Blue", (2, 0), weapon=[gun(to_hit=0)]), **{"rounds": 50} | keys)


def test_audit_tries_drowning_and_says_what_it_costs_the_party():
    audit = sim.audit(doomed(), n=300, seed=SEED)
    assert audit.rules.set_index("rule").death_rate["drowning"] == 1
    assert any("drowning = true a character dies in 100%" in note for note in audit.notes)


def test_the_answer_leads_with_the_party():
    result = sim.run(doomed(), n=2000, seed=SEED)
    assert result.verdict.startswith(
        "Deadly for Red: they win 0% of fights, their ship is sunk or taken in 100%, and no character died"
    )
    assert "Red loses 10 of her 10 hull" in result.verdict and "estimated" in result.verdict
    people = result.people[["name", "ship", "down", "overboard", "die", "idle"]].to_numpy().tolist()
    assert people == [["Ann", "Red", 0, 1, 0, 0], ["Ben", "Red", 0, 1, 0, 1]]
    assert result.activities[["name", "activity", "share"]].to_numpy().tolist() == [
        ["Ann", "lookout", 1],
        ["Ben", "idle", 1],
    ]
    printed = json.loads(json.dumps(result.to_dict(), allow_nan=False))
    assert printed["difficulty"] == "deadly" and {"median", "p90"} <= printed["minutes"].keys()
    assert printed["people"][1]["idle"] == 1 and printed["people"][0]["die_ci"][1] > 0


def test_minutes_are_counted_from_turns_and_rolls():
    """A round has two players' turns, two ships' turns, two rolls of initiative and a shot."""
    pace = {"seconds_per_player": 60, "seconds_per_ship": 120, "seconds_per_roll": 180}
    result = sim.run(doomed().set(pace), n=20_000, seed=SEED)
    for name, minutes in result.party.minutes.items():
        assert minutes.value == result.rounds[name].value * (2 * 1 + 2 * 2 + 3 * 3)
    assert_mean(result.rounds["mean"].value, 1 / float((d20 >= 11).probability(True)), 2**0.5, result.n)


def test_a_run_without_players_has_no_party():
    result = sim.run(sim.duel("Sloop", "Galleon"), n=10, seed=SEED)
    assert result.people.empty and result.activities.empty and result.difficulty is None
    assert "difficulty" not in result.to_dict()


@pytest.mark.parametrize(
    ("wins", "deaths", "losses", "difficulty"),
    [
        (0.95, 0.01, 0.02, "easy"),
        (1, 0.02, 0, "medium"),
        (0.8, 0, 0, "medium"),
        (1, 0, 0.1, "medium"),
        (0.79, 0, 0, "hard"),
        (1, 0, 0.23, "hard"),
        (0.9, 0.29, 0, "deadly"),
        (0.59, 0, 0, "deadly"),
        (1, 0, 0.31, "deadly"),
    ],
)
def test_difficulty_is_the_worst_of_what_wins_deaths_and_lost_ships_say(wins, deaths, losses, difficulty):
    assert difficulty_of(wins, deaths, losses) == difficulty


def test_the_interval_of_a_share_of_turns_allows_for_their_coming_in_fights():
    rng, tries = np.random.default_rng(SEED), 2000
    turns = rng.integers(5, 15, (tries, 200))
    idle = turns * (rng.random(turns.shape) < 0.3)
    found = share(*(each.sum(axis=1) for each in (idle, idle**2, idle * turns, turns, turns**2)))
    assert_mean(((found.low < 0.3) & (found.high > 0.3)).mean(), 0.95, (0.95 * 0.05) ** 0.5, tries)


def test_the_turns_that_are_counted_are_those_of_the_replays():
    scenario = example("pirates", captains="boarder")
    result, steered = sim.run(scenario, n=20, seed=SEED), Counter()
    for engagement in range(20):
        steered.update(
            e["hand"] for e in result.replay(engagement).log if e["event"] == "steer" and e["actor"] == "Wren"
        )
    assert result.tally.party.turns[:, 0].tolist() == [steered[name] for name in result.people.name]
    assert result.activities.groupby("name").share.sum().tolist() == pytest.approx([1] * 4)


def test_what_is_learned_follows_the_goals_but_not_their_names_or_the_pace_at_the_table():
    scenario = example("blockade_run", captains="best")
    renamed = scenario.changed(
        {
            "combatant": [c.changed({"name": f"No. {at}"}) for at, c in enumerate(scenario.combatants)][::-1],
            "zone": [scenario.zones[0].changed({"name": "Port"})],
            "goal": [scenario.goals[0].changed({"zone": "Port", "ships": ["Wren"]})],
        }
    )
    assert as_learned(renamed.set({"seconds_per_roll": 3, "rules.drowning": True})).match == as_learned(scenario).match
    assert as_learned(scenario.set({"goal.round": 9})).match != as_learned(scenario).match


def test_twins_with_different_goals_learn_apart():
    twins = sim.duel("Sloop", "Sloop", captains="best")
    framed = twins.changed({"goal": [{"side": "Sloop 1", "kind": "survive", "round": 5}]})
    assert [len(roles_in(as_learned(each).match)) for each in (twins, framed)] == [1, 2]


@pytest.mark.usefixtures("brief_learning")
def test_best_learns_each_number_of_ships_for_itself():
    scenario = sim.duel("Sloop", "Cutter", captains="best")
    sweep = sim.sweep(scenario, {"Cutter.count": "1,2"}, n=200, seed=SEED)
    assert sweep.points.score[1] == sim.run(scenario.set({"Cutter.count": 2}), n=200, seed=SEED).sides.score[1]


TWINS = """[[combatant]]
side = "Red"
ship = "Sloop"
count = {count}
[[combatant]]
side = "Blue"
ship = "Sloop"
target = "Sloop"
[[goal]]
side = "Red"
kind = "survive"
ships = ["Sloop"]
round = 30
[[goal]]
side = "Blue"
kind = "sink"
ships = ["Sloop 1"]
"""


def twins(folder, count):
    (folder / "twins.toml").write_text(TWINS.format(count=count))
    return folder / "twins.toml"


@pytest.mark.parametrize("changes", [{}, {"Blue.count": 2}])
def test_goals_and_targets_mean_the_same_ships_once_twins_are_parted(tmp_path, changes):
    path = twins(tmp_path, 2)
    before = sim.load_scenario(path)
    scenario = before.set(changes)
    write_edits(scenario, {c.name: {"hull": 7} for c in scenario.combatants if c.side == "Red"}, path, True)
    after = sim.load_scenario(path)
    assert [design.hull == 7 for design in after.designs] == [True, True, False]
    assert after.objectives == before.objectives and after.targets_of(after.combatants[2]) == (0, 1)


def test_part_of_a_block_is_neither_counted_nor_split_off_from_its_goal(tmp_path):
    path = twins(tmp_path, 2)
    with pytest.raises(sim.InputError, match="whole"):
        sim.balance(sim.load_scenario(path), vary=["Sloop.count"])
    with pytest.raises(sim.InputError, match="block of its own"):
        sim.balance(sim.load_scenario(path), ship="Sloop 1", write=path, force=True)


def test_a_sweep_refuses_a_value_at_which_a_goal_cannot_be_met():
    with pytest.raises(sim.InputError, match=r"max_rounds=4: goal 1.*never be met"):
        sim.sweep(example("escort"), vary={"max_rounds": [4, 10]})


def test_one_pace_may_be_set_alone():
    duel = sim.duel("Wren", "Pirate", roster=EXAMPLES / "rosters" / "party.toml")
    quick, slow = (sim.run(each, n=50, seed=SEED) for each in (duel, duel.set({"seconds_per_ship": 90.5})))
    assert slow.to_dict()["minutes"] != quick.to_dict()["minutes"]


def test_a_spell_can_be_set_and_a_hand_is_found_by_her_ship():
    pirates = example("pirates")
    for address in ("Wren.Fireball.uses", "Wren.Mira.Fireball.uses"):
        crew = pirates.set({address: "+1"}).designs[0].crew
        assert [attack.uses for attack in crew[2].attacks] == [None, 3] and crew[3] == pirates.designs[0].crew[3]
    assert pirates.set({"Wren.Cure Wounds.uses": 1}).designs[0].crew[3].heals[0].uses == 1
    with pytest.raises(sim.InputError, match=r"as in Wren\.Mira\.hp"):
        pirates.set({"Mira.hp": 40})


def test_likely_slips_are_named_before_the_fight():
    caster = ship("Red", crew=[player(attack=[{"name": "Fireball", "save_dc": 15}])], side="Party")
    ships = caster, ship("Cog", (2, 0), side="Pary", arrives=9), ship("Blue", (4, 0), arrives=9)
    lasting = [{"side": "Party", "kind": "survive", "round": 8}]
    notes = " ".join(sim.run(stage("station", *ships, rounds=10, goal=lasting), n=1, seed=SEED).notes)
    assert all(words in notes for words in ("Party and Pary", "Fireball has no range", "without a fight"))
    assert "two sides, and" not in " ".join(sim.run(example("three_sides"), n=1, seed=SEED).notes)


def test_the_verdict_says_when_novices_would_kill_fewer():
    gentle, harsh = (
        sim.run(example("pirates").set({"Pirate.count": 6, "rules.drowning": drowning}), n=300, seed=SEED).party
        for drowning in (False, True)
    )
    assert re.search("With novice captains a character dies", harsh.against(gentle))
    assert harsh.against(harsh) == ""
    assert "end overboard" in gentle.verdict and "end overboard" not in harsh.verdict
