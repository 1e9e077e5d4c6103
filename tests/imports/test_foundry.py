"""Foundry's rolls, as its data models work them out."""

import pytest

import simulator as sim
from tests.imports.looking import guns, remarks
from tests.imports.samples import FOUNDRY_MONSTER

ABILITIES = {"str": {"value": 18}, "dex": {"value": 14}}
BASE = {"base": {"number": 3, "denomination": 10, "types": ["piercing"]}}


def vehicle(attributes=None, **weapon):
    system = {"type": {"value": "siege"}, "range": {"value": 200, "units": "ft"}, "damage": BASE} | weapon
    figures = {"ac": {"flat": 15}, "hp": {"value": 3, "max": 200}} | (attributes or {"movement": {"swim": 40}})
    items = [{"name": "Gun", "type": "weapon", "system": system}] * bool(weapon)
    return {
        "name": "Tern",
        "type": "vehicle",
        "system": {"attributes": figures, "abilities": ABILITIES},
        "items": items,
    }


def activity(kind="attack", damage=None, **attack):
    return {"activities": {"a": {"type": kind, "attack": attack, "damage": damage or {}}}}


@pytest.mark.parametrize(
    ("weapon", "damage", "to_hit"),
    [
        (activity(), "3d10 + 2", 2),
        (activity(ability="str"), "3d10 + 4", 4),
        (activity(ability="none", bonus="5"), "3d10", 5),
        (activity(bonus="6", flat=True), "3d10 + 2", 6),
        (activity(damage={"parts": [{"number": 1, "denomination": 6}]}), "3d10 + 1d6 + 2", 2),
        (activity(damage={"includeBase": False, "parts": [{"number": 1, "denomination": 6}]}), "1d6", 2),
        (activity() | {"magicalBonus": 2, "properties": ["mgc"]}, "3d10 + 4", 4),
        (activity() | {"magicalBonus": 2, "properties": []}, "3d10 + 2", 2),
        (activity() | {"damage": {"base": {"custom": {"enabled": True, "formula": "9"}}}}, "9", 2),
        ({"actionType": "rwak", "attackBonus": 3, "damage": {"parts": [["2d8 + @mod", "fire"]]}}, "2d8 + 2", 5),
        ({"actionType": "rwak", "ability": "str", "damage": {"parts": [["2d8", "fire"]]}}, "2d8", 4),
    ],
)
def test_a_vehicles_weapon(one, weapon, damage, to_hit):
    assert guns(one(vehicle(**weapon))) == [(damage, to_hit, 1, ("turret",))]


@pytest.mark.parametrize(
    ("weapon", "why"), [(activity("save"), "a saving throw"), (activity(type={"value": "melee"}), "a melee attack")]
)
def test_a_weapon_that_makes_no_ranged_attack_is_dropped(one, weapon, why):
    ship = one(vehicle(**weapon))
    assert (guns(ship), ship.ram, f"dropped Gun ({why})" in remarks(ship)) == ([], False, True)


def test_damage_that_cannot_be_worked_out_is_not_guessed(one):
    with pytest.raises(sim.InputError, match=r"Gun.*cannot be worked out"):
        one(vehicle(actionType="rwak", damage={"parts": [["2d8 + @scale.gunner", "fire"]]}))


@pytest.mark.parametrize(
    ("attributes", "spaces"),
    [
        ({"travel": {"speeds": {"water": "8", "air": "20"}, "units": "kph"}}, 5),
        ({"travel": {"paces": {"water": "48"}, "time": 8, "units": "mph"}, "movement": {"swim": 20}}, 6),
        ({"movement": {"walk": 90, "swim": 0, "fly": 60, "units": "ft"}}, 6),
        ({"movement": {"swim": 9, "units": "m"}}, 3),
        ({"movement": {"swim": 8, "units": "km"}}, 5),
    ],
)
def test_a_vehicles_speed(one, attributes, spaces):
    ship = one(vehicle(attributes))
    assert (ship.speed, ship.hull) == (spaces, 200)


def test_a_range_may_be_in_metres_or_the_activitys_own(one):
    far = activity() | {"range": {"value": 30, "long": 120, "units": "m"}}
    assert str(one(vehicle(**far)).weapons[0].range) == "2/8"
    far["activities"]["a"]["range"] = {"override": True, "value": "300", "units": "ft"}
    assert str(one(vehicle(**far)).weapons[0].range) == "6"


@pytest.mark.parametrize(("worn", "ac"), [([], 9), ([("medium", 14), ("shield", 2)], 15), ([("heavy", 18)], 18)])
def test_a_monsters_ac_comes_from_what_it_wears(one, worn, ac):
    items = [
        {
            "name": kind,
            "type": "equipment",
            "system": {"equipped": True, "type": {"value": kind}, "armor": {"value": n}},
        }
        for kind, n in worn
    ]
    system = FOUNDRY_MONSTER["system"]
    attributes = system["attributes"] | {"ac": {"calc": "default", "flat": None}}
    assert one(FOUNDRY_MONSTER | {"system": system | {"attributes": attributes}, "items": items}).ac == ac


def test_types_may_be_in_any_letter_case(one):
    plain = vehicle(**activity(ability="str"))
    loud = vehicle(**activity("Attack", ability="str")) | {"type": "Vehicle"}
    loud["items"][0]["type"] = "WEAPON"
    assert guns(one(loud)) == guns(one(plain)) == [("3d10 + 4", 4, 1, ("turret",))]
    assert one(FOUNDRY_MONSTER | {"type": "NPC"}) == one(FOUNDRY_MONSTER)


def test_an_ability_that_cannot_be_read_is_not_taken_for_10(one):
    actor = vehicle()
    actor["system"]["abilities"] = {"str": {"value": "high"}}
    with pytest.raises(sim.InputError, match='its Strength, "high"'):
        one(actor)


def test_items_past_the_limit_are_refused_and_not_left_unread(one):
    with pytest.raises(sim.InputError, match="more than 1,000 items"):
        one(vehicle() | {"items": [{"name": "Rope", "type": "loot"}] * 1001})
