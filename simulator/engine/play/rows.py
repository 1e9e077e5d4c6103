"""Writes down how each engagement went: its row, its ships' rows, and the batch's sums."""

import math
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray

from simulator.core.jit.kernels import leaf, rare, vectorised
from simulator.core.jit.records import NOBODY
from simulator.core.limits import STANCES
from simulator.core.protocol.orders import JOBS
from simulator.engine.state.endings import NOT_YET, End
from simulator.engine.state.fight import TURN_USES, GoalState, Plight, Ship
from simulator.engine.state.fixed import Source
from simulator.engine.state.status import Status, has_status, is_fighting, is_taken
from simulator.engine.state.world import World, design_of
from strategies.memory import CaptainState, Memory

Counts = NDArray[np.int64]
Lots = NDArray[np.int16]
Sums = NDArray[np.float64]  # of whole numbers, so exact in any order; floats, so that squares cannot overflow

FINE = 10_000  # parts of a percent
LUCK_PARTS, MOST_LUCK = 32, 127  # of a win; so that it fits in a byte
HULL_BINS = 50  # and one more, for a sunk ship


class Outcome(IntEnum):
    """These are the columns of an engagement's row."""

    WINNER = 0
    ENDING = 1
    ROUNDS = 2
    FIRST_MOVER = 3
    RULINGS = 4  # a bit for each `Ruled`
    GOALS = 5  # a bit for each that was met
    ROLLS = 6
    SHIP_TURNS = 7
    LOST = 8  # a bit for each combatant that was sunk or taken
    LUCK = 9  # what the dice were worth to the first of two sides, as learning captains judge it, in `LUCK_PARTS`
    # These are filled in only with the ships' rows.
    DEFICIT = 10  # the furthest that the winner was behind at the end of a round, in percent of a side's hull
    WIND = 11
    HEADING = 12  # the first combatant's
    ENEMY_X = 13  # its first enemy's start, counted from its own
    ENEMY_Y = 14
    FIRST_HIT = 15  # a side
    LEAD_CHANGES = 16  # in the share of hull left, from the end of one round to a later one


class Ruled(IntEnum):
    """These are the ways in which a fight may rest on a ruling that the rules' text does not state."""

    CRASH = 0  # anything crashed or was run over
    CRASH_DAMAGE = 1
    WON_BY_RAMMING = 2  # which did a quarter or more of the winner's damage
    WON_BY_BOARDING = 3  # people changed decks, and a loser's crew was beaten
    WON_BY_SHOOTING_CREW = 4  # a loser's crew was beaten, with no boarding


class Fate(IntEnum):
    """These are the first columns of a ship's row. Then come its jobs, its turns by phase, and its damage by source."""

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
    SURRENDERED = 16
    FLED = 17
    SAFE = 18
    TURNS_UPWIND = 19
    DISTANCE = 20  # from its quarry, summed over its turns


FIRST_JOB = len(Fate)
FIRST_PHASE = FIRST_JOB + JOBS
FIRST_SOURCE = FIRST_PHASE + STANCES


class Lot(IntEnum):
    """These are the first columns of a player's row. Then come their turns, by use."""

    DOWN = 0
    OVERBOARD = 1
    DIE = 2


FIRST_USE = len(Lot)


class Curve(IntEnum):
    """These are the columns of the sums kept for each round. Each is followed by the sum of its squares."""

    HULL = 0
    DAMAGE_DEALT = 2
    DAMAGE_TAKEN = 4


CURVES = 2 * len(Curve)


class Sum(IntEnum):
    ALL = 0
    SQUARES = 1


@rare
def enter_start(world: World, enemy: int, row: Counts) -> None:
    fight = world.fight
    ship, other = fight.ships[0], fight.ships[enemy]
    row[Outcome.WIND.value], row[Outcome.HEADING.value] = fight.wind, ship.heading
    row[Outcome.ENEMY_X.value], row[Outcome.ENEMY_Y.value] = other.x - ship.x, other.y - ship.y
    world.scratch.first_hit = world.scratch.leader = NOBODY
    for side in range(world.count.sides):
        world.scratch.deficits[side] = 0


@rare
def note_standings(world: World, row: Counts) -> None:
    """Notes who leads in the share of hull left, and how far behind each side is. A tie changes no lead."""
    scratch, best, leader = world.scratch, -1, NOBODY
    for side in range(world.count.sides):
        left = full = 0
        for index in range(world.count.ships):
            ship = world.fight.ships[index]
            left = left + ship.hull * (ship.side == side)
            full = full + design_of(world, ship).hull * (ship.side == side)
        scratch.indices[side] = share = 100 * FINE * left // full
        leader = side if share > best else NOBODY if share == best else leader
        best = max(best, share)
    for side in range(world.count.sides):
        scratch.deficits[side] = max(scratch.deficits[side], best // FINE - scratch.indices[side] // FINE)
    if leader != NOBODY:
        row[Outcome.LEAD_CHANGES.value] += int(scratch.leader != NOBODY and scratch.leader != leader)
        scratch.leader = leader
    row[Outcome.FIRST_HIT.value] = scratch.first_hit


@leaf
def enter_end(world: World, memory: Memory, row: Counts, fates: Counts, totals: Sums, with_deficit: bool) -> None:
    fight, turns = world.fight, 0
    row[Outcome.WINNER.value], row[Outcome.ENDING.value] = fight.winner, fight.ending
    row[Outcome.ROUNDS.value], row[Outcome.FIRST_MOVER.value] = fight.round_number, fight.first_mover
    if with_deficit and fight.winner != NOBODY:
        row[Outcome.DEFICIT.value] = world.scratch.deficits[fight.winner]
    for index in range(world.count.ships):
        ship = fight.ships[index]
        _enter_fate(world, ship, memory.captains.states[index], fates[index])
        _add_up(fates[index], totals, index)
        turns += ship.tally.turns
        row[Outcome.LOST.value] |= int(has_status(ship, Status.SUNK) or is_taken(ship)) << index
    row[Outcome.ROLLS.value], row[Outcome.SHIP_TURNS.value] = fight.rolls, turns
    row[Outcome.RULINGS.value] = _rulings(world)
    for number in range(world.count.goals):
        row[Outcome.GOALS.value] |= int(fight.goals[number] == GoalState.MET) << number


@leaf
def enter_luck(world: World, worth: float, row: Counts) -> None:
    row[Outcome.LUCK.value] = min(max(round(worth * LUCK_PARTS), -MOST_LUCK), MOST_LUCK) * world.judges_luck


@leaf
def _rulings(world: World) -> int:
    crashes = damage = rammed = dealt = boardings = 0
    is_beaten = False
    for index in range(world.count.ships):
        ship = world.fight.ships[index]
        tally, has_won = ship.tally, ship.side == world.fight.winner
        crashes, damage, boardings = crashes + tally.crashes, damage + tally.crash_damage, boardings + tally.boardings
        rammed, dealt = rammed + has_won * ship.dealt_by[Source.RAMMING.value], dealt + has_won * tally.dealt
        has_lost_her_crew = ship.lost_at > 0 and ship.lost_as == End.CAPTURED and not is_fighting(ship)
        is_beaten |= world.fight.winner != NOBODY and not has_won and has_lost_her_crew
    ways = (crashes > 0, damage > 0, 4 * rammed >= dealt > 0, is_beaten and boardings > 0, is_beaten and boardings == 0)
    bits = 0
    for bit, holds in enumerate(ways):
        bits |= int(holds) << bit
    return bits


@rare
def enter_players(world: World, rows: Lots) -> None:
    for number in range(world.count.players):
        player, row, place = world.fight.players[number], rows[number], world.fixed.players[number]
        plight = world.fight.ships[place.ship].crew.hands[place.hand].plight
        row[Lot.DOWN.value], row[Lot.OVERBOARD.value] = player.went_down, plight == Plight.OVERBOARD
        row[Lot.DIE.value] = plight == Plight.DEAD
        for use in range(TURN_USES):
            row[FIRST_USE + use] = player.turns[use]


@vectorised
def _add_up(fate: Counts, totals: Sums, index: int) -> None:
    sums, squares = totals[Sum.ALL.value, index], totals[Sum.SQUARES.value, index]
    for column in range(fate.shape[0]):
        sums[column] += fate[column]
        squares[column] += float(fate[column]) * fate[column]


@leaf
def enter_round(world: World, curves: Sums, ended: int) -> None:
    # A fight that is taken up in mid-round counts as the end of the round before.
    number = world.fight.round_number - int((world.fight.next_place != NOBODY) & (world.fight.ending == NOT_YET))
    for index in range(world.count.ships):
        ship, sums = world.fight.ships[index], curves[ended, number, index]
        values = (ship.hull, ship.tally.dealt, ship.tally.taken)
        for curve in range(len(values)):
            sums[2 * curve] += values[curve]
            sums[2 * curve + 1] += float(values[curve]) * values[curve]
        sums[CURVES + math.ceil(ship.hull * HULL_BINS / design_of(world, ship).hull)] += 1


@leaf
def _enter_fate(world: World, ship: Ship, state: CaptainState, row: Counts) -> None:
    tally = ship.tally
    values = (
        ship.hull,
        int(has_status(ship, Status.SUNK)),
        int(is_taken(ship)),
        ship.crew.on_deck[ship.index] + ship.crew.away + tally.saved,
        tally.cut_down,
        tally.dealt,
        tally.taken,
        tally.repaired,
        tally.crash_damage,
        tally.turns,
        tally.turns_in_irons,
        tally.shots,
        tally.side_shots,
        tally.hits,
        tally.glances,
        tally.crashes,
        int(has_status(ship, Status.SURRENDERED)),
        int(has_status(ship, Status.FLED)),
        int(has_status(ship, Status.SAFE)),
        state.upwind,
        state.distance,
    )
    for column, value in enumerate(values):
        row[column] = value
    for job in range(JOBS):
        row[FIRST_JOB + job] = ship.tally.jobs[job]
    for phase in range(STANCES):
        row[FIRST_PHASE + phase] = state.phase_turns[phase]
    for source in range(design_of(world, ship).source_count):
        row[FIRST_SOURCE + source] = ship.dealt_by[source]
