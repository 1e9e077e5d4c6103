"""Reads the words for a weapon's damage, range, facings and number, which tables and stat blocks share."""

import re
from typing import Any, get_args

from simulator.files.imports.wording.units import ANY_LENGTH, SPACES
from simulator.model.fields import DamageType
from simulator.model.people.skills import ABILITY_NAMES

Weapon = dict[str, Any]
Rolls = list[tuple[str, str | None]]  # dice, each with its type of damage

DAMAGE_TYPES: tuple[str, ...] = get_args(get_args(DamageType)[0])
TYPE = "|".join(DAMAGE_TYPES)
_FACINGS = {
    "bow": "bow|fore|forward|front|prow|ahead",
    "stern": "a?stern|aft|rear",
    "port": "port|larboard|left",
    "starboard": "starboard|stbd|right",
    "turret": "turret",
    "port starboard": "broadsides?|(?:each|either|per|a) (?:broad)?side|both sides|sides|abeam|p/s",
}
FACING = rf"(?:{'|'.join(_FACINGS.values())})"
# These find where an expression ends, and take in what `Dice` will refuse, such as the "!" of exploding dice.
_TIMES = r"(?: ?[x*/] ?\d{1,3}(?![\dd/]| ?(?:ft|feet)))?"
_ROLL = rf"\d{{0,4}}d\d{{1,4}}(?:!\S*|(?:[kd][hl]?|ro?|min|max)[<>=]?\d+)?{_TIMES}"
# In "3d10 - 250 gp" or "4d10 - 2 actions to load" the number is no part of the damage.
_NO_WORD = rf"(?! (?!{TYPE}|{FACING}|da?ma?g|point|magic|non|plus|and|or|range|short|medium|long|x |to )[a-z])"
_FLAT = rf"(?:\+ ?\d{{1,7}}|- ?\d{{1,7}}{_NO_WORD})(?![\dd/]|,\d{{3}}| ?(?:ft|feet|to hit(?! [+-])|gp|crew|action))"
_SUM = rf"{_ROLL}(?: ?(?:[+-] ?{_ROLL}|{_FLAT}{_TIMES})){{0,40}}+"
_PRODUCT = rf"(?:\( ?{_SUM} ?\) ?[x*] ?\d{{1,3}}\b|(?:(?<=[(:] )|(?<=^ )|(?<=\())\d{{1,3}} ?[x*] ?{_SUM}|{_SUM})"
DICE = rf"(?<![\w/])(?:\d{{1,7}} ?\( ?{_PRODUCT} ?\){_TIMES}|{_PRODUCT})(?!\w)"
SAVE = r"(?i)saving throw|\bsaves?\b|\bDC ?\d"
_ABILITY = rf"\b(?:{'|'.join((*ABILITY_NAMES.values(), *ABILITY_NAMES))})\b"
_DC = r"\bDC:? ?\d{1,4}\b"
THROW = rf"(?i)({_DC}\)? {_ABILITY}(?! \(| check)(?: sav(?:e|ing throw))?|{_ABILITY} sav(?:e|ing throw)\W{{1,3}}{_DC})"
RECHARGE = r"(?i)\brecharges?:? (?:on )?(?:a )?([2-6])(?: ?(?:[-–—−/]|to|or) ?6)?(?![\w-]| (?:round|turn|min|hour|day))"
SPAN = rf"\d[\d,]{{0,6}}(?: ?(?:{ANY_LENGTH}))?(?: ?[/-] ?\d[\d,]{{0,6}})?(?: ?(?:{ANY_LENGTH}|{SPACES}))?"
TO_HIT = (
    r"([+-] ?\d{1,3})\)? (?:to hit|to attack|hit(?=,))(?!:? ?[+-] ?\d| with)"
    r"|\b(?:to[ -]hit|attack(?: roll| bonus| modifier)?|hit bonus|atk)[:.]? ?\(?([+-] ?\d{1,3})(?![\dd])"
)
_MINIMUM = (
    rf"(?:min(?:imum|\.)?(?: range)?|can(?:['’]?t|not) (?:hit|target) (?:a )?(?:targets?|anything) within):? ?({SPAN})"
)

GUN = r"\b(?:cannon|gun|ballista|mangonel|catapult|trebuchet|carronade|culverin|saker|falconet|mortar|chaser)[es]?\b"
RAM = r"(?i)\brams?\b(?!['’]s)|^ramming$|\bramming (?:prow|bow|spike|spur|beak|attack)"

_NUMBER_WORDS = (
    "one two three four five six seven eight nine ten "
    "eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: number for number, word in enumerate(_NUMBER_WORDS.split(), 1)} | {"a pair of": 2, "a dozen": 12}
_NUMBERS |= {word: 10 * tens for tens, word in enumerate(_TENS.split(), 2)}
_COMPOUND = f"(?:{_TENS.replace(' ', '|')})-(?:{'|'.join(_NUMBER_WORDS.split()[:9])})"
NUMBER = rf"\d{{1,4}}|{_COMPOUND}|{'|'.join(sorted(_NUMBERS, key=len, reverse=True))}"
_RELOAD = rf"reload:? ?({NUMBER})(?![a-z]{{2}})|(?:it takes )?\b({NUMBER}) (?:rounds?|turns?) to reload"
_NO_CALIBRE = r"(?! ?-?(?:pound|pdr|lb|inch|in\b|\())"
_LINKS = r"(?:(?:of|these|them|guns?|cannons?|are|mounted|facing|each|on|to|at|in|along|the) ){0,5}"
_NO_OTHER_FIGURE = r"(?<!range )(?<!reload )(?<![\w/+-])"
_ON_FACINGS = rf"(?:the ship has )?{_NO_OTHER_FIGURE}({NUMBER}) {_LINKS}({FACING}(?:(?: and | & |/){FACING})?)\b"
_TYPED = rf"^[\s)]*(?:(?:points of|(?:non-?)?magical) )*({TYPE})\b"
_TYPE_APART = rf"^[\s)]*(?:damage|dmg)?(?: ?[(\[]({TYPE})(?: damage)?[)\]]|, ({TYPE})(?: damage)?(?= ?(?:[.,;]|$)))"
_CONDITION = r"(?! ?(?:\w+ )?(?:damage,? )?(?:if|when|while|against|on a|at the)\b)"
_MORE = rf"^\s*(?:damage)?[ ,]*(?:plus|and|\+) ?(?:an (?:extra|additional) )?((?>{DICE})){_NO_WORD}{_CONDITION}"


class Words:
    """This holds text that is being parsed. Each thing found is removed from `left` and noted in `taken`."""

    def __init__(self, text: str, taken: list[str] | None = None) -> None:
        self.taken = [] if taken is None else taken
        self.left = " ".join(text.translate(str.maketrans("−–—×", "---x")).split())
        self.left = re.sub(r"(?<![\w/+-])(\d\d?) d(?=\d)", r"\1d", self.left)  # or "3 d10" would be one die

    def take(self, pattern: str) -> str | None:
        found = re.search(pattern, self.left, re.IGNORECASE)
        if not found:
            return None
        self.left = f"{self.left[: found.start()]} {self.left[found.end() :]}"
        self.taken.append(next(filter(None, (*found.groups(), found[0]))))
        return self.taken[-1]

    def take_rolls(self, first: str) -> Rolls:
        """Takes the type of the dice that came just before this text, and any rolls that are added to them."""
        rolls = [(first, self._take_type())]
        self.take(rf"^\s*(?:damage)?,? (or) {DICE}[^.,]{{0,80}},(?= plus)")  # skips a versatile weapon's damage
        while more := self.take(_MORE):
            rolls.append((more, self._take_type()))
        self.take(r"^\s*(?:damage|dmg)\b")
        self.taken.append(first)
        return rolls

    def _take_type(self) -> str | None:
        kind = self.take(_TYPED) or self.take(_TYPE_APART)
        return kind and kind.lower()

    def take_details(self) -> Weapon:
        """Takes the bonus to hit, the least range and the turns to reload, which have words of their own."""
        to_hit, least, rounds = self.take(TO_HIT), self.take(_MINIMUM), self.take(_RELOAD)
        return known({"to_hit": bonus(to_hit), "min_range": least, "reload": rounds and counted(rounds)})

    def take_count(self) -> int | None:
        """Takes the count from a name: "4 Cannons", "Four Cannons" or "Cannon x4", but not "12 pdr Cannon"."""
        leading = rf'^\s*({NUMBER})(?: ?x\b|x(?=[A-Z"])| {_NO_CALIBRE}(?=\S))'
        count = self.take(leading) or self.take(r"\( ?x? ?(\d{1,4})(?: (?:guns|cannons?))? ?\)|\bx ?(\d{1,4})\b")
        return counted(count) if count else None

    def take_facings(self) -> dict[int, list[str]]:
        """Takes facings, keyed by the guns on each, from words such as "2 fore, 4 aft" or "six on each side"."""
        facings: dict[int, list[str]] = {}
        for count, where in re.findall(_ON_FACINGS, self.left, re.IGNORECASE):
            facings.setdefault(counted(count), []).extend(facings_in(where))
            self.taken.append(count)
        self.left = re.sub(_ON_FACINGS, " ", self.left, flags=re.IGNORECASE)
        return facings


def save_keys(throw: str) -> Weapon:
    """Returns the DC and the ability in words that `THROW` has matched."""
    return {"save_dc": int(re.findall(r"\d+", throw)[0]), "save": re.findall(_ABILITY, throw.lower())[0][:3]}


def counted(text: str) -> int:
    return sum(_NUMBERS.get(part) or int(part) for part in text.lower().split("-"))


def facings_in(text: str) -> list[str]:
    matches = ((re.search(rf"(?i)\b(?:{words})\b", text), names) for names, words in _FACINGS.items())
    found = sorted((match.start(), names) for match, names in matches if match)
    return list(dict.fromkeys(facing for _, names in found for facing in names.split()))


def bonus(text: str | None) -> int | None:
    return int(text.replace(" ", "")) if text else None


def known(weapon: Weapon) -> Weapon:
    return {key: value for key, value in weapon.items() if value not in (None, [])}
