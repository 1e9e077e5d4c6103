"""Reads the worth of a pose from the tables."""

from strategies.chart import spun
from strategies.compiled import NOBODY, leaf
from strategies.notes import Notes, View, main_plan, plan_against
from strategies.outlook import Outlook, is_enemy
from strategies.plans import Plans, Sheet
from strategies.quarry import distance_to
from strategies.sea import steps, turned

SECOND_ENEMY = 0.5  # its weight beside the quarry's


@leaf
def sheet_for(plans: Plans, outlook: Outlook, enemy: int) -> int:
    return (
        Sheet.NEW_ROUND.value
        if plans.chart.reshuffled and outlook.sightings[enemy].has_moved
        else Sheet.ENEMY_NEXT.value
    )


@leaf
def place(plans: Plans, notes: Notes, outlook: Outlook, view: View, enemy: int, sheet: int) -> None:
    chart, me, sighting = plans.chart, outlook.sightings[outlook.me], outlook.sightings[enemy]
    view.enemy, view.table, view.weight = enemy, plan_against(plans, notes, outlook, enemy).table, 1.0
    view.dx, view.dy = sighting.x - me.x, sighting.y - me.y
    view.turn = chart.frame[outlook.wind, sighting.heading]
    table = plans.tables[view.table]
    posture = turned(chart.sea, sighting.heading, -view.turn)
    block = (sheet * chart.postures + posture) * table.their_ways + table.their_way[sighting.way]
    view.start = table.start + block * chart.sea.headings * table.ways * (2 * table.radius + 1) ** 2


@leaf
def second_enemy(plans: Plans, notes: Notes, outlook: Outlook) -> int:
    """The nearest besides the quarry, if it is close enough to matter; or NOBODY."""
    second, nearest = NOBODY, plans.tables[main_plan(plans, notes, outlook).table].radius
    for other in range(plans.chart.combatants):
        distance = distance_to(plans, outlook, other)
        if distance < nearest and other != notes.minds[outlook.me].quarry and is_enemy(outlook, other):
            second, nearest = other, distance
    return second


@leaf
def place_enemies(plans: Plans, notes: Notes, outlook: Outlook) -> None:
    quarry = notes.minds[outlook.me].quarry
    place(plans, notes, outlook, notes.views[0], quarry, sheet_for(plans, outlook, quarry))
    notes.view_count = 1
    second = second_enemy(plans, notes, outlook)
    if second != NOBODY:
        place(plans, notes, outlook, notes.views[1], second, sheet_for(plans, outlook, second))
        notes.views[1].weight = SECOND_ENEMY
        notes.view_count = 2


@leaf
def worth_in(plans: Plans, view: View, x: int, y: int, heading: int, spaces: int) -> float:
    """Of lying at (x, y) from here, on this heading, after a move of so many spaces."""
    sea, table = plans.chart.sea, plans.tables[view.table]
    dx, dy = spun(plans.chart, view.turn, view.dx - x, view.dy - y)
    radius, beyond = table.radius, 0
    out = max(abs(dx), abs(dy))
    if out > radius:
        beyond = steps(sea, dx, dy)
        dx, dy = int(dx * radius / out), int(dy * radius / out)
        beyond -= steps(sea, dx, dy)
    side = 2 * radius + 1
    pose = turned(sea, heading, -view.turn) * table.ways + table.way_after[spaces]
    return float(plans.worth[view.start + (pose * side + dy + radius) * side + dx + radius]) - table.slope * beyond
