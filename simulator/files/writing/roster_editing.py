"""Saves imported ships, or the edits that a study found and nothing else, into a roster, a scenario or a yard."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from simulator.common.mistakes import InputError
from simulator.common.words import listed
from simulator.files.kinds import Kind, kind_of
from simulator.files.model_keys import ship_table
from simulator.files.roster import STOCK_FLEET, Roster, load_roster
from simulator.files.toml_file import Keys, read_toml
from simulator.files.writing.cast_editing import check_can_part, give_ship, set_count
from simulator.files.writing.door import Destination, write_keys
from simulator.files.writing.own_results import is_own_result
from simulator.files.writing.ship_blocks import (
    HOLD_SHIPS,
    add_block,
    block_named,
    blocks_in,
    edit_ship,
    move,
    put_ship,
    ship_in,
)
from simulator.model.edits.addresses import changed_ship
from simulator.model.fields import RULESETS
from simulator.model.origin import STOCK
from simulator.model.scenario import Scenario
from simulator.model.ship import Ship

Edits = Mapping[str, Mapping[str, Any]]  # by combatant, each new value by its key


def roster_destination(path: Path, force: bool) -> Destination:
    return Destination(path, Kind.ROSTER, force, edits=HOLD_SHIPS, is_result=False)


def write_ships(ships: Iterable[Ship], path: Path, force: bool) -> list[str]:
    """Adds ships to a file, each in place of any of her name. Returns a note on each that is so replaced."""
    notes = []

    def put_all(keys: Keys) -> None:
        for ship in ships:
            before = dict(block_named(keys, ship.name) or {})
            _check_fits(keys, block := put_ship(keys, ship), path)
            gone = [key for key in before if key not in block or (key == "crew" and before[key] != block[key])]
            lost = f", whose {listed(gone)} {'are' if gone[1:] else 'is'} not kept" if gone else ""
            notes.extend([f"{ship.name} replaces the ship of that name{lost}."] * bool(before))

    write_keys(roster_destination(path, force), put_all)
    return notes


def save_ships(ships: Iterable[Ship], path: Path, force: bool) -> None:
    """Writes ships to a file. Of one that stands there already, only the values that differ are written."""

    def put_all(keys: Keys) -> None:
        for ship in ships:
            if (block := block_named(keys, ship.name)) and (old := ship_in(block)):
                with suppress(InputError, KeyError, ValueError):  # her lists differ too much, so she is written anew
                    for ruleset in RULESETS:
                        edit_ship(block, old.under(ruleset), ship.under(ruleset), ruleset)
            _check_fits(keys, put_ship(keys, ship), path)

    write_keys(roster_destination(path, force), put_all)


def _check_fits(keys: Keys, block: Keys, path: Path) -> None:
    if kind_of(keys) is Kind.YARD and "cost" not in block:
        raise InputError(f"{path}: is a yard, where each hull needs a cost, and the {block['name']} has none.")


def edits_destination(
    scenario: Scenario, edited: list[str], counts_ships: bool, path: Path, force: bool
) -> Destination:
    """Returns where the edits to these combatants go, or refuses. Studies also call it before the long run."""
    ships, is_own_file = _as_read(scenario), path.resolve() == scenario.file
    if is_own_file or any(ship.origin.path == scenario.file for ship in ships.values()):
        check_can_part(scenario, edited, path)
    if counts_ships and scenario.file is None:
        raise InputError(f"{path}: a number of ships is saved in a scenario file, and this match has none.")
    if counts_ships and not is_own_file:
        to = Destination(path, Kind.FIGHT, force, copy_of=scenario.file)
    else:
        home = _home_of(ships, edited)
        to = Destination(path, Kind.ROSTER, force, HOLD_SHIPS, home if home and _is_toml(home) else None)
    if to.check() and not is_own_result(path):
        _check_namesakes(read_toml(path), scenario, edited, path)
    return to


def write_edits(scenario: Scenario, edits: Edits, path: Path, force: bool) -> None:
    """Saves edits into an existing file in place, or into a new one that starts as a copy of the edited ship's."""
    counts = {name: changes["count"] for name, changes in edits.items() if "count" in changes}
    to, ships = edits_destination(scenario, list(edits), bool(counts), path, force), _as_read(scenario)
    home = _home_of(ships, list(edits))
    edits = {name: rest for name, own in edits.items() if (rest := {k: v for k, v in own.items() if k != "count"})}

    def make_edits(keys: Keys) -> None:
        base = path.resolve() if (in_place := to.check()) else to.copy_of
        if not in_place and not counts:
            for ship in _copied_from(home, ships.values()).values() if home and not base else ():
                put_ship(keys, ship)
            for ship in ships.values():
                _block_for(keys, ship)
        elif in_place and not is_own_result(path):
            _check_namesakes(keys, scenario, edits, path)
        in_own_file = base is not None and base == scenario.file
        for design in dict.fromkeys(_identity(ships[name]) for name in edits):
            names = [name for name in edits if _identity(ships[name]) == design]
            ship = new = ships[names[0]]
            for key, value in edits[names[0]].items():
                new = changed_ship(new, scenario.ruleset, key, value)
            alike = [
                other
                for other in ships.values()
                if other.name == ship.name and (in_own_file or _identity(other) == design)
            ]
            says_from = in_own_file and any(scenario.find(name).listed.says_from for name in names)
            if len(names) < len(alike) or (says_from and _has_namesake(keys, ship, base)):
                block = _part_twins(keys, scenario, names, in_own_file)
            else:
                block = put_ship(keys, ship) if _has_namesake(keys, ship, base) else _block_for(keys, ship)
                for name in names if says_from else ():
                    blocks_in(keys, "combatant")[scenario.find(name).listed.block].pop("from", None)
            named = (ruleset for ruleset in RULESETS if any(key.startswith(f"{ruleset}.") for key in edits[names[0]]))
            for ruleset in dict.fromkeys([scenario.ruleset, *named]):
                edit_ship(block, ship.under(ruleset), new.under(ruleset), ruleset)
            _check_fits(keys, block, path)
        if counts:
            set_count(keys, scenario, list(counts), max(counts.values()))
        move(keys, base or path, path)

    write_keys(to, make_edits)


def _copied_from(home: Path, played: Iterable[Ship]) -> Roster:
    """Returns a file's ships, with the scale that those which were played have been given."""
    roster = load_roster(home)
    given = (ship.scale for ship in played if ship.name in roster and ship.scale != roster[ship.name].scale)
    return roster.with_scale(next(given, None))


def unsaved_note(scenario: Scenario) -> list[str]:
    made = [f"{address}={value}" for address, value in scenario.changes.made.items()]
    return [f"Only the edits are saved. These were set for the study, and are not: {', '.join(made)}."] * bool(made)


def _as_read(scenario: Scenario) -> dict[str, Ship]:
    """Returns each combatant's ship as it was read, without the changes set since."""
    return {combatant.name: combatant.listed.ship for combatant in scenario.combatants}


def _identity(ship: Ship) -> tuple[str, str]:
    return ship.name, ship.origin.source


def _home_of(ships: Mapping[str, Ship], edited: list[str]) -> Path | None:
    return next(filter(None, (ships[name].origin.path for name in (*edited, *ships))), None)


def _is_toml(path: Path) -> bool:
    return path.suffix.lower() in ("", ".toml")


def _has_namesake(keys: Keys, ship: Ship, file: Path | None) -> bool:
    block = block_named(keys, ship.name)
    return block is not None and (file is None or ship.origin.path != file) and ship_in(block) != ship


def _check_namesakes(keys: Keys, scenario: Scenario, edited: Iterable[str], path: Path) -> None:
    for listed_as in (scenario.find(name).listed for name in edited):
        is_told_apart = listed_as.says_from and path.resolve() == scenario.file
        if not is_told_apart and _has_namesake(keys, ship := listed_as.ship, path.resolve()):
            raise InputError(
                f"{path}: has a {ship.name} of its own, which would be lost: this one is from {ship.origin.source}. "
                "To edit that one, pass the file as --roster. Otherwise write to another file."
            )


def _block_for(keys: Keys, ship: Ship) -> Keys:
    return block_named(keys, ship.name) or add_block(keys, "ship", as_written(ship))


def as_written(ship: Ship) -> Keys:
    """Returns a ship's block in the words of her own file, if she still stands there."""
    home = STOCK_FLEET if ship.origin.source == STOCK else ship.origin.path
    block = block_named(read_toml(home), ship.name) if home and _is_toml(home) and home.is_file() else None
    return block if block and ship_in(block) == ship else ship_table(ship)


def _part_twins(keys: Keys, scenario: Scenario, names: list[str], in_own_file: bool) -> Keys:
    """Gives the edited combatants of a design a ship of their own, and returns her block."""
    first = scenario.find(names[0])
    wanted = f"{first.ship.name} ({first.side})" if in_own_file or first.name == first.ship.name else first.name
    choices = (wanted if number == 1 else f"{wanted} {number}" for number in count(1))
    name = next(choice for choice in choices if block_named(keys, choice) is None)
    if in_own_file:
        give_ship(keys, scenario, names, name)
    return add_block(keys, "ship", as_written(first.listed.ship) | {"name": name})
