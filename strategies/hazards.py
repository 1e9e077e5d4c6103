"""A local map of what a move could run into."""

from strategies.bridge import Bridge, offset_to
from strategies.compiled import NOBODY, kernel, leaf
from strategies.limits import COMBATANTS
from strategies.notes import LOCAL, Notes
from strategies.sea import hull_space, steps

FIRST_ROCK = COMBATANTS


@kernel
def map_hazards(bridge: Bridge, reach: int) -> None:
    """Marks each hull and rock within `reach` steps, in place of those marked before."""
    notes, outlook = bridge.notes, bridge.outlook
    for hazard in range(notes.hazard_count):
        notes.local[notes.hazards[hazard, 0], notes.hazards[hazard, 1]] = 0
    notes.hazard_count = 0
    for other in range(bridge.chart.combatants):
        sighting, (dx, dy) = outlook.sightings[other], offset_to(bridge, other)
        for part in range(bridge.chart.vessels[other].length if sighting.afloat and other != bridge.me else 0):
            x, y = hull_space(bridge.sea, dx, dy, sighting.heading, part)
            _mark(bridge, x, y, other, reach)
    for index in range(outlook.rock_count):
        rock = outlook.rocks[index]
        if rock.standing:
            _mark(bridge, rock.x - bridge.ship.x, rock.y - bridge.ship.y, FIRST_ROCK + index, reach)


@leaf
def _mark(bridge: Bridge, x: int, y: int, thing: int, reach: int) -> None:
    notes = bridge.notes
    if steps(bridge.sea, x, y) <= min(reach, LOCAL):
        notes.local[x + LOCAL, y + LOCAL] = thing + 1
        notes.hazards[notes.hazard_count, 0], notes.hazards[notes.hazard_count, 1] = x + LOCAL, y + LOCAL
        notes.hazard_count += 1


@leaf
def hazard_at(notes: Notes, x: int, y: int) -> int:
    """A combatant, a rock counted from FIRST_ROCK, or NOBODY."""
    return notes.local[x + LOCAL, y + LOCAL] - 1 if max(abs(x), abs(y)) <= LOCAL else NOBODY
