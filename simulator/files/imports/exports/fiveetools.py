"""5etools vehicles, after `schema-template/vehicles.json` of 5etools-utils."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

from simulator.files.imports.blocks.features import Feature, Section
from simulator.files.imports.blocks.figures import take_fields
from simulator.files.imports.blocks.playing import drop_parts, take_features
from simulator.files.imports.draft import gun_count
from simulator.files.imports.entries import Reading
from simulator.files.imports.exports.monsters import ABILITIES, armour_class, size_of, speed_of, take_defences, text_of
from simulator.files.imports.exports.picking import in_words, members, pick
from simulator.files.imports.wording.fields import Field
from simulator.model.mistakes import InputError

_SECTIONS: dict[str, Section] = {
    **dict.fromkeys(("trait", "other"), "trait"),
    **dict.fromkeys(("action", "actionEntries", "actionStation"), "action"),
    **dict.fromkeys(("bonus", "reaction", "legendary"), "extra"),
}


def is_vehicle(record: dict[str, Any]) -> bool:
    return "vehicleType" in record or "capCrew" in record or pick(record, "hull.hp") is not None


def read_vehicle(vehicle: dict[str, Any], reading: Reading) -> None:
    name = in_words(pick(vehicle, "name"))
    if vehicle.get("terrain") == ["land"]:
        reading.skip_entry(name, "it is a land vehicle")
        return
    with reading.entry(name, fifth_edition=True) as draft:
        if "_copy" in vehicle:
            raise InputError("it is a copy of another entry, so not all of it is in the file. Export it in full.")
        cost = pick(vehicle, "cost")
        stated = {
            "ac": pick(vehicle, "hull.ac") or armour_class(vehicle),
            "hull": pick(vehicle, "hull.hp", "hp.hp", "hp.average", "hp.special", "hp"),
            "damage_threshold": pick(vehicle, "hull.dt", "hp.dt"),
            "size": size_of(vehicle),
            "crew": pick(vehicle, "capCrew", "capCreature"),
            "pace": speed_of(vehicle, "pace"),
            "speed": speed_of(vehicle),
            "cost": cost / 100 if isinstance(cost, int) and 0 < cost < 10**15 else None,  # it is in copper
            **{f"{ability}_score": pick(vehicle, ability) for ability in ABILITIES},
        }
        fields = [Field(key, in_words(value), "") for key, value in stated.items() if value is not None]
        take_fields(draft, fields + list(_speeds_of_parts(vehicle)))
        take_defences(draft, vehicle)
        parts = (in_words(part.get("name")) or key for key in ("control", "movement") for part in members(vehicle, key))
        drop_parts(draft, list(parts))
        named = (_named(vehicle.get(key), section) for key, section in _SECTIONS.items())
        take_features(draft, chain(_weapons(vehicle), *named))


def _speeds_of_parts(vehicle: dict[str, Any]) -> Iterator[Field]:
    for part in members(vehicle, "movement")[:10]:
        for speed in members(part, "speed", "locomotion")[:5]:
            yield Field("speed", text_of(speed), f"{in_words(part.get('name'))} {in_words(speed.get('mode'))}".lower())


def _weapons(vehicle: dict[str, Any]) -> Iterator[Feature]:
    """A weapon with several kinds of shot has an action for each."""
    for key in ("weapon", "station"):
        for part in members(vehicle, key):
            name, text = in_words(part.get("name")) or "Weapon", text_of(part)
            count = gun_count(name, pick(part, "count"))
            shots = [(in_words(shot.get("name")), f"{text_of(shot)} {text}") for shot in members(part, "action")[:10]]
            features = [Feature(shot, words, "weapon", name, count) for shot, words in [("", text), *shots]]
            idle = features[0] if key == "weapon" else Feature(name, text)
            yield from [feature for feature in features if feature.attack] or [idle]


def _named(entries: Any, section: Section) -> Iterator[Feature]:
    """Named entries may stand in a list inside an entry that has no name."""
    for entry in entries if isinstance(entries, list) else ():
        if name := in_words(pick(entry, "name")):
            yield Feature(name, text_of(entry), section)
        elif isinstance(entry, str) and re.search(r"\{@(?:atk|hit)", entry):
            yield Feature("Weapon", text_of(entry), section)
        else:
            yield from _named(pick(entry, "items", "entries", kind=list), section)
