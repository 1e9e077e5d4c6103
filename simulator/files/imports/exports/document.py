"""JSON and YAML: tells each record's format by its shape, and reads those of no known format as a table."""

import json
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml

from simulator.core import limits
from simulator.files.imports.entries import Reading
from simulator.files.imports.exports import fiveetools, foundry, monsters
from simulator.files.imports.exports.picking import in_words, members, pick
from simulator.files.imports.tables.rows import read_tables
from simulator.files.imports.wording.labels import SHIP_LABELS, column
from simulator.files.reading import DEEPEST, TOO_DEEP, check_depth, read_text
from simulator.model.mistakes import InputError

MOST_ALIASES = 10  # each can double what a YAML file holds
_MOST_KEYS = 500
_LISTS = ("vehicle", "monster", "ship", "results", "ships", "vehicles", "monsters", "creatures", "actors", "fleet")


class _Loader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """Keeps numbers as they are written: +4 is a modifier and 4 a score, and 015 is not in base eight."""


def _number(loader: Any, node: Any) -> int | str:
    text = str(loader.construct_scalar(node))
    return int(text) if text.removeprefix("-").isdecimal() and len(text) < 20 else text


_Loader.add_constructor("tag:yaml.org,2002:int", _number)
for _kind in ("timestamp", "binary"):
    _Loader.add_constructor(f"tag:yaml.org,2002:{_kind}", _Loader.construct_scalar)


def read(path: Path, reading: Reading) -> None:
    text = read_text(path)
    data = _parse_json(text) if path.suffix.lower() == ".json" else parse_yaml(text)
    check_depth(data, path)
    records, plain = _records(data), []
    if len(records) > limits.ROSTER:
        raise InputError(f"it holds more than {limits.ROSTER:,} records, which is the limit.")
    for record in (pick(record, "fields", kind=dict) or record for record in records):
        if fiveetools.is_vehicle(record):
            fiveetools.read_vehicle(record, reading)
        elif pick(record, "system", "data", kind=dict) and "type" in record:
            foundry.read_actor(record, reading)
        elif monsters.is_monster(record):
            monsters.read_monster(record, reading)
        else:
            plain.append(record)
    _read_as_table(plain, reading)


def _records(data: Any) -> list[dict[str, Any]]:
    """Those of a list, of the lists in a wrapper, or of a table by name; or the one that `data` is."""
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
    """Weapons that are records themselves make a second table."""
    ships, weapons = [], []
    for record in records:
        cells = {str(key): value for key, value in (record | (pick(record, "stats", kind=dict) or {})).items()}
        keys = {key: _ship_key(key) for key in list(cells)[:_MOST_KEYS]}
        name = next((cells[key] for key in keys if keys[key] == "name"), "")
        for key in [key for key in keys if keys[key] == "weapon" and members(cells, key)]:
            weapons += [{"ship": name, "name": "Weapon"} | weapon for weapon in members(cells, key)]
            cells[key] = (
                [words for words in cells[key] if isinstance(words, str)] if isinstance(cells[key], list) else ""
            )
        ships.append(cells)
    read_tables({title: _rows(table) for title, table in (("", ships), ("the weapons", weapons)) if table}, reading)


@lru_cache(maxsize=_MOST_KEYS)
def _ship_key(key: str) -> str:
    return column(key, SHIP_LABELS).key


def _rows(records: list[dict[str, Any]]) -> list[list[Any]]:
    keys = list(dict.fromkeys(key for record in records for key in record))[:_MOST_KEYS]
    cells = ([record.get(key) for key in keys] for record in records[: 20 * limits.ROSTER + 1])
    return [keys, *([in_words(cell, "; ") if isinstance(cell, list | dict) else cell for cell in row] for row in cells)]


def _parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    except json.JSONDecodeError as failure:
        raise InputError(f"is not valid JSON: line {failure.lineno}, column {failure.colno}: {failure.msg}.") from None
    except ValueError:
        raise InputError("is not valid JSON: it holds a number that is too long.") from None


def parse_yaml(text: str) -> Any:
    try:
        _check_yaml(text)
        documents = [document for document in yaml.load_all(text, _Loader) if document is not None]
    except InputError:
        raise
    except (ValueError, TypeError, KeyError, yaml.YAMLError) as failure:
        mark, problem = getattr(failure, "problem_mark", None), getattr(failure, "problem", None)
        place = f"line {mark.line + 1}, column {mark.column + 1}: " if mark else ""
        raise InputError(f"is not valid YAML: {place}{problem or 'it holds a value that cannot be read'}.") from None
    return documents[0] if len(documents) == 1 else documents


def _check_yaml(text: str) -> None:
    aliases, opened = 0, list[str | None]()
    for event in yaml.parse(text, _Loader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append(event.anchor)
        elif isinstance(event, yaml.CollectionEndEvent):
            opened.pop()
        aliases += isinstance(event, yaml.AliasEvent)
        # An alias inside its own anchor nests without end.
        if len(opened) > DEEPEST or (isinstance(event, yaml.AliasEvent) and event.anchor in opened):
            raise InputError(TOO_DEEP)
        if aliases > MOST_ALIASES:
            raise InputError(f"has more than {MOST_ALIASES} aliases, which is the limit.")
