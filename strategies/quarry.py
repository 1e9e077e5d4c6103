"""Whom to go for, which phase of the doctrine holds, and how far patience has run out."""

from strategies.chart import between, spun
from strategies.compiled import NOBODY, kernel, leaf
from strategies.notes import MOST_PRESSURE, Notes
from strategies.outlook import Outlook, is_enemy
from strategies.plans import Plans, Sign
from strategies.sea import steps


@leaf
def distance_to(plans: Plans, outlook: Outlook, other: int) -> int:
    me, sighting = outlook.sightings[outlook.me], outlook.sightings[other]
    return steps(plans.chart.sea, sighting.x - me.x, sighting.y - me.y)


@leaf
def urgency(plans: Plans, outlook: Outlook, enemy: int) -> float:
    """The harm that an enemy can do, for each point of hull that it has left. Friends agree, so they concentrate."""
    ours, theirs = between(plans.chart, outlook.me, enemy), between(plans.chart, enemy, outlook.me)
    return (theirs.volley + theirs.ram / 2 + ours.volley / 4 + 1) / (outlook.sightings[enemy].hull + ours.volley)


@kernel
def pick_quarry(plans: Plans, notes: Notes, outlook: Outlook) -> None:
    """With no enemy ship left, an enemy deck on which people still stand."""
    chart, mind = plans.chart, notes.minds[outlook.me]
    vessel = chart.vessels[outlook.me]
    if chart.combatants == 2:
        mind.quarry = 1 - outlook.me
        return
    quarry, best = NOBODY, -1.0
    for other in range(chart.combatants):
        sighting, ours = outlook.sightings[other], between(chart, outlook.me, other)
        if sighting.side == vessel.side:
            continue
        merit = 1e-30 * sighting.foes
        if sighting.fighting:
            turns_off = max(distance_to(plans, outlook, other) - min(vessel.longest_range, 6), 0) / max(vessel.speed, 1)
            merit = urgency(plans, outlook, other) * (ours.volley + ours.ram / 2 + 0.01) / (1 + turns_off) ** 2
            merit *= 1.25 if other == mind.quarry else 1.0  # changing quarry wastes the approach
        if merit > best:
            quarry, best = other, merit
    mind.quarry = quarry


@leaf
def take_stock(plans: Plans, notes: Notes, outlook: Outlook) -> None:
    """Once a turn."""
    pick_quarry(plans, notes, outlook)
    mind, command = notes.minds[outlook.me], plans.commands[outlook.me]
    strength = 0
    for other in range(plans.chart.combatants):
        if is_enemy(outlook, other):
            strength += outlook.sightings[other].hull + outlook.sightings[other].foes
    mind.quiet = 0 if strength < mind.lowest else mind.quiet + 1
    mind.lowest = min(mind.lowest, strength)
    mind.pressure = min(mind.quiet // command.patience, MOST_PRESSURE) if mind.quiet >= command.patience else 0
    while mind.phase + 1 < command.phases and _phase_is_over(plans, notes, outlook):
        mind.phase += 1
    me, quarry = outlook.sightings[outlook.me], outlook.sightings[mind.quarry]
    dx, dy = spun(plans.chart, outlook.wind, me.x - quarry.x, me.y - quarry.y)
    mind.upwind += int(plans.chart.has_wind and 2 * dy + dx > 0)
    mind.distance += steps(plans.chart.sea, dx, dy)
    mind.phase_turns[mind.phase] += 1


@leaf
def _phase_is_over(plans: Plans, notes: Notes, outlook: Outlook) -> bool:
    mind, command = notes.minds[outlook.me], plans.commands[outlook.me]
    sign, mark = command.signs[mind.phase], command.marks[mind.phase]
    if sign == Sign.ROUND:
        return outlook.round_number >= mark
    if sign == Sign.WITHIN:
        return distance_to(plans, outlook, mind.quarry) <= mark
    whose = mind.quarry if sign == Sign.THEIR_HULL else outlook.me
    return outlook.sightings[whose].hull < mark * plans.chart.vessels[whose].hull
