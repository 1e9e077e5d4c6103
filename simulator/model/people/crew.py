"""Defines the people aboard."""

from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from simulator.core import limits
from simulator.model.dice import NO_DICE, Dice, DiceField
from simulator.model.fields import (
    Block,
    DamageType,
    Difficulty,
    HitPoints,
    Modifier,
    Name,
    Points,
    Size,
    Whole,
    listed,
    one_of,
)
from simulator.model.people.skills import (
    Attack,
    AttackRolls,
    Boon,
    Heal,
    Reaction,
    Rest,
    Skill,
    Technique,
    short_ability,
)

_Trait = Literal["flies", "breathes water", "walks on water", "devil fruit"]
_Station = Literal["helmsman", "gunner", "lookout", "rigger", "carpenter"]
SKILL_TABLES = {"attack": "attacks", "heal": "heals", "boon": "boons", "reaction": "reactions"}  # as they are numbered


def _not_blocks(attacks: Any) -> Any:
    if isinstance(attacks, list | dict):
        raise ValueError('expected the number of attack rolls in one action. The attacks themselves go under "attack".')
    return attacks


def _or_none(word: Any) -> Any:
    return None if str(word).strip().lower() in ("none", "") else word


def _items(value: Any) -> Any:
    return [item for item in listed(value.strip("[]() ")) if item.strip()] if isinstance(value, str) else value


def _plain_dice(dice: Dice) -> Dice:
    if dice.flat or any(term.dice < 0 or term.times != 1 for term in dice.terms):
        raise ValueError('expected dice alone, as in "5d8". The Constitution modifier is added to each.')
    return dice


Slots = Annotated[tuple[Points, ...], Field(max_length=limits.SPELL_LEVELS, fail_fast=True), BeforeValidator(_items)]


class Saves(Block):
    """These are whole bonuses to saving throws. One that is left out is the ability's modifier."""

    strength: Modifier | None = Field(None, alias="str")
    dexterity: Modifier | None = Field(None, alias="dex")
    constitution: Modifier | None = Field(None, alias="con")
    intelligence: Modifier | None = Field(None, alias="int")
    wisdom: Modifier | None = Field(None, alias="wis")
    charisma: Modifier | None = Field(None, alias="cha")

    @model_validator(mode="before")
    @classmethod
    def _by_short_names(cls, saves: Any) -> Any:
        return (
            {str(short_ability(key)).lower(): own for key, own in saves.items()} if isinstance(saves, dict) else saves
        )

    def __str__(self) -> str:
        stated = (f"{ability.title()} {bonus:+}" for ability, bonus in self.written().items() if bonus is not None)
        return ", ".join(stated) or "none"


def save_bonus(block: Block, ability: str) -> int:
    """Returns a hand's or a creature's bonus to a save. A creature states only three modifiers; the rest are 0."""
    stated = block.saves.written()[ability] if isinstance(block, Crew) else None
    return getattr(block, f"{ability}_mod", 0) if stated is None else stated


class Crew(Block):
    """A crew entry is one member of a crew, or `count` who are alike."""

    name: Name = "Sailor"
    count: Annotated[Whole, Field(ge=0, le=limits.HANDS)] = 1
    officer: bool = False
    player: bool = False
    station: Annotated[Annotated[_Station, one_of(_Station)] | None, BeforeValidator(_or_none)] = None
    str_mod: Modifier = 1
    dex_mod: Modifier = 2
    con_mod: Modifier = 1
    int_mod: Modifier = 0
    wis_mod: Modifier = 0
    cha_mod: Modifier = 0
    proficiency: Modifier = 2
    martial: bool = True
    water_vehicles: Modifier = 4
    perception: Modifier = 4
    carpentry: Modifier = 4
    athletics: Modifier = 4
    acrobatics: Modifier = 4
    sleight_of_hand: Modifier = 4
    persuasion: Modifier = 4
    intimidation: Modifier = 4
    medicine: Modifier | None = None
    initiative: Modifier | None = None
    hp: HitPoints = 11
    ac: Difficulty = 12
    size: Size = "medium"
    independent: bool = False
    haki: DiceField = NO_DICE
    energy: Points = 0
    traits: Annotated[
        tuple[Annotated[_Trait, one_of(_Trait)], ...], Field(fail_fast=True), BeforeValidator(listed)
    ] = ()
    saves: Saves = Saves.model_construct()
    resists: Annotated[tuple[DamageType, ...], Field(fail_fast=True), BeforeValidator(_items)] = ()
    hit_dice: Annotated[DiceField, AfterValidator(_plain_dice)] = NO_DICE
    slots: Slots = ()
    slots_rest: Rest = "long"
    surges: Points = 0
    once_a_turn: DiceField = NO_DICE
    attack_rolls: Annotated[AttackRolls, BeforeValidator(_not_blocks)] = Field(1, alias="attacks")
    attacks: tuple[Attack, ...] = Field((Attack(),), alias="attack", max_length=limits.SKILLS, fail_fast=True)
    techniques: tuple[Technique, ...] = Field((), alias="technique", max_length=limits.SKILLS, fail_fast=True)
    heals: tuple[Heal, ...] = Field((), alias="heal", max_length=limits.SKILLS, fail_fast=True)
    boons: tuple[Boon, ...] = Field((), alias="boon", max_length=limits.SKILLS, fail_fast=True)
    reactions: tuple[Reaction, ...] = Field((), alias="reaction", max_length=limits.SKILLS, fail_fast=True)

    @model_validator(mode="after")
    def _has_slots_for_spells(self) -> Self:
        for skill in self.skills.values():
            if skill.level and not self.slots:
                raise ValueError(f'"{skill.name}" has a level, so add the slots for it, as in slots = [4, 3, 2].')
        return self

    @property
    def skills(self) -> dict[int, Skill]:
        """Returns each attack, heal, boon and reaction, by its place among the things that a hand can spend."""
        tables = enumerate(getattr(self, name) for name in SKILL_TABLES.values())
        return {kind * limits.SKILLS + at: skill for kind, table in tables for at, skill in enumerate(table)}

    @property
    def has_extras(self) -> bool:
        """Returns whether there is more to their turn than one action (P10, P12)."""
        return bool(self.surges or self.boons or self.reactions) or any(own.is_bonus for own in self.skills.values())

    def can_use(self, skill: Skill) -> bool:
        return skill.uses != 0 and (not skill.level or any(self.slots[skill.level - 1 :]))

    @property
    def initiative_bonus(self) -> int:
        return self.dex_mod if self.initiative is None else self.initiative

    @property
    def medicine_bonus(self) -> int:
        return self.wis_mod if self.medicine is None else self.medicine

    @property
    def rigging(self) -> int:
        """Returns the bonus to the rigger's check (S4)."""
        return max(self.athletics, self.sleight_of_hand)

    @property
    def leadership(self) -> int:
        """Returns the bonus to the captain's check to raise morale (S8)."""
        return max(self.persuasion, self.intimidation)

    @property
    def agility(self) -> int:
        """Returns the bonus to checks for landings and rope swings (P3, P4)."""
        return max(self.athletics, self.acrobatics)

    @property
    def floats(self) -> bool:
        """Returns whether they outlive a sinking unaided (P5)."""
        return any(trait != "devil fruit" for trait in self.traits)
