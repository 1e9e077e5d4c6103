"""A 5th edition attack: "+6 to hit, range 120/480 ft., one target. Hit: 16 (3d10) piercing damage"."""

import re
from dataclasses import dataclass

from simulator.files.imports.wording.units import ANY_LENGTH
from simulator.files.imports.wording.values import LONGEST_VALUE
from simulator.files.imports.wording.weapon_words import (
    DICE,
    MINIMUM,
    SPAN,
    TO_HIT,
    TYPE,
    Rolls,
    Weapon,
    Words,
    bonus,
    known,
)

SAVE = r"(?i)saving throw|\bsaves?\b|\bDC ?\d"
_FORMAL = r"(?i)\b(?:melee|ranged|siege)(?: \w+)? attack\b(?!s)|(?<!to )\bhit:"
_DAMAGE_LABEL = r"(?i)(?<!to )\b(?:hit|damage|dmg) ?:"
_FLAT = rf"^\W*(\d{{1,7}})(?= (?:{TYPE}|damage)\b|[.,;]? ?$|\. )"
_TYPED = rf"^[\s)]*(?:(?:points of|(?:non-?)?magical) )*({TYPE})\b"
_TYPE_APART = rf"^[\s)]*(?:damage|dmg)?(?: ?[(\[]({TYPE})(?: damage)?[)\]]|, ({TYPE})(?: damage)?(?= ?(?:[.,;]|$)))"
_TYPE_LABELLED = rf"\b(?:damage )?type: ?({TYPE})\b"
_CONDITION = r"(?! ?(?:\w+ )?(?:damage,? )?(?:if|when|while|against|on a|at the)\b)"
_MORE = rf"^\s*(?:damage)?[ ,]*(?:plus|and|\+) (?:an (?:extra|additional) )?((?>{DICE})){_CONDITION}"


@dataclass
class Attack:
    keys: Weapon  # any of to_hit, range, min_range and reload
    rolls: Rolls
    is_melee: bool = False
    rider: str = ""  # the words that follow its damage

    @property
    def is_blank(self) -> bool:
        """Whether its damage is nothing, as the "0 (0d0 + 0)" of a template is."""
        return not any(re.search("[1-9]", re.sub(r"\b0d\d+", "", dice)) for dice, _ in self.rolls)


def looks_like_attack(text: str) -> bool:
    """Whether it has a bonus to hit, or dice of damage with a range."""
    has_range = re.search(r"(?i)\branged?\b|\d/\d{2}", text)
    return bool(re.search(rf"(?i){TO_HIT}|\bto hit,|attack:", text) or (has_range and re.search(rf"(?i){DICE}", text)))


def read_attack(text: str, is_weapon: bool) -> Attack | None:
    """Dice alone make an attack only in what `is_weapon`, since traits mention dice too."""
    attack = attack_words(text)
    if not attack.rolls:
        return None
    signs = len(attack.keys.keys() & {"to_hit", "range"}) + is_weapon
    return (
        attack if signs >= 2 or re.search(_FORMAL, text[:LONGEST_VALUE]) or (is_weapon and not attack.rider) else None
    )


def attack_words(text: str) -> Attack:
    """Whatever the text states of an attack. Damage that a saving throw decides is none."""
    words = Words(re.sub(r"\b1?d20 ?(?=[+-])", "", text[:LONGEST_VALUE]))
    is_melee = _is_melee(re.split(rf"(?i){DICE}", words.left, maxsplit=1)[0])
    keys: Weapon = {
        "to_hit": bonus(words.take(TO_HIT)),
        "min_range": words.take(MINIMUM),
        "reload": words.take_reload(),
    }
    labelled = words.take(_TYPE_LABELLED)
    label = re.search(_DAMAGE_LABEL, words.left)
    start = label.end() if label else 0
    damage = re.search(rf"(?i){_FLAT if label else '((?!))'}|{DICE}", words.left[start:])
    if not damage and start:
        start, damage = 0, re.search(rf"(?i)({DICE})", words.left[:start])
    before = Words(words.left[: start + damage.start()] if damage else words.left)
    after = Words(words.left[start + damage.end() :] if damage else "")
    keys["to_hit"] = (
        keys["to_hit"] if keys["to_hit"] is not None else bonus(before.take(r"(?:^|[,(:] ?)([+]\d{1,2})\b"))
    )
    keys["range"] = _range(before, after)
    if not damage or re.search(SAVE, before.left):
        return Attack(known(keys), [], is_melee)
    kind = after.take(_TYPED) or after.take(_TYPE_APART) or labelled or before.take(rf"\b({TYPE}) damage:? \(?$")
    rolls: Rolls = [(damage[1] or damage[0], kind)]
    after.take(rf"^\s*(?:damage)?,? or {DICE}[^.,]{{0,80}},(?= plus)")  # what it deals in two hands
    while more := after.take(_MORE):
        rolls.append((more, after.take(_TYPED) or after.take(_TYPE_APART)))
    after.take(r"^\s*(?:damage|dmg)\b")
    rider = " ".join(after.left.split()).strip(" ,.;()")
    return Attack(known(keys), [(dice, kind and kind.lower()) for dice, kind in rolls], is_melee, rider)


def _is_melee(opening: str) -> bool:
    if re.search(r"(?i)\bmelee\b", opening):
        return not re.search(r"(?i)\branged\b", opening)
    return bool(re.search(r"(?i)\breach:? \d", opening) and not re.search(r"(?i)\branged?\b", opening))


def _range(before: Words, after: Words) -> str | None:
    """In feet, unless it has another unit."""
    unreadable = r"\d+\.\d+(?: ?[a-z]+)?|\d+ ?(?:miles?|km)\b"  # kept whole, so that it is refused and not cut short
    ranged = rf"\branged?(?: of| is|:)? ?\(?({unreadable}|{SPAN}|short\b|medium\b|long\b)"
    pair = rf"(?<![\w/])(\d[\d,]{{0,6}}(?: ?(?:{ANY_LENGTH}))? ?/ ?\d[\d,]{{0,6}}(?: ?(?:{ANY_LENGTH}))?)"
    single = rf"(?<![\w/])(\d[\d,]{{0,6}} ?(?:{ANY_LENGTH}))(?! ?-?(?:cone|line|radius|cube|sphere))"
    span = (
        before.take(ranged)
        or before.take(r"\b(short|medium|long) range(?=,)")
        or before.take(rf"\breach:? ({SPAN})")
        or after.take(ranged)
    )
    span = span or before.take(pair) or after.take(rf"^\W*(?:damage\W*)?{pair}") or before.take(single)
    span = span or after.take(rf"^\W*(?:damage\W*)?{single}")
    if not span or span.startswith("0"):  # a swarm's reach
        return None
    return span if re.search("(?i)[a-z'’]", span) else f"{span.strip(', ')} ft"
