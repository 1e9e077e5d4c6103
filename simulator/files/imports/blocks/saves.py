"""Reads a 5th edition action that is saved against: "a 60-foot cone ... a DC 18 Constitution saving throw"."""

import re

from simulator.files.imports.blocks.attacks import Attack
from simulator.files.imports.wording.units import ANY_LENGTH, span_in_feet
from simulator.files.imports.wording.weapon_words import DICE, SPAN, THROW, TYPE, Words, known, save_keys

_DAMAGE = rf"(?i)({DICE})(?=[ )]*(?:points of )?(?:{TYPE}|damage)\b)"
_LENGTH = rf"(?i)(?<![\w/])(\d{{1,4}})[ -]{{0,2}}({ANY_LENGTH})"
_LATER = r"(?i)^[^.]{0,30}\b(?:at the (?:start|end) of|for (?:each|every))\b"
_STATES = r"grappled|held|swallowed|engulfed|charmed|frightened|restrained|incapacitated|unconscious|prone"
_OF_A_VICTIM = (
    rf"(?i)\b(?:{_STATES}) (?:by|creature|target)|\bgrappling\b|\b(?:that|who) (?:is|has the) (?:\w+ )?(?:{_STATES})"
    r"|['’]s space|\bits space|\bswallows\b"
)
_ARMS_LENGTH = 10  # feet


def needs_a_victim(text: str) -> bool:
    """Returns whether an action is only for a target that is already held, down or underfoot, as no ship is."""
    aim = re.split(r"(?i)\bfail|\bor (?:be|take)\b|\btaking\b", text, maxsplit=1)[0]
    return bool(re.search(_OF_A_VICTIM, aim))


def reach_in(text: str) -> str | None:
    """Returns the range that is stated, or else the longest length, which is that of the cone or the line."""
    if stated := Words(text).take(rf"\brange:? ({SPAN})"):
        return stated if re.search("(?i)[a-z'’]", stated) else f"{stated.strip(', ')} ft"
    spans = (span_in_feet(" ".join(found)) for found in re.findall(_LENGTH, text))
    feet = max((int(span.split()[0]) for span in spans), default=0)
    return f"{feet} ft" if feet else None


def is_close(span: str | None) -> bool:
    return span is None or span in (f"{feet} ft" for feet in range(_ARMS_LENGTH + 1))


def read_save(text: str) -> Attack | None:
    """Returns the first damage in the text that a saving throw decides, or None."""
    words = Words(text)
    details = {key: value for key, value in words.take_details().items() if key != "to_hit"}
    text, throws = words.left, list(re.finditer(THROW, words.left))
    damage = re.search(_DAMAGE, text)
    if not throws or not damage or re.search(_LATER, text[damage.end() :]) or needs_a_victim(text):
        return None
    *others, throw = [each for each in throws if each.start() < damage.start()] or throws[:1]
    if throw.start() > damage.start() and not re.search(r"(?i)\bhalf|\bhalv", text):
        return None  # the save is against something that follows the damage
    after = Words(text[damage.end() :], words.taken)
    rolls = after.take_rolls(damage[1])
    span = reach_in(text[others[-1].end() if others else 0 : max(throw.end(), damage.start())])
    keys = details | save_keys(throw[0]) | {"range": span}
    said = [*words.taken, throw[0], span or ""]
    spares_all = not re.search(r"(?i)\bhalf|\bhalv", after.left)
    return Attack(known(keys), rolls, is_close(span), said=said, spares_all=spares_all)
