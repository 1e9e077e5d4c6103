"""Reads a brief, with the ships and the fights that it names."""

from collections.abc import Mapping
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

from simulator.common.mistakes import InputError, Mistakes, keys_of, validated
from simulator.core import limits
from simulator.files.brief_blocks import AimBlock, BriefFile
from simulator.files.doctrine import Captains
from simulator.files.fleets import fleet_in
from simulator.files.kinds import Kind, kind_of
from simulator.files.links import STOCK_WORD, file_named, is_stock
from simulator.files.roster import Roster, RosterSource, as_roster, check_scale_has_ships, find_ship, stock_fleet
from simulator.files.scenario import load_scenario
from simulator.files.toml_file import read_toml
from simulator.model.changing import keys_for
from simulator.model.combatant import Combatant
from simulator.model.edits.addresses import addressed
from simulator.model.fields import RulesetName
from simulator.model.rules.ruleset import Edition, RulesetSource, find_ruleset
from simulator.model.scenario import Scenario
from simulator.model.setting import Setting
from simulator.model.ship import Ship

BriefSource = str | PathLike[str] | Mapping[str, Any]


@dataclass(frozen=True, repr=False)
class Brief:
    source: str
    file: BriefFile
    roster: Roster
    fleets: tuple[Scenario, ...]  # by ruleset, each ship that the brief is about, on a side of her own
    designs: tuple[str, ...]  # those of them whose duels `rounds` and `draws` are about
    settings: tuple[tuple[Scenario, ...], ...]  # by [[aim]] and ruleset: its fight or, for a duel, the fleet

    @property
    def ships(self) -> dict[str, Ship]:
        return {combatant.name: combatant.ship for combatant in self.fleets[0].combatants}

    @property
    def rulesets(self) -> tuple[RulesetName, ...]:
        """Returns the texts under which any of its aims may be played."""
        played = [scenario for own in self.settings for scenario in own]
        is_of_duels = self.file.tiers or self.file.rounds or self.file.draws is not None or not played
        return tuple(dict.fromkeys(scenario.ruleset for scenario in [*self.fleets * bool(is_of_duels), *played]))

    def sailing(self, scenario: Scenario, name: str) -> list[Combatant]:
        """Returns the combatants who sail this ship of the brief, and not a namesake from another file."""
        ship = self.fleets[0].find(name).listed.ship
        return [c for c in scenario.combatants if _is_same(c.listed.ship, ship)]


def _is_same(one: Ship, other: Ship) -> bool:
    return (one.name, one.origin.path) == (other.name, other.origin.path)


def load_brief(
    brief: BriefSource,
    ruleset: RulesetSource | None = None,
    roster: RosterSource = None,
    captains: Captains | None = None,
    changes: Mapping[str, Any] | None = None,
    scale: str | None = None,
) -> Brief:
    """Reads a brief from its file, or from a dict of the same keys. Each option that is given overrides it."""
    if isinstance(brief, Mapping):
        source, folder, data = "brief", Path(), dict(brief)
    else:
        source, folder, data = str(brief), Path(brief).parent, read_toml(Path(brief))
    if (kind := kind_of(data)) not in (Kind.BRIEF, Kind.OTHER_TOML):
        raise InputError(f"{source}: holds {kind.words}, and no brief. A brief has tiers, rounds or [[aim]] blocks.")
    if data.keys() >= {"ruleset", "rulesets"}:
        raise InputError(f'{source}: has both "ruleset" and "rulesets". Delete one.')
    file = validated(BriefFile, data | {"ruleset": "station"}, source)
    try:
        named = [ruleset] if ruleset else file.rulesets or [str(data.get("ruleset", "station"))]
        editions = list(dict.fromkeys(find_ruleset(each, Path() if ruleset else folder) for each in named))
        if roster is None and file.roster:
            roster = STOCK_WORD if is_stock(file.roster) else file_named(folder, file.roster)
        known = as_roster(roster, scale)
        check_scale_has_ships(scale, known)
        return _Loader(source, folder, file, known, editions, bool(ruleset), captains, changes or {}).brief()
    except InputError as mistake:
        raise InputError(f"{source}: {mistake}", mistake.places) from None


@dataclass
class _Loader:
    source: str
    folder: Path
    file: BriefFile
    roster: Roster
    editions: list[Edition]
    is_overridden: bool  # whether the ruleset was given as an option
    captains: Captains | None
    changes: Mapping[str, Any]

    def brief(self) -> Brief:
        file = self.file
        fights = {aim: self._fights(aim, aim.fight) for aim in file.aims if aim.fight is not None}
        met = {c.ship.name: c.listed.ship for own in fights.values() for fight in own for c in fight.combatants}
        rosters = [self.roster, as_roster(met)]
        duellists = [name for aim in file.aims if aim.ship for name in (aim.ship, *aim.against)]
        tiered, found = [name for tier in file.tiers for name in tier], Mistakes()
        for name in dict.fromkeys([*tiered, *duellists]):
            with found.noting():
                find_ship(name, rosters)
        found.check()
        designs = [find_ship(name, rosters) for name in tiered or self.roster]
        designs += [find_ship(name, rosters) for name in duellists if not file.tiers and not self.roster]
        designs = designs or list((met or stock_fleet()).values())
        others = (find_ship(name, rosters) for name in (*duellists, *met))
        ships = {ship.name: ship for ship in (*designs, *others)}
        # The roster's ships may be named in `keep`. Its order gives each duel the dice that it has in a league.
        ships = {name: ship for name, ship in self.roster.items() if len(self.roster) <= limits.COMBATANTS} | ships
        if len(ships) > limits.COMBATANTS:
            raise InputError(f"it is about {len(ships)} ships, and {limits.COMBATANTS} is the limit.")
        fleets = tuple(self._fleet(edition, list(ships.values())) for edition in self.editions)
        settings = tuple(
            tuple(self._changed(fight, fleets[0]) for fight in fights[aim])
            if aim in fights
            else tuple(self._fleet(edition, list(ships.values())) for edition in self._editions_of(aim))
            if aim.ruleset
            else fleets
            for aim in file.aims
        )
        names = tuple(name for name in ships if any(name == design.name for design in designs))
        return Brief(self.source, file, self.roster, fleets, names, settings)

    def _editions_of(self, aim: AimBlock) -> list[Edition]:
        return [find_ruleset(aim.ruleset, self.folder)] if aim.ruleset and not self.is_overridden else self.editions

    def _fleet(self, edition: Edition, ships: list[Ship]) -> Scenario:
        setting = {key: getattr(self.file, name) for key, name in keys_of(Setting).items()}
        return fleet_in(setting | keys_for(edition), ships, self.captains, self.changes)

    def _fights(self, aim: AimBlock, name: str) -> list[Scenario]:
        """Returns an aim's fight under each ruleset. If the brief has just one, a fight keeps any of its own."""
        path = file_named(self.folder, name)
        keeps_own = "ruleset" in read_toml(path) and not (self.is_overridden or aim.ruleset or self.file.rulesets)
        return [
            load_scenario(path, ruleset=edition, roster=self.roster or None, captains=self.captains)
            for edition in ([None] if keeps_own else self._editions_of(aim))
        ]

    def _changed(self, fight: Scenario, fleet: Scenario) -> Scenario:
        """Returns the fight with the changes to the rules, and with those to the ships that are in it."""
        own = {key: value for key, value in self.changes.items() if key.startswith("rules.") or key == "max_rounds"}
        for address in filter(fleet.is_of_a_ship, self.changes):
            names, path = addressed(fleet.combatants, address)
            ships = [fleet.find(name).listed.ship for name in names]
            meant = (c for c in fight.combatants if any(_is_same(c.listed.ship, ship) for ship in ships))
            own |= {f"{combatant.name}.{path}": self.changes[address] for combatant in meant}
        return fight.set(own) if own else fight
