"""Holds the entry points at which the engine asks a captain for orders."""

from simulator.core.grid import steps
from simulator.core.jit.kernels import apart, kernel, leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.observation import Mood, Observation
from simulator.core.protocol.orders import CAPTAIN, Job, Moment, Orders
from simulator.core.protocol.summary import Move, has_job
from simulator.core.random_numbers import randrange
from strategies.baselines import random_orders
from strategies.baselines.hold import fire_at_nearest, hold_course
from strategies.creature import hunt, use_weapons
from strategies.crew.boarding import may_board, repel_boarders, send_boarders, skirmish, will_board
from strategies.crew.boons import bestow_boons
from strategies.crew.fires import fight_fire
from strategies.crew.gunnery import aim_along_move, aim_ambush, aim_at_end, aim_now, clear_aims, man_guns
from strategies.crew.hands import order_repairs, repair_worth, spare_hand_worth, workers
from strategies.crew.healers import tend_wounded
from strategies.crew.independents import change_decks, keep_guns_for_boarders, use_action
from strategies.crew.posts import keep_back, man_gun_posts, man_repair_posts, man_sailing_posts, posted_to
from strategies.crew.specialists import keep_specialists
from strategies.crew.stations import declare, man_helm_and_sails, man_helm_or_coast, order_brace, order_support
from strategies.crew.techniques import use_techniques
from strategies.instructions import follow_instruction, forget_instruction, reset_levers, set_lever
from strategies.levers import USUAL, Lever
from strategies.memory import MOST_IMPATIENCE, Errand, Memory
from strategies.movement.detours import review_detour
from strategies.movement.move_cache import prefetch_reply
from strategies.movement.shot_timing import FARTHEST, move_of
from strategies.movement.steering import best_move, expected_moves
from strategies.planning.plans import Manner, Plans
from strategies.policy.choosing import begin_choosing, choose
from strategies.policy.luck import forget_luck, luck_so_far, pass_luck_on
from strategies.policy.standoffs import open_stances
from strategies.situation import Situation, may, offset_to, situation_of
from strategies.targeting import PACE, count_turn, review_progress, review_quarry

RECONSIDER = -1  # in place of a `Moment`, when someone else has set the sails


@apart
def ask(moment: int, plans: Plans, memory: Memory, observation: Observation, orders: Orders) -> None:
    if moment == Moment.OPEN_ROUND:
        _open_round(plans, memory, observation, orders)
    elif moment == Moment.MAKE_SAIL:
        _make_sail(plans, memory, observation, orders)
    elif moment == Moment.CHOOSE_MOVE:
        _choose_move(plans, memory, observation, orders)
    elif moment == Moment.FIGHT:
        _fight(plans, memory, observation, orders)
    elif moment == Moment.MOVE_HAND:
        _move_hand(plans, memory, observation, orders)
    elif moment == Moment.USE_HAND:
        _use_hand(plans, memory, observation, orders)
    else:
        _reconsider(plans, memory, observation, orders)


@leaf
def begin_engagement(plans: Plans, memory: Memory, engagement: int) -> None:
    memory.rollouts.engagement = engagement
    if plans.has_learners:
        forget_luck(memory)
    for index in range(plans.summary.combatants):
        state, captain_plan = memory.captains.states[index], plans.captain_plans[index]
        state.phase = state.only_spaces = state.lowest = state.impatience = state.upwind = state.distance = 0
        state.stage, state.goal, state.errand, state.told = 0, NOBODY, Errand.NONE.value, memory.briefings[index]
        reset_levers(state)
        state.quarry, state.behind = captain_plan.first_enemy, 0.0
        state.tiebreak = 1 + randrange(memory.captains.rng, 1 << 20) * 1e-9
        for phase in range(captain_plan.phases):
            state.phase_turns[phase] = 0
        if captain_plan.learns:
            begin_choosing(plans, memory, index, engagement)


@rare
def take_up(plans: Plans, memory: Memory, me: int, mood: Mood) -> None:
    """Gives a captain who has just begun an engagement its memory of a fight that is under way."""
    state, captain_plan = memory.captains.states[me], plans.captain_plans[me]
    state.quarry = state.quarry if mood.quarry == NOBODY else mood.quarry
    has_stance = (captain_plan.stances >> mood.stage) & 1 == 1
    stage = mood.stage * has_stance if captain_plan.learns else min(mood.stage, captain_plan.own_phases - 1)
    state.phase = state.stage = stage
    state.lowest, state.turns_a_point = mood.lowest, PACE / max(mood.first_strength, 1)
    state.behind, state.impatience = mood.behind, min(int(mood.behind / captain_plan.patience), MOST_IMPATIENCE)
    state.lull, state.harm = mood.lull, mood.harm


@leaf
def point_to(memory: Memory, me: int, x: int, y: int, heading: int) -> None:
    """Tells a captain, in the course of its turn, where to end the move."""
    told = memory.captains.states[me].told
    told.turns, told.spaces, told.distance = 1, NOBODY, NOBODY
    told.has_place, told.x, told.y, told.heading = True, x, y, heading


@rare
def end_engagement(plans: Plans, memory: Memory, observation: Observation) -> float:
    """Closes the last sample of each captain in training. Returns what the fight's luck was worth to the first side."""
    for index in range(plans.summary.combatants):
        if plans.policies[index].learning:
            pass_luck_on(plans, memory, observation, index, NOBODY)
    return luck_so_far(memory, observation)


@kernel
def _open_round(plans: Plans, memory: Memory, observation: Observation, orders: Orders) -> None:
    """Orders the lookout, Push the Crew and hanging back before initiative, where the rules have stations."""
    situation = situation_of(plans, memory, observation, orders)
    orders.lookout, orders.push, orders.hang_back = NOBODY, False, False
    memory.detour.is_taken = False
    lookout = NOBODY
    if situation.captain_plan.has_posts:
        lookout = posted_to(situation, Job.LOOKOUT)
        keep_back(situation, True)
    if situation.captain_plan.manner == Manner.PLAN:
        review_quarry(situation)
        if situation.captain_plan.learns:
            _choose_afresh(plans, memory, observation, orders, True)
        if situation.state.told.turns == 2:
            set_lever(situation.state)
        situation = situation_of(plans, memory, observation, orders)
        if situation.captain_plan.has_specialists:
            keep_specialists(situation)
        declare(situation)
        if situation.captain_plan.learns:
            situation.state.phase = situation.state.stage
    elif situation.captain_plan.manner == Manner.RANDOM:
        random_orders.declare(situation)
    orders.lookout = orders.lookout if lookout == NOBODY and may(situation, Job.LOOKOUT) else lookout
    orders.push &= may(situation, Job.PUSH)


@kernel
def _make_sail(plans: Plans, memory: Memory, observation: Observation, orders: Orders) -> None:
    """Orders the jobs that decide which moves are on offer, as the ship's turn starts."""
    situation = situation_of(plans, memory, observation, orders)
    helm_is_fixed = situation.captain_plan.has_posts and man_sailing_posts(situation)
    if situation.captain_plan.manner == Manner.RANDOM and not situation.vessel.creature:
        random_orders.make_sail(situation)
    if situation.captain_plan.manner != Manner.PLAN:
        return
    review_quarry(situation)
    review_progress(situation_of(plans, memory, observation, orders))
    if situation.state.told.turns == 1:
        forget_instruction(situation.state)
    if situation.captain_plan.learns:
        _choose_afresh(plans, memory, observation, orders, False)
    if situation.state.told.turns == 2:
        follow_instruction(situation.state)
    if situation.state.settings[Lever.TARGET.value] | situation.state.settings[Lever.GOAL.value] != USUAL:
        review_quarry(situation)
    situation = situation_of(plans, memory, observation, orders)
    count_turn(situation)
    if observation.rock_count > 0:
        review_detour(situation)
    memory.mend = repair_worth(situation)
    if situation.vessel.creature:
        return
    if helm_is_fixed | situation.captain_plan.has_specialists:
        _allow_for_people(plans, memory, observation, orders, helm_is_fixed)
    if situation.summary.has_controller:
        man_helm_or_coast(situation)
    else:
        man_helm_and_sails(situation)


@kernel
def _choose_afresh(plans: Plans, memory: Memory, observation: Observation, orders: Orders, opening: bool) -> None:
    """Lets a learning captain choose. It first resets the stance, so that its last choice does not bias this one."""
    state = memory.captains.states[observation.me]
    state.phase = 0
    situation = situation_of(plans, memory, observation, orders)
    choose(situation, opening)
    # In company it learns too little of when to lead, so the lookout is weighed for the stance that it last took.
    if opening and situation.summary.combatants > 2 and (open_stances(situation) >> state.stage) & 1:
        state.phase = state.stage


@rare
def _allow_for_people(
    plans: Plans, memory: Memory, observation: Observation, orders: Orders, helm_is_fixed: bool
) -> None:
    """Prepares the moves for a fixed helmsman, and takes aside hands who have better to do than work the ship."""
    situation = situation_of(plans, memory, observation, orders)
    if helm_is_fixed:
        expected_moves(situation)
    if situation.captain_plan.has_casters and workers(situation) > 1:
        use_techniques(situation, spare_hand_worth(situation), True)
    if situation.captain_plan.has_specialists:
        keep_specialists(situation)


@rare
def _reconsider(plans: Plans, memory: Memory, observation: Observation, orders: Orders) -> None:
    """Gets ready to choose a move after someone else has set the sails."""
    situation = situation_of(plans, memory, observation, orders)
    if situation.captain_plan.manner == Manner.PLAN and not situation.vessel.creature:
        review_quarry(situation)
        expected_moves(situation_of(plans, memory, observation, orders))


@kernel
def _choose_move(plans: Plans, memory: Memory, observation: Observation, orders: Orders) -> None:
    """Chooses the move, and orders the jobs that are better done before it than after."""
    situation = situation_of(plans, memory, observation, orders)
    orders.stroke_count = 0
    if situation.captain_plan.manner == Manner.RANDOM:
        random_orders.draw_move(situation)
    if situation.captain_plan.manner == Manner.HOLD:
        hold_course(situation)
    if situation.captain_plan.manner != Manner.PLAN:
        return
    if not situation.enemy.fighting:  # asked again, after a shot that sank the quarry and so ended a wind
        review_quarry(situation)
        situation = situation_of(plans, memory, observation, orders)
    if situation.vessel.creature:
        hunt(situation)
        return
    if situation.captain_plan.has_posts:
        keep_back(situation, False)
    steers, timed_move = observation.offer.spaces != 0, 0
    if steers:
        timed_move = best_move(situation)
        orders.move = move_of(timed_move)
    move = situation.summary.moves[move_of(timed_move)]
    if _see_to_people(situation) or (
        situation.plan.boarding > 0 and has_job(situation.summary, Job.CROSS) and steers and will_board(situation, move)
    ):
        return
    # A timed move has shots at the quarry alone.
    is_timed = (situation.summary.combatants == 2) & (situation.vessel.longest_range <= FARTHEST)
    if steers & is_timed & (not situation.captain_plan.weighs_effects):
        clear_aims(situation)
        early = False
    else:
        early = aim_now(situation)
        if steers:
            aim_at_end(situation, move)
    early |= situation.captain_plan.has_archers and steers and _opens_range(situation, move)
    if aim_along_move(situation, timed_move) or early:
        _share_out_hands(situation, False)


@rare
def _opens_range(situation: Situation, move: Move) -> bool:
    (dx, dy), heading = offset_to(situation, situation.quarry), situation.ship.heading
    return steps(situation.grid, dx - move.end.dx[heading], dy - move.end.dy[heading]) > steps(situation.grid, dx, dy)


@leaf
def _see_to_people(situation: Situation) -> bool:
    """Puts hands to healing and boarding, which come before the guns. Returns whether all hands are going over."""
    if situation.captain_plan.has_healers:
        tend_wounded(situation, True)
    if situation.side.foes[situation.me] > 0:
        repel_boarders(situation)
    elif has_job(situation.summary, Job.CROSS) and may_board(situation) and send_boarders(situation):
        return True
    if situation.captain_plan.has_independents:
        keep_guns_for_boarders(situation)
    return False


@kernel
def _fight(plans: Plans, memory: Memory, observation: Observation, orders: Orders) -> None:
    """Gives a job to each hand who has not acted, after the move. It is called again when a target goes down."""
    situation = situation_of(plans, memory, observation, orders)
    manner, creature = situation.captain_plan.manner, situation.vessel.creature
    if situation.captain_plan.has_posts:
        man_repair_posts(situation)
    if manner == Manner.HOLD or (manner == Manner.RANDOM and creature):
        fire_at_nearest(situation)
        return
    if manner == Manner.RANDOM:
        random_orders.draw_jobs(situation)
        return
    if not situation.enemy.fighting:
        review_quarry(situation)
        situation = situation_of(plans, memory, observation, orders)
    if creature:
        aim_now(situation)
        use_weapons(situation)
        return
    if situation.summary.combatants == 2:
        prefetch_reply(situation)
    if situation.captain_plan.has_posts:
        _man_posts_after_move(situation)
    if not _see_to_people(situation):
        memory.mend = repair_worth(situation)
        _take_last_aim(situation)
        _share_out_hands(situation, True)


@rare
def _man_posts_after_move(situation: Situation) -> None:
    _take_last_aim(situation)
    man_gun_posts(situation, True)


@leaf
def _take_last_aim(situation: Situation) -> None:
    aim_now(situation)
    if has_job(situation.summary, Job.READY) and may(situation, Job.READY):
        aim_ambush(situation)


@leaf
def _share_out_hands(situation: Situation, moved: bool) -> None:
    """Shares the hands among the chosen aims and the jobs that compete with them. Repairs wait until after the move."""
    mend, captain_plan = situation.memory.mend, situation.captain_plan
    if captain_plan.has_posts and not moved:
        man_gun_posts(situation, False)
    if has_job(situation.summary, Job.BRACE):
        order_brace(situation)
    if captain_plan.may_burn and fight_fire(situation, moved):
        return  # it is asked again when the hand has tried
    if captain_plan.has_specialists:
        best_shot = mend
        for battery in range(situation.vessel.battery_count):
            best_shot = max(best_shot, situation.memory.aims[battery].worth)
        _fight_in_person(situation, best_shot)
    man_guns(situation, mend)
    if workers(situation) + situation.observation.idle[CAPTAIN] == 0:
        return
    if captain_plan.has_specialists:
        _fight_in_person(situation, mend)
        if moved and captain_plan.has_healers:
            tend_wounded(situation, False)
    if moved and mend > 0:
        if has_job(situation.summary, Job.HELP):
            order_support(situation, mend, False)
        order_repairs(situation)
        man_guns(situation, 0.0)
    if has_job(situation.summary, Job.HELP):
        order_support(situation, 0.0 if moved else mend, True)


@rare
def _fight_in_person(situation: Situation, floor: float) -> None:
    if situation.captain_plan.has_boons:
        bestow_boons(situation, floor)
    if situation.captain_plan.has_casters:
        use_techniques(situation, floor, False)
    if situation.captain_plan.has_archers:
        skirmish(situation, floor)


@kernel
def _move_hand(plans: Plans, memory: Memory, observation: Observation, orders: Orders) -> None:
    """Gives an independent at most one order to change decks, before they act."""
    situation = situation_of(plans, memory, observation, orders)
    if situation.captain_plan.manner == Manner.PLAN:
        review_quarry(situation)
        change_decks(situation_of(plans, memory, observation, orders))
    elif situation.captain_plan.manner == Manner.RANDOM:
        random_orders.draw_deck_change(situation)


@kernel
def _use_hand(plans: Plans, memory: Memory, observation: Observation, orders: Orders) -> None:
    """Gives a hand at most one order: for a bonus action or a surge, or the action of an independent or a boarder."""
    situation = situation_of(plans, memory, observation, orders)
    if situation.captain_plan.manner == Manner.PLAN:
        review_quarry(situation)
        use_action(situation_of(plans, memory, observation, orders))
    elif situation.captain_plan.manner == Manner.RANDOM:
        random_orders.draw_action(situation)
