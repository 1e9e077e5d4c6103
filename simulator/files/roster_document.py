"""A roster or scenario as TOML that is edited in place, keeping its comments and layout."""

import os
import re
import tomllib
from contextlib import suppress
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

from simulator.files.reading import read_bytes, read_text
from simulator.files.toml_file import read_toml, with_plain_keys
from simulator.files.toml_writing import as_block, ship_table
from simulator.model.fields import Block, RulesetName, same_name
from simulator.model.mistakes import InputError, validated
from simulator.model.ship import Design, Ship

_LISTS = ("ship", "combatant")
_TABLE = re.compile(r"^[ \t]*\[\[?[ \t]*(\w+)[ \t]*([.\]])", re.MULTILINE)
_HEADING = re.compile(r"^\s*(\[+\s*(ship|combatant)\b|(ship|combatant)\s*=)", re.MULTILINE)


def holds_ships(path: Path) -> bool:
    """Whether a file is a roster or a scenario, sound or not."""
    try:
        return bool(read_toml(path).keys() & _LISTS)
    except InputError:
        return path.is_file() and bool(_HEADING.search(read_bytes(path).decode("latin-1").replace("\0", "")))


def named_from(folder: Path, path: Path) -> str:
    """As a file in `folder` would name it."""
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # on another drive
        return path.resolve().as_posix()


class RosterDocument:
    def __init__(self, text: str = "", line_end: str = "\n") -> None:
        self._document: Any = tomlkit.parse(text)
        self._added: list[tuple[str, Any]] = []  # each block's key and its table
        self._line_end, self._order = line_end, [kind for kind, _ in _sections(text)]

    @classmethod
    def read(cls, path: Path) -> "RosterDocument":
        data = read_toml(path)
        for blocks in (data.get(key, []) for key in _LISTS):
            if not isinstance(blocks, list) or not all(isinstance(block, dict) for block in blocks):
                raise InputError(f"{path}: cannot be edited: expected [[ship]] and [[combatant]] blocks.")
        try:
            return cls(with_plain_keys(read_text(path), path), "\r\n" if b"\r" in read_bytes(path) else "\n")
        except TOMLKitError as failure:
            raise InputError(f"{path}: cannot be edited: {failure}.") from None

    @property
    def combatants(self) -> list[Any]:
        return list(self._document.get("combatant", ()))

    @property
    def goals(self) -> list[Any]:
        return list(self._document.get("goal", ()))

    def drop_combatants(self, numbers: list[int]) -> None:
        for number in sorted(numbers, reverse=True):
            del self._document["combatant"][number]

    def table(self, name: str, kind: str = "ship") -> Any:
        """The block of this name, or None."""
        tables = [*self._document.get(kind, ()), *(table for key, table in self._added if key == kind)]
        return next((table for table in tables if same_name(str(table.get("name")), name)), None)

    def ship(self, name: str) -> Ship | None:
        """None also for a block with a mistake in it."""
        table = self.table(name)
        try:
            return None if table is None else validated(Ship, table.unwrap())
        except InputError:
            return None

    def add(self, key: str, table: Any) -> Any:
        """Returns the block as it stands in this document."""
        if isinstance(self._document.get(key), tomlkit.items.Array):  # written as `ship = [{...}]`
            self._document[key].append(table.unwrap())
            return self._document[key][-1]
        self._added.append((key, table))
        return table

    def put(self, ship: Ship) -> None:
        """In place of any ship of its name."""
        old = self.table(ship.name)
        if old is None:
            self.add("ship", ship_table(ship))
        elif self.ship(ship.name) != ship:
            tables = self._document["ship"]
            position = next(position for position, table in enumerate(tables) if table is old)
            if isinstance(tables, tomlkit.items.Array):
                tables[position] = ship_table(ship).unwrap()
                return
            # The comments above the next block are parsed as the end of this one.
            after = re.search(r"(?:^[ \t]*(?:#.*)?\n)*\Z", tomlkit.dumps({"ship": _blocks(old)}), re.MULTILINE)
            new: Any = tomlkit.parse(as_block(ship_table(ship)) + (after[0] if after else ""))
            tables[position] = new["ship"][0]

    def edit_top(self, old: Block, new: Block) -> None:
        """The keys and blocks that belong to no ship."""
        _edit_entry(self._document, old, new)

    def move(self, folder: Path, to_folder: Path) -> None:
        """A scenario names its roster, ruleset and doctrines from its own folder."""
        for table, key in [
            (self._document, "roster"),
            (self._document, "ruleset"),
            *((entry, "captain") for entry in self.combatants),
        ]:
            named = folder / str(table.get(key, "")).replace("\\", "/")
            if named.is_file() and folder != to_folder:
                table[key] = named_from(to_folder, named)

    def text(self) -> str:
        own = _in_order(self._document.as_string(), self._order)
        added = [as_block(table, key) for key, table in self._added]
        parts = [own.rstrip("\n") + "\n" if added else own, *added] if own else added
        return "\n".join(parts).replace("\n", self._line_end)


def _sections(text: str) -> list[tuple[str, str]]:
    """Each top-level block's key, and its text up to the next one's heading."""
    starts = [(0, "")]
    for heading in _TABLE.finditer(text):
        if heading[1] != starts[-1][1] or (heading[0].lstrip().startswith("[[") and heading[2] == "]"):
            starts.append((heading.start(), heading[1]))
    return [(kind, text[start:end]) for (start, kind), (end, _) in pairwise([*starts, (len(text), "")])]


def _in_order(text: str, order: list[str]) -> str:
    """The parser gathers the blocks of each kind, which would part a file's comments from what they are about."""
    left = _sections(text)
    if [kind for kind, _ in groupby(kind for kind, _ in left)] == [kind for kind, _ in groupby(order)]:
        return text
    ordered = [left.pop(at) for kind in order for at in [at for at, each in enumerate(left) if each[0] == kind][:1]]
    again = "".join(part if part.endswith("\n") or not part else f"{part}\n" for _, part in ordered + left)
    with suppress(ValueError):  # a heading may have been part of a long text
        if tomllib.loads(again) == tomllib.loads(text):
            return again
    return text


def _blocks(table: Any) -> Any:
    return tomlkit.items.AoT([table], parsed=True)


def edit(table: Any, old: Design, new: Design, ruleset: RulesetName) -> None:
    """Each changed key is set where it has its effect: in the ruleset's sub-table if it stands there."""
    for key, value in _changes(old, new).items():
        owner = table[ruleset] if key in table.get(ruleset, ()) else table
        entries = {
            "weapon": (old.weapons, new.weapons),
            "crew": (old.crew, new.crew),
            "effect": (old.effects, new.effects),
        }.get(key)
        if entries is None:
            owner[key] = int(value) if key == "cost" and float(value).is_integer() else value
        elif isinstance(owner.get(key), list) and len(owner[key]) == len(entries[0]) == len(entries[1]):
            for entry, was, now in zip(owner[key], *entries, strict=True):
                _edit_entry(entry, was, now)
        elif key != "crew" or new.states_crew:
            owner[key] = ship_table(new)[key]


def _edit_entry(table: Any, old: Block, new: Block) -> None:
    for key, value in _changes(old, new).items():
        if key in ("effect", "shot"):
            for entry, was, now in zip(table[key], old.written()[key], new.written()[key], strict=True):
                _edit_entry(entry, was, now)
        else:
            table[key] = value


def _changes(old: Block, new: Block) -> dict[str, Any]:
    was, now = (block.model_dump(mode="json", by_alias=True, exclude={"stated_rules"}) for block in (old, new))
    return {key: value for key, value in now.items() if value != was[key] and value is not None}
