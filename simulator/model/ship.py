"""Defines a stat block, and how each ruleset reads it."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import Field, PrivateAttr, ValidationInfo, field_validator, model_validator

from simulator.core import limits
from simulator.model.distances import Speed
from simulator.model.effect import Effect, Effects
from simulator.model.fields import (
    RULESET_SCALE,
    RULESETS,
    Block,
    Difficulty,
    HitPoints,
    Modifier,
    Name,
    Points,
    RulesetName,
    Scale,
    Size,
    Whole,
    derived,
    one_of,
)
from simulator.model.origin import Origin
from simulator.model.people.crew import Crew
from simulator.model.remarks import still_true
from simulator.model.weapon import FACINGS, Weapon

FEWEST_SAILORS = 5  # of a ship that states no crew

_Kind = Literal["ship", "creature"]
# The keys that only one ruleset plays.
ONLY_UNDER = dict.fromkeys(("critical_threshold", "turn_circle", "maneuverability", "tier"), "momentum")
ONLY_UNDER |= {"length": "station"}
_UNSTATED: Any = None
_AnyDesign = TypeVar("_AnyDesign", bound="Design")


def _sailors(crew: Any) -> Any:
    """Reads a crew given as a number, such as `crew = 5`, as so many default sailors."""
    if isinstance(crew, Mapping | list | tuple):
        return crew
    if not str(crew).strip().isdecimal():
        raise ValueError("expected a number of sailors, or [[ship.crew]] blocks.")
    if int(crew) > limits.HANDS:
        raise ValueError(f"expected at most {limits.HANDS:,} hands, which is the limit.")
    return (Crew.model_validate({"count": int(crew)}),)


def largest_broadside(weapons: Iterable[Weapon]) -> int:
    """Returns the most guns on one facing, turrets included."""
    guns = dict.fromkeys(FACINGS, 0)
    for weapon in weapons:
        for facing in weapon.facing:
            guns[facing] += weapon.count
    return guns.pop("turret") + max(guns.values())


class Design(Block):
    """A design is the stat block of a ship or sea creature under one ruleset."""

    name: Name
    ac: Difficulty
    hull: HitPoints
    speed: Speed
    size: Size = "huge"
    kind: Annotated[_Kind, one_of(_Kind)] = "ship"
    siege: bool = False
    ram: bool = False
    scale: Scale | None = None
    damage_threshold: Points = 0
    critical_threshold: Points = 0
    turn_circle: Annotated[Whole, Field(ge=0, le=limits.MODIFIER)] = 2
    maneuverability: Modifier = 0
    tier: Modifier = 0
    length: Annotated[Whole, Field(ge=1, le=limits.LONGEST_HULL)] = 1
    str_mod: Modifier = 0
    dex_mod: Modifier = 0
    con_mod: Modifier = 0
    cost: Annotated[float, Field(ge=0, allow_inf_nan=False)] | None = None
    about: str = ""
    weapons: tuple[Weapon, ...] = Field((), alias="weapon", max_length=limits.WEAPONS, fail_fast=True)
    crew: tuple[Crew, ...] = Field(_UNSTATED, max_length=limits.HANDS, fail_fast=True, validate_default=True)
    effects: Effects = ()

    @field_validator("crew", mode="before")
    @classmethod
    def _as_stated_or_enough(cls, crew: Any, known: ValidationInfo) -> Any:
        """Returns the stated crew, or else enough hands for the largest broadside, a captain and a helmsman."""
        if crew is not _UNSTATED:
            return _sailors(crew)
        if known.data.get("kind") == "creature":
            return ()
        needed = min(largest_broadside(known.data.get("weapons", ())), limits.WEAPONS) + 2
        return _sailors(max(needed, FEWEST_SAILORS))

    @model_validator(mode="after")
    def _fit_for_sea(self) -> Self:
        if self.is_creature:
            self._check_creature()
        else:
            self._check_ship()
        self.check_limits()
        return self

    def check_limits(self) -> None:
        for what, count, limit in (
            ("weapons", sum(weapon.guns for weapon in self.weapons), limits.WEAPONS),
            ("loads on their facings", sum(max(len(load.facing), 1) for load in self.loads), limits.WEAPONS),
            ("effects", len(self.all_effects), limits.EFFECTS),
            ("hands", self.hands, limits.HANDS),
            ("kinds of attack", len({a for crew in self.crew for a in crew.attacks}), limits.SHIP_SKILLS),
            ("ways to heal", len({h for crew in self.crew for h in crew.heals}), limits.SHIP_SKILLS),
            ("boons", len({b for crew in self.crew for b in crew.boons}), limits.SHIP_SKILLS),
            ("reactions", len({r for crew in self.crew for r in crew.reactions}), limits.SHIP_SKILLS),
            ("techniques", len({t for crew in self.crew for t in crew.techniques}), limits.SHIP_SKILLS),
        ):
            if count > limit:
                raise ValueError(f"it has {count:,} {what}; the limit is {limit:,}.")

    def _check_ship(self) -> None:
        if not self.hands:
            raise ValueError("crew: expected at least one hand, since a ship with none is a hulk.")
        for weapon in self.weapons:
            for key in ("range", "facing"):
                if not getattr(weapon, key):
                    raise ValueError(f'weapon "{weapon.name}": the key "{key}" is missing, and it is required.')

    def _check_creature(self) -> None:
        if self.hands:
            raise ValueError("crew: a creature has none.")
        if self.scale == "ship":
            raise ValueError('scale: a creature is always in creature points, so expected "creature".')
        for weapon in self.weapons:
            if weapon.to_hit is None and weapon.save_dc is None:
                raise ValueError(f'weapon "{weapon.name}": a creature\'s weapon needs the key "to_hit", or "save_dc".')
            if weapon.facing:
                raise ValueError(f'weapon "{weapon.name}": a creature has no facing; leave that key out.')

    def written(self) -> dict[str, Any]:
        """Returns the values by key. A crew that was never stated is left out, so that its size follows the guns."""
        return {key: value for key, value in super().written().items() if key != "crew" or self.states_crew}

    @property
    def states_crew(self) -> bool:
        return "crew" in self.model_fields_set

    @property
    def is_creature(self) -> bool:
        return self.kind == "creature"

    @property
    def hands(self) -> int:
        return sum(crew.count for crew in self.crew)

    @property
    @derived
    def loads(self) -> list[Weapon]:
        """Returns the weapons, followed by a copy of each weapon for each of its other loads."""
        return [*self.weapons, *(load for weapon in self.weapons for load in weapon.loads[1:])]

    @derived
    def __hash__(self) -> int:
        return hash(tuple(getattr(self, key) for key in type(self).model_fields))

    @property
    @derived
    def all_effects(self) -> list[Effect]:
        """Returns the ship's own effects and its weapons', each once."""
        return list(dict.fromkeys([*self.effects, *(effect for load in self.loads for effect in load.effects)]))

    def as_played(self, ruleset: RulesetName, repairs: bool) -> "Design":
        """Returns a copy without names or whatever else no fight depends on, so that like ships are equal."""
        unused = {"cost", "about", *(key for key, only in ONLY_UNDER.items() if only != ruleset)}
        unused |= {"con_mod"} if not repairs else set()
        unused |= {"ram"} if ruleset == "momentum" else set()
        keys: dict[str, Any] = {key: getattr(self, key) for key in Design.model_fields if key not in unused}
        weapons = tuple(
            weapon.model_copy(
                update={"name": weapon.kind_by_name, "range": weapon.range and weapon.range._replace(name="")}
            )
            for weapon in self.weapons
        )
        crew = tuple(entry.model_copy(update={"name": ""}) for entry in self.crew)
        keys.update(name="", weapons=weapons, crew=crew)
        return Design.model_construct(**keys)

    def scale_under(self, ruleset: RulesetName) -> str:
        """Returns whether the design counts in "ship" or in "creature" points (B9)."""
        return "creature" if self.is_creature else self.scale or RULESET_SCALE[ruleset]

    def crippled_at(self, ruleset: RulesetName) -> int:
        """Returns the critical threshold, or 0 where that is not played (M9)."""
        return self.critical_threshold if ruleset == "momentum" and not self.is_creature else 0

    def spaces(self, ruleset: RulesetName) -> int:
        """Returns how many spaces the ship or creature fills (M2, S1, P6)."""
        return self.length if ruleset == "station" and not self.is_creature else 1


class Ship(Design):
    """A ship is a `[[ship]]` block. `momentum` and `station` hold its keys with that ruleset's own laid over them."""

    momentum: Design
    station: Design
    _origin: Origin = PrivateAttr(Origin())

    @model_validator(mode="before")
    @classmethod
    def _lay_over(cls, data: Any) -> Any:
        if not isinstance(data, Mapping):
            return data
        remarks = data.get("remarks", [])  # which play no part, and go into its `Origin`
        if not isinstance(remarks, list) or not all(isinstance(remark, str) for remark in remarks):
            raise ValueError('remarks: expected a list of texts, as in ["its ram is dropped"].')
        shared = {key: value for key, value in data.items() if key not in (*RULESETS, "remarks")}
        own = {ruleset: data.get(ruleset, {}) for ruleset in RULESETS}
        if all(isinstance(keys, Mapping) for keys in own.values()):
            # A required key may stand in both sub-tables and nowhere else.
            for key in ("ac", "hull", "speed"):
                if key in own["momentum"] and key in own["station"]:
                    shared.setdefault(key, own["station"][key])
        return shared | {
            ruleset: {**shared, **keys} if isinstance(keys, Mapping) else keys for ruleset, keys in own.items()
        }

    def under(self, ruleset: RulesetName) -> Design:
        return self.momentum if ruleset == "momentum" else self.station

    @property
    def origin(self) -> Origin:
        return self._origin

    @property
    def open_remarks(self) -> list[str]:
        """Returns the remarks on how the ship was read, less those that later changes have made untrue."""
        return still_true(self.origin.remarks, map(self.under, RULESETS))

    @property
    def remarks(self) -> list[str]:
        return [f"{self.name}: {remark}." for remark in self.open_remarks]

    def with_origin(self, origin: Origin) -> Self:
        ship = self.model_copy()
        ship._origin = origin
        return ship

    def with_scale(self, scale: str) -> Self:
        """Returns the ship with this scale wherever it states none, or has one that a reader assumed."""
        is_assumed = self.origin.assumes_scale
        designs: dict[str, Design] = {name: _scaled(self.under(name), scale, is_assumed) for name in RULESETS}
        return _scaled(self, scale, is_assumed).model_copy(update=designs)


def _scaled(design: _AnyDesign, scale: str, is_assumed: bool) -> _AnyDesign:
    return (
        design
        if design.is_creature or (design.scale and not is_assumed)
        else design.model_copy(update={"scale": scale})
    )


def scale_clash(designs: Iterable[Design]) -> tuple[Design, Design] | None:
    """Returns a ship that states no scale and one that does, which make a match ambiguous (B9), or else None."""
    ships = [design for design in designs if not design.is_creature]
    silent = [ship for ship in ships if ship.scale is None]
    stated = [ship for ship in ships if ship.scale is not None]
    return (silent[0], stated[0]) if silent and stated else None
