"""How a sea creature hunts: it has no facing and no momentum, so it needs no table."""

from strategies.chart import between
from strategies.compiled import NOBODY, kernel, leaf
from strategies.gunnery import clear_aims, take_aim
from strategies.hazards import hazard_at, map_hazards
from strategies.limits import SPEED
from strategies.notes import Notes, When, main_plan
from strategies.orders import Job, Orders, add_order
from strategies.outlook import Outlook
from strategies.plans import Plans
from strategies.sea import FACINGS, bearing_facings, steps, turned

PULL = 0.2  # the cost of each space beyond its range
WARINESS = 0.3  # a ship can turn its guns before it fires, so lying outside their arcs is only some help


@kernel
def prowl(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders) -> None:
    """Picks the best space that it can swim to, and strikes first if it could do no better from there."""
    sea, me = plans.chart.sea, outlook.sightings[outlook.me]
    speed = plans.chart.vessels[outlook.me].speed
    map_hazards(plans, notes, outlook, speed)
    # Breadth first. `reached` holds the heading by which a space was entered, counted from 1.
    notes.frontier[0, 0] = notes.frontier[0, 1] = notes.frontier[0, 2] = 0
    notes.reached[SPEED, SPEED] = 1
    count, position, best, most = 1, 0, 0, -1e30
    while position < count:
        x, y, strokes = notes.frontier[position, 0], notes.frontier[position, 1], notes.frontier[position, 2]
        worth = _worth_at(plans, notes, outlook, x, y)
        if worth > most:
            best, most = position, worth
        for heading in range(sea.headings if strokes < speed else 0):
            to_x, to_y = x + sea.step_x[heading], y + sea.step_y[heading]
            if notes.reached[to_x + SPEED, to_y + SPEED] == 0 and hazard_at(notes, to_x, to_y) == NOBODY:
                notes.reached[to_x + SPEED, to_y + SPEED] = heading + 1
                notes.frontier[count, 0], notes.frontier[count, 1], notes.frontier[count, 2] = (to_x, to_y, strokes + 1)
                count += 1
        position += 1

    x, y, orders.stroke_count = notes.frontier[best, 0], notes.frontier[best, 1], notes.frontier[best, 2]
    clear_aims(plans, notes, outlook)
    take_aim(plans, notes, outlook, me.x, me.y, 0, When.NOW, 1.0)
    take_aim(plans, notes, outlook, me.x + x, me.y + y, 0, When.LATER, 1.0)
    use_weapons(plans, notes, outlook, orders)
    for stroke in range(orders.stroke_count - 1, -1, -1):
        heading = orders.strokes[stroke] = notes.reached[x + SPEED, y + SPEED] - 1
        back = turned(sea, heading, sea.headings // 2)
        x, y = x + sea.step_x[back], y + sea.step_y[back]
    for position in range(count):
        notes.reached[notes.frontier[position, 0] + SPEED, notes.frontier[position, 1] + SPEED] = 0


@leaf
def use_weapons(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders) -> None:
    for battery in range(plans.chart.vessels[outlook.me].battery_count):
        aim = notes.aims[battery]
        if aim.worth > 0 and aim.when == When.NOW:
            add_order(orders, Job.FIRE, NOBODY, outlook.loaded[battery], battery, aim.target)


@leaf
def _worth_at(plans: Plans, notes: Notes, outlook: Outlook, x: int, y: int) -> float:
    chart, plan, enemy = plans.chart, main_plan(plans, notes, outlook), notes.minds[outlook.me].quarry
    me, sighting = outlook.sightings[outlook.me], outlook.sightings[enemy]
    dx, dy = me.x + x - sighting.x, me.y + y - sighting.y
    distance = steps(chart.sea, dx, dy)
    if plan.flees:
        return float(distance)
    worth = -PULL * max(distance - plan.range, 0)
    if distance <= chart.vessels[outlook.me].longest_range:
        worth += between(chart, outlook.me, enemy).punch[FACINGS - 1, distance] * plan.gunnery * plan.dealt_rate
    if distance <= chart.vessels[enemy].longest_range and notes.minds[outlook.me].pressure == 0:
        bears = bearing_facings(chart.sea, sighting.heading, dx, dy)
        for facing in range(FACINGS):
            danger = ((bears >> facing) & 1) * between(chart, enemy, outlook.me).punch[facing, distance]
            worth -= WARINESS * danger * plan.caution * plan.hull_rate
    return worth
