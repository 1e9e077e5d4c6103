"""Reads a 5th edition attack: "+6 to hit, range 120/480 ft., one target. Hit: 16 (3d10) piercing damage"."""

import re
from dataclasses import dataclass, field
from typing import Any

from simulator.files.imports.wording.units import ANY_LENGTH
from simulator.files.imports.wording.values import LONGEST_VALUE
from simulator.files.imports.wording.weapon_words import DICE, FACING, SAVE, SPAN, TYPE, Rolls, Words, bonus, known

_FORMAL = r"(?i)\b(?:melee|ranged|siege)(?: \w+)? attack\b(?!s)|(?<!to )\bhit:|\bto hit\b.*\. hit\b"
_DAMAGE_LABEL = r"(?i)(?<!to )\b(?:hit|damage|dmg) ?:"
_FLAT = rf"^\W*(\d{{1,7}})(?= (?:{TYPE}|damage)\b|[.,;]? ?$|\. )"
_TYPE_LABELLED = rf"\b(?:damage )?type: ?({TYPE})\b"
_ARC = rf"(?:° ?|degrees? |target (?:to |off the )?)({FACING})\b|\b(\w+) (?:firing )?arc\b"


@dataclass
class Attack:
    keys: dict[str, Any]  # any of to_hit, save_dc, save, range, min_range and reload
    rolls: Rolls
    is_melee: bool = False
    rider: str = ""  # the words that follow its damage
    said: list[str] = field(default_factory=list)  # the words that it was read from
    arc: str = ""  # where it can fire, as in "astern"
    spares_all: bool = False  # whether a successful save avoids all its damage, and not half

    @property
    def is_saved(self) -> bool:
        return "save_dc" in self.keys

    @property
    def is_playable(self) -> bool:
        """Returns whether a creature can use it. A ship's gun needs no bonus to hit, since it has a gunner."""
        return ("to_hit" in self.keys or self.is_saved) and not self.is_blank

    @property
    def is_blank(self) -> bool:
        """Returns whether the attack deals no damage, as with the "0 (0d0 + 0)" of a template."""
        return not any(re.search("[1-9]", re.sub(r"\b0d\d+", "", dice)) for dice, _ in self.rolls)


def read_attack(text: str, is_weapon: bool) -> Attack | None:
    """Returns the attack in the text, or None. Dice alone count only if `is_weapon`, since traits have dice too."""
    attack = attack_words(text)
    if not attack.rolls:
        return None
    signs = len(attack.keys.keys() & {"to_hit", "range"}) + is_weapon
    is_attack = signs >= 2 or re.search(_FORMAL, text[:LONGEST_VALUE]) or (is_weapon and not attack.rider)
    return attack if is_attack else None


def attack_words(text: str) -> Attack:
    """Returns whatever the text states of an attack, leaving out damage that a saving throw decides."""
    words = Words(re.sub(r"\b1?d20 ?(?=[+-])", "", text[:LONGEST_VALUE]))
    is_melee = _is_melee(re.split(rf"(?i){DICE}", words.left, maxsplit=1)[0])
    keys = words.take_details()
    labelled = words.take(_TYPE_LABELLED)
    label = re.search(_DAMAGE_LABEL, words.left)
    start = label.end() if label else 0
    damage = re.search(rf"(?i){_FLAT if label else '((?!))'}|{DICE}", words.left[start:])
    if not damage and start:
        start, damage = 0, re.search(rf"(?i)({DICE})", words.left[:start])
    before = Words(words.left[: start + damage.start()] if damage else words.left, words.taken)
    after = Words(words.left[start + damage.end() :] if damage else "", words.taken)
    keys = {"to_hit": bonus(None if "to_hit" in keys else before.take(r"(?:^|[,(:] ?)([+]\d{1,2})\b"))} | keys
    keys["range"] = _range(before, after)
    if not damage or re.search(SAVE, before.left):
        return Attack(known(keys), [], is_melee)
    (dice, kind), *more = after.take_rolls(damage[1] or damage[0])
    kind = kind or labelled or before.take(rf"\b({TYPE}) damage:? \(?$")
    rider, arc = " ".join(after.left.split()).strip(" ,.;()"), before.take(_ARC) or ""
    return Attack(known(keys), [(dice, kind and kind.lower()), *more], is_melee, rider, words.taken, arc)


def _is_melee(opening: str) -> bool:
    if re.search(r"(?i)\bmelee\b", opening):
        return not re.search(r"(?i)\branged\b", opening)
    return bool(re.search(r"(?i)\breach:? \d", opening) and not re.search(r"(?i)\branged?\b", opening))


def _range(before: Words, after: Words) -> str | None:
    """Returns the range stated before or after the damage, or None. It is in feet unless it has another unit."""
    unreadable = r"\d+\.\d+(?: ?[a-z]+)?|[\d/]+ ?(?:mile|km|fathom|cable|league|pace)s?\b"  # kept whole, to be refused
    ranged = rf"\branged?(?: of| is|:)? ?\(?({unreadable}|{SPAN}|short\b|medium\b|long\b)"
    pair = rf"(?<![\w/])(\d[\d,]{{0,6}}(?: ?(?:{ANY_LENGTH}))? ?/ ?\d[\d,]{{0,6}}(?: ?(?:{ANY_LENGTH}))?)"
    single = rf"(?<![\w/])(\d[\d,]{{0,6}} ?(?:{ANY_LENGTH}))(?! ?-?(?:cone|line|radius|cube|sphere))"
    span = (
        before.take(ranged)
        or before.take(r"(?<!at )\b(short|medium|long) range(?= ?(?:[,.;]|$))")
        or before.take(rf"\breach:? ({SPAN})")
        or after.take(ranged)
    )
    span = span or before.take(pair) or after.take(rf"^\W*(?:damage\W*)?{pair}") or before.take(single)
    span = span or after.take(rf"^\W*(?:damage\W*)?{single}")
    if not span or span.startswith("0"):  # a swarm has a reach of 0
        return None
    return span if re.search("(?i)[a-z'’]", span) else f"{span.strip(', ')} ft"
