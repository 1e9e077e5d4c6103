"""Whom to go for, which phase of the doctrine holds, and how far patience has run out."""

from strategies.bridge import Bridge, distance_to, offset_to
from strategies.chart import between, spun
from strategies.compiled import kernel, leaf
from strategies.notes import MOST_PRESSURE
from strategies.plans import Sign
from strategies.sea import steps

PACE = 25  # a captain means to have won in so many turns
LOYALTY = 1.25  # changing quarry wastes the approach


@leaf
def urgency(bridge: Bridge, enemy: int) -> float:
    """The harm that an enemy can do, for each point of hull that it has left. Friends agree, so they concentrate."""
    ours, theirs = between(bridge.chart, bridge.me, enemy), between(bridge.chart, enemy, bridge.me)
    harm = theirs.volley + theirs.ram / 2 + ours.volley / 4 + 1
    return bridge.notes.minds[enemy].grudge * harm / (bridge.outlook.sightings[enemy].hull + ours.volley + 1)


@leaf
def review_quarry(bridge: Bridge) -> None:
    if bridge.chart.combatants > 2:
        _pick_quarry(bridge)


@kernel
def _pick_quarry(bridge: Bridge) -> None:
    """With no enemy ship left, an enemy deck on which people still stand."""
    vessel, side, quarry, best = bridge.vessel, bridge.side, bridge.quarry, -1.0
    for position in range(side.enemy_count):
        other = side.enemies[position]
        ours = between(bridge.chart, bridge.me, other)
        turns_off = max(distance_to(bridge, other) - min(vessel.longest_range, 6), 0) / max(vessel.speed, 1)
        merit = urgency(bridge, other) * (ours.volley + ours.ram / 2 + 0.01) / (1 + turns_off) ** 2
        merit *= LOYALTY if (other == bridge.quarry) & (bridge.outlook.round_number > 1) else 1.0
        quarry, best = other if merit > best else quarry, max(merit, best)
    for other in range(bridge.chart.combatants if side.enemy_count == 0 else 0):
        if bridge.outlook.sightings[other].side != vessel.side and side.foes[other] > best:
            quarry, best = other, side.foes[other]
    bridge.mind.quarry = quarry


@leaf
def take_stock(bridge: Bridge) -> None:
    """Once a turn."""
    mind, command, outlook = bridge.mind, bridge.command, bridge.outlook
    strength = 0
    for position in range(bridge.side.enemy_count):
        other = bridge.side.enemies[position]
        strength += outlook.sightings[other].hull + bridge.side.foes[other]
    if mind.lowest == 0:
        mind.lowest, mind.turns_a_point = strength, PACE / max(strength, 1)
    # Only a new low is progress, so damage that is mended again buys no time.
    behind = mind.behind + 1 - max(mind.lowest - strength, 0) * mind.turns_a_point
    mind.behind, mind.lowest = min(max(behind, 0), (MOST_PRESSURE + 1) * command.patience), min(mind.lowest, strength)
    mind.pressure = min(int(mind.behind / command.patience), MOST_PRESSURE)
    while mind.phase + 1 < command.phases and _phase_is_over(bridge):
        mind.phase += 1
    dx, dy = offset_to(bridge, bridge.quarry)
    across, along = spun(bridge.chart, outlook.wind, dx, dy)
    mind.upwind += int(bridge.chart.has_wind & (2 * along + across < 0))
    mind.distance += steps(bridge.sea, dx, dy)
    mind.phase_turns[mind.phase] += 1


@leaf
def _phase_is_over(bridge: Bridge) -> bool:
    sign, mark = bridge.command.signs[bridge.mind.phase], bridge.command.marks[bridge.mind.phase]
    if sign == Sign.ROUND:
        return bridge.outlook.round_number >= mark
    if sign == Sign.WITHIN:
        return distance_to(bridge, bridge.quarry) <= mark
    whose = bridge.quarry if sign == Sign.THEIR_HULL else bridge.me
    return bridge.outlook.sightings[whose].hull < mark * bridge.chart.vessels[whose].hull
