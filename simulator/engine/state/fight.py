"""Defines the records that change during a fight. `copying.py` must copy each of their fields."""

from enum import IntEnum
from typing import Annotated

from simulator.core import limits
from simulator.core.jit.records import Many, Medium, Record, Sized, Small
from simulator.core.protocol.effects import SUMMED
from simulator.core.protocol.observation import Offer
from simulator.core.protocol.orders import JOBS
from simulator.core.random_numbers import Stream
from simulator.engine.state.fixed import PLACES, SOURCES


class Gun(Record):
    loaded_in: int  # the round
    gunner: int  # who holds it readied
    load: int  # the battery that it is readied as
    infusion: int  # the technique in its next shot


class GunCounts(Record):
    """Counts the loaded and the readied guns of one battery."""

    loaded: int  # on its ship's turn; counted only in the battery that is the `mount`
    readied: int


class Guns(Record):
    readied: int
    newly_readied: bool
    batteries: Annotated[Many[GunCounts], limits.WEAPONS]
    each: Annotated[Many[Gun], limits.WEAPONS]


IDLE, OUT_OF_ACTION = JOBS, JOBS + 1  # beside the jobs, the other ways in which a player's turn goes
OUT_OF_REACH = JOBS + 2  # those of the idle turns on which no attack of theirs could reach an enemy
TURN_USES = JOBS + 3
# What a hand can spend: each skill, and then these.
SLOTS = 4 * limits.SKILLS
SURGES = SLOTS + limits.SPELL_LEVELS
HIT_DICE = SURGES + 1
SPENDS = HIT_DICE + 1


class Plight(IntEnum):
    """A plight is the state of a hand. One who is FIT is standing for as long as their deck is on the sea."""

    FIT = 0
    DYING = 1
    STABLE = 2
    DEAD = 3  # or, for one who is no player, out at 0 hit points
    PRISONER = 4  # on a ship that has surrendered
    OVERBOARD = 5
    GONE = 6  # alive, and out of the fight


class GoalState(IntEnum):
    OPEN = 0
    MET = 1
    CLOSED = 2


class Player(Record):
    """Holds what is kept of a player character, beside their `Hand`."""

    went_down: bool
    beyond_help: bool  # down, on a ship or a side that is out of the fight for good
    successes: int  # on death saves
    failures: int
    busy_in: int  # clock.rounds
    turns: Annotated[Many[int], TURN_USES]


class Hand(Record):
    """A hand is one person. Its stamps hold a value of the clock, so they never need resetting."""

    entry: int  # of the design's crews
    player: int  # of the fight's players, or NOBODY
    plight: int
    hp: int
    deck: int
    acted: int  # clock.rounds
    helped: int  # clock.turns
    inspired: int  # clock.engagements
    disabled: bool
    prone: bool
    energy: int
    bonus_in: int  # clock.rounds
    bonus_job: int
    reacted_in: int  # clock.rounds
    cast_in: int  # clock.turns, of the last spell that took a slot
    was_quick: bool  # whether that was a bonus action
    hit_in: int  # clock.turns
    ac_bonus: int  # from a reaction, until their next turn
    boon: int  # that they concentrate on, or NOBODY
    boon_rounds: int
    boon_from: int  # the caster of the boon that they are under, as `list_people` numbers them; or NOBODY
    spent: Annotated[Many[Medium], SPENDS]


class Company(Record):
    """A company is a ship's people."""

    captain: int
    controller: int
    disturbed: bool  # whether any hand differs from how it began
    away: int  # hands standing on other decks
    visitors: int  # others' hands standing on this one
    morale_waiting: int  # hands with a morale die unspent
    on_deck: Annotated[Many[int], limits.COMBATANTS]  # its hands standing on each deck
    idle: Annotated[Many[int], limits.CREW_SLOTS]
    hands: Annotated[Many[Hand], limits.HANDS]
    next_free: Annotated[Many[int], limits.HANDS]  # by entry, the first hand who may still have an action


class Casting(Record):
    """A casting is a barrier or a wind, in force while it has rounds left."""

    rounds: int
    owner: int
    caster: int
    technique: int


class Effects(Record):
    """Holds what is in force on a ship. Orders, techniques and effects all change its values by `plus` and `times`."""

    plus: Annotated[Many[int], SUMMED]  # by `Stat`
    times: Annotated[Many[float], SUMMED]
    held_count: int
    pushes: int  # that are left
    lookout: int
    hangs_back: bool  # whether the lookout subtracts Perception
    braced: bool
    pushed_in: int  # the round
    surge: int  # Full Speed Ahead, for this turn's move
    next_surge: int
    feet: int  # carried toward a whole space
    barrier: Casting
    fair_wind: Casting
    foul_wind: Casting


class Held(Record):
    """Describes one effect that is in force on a ship."""

    owner: int
    row: int  # of the owner's effects
    turns: int  # for an effect on `hit`, how many of the ship's turns have yet to begin under it
    amounts: Annotated[Many[int], SUMMED]  # that it has added to the sums


class DiceStreams(Record):
    """Holds a stream for each purpose, so that two variants of a fight keep their dice in step."""

    initiative: Stream
    sailing: Stream
    attack: Stream
    damage: Stream
    crash: Stream
    repair: Stream
    morale: Stream
    people: Stream
    effects: Stream


class Tally(Record):
    """A tally counts what a ship did in one engagement. Damage dealt is in the target's `Design.parts`."""

    dealt: int
    taken: int
    repaired: int
    turns: int
    shots: int
    side_shots: int
    hits: int
    glances: int  # hits that did no damage
    crashes: int
    crash_damage: int  # taken
    turns_in_irons: int
    boardings: int  # times that one of its hands changed decks
    saved: int  # hands who are alive, but no longer stand on a deck in the fight
    cut_down: int  # hands who fell at 0 hit points
    jobs: Annotated[Many[int], JOBS]  # how often each was done


class Ship(Record):
    index: int
    side: int
    status: int  # see `status.py`
    fleeing: bool
    escaped: bool  # for a goal
    taken: bool  # as a prize, which it stays if it sinks afterwards
    lost_as: int  # the ending that its leaving the fight would give
    lost_at: int  # `fight.losses` at that moment
    x: int
    y: int
    heading: int
    momentum: int
    anchored: bool
    hull: int
    turn_in: int  # the round of its latest turn
    struck_in: int  # clock.turns
    effects: Effects
    dice: DiceStreams
    tally: Tally
    dealt_by: Annotated[Many[int], SOURCES]
    guns: Guns
    crew: Company
    held: Annotated[Many[Held], limits.COMBATANTS * limits.EFFECTS]  # the oldest first


class Turn(Record):
    """Holds what the crew has done so far on this turn."""

    steered: bool
    helmsman: int
    rigger_tried: bool
    winch_used: bool
    weighed: bool
    rigged: bool
    extra_rotation: bool
    extra_spaces: int
    offered: bool  # whether the move has been offered, after which the sails are set
    offer: Offer
    moved: bool
    carpenters: int
    spending: int
    swung: bool  # whether a rope swing's dice still wait for a melee hit (P4)


class Clock(Record):
    """The clock holds counters that run on from one engagement to the next."""

    engagements: int
    rounds: int
    turns: int  # the start of a round counts as one, so that a fight can be paused after initiative
    began: int  # `turns` as this engagement began
    changes: int  # counts changes to who is on the sea, on which deck, and to effects; captains are then shown them


class Fight(Record):
    clock: Clock
    round_number: int
    next_place: int  # in `order`; NOBODY between rounds
    wind: int
    ending: int
    winner: int
    first_mover: int  # the side that began round 1
    losses: int
    closed_round: int  # the last whose goals were judged as it closed
    awaited: int  # ships that have yet to arrive
    rolls: int  # of a d20
    readied: int
    rng: Stream  # for all that is drawn by lot
    weather: Stream
    turn: Turn
    goals: Annotated[Many[int], limits.GOALS]  # a `GoalState` for each
    players: Annotated[Many[Player], limits.PLAYERS]
    ships: Sized[Ship]
    standing: Annotated[Many[Small], limits.OBSTACLES]  # 1 or 0, since Numba has no arrays of bool in records
    order: Annotated[Many[int], PLACES]  # of the places
    initiative: Annotated[Many[int], PLACES]  # by place
