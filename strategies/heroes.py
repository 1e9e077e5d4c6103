"""Those who act alone: independents with their techniques, and boarders on another deck."""

from strategies.boarding import best_blow, best_strike, feet_between, gap_between
from strategies.chart import Rating, SpellKind, between
from strategies.compiled import NOBODY, kernel, leaf
from strategies.gunnery import in_reach
from strategies.notes import Notes, main_plan
from strategies.orders import Job, Orders, add_order
from strategies.outlook import Outlook, is_enemy
from strategies.plans import Plans
from strategies.quarry import distance_to
from strategies.sea import bearing_facings

# In volleys, for each round that the wind lasts.
FAIR_WIND, FOUL_WIND = 0.08, 0.25
USEFUL_ROUNDS = 3  # of an effect; the fight may not last longer


@kernel
def is_keen_to_board(plans: Plans, notes: Notes, outlook: Outlook, rating: Rating, energy: int) -> bool:
    """A hand with no better use at home goes over: each defender who must fight is one less at the guns."""
    chart, plan, enemy = plans.chart, main_plan(plans, notes, outlook), notes.minds[outlook.me].quarry
    vessel = chart.vessels[outlook.me]
    if plan.boarding_odds >= 100 or plan.flees:
        return False
    for skill in range(rating.technique_count):
        spell, harm = (
            vessel.spells[rating.techniques[skill]],
            between(chart, outlook.me, enemy).spells[rating.techniques[skill]],
        )
        helps = spell.kind == SpellKind.WIND or harm.to_hull + harm.to_people > 0
        if spell.usable and helps and spell.cost <= energy and outlook.sightings[enemy].fighting:
            return False
    close = best_blow(chart, outlook.me, rating, -1, enemy, NOBODY, False)[1]
    ranged = best_blow(chart, outlook.me, rating, 0, enemy, 1, False)[1]
    return close > 0 and (plan.boarding > 0 or ranged < 0.75 * close)


@kernel
def launcher(plans: Plans, outlook: Outlook, rating: Rating, hp: int, target: int) -> int:
    """The weakest loaded battery that can throw such a hand to this deck in fighting shape, or NOBODY."""
    chart, me, sighting = plans.chart, outlook.sightings[outlook.me], outlook.sightings[target]
    vessel, distance = chart.vessels[outlook.me], distance_to(plans, outlook, target)
    best = NOBODY
    if distance > vessel.longest_range or rating.landing + chart.wall[distance] > hp / 2:
        return best
    bears = bearing_facings(chart.sea, me.heading, sighting.x - me.x, sighting.y - me.y)
    for index in range(vessel.battery_count):
        battery = vessel.batteries[index]
        fits = outlook.loaded[index] > 0 and rating.size_class <= battery.largest_passenger
        if fits and in_reach(battery, bears, distance, battery.normal_range):
            best = index if best == NOBODY or battery.mean_damage < vessel.batteries[best].mean_damage else best
    return best


@kernel
def keep_guns_for_boarders(plans: Plans, notes: Notes, outlook: Outlook) -> None:
    """Leaves a gun loaded for each hand who will want to be launched later in this round."""
    vessel, enemy = plans.chart.vessels[outlook.me], notes.minds[outlook.me].quarry
    if outlook.sightings[enemy].foes == 0 or outlook.sightings[outlook.me].foes > 0:
        return
    for slot in range(1, vessel.slot_count):
        rating = vessel.ratings[slot]
        if not rating.independent or feet_between(plans, outlook, outlook.me, enemy) <= rating.swing_feet:
            continue
        for _ in range(outlook.waiting[slot] if is_keen_to_board(plans, notes, outlook, rating, rating.energy) else 0):
            battery = launcher(plans, outlook, rating, rating.hp, enemy)
            if battery == NOBODY:
                break
            outlook.loaded[battery] -= 1


@kernel
def change_decks(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders) -> None:
    """By rope or by cannon: to where there are enemies, or else home."""
    person = outlook.person
    rating, at_home = plans.chart.vessels[outlook.me].ratings[person.slot], person.deck == outlook.me
    if outlook.sightings[person.deck].foes > 0:
        return
    if at_home and not is_keen_to_board(plans, notes, outlook, rating, person.energy):
        return
    for target in range(plans.chart.combatants):
        if (
            outlook.sightings[target].foes > 0
            and feet_between(plans, outlook, person.deck, target) <= rating.swing_feet
        ):
            add_order(orders, Job.SWING, person.slot, 1, 0, target)
            return
    for target in range(plans.chart.combatants if at_home else 0):
        battery = launcher(plans, outlook, rating, person.hp, target) if outlook.sightings[target].foes > 0 else NOBODY
        if battery != NOBODY:
            add_order(orders, Job.LAUNCH, person.slot, 1, battery, target)
            return
    home_in_reach = feet_between(plans, outlook, person.deck, outlook.me) <= rating.swing_feet
    if not at_home and home_in_reach and outlook.sightings[outlook.me].afloat:
        add_order(orders, Job.SWING, person.slot, 1, 0, outlook.me)


@kernel
def use_action(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders) -> None:
    """The best of a hand's attacks and techniques. With nothing to strike, a boarder crosses on."""
    person = outlook.person
    rating = plans.chart.vessels[outlook.me].ratings[person.slot]
    most, skill, target, at_hull = best_strike(plans, notes, outlook, rating, person.armed, person.deck)
    job, battery = Job.STRIKE_HULL if at_hull else Job.STRIKE, 0
    for technique in range(0 if plans.chart.stations else rating.technique_count):
        worth, on_battery, on_target = _casting(plans, notes, outlook, rating, technique)
        if worth > most:
            most, job, skill, battery, target = worth, Job.CAST, technique, on_battery, on_target
    if most > 0:
        add_order(orders, job, person.slot, 1, battery, target).skill = skill
    elif plans.chart.stations:
        target = _deck_alongside(plans, outlook)
        if target != NOBODY:
            add_order(orders, Job.CROSS, person.slot, 1, 0, target)


@leaf
def _deck_alongside(plans: Plans, outlook: Outlook) -> int:
    """One with enemies on it, or else one's own."""
    found = NOBODY
    for other in range(plans.chart.combatants):
        wanted = outlook.sightings[other].foes > 0 or (other == outlook.me and found == NOBODY)
        if wanted and outlook.sightings[other].afloat and gap_between(plans, outlook, outlook.person.deck, other) == 1:
            found = other
    return found


@kernel
def _casting(plans: Plans, notes: Notes, outlook: Outlook, rating: Rating, skill: int) -> tuple[float, int, int]:
    """The worth of a technique now, and the battery and ship to cast it on."""
    chart, plan, enemy = plans.chart, main_plan(plans, notes, outlook), notes.minds[outlook.me].quarry
    vessel, other, me = chart.vessels[outlook.me], chart.vessels[enemy], outlook.sightings[outlook.me]
    spell, harm = (
        vessel.spells[rating.techniques[skill]],
        between(chart, outlook.me, enemy).spells[rating.techniques[skill]],
    )
    at_home, distance = outlook.person.deck == outlook.me, distance_to(plans, outlook, enemy)
    rounds = min(spell.rounds, USEFUL_ROUNDS)
    if not spell.usable or spell.cost > outlook.person.energy or not is_enemy(outlook, enemy):
        return 0.0, 0, 0
    if spell.kind == SpellKind.INFUSE:
        battery = _battery_to_infuse(plans, outlook, enemy) if at_home else NOBODY
        worth = harm.to_hull * plan.dealt_rate + harm.to_people * plan.people_rate
        return worth if battery != NOBODY else 0.0, battery, outlook.me
    if spell.kind == SpellKind.BARRIER:
        wanted = at_home and not me.barrier and distance <= other.longest_range + other.speed
        return harm.to_hull * plan.hull_rate * rounds if wanted else 0.0, 0, outlook.me
    in_range = 0 < spell.feet >= feet_between(plans, outlook, outlook.person.deck, enemy)
    if in_range and not other.creature and other.speed > 0 and not outlook.sightings[enemy].foul_wind:
        return FOUL_WIND * rounds, 0, enemy
    # A fair wind is the least of the techniques, so it leaves energy for one of the others.
    reserve = 0
    for index in range(rating.technique_count):
        rival = vessel.spells[rating.techniques[index]]
        reserve = max(reserve, rival.cost) if rival.usable and rival.kind != SpellKind.WIND else reserve
    spare = outlook.person.energy >= spell.cost + reserve or outlook.person.energy < reserve
    wanted = at_home and spare and not me.fair_wind and vessel.speed > 0 and not outlook.stuck
    return FAIR_WIND * rounds * (4 if me.foul_wind else 1) if wanted else 0.0, 0, outlook.me


@leaf
def _battery_to_infuse(plans: Plans, outlook: Outlook, enemy: int) -> int:
    """The best of those that face the enemy and will soon reach it."""
    chart, me, sighting = plans.chart, outlook.sightings[outlook.me], outlook.sightings[enemy]
    vessel, distance = chart.vessels[outlook.me], distance_to(plans, outlook, enemy)
    best, most = NOBODY, -1.0
    if distance > vessel.longest_range + vessel.speed:
        return best
    bears = bearing_facings(chart.sea, me.heading, sighting.x - me.x, sighting.y - me.y)
    for index in range(vessel.battery_count):
        battery, shot = vessel.batteries[index], between(chart, outlook.me, enemy).shots[index]
        soon = (bears >> battery.facing) & 1 == 1 and distance <= battery.long_range + vessel.speed
        if soon and outlook.infusable[index] > 0 and shot.near > most:
            best, most = index, shot.near
    return best
