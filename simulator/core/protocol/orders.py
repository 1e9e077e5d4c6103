"""Defines the orders that a captain gives. The engine checks each one before it carries it out."""

from enum import IntEnum
from typing import Annotated

from simulator.core import limits
from simulator.core.jit.kernels import leaf
from simulator.core.jit.records import NOBODY, Many, Record

CAPTAIN = 0  # the crew slot of whoever commands


class Moment(IntEnum):
    """A moment is one at which a captain is asked for orders."""

    OPEN_ROUND = 0
    MAKE_SAIL = 1
    CHOOSE_MOVE = 2
    FIGHT = 3
    MOVE_HAND = 4
    USE_HAND = 5
    BONUS_ACTION = 6
    SURGE = 7


class Job(IntEnum):
    STEER = 0
    RIG = 1
    WINCH = 2  # drops the anchor, or weighs it
    FULL_SPEED = 3
    BRACE = 4
    FIRE = 5
    READY = 6
    REPAIR = 7
    DOUSE = 8  # a fire
    STRIKE = 9  # a personal attack, at an enemy on the target's deck
    STRIKE_HULL = 10  # at the target itself
    CROSS = 11
    SWING = 12
    LAUNCH = 13
    CAST = 14
    HEAL = 15  # whoever needs it most, on the healer's deck
    STABILISE = 16  # likewise, of those who are dying
    BOON = 17  # on friends on the caster's deck
    # These are not given as an `Order`, but are counted beside them.
    HELP = 18
    MORALE = 19
    LOOKOUT = 20
    PUSH = 21


JOBS = len(Job)
MOST_ORDERS = 4 * limits.CREW_SLOTS


class Order(Record):
    job: int
    slot: int  # whose hands do it
    hands: int
    battery: int  # at the guns, it may be one with another load
    target: int
    skill: int  # which of the slot's attacks, techniques, boons or ways to heal
    helper: int  # the slot of a hand who helps the first of them
    morale: bool  # whether the captain first tries to raise that hand's morale


class Orders(Record):
    # Before initiative.
    lookout: int  # a slot
    hang_back: bool  # the lookout subtracts Perception
    push: bool
    # On the turn.
    move: int  # a ship's, from the summary
    stroke_count: int
    strokes: Annotated[Many[int], limits.SPEED]  # a creature's, as headings
    count: int
    items: Annotated[Many[Order], MOST_ORDERS]


@leaf
def add_order(orders: Orders, job: int, slot: int, hands: int, battery: int, target: int) -> Order:
    order = orders.items[orders.count]
    orders.count += 1
    order.job = job
    order.slot = slot
    order.hands = hands
    order.battery = battery
    order.target = target
    order.helper = NOBODY
    order.morale = False
    return order
