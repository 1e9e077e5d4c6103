"""Reads the rules, ships and captains that a study of a whole fleet takes over from one fight."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from simulator.common.mistakes import keys_of, validated
from simulator.common.words import listed
from simulator.files.doctrine import load_doctrine
from simulator.files.links import blocks_of, file_named, is_stock
from simulator.files.model_keys import ship_table
from simulator.files.roster import Roster, as_roster, load_roster
from simulator.files.scenario import load_scenario
from simulator.files.toml_file import read_toml
from simulator.model.changing import keys_for
from simulator.model.combatant import Combatant
from simulator.model.fields import same_name
from simulator.model.origin import STOCK
from simulator.model.scenario import Scenario
from simulator.model.setting import Setting
from simulator.model.ship import Ship
from strategies.doctrine import Doctrine

FightFile = str | PathLike[str] | None
_WORDS = {"hull_now": "a start at {} hull", "surrender_at": "surrender at {}", "flee_at": "flight at {}"}


class Terms:
    """The terms of a fight are all of it but its map, its goals and who meets whom."""

    def __init__(self, path: str | PathLike[str], scale: str | None = None) -> None:
        self.path, self.scale, self.keys = Path(path), scale, read_toml(Path(path))
        self.scenario = load_scenario(path, scale=scale)
        cast = self.scenario.combatants
        self.party = [c for c in cast if c.side == (self.scenario.party or cast[0].side)]
        self.enemies = [c for c in cast if c.side != self.party[0].side]

    @property
    def setting(self) -> dict[str, Any]:
        own = {key: self.scenario.written()[key] for key in keys_of(Setting).keys() - {"obstacle", "zone", "goal"}}
        return own | keys_for(self.scenario.edition)

    @cached_property
    def ships(self) -> Roster:
        """Returns the ships that sail in the fight, then the others in its file and its rosters."""
        found: dict[str, Ship] = {}
        for ship in (*map(self.ship_of, self.scenario.combatants), *self._in_its_files()):
            found.setdefault(ship.name.casefold(), ship)
        return Roster(found.values(), self.path)

    def ship_of(self, combatant: Combatant) -> Ship:
        ship, name = combatant.ship, told_apart(combatant, self.scenario.combatants)
        if name == ship.name:
            return ship
        return validated(Ship, ship_table(ship) | {"name": name}).with_origin(ship.origin)

    def _in_its_files(self) -> Iterator[Ship]:
        yield from load_roster(self.path, self.scale).values() if self.keys.get("ship") else ()
        named = [self.keys.get("roster"), *(block.get("from") for block in blocks_of(self.keys, "combatant"))]
        for name in dict.fromkeys(name for name in named if name and not is_stock(name)):
            yield from as_roster(file_named(self.path.parent, name), self.scale).values()

    @property
    def fleet(self) -> Roster:
        """Returns the fight's `ships`, or an empty roster if they are all stock ones."""
        return self.ships if any(ship.origin.source != STOCK for ship in self.ships.values()) else Roster()

    @property
    def captains(self) -> list[str] | None:
        """Returns the party's and the enemies' captains, as names or files, or None if it names neither."""
        blocks, firsts = blocks_of(self.keys, "combatant"), (self.party[0], self.enemies[0])
        written = [blocks[combatant.listed.block].get("captain") for combatant in firsts]
        files = [file_named(self.path.parent, name) for name in written]
        names = [str(file) if file.is_file() else c.captain.name for file, c in zip(files, firsts, strict=True)]
        return names if any(written) else None

    def marks_for(self, ship: Ship, among: Sequence[Combatant], keys: Sequence[str]) -> dict[str, Any]:
        """Returns the ship's hull marks among these combatants or, if she is not one, those all share."""
        meant = [c for c in among if same_name(self.ship_of(c).name, ship.name)][:1] or among
        shares = {key: {(mark := getattr(c, key)) and mark.as_share(c.ship) for c in meant} for key in keys}
        return {key: found.pop() if len(found) == 1 else None for key, found in shares.items()}

    def note_on(self, combatants: Sequence[Combatant]) -> str:
        """Returns a sentence on the rules, effects and hull marks that these combatants take from the fight."""
        names: dict[str, list[str]] = {}
        for combatant in combatants:
            for key, words in _WORDS.items():
                if mark := getattr(combatant, key):
                    names.setdefault(words.format(mark), []).append(combatant.name)
        marks = [f"{words} for {'all' if len(own) == len(combatants) else listed(own)}" for words, own in names.items()]
        return f"This is played on the open sea, with the {listed(['rules', 'effects', *marks])} of {self.path}."


def captains_files(path: Path, scenario: Scenario) -> dict[Doctrine, Path]:
    """Returns the file of each captain of the scenario that the fight in `path` names by one."""
    named = (file_named(path.parent, block.get("captain")) for block in blocks_of(read_toml(path), "combatant"))
    files = {load_doctrine(file): file.resolve() for file in named if file.is_file()}
    return {c.captain: files[c.captain] for c in scenario.combatants if c.captain in files}


def told_apart(combatant: Combatant, cast: Sequence[Combatant]) -> str:
    """Returns her design's name or, if an earlier and different design has that name, her own as a combatant."""
    ship = combatant.ship
    if ship == next(other.ship for other in cast if same_name(other.ship.name, ship.name)):
        return ship.name
    return combatant.name if same_name(combatant.listed.stem, ship.name) else combatant.listed.stem
