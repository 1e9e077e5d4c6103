"""Defines what a captain can see when it must choose. The engine fills this in; the dice to come are not in it."""

from enum import IntEnum
from typing import Annotated

from simulator.core import limits
from simulator.core.jit.kernels import leaf
from simulator.core.jit.records import Constant, Many, Record, Small
from simulator.core.protocol.effects import MARKS_SHOWN
from simulator.core.protocol.luck import LUCKS

ATTACKS, HEALS, BOONS, REACTIONS = (kind * limits.SKILLS for kind in range(4))  # where each kind of skill is numbered
# Further bits of `armed`.
ONLY_ARMED = 1 << 4 * limits.SKILLS  # even an attack that has no limit needs its bit
CONCENTRATES = ONLY_ARMED << 1


class Spending(IntEnum):
    """This is what a hand pays with for what they do now."""

    ACTION = 0
    BONUS_ACTION = 1
    SURGE = 2


class Sighting(Record):
    x: int
    y: int
    heading: int
    momentum: int
    hull: int
    turn_in: int  # the round of its latest turn
    readied: int  # a bit for each facing with a readied gun, as the round or the turn starts
    side: int
    afloat: bool
    fighting: bool
    awaited: bool  # it has yet to arrive, at this place
    fleeing: bool
    stranded_on: int  # a deck with no enemy left, on which hands of its crew stand; or NOBODY
    stranded: int  # how many
    stranded_player: bool
    # Kept up to date only for those who may cast a technique.
    barrier: bool
    fair_wind: bool
    foul_wind: bool
    # Kept up to date only where there are effects.
    anchored: bool
    speed: int
    mending: float  # the share of its usual repairs that it can make


class Mood(Constant):
    """A mood is what a captain remembers of a fight that it takes up in the middle."""

    quarry: int  # or NOBODY
    stage: int
    first_strength: int  # of the enemy; 0 if it has not yet taken a turn
    lowest: int
    behind: float
    lull: int
    harm: int


class Suffered(Record):
    """Sums up the effects in force on a ship."""

    count: int  # of the effects that hits have left
    hit_points: int  # of its own hands aboard
    burn: float  # mean hull that it will lose as its next turn starts
    burn_to_come: float  # and until its fires run out
    turns: Annotated[Many[Small], MARKS_SHOWN]  # by mark: 0 if it is not in force, or 1 more than the turns to come


class Condition(Record):
    """A condition is the further detail on a combatant that only a learning captain reads."""

    taken: int  # damage to its hull so far, mended or not
    wounds: int  # hit points that its people have lost
    spent: int  # their energy, slots and limited attacks that are used up
    reloading: int  # turns that its guns must still wait, summed
    fair_wind: int  # 1 with any speed from orders or magic
    foul_wind: int
    guarded: bool  # by a lookout, Brace or a barrier
    anchored: bool
    crippled: bool
    may_push: bool
    pushed: bool


class Side(Record):
    """Lists who is for and against one side. This seldom changes in a fight."""

    enemy_count: int
    enemies: Annotated[Many[int], limits.COMBATANTS]  # the combatants of other sides that are still fighting
    foes: Annotated[Many[int], limits.COMBATANTS]  # people of other sides, on each deck
    friends: Annotated[Many[int], limits.COMBATANTS]


class Rock(Record):
    x: int
    y: int
    size_class: int
    standing: bool


class Offer(Record):
    """An offer holds the moves open to a ship this turn. With no `spaces` there is nothing to choose."""

    spaces: int  # a bit for each number of spaces
    turn_limit: int
    edge: int  # on the move's check: 1 for advantage, -1 for disadvantage
    code: int  # under 2047; with the ship's momentum it settles `spaces`


class Person(Record):
    """A person is a hand who acts alone: an independent, or a boarder."""

    slot: int  # of its crew entry
    deck: int
    hp: int
    energy: int
    armed: int  # a bit for each skill that it can pay for now
    spending: int
    is_early: bool  # whether its action is still to come


class Observation(Record):
    me: int
    round_number: int
    wind: int
    rock_count: int
    anchored: bool
    stuck: bool  # too damaged to move
    surging: bool  # whether its move will be longer or shorter than its momentum says
    may_push: bool
    pushed: bool
    captain_works: bool  # whether the captain may take a station
    controller: int  # the slot that must steer, where the rules say who does
    carpenters_left: int
    braced: bool
    captain_slot: int  # the slot of the captain's own crew entry
    open_goals: int  # a bit for each that can still be met
    # Of its own side, on the deck of the ship or the hand. Kept up to date only for a crew with healers or players.
    down: int  # players who could be stood up
    dying: int  # those of them who are not stable
    failing: int  # and those whom their next death save could kill
    worst_wound: int  # the most hit points that anyone standing has lost
    # The captain's own notes on fixed stations, which are cleared with the orders.
    kept: int  # hands who are set aside, and so missing from `idle`
    posted: int  # a bit for each `Job` that is settled already
    offer: Offer
    person: Person
    sightings: Annotated[Many[Sighting], limits.COMBATANTS]
    conditions: Annotated[Many[Condition], limits.COMBATANTS]
    sides: Annotated[Many[Side], limits.COMBATANTS]
    rocks: Annotated[Many[Rock], limits.OBSTACLES]
    armed: Annotated[Many[int], limits.CREW_SLOTS]  # as for a person, of each slot's next hand
    energy: Annotated[Many[int], limits.CREW_SLOTS]  # likewise
    waiting: Annotated[Many[int], limits.CREW_SLOTS]  # independents aboard whose turn is still to come
    infusable: Annotated[Many[int], limits.WEAPONS]
    # A captain counts these down as it gives orders.
    idle: Annotated[Many[int], limits.CREW_SLOTS]
    loaded: Annotated[Many[int], limits.WEAPONS]
    # Last, since few fights read them.
    luck: Annotated[Many[float], limits.COMBATANTS, LUCKS]  # by side, so far in the fight; counted only for learners
    suffered: Annotated[Many[Suffered], limits.COMBATANTS]


@leaf
def rocks_west_of(observation: Observation, x: int) -> int:
    """Returns how many rocks lie west of a column. They are listed from west to east."""
    low, high = 0, observation.rock_count
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if observation.rocks[middle].x < x else (low, middle)
    return low


@leaf
def rocks_near(observation: Observation, x: int, reach: int) -> range:
    """Returns the numbers of the rocks within `reach` columns of column `x`."""
    return range(rocks_west_of(observation, x - reach), rocks_west_of(observation, x + reach + 1))
