"""Monsters in each program's export, and what they do in a turn."""

import json

import pytest
import yaml

from simulator.files.imports import read_ships
from tests.imports.looking import defences, figures, guns, modifiers, remarks, turn
from tests.imports.samples import FOUNDRY_MONSTER, MONSTER

BITE = "Melee Weapon Attack: +8 to hit, reach 10 ft., one target. Hit: 21 (3d10 + 5) piercing damage."
CLAW = "Melee Weapon Attack: +8 to hit, reach 5 ft., one target. Hit: 12 (2d6 + 5) slashing damage."
SPINE = "Ranged Weapon Attack: +8 to hit, range 100/200 ft., one target. Hit: 14 (2d8 + 5) piercing damage."
ROUTINE = "It makes three attacks: one with its bite and two with its claws."
ACTIONS = [{"name": name, "desc": text} for name, text in (("Multiattack", ROUTINE), ("Bite", BITE), ("Claw", CLAW))]
SIEGE = [{"name": "Siege Monster", "desc": "It wrecks ships."}]
SCORES = {"strength": 20, "dexterity": 8, "constitution": 16}
BASE = {"name": "Snapper", "size": "Huge", "type": "monstrosity", "hit_points": 150, "actions": ACTIONS}
OPEN5E_1 = BASE | SCORES | {
    "armor_class": 16, "speed": {"walk": 20, "swim": 60}, "special_abilities": SIEGE, "damage_resistances": "fire",
    "legendary_actions": "", "reactions": None,
}  # fmt: skip
OPEN5E_2 = BASE | {
    "size": {"name": "Huge", "key": "huge"}, "type": {"name": "Monstrosity", "key": "monstrosity"}, "armor_class": 16,
    "speed": {"walk": 20.0, "swim": 60.0, "unit": "feet"}, "ability_scores": SCORES, "traits": SIEGE,
    "resistances_and_immunities": {"damage_resistances": [{"name": "Fire", "key": "fire"}]},
    "actions": [
        ACTIONS[0], ACTIONS[2], {"name": "Lunge", "desc": BITE, "action_type": "LEGENDARY_ACTION"},
        {"name": "Bite", "desc": "", "action_type": "ACTION", "attacks": [
            {"to_hit_mod": 8, "reach": 10, "damage_die_count": 3, "damage_die_type": "D10", "damage_bonus": 5}]},
    ],
}  # fmt: skip
BITS = OPEN5E_1 | {
    "armor_class": [{"type": "natural", "value": 16}], "speed": {"walk": "20 ft.", "swim": "60 ft.", "hover": True},
    "damage_resistances": ["fire"], "condition_immunities": [{"index": "prone", "name": "Prone"}],
}  # fmt: skip
STATBLOCK = yaml.safe_dump({
    "name": "Snapper", "size": "Huge", "type": "monstrosity", "ac": 16, "hp": 150, "speed": "20 ft., swim 60 ft.",
    "stats": [20, 8, 16, 3, 10, 5], "damage_resistances": "fire", "traits": SIEGE, "actions": ACTIONS,
})  # fmt: skip
FORMS = {
    "5etools.json": json.dumps({"monster": [MONSTER]}),
    "open5e-1.json": json.dumps({"count": 1, "results": [OPEN5E_1]}),
    "open5e-2.json": json.dumps(OPEN5E_2),
    "5e-bits.json": json.dumps([BITS]),
    "foundry.json": json.dumps(FOUNDRY_MONSTER),
    "statblock.yml": STATBLOCK,
    "fence.md": f"# Notes\n```statblock\n{STATBLOCK}```\n",
    "callout.md": "".join(f"> {line}\n" for line in f"[!note]\n```statblock\n{STATBLOCK}```".split("\n")),
    "front-matter.md": f"---\nstatblock: true\n{STATBLOCK}---\n```statblock\nmonster: Snapper\n```\n",
}


@pytest.mark.parametrize("name", FORMS)
def test_every_export_gives_the_same_monster(file, name):
    read = read_ships(file(name, FORMS[name]))
    (monster,) = read.ships
    assert (monster.name, monster.kind, monster.size, monster.siege) == ("Snapper", "creature", "huge", True)
    assert (figures(monster), modifiers(monster)) == ((16, 150, 0, 6), (5, -1, 3))
    brine = [("9d6", None, 1, ())] * (name == "5etools.json")
    assert guns(monster) == [("3d10 + 5", 8, 1, ()), ("2d6 + 5", 8, 2, ()), *brine]
    assert defences(monster) == ["Fire resistance"]
    assert not read.remarks
    assert not set("{}[]@") & set(remarks(monster))


@pytest.fixture
def acting(one):
    def read(routine, *more):
        attacks = [*ACTIONS[1:], {"name": "Tail Spine", "desc": SPINE}, *more]
        return one(OPEN5E_1 | {"actions": [{"name": "Multiattack", "desc": routine}] * bool(routine) + attacks})

    return read


@pytest.mark.parametrize(
    ("routine", "expected"),
    [
        ("", {"Bite": 1}),
        ("It makes one Bite attack and two Claw attacks.", {"Bite": 1, "Claw": 2}),
        ("The claw beast attacks twice with its spines and once with its bite.", {"Tail Spine": 2, "Bite": 1}),
        ("It roars. It then makes two attacks.", {"Bite": 2}),
        ("It makes two ranged attacks.", {"Tail Spine": 2}),
        ("It makes three attacks, using Claw or Tail Spine in any combination.", {"Tail Spine": 3}),
        ("It makes two Claw attacks, two Tail Spine attacks, or one of each.", {"Tail Spine": 2}),
        ("It makes two Claw attacks or a Claw attack and a Bite attack.", {"Claw": 1, "Bite": 1}),
        ("It makes two claw attacks. Alternatively, it makes three spine attacks.", {"Tail Spine": 3}),
        ("It makes two attacks: one with its bite and one with its claws or spines.", {"Bite": 1, "Tail Spine": 1}),
        ("It makes three Claw attacks. It can replace one attack with a Bite attack.", {"Claw": 2, "Bite": 1}),
        ("She makes four claw attacks, one of which she can replace with a bite.", {"Claw": 3, "Bite": 1}),
        ("It makes three claw attacks, one of which the kraken can replace with a bite.", {"Claw": 2, "Bite": 1}),
        ("It makes three claw attacks, one of which can be replaced by a bite.", {"Claw": 2, "Bite": 1}),
        ("He makes three claw attacks, each of which he can replace with one use of Bite.", {"Bite": 3}),
        ("It makes three claw attacks, each of which it can replace with one use of Fling.", {"Claw": 3}),
        ("It makes three Claw attacks. It can replace any attack with a Bite attack.", {"Bite": 3}),
        ("It makes two claw attacks. It can make one bite in place of its two claw attacks.", {"Claw": 2}),
        ("It makes two attacks, only one of which can be a bite.", {"Bite": 1, "Tail Spine": 1}),
        ("It makes two claw attacks, or four claw attacks if it is wounded.", {"Claw": 2}),
        ("It makes one bite and one claw attack. It can't make both attacks on one ship.", {"Bite": 1, "Claw": 1}),
        ("It makes two Claw attacks and uses Whirlpool twice.", {"Claw": 2}),
    ],
)
def test_a_turn_is_one_option_of_the_multiattack(acting, routine, expected):
    monster = acting(routine)
    assert turn(monster) == expected
    unused = {"Bite", "Claw", "Tail Spine"} - set(expected)
    assert all(name in remarks(monster).partition("; dropped")[2] for name in unused)


def test_a_multiattack_that_is_not_understood_says_so(acting):
    monster = acting("It makes 1d4 claw attacks.")
    assert (turn(monster), "Multiattack is not understood" in remarks(monster)) == ({"Bite": 1}, True)


def test_heads_are_counted(acting):
    heads = {"name": "Many Heads", "desc": "It has four heads."}
    assert turn(acting("It makes as many bite attacks as it has heads.", heads)) == {"Bite": 4}


def test_an_attack_with_few_uses_or_that_cannot_hurt_a_hull_is_not_the_best(acting):
    gulp = {"name": "Gulp (1/Day)", "desc": BITE.replace("21 (3d10 + 5)", "9d10")}
    sting = {"name": "Sting", "desc": BITE.replace("21 (3d10 + 5) piercing", "9d10 poison")}
    monster = acting("", gulp, sting)
    assert (turn(monster), "Gulp" in remarks(monster)) == ({"Bite": 1}, True)


@pytest.mark.parametrize(
    ("more", "damage"),
    [
        (" plus 7 (2d6) fire damage.", "3d10 + 2d6 + 5"),
        (" plus 7 (2d6) fire damage if the target is prone.", "3d10 + 5"),
        (", and the target must make a DC 15 save or take 7 (2d6) fire damage.", "3d10 + 5"),
        (", or 4d10 piercing damage if enraged, plus 7 (2d6) fire damage.", "3d10 + 2d6 + 5"),
    ],
)
def test_only_the_damage_of_every_hit_counts(one, more, damage):
    monster = one(OPEN5E_1 | {"actions": [{"name": "Bite", "desc": BITE.removesuffix(".") + more}]})
    assert guns(monster) == [(damage, 8, 1, ())]


def test_a_ship_that_is_kept_as_a_monster_is_a_ship(one):
    ship = one(OPEN5E_1 | {"type": "vehicle", "actions": [{"name": "Bolts (4)", "desc": SPINE}]})
    assert (ship.kind, guns(ship)) == ("ship", [("2d8 + 5", 8, 2, ("port", "starboard"))])


def test_a_copy_and_a_broken_fence_are_skipped_by_name(file):
    export = json.dumps({"monster": [MONSTER, {"name": "Elder", "_copy": {"name": "Snapper"}}]})
    assert 'copies "Snapper"' in read_ships(file("two.json", export)).skipped["Elder"]
    broken = FORMS["fence.md"] + "```statblock\nname: Elder\nac: [\n```"
    assert "not valid YAML" in read_ships(file("two.md", broken)).skipped["Elder"]
