"""Reads the worth of a pose from the tables."""

from strategies.bridge import Bridge, distance_to, has_moved, offset_to, plan_against
from strategies.chart import spun
from strategies.compiled import NOBODY, leaf
from strategies.notes import View
from strategies.plans import Sheet
from strategies.sea import steps, turned

SECOND_ENEMY = 0.5  # its weight beside the quarry's


@leaf
def sheet_for(bridge: Bridge, enemy: int) -> int:
    new_round = bridge.chart.reshuffled and has_moved(bridge, bridge.outlook.sightings[enemy])
    return Sheet.NEW_ROUND.value if new_round else Sheet.ENEMY_NEXT.value


@leaf
def place(bridge: Bridge, view: View, enemy: int, sheet: int) -> None:
    chart, sighting = bridge.chart, bridge.outlook.sightings[enemy]
    view.enemy, view.table, view.weight = enemy, plan_against(bridge, enemy).table, 1.0
    view.dx, view.dy = offset_to(bridge, enemy)
    view.turn = chart.frame[bridge.outlook.wind, sighting.heading]
    table = bridge.plans.tables[view.table]
    posture = turned(chart.sea, sighting.heading, -view.turn)
    block = (sheet * chart.postures + posture) * table.their_ways + table.their_way[sighting.way]
    view.across, view.along = spun(chart, view.turn, view.dx, view.dy)
    view.radius, view.side = table.radius, 2 * table.radius + 1
    view.stride = table.ways * view.side**2
    view.start = table.start + block * chart.sea.headings * view.stride


@leaf
def second_enemy(bridge: Bridge) -> int:
    """The nearest besides the quarry, if it is close enough to matter; or NOBODY."""
    second, nearest = NOBODY, float(bridge.plans.tables[bridge.plan.table].radius)
    for position in range(bridge.side.enemy_count):
        other = bridge.side.enemies[position]
        distance = distance_to(bridge, other) * bridge.notes.minds[other].grudge
        nearer = (distance < nearest) & (other != bridge.quarry)
        second, nearest = other if nearer else second, distance if nearer else nearest
    return second


@leaf
def place_enemies(bridge: Bridge) -> None:
    notes, second = bridge.notes, second_enemy(bridge)
    place(bridge, notes.views[0], bridge.quarry, sheet_for(bridge, bridge.quarry))
    notes.view_count = 1
    if second != NOBODY:
        place(bridge, notes.views[1], second, sheet_for(bridge, second))
        notes.views[1].weight = SECOND_ENEMY
        notes.view_count = 2


@leaf
def worth_in(bridge: Bridge, view: View, x: int, y: int, heading: int, spaces: int) -> float:
    """Of lying at (x, y) from here, on this heading, after a move of so many spaces."""
    sea, table = bridge.sea, bridge.plans.tables[view.table]
    dx, dy = spun(bridge.chart, view.turn, view.dx - x, view.dy - y)
    radius, beyond = view.radius, 0
    out = max(abs(dx), abs(dy))
    if out > radius:
        beyond = steps(sea, dx, dy)
        dx, dy = int(dx * radius / out), int(dy * radius / out)
        beyond -= steps(sea, dx, dy)
    cell = (table.way_after[spaces] * view.side + dy + radius) * view.side + dx + radius
    return bridge.plans.worth[view.start + turned(sea, heading, -view.turn) * view.stride + cell] - table.slope * beyond
