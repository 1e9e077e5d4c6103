"""Orders healing and first aid.

A player who is down is healed at once, and the wounded when a healer has nothing better to do. Without a healer,
one whom the next death save could kill is tended before the guns are manned, and others by a spare hand.
"""

from simulator.core.jit.kernels import leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.observation import HEALS
from simulator.core.protocol.orders import Job
from simulator.core.protocol.summary import CrewSkills
from strategies.crew.boarding import skills_of
from strategies.crew.hands import assign
from strategies.situation import Situation


@leaf
def best_healing(skills: CrewSkills, armed: int, own: bool) -> tuple[int, float]:
    """Returns a hand's best heal for others or of their `own`, or NOBODY, and the mean that it restores."""
    best, most = NOBODY, 0.0
    for skill in range(skills.heal_count):
        is_own = (skills.own_heals >> skill) & 1 == 1
        if (armed >> HEALS + skill) & 1 and is_own == own and skills.heals[skill] > most:
            best, most = skill, skills.heals[skill]
    return best, most


@rare
def tend_wounded(situation: Situation, down_only: bool) -> None:
    observation = situation.observation
    for slot in range(situation.vessel.slot_count):
        if observation.idle[slot] == 0:
            continue
        skill, amount = best_healing(skills_of(situation, slot), observation.armed[slot], False)
        hands = min(observation.idle[slot], observation.down if down_only else int(observation.worst_wound >= amount))
        if skill != NOBODY and hands > 0:
            assign(situation, Job.HEAL, slot, hands, 0, situation.me).skill = skill
            observation.down -= hands if down_only else 0
            observation.dying -= hands if down_only else 0
            observation.failing -= hands if down_only else 0
            observation.worst_wound -= 0 if down_only else int(amount)
        elif not down_only:
            skill = best_healing(skills_of(situation, slot), observation.armed[slot], True)[0]
            if skill != NOBODY:
                assign(situation, Job.HEAL, slot, 1, 0, situation.me).skill = skill
    for _ in range(observation.failing if down_only else observation.dying):
        medic, rank, most = NOBODY, situation.captain_plan.spares, 0.0
        for position in range(rank.count):
            slot = rank.slots[position]
            if observation.idle[slot] > 0 and skills_of(situation, slot).medicine > most:
                medic, most = slot, skills_of(situation, slot).medicine
        if medic != NOBODY:
            assign(situation, Job.STABILISE, medic, 1, 0, situation.me)
            observation.dying -= 1
