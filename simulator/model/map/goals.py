"""Defines what a side fights for, and the zones that a goal may name (E1, E2)."""

from collections.abc import Sequence
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from simulator.common.mistakes import InputError, Mistakes, hint
from simulator.common.words import listed
from simulator.core import limits
from simulator.model.combatant import Combatant, named_among
from simulator.model.fields import Block, Name, Names, Rounds, Whole, one_of, same_name
from simulator.model.state import Place

_Kind = Literal["reach", "survive", "escape", "sink", "capture"]
OF_ENEMIES = ("sink", "capture")


class Zone(Block):
    name: Name
    at: Place
    radius: Annotated[Whole, Field(ge=0, le=limits.RANGE)] = 0


class Goal(Block):
    """A goal is a `[[goal]]` block, which says what a side must do to win."""

    side: Name
    kind: Annotated[_Kind, one_of(_Kind)]
    ships: Names = ()
    count: Annotated[Whole, Field(ge=1, le=limits.COMBATANTS)] | None = None
    zone: Name | None = None
    round: Rounds | None = None

    @model_validator(mode="after")
    def _has_what_its_kind_needs(self) -> Self:
        if self.kind == "reach" and self.zone is None:
            raise ValueError('a goal to reach needs the key "zone", with the name of a [[zone]] block.')
        if self.kind != "reach" and self.zone is not None:
            raise ValueError(f'only a goal to reach has a "zone", and this one is to {self.kind}.')
        if self.kind == "survive" and self.round is None:
            raise ValueError('a goal to survive needs the key "round": the one that the ships must see out.')
        return self


class Objective(NamedTuple):
    """An objective is a goal with its names looked up."""

    side: str
    kind: str
    ships: tuple[int, ...]  # the numbers of the combatants
    needed: int
    zone: Zone | None
    round: int | None

    def in_words(self, combatants: Sequence[Combatant]) -> str:
        """Says what the side must do, as in "bring Merchant to Strait by round 12"."""
        names = [combatants[ship].name for ship in self.ships]
        whom = listed(names if len(names) < 5 else [*names[:3], f"{len(names) - 3} others"])
        whom = whom if self.needed == len(names) else f"{self.needed} of {whom}"
        deadline = f" by round {self.round}" if self.round else ""
        return {
            "reach": f"bring {whom} to {self.zone and self.zone.name}{deadline}",
            "survive": f"keep {whom} in the fight to the end of round {self.round}",
            "escape": f"get {whom} clear away{deadline}",
        }.get(self.kind, f"{self.kind} {whom}{deadline}")


def side_of(goal: Goal, sides: Sequence[str]) -> str:
    side = next((side for side in sides if same_name(side, goal.side)), None)
    if side is None:
        raise InputError(f'there is no side "{goal.side}". {hint(goal.side, sides)}')
    return side


def zone_of(goal: Goal, zones: Sequence[Zone]) -> Zone | None:
    zone = next((zone for zone in zones if goal.zone and same_name(zone.name, goal.zone)), None)
    if goal.zone and zone is None:
        advice = hint(goal.zone, [zone.name for zone in zones]) if zones else "Add a [[zone]] block of that name."
        raise InputError(f'there is no zone "{goal.zone}". {advice}')
    return zone


def objective_of(goal: Goal, combatants: Sequence[Combatant], zones: Sequence[Zone]) -> Objective:
    sides = [combatant.side for combatant in combatants]
    side, zone = side_of(goal, sides), zone_of(goal, zones)
    enemies = goal.kind in OF_ENEMIES
    ships = named_among(combatants, goal.ships, side, enemies)
    ships = ships or tuple(number for number, own in enumerate(sides) if (own != side) == enemies)
    if (goal.count or 0) > len(ships):
        raise ValueError(f"count = {goal.count}: it can never be met, since it names only {len(ships)}.")
    return Objective(side, goal.kind, ships, goal.count or len(ships), zone, goal.round)


def check_names(goals: Sequence[Goal], combatants: Sequence[Combatant], zones: Sequence[Zone], found: Mistakes) -> None:
    """Notes zones that have no map or share a name, and each goal whose names cannot be looked up."""
    if zones and combatants[0].at is None and not found:
        found.add(f'zone "{zones[0].name}" is a place on the map, so each combatant needs its "at" too.')
    for position, zone in enumerate(zones):
        if any(same_name(zone.name, other.name) for other in zones[:position]):
            found.add(f'two zones are named "{zone.name}"; give each its own name.')
            return  # a goal may name the one that was meant
    for number, goal in enumerate(goals, 1):
        try:
            objective_of(goal, combatants, zones)
        except ValueError as failure:
            found.add(failure, f"goal {number}")
