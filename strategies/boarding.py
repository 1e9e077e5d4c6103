"""The ship's own hands in a fight between people: repelling boarders, shooting, and crossing over."""

from strategies.chart import Chart, Rating, between
from strategies.compiled import NOBODY, kernel, leaf
from strategies.hands import assign
from strategies.notes import Notes, main_plan, plan_against
from strategies.orders import CAPTAIN, Job, Orders
from strategies.outlook import Outlook
from strategies.plans import Plans
from strategies.sea import gap_feet, hull_gap

ALL_ARMED = -1


@leaf
def gap_between(plans: Plans, outlook: Outlook, deck: int, other: int) -> int:
    one, two, vessels = outlook.sightings[deck], outlook.sightings[other], plans.chart.vessels
    dx, dy = two.x - one.x, two.y - one.y
    return hull_gap(plans.chart.sea, dx, dy, one.heading, vessels[deck].length, two.heading, vessels[other].length)


@leaf
def feet_between(plans: Plans, outlook: Outlook, deck: int, other: int) -> int:
    return gap_feet(plans.chart.sea, gap_between(plans, outlook, deck, other))


@leaf
def rating_of(plans: Plans, outlook: Outlook, slot: int) -> Rating:
    """Command may have passed, so the captain's slot is read from the present captain's entry."""
    return plans.chart.vessels[outlook.me].ratings[outlook.captain_slot if slot == CAPTAIN else slot]


@kernel
def best_blow(
    chart: Chart, me: int, rating: Rating, armed: int, enemy: int, feet: int, at_hull: bool
) -> tuple[int, float]:
    """Of a hand's attacks that reach so far, the best and its mean damage; or NOBODY."""
    best, most = NOBODY, 0.0
    for skill in range(rating.attack_count):
        blow, harm = (
            chart.vessels[me].blows[rating.attacks[skill]],
            between(chart, me, enemy).blows[rating.attacks[skill]],
        )
        damage = harm.to_hull if at_hull else harm.to_people
        in_reach = feet == NOBODY or 0 < blow.feet >= feet
        if in_reach and damage > most and (not blow.limited or (armed >> skill) & 1):
            best, most = skill, damage
    return best, most


@leaf
def fighting_odds(chart: Chart, me: int, enemy: int, hit_points: float, damage: float, defenders: int) -> float:
    """A party's strength over the defenders', each being hit points times damage. The defenders strike first."""
    vessel = chart.vessels[enemy]
    their_damage = defenders * between(chart, enemy, me).melee
    their_hit_points = defenders * vessel.hit_points / max(vessel.hands, 1)
    left = max(1 - their_damage / max(hit_points, 1), 0.05) if chart.stations else 1.0
    return hit_points * damage * left * left / max(their_hit_points * their_damage, 1e-6)


def odds_at_outset(chart: Chart, me: int, enemy: int) -> float:
    """For all who could go over: the independents or, where crews cross alongside, all but one. 0 if none could."""
    vessel, other = chart.vessels[me], chart.vessels[enemy]
    if other.creature:
        return 0.0
    hit_points = damage = 0.0
    for slot in range(vessel.slot_count):
        rating = vessel.ratings[slot]
        if chart.stations or rating.independent:
            hands = rating.hands * ((vessel.hands - 1) / vessel.hands if chart.stations else 1)
            hit_points += hands * rating.hp
            damage += hands * best_blow(chart, me, rating, ALL_ARMED, enemy, NOBODY, False)[1]
    return fighting_odds(chart, me, enemy, hit_points, damage, other.hands)


@kernel
def repel_boarders(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders) -> None:
    """With enough hands to clear the deck on this turn; the least missed go first."""
    chart, rank, enemy = plans.chart, plans.commands[outlook.me].spares, notes.minds[outlook.me].quarry
    to_deal = (
        1.5
        * outlook.sightings[outlook.me].foes
        * max(chart.vessels[enemy].hit_points / max(chart.vessels[enemy].hands, 1), 10)
    )
    for position in range(rank.count):
        slot = rank.slots[position]
        if outlook.idle[slot] == 0 or to_deal <= 0:
            continue
        skill, damage = best_blow(
            chart, outlook.me, rating_of(plans, outlook, slot), outlook.armed[slot], enemy, NOBODY, False
        )
        if skill != NOBODY:
            hands = min(outlook.idle[slot], int(to_deal / damage) + 1)
            assign(outlook, orders, Job.STRIKE, slot, hands, 0, outlook.me).skill = skill
            to_deal -= hands * damage


@kernel
def best_strike(
    plans: Plans, notes: Notes, outlook: Outlook, rating: Rating, armed: int, deck: int
) -> tuple[float, int, int, bool]:
    """From a deck: the worth of a hand's best attack, which attack, its target, and whether at the hull."""
    chart, side = plans.chart, outlook.sightings[outlook.me].side
    most, best_skill, best_target, best_at_hull = 0.0, NOBODY, NOBODY, False
    for target in range(chart.combatants):
        sighting = outlook.sightings[target]
        enemy = target if sighting.side != side else notes.minds[outlook.me].quarry
        plan = plan_against(plans, notes, outlook, enemy)
        feet = NOBODY if target == deck else feet_between(plans, outlook, deck, target)
        for at_hull in (False, True):
            if not (sighting.fighting and sighting.side != side if at_hull else sighting.foes > 0):
                continue
            skill, damage = best_blow(chart, outlook.me, rating, armed, enemy, feet, at_hull)
            # Those on the same deck are the ones who strike back.
            worth = damage * (plan.dealt_rate if at_hull else plan.people_rate * (4 if target == deck else 1))
            if worth > most:
                most, best_skill, best_target, best_at_hull = worth, skill, target, at_hull
    return most, best_skill, best_target, best_at_hull


@kernel
def skirmish(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders, floor: float) -> None:
    """Hands whose bows or spells are worth more than `floor` use them."""
    for slot in range(plans.chart.vessels[outlook.me].slot_count):
        if outlook.idle[slot] == 0:
            continue
        rating = rating_of(plans, outlook, slot)
        worth, skill, target, at_hull = best_strike(plans, notes, outlook, rating, outlook.armed[slot], outlook.me)
        if worth > (floor if slot != CAPTAIN or outlook.captain_works else 0.0):
            assign(
                outlook, orders, Job.STRIKE_HULL if at_hull else Job.STRIKE, slot, outlook.idle[slot], 0, target
            ).skill = skill


@kernel
def has_odds(plans: Plans, notes: Notes, outlook: Outlook, enemy: int) -> bool:
    """Whether the idle hands, with any friends already there, should go over to this deck."""
    chart, vessel, sighting = plans.chart, plans.chart.vessels[outlook.me], outlook.sightings[enemy]
    if sighting.foes == 0 or outlook.sightings[outlook.me].foes > 0:
        return False
    if sighting.side == vessel.side:
        return main_plan(plans, notes, outlook).boarding_odds < 100  # a friend has been boarded
    party = 0
    hit_points = sighting.friends * vessel.hit_points / vessel.hands
    damage = sighting.friends * between(chart, outlook.me, enemy).melee
    for slot in range(vessel.slot_count):
        if outlook.idle[slot] > 0:
            rating = rating_of(plans, outlook, slot)
            party += outlook.idle[slot]
            hit_points += outlook.idle[slot] * rating.hp
            damage += outlook.idle[slot] * best_blow(chart, outlook.me, rating, ALL_ARMED, enemy, NOBODY, False)[1]
    wanted = plan_against(plans, notes, outlook, enemy).boarding_odds
    if wanted < 100 and not sighting.fighting:
        wanted = 0.0  # nothing else can reach people on a hulk
    return party > 0 and fighting_odds(chart, outlook.me, enemy, hit_points, damage, sighting.foes) > wanted


@leaf
def send_boarders(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders) -> bool:
    """Crosses to a deck alongside, if the odds are there. The helmsman has acted, and so stays."""
    chart, me = plans.chart, outlook.sightings[outlook.me]
    for other in range(chart.combatants):
        sighting = outlook.sightings[other]
        if other == outlook.me or sighting.foes == 0 or max(abs(sighting.x - me.x), abs(sighting.y - me.y)) > 3:
            continue
        whole = sighting.foes >= chart.vessels[other].hands and sighting.friends == 0
        if whole and not plan_against(plans, notes, outlook, other).may_board:
            continue
        if gap_between(plans, outlook, outlook.me, other) == 1 and has_odds(plans, notes, outlook, other):
            for slot in range(chart.vessels[outlook.me].slot_count):
                if outlook.idle[slot] > 0:
                    assign(outlook, orders, Job.CROSS, slot, outlook.idle[slot], 0, other)
            return True
    return False
