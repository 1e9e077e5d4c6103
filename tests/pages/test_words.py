"""What answers say, and how much."""

import shlex
import tomllib

import pytest

import simulator as sim
from simulator.common.words import does, possessive
from simulator.reports.sheets.cells import rate
from tests.terminal import answer, navalsim

SIDES = """combatant = [
    { side = "Raiders", ship = "Galleon", count = 3 },
    { side = "Pirates", ship = "Sloop" },
]"""


@pytest.mark.parametrize(
    ("name", "said"),
    [("Raiders", "are"), ("Knights of Malta", "are"), ("Red", "is"), ("Nautilus", "is"), ("Empress", "is")],
)
def test_a_verb_agrees_with_its_side(name, said):
    assert does(name, "be") == f"{name} {said}"


def test_a_ship_is_one_whatever_she_is_called():
    assert (does("Atlas", "win", ["Atlas"]), possessive("Pirates")) == ("Atlas wins", "Pirates'")


@pytest.mark.parametrize(
    "study", [["run"], ["replay"], ["sweep", "--vary", "distance=5,6", "--ship", "Sloop"], ["compare"]]
)
def test_no_answer_treats_many_as_one(study, file):
    said = navalsim(study[0], file("a.toml", SIDES), *study[1:], "--seed", 1, *["-n", 50] * (study != ["replay"])).out
    assert "Raiders" in said or "Pirates" in said
    assert not any(
        f"{side}{wrong}" in said for side in ("Raiders", "Pirates") for wrong in ("'s", " is ", " wins", " scores")
    )


@pytest.mark.parametrize(
    ("figures", "said"),
    [
        ((1, 0.99989, 1), "over 99.9%"),
        ((0, 0, 0.0019), "0% (0 to 0.2)"),
        ((0.612, 0.607, 0.617), "61.2% (60.7 to 61.7)"),
        ((0.612, 0.52, 0.70), "61% (52 to 70)"),
        ((0.997, 0.97, 0.999), "99.7% (97.0 to 99.9)"),
    ],
)
def test_a_rate_has_as_many_digits_as_matter(figures, said):
    assert rate(*figures) == said


def test_a_plain_run_prints_one_table_and_keeps_the_rest_for_details():
    plain, whole = (
        navalsim("run", "Sloop", "Brig", "-n", 50, "--rule", "arc=60", *more).out for more in ([], ["--details"])
    )
    assert (plain.count("\n─"), whole.count("\n─")) == (1, 10)
    assert ("arc=60" in plain, "critical_hits" in plain, "critical_hits" in whole) == (True, False, True)


def test_worth_names_the_opponent_and_says_where_guns_are():
    found = sim.worth(sim.duel("Sloop", "Brig"), n=200, seed=1)
    assert "Brig" in found.verdict
    assert {"+1 Cannon on each side", "+1 Chaser at the bow"} <= set(found.changes.change)


@pytest.mark.parametrize(("ruleset", "vary"), [("station", "hull"), ("momentum", "hull"), ("station", "Cannon.damage")])
def test_what_balance_gives_to_paste_makes_its_edit(ruleset, vary):
    match = ["Sloop", "Sloop", "--ruleset", ruleset]
    target = answer("run", *match, "--set", f"Sloop 1.{vary}=+{3 if '.' in vary else 30}", "--seed", 1)["sides"][0][
        "score"
    ]
    said = navalsim("balance", *match, "--ship", "Sloop 1", "--vary", vary, "--target", target, "-n", 6000, "--seed", 1)
    options, line = said.out.partition("into the file:\n")[2].splitlines()[:2]
    assert answer("run", *match, *shlex.split(options), "--seed", 2)["sides"][0]["score"] == pytest.approx(
        target, abs=0.03
    )
    ((key, value),) = tomllib.loads(line).items()
    assert f"{key}={value}" in options
    assert ("[ship.momentum]" in line) == (ruleset == "momentum")


def test_a_key_may_be_typed_as_answers_print_it(file):
    changed = sim.duel("Sloop", "Brig", changes={"Sloop.AC": 17, "Sloop.Damage Threshold": 2})
    assert (changed.designs[0].ac, changed.designs[0].damage_threshold) == (17, 2)
    assert sim.load_roster(file("a.toml", '[[Ship]]\nName = "A"\nAC = 11\nHull = 9\nSpeed = 2'))["A"].ac == 11
    with pytest.raises(sim.InputError, match='"ac" and "AC" are the same key'):
        sim.load_roster(file("b.toml", '[[ship]]\nname = "A"\nac = 11\nAC = 12\nhull = 9\nspeed = 2'))


def test_an_edit_is_written_over_a_capitalised_key(file):
    gun = 'Weapon = [{ Name = "Gun", damage = "2d8", range = 4, facing = "port" }]'
    path = file("a.toml", f'[[ship]]\nname = "A"  # AC = good\nAC = 13\nHull = 40\nspeed = 3\n{gun}\n')
    found = sim.balance(sim.duel("A", "A", roster=path), "A 1", 0.7, "hull", n=4000, seed=1)
    found.write(path, force=True)
    assert sim.load_roster(path)["A 1"].hull == found.best.designs[0].hull
    assert "# AC = good" in path.read_text()
