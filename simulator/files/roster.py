"""Rosters: TOML files of `[[ship]]` blocks, and the stock fleet."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from os import PathLike
from pathlib import Path

from pydantic import Field

from simulator.files.toml_file import read_toml
from simulator.model.fields import Block, same_name
from simulator.model.mistakes import InputError, hint, validated
from simulator.model.ship import Ship

STOCK_FLEET = Path(__file__).with_name("stock_fleet.toml")


class Roster(Mapping[str, Ship]):
    """Ships by name, in any letter case. `remarks` lists what was assumed, converted or dropped in reading them."""

    def __init__(self, ships: Iterable[Ship] = (), source: Path | None = None, remarks: Iterable[str] = ()) -> None:
        self.source, self.remarks = source, tuple(remarks)
        self._ships: dict[str, Ship] = {}
        for ship in ships:
            if self._ships.setdefault(ship.name.casefold(), ship) is not ship:
                where = f"{source}: " if source else ""
                raise InputError(f'{where}two ships are named "{ship.name}"; give each its own name.')

    def __getitem__(self, name: str) -> Ship:
        found = self._ships.get(name.casefold())
        found = found or next((ship for ship in self._ships.values() if same_name(ship.name, name)), None)
        if found is None:
            raise KeyError(name)
        return found

    def __iter__(self) -> Iterator[str]:
        return (ship.name for ship in self._ships.values())

    def __len__(self) -> int:
        return len(self._ships)

    def __repr__(self) -> str:
        return f"Roster({', '.join(self)})"


RosterSource = str | PathLike[str] | Mapping[str, Ship] | None


class _RosterFile(Block):
    ships: tuple[Ship, ...] = Field((), alias="ship")


def load_roster(path: str | PathLike[str]) -> Roster:
    """The ships of a roster file, or those that stand in a scenario file."""
    data = read_toml(Path(path))
    if "combatant" in data:
        data = {"ship": data.get("ship", ())}
    ships = validated(_RosterFile, data, str(path)).ships
    if not ships:
        raise InputError(f"{path}: holds no ships; expected at least one [[ship]] block.")
    return Roster(ships, Path(path))


@cache
def stock_fleet() -> Roster:
    return load_roster(STOCK_FLEET)


def as_roster(source: RosterSource) -> Roster:
    if source is None:
        return Roster()
    if isinstance(source, Roster):
        return source
    return Roster(source.values()) if isinstance(source, Mapping) else load_roster(source)


def find_ship(name: str, *rosters: Roster) -> Ship:
    """From the first of `rosters` that has it, or else from the stock fleet."""
    for roster in rosters:
        if name in roster:
            return roster[name]
    if name in stock_fleet():
        return stock_fleet()[name]
    known = [ship for roster in (*rosters, stock_fleet()) for ship in roster]
    raise InputError(f'there is no ship named "{name}". {hint(name, known)}')


def looks_like_roster(path: Path) -> bool:
    return path.suffix.lower() == ".toml"
