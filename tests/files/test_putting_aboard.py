"""`import --aboard`, which puts characters into a ship's crew."""

import json
from pathlib import Path

import pytest

import simulator as sim
from tests.terminal import answer, navalsim

EXAMPLES = Path(__file__).parents[2] / "examples"
PARTY = FIGHTER, WIZARD, CLERIC, ROGUE = sorted((EXAMPLES / "characters").glob("*.json"))
GULL = '# Ours.\n[[ship]]\nname = "Gull"\nac = 14  # patched\nhull = 50\nspeed = 5\nscale = "ship"\n'
BROADSIDE = 'weapon = [{ name = "Gun", damage = "2d8", range = 4, facing = "port", count = 6 }]\n'


def crew_of(path, ruleset="station", name="Gull"):
    return [(crew.name, crew.count) for crew in sim.load_roster(path)[name].under(ruleset).crew]


@pytest.mark.parametrize(
    ("rest", "station", "momentum"),
    [
        ("crew = 7\n", 7, 7),
        ("", 5, 5),
        (f"[ship.momentum]\n{BROADSIDE}", 5, 8),
        ("crew = 2\n[ship.station]\ncrew = 9\n", 9, 2),
    ],
)
def test_the_character_is_captain_and_the_sailors_stay(file, rest, station, momentum):
    party = file("party.toml", GULL + rest)
    done = navalsim("import", FIGHTER, "--aboard", "gull", "--write", party)
    assert "Her captain is Brannoch Vane" in done.out and done.out.count("not played") == 1
    assert crew_of(party) == [("Brannoch Vane", 1), ("Sailor", station)]
    assert crew_of(party, "momentum") == [("Brannoch Vane", 1), ("Sailor", momentum)]
    assert party.read_text().startswith(GULL)


def test_a_named_captain_stays_and_a_second_import_replaces_the_entry(file):
    party = file("party.toml", GULL + '[[ship.crew]]\nname = "Old Tom"\n[[ship.crew]]\ncount = 4  # hired\n')
    sim.import_ships([ROGUE, WIZARD], aboard="Gull", write=party)
    party.write_text(party.read_text().replace('"Pell Marlin"\n', '"Pell Marlin"  # Sam\nstation = "helmsman"\n'))
    before, rogue = party.read_text(), json.loads(ROGUE.read_text())
    rogue["system"]["attributes"]["hp"] = {"max": 99}
    again = sim.import_ships(file("pell.json", json.dumps(rogue)), aboard="Gull", write=party)
    assert "Pell Marlin replaces" in again.verdict
    assert party.read_text() == before.replace("hp = 38", "hp = 99")
    assert crew_of(party) == [("Old Tom", 1), ("Pell Marlin", 1), ("Ilsabet Quill", 1), ("Sailor", 4)]


def test_a_ship_that_the_file_lacks_is_copied_from_a_roster_or_the_stock_fleet(file):
    fleet = file("fleet.toml", GULL)
    party = fleet.with_name("party.toml")
    assert "copied from" in answer("import", CLERIC, "--aboard", "Gull", "--roster", fleet, "--write", party)["verdict"]
    sim.import_ships(ROGUE, aboard="Sloop", write=party)
    assert (crew_of(party)[0], crew_of(party, name="Sloop")[0]) == (("Oswin Tarrow", 1), ("Pell Marlin", 1))
    assert fleet.read_text() == GULL


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([FIGHTER], "--aboard SHIP --write FILE.toml"),
        ([FIGHTER, "--aboard", "Gul"], '"Gull"'),
        ([FIGHTER, FIGHTER, "--aboard", "Gull"], "two characters are named"),
        ([FIGHTER, "--aboard", "Eel"], "is a creature"),
        ([EXAMPLES / "rosters" / "party.toml", "--aboard", "Gull"], "holds no player character"),
        ([FIGHTER, "--roster", "stock"], "--aboard"),
    ],
)
def test_a_refusal_says_what_to_do_and_changes_nothing(file, arguments, words):
    text = GULL + '[[ship]]\nname = "Eel"\nkind = "creature"\nac = 12\nhull = 30\nspeed = 4\n'
    party = file("party.toml", text)
    done = navalsim("import", *arguments, "--write", party, *["--force"] * ("--aboard" not in arguments))
    assert (done.status, party.read_text()) == (2, text)
    assert words in done.err


def test_a_fight_whose_ship_is_in_its_roster_points_there(file):
    file("fleet.toml", GULL)
    fight = file("fight.toml", 'roster = "fleet.toml"\n[[combatant]]\nside = "Red"\nship = "Gull"\n')
    with pytest.raises(sim.InputError, match="kept in fleet"):
        sim.import_ships(FIGHTER, aboard="Gull", write=fight)


def test_the_example_roster_is_what_the_command_writes(file):
    text = (EXAMPLES / "rosters" / "heroes.toml").read_text()
    party = file("party.toml", text.partition("\n[[ship.crew]]")[0] + "crew = 3\n")
    sim.import_ships(PARTY, aboard="Gull", write=party)
    assert party.read_text() == text
