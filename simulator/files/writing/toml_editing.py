"""Changes values in TOML text, and leaves every other line and comment where it is."""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from difflib import SequenceMatcher
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

import tomlrt

from simulator.common.mistakes import InputError, KeyPath
from simulator.files.toml_file import Keys, plain_key, toml_data
from simulator.files.writing.saved_text import lines_of

_OPENING_COMMENT = re.compile(r"(?:[ \t]*#.*\n)*")
# Texts are matched too, so that a # inside one is not taken for a comment.
_COMMENT_OR_TEXT = re.compile(
    r"""(#.*)|"{3}(?:[^\\]|\\[\s\S])*?"{3,5}|'{3}[\s\S]*?'{3,5}|"(?:[^"\\]|\\.)*+"|'[^']*+'"""
)


class Edit(NamedTuple):
    """An edit sets the value at a path, and None removes it. A position one past the end of a list adds to it."""

    path: KeyPath
    value: Any


class Inline(dict[str, Any]):
    """This is a table that is written on one line, and not under a heading."""


def toml_text(keys: Keys) -> str:
    """Returns the text of a new file."""
    return tomlrt.dumps(tomlrt.Document(_block(keys)))


def rewritten(text: str, path: Path, change: Callable[[Keys], object]) -> str:
    """Returns the text after `change` has altered its values in place. No comment is lost."""
    change(wanted := toml_data(text, path))
    with _refusing(str(path)):
        return _with_comments(text, _edited_to(wanted, text, path, lambda document: _merge(document, wanted)))


def edited(text: str, path: Path, edits: Iterable[Edit]) -> str:
    """Returns the text after these edits. Only a block that is removed takes its comments with it."""
    for edit in edits:
        text = _with_edit(text, path, edit)
    return text


def _with_edit(text: str, path: Path, edit: Edit) -> str:
    with _refusing(".".join(map(str, edit.path))):
        if edit.value is not None or not isinstance(edit.path[-1], int):
            return rewritten(text, path, lambda keys: apply_edit(keys, edit))
        apply_edit(wanted := toml_data(text, path), edit)

        def remove(document: Any) -> None:
            del reduce(lambda owner, key: owner[_spelt(owner, key)], edit.path[:-1], document)[edit.path[-1]]
            if document[kind := _spelt(document, edit.path[0])] == []:
                del document[kind]

        return _edited_to(wanted, text, path, remove)


@contextmanager
def _refusing(where: str) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except (LookupError, TypeError, ValueError, AttributeError, tomlrt.TOMLError):
        raise InputError(f"{where}: cannot be changed here, as the file is laid out. Edit its text.") from None


def _edited_to(wanted: Keys, text: str, path: Path, change: Callable[[Any], None]) -> str:
    """Reads the result back and compares it with what was meant, so that an odd layout spoils nothing."""
    opening = found[0] if (found := _OPENING_COMMENT.match(text)) else ""  # it is about the whole file
    change(document := tomlrt.loads(text.removeprefix(opening)))
    result = opening + tomlrt.dumps(document)
    if _without_empty_lists(toml_data(result, path)) != _without_empty_lists(wanted):
        raise ValueError
    return result


def _without_empty_lists(data: Any) -> Any:
    """Returns the data without empty lists, since removing the last block of a kind leaves no key behind."""
    if isinstance(data, dict):
        return {key: _without_empty_lists(value) for key, value in data.items() if value != []}
    return list(map(_without_empty_lists, data)) if isinstance(data, list) else data


def apply_edit(data: Any, edit: Edit) -> None:
    (key, *rest), value = edit
    is_there = key < len(data) if isinstance(key, int) else key in data
    if rest and is_there:
        apply_edit(data[key], Edit(tuple(rest), value))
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


def _merge(table: Any, wanted: Keys) -> None:
    """Makes a table of the document equal to `wanted`, and touches only what differs."""
    for key in [key for key in table if plain_key(key) not in wanted]:
        del table[key]
    for key, value in wanted.items():
        if (own := _spelt(table, key)) not in table or not _merged(table[own], value):
            table[own] = value if getattr(table, "is_inline", False) else _laid_out(value)


def _merged(there: Any, wanted: Any) -> bool:
    """Merges `wanted` into what is there, in place. Returns False if that must be replaced whole instead."""
    if isinstance(there, dict) and isinstance(wanted, dict):
        _merge(there, wanted)
    elif isinstance(there, list) and isinstance(wanted, list) and (there or not _are_blocks(wanted)):
        if isinstance(there, tomlrt.AoT) and not _are_blocks(wanted):
            return False
        _merge_list(there, wanted)
    else:
        return bool(there == wanted) and isinstance(there, bool) == isinstance(wanted, bool)
    return True


def _merge_list(items: Any, wanted: list[Any]) -> None:
    """Makes a list equal to `wanted`, pairing entries by name so that each keeps its comments when others change."""
    old, new = ([repr(name_of(item)) for item in each] for each in (items, wanted))
    if old != new and sorted(old) == sorted(set(new)) == sorted(new):
        items.sort(key=lambda item: new.index(repr(name_of(item))))
        old = new
    laid_out = _block if isinstance(items, tomlrt.AoT) else lambda value: value
    for _, start, stop, first, last in reversed(SequenceMatcher(None, old, new, autojunk=False).get_opcodes()):
        del items[start + last - first : stop]
        for at, value in enumerate(wanted[first:last], start):
            if at >= stop:
                items.insert(at, laid_out(value))
            elif not _merged(items[at], value):
                items[at] = laid_out(value)


def name_of(item: Any) -> Any:
    if not isinstance(item, dict):
        return item
    return [item.get(_spelt(item, key)) for key in ("name", "side", "ship")]


def _spelt(owner: Any, key: Any) -> Any:
    """Returns a key in the letter case that the file gives it."""
    return next((own for own in owner if plain_key(own) == key), key) if isinstance(owner, dict) else key


def _are_blocks(value: Any) -> bool:
    return (
        isinstance(value, list)
        and bool(value)
        and all(isinstance(item, dict) and not isinstance(item, Inline) for item in value)
    )


def _block(keys: Keys) -> Keys:
    return {key: _laid_out(value) for key, value in keys.items()}


def _laid_out(value: Any) -> Any:
    """Gives tables headings of their own, and a long list a line for each entry."""
    if isinstance(value, Inline):
        return tomlrt.Table.inline(value)
    if isinstance(value, dict):
        return tomlrt.Table.section(_block(value))
    if _are_blocks(value):
        return tomlrt.AoT(map(_block, value))
    return tomlrt.Array(value, multiline=True) if isinstance(value, list) and len(str(value)) > 80 else value


def comments_by_line(text: str) -> dict[int, str]:
    comments, line, counted = {}, 0, 0
    for found in _COMMENT_OR_TEXT.finditer(text):
        if found[1]:
            line, counted = line + text.count("\n", counted, found.start()), found.start()
            comments[line] = found[1]
    return comments


def _with_comments(before: str, after: str) -> str:
    """Puts back each comment whose value has gone, on a line of its own."""
    comments = comments_by_line(before)
    if not (lost := Counter(comments.values()) - Counter(comments_by_line(after).values())):
        return after
    new, result = lines_of(after.removesuffix("\n") + "\n"), list[str]()
    for tag, start, stop, first, last in SequenceMatcher(None, lines_of(before), new, autojunk=False).get_opcodes():
        for comment in filter(None, map(comments.get, range(start, stop) if tag != "equal" else ())):
            result += [f"{comment}\n"] * (lost[comment] > 0)
            lost[comment] -= 1
        result += new[first:last]
    if tomllib.loads(restored := "".join(result)) != tomllib.loads(after):
        raise ValueError
    return restored
