"""Defines a doctrine: what a captain wants, in tabletop words. The built-in captains are the files in `doctrines/`."""

import re
import tomllib
from enum import IntEnum
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, PlainSerializer, PlainValidator, model_validator

from simulator.core import limits
from simulator.core.reprs import ShortRepr
from strategies.levels import LEVELS

PLANNERS = ("broadside", "ram", "kite", "boarder", "admiral")
BUILT_IN = ("best", "veteran", "novice", *PLANNERS, "random", "hold")
RANGE_WORDS = ("close", "guns", "standoff", "clear", "away")
# The jobs that a doctrine may go without, each with its name in `orders.Job`.
STATIONS = {
    "helmsman": "STEER", "gunner": "FIRE", "carpenter": "REPAIR", "ready": "READY", "lookout": "LOOKOUT",
    "rigger": "RIG", "anchor": "WINCH", "help": "HELP", "morale": "MORALE", "push": "PUSH",
    "brace": "BRACE", "full speed": "FULL_SPEED", "fire fighting": "DOUSE",
}  # fmt: skip
TACTICS = ("boarding", "breaking off", "ramming")  # which it may go without too
BREAKING_OFF = ("away", "clear")  # the ranges of the stances that do so
SEEKS_RAM = 2  # the `ramming` from which a stance is for nothing else
SIGNS = ("their hull under", "our hull under", "round", "within")

_SHARES = {
    "half": "1/2",
    "a half": "1/2",
    "a third": "1/3",
    "two thirds": "2/3",
    "a quarter": "1/4",
    "three quarters": "3/4",
}


class Until(NamedTuple):
    """Says when a phase ends, by one of `SIGNS` and its share of hull, round or spaces."""

    sign: str
    mark: float

    def __str__(self) -> str:
        if "hull" not in self.sign:
            return f"{self.sign} {self.mark:.0f}"
        share = Fraction(self.mark).limit_denominator(999)
        is_plain = float(share) == self.mark and 100 % share.denominator != 0
        return f"{self.sign} {share}" if is_plain else f"{self.sign} {100 * self.mark:.10g}%"


def share_in(text: str) -> Fraction | None:
    """Reads "25%", "1/4", "0.25" or "a quarter"."""
    share = re.fullmatch(r"(\d{1,3}(?:\.\d{1,12})?) ?%|(\d{1,3}/[1-9]\d{0,2}|0?\.\d{1,12})", _SHARES.get(text, text))
    return None if not share else Fraction(share[1]) / 100 if share[1] else Fraction(share[2])


def _until(written: Any) -> Until:
    text = " ".join(str(written).lower().split()).replace(" is ", " ").replace("below", "under")
    if counted := re.fullmatch(r"(round|within) (\d{1,4})(?: spaces?| hex(?:es)?)?", text):
        return Until(counted[1], int(counted[2]))
    if hull := re.fullmatch(r"((?:their|our) hull under) (.+)", text):
        mark = share_in(hull[2]) or 0
        if 0 < mark <= 1:
            return Until(hull[1], float(mark))
    raise ValueError(
        'expected words such as "their hull under a third", "our hull under 50%", "round 5" or "within 3".'
    )


def _lower(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _range(value: Any) -> int | str:
    word = str(value).strip().lower()
    if word in RANGE_WORDS:
        return word
    if word.isdecimal() and 1 <= int(word) <= limits.RANGE:
        return int(word)
    raise ValueError(f"expected {', '.join(RANGE_WORDS)} or a number of spaces from 1 to {limits.RANGE}.")


def _stations(value: Any) -> tuple[str, ...]:
    words = value.split(",") if isinstance(value, str) else value if isinstance(value, list | tuple) else [value]
    stations = tuple(str(word).strip().lower().replace("_", " ") for word in words)
    if not set(stations) <= {*STATIONS, *TACTICS}:
        raise ValueError(f"expected a list of some of {', '.join([*STATIONS, *TACTICS])}.")
    return stations


def _never(value: Any) -> Any:
    return None if _lower(value) == "never" else value


Weight = Annotated[float, Field(ge=0, le=10, allow_inf_nan=False)]
Foresight = Annotated[int, Field(ge=1, le=12)]  # turns of its own


class Stance(ShortRepr, BaseModel):
    """A stance is how a captain weighs its choices. A weight of 1 on damage means one full volley of its own."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    range: Annotated[int | str, PlainValidator(_range)] = "guns"
    closing: Weight = 0.05  # cost of each space beyond that range, a turn
    keep_off: Weight = 0.0  # cost of each space inside it
    upwind: Weight = 0.0  # worth of lying dead upwind, a turn
    gunnery: Weight = 1.0
    caution: Weight = 0.7  # cost of taking one of the enemy's volleys
    adapts: Annotated[float, Field(ge=0, le=2)] = 0.0  # how far caution follows who has the better of the sailing
    ramming: Weight = 0.0
    boarding: Weight = 0.0  # worth of ending a turn alongside, with the odds to board
    boarding_odds: Annotated[Annotated[float, Field(ge=0, le=100)] | None, BeforeValidator(_never)] = 2.0
    repairs: Weight = 0.8

    @property
    def closes_to_board(self) -> bool:
        """Returns whether boarding is its whole purpose, and not a chance that it takes."""
        return self.boarding > 0 and self.range == "close"


class Phase(Stance):
    """A phase is a stance for part of a fight. Keys that it leaves out come from the top of the doctrine."""

    name: str = ""
    foresight: Foresight | None = None
    until: Annotated[Until, PlainValidator(_until), PlainSerializer(str)] | None = None


class Extra(IntEnum):
    """Lists the stances that an encounter adds to any doctrine. They are numbered after the doctrine's own."""

    PASSAGE = 0
    WARY_PASSAGE = 1
    FLIGHT = 2
    PRIZE = 3


class Doctrine(Stance):
    name: str
    about: str = ""
    manner: Annotated[Literal["plan", "learn", "random", "hold"], BeforeValidator(_lower)] = "plan"
    level: Annotated[Literal["novice", "veteran", "best"], BeforeValidator(_lower)] = "best"
    foresight: Foresight = 3
    patience: Annotated[Annotated[int, Field(ge=1, le=limits.ROUNDS)] | None, BeforeValidator(_never)] = 7
    without: Annotated[tuple[str, ...], BeforeValidator(_stations)] = ()
    phases: tuple[Phase, ...] = Field((), alias="phase", max_length=limits.OWN_STANCES, fail_fast=True)

    @model_validator(mode="before")
    @classmethod
    def _phases_inherit(cls, data: Any) -> Any:
        if not isinstance(data, dict) or not isinstance(data.get("phase"), list):
            return data
        shared = {key: value for key, value in data.items() if key in Stance.model_fields}
        return data | {"phase": [shared | phase if isinstance(phase, dict) else phase for phase in data["phase"]]}

    @model_validator(mode="after")
    def _phases_follow_on(self) -> Self:
        if self.learns:
            if any(phase.until for phase in self.phases):
                raise ValueError('a phase has "until", but a captain who learns chooses among its phases itself.')
            return self
        if self.level != "best":
            raise ValueError('it has a "level", which only a captain with manner = "learn" can have.')
        if len(self.phases) > limits.PHASES:
            raise ValueError(f"it has {len(self.phases)} phases; the limit is {limits.PHASES}.")
        for number, phase in enumerate(self.phases, 1):
            if phase.until is None and number < len(self.phases):
                raise ValueError(f'phase {number} needs the key "until", or the next would never begin.')
            if phase.until is not None and number == len(self.phases):
                raise ValueError('the last phase has "until", but no [[phase]] follows it.')
        return self

    @property
    def learns(self) -> bool:
        return self.manner == "learn"

    def at_level(self, level: str) -> "Doctrine":
        """Returns a learning captain at another level, and any other captain as it is."""
        if not self.learns or level == self.level:
            return self
        built_in = built_in_doctrines()[level]
        words = {"name": level, "about": built_in.about} if self.name == self.level else {}
        return self.model_copy(update={"level": level} | words)

    @property
    def seeks_ram(self) -> bool:
        """Returns whether it is told to ram, which gives its ship a ram (S11). For a learner, that is only a choice."""
        return self.manner == "plan" and any(stance.ramming >= SEEKS_RAM for stance in self.phases or (self,))

    @property
    def has_plans(self) -> bool:
        return self.manner in ("plan", "learn")

    @property
    def _barred(self) -> dict[str, Any]:
        no_boarding = {"boarding": 0.0, "boarding_odds": None} if "boarding" in self.without else {}
        return no_boarding | ({"ramming": 0.0} if "ramming" in self.without else {})

    @property
    def course(self) -> tuple[Phase, ...]:
        """Returns the phases in order, each with a name and a foresight. A doctrine that states none has one."""
        phases = self.phases or (Phase.model_construct(**{key: getattr(self, key) for key in Stance.model_fields}),)
        stands = "breaking off" in self.without and not self.learns  # a learner leaves such a stance out
        return tuple(
            phase.model_copy(
                update={
                    "name": phase.name or (f"Phase {number}" if self.phases else self.name),
                    "foresight": min(phase.foresight or self.foresight, LEVELS[self.level].foresight),
                }
                | self._barred
                | ({"range": "standoff"} if phase.range in BREAKING_OFF and stands else {})
            )
            for number, phase in enumerate(phases, 1)
        )

    @property
    def stances(self) -> tuple[Phase, ...]:
        """Returns the phases of `course`, and then a stance for each `Extra`, derived from the first phase."""
        own = self.course[0].model_copy(update={"adapts": 0.0, "upwind": 0.0, "keep_off": 0.0, "until": None})
        away = {"gunnery": own.gunnery / 2, "ramming": min(own.ramming, 1), "boarding": 0.0, "boarding_odds": None}
        passage = away | {"range": "goal", "foresight": 2}
        caution = min(own.caution, 0.4)
        alongside = {"range": "close", "closing": 0.08, "caution": caution, "boarding": 3.0, "boarding_odds": 0.0}
        extras = (
            passage | {"name": "making for the goal", "caution": caution if self.learns else own.caution},
            passage | {"name": "slipping past", "caution": 2.5},
            away | {"name": "running", "range": "away", "foresight": 3},
            alongside | {"name": "closing on the prize", "ramming": 0.0, "foresight": 3},
        )
        return (*self.course, *(own.model_copy(update=extra | self._barred) for extra in extras))


def built_in_text(name: str) -> str:
    if name in ("novice", "veteran"):
        return re.sub("(?m)^about = .*", f'about = "{LEVELS[name].about}"\nlevel = "{name}"', built_in_text("best"))
    return (Path(__file__).parent / "doctrines" / f"{name}.toml").read_text(encoding="utf-8")


@cache
def built_in_doctrines() -> dict[str, Doctrine]:
    return {name: Doctrine.model_validate({"name": name} | tomllib.loads(built_in_text(name))) for name in BUILT_IN}
