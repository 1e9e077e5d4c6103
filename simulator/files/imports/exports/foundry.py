"""Reads Foundry VTT vehicles and monsters, by the data models of the dnd5e system, old and new, and Black Flag."""

import re
from contextlib import suppress
from typing import Any

from simulator.common.mistakes import InputError
from simulator.common.words import listed
from simulator.files.imports.blocks.features import Feature, Section
from simulator.files.imports.blocks.figures import take_fields
from simulator.files.imports.blocks.playing import drop_parts, settle_kind, take_features
from simulator.files.imports.draft import Draft, gun_count
from simulator.files.imports.entries import Reading
from simulator.files.imports.exports.foundry_rolls import Roller, attack_of, is_limited, system_of, type_of, whole_at
from simulator.files.imports.exports.foundry_saves import recharge_of, save_of
from simulator.files.imports.exports.monsters import ABILITIES
from simulator.files.imports.exports.picking import MODES, by_mode, in_words, members, pick
from simulator.files.imports.wording.defence_words import PHYSICAL
from simulator.files.imports.wording.fields import Field, fields
from simulator.files.imports.wording.markup import html_as_lines, words_of
from simulator.files.imports.wording.weapon_words import DAMAGE_TYPES, RAM

_MOST_ITEMS = 1000
_SIZES = {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}
_DEFENCES = {
    "resistance": ("traits.dr", "traits.damage.resistances"),
    "immunity": ("traits.di", "traits.damage.immunities"),
    "vulnerability": ("traits.dv", "traits.damage.vulnerabilities"),
}
_BYPASSES = {"mgc": "magical", "sil": "silvered", "ada": "adamantine"}
_TOLD = {"ac": "AC", "hull": "hull", "damage_threshold": "threshold", "speed": "speed", "crew": "crew", "cost": "cost"}
_GEAR = ("loot", "consumable", "tool", "container", "backpack", "currency", "sundry", "gear", "ammunition", "armor")
_ARMOUR = ("light", "medium", "heavy", "natural")


def read_actor(actor: dict[str, Any], reading: Reading) -> None:
    name, system = in_words(pick(actor, "name")), system_of(actor)
    if type_of(actor) not in ("vehicle", "npc"):
        reading.skip_entry(name, "it is neither a vehicle nor a monster")
        return
    with reading.entry(name, fifth_edition=True) as draft:
        if type_of(actor) == "npc":
            kind = in_words(pick(system, "details.type.custom", "details.type.value", "details.type"))
            settle_kind(draft, kind, is_crewed=False, is_monster=True)
        roller, items = Roller.of(actor), members(actor, "items")
        if len(items) > _MOST_ITEMS:
            raise InputError(f"it has more than {_MOST_ITEMS:,} items, which is the limit.")
        take_fields(draft, _figures(actor, roller, items))
        _take_from_words(draft, system)
        _take_defences(draft, system)
        if pick(system, "traits.dm.amount", kind=dict):
            draft.dropped.append("its damage modification")
        _take_items(draft, items, roller)


def _take_defences(draft: Draft, system: Any) -> None:
    """Reads the defences. In dnd5e, `bypasses` bear only on physical types, and old "physical" means nonmagical."""
    for defence, paths in _DEFENCES.items():
        trait = pick(system, *paths, kind=dict)
        stated, nonmagical, custom, bypasses = (
            [in_words(each) for each in (found[:50] if isinstance(found, list) else [found]) if each]
            for found in (pick(trait, key, kind=(list, str)) for key in ("value", "nonmagical", "custom", "bypasses"))
        )
        past = [words for key, words in _BYPASSES.items() if key in bypasses]
        physical = [kind for kind in stated if kind in PHYSICAL and past]
        clauses = ["nonmagical attacks" if kind == "physical" else kind for kind in stated if kind not in physical]
        clauses += [f"{', '.join(physical)} from attacks that are not {listed(past, 'or')}"] if physical else []
        types = DAMAGE_TYPES if "all" in nonmagical else nonmagical
        clauses += [f"nonmagical {'/'.join(types)}"] if types else []
        draft.take(defence, "; ".join(clauses + custom))


def _figures(actor: dict[str, Any], roller: Roller, items: list[dict[str, Any]]) -> list[Field]:
    system = system_of(actor)
    hull = next((system_of(item) for item in items if _is_hull(item)), {})
    size, price = in_words(pick(system, "traits.size")).lower(), pick(system, "attributes.price.value")
    is_worked_out = type_of(actor) == "npc" or pick(system, "attributes.ac.calc") == "custom"
    armour = armour_class(system, roller, items) if is_worked_out else None
    stated = {
        "ac": armour or whole_at(system, "attributes.ac.flat", "attributes.ac.value") or pick(hull, "armor.value"),
        "hull": pick(system, "attributes.hp.max") or pick(system, "attributes.hp.value") or pick(hull, "hp.max"),
        "damage_threshold": pick(system, "attributes.hp.dt", "attributes.ac.threshold") or pick(hull, "hp.dt"),
        "crew": pick(system, "crew.max", "attributes.crew.required"),
        "size": _SIZES.get(size, size),
        "cost": price and f"{price} {pick(system, 'attributes.price.denomination') or ''}",
        "pace": _pace(system),
        **{f"{ability}_mod": roller.modifiers.get(ability) for ability in ABILITIES},
    }
    return [Field(key, in_words(value), "") for key, value in stated.items() if value]


def armour_class(system: Any, roller: Roller, items: list[dict[str, Any]]) -> int | None:
    """Returns the AC as stated or, for a monster without a flat one, as worked out from what it wears."""
    way, flat = pick(system, "attributes.ac.calc"), whole_at(system, "attributes.ac.override", "attributes.ac.flat")
    if stated := flat if way in ("flat", None) else whole_at(system, "attributes.ac.value"):
        return stated
    worn = [system_of(item) for item in items if pick(system_of(item), "equipped", kind=bool)]
    by_kind = {in_words(pick(each, "type.value", "armor.type")): each for each in worn if whole_at(each, "armor.value")}
    values = {
        kind: sum(whole_at(each, f"armor.{key}") or 0 for key in ("value", "magicalBonus"))
        for kind, each in by_kind.items()
    }
    dex, shield = roller.modifiers.get("dex", 0), values.get("shield", 0)
    wis, con = roller.modifiers.get("wis", 0), roller.modifiers.get("con", 0)
    bare = {"mage": 3, "draconic": 3, "unarmoredMonk": wis, "unarmoredBarb": con}
    if way == "natural":
        return flat and flat + shield
    if way in bare:
        return 10 + bare[way] + dex + shield
    if way == "custom":
        formula = roller.total(in_words(pick(system, "attributes.ac.formula")))
        if formula is None:
            raise InputError("its AC is a formula that cannot be worked out. Give it a flat AC in Foundry.")
        return formula + shield
    if way != "default":
        return None
    kind = next((kind for kind in _ARMOUR if kind in values), "")
    most = whole_at(by_kind.get(kind), "armor.dex")
    return values.get(kind, 10) + (0 if kind == "heavy" else dex if most is None else min(dex, most)) + shield


def _pace(system: Any) -> str:
    """Returns the travel pace in words. dnd5e has a speed by the hour, or else a pace for a day of so many hours."""
    travel = pick(system, "attributes.travel", "traits.pace", kind=dict)
    speeds = pick(travel, "speeds", "types", kind=dict) or travel or {}
    hourly = {mode: pick(speeds, mode) for mode in MODES}
    for mode in MODES:
        with suppress(TypeError, ValueError, OverflowError):
            daily = float(pick(travel, f"paces.{mode}")) / (whole_at(travel, "time") or 24)
            hourly[mode] = hourly[mode] if in_words(hourly[mode]).strip("0.") else round(daily, 2)
    return by_mode({mode: speed for mode, speed in hourly.items() if speed}, in_words(pick(travel, "units")) or "mph")


def _take_from_words(draft: Draft, system: Any) -> None:
    """Reads what only the description may hold, such as pace or crew. A combat speed counts only without a pace."""
    html = str(pick(system, "details.biography.value", "description.value") or "")[:20_000]
    lines = html_as_lines(re.sub(r"(?i)<br ?/?>", "\n", html)).split("\n")
    told = [each for line in lines for each in fields(words_of(line).strip("| ").replace(" | ", ": ", 1))]
    told = [each for each in told if each.key in (*_TOLD, "pace", "capacity") and not draft.is_creature]
    movement = pick(system, "attributes.movement", "traits.movement", kind=dict)
    speeds = pick(movement, "types", "speeds", kind=dict) or movement
    older = in_words(pick(system, "attributes.speed.value", "attributes.speed"))
    moving = by_mode(speeds, in_words(pick(movement, "units")) or "ft") or older
    if re.search("[1-9]", moving) and not any(each.key == "pace" or "mph" in each.value for each in told):
        take_fields(draft, [Field("speed", moving, "")])
    before = set(draft.keys)
    take_fields(draft, [each for each in told if each.key not in before])
    if taken := [words for key, words in _TOLD.items() if key in draft.keys.keys() - before]:
        draft.remarks.append(f"its description gives its {listed(taken)}")
    # A bare capacity may count the passengers too, so it comes after the list of the crew.
    capacity = in_words(pick(system, "attributes.capacity.creature"))
    aboard = sum(whole_at(each, "quantity") or 0 for each in members(system, "cargo.crew"))
    aboard = aboard or len(pick(system, "crew.value", kind=list) or ())
    take_fields(draft, [Field("capacity", capacity if "crew" in capacity.lower() or not aboard else str(aboard), "")])
    if draft.is_creature and movement and "speed" not in draft.keys:
        draft.take("speed", 0)


def _is_hull(item: dict[str, Any]) -> bool:
    return type_of(item) == "equipment" and in_words(item.get("name")).lower().startswith("hull")


def _take_items(draft: Draft, items: list[dict[str, Any]], roller: Roller) -> None:
    names = {str(item.get("_id")): in_words(item.get("name")) for item in items}
    features, parts = list[Feature](), list[str]()
    for item in items:
        system, name, kind = system_of(item), in_words(item.get("name")) or "Weapon", type_of(item)
        if kind in _GEAR or _is_hull(item) or pick(item, "flags.dnd5e.vehicleCargo", kind=bool):
            continue
        if kind == "spell":
            features.append(Feature("Spellcasting"))
        elif kind == "equipment" and not re.search(RAM, name):
            parts += [name] * (not draft.is_creature)
        else:
            text, count = _description(system, names), gun_count(name, pick(system, "quantity"))
            feature = Feature(
                name, text, _section(item), count=None if count == 1 else count, recharge=recharge_of(system)
            )
            feature.attack = attack_of(draft, item, feature, roller) or save_of(item, feature, roller)
            feature.is_limited = feature.is_limited or is_limited(system)
            features.append(feature)
    drop_parts(draft, parts)
    take_features(draft, features)


def _description(system: Any, names: dict[str, str]) -> str:
    """Returns an item's description, with links replaced by the items' names and Foundry's other commands removed."""
    text = " ".join(str(pick(system, "description.value") or "")[:5000].split()).replace("&amp;", "&")
    text = re.sub(r"(?:\[\[[^\[\]]{0,200}\]\]|[@&]\w{1,20}\[[^\[\]]{0,200}\])\{([^{}]{0,80})\}", r"\1", text)
    text = re.sub(r"\[\[/item \.?([^\[\]]{1,80})\]\]", lambda link: names.get(link[1], link[1]), text)
    text = re.sub(r"\[\[/(?:r|roll|damage) (\d[\dd +-]{0,40}[a-z]{0,12})[^\[\]]{0,80}\]\]", r"\1", text)
    return words_of(re.sub(r"\[\[[^\[\]]{0,200}\]\]|[@&]\w{1,20}\[[^\[\]]{0,200}\]", "", text))


def _section(item: dict[str, Any]) -> Section:
    system = system_of(item)
    ways = [pick(each, "activation.type") for each in (*members(system, "activities"), system)]
    if "action" not in ways and any(way in ("bonus", "reaction", "legendary", "lair", "mythic") for way in ways):
        return "extra"
    return "weapon" if type_of(item) == "weapon" else "action"
