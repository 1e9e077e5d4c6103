"""What a hit leaves behind is worth, as so much damage to the hull."""

from simulator.core.jit.kernels import kernel, leaf
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.effects import MARKS_SHOWN
from strategies.encounter.goals import getaway_of
from strategies.planning.matchup import AftermathRow
from strategies.planning.plans import between
from strategies.situation import Situation

HORIZON = 4  # rounds of an effect that count; the fight may not last longer
STAYS_ALIGHT = 0.35  # the share of a fire's later rounds that it burns, or costs as much in hands
TURNS_FIRING = 0.6  # the share of turns on which a broadside is fired
WOUNDS = 0.8  # of their share of the crew's hit points. They are spread by lot, so hands fall late
# The volleys gained by holding an enemy still for a turn: one that runs or pursues, one that keeps its distance, any.
IN_A_CHASE, OF_A_KITER, IN_A_BRAWL = 1.0, 0.4, 0.1
OF_TURNS = 0.15  # and by keeping one from turning


@kernel
def wounds_worth(situation: Situation, enemy: int, aftermath: AftermathRow) -> float:
    """Whichever of hull and crew is nearer its end gains in worth, so the guns keep to one."""
    hull = situation.observation.sightings[enemy].hull - situation.summary.vessels[enemy].surrender_at
    has_friends = situation.side.friends[enemy] > 0
    return (
        WOUNDS * aftermath.wounds * hull / max(situation.observation.suffered[enemy].hit_points, 1) * (not has_friends)
    )


@kernel
def lasting_worth(situation: Situation, enemy: int, aftermath: AftermathRow) -> float:
    """Of the rounds that it would add to any that the enemy has coming."""
    row, sighting = situation.vessel.effects[aftermath.row], situation.observation.sightings[enemy]
    ours, theirs = between(situation.plans, situation.me, enemy), between(situation.plans, enemy, situation.me)
    coming = max(situation.observation.suffered[enemy].turns[row.mark % MARKS_SHOWN] - 1, 0)
    volleys_left = (sighting.hull - situation.summary.vessels[enemy].surrender_at) / max(ours.broadside, 1.0)
    rounds = max(min(min(row.rounds, HORIZON), volleys_left) - coming, 0.0)
    is_crewed = not situation.summary.vessels[enemy].creature
    first = int(coming == 0)  # a fire's first round comes before the enemy can act
    burn = row.mean_burn * (first + max(rounds - first, 0.0) * (STAYS_ALIGHT if is_crewed else 1.0))
    # A point of our hull is worth as much of theirs as the two have left.
    saved = min(sighting.hull / situation.ship.hull, 2.0)
    guns = aftermath.exposure * ours.volley_guns + saved * aftermath.weakening * theirs.volley_guns
    volley = max(ours.broadside, saved * theirs.broadside * situation.plan.flees)
    sailing = volley * (aftermath.slowing * _chase(situation, enemy) + aftermath.stiffening * OF_TURNS)
    mending = (
        (1 - row.mending) * situation.plans.captain_plans[enemy].usual_repair * (situation.summary.carpenter_limit > 0)
    )
    return burn + rounds * (TURNS_FIRING * guns + sailing + mending)


@leaf
def _chase(situation: Situation, enemy: int) -> float:
    other, vessel = situation.summary.vessels[enemy], situation.vessel
    runs = situation.observation.sightings[enemy].fleeing or getaway_of(situation, enemy) != NOBODY
    if runs or situation.plan.flees:
        return IN_A_CHASE
    kites = other.longest_range > vessel.longest_range and other.speed >= vessel.speed
    return OF_A_KITER if kites or situation.state.impatience > 0 else IN_A_BRAWL
