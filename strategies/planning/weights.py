"""Puts a stance's words into numbers, for one ship against one enemy."""

from dataclasses import dataclass

import numpy as np

from simulator.core.jit.records import array
from simulator.core.limits import RANGE
from simulator.core.protocol.orders import Job
from simulator.core.protocol.summary import RulesSummary, has_job
from strategies.doctrine import Stance
from strategies.planning.deck_fights import NEVER
from strategies.planning.estimates import gunners_of
from strategies.planning.plans import Plans, between
from strategies.planning.value_iteration import PositionCosts, Rewards

AVERSION = 1.5  # volleys that a captain who does not ram would give to avoid a crash
CHASE = 0.1  # the least cost of each space of distance, for a ship that is wholly outranged
FLIGHT = 0.5  # the least worth of each space of distance, to a ship that runs; more than a parting shot
HASTE = 1.5  # volleys that a ship which makes for a zone would give for each turn saved
OUT_OF_REACH = 6  # times its caution, for a ship that need never be touched
STALLED = 30  # rounds; guns that need longer will settle nothing
RAM_SHARE = 0.5  # of turns in which a ram can be expected to land


@dataclass(frozen=True)
class Weights:
    """Holds the weights of a plan, under the same names as the fields of `plans.Plan`."""

    dealt_rate: float
    hull_rate: float
    people_rate: float
    gunner_share: float
    gunnery: float
    caution: float
    ramming: float
    aversion: float
    repairs: float
    boarding: float
    boarding_odds: float
    may_board: bool
    seeks_boarding: bool
    range: int
    pressing_range: int
    flees: bool
    haste: float


def weigh(plans: Plans, me: int, enemy: int, stance: Stance, margin: float = 0.0) -> Weights:
    """Returns a stance's weights for one ship against one enemy.

    Each side's damage is measured in its own volleys, so that the weaker ship seeks an even exchange too.
    `margin` is from `Duel.margin`. A ship that can get the better of the exchange should hold out for that, and
    one that cannot must pay to get at its enemy.
    """
    ours, theirs = between(plans, me, enemy), between(plans, enemy, me)
    vessel, other = plans.summary.vessels[me], plans.summary.vessels[enemy]
    ram = RAM_SHARE * ours.ram
    volley = max(ours.volley, ram) or other.hull / 10
    # Against a harmless enemy, one's own hull still counts for something.
    their_volley = max(theirs.volley, RAM_SHARE * theirs.ram, volley * vessel.hull / other.hull / 4)

    # A captain whose guns are useless fights with what is left.
    flees = stance.range in ("away", "goal")
    ramming, boarding = stance.ramming, stance.boarding
    odds = NEVER if stance.boarding_odds is None else stance.boarding_odds
    if ours.volley < ram / 4 and not flees:
        ramming = max(ramming, 1.0)
    if ours.volley == ram == 0 and odds != NEVER and not flees:
        boarding, odds = max(boarding, 3.0), 0.0
    if stance.boarding and odds != NEVER:
        odds *= _gunnery_odds(plans, me, enemy)
    outset = ours.deck_odds
    if outset <= odds:
        boarding = 0.0
    wanted = _wanted_range(plans, me, enemy, stance, boarding > 0)
    # To a ship that means to win on the enemy's deck, its own hull matters less.
    leverage = (
        0.6 if boarding and has_job(plans.summary, Job.CROSS) else round(float(np.clip(np.exp(margin), 0.6, 2)), 6)
    )
    wariness = OUT_OF_REACH if _can_keep_off(plans.summary, me, enemy) else 1
    return Weights(
        dealt_rate=1 / volley,
        hull_rate=1 / their_volley,
        people_rate=other.hull / max(other.hit_points, 1) / volley / 2,
        gunner_share=1 / max(ours.volley_guns, 1) / max(stance.gunnery, 0.01),
        gunnery=stance.gunnery,
        caution=stance.caution * leverage**stance.adapts * wariness,
        ramming=ramming,
        aversion=AVERSION * max(1 - 2 * ramming, 0),
        repairs=stance.repairs,
        boarding=boarding,
        boarding_odds=odds,
        may_board=outset > odds / (4 if stance.boarding else 1.5),
        seeks_boarding=stance.boarding > 0,
        range=wanted,
        pressing_range=min(wanted, _wanted_range(plans, me, enemy, Stance(), False)),
        flees=flees,
        haste=HASTE * (stance.range == "goal"),
    )


def outranges(summary: RulesSummary, me: int, enemy: int) -> bool:
    return bool(summary.vessels[me].longest_range > summary.vessels[enemy].longest_range)


def _can_keep_off(summary: RulesSummary, me: int, enemy: int) -> bool:
    """Returns whether one can shoot for ever from beyond the reach of the other, where either is a creature."""
    vessel, other = summary.vessels[me], summary.vessels[enemy]
    return bool((other.creature or vessel.creature) and vessel.speed >= other.speed and outranges(summary, me, enemy))


def _gunnery_odds(plans: Plans, me: int, enemy: int) -> float:
    """Returns how many times faster we would sink them than they us. A deck fight must promise more than this."""
    ours, theirs = _rounds_to_sink(plans, me, enemy), _rounds_to_sink(plans, enemy, me)
    return min(max(theirs / ours, 0.3), 2 if ours < STALLED else 1)


def _rounds_to_sink(plans: Plans, me: int, enemy: int) -> float:
    matchup, other = between(plans, me, enemy), plans.summary.vessels[enemy]
    carpenters = (
        min(gunners_of(other) - between(plans, enemy, me).volley_guns, plans.summary.carpenter_limit)
        if other.hands
        else 0
    )
    mended = carpenters * other.crew_skills[max(other.slot_count - 1, 0)].repair
    return other.hull / max(matchup.broadside + RAM_SHARE * matchup.ram / 2 - mended, other.hull / STALLED)


def _wanted_range(plans: Plans, me: int, enemy: int, stance: Stance, boards: bool) -> int:
    if isinstance(stance.range, int):
        return stance.range
    if stance.range in ("away", "goal"):
        return RANGE + 1
    if stance.range == "clear":
        return min(int(max(plans.summary.vessels[index].longest_range for index in (me, enemy))) + 3, RANGE)
    ours, theirs = (_by_distance(plans, one, other) for one, other in ((me, enemy), (enemy, me)))
    if not ours.any() or (stance.range == "standoff" and boards):
        return 1
    if stance.range == "close":
        return 1 if stance.ramming or boards or ours[1] else int(np.flatnonzero(ours)[0])
    # Where no range favours it, a ship that stood off at long range would only drag the fight out.
    margin = np.where(ours > 0.1, ours - theirs, -np.inf)
    merit = ours if stance.range == "guns" else margin if margin.max() > 0.1 else margin + ours
    return int(np.flatnonzero(merit >= merit.max() - 0.05)[-1])


def _by_distance(plans: Plans, me: int, enemy: int) -> np.ndarray[tuple[int], np.dtype[np.float32]]:
    """Returns the best facing's damage at each distance, as a share of its most."""
    volley = array(between(plans, me, enemy).damage_by_range).max(axis=0)
    return volley / (volley.max() or 1)


def rewards_of(plans: Plans, me: int, enemy: int, weights: Weights) -> tuple[Rewards, Rewards]:
    """Returns our rewards and the enemy's. The enemy is taken to do whatever costs us most."""
    ours, theirs = between(plans, me, enemy), between(plans, enemy, me)
    taken_rate = weights.caution * weights.hull_rate
    bump = -ours.crash * taken_rate - weights.aversion
    their_bump = -theirs.crash * weights.dealt_rate
    feared = 2 * weights.caution if theirs.deck_odds > 1.2 else 0.0
    return (
        Rewards(
            weights.gunnery * weights.dealt_rate,
            bump + weights.ramming * ours.ram * weights.dealt_rate,
            bump,
            weights.boarding,
        ),
        Rewards(taken_rate, their_bump + theirs.ram * taken_rate, their_bump, feared),
    )


def position_costs(plans: Plans, me: int, enemy: int, stance: Stance, weights: Weights) -> PositionCosts:
    if weights.haste:
        return PositionCosts(weights.range, 0.0, 0.0, 0.0)
    if weights.flees:
        return PositionCosts(weights.range, stance.closing, max(stance.keep_off, FLIGHT), stance.upwind)
    # An outranged ship must cross the enemy's fire sooner or later. Hanging back beyond it is charged as if under it,
    # or a captain who cannot see to the end of the chase would dither at the margin and be shot to pieces.
    ours, theirs = _by_distance(plans, me, enemy), _by_distance(plans, enemy, me)
    behind = np.where(np.arange(len(ours)) > weights.range, np.maximum(theirs - ours, 0), 0)
    outranged = behind.max() if ours.any() and weights.range < np.flatnonzero(np.append(1, theirs))[-1] - 1 else 0.0
    closing = max(stance.closing, CHASE * (1 if weights.boarding and stance.adapts else outranged))
    if outranged == 0:
        return PositionCosts(weights.range, closing, stance.keep_off, stance.upwind)
    volley = between(plans, enemy, me).broadside * weights.hull_rate * weights.caution
    by_distance = tuple((volley * (np.maximum.accumulate(behind) - behind)).round(4).tolist())
    return PositionCosts(weights.range, closing, stance.keep_off, stance.upwind, by_distance)
