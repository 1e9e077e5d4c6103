"""The many ways in which people count guns and measure distance."""

import pytest

import simulator as sim
from tests.imports.samples import delimited

SIDES = ("port", "starboard")
BLOCK = """## Tern
*Huge {kind}*

**AC** 15

**HP** 100

**Speed** 30 ft. (oars), 200 ft. (sails)

### Actions
***{title}.*** *{attack}:* +6 to hit, {reach}, one target. *Hit:* 16 (3d10) piercing damage{more}
"""


def guns(roster):
    return [(gun.count, gun.facing, str(gun.range)) for gun in roster["Tern"].weapons]


@pytest.fixture
def table(file):
    def read(**columns):
        cells = {"Name": "Tern", "AC": 15, "HP": 100} | columns
        cells |= {} if any(heading.startswith("Speed") for heading in cells) else {"Speed": 4}
        return sim.load_roster(file("fleet.csv", delimited([cells, cells.values()])))

    return read


@pytest.fixture
def block(file):
    def read(title="Gun", more=".", kind="vehicle", attack="Ranged Weapon Attack", reach="range 300 ft."):
        text = BLOCK.format(title=title, more=more, kind=kind, attack=attack, reach=reach)
        return sim.load_roster(file("block.md", text))

    return read


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("8 cannons 3d10, 4 per side", [(4, SIDES, "4")]),
        ("4 Cannon 3d10 long (2 port, 2 starboard)", [(2, SIDES, "6")]),
        ("Cannon 3d10 (2 fore, 4 aft)", [(2, ("bow",), "4"), (4, ("stern",), "4")]),
        ("2 x Cannon 3d10 5 port", [(2, ("port",), "5")]),
        ("2 x Cannon 3d10, range 5 port", [(2, ("port",), "5")]),
        ("a pair of swivels 1d8 short", [(1, SIDES, "2")]),
        ("12 pdr cannon 3d10 long left/right", [(1, SIDES, "6")]),
        ("Mortar 4d10 200-800 ft turret", [(1, ("turret",), "4/16")]),
        ("Mortar 4d10 120/480 bow", [(1, ("bow",), "2/9")]),
        ("Mortar 4d10 200 yards bow", [(1, ("bow",), "12")]),
        ("Mortar 4d10 90 m bow", [(1, ("bow",), "6")]),
        ("Mortar 4d10 15 ft bow", [(1, ("bow",), "1")]),
        ("2 Ballista 3d10 and 1 Mangonel 5d10", [(1, SIDES, "4"), (1, ("turret",), "4")]),
    ],
)
def test_a_cell_of_weapons(table, cell, expected):
    assert guns(table(Weapons=cell)) == expected


@pytest.mark.parametrize("cell", ["Gun 3d10 9 furlongs bow", "Gun 3d10 long bow crew 3", "6 Guns 3d10, 4 per side"])
def test_a_figure_that_is_not_understood_is_refused(table, cell):
    with pytest.raises(sim.InputError, match=r"Tern.*weapon"):
        table(Weapons=cell)


@pytest.mark.parametrize(
    ("title", "more"),
    [
        ("Cannons x4", "."),
        ("4 Cannons", "."),
        ("Four Cannons", "."),
        ("Cannon (x4)", "."),
        ("Broadside (4 cannons)", "."),
        ("Cannons (4; 2 per side)", "."),
        ("Cannon", ". The ship has two of these on each side."),
    ],
)
def test_a_stat_block_counts_its_guns(block, title, more):
    assert guns(block(title, more)) == [(2, SIDES, "6")]


def test_the_words_after_an_attack_are_read_or_listed(block):
    roster = block(more=". It is mounted on the stern. Reload 2. On a natural 1 it bursts.")
    assert (guns(roster), roster["Tern"].weapons[0].reload, roster["Tern"].speed) == ([(1, ("stern",), "6")], 2, 4)
    assert "On a natural 1 it bursts" in str(roster.remarks)


def test_a_creatures_reach_is_in_feet(block):
    assert guns(block("Bite", kind="beast", attack="Melee Weapon Attack", reach="reach 15 ft.")) == [(1, (), "1")]


def test_poison_in_part_of_a_hit_does_not_spoil_the_rest(table, block):
    rosters = [table(Weapons=f"Gun 3d10 {words} 1d6 poison long bow") for words in ("+", "piercing +", "plus")]
    for roster in (*rosters, block(more=" plus 3 (1d6) poison damage.")):
        (gun,) = roster["Tern"].weapons
        assert (str(gun.damage), gun.damage_type != "poison", "poison" in str(roster.remarks)) == ("3d10", True, True)


@pytest.mark.parametrize(
    ("unit", "value", "spaces"),
    [
        ("km/h", 8, 5),
        ("m", 60, 4),
        ("miles/day", 72, 3),
        ("kts", 6, 7),
        ("yards", 50, 3),
        ("ft", 150, 3),
        ("max", 5, 5),
    ],
)
def test_a_heading_may_hold_the_unit(table, unit, value, spaces):
    assert table(**{f"Speed ({unit})": value})["Tern"].speed == spaces


def test_other_columns_as_people_head_them(table):
    assert table(**{"Cost (k gp)": 12})["Tern"].cost == 12_000
    assert table(Crew="1 captain, 4 officers and 20 sailors")["Tern"].hands == 25
    assert (table(STR=4, DEX=-2)["Tern"].str_mod, table(STR=4, DEX=12)["Tern"].str_mod) == (4, -3)
    assert guns(table(**{"Port Guns": "4 Cannon 3d10 long"})) == [(4, ("port",), "6")]
    assert guns(table(**{"Guns": 8, "Gun Damage": "3d10", "Range (m)": 90})) == [(4, SIDES, "6")]
    assert guns(table(Weapon="Gun", Damage="3d10", Range=2, Facing="sides", Total=6)) == [(3, SIDES, "2")]


@pytest.mark.parametrize("column", ["Maneuverability", "DEX"])
def test_a_minus_sign_after_a_number_is_refused(table, column):
    with pytest.raises(sim.InputError, match="minus sign"):
        table(**{column: "1-"})
