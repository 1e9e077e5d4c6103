"""Parses dice expressions as players write them."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from pydantic import PlainSerializer, PlainValidator

from simulator.core import limits

_MARKS = str.maketrans("−–—‐‑×*", "-----xx")
_TOKEN = re.compile(r"\d{0,9} ?d ?\d{1,9}|\d{1,9}|\S", re.ASCII)
_EXPECTED = 'expected dice such as "2d6 + 3", "16 (3d10)", "2d6 x 5" or a flat "7".'
_DEEPEST = 3  # brackets


class Term(NamedTuple):
    """A term is so many like dice, whose sum is multiplied. A negative count subtracts."""

    dice: int
    sides: int
    times: int = 1


@dataclass(frozen=True)
class Dice:
    """An expression is a sum of terms and a flat bonus."""

    terms: tuple[Term, ...] = ()
    flat: int = 0

    @classmethod
    def parse(cls, written: Any) -> "Dice":
        """Reads the whole of "2d6 + 1d4 - 1", "16 (3d10)", "(1d6 + 1) x 5", "d8" or 7, or raises a ValueError."""
        return written if isinstance(written, Dice) else _Parser(written).whole()

    @classmethod
    def misstated(cls, written: Any) -> str:
        """Returns a remark if `written` gives an average that its dice do not have, and otherwise nothing."""
        (parser := _Parser(written)).whole()
        wrong = ((stated, dice) for stated, dice in parser.averages if abs(stated - dice.mean) >= 1)
        return next((f"{dice} averages {dice.mean:g}, not {stated}; the dice are used" for stated, dice in wrong), "")

    def check_limits(self) -> None:
        if len(self.terms) > limits.DIE_KINDS:
            raise ValueError(f"expected at most {limits.DIE_KINDS} kinds of dice, which is the limit.")
        if any(not 1 <= term.sides <= limits.DIE_SIDES for term in self.terms):
            raise ValueError(f"expected dice of 1 to {limits.DIE_SIDES} sides.")
        if any(not 1 <= term.times <= limits.MULTIPLIER for term in self.terms):
            raise ValueError(f"expected dice to be multiplied by 1 to {limits.MULTIPLIER}, which is the limit.")
        if sum(abs(term.dice) * term.times for term in self.terms) > limits.DICE:
            raise ValueError(f"expected at most {limits.DICE:,} dice, which is the limit. A multiplier counts too.")
        if abs(self.flat) > limits.POINTS:
            raise ValueError(f"expected a flat bonus of at most {limits.POINTS:,}, which is the limit.")

    @property
    def mean(self) -> float:
        return self.flat + sum(count * times * (sides + 1) / 2 for count, sides, times in self.terms)

    @property
    def least(self) -> int:
        return self.flat + sum(times * min(count, count * sides) for count, sides, times in self.terms)

    @property
    def most(self) -> int:
        return self.flat + sum(count * times * (sides if count > 0 else 1) for count, sides, times in self.terms)

    def times(self, dice: int, flat: int = 1) -> "Dice":
        """Returns so many times the number of dice, and so many times the flat bonus."""
        return Dice(tuple(term._replace(dice=term.dice * dice) for term in self.terms), self.flat * flat)

    def __add__(self, other: "Dice") -> "Dice":
        return Dice(self.terms + other.terms, self.flat + other.flat)

    def __str__(self) -> str:
        parts = [f"{count}d{sides}" + f" x {times}" * (times != 1) for count, sides, times in self.terms]
        if self.flat or not parts:
            parts.append(str(self.flat))
        return " + ".join(parts).replace("+ -", "- ")


class _Parser:
    """Parses the one grammar of dice: sums of products, in which a number before a bracket is its stated average."""

    def __init__(self, written: Any) -> None:
        text = " ".join(str(written).translate(_MARKS).lower().split())
        if len(text) > 10 * limits.DICE:
            raise ValueError(_EXPECTED)
        self._left = ["", *reversed(_TOKEN.findall(text))]
        self.averages: list[tuple[int, Dice]] = []

    def whole(self) -> Dice:
        dice = self._sum(0)
        if self._left != [""]:
            raise ValueError(_EXPECTED)
        dice.check_limits()
        return dice

    def _take(self, *tokens: str) -> str:
        return self._left.pop() if self._left[-1] in tokens else ""

    def _sum(self, depth: int) -> Dice:
        counts, flat, sign = Counter[Term](), 0, self._take("+", "-") or "+"
        while sign:
            part = self._product(depth).times(int(f"{sign}1"), int(f"{sign}1"))
            for term in part.terms:
                counts[term._replace(dice=1 if term.dice > 0 else -1)] += abs(term.dice)
            flat, sign = flat + part.flat, self._take("+", "-")
        return Dice(tuple(kind._replace(dice=kind.dice * count) for kind, count in counts.items() if count), flat)

    def _product(self, depth: int) -> Dice:
        dice = self._factor(depth)
        if not self._take("x"):
            return dice
        dice, factor = sorted((dice, self._factor(depth)), key=lambda each: not each.terms)
        if factor.terms or not dice.terms:  # "4x10" is more likely a slip for 4d10 than 40
            raise ValueError(_EXPECTED)
        return Dice(
            tuple(term._replace(times=term.times * factor.flat) for term in dice.terms), dice.flat * factor.flat
        )

    def _factor(self, depth: int) -> Dice:
        figure = re.fullmatch(r"(\d*) ?d ?(\d+)|(\d+)", self._left[-1], re.ASCII)
        if figure and self._left.pop() and figure[2]:
            return Dice((Term(int(figure[1] or 1), int(figure[2])),))
        if depth < _DEEPEST and self._take("("):
            dice = self._sum(depth + 1)
            self.averages += [(int(figure[3]), dice)] if figure else []
            if self._take(")"):
                return dice
        elif figure:
            return Dice(flat=int(figure[3]))
        raise ValueError(_EXPECTED)


NO_DICE = Dice()
DiceField = Annotated[Dice, PlainValidator(Dice.parse), PlainSerializer(str)]
