"""Which guns to man, at whom, and when in the turn."""

from strategies.bridge import Bridge, may, offset_to
from strategies.chart import Battery, Move, Shot, between
from strategies.compiled import NOBODY, kernel, leaf
from strategies.hands import assign, can_spare
from strategies.notes import Aim, When
from strategies.orders import Job
from strategies.picks import moment_of
from strategies.quarry import urgency
from strategies.sea import bearing_facings, steps, turned

# The chance that a readied gun goes off: where the enemy lies and is heading, and elsewhere.
LIKELY, UNLIKELY = 0.6, 0.15


@leaf
def in_reach(battery: Battery, bears: int, distance: int, reach: int) -> bool:
    return ((bears >> battery.facing) & 1 == 1) & (battery.min_range <= distance) & (distance <= reach)


@leaf
def clear_aims(bridge: Bridge) -> None:
    for battery in range(bridge.vessel.battery_count):
        bridge.notes.aims[battery].worth = 0.0


@leaf
def _rate(bridge: Bridge, enemy: int) -> float:
    """The worth of a point of this enemy's hull."""
    rate = bridge.plan.dealt_rate
    return rate if enemy == bridge.quarry else rate * urgency(bridge, enemy) / urgency(bridge, bridge.quarry)


@leaf
def _consider(
    bridge: Bridge, aim: Aim, battery: Battery, shot: Shot, enemy: int, distance: int, when: int, rate: float
) -> bool:
    """Takes this shot as the battery's aim, if it is better. A slow gun waits when a near shot is a move away."""
    near = distance <= battery.normal_range
    worth = rate * (shot.near if near else shot.far)
    if worth <= aim.worth or (battery.slow and not near and _will_close(bridge, battery, distance)):
        return False
    aim.worth, aim.target, aim.when = worth, enemy, when
    aim.helped = rate * (shot.near_helped if near else shot.far_helped) - worth
    return True


@leaf
def _will_close(bridge: Bridge, battery: Battery, distance: int) -> bool:
    wants_to = bridge.plan.range <= battery.normal_range and bridge.plan.caution < 1 and bridge.mind.pressure == 0
    return wants_to and distance <= battery.normal_range + bridge.vessel.speed // 2


@kernel
def take_aim(bridge: Bridge, x: int, y: int, heading: int, when: When, chance: float) -> bool:
    """Weighs each shot from the pose at (x, y) from here. Returns whether any became a battery's aim."""
    vessel, found = bridge.vessel, False
    for position in range(bridge.side.enemy_count):
        enemy = bridge.side.enemies[position]
        dx, dy = offset_to(bridge, enemy)
        distance = steps(bridge.sea, dx - x, dy - y)
        if distance > vessel.longest_range:
            continue
        bears, rate = bearing_facings(bridge.sea, heading, dx - x, dy - y), chance * _rate(bridge, enemy)
        shots = between(bridge.chart, bridge.me, enemy).shots
        for index in range(vessel.battery_count):
            battery, aim = vessel.batteries[index], bridge.notes.aims[index]
            if in_reach(battery, bears, distance, battery.long_range) & (bridge.outlook.loaded[index] > 0):
                found |= _consider(bridge, aim, battery, shots[index], enemy, distance, when.value, rate)
    return found


@leaf
def aim_now(bridge: Bridge) -> bool:
    clear_aims(bridge)
    return take_aim(bridge, 0, 0, bridge.ship.heading, When.NOW, 1.0)


@leaf
def aim_at_end(bridge: Bridge, move: Move) -> None:
    heading, holds = bridge.ship.heading, bridge.vessel.holds[bridge.outlook.offer.edge + 1, move.turns]
    take_aim(
        bridge,
        move.end.dx[heading],
        move.end.dy[heading],
        turned(bridge.sea, heading, move.end.swing),
        When.LATER,
        holds,
    )


@leaf
def aim_as_picked(bridge: Bridge, pick: int) -> bool:
    """At the quarry, each facing at its best moment. Returns whether any needs an order before the move."""
    early, rate = False, bridge.plan.dealt_rate
    for index in range(bridge.vessel.battery_count):
        battery, aim = bridge.vessel.batteries[index], bridge.notes.aims[index]
        when, distance = moment_of(pick, battery.facing)
        reach = battery.normal_range if when == When.PASSING else battery.long_range
        allowed = (when != When.PASSING) | may(bridge, Job.READY)
        if (max(battery.min_range, 1) <= distance) & (distance <= reach) & allowed:
            taken = _consider(bridge, aim, battery, bridge.matchup.shots[index], bridge.quarry, distance, when, rate)
            early |= taken & (when != When.LATER)
    return early


@kernel
def aim_ambush(bridge: Bridge) -> None:
    """For guns with no shot, or a poor one: the chance that an enemy's move brings it under them."""
    sea, vessel, heading = bridge.sea, bridge.vessel, bridge.ship.heading
    for position in range(bridge.side.enemy_count):
        enemy = bridge.side.enemies[position]
        (dx, dy), course = offset_to(bridge, enemy), bridge.outlook.sightings[enemy].heading
        distance, speed = steps(sea, dx, dy), bridge.chart.vessels[enemy].speed + 1
        if distance > vessel.longest_range + speed:
            continue
        ahead = max(min(speed // 2, distance - 1), 1)
        lies = bearing_facings(sea, heading, dx, dy)
        heads = bearing_facings(sea, heading, dx + ahead * sea.step_x[course], dy + ahead * sea.step_y[course])
        rate, shots = _rate(bridge, enemy), between(bridge.chart, bridge.me, enemy).shots
        for index in range(vessel.battery_count):
            battery, aim = vessel.batteries[index], bridge.notes.aims[index]
            signs = ((lies >> battery.facing) & 1) + ((heads >> battery.facing) & 1)
            worth = rate * (UNLIKELY + (LIKELY - UNLIKELY) * signs / 2) * shots[index].near
            if (worth > aim.worth) & (distance <= battery.normal_range + speed):
                aim.worth, aim.helped, aim.target, aim.when = worth, 0.0, enemy, When.AMBUSH.value


@leaf
def man_guns(bridge: Bridge, floor: float) -> None:
    """The best gunner to the best shot, and so on, while a shot is worth more than `floor`.

    Hands for shots after the move are only set aside.
    """
    outlook, aims, gunners = bridge.outlook, bridge.notes.aims, bridge.command.gunners
    for position in range(gunners.count if may(bridge, Job.FIRE) else 0):
        slot = gunners.slots[position]
        while can_spare(bridge, slot, outlook.captain_works):
            best = _best_battery(bridge, floor)
            if best == NOBODY:
                return
            aim, hands = aims[best], min(outlook.idle[slot], outlook.loaded[best])
            outlook.loaded[best] -= hands
            if aim.when == When.LATER:
                outlook.idle[slot] -= hands
            else:
                bridge.notes.support[bridge.orders.count] = aim.helped
                assign(bridge, Job.FIRE if aim.when == When.NOW else Job.READY, slot, hands, best, aim.target)


@leaf
def _best_battery(bridge: Bridge, floor: float) -> int:
    best = NOBODY
    for index in range(bridge.vessel.battery_count):
        worth = bridge.notes.aims[index].worth
        better = (worth > floor) & (bridge.outlook.loaded[index] > 0)
        best, floor = index if better else best, worth if better else floor
    return best
