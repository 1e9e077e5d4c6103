"""Whether a ship is still in the fight (B14). Rules read and set `Ship.status` only through this module."""

from enum import IntEnum

from simulator.core.jit.kernels import leaf
from simulator.engine.state.fight import Ship


class Status(IntEnum):
    FIGHTING = 0
    HULK = 1
    SUNK = 2


@leaf
def is_fighting(ship: Ship) -> bool:
    """Whether it takes turns, and may be fired at."""
    return ship.status == Status.FIGHTING


@leaf
def is_hulk(ship: Ship) -> bool:
    return ship.status == Status.HULK


@leaf
def is_afloat(ship: Ship) -> bool:
    """Whether it holds its spaces, and people can stand on it."""
    return ship.status != Status.SUNK


@leaf
def set_status(ship: Ship, status: Status) -> None:
    ship.status = status.value
