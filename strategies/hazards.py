"""A local map of what a move could run into."""

from strategies.compiled import NOBODY, kernel, leaf
from strategies.limits import COMBATANTS
from strategies.notes import LOCAL, Notes
from strategies.outlook import Outlook
from strategies.plans import Plans
from strategies.sea import hull_space, steps

FIRST_ROCK = COMBATANTS


@kernel
def map_hazards(plans: Plans, notes: Notes, outlook: Outlook, reach: int) -> None:
    """Marks each hull and rock within `reach` steps, in place of those marked before."""
    chart, me = plans.chart, outlook.sightings[outlook.me]
    for hazard in range(notes.hazard_count):
        notes.local[notes.hazards[hazard, 0], notes.hazards[hazard, 1]] = 0
    notes.hazard_count = 0
    for other in range(chart.combatants):
        sighting = outlook.sightings[other]
        for part in range(chart.vessels[other].length if sighting.afloat and other != outlook.me else 0):
            x, y = hull_space(chart.sea, sighting.x - me.x, sighting.y - me.y, sighting.heading, part)
            _mark(plans, notes, x, y, other, reach)
    for index in range(outlook.rock_count):
        rock = outlook.rocks[index]
        if rock.standing:
            _mark(plans, notes, rock.x - me.x, rock.y - me.y, FIRST_ROCK + index, reach)


@leaf
def _mark(plans: Plans, notes: Notes, x: int, y: int, thing: int, reach: int) -> None:
    if steps(plans.chart.sea, x, y) <= min(reach, LOCAL):
        notes.local[x + LOCAL, y + LOCAL] = thing + 1
        notes.hazards[notes.hazard_count, 0], notes.hazards[notes.hazard_count, 1] = x + LOCAL, y + LOCAL
        notes.hazard_count += 1


@leaf
def hazard_at(notes: Notes, x: int, y: int) -> int:
    """A combatant, a rock counted from FIRST_ROCK, or NOBODY."""
    return notes.local[x + LOCAL, y + LOCAL] - 1 if max(abs(x), abs(y)) <= LOCAL else NOBODY
