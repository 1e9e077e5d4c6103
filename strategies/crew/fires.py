"""Hands fight a fire when that saves more than they would do elsewhere (X4)."""

from simulator.core.jit.kernels import leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.orders import CAPTAIN, Job
from strategies.crew.boarding import skills_of
from strategies.crew.hands import HELP_SHARE, assign, best_idle, last_hand_worth, shot_worth, workers
from strategies.levers import Lever
from strategies.planning.plans import between
from strategies.situation import Situation, distance_to, may, weight

HORIZON = 4  # rounds of burning that count
RELIT = 0.7  # the share of turns on which an enemy within reach fires the broadside that may light it again
DIRE = 5.0  # times the worth, where the fire alone is about to sink the ship
HELM = 1.0  # volleys that it costs to leave the helm
MOST_HANDS = 4


@leaf
def _worth_of_dousing(situation: Situation) -> float:
    suffered, other = situation.observation.suffered[situation.me], situation.summary.vessels[situation.quarry]
    saved = min(suffered.burn_to_come, HORIZON * suffered.burn)
    is_near = distance_to(situation, situation.quarry) <= other.longest_range + other.speed
    saved *= 1 - RELIT * is_near * between(situation.plans, situation.quarry, situation.me).ignites
    is_dire = 2 * suffered.burn >= situation.ship.hull - situation.vessel.surrender_at
    return saved * situation.plan.hull_rate * (DIRE if is_dire else 1.0) * weight(situation, Lever.DOUSE)


@rare
def fight_fires(situation: Situation, moved: bool) -> None:
    """They try in turn, and those who are not needed keep their action. After the move, any who are idle will do."""
    observation, worth = situation.observation, _worth_of_dousing(situation)
    if worth == 0 or not may(situation, Job.DOUSE):
        return
    is_near = distance_to(situation, situation.quarry) <= situation.vessel.longest_range + situation.vessel.speed
    gain = situation.matchup.broadside * situation.plan.dealt_rate * (is_near and not moved)
    support = HELP_SHARE * max(shot_worth(situation, gain), situation.memory.mend)
    has_captain = observation.idle[CAPTAIN] > 0 and not observation.captain_works
    if has_captain and worth * skills_of(situation, CAPTAIN).dousing > support:
        assign(situation, Job.DOUSE, CAPTAIN, 1, 0, 0)
    for _ in range(MOST_HANDS):
        slot = best_idle(situation, situation.captain_plan.carpenters, observation.captain_works)
        hands = workers(situation) - int(not moved and not observation.anchored)
        cost = last_hand_worth(situation, hands, gain) if hands > 0 else HELM
        if slot == NOBODY or worth * skills_of(situation, slot).dousing <= cost:
            return
        assign(situation, Job.DOUSE, slot, 1, 0, 0)
