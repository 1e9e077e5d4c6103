"""The worth of where a move ends: for one move, or in a scan of all those of one length."""

import numpy as np

from strategies.bridge import Bridge
from strategies.chart import END, SLIP, Landings
from strategies.compiled import kernel, leaf, vectorised
from strategies.notes import Cells, View
from strategies.sea import steps, turned
from strategies.views import worth_in

# By pressure: a captain out of patience trusts its forebodings less, and pulls harder toward its best range.
TRUST = (1.0, 0.6, 0.3, 0.1)
PULL = (0.0, 0.05, 0.12, 0.25)

EXPECTED = 2  # after the two endings
BEYOND = 0  # in place of a cell; it can be read, though what it holds is not used
LANES = 16  # loops run on to a multiple of this, so that no move is left over for slower code


@leaf
def prospect(bridge: Bridge, x: int, y: int, heading: int, spaces: int) -> float:
    """Of lying at (x, y) from here, after a move of so many spaces. The enemies must be placed."""
    worth = _tabled(bridge, x, y, heading, spaces)
    return _pressed(bridge, worth, x, y) if _is_pressing(bridge) else worth


@leaf
def _tabled(bridge: Bridge, x: int, y: int, heading: int, spaces: int) -> float:
    views = bridge.notes.views
    worth = worth_in(bridge, views[0], x, y, heading, spaces)
    if bridge.notes.view_count > 1:
        worth += views[1].weight * worth_in(bridge, views[1], x, y, heading, spaces)
    return worth


@leaf
def _is_pressing(bridge: Bridge) -> bool:
    return not bridge.enemy.fighting or (bridge.mind.pressure > 0 and not bridge.plan.flees)


@leaf
def _pressed(bridge: Bridge, worth: float, x: int, y: int) -> float:
    quarry, pressure = bridge.notes.views[0], bridge.mind.pressure
    distance = steps(bridge.sea, quarry.dx - x, quarry.dy - y)
    if not bridge.enemy.fighting:
        return 0.1 * worth - distance  # only people are left, on a hulk: lay alongside
    return TRUST[pressure] * worth - PULL[pressure] * abs(distance - bridge.plan.pressing_range)


@leaf
def may_slip(bridge: Bridge, most_turns: int, edge: int) -> bool:
    return bridge.vessel.holds[edge + 1, most_turns] < 1


@vectorised
def scan(bridge: Bridge, spaces: int, most_turns: int, edge: int) -> None:
    """Notes the `prospect` of each move of one length as it ends; and, if any may slip, as it slips and on average."""
    chart, prospects, slips = bridge.chart, bridge.notes.prospects, may_slip(bridge, most_turns, edge)
    first, end = chart.first_move[spaces], chart.moves_end[spaces, most_turns]
    for ending in range(SLIP + 1 if slips else END + 1):
        _scan_ending(bridge, spaces, ending, first, end)
    for turns in range(most_turns + 1 if slips else 0):
        holds, end = bridge.vessel.holds[edge + 1, turns], chart.moves_end[spaces, turns]
        for move in range(first, end):
            prospects[EXPECTED].of[move] = holds * prospects[END].of[move] + (1 - holds) * prospects[SLIP].of[move]
        first = end


@kernel
def _scan_ending(bridge: Bridge, spaces: int, ending: int, first: int, end: int) -> None:
    notes, views, worth = bridge.notes, bridge.notes.views, bridge.plans.worth
    prospects, landings = notes.prospects[ending].of, bridge.chart.landings[ending, bridge.ship.heading]
    for number in range(notes.view_count):
        view = views[number]
        in_frame = bridge.chart.landings[ending, turned(bridge.sea, bridge.ship.heading, -view.turn)]
        middle = view.start + bridge.plans.tables[view.table].way_after[spaces] * view.side**2 + view.side**2 // 2
        _find_cells(view, in_frame, middle, first, end, notes.cells[number])
    cells, second_cells = notes.cells[0].of, notes.cells[notes.view_count - 1].of
    weight = views[1].weight if notes.view_count > 1 else 0.0
    for move in range(first, end):
        prospects[move] = worth[cells[move]] + weight * worth[second_cells[move]]
    beyond = _may_leave(views[0], spaces) or _may_leave(views[notes.view_count - 1], spaces)
    for move in range(first, end if beyond else first):
        if min(cells[move], second_cells[move]) == BEYOND:
            prospects[move] = _tabled(bridge, landings.x[move], landings.y[move], landings.heading[move], spaces)
    for move in range(first, end if _is_pressing(bridge) else first):
        prospects[move] = _pressed(bridge, prospects[move], landings.x[move], landings.y[move])


@leaf
def _may_leave(view: View, spaces: int) -> bool:
    """Whether a move of this length could end beyond the table."""
    return max(abs(view.across), abs(view.along)) + spaces > view.radius


@vectorised
def _find_cells(view: View, landings: Landings, middle: int, first: int, end: int, cells: Cells) -> None:
    """Where in a table each move ends. The numbers are kept narrow, so that more fit in a vector."""
    radius, start = view.radius, np.int32(middle)
    for move in range(first, first + (end - first + LANES - 1) // LANES * LANES):
        dx, dy = np.int32(view.across - landings.x[move]), np.int32(view.along - landings.y[move])
        cell = np.int32(start + landings.heading[move] * view.stride + dy * view.side + dx)
        cells.of[move] = cell if (abs(dx) <= radius) & (abs(dy) <= radius) else np.int32(BEYOND)
