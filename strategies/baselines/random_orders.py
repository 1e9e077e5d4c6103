"""Plays the baseline `random`, in which chance picks the move and each hand's job."""

from simulator.core.jit.kernels import kernel, leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.limits import LONGEST_MOVE
from simulator.core.protocol.observation import BOONS, Spending
from simulator.core.protocol.orders import CAPTAIN, Job, add_order
from simulator.core.protocol.summary import END, has_job
from simulator.core.random_numbers import randrange
from strategies.baselines.hold import draw_target
from strategies.crew.boarding import can_stand_on, feet_between, gap_between, skills_of
from strategies.crew.hands import assign, assign_one, best_worker, damage_taken
from strategies.crew.healers import best_healing
from strategies.crew.independents import launcher
from strategies.movement.hazards import hazard_at, map_hazards, reach_of, track_of
from strategies.planning.deck_fights import best_blow
from strategies.situation import Situation, may

OPEN_JOBS = 8  # about how many are open to a hand, for the jobs that are drawn earlier in the round


@leaf
def _one_in(situation: Situation, choices: int) -> bool:
    return randrange(situation.memory.captains.rng, choices) == 0


@kernel
def _draw_hand(situation: Situation, officer: bool) -> int:
    """Gives each eligible idle hand a chance at an early job. Returns the slot of the first to draw it, or NOBODY."""
    vessel = situation.vessel
    for slot in range(vessel.slot_count):
        if (slot == CAPTAIN and not situation.observation.captain_works) or (
            officer and not vessel.crew_skills[slot].officer
        ):
            continue
        for _ in range(situation.observation.idle[slot]):
            if _one_in(situation, OPEN_JOBS):
                return slot
    return NOBODY


@rare
def declare(situation: Situation) -> None:
    situation.orders.push = situation.observation.may_push and _one_in(situation, OPEN_JOBS)
    helmsman = best_worker(situation, situation.captain_plan.helmsmen)
    if helmsman != NOBODY:
        situation.observation.idle[helmsman] -= 1
    captain_draws = (
        situation.observation.idle[CAPTAIN] > 0 and not situation.observation.captain_works and _one_in(situation, 3)
    )
    situation.orders.lookout = CAPTAIN if captain_draws else _draw_hand(situation, False)
    situation.orders.hang_back = _one_in(situation, 2)


@rare
def make_sail(situation: Situation) -> None:
    if situation.summary.has_controller:
        assign_one(situation, Job.STEER, situation.observation.controller)
        assign_one(situation, Job.FULL_SPEED, _draw_hand(situation, True))
        return
    helmsman = best_worker(situation, situation.captain_plan.helmsmen)
    if helmsman != NOBODY:
        situation.observation.idle[helmsman] -= 1
        assign_one(situation, Job.WINCH, _draw_hand(situation, False))
        situation.observation.idle[helmsman] += 1
        assign_one(situation, Job.STEER, helmsman)
        assign_one(situation, Job.RIG, _draw_hand(situation, False))


@kernel
def draw_move(situation: Situation) -> None:
    """Draws a random legal move. Sailing into something is legal; swinging a hull into it is not."""
    summary, offer, vessel = situation.summary, situation.observation.offer, situation.vessel
    if vessel.creature:
        _draw_strokes(situation)
        return
    map_hazards(situation, reach_of(offer.spaces) if vessel.length > 1 else 0)
    while offer.spaces != 0:
        seen = 0
        for spaces in range(LONGEST_MOVE + 1):
            if (offer.spaces >> spaces) & 1:
                count = (
                    summary.moves_end[spaces, offer.turn_limit if spaces > 0 or summary.pivots else 0]
                    - summary.first_move[spaces]
                )
                seen += count
                lot = randrange(situation.memory.captains.rng, seen)
                if lot < count:
                    situation.orders.move = summary.first_move[spaces] + lot
        track, legal = track_of(situation, situation.orders.move, END), True
        for position in range(track.count):
            entered = track.spaces[position]
            legal = legal and not (entered.swinging and hazard_at(situation.memory, entered.x, entered.y) != NOBODY)
        if legal:
            return


@leaf
def _draw_strokes(situation: Situation) -> None:
    grid, speed = situation.grid, situation.ship.speed
    map_hazards(situation, speed)
    x = y = situation.orders.stroke_count = 0
    for _ in range(randrange(situation.memory.captains.rng, speed + 1)):
        heading = randrange(situation.memory.captains.rng, grid.headings)
        if hazard_at(situation.memory, x + grid.step_x[heading], y + grid.step_y[heading]) == NOBODY:
            x, y = x + grid.step_x[heading], y + grid.step_y[heading]
            situation.orders.strokes[situation.orders.stroke_count] = heading
            situation.orders.stroke_count += 1


@kernel
def draw_jobs(situation: Situation) -> None:
    """Draws a job for each idle hand after the move. The captain draws last, so that there is someone to encourage."""
    summary, vessel = situation.summary, situation.vessel
    for slot in range(vessel.slot_count - 1, -1, -1):
        for _ in range(situation.observation.idle[slot]):
            works = slot != CAPTAIN or situation.observation.captain_works
            last = situation.orders.items[max(situation.orders.count - 1, 0)]
            supportable = has_job(summary, Job.HELP) and situation.orders.count > 0 and last.job != Job.CROSS
            battery, target = _draw_shot(situation, True)
            idle_battery = _draw_shot(situation, False)[0]
            skill, deck = _draw_strike(situation, slot, situation.observation.armed[slot], situation.me)
            alongside = _draw_deck(situation, situation.me) if has_job(summary, Job.CROSS) else NOBODY
            open_jobs = int(works and battery != NOBODY) << Job.FIRE.value
            open_jobs |= int(works and has_job(summary, Job.READY) and idle_battery != NOBODY) << Job.READY.value
            open_jobs |= (
                int(works and situation.observation.carpenters_left > 0 and damage_taken(situation) > 0)
                << Job.REPAIR.value
            )
            open_jobs |= (
                int(
                    has_job(summary, Job.BRACE)
                    and vessel.crew_skills[slot].officer
                    and not situation.observation.braced
                )
                << Job.BRACE.value
            )
            open_jobs |= int(situation.observation.suffered[situation.me].burn > 0) << Job.DOUSE.value
            open_jobs |= int(skill != NOBODY) << Job.STRIKE.value
            open_jobs |= int(alongside != NOBODY and skills_of(situation, slot).crossing > 0) << Job.CROSS.value
            open_jobs |= int(supportable and last.helper == NOBODY) << Job.HELP.value
            open_jobs |= int(supportable and slot == CAPTAIN) << Job.MORALE.value
            open_jobs &= ~situation.captain_plan.banned
            at_post = skills_of(situation, slot).post == Job.FIRE and (open_jobs >> Job.FIRE.value) & 1 == 1
            job = Job.FIRE.value if at_post else _draw_bit(situation, open_jobs)
            if job == Job.FIRE or job == Job.READY:
                battery = battery if job == Job.FIRE else idle_battery
                situation.observation.loaded[vessel.batteries[battery].mount] -= 1
                assign(situation, Job.FIRE if job == Job.FIRE else Job.READY, slot, 1, battery, max(target, 0))
            elif job == Job.REPAIR:
                situation.observation.carpenters_left -= 1
                assign_one(situation, Job.REPAIR, slot)
            elif job == Job.DOUSE:
                assign_one(situation, Job.DOUSE, slot)
            elif job == Job.BRACE:
                situation.observation.braced = True
                assign_one(situation, Job.BRACE, slot)
            elif job == Job.STRIKE:
                assign(situation, Job.STRIKE, slot, 1, 0, deck).skill = skill
            elif job == Job.CROSS:
                assign(situation, Job.CROSS, slot, 1, 0, alongside)
            elif job == Job.HELP:
                last.helper = slot
            elif job == Job.MORALE:
                last.morale = True


@kernel
def draw_deck_change(situation: Situation) -> None:
    """Draws a deck for an independent, who swings or is launched to it if they can, and otherwise stays."""
    person = situation.observation.person
    skills = situation.vessel.crew_skills[person.slot]
    target = randrange(situation.memory.captains.rng, situation.summary.combatants)
    if target == person.deck or situation.side.foes[target] == 0 or not can_stand_on(situation, target):
        return
    if not may(situation, Job.SWING):
        return
    battery = launcher(situation, skills, 1 << 30, target) if person.deck == situation.me else NOBODY
    if feet_between(situation, person.deck, target) <= skills.swing_feet:
        add_order(situation.orders, Job.SWING, person.slot, 1, 0, target)
    elif battery != NOBODY:
        add_order(situation.orders, Job.LAUNCH, person.slot, 1, battery, target)


@kernel
def draw_action(situation: Situation) -> None:
    """Draws a boon, healing, a technique or a strike for a hand who acts alone."""
    person, vessel, me = situation.observation.person, situation.vessel, situation.ship
    skills = vessel.crew_skills[person.slot]
    boon = _draw_bit(situation, person.armed >> BOONS & (1 << skills.boon_count) - 1)
    if boon != NOBODY and _one_in(situation, 3):
        add_order(situation.orders, Job.BOON, person.slot, 1, 0, person.deck).skill = boon
        return
    healing = best_healing(skills, person.armed, situation.observation.down == 0)[0]
    if healing != NOBODY and _one_in(situation, 2):
        add_order(situation.orders, Job.HEAL, person.slot, 1, 0, person.deck).skill = healing
        return
    lot = randrange(situation.memory.captains.rng, skills.technique_count + 1)
    if lot < skills.technique_count and person.deck == situation.me and person.spending != Spending.BONUS_ACTION:
        spell = vessel.spells[skills.techniques[lot]]
        battery = randrange(situation.memory.captains.rng, max(vessel.battery_count, 1))
        taken = (vessel.battery_count == 0 or situation.observation.infusable[battery] == 0, me.barrier, me.fair_wind)[
            spell.kind
        ]
        if spell.usable and spell.cost <= person.energy and not taken:
            add_order(situation.orders, Job.CAST, person.slot, 1, battery, situation.me).skill = lot
            return
    skill, deck = _draw_strike(situation, person.slot, person.armed, person.deck)
    if skill != NOBODY:
        add_order(situation.orders, Job.STRIKE, person.slot, 1, 0, deck).skill = skill


@leaf
def _draw_bit(situation: Situation, bits: int) -> int:
    drawn, seen = NOBODY, 0
    for bit in range(Job.MORALE.value + 1):
        seen += (bits >> bit) & 1
        if (bits >> bit) & 1 and _one_in(situation, seen):
            drawn = bit
    return drawn


@kernel
def _draw_shot(situation: Situation, aimed: bool) -> tuple[int, int]:
    """Returns a random loaded battery that has a target, and that target; or if not `aimed`, one that has none."""
    drawn, mark, seen = NOBODY, NOBODY, 0
    for battery in range(situation.vessel.load_count):
        target = draw_target(situation, battery, False)
        if situation.observation.loaded[situation.vessel.batteries[battery].mount] > 0 and (target != NOBODY) == aimed:
            seen += 1
            if _one_in(situation, seen):
                drawn, mark = battery, target
    return drawn, mark


@kernel
def _draw_strike(situation: Situation, slot: int, armed: int, deck: int) -> tuple[int, int]:
    """Returns a hand's best attack on a random deck that has enemies in reach, and that deck."""
    drawn, mark, seen = NOBODY, NOBODY, 0
    for target in range(situation.summary.combatants):
        if situation.side.foes[target] > 0:
            feet = feet_between(situation, deck, target)
            skills = skills_of(situation, slot)
            skill = best_blow(situation.plans, situation.me, skills, armed, target, feet, 1, False)[0]
            seen += int(skill != NOBODY)
            if skill != NOBODY and _one_in(situation, seen):
                drawn, mark = skill, target
    return drawn, mark


@leaf
def _draw_deck(situation: Situation, deck: int) -> int:
    for other in range(situation.summary.combatants):
        if situation.side.foes[other] > 0 and gap_between(situation, deck, other) == 1:
            return other
    return NOBODY
