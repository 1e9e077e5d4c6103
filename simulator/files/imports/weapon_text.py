"""Weapons in words: a table's `2 x Cannon 3d10 medium port/starboard`, or a stat block's attack."""

import re
from typing import Any, get_args

from simulator.files.imports.draft import Draft
from simulator.files.imports.values import LONGEST_VALUE, NOTHING
from simulator.model.fields import DamageType

Weapon = dict[str, Any]

DAMAGE_TYPES: tuple[str, ...] = get_args(get_args(DamageType)[0])
_SUM = r"\d{0,4}d\d{1,4}(?: ?[+-] ?(?:\d{0,4}d)?\d{1,7}(?![\d/]| ?(?:ft|feet|to hit)))*"
_DICE = rf"(?<![\w/])(?:\d{{1,7}} ?\( ?{_SUM} ?\)|{_SUM})(?!\w)"
_FEET = r"(?:ft\b\.?|feet\b|foot\b|['’])"
_SPAN = rf"\d[\d,]{{0,6}}(?: ?{_FEET})?(?: ?/ ?\d[\d,]{{0,6}})?(?: ?(?:{_FEET}|spaces?\b|hex(?:es)?\b|squares?\b))?"
_QUOTED = r'"(?:\\.|[^"\\])*"'
_TO_HIT = r"([+-] ?\d{1,3}) to hit(?!:? ?[+-] ?\d)|(?:to hit|attack roll):? ?([+-] ?\d{1,3})"
_MINIMUM = rf"(?:min(?:imum|\.)?(?: range)?|can['’]?t hit targets? within):? ?({_SPAN})"
_FACINGS = {"bow": "bow|fore|forward|front|prow", "stern": "stern|aft|rear", "port": "port|larboard"}
_FACINGS |= {
    "starboard": "starboard|stbd",
    "turret": "turret",
    "port starboard": "broadsides?|(?:each|per|a) side|both sides|sides",
}


class _Words:
    """Text from which each thing is taken out as it is found."""

    def __init__(self, text: str) -> None:
        self.left = " ".join(text.translate(str.maketrans("−–—×", "---x")).split())

    def take(self, pattern: str) -> str | None:
        found = re.search(pattern, self.left, re.IGNORECASE)
        if found:
            self.left = f"{self.left[: found.start()]} {self.left[found.end() :]}"
        return found and next(filter(None, (*found.groups(), found[0])))


def facings_in(text: str) -> list[str]:
    found = sorted(
        (match.start(), names)
        for names, words in _FACINGS.items()
        if (match := re.search(rf"(?i)\b(?:{words})\b", text))
    )
    return list(dict.fromkeys(facing for _, names in found for facing in names.split()))


def _span(text: str) -> str:
    return re.sub(rf"(?i) ?{_FEET}", " ft", text).strip(" ,")


def _bonus(text: str | None) -> int | None:
    return int(text.replace(" ", "")) if text else None


def _known(weapon: Weapon) -> Weapon:
    return {key: value for key, value in weapon.items() if value not in (None, [])}


def read_list(draft: Draft, cell: str, ruleset: str = "") -> None:
    """Weapons apart by semicolons, lines or commas. A count is for each facing that is listed."""
    if ruleset:
        draft.keys.setdefault(ruleset, {}).setdefault("weapon", [])  # so that "none" means none under this ruleset
    for clause in re.findall(rf"(?:{_QUOTED}|[^;\n])+", cell[: 50 * LONGEST_VALUE]):
        if len(clause) > LONGEST_VALUE:
            raise draft.mistake(f"a weapon is described in more than {LONGEST_VALUE:,} letters, which is the limit.")
        # A comma parts two weapons only where a name and dice come after it, and dice have come before.
        weapons = [""]
        for piece in re.split(r", (?=[^\"]*$)", clause):
            begins = re.search(rf"(?i)^(?!plus|and )(?:\d+ ?[x×]? ?)?[^\W\d].*?{_DICE}", piece.strip())
            weapons += [""] if begins and re.search(_DICE, weapons[-1], re.IGNORECASE) else []
            weapons[-1] += f"{piece}, "
        for weapon in weapons:
            if weapon.strip(" ,").lower() not in NOTHING:
                _read_clause(draft, weapon.strip(" ,"), ruleset)


def _read_clause(draft: Draft, clause: str, ruleset: str) -> None:
    words = _Words(clause)
    count = words.take(r'^(\d{1,4}) ?(?:x\b|x(?=[A-Z"])| (?!-?(?:pound|pdr|lb|inch|in\b|\()))')
    quoted = re.search(_QUOTED, clause) if words.take(rf"^\s*{_QUOTED}") else None
    name = re.sub(r"\\(.)", r"\1", quoted[0][1:-1]) if quoted else ""
    to_hit = words.take(_TO_HIT)
    damage = re.search(rf"(?i)damage (-?\d{{1,7}})\b(?! ?\()|{_DICE}", words.left)
    if not damage:
        raise draft.mistake(
            f'the weapon "{clause[:60]}" has no damage. Write it as in "2 x Cannon 3d10 medium port/starboard".'
        )
    before, words.left = _Words(words.left[: damage.start()]), words.left[damage.end() :]
    count = count or before.take(r"\(x?(\d{1,4})\)|\bx ?(\d{1,4})\b") or words.take(r"\bx ?(\d{1,4})\b")
    name = name or before.left.strip(" :(,-") or "Weapon"
    weapon = {"name": name, "damage": damage[1] or damage[0], "to_hit": _bonus(to_hit), "count": int(count or 1)}
    if re.search(_DICE, words.left, re.IGNORECASE):
        raise draft.mistake(
            f'the weapon "{clause[:60]}" has two rolls. Join them with +, or part two weapons with a semicolon.'
        )
    minimum = words.take(_MINIMUM)
    weapon |= {"min_range": minimum and _span(minimum), "reload": words.take(r"reload:? ?(\d{1,4})")}
    weapon["kind"] = words.take(r"\bas (heavy cannon|cannon|carronade)\b")
    span = words.take(rf"\b(short|medium|long)\b(?: range)?|({_SPAN})")
    weapon |= {"range": span and _span(span), "damage_type": words.take(rf"\b({'|'.join(DAMAGE_TYPES)})\b")}
    weapon["facing"] = facings_in(words.left)
    unread = re.sub(
        rf"(?i)\b({'|'.join(_FACINGS.values())}|range|damage|and|facing|on|the|each)\b|\W", " ", words.left
    ).split()
    if unread:
        draft.remarks.append(f'{name}: the words "{" ".join(unread)}" are not understood, and are dropped')
    draft.arm(_known(weapon), ruleset=ruleset)


def is_attack(text: str) -> bool:
    return bool(re.search(_TO_HIT, text.replace("−", "-"), re.IGNORECASE))


def has_dice(text: str) -> bool:
    return bool(re.search(_DICE, text, re.IGNORECASE))


def attack_keys(text: str) -> Weapon:
    """What a 5th edition attack says: "+6 to hit, range 120/480 ft., one target. Hit: 16 (3d10) piercing damage"."""
    words = _Words(text[:LONGEST_VALUE])
    to_hit, minimum, span = words.take(_TO_HIT), words.take(_MINIMUM), words.take(rf"(?:range|reach):? ({_SPAN})")
    damage = words.take(_DICE) or words.take(r"hit: (\d{1,7})\b")
    keys = {"to_hit": _bonus(to_hit), "min_range": minimum and _span(minimum), "damage": damage}
    keys["range"] = span and (_span(span) if re.search("[a-z'’]", span) else f"{span} ft")
    keys["damage_type"] = words.take(rf"\b({'|'.join(DAMAGE_TYPES)}) damage")
    while damage and (more := words.take(rf"plus (?:\d{{1,7}} ?\( ?)?({_SUM})")):
        keys["damage"] = f"{re.sub(r'.*[(]|[)]', '', str(keys['damage']))} + {more}"
    return _known(keys)


def read_attack(draft: Draft, title: str, text: str, guns: int | None = None) -> None:
    """`title` may count the guns, as in "Ballistas (4)" or "Long Nines (2 port, 2 starboard)"."""
    name, _, note = (part.strip(" .:)") for part in title[:200].partition("("))
    keys = attack_keys(text)
    melee = re.search(r"(?i)\bmelee\b", text) and not re.search(r"(?i)\branged\b", text)
    if "damage" not in keys or (melee and draft.keys.get("kind") != "creature"):
        draft.drop(name)
        return
    keys["name"] = name or "Weapon"
    if re.search(r"(?i)saving throw|recharge|\bactions? to\b|\bloaded\b|/day", f"{note} {text}"):
        draft.drop(f"the saves, loading or limits of {name}")
    counted: dict[int, list[str]] = {}
    for count, where in re.findall(r"(\d{1,4})(\D*)", note):
        counted.setdefault(int(count), []).extend(facings_in(where))
    if counted and all(counted.values()):
        for count, facings in counted.items():
            draft.arm(keys | {"facing": list(dict.fromkeys(facings)), "count": count})
        return
    total = guns if guns is not None else int(note) if note.isdecimal() else 1
    facings = facings_in(note)
    draft.arm(
        keys | ({"facing": facings} if facings else {}), max(total // max(len(facings), 1), 1) if facings else total
    )
