"""Estimates the odds of a fight between people."""

from simulator.core.jit.kernels import kernel, leaf
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.observation import ONLY_ARMED
from simulator.core.protocol.orders import Job
from simulator.core.protocol.summary import CrewSkills, has_job
from strategies.planning.plans import Plans, between

SAME_DECK = -1  # in place of feet
HULL = 0  # in place of the people aimed at
UNLIMITED_ONLY = 0  # in place of the attacks that have uses left
HITS_IN_A_TURN = 0.65  # about the chance of at least one
NEVER = 1e9  # as boarding odds


@kernel
def best_blow(
    plans: Plans, me: int, skills: CrewSkills, armed: int, enemy: int, feet: int, foes: int, in_a_melee: bool
) -> tuple[int, float]:
    """Returns the best of a hand's attacks that reach `feet`, or NOBODY, and its mean damage.

    `foes` are the people on the deck at which it is aimed, or HULL. Where friends stand among them it is `in_a_melee`.
    """
    best, most = NOBODY, 0.0
    for skill in range(skills.attack_count):
        blow = plans.summary.vessels[me].blows[skills.attacks[skill]]
        harm = between(plans, me, enemy).blows[skills.attacks[skill]]
        catches = (blow.catches + 1) // 2 if in_a_melee else blow.catches
        times = min(catches, max(foes, 1)) if catches else blow.rolls or skills.attack_rolls
        damage = times * (harm.to_hull if foes == HULL else harm.to_people)
        damage += skills.once_a_turn * HITS_IN_A_TURN * (damage > 0 and catches == 0)
        in_reach = feet == SAME_DECK or 0 < blow.feet >= feet
        if in_reach and damage > most and ((armed >> skill) & 1 or not (blow.limited or armed & ONLY_ARMED)):
            best, most = skill, damage
    return best, most


@leaf
def steady_damage(plans: Plans, me: int, skills: CrewSkills, enemy: int) -> float:
    """Returns the damage that a hand deals on each turn of a long deck fight."""
    return best_blow(plans, me, skills, UNLIMITED_ONLY, enemy, SAME_DECK, 1, False)[1]


@leaf
def fighting_odds(plans: Plans, me: int, enemy: int, hit_points: float, damage: float, defenders: int) -> float:
    """Returns a party's strength over the defenders', each being hit points times damage. Defenders strike first."""
    vessel = plans.summary.vessels[enemy]
    their_damage = defenders * between(plans, enemy, me).melee
    their_hit_points = defenders * vessel.hit_points / max(vessel.hands, 1)
    left = max(1 - their_damage / max(hit_points, 1), 0.05) if has_job(plans.summary, Job.CROSS) else 1.0
    return hit_points * damage * left * left / max(their_hit_points * their_damage, 1e-6)


@leaf
def share_across(skills: CrewSkills) -> float:
    """Returns the share of such hands who get to the other deck in time to count, which is within two tries."""
    return skills.crossing * (2 - skills.crossing)


def odds_at_outset(plans: Plans, me: int, enemy: int) -> float:
    """Returns the odds for all who could board, or 0: the independents or, where crews cross alongside, all but one."""
    vessel, other = plans.summary.vessels[me], plans.summary.vessels[enemy]
    if other.creature:
        return 0.0
    hit_points = damage = 0.0
    for slot in range(vessel.slot_count):
        skills = vessel.crew_skills[slot]
        if has_job(plans.summary, Job.CROSS) or skills.independent:
            hands = skills.hands * ((vessel.hands - 1) / vessel.hands if has_job(plans.summary, Job.CROSS) else 1)
            hands *= share_across(skills)
            hit_points += hands * skills.hp
            damage += hands * steady_damage(plans, me, skills, enemy)
    return fighting_odds(plans, me, enemy, hit_points, damage, other.hands)
