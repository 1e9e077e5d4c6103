"""Slots, boons, reactions, saves, recharge and surprise are written, read back, shown and set."""

import tomllib

import pytest

import simulator as sim
from simulator.files.writing.ship_blocks import edit_ship
from simulator.files.writing.toml_editing import toml_text
from simulator.studies.compare.stat_differences import stat_differences
from simulator.studies.search.knobs import knobs_of, stated_knobs
from tests.terminal import navalsim

FIGHT = """
[[ship]]
name = "Gull"
scale = "ship"
ac = 13
hull = 50
speed = 4
weapon = [
    { name = "Siphon", damage = "2d8", range = 4, facing = ["port", "bow"], recharge = 6, save_dc = 12 },
    { name = "Chaser", damage = "7", range = "2/5", facing = "stern", recharge = 4, to_hit = 3 },
]

[[ship.crew]]
name = "Odo"
player = true
saves = { wis = 7, cha = -1 }
resists = ["fire"]
hit_dice = "5d8"
slots = [4, 3]
slots_rest = "short"
surges = 1
once_a_turn = "3d6"
attack = [{ name = "Darts", to_hit = "always", damage = "1d4 + 1", rolls = 3, range = 120, level = 2 }]
heal = [{ name = "Second Wind", amount = "1d10", uses = 2, rest = "short", action = "bonus", self = true }]
boon = [{ name = "Bless", dice = "1d4", targets = 3, level = 1 }]
reaction = [{ name = "Shield", ac = 5, level = 1 }, { name = "Dodge", halves = true }]
technique = [{ name = "Ward", kind = "barrier", ac_bonus = 2, rank = "new world" }]

[[ship.crew]]
count = 4

[[ship]]
name = "Drake"
kind = "creature"
ac = 14
hull = 150
speed = 5
weapon = [
    { name = "Breath", damage = "8d6", damage_type = "fire", range = 2, save_dc = 14, save = "con", recharge = "5-6" },
    { name = "Bite", damage = "2d10 + 4", to_hit = 7 },
]

[[combatant]]
side = "Party"
ship = "Gull"
surprised = true
recharging = { Chaser = 1 }
people = { Odo = { slots_left = [1, 3], surges_left = 0, reacted = true, boon = { name = "Bless", on = ["Odo"] } } }

[[combatant]]
side = "Sea"
ship = "Drake"
"""


@pytest.fixture
def path(file):
    return file("fight.toml", FIGHT)


def keys(path):
    return [ship.written() | {"crew": ship.crew} for ship in sim.load_roster(path).values()]


@pytest.mark.parametrize("name", ["out.toml", "out.csv", "out.md"])
def test_every_key_of_a_ship_comes_back(path, name):
    out = path.with_name(name)
    command = ("import", path, "--write") if name == "out.toml" else ("ships", "--roster", path, "--out")
    assert navalsim(*command, out).status == 0
    assert (keys(out), sim.load_roster(out).remarks) == (keys(path), ())


def test_a_saved_fight_is_the_same(path):
    fight = sim.load_scenario(path).set({"Gull.Odo.saves.dex": "5"})
    fight.save(path.with_name("again.toml"))
    again = sim.load_scenario(path.with_name("again.toml"))
    assert (again.designs, again.combatants[0].people) == (fight.designs, fight.combatants[0].people)
    assert (again.combatants[0].surprised, again.combatants[0].recharging) == (True, (("Chaser", 1),))


def test_an_edit_of_saves_or_skills_is_written_into_the_ships_own_block(path):
    fight, data = sim.load_scenario(path), tomllib.loads(FIGHT)
    old, new = (
        own.combatants[0].ship for own in (fight, fight.set({"Gull.Odo.saves.dex": 3, "Gull.Bless.dice": "d6"}))
    )
    edit_ship(data["ship"][0], old.under("station"), new.under("station"), "station")
    path.write_text(toml_text(data))
    assert sim.load_roster(path)["Gull"].crew == new.crew


def test_a_published_breath_is_worded_as_in_5th_edition_and_can_be_edited(path):
    sim.ships(roster=path).to_markdown(out := path.with_name("out.md"))
    text = out.read_text("utf-8")
    assert "***Breath (Recharge 5–6).*** *Constitution Saving Throw:* DC 14, range 100 ft., one target." in text
    assert "saving throws Wis +7, Cha -1" in text
    out.write_text(text.replace("5–6", "6").replace("DC 14", "DC 17").replace("DC 12", "DC 9"), "utf-8")
    gull, drake = sim.load_roster(out).values()
    before = sim.load_roster(path)
    assert drake.weapons[0] == before["Drake"].weapons[0].changed({"recharge": 6, "save_dc": 17})
    assert gull.weapons == (before["Gull"].weapons[0].changed({"save_dc": 9}), before["Gull"].weapons[1])


def test_a_listing_shows_them_and_a_weapon_that_is_not_rolled_has_no_chance_to_hit(path):
    assert "DC 14 Con save, recharge 5–6" in navalsim("ships", "Drake", "--roster", path).out
    assert "Wis +7" in " ".join(navalsim("ships", "Gull", "--roster", path).out.split())
    damage = sim.check(path).damage
    assert set(damage[damage.hit_chance.isna()].weapon) == {"Siphon", "Breath"}


def test_each_is_set(path):
    changes = {
        "Gull.Odo.slots": "4,3,2", "Gull.Bless.dice": "1d6", "Gull.Odo.saves.wis": "+9", "Gull.Odo.saves.Strength": "2",
        "Gull.Ward.ac_bonus": "4", "Drake.Breath.recharge": "6", "Gull.Chaser.recharge": "5-6",
        "Drake.surprised": "true",
    }  # fmt: skip
    fight = sim.load_scenario(path).set(changes)
    (gull, drake), odo = fight.designs, fight.designs[0].crew[0]
    assert (odo.slots, str(odo.boons[0].dice), str(odo.saves)) == ((4, 3, 2), "1d6", "Str +2, Wis +9, Cha -1")
    assert (odo.techniques[0].ac_bonus, drake.weapons[0].recharge, gull.weapons[1].recharge) == (4, 6, 5)
    assert fight.combatants[1].surprised


def test_a_spell_that_no_slot_pays_for_is_pointed_out(file):
    assert not any("slot" in note for note in sim.check(file("fight.toml", FIGHT)).notes)
    notes = sim.check(file("high.toml", FIGHT.replace("level = 2", "level = 3"))).notes
    assert "Gull's Odo can never use Darts: it is of level 3, and they have no slot of that level or higher." in notes


def test_a_search_turns_a_recharge_and_gives_no_second_breath_or_reload(path):
    gull, drake = sim.load_scenario(path).designs
    assert {"Breath.recharge", "Breath.count", "Bite.count"} & knobs_of(drake).keys() == {
        "Breath.recharge",
        "Bite.count",
    }
    assert {knob.stat for knob in stated_knobs(gull)} == {
        "Siphon.recharge",
        "Siphon.save_dc",
        "Chaser.recharge",
        "Chaser.to_hit",
    }


def test_a_comparison_says_how_skills_differ_and_swaps_a_recharge_for_a_reload_whole(path):
    fight = sim.load_scenario(path)
    other = fight.set({"Gull.Bless.dice": "1d6", "Gull.Chaser.recharge": "none", "Gull.Chaser.reload": "2"}).designs[0]
    recharge, boon = stat_differences(fight.designs[0], other, (5, 5), 5)
    assert recharge.changes[0](fight.designs[0]).weapons == other.weapons
    assert boon.values == ("Bless with dice 1d4", "Bless with dice 1d6")
