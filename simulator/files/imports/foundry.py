"""Foundry VTT vehicles: the dnd5e system, old and new, and Black Flag. The paths follow their data models."""

import re
from typing import Any

from markupsafe import Markup

from simulator.files.imports.attacks import attack_keys
from simulator.files.imports.draft import Draft, Reading
from simulator.files.imports.picking import members, pick
from simulator.files.imports.stat_block import labelled
from simulator.files.imports.weapon_words import DAMAGE_TYPES, joined_damage, known

_SIZES = {"sm": "small", "med": "medium", "lg": "large", "grg": "gargantuan"}
_ABILITIES = {"str": "strength", "dex": "dexterity", "con": "constitution"}
_MODES = ("water", "swim", "air", "fly", "walk", "land")
_PATHS = {
    "ac": ("attributes.ac.flat", "attributes.ac.value"),
    "hull": ("attributes.hp.max", "attributes.hp.value"),
    "damage_threshold": ("attributes.hp.dt", "attributes.ac.threshold"),
    "crew": ("crew.max", "attributes.crew.required"),
}


def read(actors: list[dict[str, Any]], reading: Reading) -> None:
    reading.skip([str(actor.get("name")) for actor in actors if actor.get("type") != "vehicle"], "as no vehicles")
    reading.drafts += [_read_vehicle(actor) for actor in actors if actor.get("type") == "vehicle"]


def _lines(html: Any) -> list[str]:
    return [Markup(line).striptags() for line in re.split(r"(?i)</p>|<br ?/?>|</li>|</tr>", str(html or "")[:20_000])]


def _read_vehicle(actor: dict[str, Any]) -> Draft:
    draft, system = (
        Draft(str(pick(actor, "name") or ""), {"scale": "creature"}),
        pick(actor, "system", "data", kind=dict),
    )
    for key, paths in _PATHS.items():
        draft.take(key, pick(system, *paths) or None)
    size = str(pick(system, "traits.size") or "")
    draft.take("size", _SIZES.get(size, size))
    for short, long in _ABILITIES.items():
        draft.take(f"{short}_mod", pick(system, f"abilities.{long}.mod"))
        if (score := pick(system, f"abilities.{short}.value")) != 10:
            draft.take(f"{short}_score", score)
    if price := pick(system, "attributes.price.value"):
        draft.take("cost", f"{price} {pick(system, 'attributes.price.denomination') or ''}")

    # Some exports hold values only as words.
    words = [
        *_lines(pick(system, "details.biography.value", "description.value")),
        f"Crew {pick(system, 'attributes.capacity.creature')}",
    ]
    told = {
        key: value
        for line in reversed(words)
        for key, value in labelled(line)
        if key != "crew" or line != words[-1] or "crew" in value
    }
    speed = _speed(system, ("attributes.travel.speeds", "attributes.travel"), ("traits.pace.types", "traits.pace"))
    in_fight = _speed(
        system, ("attributes.movement", "attributes.movement"), ("traits.movement.types", "traits.movement")
    )
    draft.take("speed", speed or (None if {"speed", "pace"} & told.keys() else in_fight))
    for key in ("pace", "speed", "crew", "cost", "ac", "hull", "damage_threshold"):
        if key in told and ("speed" if key == "pace" else key) not in draft.keys:
            draft.take(key, told[key])
            draft.remarks.append(f"its {key.replace('_', ' ')} is taken from the words of its description")

    for item in members(actor, "items"):
        is_cargo = pick(item, "flags.dnd5e.vehicleCargo", kind=bool)
        if item.get("type") != "weapon" or is_cargo or not _read_weapon(draft, item):
            draft.drop(str(pick(item, "name") or "an item"))
    return draft


def _speed(system: Any, *places: tuple[str, str]) -> str | None:
    """Each place is a path to speeds by mode, and one to their units."""
    for speeds, owner in places:
        for mode in _MODES:
            if speed := pick(system, f"{speeds}.{mode}"):
                units = str(pick(system, f"{owner}.units") or ("mph" if "movement" not in owner else "ft"))
                return f"{speed} {'mph' if units in ('mi', 'mile') else units}"
    return None


def _formula(part: Any) -> str:
    if pick(part, "custom.enabled", kind=bool):
        return str(pick(part, "custom.formula") or "")
    dice = f"{pick(part, 'number') or 1}d{sides}" if (sides := pick(part, "denomination")) else ""
    return (
        " + ".join(str(term) for term in (dice, pick(part, "bonus")) if term).replace("+ +", "+").replace("+ -", "- ")
    )


def _read_weapon(draft: Draft, item: dict[str, Any]) -> bool:
    """Returns whether it is a ranged weapon with damage. What its fields lack may stand in its description."""
    system, name = pick(item, "system", "data", kind=dict), str(pick(item, "name") or "Weapon")
    weapon, _ = attack_keys(draft, name, " ".join(_lines(pick(system, "description.value"))))
    attack = next((each for each in members(system, "activities") if each.get("type") == "attack"), {})
    old_parts = [part for part in pick(system, "damage.parts", kind=list) or () if isinstance(part, list) and part]
    parts = [pick(system, "damage.base", kind=dict), *members(attack, "damage.parts", "system.damage.parts")]
    rolls = [(_formula(part), pick(part, "type") or (pick(part, "types", kind=list) or [""])[0]) for part in parts]
    rolls += [(str(part[0]), part[-1]) for part in old_parts]
    if any("@" in dice for dice, _ in rolls):
        draft.drop(f"the @ terms in the damage of {name}")
    if any(dice for dice, _ in rolls):
        plain = [(re.sub(r" ?[+-] ?@[\w.]+", "", dice[:200]), kind) for dice, kind in rolls if dice]
        typed = [(dice, kind if kind in DAMAGE_TYPES else None) for dice, kind in plain]
        weapon |= known(joined_damage(draft, name, typed))
    if near := pick(system, "range.value", "range.short"):
        units = str(pick(system, "range.units") or "ft")
        weapon["range"] = f"{near}/{far} {units}" if (far := pick(system, "range.long")) else f"{near} {units}"
    if "damage" not in weapon or "range" not in weapon or pick(system, "actionType") == "mwak":
        return False

    bonus = str(
        pick(attack, "attack.bonus", "system.attack.bonus") or pick(system, "attack.bonus", "attackBonus") or ""
    )
    is_flat = pick(attack, "attack.flat", "system.attack.flat", kind=bool) or pick(system, "attack.flat", kind=bool)
    if re.fullmatch(r"[+-]?\d{1,3}", bonus) and (is_flat or "to_hit" not in weapon):
        weapon["to_hit"] = int(bonus)
        draft.remarks += (
            [] if is_flat else [f"{name}'s attack bonus of {bonus} is assumed to be its whole bonus to hit"]
        )
    elif "to_hit" not in weapon:
        draft.remarks.append(f"{name} states no flat bonus to hit; assumed its gunner's")
    quantity = draft.count(name, pick(system, "quantity"))
    draft.arm(weapon | {"name": name}, 1 if quantity is None else quantity)
    return True
