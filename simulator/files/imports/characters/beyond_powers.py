"""Reads a D&D Beyond character's weapons, spells and actions."""

import re
from collections.abc import Iterator
from typing import Any

from simulator.common.mistakes import InputError
from simulator.files.imports.characters.beyond_figures import (
    Modifiers,
    Record,
    ability_at,
    features_of,
    hero_of,
    is_attuned,
)
from simulator.files.imports.characters.formulas import dice_of
from simulator.files.imports.characters.hero import (
    MOST_ITEMS,
    Hero,
    Keys,
    Power,
    damage_keys,
    is_healing,
    range_keys,
    slug,
    targets_in,
)
from simulator.files.imports.exports.foundry_rolls import whole_at
from simulator.files.imports.exports.picking import in_words, members, pick

_ACTION, _BONUS = 1, 3  # by `activationType`
_SHORT_REST, _RANGED, _MARTIAL = 1, 2, 2  # by `resetType`, `attackType` and `categoryId`
_SOURCES = ("race", "class", "background", "feat")
_SHAPES = {1: "cone", 2: "cube", 3: "cylinder", 4: "line", 5: "sphere"}
_DAMAGE_TYPES = (
    "bludgeoning", "piercing", "slashing", "necrotic", "acid", "cold", "fire",
    "lightning", "thunder", "poison", "psychic", "radiant", "force",
)  # fmt: skip


def read(data: Record) -> Hero:
    modifiers = Modifiers.of(data)
    hero = hero_of(data, modifiers)
    hero.powers = [power for part in (_gear, _features, _spells) for power in part(data, modifiers, hero)]
    if len(hero.powers) > MOST_ITEMS:
        raise InputError(f"it has more than {MOST_ITEMS:,} items, features and spells, which is the limit.")
    return hero


def _name(record: Any) -> str:
    return in_words(pick(record, "definition.name", "name"))


def _roll(dice: Any) -> str:
    if written := in_words(pick(dice, "diceString")):
        return written
    count, sides, flat = (whole_at(dice, key) for key in ("diceCount", "diceValue", "fixedValue"))
    return " + ".join([f"{count or 1}d{sides}"] * bool(sides) + [str(flat)] * bool(flat))


def _gear(data: Record, modifiers: Modifiers, hero: Hero) -> Iterator[Power]:
    for item in members(data, "inventory"):
        granted = members(item, "definition.grantedModifiers")
        if pick(item, "definition.damage", kind=dict) and pick(item, "definition.attackType"):
            attack = _weapon(item, modifiers, hero)
            yield Power(_name(item), "weapon", [("attack", attack)], is_in_hand=bool(item.get("equipped")))
        elif pick(item, "definition.magic", kind=bool):
            yield Power(_name(item), "item", is_counted=any(_is_counted(own, modifiers) for own in granted))


def _is_counted(modifier: Record, modifiers: Modifiers) -> bool:
    kinds = ("bonus", "set", "proficiency", "expertise", "half-proficiency", "resistance")
    is_idle = re.search("speed|subclass|hit-points$", in_words(modifier.get("subType")))
    return modifier.get("type") in kinds and not is_idle and modifier in modifiers.listed


def _weapon(item: Record, modifiers: Modifiers, hero: Hero) -> Keys:
    weapon = item["definition"]
    properties = {slug(_name(own)) for own in members(weapon, "properties")}
    way = "ranged" if whole_at(weapon, "attackType") == _RANGED else "melee"
    is_martial_artist = any(own.get("type") == "monk-weapon" for own in modifiers.listed)
    is_fine = "finesse" in properties or (weapon.get("isMonkWeapon") and is_martial_artist)
    ability = hero.best_of(("str", "dex")) if is_fine else "dex" if way == "ranged" else "str"
    group = "martial-weapons" if whole_at(weapon, "categoryId") == _MARTIAL else "simple-weapons"
    is_trained = bool(modifiers.training(group, slug(in_words(pick(weapon, "type", "name")))))
    granted = [own for own in members(weapon, "grantedModifiers") if is_attuned(item) and not pick(own, "restriction")]
    magic = sum(whole_at(own, "value") or 0 for own in granted if own.get("subType") == "magic")
    to_hit = hero.check(ability, is_trained) + magic
    to_hit += modifiers.bonus(hero, "weapon-attacks", f"{way}-attacks", f"{way}-weapon-attacks")
    is_one_handed = way == "melee" and "two-handed" not in properties
    styles = ["weapon-attacks", f"{way}-weapon-attacks", *["one-handed-melee-attacks"] * is_one_handed]
    flat = hero.modifiers[ability] + magic + sum(modifiers.values("damage", hero, *styles))
    parts = [(f"{_roll(weapon['damage'])} + {flat}", in_words(weapon.get("damageType")))]
    parts += [(_roll(own.get("dice")), in_words(own.get("subType"))) for own in granted if own.get("type") == "damage"]
    return {"to_hit": to_hit} | damage_keys(parts, {}) | range_keys(whole_at(weapon, "range") or 0)


def _cost(activation: Any, limit: Any, hero: Hero) -> Keys:
    cost: Keys = {"action": "bonus"} if whole_at(activation, "activationType") == _BONUS else {}
    if not isinstance(limit, dict):
        return cost
    uses = (whole_at(limit, "maxUses") or 0) + hero.modifiers.get(ability_at(limit, "statModifierUsesId"), 0)
    uses += hero.proficiency * bool(limit.get("useProficiencyBonus"))
    is_short = whole_at(limit, "resetType") == _SHORT_REST or limit.get("resetType") == "Short Rest"
    return cost | {"uses": max(uses, 1), "rest": "short" if is_short else "long"}


def _is_timely(record: Any) -> bool:
    return whole_at(record, "activation.activationType") in (_ACTION, _BONUS)


def _features(data: Record, modifiers: Modifiers, hero: Hero) -> Iterator[Power]:
    actions = [own for source in _SOURCES for own in members(data, f"actions.{source}")]
    yield from (_action(action, hero) for action in actions)
    features = [each for own in members(data, "classes") for each in features_of(own)]
    features += members(data, "feats") + [own for source in _SOURCES for own in members(data, f"options.{source}")]
    features += [
        own for own in members(data, "race.racialTraits") if not pick(own, "definition.hideInSheet", kind=bool)
    ]
    counted = {whole_at(own, "componentId") for own in modifiers.listed if _is_counted(own, modifiers)}
    known = set(map(_name, actions))
    for feature in (own for own in features if _name(own) not in known):
        power = Power(_name(feature), "feature", is_counted=whole_at(feature, "definition.id") in counted - {None})
        power.terms = {"damage": dice} if (dice := _roll(pick(feature, "levelScale.dice", kind=dict))) else {}
        yield power


def _action(action: Record, hero: Hero) -> Power:
    cost = _cost(action.get("activation"), action.get("limitedUse"), hero)
    power = Power(
        _name(action).removesuffix(" Pool").removesuffix(" Points"),
        "feature",
        cost=cost,
        terms={"uses": cost.get("uses", 0)},
    )
    dice, ability = _roll(action.get("dice")), ability_at(action, "abilityModifierStatId")
    power.terms |= {"damage": dice} if dice else {}
    kind = dict(enumerate(_DAMAGE_TYPES, 1)).get(whole_at(action, "damageTypeId") or 0)
    if not (dice and kind and _is_timely(action)):
        return power
    area = whole_at(action, "range.aoeSize") or 0
    keys = range_keys(whole_at(action, "range.range") or area) | cost
    if save := ability_at(action, "saveStatId"):
        dc = whole_at(action, "fixedSaveDc") or 8 + hero.check(ability or hero.casting, 1)
        targets = targets_in(_SHAPES.get(whole_at(action, "range.aoeType") or 0, ""), area)
        keys |= {"save_dc": dc, "save": save, "targets": targets, "half": _halves(action)}
        power.ways.append(("attack", damage_keys([(dice, kind)], {}) | keys))
    elif whole_at(action, "attackTypeRange"):
        ability = hero.best_of(("str", "dex")) if action.get("isMartialArts") else ability or "str"
        to_hit = whole_at(action, "fixedToHit") or hero.check(ability, bool(action.get("isProficient")))
        damage = damage_keys([(f"{dice} + {hero.modifiers[ability]}", kind)], {})
        power.ways.append(("attack", {"to_hit": to_hit} | damage | keys))
    return power


def _halves(record: Record) -> bool:
    return bool(re.search(r"(?i)\bhalf\b", f"{record.get('description')} {record.get('saveSuccessDescription')}"))


def _spells(data: Record, modifiers: Modifiers, hero: Hero) -> Iterator[Power]:
    classes = {
        whole_at(own, "id"): (own, read) for own, read in zip(members(data, "classes"), hero.classes, strict=True)
    }
    for book in members(data, "classSpells"):
        own, read = classes.get(whole_at(book, "characterClassId"), ({}, None))
        spells = members(book, "spells")
        prepares = pick(own, "definition.spellPrepareType") or any(spell.get("prepared") for spell in spells)
        for spell in spells:
            power = _spell(spell, read.casting if read else "", modifiers, hero)
            is_marked = spell.get("prepared") or spell.get("alwaysPrepared")
            power.is_ready = bool(is_marked or not prepares or not power.cost.get("level"))
            yield power
    yield from (_spell(own, "", modifiers, hero) for source in _SOURCES for own in members(data, f"spells.{source}"))


def _spell(spell: Record, casting: str, modifiers: Modifiers, hero: Hero) -> Power:
    told = pick(spell, "definition", kind=dict) or {}
    ability, level = ability_at(spell, "spellCastingAbilityId") or casting or hero.casting, whole_at(told, "level") or 0
    cost = _cost(told.get("activation"), spell.get("limitedUse"), hero)
    if level and "uses" not in cost:
        cost["level"] = level
    power = Power(_name(spell), "spell", cost=cost)
    if not _is_timely(told) or told.get("asPartOfWeaponAttack"):
        return power
    parts = members(told, "modifiers")
    if healing := next(
        (own for own in parts if (own.get("type"), own.get("subType")) == ("bonus", "hit-points")), None
    ):
        amount = dice_of(_spell_roll(healing, ability, level, hero), {})
        if is_healing(amount) and pick(told, "duration.durationType") in ("Instantaneous", None):
            power.ways.append(("heal", {"amount": str(amount)} | cost))
    # Further parts are mostly other choices of type, or damage on a later turn.
    if hurting := next((own for own in parts if own.get("type") == "damage"), None):
        keys = damage_keys([(_spell_roll(hurting, ability, level, hero), in_words(hurting.get("subType")))], {})
        power.ways.append(("attack", _aim(told, ability, modifiers, hero) | keys | cost))
    return power


def _spell_roll(part: Record, ability: str, level: int, hero: Hero) -> str:
    steps = members(part, "atHigherLevels.higherLevelDefinitions") if not level else []
    grown = {whole_at(step, "level") or 0: _roll(step.get("dice")) for step in steps}
    reached = [grown[at] for at in sorted(grown) if at <= hero.level and grown[at]]
    dice = reached[-1] if reached else _roll(pick(part, "die", "dice", kind=dict))
    return dice and f"{dice} + {hero.modifiers[ability] * bool(part.get('usePrimaryStat'))}"


def _aim(told: Record, ability: str, modifiers: Modifiers, hero: Hero) -> Keys:
    """Returns a spell's range and its roll or save. One on oneself with no area only follows a hit, and has neither."""
    area = whole_at(told, "range.aoeValue") or 0
    keys = range_keys(whole_at(told, "range.rangeValue") or area)
    if told.get("requiresAttackRoll"):
        return {"to_hit": hero.check(ability, 1) + modifiers.bonus(hero, "spell-attacks")} | keys
    if (save := ability_at(told, "saveDcAbilityId")) and (area or pick(told, "range.origin") != "Self"):
        dc = 8 + hero.check(ability, 1) + modifiers.bonus(hero, "spell-save-dc")
        targets = targets_in(in_words(pick(told, "range.aoeType")), area)
        return keys | {"save_dc": dc, "save": save, "targets": targets, "half": _halves(told)}
    return keys
