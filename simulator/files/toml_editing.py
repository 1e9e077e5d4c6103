"""Sets, adds and removes values in TOML text, and leaves every other line and comment where it is."""

import re
import tomllib
from collections.abc import Iterable
from contextlib import suppress
from difflib import SequenceMatcher
from functools import reduce
from operator import getitem
from typing import Any, NamedTuple

import tomlkit
from tomlkit.exceptions import TOMLKitError

from simulator.model.mistakes import InputError, KeyPath

_HEADING = re.compile(r"[ \t]*\[\[?[ \t]*[A-Za-z][\w. \t]*\]\]?[ \t]*(#.*)?")
_MARK = re.compile(r" #\uf8ff(\d+)$")  # a letter for private use, and the number of a heading


class Edit(NamedTuple):
    """None removes the value. A position one past the end of a list adds to it."""

    path: KeyPath
    value: Any


def edited(text: str, edits: Iterable[Edit]) -> str:
    """Each result is read back and compared with what was meant, so a layout that trips the parser spoils nothing."""
    for edit in edits:
        try:
            text = _with_edit(text, edit)
        except (LookupError, TypeError, ValueError, AttributeError, TOMLKitError):
            where = ".".join(map(str, edit.path))
            raise InputError(f"{where}: cannot be changed here, as the file is laid out. Edit its text.") from None
    return text


def _with_edit(text: str, edit: Edit) -> str:
    marked, above = _with_marks(text)
    wanted, document = tomllib.loads(text), tomlkit.parse(marked)
    comment = _comment_beside(document, edit.path)
    for data in (wanted, document):
        _apply(data, edit)
    sections = _sections(tomlkit.dumps(document), above)
    # The parser gathers the blocks of each kind, so they are put back in the order that they were written in.
    for ordered in (sorted(sections, key=lambda section: section[0]), sections):
        result = "\n".join(line for _, lines in ordered for line in lines).strip("\n") + "\n"
        with suppress(ValueError):
            result = _with_comment(text, result, comment)
            if tomllib.loads(result) == wanted:
                return result
    raise ValueError(edit)


def _comment_beside(document: Any, path: KeyPath) -> str:
    """Of a key's plain value, and not of a block."""
    with suppress(LookupError, TypeError, AttributeError):
        item = reduce(getitem, path[:-1], document).item(path[-1])
        return "" if item.is_table() or item.is_aot() else item.trivia.comment
    return ""


def _with_comment(before: str, after: str, comment: str) -> str:
    """Where a key has gone, its comment stays, on a line of its own."""
    if after.count(comment) >= before.count(comment) or not comment:
        return after
    old, new = before.split("\n"), after.split("\n")
    changes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    at = next(at for kind, start, end, at, _ in changes if kind != "equal" and comment in "\n".join(old[start:end]))
    return "\n".join([*new[:at], comment, *new[at:]])


def _apply(data: Any, edit: Edit) -> None:
    (key, *rest), value = edit
    is_there = key < len(data) if isinstance(key, int) else key in data
    if rest and is_there:
        _apply(data[key], Edit(tuple(rest), value))
        return
    for step in reversed(rest if value is not None else ()):
        value = [value] if step == 0 else {step: value}
    if value is None:
        if is_there:
            del data[key]
    elif isinstance(key, int) and key == len(data):
        data.append(value)
    else:
        data[key] = value


def _with_marks(text: str) -> tuple[str, list[list[str]]]:
    """The parser gives what stands above a heading to the block before. So it is set aside, and the heading marked."""
    lines, above = list[str](), list[list[str]]()
    for line in text.split("\n"):
        if not _HEADING.fullmatch(line):
            lines.append(line)
            continue
        start = len(lines)
        while start and lines[start - 1].lstrip().startswith("#"):
            start -= 1
        start = start or len(lines)  # the comment that opens a file is about all of it
        while start and not lines[start - 1].strip():
            start -= 1
        above.append(lines[start:])
        lines[start:] = [f"{line} #\uf8ff{len(above) - 1}"]
    return "\n".join(lines), above


def _sections(marked: str, above: list[list[str]]) -> list[tuple[int, list[str]]]:
    """Each heading's number and lines. A new heading has the number of the one before."""
    sections: list[tuple[int, list[str]]] = [(-1, [])]
    for line in marked.split("\n"):
        if mark := _MARK.search(line):
            sections.append((int(mark[1]), [*above[int(mark[1])], line[: mark.start()]]))
        elif _HEADING.fullmatch(line):
            sections.append((sections[-1][0], ["", line]))
        else:
            sections[-1][1].append(line)
    for _, lines in sections:
        while lines and not lines[-1].strip():
            lines.pop()
    return sections
