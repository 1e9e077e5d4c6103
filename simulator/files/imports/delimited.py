"""CSV and TSV."""

import csv
import io
import re
from itertools import islice
from pathlib import Path

from simulator.files.imports.entries import Reading
from simulator.files.imports.tables.headers import HEADER_WITHIN, ship_header
from simulator.files.imports.tables.rows import read_tables
from simulator.files.reading import read_text
from simulator.model.mistakes import InputError

SEPARATORS = ",;\t|"
_RULE = re.compile(r"[-:= ]+")  # a line drawn under the header


def _rows(text: str, separator: str, most: int | None = None) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t")
    try:
        return list(islice(reader, most))
    except csv.Error as failure:
        raise InputError(
            f"line {reader.line_num}: {failure}. Look for a quotation mark that is never closed."
        ) from None


def separator_of(text: str) -> str | None:
    """The one under which a row reads as a header of ships."""
    return next(
        (separator for separator in SEPARATORS if ship_header(_rows(text[:100_000], separator, HEADER_WITHIN))), None
    )


def read(path: Path, reading: Reading) -> None:
    text = read_text(path)
    rows = _rows(text, separator_of(text) or max(SEPARATORS, key=text.count))
    read_tables({"": [[] if _RULE.fullmatch("".join(row)) else row for row in rows]}, reading)


def has_ship_columns(path: Path) -> bool:
    """Looks only at the start, since a table of results may be far over the limit for a roster."""
    with path.open("rb") as file:
        start = file.read(100_000).replace(b"\0", b"").decode("latin-1")
    try:
        headers = [ship_header(_rows(start.replace("\r", "\n"), separator, HEADER_WITHIN)) for separator in SEPARATORS]
    except InputError:
        return True
    return any(header and {"ac", "speed", "pace"} & {each.key for each in header.columns} for header in headers)
