"""Reads a scenario file."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from simulator.common.arguments import checked
from simulator.common.mistakes import InputError, Mistakes, Model, keys_of, validated
from simulator.core import limits
from simulator.files.doctrine import Captains, find_captain, find_captains
from simulator.files.kinds import Kind, kind_of
from simulator.files.links import STOCK_WORD, blocks_of, file_named, is_stock
from simulator.files.roster import (
    Roster,
    RosterSource,
    as_roster,
    check_scale_has_ships,
    find_ship,
    roster_of,
    stock_fleet,
)
from simulator.files.toml_file import read_toml
from simulator.model.changing import keys_for
from simulator.model.checks.goals import check_goals
from simulator.model.combatant import DEFAULT_CAPTAIN, Listing, Start, numbered
from simulator.model.edits.addresses import as_keyed
from simulator.model.fields import Name, Whole, same_name
from simulator.model.map.goals import Goal, Zone, side_of, zone_of
from simulator.model.map.grid import GRIDS
from simulator.model.position.reading import check_position
from simulator.model.rules.ruleset import Edition, RulesetSource, find_ruleset
from simulator.model.scenario import Scenario
from simulator.model.setting import Setting, Stage
from simulator.model.ship import Ship
from strategies.doctrine import Doctrine


class CombatantBlock(Start):
    side: Name
    ship: Name
    kept_in: str | None = Field(None, alias="from")
    captain: str | None = None
    name: Name | None = None
    count: Annotated[Whole, Field(ge=1, le=limits.COMBATANTS)] = 1


class _ScenarioFile(Stage):
    roster: str | None = None
    ships: tuple[Ship, ...] = Field((), alias="ship", max_length=limits.ROSTER, fail_fast=True)
    entries: tuple[CombatantBlock, ...] = Field((), alias="combatant", max_length=limits.COMBATANTS, fail_fast=True)


@checked
def load_scenario(
    path: str | PathLike[str],
    *,
    ruleset: RulesetSource | None = None,
    roster: RosterSource = None,
    captains: Captains | None = None,
    changes: Mapping[str, Any] | None = None,
    scale: str | None = None,
) -> Scenario:
    """Reads a scenario file. Each option that is given overrides the file.

    A ship is sought in the file, then in `roster`, then in the file's own roster, then in the stock fleet.
    One whose combatant says where she is `from` is sought only in `roster` and there.
    `captains` names one captain for each side, and `changes` is as for `Scenario.set`.
    `scale` is given to each ship that states none.
    """
    source, folder = str(path), Path(path).parent
    data = read_toml(Path(path))
    if kind_of(data) is Kind.RULESET and "base" in data:
        raise InputError(f"{source}: is a ruleset file. Name two ships or a scenario, and pass it as --ruleset.")
    if kind_of(data) is Kind.YARD:
        raise InputError(f"{source}: is a yard, and no scenario. Search it with: navalsim yard {source}")
    if kind_of(data) is Kind.BRIEF:
        raise InputError(f"{source}: is a brief, and no scenario. Meet it with: navalsim tune {source}")
    if kind_of(data) is Kind.VOYAGE:
        raise InputError(f"{source}: is a voyage, and no scenario. Sail it with: navalsim voyage {source}")
    found = Mistakes(source)
    with found.noting():
        own = own_ruleset(data, folder, source)
    with found.noting():
        file = validated(_ScenarioFile, data | {"ruleset": "station" if found else own.base}, source)
    if found:
        raise _with_unknown_names(found, data, folder, roster)
    if not file.entries:
        raise InputError(
            f"{source}: has no [[combatant]] blocks, so it is no scenario. "
            "To play two ships of a roster, name them and pass the file as --roster."
        )
    own_ships = roster_of(file.ships, data.get("ship", ()), Path(path)).with_scale(scale)
    find = _ShipFinder(file, folder, own_ships, as_roster(roster, scale), scale)
    sides: dict[str, str] = {}
    combatants: list[dict[str, Any]] = []
    for number, entry in enumerate(file.entries, 1):
        try:
            ship = find(entry)
            captain = find_captain(DEFAULT_CAPTAIN if entry.captain is None else entry.captain, folder)
        except InputError as mistake:
            found.add(mistake, f"combatant {number}")
            raise _with_unknown_names(found, data, folder, roster) from None
        start = {key: getattr(entry, key) for key in Start.model_fields}
        side = sides.setdefault(entry.side.casefold(), entry.side)
        listing = Listing(entry.name or ship.name, number - 1, ship, entry.kept_in is not None)
        combatants += [start | {"side": side, "ship": ship, "captain": captain, "listing": listing}] * entry.count
    setting = {key: getattr(file, name) for key, name in keys_of(Stage).items()}
    setting |= keys_for(own if ruleset is None else find_ruleset(ruleset))
    # A file that names no ruleset is for station, unless its headings show otherwise.
    on_hexes = all(entry.heading in (None, *GRIDS["station"].headings) for entry in file.entries)
    setting["written_for"] = file.ruleset if "ruleset" in data or on_hexes else setting["ruleset"]
    setting["file"] = Path(path).resolve()
    return assemble(setting, with_names(combatants), captains, changes, source)


def _with_unknown_names(found: Mistakes, data: dict[str, Any], folder: Path, roster: RosterSource) -> InputError:
    """Returns the error for a file with mistakes, and adds each ship, captain, side or zone that it names in vain."""
    # A misspelt heading or roster may hide the very blocks that are named.
    if any(len(path) == 1 and path[0] not in keys_of(Setting).keys() - {"zone"} for path in found.places):
        return found.error()
    entries, said = _sound(CombatantBlock, data, "combatant"), set[str]()
    find = _finder_of_names(data, tuple(entries.values()), folder, roster)
    for number, entry in entries.items():
        own = Mistakes()
        with own.noting():
            if find:
                find(entry)
        with own.noting():
            find_captain(DEFAULT_CAPTAIN if entry.captain is None else entry.captain, folder)
        # Several may name one file that has a mistake, or one ship whose own name is misspelt.
        for line in own.each:
            if line not in said:
                found.add(line, f"combatant {number}")
        said |= own.each.keys()
    sides, zones = _written(data, "combatant", "side"), _sound(Zone, data, "zone")
    for number, goal in _sound(Goal, data, "goal").items():
        with found.noting(f"goal {number}"):
            if sides:
                side_of(goal, sides)
            if len(zones) == len(blocks_of(data, "zone")):
                zone_of(goal, list(zones.values()))
    return found.error()


def _sound(model: type[Model], data: dict[str, Any], key: str) -> dict[int, Model]:
    """Returns the blocks under a heading that have no mistake of their own, by number."""
    blocks, sound = data.get(key), {}
    for number, block in enumerate(blocks[: limits.COMBATANTS] if isinstance(blocks, list) else (), 1):
        with suppress(InputError):
            sound[number] = validated(model, block)
    return sound


def _written(data: dict[str, Any], heading: str, key: str) -> list[str] | None:
    """Returns a name from each block under a heading, or None if any lacks it."""
    names: list[Any] = [block.get(key) for block in blocks_of(data, heading)[: limits.ROSTER]]
    return names if all(isinstance(name, str) and name.strip() for name in names) else None


def _finder_of_names(
    data: dict[str, Any], entries: tuple[CombatantBlock, ...], folder: Path, roster: RosterSource
) -> "_ShipFinder | None":
    """Returns a finder in which stand-ins bear the names of the file's own ships, or None if some are not known."""
    if (names := _written(data, "ship", "name")) is None:
        return None
    stand_in = next(iter(stock_fleet().values()))
    with suppress(InputError):
        own = Roster(stand_in.model_copy(update={"name": name}) for name in names)
        file = _ScenarioFile.model_construct(roster=data.get("roster"), entries=entries)
        return _ShipFinder(file, folder, own, as_roster(roster), None)
    return None


class _ShipFinder:
    """This finds the ship that each combatant of a scenario file names."""

    def __init__(self, file: _ScenarioFile, folder: Path, own: Roster, given: Roster, scale: str | None) -> None:
        self.entries, self.given, self.rosters = file.entries, given, [own, given]
        self.read = cache(lambda name: as_roster(STOCK_WORD if is_stock(name) else file_named(folder, name), scale))
        sought = [entry.ship for entry in file.entries if entry.kept_in is None]
        if file.roster and not (given and all(name in own or name in given for name in sought)):
            self.rosters.append(self.read(file.roster))
        has_files = any(entry.kept_in and not is_stock(entry.kept_in) for entry in file.entries)
        check_scale_has_ships(scale, has_files or any(self.rosters))

    def __call__(self, entry: CombatantBlock) -> Ship:
        if entry.kept_in is None:
            return find_ship(entry.ship, self.rosters)
        homes = {other.kept_in for other in self.entries if same_name(other.ship, entry.ship)}
        if entry.ship in self.given and len(homes) == 1:  # of two namesakes, it could stand for either
            return self.given[entry.ship]
        return find_ship(entry.ship, [self.read(entry.kept_in)], only_in=entry.kept_in)


def own_ruleset(data: dict[str, Any], folder: Path, source: str) -> Edition:
    try:
        return find_ruleset(str(data.get("ruleset", "station")), folder)
    except InputError as mistake:
        raise InputError(f"{source}: {mistake}") from None


def default_captain() -> str:
    return DEFAULT_CAPTAIN


def with_names(combatants: list[dict[str, Any]]) -> list[dict[str, Any]]:
    names = numbered([combatant["listing"].stem for combatant in combatants])
    return [combatant | {"name": name} for combatant, name in zip(combatants, names, strict=True)]


def assemble(
    setting: Mapping[str, Any],
    combatants: list[dict[str, Any]],
    captains: Captains | None,
    changes: Mapping[str, Any] | None,
    source: str = "",
) -> Scenario:
    if captains is not None:
        by_side = _captains_by_side(captains, list(dict.fromkeys(c["side"] for c in combatants)))
        combatants = [combatant | {"captain": by_side[combatant["side"]]} for combatant in combatants]
    found = {
        key: find_captain(value) if as_keyed(key).endswith(".captain") and isinstance(value, str | PathLike) else value
        for key, value in (changes or {}).items()
    }
    scenario = Scenario.of(setting, combatants, found, source)
    check_position(scenario, source)
    check_goals(scenario, source)
    return scenario


def _captains_by_side(captains: Captains, sides: list[str]) -> dict[str, Doctrine]:
    named = find_captains(captains)
    if len(named) not in (1, len(sides)):
        raise InputError(f"captains: expected one for each side ({', '.join(sides)}), or one for all.")
    return dict(zip(sides, named * len(sides), strict=False))
