"""Gives orders to those who act alone: independents with their techniques, and boarders on another deck."""

from simulator.core.jit.kernels import kernel, leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.observation import Spending
from simulator.core.protocol.orders import Job, add_order
from simulator.core.protocol.summary import CrewSkills, SpellKind, has_job
from strategies.crew.boarding import best_strike, can_stand_on, feet_between, gap_between
from strategies.crew.boons import best_boon
from strategies.crew.healers import best_healing
from strategies.crew.shots import in_reach
from strategies.crew.techniques import best_technique
from strategies.levers import Lever
from strategies.planning.deck_fights import NEVER, UNLIMITED_ONLY, best_blow, steady_damage
from strategies.situation import SLOW, Situation, distance_to, facings_on, wants

FIRST_SURGE = 3  # the round until which a surge is kept for a fight on deck


@kernel
def _is_keen_to_board(situation: Situation, skills: CrewSkills, energy: int) -> bool:
    return wants(situation, Lever.BOARD, _is_best_used_boarding(situation, skills, energy))


@leaf
def _is_best_used_boarding(situation: Situation, skills: CrewSkills, energy: int) -> bool:
    """Returns whether a hand has no better use than boarding, which keeps defenders from their guns."""
    if situation.plan.boarding_odds >= NEVER or situation.plan.flees:
        return False
    if situation.enemy.fighting and _has_useful_technique(situation, skills, energy):
        return False
    close = steady_damage(situation.plans, situation.me, skills, situation.quarry)
    ranged = best_blow(situation.plans, situation.me, skills, UNLIMITED_ONLY, situation.quarry, 1, 1, False)[1]
    return close > 0 and (situation.plan.boarding > 0 or ranged < 0.75 * close)


@leaf
def _has_useful_technique(situation: Situation, skills: CrewSkills, energy: int) -> bool:
    for skill in range(skills.technique_count):
        spell = situation.vessel.spells[skills.techniques[skill]]
        harm = situation.matchup.spells[skills.techniques[skill]]
        # A wind that can only help its own ship is worth less than a boarder, unless that ship is slow.
        useful_wind = spell.kind == SpellKind.WIND and (spell.feet > 0 or situation.vessel.speed <= SLOW)
        useful = useful_wind or harm.to_hull + harm.to_people > 0
        if useful and spell.usable and spell.cost <= energy:
            return True
    return False


@kernel
def launcher(situation: Situation, skills: CrewSkills, hp: int, target: int) -> int:
    """Returns the weakest loaded battery that can launch such a hand to this deck in fighting shape, or NOBODY."""
    vessel, distance, best = situation.vessel, distance_to(situation, target), NOBODY
    if distance > vessel.longest_range or skills.landing + situation.summary.wall[distance] > hp / 2:
        return best
    bears = facings_on(situation, target)
    for index in range(vessel.battery_count):
        battery = vessel.batteries[index]
        fits = situation.observation.loaded[index] > 0 and skills.size_class <= battery.largest_passenger
        if fits and in_reach(battery, bears, distance, battery.normal_range):
            best = index if best == NOBODY or battery.mean_damage < vessel.batteries[best].mean_damage else best
    return best


@rare
def keep_guns_for_boarders(situation: Situation) -> None:
    """Leaves a gun loaded for each hand who will want to be launched later in this round."""
    if situation.side.foes[situation.quarry] == 0 or situation.side.foes[situation.me] > 0:
        return
    for slot in range(1, situation.vessel.slot_count):
        skills = situation.vessel.crew_skills[slot]
        if not skills.independent or feet_between(situation, situation.me, situation.quarry) <= skills.swing_feet:
            continue
        if not _is_keen_to_board(situation, skills, skills.energy):
            continue
        for _ in range(situation.observation.waiting[slot]):
            battery = launcher(situation, skills, skills.hp, situation.quarry)
            if battery == NOBODY:
                break
            situation.observation.loaded[battery] -= 1


@kernel
def change_decks(situation: Situation) -> None:
    """Sends a hand by rope or by cannon to a deck with enemies, the quarry's first, or else home."""
    person, count = situation.observation.person, situation.summary.combatants
    skills, at_home = situation.vessel.crew_skills[person.slot], person.deck == situation.me
    if situation.side.foes[person.deck] > 0 or (at_home and not _is_keen_to_board(situation, skills, person.energy)):
        return
    for offset in range(count):
        target = (situation.quarry + offset) % count
        if situation.side.foes[target] == 0 or not can_stand_on(situation, target):
            continue
        battery = launcher(situation, skills, person.hp, target) if at_home else NOBODY
        swings = feet_between(situation, person.deck, target) <= skills.swing_feet
        if swings or battery != NOBODY:
            add_order(situation.orders, Job.SWING if swings else Job.LAUNCH, person.slot, 1, max(battery, 0), target)
            return
    if (
        not at_home
        and can_stand_on(situation, situation.me)
        and feet_between(situation, person.deck, situation.me) <= skills.swing_feet
    ):
        add_order(situation.orders, Job.SWING, person.slot, 1, 0, situation.me)


@kernel
def use_action(situation: Situation) -> None:
    """Orders the best of a hand's attacks, techniques, boons and healing. A boarder with nothing to do crosses on."""
    observation, person = situation.observation, situation.observation.person
    skills, is_bonus = situation.vessel.crew_skills[person.slot], person.spending == Spending.BONUS_ACTION
    most, skill, target, at_hull = best_strike(situation, skills, person.armed, person.deck, 0)
    job, battery = Job.STRIKE_HULL if at_hull else Job.STRIKE, 0
    worth, technique, on_battery, on_target = best_technique(situation, skills, person.deck, person.energy)
    if worth > most and not is_bonus:
        most, job, skill, battery, target = worth, Job.CAST, technique, on_battery, on_target
    is_saved_up = person.spending == Spending.SURGE and observation.round_number < FIRST_SURGE
    if person.is_early or (is_saved_up and situation.side.foes[person.deck] == 0):
        most = 0.0  # a blow can wait until the action has been taken, which a spell now might rule out
    boon, worth = best_boon(situation, skills, person.armed, person.deck)
    if worth > most:
        most, job, skill, target = worth, Job.BOON, boon, person.deck
    healing, amount = best_healing(skills, person.armed, False)
    own_healing, is_idle = best_healing(skills, person.armed, True)[0], most == 0 and not person.is_early
    if healing != NOBODY and (observation.down > 0 or (is_idle and observation.worst_wound >= amount)):
        most, job, skill, target = 1.0, Job.HEAL, healing, person.deck
    elif not is_bonus and skills.medicine > 0 and (observation.failing if most > 0 else observation.dying) > 0:
        most, job, target = 1.0, Job.STABILISE, person.deck
    elif own_healing != NOBODY and (is_idle or (is_bonus and 2 * person.hp < skills.hp)):
        most, job, skill, target = 1.0, Job.HEAL, own_healing, person.deck
    if most > 0:
        add_order(situation.orders, job, person.slot, 1, battery, target).skill = skill
    elif has_job(situation.summary, Job.CROSS) and person.spending == Spending.ACTION:
        target = _deck_alongside(situation)
        if target != NOBODY:
            add_order(situation.orders, Job.CROSS, person.slot, 1, 0, target)


@leaf
def _deck_alongside(situation: Situation) -> int:
    """Returns a deck alongside that has enemies on it, or else the hand's own if that is alongside, or NOBODY."""
    found = NOBODY
    for other in range(situation.summary.combatants):
        wanted = situation.side.foes[other] > 0 or (other == situation.me and found == NOBODY)
        if (
            wanted
            and can_stand_on(situation, other)
            and gap_between(situation, situation.observation.person.deck, other) == 1
        ):
            found = other
    return found
