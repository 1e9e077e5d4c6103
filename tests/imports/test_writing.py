"""Effects, shots, scales and named ranges survive `import --write` and `ships --out`, and edits of the table."""

import csv
from pathlib import Path

import pytest

import simulator as sim
from simulator.files.imports import read_ships
from tests.imports.looking import remarks
from tests.imports.samples import delimited, workbook
from tests.terminal import navalsim

ROSTER = Path(__file__).with_name("effects.toml")
CANNON = "2 x Cannon 2d8 range medium port/starboard"
BOW, STERN = "1 x Chaser 1d10 range 6 spaces bow", "0 x Chaser 1d10 range long stern"


@pytest.fixture
def ships():
    return dict(sim.load_roster(ROSTER))


@pytest.fixture
def rows(tmp_path):
    assert navalsim("ships", "--roster", ROSTER, "--out", tmp_path / "fleet.csv").status == 0
    with (tmp_path / "fleet.csv").open(encoding="utf-8-sig", newline="") as table:
        return list(csv.reader(table))


@pytest.fixture
def edited(rows, file):
    """What the table gives with one of Tern's cells replaced."""

    def read(cell, heading="Weapons"):
        rows[1][rows[0].index(heading)] = cell
        return read_ships(file("edited.csv", delimited(rows)))

    return read


def extras(ship):
    return [[each.name for each in (*weapon.effects, *weapon.shots)] for weapon in ship.weapons]


def test_a_table_reads_back(ships, rows, file, tmp_path):
    assert rows[1][rows[0].index("Weapons")] == f"{CANNON}; {BOW}; {STERN}"
    for path in (tmp_path / "fleet.csv", file("fleet.xlsx", workbook(".xlsx", Fleet=rows))):
        roster = sim.load_roster(path)
        assert (dict(roster), list(roster.remarks)) == (ships, [])


@pytest.mark.parametrize(
    "there",
    [
        None,
        '[[ship]]\nname = "Tern"\nac = 1\nhull = 1\nspeed = 1\n',
        'ship = [{name = "Tern", ac = 1, hull = 1, speed = 1}]',
    ],
)
def test_a_written_roster_reads_back(ships, rows, file, tmp_path, there):
    path = file("again.toml", there) if there else tmp_path / "again.toml"
    sim.import_ships(tmp_path / "fleet.csv", write=path, force=True)
    assert dict(sim.load_roster(path)) == ships
    assert "on hit" not in path.read_text("utf-8")  # an effect that had no name is given none


def test_records_may_have_a_rosters_effects_and_shots(one):
    gun = {"name": "Gun", "damage": "2d6", "facing": "bow", "shot": [{"name": "Grape", "range": "short"}]}
    ship = one({"name": "Tern", "ac": 12, "hp": 90, "speed": 3, "weapon": [gun], "effect": [{"speed": "+1"}]})
    assert (ship.effects[0].name, extras(ship)) == ("speed +1", [["Grape"]])


def test_an_edited_weapon_keeps_its_details(ships, edited):
    (gun, *_), was = edited(f"5 x cannon 3d10 long port/bow; {BOW}; {STERN}").ships[0].weapons, ships["Tern"].weapons[0]
    assert (gun.count, str(gun.damage), gun.range.name, gun.facing) == (5, "3d10", "long", ("port", "bow"))
    assert (gun.effects, gun.scale, gun.shots[0].effects) == (was.effects, "creature", was.shots[0].effects)


OWN = ["Fire", "Chain shot"]


@pytest.mark.parametrize(
    ("cell", "expected", "remark"),
    [
        (f"{STERN}; {BOW}; {CANNON}", [[], ["Steady"], OWN], ""),
        (f"Mortar 3d6 long bow; {CANNON}; {BOW}; {STERN}", [[], OWN, ["Steady"], []], ""),
        (f"{CANNON}; {BOW}", [OWN, ["Steady"]], ""),
        (f"{CANNON}; {STERN}", [OWN, []], "dropped the weapon details of Chaser"),
        (f"{BOW}; {STERN}", [["Steady"], []], "dropped the weapon details of Cannon"),
        (f"{CANNON.replace('Cannon', 'Saker')}; {BOW}; {STERN}", [OWN, ["Steady"], []], "Saker takes the weapon"),
        (f"Cannon 2d8 long (2 port, 1 bow); {BOW}; {STERN}", [OWN, OWN, ["Steady"], []], "lacks a facing of Chain"),
    ],
)
def test_details_follow_their_weapon(edited, cell, expected, remark):
    tern = edited(cell).ships[0]
    assert extras(tern) == expected
    assert remark in remarks(tern) if remark else not remarks(tern)


@pytest.mark.parametrize(
    ("heading", "cell", "words"),
    [
        ("Effects", '[{speed = "+1"', "expected effects as in"),
        ("Effects", '[{sped = "+1"}]', '"speed"'),
        ("Weapon Details", '[{name = "Cannon", damage = "9d9"}]', 'the key "damage"'),
        ("Weapon Details", '[{scale = "ship"}]', "needs a weapon's name"),
        ("Weapon Details", '[{name = "Cannon", shot = 3}]', "shot"),
    ],
)
def test_a_faulty_cell_spoils_its_ship_alone(edited, heading, cell, words):
    read = edited(cell, heading)
    assert (len(read.ships), words in read.skipped["Tern"]) == (2, True), read.skipped


@pytest.mark.parametrize("cell", ["Glows in the dark", "[see page 4]"])
def test_prose_under_effects_is_dropped(edited, cell):
    tern = edited(cell, "Effects").ships[0]
    assert (tern.effects, f'dropped the words "{cell}"' in remarks(tern)) == ((), True)


def test_an_effect_that_is_written_out_comes_before_a_defence_of_its_name(one):
    effect = '{name = "Fire resistance", on = "defence", if = "fire", damage = -3}'
    ship = one({"name": "A", "ac": 9, "hp": 9, "speed": 1, "effects": effect, "resist": "fire"})
    assert [str(each.damage) for each in ship.effects] == ["-3"]
