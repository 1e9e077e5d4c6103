"""A learning captain looks at the fight, and sets its stance and levers."""

from simulator.core.jit.kernels import kernel, leaf
from simulator.core.jit.records import NOBODY
from simulator.core.jit.vectors import load
from simulator.core.protocol.orders import Job
from simulator.core.protocol.summary import has_job
from simulator.core.random_numbers import randrange
from strategies.levers import LEVERS, SETTINGS, USUAL, Lever
from strategies.memory import Errand, Memory
from strategies.movement.move_cache import prefetch_stance
from strategies.network import (
    FIRST_SLOPE,
    FIRST_STANCE,
    SLOPES,
    VALUE,
    begin_activating,
    end_activating,
    find_chances,
    list_options,
    output,
)
from strategies.planning.plans import Plans
from strategies.policy.inputs import take_in, take_in_shot_odds
from strategies.policy.luck import pass_luck_on, weigh_luck
from strategies.policy.standoffs import contact_range, count_lull, discount, impatience, open_stances
from strategies.rollout_buffer import SAMPLES, Sample
from strategies.situation import GRAINS, Situation, distance_to, slips

LEAN = 3.0  # added to a logit
OPENING = sum(1 << lever for lever in (Lever.LOOKOUT, Lever.LEAD, Lever.PUSH))
CLOSE_ACTION = OPENING | sum(
    1 << lever
    for lever in (
        Lever.ANCHOR,
        Lever.AMBUSH,
        Lever.HOLD_FIRE,
        Lever.BRACE,
        Lever.BOARD,
        Lever.PEOPLE,
        Lever.SPARE,
        Lever.LOADS,
    )
)


@leaf
def begin_choosing(plans: Plans, memory: Memory, me: int, engagement: int) -> None:
    """Resets a captain. In training some fights lean to one stance, since many pay only if kept for some turns."""
    rng, state, policy = memory.captains.rng, memory.captains.states[me], plans.policies[me]
    state.harm = state.lull = state.last_impatience = 0
    state.leaning = NOBODY
    state.member, state.last_sample = engagement % max(policy.members, 1), NOBODY
    if policy.leaning_share > 0 and randrange(rng, GRAINS) < policy.leaning_share * GRAINS:
        state.leaning, state.lean = FIRST_STANCE + randrange(rng, plans.captain_plans[me].phases), LEAN


@kernel
def choose(situation: Situation, opening: bool) -> None:
    """Sets the levers before initiative if `opening`, and otherwise the stance and levers as the turn starts."""
    state, rollouts, policy = situation.state, situation.memory.rollouts, situation.plans.policies[situation.me]
    if not opening:
        count_lull(situation)
    moment = OPENING if opening else ~OPENING
    levers, stances = _at_hand(situation) & moment, 0 if opening else open_stances(situation)
    for lever in range(LEVERS):
        state.settings[lever] = USUAL if (moment >> lever) & 1 else state.settings[lever]
    if levers | stances == 0:
        return
    recorded = policy.learning and rollouts.count < SAMPLES
    sample, activity = rollouts.samples[rollouts.count] if recorded else rollouts.unrecorded, situation.memory.activity
    sample.levers, sample.stances, network = levers, stances, policy.networks[state.member]
    prefetch_stance(situation, 0, 0)
    if not opening:
        prefetch_stance(situation, state.stage, state.last_impatience)
    take_in(situation, opening, sample.inputs)
    begin_activating(network, sample.inputs, activity)
    take_in_shot_odds(situation, sample.inputs)
    end_activating(network, sample.inputs, activity)
    list_options(activity, levers, stances)
    find_chances(network, activity, state.leaning, state.lean, policy.inverse_temperature)
    for first in range(0, activity.settings, SETTINGS):
        state.settings[activity.rows[first] // SETTINGS] = _pick(situation, sample, first, SETTINGS)
    if not opening:
        stance = _pick(situation, sample, activity.settings, activity.options - activity.settings)
        if slips(situation):
            stance = randrange(situation.memory.captains.rng, activity.options - activity.settings)
        state.phase = activity.rows[activity.settings + stance] - FIRST_STANCE
        state.impatience = impatience(situation)
        state.stage, state.last_impatience = state.phase, state.impatience
    if recorded:
        sample.engagement, sample.combatant = rollouts.engagement, situation.me
        sample.leaning, sample.lean = state.leaning, state.lean
        sample.value = output(network, load(activity.hidden), VALUE)
        sample.discount = 1.0 if opening else discount(situation)
        for slope in range(SLOPES):
            sample.slopes[slope] = output(network, load(activity.hidden), FIRST_SLOPE + slope)
        pass_luck_on(situation.plans, situation.memory, situation.observation, situation.me, rollouts.count)
        rollouts.count += 1
    elif situation.plans.sides == 2:
        weigh_luck(situation.plans, situation.memory, situation.observation, situation.me, network)


@leaf
def _pick(situation: Situation, sample: Sample, first: int, options: int) -> int:
    """Draws one of so many listed options, and returns its place counted from `first`."""
    chances, choice = situation.memory.activity.chances, first // SETTINGS
    left, option = randrange(situation.memory.captains.rng, GRAINS) / GRAINS, 0
    for each in range(options):
        option += (each - option) * ((left >= 0) & (chances[first + each] > 0))  # a branch here is never foreseen
        left -= chances[first + each]
    sample.chosen[choice], sample.chances[choice] = option, chances[first + option]
    return option


@leaf
def _at_hand(situation: Situation) -> int:
    """Returns a bit for each lever that could matter now. The others would only add noise to what is learned."""
    vessel = situation.vessel
    distance, side = distance_to(situation, situation.quarry), situation.side
    idle = (distance > contact_range(situation)) * CLOSE_ACTION
    idle |= (situation.ship.hull == vessel.hull) << Lever.REPAIRS.value
    idle |= (side.foes[situation.me] == 0) << Lever.REPEL.value
    idle |= (side.enemy_count < 2) * ((1 << Lever.TARGET.value) | (1 << Lever.GOAL.value))
    idle |= (situation.state.errand != Errand.GUARD) << Lever.GUARD.value
    idle |= (not situation.observation.conditions[situation.me].may_push) << Lever.PUSH.value
    idle |= (situation.observation.suffered[situation.me].burn == 0) << Lever.DOUSE.value
    if has_job(situation.summary, Job.CROSS):
        idle |= (distance > vessel.speed + 3) << Lever.BOARD.value
    return situation.captain_plan.levers & ~idle
