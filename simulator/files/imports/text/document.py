"""Markdown and plain text, holding tables of ships, stat blocks in words, or stat blocks in YAML."""

import re
from pathlib import Path
from typing import Any

from simulator.core import limits
from simulator.files.imports import delimited
from simulator.files.imports.entries import Reading
from simulator.files.imports.exports.monsters import read_monster
from simulator.files.imports.exports.parsing import parse_yaml
from simulator.files.imports.exports.picking import in_words, pick
from simulator.files.imports.tables.cells import Rows
from simulator.files.imports.tables.rows import read_tables
from simulator.files.imports.text.block_tables import as_lines
from simulator.files.imports.text.layout import blocks
from simulator.files.imports.text.lines import Line, read_lines
from simulator.files.imports.text.published import read_published
from simulator.files.imports.text.stat_block import read_block
from simulator.files.imports.wording.fields import Field, fields
from simulator.files.reading import read_text
from simulator.model.fields import same_name
from simulator.model.mistakes import InputError

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n((?:[\w\"'#].*\n)(?:.*\n){0,2000}?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)")
_FENCE = re.compile(r"(?m)^([> \t]{0,20})(```+|~~~+) ?(statblock|ya?ml|json)[ \t]*\n")


def read(path: Path, reading: Reading) -> None:
    text = read_published(read_text(path), reading)
    is_block = reading.drafts or re.search(r"(?im)^[^\w\n]{0,20}(ac|armou?r class)[^\w\n]{0,20}\d", text)
    separator = None if is_block else delimited.separator_of(text)
    if separator and (separator != "|" or not re.search(r"(?m)^[> ]*\|? *:?-+:? *\|", text)):
        delimited.read(path, reading)  # a spreadsheet saved as text
        return
    front, text = _front_matter(text)
    heading = re.search(r"(?m)^#{1,6} +(.+)", text)
    name = in_words(pick(front, "name", "title") or (heading[1] if heading else path.stem))
    if _has_actions(front):
        read_monster(front, reading, name)
    text = _read_fences(text, reading, name)
    in_yaml = [draft for draft in reading.drafts if not draft.fault and draft.keys.get("hull")]
    lines = _read_tables(read_lines(text), reading)
    found = [block for block in blocks(lines, name) if block.keys or block.has_size]
    defaults = [] if reading.drafts else [each for key, value in front.items() for each in _as_fields(key, value)]
    if not any(block.is_begun for block in found) and {"ac", "hull"} <= {each.key for each in defaults}:
        stated = [Line(f"{each.label}: {each.value}") for each in defaults]
        found = blocks([Line(name, level=1), *stated, *(line for line in lines if line.level != 1)], name)[1:2]
    for block in found:
        if any(same_name(draft.name, block.name) for draft in in_yaml):
            continue  # a note may print its stat block in words as well
        if block.is_begun:
            with reading.entry(block.name, fifth_edition=True) as draft:
                draft.remarks += ["it has no heading, so it is named after its file"] * (
                    block.name == path.stem and not (block.level or front)
                )
                read_block(draft, block, defaults if len(found) == 1 else [])
        elif block.keys - {"aside", "monster", "type"}:
            reading.skip_entry(block.name, "it has no AC, hull or speed")


def _front_matter(text: str) -> tuple[dict[str, Any], str]:
    """Rules may fence a stat block in the same way, so what is no table of keys is left as text."""
    found = _FRONT_MATTER.match(text)
    try:
        data = parse_yaml(found[1]) if found else None
    except InputError:
        data = None
    if not (found and isinstance(data, dict)):
        return {}, text
    return data, "\n" * found[0].count("\n") + text[found.end() :]  # later lines keep their numbers


def _has_actions(record: dict[str, Any]) -> bool:
    return bool(pick(record, "actions", "stats", "traits", kind=list) and pick(record, "ac", "hp"))


def _as_fields(key: Any, value: Any) -> list[Field]:
    return fields(f"{re.sub('[_-]', ' ', str(key))}: {in_words(value)}")


def _read_fences(text: str, reading: Reading, name: str) -> str:
    """Reads those of Fantasy Statblocks, and returns the rest of the text."""
    kept, position = list[str](), 0
    while (fence := _FENCE.search(text, position)) and len(kept) <= 2 * limits.ROSTER:
        end = text.find(fence[2], fence.end())
        end = len(text) if end < 0 else end
        before = text[position : fence.start()]
        body = re.sub(
            rf"(?m)^{re.escape(fence[1].rstrip())} ?" if ">" in fence[1] else "(?!)", "", text[fence.end() : end]
        )
        is_read = _read_fence(body, text.count("\n", 0, fence.end()), fence[3] == "statblock", reading, name)
        kept.append(before if is_read else text[position:end])
        position = end + len(fence[2])
    return "\n".join([*kept, text[position:]])


def _read_fence(body: str, lines_above: int, is_stat_block: bool, reading: Reading, name: str) -> bool:
    try:
        record = parse_yaml(body, lines_above)
    except InputError as mistake:
        if is_stat_block:
            named = re.search(r"(?m)^name: *(.{1,80})", body)
            with reading.entry(named[1].strip("\"' ") if named else name):
                raise InputError(f"its stat block {mistake}") from None
        return is_stat_block
    if not isinstance(record, dict) or not (is_stat_block or _has_actions(record)):
        return False
    other = pick(record, "monster", "creature", "extends")
    if not (other and any(same_name(draft.name, str(other)) for draft in reading.drafts) and "ac" not in record):
        read_monster(record, reading, name)
    return True


def _read_tables(lines: list[Line], reading: Reading) -> list[Line]:
    """Reads the tables of ships. Returns the lines, with those that any other table stands for."""
    kept, tables, heading = list[Line](), dict[str, Rows](), ""
    for line in lines:
        heading = line.text if line.level else heading
        inner = as_lines(line.rows) if line.rows else [line]
        if inner is None:
            tables[f"table {len(tables) + 1}" + f' under "{heading[:60]}"' * bool(heading)] = line.rows
        kept += inner or []
    for title in read_tables(tables, reading):
        reading.skip(title, "it lists no ships")
    return kept
