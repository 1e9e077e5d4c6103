"""What the captains keep in mind during a batch. Each worker has its own."""

from enum import IntEnum
from typing import Annotated

from strategies import limits
from strategies.compiled import Many, Record, leaf
from strategies.outlook import Outlook
from strategies.plans import Plan, Plans
from strategies.wake import Wake

MEMO_BITS = 18
MOVE_BITS = 16
LOCAL = limits.LONGEST_MOVE + 1  # how far around itself a captain maps what is in the way
UNKEPT = 1 << MEMO_BITS  # the memo for a choice that depends on more than a key can hold
MOST_PRESSURE = 3


class Mind(Record):
    """One captain, in one engagement."""

    phase: int
    quarry: int
    quiet: int  # turns since the enemy's strength reached a new low
    lowest: int
    pressure: int  # how far its patience has run out
    # How the fight has gone, counted as each of its turns starts.
    upwind: int
    distance: int
    phase_turns: Annotated[Many[int], limits.PHASES]


class When(IntEnum):
    NOW = 0
    PASSING = 1  # readied, for a moment in the course of its own move
    LATER = 2  # after the move
    AMBUSH = 3  # readied, for the enemy's move


class Aim(Record):
    """The best use of one battery on this turn."""

    worth: float
    helped: float  # what advantage would add
    target: int
    when: int


class Choice(Record):
    """The best move from one pose. It fills one cache line, since fetching it is the dearest step of a turn."""

    key: int
    # For each outcome of the rigger's check (2) and the helmsman's (1): the move, and above `MOVE_BITS`
    # a byte for each facing, the least distance at which it bears on the quarry in the course of the move.
    picks: Annotated[Many[int], 4]
    worth: float
    rigged_worth: float
    gain: float  # the part of `worth` that is this turn's gunfire


class View(Record):
    """One enemy, placed in its table."""

    enemy: int
    table: int
    start: int
    dx: int
    dy: int
    turn: int
    weight: float


class Notes(Record):
    memos: Annotated[Many[Choice], UNKEPT + 1]  # a choice depends on its key alone, so these change nothing
    minds: Annotated[Many[Mind], limits.COMBATANTS]
    chosen: int  # the memo that holds this turn's choice
    mend: float  # the worth of a carpenter
    view_count: int
    views: Annotated[Many[View], 2]
    aims: Annotated[Many[Aim], limits.WEAPONS]
    support: Annotated[Many[float], 4 * limits.CREW_SLOTS]  # what advantage would add to each order
    wake: Wake
    hazard_count: int
    hazards: Annotated[Many[int], 3 * limits.COMBATANTS + limits.OBSTACLES, 2]
    local: Annotated[Many[int], 2 * LOCAL + 1, 2 * LOCAL + 1]  # what holds each space, counted from 1
    reached: Annotated[Many[int], 2 * limits.SPEED + 1, 2 * limits.SPEED + 1]
    frontier: Annotated[Many[int], (2 * limits.SPEED + 1) ** 2, 3]


@leaf
def plan_against(plans: Plans, notes: Notes, outlook: Outlook, enemy: int) -> Plan:
    return plans.plans[outlook.me, enemy, notes.minds[outlook.me].phase]


@leaf
def main_plan(plans: Plans, notes: Notes, outlook: Outlook) -> Plan:
    return plan_against(plans, notes, outlook, notes.minds[outlook.me].quarry)
