"""Reads ships from CSV and TSV files."""

import csv
import io
import re
from itertools import islice
from pathlib import Path

from simulator.common.mistakes import InputError
from simulator.files.imports.entries import Reading
from simulator.files.imports.tables.headers import HEADER_WITHIN, ship_header
from simulator.files.imports.tables.rows import read_tables
from simulator.files.reading import read_text

SEPARATORS = ",;\t|"
_RULE = re.compile(r"[-:= ]+")  # a line drawn under the header


def rows_in(text: str, separator: str, most: int | None = None) -> list[list[str]]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t")
    try:
        return list(islice(reader, most))
    except csv.Error as failure:
        raise InputError(f"line {reader.line_num}: {failure}. Look for a quotation mark that is not closed.") from None


def separator_of(text: str) -> str | None:
    """Returns the separator under which some row reads as the header of a table of ships, or None."""
    return next((each for each in SEPARATORS if ship_header(rows_in(text[:100_000], each, HEADER_WITHIN))), None)


def read(path: Path, reading: Reading) -> None:
    text = read_text(path)
    rows = rows_in(text, separator_of(text) or max(SEPARATORS, key=text.count))
    read_tables({"": [[] if _RULE.fullmatch("".join(row)) else row for row in rows]}, reading)
