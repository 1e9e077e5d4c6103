"""Player characters, as Foundry and D&D Beyond keep them."""

import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import simulator as sim
from simulator.files.imports.characters import beyond_powers, foundry_powers, read_characters
from simulator.files.imports.characters.entry import character_of
from simulator.files.imports.characters.formulas import dice_of
from simulator.files.imports.characters.hero import Class, slot_keys

EXAMPLES = Path(__file__).parents[2] / "examples"
SCORES = {"str": 16, "dex": 14, "con": 14, "int": 10, "wis": 12, "cha": 18}


def example(name):
    return json.loads((EXAMPLES / "characters" / f"{name}.json").read_text())


def item(name, kind, /, effects=(), **system):
    return {"name": name, "type": kind, "system": system, "effects": list(effects)}


def effect(key, value, mode=2, **more):
    return {"name": key, "transfer": True, "changes": [{"key": f"system.{key}", "mode": mode, "value": value}]} | more


def actor(*items):
    abilities = {ability: {"value": score} for ability, score in SCORES.items()}
    system = {"abilities": abilities, "attributes": {"hp": {"max": 30}}}
    return {"name": "Odo", "type": "character", "system": system, "items": list(items)}


def old_spell(name, level, way, formula, kind, **more):
    damage = {"parts": [[formula, kind]]}
    return item(name, "spell", level=level, actionType=way, damage=damage, activation={"type": "action"}, **more)


def modifier(kind, subject, value=None, **more):
    return {"type": kind, "subType": subject, "value": value} | more


def beyond_spell(name, level, part, prepared=True, timing=1, **more):
    told = {"name": name, "level": level, "activation": {"activationType": timing}, "modifiers": [part]} | more
    return {"prepared": prepared, "definition": told}


def beyond():
    features = [
        {"definition": {"id": at, "name": name, "requiredLevel": at}} for at, name in [(2, "Turn"), (8, "Late")]
    ]
    cleric = {"name": "Cleric", "hitDice": 8, "canCastSpells": True, "spellCastingAbilityId": 5, "spellPrepareType": 1}
    mace = {"name": "Mace, +1", "attackType": 1, "categoryId": 1, "range": 5, "damage": {"diceString": "1d6"}}
    gear = [
        {"name": "Scale Mail", "armorTypeId": 2, "armorClass": 14},
        {"name": "Shield", "armorTypeId": 4, "armorClass": 2},
        {"name": "Ring", "magic": True, "canAttune": True, "grantedModifiers": [modifier("bonus", "armor-class", 1)]},
        mace | {"damageType": "Bludgeoning", "grantedModifiers": [modifier("bonus", "magic", 1)]},
    ]
    growth = {
        "higherLevelDefinitions": [{"level": at, "dice": {"diceString": f"{n}d8"}} for at, n in [(5, 2), (11, 3)]]
    }
    flame = modifier("damage", "radiant", die={"diceString": "1d8"}, atHigherLevels=growth)
    cure = modifier("bonus", "hit-points", die={"diceString": "1d4"}, usePrimaryStat=True)
    fire, ball = modifier("damage", "fire", die={"diceString": "8d6"}), {"aoeType": "Sphere", "aoeValue": 20}
    spells = [
        beyond_spell("Sacred Flame", 0, flame, False, saveDcAbilityId=2, range={"rangeValue": 60}),
        beyond_spell("Healing Word", 1, cure, timing=3),
        beyond_spell("Cure Wounds", 1, cure, False),
        beyond_spell("Bless", 1, {}),
        beyond_spell("Fireball", 3, fire, saveDcAbilityId=2, range={"rangeValue": 150} | ball, description="or half"),
    ]
    trained = [modifier("proficiency", each) for each in ("simple-weapons", "wisdom-saving-throws", "vehicles-water")]
    return {
        "name": "Maren",
        "baseHitPoints": 33,
        "stats": [{"id": at, "value": score} for at, score in enumerate((14, 16, 12, 10, 16, 8), 1)],
        "classes": [{"id": 7, "level": 6, "definition": cleric, "classFeatures": features}],
        "inventory": [{"equipped": True, "definition": each} for each in gear],
        "classSpells": [{"characterClassId": 7, "spells": spells}],
        "modifiers": {
            "class": [
                *trained,
                modifier("expertise", "medicine"),
                modifier("bonus", "strength-score", 2, componentId=8),
            ],
            "race": [
                modifier("bonus", "wisdom-score", 2),
                modifier("bonus", "hit-points-per-level", 1),
                modifier("resistance", "poison"),
                modifier("bonus", "saving-throws", 3, restriction="Against magic"),
            ],
        },
    }


@pytest.fixture
def read(file):
    return lambda data: read_characters(file("hero.json", json.dumps(data)))[0]


def blocks(character, way):
    return {block["name"]: {k: v for k, v in block.items() if k != "name"} for block in character.keys.get(way, ())}


def test_a_fighter_has_his_armour_attacks_surge_and_second_wind(read):
    fighter = read(example("brannoch"))
    crew = fighter.crew
    assert (crew.hp, crew.ac, crew.attack_rolls, crew.surges, crew.saves.constitution) == (49, 18, 2, 1, 6)
    assert (crew.athletics, crew.carpentry, crew.acrobatics, crew.martial, str(crew.hit_dice)) == (
        7,
        7,
        1,
        True,
        "5d10",
    )
    assert blocks(fighter, "attack")["Greatsword"] == {"to_hit": 7, "damage": "2d6 + 4", "damage_type": "slashing"}
    wind = {"amount": "1d10 + 5", "self": True, "action": "bonus", "uses": 1, "rest": "short"}
    assert blocks(fighter, "heal") == {"Second Wind": wind}
    assert fighter.remark == "Brannoch Vane: not played: Improved Critical."


def test_a_wizard_has_slots_a_grown_cantrip_an_area_and_a_reaction(read):
    wizard = read(example("ilsabet"))
    attacks = {attack.name: attack for attack in wizard.crew.attacks}
    assert (wizard.crew.hp, wizard.crew.ac, wizard.crew.slots, wizard.crew.martial) == (32, 12, (4, 3, 2), False)
    assert (attacks["Fire Bolt"].to_hit, str(attacks["Fire Bolt"].damage)) == (7, "2d10")
    assert (attacks["Fireball"].save_dc, attacks["Fireball"].targets, attacks["Fireball"].level) == (15, 4, 3)
    assert (attacks["Magic Missile"].to_hit, attacks["Magic Missile"].rolls) == ("always", 3)
    assert blocks(wizard, "reaction") == {"Shield": {"ac": 5, "level": 1}}


def test_a_boon_and_a_reaction_come_from_their_effects_whatever_they_are_called(read):
    cleric, wizard = (json.dumps(example(name)) for name in ("oswin", "ilsabet"))
    boons = blocks(read(json.loads(cleric.replace("Bless", "Segen"))), "boon")
    assert boons == {"Segen": {"dice": "1d4", "targets": 3, "rounds": 10, "level": 1}}
    assert blocks(read(json.loads(wizard.replace("Shield", "Schild"))), "reaction")["Schild"]["ac"] == 5


def test_a_rogue_has_expertise_and_dice_by_level(read):
    crew = read(example("pell")).crew
    assert (str(crew.once_a_turn), crew.sleight_of_hand, crew.water_vehicles) == ("3d6", 10, 4)
    assert (crew.resists, crew.reactions[0].halves) == (("poison",), True)


def test_the_older_model_is_read_and_a_cantrip_is_not_doubled_by_extra_attack(read):
    hero = read(
        actor(
            item("Warlock", "class", levels=5, hitDice="d8", spellcasting={"progression": "pact", "ability": "cha"}),
            item("Axe", "weapon", actionType="mwak", proficient=True, damage={"parts": [["1d8 + @mod", "slashing"]]}),
            old_spell("Chill", 0, "rsak", "1d8", "cold", scaling={"mode": "cantrip"}, range={"value": 120}),
            old_spell("Eldritch Blast", 0, "rsak", "1d10", "force"),
            old_spell("Mend", 1, "heal", "1d8 + @mod", "healing"),
            old_spell("Too High", 4, "rsak", "9d6", "fire"),
            *(item(name, "feat") for name in ("Thirsting Blade", "Agonizing Blast")),
        )
    )
    attacks = {name: (own["to_hit"], own["damage"], own.get("rolls")) for name, own in blocks(hero, "attack").items()}
    assert attacks == {"Axe": (6, "1d8 + 3", None), "Chill": (7, "2d8", 1), "Eldritch Blast": (7, "1d10 + 4", 2)}
    assert (hero.crew.slots, hero.crew.slots_rest, hero.not_played) == ((0, 0, 2), "short", ("Too High",))
    assert blocks(hero, "heal") == {"Mend": {"amount": "1d8 + 4", "level": 1}}


def test_only_lasting_effects_of_items_in_use_count(read):
    def ring(name, bonus, *, effect_has=None, **system):
        return item(name, "equipment", [effect("attributes.ac.bonus", bonus, **effect_has or {})], **system)

    rings = [
        ring("Worn", "1", equipped=True),
        ring("Packed", "2"),
        ring("Unattuned", "4", equipped=True, attunement="required"),
        ring("Brief", "8", equipped=True, effect_has={"duration": {"rounds": 10}}),
    ]
    belt = item("Belt", "equipment", [effect("abilities.str.value", "21", mode=4)], equipped=True)
    crew = read(actor(*rings, belt) | {"effects": rings[0]["effects"]}).crew
    assert (crew.ac, crew.str_mod, crew.attacks[0].name, str(crew.attacks[0].damage)) == (13, 5, "Unarmed Strike", "6")


def test_an_enchantment_changes_its_weapon_and_a_monk_strikes_again(read):
    fist = example("brannoch")["items"][2] | {"name": "Unarmed Strike"}
    changes = {"magicalBonus": "1", "damage.base.custom.enabled": "true", "damage.base.custom.formula": "1d8min3"}
    fist["effects"] = [effect(key, value, 5, type="enchantment") for key, value in changes.items()]
    attacks = blocks(read(actor(fist, item("Martial Arts", "feat"))), "attack")
    assert attacks["Unarmed Strike"]["damage"] == "1d8 + 4"
    assert attacks["Martial Arts"] == attacks["Unarmed Strike"] | {"action": "bonus"}


def test_of_too_many_attacks_the_best_and_a_free_one_stay_and_the_rest_are_named(read):
    wizard = item("Wizard", "class", levels=1, spellcasting={"progression": "full"})
    spells = [old_spell(f"Bolt {dice}", 1, "rsak", f"{dice}d6", "fire") for dice in range(2, 12)]
    hero = read(actor(wizard, *spells, old_spell("Spark", 0, "rsak", "1d4", "fire")))
    assert (hero.not_played, len(hero.crew.attacks)) == (("Bolt 2", "Bolt 3", "Bolt 4"), 8)


@pytest.mark.parametrize("wrapped", [lambda data: data, lambda data: {"success": True, "data": data}])
def test_a_beyond_character_is_worked_out_from_her_modifiers(read, wrapped):
    hero = read(wrapped(beyond()))
    crew = hero.crew
    assert (crew.hp, crew.ac, crew.slots, crew.resists) == (45, 18, (4, 3, 3), ("poison",))
    assert (crew.saves.wisdom, crew.saves.strength, crew.medicine, crew.water_vehicles) == (7, 2, 10, 7)
    mace, flame, ball = crew.attacks
    assert (mace.to_hit, str(mace.damage), str(flame.damage), flame.half) == (6, "1d6 + 3", "2d8", False)
    assert (ball.save_dc, ball.targets, ball.half, ball.range, crew.boons[0].name) == (15, 4, True, 150, "Bless")
    assert blocks(hero, "heal") == {"Healing Word": {"amount": "1d4 + 4", "action": "bonus", "level": 1}}
    assert hero.not_played == ("Ring", "Turn", "Cure Wounds (not prepared)")


@pytest.mark.parametrize(
    ("classes", "slots"),
    [
        ([(20, 1)], [4, 3, 3, 3, 3, 2, 2, 1, 1]),
        ([(5, 2)], [4, 2]),
        ([(1, 2)], []),
        ([(7, 3)], [4, 2]),
        ([(5, 2), (3, 1)], [4, 3, 2]),
    ],
)
def test_slots_follow_the_classes_levels(classes, slots):
    found = slot_keys([Class("any", levels, 8, divisor=divisor) for levels, divisor in classes])["slots"]
    assert found == slots + [0] * (9 - len(slots))


@pytest.mark.parametrize(
    ("formula", "dice"),
    [
        ("(ceil(@a.b-c / 2))d6 + @mod", "3d6 - 1"),
        ("1d6[fire] + 2 * @a.b-c", "1d6 + 10"),
        ("max(1, @mod)", "1"),
        (18.0, "18"),
        ("2d6r<=2", "2d6"),
        ("@unknown + 1", "None"),
        ("(1 / 0)d6", "None"),
        ("(9 ** 9 ** 9)", "None"),
    ],
)
def test_formulas(formula, dice):
    assert str(dice_of(formula, {"a.b-c": 5, "mod": -1})) == dice


def test_a_character_without_a_name_or_a_score_is_refused(read):
    with pytest.raises(sim.InputError, match="has no name"):
        read(actor() | {"name": ""})
    with pytest.raises(sim.InputError, match='"Maren": its Strength is missing'):
        read(beyond() | {"stats": []})


def places(data):
    for key in data if isinstance(data, dict) else range(len(data)) if isinstance(data, list) else ():
        yield data, key
        yield from places(data[key])


@settings(max_examples=400, deadline=None)
@given(st.sampled_from(["brannoch", "ilsabet", "oswin", "pell", "beyond"]), st.data())
def test_a_damaged_file_gives_a_player_or_a_plain_refusal(name, data):
    record, reader = (beyond(), beyond_powers) if name == "beyond" else (example(name), foundry_powers)
    odd = st.sampled_from([None, True, -1, 0, 10**12, 1e400, "", "x", "@mod", "1d0", [], [[1]], [{}], {}, {"a": {}}])
    for owner, key in data.draw(st.lists(st.sampled_from(list(places(record))), min_size=1, max_size=6)):
        owner[key] = data.draw(odd)
    with suppress(sim.InputError):
        assert character_of(reader.read(record)).crew.player
