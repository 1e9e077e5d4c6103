"""JSON and YAML: tells 5etools from Foundry, and reads any other list of records as a table."""

import json
from pathlib import Path
from typing import Any

import yaml

from simulator.core import limits
from simulator.files.imports import fiveetools, foundry
from simulator.files.imports.draft import Reading
from simulator.files.imports.picking import pick
from simulator.files.imports.tables import read_tables
from simulator.files.reading import DEEPEST, TOO_DEEP, check_depth, read_text
from simulator.model.mistakes import InputError

MOST_ALIASES = 10  # each can double what a YAML file holds
_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def read(path: Path, reading: Reading) -> None:
    text = read_text(path)
    try:
        data = json.loads(text) if path.suffix.lower() == ".json" else _yaml(text)
    except RecursionError:
        raise InputError(TOO_DEEP) from None
    except (ValueError, TypeError, yaml.YAMLError) as failure:
        kind = "JSON" if path.suffix.lower() == ".json" else "YAML"
        words = (
            str(failure)
            if isinstance(failure, InputError)
            else f"is not valid {kind}: {' '.join(str(failure).split())}."
        )
        raise InputError(words) from None
    check_depth(data, path)
    listed = pick(data, "vehicle", "results", "ships", kind=list) or (data if isinstance(data, list) else [data])
    records = [record for record in listed if isinstance(record, dict)]
    if len(records) > limits.ROSTER:
        raise InputError(f"it holds more than {limits.ROSTER:,} records, which is the limit.")
    if any("vehicleType" in record or isinstance(record.get("hull"), dict) for record in records):
        fiveetools.read(records, reading)
    elif any(pick(record, "system", "data", kind=dict) for record in records):
        foundry.read(records, reading)
    else:
        fields = [pick(record, "fields", kind=dict) or record for record in records]
        keys = list(dict.fromkeys(key for record in fields for key in record))[:500]
        read_tables({"": [keys, *([_cell(record.get(key)) for key in keys] for record in fields)]}, reading)


def _cell(value: Any) -> Any:
    return "; ".join(map(str, value)) if isinstance(value, list) else value


def _yaml(text: str) -> Any:
    depth = aliases = 0
    for event in yaml.parse(text, _LOADER):
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        aliases += isinstance(event, yaml.AliasEvent)
        if depth > DEEPEST or aliases > MOST_ALIASES:
            raise InputError(
                TOO_DEEP if depth > DEEPEST else f"has more than {MOST_ALIASES} aliases, which is the limit."
            )
    documents = [document for document in yaml.load_all(text, _LOADER) if document is not None]
    return documents[0] if len(documents) == 1 else documents
