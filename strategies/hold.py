"""The baseline `hold`: after the ship has coasted or drifted, fire what bears at the nearest enemy."""

from strategies.compiled import NOBODY, kernel
from strategies.gunnery import in_reach
from strategies.hands import assign, best_worker
from strategies.lots import draw
from strategies.orders import Job, Orders, add_order
from strategies.outlook import Outlook, is_enemy
from strategies.plans import Plans
from strategies.sea import bearing_facings, steps


@kernel
def fire_at_nearest(plans: Plans, outlook: Outlook, orders: Orders) -> None:
    """The best gunner takes the highest mean damage."""
    vessel = plans.chart.vessels[outlook.me]
    while True:
        slot, best = best_worker(outlook, plans.commands[outlook.me].gunners), NOBODY
        for index in range(vessel.battery_count):
            if outlook.loaded[index] > 0 and (
                best == NOBODY or vessel.batteries[index].mean_damage > vessel.batteries[best].mean_damage
            ):
                best = index
        if best == NOBODY or (slot == NOBODY and not vessel.creature):
            return
        target = draw_target(plans, outlook, best, True)
        outlook.loaded[best] = 0 if target == NOBODY else outlook.loaded[best] - 1
        if target != NOBODY and vessel.creature:
            add_order(orders, Job.FIRE, NOBODY, 1, best, target)
        elif target != NOBODY:
            assign(outlook, orders, Job.FIRE, slot, 1, best, target)


@kernel
def draw_target(plans: Plans, outlook: Outlook, index: int, nearest_only: bool) -> int:
    """By lot, from the enemies that a battery can reach; or NOBODY."""
    chart, me = plans.chart, outlook.sightings[outlook.me]
    battery = chart.vessels[outlook.me].batteries[index]
    target, nearest, ties = NOBODY, battery.long_range, 0
    for enemy in range(chart.combatants):
        dx, dy = outlook.sightings[enemy].x - me.x, outlook.sightings[enemy].y - me.y
        distance = steps(chart.sea, dx, dy)
        if distance > nearest or not is_enemy(outlook, enemy):
            continue
        if in_reach(battery, bearing_facings(chart.sea, me.heading, dx, dy), distance, nearest):
            if nearest_only and distance < nearest:
                nearest, ties = distance, 0
            ties += 1
            if ties == 1 or draw(outlook.lots, ties) == 0:
                target = enemy
    return target
