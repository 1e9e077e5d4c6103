"""Defines weapons: a ship's guns and their other loads, or a creature's attacks."""

import re
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from simulator.core import limits
from simulator.model.dice import DiceField
from simulator.model.distances import MinRange, Range, RangeField
from simulator.model.effect import Effects, overlaid
from simulator.model.fields import (
    SIZES,
    Block,
    DamageType,
    Difficulty,
    Modifier,
    Name,
    Scale,
    Whole,
    derived,
    listed,
    one_of,
    same_name,
)
from simulator.model.people.skills import Ability

_Facing = Literal["bow", "starboard", "stern", "port", "turret"]
FACINGS: tuple[str, ...] = get_args(_Facing)
_Kind = Literal["carronade", "cannon", "heavy cannon"]
_LARGEST_PASSENGER = {"carronade": "small", "cannon": "medium", "heavy cannon": "large"}


_Facings = Annotated[tuple[Annotated[_Facing, one_of(_Facing)], ...], Field(fail_fast=True), BeforeValidator(listed)]
_Count = Annotated[Whole, Field(ge=0, le=limits.WEAPONS)]
_Reload = Annotated[Whole, Field(ge=0, le=limits.ROUNDS)]
_OF_A_LOAD = ("damage", "range", "to_hit", "min_range", "reload", "damage_type", "scale")


def _least_face(faces: Any) -> Any:
    """Reads a recharge as stat blocks write it, such as "5-6", or "none"."""
    return re.sub(r"(?i)\s*[-–—]\s*6$|^none$", "", faces.strip()) or None if isinstance(faces, str) else faces


class Shot(Block):
    """A shot is another load for a weapon. It takes the weapon's effects, and any key that it leaves out."""

    name: Name
    about: str = ""
    damage: DiceField | None = None
    range: RangeField | None = None
    facing: _Facings = ()
    count: _Count | None = None
    to_hit: Modifier | None = None
    min_range: MinRange | None = None
    reload: _Reload | None = None
    damage_type: DamageType | None = None
    kind: Annotated[_Kind, one_of(_Kind)] | None = None
    scale: Scale | None = None
    effects: Effects = ()

    @model_validator(mode="after")
    def _acts_when_fired(self) -> Self:
        for effect in self.effects:
            if effect.on not in ("attack", "hit"):
                meant = "hit" if effect.on == "always" and set(effect.deeds) != {"to_hit"} else "attack"
                raise ValueError(
                    f'effect "{effect.name}": on = "{effect.on}": a shot does nothing until it is fired. '
                    f'Did you mean "{meant}"?'
                )
        return self

    @property
    def in_words(self) -> str:
        keys = [f"{key.replace('_', ' ')} {value}" for key in _OF_A_LOAD if (value := getattr(self, key)) is not None]
        return "a load with " + "; ".join([*keys, *(effect.in_words for effect in self.effects)] or ["nothing new"])


class Weapon(Block):
    """A weapon is a set of like guns, or a creature's attack. `Design` requires `range` and `facing` of a ship's."""

    name: Name
    damage: DiceField
    range: RangeField | None = None
    facing: _Facings = ()
    count: _Count = 1
    to_hit: Modifier | None = None
    min_range: MinRange = 0
    reload: _Reload = 0
    recharge: Annotated[Annotated[Whole, Field(ge=2, le=6)] | None, BeforeValidator(_least_face)] = None
    save_dc: Difficulty | None = None
    save: Ability = "dex"
    damage_type: DamageType | None = None
    kind: Annotated[_Kind, one_of(_Kind)] | None = None
    scale: Scale | None = None
    effects: Effects = ()
    shots: tuple[Shot, ...] = Field((), alias="shot", max_length=limits.SKILLS, fail_fast=True)

    @model_validator(mode="after")
    def _can_be_used(self) -> Self:
        if len(set(self.facing)) < len(self.facing):
            raise ValueError("facing lists a side twice. For several guns on one side, use count.")
        self._check_range("")
        for clash in (self.clash_with(self), *map(self.clash_with, self.shots)):
            if clash:
                raise ValueError(clash)
        if self.save_dc is None and self.save != "dex":
            raise ValueError('save is for a weapon that is saved against, so add the key "save_dc".')
        for position, shot in enumerate(self.shots):
            where = f'shot "{shot.name}": '
            self.loaded_with(shot)._check_range(where)
            if any(same_name(shot.name, other.name) for other in self.shots[:position]):
                raise ValueError(f'two shots are named "{shot.name}"; give each its own name.')
            if not set(shot.facing) <= set(self.facing):
                raise ValueError(f"{where}facing: expected some of the weapon's own, whose guns may then take it.")
            if shot.count not in (None, self.count):
                raise ValueError(f"{where}count: a load adds no guns and takes none away. Leave this key out.")
        return self

    def clash_with(self, load: "Weapon | Shot") -> str:
        """Returns why this weapon cannot fire a load as it is stated, or "" if it can."""
        if self.recharge and load.reload:
            return "a weapon waits either for its recharge or for its reload, so leave one of them out."
        if self.save_dc is not None and load.to_hit is not None:
            return "a weapon with save_dc is not rolled, so leave out to_hit."
        return ""

    def _check_range(self, where: str) -> None:
        if self.min_range > self.reach.long:
            raise ValueError(
                f"{where}min_range is {self.min_range} spaces, beyond its range of {self.reach.long}. "
                'For feet, add "ft".'
            )

    def loaded_with(self, shot: Shot) -> "Weapon":
        """Returns the weapon as it fires this load, under the load's name and on the facings that may take it."""
        keys = {key: value for key in _OF_A_LOAD if (value := getattr(shot, key)) is not None}
        keys.update(name=shot.name, effects=overlaid(self.effects, shot.effects), shots=())
        return self.model_copy(update=keys | {"facing": shot.facing or self.facing})

    @property
    @derived
    def loads(self) -> tuple["Weapon", ...]:
        """Returns the weapon itself, followed by a copy for each of its other loads."""
        return (self, *map(self.loaded_with, self.shots))

    @property
    def wait(self) -> float:
        """Returns the turns that it misses after a shot, on average."""
        return 6 / (7 - self.recharge) - 1 if self.recharge else self.reload

    @property
    def recharge_faces(self) -> str:
        """Returns the faces on which it recharges as a stat block gives them, such as "5–6", or "" if it does not."""
        return "" if self.recharge is None else "–".join(dict.fromkeys((str(self.recharge), "6")))

    @property
    def reach(self) -> Range:
        return self.range or Range(1, 1)

    @property
    def guns(self) -> int:
        return self.count * max(len(self.facing), 1)

    @property
    def largest_passenger(self) -> str | None:
        """Returns the largest size of person that the weapon can launch, or None (P3)."""
        return _LARGEST_PASSENGER.get(self.kind or self.kind_by_name)

    @property
    def kind_by_name(self) -> str:
        named = re.search(r"\b(heavy cannon|carronade|cannon)s?\b", self.name.lower())
        return named[1] if named else ""

    def can_launch(self, size: str) -> bool:
        return self.largest_passenger is not None and SIZES.index(size) <= SIZES.index(self.largest_passenger)
