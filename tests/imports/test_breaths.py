"""Actions that recharge or are saved against, in each wording and export."""

import pytest

from tests.imports.looking import remarks, turn

BITE = "Melee Weapon Attack: +4 to hit, reach 10 ft., one target. Hit: 20 (2d10 + 9) piercing damage."
OLD = (
    "It exhales brine in a 100-foot line that is 5 feet wide. Each creature in that line must make a DC 15 "
    "Constitution saving throw, taking 35 (10d6) cold damage on a failed save, or half as much on a successful one."
)
NEW = (
    "Constitution Saving Throw: DC 15, each creature in a 100-foot-long, 5-foot-wide Line. "
    "Failure: 35 (10d6) Cold damage. Success: Half damage."
)
TAGGED = (
    "{@actSave con} {@dc 15}, each creature in a 100-foot {@variantrule Cone [Area of Effect]|XPHB|Cone}. "
    "{@actSaveFail} 35 ({@damage 10d6}) Cold damage. {@actSaveSuccess} Half damage."
)
SLEEP = "Each creature in a 300-foot cone must succeed on a DC 12 Wisdom saving throw or sleep for 1d4 rounds."
BRINE = ("10d6", "cold", 15, "con", 5, 2)
FIGURES = "## Eel\n*Huge monstrosity*\n\n**Armor Class** 14\n**Hit Points** 90\n**Speed** swim 40 ft.\n\n"
COLD = {"number": 10, "denomination": 6, "types": ["cold"]}


def block(*entries, routine="It makes two Bite attacks."):
    actions = [("Multiattack", routine), ("Bite", BITE), *entries]
    return FIGURES + "### Actions\n" + "\n\n".join(f"***{name}.*** {text}" for name, text in actions)


def export(**brine):
    actions = [{"name": "Bite", "desc": BITE}, {"name": "Brine", "desc": OLD} | brine]
    return {"name": "Eel", "type": "beast", "armor_class": 14, "hit_points": 90, "speed": 40, "actions": actions}


def actor(*systems):
    figures = {"ac": {"flat": 14}, "hp": {"max": 90}, "movement": {"swim": 40}}
    system = {"attributes": figures, "abilities": {"con": {"value": 18}}, "details": {"cr": 5}}
    items = [{"name": "Brine", "type": "feat", "system": own} for own in systems]
    return {"name": "Eel", "type": "npc", "system": system, "items": items}


def old_item(way="action", **save):
    return {
        "activation": {"type": way}, "actionType": "save", "recharge": {"value": 5}, "save": {"ability": "con"} | save,
        "damage": {"parts": [["10d6", "cold"]]}, "target": {"value": 100, "units": "ft", "type": "line"},
    }  # fmt: skip


def new_item(**dc):
    activity = {
        "type": "save", "activation": {"type": "action"}, "save": {"ability": ["con"], "dc": dc},
        "damage": {"parts": [COLD]}, "target": {"template": {"size": "100", "units": "ft"}},
    }  # fmt: skip
    return {"uses": {"max": "1", "recovery": [{"period": "recharge", "formula": "5"}]}, "activities": {"a": activity}}


def last(ship):
    own = ship.weapons[-1]
    return str(own.damage), own.damage_type, own.save_dc, own.save, own.recharge, own.reach.long


@pytest.mark.parametrize(
    "source",
    [
        block(("Brine (Recharge 5–6)", OLD)),
        block(("Brine (Recharge 5-6)", OLD)).replace("*", "").replace("#", ""),
        block(("Brine (Recharge 5-6)", NEW)),
        block(("Breaths (Recharge 5-6)", f"It uses one of the following. Sleep. {SLEEP} Brine. {OLD}")),
        export(name="Brine {@recharge 5}", desc=TAGGED),
        export(usage={"type": "recharge on roll", "dice": "1d6", "min_value": 5}),
        export(usage_limits={"type": "RECHARGE_ON_ROLL", "param": 5}),
        actor(old_item(dc=15, scaling="flat")),
        actor(old_item(scaling="con")),
        actor(new_item(calculation="", formula="15")),
        actor(new_item(calculation="con")),
    ],
    ids=range(11),
)
def test_every_form_gives_the_same_breath(one, source):
    monster = one(source)
    assert (last(monster), "not understood" in remarks(monster)) == (BRINE, False)


def test_a_bare_recharge_tag_is_a_six(one):
    assert one(export(name="Brine {@recharge}")).weapons[-1].recharge == 6


def test_what_a_breath_adds_to_the_books_damage_is_said(one):
    # Two bites deal 20 a turn. By the book it deals 25, breathing in one turn of three; here it deals 20 + 35 / 3.
    monster = one(block(("Brine (Recharge 5-6)", OLD)))
    assert (turn(monster), "adds up to 27% to its damage" in remarks(monster)) == ({"Bite": 2, "Brine": 1}, True)
    added = one(block(("Brine (Recharge 5-6)", OLD), routine="It makes two Bite attacks and uses Brine if available."))
    assert (turn(added), "as well as" in remarks(added)) == ({"Bite": 2, "Brine": 1}, False)


def test_breaths_that_share_a_recharge_are_one_weapon_that_recharges(one):
    group = ("Breaths (Recharge 5-6)", "It uses one of the following breath weapons.")
    monster = one(block(group, ("Sleep", SLEEP), ("Spray", OLD.replace("35 (10d6)", "8d6")), ("Brine", OLD)))
    assert (turn(monster), last(monster)) == ({"Bite": 2, "Brine": 1}, BRINE)


@pytest.mark.parametrize(
    ("name", "text", "played"),
    [
        ("Brine", OLD, {"Brine": 1}),
        ("Brine", OLD.replace("35 (10d6)", "2d6"), {"Bite": 2}),
        ("Brine (1/Day)", OLD, {"Bite": 2}),
        ("Brine (Recharges after a Short or Long Rest)", OLD, {"Bite": 2}),
        ("Crush", NEW.replace("each creature in", "one creature Grappled by it in"), {"Bite": 2}),
        ("Sleep (Recharge 6)", SLEEP, {"Bite": 2}),
        ("Gulp (Recharge 6)", BITE, {"Bite": 2, "Gulp": 1}),
    ],
)
def test_what_is_played_beside_or_in_place_of_multiattack(one, name, text, played):
    monster = one(block((name, text)))
    assert (turn(monster), name.split()[0] in remarks(monster)) == (played, True)


def test_a_burst_that_is_no_action_is_dropped(one):
    assert turn(one(block().replace("### Actions", f"***Death Burst.*** {OLD}\n\n### Actions"))) == {"Bite": 2}
    assert one(actor(old_item("special", dc=15))).weapons == ()


def test_a_ships_gun_may_recharge_and_be_saved_against(one):
    text = FIGURES.replace("monstrosity", "vehicle") + f"### Weapons\n***Siphons (2 per side) (Recharge 5-6).*** {OLD}"
    ship = one(text)
    assert (last(ship), ship.weapons[0].name, ship.weapons[0].guns) == (BRINE, "Siphons", 4)
