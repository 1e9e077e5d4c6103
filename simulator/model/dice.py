"""Dice expressions as players write them."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import PlainSerializer, PlainValidator

from simulator.core import limits

_DASHES = str.maketrans("−–—‐‑", "-----")
_TERM = r"(?:\d{0,9} ?d ?\d{1,9}|\d{1,9})"
_EXPRESSION = re.compile(rf"[+-]? ?{_TERM}(?: ?[+-] ?{_TERM})*", re.ASCII)
_WITH_AVERAGE = re.compile(r"(\d{1,9}) ?\((.*)\)")


@dataclass(frozen=True)
class Dice:
    """A sum of dice and a flat bonus. Each term is (count, sides); a negative count subtracts."""

    terms: tuple[tuple[int, int], ...] = ()
    flat: int = 0

    @classmethod
    def parse(cls, written: Any) -> "Dice":
        """Reads "2d6 + 1d4 - 1", "16 (3d10)", "d8" or 7."""
        if isinstance(written, Dice):
            return written
        text = " ".join(str(written).translate(_DASHES).lower().split())
        if averaged := _WITH_AVERAGE.fullmatch(text):
            text = averaged[2].strip()
        if len(text) > 10 * limits.DICE or not _EXPRESSION.fullmatch(text):
            raise ValueError('expected dice such as "2d6 + 3", "16 (3d10)" or a flat "7".')
        counts: Counter[tuple[int, int]] = Counter()
        flat = 0
        for sign, term in re.findall(r"([+-]?)([\dd]+)", text.replace(" ", "")):
            count, die, sides = term.partition("d")
            if die:
                counts[int(f"{sign}1"), int(sides)] += int(count or 1)
            else:
                flat += int(sign + term)
        dice = cls(tuple((sign * count, sides) for (sign, sides), count in counts.items() if count), flat)
        dice._check_limits()
        return dice

    @classmethod
    def misstated(cls, written: Any) -> str:
        """A remark, if `written` gives an average that its dice do not have; otherwise empty."""
        averaged = _WITH_AVERAGE.fullmatch(" ".join(str(written).split()))
        if not averaged or abs(int(averaged[1]) - (dice := cls.parse(written)).mean) < 1:
            return ""
        return f"{dice} averages {dice.mean:g}, not {averaged[1]}; the dice are used"

    def _check_limits(self) -> None:
        if sum(abs(count) for count, _ in self.terms) > limits.DICE:
            raise ValueError(f"expected at most {limits.DICE:,} dice, which is the limit.")
        if len(self.terms) > limits.DIE_KINDS:
            raise ValueError(f"expected at most {limits.DIE_KINDS} kinds of dice, which is the limit.")
        if any(not 1 <= sides <= limits.DIE_SIDES for _, sides in self.terms):
            raise ValueError(f"expected dice of 1 to {limits.DIE_SIDES} sides.")
        if abs(self.flat) > limits.POINTS:
            raise ValueError(f"expected a flat bonus of at most {limits.POINTS:,}, which is the limit.")

    @property
    def mean(self) -> float:
        return self.flat + sum(count * (sides + 1) / 2 for count, sides in self.terms)

    @property
    def most(self) -> int:
        return self.flat + sum(count * sides if count > 0 else count for count, sides in self.terms)

    def times(self, dice: int, flat: int = 1) -> "Dice":
        """So many times the dice, and so many times the flat bonus."""
        return Dice(tuple((count * dice, sides) for count, sides in self.terms), self.flat * flat)

    def __add__(self, other: "Dice") -> "Dice":
        return Dice(self.terms + other.terms, self.flat + other.flat)

    def __str__(self) -> str:
        parts = [f"{count}d{sides}" for count, sides in self.terms]
        if self.flat or not parts:
            parts.append(str(self.flat))
        return " + ".join(parts).replace("+ -", "- ")


NO_DICE = Dice()
DiceField = Annotated[Dice, PlainValidator(Dice.parse), PlainSerializer(str)]
