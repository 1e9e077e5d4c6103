"""A ship as it is being read, with remarks on all that was not taken as written."""

import re
from dataclasses import dataclass, field
from typing import Any

from simulator.core import limits
from simulator.core.rulebook import FEET_A_SPACE
from simulator.files.imports.units import span_in_feet
from simulator.files.imports.values import NOTHING, read_value, whole
from simulator.model.dice import Dice
from simulator.model.fields import RULESETS
from simulator.model.mistakes import InputError, validated
from simulator.model.ship import Ship
from simulator.model.words import listed, plural

_REQUIRED = {"ac": "AC", "hull": "hull (hit points)"}
_NO_SCALE = (
    "it states no scale, so its hull and damage count as hit points under momentum, and five times over under station. "
    'If they are 5th edition hit points, add a Scale column that says "creature"'
)


@dataclass
class Draft:
    name: str
    keys: dict[str, Any] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    where: str = ""  # in its file, as in "row 4"

    @property
    def label(self) -> str:
        return f'{f"{self.where}, " if self.where else ""}ship "{self.name[:80]}"'

    def mistake(self, words: str) -> InputError:
        return InputError(f"{self.label}: {words}")

    def take(self, key: str, written: Any, unit: str = "", ruleset: str = "") -> None:
        """Reads one value. `unit` is from its column's heading."""
        text = " ".join(str(written).split())
        if written is None or text.lower() in NOTHING:
            return
        try:
            values, remark = read_value(key, text, unit)
        except ValueError as failure:
            raise self.mistake(f'{key.removesuffix("_score")} = "{text[:60]}": {failure}') from None
        keys = self.keys.setdefault(ruleset, {}) if ruleset else self.keys
        for name, value in values.items():
            if keys.setdefault(name, value) != value:
                raise self.mistake(f"{name} is given twice, as {keys[name]} and as {value}. Keep one of them.")
        self.remarks += [remark] if remark else []

    def count(self, weapon: str, written: Any) -> int | None:
        """How many there are of a weapon, in an export that may hold it as 4, 4.0 or "4"."""
        try:
            return None if written is None else whole(str(written))
        except ValueError as failure:
            raise self.mistake(f'weapon "{weapon[:60]}": count = "{str(written)[:60]}": {failure}') from None

    def arm(self, weapon: dict[str, Any], guns: int | None = None, ruleset: str = "") -> None:
        """Adds a weapon. `guns` is how many there are in all, where the source does not count them by facing."""
        name, is_creature = weapon["name"], self.keys.get("kind") == "creature"
        try:
            self.remarks += [f"{name}: {remark}" for remark in [Dice.misstated(weapon["damage"])] if remark]
        except ValueError as failure:
            raise self.mistake(f'weapon "{name}": damage = "{weapon["damage"]}": {failure}') from None
        weapon |= {key: self._span(name, weapon[key]) for key in ("range", "min_range") if key in weapon}
        if "range" not in weapon and not is_creature:
            weapon["range"] = "medium"
            self.remarks.append(f"{name} states no range; assumed medium, 4 spaces")
        elif "ft" in str(weapon.get("range")):
            self.remarks.append(f"{name}: a range of {weapon['range']} is played in whole spaces of {FEET_A_SPACE} ft")
        count = weapon.pop("count", 1) if guns is None else guns
        if not weapon.get("facing") and not is_creature:
            weapon["facing"], count = self._assume_facing(name, count)
        keys = self.keys.setdefault(ruleset, {}) if ruleset else self.keys
        keys.setdefault("weapon", []).append(weapon | {"count": count})
        if len(keys["weapon"]) > limits.WEAPONS:
            raise self.mistake(f"it has more than {limits.WEAPONS} weapons, which is the limit.")

    def _span(self, name: str, written: str) -> str:
        span = span_in_feet(written[:100])
        if re.fullmatch(r"[\d/]+", span) and max(map(int, re.findall(r"\d+", span)), default=0) > limits.SPEED:
            self.remarks.append(f"{name}: {span} has no unit; assumed feet")
            return f"{span} ft"
        return span

    def _assume_facing(self, name: str, guns: int) -> tuple[list[str], int]:
        words = set(name.lower().split())
        named = [facing for facing in ("stern", "bow", "port", "starboard", "turret") if facing in words]
        if named or words & {"chaser", "chasers"} or guns % 2:
            facing = named[0] if named else "bow" if words & {"chaser", "chasers"} else "turret"
            fixed = ", which is a bow gun under station" if facing == "turret" else ""
            self.remarks.append(f"{name} states no facing; assumed {facing}{fixed}")
            return [facing], guns
        self.remarks.append(f"{name} states no facing; assumed {guns // 2} to port and {guns // 2} to starboard")
        return ["port", "starboard"], guns // 2

    def drop(self, what: str) -> None:
        self.remarks.append(f"dropped {what[:80]}, which the simulator does not play")

    def ship(self) -> Ship:
        keys = self.keys
        if lacking := [words for key, words in _REQUIRED.items() if not keys.get(key)]:
            raise self.mistake(
                f"its {listed(lacking)} {'are' if len(lacking) > 1 else 'is'} missing or 0, and cannot be guessed."
            )
        if "speed" not in keys:
            raise self.mistake("its speed is missing, and cannot be guessed. Give it in mph, in feet or in spaces.")
        is_creature = keys.get("kind") == "creature"
        if keys.get("crew") == 0:
            del keys["crew"]
        for table in (keys, *(keys.get(ruleset, {}) for ruleset in RULESETS)):
            if "crew_details" in table:
                self._take_crew_details(table)
        ship = validated(Ship, keys | {"name": self.name}, self.label)
        assumed = [f"size {ship.size}"] * ("size" not in keys)
        assumed += [f"a crew of {plural(ship.hands, 'sailor')}"] * ("crew" not in keys and not is_creature)
        self.remarks += [f"assumed {listed(assumed)}"] if assumed else []
        if not is_creature and any(ship.under(ruleset).scale is None for ruleset in RULESETS):
            self.remarks.append(_NO_SCALE)
        self.remarks += ["it has no weapons, so it can only ram or board"] * (not ship.weapons and not is_creature)
        return ship

    def _take_crew_details(self, keys: dict[str, Any]) -> None:
        entries, hands = keys.pop("crew_details"), keys.get("crew")
        counts = [entry.get("count", 1) for entry in entries]
        if hands is not None and all(isinstance(count, int) for count in counts) and hands != sum(counts):
            raise self.mistake(
                f"its crew is {hands}, but its crew details list {sum(counts)}. Make them agree, or clear one."
            )
        keys["crew"] = entries


@dataclass
class Reading:
    """What one file gives. Its own remarks are about no one ship."""

    drafts: list[Draft] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def skip(self, names: list[str], why: str) -> None:
        self.remarks += [f"Skipped, {why}: {', '.join(name[:60] for name in names[:200])}."] if names else []
