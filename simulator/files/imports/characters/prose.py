"""Completes a character from `prose.toml`, the one table of what the formats leave to words."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any, get_args

from simulator.files.imports.characters.formulas import dice_of
from simulator.files.imports.characters.hero import Hero, Keys, Power, Way, slug
from simulator.model.dice import Dice

_WORDS = ("to", "like", "action", "rest", "damage_type", "to_hit")  # keys whose values are no formulas
_DICE = ("damage", "amount", "dice", "once_a_turn")


@cache
def _table() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("prose.toml").read_text(encoding="utf-8"))


def complete(hero: Hero) -> None:
    """Adds what the table says to the hero's keys and powers."""
    for power in (power for power in hero.powers if power.kind in ("spell", "feature")):
        power.is_counted |= slug(power.name) in _table()["counted"]
        for key, value in _row("crew", power, hero).items():
            hero.keys[key] = max(value, hero.keys.get(key, 0), key=lambda each: Dice.parse(each).mean)
            power.ways, power.is_counted = [], True
        for way in get_args(Way):
            if row := _row(way, power, hero):
                like = row.pop("like", None)
                models = [other for other in hero.powers if like in _names(other)] if like else [power]
                read = next((keys for model in models for own, keys in model.ways if own == way), power.cost)
                power.ways = [(way, read | row)]
    for power in hero.powers:
        if row := _row("adds", power, hero):
            for other in (other for other in hero.powers if row["to"] in _names(other)):
                for keys in (keys for way, keys in other.ways if way == "attack" and "damage" in keys):
                    keys["damage"] = str(dice_of(f"{keys['damage']} + {row['damage']}", {}) or keys["damage"])
                    power.is_counted = True


def _names(power: Power) -> tuple[str, str]:
    return power.identifier, slug(power.name)


def _row(part: str, power: Power, hero: Hero) -> Keys:
    """Returns the power's row with its formulas worked out, or nothing if it has none or one of them fails."""
    row: Keys = next((_table()[part][name] for name in _names(power) if name in _table()[part]), {})
    # A row may name a class that this character lacks.
    absent = dict.fromkeys(re.findall(r"@(classes\.\w+\.levels)", str(row)), 0)
    terms = absent | hero.terms | {"steps": hero.cantrip_steps, "uses": 0} | power.terms
    keys = {}
    for key, value in row.items():
        if key in _WORDS or isinstance(value, bool):
            keys[key] = value
        elif (dice := dice_of(value, terms)) is None:
            return {}
        else:
            keys[key] = str(dice) if key in _DICE else dice.flat
    return keys
