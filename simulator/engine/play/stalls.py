"""Counts what went on in a fight that reached the round limit, so that its cause need not be guessed."""

from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from simulator.core.jit.kernels import leaf, rare
from simulator.engine.damage.hull import is_crippled
from simulator.engine.guns.gunnery import count_shots
from simulator.engine.state.world import Ship, Status, World


class Late(IntEnum):
    """The columns of a ship's row. The first are counted over the second half of the rounds."""

    TURNS = 0
    TURNS_IN_IRONS = 1
    SHOTS = 2
    HITS = 3
    GLANCES = 4
    TAKEN = 5
    REPAIRED = 6
    # These are as the fight ends.
    HULL = 7
    TAKEN_IN_ALL = 8
    FIGHTING = 9
    CRIPPLED = 10
    ON_HULKS = 11  # its hands who stand on an enemy's hulk


@leaf
def _counts(ship: Ship) -> tuple[int, int, int, int, int, int, int]:
    tally = ship.tally
    return (
        tally.turns,
        tally.turns_in_irons,
        count_shots(ship)[0],
        tally.hits,
        tally.glances,
        tally.taken,
        tally.repaired,
    )


@rare
def count_at_half_time(world: World, rows: NDArray[np.int64]) -> None:
    for index in range(world.ship_count):
        for column, count in enumerate(_counts(world.ships[index])):
            rows[index, column] = count


@rare
def count_at_limit(world: World, rows: NDArray[np.int64]) -> None:
    for index in range(world.ship_count):
        ship, row = world.ships[index], rows[index]
        for column, count in enumerate(_counts(ship)):
            row[column] = count - row[column]
        row[Late.HULL.value], row[Late.TAKEN_IN_ALL.value] = ship.hull, ship.tally.taken
        row[Late.FIGHTING.value] = ship.status == Status.FIGHTING
        row[Late.CRIPPLED.value] = ship.status == Status.FIGHTING and is_crippled(ship)
        for deck in range(world.ship_count):
            if world.ships[deck].status == Status.HULK and world.ships[deck].side != ship.side:
                row[Late.ON_HULKS.value] += ship.on_deck[deck]
