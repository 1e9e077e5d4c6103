"""Finds the move that is worth most: this turn's gunfire, crashes and readied shots, plus the worth of its end."""

import math

from simulator.core.grid import turned
from simulator.core.jit.kernels import kernel, leaf
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.summary import END, SLIP, rotated_back
from simulator.core.track import EnteredSpace
from strategies.encounter.sparing import must_spare
from strategies.memory import GunfireEntry, MoveValues
from strategies.movement.end_values import end_value
from strategies.movement.gunfire import gunfire, gunfire_until
from strategies.movement.hazards import FIRST_ROCK, footprints_of, hazard_at, is_clear, track_of
from strategies.movement.readied_guns import readied_damage
from strategies.movement.upper_bounds import gain_of
from strategies.planning.bellman_backup import BLOCKED
from strategies.planning.plans import between
from strategies.situation import Situation, plan_against

ROCK_AVERSION = 0.5
ROCK_AHEAD = 0.2  # the cost of ending with a rock dead ahead

Best = tuple[int, float, float]  # a move, its worth, and the gunfire's part of that
ANY = -math.inf  # as a worth to beat
NO_MOVE = (NOBODY, 10 * BLOCKED, 0.0)


@kernel
def search(
    situation: Situation, gunfire_entry: GunfireEntry, lengths: int, turns: range, edge: int, best: Best
) -> Best:
    """Returns the best of `best` and the moves of these lengths and turns, whose upper bounds must be known."""
    summary, spaces = situation.summary, -1
    while lengths >> (spaces + 1) and turns.start < turns.stop:
        spaces += 1
        if (lengths >> spaces) & 1 == 0:
            continue
        index = summary.moves_end[spaces, turns.start - 1] if turns.start > 0 else summary.first_move[spaces]
        end = summary.moves_end[spaces, turns.stop - 1 if spaces > 0 or summary.pivots else 0]
        while index < end:
            if best[0] != NOBODY:
                index = _next_candidate(situation.memory.upper_bounds, index, end, best[1])
            if index < end:
                best = weigh(situation, gunfire_entry, index, edge, best)
            index += 1
    return best


@leaf
def _next_candidate(upper_bounds: MoveValues, index: int, end: int, to_beat: float) -> int:
    while index < end and upper_bounds.of[index] <= to_beat:
        index += 1
    return index


@leaf
def weigh(situation: Situation, gunfire_entry: GunfireEntry, index: int, edge: int, best: Best) -> Best:
    end_values, volley = situation.memory.end_values, situation.matchup.ceiling
    turn_chance = situation.vessel.turn_chance[edge + 1, situation.summary.moves[index].turns]
    to_beat = best[1] if turn_chance == 1 and best[0] != NOBODY else ANY
    worth, gain = walk(situation, gunfire_entry, index, END, end_values[END].of[index], volley, to_beat)
    if turn_chance < 1:
        slip_worth, slip_gain = walk(situation, gunfire_entry, index, SLIP, end_values[SLIP].of[index], volley, ANY)
        worth, gain = (
            turn_chance * worth + (1 - turn_chance) * slip_worth,
            turn_chance * gain + (1 - turn_chance) * slip_gain,
        )
    return (index, worth, gain) if worth > best[1] or best[0] == NOBODY else best


@leaf
def walk(
    situation: Situation,
    gunfire_entry: GunfireEntry,
    index: int,
    outcome: int,
    at_end: float,
    volley: float,
    to_beat: float,
) -> tuple[float, float]:
    """Returns the worth of a move, as it ends or as it slips, and the gunfire's part of that.

    For a move that cannot be worth more than `to_beat`, it may give too little.
    """
    memory, track, met, worth = situation.memory, track_of(situation, index, outcome), NOBODY, at_end
    to_test = 0 if is_clear(memory.hazard_patches, footprints_of(situation, outcome), index) else track.count
    for position in range(to_test):
        entered = track.spaces[position]
        thing = hazard_at(memory, entered.x, entered.y)
        if thing == NOBODY or (thing == met and not entered.swinging):
            continue
        if entered.swinging:
            return BLOCKED, 0.0
        met = thing
        crash, stops = _crash(situation, thing, entered.run)
        worth += crash
        if stops:
            worth += _value_when_stopped(situation, entered) - at_end
            worth = _less_rocks_ahead(situation, worth, entered.from_x, entered.from_y, entered.heading)
            beaten = worth + gain_of(situation, volley) <= to_beat
            damage, run = 0.0 if beaten else gunfire_until(situation, index, outcome, entered.run), entered.run
            break
    else:
        ends = situation.summary.move_ends[outcome, situation.ship.heading - memory.turn]
        worth = _less_rocks_ahead(situation, worth, ends.x[index], ends.y[index], ends.heading[index])
        damage, run = gunfire(situation, gunfire_entry, index, outcome), situation.summary.moves[index].spaces
    gain = gain_of(situation, min(damage, volley))
    if situation.enemy.readied and worth + gain > to_beat:
        worth -= readied_damage(situation, index, outcome, run) * situation.plan.caution * situation.plan.hull_rate
    return worth + gain, gain


@leaf
def _value_when_stopped(situation: Situation, entered: EnteredSpace) -> float:
    grid, turn = situation.grid, situation.memory.turn
    x, y = rotated_back(situation.summary, turned(grid, 0, -turn), entered.from_x, entered.from_y)
    return end_value(situation, x, y, turned(grid, entered.heading, turn), entered.run)


@leaf
def _less_rocks_ahead(situation: Situation, worth: float, x: int, y: int, heading: int) -> float:
    """Takes from `worth` the cost of ending with a rock ahead. The pose is on the map of hazards."""
    if situation.observation.rock_count == 0:
        return worth
    step_x, step_y = situation.grid.step_x[heading], situation.grid.step_y[heading]
    for ahead in (1, 2):
        if hazard_at(situation.memory, x + ahead * step_x, y + ahead * step_y) >= FIRST_ROCK:
            worth -= ROCK_AHEAD / ahead
    return worth


@leaf
def _crash(situation: Situation, thing: int, run: int) -> tuple[float, bool]:
    """Returns what running into a thing is worth, and whether it ends the move."""
    summary, plan, vessel, observation = situation.summary, situation.plan, situation.vessel, situation.observation
    if thing >= FIRST_ROCK or not observation.sightings[thing].fighting:
        size = (
            observation.rocks[thing - FIRST_ROCK].size_class
            if thing >= FIRST_ROCK
            else summary.vessels[thing].size_class
        )
        stops = vessel.stopped_by[size] == 1
        return -vessel.grounding[size] * plan.hull_rate - (ROCK_AVERSION + plan.aversion if stops else 0), stops
    matchup = between(situation.plans, situation.me, thing)
    dealt = matchup.ram if run >= summary.ram_run or summary.vessels[thing].creature else 0.0
    if summary.vessels[thing].side == vessel.side or must_spare(situation, thing):
        return -(matchup.crash + dealt) * plan.hull_rate - ROCK_AVERSION - plan.aversion, matchup.stopped
    against, taken = plan_against(situation, thing), matchup.crash * plan.caution * plan.hull_rate
    return against.ramming * dealt * plan.dealt_rate - taken - against.aversion, matchup.stopped
