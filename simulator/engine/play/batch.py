"""Plays a range of engagements, and writes down how each went."""

import math
from enum import IntEnum
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from simulator.core.jit.kernels import NOBODY, entry, leaf, rare, vectorised
from simulator.core.limits import PHASES
from simulator.core.protocol.orders import JOBS
from simulator.engine.basics.ending import is_over
from simulator.engine.guns.gunnery import count_shots
from simulator.engine.play.engagement import begin_engagement, play_round
from simulator.engine.play.stalls import count_at_half_time, count_at_limit
from simulator.engine.state.log import Event, log_values
from simulator.engine.state.world import End, Ship, Status, World
from strategies import captain
from strategies.memory import CaptainState, Memory
from strategies.planning.plans import Plans

Counts = NDArray[np.int64]
Sums = NDArray[np.float64]  # of whole numbers, so exact in any order; floats, so that squares cannot overflow

HULL_BINS = 50  # and one more, for a sunk ship


class Outcome(IntEnum):
    """The columns of an engagement's row."""

    WINNER = 0
    ENDING = 1
    ROUNDS = 2
    FIRST_MOVER = 3
    CONTACT = 4  # 1 if anything crashed or was run over, 2 if that did damage
    # These are filled in only with the ships' rows.
    DEFICIT = 5  # the furthest that the winner was behind at the end of a round, in percent of a side's hull
    WIND = 6
    HEADING = 7  # the first combatant's
    ENEMY_X = 8  # its first enemy's start, counted from its own
    ENEMY_Y = 9


class Fate(IntEnum):
    """The columns of a ship's row. Then come its jobs, its turns in each phase, and its damage by source."""

    HULL = 0
    SUNK = 1
    CAPTURED = 2
    SURVIVORS = 3
    CUT_DOWN = 4
    DAMAGE_DEALT = 5
    DAMAGE_TAKEN = 6
    REPAIRED = 7
    CRASH_DAMAGE = 8
    TURNS = 9
    TURNS_IN_IRONS = 10
    SHOTS = 11
    SIDE_SHOTS = 12
    HITS = 13
    GLANCES = 14
    CRASHES = 15
    TURNS_UPWIND = 16
    DISTANCE = 17  # from its quarry, summed over its turns


FIRST_JOB = len(Fate)
FIRST_PHASE = FIRST_JOB + JOBS
FIRST_SOURCE = FIRST_PHASE + PHASES


class Curve(IntEnum):
    """Each is followed by the sum of its squares."""

    HULL = 0
    DAMAGE_DEALT = 2
    DAMAGE_TAKEN = 4


CURVES = 2 * len(Curve)


class Sum(IntEnum):
    """The layers of a batch's totals."""

    ALL = 0
    SQUARES = 1


@entry(Path(__file__).parent)
def play_batch(
    world: World,
    plans: Plans,
    memory: Memory,
    seed: int,
    first: int,
    outcomes: Counts,
    fates: Counts,
    totals: Sums,
    curves: Sums,
    late: Counts,
) -> None:
    """Plays one engagement for each row of `outcomes`, numbered from `first`.

    `fates` has as many rows, or just one if they are not wanted; `totals` is by (`Sum`, ship, column of a fate).
    `curves` is by (ended, round, ship, column): the sums of `Curve`, then a histogram of hull. A finished
    fight is also entered under `ended`, in its last round, so that it can be carried forward.
    `late` is by (engagement, ship, `Late`), and has meaning only for fights that reach the round limit.
    """
    rows = fates.shape[0] == outcomes.shape[0]
    for row in range(outcomes.shape[0]):
        begin_engagement(world, seed, first + row)
        captain.begin_engagement(plans, memory, world.observation)
        if rows:
            _enter_start(world, plans.captain_plans[0].first_enemy, outcomes[row])
        while True:
            _enter_round(world, curves, 0)
            if rows and not is_over(world):
                _note_deficits(world)
            if is_over(world) or world.cancelled:
                break
            if world.round_number == world.rules.max_rounds // 2:
                count_at_half_time(world, late[row])
            play_round(world, plans, memory)
        if world.cancelled:
            return
        if world.ending == End.ROUND_LIMIT:
            count_at_limit(world, late[row])
        _enter_round(world, curves, 1)
        log_values(world.log, Event.END, NOBODY, NOBODY, NOBODY, (world.ending, world.winner))
        outcomes[row, Outcome.WINNER.value] = world.winner
        outcomes[row, Outcome.ENDING.value] = world.ending
        outcomes[row, Outcome.ROUNDS.value] = world.round_number
        outcomes[row, Outcome.FIRST_MOVER.value] = world.first_mover
        outcomes[row, Outcome.DEFICIT.value] = world.deficits[world.winner] if rows and world.winner != NOBODY else 0
        contact = 0
        for index in range(world.ship_count):
            ship, fate = world.ships[index], fates[min(row, fates.shape[0] - 1), index]
            _enter_fate(ship, memory.states[index], fate)
            _add_up(fate, totals, index)
            contact = max(contact, int(ship.tally.crashes > 0), 2 * int(ship.tally.crash_damage > 0))
        outcomes[row, Outcome.CONTACT.value] = contact


@rare
def _enter_start(world: World, enemy: int, row: Counts) -> None:
    ship, other = world.ships[0], world.ships[enemy]
    row[Outcome.WIND.value], row[Outcome.HEADING.value] = world.wind, ship.heading
    row[Outcome.ENEMY_X.value], row[Outcome.ENEMY_Y.value] = other.x - ship.x, other.y - ship.y
    for side in range(world.side_count):
        world.deficits[side] = 0


@rare
def _note_deficits(world: World) -> None:
    best = 0
    for side in range(world.side_count):
        left = full = 0
        for index in range(world.ship_count):
            ship = world.ships[index]
            left, full = left + ship.hull * (ship.side == side), full + ship.design.hull * (ship.side == side)
        world.picks[side] = 100 * left // full
        best = max(best, world.picks[side])
    for side in range(world.side_count):
        world.deficits[side] = max(world.deficits[side], best - world.picks[side])


@vectorised
def _add_up(fate: Counts, totals: Sums, index: int) -> None:
    sums, squares = totals[Sum.ALL.value, index], totals[Sum.SQUARES.value, index]
    for column in range(fate.shape[0]):
        sums[column] += fate[column]
        squares[column] += float(fate[column]) * fate[column]


@leaf
def _enter_round(world: World, curves: Sums, ended: int) -> None:
    for index in range(world.ship_count):
        ship, sums = world.ships[index], curves[ended, world.round_number, index]
        values = (ship.hull, ship.tally.dealt, ship.tally.taken)
        for curve in range(len(values)):
            sums[2 * curve] += values[curve]
            sums[2 * curve + 1] += float(values[curve]) * values[curve]
        sums[CURVES + math.ceil(ship.hull * HULL_BINS / ship.design.hull)] += 1


@leaf
def _enter_fate(ship: Ship, state: CaptainState, row: Counts) -> None:
    tally, (shots, side_shots) = ship.tally, count_shots(ship)
    values = (
        ship.hull,
        int(ship.status == Status.SUNK),
        int(ship.status == Status.HULK and ship.away == 0),
        ship.on_deck[ship.index] + ship.away + tally.saved,
        tally.cut_down,
        tally.dealt,
        tally.taken,
        tally.repaired,
        tally.crash_damage,
        tally.turns,
        tally.turns_in_irons,
        shots,
        side_shots,
        tally.hits,
        tally.glances,
        tally.crashes,
        state.upwind,
        state.distance,
    )
    for column, value in enumerate(values):
        row[column] = value
    for job in range(JOBS):
        row[FIRST_JOB + job] = ship.jobs[job]
    for phase in range(PHASES):
        row[FIRST_PHASE + phase] = state.phase_turns[phase]
    for source in range(ship.design.source_count):
        row[FIRST_SOURCE + source] = ship.dealt_by[source]
