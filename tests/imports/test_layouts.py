"""Stat blocks in text, as people lay them out and word them."""

import re
import time
from pathlib import Path

import pytest

import simulator as sim
from simulator.files.imports import read_ships
from tests.imports.looking import SIDES, figures, guns, modifiers, remarks

TURRET = ("turret",)
LAYOUTS = {
    "lists-and-tables.md": {
        "Sloop": ((14, 150, 10, 4), 12, [("4d10", 6, 4, SIDES), ("2d6", 4, 1, SIDES)]),
        "Brig": ((15, 300, 15, 5), 30, [("8d10", 6, 3, SIDES), ("8d10", 6, 1, TURRET), ("4d10", 5, 1, ("bow",))]),
        "Cog": ((13, 200, 8, 3), 12, [("3d10", 6, 2, SIDES), ("5d10", 5, 1, TURRET)]),
    },
    "pasted-from-pages.txt": {
        "GLASS KRAKEN": ((18, 300, 0, 12), 0, [("4d6 + 10", 17, 2, ()), ("5d6 + 10", 17, 1, ())]),
        "Silt Shark": ((12, 45, 0, 4), 0, [("2d8 + 4", 6, 1, ())]),
    },
    "obsidian.md": {"The Magpie": ((15, 250, 12, 4), 20, [("8d10", 6, 4, ("port",)), ("8d10", 6, 4, ("starboard",))])},
    "homebrewery.md": {
        "Hornet": ((15, 230, 15, 6), 5, [("3d10", 6, 1, SIDES), ("3d10", 6, 1, TURRET)]),
        "Eel": ((14, 60, 0, 6), 0, [("2d6 + 4", 6, 2, ())]),
    },
    "loose-notes.md": {
        "Skiff": ((11, 50, 0, 2), None, []),
        "Barge": ((13, 120, 5, 1), 4, []),
        "Old Tub": ((12, 90, 5, 3), None, []),
        "Gannet": ((13, 140, 0, 7), 14, [("3d10", None, 2, SIDES)]),
        "Html Boat": ((14, 100, 0, 3), None, []),
        "Setext Ship": ((15, 200, 10, 4), None, [("4d10", 5, 6, SIDES)]),
    },
    "nested.md": {
        "Marlin": ((15, 300, 15, 5), 25, [("3d10", 6, 1, SIDES), ("8d10", 6, 3, SIDES)]),
        "Pike": ((14, 120, 0, 5), 9, [("8d10", 6, 3, SIDES)]),
        "Captain Ash": ((15, 65, 0, 3), 0, [("1d6 + 3", 5, 1, ())]),
    },
}
HEAD = "# Tern\n*Huge vehicle*\n\n**AC** 15\n**HP** 100\n"
SHIP = f"{HEAD}**Speed** 4 mph\n\n"
SHOT = "*Ranged Weapon Attack:* +6 to hit, range 200 ft. *Hit:* 16 (3d10) piercing damage."


def layout(name):
    return read_ships(Path(__file__).with_name("layouts") / name)


def stated_crew(ship):
    return None if "a crew of" in remarks(ship) else ship.hands


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_layout(name):
    read = layout(name)
    assert {ship.name: (figures(ship), stated_crew(ship), guns(ship)) for ship in read.ships} == LAYOUTS[name]
    assert read.skipped == {}


def test_rams_and_siege_monsters_are_found():
    ships = [ship for name in LAYOUTS for ship in layout(name).ships]
    assert [ship.name for ship in ships if ship.ram] == ["Sloop", "The Magpie", "Hornet"]
    assert [ship.name for ship in ships if ship.siege] == ["GLASS KRAKEN"]


@pytest.mark.parametrize(
    ("kind", "speed", "spaces"),
    [
        ("beast", "10 ft., swim 60 ft.", 6),
        ("beast", "walk 10 ft. swim 50 ft.", 5),
        ("beast", "10 ft. walking 50 ft. swimming", 5),
        ("beast", "40 ft., climb 50 ft., fly 80 ft. (hover), swim 30 ft.", 3),
        ("beast", "90 ft., fly 60 ft., swim 0 ft.", 6),
        ("beast", "swim 300 ft.", 20),
        ("beast", "5 ft.", 1),
        ("beast", "0 ft.", 0),
        ("beast", "swim 12 m", 4),
        ("vehicle", "90 ft.", 9),
        ("vehicle", "100 ft.", 2),
        ("vehicle", "35 ft.", 3),
        ("vehicle", "40", 4),
        ("vehicle", "fly 40 ft. (4½ mph)", 5),
        ("vehicle", "25 ft., 3 mph (72 miles per day)", 3),
        ("vehicle", "oars 20 ft., sails 50 ft.", 5),
        ("vehicle", "10 ft. into the wind; 40 ft.; 60 ft. with the wind", 4),
    ],
)
def test_a_speed(one, kind, speed, spaces):
    assert one(f"{HEAD.replace('vehicle', kind)}**Speed** {speed}").speed == spaces


@pytest.mark.parametrize("speed", ["2½ mph", "2 ½ mph", "2 1/2 mph", "2.5 mph", "2¾ mph"])
def test_a_fraction_in_a_speed_is_played_with_its_whole_number(one, speed):
    ship = one(f"{HEAD}**Speed** {speed}")
    assert ship.speed == 3 and not [remark for remark in ship.origin.remarks if "some figures" in remark]


def test_a_ships_speed_may_stand_only_in_its_parts(one):
    parts = (
        "## Movement: Oars\nAC 12\nHP 50\nSpeed (water) 20 ft.\n## Movement: Sails\nAC 11\nHP 60\nSpeed (water) 50 ft."
    )
    assert figures(one(HEAD + parts)) == (15, 100, 0, 5)


@pytest.mark.parametrize(
    "line",
    ["HP 90 (DT 7)", "HP: 90, threshold 7", "90 hit points, 7 damage threshold", "Hit Points 90 | Damage Threshold: 7"],
)
def test_a_threshold(one, line):
    assert figures(one(f"# Tern\nAC 15\n{line}\nSpeed 4 mph")) == (15, 90, 7, 4)


@pytest.mark.parametrize(
    "table",
    [
        "STR DEX CON INT\n18 (+4) 8 (−1) 14 (+2) 0",
        "STR DEX CON\n18 +4 8 -1 14 +2",
        "STR\n18 (+4)\nDEX\n8 (-1)\nCON\n14 (+2)",
        "**STR** +4, **DEX** -1, **CON** +2",
        "18 Str, 8 Dex, 14 Con",
        "|Ability|Score|Mod|\n|-|-|-|\n|Strength|18|4|\n|Dexterity|8|-1|\n|Constitution|14|2|",
        "Saving Throws Str +9, Dex +9, Con +9\n\nStr 18 +4 +9 Dex 8 −1 +9 Con 14 +2 +9",
    ],
)
def test_the_abilities(one, table):
    assert modifiers(one(SHIP + table)) == (4, -1, 2)


@pytest.mark.parametrize(
    "words",
    [
        f"**Cannon.** {SHOT}\n\nShe carries three cannons on each side.",
        f"## Weapons: Cannons (6)\nAC 19\nHP 50\n## Actions\n**Fire Cannons.** {SHOT}",
        f"## Weapon: 6 Cannons (Crew: 2 each)\n**Ball.** {SHOT}\n\n**Chain.** {SHOT}",
        f"Weapons:\n\nCannons (6) Armor Class: 19 Hit Points: 50 each {SHOT.replace('*', '')}",
        "**Cannons:** 3 port, 3 starboard. *+6 to hit, 3d10 bludgeoning, range 200/800.*",
        f"## Reactions\n**Brace.** It braces.\n## Cannons (6)\nAC 19\nHP 50 each. {SHOT}",
        "Weapon: Cannon (6)\nRanged Weapon Attack:\n+6 to hit, range\n200 ft., one target. Hit: 16\n(3d10) damage.",
        f"**Multiattack.** The ship makes three cannon attacks.\n\n**Cannon.** {SHOT}",
        "**Cannons (6).** Ranged Weapon Attack: `dice: d20+6` (+6 to hit), range 200 ft. `dice: 3d10|avg` (`3d10`)",
    ],
)
def test_guns_are_counted_wherever_the_number_stands(one, words):
    assert guns(one(SHIP + words)) == [("3d10", 6, 3, SIDES)]


def test_an_odd_gun_with_no_facing_is_a_turret_and_the_rest_are_shared(one):
    ship = one(f"{SHIP}**Cannons (7).** {SHOT}")
    assert guns(ship) == [("3d10", 6, 3, SIDES), ("3d10", 6, 1, TURRET)]
    assert "3 to port and 3 to starboard, and the odd one on a turret" in remarks(ship)


@pytest.mark.parametrize(
    "words", ["AC 15 (damage threshold 7)\nHP 90", "AC 15\nHP 90\n\n**Damage Threshold.** It ignores hits below 7."]
)
def test_a_threshold_may_follow_the_ac_or_be_a_trait(one, words):
    assert figures(one(f"# Tern\n**Ship Class** Cutter\nSpeed 4 mph\n{words}")) == (15, 90, 7, 4)


def test_the_figures_of_its_people_are_not_the_ships(one):
    assert figures(one(f"{SHIP}## Crew\nAC 12, HP 11\n\nAC 16, HP 40")) == (15, 100, 0, 4)


def test_feet_by_the_minute_are_not_taken_for_feet_by_the_round(one):
    with pytest.raises(sim.InputError, match="250 ft/min"):
        one(f"{HEAD}**Speed** 250 ft/min")


def test_front_matter_may_hold_the_figures(one):
    ship = one(f"---\nac: 14\nhp: 80\nspeed: 30 ft\ncrew: 6\n---\n# Tern\n## Actions\n**Bow Gun.** {SHOT}")
    assert (ship.name, figures(ship), ship.hands, guns(ship)) == ("Tern", (14, 80, 0, 3), 6, [("3d10", 6, 1, ("bow",))])


def test_a_block_takes_the_name_above_a_heading_that_only_says_what_it_is(one):
    assert one("# Tern\nA fast ship.\n## Cabins\nTwo.\n## Stat Block\nAC 15\nHP 100\nSpeed 4 mph").name == "Tern"


def test_a_block_that_lacks_a_figure_is_skipped_and_lends_none_to_its_neighbour(file):
    read = read_ships(file("two.md", f"{SHIP}# Gull\n*Huge vehicle*\nAC 12\nHP 70\n\n**Gun.** {SHOT}"))
    assert [(ship.name, guns(ship)) for ship in read.ships] == [("Tern", [])]
    assert "no speed could be read" in read.skipped["Gull"]


def test_a_block_that_is_printed_twice_is_one_ship_unless_they_differ(one):
    assert one(SHIP + SHIP).name == "Tern"
    with pytest.raises(sim.InputError, match='two ships are named "Tern"'):
        one(SHIP + SHIP.replace("100", "90"))


def test_a_rarity_is_no_name_and_a_hull_may_come_last(one):
    assert one("Tern\n\nVehicle\n\nCommon\n\nAC 15\nHP 100\nSpeed 4 mph", "a.txt").name == "Tern"
    parts = "Control: Helm\nArmor Class 16\nHit Points 50\nBig Screw\nAC 9\nHP 9\nSpeed 80 ft.\n"
    parts += f"Weapons\nCannons (6)\nArmor Class 19\n{SHOT}\n"
    ship = one(f"Tern\nSTR DEX CON\n14 14 12\n{parts}Hull\nArmor Class 13\nHit Points 300\nSpeed 9 mph", "a.txt")
    assert (ship.name, ship.ac, guns(ship)) == ("Tern", 13, [("3d10", 6, 3, SIDES)])


def test_parts_that_have_lost_their_headings_are_refused(one):
    with pytest.raises(sim.InputError, match="several ACs"):
        one(f"{SHIP}AC 18\nHP 50\n\nAC 12\nHP 300")


@pytest.mark.parametrize("scrap", ["*a", "[", "(", "A. ", "1d6 + ", "`dice: ", "|", " "])
def test_long_runs_of_markup_are_read_quickly(one, scrap):
    start = time.process_time()
    assert one(SHIP + f"{(scrap * 2000)[:1990]}\n" * 100).hull == 100
    assert time.process_time() - start < 5


@pytest.mark.parametrize(
    ("text", "limit"), [("a\n" * 50_001, "50,000 lines"), ("a" * 3_000_001, "3,000,000")], ids=["lines", "letters"]
)
def test_a_text_past_a_limit_is_refused(one, text, limit):
    with pytest.raises(sim.InputError, match=limit):
        one(text)


EEL = "AC 14\nHP 60\nSpeed swim 60 ft.\n## Actions\n**Bite.** Melee Weapon Attack: +6 to hit, reach 5 ft. Hit: 2d6"


@pytest.mark.parametrize(
    "opening",
    [
        "# Eel\n*Large #beast, neutral*\n## Creature Traits\n",
        "# Eel\nIt lurks.\n## Beasts\n*Large beast*\n",
        "# Notes on the Reef\n## Eel\n*Large beast*\n",
    ],
)
def test_a_section_heading_is_no_name_and_parts_no_block_from_its_actions(one, opening):
    eel = one(opening + EEL)
    assert (eel.name, eel.size, figures(eel), guns(eel)) == ("Eel", "large", (14, 60, 0, 6), [("2d6", 6, 1, ())])


def test_weapons_that_follow_several_ships_are_not_given_to_the_last(file):
    ships = "".join(f"## {name}\nAC 12\nHP 70\nSpeed 3 mph\n" for name in ("Tern", "Gull"))
    _, gull = read_ships(file("fleet.md", f"# Fleet\n{ships}## Weapons\n**Cannon.** {SHOT}")).ships
    assert guns(gull) == []
    assert "a weapon may be missing" in remarks(gull)


TITHE = """## Tithe
Armor Class 14
Hit Points 200
Speed 4 mph
Crew: twenty

***Iron Beak.*** The ship rams a target. *Melee Weapon Attack:* +5 to hit. *Hit:* 30 (6d10) bludgeoning damage.

***Cannons (6).*** *Ranged Weapon Attack:* +6 to hit, range 200/800 ft. *Hit:* 16 (3d10) damage. Reload: one round.
"""


def test_numbers_in_words_and_a_ram_by_another_name(one):
    ship = one(TITHE)
    assert (ship.hands, ship.ram, [gun.reload for gun in ship.weapons]) == (20, True, [1])


def test_remarks_go_with_a_ship_into_a_written_roster_and_its_answers(file, tmp_path):
    block, roster = file("tithe.md", TITHE), tmp_path / "fleet.toml"
    said = sim.load_roster(block).remarks
    assert any("Iron Beak" in remark for remark in said)
    sim.import_ships(block).write(roster)
    assert sim.load_roster(roster).remarks == said
    said = [remark for remark in said if "some figures are not played" not in remark]
    assert set(said) <= set(sim.run(sim.duel("Tithe", "Sloop", roster=roster), n=10).to_dict()["notes"])
    roster.write_text(re.sub(r"remarks = \[.*?\n\]", "", roster.read_text(encoding="utf-8"), flags=re.DOTALL))
    assert sim.load_roster(roster).remarks == ()
