"""Orders the ship's own hands in a fight between people: repelling boarders, shooting, and crossing over."""

from simulator.core.grid import gap_feet, hull_gap, turned
from simulator.core.jit.kernels import kernel, leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.orders import CAPTAIN, Job
from simulator.core.protocol.summary import CrewSkills, Move, has_job
from strategies.crew.hands import assign, workers
from strategies.encounter.sparing import must_spare
from strategies.levers import Lever
from strategies.planning.deck_fights import (
    HULL,
    NEVER,
    SAME_DECK,
    best_blow,
    fighting_odds,
    share_across,
    steady_damage,
)
from strategies.planning.plans import between
from strategies.situation import Situation, distance_to, offset_to, plan_against, wants, weight

OTHERS = 0.8  # the worth of a blow at another ship, beside one at the quarry
ALONGSIDE = 3  # the furthest apart that the centres of two touching hulls can be


@leaf
def gap_between(situation: Situation, deck: int, other: int) -> int:
    one = situation.observation.sightings[deck]
    two = situation.observation.sightings[other]
    vessels = situation.summary.vessels
    dx, dy = two.x - one.x, two.y - one.y
    return hull_gap(situation.grid, dx, dy, one.heading, vessels[deck].length, two.heading, vessels[other].length)


@kernel
def feet_between(situation: Situation, deck: int, other: int) -> int:
    return SAME_DECK if deck == other else gap_feet(situation.grid, gap_between(situation, deck, other))


@leaf
def can_stand_on(situation: Situation, deck: int) -> bool:
    """Returns whether hands may go to a deck: it must be afloat, and not their own ship once that has surrendered."""
    is_given_up = deck == situation.me and situation.ship.hull <= situation.vessel.surrender_at
    return situation.observation.sightings[deck].afloat and not is_given_up


@leaf
def skills_of(situation: Situation, slot: int) -> CrewSkills:
    """Returns the skills of a slot's hands. Command may have passed, so the captain's are the present captain's."""
    return situation.vessel.crew_skills[situation.observation.captain_slot if slot == CAPTAIN else slot]


@leaf
def crewed_enemy(situation: Situation) -> int:
    """Returns the enemy whose people to expect on a friendly deck: the quarry, unless it is a creature."""
    vessels = situation.summary.vessels
    if vessels[situation.quarry].creature:
        for other in range(situation.summary.combatants):
            if vessels[other].side != situation.ship.side and not vessels[other].creature:
                return other
    return situation.quarry


@leaf
def _damage_to_clear_deck(situation: Situation) -> float:
    """Returns the damage needed to fell all boarders, with a margin for misses and wasted blows."""
    enemy = situation.summary.vessels[crewed_enemy(situation)]
    return (
        1.5
        * weight(situation, Lever.REPEL)
        * situation.side.foes[situation.me]
        * enemy.hit_points
        / max(enemy.hands, 1)
    )


@leaf
def needs_all_hands(situation: Situation) -> bool:
    """Returns whether the boarders are more than the crew can cut down while one hand stays at a station.

    It holds only where whole crews cross. Where a few come by rope or cannon, leaving the helm costs more.
    """
    if situation.side.foes[situation.me] == 0 or not has_job(situation.summary, Job.CROSS):
        return False
    blow = between(situation.plans, situation.me, crewed_enemy(situation)).melee
    return blow > 0 and _damage_to_clear_deck(situation) > (workers(situation) - 1) * blow


@rare
def repel_boarders(situation: Situation) -> None:
    """Orders enough hands to strike to clear the deck on this turn. Those who are least missed go first."""
    observation, rank = situation.observation, situation.captain_plan.spares
    enemy, to_deal = crewed_enemy(situation), _damage_to_clear_deck(situation)
    for position in range(rank.count):
        slot = rank.slots[position]
        if observation.idle[slot] == 0 or to_deal <= 0:
            continue
        skill, damage = best_blow(
            situation.plans,
            situation.me,
            skills_of(situation, slot),
            observation.armed[slot],
            enemy,
            SAME_DECK,
            situation.side.foes[situation.me],
            situation.side.friends[situation.me] > 1,
        )
        if skill != NOBODY:
            hands = min(observation.idle[slot], int(to_deal / damage) + 1)
            assign(situation, Job.STRIKE, slot, hands, 0, situation.me).skill = skill
            to_deal -= hands * damage


@kernel
def best_strike(
    situation: Situation, skills: CrewSkills, armed: int, deck: int, closing: int
) -> tuple[float, int, int, bool]:
    """Returns the worth of a hand's best attack, which attack it is, its target, and whether it is at the hull.

    It is made from a deck that is `closing` feet nearer than now.
    """
    most, best_skill, best_target, best_at_hull = 0.0, NOBODY, NOBODY, False
    for target in range(situation.summary.combatants):
        sighting = situation.observation.sightings[target]
        hostile = sighting.side != situation.ship.side
        enemy = target if hostile else crewed_enemy(situation)
        plan, feet = plan_against(situation, enemy), feet_between(situation, deck, target)
        feet = feet if feet == SAME_DECK else max(feet - closing, situation.grid.adjacent_feet)
        for at_hull in (False, True):
            may_harm = sighting.fighting and hostile and not must_spare(situation, target)
            if not (may_harm if at_hull else situation.side.foes[target] > 0):
                continue
            foes = HULL if at_hull else situation.side.foes[target]
            in_a_melee = situation.side.friends[target] > int(target == deck)
            skill, damage = best_blow(situation.plans, situation.me, skills, armed, enemy, feet, foes, in_a_melee)
            # Those on the same deck are the ones who strike back.
            worth = damage * (
                plan.dealt_rate
                if at_hull
                else plan.people_rate * (4 if target == deck else weight(situation, Lever.PEOPLE))
            )
            worth *= _preference(situation, target)
            if worth > most:
                most, best_skill, best_target, best_at_hull = worth, skill, target, at_hull
    return most, best_skill, best_target, best_at_hull


@leaf
def _preference(situation: Situation, target: int) -> float:
    """Returns a target's weight: highest for the quarry, with random ties so that list order counts for nothing."""
    if target == situation.quarry or target == situation.me:
        return 1.0
    return OTHERS * situation.memory.captains.states[target].tiebreak


@rare
def skirmish(situation: Situation, floor: float) -> None:
    """Orders hands to use their bows or spells, where that is worth more than `floor`."""
    observation = situation.observation
    for slot in range(situation.vessel.slot_count):
        if observation.idle[slot] == 0:
            continue
        worth, skill, target, at_hull = best_strike(
            situation, skills_of(situation, slot), observation.armed[slot], situation.me, 0
        )
        if worth > (floor if slot != CAPTAIN or observation.captain_works else 0.0):
            assign(
                situation, Job.STRIKE_HULL if at_hull else Job.STRIKE, slot, observation.idle[slot], 0, target
            ).skill = skill


@kernel
def _has_odds(situation: Situation, other: int) -> bool:
    """Returns whether the idle hands, with any friends already there, should go over to this deck."""
    vessel, idle, sighting = situation.vessel, situation.observation.idle, situation.observation.sightings[other]
    foes, friends = situation.side.foes[other], situation.side.friends[other]
    if foes == 0 or situation.side.foes[situation.me] > 0:
        return False
    if sighting.side == vessel.side:
        return situation.plan.boarding_odds < NEVER  # a friend has been boarded
    party = 0.0
    hit_points = friends * vessel.hit_points / vessel.hands
    damage = friends * between(situation.plans, situation.me, other).melee
    for slot in range(vessel.slot_count):
        if idle[slot] > 0:
            hands = idle[slot] * share_across(skills_of(situation, slot))
            party += hands
            hit_points += hands * skills_of(situation, slot).hp
            damage += hands * steady_damage(situation.plans, situation.me, skills_of(situation, slot), other)
    plan = plan_against(situation, other)
    wanted = plan.boarding_odds
    if plan.seeks_boarding and wanted < NEVER:
        # The worse the gunnery has gone, the longer the odds that are worth taking.
        ours, theirs = situation.ship.hull / vessel.hull, sighting.hull / situation.summary.vessels[other].hull
        wanted *= min(max(ours / theirs, 0.3), 2.0)
    if wanted < NEVER and not sighting.fighting:
        wanted = 0.0  # nothing else can reach people on a hulk
    odds = fighting_odds(situation.plans, situation.me, other, hit_points, damage, foes)
    return party > 0 and wants(situation, Lever.BOARD, odds > wanted)


@leaf
def may_board(situation: Situation) -> bool:
    """Returns whether boarding is worth a closer look. This quick test rules it out on most turns of a duel."""
    if (
        situation.summary.combatants > 2
        or situation.side.foes[situation.quarry] < situation.summary.vessels[situation.quarry].hands
    ):
        return True
    wanted = wants(situation, Lever.BOARD, situation.plan.may_board) or situation.side.friends[situation.quarry] > 0
    return wanted and distance_to(situation, situation.quarry) <= ALONGSIDE


@kernel
def send_boarders(situation: Situation) -> bool:
    """Sends the idle hands, so not the helmsman, to a deck alongside if the odds are there. Returns whether any go."""
    for other in range(situation.summary.combatants):
        foes = situation.side.foes[other]
        if foes == 0 or other == situation.me or distance_to(situation, other) > ALONGSIDE:
            continue
        whole = foes >= situation.summary.vessels[other].hands and situation.side.friends[other] == 0
        if whole and not wants(situation, Lever.BOARD, plan_against(situation, other).may_board):
            continue
        if gap_between(situation, situation.me, other) == 1 and _has_odds(situation, other):
            given = situation.orders.count
            for slot in range(situation.vessel.slot_count):
                if situation.observation.idle[slot] > 0 and skills_of(situation, slot).crossing > 0:
                    assign(situation, Job.CROSS, slot, situation.observation.idle[slot], 0, other)
            if situation.orders.count > given:
                return True
    return False


@kernel
def will_board(situation: Situation, move: Move) -> bool:
    """Returns whether a move ends alongside with the odds to board, so that the hands must keep their actions."""
    (dx, dy), heading = offset_to(situation, situation.quarry), situation.ship.heading
    dx = dx - move.end.dx[heading]
    dy = dy - move.end.dy[heading]
    heading = turned(situation.grid, heading, move.end.swing)
    their_length = situation.summary.vessels[situation.quarry].length
    gap = hull_gap(situation.grid, dx, dy, heading, situation.vessel.length, situation.enemy.heading, their_length)
    return gap <= 1 and _has_odds(situation, situation.quarry)
