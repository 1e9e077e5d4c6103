"""Reads a TOML file, however an editor saved it."""

import tomllib
from pathlib import Path
from typing import Any

from charset_normalizer import from_bytes

from simulator.model.mistakes import InputError

LARGEST_FILE = 20 * 1024 * 1024


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            saved = file.read(LARGEST_FILE + 1)
    except OSError as failure:
        raise InputError(f"{path}: cannot be read: {failure.strerror}.") from None
    if len(saved) > LARGEST_FILE:
        raise InputError(f"{path}: is larger than 20 MB, which is the limit.")
    text = from_bytes(saved, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0).best()
    if text is None:
        raise InputError(f"{path}: is not a text file. Save it as plain text, in UTF-8.")
    return str(text)


def read_toml(path: Path) -> dict[str, Any]:
    lines = read_text(path).replace("\u00a0", " ").replace("\r\n", "\n").replace("\r", "\n").split("\n")
    try:
        return tomllib.loads("\n".join(lines))
    except RecursionError:
        raise InputError(f"{path}: its brackets are nested too deeply.") from None
    except ValueError as failure:
        raise InputError(f"{path}: is not valid TOML: {failure}.{_advice(str(failure), lines)}") from None


def _advice(failure: str, lines: list[str]) -> str:
    number = failure.partition("at line ")[2].partition(",")[0]
    if not number.isdecimal():
        return ""
    line = lines[int(number) - 1].strip()[:80]
    shown = f" The line reads: {line!r}."
    if any(quote in line for quote in "“”‘’"):
        return shown + ' Use straight quotes (") in place of curly ones.'
    if "=" in line and '"' not in line and "overwrite" not in failure:
        return shown + ' Anything but a plain number, true or false goes in quotes, as in damage = "2d6".'
    return shown
