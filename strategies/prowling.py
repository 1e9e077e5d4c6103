"""How a sea creature hunts: it has no facing and no momentum, so it needs no table."""

from strategies.bridge import Bridge, offset_to
from strategies.chart import between
from strategies.compiled import NOBODY, kernel, leaf
from strategies.gunnery import aim_now, take_aim
from strategies.hazards import hazard_at, map_hazards
from strategies.limits import SPEED
from strategies.notes import When
from strategies.orders import Job, add_order
from strategies.sea import ALL_ROUND, FACINGS, bearing_facings, steps, turned

PULL = 0.2  # the cost of each space beyond its range
WARINESS = 0.3  # a ship can turn its guns before it fires, so lying outside their arcs is only some help


@kernel
def prowl(bridge: Bridge) -> None:
    """Picks the best space that it can swim to, and strikes first if it could do no better from there."""
    sea, orders, frontier, reached = bridge.sea, bridge.orders, bridge.notes.frontier, bridge.notes.reached
    map_hazards(bridge, bridge.vessel.speed)
    struck = _damage_from(bridge, 0, 0)
    # Breadth first. `reached` holds the heading by which a space was entered, counted from 1.
    frontier[0, 0] = frontier[0, 1] = frontier[0, 2] = 0
    reached[SPEED, SPEED] = 1
    count, position, best, most = 1, 0, 0, -1e30
    while position < count:
        x, y, strokes = frontier[position, 0], frontier[position, 1], frontier[position, 2]
        worth = _worth_at(bridge, x, y, struck)
        if worth > most:
            best, most = position, worth
        for heading in range(sea.headings if strokes < bridge.vessel.speed else 0):
            to_x, to_y = x + sea.step_x[heading], y + sea.step_y[heading]
            if reached[to_x + SPEED, to_y + SPEED] == 0 and hazard_at(bridge.notes, to_x, to_y) == NOBODY:
                reached[to_x + SPEED, to_y + SPEED] = heading + 1
                frontier[count, 0], frontier[count, 1], frontier[count, 2] = to_x, to_y, strokes + 1
                count += 1
        position += 1

    x, y, orders.stroke_count = frontier[best, 0], frontier[best, 1], frontier[best, 2]
    aim_now(bridge)
    take_aim(bridge, x, y, 0, When.LATER, 1.0)
    use_weapons(bridge)
    for stroke in range(orders.stroke_count - 1, -1, -1):
        heading = orders.strokes[stroke] = reached[x + SPEED, y + SPEED] - 1
        back = turned(sea, heading, sea.headings // 2)
        x, y = x + sea.step_x[back], y + sea.step_y[back]
    for position in range(count):
        reached[frontier[position, 0] + SPEED, frontier[position, 1] + SPEED] = 0


@leaf
def use_weapons(bridge: Bridge) -> None:
    for battery in range(bridge.vessel.battery_count):
        aim = bridge.notes.aims[battery]
        if aim.worth > 0 and aim.when == When.NOW:
            add_order(bridge.orders, Job.FIRE, NOBODY, bridge.outlook.loaded[battery], battery, aim.target)


@leaf
def _damage_from(bridge: Bridge, x: int, y: int) -> float:
    dx, dy = offset_to(bridge, bridge.quarry)
    distance = steps(bridge.sea, dx - x, dy - y)
    return bridge.matchup.punch[ALL_ROUND, distance] if distance <= bridge.vessel.longest_range else 0.0


@leaf
def _worth_at(bridge: Bridge, x: int, y: int, struck: float) -> float:
    plan, other, (dx, dy) = bridge.plan, bridge.chart.vessels[bridge.quarry], offset_to(bridge, bridge.quarry)
    distance, threat = steps(bridge.sea, dx - x, dy - y), between(bridge.chart, bridge.quarry, bridge.me)
    if plan.flees:
        return float(distance)
    worth = max(struck, _damage_from(bridge, x, y)) * plan.gunnery * plan.dealt_rate
    worth -= PULL * max(distance - plan.range, 0)
    if distance <= other.longest_range and bridge.mind.pressure == 0:
        bears = bearing_facings(bridge.sea, bridge.enemy.heading, x - dx, y - dy)
        for facing in range(FACINGS):
            worth -= WARINESS * ((bears >> facing) & 1) * threat.punch[facing, distance] * plan.caution * plan.hull_rate
    return worth
