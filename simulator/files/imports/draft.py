"""Defines a draft: a ship as it is being read, with remarks on all that was not taken as written."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from simulator.common.mistakes import InputError, validated
from simulator.common.words import listed, plural
from simulator.core import limits
from simulator.core.rulebook import FEET_A_SPACE
from simulator.files.imports.ledger import Ledger
from simulator.files.imports.weapon_details import with_details
from simulator.files.imports.wording.defence_words import defence_effects
from simulator.files.imports.wording.labels import DEFENCES
from simulator.files.imports.wording.speeds import Mover, read_speed
from simulator.files.imports.wording.units import span_in_feet
from simulator.files.imports.wording.values import ENTRIES, NOTHING, number, read_value, whole
from simulator.model.dice import Dice
from simulator.model.fields import RULESETS, same_name
from simulator.model.origin import Origin
from simulator.model.ship import Ship

_REQUIRED = {"ac": "AC", "hull": "hull (hit points)"}
_MOST_NAMED = 30  # in one remark
_TURRET = "turret, which is a bow gun under station"
_FRACTION = r"(?<![\d.,/])(?:\d{0,3} ?[½¼¾]|(?:\d{1,3} )?[13]/[24](?![\d.,/]))"


@dataclass
class Draft:
    name: str
    keys: dict[str, Any] = field(default_factory=dict)
    where: str = ""  # in its file, as in "row 4"
    fifth_edition: bool = False  # if so, feet and ability scores mean what they do in 5th edition
    remarks: list[str] = field(default_factory=list)
    dropped: list[str] = field(default_factory=list)
    ledger: Ledger = field(default_factory=Ledger)
    is_text: bool = False  # if not, its ledger gets each value and feature as it is read
    assumes_scale: bool = False
    features_read: int = 0  # its traits, actions and parts
    fault: str = ""  # why it cannot be used
    stated: set[str] = field(default_factory=set)  # the keys that its source gives, readable or not
    bare_ranges: list[int] = field(default_factory=list)  # the ranges that were given without a unit
    defences: dict[str, dict[str, list[str]]] = field(default_factory=dict)  # their words, by ruleset and defence

    @property
    def label(self) -> str:
        return ", ".join(filter(None, (self.where, self.name and f'ship "{self.name[:80]}"'))) or "an entry"

    @property
    def is_creature(self) -> bool:
        return self.keys.get("kind") == "creature"

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Catches an InputError, and keeps the first one as the draft's fault."""
        try:
            yield
        except InputError as mistake:
            self.fault = self.fault or mistake.each[0]

    def keys_under(self, ruleset: str) -> dict[str, Any]:
        return self.keys.setdefault(ruleset, {}) if ruleset else self.keys

    def take(
        self, key: str, written: Any, unit: str = "", ruleset: str = "", needed: bool = True, context: str = ""
    ) -> None:
        """Reads one value. `unit` is from its heading. One that is not `needed` is dropped if it cannot be read."""
        text = " ".join(str(written).split())
        if written is not None and key in DEFENCES:
            self.defences.setdefault(ruleset, {}).setdefault(key, []).append(str(written))
            return
        if written is None or (text.lower() in NOTHING and not (ruleset and key in ("effect", "weapon_details"))):
            return
        if key == "about" or key in ENTRIES:  # these hold the user's own text
            text = str(written).strip()
        self.stated.add(key)
        try:
            values, remark = self._read(key, text, unit)
        except ValueError as failure:
            label = key.removesuffix("_score")
            if needed:
                self.fault = self.fault or f'{label} = "{text[:60]}": {failure}'
            else:
                self.remarks.append(f'its {label}, "{text[:60]}", is not understood, and is dropped')
            return
        if not (self.is_text and key.endswith("_score")):  # in text, scores are marked a line at a time
            self._account_for(key, text, values, remark, context)
        keys = self.keys_under(ruleset)
        for name, value in values.items():
            if keys.setdefault(name, value) != value and not self.fault:
                both = "" if isinstance(value, list | bool) else f", as {str(keys[name])[:60]} and as {str(value)[:60]}"
                self.fault = f"{name} is given twice{both}. Keep one of them."
        # Only a table leaves it in doubt whether an ability is a score.
        self.remarks += [remark] if remark and not (self.fifth_edition and key.endswith("_score")) else []

    def _account_for(self, key: str, text: str, values: dict[str, Any], remark: str, context: str) -> None:
        """Marks in the ledger, as used, the figures that the values or the remark repeat, or else the first."""
        figures = re.findall(rf"{_FRACTION}|\d[\d.,]*\d|\d+", text)
        played = re.findall(r"\d+(?:\.\d+)?", f"{values} {remark}")
        used = [figure for figure in dict.fromkeys(figures) if _in_decimals(figure) in played] or figures[:1]
        is_all = (
            not figures
            or re.fullmatch(r"[\d\s.,eE+]+", text)
            or key not in ("ac", "hull", "damage_threshold", "speed", "pace", "crew", "tier")
        )
        self.ledger.use(text if is_all else " ".join(used), f"{key} {context} {text}")
        for idle in (
            [text] if key in ("speed", "pace") else re.findall(r"(?i)\([^()]*\dd\d[^()]*\)|\d+ passengers", text)
        ):
            self.ledger.set_aside(idle, f"{context} {text}")

    def _read(self, key: str, text: str, unit: str) -> tuple[dict[str, Any], str]:
        if key not in ("speed", "pace"):
            return read_value(key, text, unit)
        mover: Mover = "table" if not self.fifth_edition else "creature" if self.is_creature else "vehicle"
        spaces, remark = read_speed(text, unit or ("mph" if key == "pace" else ""), mover)
        return {"speed": spaces}, remark

    def arm(self, weapon: dict[str, Any], guns: int | None = None, ruleset: str = "") -> None:
        """Adds a weapon. `guns` is how many there are in all, where the source does not count them by facing."""
        name = weapon["name"]
        try:
            self.remarks += [f"{name}: {remark}" for remark in [Dice.misstated(weapon["damage"])] if remark]
        except ValueError as failure:
            raise InputError(f'weapon "{name[:60]}": damage = "{weapon["damage"][:60]}": {failure}') from None
        weapon = weapon | {key: self._span(name, weapon[key], key) for key in ("range", "min_range") if key in weapon}
        if "range" not in weapon and not self.is_creature:
            weapon["range"] = "medium"
            self.remarks.append(f"{name}: no range could be read; assumed medium, 4 spaces")
        count = weapon.pop("count", 1) if guns is None else guns
        mounts = [{"count": count}] if weapon.get("facing") or self.is_creature else self._assume_facings(name, count)
        weapons = self.keys_under(ruleset).setdefault("weapon", [])
        weapons += [weapon | mount for mount in mounts]
        if len(weapons) > limits.WEAPONS:
            raise InputError(f"it has more than {limits.WEAPONS} weapons, which is the limit.")

    def _span(self, name: str, written: str, key: str) -> str:
        span = span_in_feet(written[:100])
        figures = [int(figure) for figure in re.findall(r"\d+", span)]
        if figures and re.fullmatch(r"[\d/]+", span):
            self.bare_ranges += [max(figures)] * (key == "range")
            if max(figures) > limits.SPEED:
                self.remarks.append(f"{name}: {span} has no unit; assumed feet")
                span = f"{span} ft"
        is_reach = self.is_creature and max(figures, default=0) <= FEET_A_SPACE
        if key == "range" and span.endswith("ft") and any(feet % FEET_A_SPACE for feet in figures) and not is_reach:
            self.remarks.append(f"{name}: a range of {span} is played in whole spaces of {FEET_A_SPACE} ft")
        return span

    def _assume_facings(self, name: str, guns: int) -> list[dict[str, Any]]:
        words = set(name.lower().split())
        named = [facing for facing in ("stern", "bow", "port", "starboard", "turret") if facing in words]
        named += ["bow"] * bool(words & {"chaser", "chasers"})
        if named or guns == 1:
            facing = named[0] if named else "turret"
            self.remarks.append(f"{name}: no facing could be read; assumed {_TURRET if facing == 'turret' else facing}")
            return [{"facing": [facing], "count": guns}]
        each, odd = divmod(guns, 2)
        last = f", and the odd one on a {_TURRET}" * odd
        self.remarks.append(f"{name}: no facing could be read; assumed {each} to port and {each} to starboard{last}")
        sides = {"facing": ["port", "starboard"], "count": each}
        return [sides, {"name": f"{name} (turret)", "facing": ["turret"], "count": 1}][: 1 + odd]

    def fit_ram(self, name: str, has_damage: bool, ruleset: str = "") -> None:
        self.keys_under(ruleset)["ram"] = True
        lost = "its own damage is dropped, since rams are" if has_damage else "rams are"
        self.remarks.append(f"{name[:60]} is read as a ram; {lost} played by the crash table")

    def ship(self) -> Ship:
        keys = self.keys
        if not self.name:
            raise InputError("it has no name.")
        if lacking := [words for key, words in _REQUIRED.items() if not keys.get(key)]:
            raise InputError(f"no {listed(lacking, 'or')} above 0 could be read, and none is guessed.")
        if "speed" not in keys:
            raise InputError("no speed could be read, and none is guessed. Give it in mph, in feet or in spaces.")
        if keys.get("crew") == 0:
            del keys["crew"]
        for table in (keys, *(keys.get(ruleset, {}) for ruleset in RULESETS)):
            if "crew_details" in table:
                _take_crew_details(table)
        self._join_weapon_details()
        self._add_defences()
        ship = validated(Ship, keys | {"name": self.name})
        if self.dropped:
            self.remarks.append(f"dropped {some_of(self.dropped)}, of which nothing could be played")
        self.remarks += [f"assumed size {ship.size}"] * ("size" not in keys)
        self.remarks += [f"assumed a crew of {plural(ship.hands, 'sailor')}"] * (
            "crew" not in keys and not ship.is_creature
        )
        self.remarks += self.ledger.remarks(len(ship.weapons))
        if not any(ship.under(ruleset).weapons for ruleset in RULESETS):
            unarmed = "no weapons could be read, so it can only ram or board"
            self.remarks.append("it has no attack that can be played" if ship.is_creature else unarmed)
        return ship

    def origin(self, path: Path) -> Origin:
        remarks = tuple(dict.fromkeys(self.remarks))
        return Origin(str(path), path.resolve(), remarks, self.ledger.pieces(), self.assumes_scale)

    def _join_weapon_details(self) -> None:
        """Gives each weapon its details. A ruleset may have its own weapons, its own details, or both."""
        shared = {"weapon": self.keys.get("weapon", []), "weapon_details": self.keys.get("weapon_details", [])}
        for keys in (self.keys, *(self.keys.get(ruleset, {}) for ruleset in RULESETS)):
            if keys.keys() & shared.keys():
                entries = keys.pop("weapon_details", shared["weapon_details"])
                keys["weapon"] = with_details(keys.get("weapon", shared["weapon"]), entries, self.remarks)

    def _add_defences(self) -> None:
        """Adds defences as effects, last, since a creature's differ from a ship's. Written-out effects win."""
        shared = self.keys.get("effect", [])
        for ruleset in ("", *RULESETS) if self.defences else ():
            if ruleset and ruleset not in self.defences and "effect" not in self.keys.get(ruleset, {}):
                continue
            keys, stated = self.keys_under(ruleset), self.defences.get("", {}) | self.defences.get(ruleset, {})
            effects, remarks = defence_effects(stated, keys.get("kind", self.keys.get("kind")) == "creature")
            written = keys.get("effect", shared)
            names = [str(effect.get("name")) for effect in written[: limits.EFFECTS]]
            keys["effect"] = written + [e for e in effects if not any(same_name(e["name"], name) for name in names)]
            self.remarks += remarks[:_MOST_NAMED]


def some_of(names: list[str]) -> str:
    """Returns the names as a list in words, each once, cut short if there are too many for a sentence."""
    names = [name[:80] for name in dict.fromkeys(names)]
    more = len(names) - _MOST_NAMED
    return listed(names[:_MOST_NAMED] + [f"{more:,} more"] * (more > 0))


def gun_count(weapon: str, written: Any) -> int | None:
    """Returns a weapon's count from an export, which may hold it as 4, 4.0 or "4"."""
    try:
        return None if written is None else whole(str(written))
    except ValueError as failure:
        raise InputError(f'weapon "{weapon[:60]}": count = "{str(written)[:60]}": {failure}') from None


def _take_crew_details(keys: dict[str, Any]) -> None:
    entries, hands = keys.pop("crew_details"), keys.get("crew")
    counts = [entry.get("count", 1) for entry in entries]
    if hands is not None and all(isinstance(count, int) for count in counts) and hands != sum(counts):
        raise InputError(
            f"its crew is {hands}, but its crew details list {sum(counts)}. Make them agree, or clear one."
        )
    keys["crew"] = entries


def _in_decimals(figure: str) -> str:
    return f"{float(number(figure)[0]):g}" if re.fullmatch(_FRACTION, figure) else figure.replace(",", "")
