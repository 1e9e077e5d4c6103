"""Those who act alone: independents with their techniques, and boarders on another deck."""

from simulator.core.jit.kernels import kernel, leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.orders import Job, add_order
from simulator.core.protocol.summary import CrewSkills, SpellKind
from strategies.crew.boarding import best_strike, feet_between, gap_between
from strategies.crew.gunnery import in_reach
from strategies.levers import Lever
from strategies.planning.deck_fights import NEVER, UNLIMITED_ONLY, best_blow, steady_damage
from strategies.situation import SLOW, Situation, distance_to, facings_on, wants, weight

# In volleys, for each round that the wind lasts.
FAIR_WIND, FOUL_WIND = 0.08, 0.25
USEFUL_ROUNDS = 3  # of an effect; the fight may not last longer


@kernel
def _is_keen_to_board(situation: Situation, skills: CrewSkills, energy: int) -> bool:
    return wants(situation, Lever.BOARD, _is_best_used_boarding(situation, skills, energy))


@leaf
def _is_best_used_boarding(situation: Situation, skills: CrewSkills, energy: int) -> bool:
    """A hand with no better use at home goes over: each defender who must fight is one less at the guns."""
    if situation.plan.boarding_odds >= NEVER or situation.plan.flees:
        return False
    if situation.enemy.fighting and _has_useful_technique(situation, skills, energy):
        return False
    close = steady_damage(situation.plans, situation.me, skills, situation.quarry)
    ranged = best_blow(situation.plans, situation.me, skills, UNLIMITED_ONLY, situation.quarry, 1, False)[1]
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
    """The weakest loaded battery that can throw such a hand to this deck in fighting shape, or NOBODY."""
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
    """By rope or by cannon: to where there are enemies, the quarry's deck first, or else home."""
    person, count = situation.observation.person, situation.summary.combatants
    skills, at_home = situation.vessel.crew_skills[person.slot], person.deck == situation.me
    if situation.side.foes[person.deck] > 0 or (at_home and not _is_keen_to_board(situation, skills, person.energy)):
        return
    for offset in range(count):
        target = (situation.quarry + offset) % count
        if situation.side.foes[target] == 0:
            continue
        battery = launcher(situation, skills, person.hp, target) if at_home else NOBODY
        swings = feet_between(situation, person.deck, target) <= skills.swing_feet
        if swings or battery != NOBODY:
            add_order(situation.orders, Job.SWING if swings else Job.LAUNCH, person.slot, 1, max(battery, 0), target)
            return
    if (
        not at_home
        and situation.ship.afloat
        and feet_between(situation, person.deck, situation.me) <= skills.swing_feet
    ):
        add_order(situation.orders, Job.SWING, person.slot, 1, 0, situation.me)


@kernel
def use_action(situation: Situation) -> None:
    """The best of a hand's attacks and techniques. With nothing to strike, a boarder crosses on."""
    person = situation.observation.person
    skills = situation.vessel.crew_skills[person.slot]
    most, skill, target, at_hull = best_strike(situation, skills, person.armed, person.deck)
    job, battery = Job.STRIKE_HULL if at_hull else Job.STRIKE, 0
    for technique in range(skills.technique_count):
        worth, on_battery, on_target = _casting(situation, skills, technique)
        if worth > most:
            most, job, skill, battery, target = worth, Job.CAST, technique, on_battery, on_target
    if most > 0:
        add_order(situation.orders, job, person.slot, 1, battery, target).skill = skill
    elif situation.summary.stations:
        target = _deck_alongside(situation)
        if target != NOBODY:
            add_order(situation.orders, Job.CROSS, person.slot, 1, 0, target)


@leaf
def _deck_alongside(situation: Situation) -> int:
    """One with enemies on it, or else one's own."""
    found = NOBODY
    for other in range(situation.summary.combatants):
        sighting = situation.observation.sightings[other]
        wanted = situation.side.foes[other] > 0 or (other == situation.me and found == NOBODY)
        if wanted and sighting.afloat and gap_between(situation, situation.observation.person.deck, other) == 1:
            found = other
    return found


@kernel
def _casting(situation: Situation, skills: CrewSkills, skill: int) -> tuple[float, int, int]:
    """The worth of a technique now, and the battery and ship to cast it on."""
    plan = situation.plan
    person = situation.observation.person
    vessel = situation.vessel
    other = situation.summary.vessels[situation.quarry]
    spell, harm = vessel.spells[skills.techniques[skill]], situation.matchup.spells[skills.techniques[skill]]
    at_home, rounds = person.deck == situation.me, min(spell.rounds, USEFUL_ROUNDS)
    if not spell.usable or spell.cost > person.energy or not situation.enemy.fighting:
        return 0.0, 0, 0
    if spell.kind == SpellKind.INFUSE:
        battery = _battery_to_infuse(situation) if at_home else NOBODY
        worth = harm.to_hull * plan.dealt_rate + harm.to_people * plan.people_rate
        return worth if battery != NOBODY else 0.0, battery, situation.me
    if spell.kind == SpellKind.BARRIER:
        in_danger = distance_to(situation, situation.quarry) <= other.longest_range + other.speed
        wanted = at_home and wants(situation, Lever.BARRIER, in_danger) and not situation.ship.barrier
        worth = harm.to_hull * plan.hull_rate * rounds * weight(situation, Lever.BARRIER)
        return worth if wanted else 0.0, 0, situation.me
    if not wants(situation, Lever.WIND, True):
        return 0.0, 0, 0
    keenness = rounds * weight(situation, Lever.WIND)
    in_range = 0 < spell.feet >= feet_between(situation, person.deck, situation.quarry)
    if in_range and not other.creature and other.speed > 0 and not situation.enemy.foul_wind:
        return FOUL_WIND * keenness, 0, situation.quarry
    # A fair wind is the least of the techniques, so it leaves energy for one of the others.
    reserve = 0
    for index in range(skills.technique_count):
        rival = vessel.spells[skills.techniques[index]]
        reserve = max(reserve, rival.cost) if rival.usable and rival.kind != SpellKind.WIND else reserve
    spare = person.energy >= spell.cost + reserve or person.energy < reserve
    wanted = at_home and spare and not situation.ship.fair_wind and vessel.speed > 0 and not situation.observation.stuck
    return FAIR_WIND * keenness * (4 if situation.ship.foul_wind else 1) if wanted else 0.0, 0, situation.me


@leaf
def _battery_to_infuse(situation: Situation) -> int:
    """The best of those that face the quarry and will soon reach it."""
    vessel, distance = situation.vessel, distance_to(situation, situation.quarry)
    best, most = NOBODY, -1.0
    if distance > vessel.longest_range + vessel.speed:
        return NOBODY
    for index in range(vessel.battery_count):
        battery, shot = vessel.batteries[index], situation.matchup.shots[index]
        faces = (facings_on(situation, situation.quarry) >> battery.facing) & 1 == 1
        if (
            faces
            and distance <= battery.long_range + vessel.speed
            and situation.observation.infusable[index] > 0
            and shot.near > most
        ):
            best, most = index, shot.near
    return best
