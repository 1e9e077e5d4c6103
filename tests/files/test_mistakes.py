"""A file's mistakes are reported together, each once, and a hint is offered only if it is near."""

import pytest

import simulator as sim
from simulator.common.mistakes import MOST_LETTERS, NEXT_MISTAKE, hint, keys_of
from simulator.common.spelling import nearest
from simulator.files.brief import load_brief
from simulator.files.yard import load_yard
from simulator.model.people.crew import Crew
from simulator.model.ship import Ship
from simulator.model.weapon import Weapon
from simulator.studies.tune.problem import Problem
from simulator.workbench.plain_words import in_plain_words
from tests.files.test_reading import GUN, SHIP, fight
from tests.terminal import navalsim

WREN = SHIP.replace("Étoile", "Wren")
GOAL = '[[goal]]\nside = "{}"\nkind = "{}"\n'
FAR = "No key here is like it"


def refusal(load, path):
    with pytest.raises(sim.InputError) as mistake:
        load(path)
    return mistake.value


def bad_ships(name, count):
    return "".join(SHIP.replace("14", "-1").replace("Étoile", f"{name} {number}") for number in range(count))


def brief(path):
    return Problem.of(load_brief(path))


CASES = {
    "ships, weapons and crew": (
        sim.load_roster,
        SHIP.replace("hull", "hul") + GUN.replace("4d10", "4x") + GUN.replace('"port"', '"prot"')
        + WREN.replace("14", "-1") + "[[ship.crew]]\naction_surge = 1\n[[ship.crew]]\nhp = 0\n",
        ['"Étoile": unknown key "hul"', "4x", "prot", '"Wren": ac = -1', '"surges"?', "crew 2: hp = 0"],
    ),
    "a sub-table's own": (
        sim.load_roster,
        SHIP + 'size = "hug"\n[ship.station]\nsped = 5\n',
        ['"Étoile": size', '[station]: unknown key "sped"'],
    ),
    "a key that is missing too": (
        sim.load_roster, SHIP.replace("hull", "hul").replace("ac = 14", ""), ['"ac" is missing', '"hul"']
    ),
    "ships, combatants and goals": (
        sim.load_scenario,
        fight(red='captain = "kyte"').replace("Galleon", "Galeon") + '[[combatant]]\nside = "Red"\nship = "Wren"\n'
        + WREN.replace("hull", "hul") + GOAL.format("Red", "snik") + GOAL.format("Bleu", "sink"),
        ["goal 1: kind", '"hul"', 'combatant 1: there is no built-in captain "kyte"', '"Galeon"', 'no side "Bleu"'],
    ),
    "names alone": (
        sim.load_scenario, fight().replace("Sloop", "Slop").replace("Galleon", "Galeon"), ['"Slop"', '"Galeon"']
    ),
    "rules": (
        sim.load_scenario,
        fight('ruleset = "staton"\n[rules]\nark = 45\nthreshold_equal = "ignore"'),
        ['"staton"', "rules: threshold_equal", 'rules: unknown key "ark"'],
    ),
    "starts and goals": (
        sim.load_scenario,
        fight(red="heading = 7\ncount = 3", blue="arrives = 99") + GOAL.format("Bleu", "sink"),
        ['"Sloop 1": heading', '"Galleon": arrives', "goal 1"],
    ),
    "a position": (
        sim.load_scenario,
        fight('order = ["Slop"]', red="pushes_left = 9\ncount = 2", blue="braced = true"),
        ["pushes_left = 9", "braced", 'named "Slop"'],
    ),
    "a ruleset": (sim.load_ruleset, 'base = "staton"\n[rules]\nark = 45', ['"staton"', '"ark"']),
    "a doctrine": (sim.load_doctrine, "cauton = 1\n[[phase]]\nfoo = 1\n[[phase]]\nbar = 1", ["cauton", "foo", "bar"]),
    "a brief's ships": (brief, 'tiers = [["Slop"], ["Galeon"]]', ['"Slop"', '"Galeon"']),
    "a brief's values": (
        brief, 'tiers = [["Sloop"], ["Brig"]]\n[vary]\nhul = [20, 90]\nsped = [1, 5]', ["[vary] hul", "[vary] sped"]
    ),
    "a yard": (load_yard, "budget = 10\n" + SHIP + WREN, ['"Étoile": the key "cost"', '"Wren": the key "cost"']),
}  # fmt: skip


@pytest.mark.parametrize(("load", "text", "expected"), CASES.values(), ids=CASES)
def test_several_mistakes_are_listed_one_to_a_line(file, load, text, expected):
    path = file("wrong.toml", text)
    heading, *lines = str(refusal(load, path)).split(NEXT_MISTAKE)
    assert heading == f"{path}: {len(expected)} mistakes:", lines
    assert [line for words, line in zip(expected, lines, strict=True) if words not in line] == []


@pytest.mark.parametrize(
    ("load", "text"),
    [
        (sim.load_roster, SHIP.replace("hull", "toughness")),
        (sim.load_roster, SHIP.replace("speed = 4\n", "") + GUN + "speed = 4\n"),
        (sim.load_roster, SHIP + GUN.replace("damage", "damge")),
        (sim.load_roster, SHIP + GUN.replace('range = "medium"\n', "")),
        (sim.load_roster, SHIP + '[[ship.crew]]\nstation = "gunnr"\n'),
        (sim.load_roster, SHIP + "[[ship.crew]]\n[[ship.crew.attack]]\nto_hit = 1.5\n"),
        (sim.load_scenario, fight().replace("Sloop", "Wren") + WREN.replace("name", "nmae")),
        (sim.load_scenario, fight().replace("Sloop", "Wren") + WREN.replace("[ship]", "[ships]")),
        (sim.load_scenario, fight(red="[combatant.people]\nSailor = { hp_now = 99 }").replace("Sloop", "Wren") + WREN),
        (sim.load_scenario, fight('rooster = "ours.toml"').replace("Sloop", "Wren")),
        (sim.load_scenario, fight().replace('side = "Red"', 'sid = "Red"') + GOAL.format("Red", "sink")),
    ],
)
def test_one_cause_is_told_once(file, load, text):
    assert "\n" not in str(refusal(load, file("wrong.toml", text)))


@pytest.mark.parametrize(("ships", "heading", "last"), [(25, "25", "15"), (900, "at least 334", "at least 324")])
def test_a_long_list_ends_with_a_count_of_the_rest(file, ships, heading, last):
    path = file("wrong.toml", bad_ships("Ship", ships))
    message = str(refusal(sim.load_roster, path))
    assert message.startswith(f"{path}: {heading} mistakes:")
    assert message.endswith(f"{NEXT_MISTAKE}and {last} more.")


def test_long_names_leave_whole_lines(file):
    message = str(refusal(sim.load_roster, file("wrong.toml", bad_ships("x" * 5000, 9))))
    assert len(message) <= MOST_LETTERS and message.endswith("and 7 more.")
    assert all(line.endswith("at least 0.") for line in message.split(NEXT_MISTAKE)[1:-1])


def test_the_command_line_and_the_page_keep_the_lines_and_each_field_is_marked(file):
    path = file("wrong.toml", SHIP + "damage_threshold = -1\n" + WREN + "turn_circle = -1\n")
    done, mistake = navalsim("check", path), refusal(sim.load_roster, path)
    assert (done.status, done.err) == (2, f"Error: {mistake}\n")
    assert mistake.places.keys() >= {("ship", 0, "damage_threshold"), ("ship", 1, "turn_circle")}
    assert ["“" in line for line in in_plain_words(str(mistake)).splitlines()] == [False, True, True]


NEAR = {
    Crew: "action_surge surges, sneak_attack once_a_turn, spell_slots slots, saving_throws saves, resistances resists, "
    "hit_points hp, Armor-Class ac, dexterity dex_mod, dex dex_mod, init initiative, proficiency_bonus proficiency, "
    "percepton perception, reactions reaction, extra_attack attacks, independant independent, hitdice hit_dice",
    Ship: "hp hull, hul hull, weapons weapon, manoeuvrability maneuverability, max_speed speed, lenght length, "
    "crit_threshold critical_threshold, turning_circle turn_circle, crew_size crew, price cost",
    Weapon: "dmg damage, attack_bonus to_hit, reload_time reload, facings facing, minimum_range min_range, dc save_dc",
}
UNLIKE = {
    Crew: "action class level race rations alignment background luck_mod feats languages speed stealth",
    Ship: "sails cargo captain colour masts flag owner morale passengers draft",
    Weapon: "weight ammo crew calibre cost properties",
}


@pytest.mark.parametrize("model", NEAR)
def test_a_key_is_suggested_only_if_it_is_near(model):
    meant = dict(pair.split() for pair in NEAR[model].split(",")) | dict.fromkeys(UNLIKE[model].split())
    assert {word: nearest(word, keys_of(model)) for word in meant} == meant


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("etoile", "Étoile"),
        ("Ketch", "Bomb Ketch"),
        ("Brigantine", None),
        ("Frigate", None),
        ("Galley", "Galleon"),
        ("", None),
    ],
)
def test_a_name_is_suggested_only_if_it_is_near(word, meant):
    assert nearest(word, ["Étoile", "Bomb Ketch", "Brig", "Pirate", "Galleon"]) == meant


def test_with_nothing_near_only_a_few_choices_are_listed(file):
    assert hint("Kraken", ["Sloop", "Brig"]) == "Choose from: Sloop, Brig."
    assert hint("Kraken", [f"Ship {number}" for number in range(100)]).endswith("Ship 29 and 70 more.")
    assert FAR in str(refusal(sim.load_roster, file("wrong.toml", SHIP + "[[ship.crew]]\nalignment = 1\n")))
