"""What a move is worth: this turn's gunfire and crashes, plus the worth of where it ends."""

import math

from strategies.bridge import Bridge, distance_to, plan_against
from strategies.chart import END, SLIP, between, spun
from strategies.compiled import NOBODY, kernel, leaf
from strategies.gunfire import gunfire, gunfire_until
from strategies.hazards import FIRST_ROCK, hazard_at, wake_of
from strategies.notes import Prospects, Vantage
from strategies.prospects import EXPECTED, may_slip, prospect
from strategies.sea import turned
from strategies.sweep import BLOCKED
from strategies.wake import Entered

ROCK_AVERSION = 0.5
LEE_SHORE = 0.2  # the cost of ending with a rock dead ahead

Best = tuple[int, float, float]  # a move, its worth, and the gunfire's part of that
ANY = -math.inf  # as a worth to beat
NO_MOVE = (NOBODY, 10 * BLOCKED, 0.0)


@kernel
def search(bridge: Bridge, vantage: Vantage, lengths: int, turns: range, edge: int, best: Best) -> Best:
    """The better of `best` and the moves of these lengths and numbers of turns, which must have been scanned."""
    chart = bridge.chart
    expected = bridge.notes.prospects[EXPECTED if may_slip(bridge, turns.stop - 1, edge) else END]
    spaces = -1
    while lengths >> (spaces + 1) and turns.start < turns.stop:
        spaces += 1
        if (lengths >> spaces) & 1 == 0:
            continue
        index = chart.moves_end[spaces, turns.start - 1] if turns.start > 0 else chart.first_move[spaces]
        end, hope = chart.moves_end[spaces, turns.stop - 1 if spaces > 0 or chart.pivots else 0], _hope(bridge, spaces)
        while index < end:
            if best[0] != NOBODY:
                index = _next_hopeful(expected, index, end, hope, best[1])
            if index < end:
                best = _weigh(bridge, vantage, index, edge, best)
            index += 1
    return best


@leaf
def _next_hopeful(expected: Prospects, index: int, end: int, hope: float, to_beat: float) -> int:
    """Walking a move is the dear part, so it is skipped where all that could be hoped for would not win."""
    while index < end and expected.of[index] + hope <= to_beat:
        index += 1
    return index


@leaf
def _weigh(bridge: Bridge, vantage: Vantage, index: int, edge: int, best: Best) -> Best:
    prospects, volley = bridge.notes.prospects, bridge.matchup.volley
    holds = bridge.vessel.holds[edge + 1, bridge.chart.moves[index].turns]
    to_beat = best[1] if holds == 1 and best[0] != NOBODY else ANY
    worth, gain = walk(bridge, vantage, index, END, prospects[END].of[index], volley, to_beat)
    if holds < 1:
        slip_worth, slip_gain = walk(bridge, vantage, index, SLIP, prospects[SLIP].of[index], volley, ANY)
        worth, gain = holds * worth + (1 - holds) * slip_worth, holds * gain + (1 - holds) * slip_gain
    return (index, worth, gain) if worth > best[1] or best[0] == NOBODY else best


@leaf
def _hope(bridge: Bridge, spaces: int) -> float:
    """A full volley and a ram, so far as a move of this length could bring them about."""
    plan, matchup, distance = bridge.plan, bridge.matchup, distance_to(bridge, bridge.quarry)
    volley = _gain(bridge, matchup.volley) if distance <= spaces + bridge.vessel.longest_range else 0
    return volley + (plan.ramming * matchup.ram * plan.dealt_rate if distance <= spaces + 2 else 0)


@leaf
def walk(
    bridge: Bridge, vantage: Vantage, index: int, ending: int, at_end: float, volley: float, to_beat: float
) -> tuple[float, float]:
    """The worth of a move, as it ends or as it slips, and the gunfire's part of that.

    For a move that cannot be worth more than `to_beat`, it may give too little.
    """
    notes, wake, met, worth = bridge.notes, wake_of(bridge, index, ending), NOBODY, at_end
    for position in range(wake.count if notes.hazard_count > 0 else 0):
        entered = wake.spaces[position]
        thing = hazard_at(notes, entered.x, entered.y)
        if thing == NOBODY or (thing == met and not entered.swinging):
            continue
        if entered.swinging:
            return BLOCKED, 0.0
        met = thing
        crash, stops = _crash(bridge, thing, entered.run)
        worth += crash
        if stops:
            worth += _prospect_when_stopped(bridge, entered) - at_end
            worth = _off_lee_shore(bridge, worth, entered.from_x, entered.from_y, entered.heading)
            hopeless = worth + _gain(bridge, volley) <= to_beat
            damage = 0.0 if hopeless else gunfire_until(bridge, index, ending, entered.run)
            break
    else:
        ends = bridge.chart.landings[ending, bridge.ship.heading - notes.turn]
        worth = _off_lee_shore(bridge, worth, ends.x[index], ends.y[index], ends.heading[index])
        damage = gunfire(bridge, vantage, index, ending)
    gain = _gain(bridge, min(damage, volley))
    return worth + gain, gain


@leaf
def _gain(bridge: Bridge, damage: float) -> float:
    return damage * bridge.plan.gunnery * bridge.plan.dealt_rate


@leaf
def _prospect_when_stopped(bridge: Bridge, entered: Entered) -> float:
    sea, turn = bridge.sea, bridge.notes.turn
    x, y = spun(bridge.chart, turned(sea, 0, -turn), entered.from_x, entered.from_y)
    return prospect(bridge, x, y, turned(sea, entered.heading, turn), entered.run)


@leaf
def _off_lee_shore(bridge: Bridge, worth: float, x: int, y: int, heading: int) -> float:
    """Takes from `worth` the cost of ending with a rock ahead. The pose is on the map of hazards."""
    sea = bridge.sea
    for ahead in range(1, 3 if bridge.outlook.rock_count > 0 else 1):
        if hazard_at(bridge.notes, x + ahead * sea.step_x[heading], y + ahead * sea.step_y[heading]) >= FIRST_ROCK:
            worth -= LEE_SHORE / ahead
    return worth


@leaf
def _crash(bridge: Bridge, thing: int, run: int) -> tuple[float, bool]:
    """What running into a thing is worth, and whether it ends the move."""
    chart, plan, vessel, outlook = bridge.chart, bridge.plan, bridge.vessel, bridge.outlook
    if thing >= FIRST_ROCK or not outlook.sightings[thing].fighting:
        size = outlook.rocks[thing - FIRST_ROCK].size_class if thing >= FIRST_ROCK else chart.vessels[thing].size_class
        stops = size >= vessel.stopped_from
        return -vessel.grounding[size] * plan.hull_rate - (ROCK_AVERSION + plan.aversion if stops else 0), stops
    matchup = between(chart, bridge.me, thing)
    dealt = matchup.ram if run >= chart.ram_run or chart.vessels[thing].creature else 0.0
    if chart.vessels[thing].side == vessel.side:
        return -(matchup.crash + dealt) * plan.hull_rate - ROCK_AVERSION - plan.aversion, matchup.stopped
    against, taken = plan_against(bridge, thing), matchup.crash * plan.caution * plan.hull_rate
    return against.ramming * dealt * plan.dealt_rate - taken - against.aversion, matchup.stopped
