"""Addresses such as `Sloop.ac` and `Sloop.Cannon.damage`, for `--set` and `Scenario.set`."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from simulator.model.combatant import Combatant, Start
from simulator.model.fields import RULESETS, Block, RulesetName, same_name
from simulator.model.mistakes import InputError, hint, keys_of, validated
from simulator.model.ship import Design, Ship
from strategies.doctrine import Doctrine, Stance


@dataclass(frozen=True)
class Changes:
    """What was set, by address. It is only for telling the user: scenarios that play alike stay equal."""

    made: Mapping[str, str] = field(default_factory=dict, compare=False)

    def then(self, changes: Mapping[str, Any]) -> "Changes":
        earlier = {address: value for address, value in self.made.items() if address not in changes}
        return Changes(earlier | {address: str(value) for address, value in changes.items()})

    @property
    def unlisted(self) -> dict[str, str]:
        """Those that an answer does not show already, as it does the ruleset, the house rules and the captains."""
        shown = re.compile(r"ruleset|rules\..*|.*\.captain(\..*)?")
        return {address: value for address, value in self.made.items() if not shown.fullmatch(address)}


def changed_combatants(
    combatants: tuple[Combatant, ...], ruleset: RulesetName, address: str, value: Any
) -> tuple[Combatant, ...]:
    """The combatants, with the value at `address` changed in all that it names."""
    names, path = addressed(combatants, address)
    try:
        return tuple(_changed(c, ruleset, path, value) if c.name in names else c for c in combatants)
    except InputError as mistake:
        raise InputError(f"{address}: {mistake}") from None


def named(combatants: tuple[Combatant, ...], name: str) -> list[Combatant]:
    """Those with this name; or else of this ship; or else on this side."""
    return (
        [c for c in combatants if same_name(name, c.name)]
        or [c for c in combatants if same_name(name, c.ship.name)]
        or [c for c in combatants if same_name(name, c.side)]
    )


def nothing_named(combatants: tuple[Combatant, ...], name: str, *also: str) -> str:
    known = [*also, *(word for c in combatants for word in (c.name, c.ship.name, c.side))]
    return f'nothing in this match is named "{name}". {hint(name, known)}'


def addressed(combatants: tuple[Combatant, ...], address: str) -> tuple[set[str], str]:
    """Names may hold dots themselves, so every dot is tried, the last first."""
    for dot in reversed([at for at, letter in enumerate(address) if letter == "."]):
        if found := named(combatants, address[:dot]):
            return {combatant.name for combatant in found}, address[dot + 1 :]
    raise InputError(f"{address}: {nothing_named(combatants, address.partition('.')[0], 'rules')}")


def _changed(combatant: Combatant, ruleset: RulesetName, path: str, value: Any) -> Combatant:
    if path == "captain" or path in Start.model_fields:
        return combatant.changed({path: value})
    if path.startswith("captain.") and path.removeprefix("captain.") in Doctrine.model_fields:
        return combatant.changed(
            {"captain": _changed_doctrine(combatant.captain, path.removeprefix("captain."), value)}
        )
    if path == "count":
        raise InputError("the number of ships cannot be set. Give count in the [[combatant]] block of a scenario file.")
    ship = combatant.ship
    before = ship.under(ruleset)
    key, new = _change_of(before, path, value)
    after = before.changed({key: new})
    name = keys_of(Design)[key]

    def shares(design: Design) -> bool:
        return getattr(design, name) == getattr(before, name)

    # A value that both rulesets share stays shared.
    updates: dict[str, Any] = {name: getattr(after, name)} if shares(ship) else {}
    for other in RULESETS:
        if shares(ship.under(other)):
            updates[other] = ship.under(other).changed({key: new})
    changed: Ship = ship.model_copy(update=updates)
    return combatant.changed({"ship": changed})


def _changed_doctrine(doctrine: Doctrine, key: str, value: Any) -> Doctrine:
    """A key of the stance changes in every phase."""
    keys = doctrine.model_dump(by_alias=True) | {key: value}
    keys["phase"] = [phase | ({key: value} if key in Stance.model_fields else {}) for phase in keys["phase"]]
    changed = validated(Doctrine, keys)
    return changed if changed == doctrine else changed.model_copy(update={"name": f"{doctrine.name} ({key} = {value})"})


def _change_of(design: Design, path: str, value: Any) -> tuple[str, Any]:
    """The ship's key that `path` lies under, and its new value."""
    entry, _, key = path.rpartition(".")
    if entry:
        for table, blocks in (("weapon", design.weapons), ("crew", design.crew)):
            if any(same_name(entry, block.name) for block in blocks):
                return table, tuple(_if_named(block, block.name, entry, {key: value}) for block in blocks)
        known = [weapon.name for weapon in design.weapons] + [crew.name for crew in design.crew]
        raise InputError(f'"{design.name}" has no weapon or crew entry "{entry}". {hint(entry, known)}')
    if key == "crew" and design.crew and str(value).strip().isdecimal() and int(value) > 0:
        return key, _crew_of(design, int(value))
    return key, value


def _if_named(block: Block, name: str, wanted: str, changes: dict[str, Any]) -> Block:
    return block.changed(changes) if same_name(name, wanted) else block


def _crew_of(design: Design, hands: int) -> tuple[Block, ...]:
    """Hands join or leave at the end of the list, so that the officers keep their skills."""
    entries = []
    for crew in design.crew[:-1]:
        entries.append(crew.changed({"count": min(crew.count, hands)}))
        hands -= entries[-1].count
    return (*entries, design.crew[-1].changed({"count": hands}))
