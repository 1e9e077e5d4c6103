"""Reads rosters, which are TOML files of `[[ship]]` blocks, and the stock fleet."""

import tomllib
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from os import PathLike
from pathlib import Path
from typing import Any

from pydantic import Field

from simulator.common.arguments import checked
from simulator.common.files_read import FromFiles
from simulator.common.mistakes import InputError, hint, validated
from simulator.core import limits
from simulator.core.reprs import shortened
from simulator.files.kinds import Kind, kind_of
from simulator.files.links import is_stock
from simulator.files.toml_file import read_toml
from simulator.model.dice import Dice
from simulator.model.edits.addresses import as_keyed, changed_ship
from simulator.model.fields import RULESETS, Block, Scale, same_name
from simulator.model.origin import NO_CREW, STOCK, Origin
from simulator.model.rules.ruleset import find_ruleset
from simulator.model.ship import FEWEST_SAILORS, Ship

STOCK_FLEET = Path(__file__).with_name("stock_fleet.toml")


class Roster(Mapping[str, Ship], FromFiles):
    """A roster holds ships by name, and finds them in any letter case."""

    def __init__(
        self,
        ships: Iterable[Ship] = (),
        source: Path | None = None,
        left_out: Iterable[str] = (),
        skipped: Mapping[str, str] | None = None,
    ) -> None:
        """Holds the ships. `left_out` has sentences on the file's other contents, and `skipped` why entries fail."""
        self.source, self.left_out, self.skipped = source, tuple(left_out), dict(skipped or {})
        self._ships: dict[str, Ship] = {}
        for ship in ships:
            if self._ships.setdefault(ship.name.casefold(), ship) is not ship:
                where = f"{source}: " if source else ""
                raise InputError(f'{where}two ships are named "{ship.name}"; give each its own name.')

    @property
    def remarks(self) -> tuple[str, ...]:
        """Returns sentences on what was assumed, converted, dropped or skipped in reading the ships."""
        return (*(remark for ship in self.values() for remark in ship.remarks), *self.left_out)

    def with_scale(self, scale: str | None) -> "Roster":
        """Returns the roster with this scale for each ship whose file does not state one."""
        if scale is None:
            return self
        stated = validated(_Scale, {"scale": scale}).scale
        return Roster((ship.with_scale(stated) for ship in self.values()), self.source, self.left_out, self.skipped)

    @checked
    def set(self, changes: Mapping[str, Any], ruleset: str = "station") -> "Roster":
        """Returns a changed copy, given {"Sloop.hull": 70, "Sloop.Cannon.damage": "+1"} or the like.

        A value that a ship has apart for each ruleset is changed under `ruleset`, unless its key names one.
        """
        played, ships = find_ruleset(ruleset).base, dict(self)
        for address, value in changes.items():
            keyed = as_keyed(address)
            dot = next((at for at in reversed(range(len(keyed))) if keyed[at] == "." and keyed[:at] in self), None)
            if dot is None:
                owner = address.partition(".")[0]
                raise InputError(f'{address}: there is no ship named "{owner}" in this roster. {hint(owner, self)}')
            name = self[keyed[:dot]].name
            try:
                ships[name] = changed_ship(ships[name], played, keyed[dot + 1 :], value)
            except InputError as mistake:
                raise InputError(f"{address}: {mistake}") from None
        return Roster(ships.values(), self.source, self.left_out, self.skipped)

    @checked
    def save(self, path: str | PathLike[str], force: bool = False) -> None:
        """Writes the ships as a roster. With `force`, one that is there is edited in place, and keeps its others."""
        _writer[0](self.values(), Path(path), force)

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
        return f"Roster({shortened(', '.join(self))})"


_writer: list[Callable[[Iterable[Ship], Path, bool], object]] = []


def plug_in_writer(write: Callable[[Iterable[Ship], Path, bool], object]) -> None:
    """Registers the writer of rosters, which itself reads them."""
    _writer[:] = [write]


ShipSources = Sequence[str | Ship] | Roster
RosterSource = str | PathLike[str] | Mapping[str, Ship] | None


class _RosterFile(Block):
    ships: tuple[Ship, ...] = Field((), alias="ship", max_length=limits.ROSTER, fail_fast=True)


class _Scale(Block):
    scale: Scale


@checked
def load_roster(path: str | PathLike[str], scale: str | None = None) -> Roster:
    """Returns the ships of a roster or scenario file, or of a file in any format that `import` reads.

    `scale` is given to each ship that states none.
    """
    if Path(path).suffix.lower() not in ("", ".toml"):
        from simulator.files.imports import read_ships

        read = read_ships(Path(path))
        return Roster(read.ships, Path(path), read.remarks, read.skipped).with_scale(scale)
    data = read_toml(Path(path))
    if kind_of(data) is Kind.BRIEF and "ship" not in data:
        raise InputError(f"{path}: is a brief, and no roster. Name the roster that it is for.")
    if kind_of(data) is Kind.VOYAGE and "ship" not in data:
        raise InputError(f"{path}: is a voyage, and no roster. Sail it with: navalsim voyage {path}")
    if "combatant" in data:
        data = {"ship": data.get("ship", ())}
    ships = validated(_RosterFile, data, str(path)).ships
    if not ships:
        raise InputError(f"{path}: holds no ships; expected at least one [[ship]] block.")
    return roster_of(ships, data["ship"], Path(path)).with_scale(scale)


def roster_of(ships: Iterable[Ship], blocks: Iterable[Any], path: Path) -> Roster:
    """Returns a TOML file's ships as a roster, each with the remarks on her `[[ship]]` block."""
    source, whole = str(path), path.resolve()
    pairs = zip(ships, blocks, strict=True)
    return Roster(
        (ship.with_origin(Origin(source, whole, tuple(dict.fromkeys(_remarks(ship, block))))) for ship, block in pairs),
        path,
    )


def _remarks(ship: Ship, block: Any) -> Iterator[str]:
    yield from block.get("remarks", ())
    for table in (block, *(block.get(ruleset, {}) for ruleset in RULESETS)):
        for weapon in table.get("weapon", ()):
            if remark := Dice.misstated(weapon["damage"]):
                yield f"{weapon['name']}: {remark}"
    if any(not design.states_crew and design.hands > FEWEST_SAILORS for design in map(ship.under, RULESETS)):
        yield NO_CREW


@cache
def stock_fleet() -> Roster:
    ships = validated(_RosterFile, tomllib.loads(STOCK_FLEET.read_text(encoding="utf-8"))).ships
    return Roster(ship.with_origin(Origin(STOCK)) for ship in ships)


def as_roster(source: RosterSource, scale: str | None = None) -> Roster:
    if source is None:
        return Roster()
    if isinstance(source, Mapping):
        return (source if isinstance(source, Roster) else Roster(source.values())).with_scale(scale)
    return stock_fleet() if is_stock(source) else load_roster(source, scale)


def check_scale_has_ships(scale: str | None, has_ships: object) -> None:
    if scale is not None and not has_ships:
        raise InputError("--scale is for ships of your own, and the stock ones state theirs. Pass --roster too.")


def find_ship(name: str, rosters: Iterable[Roster], only_in: str = "") -> Ship:
    """Returns the named ship from the first of `rosters` that has her, or else, unless `only_in`, the stock fleet."""
    known: list[str] = []
    for roster in chain(rosters, [] if only_in else [stock_fleet()]):
        if name in roster:
            return roster[name]
        for entry, why in roster.skipped.items():
            if same_name(entry, name):
                raise InputError(f'{roster.source}: "{entry}" could not be read: {why.rstrip(".")}.')
        known += roster
    where = f" in {STOCK if is_stock(only_in) else only_in}" if only_in else ""
    raise InputError(f'there is no ship named "{name}"{where}. {hint(name, known)}')
