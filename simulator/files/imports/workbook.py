"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile
import zlib
from pathlib import Path

from python_calamine import CalamineWorkbook

from simulator.files.imports.draft import Reading
from simulator.files.imports.tables import read_tables
from simulator.files.reading import LARGEST_FILE, read_bytes
from simulator.model.mistakes import InputError

MOST_CELLS = 5_000_000  # in the rectangle that a sheet's values span


def read(path: Path, reading: Reading) -> None:
    saved = read_bytes(path)
    try:
        _check_size(zipfile.ZipFile(io.BytesIO(saved)))
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError) as failure:
        raise failure if isinstance(failure, InputError) else _unreadable() from None
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(saved))
        sheets = {
            name: workbook.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in workbook.sheet_names
        }
    except KeyboardInterrupt:
        raise
    except BaseException:  # the library is written in Rust, and its panics are no Exception
        raise _unreadable() from None
    others = read_tables({f'sheet "{name}", ': rows for name, rows in sheets.items()}, reading)
    reading.skip(others, "with no table of ships or weapons")


def _unreadable() -> InputError:
    return InputError(
        "is not a workbook that can be read. It may be damaged, have a password, or be text under another name."
    )


def _check_size(archive: zipfile.ZipFile) -> None:
    if sum(member.file_size for member in archive.infolist()) > LARGEST_FILE:
        raise InputError("is larger than 20 MB when unpacked, which is the limit.")
    # A small file can place or repeat a cell so far off that laying the sheet out would take all memory.
    for member in archive.infolist():
        xml = archive.read(member)
        if max(_excel_span(xml), _open_document_span(xml)) > MOST_CELLS:
            raise InputError(f"has a sheet whose values span more than {MOST_CELLS:,} cells, which is the limit.")


def _excel_span(xml: bytes) -> int:
    cells = re.findall(rb"\br=[\"']([A-Za-z]{1,7})(\d{1,10})[\"'][^<>]{0,200}(?<!/)>", xml)
    widest = max((letters.upper() for letters, _ in cells), key=lambda letters: (len(letters), letters), default=b"")
    columns = sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(widest)))
    return columns * max((int(row) for _, row in cells), default=0)


def _open_document_span(xml: bytes) -> int:
    rows = columns = last_row = widest = 0
    for kind, attributes in re.findall(rb"<table:table(-row|-cell|)\b(?!-)([^<>]*)>", xml):
        repeated = re.search(rb"-repeated=[\"'](\d{1,12})", attributes)
        times = int(repeated[1]) if repeated else 1
        rows, columns = (rows + times, 0) if kind == b"-row" else (rows, columns + times) if kind else (0, 0)
        if kind == b"-cell" and b"value" in attributes:
            last_row, widest = max(last_row, rows), max(widest, columns)
    return last_row * widest
