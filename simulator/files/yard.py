"""Reads yard files, which hold hulls, parts and a budget."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Any

from pydantic import Field

from simulator.common.mistakes import InputError, Mistakes, keys_of, validated
from simulator.core import limits
from simulator.files.doctrine import Captains
from simulator.files.fleets import fleet_in
from simulator.files.roster import roster_of
from simulator.files.scenario import own_ruleset
from simulator.files.toml_file import read_toml
from simulator.model.changing import keys_for
from simulator.model.fields import Block, same_name
from simulator.model.parts import Hull, Mounts, Part, Price, built
from simulator.model.rules.ruleset import RulesetSource, find_ruleset
from simulator.model.scenario import Scenario
from simulator.model.setting import Setting
from simulator.model.ship import Ship

MOST_PARTS = 200


class _YardFile(Setting):
    budget: Price | None = None
    ships: tuple[Ship, ...] = Field((), alias="ship", max_length=limits.COMBATANTS, fail_fast=True)
    parts: tuple[Part, ...] = Field((), alias="part", max_length=MOST_PARTS, fail_fast=True)


class _Fittings(Block):
    mounts: Mounts = Mounts()


class _Budget(Block):
    budget: Price


@dataclass(frozen=True)
class Yard:
    path: Path
    fleet: Scenario  # the bare hulls, under the yard's rules
    hulls: tuple[Hull, ...]
    parts: tuple[Part, ...]
    budget: float

    @property
    def items(self) -> tuple[Hull | Part, ...]:
        return (*self.hulls, *self.parts)


def load_yard(
    path: Path,
    budget: float | None = None,
    ruleset: RulesetSource | None = None,
    captains: Captains | None = None,
    changes: Mapping[str, Any] | None = None,
    scale: str | None = None,
) -> Yard:
    """Reads a yard file. Each option that is given overrides the file."""
    source, data = str(path), read_toml(path)
    if unwanted := next((key for key in ("combatant", "goal", "zone") if key in data), None):
        raise InputError(f"{source}: a yard holds [[ship]] and [[part]] blocks, and no [[{unwanted}]].")
    own, blocks = own_ruleset(data, path.parent, source), data.get("ship", ())
    bare = [_bare(block) for block in blocks] if isinstance(blocks, list) else blocks
    file = validated(_YardFile, data | {"ruleset": own.base, "ship": bare}, source)
    if not file.ships:
        raise InputError(f"{source}: has no hulls; expected a [[ship]] block with a cost and mounts.")
    if budget is None and file.budget is None:
        raise InputError(
            f"{source}: has no budget. Add one above the first block, as in budget = 12000. Or pass --budget."
        )
    setting = {key: getattr(file, name) for key, name in keys_of(Setting).items()}
    setting |= keys_for(own if ruleset is None else find_ruleset(ruleset))
    ships = list(roster_of(file.ships, bare, path).with_scale(scale).values())
    fleet = fleet_in(setting, ships, captains, changes, source)
    hulls, found = [], Mistakes(source)
    for combatant, block in zip(fleet.combatants, blocks, strict=True):
        with found.noting():
            hulls.append(_hull(combatant.ship, block, fleet, source))
    found.check()
    money = validated(_Budget, {"budget": file.budget if budget is None else budget}).budget
    yard = Yard(path, fleet, tuple(hulls), file.parts, money)
    _check(yard)
    return yard


def _bare(block: Any) -> Any:
    return {key: value for key, value in block.items() if key != "mounts"} if isinstance(block, dict) else block


def _hull(ship: Ship, block: dict[str, Any], fleet: Scenario, source: str) -> Hull:
    where, cost = f'{source}: ship "{ship.name}"', ship.under(fleet.ruleset).cost
    if cost is None:
        raise InputError(f'{where}: the key "cost" is missing, and a hull in a yard needs it.')
    mounts = validated(_Fittings, {"mounts": block.get("mounts", {})}, where).mounts
    return validated(Hull, {"ship": ship, "cost": cost, "mounts": mounts}, where)


def _check(yard: Yard) -> None:
    for one, other in combinations(yard.items, 2):
        if same_name(one.name, other.name):
            raise InputError(f'{yard.path}: two hulls or parts are named "{other.name}"; give each its own name.')
    cheapest = min(yard.hulls, key=lambda hull: hull.cost)
    if cheapest.cost > yard.budget:
        raise InputError(
            f"{yard.path}: a budget of {yard.budget:,.12g} buys nothing. "
            f"The cheapest hull is the {cheapest.name}, at {cheapest.cost:,.12g}."
        )
    found = Mistakes(str(yard.path))
    for part in yard.parts:
        with found.noting():
            _check_fits(yard, part)
    found.check()


def _check_fits(yard: Yard, part: Part) -> None:
    for hull in yard.hulls:
        for mount in [place for place in part.places if not place or getattr(hull.mounts, place)][: part.most]:
            try:
                built(hull, [(part, mount, 1)], yard.fleet.ruleset, hull.name)
            except InputError as mistake:
                why = mistake.each[0].removeprefix("[ship]: ").removeprefix("momentum: ")
                raise InputError(f'part "{part.name}" makes an illegal ship of the {hull.name}: {why}') from None
