"""Defines the keys of a position: all that a fight can hold between two turns. `position/` looks their names up."""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, PlainValidator, WrapSerializer

from simulator.core import limits
from simulator.model.fields import Block, Name, Names, Points, Rounds, Whole, folded, one_of
from simulator.model.hull_mark import HullMarkField
from simulator.model.people.crew import Slots

_Status = Literal["fighting", "hulk", "surrendered", "sunk", "safe", "escaped", "fled", "withdrawn"]
_Plight = Literal["standing", "dying", "stable", "dead", "prisoner", "overboard", "gone"]
AFLOAT = ("fighting", "hulk", "surrendered")


class Label(str):
    """A label is a name that is used as a key. Its letter case does not count, as that of no key does."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str) and folded(self) == folded(other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(folded(self))


def _pair(example: str) -> BeforeValidator:
    def read(value: Any) -> Any:
        pair = value.strip("[]() ").split(",") if isinstance(value, str) else value
        if not isinstance(pair, list | tuple) or len(pair) != 2:
            raise ValueError(f"expected two whole numbers, as in {example}.")
        return pair

    return BeforeValidator(read)


def _is_count(value: Any) -> bool:
    return type(value) is int and 0 <= value <= limits.POINTS


def _is_count_or_blank(value: Any) -> bool:
    return value == "" or _is_count(value)


def _is_text(value: Any) -> bool:
    return isinstance(value, str)


def _table(example: str, is_one: Callable[[Any], bool], is_each: Callable[[Any], bool] | None) -> PlainValidator:
    """Accepts a table whose values pass `is_one`, or are lists whose items pass `is_each`. It is kept as pairs."""

    def read(table: Any) -> tuple[tuple[Label, Any], ...]:
        pairs = tuple(table.items()) if isinstance(table, dict) else table if isinstance(table, tuple) else [("", None)]
        for _, value in pairs:
            if not (is_each and all(map(is_each, value)) if isinstance(value, list | tuple) else is_one(value)):
                raise ValueError(f"expected a table, as in {example}.")
        return tuple((Label(key), tuple(value) if isinstance(value, list) else value) for key, value in pairs)

    return PlainValidator(read)


def _as_written(pairs: Any) -> dict[str, Any]:
    return {str(key): list(value) if isinstance(value, tuple) else value for key, value in pairs}


_Table = tuple[tuple[str, Any], ...]
_WRITTEN = PlainSerializer(_as_written)
_Coordinate = Annotated[Whole, Field(ge=-limits.COORDINATE, le=limits.COORDINATE)]
_Saves = Annotated[Whole, Field(ge=0, le=2)]
_Initiative = Annotated[float, Field(ge=-1000, le=1000, allow_inf_nan=False)]
Place = Annotated[tuple[_Coordinate, _Coordinate], _pair("[3, 4]")]


class Concentration(Block):
    """This is a boon that its caster keeps up. `on` names hands, with their ship's name if that is another."""

    name: Name
    rounds: Rounds | None = None
    on: Names = ()


class Person(Block):
    """A person is the state of one hand, or of all the hands of a crew entry."""

    name: Annotated[Name, AfterValidator(Label)]
    standing: Points | None = None  # of an entry; the other keys are then of those who stand
    hp_now: Points | None = None
    status: Annotated[_Plight, one_of(_Plight)] | None = None
    death_saves: Annotated[tuple[_Saves, _Saves], _pair("[1, 0], for successes and failures")] | None = None
    aboard: Name | None = None
    spent: Annotated[_Table, _table("{ Fireball = 1 }", _is_count, None), _WRITTEN] = ()
    energy_now: Points | None = None
    slots_left: Slots | None = None
    surges_left: Points | None = None
    boon: Concentration | None = None
    ac_bonus: Annotated[Whole, Field(ge=0, le=limits.MODIFIER)] | None = None  # from a reaction
    reacted: bool | None = None
    prone: bool | None = None
    disabled: bool | None = None
    inspired: bool | None = None
    acted: bool | None = None
    went_down: bool | None = None
    commands: bool | None = None
    initiative: _Initiative | None = None


def _by_name(people: Any) -> Any:
    if isinstance(people, tuple):
        return people
    if not isinstance(people, dict) or not all(isinstance(keys, dict) for keys in people.values()):
        raise ValueError("expected a table for each name, as in Ilsa = { hp_now = 0 }.")
    return [keys | {"name": name} for name, keys in people.items()]


def _under_their_names(people: Any, dump: Callable[[Any], Any]) -> dict[str, Any]:
    return {str(keys.pop("name")): keys for keys in dump(people)}


class InForce(Block):
    """This is an effect, a barrier or a wind that is in force on a ship."""

    name: Name
    by: Name | None = None  # whose it is
    caster: Name | None = None
    rounds: Annotated[Whole, Field(ge=0, le=limits.ROUNDS)] | None = None  # that it has left
    rolled: Annotated[_Table, _table("{ ac = -2 }", lambda value: type(value) is int, None), _WRITTEN] = ()
    lapsed: bool = False  # of one on `always` whose conditions did not hold as her last turn began


class Mood(Block):
    """A mood is what a captain remembers of the fight so far. The strengths are the enemy's, in creature points."""

    quarry: Name | None = None
    phase: Annotated[Whole, Field(ge=1, le=limits.STANCES)] = 1
    first_strength: Annotated[Whole, Field(ge=0, le=10**12)] = 0
    least_strength: Annotated[Whole, Field(ge=0, le=10**12)] = 0
    behind: Annotated[float, Field(ge=0, le=limits.POINTS, allow_inf_nan=False)] = 0  # turns, against its pace
    lull: Annotated[Whole, Field(ge=0, le=limits.ROUNDS)] = 0  # turns without harm
    harmed: bool = False  # whether anyone has been, since her last turn began


class Berth(Block):
    """A berth is where and how a ship lies. What is left open is drawn anew for each engagement."""

    at: Place | None = None
    heading: Annotated[Whole, Field(ge=0, le=360), AfterValidator(lambda degrees: degrees % 360)] | None = None
    momentum: Annotated[Whole, Field(ge=0)] | None = None
    anchored: bool = False
    hull_now: HullMarkField = None


class State(Berth):
    """A state is all that can have become of a combatant. A value in a table of guns may be a list, gun by gun."""

    status: Annotated[_Status, one_of(_Status)] = "fighting"
    taken: bool = False  # as a prize, before she sank
    fleeing: bool = False
    initiative: _Initiative | None = None
    pushes_left: Points | None = None
    pushed: bool = False  # in this round
    lookout: Name | None = None
    braced: bool = False
    full_speed: Points = 0  # the bonus for her next turn
    feet_over: Annotated[Whole, Field(gt=-50, lt=50)] = 0  # carried toward a whole space
    reloading: Annotated[_Table, _table("{ Mortar = 1 }", _is_count, _is_count_or_blank), _WRITTEN] = ()
    recharging: Annotated[_Table, _table("{ Breath = 1 }", _is_count, _is_count_or_blank), _WRITTEN] = ()
    readied: Annotated[_Table, _table("{ port = 2 }", _is_count, _is_text), _WRITTEN] = ()
    infused: Annotated[_Table, _table('{ Cannon = "Ember" }', _is_text, _is_text), _WRITTEN] = ()
    in_force: tuple[InForce, ...] = Field((), max_length=limits.COMBATANTS * limits.EFFECTS, fail_fast=True)
    people: Annotated[tuple[Person, ...], BeforeValidator(_by_name), WrapSerializer(_under_their_names)] = ()
    mood: Mood | None = None
    began: Berth | None = None  # as the fight opened, which is what its captains prepare for


UNTOUCHED = {name: field.default for name, field in State.model_fields.items() if name not in Berth.model_fields}
