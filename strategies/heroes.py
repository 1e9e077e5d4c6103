"""Those who act alone: independents with their techniques, and boarders on another deck."""

from strategies.boarding import NEVER, UNLIMITED_ONLY, best_blow, best_strike, feet_between, gap_between, steady_damage
from strategies.bridge import Bridge, distance_to, facings_on
from strategies.chart import Rating, SpellKind
from strategies.compiled import NOBODY, kernel, leaf, rare
from strategies.gunnery import in_reach
from strategies.orders import Job, add_order

# In volleys, for each round that the wind lasts.
FAIR_WIND, FOUL_WIND = 0.08, 0.25
USEFUL_ROUNDS = 3  # of an effect; the fight may not last longer


@kernel
def _is_keen_to_board(bridge: Bridge, rating: Rating, energy: int) -> bool:
    """A hand with no better use at home goes over: each defender who must fight is one less at the guns."""
    if bridge.plan.boarding_odds >= NEVER or bridge.plan.flees:
        return False
    for skill in range(rating.technique_count if bridge.enemy.fighting else 0):
        spell, harm = bridge.vessel.spells[rating.techniques[skill]], bridge.matchup.spells[rating.techniques[skill]]
        if (
            spell.usable
            and spell.cost <= energy
            and (spell.kind == SpellKind.WIND or harm.to_hull + harm.to_people > 0)
        ):
            return False
    close = steady_damage(bridge.chart, bridge.me, rating, bridge.quarry)
    ranged = best_blow(bridge.chart, bridge.me, rating, UNLIMITED_ONLY, bridge.quarry, 1, False)[1]
    return close > 0 and (bridge.plan.boarding > 0 or ranged < 0.75 * close)


@kernel
def launcher(bridge: Bridge, rating: Rating, hp: int, target: int) -> int:
    """The weakest loaded battery that can throw such a hand to this deck in fighting shape, or NOBODY."""
    vessel, distance, best = bridge.vessel, distance_to(bridge, target), NOBODY
    if distance > vessel.longest_range or rating.landing + bridge.chart.wall[distance] > hp / 2:
        return best
    bears = facings_on(bridge, target)
    for index in range(vessel.battery_count):
        battery = vessel.batteries[index]
        fits = bridge.outlook.loaded[index] > 0 and rating.size_class <= battery.largest_passenger
        if fits and in_reach(battery, bears, distance, battery.normal_range):
            best = index if best == NOBODY or battery.mean_damage < vessel.batteries[best].mean_damage else best
    return best


@rare
def keep_guns_for_boarders(bridge: Bridge) -> None:
    """Leaves a gun loaded for each hand who will want to be launched later in this round."""
    if bridge.side.foes[bridge.quarry] == 0 or bridge.side.foes[bridge.me] > 0:
        return
    for slot in range(1, bridge.vessel.slot_count):
        rating = bridge.vessel.ratings[slot]
        if not rating.independent or feet_between(bridge, bridge.me, bridge.quarry) <= rating.swing_feet:
            continue
        for _ in range(bridge.outlook.waiting[slot] if _is_keen_to_board(bridge, rating, rating.energy) else 0):
            battery = launcher(bridge, rating, rating.hp, bridge.quarry)
            if battery == NOBODY:
                break
            bridge.outlook.loaded[battery] -= 1


@kernel
def change_decks(bridge: Bridge) -> None:
    """By rope or by cannon: to where there are enemies, the quarry's deck first, or else home."""
    person, count = bridge.outlook.person, bridge.chart.combatants
    rating, at_home = bridge.vessel.ratings[person.slot], person.deck == bridge.me
    if bridge.side.foes[person.deck] > 0 or (at_home and not _is_keen_to_board(bridge, rating, person.energy)):
        return
    for offset in range(count):
        target = (bridge.quarry + offset) % count
        if bridge.side.foes[target] == 0:
            continue
        battery = launcher(bridge, rating, person.hp, target) if at_home else NOBODY
        swings = feet_between(bridge, person.deck, target) <= rating.swing_feet
        if swings or battery != NOBODY:
            add_order(bridge.orders, Job.SWING if swings else Job.LAUNCH, person.slot, 1, max(battery, 0), target)
            return
    if not at_home and bridge.ship.afloat and feet_between(bridge, person.deck, bridge.me) <= rating.swing_feet:
        add_order(bridge.orders, Job.SWING, person.slot, 1, 0, bridge.me)


@kernel
def use_action(bridge: Bridge) -> None:
    """The best of a hand's attacks and techniques. With nothing to strike, a boarder crosses on."""
    person = bridge.outlook.person
    rating = bridge.vessel.ratings[person.slot]
    most, skill, target, at_hull = best_strike(bridge, rating, person.armed, person.deck)
    job, battery = Job.STRIKE_HULL if at_hull else Job.STRIKE, 0
    for technique in range(rating.technique_count):
        worth, on_battery, on_target = _casting(bridge, rating, technique)
        if worth > most:
            most, job, skill, battery, target = worth, Job.CAST, technique, on_battery, on_target
    if most > 0:
        add_order(bridge.orders, job, person.slot, 1, battery, target).skill = skill
    elif bridge.chart.stations:
        target = _deck_alongside(bridge)
        if target != NOBODY:
            add_order(bridge.orders, Job.CROSS, person.slot, 1, 0, target)


@leaf
def _deck_alongside(bridge: Bridge) -> int:
    """One with enemies on it, or else one's own."""
    found = NOBODY
    for other in range(bridge.chart.combatants):
        sighting = bridge.outlook.sightings[other]
        wanted = bridge.side.foes[other] > 0 or (other == bridge.me and found == NOBODY)
        if wanted and sighting.afloat and gap_between(bridge, bridge.outlook.person.deck, other) == 1:
            found = other
    return found


@kernel
def _casting(bridge: Bridge, rating: Rating, skill: int) -> tuple[float, int, int]:
    """The worth of a technique now, and the battery and ship to cast it on."""
    plan, person, vessel, other = bridge.plan, bridge.outlook.person, bridge.vessel, bridge.chart.vessels[bridge.quarry]
    spell, harm = vessel.spells[rating.techniques[skill]], bridge.matchup.spells[rating.techniques[skill]]
    at_home, rounds = person.deck == bridge.me, min(spell.rounds, USEFUL_ROUNDS)
    if not spell.usable or spell.cost > person.energy or not bridge.enemy.fighting:
        return 0.0, 0, 0
    if spell.kind == SpellKind.INFUSE:
        battery = _battery_to_infuse(bridge) if at_home else NOBODY
        worth = harm.to_hull * plan.dealt_rate + harm.to_people * plan.people_rate
        return worth if battery != NOBODY else 0.0, battery, bridge.me
    if spell.kind == SpellKind.BARRIER:
        in_danger = distance_to(bridge, bridge.quarry) <= other.longest_range + other.speed
        wanted = at_home and in_danger and not bridge.ship.barrier
        return harm.to_hull * plan.hull_rate * rounds if wanted else 0.0, 0, bridge.me
    in_range = 0 < spell.feet >= feet_between(bridge, person.deck, bridge.quarry)
    if in_range and not other.creature and other.speed > 0 and not bridge.enemy.foul_wind:
        return FOUL_WIND * rounds, 0, bridge.quarry
    # A fair wind is the least of the techniques, so it leaves energy for one of the others.
    reserve = 0
    for index in range(rating.technique_count):
        rival = vessel.spells[rating.techniques[index]]
        reserve = max(reserve, rival.cost) if rival.usable and rival.kind != SpellKind.WIND else reserve
    spare = person.energy >= spell.cost + reserve or person.energy < reserve
    wanted = at_home and spare and not bridge.ship.fair_wind and vessel.speed > 0 and not bridge.outlook.stuck
    return FAIR_WIND * rounds * (4 if bridge.ship.foul_wind else 1) if wanted else 0.0, 0, bridge.me


@leaf
def _battery_to_infuse(bridge: Bridge) -> int:
    """The best of those that face the quarry and will soon reach it."""
    vessel, distance = bridge.vessel, distance_to(bridge, bridge.quarry)
    best, most = NOBODY, -1.0
    for index in range(vessel.battery_count if distance <= vessel.longest_range + vessel.speed else 0):
        battery, shot = vessel.batteries[index], bridge.matchup.shots[index]
        faces = (facings_on(bridge, bridge.quarry) >> battery.facing) & 1 == 1
        if (
            faces
            and distance <= battery.long_range + vessel.speed
            and bridge.outlook.infusable[index] > 0
            and shot.near > most
        ):
            best, most = index, shot.near
    return best
