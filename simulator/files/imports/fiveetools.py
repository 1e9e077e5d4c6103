"""5etools vehicles, after `schema-template/vehicles.json` of 5etools-utils."""

import re
from typing import Any

from simulator.files.imports.attacks import is_attack, read_attack
from simulator.files.imports.draft import Draft, Reading
from simulator.files.imports.picking import members, pick
from simulator.files.imports.values import LONGEST_VALUE
from simulator.model.fields import SIZES

_SIZES = {size[0].upper(): size for size in SIZES}
_ATTACKS = {"m": "Melee ", "r": "Ranged "}


def read(vehicles: list[dict[str, Any]], reading: Reading) -> None:
    ashore = [vehicle for vehicle in vehicles if vehicle.get("terrain") == ["land"]]
    reading.skip([str(vehicle.get("name")) for vehicle in ashore], "as land vehicles")
    reading.drafts += [_read_vehicle(vehicle) for vehicle in vehicles if vehicle.get("terrain") != ["land"]]


def _read_vehicle(vehicle: dict[str, Any]) -> Draft:
    draft = Draft(str(pick(vehicle, "name") or ""), {"scale": "creature"})
    if "_copy" in vehicle:
        raise draft.mistake(
            "it is a _copy of another entry, so its AC and hull are not in the file. Export it in full."
        )
    armour, size = pick(vehicle, "ac", kind=list), pick(vehicle, "size", kind=(str, list))
    first_ac = armour and (pick(armour[0], "ac") or armour[0])
    size = str(size[0] if isinstance(size, list) else size or "")
    values = {
        "ac": pick(vehicle, "hull.ac", "ac") or first_ac,
        "hull": pick(vehicle, "hull.hp", "hp.hp", "hp.average", "hp"),
        "damage_threshold": pick(vehicle, "hull.dt", "hp.dt"),
        "size": _SIZES.get(size.upper(), size),
        "crew": pick(vehicle, "capCrew", "capCreature"),
        **{f"{ability}_score": pick(vehicle, ability) for ability in ("str", "dex", "con")},
    }
    for key, value in values.items():
        draft.take(key, value)
    if (pace := pick(vehicle, "pace", "pace.swim", "pace.fly", "pace.walk")) is not None:
        draft.take("pace", pace)
    else:
        draft.take("speed", pick(vehicle, "speed.swim", "speed.fly.number", "speed.fly", "speed.walk", "speed"), "ft")
    if cost := pick(vehicle, "cost"):
        draft.take("cost", f"{cost} cp")

    for part in (part for key in ("weapon", "station", "actionStation", "action") for part in members(vehicle, key)):
        # A weapon with several kinds of shot is still one weapon, so only the first attack is taken.
        attacks = [text for each in (part, *members(part, "action")) if is_attack(text := _text(each.get("entries")))]
        name = _text(part.get("name"))
        if attacks:
            read_attack(draft, name, attacks[0], draft.count(name, pick(part, "count")))
        if len(attacks) != 1:
            draft.drop(f"the other attacks of {name}" if attacks else name or "an action")
    for key in ("trait", "other", "reaction", "control", "movement"):
        for part in members(vehicle, key):
            draft.drop(_text(part.get("name")) or key)
    for key in ("resist", "vulnerable", "immune"):
        if pick(vehicle, key, kind=list) not in (None, ["poison", "psychic"]):
            draft.drop(f"its {key} list")
    return draft


def _text(entries: Any) -> str:
    """Entries nest, and their tags such as {@hit 6} and {@damage 3d10} stand for words."""
    if isinstance(entries, dict):
        return _text([entries.get(key) for key in ("entries", "entry", "items", "attackEntries", "hitEntries")])
    if isinstance(entries, list):
        return " ".join(filter(None, map(_text, entries[:100])))
    return re.sub(r"\{@(\w+) ?([^{}|]*)[^{}]*\}", _tag, entries[:LONGEST_VALUE]) if isinstance(entries, str) else ""


def _tag(tag: re.Match[str]) -> str:
    kind, words = tag.groups()
    if kind in ("atk", "atkr"):
        ways = "".join(_ATTACKS.get(way.strip()[:1], "") for way in words.split(","))
        return f"{ways}Weapon Attack:" if kind == "atk" else f"{ways}Attack Roll:"
    return "Hit: " if kind == "h" else f"+{words}" if kind == "hit" and words[:1].isdigit() else words
