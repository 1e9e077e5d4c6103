"""Reads the monsters and vehicles of 5etools, Open5e, 5e-bits and Fantasy Statblocks, which differ in their keys."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from simulator.common.mistakes import InputError
from simulator.files.imports.blocks.attacks import Attack
from simulator.files.imports.blocks.features import Feature, Section
from simulator.files.imports.blocks.figures import take_fields
from simulator.files.imports.blocks.playing import drop_parts, settle_kind, take_features
from simulator.files.imports.draft import Draft, gun_count
from simulator.files.imports.entries import Reading
from simulator.files.imports.exports.picking import MODES, by_mode, in_words, members, pick
from simulator.files.imports.wording.defence_words import PHYSICAL
from simulator.files.imports.wording.fields import Field
from simulator.files.imports.wording.weapon_words import DAMAGE_TYPES, Rolls, known
from simulator.model.fields import SIZES

ABILITIES = {"str": "strength", "dex": "dexterity", "con": "constitution"}
_ANY = (str, int, float, list, dict)
_SIZES = {size[0]: size for size in SIZES}
_SIGNS = ("actions", "action", "special_abilities", "actions_json", "challenge_rating", "challenge_rating_decimal")
_SECTIONS: dict[Section, tuple[str, ...]] = {
    "trait": ("trait", "traits", "special_abilities", "spellcasting", "other"),
    "action": ("action", "actions", "actionEntries", "actionStation"),
    "extra": (
        *("bonus", "reaction", "legendary", "mythic"),
        *("bonus_actions", "reactions", "legendary_actions", "mythic_actions", "lair_actions"),
    ),
}
_DEFENCES = {
    "resistance": ("resist", "damage_resistances"),
    "immunity": ("immune", "damage_immunities"),
    "vulnerability": ("vulnerable", "damage_vulnerabilities"),
}


def is_vehicle(record: dict[str, Any]) -> bool:
    """Returns whether it follows `schema-template/vehicles.json` of 5etools-utils."""
    return "vehicleType" in record or "capCrew" in record or pick(record, "hull.hp") is not None


def is_monster(record: dict[str, Any]) -> bool:
    has_signs = any(record.get(key) is not None for key in (*_SIGNS, "cr", "_copy"))
    return has_signs or is_vehicle(record) or isinstance(record.get("stats"), list)


def read_monster(record: dict[str, Any], reading: Reading, name: str = "") -> None:
    """Reads a creature or a ship, since people keep ships in these formats too. `name` is for a record with none."""
    if record.get("terrain") == ["land"]:
        reading.skip_entry(in_words(pick(record, "name")), "it is a land vehicle")
        return
    record = record | _unpacked(record)
    other = pick(record, "_copy.name", "monster", "creature", "extends")
    with reading.entry(in_words(pick(record, "name") or other) or name, fifth_edition=True) as draft:
        if (other and not (pick(record, "ac", kind=_ANY) and pick(record, "hp", kind=_ANY))) or "_copy" in record:
            raise InputError(f'it copies "{in_words(other)[:60]}", so not all of it is in the file. Export it in full.')
        kind = in_words(pick(record, "type.type", "type", kind=_ANY)) + " " + in_words(pick(record, "subtype"))
        notes = in_words([pick(record, key) for key in ("ac_class", "armor_desc", "hit_dice", "hp.formula")])
        noted = re.search(r"(?i)damage threshold:? (\d+)", notes)
        threshold = pick(record, "damage_threshold", "dt", "hull.dt", "hp.dt") or (noted[1] if noted else None)
        crew, cost = pick(record, "crew", "creature_capacity", "capCrew", "capCreature"), pick(record, "cost")
        is_built = is_vehicle(record) and record.get("vehicleType") != "CREATURE"
        settle_kind(draft, kind, is_built or (crew is not None and not is_vehicle(record)), threshold is None)
        stated = {
            "ac": pick(record, "hull.ac") or _armour_class(record),
            "hull": pick(
                record, "hull.hp", "hp.hp", "hp.average", "hp.special", "hp", "hit_points.average", "hit_points"
            ),
            "damage_threshold": threshold,
            "size": _size_of(record),
            "speed": _speed_of(record),
            "pace": _speed_of(record, "pace") or pick(record, "travel_pace"),
            "crew": crew,
            "cost": cost / 100 if is_built and isinstance(cost, int) and 0 < cost < 10**15 else None,  # given in copper
            **_abilities(record),
        }
        fields = [Field(key, in_words(value), "") for key, value in stated.items() if value is not None]
        for part in members(record, "movement")[:10]:
            for speed in members(part, "speed", "locomotion")[:5]:
                label = f"{in_words(part.get('name'))} {in_words(speed.get('mode'))}".lower()
                fields.append(Field("speed", _text_of(speed), label))
        take_fields(draft, fields)
        parts = ((key, part) for key in ("control", "movement") for part in members(record, key))
        drop_parts(draft, [in_words(part.get("name")) or key for key, part in parts])
        _take_defences(draft, record)
        take_features(draft, _features(record))


def _unpacked(record: dict[str, Any]) -> dict[str, Any]:
    """Returns the lists that Open5e's own data files hold as JSON inside JSON, parsed and by key."""
    unpacked = {}
    for key in ("speed", "actions", "special_abilities", "bonus_actions", "reactions", "legendary_actions"):
        with suppress(ValueError, RecursionError):
            text = pick(record, f"{key}_json", kind=str) or ""
            unpacked[key] = json.loads(text if text.count("[") + text.count("{") < 200 else "")
    return unpacked


def _armour_class(record: dict[str, Any]) -> Any:
    armour = pick(record, "ac", "armor_class", kind=_ANY)
    first = armour[0] if isinstance(armour, list) else armour
    return pick(first, "ac", "value", "special") if isinstance(first, dict) else first


def _size_of(record: dict[str, Any]) -> str | None:
    size = in_words(pick(record, "size", kind=_ANY)).lower().partition(",")[0]
    return _SIZES.get(size, size) or None


def _speed_of(record: dict[str, Any], key: str = "speed") -> str | None:
    speeds = pick(record, key, kind=_ANY)
    if speeds is None and key == "speed":
        speeds = {mode: record[mode] for mode in MODES if mode in record}
    if not isinstance(speeds, dict):
        return f"{speeds} ft" if isinstance(speeds, int | float) and key == "speed" else in_words(speeds) or None
    unit = "mph" if key == "pace" else in_words(pick(speeds, "unit")) or "ft"
    return by_mode(speeds, unit) or (in_words(speeds) if pick(speeds, "quantity", "value") else None)


def _abilities(record: dict[str, Any]) -> dict[str, Any]:
    row = pick(record, "stats", kind=list) or []
    places = ("{0}", "{1}", "ability_scores.{1}", "ability_score_{1}", "abilities.{0}", "stats.{0}", "stats.{1}")
    return {
        f"{short}_score": pick(record, *(place.format(short, long) for place in places)) or next(iter(row[at:]), None)
        for at, (short, long) in enumerate(ABILITIES.items())
    }


def _take_defences(draft: Draft, record: dict[str, Any]) -> None:
    """Reads the defences. Open5e's words are preferred to its list, since only they hold a proviso."""
    for defence, (short, key) in _DEFENCES.items():
        paths = (f"{home}{key}{end}" for end in ("_display", "") for home in ("resistances_and_immunities.", ""))
        words = _against(pick(record, *paths, short, key.removeprefix("damage_"), kind=(str, list)))
        is_flagged = record.get(f"nonmagical_attack_{defence}") is True and not re.search(r"(?i)non-?magic", words)
        draft.take(defence, words + "; nonmagical attacks" * is_flagged)


def _against(listed: Any) -> str:
    """Returns defences in words. 5etools nests a list under its key, with a note such as "from nonmagical attacks"."""
    if isinstance(listed, dict) and (inner := pick(listed, "resist", "immune", "vulnerable", kind=list)):
        before, after = (in_words(pick(listed, key)).strip("():") for key in ("preNote", "note"))
        types = [each for each in inner if isinstance(each, str)]
        # Physical types are listed apart, since a note after them would be taken to bear on them alone.
        groups = [in_words([each for each in types if (each in PHYSICAL) == side]) for side in (False, True)]
        groups += [_against(each) for each in inner[:50] if not isinstance(each, str)]
        proviso = f"{after} {before}".strip()
        return "; ".join(f"{group} {proviso}" for group in "; ".join(groups).split("; ") if group)
    if not isinstance(listed, list):
        return in_words(pick(listed, "special") or listed)
    entries = [_against(each) for each in listed[:50]]
    # Some exports cut one sentence into a list at its commas.
    return (", " if any(entry.startswith("and ") for entry in entries) else "; ").join(entries)


def _text_of(entries: Any) -> str:
    """Returns the text of an entry, including the entries that 5etools nests in it."""
    if isinstance(entries, dict):
        if "attackEntries" in entries:
            way = "Melee" if str(entries.get("attackType")).startswith("M") else "Ranged"
            return (
                f"{way} Weapon Attack: {_text_of(entries['attackEntries'])} Hit: {_text_of(entries.get('hitEntries'))}"
            )
        return _text_of([entries.get(key) for key in ("entries", "entry", "items", "desc", "description")])
    if isinstance(entries, list):
        return " ".join(filter(None, map(_text_of, entries[:100])))
    return in_words(entries) if isinstance(entries, str) else ""


def _entries(listed: Any) -> Iterator[Any]:
    """Yields the entries of a list, and in place of one that has no name, the entries nested in it."""
    for entry in listed if isinstance(listed, list) else ():
        inner = None if pick(entry, "name") else pick(entry, "items", "entries", kind=list)
        yield from _entries(inner) if inner else [entry]


def _features(record: dict[str, Any]) -> Iterator[Feature]:
    for key, part in ((kind, part) for kind in ("weapon", "station") for part in members(record, kind)):
        name, text = in_words(part.get("name")) or "Weapon", _text_of(part)
        count = gun_count(name, pick(part, "count"))
        # A weapon with several kinds of shot has an action for each.
        shots = [(in_words(shot.get("name")), f"{_text_of(shot)} {text}") for shot in members(part, "action")[:10]]
        features = [Feature(shot, words, "weapon", name, count) for shot, words in [("", text), *shots]]
        yield from [each for each in features if each.attack] or [
            features[0] if key == "weapon" else Feature(name, text)
        ]
    for section, keys in _SECTIONS.items():
        for entry in (entry for key in keys for entry in _entries(record.get(key))):
            if isinstance(entry, str) and is_vehicle(record):
                entry = {"name": "Weapon" * bool(re.search(r"\{@(?:atk|hit)", entry)), "desc": entry}
            elif not isinstance(entry, dict):
                pair = entry if isinstance(entry, list) else re.split(r"[.:] ", in_words(entry), maxsplit=1)
                entry = {"name": next(iter(pair), ""), "desc": pair[1:]}
            elif len(entry) == 1 and "name" not in entry:
                entry = {"name": next(iter(entry)), "desc": next(iter(entry.values()))}
            is_extra = str(pick(entry, "action_type") or "action").lower() != "action"
            is_limited = bool(pick(entry, "usage", "usage_limits", "uses_type", kind=(dict, str)))
            name, text = in_words(entry.get("name")), _text_of(entry)
            feature = Feature(
                name, text, "extra" if is_extra else section, is_limited=is_limited, recharge=_recharge(entry)
            )
            feature.attack = feature.attack or (
                None if re.search(r"(?i)\bhit:|\bdc\b", text) else _attack_from_keys(entry)
            )
            yield feature


def _recharge(action: dict[str, Any]) -> int | None:
    """Returns the least face on which an action recharges, where that has a key and is not in its name."""
    way = in_words(pick(action, "usage.type", "usage_limits.type", "uses_type")).lower()
    face = in_words(pick(action, "usage.min_value", "usage_limits.param", "uses_param"))
    return int(face) if "recharge" in way and "rest" not in way and re.fullmatch("[2-6]", face) else None


def _attack_from_keys(action: dict[str, Any]) -> Attack | None:
    """Returns the attack in an action's keys, for when its words state none. The keys often lack some damage."""
    attack = next(iter(members(action, "attacks")), action)
    to_hit = in_words(pick(attack, "to_hit_mod", "attack_bonus"))
    rolls: Rolls = []
    for part, start in [(attack, ""), (attack, "extra_"), *((part, "") for part in members(attack, "damage"))]:
        sides, kind = pick(part, f"{start}damage_die_type"), in_words(part.get(f"{start}damage_type")).lower()
        if not (kind or part.get("extra_damage_die_type")):  # Open5e may file the only type as the extra one
            kind = in_words(part.get("extra_damage_type")).lower()
        count = in_words(pick(part, f"{start}damage_die_count")) or 1
        dice = f"{count}{sides}" if sides else pick(part, f"{start}damage_dice")
        if dice:
            flat = pick(part, f"{start}damage_bonus")
            damage = f"{dice} + {flat}".replace("+ -", "- ") if flat else str(dice)
            rolls.append((damage, kind if kind in DAMAGE_TYPES else None))
    if not rolls or not re.fullmatch(r"[+-]?[1-9]\d?", to_hit):
        return None
    near, far = pick(attack, "range", "reach"), pick(attack, "long_range")
    span = near and f"{in_words(near)}{f'/{in_words(far)}' if far else ''} ft"
    return Attack(known({"to_hit": int(to_hit), "range": span or None}), rolls, is_melee=not pick(attack, "range"))
