"""Which hands are free, and what one more would be worth."""

from strategies.chart import between
from strategies.compiled import NOBODY, leaf
from strategies.notes import Notes, main_plan
from strategies.orders import CAPTAIN, Job, Order, Orders, add_order
from strategies.outlook import Outlook
from strategies.plans import Plans, Rank

HELP_SHARE = 0.4  # about what advantage adds to a shot or a repair


@leaf
def best_idle(outlook: Outlook, rank: Rank, captain_too: bool) -> int:
    """The first slot of a rank that has a hand to spare, or NOBODY."""
    for position in range(rank.count):
        slot = rank.slots[position]
        if outlook.idle[slot] > 0 and (slot != CAPTAIN or captain_too):
            return slot
    return NOBODY


@leaf
def best_worker(outlook: Outlook, rank: Rank) -> int:
    return best_idle(outlook, rank, outlook.captain_works)


@leaf
def workers(plans: Plans, outlook: Outlook) -> int:
    """Idle hands who may man a station."""
    count = outlook.idle[CAPTAIN] if outlook.captain_works else 0
    for slot in range(1, plans.chart.vessels[outlook.me].slot_count):
        count += outlook.idle[slot]
    return count


@leaf
def idle_officer(plans: Plans, outlook: Outlook) -> int:
    rank, vessel = plans.commands[outlook.me].spares, plans.chart.vessels[outlook.me]
    for position in range(rank.count):
        slot = rank.slots[position]
        if outlook.idle[slot] > 0 and vessel.ratings[slot].officer:
            return slot
    return NOBODY


@leaf
def assign(outlook: Outlook, orders: Orders, job: Job, slot: int, hands: int, battery: int, target: int) -> Order:
    outlook.idle[slot] -= hands
    return add_order(orders, job, slot, hands, battery, target)


@leaf
def assign_one(outlook: Outlook, orders: Orders, job: Job, slot: int) -> None:
    """For a job that needs no weapon or target. Does nothing for NOBODY."""
    if slot != NOBODY:
        assign(outlook, orders, job, slot, 1, 0, 0)


@leaf
def damage_taken(plans: Plans, outlook: Outlook) -> int:
    return plans.chart.vessels[outlook.me].hull - outlook.sightings[outlook.me].hull


@leaf
def repair_worth(plans: Plans, notes: Notes, outlook: Outlook) -> float:
    """Of the next carpenter. A captain out of patience thinks less of mending and more of shooting."""
    if outlook.carpenters_left <= 0:
        return 0.0
    plan = main_plan(plans, notes, outlook)
    restored = min(plans.commands[outlook.me].usual_repair, damage_taken(plans, outlook) / 2)
    return restored * plan.hull_rate * plan.repairs / (1 + notes.minds[outlook.me].pressure)


@leaf
def carpenters_needed(plans: Plans, outlook: Outlook, mean: float) -> int:
    """Enough to be fairly sure of a whole hull."""
    damage = damage_taken(plans, outlook)
    if damage == 0 or mean <= 0:
        return 0
    return min(int(1.5 * damage / mean) + 2, outlook.carpenters_left)


@leaf
def last_hand_worth(plans: Plans, notes: Notes, outlook: Outlook, hands: int, gain: float) -> float:
    """What the last of so many hands would do, on a turn when the guns are expected to be worth `gain`."""
    chart, plan = plans.chart, main_plan(plans, notes, outlook)
    matchup = between(chart, outlook.me, notes.minds[outlook.me].quarry)
    guns = matchup.volley_guns if gain > 0 else 0
    shot = gain / max(min(guns, chart.vessels[outlook.me].gunners), 1) / max(plan.gunnery, 0.01)
    mend = notes.mend
    if hands <= guns:
        return max(shot, mend)
    carpenters = carpenters_needed(plans, outlook, plans.commands[outlook.me].usual_repair) if mend > 0 else 0
    helping = HELP_SHARE * shot if chart.stations and hands <= 2 * guns + carpenters else 0.0
    return max(helping, mend if hands <= guns + carpenters else 0.0)


@leaf
def order_repairs(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders) -> None:
    vessel, rank = plans.chart.vessels[outlook.me], plans.commands[outlook.me].carpenters
    slot = best_worker(outlook, rank)
    needed = carpenters_needed(plans, outlook, vessel.ratings[slot].repair) if slot != NOBODY else 0
    if main_plan(plans, notes, outlook).repairs == 0:
        return
    while needed > 0 and slot != NOBODY and vessel.ratings[slot].repair > 0:
        hands = min(needed, outlook.idle[slot])
        notes.support[orders.count] = HELP_SHARE * notes.mend
        assign(outlook, orders, Job.REPAIR, slot, hands, 0, 0)
        needed -= hands
        outlook.carpenters_left -= hands
        slot = best_worker(outlook, rank)
