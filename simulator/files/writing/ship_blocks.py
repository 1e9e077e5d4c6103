"""Finds and changes the blocks among the keys of a roster, a scenario or a yard."""

from pathlib import Path
from typing import Any

from simulator.common.mistakes import InputError, validated
from simulator.files.kinds import Kind
from simulator.files.links import file_named, links_in, named_from
from simulator.files.model_keys import ship_table
from simulator.files.toml_file import Keys
from simulator.model.fields import Block, RulesetName, same_name
from simulator.model.ship import Design, Ship

HOLD_SHIPS = (Kind.ROSTER, Kind.FIGHT, Kind.YARD)


def blocks_in(keys: Keys, kind: str) -> list[Keys]:
    blocks = keys.get(kind, [])
    if not isinstance(blocks, list) or not all(isinstance(block, dict) for block in blocks):
        raise InputError(f"the file cannot be edited: expected [[{kind}]] blocks.")
    return blocks


def block_named(keys: Keys, name: str, kind: str = "ship") -> Keys | None:
    return next((block for block in blocks_in(keys, kind) if same_name(str(block.get("name")), name)), None)


def add_block(keys: Keys, kind: str, block: Keys) -> Keys:
    keys[kind] = [*blocks_in(keys, kind), block]
    return block


def ship_in(block: Keys) -> Ship | None:
    """Returns the ship that a block describes, or None if the block has a mistake in it."""
    try:
        return validated(Ship, {key: value for key, value in block.items() if key != "mounts"})
    except InputError:
        return None


def put_ship(keys: Keys, ship: Ship) -> Keys:
    """Adds a ship, or gives her values to the block of her name. A hull in a yard keeps its mounts and its cost."""
    if (block := block_named(keys, ship.name)) is None:
        return add_block(keys, "ship", ship_table(ship))
    if ship_in(block) != ship:
        kept = {key: block[key] for key in ("mounts", "cost") if key in block and "mounts" in block}
        block.clear()
        block.update(kept | ship_table(ship))
    return block


def move(keys: Keys, old: Path, new: Path) -> None:
    """Rewrites the paths to rosters, ruleset and doctrines, so that a copy of a file finds them from its folder."""
    folder, to_folder = old.resolve().parent, new.resolve().parent
    for block, key in links_in(keys):
        if (named := file_named(folder, block[key])).is_file() and folder != to_folder:
            block[key] = named_from(to_folder, named)


def set_value(block: Keys, key: str, value: Any, ruleset: RulesetName) -> None:
    """Sets a key where it has its effect, which is in the ruleset's sub-table if it stands there."""
    _owner(block, key, ruleset)[key] = int(value) if key == "cost" and float(value).is_integer() else value


def _owner(block: Keys, key: str, ruleset: RulesetName) -> Keys:
    return block[ruleset] if key in block.get(ruleset, ()) else block


def edit_ship(block: Keys, old: Design, new: Design, ruleset: RulesetName) -> None:
    """Sets the values in which `new` differs from `old`, unless someone else has changed one of them meanwhile."""
    now = ship_in(block)
    for key, value in _changes(old, new).items():
        if now is None or (key in _changes(old, now.under(ruleset)) and key in _changes(new, now.under(ruleset))):
            raise InputError(f"{old.name}: her {key} has been changed in the file since it was read. Ask again.")
        entries = _owner(block, key, ruleset).get(key)
        if key not in ("weapon", "crew", "effect"):
            set_value(block, key, value, ruleset)
        elif isinstance(entries, list) and len(entries) == len(old.written().get(key, ())) == len(value):
            for entry, was, wanted in zip(entries, old.written()[key], new.written()[key], strict=True):
                edit_block(entry, was, wanted)
        elif key != "crew" or new.states_crew:
            set_value(block, key, ship_table(new).get(key, []), ruleset)


def edit_block(block: Keys, old: Block, new: Block) -> None:
    for key, value in _changes(old, new).items():
        if key in ("effect", "shot"):
            for entry, was, now in zip(block[key], old.written()[key], new.written()[key], strict=True):
                edit_block(entry, was, now)
        else:
            block[key] = value


def _changes(old: Block, new: Block) -> Keys:
    was, now = (
        block.model_dump(mode="json", by_alias=True, exclude_none=True, exclude={"stated_rules"})
        for block in (old, new)
    )
    return {key: value for key, value in now.items() if value != was.get(key)}
