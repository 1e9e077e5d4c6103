"""Reads a voyage: fights and rests in a row, through which one side sails (E8)."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from simulator.common.arguments import checked
from simulator.common.mistakes import InputError, Mistakes, hint, validated
from simulator.core import limits
from simulator.files.doctrine import Captains
from simulator.files.kinds import Kind, kind_of
from simulator.files.links import file_named
from simulator.files.roster import RosterSource
from simulator.files.scenario import load_scenario, own_ruleset
from simulator.files.toml_file import read_toml
from simulator.model.checks.goals import check_goals
from simulator.model.combatant import Combatant, named
from simulator.model.dice import NO_DICE, DiceField
from simulator.model.edits.addresses import as_keyed
from simulator.model.edits.relative import resolved
from simulator.model.fields import Block, Name, folded, same_name
from simulator.model.numbering import crews_of
from simulator.model.people.skills import Rest
from simulator.model.rules.ruleset import RulesetSource
from simulator.model.scenario import Scenario

MOST_UPGRADES = 50
_OF_A_LEG = re.compile(r"(?i)leg ?(\d{1,3})\.(.*)")


class Leg(Block):
    """A leg is a fight, or else a rest, a repair or both."""

    name: Name | None = None
    fight: str | None = None
    rest: Rest | None = None
    repair: DiceField = NO_DICE

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if self.fight and (self.rest or self.repair != NO_DICE):
            raise ValueError("a rest or a repair is a leg of its own. Put [[leg]] above it.")
        if not (self.fight or self.rest or "repair" in self.model_fields_set):
            raise ValueError('expected fight = "pirates.toml", rest = "short" or "long", or repair = "2d10".')
        return self


def _by_address(changes: Any, above: str = "") -> Any:
    """Reads `{ Gull.ac = 15 }`, which TOML takes for a table in a table, as `{ "Gull.ac" = 15 }`."""
    if not isinstance(changes, dict):
        return changes
    inner = (
        _by_address(value, f"{above}{key}.") if isinstance(value, dict) else {f"{above}{key}": value}
        for key, value in changes.items()
    )
    return {address: value for each in inner for address, value in each.items()}


class Upgrade(Block):
    name: Name
    cost: Annotated[float, Field(ge=0, allow_inf_nan=False)] | None = None
    changes: Annotated[dict[str, Any], BeforeValidator(_by_address)] = Field(alias="set")


class _VoyageFile(Block):
    side: Name | None = None
    ruleset: str | None = None
    keep_back: bool = True
    legs: tuple[Leg, ...] = Field(alias="leg", max_length=limits.LEGS, fail_fast=True)
    upgrades: tuple[Upgrade, ...] = Field((), alias="upgrade", max_length=MOST_UPGRADES, fail_fast=True)


@dataclass(frozen=True, repr=False)
class Voyage:
    """A voyage is ready to play. It never changes: `set` returns a changed copy."""

    file: Path
    side: str
    legs: tuple[Leg, ...]
    fights: dict[int, Scenario]  # by the leg's place, from 0
    upgrades: tuple[Upgrade, ...] = ()
    keep_back: bool = True
    basis: "Voyage | None" = None  # in a study, the voyage whose captains it starts from

    def __repr__(self) -> str:
        return f"<Voyage of {self.side}: {', '.join(self.names)}>"

    @property
    def names(self) -> list[str]:
        """Returns a name for each fight, which by default is its file's."""
        stems = [self.legs[at].name or Path(self.legs[at].fight or "").stem for at in self.fights]
        return [f"{stem} ({at + 1})" if stems.count(stem) > 1 else stem for at, stem in enumerate(stems)]

    @property
    def first(self) -> Scenario:
        return self.fights[0]

    @property
    def has_learners(self) -> bool:
        return any(fight.has_learners for fight in self.fights.values())

    @property
    def combatants(self) -> tuple[Combatant, ...]:
        """Returns those of its largest fight."""
        return max((fight.combatants for fight in self.fights.values()), key=len)

    @property
    def files_read(self) -> frozenset[Path]:
        return frozenset({self.file}).union(*(fight.files_read for fight in self.fights.values()))

    def own_ships(self, fight: Scenario) -> dict[str, int]:
        """Returns the number of each of the side's combatants in a fight, by the name that she is followed by."""
        return {folded(c.name): at for at, c in enumerate(fight.combatants) if same_name(c.side, self.side)}

    def place_of(self, *addresses: str) -> int:
        """Returns the place of the first fight that has what an address names, trying each; or else of the first."""
        places = (at for address in addresses for at in self._places_for(address)[0] if at in self.fights)
        return next(places, 0)

    def side_of(self, name: str) -> int:
        """Returns 0 for a ship of the side that sails, and 1 for any other."""
        return int(not same_name(self.fights[self.place_of(f"{name}.")].find(without_leg(name)).side, self.side))

    def learned_from(self, basis: "Voyage | None", adapts: bool = True) -> "Voyage":
        fights = {at: own.learned_from(basis.fights[at] if basis else None, adapts) for at, own in self.fights.items()}
        return replace(self, fights=fights, basis=basis)

    def set(self, changes: Mapping[str, Any]) -> "Voyage":
        """Returns a changed copy. A change is made in each fight that has its ship, or after "leg 2." in that leg."""
        legs, by_leg = list(self.legs), dict[int, dict[str, Any]]()
        for address, value in changes.items():
            places, rest = self._places_for(as_keyed(address))
            for at in places or [0]:  # which then says what is wrong
                if at in self.fights:
                    by_leg.setdefault(at, {})[rest] = value
                else:
                    value = resolved(rest, value, getattr(legs[at], rest, None))
                    legs[at] = legs[at].changed({rest: None if value == "none" else value}, f"leg {at + 1}")
        fights = {at: fight.set(by_leg[at]) if at in by_leg else fight for at, fight in self.fights.items()}
        for at in by_leg:
            check_goals(fights[at], f"leg {at + 1}")
        changed, found = replace(self, legs=tuple(legs), fights=fights), Mistakes()
        for fault in changed._faults():
            found.add(fault)
        found.check()
        return changed

    def _places_for(self, address: str) -> tuple[list[int], str]:
        if own := _OF_A_LEG.fullmatch(address):
            if not 1 <= int(own[1]) <= len(self.legs):
                raise InputError(f"{address}: the voyage has {len(self.legs)} legs, with its rests.")
            return [int(own[1]) - 1], own[2]
        return [at for at, fight in self.fights.items() if _bears_on(fight, address)], address

    def _faults(self) -> Iterator[str]:
        seen: dict[str, tuple[int, Any]] = {}
        for at, fight in self.fights.items():
            where, own = f"leg {at + 1}: {self.legs[at].fight}", self.own_ships(fight)
            if not own:
                yield f'{where}: has no side "{self.side}". {hint(self.side, fight.sides)}'
            for name, index in own.items():
                combatant, design = fight.combatants[index], fight.designs[index]
                people = [(c.name, c.count, c.hp, c.slots, [*c.skills]) for c in crews_of(design)]
                first, build = seen.setdefault(name, (at, (design.hull * fight.point(design), people)))
                if build != (design.hull * fight.point(design), people):
                    yield (
                        f"{where}: its {combatant.name} has another hull or crew than that of leg {first + 1}. "
                        "Take her from one roster in both, or give the two ships different names."
                    )
                if first < at and (fight.round > 1 or fight.order or not combatant.is_untouched):
                    yield f"{where}: starts in mid-fight, but {combatant.name} comes to it as the last fight left her."


def _bears_on(fight: Scenario, address: str) -> bool:
    if "." not in address or address.startswith("rules."):
        return True
    owners = [address[:at] for at, letter in enumerate(address) if letter == "."]
    if any(named(fight.combatants, owner) for owner in owners):
        return True
    is_of_a_goal = address.lower().startswith("goal")
    return bool(fight.goals) if is_of_a_goal else not fight.is_of_a_ship(address)


def without_leg(address: str) -> str:
    return own[2] if (own := _OF_A_LEG.fullmatch(address.strip())) else address.strip()


def is_voyage(path: str | PathLike[str]) -> bool:
    path = Path(path)
    return path.suffix.lower() == ".toml" and path.is_file() and kind_of(read_toml(path)) is Kind.VOYAGE


@checked
def load_voyage(
    path: str | PathLike[str],
    *,
    ruleset: RulesetSource | None = None,
    roster: RosterSource = None,
    captains: Captains | None = None,
    changes: Mapping[str, Any] | None = None,
    scale: str | None = None,
) -> Voyage:
    """Reads a voyage file and its fights. Each option is as for `load_scenario`, and holds for every fight."""
    data, folder = read_toml(Path(path)), Path(path).parent
    if (kind := kind_of(data)) not in (Kind.VOYAGE, Kind.OTHER_TOML):
        raise InputError(f'{path}: is {kind.words}. A voyage has [[leg]] blocks, as in fight = "pirates.toml".')
    file = validated(_VoyageFile, data, str(path))
    if not (file.legs and file.legs[0].fight):
        raise InputError(f'{path}: a voyage begins with a fight, as in [[leg]] and then fight = "pirates.toml".')
    ruleset = own_ruleset(data, folder, str(path)) if ruleset is None and file.ruleset else ruleset
    fights, found = dict[int, Scenario](), Mistakes(str(path))
    for at, leg in ((at, leg) for at, leg in enumerate(file.legs) if leg.fight):
        with found.noting(f"leg {at + 1}"):
            own = file_named(folder, leg.fight)
            own = own if own.suffix else own.with_suffix(".toml")
            fights[at] = load_scenario(own, ruleset=ruleset, roster=roster, captains=captains, scale=scale)
    found.check()
    side = file.side or fights[0].party or fights[0].sides[0]
    side = next((own for own in fights[0].sides if same_name(own, side)), side)
    with found.noting():
        voyage = Voyage(Path(path).resolve(), side, file.legs, fights, file.upgrades, file.keep_back).set(changes or {})
    found.check()
    for at, upgrade in enumerate(file.upgrades):
        with found.noting(f'upgrade "{upgrade.name}"'):
            if not upgrade.changes:
                raise InputError('set: expected what it changes, as in set = { "Gull.ac" = "+1" }.')
            if any(same_name(upgrade.name, other.name) for other in file.upgrades[:at]):
                raise InputError("another has that name. Give each its own.")
            voyage.set(upgrade.changes)
    found.check()
    return voyage
