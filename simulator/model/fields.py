"""Defines the kinds of value that stat blocks are made of."""

import unicodedata
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any, Literal, Self, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from simulator.common.mistakes import hint, keys_of, validated
from simulator.core import limits
from simulator.core.reprs import ShortRepr
from strategies.doctrine import share_in

_AnyBlock = TypeVar("_AnyBlock", bound="Block")
_Value = TypeVar("_Value")


class Block(ShortRepr, BaseModel):
    """A block is a table of a TOML file, validated and frozen."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    __slots__ = ("_derived",)  # which, unlike `__dict__`, a changed copy does not inherit

    def written(self) -> dict[str, Any]:
        """Returns the block's values, by the keys that users write."""
        return {key: getattr(self, name) for key, name in keys_of(type(self)).items()}

    def changed(self, changes: dict[str, Any], source: str = "") -> Self:
        """Returns a validated copy with some keys replaced."""
        return validated(type(self), self.written() | changes, source)


def derived(work_out: Callable[[_AnyBlock], _Value]) -> Callable[[_AnyBlock], _Value]:
    """Makes a method of a block work its value out only once."""

    @wraps(work_out)
    def recall(block: _AnyBlock) -> _Value:
        if not hasattr(block, "_derived"):
            object.__setattr__(block, "_derived", {})
        known: dict[object, _Value] = block._derived  # type: ignore[attr-defined]
        if work_out not in known:
            known[work_out] = work_out(block)
        return known[work_out]

    return recall


def one_of(words: Any) -> BeforeValidator:
    """Accepts the words of a Literal in any letter case."""
    choices = get_args(words)

    def match(value: Any) -> str:
        word = " ".join(str(value).lower().replace("_", " ").split())
        for choice in choices:
            if choice.replace("_", " ") == word:
                return choice
        advice = hint(word, choices)
        raise ValueError(f"expected one of {', '.join(choices)}. {advice if '?' in advice else ''}".strip())

    return BeforeValidator(match)


def same_name(one: str, other: str) -> bool:
    """Returns whether two names match, whatever their letter case, spacing and way of composing accents."""
    return folded(one) == folded(other)


def folded(name: str) -> str:
    return _tidy(name).casefold()


def _tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _name(name: str) -> str:
    name = _tidy(name)
    if not name or any(unicodedata.category(letter) == "Cc" for letter in name):
        raise ValueError("expected a name in printable letters.")
    return name


def _not_a_switch(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("expected a whole number.")
    return value


def listed(value: Any) -> Any:
    """Splits a text into a list, at each comma or slash."""
    return value.replace("/", ",").split(",") if isinstance(value, str) else value


def one_or_several(names: Any) -> Any:
    return () if names in ("", "none") else [names] if isinstance(names, str) else names


def _share(value: Any) -> Any:
    share = share_in(" ".join(value.lower().split())) if isinstance(value, str) else None
    if isinstance(value, bool) or (share is None and str(value).strip().isdecimal() and int(value) > 1):
        raise ValueError('expected a share from 0 to 1, such as 0.25 or "25%".')
    return value if share is None else float(share)


Name = Annotated[str, AfterValidator(_name)]
Names = Annotated[tuple[Name, ...], BeforeValidator(one_or_several)]
Share = Annotated[float, Field(ge=0, le=1, allow_inf_nan=False), BeforeValidator(_share)]
Whole = Annotated[int, BeforeValidator(_not_a_switch)]
Modifier = Annotated[Whole, Field(ge=-limits.MODIFIER, le=limits.MODIFIER)]
Points = Annotated[Whole, Field(ge=0, le=limits.POINTS)]
HitPoints = Annotated[Whole, Field(ge=1, le=limits.POINTS)]
Difficulty = Annotated[Whole, Field(ge=0, le=10 * limits.MODIFIER)]
Rounds = Annotated[Whole, Field(ge=1, le=limits.ROUNDS)]

RulesetName = Literal["momentum", "station"]
RulesetField = Annotated[RulesetName, one_of(RulesetName)]
RULESETS: tuple[RulesetName, ...] = get_args(RulesetName)

_Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
Size = Annotated[_Size, one_of(_Size)]
SIZES: tuple[str, ...] = get_args(_Size)

_DamageType = Literal[
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic",
    "piercing", "poison", "psychic", "radiant", "slashing", "thunder",
]  # fmt: skip
DamageType = Annotated[_DamageType, one_of(_DamageType)]
DAMAGE_TYPES: tuple[str, ...] = get_args(_DamageType)
_Scale = Literal["ship", "creature"]
Scale = Annotated[_Scale, one_of(_Scale)]
RULESET_SCALE = {"station": "ship", "momentum": "creature"}


def hurts_hulls(damage_type: str | None) -> bool:
    """Returns whether damage of this type can hurt a hull (M10)."""
    return damage_type not in ("poison", "psychic")
