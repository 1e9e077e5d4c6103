"""A script holds the choices that were made outside the engine, for a fight that is played step by step."""

from enum import IntEnum
from typing import Annotated

from simulator.core import limits
from simulator.core.jit.records import Many, Record, Sized, Small
from simulator.core.protocol.orders import Orders
from simulator.engine.state.fight import Fight


class StepKind(IntEnum):
    JOB = 0  # one hand's
    STROKE = 1  # a creature's, whose `value` is a heading
    RESEED = 2  # new dice from here on, whose `value` is the seed
    ROLL_OUT = 3  # likewise, but with other dice for each row of a batch
    POINT = 4  # the captain chooses the move again: to (x, y) on the heading `value`, or freely if that is NOBODY
    # These end the moment.
    MOVE = 5  # whose `value` is its place in the summary
    DONE = 6
    RECONSIDER = 7  # as DONE, but the captain's own plans for the turn no longer hold


class ScriptStep(Record):
    """A step is one small choice. A job has the fields of an `Order`, and for a lookout `value` is `hang_back`."""

    kind: int
    job: int
    slot: int
    battery: int
    target: int
    skill: int
    value: int
    x: int
    y: int


class Script(Record):
    halted: bool  # at a choice for which there is no step
    hands_over: bool  # whether the captains go on from there instead
    engagement: int
    row: int  # the engagement that the batch is playing
    count: int
    position: int
    outside: Annotated[Many[Small], limits.COMBATANTS]  # 1 for each combatant whose choices are in the steps
    steps: Sized[ScriptStep]
    # The latest moment.
    moment: int
    ship: int
    hand: int  # who acts alone, or NOBODY
    first_step: int  # since the captain was last asked
    commander: int  # the hand who was captain as it began
    suggested: Orders  # by the ship's own captain
    # Where the script ran out.
    logged: int
    fight: Fight
