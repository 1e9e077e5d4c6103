"""Healing: at once for a player who is down, and for the wounded when a healer has nothing better to do."""

from simulator.core import limits
from simulator.core.jit.kernels import leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.orders import Job
from simulator.core.protocol.summary import CrewSkills
from strategies.crew.boarding import skills_of
from strategies.crew.hands import assign
from strategies.situation import Situation


@leaf
def best_healing(skills: CrewSkills, armed: int) -> tuple[int, float]:
    """Of those with uses left, and its mean; or NOBODY."""
    best, most = NOBODY, 0.0
    for skill in range(skills.heal_count):
        if (armed >> limits.SKILLS + skill) & 1 and skills.heals[skill] > most:
            best, most = skill, skills.heals[skill]
    return best, most


@rare
def tend_wounded(situation: Situation, down_only: bool) -> None:
    observation = situation.observation
    for slot in range(situation.vessel.slot_count):
        if observation.idle[slot] == 0:
            continue
        skill, amount = best_healing(skills_of(situation, slot), observation.armed[slot])
        hands = min(observation.idle[slot], observation.down if down_only else int(observation.worst_wound >= amount))
        if skill != NOBODY and hands > 0:
            assign(situation, Job.HEAL, slot, hands, 0, situation.me).skill = skill
            observation.down -= hands if down_only else 0
            observation.worst_wound -= 0 if down_only else int(amount)
