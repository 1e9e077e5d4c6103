"""A ship's guns, or a creature's teeth."""

import re
from typing import Annotated, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from simulator.core import limits
from simulator.model.dice import DiceField
from simulator.model.distances import MinRange, Range, RangeField
from simulator.model.fields import SIZES, Block, DamageType, Modifier, Name, Whole, listed, one_of

_Facing = Literal["bow", "starboard", "stern", "port", "turret"]
FACINGS: tuple[str, ...] = get_args(_Facing)
_Kind = Literal["carronade", "cannon", "heavy cannon"]
_LARGEST_PASSENGER = {"carronade": "small", "cannon": "medium", "heavy cannon": "large"}


class Weapon(Block):
    """Only a creature's may leave out `range` and `facing`; the ship checks that."""

    name: Name
    damage: DiceField
    range: RangeField | None = None
    facing: Annotated[
        tuple[Annotated[_Facing, one_of(_Facing)], ...], Field(fail_fast=True), BeforeValidator(listed)
    ] = ()
    count: Annotated[Whole, Field(ge=0, le=limits.WEAPONS)] = 1
    to_hit: Modifier | None = None
    min_range: MinRange = 0
    reload: Annotated[Whole, Field(ge=0, le=limits.ROUNDS)] = 0
    damage_type: DamageType | None = None
    kind: Annotated[_Kind, one_of(_Kind)] | None = None

    @model_validator(mode="after")
    def _can_be_used(self) -> Self:
        if len(set(self.facing)) < len(self.facing):
            raise ValueError("facing lists a side twice. For several guns on one side, use count.")
        if self.min_range > self.reach.long:
            raise ValueError(
                f'min_range is {self.min_range} spaces, beyond its range of {self.reach.long}. For feet, add "ft".'
            )
        return self

    @property
    def reach(self) -> Range:
        return self.range or Range(1, 1)

    @property
    def guns(self) -> int:
        return self.count * max(len(self.facing), 1)

    @property
    def largest_passenger(self) -> str | None:
        """The largest size of person that it can launch (P3)."""
        return _LARGEST_PASSENGER.get(self.kind or self.kind_by_name)

    @property
    def kind_by_name(self) -> str:
        named = re.search(r"\b(heavy cannon|carronade|cannon)s?\b", self.name.lower())
        return named[1] if named else ""

    def can_launch(self, size: str) -> bool:
        return self.largest_passenger is not None and SIZES.index(size) <= SIZES.index(self.largest_passenger)
