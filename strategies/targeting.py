"""Whom to go for, which phase of the doctrine holds, and how far patience has run out."""

from simulator.core.grid import steps
from simulator.core.jit.kernels import kernel, leaf
from simulator.core.protocol.summary import rotated_back
from strategies.levers import Lever
from strategies.memory import MOST_IMPATIENCE
from strategies.planning.plans import Sign, between
from strategies.situation import Situation, distance_to, offset_to, weight

PACE = 25  # a captain means to have won in so many turns
LOYALTY = 1.25  # changing quarry wastes the approach


@leaf
def urgency(situation: Situation, enemy: int) -> float:
    """The harm that an enemy can do, for each point of hull that it has left. Friends agree, so they concentrate."""
    ours, theirs = between(situation.plans, situation.me, enemy), between(situation.plans, enemy, situation.me)
    harm = theirs.volley + theirs.ram / 2 + ours.volley / 4 + 1
    return (
        situation.memory.captains.states[enemy].tiebreak
        * harm
        / (situation.observation.sightings[enemy].hull + ours.volley + 1)
    )


@leaf
def review_quarry(situation: Situation) -> None:
    if situation.summary.combatants > 2:
        _pick_quarry(situation)


@kernel
def _pick_quarry(situation: Situation) -> None:
    """With no enemy ship left, an enemy deck on which people still stand."""
    vessel, side, quarry, best = situation.vessel, situation.side, situation.quarry, -1.0
    for position in range(side.enemy_count):
        other = side.enemies[position]
        ours = between(situation.plans, situation.me, other)
        turns_off = max(distance_to(situation, other) - min(vessel.longest_range, 6), 0) / max(vessel.speed, 1)
        merit = urgency(situation, other) * (ours.volley + ours.ram / 2 + 0.01) / _remoteness(situation, turns_off)
        merit *= LOYALTY if (other == situation.quarry) & (situation.observation.round_number > 1) else 1.0
        quarry, best = other if merit > best else quarry, max(merit, best)
    if side.enemy_count == 0:
        for other in range(situation.summary.combatants):
            if situation.observation.sightings[other].side != vessel.side and side.foes[other] > best:
                quarry, best = other, side.foes[other]
    situation.state.quarry = quarry


@leaf
def _remoteness(situation: Situation, turns_off: float) -> float:
    return (1 + turns_off / weight(situation, Lever.TARGET)) ** 2


@leaf
def review_progress(situation: Situation) -> None:
    """Once a turn."""
    state, captain_plan, observation = situation.state, situation.captain_plan, situation.observation
    strength = 0
    for position in range(situation.side.enemy_count):
        other = situation.side.enemies[position]
        strength += observation.sightings[other].hull + situation.side.foes[other]
    if state.lowest == 0:
        state.lowest, state.turns_a_point = strength, PACE / max(strength, 1)
    # Only a new low is progress, so damage that is mended again buys no time.
    behind = state.behind + 1 - max(state.lowest - strength, 0) * state.turns_a_point
    state.behind = min(max(behind, 0), (MOST_IMPATIENCE + 1) * captain_plan.patience)
    state.lowest = min(state.lowest, strength)
    state.impatience = min(int(state.behind / captain_plan.patience), MOST_IMPATIENCE)
    while not captain_plan.learns and state.phase + 1 < captain_plan.phases and _phase_is_over(situation):
        state.phase += 1


@leaf
def count_turn(situation: Situation) -> None:
    """For the account of how it fought."""
    state, observation = situation.state, situation.observation
    dx, dy = offset_to(situation, situation.quarry)
    across, along = rotated_back(situation.summary, observation.wind, dx, dy)
    state.upwind += int(situation.summary.has_wind & (2 * along + across < 0))
    state.distance += steps(situation.grid, dx, dy)
    state.phase_turns[state.phase] += 1


@leaf
def _phase_is_over(situation: Situation) -> bool:
    sign = situation.captain_plan.signs[situation.state.phase]
    mark = situation.captain_plan.marks[situation.state.phase]
    if sign == Sign.ROUND:
        return situation.observation.round_number >= mark
    if sign == Sign.WITHIN:
        return distance_to(situation, situation.quarry) <= mark
    whose = situation.quarry if sign == Sign.THEIR_HULL else situation.me
    return situation.observation.sightings[whose].hull < mark * situation.summary.vessels[whose].hull
