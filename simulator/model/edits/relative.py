"""A value with a sign, as in `--set Sloop.hull=+10`, is added to the present one, unless the key can be negative."""

import re
from dataclasses import replace
from functools import cache
from typing import Any, get_type_hints

from simulator.common.mistakes import InputError, keys_of
from simulator.model.dice import Dice, Term
from simulator.model.distances import Range, spaces_in
from simulator.model.fields import Modifier
from simulator.model.people.crew import Crew, Saves
from simulator.model.ship import Design
from simulator.model.weapon import Weapon

_SIGNED = re.compile(r"\s*([-+−–])\s*(\.?[\dd][^,]*?)\s*")
_IN_SPACES = ("speed", "range", "min_range")
_IN_DEGREES = ("heading", "wind")


@cache
def _modifiers() -> set[str]:
    hints = (get_type_hints(block, include_extras=True).items() for block in (Design, Crew, Saves, Weapon))
    keys = {key for block in hints for key, kind in block if kind in (Modifier, Modifier | None)}
    return keys | keys_of(Saves).keys()


def is_change(address: str, value: Any) -> bool:
    """Returns whether a value is an amount to add or subtract, and not a new value."""
    key = address.rpartition(".")[2]
    return isinstance(value, str) and bool(_SIGNED.fullmatch(value)) and key not in {*_modifiers(), "name", "about"}


def looks_like_a_change(address: str, value: str) -> bool:
    """Returns whether a value is a bonus written with a plus, which sets it, though elsewhere a plus adds."""
    return value.lstrip().startswith("+") and address.rpartition(".")[2] in _modifiers()


def resolved(key: str, value: Any, now: Any) -> Any:
    """Returns a key's new value: `value` itself, or `now` plus `value` if that is a signed change."""
    signed = _SIGNED.fullmatch(value) if is_change(key, value) else None
    if signed is None:
        return value
    sign, amount = 1 if signed[1] == "+" else -1, signed[2]
    try:
        return _added(key, now, sign, amount)
    except ValueError as failure:
        raise InputError(f'"{value}" is a change of {key}, but {failure}') from None


def _added(key: str, now: Any, sign: int, amount: str) -> Any:
    if isinstance(now, Dice):
        change = Dice.parse(amount if sign > 0 else f"-{amount}")
        return str(replace(now, terms=_merged(now.terms + change.terms), flat=now.flat + change.flat))
    if isinstance(now, bool) or not isinstance(now, int | float | Range):
        raise ValueError("it has no number to add to. Give the value itself, with no sign.")
    if key in _IN_SPACES:
        step = sign * spaces_in(amount)
        if isinstance(now, Range):
            return f"{Range(now.normal + step, now.long + step)} spaces"
        return now + step
    if isinstance(now, Range) or not re.fullmatch(r"\d{0,12}\.?\d{1,12}", amount):
        raise ValueError("expected a number after the sign.")
    total = round(now + sign * (int(amount) if amount.isdecimal() else float(amount)), 12)
    return total % 360 if key in _IN_DEGREES else total


def _merged(terms: tuple[Term, ...]) -> tuple[Term, ...]:
    """Merges terms of like dice, so that taking 1d8 from 3d8 leaves 2d8."""
    counts = {term[1:]: sum(alike.dice for alike in terms if alike[1:] == term[1:]) for term in terms}
    return tuple(Term(count, *kind) for kind, count in counts.items() if count)
