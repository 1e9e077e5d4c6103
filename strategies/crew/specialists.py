"""Keeps healers, archers and casters from the watch and the sails when they will be wanted later in the turn."""

from simulator.core.jit.kernels import leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.orders import CAPTAIN, Job
from simulator.core.rulebook import FEET_A_SPACE
from strategies.crew.boarding import best_strike, skills_of
from strategies.crew.boons import best_boon
from strategies.crew.hands import workers
from strategies.crew.healers import best_healing
from strategies.crew.techniques import best_technique
from strategies.situation import Situation, may

BADLY_HURT = 3  # times what one healing restores
TELLING = 0.35  # volleys; more than a lookout or a rigger is likely to be worth


@rare
def keep_specialists(situation: Situation) -> None:
    """Sets aside the specialists to be used. One hand is left to steer, if the ship can move and no player is down."""
    observation, captain_plan = situation.observation, situation.captain_plan
    down, can_move = observation.down * captain_plan.has_healers, situation.vessel.speed > 0 and not observation.stuck
    spare = workers(situation) - observation.kept - int(can_move and may(situation, Job.STEER))
    for slot in range(situation.vessel.slot_count):
        if observation.idle[slot] == 0:
            continue
        works, hands = slot != CAPTAIN or observation.captain_works, 0
        healing, amount = best_healing(skills_of(situation, slot), observation.armed[slot], False)
        has_patient = healing != NOBODY and observation.worst_wound >= BADLY_HURT * amount
        if down > 0 and healing != NOBODY:
            hands = min(observation.idle[slot], down)
            down -= hands
        elif (
            has_patient or worth_in_person(situation, slot, FEET_A_SPACE * situation.vessel.speed) > TELLING * can_move
        ):
            hands = min(observation.idle[slot], max(spare, 0)) if works else 1
        observation.idle[slot] -= hands
        observation.kept += hands * works
        spare -= hands * works


@leaf
def worth_in_person(situation: Situation, slot: int, closing: int) -> float:
    observation, skills, worth = situation.observation, skills_of(situation, slot), 0.0
    if situation.captain_plan.has_archers:
        worth = best_strike(situation, skills, observation.armed[slot], situation.me, closing)[0]
    if situation.captain_plan.has_boons:
        worth = max(worth, best_boon(situation, skills, observation.armed[slot], situation.me)[1])
    if situation.captain_plan.has_casters:
        worth = max(worth, best_technique(situation, skills, situation.me, observation.energy[slot])[0])
    return worth


@rare
def has_telling_blow(situation: Situation) -> bool:
    """Returns whether an idle hand has an attack or technique worth more than `TELLING` from where the ship lies."""
    for slot in range(situation.vessel.slot_count):
        if situation.observation.idle[slot] > 0 and worth_in_person(situation, slot, 0) > TELLING:
            return True
    return False
