"""Rows of cells, from any kind of table, to drafts: a row a ship, with weapons in a column or a second table."""

import datetime
import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from simulator.core import limits
from simulator.files.imports.draft import Draft, Reading
from simulator.files.imports.labels import SHIP_LABELS, WEAPON_LABELS, Column, column
from simulator.files.imports.weapon_columns import read_weapon
from simulator.files.imports.weapon_list import read_list
from simulator.files.imports.weapon_words import facings_in
from simulator.model.fields import same_name
from simulator.model.mistakes import InputError, hint

Rows = Sequence[Sequence[Any]]

HEADER_WITHIN = 50  # rows
_TOTALS = {"total", "totals", "sum", "average", "grand total"}


class Header(NamedTuple):
    row: int
    columns: list[Column]


def _text(cell: Any) -> str:
    """Without the apostrophe that keeps a spreadsheet from taking text for a formula."""
    if isinstance(cell, float):
        return f"{cell:.0f}" if cell.is_integer() else f"{cell:.6f}"
    return re.sub(r"^'(?='*[=+@-])", "", "" if cell is None else str(cell).strip())


def _header(rows: Rows, labels: dict[str, str], needed: set[str], least: int) -> Header | None:
    for number, row in enumerate(rows[:HEADER_WITHIN]):
        columns = [column(cell, labels) for cell in row[:500]]
        keys = {each.key for each in columns} - {""}
        if keys & needed and len(keys) >= least:
            return Header(number, columns)
    return None


def ship_header(rows: Rows) -> Header | None:
    return _header(rows, SHIP_LABELS, {"ac", "hull"}, 3)


def read_tables(tables: dict[str, Rows], reading: Reading) -> list[str]:
    """Returns the names of the tables that hold neither ships nor weapons."""
    armouries, others = [], []
    for title, rows in tables.items():
        turned = list(zip_longest(*(row[: limits.ROSTER + 2] for row in rows[:HEADER_WITHIN]), fillvalue=""))
        weapons = _header(rows, WEAPON_LABELS, {"damage"}, 3)
        if weapons and {"ship", "name"} <= {each.key for each in weapons.columns} and not _states_speed(rows):
            armouries.append((title, rows, weapons))
        elif header := ship_header(rows):
            _read_ships(rows, header, f"{title}row", reading)
        elif (header := ship_header(turned)) and len(turned) > 2:
            _read_ships(turned, header, f"{title}column", reading)
        elif any(_text(cell) for row in rows for cell in row):
            others.append(title.strip(", "))
    for title, rows, header in armouries:
        _read_weapons(rows, header, f"{title}row", reading)
    return others


def _states_speed(rows: Rows) -> bool:
    header = ship_header(rows)
    return bool(header and {"speed", "pace"} & {each.key for each in header.columns})


def _records(rows: Rows, header: Header, place: str) -> Iterator[tuple[str, list[tuple[Column, str]]]]:
    """Each row's place, and its cells that are not empty with their columns."""
    headings = [_text(cell) for cell in rows[header.row]]
    width = max(position for position, heading in enumerate(headings) if heading) + 1
    for number, row in enumerate(rows[header.row + 1 :], header.row + 2):
        cells = [_text(cell) for cell in row]
        if not any(cells) or cells[:width] == headings[:width]:
            continue
        if any(cells[len(headings) :]):
            raise InputError(
                f"{place} {number} has more cells than the header. Put quotes around a value that holds the separator."
            )
        if dates := [
            cell
            for each, cell in zip(header.columns, row, strict=False)
            if each.key and isinstance(cell, datetime.date)
        ]:
            raise InputError(
                f"{place} {number}: the spreadsheet has turned a value into the date {dates[0]}. Type it again as text."
            )
        yield f"{place} {number}", [(each, cell) for each, cell in zip(header.columns, cells, strict=False) if cell]


def _read_ships(rows: Rows, header: Header, place: str, reading: Reading) -> None:
    columns, headings = header.columns, [_text(cell) for cell in rows[header.row]]
    _find_weapon_columns(columns, headings)
    _find_modifiers(columns, rows[header.row + 1 : header.row + limits.ROSTER], reading)
    if "name" not in {each.key for each in columns}:
        unnamed = next((position for position, each in enumerate(columns) if not each.key), None)
        if unnamed is None:
            raise InputError('no column names the ships. Head one of them "Name".')
        columns[unnamed] = Column("name")
        reading.remarks.append(f"The ships' names are taken from column {unnamed + 1}.")
    _remark_on_headings(columns, headings, reading)
    skipped, draft = [], None
    for where, cells in _records(rows, header, place):
        name = next((cell for each, cell in cells if each.key == "name"), "")
        values = [(each, cell) for each, cell in cells if each.key not in ("", "name")]
        is_note = len(cells) <= 1 and not any(each.key == "weapon" for each, _ in cells)
        if is_note or name.lower().rstrip(":") in _TOTALS:
            skipped += [name or cell for _, cell in cells[:1]]
            continue
        if name:
            draft = Draft(name, where=where)
            reading.drafts.append(draft)
        elif not draft or any(not each.key.startswith("weapon") for each, _ in values):
            raise InputError(f"{where} has values but no ship's name.")
        for each, cell in values:
            if not each.key.startswith("weapon"):
                draft.take(each.key, cell, each.unit, each.ruleset)
        # Weapons come last, since a creature's are read differently.
        for each, cell in values:
            if each.key == "weapon":
                read_list(draft, cell, each.ruleset, each.unit)
        parts = [(each._replace(key=each.key.partition(".")[2]), cell) for each, cell in values if "." in each.key]
        read_weapon(draft, parts, where)
        if len(reading.drafts) > limits.ROSTER:
            return
    reading.skip(skipped, "as headings, totals or notes")


def _find_weapon_columns(columns: list[Column], headings: list[str]) -> None:
    """Such as "Port Guns", whose facing is kept as its unit; or "Gun Damage", which becomes `weapon.damage`."""
    parts = [column(re.sub(r"(?i)^(gun|weapon|cannon) (?=\w)", "", heading), WEAPON_LABELS) for heading in headings]
    spelt_out = any(part.key == "damage" for part in parts)
    for position, (each, part, heading) in enumerate(zip(columns, parts, headings, strict=False)):
        if spelt_out and each.key == "weapon":
            columns[position] = Column("weapon.name")
        elif spelt_out and not each.key and part.key not in ("", "ship") and heading.lower() != "type":
            columns[position] = part._replace(key=f"weapon.{part.key}")
        elif not each.key and facings_in(heading) and re.search(r"(?i)gun|weapon|cannon|battery|broadside", heading):
            columns[position] = Column("weapon", heading)


def _find_modifiers(columns: list[Column], rows: Rows, reading: Reading) -> None:
    """A spreadsheet drops the sign of +4, but a negative number among small ones shows that they are no scores."""
    places = [position for position, each in enumerate(columns) if each.key.endswith("_score")]
    cells = [_text(row[position]) for row in rows for position in places if position < len(row)]
    if any(re.match(r"[−–-]\d", cell) for cell in cells) and not any(re.search(r"\d\d|\(", cell) for cell in cells):
        for position in places:
            columns[position] = columns[position]._replace(key=columns[position].key.replace("_score", "_mod"))
        reading.remarks.append("The abilities are read as modifiers, since some are negative.")


def _remark_on_headings(columns: list[Column], headings: list[str], reading: Reading) -> None:
    named = [(heading, each) for heading, each in zip(headings, columns, strict=False) if heading]
    if unknown := [heading for heading, each in named if not each.key]:
        reading.remarks.append(f"Dropped these columns, which the simulator does not play: {', '.join(unknown)}.")
    reading.remarks += [
        f'In the heading "{heading}", "{each.unread}" is ignored.' for heading, each in named if each.unread
    ]


def _read_weapons(rows: Rows, header: Header, place: str, reading: Reading) -> None:
    _remark_on_headings(header.columns, [_text(cell) for cell in rows[header.row]], reading)
    owner = ""
    for where, cells in _records(rows, header, place):
        owner = next((cell for each, cell in cells if each.key == "ship"), owner)  # it may stand once for several rows
        parts = [(each, cell) for each, cell in cells if each.key not in ("", "ship")]
        if draft := next((draft for draft in reading.drafts if same_name(draft.name, owner)), None):
            read_weapon(draft, parts, where)
        elif parts:
            names = (draft.name for draft in reading.drafts)
            raise InputError(f'{where}: there is no ship named "{owner}". {hint(owner, names)}')
