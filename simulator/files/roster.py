"""Rosters: TOML files of `[[ship]]` blocks, and the stock fleet."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import Field

from simulator.files.toml_file import read_toml
from simulator.model.dice import Dice
from simulator.model.fields import RULESETS, Block, same_name
from simulator.model.mistakes import InputError, hint, validated
from simulator.model.ship import Ship
from strategies import limits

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

    def remarks_on(self, names: Iterable[str]) -> tuple[str, ...]:
        return tuple(
            remark for name in dict.fromkeys(names) for remark in self.remarks if remark.startswith(f"{name}: ")
        )

    def __repr__(self) -> str:
        return f"Roster({', '.join(self)})"


RosterSource = str | PathLike[str] | Mapping[str, Ship] | None


class _RosterFile(Block):
    ships: tuple[Ship, ...] = Field((), alias="ship", max_length=limits.ROSTER)


def load_roster(path: str | PathLike[str]) -> Roster:
    """The ships of a roster or scenario file, or of a file in any format that `import` reads."""
    if Path(path).suffix.lower() not in ("", ".toml"):
        from simulator.files.imports import read_ships

        read = read_ships(Path(path))
        remarks = [f"{ship.name}: {remark}." for ship in read.ships for remark in ship.origin.remarks]
        return Roster(read.ships, Path(path), (*remarks, *read.remarks))
    data = read_toml(Path(path))
    if "combatant" in data:
        data = {"ship": data.get("ship", ())}
    ships = validated(_RosterFile, data, str(path)).ships
    if not ships:
        raise InputError(f"{path}: holds no ships; expected at least one [[ship]] block.")
    return Roster(ships, Path(path), misstated_averages(data["ship"]))


def misstated_averages(blocks: Iterable[Any]) -> Iterator[str]:
    """In `[[ship]]` blocks that are known to be valid."""
    for block in blocks:
        for table in (block, *(block.get(ruleset, {}) for ruleset in RULESETS)):
            for weapon in table.get("weapon", ()):
                if remark := Dice.misstated(weapon["damage"]):
                    yield f"{block['name']}: {weapon['name']}: {remark}."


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
    """Whether a table has the columns of one, whatever else may be wrong with it."""
    from simulator.files.imports.delimited import has_ship_columns

    return path.is_file() and has_ship_columns(path)
