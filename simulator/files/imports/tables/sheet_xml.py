"""What the workbook library does not tell: a sheet's extent, formulas with no saved value, and OpenDocument merges."""

import re
import zipfile
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple
from xml.etree import ElementTree

Place = tuple[int, int]  # row and column, from 0


class SheetNotes(NamedTuple):
    unsaved: list[Place]
    errors: list[Place]
    merges: list[tuple[Place, Place]]


def cell_name(place: Place) -> str:
    letters, column = "", place[1] + 1
    while column:
        column, letter = divmod(column - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{letters}{place[0] + 1}"


def _column(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters.upper())))


def cells_spanned(xml: bytes) -> int:
    """By the rectangle around the values of a sheet, in either format."""
    cells = re.findall(rb"\br=[\"']([A-Za-z]{1,7})(\d{1,10})[\"'][^<>]{0,200}(?<!/)>", xml)
    widest = max(map(_column, {letters for letters, _ in cells}), default=0)
    ends = [end for _, _, end, attributes in _open_document_cells(xml) if re.search(b"value|formula", attributes)]
    rows, columns = (max((end[axis] for end in ends), default=0) for axis in (0, 1))
    return max(widest * max((int(row) for _, row in cells), default=0), rows * columns)


def _open_document_cells(xml: bytes) -> Iterator[tuple[int, Place, Place, bytes]]:
    """Each cell's sheet, its place, the place past its last repetition, and its attributes."""
    sheet, row, rows, columns = -1, 0, 0, 0
    for kind, attributes in re.findall(rb"<table:(?:covered-)?table(-row|-cell|)\b(?!-)([^<>]*)>", xml):
        times = _figure(b"-repeated", attributes)
        if kind == b"-cell":
            yield sheet, (row, columns), (rows, columns + times), attributes
            columns += times
        else:
            sheet, row, rows, columns = (sheet, rows, rows + times, 0) if kind else (sheet + 1, 0, 0, 0)


def _figure(name: bytes, attributes: bytes) -> int:
    found = re.search(name + rb"=[\"'](\d{1,12})", attributes)
    return int(found[1]) if found else 1


def sheet_notes(archive: zipfile.ZipFile) -> dict[int, SheetNotes]:
    """By each sheet's position in the workbook."""
    if "content.xml" not in archive.namelist():
        return {sheet: SheetNotes(_unsaved(xml), [], []) for sheet, xml in _excel_sheets(archive)}
    notes: dict[int, SheetNotes] = {}
    for sheet, (row, column), _, attributes in _open_document_cells(archive.read("content.xml")):
        own = notes.setdefault(sheet, SheetNotes([], [], []))
        if re.search(rb"value-type=[\"']error", attributes):
            own.errors.append((row, column))
        elif b":formula=" in attributes and b"value" not in attributes:
            own.unsaved.append((row, column))
        if b"-spanned" in attributes:
            last = row + _figure(b"rows-spanned", attributes) - 1, column + _figure(b"columns-spanned", attributes) - 1
            own.merges.append(((row, column), last))
    return notes


def _excel_sheets(archive: zipfile.ZipFile) -> Iterator[tuple[int, bytes]]:
    members = {PurePosixPath(name).name: name for name in archive.namelist() if "/worksheets/" in name}
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): PurePosixPath(link.get("Target", "")).name for link in links}
    for position, sheet in enumerate(ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")):
        target = next((targets.get(value) for key, value in sheet.items() if key.endswith("}id")), None)
        if target in members:
            yield position, archive.read(members[target])


def _unsaved(xml: bytes) -> list[Place]:
    """A formula whose result is empty text has an empty value too, but is marked as text."""
    formula = rb"<(?:\w+:)?f\b[^<>]*(?:/>|>[^<]*</(?:\w+:)?f>)\s*(?:<(?:\w+:)?v\s*(?:/>|></(?:\w+:)?v>)\s*)?"
    places = []
    for attributes in re.findall(rb"<(?:\w+:)?c ([^<>]*)>\s*" + formula + rb"</(?:\w+:)?c>", xml):
        place = re.search(rb"\br=[\"']([A-Za-z]{1,7})(\d{1,10})", attributes)
        if place and not re.search(rb"\bt=[\"']str", attributes):
            places.append((int(place[2]) - 1, _column(place[1]) - 1))
    return places
