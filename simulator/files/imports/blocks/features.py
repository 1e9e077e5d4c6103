"""Defines a feature: a trait, action or part of a stat block, in the form that every format's reader gives."""

import re
from dataclasses import dataclass
from typing import Literal

from simulator.files.imports.blocks.attacks import Attack, read_attack
from simulator.files.imports.blocks.saves import read_save
from simulator.files.imports.wording.values import LONGEST_VALUE
from simulator.files.imports.wording.weapon_words import DICE, RECHARGE, SAVE

# A "weapon" stands among a ship's weapons. An "extra" is a bonus action, a reaction or a legendary action.
Section = Literal["trait", "action", "weapon", "extra"]

_LIMITED = r"(?i)\brecharges?\b|\d ?/ ?(?:day|rest|short|long)|\bper (?:day|rest)\b"


@dataclass
class Feature:
    name: str
    text: str = ""
    section: Section = "trait"
    mount: str = ""  # the heading of the weapon that it is a shot of, such as "Culverins (6)"
    count: int | None = None
    is_limited: bool = False  # whether it cannot be used every turn
    recharge: int | None = None  # the least face of a d6 on which it is ready again
    is_saved_against: bool = False  # whether a saving throw decides its damage
    attack: Attack | None = None  # read from the text, unless the format has fields for it

    def __post_init__(self) -> None:
        self.name, self.mount, self.text = self.name[:200].strip(" .:"), self.mount[:200], self.text[:LONGEST_VALUE]
        if found := re.search(RECHARGE, f"{self.name}. {self.mount}. {self.text[:20]}"):
            self.recharge = int(found[1])
        self.is_limited = self.is_limited or bool(self.recharge or re.search(_LIMITED, self.name))
        self.is_saved_against = bool(re.search(SAVE, self.text) and re.search(DICE, self.text))
        if self.attack is None and re.search(r"\d", self.text):
            self.attack = read_attack(self.text, self.section == "weapon")
            if self.attack is None and self.section == "action" and re.search(r"(?i)\d to hit(?! with)", self.text):
                self.attack = read_attack(self.text, is_weapon=True)
            is_rolled = self.attack and ("to_hit" in self.attack.keys or re.search(r"(?i)\bhit:", self.text))
            # The save of a trait is against an aura or a dying burst, and not an action.
            if not is_rolled and (self.section in ("action", "weapon") or self.recharge):
                self.attack = read_save(self.text) or self.attack

    @property
    def words(self) -> str:
        return ". ".join(filter(None, (self.mount, self.name, self.text)))

    @property
    def title(self) -> str:
        """Returns the feature's name, up to the first bracket."""
        return self.name.partition("(")[0].strip() or self.name


def stems(text: str) -> list[str]:
    """Returns the stem of each word, so that "Ballistae" matches "ballista" and "Hooves" matches "hoof"."""
    words = re.findall(r"[^\W\d_]+", text.lower().replace("ves", "f").replace("teeth", "tooth"))
    return [re.sub(r"(?<=\w\w)(?:e?s|e)$", "", word.replace("ss", "s")) for word in words]
