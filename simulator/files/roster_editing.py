"""Writes a scenario's edited ships back into the TOML that they came from, keeping its comments and layout."""

import os
from pathlib import Path
from typing import Any

import tomlkit

from simulator.files.reading import read_text
from simulator.files.roster import STOCK_FLEET, load_roster
from simulator.files.toml_writing import as_block, ship_table
from simulator.model.fields import Block, RulesetName, same_name
from simulator.model.mistakes import InputError, validated
from simulator.model.scenario import Scenario
from simulator.model.ship import Design, Ship


def edited_roster(scenario: Scenario, destination: Path) -> str:
    """The first of the scenario's files that holds an edited ship, whole, with the scenario's other ships added."""
    files = {path: document for path in (*scenario.sources, STOCK_FLEET) if (document := _with_ships(path))}
    cast = list({(c.ship.name, c.ship): c for c in scenario.combatants}.values())

    def home(name: str) -> Path | None:
        return next((path for path, document in files.items() if _table(document, name) is not None), None)

    def is_edited(ship: Ship) -> bool:
        path = home(ship.name)
        return path is None or _read(_table(files[path], ship.name)) != ship

    homes = [home(c.ship.name) for c in sorted(cast, key=lambda c: not is_edited(c.ship))]
    base = next((path for path in homes if path not in (None, STOCK_FLEET)), None)
    document = tomlkit.parse(files[base].as_string()) if base else tomlkit.document()
    added = []
    for combatant in cast:
        ship, path = combatant.ship, home(combatant.ship.name)
        # One of two twins was edited, so it becomes a ship of its own.
        parted = is_edited(ship) and sum(other.ship.name == ship.name for other in cast) > 1
        table = _table(document, ship.name) if path == base and not parted else None
        if table is None:
            table = _table(tomlkit.parse(files[path].as_string()), ship.name) if path else ship_table(ship)
            added.append(table)
        _edit(table, _read(table).under(scenario.ruleset), ship.under(scenario.ruleset), scenario.ruleset)
        if parted:
            table["name"] = combatant.name
    _keep_paths_right(document, base, destination)
    return "\n".join(part for part in (document.as_string(), *map(as_block, added)) if part).lstrip("\n")


def _with_ships(path: Path) -> Any:
    """A TOML file as a document, or a roster in another format written out as one; None if it holds no ships."""
    try:
        if path.suffix.lower() == ".toml":
            document = tomlkit.parse(read_text(path))
            return document if "ship" in document else None
        return tomlkit.parse("\n".join(as_block(ship_table(ship)) for ship in load_roster(path).values()))
    except InputError:
        return None


def _table(document: Any, name: str) -> Any:
    return next((table for table in document.get("ship", ()) if same_name(table["name"], name)), None)


def _read(table: Any) -> Ship:
    return validated(Ship, table.unwrap())


def _edit(table: Any, old: Design, new: Design, ruleset: RulesetName) -> None:
    """Each changed key is set where it has its effect: in the ruleset's sub-table if it stands there."""
    for key, value in _changes(old, new).items():
        owner = table[ruleset] if key in table.get(ruleset, ()) else table
        entries = {"weapon": (old.weapons, new.weapons), "crew": (old.crew, new.crew)}.get(key)
        if entries is None:
            owner[key] = value
        elif isinstance(owner.get(key), list) and len(entries[0]) == len(entries[1]):
            for entry, was, now in zip(owner[key], *entries, strict=True):
                entry.update(_changes(was, now))
        else:
            owner[key] = ship_table(new)[key]


def _changes(old: Block, new: Block) -> dict[str, Any]:
    was, now = (block.model_dump(mode="json", by_alias=True) for block in (old, new))
    return {key: value for key, value in now.items() if value != was[key] and value is not None}


def _keep_paths_right(document: Any, source: Path | None, destination: Path) -> None:
    """A scenario names its roster and doctrines from its own folder."""
    for table, key in [(document, "roster"), *((entry, "captain") for entry in document.get("combatant", ()))]:
        if source and key in table and (source.parent / table[key]).is_file():
            table[key] = Path(os.path.relpath(source.parent / table[key], destination.resolve().parent)).as_posix()
