"""Defines what each reader makes of a character's file, and the 5th edition arithmetic that the readers share."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from simulator.common.mistakes import InputError
from simulator.core import limits
from simulator.files.imports.characters.formulas import Terms, dice_of
from simulator.model.dice import Dice
from simulator.model.fields import DAMAGE_TYPES

Keys = dict[str, Any]
Way = Literal["attack", "heal", "boon", "reaction"]

MOST_ITEMS = 2000  # of one character
_MOST_LEVELS = 30
_REACH = 10  # feet, within which an attack is melee
# The feet of an area's size for each creature that it is taken to catch. Other shapes catch one for every 5.
_FEET_A_TARGET = {"cone": 10, "line": 30, "wall": 30}
# For each spell level, the caster levels at which one more slot is gained.
_SLOTS_GAINED = ((1, 1, 2, 3), (3, 3, 4), (5, 5, 6), (7, 8, 9), (9, 10, 18), (11, 19), (13, 20), (15,), (17,))
_PACT_SLOTS_GAINED = (1, 2, 11, 17)


class Class(NamedTuple):
    name: str  # as `slug` gives it
    levels: int
    hit_die: int  # 0 if the file does not say
    casting: str = ""  # its spellcasting ability
    divisor: int = 0  # of its levels, for slots: 1 for a full caster, and 0 for none
    rounds_up: bool = False
    has_pact: bool = False


@dataclass
class Power:
    """A power is a weapon, a spell, a feature or a magic item, with what its own fields say that it does."""

    name: str
    kind: Literal["weapon", "spell", "feature", "item"]
    ways: list[tuple[Way, Keys]] = field(default_factory=list)
    identifier: str = ""
    cost: Keys = field(default_factory=dict)  # its level, uses, rest and action
    terms: Keys = field(default_factory=dict)  # for the table of prose: its own damage, uses and modifier
    is_ready: bool = True  # False for a spell that is not prepared
    is_counted: bool = False  # whether it is in the character's figures already
    is_in_hand: bool = False


@dataclass
class Hero:
    name: str
    classes: list[Class]
    modifiers: dict[str, int]
    keys: Keys = field(default_factory=dict)  # of the crew entry
    powers: list[Power] = field(default_factory=list)
    terms: Keys = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.name:
            raise InputError("it has no name. Give it one, by which it is found in the crew.")
        if self.level > _MOST_LEVELS or any(own.levels < 1 for own in self.classes):
            raise InputError(f"expected class levels that add up to between 1 and {_MOST_LEVELS}.")
        self.terms |= {"prof": self.proficiency, "attributes.prof": self.proficiency, "details.level": self.level}
        self.terms |= {f"abilities.{ability}.mod": value for ability, value in self.modifiers.items()}
        self.terms |= {f"classes.{own.name}.levels": own.levels for own in self.classes}

    @property
    def level(self) -> int:
        return sum(own.levels for own in self.classes) or 1

    @property
    def proficiency(self) -> int:
        return (self.level + 7) // 4

    @property
    def cantrip_steps(self) -> int:
        """Returns how many times a cantrip has grown, at levels 5, 11 and 17."""
        return min((self.level + 1) // 6, 3)

    @property
    def casting(self) -> str:
        """Returns the ability of the highest class that casts, or else the best of those that anyone casts with."""
        casters = sorted((own for own in self.classes if own.casting in self.modifiers), key=lambda own: -own.levels)
        return casters[0].casting if casters else self.best_of(("int", "wis", "cha"))

    def best_of(self, abilities: Iterable[str]) -> str:
        return max(abilities, key=self.modifiers.__getitem__)

    def check(self, ability: str, training: float) -> int:
        """Returns the bonus to a roll, where `training` is 1 for proficiency, 2 for expertise or 0.5 for half."""
        return self.modifiers[ability] + math.floor(self.proficiency * training)


def slug(name: str) -> str:
    return "-".join(re.findall(r"\w+", re.sub(r"['’]|\([^()]*\)", "", name.lower())))


def slot_keys(classes: list[Class]) -> Keys:
    """Returns the slots of these classes. Those of a pact come back with a short rest only if there are no others."""
    casters = [own for own in classes if own.divisor]
    level = 0
    for own in casters:
        rounds_up = own.rounds_up or (len(casters) == 1 and own.levels >= own.divisor)
        level += math.ceil(own.levels / own.divisor) if rounds_up else own.levels // own.divisor
    slots = [sum(level >= step for step in steps) for steps in _SLOTS_GAINED]
    if pact := sum(own.levels for own in classes if own.has_pact):
        slots[min((pact + 1) // 2, 5) - 1] += sum(pact >= step for step in _PACT_SLOTS_GAINED)
    return {"slots": slots} | ({"slots_rest": "short"} if pact and not level else {})


def damage_keys(parts: Iterable[tuple[object, str]], terms: Terms) -> Keys:
    """Joins formulas and their types into one roll, of the largest part's type. It is empty if one cannot be read."""
    read = [(dice_of(formula, terms), kind) for formula, kind in parts if formula]
    rolls = [(dice, kind) for dice, kind in read if dice is not None]
    whole = dice_of(" + ".join(str(dice) for dice, _ in rolls), {})
    if len(rolls) < len(read) or whole is None or (not whole.terms and whole.flat < 1):
        return {}
    kind = max(rolls, key=lambda roll: roll[0].mean)[1].lower()
    return {"damage": str(whole)} | ({"damage_type": kind} if kind in DAMAGE_TYPES else {})


def range_keys(feet: int) -> Keys:
    return {"range": min(feet, 5280)} if feet > _REACH else {}


def targets_in(shape: str, feet: int) -> int:
    return min(max(math.ceil(feet / _FEET_A_TARGET.get(shape.lower(), 5)), 1), limits.HANDS)


def is_healing(amount: Dice | None) -> bool:
    """Returns whether it is worth playing. A single hit point is how the formats write raising the dead."""
    return amount is not None and amount.mean > 1
