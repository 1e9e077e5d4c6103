"""Reads stat blocks as designers keep them. Each reader gives drafts, which are checked as a roster's ships are."""

from importlib import import_module
from pathlib import Path

from simulator.files.imports.draft import Reading
from simulator.model.mistakes import InputError
from simulator.model.ship import Ship
from strategies import limits

# A reader is imported only for a file that needs it, with its library.
_READERS = {
    **dict.fromkeys((".csv", ".tsv", ".tab"), "delimited"),
    **dict.fromkeys((".xlsx", ".xlsm", ".ods"), "workbook"),
    **dict.fromkeys((".md", ".markdown", ".txt"), "markdown"),
    **dict.fromkeys((".json", ".yml", ".yaml"), "exports"),
}


def read_ships(path: Path) -> tuple[tuple[Ship, ...], list[str]]:
    """The ships, and remarks on all that was assumed, converted or dropped."""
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
    remarks = [
        f"{ship.name}: {remark}." for ship, draft in zip(ships, reading.drafts, strict=True) for remark in draft.remarks
    ]
    return ships, list(dict.fromkeys(remarks + reading.remarks))
