"""Reads JSON and YAML. It tells each record's format by its shape, and reads those of no known format as a table."""

import re
from functools import lru_cache
from pathlib import Path
from typing import Any

from simulator.common.mistakes import InputError, keys_of
from simulator.core import limits
from simulator.files.imports.entries import Reading
from simulator.files.imports.exports import foundry, monsters
from simulator.files.imports.exports.parsing import parse_json, parse_yaml
from simulator.files.imports.exports.picking import in_words, members, pick
from simulator.files.imports.tables.rows import read_tables
from simulator.files.imports.wording.inline_toml import inline
from simulator.files.imports.wording.labels import SHIP_LABELS, column
from simulator.files.reading import check_depth, read_text
from simulator.model.effect import Effect
from simulator.model.weapon import Shot

_MOST_KEYS = 500
_BLOCK_KEYS = {*keys_of(Effect), *keys_of(Shot)}
_LISTS = ("vehicle", "monster", "ship", "results", "ships", "vehicles", "monsters", "creatures", "actors", "fleet")


def records_in(path: Path) -> list[dict[str, Any]]:
    text = read_text(path)
    if fenced := re.fullmatch(r"(?s)```\w*(\n.*)```", text.strip()):  # as it is copied from a page or a note
        text = fenced[1]
    data = parse_json(text) if path.suffix.lower() == ".json" else parse_yaml(text)
    check_depth(data, path)
    wrapped = pick(data, "data", "character", kind=dict)  # as D&D Beyond sends it
    records = [wrapped] if wrapped and is_character(wrapped) else _records(data)
    if len(records) > limits.ROSTER:
        raise InputError(f"it holds more than {limits.ROSTER:,} records, which is the limit.")
    return records


def is_character(record: dict[str, Any]) -> bool:
    """Returns whether it is a player character, from Foundry or from D&D Beyond."""
    is_foundrys = record.get("type") == "character" and pick(record, "system", "data", kind=dict)
    return bool(is_foundrys) or {"baseHitPoints", "stats"} <= record.keys()


def read(path: Path, reading: Reading) -> None:
    records, plain = records_in(path), []
    if records and all(map(is_character, records)):
        raise InputError(
            "holds a player character, and no ship. To add them to a crew, name the ship and her file: "
            f'navalsim import "{path}" --aboard SHIP --write FILE.toml'
        )
    for record in (pick(record, "fields", kind=dict) or record for record in records):
        if is_character(record):
            reading.skip_entry(in_words(record.get("name")), "it is a player character, which needs --aboard SHIP")
        elif pick(record, "system", "data", kind=dict) and "type" in record:
            foundry.read_actor(record, reading)
        elif monsters.is_monster(record):
            monsters.read_monster(record, reading)
        else:
            plain.append(record)
    _read_as_table(plain, reading)


def _records(data: Any) -> list[dict[str, Any]]:
    """Returns the records in a list, in a wrapper's lists or in a mapping by name; or else `data` as the only one."""
    if not isinstance(data, dict):
        return [record for record in data if isinstance(record, dict)] if isinstance(data, list) else []
    if listed := [record for key in _LISTS if isinstance(data.get(key), list) for record in members(data, key)]:
        return listed
    if "name" not in data and len(data) == 1 and isinstance(inner := next(iter(data.values())), list | dict):
        is_record = isinstance(inner, dict) and not all(isinstance(value, dict | list) for value in inner.values())
        if not is_record:
            return _records(inner)
    if data and all(isinstance(value, dict) for value in data.values()):
        return [{"name": name} | record for name, record in data.items()]
    return [data]


def _read_as_table(records: list[dict[str, Any]], reading: Reading) -> None:
    """Reads plain records as a table of ships. Weapons that are records themselves make a second table."""
    ships, weapons = [], []
    for record in records:
        cells = {str(key): value for key, value in (record | (pick(record, "stats", kind=dict) or {})).items()}
        keys = {key: _ship_key(key) for key in list(cells)[:_MOST_KEYS]}
        name = next((cells[key] for key in keys if keys[key] == "name"), "")
        for key in [key for key in keys if keys[key] == "weapon" and members(cells, key)]:
            own = [{"ship": name, "name": "Weapon"} | weapon for weapon in members(cells, key)]
            details = [_take_details(weapon) for weapon in own]
            cells |= {"weapon details": inline(details)} if any(len(entry) > 1 for entry in details) else {}
            weapons += own
            cells[key] = [each for each in cells[key] if isinstance(each, str)] if isinstance(cells[key], list) else ""
        cells |= {key: inline(cells[key]) for key in keys if keys[key] == "effect" and _are_blocks(cells[key])}
        ships.append(cells)
    read_tables({title: _rows(table) for title, table in (("", ships), ("the weapons", weapons)) if table}, reading)


def _are_blocks(value: Any) -> bool:
    """Returns whether it lists effects or shots with a roster's keys. Other programs have lists so named too."""
    keys = [set(each) if isinstance(each, dict) else set() for each in value] if isinstance(value, list) else []
    return bool(keys) and all(own <= _BLOCK_KEYS and own - {"name"} for own in keys)


def _take_details(weapon: dict[str, Any]) -> dict[str, Any]:
    """Removes and returns a weapon's effects, shots and scale, for which a table of weapons has no column."""
    keys = [key for key in ("effect", "shot") if _are_blocks(weapon.get(key))]
    keys += ["scale"] * (weapon.get("scale") in ("ship", "creature"))
    return {"name": in_words(weapon["name"])} | {key: weapon.pop(key) for key in keys}


@lru_cache(maxsize=_MOST_KEYS)
def _ship_key(key: str) -> str:
    return column(key, SHIP_LABELS).key


def _rows(records: list[dict[str, Any]]) -> list[list[Any]]:
    keys = list(dict.fromkeys(key for record in records for key in record))[:_MOST_KEYS]
    cells = ([record.get(key) for key in keys] for record in records[: 20 * limits.ROSTER + 1])
    return [keys, *([in_words(cell, "; ") if isinstance(cell, list | dict) else cell for cell in row] for row in cells)]
