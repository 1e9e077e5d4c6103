"""Reads stat blocks as designers keep them. Each reader gives drafts, which are checked as a roster's ships are."""

from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from simulator.core import limits
from simulator.files.imports.draft import Reading
from simulator.model.mistakes import InputError
from simulator.model.origin import Origin
from simulator.model.ship import Ship

# A reader is imported only for a file that needs it, with its library.
_READERS = {
    **dict.fromkeys((".csv", ".tsv", ".tab"), "delimited"),
    **dict.fromkeys((".xlsx", ".xlsm", ".ods"), "workbook"),
    **dict.fromkeys((".md", ".markdown", ".txt"), "markdown"),
    **dict.fromkeys((".json", ".yml", ".yaml"), "exports"),
}


@dataclass(frozen=True)
class Import:
    """What one file gave. Each ship's origin holds what was assumed, converted or dropped in reading it."""

    ships: tuple[Ship, ...]
    skipped: dict[str, str]  # why, for each entry that has a name but is of no use
    remarks: tuple[str, ...]  # sentences about no one ship, such as what was skipped


def read_ships(path: Path) -> Import:
    if path.suffix.lower() not in _READERS:
        raise InputError(f"{path}: expected a file that ends in .toml, {', '.join(_READERS)}.")
    reading = Reading()
    try:
        import_module(f"{__name__}.{_READERS[path.suffix.lower()]}").read(path, reading)
        if not reading.drafts:
            skipped = f" {reading.remarks[0]}" if reading.remarks else ""
            raise InputError(
                "no ship was found. Expected a table with columns for the name, AC and hull points, "
                f"a 5th edition stat block, or a 5etools or Foundry vehicle.{skipped}"
            )
        if len(reading.drafts) > limits.ROSTER:
            raise InputError(f"it holds more than {limits.ROSTER:,} ships, which is the limit.")
        ships = tuple(draft.ship() for draft in reading.drafts)
    except InputError as mistake:
        raise InputError(str(mistake) if str(mistake).startswith(f"{path}: ") else f"{path}: {mistake}") from None
    origins = (Origin(str(path), path.resolve(), tuple(dict.fromkeys(draft.remarks))) for draft in reading.drafts)
    return Import(tuple(map(Ship.with_origin, ships, origins)), {}, tuple(dict.fromkeys(reading.remarks)))
