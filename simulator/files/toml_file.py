"""Reads a TOML file, however an editor saved it."""

import tomllib
from pathlib import Path
from typing import Any

from simulator.files.reading import TOO_DEEP, check_depth, read_text
from simulator.model.mistakes import InputError


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise InputError(f"{path}: {TOO_DEEP}") from None
    except ValueError as failure:
        advice = _advice(str(failure), text.split("\n"))
        raise InputError(f"{path}: is not valid TOML: {failure}.{advice}") from None
    check_depth(data, path)
    return data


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
