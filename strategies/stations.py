"""The lookout, the helm, the sails, the anchor, Help, morale and the officers' orders: each where it is worth most."""

from strategies.bridge import Bridge, distance_to, may
from strategies.chart import between
from strategies.compiled import NOBODY, kernel, leaf
from strategies.gunnery import aim_now
from strategies.hands import (
    HELP_SHARE,
    assign_one,
    best_idle,
    best_worker,
    idle_officer,
    last_hand_worth,
    repair_worth,
    shot_worth,
    workers,
)
from strategies.memos import is_crowded
from strategies.notes import Choice
from strategies.orders import CAPTAIN, Job, Order, add_order
from strategies.steering import foresee, lead_worth

LEAD_SWING = 0.045  # how much one point of initiative moves the chance of going first
BRACE_AC = 2
MORALE_SHARE = 0.55  # of what Help would add
WEIGHING = 0.35  # the cost of the hand and the half speed that it takes to get under way again


@leaf
def cover_worth(bridge: Bridge) -> float:
    """Of one point of AC, against the enemies who could fire before long."""
    saved = 0.0
    for position in range(bridge.side.enemy_count):
        enemy = bridge.side.enemies[position]
        vessel = bridge.chart.vessels[enemy]
        near = distance_to(bridge, enemy) <= vessel.longest_range + vessel.speed
        saved += near * between(bridge.chart, enemy, bridge.me).cover
    return saved * bridge.plan.hull_rate


@leaf
def declare(bridge: Bridge) -> None:
    """Before initiative: Push the Crew for the first sure volley, and post a lookout who has nothing better to do."""
    outlook, orders, plan, ratings = bridge.outlook, bridge.orders, bridge.plan, bridge.vessel.ratings
    distance, full = distance_to(bridge, bridge.quarry), bridge.matchup.broadside * plan.gunnery * plan.dealt_rate
    may_push = outlook.may_push and distance <= max(plan.range, 2)
    if is_crowded(bridge) and not may_push:
        gain, lead = (
            full if distance <= bridge.vessel.longest_range + bridge.vessel.speed // 2 else 0.0,
            lead_worth(bridge),
        )
    else:
        choice = foresee(bridge)
        gain, lead = choice.gain, choice.lead
    orders.push, orders.hang_back = may_push and gain > 0.9 * full, lead < 0

    bridge.notes.mend = repair_worth(bridge)
    slot, hands = best_idle(bridge, bridge.command.lookouts, False), workers(bridge) - int(not outlook.anchored)
    cover, swing, best = cover_worth(bridge), abs(lead) * LEAD_SWING, 0.0
    if slot != NOBODY and hands > 0:
        best = cover + swing * ratings[slot].lookout - last_hand_worth(bridge, hands, gain)
        orders.lookout = slot if best > 0 else NOBODY
    if outlook.idle[CAPTAIN] > 0 and not outlook.captain_works:
        support = HELP_SHARE * max(shot_worth(bridge, gain), bridge.notes.mend) * (MORALE_SHARE if orders.push else 1.0)
        if cover + swing * ratings[CAPTAIN].lookout - support >= max(best, 0.0):
            orders.lookout = CAPTAIN
    elif outlook.idle[CAPTAIN] > 0 and best > 0 and ratings[CAPTAIN].lookout > ratings[slot].lookout:
        orders.lookout = CAPTAIN


@leaf
def _lone_hand_is_busy(bridge: Bridge) -> bool:
    """A hand who cannot both steer and fight leaves the helm for a shot or a boarder."""
    return workers(bridge) <= 1 + int(bridge.outlook.anchored) and (bridge.side.foes[bridge.me] > 0 or aim_now(bridge))


@leaf
def man_helm_and_sails(bridge: Bridge) -> None:
    """Under sail. A ship lies at anchor for as long as that, with one more hand to fight, is worth more than moving."""
    command, outlook = bridge.command, bridge.outlook
    if _lone_hand_is_busy(bridge):
        return
    choice = foresee(bridge)
    staying = choice.idle_worth - choice.worth if bridge.mind.pressure == 0 else -WEIGHING
    if outlook.anchored and staying + last_hand_worth(bridge, workers(bridge), choice.idle_gain) / 2 > 0:
        return
    drops = (
        may(bridge, Job.WINCH)
        and not outlook.anchored
        and staying - (choice.idle_gain - min(choice.idle_gain, choice.gain)) > WEIGHING
    )
    if drops or outlook.anchored:
        assign_one(bridge, Job.WINCH, best_worker(bridge, command.spares))
    if not drops:
        assign_one(bridge, Job.STEER, best_worker(bridge, command.helmsmen))
        _order_rigger(bridge, choice)


@leaf
def _order_rigger(bridge: Bridge, choice: Choice) -> None:
    extra = choice.rigged_worth - choice.worth
    slot = best_worker(bridge, bridge.command.riggers) if extra > 1e-4 else NOBODY
    if slot != NOBODY and bridge.vessel.ratings[slot].rigging * extra > last_hand_worth(
        bridge, workers(bridge), choice.gain
    ):
        assign_one(bridge, Job.RIG, slot)


@leaf
def man_helm_or_coast(bridge: Bridge) -> None:
    """With momentum. The controller leaves the helm when coasting, with one more gun, is worth more than steering."""
    if bridge.outlook.stuck or _lone_hand_is_busy(bridge):
        return
    choice = foresee(bridge)
    if bridge.outlook.surging or choice.idle_worth <= choice.worth + 0.02:
        assign_one(bridge, Job.STEER, bridge.outlook.controller)
        _order_full_speed(bridge)


@leaf
def _order_full_speed(bridge: Bridge) -> None:
    """In a chase. The extra spaces cannot be declined and last two turns, so there must be room for them."""
    plan, vessel, other = bridge.plan, bridge.vessel, bridge.chart.vessels[bridge.quarry]
    distance = distance_to(bridge, bridge.quarry)
    if not plan.flees and distance <= max(plan.range, 2 * bridge.chart.surge) + vessel.speed:
        return
    out_of_reach = distance > max(vessel.longest_range + vessel.speed, other.longest_range + other.speed)
    if vessel.speed > 0 and (plan.flees or out_of_reach or bridge.mind.pressure > 0):
        assign_one(bridge, Job.FULL_SPEED, idle_officer(bridge))


@leaf
def order_brace(bridge: Bridge) -> None:
    """Unless the officer is worth more at a gun."""
    slot = idle_officer(bridge)
    if slot != NOBODY and not bridge.outlook.braced:
        worth = BRACE_AC * cover_worth(bridge)
        if worth > 0 and worth >= _last_gun_worth(bridge):
            assign_one(bridge, Job.BRACE, slot)


@leaf
def _last_gun_worth(bridge: Bridge) -> float:
    """Of the poorest noted shot, if it would go unfired with one hand less; or else of a carpenter."""
    guns, least = 0, 1e9
    for index in range(bridge.vessel.battery_count):
        worth = bridge.notes.aims[index].worth
        guns += bridge.outlook.loaded[index] if worth > 0 else 0
        least = min(least, worth) if worth > 0 else least
    return max(least if guns >= workers(bridge) else 0.0, bridge.notes.mend)


@kernel
def order_support(bridge: Bridge, floor: float, captain_too: bool) -> None:
    """Spare hands Help where that adds more than `floor`. So does the captain, or else raises morale."""
    outlook, support = bridge.outlook, bridge.notes.support
    helping = may(bridge, Job.HELP) and not outlook.pushed
    while helping:
        slot = best_idle(bridge, bridge.command.spares, False)
        position = _most_helped(bridge, floor, False) if slot != NOBODY else NOBODY
        if position == NOBODY:
            break
        _single_out(bridge, position).helper = slot
        outlook.idle[slot] -= 1
    if not captain_too or outlook.idle[CAPTAIN] == 0:
        return
    unhelped = _most_helped(bridge, 0.0, False) if helping else NOBODY
    anyone = _most_helped(bridge, -1.0, True)
    if unhelped != NOBODY and (support[unhelped] >= MORALE_SHARE * support[anyone] or not may(bridge, Job.MORALE)):
        _single_out(bridge, unhelped).helper = CAPTAIN
    elif anyone != NOBODY and may(bridge, Job.MORALE):
        bridge.orders.items[anyone].morale = True
    outlook.idle[CAPTAIN] -= int(anyone != NOBODY)


@leaf
def _single_out(bridge: Bridge, position: int) -> Order:
    """Support goes to an order's first hand, so the rest get an order of their own, and may have some too."""
    orders, order = bridge.orders, bridge.orders.items[position]
    if order.hands > 1:
        bridge.notes.support[orders.count] = bridge.notes.support[position]
        add_order(orders, order.job, order.slot, order.hands - 1, order.battery, order.target)
        order.hands = 1
    return order


@leaf
def _most_helped(bridge: Bridge, floor: float, helped_too: bool) -> int:
    best = NOBODY
    for position in range(bridge.orders.count):
        order, adds = bridge.orders.items[position], bridge.notes.support[position]
        rolls = order.job == Job.FIRE or order.job == Job.READY or order.job == Job.REPAIR
        if rolls and order.slot != CAPTAIN and adds > floor and (helped_too or order.helper == NOBODY):
            best, floor = position, adds
    return best
