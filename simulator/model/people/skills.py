"""Defines what a hand can do in person: attacks, healing, boons, reactions and techniques."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from simulator.core import limits
from simulator.model.dice import NO_DICE, Dice, DiceField
from simulator.model.distances import Feet
from simulator.model.fields import Block, DamageType, Difficulty, Modifier, Name, Points, Rounds, Whole, one_of

_TechniqueKind = Literal["infuse", "barrier", "wind"]
_Rank = Literal["blues", "paradise", "ocean floor", "new world"]
RANKS: tuple[str, ...] = get_args(_Rank)
_Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
ABILITIES: tuple[str, ...] = get_args(_Ability)
_ABILITY_NAMES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
ABILITY_NAMES = dict(zip(ABILITIES, _ABILITY_NAMES, strict=True))
_Rest = Literal["short", "long"]
_Action = Literal["action", "bonus"]
ALWAYS = "always"


def short_ability(ability: Any) -> Any:
    word = str(ability).strip().lower()
    return word[:3] if word in _ABILITY_NAMES else ability


def _without(noun: str) -> BeforeValidator:
    return BeforeValidator(lambda word: str(word).strip().lower().removesuffix(f" {noun}"))


def _bonus_or_always(value: Any) -> Any:
    if isinstance(value, str) and not value.strip().lstrip("+-").isdecimal():
        if value.strip().lower() != ALWAYS:
            raise ValueError('expected a whole number, or "always".')
        return ALWAYS
    return value


Ability = Annotated[_Ability, one_of(_Ability), BeforeValidator(short_ability)]
Rest = Annotated[_Rest, one_of(_Rest), _without("rest")]
_Targets = Annotated[Whole, Field(ge=1, le=limits.HANDS)]
AttackRolls = Annotated[Whole, Field(ge=1, le=limits.ATTACK_ROLLS)]


class Skill(Block):
    """A skill may be limited by its `uses`, and by the slots of its `level` (P11)."""

    name: Name
    uses: Points | None = None
    rest: Rest = "long"
    level: Annotated[Whole, Field(ge=0, le=limits.SPELL_LEVELS)] = 0

    @property
    def is_limited(self) -> bool:
        return self.uses is not None or self.level > 0

    @property
    def is_bonus(self) -> bool:
        return False


class Deed(Skill):
    """A deed is a skill that takes the action or the bonus action (P10)."""

    action: Annotated[_Action, one_of(_Action), _without("action")] = "action"

    @property
    def is_bonus(self) -> bool:
        return self.action == "bonus"


class Attack(Deed):
    """An attack is a hand's weapon or spell (P2). It is melee if it has no range. `save_dc` replaces its roll (P8)."""

    name: Name = "Cutlass"
    to_hit: Annotated[Modifier | Literal["always"], BeforeValidator(_bonus_or_always)] = 3
    damage: DiceField = Dice.parse("1d6 + 1")
    damage_type: DamageType | None = None
    range: Feet | None = None
    rolls: AttackRolls | None = None
    save_dc: Difficulty | None = None
    save: Ability = "dex"
    targets: _Targets = 1
    half: bool = True

    @model_validator(mode="after")
    def _saves_have_a_dc(self) -> Self:
        if self.save_dc is None and (self.save, self.targets, self.half) != ("dex", 1, True):
            raise ValueError('save, targets and half are for a spell that is saved against, so add the key "save_dc".')
        if self.save_dc is not None and self.rolls is not None:
            raise ValueError("rolls: a spell that is saved against makes none. Its key for that is targets.")
        return self

    @property
    def bonus(self) -> int:
        return self.to_hit if isinstance(self.to_hit, int) else 0

    @property
    def own_rolls(self) -> int:
        """Returns the attack rolls of one use, or 0 for a weapon, with which a hand makes all of their `attacks`."""
        return self.rolls or int(self.level > 0 or self.is_bonus or self.to_hit == ALWAYS)


class Heal(Deed):
    """A heal is a hand's way to restore hit points (P7)."""

    name: Name = "Healing"
    amount: DiceField
    on_self: bool = Field(False, alias="self")


class Boon(Deed):
    """A boon adds its dice to some people's attack rolls and saves, for as long as its caster concentrates (P12)."""

    name: Name = "Boon"
    dice: DiceField
    targets: _Targets = 1
    rounds: Rounds = 10


class Reaction(Skill):
    """A reaction answers a personal attack on its owner (P12)."""

    name: Name = "Reaction"
    ac: Annotated[Whole, Field(ge=0, le=limits.MODIFIER)] = 0
    halves: bool = False

    @model_validator(mode="after")
    def _does_one_thing(self) -> Self:
        if bool(self.ac) == self.halves:
            raise ValueError("a reaction needs ac, or halves = true, and not both.")
        return self


class Technique(Block):
    """A technique is an infused shot (M11), a barrier (M12) or wind magic (M13)."""

    name: Name
    kind: Annotated[_TechniqueKind, one_of(_TechniqueKind)]
    cost: Points = 0
    rank: Annotated[_Rank, one_of(_Rank)] = "blues"
    damage: DiceField = NO_DICE
    damage_type: DamageType | None = None
    save_dc: Difficulty = 13
    targets: Annotated[Whole, Field(ge=0, le=limits.HANDS)] = 0
    disables: bool = False
    ac_bonus: Annotated[Whole, Field(ge=0, le=limits.MODIFIER)] = 0
    absorbs: DiceField = NO_DICE
    rounds: Rounds = 1
    range: Feet = 0

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if self.kind == "infuse" and self.damage == NO_DICE and not (self.disables and self.targets):
            raise ValueError("an infused shot needs damage, or targets and disables = true.")
        if self.kind == "barrier" and self.absorbs == NO_DICE and not self.ac_bonus:
            raise ValueError("a barrier needs ac_bonus or absorbs.")
        return self
