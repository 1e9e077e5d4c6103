"""The ship's own hands in a fight between people: repelling boarders, shooting, and crossing over."""

from strategies.bridge import Bridge, distance_to, offset_to, plan_against
from strategies.chart import Chart, Move, Rating, between
from strategies.compiled import NOBODY, kernel, leaf, rare
from strategies.hands import assign
from strategies.orders import CAPTAIN, Job
from strategies.sea import gap_feet, hull_gap, turned

ALONGSIDE = 3  # the furthest apart that the centres of two touching hulls can be
SAME_DECK = -1  # in place of feet
UNLIMITED_ONLY = 0  # in place of the attacks that have uses left
NEVER = 1e9  # as boarding odds


@leaf
def gap_between(bridge: Bridge, deck: int, other: int) -> int:
    one, two, vessels = bridge.outlook.sightings[deck], bridge.outlook.sightings[other], bridge.chart.vessels
    dx, dy = two.x - one.x, two.y - one.y
    return hull_gap(bridge.sea, dx, dy, one.heading, vessels[deck].length, two.heading, vessels[other].length)


@kernel
def feet_between(bridge: Bridge, deck: int, other: int) -> int:
    return SAME_DECK if deck == other else gap_feet(bridge.sea, gap_between(bridge, deck, other))


@leaf
def rating_of(bridge: Bridge, slot: int) -> Rating:
    """Command may have passed, so the captain's slot is read from the present captain's entry."""
    return bridge.vessel.ratings[bridge.outlook.captain_slot if slot == CAPTAIN else slot]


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
        in_reach = feet == SAME_DECK or 0 < blow.feet >= feet
        if in_reach and damage > most and (not blow.limited or (armed >> skill) & 1):
            best, most = skill, damage
    return best, most


@leaf
def steady_damage(chart: Chart, me: int, rating: Rating, enemy: int) -> float:
    """What a hand deals on each turn of a long deck fight."""
    return best_blow(chart, me, rating, UNLIMITED_ONLY, enemy, SAME_DECK, False)[1]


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
            damage += hands * steady_damage(chart, me, rating, enemy)
    return fighting_odds(chart, me, enemy, hit_points, damage, other.hands)


@leaf
def crewed_enemy(bridge: Bridge) -> int:
    """Whose people to expect on a friendly deck: the quarry's, unless it is a creature."""
    for other in range(bridge.chart.combatants if bridge.chart.vessels[bridge.quarry].creature else 0):
        if bridge.chart.vessels[other].side != bridge.ship.side and not bridge.chart.vessels[other].creature:
            return other
    return bridge.quarry


@rare
def repel_boarders(bridge: Bridge) -> None:
    """With enough hands to clear the deck on this turn; the least missed go first."""
    chart, outlook, rank, enemy = bridge.chart, bridge.outlook, bridge.command.spares, crewed_enemy(bridge)
    to_deal = 1.5 * bridge.side.foes[bridge.me] * chart.vessels[enemy].hit_points / max(chart.vessels[enemy].hands, 1)
    for position in range(rank.count):
        slot = rank.slots[position]
        if outlook.idle[slot] == 0 or to_deal <= 0:
            continue
        skill, damage = best_blow(
            chart, bridge.me, rating_of(bridge, slot), outlook.armed[slot], enemy, SAME_DECK, False
        )
        if skill != NOBODY:
            hands = min(outlook.idle[slot], int(to_deal / damage) + 1)
            assign(bridge, Job.STRIKE, slot, hands, 0, bridge.me).skill = skill
            to_deal -= hands * damage


@kernel
def best_strike(bridge: Bridge, rating: Rating, armed: int, deck: int) -> tuple[float, int, int, bool]:
    """From a deck: the worth of a hand's best attack, which attack, its target, and whether at the hull."""
    most, best_skill, best_target, best_at_hull = 0.0, NOBODY, NOBODY, False
    for target in range(bridge.chart.combatants):
        sighting = bridge.outlook.sightings[target]
        hostile = sighting.side != bridge.ship.side
        enemy = target if hostile else crewed_enemy(bridge)
        plan, feet = plan_against(bridge, enemy), feet_between(bridge, deck, target)
        for at_hull in (False, True):
            if not (sighting.fighting and hostile if at_hull else bridge.side.foes[target] > 0):
                continue
            skill, damage = best_blow(bridge.chart, bridge.me, rating, armed, enemy, feet, at_hull)
            # Those on the same deck are the ones who strike back.
            worth = damage * (plan.dealt_rate if at_hull else plan.people_rate * (4 if target == deck else 1))
            if worth > most:
                most, best_skill, best_target, best_at_hull = worth, skill, target, at_hull
    return most, best_skill, best_target, best_at_hull


@rare
def skirmish(bridge: Bridge, floor: float) -> None:
    """Hands whose bows or spells are worth more than `floor` use them."""
    outlook = bridge.outlook
    for slot in range(bridge.vessel.slot_count):
        if outlook.idle[slot] == 0:
            continue
        worth, skill, target, at_hull = best_strike(bridge, rating_of(bridge, slot), outlook.armed[slot], bridge.me)
        if worth > (floor if slot != CAPTAIN or outlook.captain_works else 0.0):
            assign(
                bridge, Job.STRIKE_HULL if at_hull else Job.STRIKE, slot, outlook.idle[slot], 0, target
            ).skill = skill


@kernel
def _has_odds(bridge: Bridge, other: int) -> bool:
    """Whether the idle hands, with any friends already there, should go over to this deck."""
    vessel, idle, sighting = bridge.vessel, bridge.outlook.idle, bridge.outlook.sightings[other]
    foes, friends = bridge.side.foes[other], bridge.side.friends[other]
    if foes == 0 or bridge.side.foes[bridge.me] > 0:
        return False
    if sighting.side == vessel.side:
        return bridge.plan.boarding_odds < NEVER  # a friend has been boarded
    party = 0
    hit_points = friends * vessel.hit_points / vessel.hands
    damage = friends * between(bridge.chart, bridge.me, other).melee
    for slot in range(vessel.slot_count):
        if idle[slot] > 0:
            party += idle[slot]
            hit_points += idle[slot] * rating_of(bridge, slot).hp
            damage += idle[slot] * steady_damage(bridge.chart, bridge.me, rating_of(bridge, slot), other)
    plan = plan_against(bridge, other)
    wanted = plan.boarding_odds
    if plan.seeks_boarding and wanted < NEVER:
        # The worse the gunnery has gone, the longer the odds that are worth taking.
        ours, theirs = bridge.ship.hull / vessel.hull, sighting.hull / bridge.chart.vessels[other].hull
        wanted *= min(max(ours / theirs, 0.3), 2.0)
    if wanted < NEVER and not sighting.fighting:
        wanted = 0.0  # nothing else can reach people on a hulk
    return party > 0 and fighting_odds(bridge.chart, bridge.me, other, hit_points, damage, foes) > wanted


@leaf
def may_board(bridge: Bridge) -> bool:
    """A quick look, which rules it out on most turns of a duel."""
    if bridge.chart.combatants > 2 or bridge.side.foes[bridge.quarry] < bridge.chart.vessels[bridge.quarry].hands:
        return True
    wanted = bridge.plan.may_board or bridge.side.friends[bridge.quarry] > 0
    return wanted and distance_to(bridge, bridge.quarry) <= ALONGSIDE


@kernel
def send_boarders(bridge: Bridge) -> bool:
    """Crosses to a deck alongside, if the odds are there. The helmsman has acted, and so stays."""
    for other in range(bridge.chart.combatants):
        foes = bridge.side.foes[other]
        if foes == 0 or other == bridge.me or distance_to(bridge, other) > ALONGSIDE:
            continue
        whole = foes >= bridge.chart.vessels[other].hands and bridge.side.friends[other] == 0
        if whole and not plan_against(bridge, other).may_board:
            continue
        if gap_between(bridge, bridge.me, other) == 1 and _has_odds(bridge, other):
            for slot in range(bridge.vessel.slot_count):
                if bridge.outlook.idle[slot] > 0:
                    assign(bridge, Job.CROSS, slot, bridge.outlook.idle[slot], 0, other)
            return True
    return False


@kernel
def will_board(bridge: Bridge, move: Move) -> bool:
    """Whether a move ends alongside with the odds to board, so that the hands must keep their actions."""
    (dx, dy), heading = offset_to(bridge, bridge.quarry), bridge.ship.heading
    dx, dy, heading = dx - move.end.dx[heading], dy - move.end.dy[heading], turned(bridge.sea, heading, move.end.swing)
    their_length = bridge.chart.vessels[bridge.quarry].length
    gap = hull_gap(bridge.sea, dx, dy, heading, bridge.vessel.length, bridge.enemy.heading, their_length)
    return gap <= 1 and _has_odds(bridge, bridge.quarry)
