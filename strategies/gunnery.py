"""Which guns to man, at whom, and when in the turn."""

from strategies.chart import Battery, Move, between
from strategies.compiled import NOBODY, kernel, leaf
from strategies.hands import assign, best_worker
from strategies.notes import Notes, When, main_plan
from strategies.orders import Job, Orders
from strategies.outlook import Outlook, is_enemy
from strategies.plans import Plans
from strategies.quarry import urgency
from strategies.sea import bearing_facings, steps, turned

# The chance that a readied gun goes off: where the enemy lies or is heading, and elsewhere.
LIKELY, UNLIKELY = 0.6, 0.15


@leaf
def in_reach(battery: Battery, bears: int, distance: int, reach: int) -> bool:
    return (bears >> battery.facing) & 1 == 1 and battery.min_range <= distance <= reach


@leaf
def clear_aims(plans: Plans, notes: Notes, outlook: Outlook) -> None:
    for battery in range(plans.chart.vessels[outlook.me].battery_count):
        notes.aims[battery].worth = 0.0


@leaf
def _rate(plans: Plans, notes: Notes, outlook: Outlook, enemy: int) -> float:
    """The worth of a point of this enemy's hull."""
    quarry, rate = notes.minds[outlook.me].quarry, main_plan(plans, notes, outlook).dealt_rate
    return rate if enemy == quarry else rate * urgency(plans, outlook, enemy) / urgency(plans, outlook, quarry)


@leaf
def take_aim(
    plans: Plans, notes: Notes, outlook: Outlook, x: int, y: int, heading: int, when: When, chance: float
) -> bool:
    """Notes each shot from this pose that beats its battery's aim so far. Returns whether there was any."""
    chart, vessel = plans.chart, plans.chart.vessels[outlook.me]
    found = False
    for enemy in range(chart.combatants):
        dx, dy = outlook.sightings[enemy].x - x, outlook.sightings[enemy].y - y
        distance = steps(chart.sea, dx, dy)
        if distance > vessel.longest_range or not is_enemy(outlook, enemy):
            continue
        bears, rate = (bearing_facings(chart.sea, heading, dx, dy), chance * _rate(plans, notes, outlook, enemy))
        for index in range(vessel.battery_count):
            battery, aim = vessel.batteries[index], notes.aims[index]
            if outlook.loaded[index] == 0 or not in_reach(battery, bears, distance, battery.long_range):
                continue
            shot = between(chart, outlook.me, enemy).shots[index]
            near = distance <= battery.normal_range
            worth = rate * (shot.near if near else shot.far)
            # A gun that is slow to load waits for a near shot, unless patience has run out.
            if worth > aim.worth and (near or not battery.slow or notes.minds[outlook.me].pressure > 0):
                aim.worth, aim.target, aim.when = worth, enemy, when.value
                aim.helped = rate * (shot.near_helped if near else shot.far_helped) - worth
                found = True
    return found


@leaf
def aim_at_end(plans: Plans, notes: Notes, outlook: Outlook, move: Move) -> None:
    chart, me = plans.chart, outlook.sightings[outlook.me]
    holds = chart.vessels[outlook.me].holds[outlook.offer.edge + 1, move.turns]
    x, y = me.x + move.end.dx[me.heading], me.y + move.end.dy[me.heading]
    take_aim(plans, notes, outlook, x, y, turned(chart.sea, me.heading, move.end.swing), When.LATER, holds)


@leaf
def aim_in_passing(plans: Plans, notes: Notes, outlook: Outlook, passing: int) -> bool:
    """For guns that bear best in the course of the move; `passing` is as in `Choice.picks`. Returns whether any do."""
    vessel, quarry = plans.chart.vessels[outlook.me], notes.minds[outlook.me].quarry
    matchup, rate, found = between(plans.chart, outlook.me, quarry), main_plan(plans, notes, outlook).dealt_rate, False
    for index in range(vessel.battery_count):
        battery, aim, shot = vessel.batteries[index], notes.aims[index], matchup.shots[index]
        distance = (passing >> 8 * battery.facing) & 255
        if max(battery.min_range, 1) <= distance <= battery.normal_range and rate * shot.near > aim.worth:
            aim.worth, aim.helped = rate * shot.near, rate * (shot.near_helped - shot.near)
            aim.target, aim.when, found = quarry, When.PASSING.value, True
    return found


@kernel
def aim_ambush(plans: Plans, notes: Notes, outlook: Outlook) -> None:
    """For guns with no shot, or a poor one: the chance that an enemy's move brings it under them."""
    chart, vessel, me = plans.chart, plans.chart.vessels[outlook.me], outlook.sightings[outlook.me]
    for enemy in range(chart.combatants):
        sighting = outlook.sightings[enemy]
        dx, dy = sighting.x - me.x, sighting.y - me.y
        distance, speed = steps(chart.sea, dx, dy), chart.vessels[enemy].speed + 1
        if distance > vessel.longest_range + speed or not is_enemy(outlook, enemy):
            continue
        ahead = max(min(speed // 2, distance - 1), 1)
        to_x, to_y = (dx + ahead * chart.sea.step_x[sighting.heading], dy + ahead * chart.sea.step_y[sighting.heading])
        lies, heads = (
            bearing_facings(chart.sea, me.heading, dx, dy),
            bearing_facings(chart.sea, me.heading, to_x, to_y),
        )
        rate = _rate(plans, notes, outlook, enemy)
        for index in range(vessel.battery_count):
            battery, aim = vessel.batteries[index], notes.aims[index]
            if outlook.loaded[index] == 0 or distance > battery.normal_range + speed:
                continue
            signs = ((lies >> battery.facing) & 1) + ((heads >> battery.facing) & 1)
            chance = UNLIKELY + (LIKELY - UNLIKELY) * signs / 2
            worth = rate * chance * between(chart, outlook.me, enemy).shots[index].near
            if worth > aim.worth:
                aim.worth, aim.helped, aim.target, aim.when = worth, 0.0, enemy, When.AMBUSH.value


@kernel
def man_guns(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders, floor: float) -> None:
    """The best gunner to the best shot, and so on, while a shot is worth more than `floor`.

    Hands for shots after the move are only set aside.
    """
    vessel, gunners = plans.chart.vessels[outlook.me], plans.commands[outlook.me].gunners
    while True:
        slot, best, most = best_worker(outlook, gunners), NOBODY, floor
        for index in range(vessel.battery_count):
            if notes.aims[index].worth > most and outlook.loaded[index] > 0:
                best, most = index, notes.aims[index].worth
        if best == NOBODY or slot == NOBODY:
            return
        aim = notes.aims[best]
        hands = min(outlook.idle[slot], outlook.loaded[best])
        outlook.loaded[best] -= hands
        if aim.when == When.LATER:
            outlook.idle[slot] -= hands
        else:
            notes.support[orders.count] = aim.helped
            assign(outlook, orders, Job.FIRE if aim.when == When.NOW else Job.READY, slot, hands, best, aim.target)
