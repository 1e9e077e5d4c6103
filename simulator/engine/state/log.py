"""Logs the events and dice of a fight. A replay is an ordinary engagement with the log switched on."""

from enum import IntEnum
from typing import Annotated

from simulator.core.jit.kernels import leaf, literal_unroll, rare
from simulator.core.jit.records import NOBODY, Many, Record, Sized

ENTRIES = 400_000  # events and dice; a replay takes about a kilobyte for each


class Event(IntEnum):
    """These are the events, with their values in order. Effects are a bit for each row: the actor's, the target's."""

    DIE = 0  # purpose, sides, face, its multiplier; it belongs to the next event that is no die
    START = 1  # x, y, heading, wind, hull, momentum, anchored
    LOOKOUT = 2  # whether Perception is subtracted
    PUSH = 3
    INITIATIVE = 4  # total, bonus, edge
    TURN = 5  # its captain's stance, its hull, the spaces to its quarry
    CHECK = 6  # which, dc, total, bonus, edge
    STEER = 7
    ANCHOR = 8  # whether it is now down
    FULL_SPEED = 9  # the bonus
    BRACE = 10
    HELP = 11  # the hand helped
    MORALE = 12  # the hand encouraged
    READY = 13  # gun, battery
    MOVE = 14  # spaces, turns, which of the menu's moves of that length
    STEP = 15  # x, y, heading, cause
    ATTACK = 16  # gun, total, bonus, edge, ac, roll, hit, damage, hull left, readied, infusion, battery, effects
    CRASH = 17
    RUN_OVER = 18
    DAMAGE = 19  # damage, cause, hull left, the target's effects or else the fire's row
    REPAIR = 20  # amount, hull now
    CRIPPLED = 21
    SINK = 22
    DESTROYED = 23
    END = 24  # ending, winner
    HAND_TURN = 25
    STRIKE = 26  # attack, total, bonus, edge, ac, roll, hit, the victim's hand, the target's effects, slot, once
    WOUND = 27  # damage, cause, hit points left
    FALL = 28
    COMMAND = 29
    HULK = 30
    RECREWED = 31
    LAUNCH = 32  # gun
    SWING = 33
    CROSS = 34
    BOARD = 35
    TECHNIQUE = 36  # technique, gun, energy left
    EFFECT_ENDS = 37  # technique
    DISABLED = 38
    LOST_ACTION = 39
    SAVED = 40  # how
    OVERBOARD = 41
    DEATH = 42  # cause
    DEATH_SAVE = 43  # roll, successes, failures, total
    STABLE = 44
    RISE = 45  # hit points
    HEAL = 46  # the way, amount, the patient's hand, their hit points now, the slot's level
    SPELL = 47  # attack, damage rolled, whether at the hull, the slot's level
    AWAITED = 48  # as START
    ARRIVE = 49  # x, y, heading
    SURRENDER = 50
    FLEE = 51
    LEAVE = 52  # cause
    GOAL = 53  # which
    FAIL = 54
    EFFECT = 55  # row
    WEARS_OFF = 56  # row, cause
    CHANCE = 57  # row, whether it comes off
    WOUNDS = 58  # row, damage
    WIND = 59  # whence it now blows
    TEND = 60  # the patient's hand
    BONUS_ACTION = 61
    SURGE = 62
    BOON = 63  # which, the slot's level
    BOON_ON = 64  # which, the friend's hand
    BOON_ENDS = 65  # which, cause
    REACTION = 66  # which, the slot's level
    RECHARGE = 67  # gun, whether it is ready
    SURPRISED = 68


class Check(IntEnum):
    TURN = 0
    CRASH = 1
    SAVE = 2
    HELM = 3
    RIGGER = 4
    CARPENTER = 5
    MORALE = 6
    LANDING = 7
    WALL = 8
    SWING = 9
    TECHNIQUE_SAVE = 10
    SWIM = 11
    SPELL_SAVE = 12
    DOUSE = 13
    CROSSING = 14
    MEDICINE = 15
    CONCENTRATION = 16
    WEAPON_SAVE = 17


class Cause(IntEnum):
    # Of a step.
    HELM = 0
    COAST = 1
    DRIFT = 2
    SHOVE = 3
    SWIM = 4
    # Of damage and wounds.
    CRASH = 5
    STRUCK = 6
    STRIKE = 7
    TECHNIQUE = 8
    LANDING = 9
    WALL = 10
    # Of being saved.
    TRAIT = 11
    RESCUE = 12
    # Of death.
    WOUNDS = 13
    DROWNING = 14
    # Of leaving the sea.
    REACH = 15
    ESCAPE = 16
    FLIGHT = 17
    FAILURE = 18
    # Of damage and wounds again, and of an effect's wearing off.
    BURN = 19
    EFFECT = 20
    TIME = 21
    CONDITION = 22
    DOUSED = 23
    # Of death again.
    MASSIVE_DAMAGE = 24
    # Of a boon's end.
    FALL = 25
    CONCENTRATION = 26
    ANOTHER = 27


class Purpose(IntEnum):
    D20 = 0
    MORALE = 1
    DAMAGE = 2
    HAKI = 3
    TECHNIQUE = 4
    BARRIER = 5
    SWING = 6
    REPAIR = 7
    SPEED = 8
    HEALING = 9
    AIM = 10  # an effect's, on an attack roll
    EFFECT = 11  # its other changes
    CHANCE = 12
    BOON = 13
    ONCE_A_TURN = 14


VALUES = 14


class Entry(Record):
    event: int
    round_number: int
    turn: int  # as `pause_at` counts them
    actor: int
    hand: int
    target: int
    values: Annotated[Many[int], VALUES]


class Log(Record):
    """A log holds a fight's entries. If they do not all fit, it keeps the first ones and the very last."""

    on: bool
    round_number: int
    turn: int
    count: int
    entries: Sized[Entry]  # `ENTRIES` of them, while it is on


@rare
def _begin_entry(log: Log, event: int, actor: int, hand: int, target: int) -> Entry:
    entry = log.entries[min(log.count, ENTRIES - 1)]
    log.count += 1
    entry.event = event
    entry.round_number, entry.turn = log.round_number, log.turn
    entry.actor = actor
    entry.hand = hand
    entry.target = target
    for position in range(VALUES):
        entry.values[position] = 0
    return entry


@leaf
def log_event(log: Log, event: int, actor: int, hand: int, target: int) -> None:
    if log.on:
        _begin_entry(log, event, actor, hand, target)


@leaf
def log_values(log: Log, event: int, actor: int, hand: int, target: int, values: tuple[int, ...]) -> None:
    if log.on:
        entry, position = _begin_entry(log, event, actor, hand, target), 0
        for value in literal_unroll(values):  # some may be narrower than others
            entry.values[position] = value
            position += 1  # noqa: SIM113  (Numba cannot enumerate such a tuple)


@leaf
def log_die(log: Log, purpose: Purpose, sides: int, face: int, times: int) -> None:
    """Logs one die. One that is subtracted has a negative face."""
    log_values(log, Event.DIE, NOBODY, NOBODY, NOBODY, (purpose.value, sides, face, times))
