"""Works out the worth of where a move ends: for one move, or in a scan of all those of one length."""

import numpy as np

from simulator.core.grid import GridTables, crow_flight, steps, turned
from simulator.core.jit.kernels import kernel, leaf, rare, vectorised
from simulator.core.protocol.goals import Goal, is_in_zone
from simulator.core.protocol.summary import AHEAD, END, SLIP, Move, MoveEnds, turns_in
from simulator.core.track import advance
from strategies.encounter.route_lookup import turns_to_go
from strategies.levers import Lever
from strategies.memory import MOST_IMPATIENCE, Cells, Errand, Lookup
from strategies.movement.detours import dead_end_cost, detour_worth
from strategies.movement.table_lookup import look_up
from strategies.situation import Situation

# By impatience: the weight of the table's value falls, and each space off the preferred range costs more.
TABLE_WEIGHT = (1.0, 0.6, 0.3, 0.1)
RANGE_COST = (0.0, 0.05, 0.12, 0.25)
BOW_ON = 0.1  # rewards facing the quarry, or a ship too slow to come about within its foresight would never try

GUARD_PULL = (0.25, 0.02, 0.8)  # the cost of each space from its post, by the lever
SAFETY = 10.0  # the worth of entering the zone
EXPECTED = 2  # the row of `end_values` after END and SLIP, which holds their mean
BEYOND = 0  # in place of a cell, which `_find_cells` multiplies by 0; it can be read, though it is not used
LANES = 16  # loops run on to a multiple of this, so that no move is left over for slower code


@leaf
def end_value(situation: Situation, x: int, y: int, heading: int, spaces: int) -> float:
    """Returns the worth of ending a move of so many spaces at (x, y) from here. `begin_lookups` must come first."""
    worth = _table_value(situation, x, y, heading, spaces)
    if has_errand(situation):
        return _with_errand(situation, worth, x, y, heading, spaces)
    return _with_impatience(situation, worth, x, y, heading) if _is_impatient(situation) else worth


@leaf
def _table_value(situation: Situation, x: int, y: int, heading: int, spaces: int) -> float:
    lookups = situation.memory.lookups
    worth = look_up(situation, lookups[0], x, y, heading, spaces)
    if situation.memory.lookup_count > 1:
        worth += lookups[1].weight * look_up(situation, lookups[1], x, y, heading, spaces)
    return worth


@leaf
def _is_impatient(situation: Situation) -> bool:
    return situation.state.impatience > 0 and not situation.plan.flees


@leaf
def _with_impatience(situation: Situation, worth: float, x: int, y: int, heading: int) -> float:
    quarry, impatience = situation.memory.lookups[0], situation.state.impatience
    distance = steps(situation.grid, quarry.dx - x, quarry.dy - y)
    worth = TABLE_WEIGHT[impatience] * worth - RANGE_COST[impatience] * abs(distance - situation.plan.pressing_range)
    if impatience == MOST_IMPATIENCE and distance > max(situation.plan.pressing_range, situation.vessel.longest_range):
        worth += BOW_ON * _closing(situation.grid, quarry.dx - x, quarry.dy - y, heading)
    return worth


@leaf
def has_errand(situation: Situation) -> bool:
    """Returns whether a pose's worth depends on where it lies on the map."""
    is_sent = (situation.state.errand != Errand.NONE) & (not situation.plan.flees)
    return is_sent | (situation.plan.haste > 0) | situation.memory.detour.is_taken


@rare
def _with_errand(situation: Situation, worth: float, x: int, y: int, heading: int, spaces: int) -> float:
    state, at_x, at_y = situation.state, situation.ship.x + x, situation.ship.y + y
    if situation.plan.haste > 0:
        momentum = situation.vessel.momentum_after[spaces]
        to_go = turns_to_go(situation, situation.me, state.goal, at_x, at_y, heading, momentum)
        return TABLE_WEIGHT[state.impatience] * worth - situation.plan.haste * (1 + state.impatience) * to_go
    if situation.memory.detour.is_taken:
        if situation.memory.detour.is_long:
            return 0.1 * worth + detour_worth(situation, at_x, at_y, heading)
        worth -= dead_end_cost(situation, at_x, at_y)
    distance = steps(situation.grid, state.toward_x - at_x, state.toward_y - at_y)
    if state.errand == Errand.ALONGSIDE:
        return 0.1 * worth - distance + _way_on(situation, state.toward_x - at_x, state.toward_y - at_y, heading)
    worth = _with_impatience(situation, worth, x, y, heading) if _is_impatient(situation) else worth
    pull = GUARD_PULL[state.settings[Lever.GUARD.value]] * (state.errand == Errand.GUARD)
    return worth - pull * max(distance - state.leeway, 0)


@leaf
def _way_on(situation: Situation, dx: int, dy: int, heading: int) -> float:
    """Returns the worth of a heading to a ship bound for (dx, dy): it should point there, and be able to move."""
    in_irons = situation.summary.has_wind and heading == situation.observation.wind
    return (
        0.0 if steps(situation.grid, dx, dy) <= 1 else 0.4 * _closing(situation.grid, dx, dy, heading) - 1.5 * in_irons
    )


@rare
def _scan_errand(situation: Situation, spaces: int, outcome: int, first: int, end: int) -> None:
    """Adds the errand to the scanned end values. A move through the zone is as good as one that ends there."""
    summary, ship, end_values = situation.summary, situation.ship, situation.memory.end_values[outcome].of
    move_ends, zone = summary.move_ends[outcome, ship.heading], summary.goals[max(situation.state.goal, 0)]
    is_near = (
        situation.plan.haste > 0 and steps(situation.grid, zone.x - ship.x, zone.y - ship.y) <= zone.radius + spaces
    )
    for move in range(first, end):
        x, y, heading = move_ends.x[move], move_ends.y[move], move_ends.heading[move]
        end_values[move] = _with_errand(situation, end_values[move], x, y, heading, spaces)
        if is_near and _enters(situation, zone, summary.moves[move], outcome):
            end_values[move] = SAFETY


@leaf
def _enters(situation: Situation, zone: Goal, move: Move, outcome: int) -> bool:
    x, y, heading, turns = situation.ship.x, situation.ship.y, situation.ship.heading, turns_in(move, outcome)
    for position in range(move.spaces + move.turns):
        step = move.steps[position]
        if step == AHEAD or turns > 0:
            x, y, heading = advance(situation.grid, x, y, heading, step)
            turns -= int(step != AHEAD)
        if is_in_zone(situation.grid, zone, x, y):
            return True
    return False


@leaf
def _closing(grid: GridTables, dx: int, dy: int, heading: int) -> float:
    """Returns how much nearer to (dx, dy) one space ahead would be."""
    return crow_flight(grid, dx, dy) - crow_flight(grid, dx - grid.step_x[heading], dy - grid.step_y[heading])


@leaf
def may_slip(situation: Situation, most_turns: int, edge: int) -> bool:
    return situation.vessel.turn_chance[edge + 1, most_turns] < 1


@kernel
def scan(situation: Situation, lengths: int, most_turns: int, edge: int) -> None:
    """Stores each move's `end_value` as it ends and, if any may slip, as it slips and on average."""
    summary, slips, longest = situation.summary, may_slip(situation, most_turns, edge), -1
    while lengths >> (longest + 1):
        shortest = longest = longest + 1
        if (lengths >> shortest) & 1 == 0:
            continue
        while (lengths >> (longest + 1)) & 1 and _runs_on(situation, longest, most_turns):
            longest += 1
        first, end = summary.first_move[shortest], summary.moves_end[longest, most_turns]
        _scan_outcome(situation, longest, END, first, end)
        if slips:
            _scan_outcome(situation, longest, SLIP, first, end)
            for spaces in range(shortest, longest + 1):
                _average(situation, spaces, most_turns, edge)


@leaf
def _runs_on(situation: Situation, spaces: int, most_turns: int) -> bool:
    """Returns whether the moves one space longer come next and leave the same momentum, so one scan does for both."""
    summary, momentum_after = situation.summary, situation.vessel.momentum_after
    are_next = summary.moves_end[spaces, most_turns] == summary.first_move[spaces + 1]
    return are_next & (momentum_after[spaces] == momentum_after[spaces + 1])


@vectorised
def _average(situation: Situation, spaces: int, most_turns: int, edge: int) -> None:
    end_values, first = situation.memory.end_values, situation.summary.first_move[spaces]
    for turns in range(most_turns + 1):
        turn_chance, end = situation.vessel.turn_chance[edge + 1, turns], situation.summary.moves_end[spaces, turns]
        for move in range(first, end):
            end_values[EXPECTED].of[move] = (
                turn_chance * end_values[END].of[move] + (1 - turn_chance) * end_values[SLIP].of[move]
            )
        first = end


@kernel
def _scan_outcome(situation: Situation, spaces: int, outcome: int, first: int, end: int) -> None:
    """Stores the end values, for one outcome, of moves that are at most so long and all leave the same momentum."""
    memory, lookups, worth = situation.memory, situation.memory.lookups, situation.plans.values
    end_values, move_ends = memory.end_values[outcome].of, situation.summary.move_ends[outcome, situation.ship.heading]
    for number in range(memory.lookup_count):
        lookup = lookups[number]
        in_frame = situation.summary.move_ends[outcome, turned(situation.grid, situation.ship.heading, -lookup.turn)]
        middle = (
            lookup.start
            + situation.plans.tables[lookup.table].momentum_after[spaces] * lookup.side**2
            + lookup.side**2 // 2
        )
        _find_cells(lookup, in_frame, middle, first, end, memory.cells[number])
    cells, second_cells = memory.cells[0].of, memory.cells[memory.lookup_count - 1].of
    if memory.lookup_count > 1:
        weight = lookups[1].weight
        for move in range(first, end):
            end_values[move] = worth[cells[move]] + weight * worth[second_cells[move]]
    else:
        for move in range(first, end):
            end_values[move] = worth[cells[move]]
    beyond = _may_leave(lookups[0], spaces) or _may_leave(lookups[memory.lookup_count - 1], spaces)
    if beyond:
        for move in range(first, end):
            if min(cells[move], second_cells[move]) == BEYOND:
                end_values[move] = _table_value(
                    situation, move_ends.x[move], move_ends.y[move], move_ends.heading[move], spaces
                )
    if has_errand(situation):
        _scan_errand(situation, spaces, outcome, first, end)
    elif _is_impatient(situation):
        for move in range(first, end):
            x, y, heading = move_ends.x[move], move_ends.y[move], move_ends.heading[move]
            end_values[move] = _with_impatience(situation, end_values[move], x, y, heading)


@leaf
def _may_leave(lookup: Lookup, spaces: int) -> bool:
    """Returns whether a move of this length could end beyond the table."""
    return max(abs(lookup.across), abs(lookup.along)) + spaces > lookup.radius


@vectorised
def _find_cells(lookup: Lookup, move_ends: MoveEnds, middle: int, first: int, end: int, cells: Cells) -> None:
    """Stores the table cell in which each move ends. The numbers are kept narrow, so that more fit in a vector."""
    across, along, radius, side, stride = lookup.across, lookup.along, lookup.radius, lookup.side, lookup.stride
    for move in range(first, first + (end - first + LANES - 1) // LANES * LANES):
        dx, dy = np.int32(across - move_ends.x[move]), np.int32(along - move_ends.y[move])
        row = np.int32(np.int32(move_ends.heading[move] * stride) + np.int32(dy * side))
        is_within = max(np.int32(abs(dx)), np.int32(abs(dy))) <= radius
        cells.of[move] = np.int32(np.int32(middle + dx) + row) * is_within  # a branch would stop the vectors
