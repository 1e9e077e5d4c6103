"""Defines a brief as it is written: what a designer wants of a fleet, and what may change to get it."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter, ValidationError, model_validator

from simulator.core import limits
from simulator.model.fields import Block, Name, Names, Share, one_of, one_or_several, same_name
from simulator.model.setting import Setting

MOST_AIMS = 200
EVEN, A_TIER_UP = (0.44, 0.56), (0.68, 0.82)

_Difficulty = Literal["easy", "medium", "hard", "deadly"]
_SIGNS = {"≤": "<=", "≥": ">=", "=<": "<=", "=>": ">=", "==": "="}


def _span(end: Any, example: str) -> Callable[[Any], tuple[float, float]]:
    def span(value: Any) -> tuple[float, float]:
        try:
            low, high = TypeAdapter(tuple[end, end]).validate_python(value)
        except ValidationError:
            raise ValueError(f"expected the least and the most, as in {example}.") from None
        if low >= high:
            raise ValueError(f"expected the least first, and then a greater figure, as in {example}.")
        return low, high

    return span


def _flat(table: Any, prefix: str = "") -> Any:
    """Joins the parts of a dotted key, which TOML makes into tables unless it is in quotes."""
    if not isinstance(table, dict):
        return table
    flat: dict[str, Any] = {}
    for key, value in table.items():
        flat |= _flat(value, f"{prefix}{key}.") if isinstance(value, dict) else {f"{prefix}{key}": value}
    return flat


class Comparison(NamedTuple):
    """A comparison is between two values, each an address such as `Dart.hull` or a figure."""

    left: str
    sign: str
    right: str

    def __str__(self) -> str:
        return " ".join(self)


def comparisons_in(text: str) -> list[Comparison]:
    """Returns the comparisons of a text such as "Dart.hull < Cog.hull <= 90"."""
    parts = [part.strip() for part in re.split(r"(<=|>=|=<|=>|==|[<>=≤≥])", text)]
    if len(parts) < 3 or not all(parts):
        raise ValueError('expected a comparison with <, <=, =, >= or >, as in "Dart.hull < Cog.hull".')
    signs = (_SIGNS.get(sign, sign) for sign in parts[1::2])
    return [Comparison(left, sign, right) for (left, right), sign in zip(pairwise(parts[::2]), signs, strict=True)]


def _comparisons(text: str) -> str:
    comparisons_in(text)
    return text


_Length = Annotated[float, Field(ge=0, allow_inf_nan=False)]
Scores = Annotated[tuple[float, float], BeforeValidator(_span(Share, '[0.45, 0.55] or ["45%", "55%"]'))]
Lengths = Annotated[tuple[float, float], BeforeValidator(_span(_Length, "[4, 8]"))]


class AimBlock(Block):
    """An aim is about a duel, `ship` against another, or about a `fight` from a scenario file."""

    name: Name | None = None
    ship: Name | None = None
    against: Names = ()
    fight: str | None = None
    side: Name | None = None
    ruleset: str | None = None
    score: Scores | None = None
    difficulty: Annotated[_Difficulty, one_of(_Difficulty)] | None = None
    rounds: Lengths | None = None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if (self.fight is None) == (self.ship is None) or bool(self.ship) != bool(self.against):
            raise ValueError('expected either "ship" and "against", for a duel, or "fight", for a scenario file.')
        if self.ship and (self.side or self.difficulty):
            raise ValueError(f'"{"side" if self.side else "difficulty"}" is for an aim with a "fight".')
        if any(same_name(self.ship or "", other) for other in self.against):
            raise ValueError(f"{self.ship} against her own twin is always even, so name another ship.")
        if not (self.score or self.difficulty or self.rounds):
            raise ValueError('expected what is wanted of it: "score", "rounds" or, for a fight, "difficulty".')
        return self


class BriefFile(Setting):
    roster: str | None = None
    rulesets: Annotated[tuple[str, ...], BeforeValidator(one_or_several)] = Field((), max_length=4)
    tiers: tuple[Names, ...] = Field((), max_length=limits.COMBATANTS)
    within_tier: Scores = EVEN
    next_tier: Scores = A_TIER_UP
    rounds: Lengths | None = None
    draws: Share | None = None
    keep: Annotated[tuple[Annotated[str, AfterValidator(_comparisons)], ...], BeforeValidator(one_or_several)] = Field(
        (), max_length=MOST_AIMS
    )
    aims: tuple[AimBlock, ...] = Field((), alias="aim", max_length=MOST_AIMS, fail_fast=True)
    vary: Annotated[dict[str, Any], BeforeValidator(_flat)] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        names = [name for tier in self.tiers for name in tier]
        if twice := next((name for at, name in enumerate(names) if any(same_name(name, o) for o in names[:at])), None):
            raise ValueError(f"tiers: {twice} stands there twice. Give each ship one tier.")
        if not all(self.tiers):
            raise ValueError("tiers: one of them is empty. Name a ship in it, or leave it out.")
        if not names and (idle := sorted({"within_tier", "next_tier"} & self.model_fields_set)):
            raise ValueError(f'{idle[0]} needs the tiers, as in tiers = [["Dart", "Cog"], ["Heron"]].')
        if not (names[1:] or self.aims or self.rounds or self.draws is not None or self.keep):
            raise ValueError("it asks for nothing. Give it tiers, rounds, draws, keep or an [[aim]].")
        if self.goals or self.zones:
            raise ValueError("a brief has no goals or zones. Put them in a scenario, and name that in an [[aim]].")
        for key, ends in self.vary.items():
            if key in type(self).model_fields:
                raise ValueError(f"[vary] {key}: is no value of a ship. Move it above the heading [vary].")
            if not isinstance(ends, list | tuple) or len(ends) != 2:
                raise ValueError(f'[vary] {key}: expected the least and the most, as in [20, 140] or ["1d6", "4d10"].')
        return self
