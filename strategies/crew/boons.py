"""Decides when a boon is worth its caster's action."""

from simulator.core.jit.kernels import leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.observation import BOONS, CONCENTRATES
from simulator.core.protocol.orders import Job
from simulator.core.protocol.summary import CrewSkills
from strategies.crew.boarding import skills_of
from strategies.crew.hands import assign, shot_worth
from strategies.situation import Situation, distance_to

BOWSHOT = 3  # spaces
LEAST_SHOT = 0.2  # volleys; what a roll is taken to be worth aboard a ship that has few guns or none


@leaf
def best_boon(situation: Situation, skills: CrewSkills, armed: int, deck: int) -> tuple[int, float]:
    """Returns a hand's best boon, or NOBODY, and its worth. None is cast over another, or before blows are near."""
    best, most, reach = NOBODY, 0.0, max(situation.vessel.longest_range, BOWSHOT) + situation.vessel.speed
    is_near = situation.side.foes[deck] > 0 or distance_to(situation, situation.quarry) <= reach
    for skill in range(skills.boon_count if is_near and not armed & CONCENTRATES else 0):
        if (armed >> BOONS + skill) & 1 and skills.boons[skill] > most:
            best, most = skill, skills.boons[skill]
    return best, most * max(shot_worth(situation, situation.matchup.broadside * situation.plan.dealt_rate), LEAST_SHOT)


@rare
def bestow_boons(situation: Situation, floor: float) -> None:
    """Has one of the ship's own hands cast a boon, if it is worth more than `floor`."""
    observation = situation.observation
    for slot in range(situation.vessel.slot_count):
        if observation.idle[slot] > 0:
            skill, worth = best_boon(situation, skills_of(situation, slot), observation.armed[slot], situation.me)
            if worth > floor:
                assign(situation, Job.BOON, slot, 1, 0, situation.me).skill = skill
                for other in range(situation.vessel.slot_count):
                    observation.armed[other] |= CONCENTRATES  # since this one may leave nobody for another
                return
