"""Holds all of a scenario but its combatants."""

from typing import Annotated, Any

from pydantic import Field, PlainValidator

from simulator.core import limits
from simulator.model.effect import Effects
from simulator.model.fields import Block, Names, Rounds, RulesetField, Whole
from simulator.model.map.goals import Goal, Zone
from simulator.model.map.places import Obstacle
from simulator.model.rules.house_rules import StatedRules
from simulator.model.rules.ruleset import SharedShots


def _wind(value: Any) -> int | str:
    word = str(value).strip().lower()
    if word == "random":
        return word
    if word.isdecimal() and int(word) in range(0, 361, 60):
        return int(word) % 360
    raise ValueError('expected "random" or the degrees that it blows from: 0, 60, 120, 180, 240 or 300.')


_Seconds = Annotated[float, Field(ge=0, le=3600, allow_inf_nan=False)]
PACE = ("seconds_per_player", "seconds_per_ship", "seconds_per_roll")  # at the table; no fight depends on them


class Setting(Block):
    """A setting is the rules, the limits, the map and the goals of a fight."""

    ruleset: RulesetField = "station"
    max_rounds: Rounds = 50
    escape_distance: Annotated[Whole, Field(ge=1, le=limits.COORDINATE)] = 40
    distance: Annotated[Whole, Field(ge=1, le=limits.COORDINATE)] = 10
    wind: Annotated[int | str, PlainValidator(_wind)] = "random"
    stated_rules: StatedRules = ()
    effects: Effects = ()
    shots: SharedShots = ()
    obstacles: tuple[Obstacle, ...] = Field((), alias="obstacle", max_length=limits.OBSTACLES, fail_fast=True)
    zones: tuple[Zone, ...] = Field((), alias="zone", max_length=limits.GOALS, fail_fast=True)
    goals: tuple[Goal, ...] = Field((), alias="goal", max_length=limits.GOALS, fail_fast=True)
    seconds_per_player: _Seconds = 30.0
    seconds_per_ship: _Seconds = 30.0
    seconds_per_roll: _Seconds = 10.0


class Stage(Setting):
    """A stage is a setting, and how far the fight has come."""

    round: Rounds = 1
    order: Names = ()  # who is still to act in this round; with none, the round has yet to begin
    goals_lost: tuple[Annotated[Whole, Field(ge=1, le=limits.GOALS)], ...] = ()  # by number
    first_wind: Annotated[int | str, PlainValidator(_wind)] | None = None  # as the fight opened


NOT_BEGUN = {name: field.default for name, field in Stage.model_fields.items() if name not in Setting.model_fields}
