"""Positions as a game master writes them."""

import re
import tomllib

import pytest
import tomlkit

import simulator as sim
from tests.staging import assert_rate, both_rulesets, events, logs, pick, some, turns
from tests.terminal import ROOT, answer, navalsim

GULL = """
[[ship]]
name = "Gull"
ac = 12
hull = 40
scale = "ship"
speed = 4
weapon = [
    { name = "Cannon", damage = "2d8", range = 4, facing = ["port", "starboard"], count = 2 },
    { name = "Mortar", damage = "3d8", range = 9, reload = 2, facing = "turret" },
]
effect = [{ name = "Fire", on = "hit", burn = "1d4", rounds = 3 }, { name = "Plate", ac = "+2" }]
crew = [
    { name = "Odo", player = true, hp = 30 },
    { name = "Ilsa", player = true, hp = 20, attack = [{ name = "Fireball", damage = "8d6", range = 150, uses = 2 }] },
    { name = "Deckhand", count = 4 },
]

[[ship]]
name = "Raider"
ac = 12
hull = 20
scale = "ship"
speed = 4
crew = 4
weapon = [{ name = "Swivel", damage = "1d8", range = 3, facing = ["port", "starboard"] }]
"""
POSITION = """
round = 3
order = ["Raider 2", "Gull"]

[[combatant]]
side = "Party"
ship = "Gull"
at = [0, 0]
heading = 0
hull_now = 31
pushes_left = 0
reloading = { Mortar = 1 }
readied = { port = 2 }

[combatant.people]
Ilsa = { hp_now = 0, death_saves = [1, 0], spent = { Fireball = 1 } }
Deckhand = { standing = 3 }
"Deckhand 1" = { aboard = "Raider 1" }

[[combatant]]
side = "Raiders"
ship = "Raider"
at = [1, 0]
heading = 0

[[combatant]]
side = "Raiders"
ship = "Raider"
at = [-5, 2]
heading = 120
"""


@pytest.fixture
def position(file):
    """Loads the position with some of its text replaced."""

    def loaded(*swaps, **options):
        text = POSITION
        for old, new in zip(swaps[::2], swaps[1::2], strict=True):
            assert old in text
            text = text.replace(old, new, 1)
        return sim.load_scenario(file("position.toml", text + GULL), **options)

    return loaded


def test_it_starts_in_its_round_with_those_who_are_still_to_act(position):
    for log in logs(position()):
        assert [event["actor"] for event in pick(log, "turn", round=3)] == ["Raider 2", "Gull"]
        assert min(event["round"] for event in pick(log, "initiative")) == 4
        assert pick(log, "start", actor="Gull")[0]["hull"] == 31


def test_people_are_as_it_says(position):
    for log in logs(position()):
        save = pick(log, "death_save", hand="Ilsa")[0]
        assert save["successes"] == 1 + save["success"]
        assert len(pick(log, "strike", name="Fireball")) <= 1
        assert not [event for event in log if event.get("hand") == "Deckhand 4"]
    assert some(events(position()), "hand_turn", hand="Deckhand 1", round=3)


def test_guns_and_orders_are_as_it_says(position):
    log = events(position(), 60)
    assert not pick(log, "push", actor="Gull")
    assert min(event["round"] for event in some(log, "attack", weapon="Mortar")) == 4
    assert {event["facing"] for event in some(log, "attack", actor="Gull", readied=True, round=3)} == {"port"}


def test_an_effect_that_it_lists_runs_out_and_one_on_always_still_holds(position):
    on_fire = position("heading = 120", 'heading = 120\nin_force = [{ name = "Fire", rounds = 1 }]')
    for log in logs(on_fire.set({"Raiders.captain": "hold", "Gull.captain": "hold", "Gull.readied": {}}), 5):
        assert pick(turns(log, "Raider 2")[0], "damage", cause="burn")
        assert pick(turns(log, "Raider 2")[0], "wears_off", name="Fire")
        assert {event["ac"] for event in pick(log, "attack", target="Gull")} <= {14}


def coin_fight(file, ruleset, keys):
    """Each hits half the time and sinks with one hit."""
    weapon = [{"name": "Gun", "damage": "10", "range": 4, "to_hit": 0, "facing": "turret"}]
    ships = [{"name": name, "ac": 11, "hull": 1, "speed": 0, "weapon": weapon} for name in ("Red", "Blue")]
    cast = [
        {"side": own["name"], "ship": own["name"], "captain": "hold", "at": [3 * at, 0]} for at, own in enumerate(ships)
    ]
    rules = {"initiative": "once", "turrets": "free", "drift_hexes": 0}
    setting = {"ruleset": ruleset, "round": 5, "max_rounds": 100, "rules": rules, "ship": ships, "combatant": cast}
    for combatant, initiative in zip(cast, keys.pop("initiative", ()), strict=False):
        combatant["initiative"] = initiative
    return sim.load_scenario(file("coins.toml", tomlkit.dumps(keys | setting)))


@both_rulesets
@pytest.mark.parametrize(
    ("keys", "chance"),
    [({}, 1 / 2), ({"order": ["Red"]}, 2 / 3), ({"order": ["Blue", "Red"]}, 1 / 3), ({"initiative": [12, 7]}, 2 / 3)],
)
def test_who_fires_next_has_the_exact_odds(file, ruleset, keys, chance):
    result = sim.run(coin_fight(file, ruleset, dict(keys)), n=3000, seed=1)
    assert_rate(result.engagements.winner == "Red", chance)
    assert result.engagements.rounds.min() == 5
    assert result.damage_curves["round"].min() == 4


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("round = 3", "round = 60", "round = 60: the fight is over by then"),
        ('"Raider 2", "Gull"', '"Raidr 2"', 'order: nothing in this match is named "Raidr 2". Did you mean "Raider 2"'),
        ('"Raider 2", "Gull"', '"Gull", "Gull"', "order: Gull is listed twice"),
        ('"Raider 2", "Gull"', '"Odo"', "Odo acts on the ship's turn"),
        ("heading = 120", 'heading = 120\nstatus = "sunk"', "order: Raider 2 is not in the fight"),
        ("hull_now = 31", "hull_now = 0", 'write status = "sunk"'),
        ("hull_now = 31", "hull_now = 41", "at most 40"),
        ("pushes_left = 0", "pushes_left = 4", "pushes_left = 4: expected at most 1"),
        ("pushes_left = 0", "braced = true", "braced: there is no such thing under the station rules"),
        ("Mortar = 1", "Mortar = 3", "reloading: mortar: it never waits more than 2"),
        ("Mortar = 1", "Cannon = 1", "it never waits a turn"),
        ("Mortar = 1", "Morter = 1", 'no guns called "morter". Did you mean "Mortar"'),
        ("Mortar = 1", "Mortar = -1", "expected a table, as in { Mortar = 1 }"),
        ("port = 2", "port = 3", "she has only 2 such guns loaded"),
        ("port = 2", "Mortar = 1", "she has only 0 such guns loaded"),
        ("port = 2", 'port = ["Odo", "Odo"]', "Odo can hold only one gun"),
        ("Ilsa = {", "Elsa = {", 'nobody of her crew is called "elsa". Did you mean "Ilsa"'),
        ("hp_now = 0", "hp_now = 21", "Ilsa: hp_now = 21: expected at most 20"),
        ("hp_now = 0", "hp_now = 5", "death_saves are counted only for one who is dying"),
        ("hp_now = 0", "hp = 0", 'people "ilsa": unknown key "hp"'),
        ("[1, 0]", "[1, 3]", "at most 2"),
        ("Fireball = 1", "Fireball = 3", "it has only 2 uses"),
        ("Fireball = 1", "Firebolt = 1", 'Did you mean "Fireball"'),
        ("standing = 3", "standing = 5", "standing = 5: expected at most 4"),
        ("standing = 3", 'status = "dying"', "only a player character rolls death saves"),
        ('aboard = "Raider 1"', 'aboard = "Raider"', "means 2 ships"),
        ('aboard = "Raider 1"', 'aboard = "Kraken"', 'nothing in this match is named "Kraken"'),
        ("hull_now = 31", 'status = "sunk"', "Odo: Gull is sunk, so say what became of them"),
        ("hull_now = 31", 'in_force = [{ name = "Frost" }]', 'in force on her is called "Frost"'),
        ("heading = 120", 'in_force = [{ name = "Fire", rounds = 4 }]', "it lasts only 3 rounds"),
        ("at = [1, 0]", "at = [0, 0]", "overlap"),
    ],
)
def test_an_impossible_position_gets_a_clear_error(position, old, new, words):
    with pytest.raises(sim.InputError, match=re.escape(words)):
        position(old, new)


def test_a_fight_that_is_over_is_no_position(position):
    beaten = "at = [1, 0]", 'at = [1, 0]\nstatus = "surrendered"', "heading = 120", 'status = "fled"'
    with pytest.raises(sim.InputError, match="over already, since only Party is left"):
        position(*beaten, '"Raider 2", "Gull"', '"Gull"')


def test_its_keys_can_be_set(position):
    changed = position(changes={"round": "5", "order": "Gull", "Gull.Ilsa.hp_now": "7", "Gull.Odo.hp_now": "-10"})
    assert {str(each.name).title(): each.hp_now for each in changed.find("Gull").people if each.hp_now} == {
        "Ilsa": 7,
        "Odo": 20,
    }
    assert [event["actor"] for event in pick(logs(changed, 1)[0], "turn", round=5)] == ["Gull"]


def test_it_is_saved_as_it_was_written(position, tmp_path):
    position().save(tmp_path / "again.toml")
    assert sim.load_scenario(tmp_path / "again.toml").as_played() == position().as_played()
    assert "\nreloading = { mortar = 1 }\n" in (tmp_path / "again.toml").read_text()


def test_the_command_line_forks_a_replay(tmp_path):
    fight, fork = ROOT / "examples" / "pirates.toml", tmp_path / "fork.toml"
    log = answer("replay", fight, "--seed", 1, "--round", 4, "--write", fork)["events"]
    assert tomllib.loads(fork.read_text())["round"] == 4
    hulls = {each.get("target", each["actor"]): each["hull"] for each in log if "hull" in each and each["round"] < 4}
    starts = pick(answer("replay", fork)["events"], "start")
    assert {each["actor"]: each["hull"] for each in starts} == hulls
    assert "from 1 to" in navalsim("replay", fight, "--seed", 1, "--round", 99, "--write", fork).err
    assert navalsim("replay", fight, "--round", 2).status == 2


def test_a_stepped_fight_gives_the_position_of_its_present_turn():
    fight = sim.Fight(sim.load_scenario(ROOT / "examples" / "pirates.toml"), seed=1, outside="Wren")
    while (fight.round, fight.moment) != (3, "make_sail"):
        fight.choose(fight.suggestion)
    again = sim.Fight(fight.position(), seed=5, outside="Wren")
    assert (again.round, again.to_act, again.moment, again.ships) == (3, "Wren", "make_sail", fight.ships)


@pytest.mark.parametrize(
    "command",
    [
        "run",
        "worth",
        "balance",
        "sweep --vary Gull.hull_now=10,40",
        "compare",
        "audit",
        "train --generations 1",
        "advise",
    ],
)
def test_every_study_takes_one(position, command):
    name, *options = command.split()
    assert answer(name, position().file, *options, "-n", 40, "--seed", 1)["verdict"]


def test_a_better_position_has_better_odds(position):
    sweep = sim.sweep(position(), {"Gull.hull_now": [5, 40], "Raiders.hull": [60]}, n=1500, seed=1).table
    assert sweep.score_high[0] < sweep.score_low[1]
