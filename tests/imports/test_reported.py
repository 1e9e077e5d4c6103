"""The files in `reported/` each show a fault that was met on a real file."""

import re
from pathlib import Path

import pytest

import simulator as sim
from simulator.files.imports import read_ships
from tests.imports.looking import SIDES, figures, guns, modifiers, remarks

FOLDER = Path(__file__).with_name("reported")
TURRET = ("turret",)
BALLISTAS = [("3d10", 6, 1, SIDES)]
CANNON = [("3d10", None, 2, SIDES)]
READ = {
    "base-damage-twice.json": ("Marsh Lark", (13, 140, 5, 4), [("2d8 + 3", None, 1, TURRET)], {"hands": 6}),
    "foundry-implicit-modifier.json": ("Tern", (15, 300, 0, 4), [("3d10 + 5", 7, 1, TURRET)], {}),
    "foundry-pace.json": ("Tern", (15, 300, 0, 4), [], {}),
    "foundry-melee.json": ("Tern", (15, 300, 0, 4), [], {"ram": True}),
    "foundry-resistances.json": ("Tern", (15, 300, 0, 4), [], {"ram": False}),
    "foundry-old.json": ("Tern", (15, 300, 0, 5), BALLISTAS, {"hands": 30}),
    "5etools-monster.json": ("Reef Terror", (13, 126, 0, 5), [("3d10 + 6", 9, 1, ())], {"kind": "creature"}),
    "5etools-object.json": ("Raft", (15, 100, 0, 2), [("3d10", 6, 1, TURRET)], {"kind": "ship"}),
    "5etools-one-unusable.json": ("Tern", (15, 300, 15, 4), BALLISTAS, {}),
    "threshold-after-number.md": ("Copper Gull", (14, 180, 12, 5), [], {}),
    "gun-count-lost.md": ("Brine Hound", (14, 240, 0, 4), [("4d8", 5, 3, SIDES)], {}),
    "gun-without-bonus.md": ("Violet Wake", (14, 150, 0, 6), [("3d6", None, 3, SIDES)], {}),
    "multiattack.md": ("Reef Mauler", (15, 170, 0, 10), [("2d8 + 5", 8, 3, ())], {"kind": "creature"}),
    "wrong-name.md": ("Shoal Wyrm", (16, 190, 0, 10), [("3d10 + 5", 9, 1, ())], {}),
    "yaml-block.md": ("Trench Eel", (15, 140, 0, 10), [("3d8 + 5", 8, 1, ())], {"kind": "creature", "str_mod": 5}),
    "speed-word-first.md": ("Reed Runner", (12, 130, 0, 3), [], {}),
    "speed-zero.md": ("Squall Ray", (14, 120, 0, 10), [("2d10 + 4", 7, 1, ())], {}),
    "size-line.md": ("Amber Tide", (14, 330, 0, 3), [], {"size": "gargantuan"}),
    "part-heading.md": ("Pewter Swan", (14, 230, 0, 5), [], {}),
    "other-table.md": ("Sandpiper", (13, 160, 0, 5), [], {"scale": None}),
    "signed-modifiers.yaml": ("Tern", (12, 300, 0, 4), [], {"str_mod": 4}),
    "short-utf8.csv": ("Чайка", (12, 300, 0, 4), [], {}),
    "misspelt-heading.csv": ("Turtle", (15, 60, 6, 3), [("2d8", None, 3, SIDES)], {}),
}


@pytest.mark.parametrize("file", READ)
def test_a_file_of_one_ship(file):
    name, numbers, weapons, keys = READ[file]
    (ship,) = read_ships(FOLDER / file).ships
    assert (ship.name, figures(ship), guns(ship)) == (name, numbers, weapons)
    assert {key: getattr(ship, key) for key in keys} == keys


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("foundry-melee.json", "damage is dropped.*crash table"),
        ("part-heading.md", "dropped Figurehead: Warding Eye"),
        ("gun-without-bonus.md", "assumed its gunner's"),
        ("misspelt-heading.csv", '"Damage Treshold" is read as "damage threshold"'),
    ],
)
def test_what_was_not_taken_as_written_is_in_the_ships_own_remarks(file, words):
    assert re.search(words, remarks(read_ships(FOLDER / file).ships[0]))


@pytest.mark.parametrize(
    ("file", "ships", "skipped", "words"),
    [
        ("5etools-one-unusable.json", ["Tern"], ["Skiff"], 'Skipped "Skiff": its AC and hull'),
        ("other-table.md", ["Sandpiper"], ["Rope boom", "Iron boom"], "Harbour gear"),
        ("hidden-sheet.xlsx", ["Tern", "Gull"], [], 'Skipped sheet "old": it is hidden'),
    ],
)
def test_what_is_of_no_use_is_skipped_by_name(file, ships, skipped, words):
    read = read_ships(FOLDER / file)
    assert ([ship.name for ship in read.ships], list(read.skipped)) == (ships, skipped)
    assert words in " ".join(read.remarks)


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("nested-json.json", r'"River Barge": its AC and hull[^{}\[\]]*$'),
        ("error-cells.xlsx", "cell E2 shows the error #REF!"),
        ("unsaved-formulas.xlsx", "cell E2 holds a formula"),
        ("bare-ranges.csv", '30 .*"A".* 20 .*"B".* no unit'),
    ],
)
def test_a_refusal_names_the_cause(file, words):
    with pytest.raises(sim.InputError, match=words):
        read_ships(FOLDER / file)


@pytest.mark.filterwarnings("error")
def test_ships_share_a_merged_cell():
    ships = read_ships(FOLDER / "merged-cells.xlsx").ships
    assert [(ship.damage_threshold, guns(ship)) for ship in ships] == [(10, CANNON)] * 2


def test_a_column_for_each_ship():
    ships = read_ships(FOLDER / "column-for-each-ship.csv").ships
    assert [(figures(ship), modifiers(ship)) for ship in ships] == [
        ((12, 60, 0, 4), (0,) * 3),
        ((13, 70, 0, 5), (0,) * 3),
    ]
