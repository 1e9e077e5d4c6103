"""Does one Bellman backup on the way to a zone: it finds the turns to go from each pose, given those after a move."""

import numpy as np
from numpy.typing import NDArray

from simulator.core.grid import turned
from simulator.core.jit.kernels import entry, kernel, leaf
from simulator.core.protocol.summary import Move, MoveEnd, RulesSummary, Vessel
from simulator.core.track import Track, trace
from strategies.planning.move_options import Mover, Values

Chart = NDArray[np.int64]
WATER, CLEARANCE = 0, 1  # its layers: what is in each space, and the steps from it to the nearest that is not open
OPEN, ZONE, ROCK = 0, 1, 2
NEVER = 1000.0  # turns
GROUNDING = 3.0  # turns that a ship would give to avoid a rock
ASTRAY = 1.0  # and to stay on the chart


@entry
def back_up_route(
    summary: RulesSummary, mover: Mover, wind: int, chart: Chart, cost: Values, turns: Values, best: Values
) -> None:
    """Updates `turns`, the turns to go by (heading, momentum, y, x). `cost` is that of a turn begun in each space.

    `best` is scratch, by (extra turn, spaces, y, x).
    """
    vessel = summary.vessels[mover.vessel]
    for heading in range(summary.grid.headings):
        for spaces in range(best.shape[1]):
            if mover.cancelled:
                return
            _try_moves(summary, mover, heading, spaces, chart, turns, best)
        for momentum in range(turns.shape[1]):
            offer = vessel.usual_spaces[turned(summary.grid, heading, -wind), momentum]
            for y in range(turns.shape[2]):
                for x in range(turns.shape[3]):
                    sure = extra = NEVER
                    for spaces in range(best.shape[1]):
                        if (offer >> spaces) & 1:
                            sure, extra = min(sure, best[0, spaces, y, x]), min(extra, best[1, spaces, y, x])
                    to_go = cost[y, x] + sure + vessel.extra_turn_chance * min(extra - sure, 0.0)
                    turns[heading, momentum, y, x] = 0.0 if chart[WATER, y, x] == ZONE else min(to_go, NEVER)


@kernel
def _try_moves(
    summary: RulesSummary, mover: Mover, heading: int, spaces: int, chart: Chart, turns: Values, best: Values
) -> None:
    vessel, may_turn = summary.vessels[mover.vessel], spaces > 0 or summary.pivots
    sure_end = summary.moves_end[spaces, vessel.turn_limit if may_turn else 0]
    for y in range(turns.shape[2]):
        for x in range(turns.shape[3]):
            best[0, spaces, y, x] = best[1, spaces, y, x] = NEVER
    for index in range(summary.first_move[spaces], summary.moves_end[spaces, vessel.extra_turn_limit * may_turn]):
        move, into = summary.moves[index], best[int(index >= sure_end), spaces]
        chance = vessel.turn_chance[1, move.turns]
        trace(summary.grid, move, move.turns, heading, vessel.length, mover.track)
        trace(summary.grid, move, move.slip_turns, heading, vessel.length, mover.slip_track)
        for y in range(turns.shape[2]):
            for x in range(turns.shape[3]):
                to_go = _after(summary, vessel, move, move.end, mover.track, x, y, heading, chart, turns)
                if chance < 1:
                    slipped = _after(summary, vessel, move, move.slip, mover.slip_track, x, y, heading, chart, turns)
                    to_go = chance * to_go + (1 - chance) * slipped
                into[y, x] = min(into[y, x], to_go)


@leaf
def _after(
    summary: RulesSummary,
    vessel: Vessel,
    move: Move,
    end: MoveEnd,
    track: Track,
    x: int,
    y: int,
    heading: int,
    chart: Chart,
    turns: Values,
) -> float:
    """Returns the turns to go when a move from (x, y) is over."""
    grid = summary.grid
    for position in range(track.count if chart[CLEARANCE, y, x] <= move.spaces + 1 else 0):
        entered = track.spaces[position]
        from_x, from_y = x + entered.from_x, y + entered.from_y
        if _water_at(chart, x + entered.x, y + entered.y) == ROCK:
            stopped = _look_up(turns, from_x, from_y, entered.heading, vessel.momentum_after[entered.run])
            return NEVER if entered.swinging else GROUNDING + stopped
        ahead = _water_at(chart, from_x + grid.step_x[entered.heading], from_y + grid.step_y[entered.heading])
        if ahead == ZONE and not entered.swinging:
            return 0.0
    x, y, heading = x + end.dx[heading], y + end.dy[heading], turned(grid, heading, end.swing)
    return _look_up(turns, x, y, heading, vessel.momentum_after[move.spaces])


@leaf
def _water_at(chart: Chart, x: int, y: int) -> int:
    return chart[WATER, y, x] if 0 <= y < chart.shape[1] and 0 <= x < chart.shape[2] else OPEN


@leaf
def _look_up(turns: Values, x: int, y: int, heading: int, momentum: int) -> float:
    rim_x, rim_y = min(max(x, 0), turns.shape[3] - 1), min(max(y, 0), turns.shape[2] - 1)
    return float(turns[heading, momentum, rim_y, rim_x]) + ASTRAY * (rim_x != x or rim_y != y)
