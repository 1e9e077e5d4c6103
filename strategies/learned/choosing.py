"""A learning captain looks at the fight, and sets its stance and levers."""

from simulator.core.jit.kernels import kernel, leaf
from simulator.core.jit.records import NOBODY
from simulator.core.random_numbers import randrange
from strategies.learned.inputs import take_in
from strategies.learned.standoffs import contact_range, count_lull, discount, impatience, open_stances
from strategies.levers import LEVERS, STANCE, USUAL, Lever
from strategies.memory import Errand, Memory
from strategies.network import FIRST_STANCE, VALUE, activate, find_logits, output, softmax
from strategies.notebook import LOOKS, Look
from strategies.planning.plans import Plans
from strategies.situation import Situation, distance_to

LEAN = 3.0  # added to a logit
GRAINS = 1 << 24  # of a random number from 0 to 1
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
def begin_choosing(plans: Plans, memory: Memory, me: int) -> None:
    """While learning, some fights are spent leaning to one stance. Many pay only if they are kept for some turns."""
    rng, state, policy = memory.captains.rng, memory.captains.states[me], plans.policies[me]
    state.harm = state.lull = 0
    state.leaning, state.leans_once = NOBODY, False
    for lever in range(LEVERS):
        state.settings[lever] = USUAL
    if policy.leaning_share > 0 and randrange(rng, GRAINS) < policy.leaning_share * GRAINS:
        state.leaning, state.lean = FIRST_STANCE + randrange(rng, plans.captain_plans[me].phases), LEAN


@kernel
def choose(situation: Situation, opening: bool) -> None:
    """Before initiative if `opening`, and otherwise as the turn starts."""
    state, notebook, policy = situation.state, situation.memory.notebook, situation.plans.policies[situation.me]
    if not opening:
        count_lull(situation)
    moment = OPENING if opening else ~OPENING
    at_hand = _at_hand(situation) & moment
    for lever in range(LEVERS):
        state.settings[lever] = USUAL if (moment >> lever) & 1 else state.settings[lever]
    if at_hand == 0:
        return
    noted = policy.learning and notebook.count < LOOKS
    look, activity = notebook.looks[notebook.count if noted else LOOKS], situation.memory.activity
    look.stances = open_stances(situation)
    take_in(situation, opening, look.inputs)
    activate(policy.network, look.inputs, activity)
    for lever in range(LEVERS):
        look.chosen[lever] = NOBODY
        if (at_hand >> lever) & 1:
            state.settings[lever] = _pick(situation, look, lever)
    look.chosen[STANCE] = NOBODY
    if not opening:
        state.phase = _pick(situation, look, STANCE)
        state.impatience = impatience(situation)
    if noted:
        look.engagement, look.combatant = notebook.engagement, situation.me
        look.leaning, look.lean = state.leaning, state.lean
        look.value, look.discount = output(policy.network, activity, VALUE), 1.0 if opening else discount(situation)
        notebook.count += 1
    if state.leans_once and not opening:
        state.leaning, state.leans_once = NOBODY, False


@leaf
def _pick(situation: Situation, look: Look, choice: int) -> int:
    state, activity, policy = situation.state, situation.memory.activity, situation.plans.policies[situation.me]
    options = find_logits(policy.network, activity, choice, look.stances, state.leaning, state.lean)
    softmax(activity, options, policy.sharpness)
    left, option = randrange(situation.memory.captains.rng, GRAINS) / GRAINS, 0
    for each in range(options):
        option += (each - option) * ((left >= 0) & (activity.chances[each] > 0))  # a branch here is never foreseen
        left -= activity.chances[each]
    look.chosen[choice], look.chances[choice] = option, activity.chances[option]
    return option


@leaf
def _at_hand(situation: Situation) -> int:
    """A bit for each choice that could matter now. The others would only add noise to what is learned."""
    vessel = situation.vessel
    distance, side = distance_to(situation, situation.quarry), situation.side
    idle = (distance > contact_range(situation)) * CLOSE_ACTION
    idle |= (situation.ship.hull == vessel.hull) << Lever.REPAIRS.value
    idle |= (side.foes[situation.me] == 0) << Lever.REPEL.value
    idle |= (side.enemy_count < 2) * ((1 << Lever.TARGET.value) | (1 << Lever.GOAL.value))
    idle |= (situation.state.errand != Errand.GUARD) << Lever.GUARD.value
    idle |= (not situation.observation.conditions[situation.me].may_push) << Lever.PUSH.value
    idle |= (situation.observation.suffered[situation.me].burn == 0) << Lever.DOUSE.value
    if situation.summary.stations:
        idle |= (distance > vessel.speed + 3) << Lever.BOARD.value
    return (situation.captain_plan.levers & ~idle) | (1 << STANCE)
