"""Values as people type them: `1½ mph`, `30,000 GP`, `18 (+4)`, `220 (damage threshold 10)`."""

import math
import re
import tomllib
import unicodedata
from fractions import Fraction
from typing import Any

from simulator.core.rulebook import FEET_A_SPACE
from simulator.files.imports.units import LENGTHS, PACES, unit_of
from simulator.model.words import plural

NOTHING = {"", "-", "--", "—", "–", "−", "n/a", "na", "none", "null", "nil"}
LONGEST_VALUE = 2000

_IN_GOLD = {"cp": Fraction(1, 100), "sp": Fraction(1, 10), "ep": Fraction(1, 2), "pp": Fraction(10)}
_NUMBER = re.compile(
    r"([+-]?) ?[$€£]? ?(?:(?:(\d{1,9}) )?(\d{1,3})/([1-9]\d{0,2})(?!\d)|(\d[\d.,'’]*(?: \d{3}(?!\d)[\d.,]*)*))"
)
_MARKS = ".,'’"  # part of a number only between its digits
_AS_WRITTEN = ("name", "size", "kind", "scale", "siege", "about")


def _plain(text: str) -> str:
    """With ½ as 1/2, and one kind of dash."""
    spaced = re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", text)
    return unicodedata.normalize("NFKC", spaced).translate(str.maketrans("⁄−–—", "/---")).lower()


def number(text: str) -> tuple[Fraction, str]:
    """The number with which `text` begins, and the rest."""
    text = _plain(text).lstrip("$€£ ")
    if scientific := re.match(r"-?\d(\.\d{1,15})?e[+-]\d{1,2}\b", text):  # as a spreadsheet may save it
        return Fraction(scientific[0]), text[scientific.end() :].strip()
    found = _NUMBER.match(text)
    if not found or len(found[0]) > 30:
        raise ValueError("expected a number.")
    sign, whole, top, bottom, digits = found.groups()
    value = int(whole or 0) + Fraction(int(top), int(bottom)) if top else _decimal(digits.rstrip(_MARKS))
    rest = text[len(found[0].rstrip(_MARKS)) :]
    if re.match(r"-(?!\S)", rest):
        raise ValueError("a dash after a number may be a minus sign. Put it in front, or leave it out.")
    return -value if sign == "-" else value, rest.strip()


def _decimal(digits: str) -> Fraction:
    digits = re.sub(r"[ '’]", "", digits)
    if re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", digits):
        raise ValueError(
            f"the dot may mark thousands or decimals. Write {digits.replace('.', '')} or {float(digits):g}."
        )
    for thousands, point in (",.", ".,"):
        if re.fullmatch(rf"(\d+|[1-9]\d{{0,2}}(\{thousands}\d{{3}})+)(\{point}\d+)?", digits):
            return Fraction(digits.replace(thousands, "").replace(point, "."))
    raise ValueError("expected a number.")


def whole(text: str) -> int:
    """Words may follow, but no second number outside brackets."""
    value, rest = number(text)
    if value.denominator != 1 or re.search(r"^[a-z]\b|\d|%", rest.partition("(")[0]):
        raise ValueError("expected one whole number.")
    return int(value)


def read_value(key: str, text: str, unit: str = "") -> tuple[dict[str, Any], str]:
    """The ship's keys that `text` gives, and a remark if it was converted."""
    if key == "crew_details":
        return {key: _crew_details(text)}, ""
    if key in _AS_WRITTEN:
        return {key: text if key == "about" else text.lower()}, ""
    if len(text) > LONGEST_VALUE:
        raise ValueError(f"expected at most {LONGEST_VALUE:,} letters, which is the limit.")
    if key in ("speed", "pace"):
        return _speed(text, unit or ("mph" if key == "pace" else ""))
    if key.endswith("_score"):
        return _ability(key.removesuffix("_score"), text)
    if key == "length":
        return _length(text, unit)
    if key == "cost" and text[-1].isdigit():
        text = f"{text} {unit}".strip()
    readers = {"hull": _hull, "cost": _cost, "crew": _crew}
    return readers[key](text) if key in readers else ({key: whole(text)}, "")


def _hull(text: str) -> tuple[dict[str, Any], str]:
    threshold = re.search(r"[,;(] ?(?:damage threshold|threshold|dt):? ?(\d{1,9})\)?", text, re.IGNORECASE)
    if not threshold:
        return {"hull": whole(text)}, ""
    return {"hull": whole(text[: threshold.start()]), "damage_threshold": int(threshold[1])}, ""


def _speed(text: str, unit: str) -> tuple[dict[str, Any], str]:
    afloat = re.search(r"(?i)(?:swim|water|sails?)\)?:? (\d.*)|(\d[^,;(]{0,20})\((?:swim|water|sail)", text)
    value, rest = number(afloat[1] or afloat[2] if afloat else text)
    unit = unit_of(rest) if rest.partition("(")[0] else unit_of(rest.lstrip("(")) or unit or "spaces"
    if value < 0 or unit not in (*LENGTHS, *PACES, "spaces") or (unit == "spaces" and value.denominator > 1):
        raise ValueError('expected whole spaces, or a unit as in "200 ft" or "2½ mph".')
    others = f'; of "{text[:80]}" no other speed is played' if re.search(r"[,;] \D*\d", text) else ""
    if unit == "spaces":
        return {"speed": int(value)}, others.removeprefix("; ")
    if unit in LENGTHS:
        spaces, how = max(value * LENGTHS[unit][1] // FEET_A_SPACE, int(value > 0)), ""
    else:
        spaces, how = math.ceil(value * PACES[unit][1]), ", at one for each mph, rounded up"
    remark = f"a speed of {float(value):g} {unit} is converted to {plural(spaces, 'space')}{how}{others}"
    return {"speed": spaces}, remark


def _ability(ability: str, text: str) -> tuple[dict[str, Any], str]:
    """A number with a sign is the modifier, and one without is the score. Vehicles have 0 for a score they lack."""
    value = whole(text)
    if _plain(text)[0] in "+-" or value == 0:
        return {f"{ability}_mod": value}, ""
    modifier = (value - 10) // 2
    stated = re.search(r"\( ?([+-] ?\d{1,3}) ?\)", _plain(text))
    if stated and whole(stated[1]) == modifier:
        return {f"{ability}_mod": modifier}, ""
    return {
        f"{ability}_mod": modifier
    }, f"a {ability.upper()} score of {value} is converted to a modifier of {modifier:+}"


def _cost(text: str) -> tuple[dict[str, Any], str]:
    value, rest = number(re.sub(r"(?i)^gp ?", "", text))
    if re.search(r"\d", rest):
        raise ValueError("expected one amount.")
    worth = 1000 if re.match(r"k\b", rest) else _IN_GOLD.get(rest[:2], 1)
    return {
        "cost": float(value * worth)
    }, f"a cost of {text} is converted to {float(value * worth):g} gold" if worth != 1 else ""


def _crew(text: str) -> tuple[dict[str, Any], str]:
    counted = re.search(r"(\d[\d,]{0,8}) crew", text, re.IGNORECASE) or re.search(r"(?i)crew:? (\d[\d,]{0,8})", text)
    posts = re.fullmatch(r"\d{1,4} [a-z' ]{3,30}((?:,|,? and|;) \d{1,4} [a-z' ]{3,30}){1,20}", text.lower())
    if posts and not re.search(r"(?i)passenger|min|max|\bcrew\b,? \d+ pass", text):
        hands = sum(map(int, re.findall(r"\d+", text)))
        return {"crew": hands}, f'"{text[:80]}" is read as a crew of {hands} sailors'
    return {"crew": whole(counted[1] if counted else text)}, ""


def _length(text: str, unit: str) -> tuple[dict[str, Any], str]:
    value, rest = number(text)
    unit = unit_of(rest) or unit
    if unit not in LENGTHS:
        return {"length": whole(text)}, ""
    hexes = min(max(math.ceil(value * LENGTHS[unit][1] / FEET_A_SPACE), 1), 3)
    return {"length": hexes}, f"a length of {float(value):g} {unit} is converted to {hexes} in hexes"


def _crew_details(text: str) -> list[dict[str, Any]]:
    try:
        entries = tomllib.loads(f"crew = {text}")["crew"]
    except (ValueError, RecursionError):
        entries = None
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise ValueError('expected crew entries as in [{name = "Gunner", count = 2, dex_mod = 3}].')
    return entries
