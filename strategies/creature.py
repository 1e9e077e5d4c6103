"""Moves and fights for a sea creature. Unless its plan has a table, it looks no further than the present turn."""

from simulator.core.grid import ALL_ROUND, FACINGS, bearing_facings, steps, turned
from simulator.core.jit.kernels import kernel, leaf
from simulator.core.jit.records import NOBODY
from simulator.core.limits import SPEED
from simulator.core.protocol.orders import Job, add_order
from strategies.crew.gunnery import aim_now, take_aim
from strategies.crew.loads import order_loads
from strategies.encounter.route_lookup import steps_to_go
from strategies.memory import When
from strategies.movement.detours import steps_by_water
from strategies.movement.end_values import end_value
from strategies.movement.hazards import hazard_at, map_hazards
from strategies.movement.limits import is_limited, miss_of
from strategies.movement.table_lookup import look_at_quarry
from strategies.planning.plans import between, damage_from
from strategies.situation import Situation, offset_to

PULL = 0.2  # the cost of each space beyond its range
WARINESS = 0.3  # a ship can turn its guns before it fires, so lying outside their arcs is only some help
OBEDIENCE = 1e6  # the cost of each step from where it is told to be


@kernel
def hunt(situation: Situation) -> None:
    """Picks the best space that it can swim to, and strikes first if it could do no better from there."""
    grid = situation.grid
    orders = situation.orders
    frontier = situation.memory.frontier
    reached = situation.memory.reached
    map_hazards(situation, situation.ship.speed)
    if situation.plan.has_table:
        look_at_quarry(situation)
    struck = _damage_from(situation, 0, 0)
    # Breadth first. `reached` holds the heading by which a space was entered, counted from 1.
    frontier[0, 0] = frontier[0, 1] = frontier[0, 2] = 0
    reached[SPEED, SPEED] = 1
    count, position, best, most = 1, 0, 0, -1e30
    while position < count:
        x, y, strokes = frontier[position, 0], frontier[position, 1], frontier[position, 2]
        worth = _worth_at(situation, x, y, struck)
        if is_limited(situation):
            worth -= OBEDIENCE * miss_of(situation, x, y, 0, strokes)
        if worth > most:
            best, most = position, worth
        if strokes < situation.ship.speed:
            for heading in range(grid.headings):
                to_x, to_y = x + grid.step_x[heading], y + grid.step_y[heading]
                if reached[to_x + SPEED, to_y + SPEED] == 0 and hazard_at(situation.memory, to_x, to_y) == NOBODY:
                    reached[to_x + SPEED, to_y + SPEED] = heading + 1
                    frontier[count, 0], frontier[count, 1], frontier[count, 2] = to_x, to_y, strokes + 1
                    count += 1
        position += 1

    x, y, orders.stroke_count = frontier[best, 0], frontier[best, 1], frontier[best, 2]
    aim_now(situation)
    take_aim(situation, x, y, 0, When.LATER, 1.0)
    use_weapons(situation)
    for stroke in range(orders.stroke_count - 1, -1, -1):
        heading = orders.strokes[stroke] = reached[x + SPEED, y + SPEED] - 1
        back = turned(grid, heading, grid.headings // 2)
        x, y = x + grid.step_x[back], y + grid.step_y[back]
    for position in range(count):
        reached[frontier[position, 0] + SPEED, frontier[position, 1] + SPEED] = 0


@leaf
def use_weapons(situation: Situation) -> None:
    for battery in range(situation.vessel.battery_count):
        aim = situation.memory.aims[battery]
        if aim.worth > 0 and aim.when == When.NOW:
            guns = situation.observation.loaded[battery]
            if situation.captain_plan.weighs_effects:
                order_loads(situation, NOBODY, guns, battery)
            else:
                add_order(situation.orders, Job.FIRE, NOBODY, guns, battery, aim.target)


@leaf
def _damage_from(situation: Situation, x: int, y: int) -> float:
    dx, dy = offset_to(situation, situation.quarry)
    if steps(situation.grid, dx - x, dy - y) > situation.vessel.longest_range:
        return 0.0
    wind, heading = situation.observation.wind, situation.enemy.heading
    return damage_from(situation.plans, situation.matchup, wind, heading, dx - x, dy - y, ALL_ROUND)


@leaf
def _worth_at(situation: Situation, x: int, y: int, struck: float) -> float:
    plan = situation.plan
    other = situation.summary.vessels[situation.quarry]
    (dx, dy) = offset_to(situation, situation.quarry)
    distance = steps(situation.grid, dx - x, dy - y)
    if plan.haste > 0:
        to_go = steps_to_go(situation, situation.me, situation.state.goal, situation.ship.x + x, situation.ship.y + y)
        return 0.01 * min(distance, other.longest_range + 1) - to_go
    if plan.flees:
        return float(distance)
    worth = max(struck, _damage_from(situation, x, y)) * plan.gunnery * plan.dealt_rate
    if situation.memory.detour.is_taken:
        return worth - PULL * steps_by_water(situation, situation.ship.x + x, situation.ship.y + y)
    if situation.plan.has_table:
        return worth + end_value(situation, x, y, 0, 0)
    if situation.state.impatience:
        return worth - PULL * max(distance - plan.pressing_range, 0)
    danger = WARINESS * _damage_at(situation, x - dx, y - dy) * plan.caution * plan.hull_rate
    return worth - PULL * max(distance - plan.range, 0) - danger


@leaf
def _damage_at(situation: Situation, x: int, y: int) -> float:
    """Returns the damage of the quarry's guns that bear on (x, y) from where she lies."""
    distance, damage = steps(situation.grid, x, y), 0.0
    if distance <= situation.summary.vessels[situation.quarry].longest_range:
        bears = bearing_facings(situation.grid, situation.enemy.heading, x, y)
        threat = between(situation.plans, situation.quarry, situation.me)
        for facing in range(FACINGS):
            damage += ((bears >> facing) & 1) * threat.damage_by_range[facing, distance]
    return damage
