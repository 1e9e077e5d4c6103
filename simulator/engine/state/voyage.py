"""Defines what one side carries from fight to fight on a voyage, and the rests between them (E8)."""

from enum import IntEnum
from typing import Annotated

from simulator.core import limits
from simulator.core.jit.records import Many, Medium, Record, Sized
from simulator.core.protocol.effects import DiceRoll
from simulator.engine.state.fight import SPENDS

BEFORE, AFTER = 0, 1  # each voyage of a batch has two rows of stores: as the fight begins, and as it ends
LEFT_BEHIND = -1  # in place of hit points


class Rest(IntEnum):
    NONE = 0
    SHORT = 1
    LONG = 2


class Stop(Record):
    rest: int
    repair: DiceRoll  # in the ship's own points


class ShipStores(Record):
    hull: int  # 0 once she is lost
    pushes: int


class HandStores(Record):
    hp: Medium  # 0 for the dead
    energy: Medium
    spent: Annotated[Many[Medium], SPENDS]


class Stowage(Record):
    """Says where in a row a combatant's stores lie."""

    is_kept: bool  # whether she is of the voyage's side
    has_fought: bool  # in an earlier fight
    first_stop: int  # since then
    ship: int
    first_hand: int


class Voyager(Record):
    goes_on: bool


class Voyage(Record):
    side: int
    row: int  # the voyage of the batch that is being played
    ship_count: int  # in a row
    hand_count: int
    stop_count: int
    # The shares to keep for later fights, of what a long rest renews and of what a short one does.
    keeps_long: float
    keeps_short: float
    stowage: Annotated[Many[Stowage], limits.COMBATANTS]
    stops: Annotated[Many[Stop], limits.LEGS]
    voyagers: Sized[Voyager]
    ships: Sized[ShipStores]
    hands: Sized[HandStores]
