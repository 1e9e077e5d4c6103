"""Saves the edits that a study found, and nothing else, into a roster or a scenario."""

from collections.abc import Iterable, Mapping
from itertools import count
from pathlib import Path
from typing import Any

from simulator.files.cast_editing import check_can_part, give_ship, set_count
from simulator.files.own_results import is_own_result, record_result
from simulator.files.roster import STOCK_FLEET, load_roster
from simulator.files.roster_document import RosterDocument, edit, holds_ships
from simulator.files.saving import check_toml, saving
from simulator.files.toml_writing import ship_table
from simulator.model.changes import changed_ship
from simulator.model.mistakes import InputError
from simulator.model.origin import STOCK
from simulator.model.scenario import Scenario
from simulator.model.ship import Ship

Edits = Mapping[str, Mapping[str, Any]]  # by combatant, each new value by its key


def check_destination(scenario: Scenario, edited: Iterable[str], path: Path, force: bool) -> None:
    """To be called before the long run, with the combatants that may be edited."""
    check_toml(path, force)
    edited = list(edited)
    if path.resolve() == scenario.file or any(c.listed.ship.origin.path == scenario.file for c in scenario.combatants):
        check_can_part(scenario, edited, path)
    if not holds_ships(path):
        return
    document, ships = RosterDocument.read(path), _as_read(scenario)
    for ship in (ships[name] for name in edited):
        if _has_namesake(document, ship, path) and not is_own_result(path):
            raise InputError(
                f"{path}: has a {ship.name} of its own, which would be lost: this one is from {ship.origin.source}. "
                "To edit that one, pass the file as --roster. Otherwise write to another file."
            )


def check_holds_counts(scenario: Scenario, path: Path) -> None:
    """A number of ships is saved in the scenario's own file, or in a copy of it."""
    if scenario.file is None:
        raise InputError(f"{path}: a number of ships is saved in a scenario file, and this match has none.")
    if holds_ships(path) and path.resolve() != scenario.file and not is_own_result(path):
        raise InputError(f"{path}: a number of ships is saved in {scenario.file.name} itself, or in a new file.")


def write_edits(scenario: Scenario, edits: Edits, path: Path, force: bool) -> None:
    """A roster or scenario at `path` is edited in place. A new file starts as a copy of the edited ship's."""
    check_destination(scenario, edits, path, force)
    ships, in_place = _as_read(scenario), holds_ships(path)
    is_result = not in_place or is_own_result(path)
    homes = (ships[name].origin.path for name in (*edits, *ships))
    base = path.resolve() if in_place else next(filter(None, homes), None)
    counts = {name: changes["count"] for name, changes in edits.items() if "count" in changes}
    if counts:
        check_holds_counts(scenario, path)
        base, in_place = scenario.file, path.resolve() == scenario.file
        edits = {name: rest for name, own in edits.items() if (rest := {k: v for k, v in own.items() if k != "count"})}
    document = _document_of(base)
    if not in_place and not counts:
        for ship in ships.values():
            if document.table(ship.name) is None:
                document.add("ship", _block_of(ship))
    for name in dict.fromkeys(ships[name].name for name in edits):
        names = [each for each in edits if ships[each].name == name]
        ship = new = ships[names[0]]
        for key, value in edits[names[0]].items():
            new = changed_ship(new, scenario.ruleset, key, value)
        if len(names) < sum(other.name == name for other in ships.values()):
            table = _part_twins(document, scenario, names, in_own_file=base is not None and base == scenario.file)
        else:
            if in_place and _has_namesake(document, ship, path):
                document.put(ship)
            table = document.table(name) or document.add("ship", _block_of(ship))
        edit(table, ship.under(scenario.ruleset), new.under(scenario.ruleset), scenario.ruleset)
    if counts:
        set_count(document, scenario, list(counts), max(counts.values()))
    if base:
        document.move(base.parent, path.resolve().parent)
    with saving(path, force) as file:
        file.write(document.text())
    if is_result:
        record_result(path)


def unsaved_note(scenario: Scenario) -> list[str]:
    made = [f"{address}={value}" for address, value in scenario.changes.made.items()]
    return [f"Only the edits are saved. These were set for the study, and are not: {', '.join(made)}."] * bool(made)


def _as_read(scenario: Scenario) -> dict[str, Ship]:
    """Each combatant's ship, without what was set since."""
    return {combatant.name: combatant.listed.ship for combatant in scenario.combatants}


def _has_namesake(document: RosterDocument, ship: Ship, path: Path) -> bool:
    is_home = ship.origin.path == path.resolve()
    return not is_home and document.table(ship.name) is not None and document.ship(ship.name) != ship


def _document_of(path: Path | None) -> RosterDocument:
    """A roster in another format is written out as TOML."""
    if path is not None and path.suffix.lower() in ("", ".toml"):
        return RosterDocument.read(path)
    document = RosterDocument()
    for ship in load_roster(path).values() if path else ():
        document.put(ship)
    return document


def _block_of(ship: Ship) -> Any:
    """As it stands in its own file, if it still does."""
    home = STOCK_FLEET if ship.origin.source == STOCK else ship.origin.path
    document = RosterDocument.read(home) if home and home.suffix.lower() == ".toml" and home.is_file() else None
    return document.table(ship.name) if document and document.ship(ship.name) == ship else ship_table(ship)


def _part_twins(document: RosterDocument, scenario: Scenario, names: list[str], in_own_file: bool) -> Any:
    """Only some combatants of a design are edited, so they get a ship of their own. Returns its block."""
    first = scenario.find(names[0])
    wanted = f"{first.ship.name} ({first.side})" if in_own_file or first.name == first.ship.name else first.name
    choices = (wanted if number == 1 else f"{wanted} {number}" for number in count(1))
    table = _block_of(_as_read(scenario)[first.name])
    table["name"] = name = next(choice for choice in choices if document.table(choice) is None)
    if in_own_file:
        give_ship(document, scenario, names, name)
    return document.add("ship", table)
