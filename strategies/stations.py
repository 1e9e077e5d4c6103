"""The lookout, the sails, the anchor, Help, morale and the officers' orders, each taken where it is worth most."""

from strategies.chart import between
from strategies.compiled import NOBODY, kernel, leaf
from strategies.hands import (
    HELP_SHARE,
    assign_one,
    best_idle,
    best_worker,
    idle_officer,
    last_hand_worth,
    repair_worth,
    workers,
)
from strategies.notes import Choice, Notes, main_plan
from strategies.orders import CAPTAIN, Job, Order, Orders, add_order
from strategies.outlook import Outlook, is_enemy
from strategies.plans import Plans, Sheet
from strategies.quarry import distance_to
from strategies.steering import foresee
from strategies.views import place, worth_in

LEAD_SWING = 0.045  # how much one point of initiative moves the chance of going first
BRACE_AC = 2
MORALE_SHARE = 0.55  # of what Help would add


@leaf
def cover_worth(plans: Plans, notes: Notes, outlook: Outlook) -> float:
    """Of one point of AC, against the enemies who could fire before long."""
    chart, saved = plans.chart, 0.0
    for enemy in range(chart.combatants):
        vessel = chart.vessels[enemy]
        if is_enemy(outlook, enemy) and distance_to(plans, outlook, enemy) <= vessel.longest_range + vessel.speed:
            saved += between(chart, enemy, outlook.me).cover
    return saved * main_plan(plans, notes, outlook).hull_rate


@leaf
def declare(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders) -> None:
    """Before initiative: Push the Crew for the first sure volley, and post a lookout who has nothing better to do."""
    chart, plan, quarry = plans.chart, main_plan(plans, notes, outlook), notes.minds[outlook.me].quarry
    vessel, matchup, me = (chart.vessels[outlook.me], between(chart, outlook.me, quarry), outlook.sightings[outlook.me])
    distance = distance_to(plans, outlook, quarry)
    full = matchup.broadside * plan.gunnery * plan.dealt_rate
    gain = full if distance <= vessel.longest_range + vessel.speed // 2 else 0.0
    if outlook.may_push and distance <= max(plan.range, 2):
        orders.push = foresee(plans, notes, outlook).gain > 0.9 * full
    notes.mend = repair_worth(plans, notes, outlook)

    slot = best_idle(outlook, plans.commands[outlook.me].lookouts, False)
    hands = workers(plans, outlook) - 1  # one steers
    if hands < 0:
        return
    lead = 0.0
    if chart.reshuffled:
        place(plans, notes, outlook, notes.views[0], quarry, Sheet.LEAD.value)
        near = distance <= plans.tables[notes.views[0].table].radius
        lead = worth_in(plans, notes.views[0], 0, 0, me.heading, 0) if near else 0.0
    cover = cover_worth(plans, notes, outlook)
    best = 0.0
    if slot != NOBODY and hands > 0:
        worth = cover + abs(lead) * LEAD_SWING * vessel.ratings[slot].lookout
        best = worth - last_hand_worth(plans, notes, outlook, hands, gain)
        orders.lookout = slot if best > 0 else NOBODY
    if outlook.idle[CAPTAIN] > 0 and not outlook.captain_works:
        shot = gain / max(min(matchup.volley_guns, vessel.gunners), 1) / max(plan.gunnery, 0.01)
        support = HELP_SHARE * max(shot, notes.mend) * (MORALE_SHARE if orders.push else 1.0)
        if cover + abs(lead) * LEAD_SWING * vessel.ratings[CAPTAIN].lookout - support >= best:
            orders.lookout = CAPTAIN
    elif outlook.idle[CAPTAIN] > 0 and best > 0 and vessel.ratings[CAPTAIN].lookout > vessel.ratings[slot].lookout:
        orders.lookout = CAPTAIN
    orders.hang_back = lead < 0


@leaf
def order_rigger(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders, choice: Choice) -> None:
    extra = choice.rigged_worth - choice.worth
    slot = best_worker(outlook, plans.commands[outlook.me].riggers) if extra > 1e-4 else NOBODY
    if slot != NOBODY:
        worth = plans.chart.vessels[outlook.me].ratings[slot].rigging * extra
        if worth > last_hand_worth(plans, notes, outlook, workers(plans, outlook), choice.gain):
            assign_one(outlook, orders, Job.RIG, slot)


@leaf
def order_full_speed(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders) -> None:
    """In a chase. The extra spaces cannot be declined and last two turns, so there must be room for them."""
    chart, plan, quarry = plans.chart, main_plan(plans, notes, outlook), notes.minds[outlook.me].quarry
    vessel, other = chart.vessels[outlook.me], chart.vessels[quarry]
    distance = distance_to(plans, outlook, quarry)
    out_of_reach = distance > max(vessel.longest_range + vessel.speed, other.longest_range + other.speed)
    chasing = distance > plan.range + vessel.speed and (out_of_reach or notes.minds[outlook.me].pressure > 0)
    if vessel.speed > 0 and (plan.flees or (chasing and distance > 2 * chart.surge + vessel.speed)):
        assign_one(outlook, orders, Job.FULL_SPEED, idle_officer(plans, outlook))


@leaf
def order_brace(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders, gain: float) -> None:
    """Unless the officer is worth more at a gun."""
    slot = idle_officer(plans, outlook)
    if slot != NOBODY and not outlook.braced:
        worth = BRACE_AC * cover_worth(plans, notes, outlook)
        if worth > 0 and worth >= last_hand_worth(plans, notes, outlook, workers(plans, outlook), gain):
            assign_one(outlook, orders, Job.BRACE, slot)


@kernel
def order_support(
    plans: Plans, notes: Notes, outlook: Outlook, orders: Orders, floor: float, captain_too: bool
) -> None:
    """Spare hands Help where that adds more than `floor`. So does the captain, or else raises morale."""
    spares = plans.commands[outlook.me].spares
    while not outlook.pushed:
        slot = best_idle(outlook, spares, False)
        position = _most_helped(notes, orders, floor, False) if slot != NOBODY else NOBODY
        if position == NOBODY:
            break
        _single_out(notes, orders, position).helper = slot
        outlook.idle[slot] -= 1
    if not captain_too or outlook.idle[CAPTAIN] == 0:
        return
    unhelped = NOBODY if outlook.pushed else _most_helped(notes, orders, 0.0, False)
    anyone = _most_helped(notes, orders, -1.0, True)
    if unhelped != NOBODY and notes.support[unhelped] >= MORALE_SHARE * notes.support[anyone]:
        _single_out(notes, orders, unhelped).helper = CAPTAIN
    elif anyone != NOBODY:
        orders.items[anyone].morale = True
    outlook.idle[CAPTAIN] -= int(anyone != NOBODY)


@leaf
def _single_out(notes: Notes, orders: Orders, position: int) -> Order:
    """Support goes to an order's first hand, so the rest get an order of their own, and may have some too."""
    order = orders.items[position]
    if order.hands > 1:
        notes.support[orders.count] = notes.support[position]
        add_order(orders, order.job, order.slot, order.hands - 1, order.battery, order.target)
        order.hands = 1
    return order


@leaf
def _most_helped(notes: Notes, orders: Orders, floor: float, helped_too: bool) -> int:
    best = NOBODY
    for position in range(orders.count):
        order = orders.items[position]
        rolls = order.job == Job.FIRE or order.job == Job.READY or order.job == Job.REPAIR
        if (
            rolls
            and order.slot != CAPTAIN
            and notes.support[position] > floor
            and (helped_too or order.helper == NOBODY)
        ):
            best, floor = position, notes.support[position]
    return best
