"""Reads a TOML file, however an editor saved it."""

import re
import tomllib
from pathlib import Path
from typing import Any

from simulator.files.reading import DEEPEST, TOO_DEEP, check_depth, read_text
from simulator.model.mistakes import InputError

MOST_KEYS = 1000  # different ones; ships and scenarios have about a tenth of that
_PART = r"""(?:[\w-]++|"[^"\n]{0,99}+"|'[^'\n]{0,99}+')"""
_LONG_KEY = re.compile(rf"\.(?:[ \t]*+{_PART}[ \t]*+\.){{{DEEPEST}}}")
_KEY = re.compile(rf"^[ \t\[]*+({_PART}(?:[ \t]*+\.[ \t]*+{_PART})*+)[ \t]*+[=\]]", re.MULTILINE)


def read_toml(path: Path) -> dict[str, Any]:
    text = read_text(path)
    _check_keys(text, path)
    try:
        data = tomllib.loads(text)
    except RecursionError:
        raise InputError(f"{path}: {TOO_DEEP}") from None
    except ValueError as failure:
        advice = _advice(str(failure), text.split("\n"))
        raise InputError(f"{path}: is not valid TOML: {failure}.{advice}") from None
    check_depth(data, path)
    return data


def _check_keys(text: str, path: Path) -> None:
    """The parser takes a kilobyte for each new table, and for a dotted key the square of its parts."""
    if _LONG_KEY.search(text):
        raise InputError(f"{path}: {TOO_DEEP}")
    keys = set()
    for found in _KEY.finditer(text):
        keys.add(found[1])
        if len(keys) > MOST_KEYS:
            raise InputError(
                f"{path}: has more than {MOST_KEYS:,} different keys, which is the limit. Most must be unknown keys: "
                f'the last read is "{found[1][:60]}".'
            )


def _advice(failure: str, lines: list[str]) -> str:
    number = failure.partition("at line ")[2].partition(",")[0]
    if not number.isdecimal():
        return ""
    line = lines[int(number) - 1].strip()[:80]
    shown = f" The line reads: {''.join(filter(str.isprintable, line))}"
    if any(quote in line for quote in "“”‘’"):
        return ' Use straight quotes (") in place of curly ones.' + shown
    if "=" in line and '"' not in line and "overwrite" not in failure:
        return ' Anything but a plain number, true or false goes in quotes, as in damage = "2d6".' + shown
    return shown
