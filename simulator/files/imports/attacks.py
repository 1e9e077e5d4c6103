"""A 5th edition attack: "+6 to hit, range 120/480 ft., one target. Hit: 16 (3d10) piercing damage"."""

import re

from simulator.files.imports.draft import Draft
from simulator.files.imports.values import LONGEST_VALUE
from simulator.files.imports.weapon_words import (
    DICE,
    MINIMUM,
    RELOAD,
    SPAN,
    TO_HIT,
    TYPE,
    Weapon,
    Words,
    arm_facings,
    bonus,
    facings_in,
    joined_damage,
    known,
)

_SAVES = r"(?i)saving throw|\bsave\b|recharge|\bactions? to\b|\bloaded\b|/day"


def is_attack(text: str) -> bool:
    return bool(re.search(TO_HIT, text.replace("−", "-"), re.IGNORECASE))


def has_dice(text: str) -> bool:
    return bool(re.search(DICE, text, re.IGNORECASE))


def attack_keys(draft: Draft, name: str, text: str) -> tuple[Weapon, Words]:
    """The weapon's keys, and the words that follow its damage."""
    words = Words(text[:LONGEST_VALUE])
    keys: Weapon = {"to_hit": bonus(words.take(TO_HIT)), "min_range": words.take(MINIMUM), "reload": words.take(RELOAD)}
    span = words.take(rf"(?:range|reach):? ({SPAN})")
    keys["range"] = span and (span if re.search("[a-z'’]", span) else f"{span.strip(',')} ft")
    damage = re.search(rf"(?i)hit: (\d{{1,7}})\b(?! ?\()|{DICE}", words.left)
    if not damage:
        return known(keys), Words("")
    words.left, typed = words.left[damage.end() :], rf"^\s*(?:({TYPE})\b)"
    rolls = [(damage[1] or damage[0], words.take(typed))]
    while more := words.take(rf"^\s*(?:damage)?[ ,]*(?:plus|and|\+) ({DICE})"):
        rolls.append((more, words.take(typed)))
    words.take(r"^\s*damage\b")
    return known(keys | joined_damage(draft, name, rolls)), words


def read_attack(draft: Draft, title: str, text: str, guns: int | None = None) -> None:
    """The title or the text may count the guns, as in "Ballistas (4)" or "Long Nines (2 port, 2 starboard)"."""
    label, _, note = title[:200].partition("(")
    heading, aside = Words(label), Words(note)
    guns = guns if guns is not None else heading.take_count()
    name = " ".join(heading.left.split()).strip(" .:") or "Weapon"
    keys, rest = attack_keys(draft, name, text)
    melee = re.search(r"(?i)\bmelee\b", text) and not re.search(r"(?i)\branged\b", text)
    if "damage" not in keys or (melee and draft.keys.get("kind") != "creature"):
        draft.drop(name)
        return
    keys["name"] = name
    counted = aside.take_facings() or rest.take_facings()
    guns = guns if guns is not None else bonus(aside.take(r"^\s*x? ?(\d{1,4})(?: (?:guns|cannons?))?\s*(?:[,;)]|$)"))
    mounted = rest.take(r"[^.]*\b(?:mounted|faces?|facing) (?:on|at|to|in)\b[^.]*")
    facings = facings_in(aside.left) or facings_in(mounted or "") or facings_in(name)
    if re.search(_SAVES, f"{note} {text}"):
        draft.drop(f"the saves, loading or limits of {name}")
    for unread in (aside.left if not facings_in(aside.left) else "", rest.left):
        if re.search(r"\w", unread) and not re.search(_SAVES, unread):
            draft.remarks.append(f'{name}: dropped the words "{" ".join(unread.split()).strip(" ,.;)")[:100]}"')
    if counted:
        arm_facings(draft, keys, counted, guns, "")
    elif facings and draft.keys.get("kind") != "creature":
        each = max((guns or 1) // len(facings), 1)
        if each * len(facings) != (guns or 1):
            draft.remarks.append(f"{name}: assumed {each} on each of {' and '.join(facings)}")
        draft.arm(keys | {"facing": facings}, each)
    else:
        draft.arm(keys, 1 if guns is None else guns)
