"""Which hands are free, and what one more would be worth."""

from strategies.bridge import Bridge, may
from strategies.compiled import NOBODY, leaf
from strategies.orders import CAPTAIN, Job, Order, add_order
from strategies.plans import Rank

HELP_SHARE = 0.4  # about what advantage adds to a shot or a repair


@leaf
def can_spare(bridge: Bridge, slot: int, captain_too: bool) -> bool:
    return bridge.outlook.idle[slot] > 0 and (slot != CAPTAIN or captain_too)


@leaf
def best_idle(bridge: Bridge, rank: Rank, captain_too: bool) -> int:
    """The first slot of a rank that has a hand to spare, or NOBODY."""
    for position in range(rank.count):
        slot = rank.slots[position]
        if can_spare(bridge, slot, captain_too):
            return slot
    return NOBODY


@leaf
def best_worker(bridge: Bridge, rank: Rank) -> int:
    return best_idle(bridge, rank, bridge.outlook.captain_works)


@leaf
def workers(bridge: Bridge) -> int:
    """Idle hands who may man a station."""
    count = 0
    for slot in range(int(not bridge.outlook.captain_works), bridge.vessel.slot_count):
        count += bridge.outlook.idle[slot]
    return count


@leaf
def idle_officer(bridge: Bridge) -> int:
    return best_idle(bridge, bridge.command.officers, True)


@leaf
def assign(bridge: Bridge, job: Job, slot: int, hands: int, battery: int, target: int) -> Order:
    bridge.outlook.idle[slot] -= hands
    return add_order(bridge.orders, job, slot, hands, battery, target)


@leaf
def assign_one(bridge: Bridge, job: Job, slot: int) -> None:
    """For a job that needs no weapon or target. Does nothing for NOBODY, or if the doctrine goes without it."""
    if slot != NOBODY and may(bridge, job):
        assign(bridge, job, slot, 1, 0, 0)


@leaf
def damage_taken(bridge: Bridge) -> int:
    return bridge.vessel.hull - bridge.ship.hull


@leaf
def repair_worth(bridge: Bridge) -> float:
    """Of the next carpenter. A captain out of patience thinks less of mending, and none mends with the kill at hand."""
    plan = bridge.plan
    if bridge.outlook.carpenters_left <= 0 or not may(bridge, Job.REPAIR):
        return 0.0
    worth = min(bridge.command.usual_repair, damage_taken(bridge) / 2) * plan.hull_rate * plan.repairs
    return worth * (
        0.1 if bridge.enemy.hull < bridge.matchup.broadside else (1.0, 0.5, 0.33, 0.25)[bridge.mind.pressure]
    )


@leaf
def carpenters_needed(bridge: Bridge) -> int:
    """Enough to be fairly sure of a whole hull."""
    if bridge.notes.mend == 0:
        return 0
    return min(int(1.5 * damage_taken(bridge) / bridge.command.usual_repair) + 2, bridge.outlook.carpenters_left)


@leaf
def shot_worth(bridge: Bridge, gain: float) -> float:
    """Of one gunner, on a turn when the guns together are worth `gain`."""
    return gain * bridge.plan.gunner_share


@leaf
def last_hand_worth(bridge: Bridge, hands: int, gain: float) -> float:
    """What the last of so many hands would do, on a turn when the guns are expected to be worth `gain`."""
    guns = bridge.matchup.volley_guns if gain > 0 else 0
    shot, mend = shot_worth(bridge, gain), bridge.notes.mend
    if hands <= guns:
        return max(shot, mend)
    carpenters = carpenters_needed(bridge)
    helping = HELP_SHARE * shot if bridge.chart.stations and hands <= 2 * guns + carpenters else 0.0
    return max(helping, mend if hands <= guns + carpenters else 0.0)


@leaf
def order_repairs(bridge: Bridge) -> None:
    needed, slot = carpenters_needed(bridge), best_worker(bridge, bridge.command.carpenters)
    while needed > 0 and slot != NOBODY and bridge.vessel.ratings[slot].repair > 0:
        hands = min(needed, bridge.outlook.idle[slot])
        bridge.notes.support[bridge.orders.count] = HELP_SHARE * bridge.notes.mend
        assign(bridge, Job.REPAIR, slot, hands, 0, 0)
        needed -= hands
        slot = best_worker(bridge, bridge.command.carpenters)
