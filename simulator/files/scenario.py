"""Scenarios: from a TOML file, or from two ships."""

from collections import Counter
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from simulator.files.doctrine import CaptainSource, find_captain
from simulator.files.roster import Roster, RosterSource, as_roster, find_ship, misstated_averages, stock_fleet
from simulator.files.toml_file import read_toml
from simulator.model.combatant import DEFAULT_CAPTAIN, Start
from simulator.model.fields import Name, Whole
from simulator.model.mistakes import InputError, keys_of, validated
from simulator.model.scenario import Scenario, Setting
from simulator.model.ship import Ship
from strategies import limits
from strategies.doctrine import Doctrine


class _Entry(Start):
    side: Name
    ship: Name
    captain: str = DEFAULT_CAPTAIN
    name: Name | None = None
    count: Annotated[Whole, Field(ge=1, le=limits.COMBATANTS)] = 1


class _ScenarioFile(Setting):
    roster: str | None = None
    ships: tuple[Ship, ...] = Field((), alias="ship", max_length=limits.ROSTER)
    entries: tuple[_Entry, ...] = Field((), alias="combatant", max_length=limits.COMBATANTS)


def load_scenario(
    path: str | PathLike[str],
    *,
    ruleset: str | None = None,
    roster: RosterSource = None,
    captains: Sequence[CaptainSource] | None = None,
    changes: Mapping[str, Any] | None = None,
) -> Scenario:
    """Reads a scenario file. Each option that is given overrides the file.

    `captains` names one captain for each side, and `changes` is as for `Scenario.set`.
    """
    source, folder = str(path), Path(path).parent
    data = read_toml(Path(path))
    file = validated(_ScenarioFile, data, source)
    if not file.entries:
        raise InputError(
            f"{source}: has no [[combatant]] blocks, so it is no scenario. "
            "To play two ships of a roster, name them and pass the file as --roster."
        )
    if roster is None and file.roster:
        roster = folder / file.roster.replace("\\", "/")
    rosters = Roster(file.ships, Path(path), misstated_averages(data.get("ship", ()))), as_roster(roster)
    sides: dict[str, str] = {}
    combatants: list[dict[str, Any]] = []
    for number, entry in enumerate(file.entries, 1):
        try:
            found = {"ship": find_ship(entry.ship, *rosters), "captain": find_captain(entry.captain, folder)}
        except InputError as mistake:
            raise InputError(f"{source}: combatant {number}: {mistake}") from None
        start = {key: getattr(entry, key) for key in Start.model_fields}
        side = sides.setdefault(entry.side.casefold(), entry.side)
        combatants += [start | found | {"side": side, "name": entry.name}] * entry.count
    setting = {key: getattr(file, name) for key, name in keys_of(Setting).items()}
    setting["ruleset"] = ruleset or file.ruleset
    setting["written_for"] = file.ruleset if "ruleset" in data else setting["ruleset"]
    setting["sources"] = _files(Path(path), rosters[1].source, *(folder / entry.captain for entry in file.entries))
    used = [combatant["ship"].name for combatant in combatants]
    setting["remarks"] = rosters[0].remarks_on(used) + rosters[1].remarks_on(
        name for name in used if name not in rosters[0]
    )
    return _assemble(setting, _numbered(combatants), captains, changes, source)


def duel(
    first: str | Ship,
    second: str | Ship,
    *,
    ruleset: str = "station",
    captains: Sequence[CaptainSource] | None = None,
    roster: RosterSource = None,
    changes: Mapping[str, Any] | None = None,
) -> Scenario:
    """Two ships on the open sea, each on a side named after it. Names come from `roster` or the stock fleet."""
    return fleet((first, second), ruleset=ruleset, captains=captains, roster=roster, changes=changes)


def fleet(
    names: Sequence[str | Ship] = (),
    *,
    ruleset: str = "station",
    captains: Sequence[CaptainSource] | None = None,
    roster: RosterSource = None,
    changes: Mapping[str, Any] | None = None,
) -> Scenario:
    """The named ships, or all of `roster` or else of the stock fleet, each on a side of its own.

    Studies of a whole roster draw their duels from this.
    """
    known = as_roster(roster)
    ships = [
        ship if isinstance(ship, Ship) else find_ship(ship, known)
        for ship in names or (known or stock_fleet()).values()
    ]
    if not 2 <= len(ships) <= limits.COMBATANTS:
        wanted = "at least 2 ships" if len(ships) < 2 else f"at most {limits.COMBATANTS} ships, which is the limit"
        raise InputError(f"expected {wanted}, but got {len(ships)}.")
    combatants = _numbered([{"ship": ship, "captain": DEFAULT_CAPTAIN, "name": None} for ship in ships])
    sided = [combatant | {"side": combatant["name"]} for combatant in combatants]
    setting: dict[str, Any] = {"ruleset": ruleset, "written_for": ruleset, "sources": _files(known.source)}
    setting["remarks"] = known.remarks_on(ship.name for ship in ships)
    return _assemble(setting, sided, captains, changes)


def _files(*named: object) -> tuple[Path, ...]:
    return tuple(Path(name).resolve() for name in named if isinstance(name, str | PathLike) and Path(name).is_file())


def _numbered(combatants: list[dict[str, Any]]) -> list[dict[str, Any]]:
    names = [combatant["name"] or combatant["ship"].name for combatant in combatants]
    totals = Counter(names)
    return [
        combatant | {"name": f"{name} {names[: at + 1].count(name)}" if totals[name] > 1 else name}
        for at, (combatant, name) in enumerate(zip(combatants, names, strict=True))
    ]


def _assemble(
    setting: dict[str, Any],
    combatants: list[dict[str, Any]],
    captains: Sequence[CaptainSource] | None,
    changes: Mapping[str, Any] | None,
    source: str = "",
) -> Scenario:
    setting["sources"] += _files(
        *(captains or ()), *(value for key, value in (changes or {}).items() if key.endswith(".captain"))
    )
    if captains is not None:
        by_side = _captains_by_side(captains, list(dict.fromkeys(c["side"] for c in combatants)))
        combatants = [combatant | {"captain": by_side[combatant["side"]]} for combatant in combatants]
    found = {key: find_captain(value) if key.endswith(".captain") else value for key, value in (changes or {}).items()}
    return Scenario.of(setting, combatants, found, source)


def _captains_by_side(captains: Sequence[CaptainSource], sides: list[str]) -> dict[str, Doctrine]:
    named = [captains] if isinstance(captains, str) else list(captains)
    if len(named) not in (1, len(sides)):
        raise InputError(f"captains: expected one for each side ({', '.join(sides)}), or one for all.")
    return dict(zip(sides, map(find_captain, named * len(sides)), strict=False))
