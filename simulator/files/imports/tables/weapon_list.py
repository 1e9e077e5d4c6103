"""Reads a table's cell of weapons, such as `2 x Cannon 3d10 medium port/starboard; Chaser 2d8 long bow`."""

import re

from simulator.common.mistakes import InputError
from simulator.files.imports.arming import arm_facings, joined_damage
from simulator.files.imports.draft import Draft
from simulator.files.imports.tables.weapon_columns import is_ram
from simulator.files.imports.wording.values import LONGEST_VALUE, NOTHING
from simulator.files.imports.wording.weapon_words import (
    DICE,
    FACING,
    RECHARGE,
    SPAN,
    THROW,
    TYPE,
    Rolls,
    Words,
    facings_in,
    known,
    save_keys,
)

_QUOTED = r'"(?:\\.|[^"\\])*"'
_FILLERS = rf"(?i)\b({FACING}|range|damage|and|facing|on|the|each|all)\b|\W"


def read_list(draft: Draft, cell: str, ruleset: str = "", facing: str = "") -> None:
    """Adds the weapons in a cell, parted by semicolons, lines or commas. A count is for each facing listed."""
    if ruleset:
        draft.keys_under(ruleset).setdefault("weapon", [])  # so that "none" means none under this ruleset
    for clause in re.findall(rf"(?:{_QUOTED}|[^;\n])+", cell[: 50 * LONGEST_VALUE]):
        if len(clause) > LONGEST_VALUE:
            raise InputError(f"a weapon is described in more than {LONGEST_VALUE:,} letters, which is the limit.")
        # A comma parts two weapons only where a name and dice come after it, and dice have come before.
        weapons = [""]
        for piece in re.split(r"(?:, | and (?=\d+ ?x? ?[^\W\d]{3}))(?=[^\"]*$)", clause):
            begins = re.search(rf"(?i)^(?!plus|and )(?:\d+ ?[x×]? ?)?[^\W\d].*?{DICE}", piece.strip())
            weapons += [""] if begins and re.search(DICE, weapons[-1], re.IGNORECASE) else []
            weapons[-1] += f"{piece}, "
        for weapon in weapons:
            if weapon.strip(" ,").lower() not in NOTHING:
                _read_clause(draft, weapon.strip(" ,"), ruleset, facing)


def _read_clause(draft: Draft, clause: str, ruleset: str, facing: str) -> None:
    quoted = re.match(rf'([^"]{{0,12}})({_QUOTED})(.*)', clause)
    words = Words(f"{quoted[1]}_ {quoted[3]}" if quoted else clause)
    details, throw, recharge = words.take_details(), words.take(THROW), words.take(RECHARGE)
    details |= (save_keys(throw) if throw else {}) | {"recharge": recharge}
    words.left = re.sub(r"\( *\)", "", words.left)
    if not re.match(r"\d+ ?x?\s", words.left) and (times := re.search(r"(?<=[\d)]) x( ?)\d+\b", words.left)):
        if times[1]:
            raise InputError(f'the weapon "{clause[:60]}": its x may count guns or multiply dice. Put the count first.')
        words.left = words.left.replace(times[0], f",{times[0]}")  # "3d10 x2" counts the guns
    damage = re.search(rf"(?i)damage (-?\d{{1,7}})\b(?! ?\()|{DICE}", words.left)
    title, rest = (words.left[: damage.start()], words.left[damage.end() :]) if damage else (words.left, "")
    if is_ram(draft, title, rest):
        draft.fit_ram(title.strip(" :(),-"), bool(damage), ruleset)
        return
    if not damage:
        raise InputError(
            f'the weapon "{clause[:60]}" has no damage. Write it as in "2 x Cannon 3d10 medium port/starboard".'
        )
    before, words.left = Words(words.left[: damage.start()]), words.left[damage.end() :]
    to_hit = before.take(r"(?<= )([+-]\d{1,2})\W*$")
    # In "3d10 4 port" the 4 is a range. Counts by facing are set off by a bracket or a comma, or say "side".
    is_split = re.search(r"(?i)[(,] ?\w+ [a-z]|\bside\b", words.left)
    counted = words.take_facings() if is_split else {}
    counted = counted or (before.take_facings() if "(" in before.left.rstrip("( ") else {})
    if (count := before.take_count()) is None:
        count = int(after) if (after := words.take(r"\bx ?(\d{1,4})\b")) else None
    name = re.sub(r"\\(.)", r"\1", quoted[2][1:-1]) if quoted else before.left.strip(" :(),-") or "Weapon"
    weapon = joined_damage(draft, name, _rolls(damage[1] or damage[0], words))
    if re.search(DICE, words.left, re.IGNORECASE):
        raise InputError(
            f'the weapon "{clause[:60]}" has two rolls. Join them with +, or part two weapons with a semicolon.'
        )
    to_hit = to_hit or words.take(r"(?<![\w/])([+]\d{1,2})\b")
    weapon |= {"name": name, "to_hit": to_hit and int(to_hit)} | details
    weapon["kind"] = words.take(r"\bas (heavy cannon|cannon|carronade)\b")
    weapon["range"] = words.take(r"\b(short|medium|long)\b(?: range)?") or words.take(SPAN)
    weapon["damage_type"] = weapon["damage_type"] or words.take(rf"\b({TYPE})\b")
    unread = " ".join(re.sub(_FILLERS, " ", words.left).split())
    if re.search(r"\d", unread) or (unread and str(weapon["range"])[-1].isdigit()):
        raise InputError(f'the weapon "{clause[:60]}": "{unread[:40]}" is not understood, so its figures are unsure.')
    if unread:
        draft.remarks.append(f'{name}: the words "{unread}" are not understood, and are dropped')
    if counted:
        arm_facings(draft, known(weapon), counted, count, ruleset)
    else:
        weapon |= {"facing": facings_in(words.left) or facings_in(facing), "count": count}
        draft.arm(known(weapon), ruleset=ruleset)


def _rolls(first: str, words: Words) -> Rolls:
    """Returns a weapon's rolls with their types. In "3d10 + 1d6 poison" only the last roll is poison."""
    (_, kind), *more = words.take_rolls(first)
    parted = re.fullmatch(r"([^(]*d.*?) ?\+ ?(\d*d\d+[^d]*)", first) if kind else None
    return [*([(parted[1], None), (parted[2], kind)] if parted else [(first, kind)]), *more]
