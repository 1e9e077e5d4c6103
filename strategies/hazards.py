"""What a move could run into: a local map, and the spaces that the move enters.

The map is turned with the ship, so that a move has the same wake on every heading.
"""

from strategies.bridge import Bridge, offset_to
from strategies.chart import spun, turns_in
from strategies.compiled import kernel, leaf
from strategies.limits import COMBATANTS
from strategies.notes import FARTHEST_MAPPED, LOCAL, WAKES, Notes
from strategies.sea import hull_space, steps
from strategies.wake import Wake, trace

FIRST_ROCK = COMBATANTS


@kernel
def map_hazards(bridge: Bridge, reach: int) -> None:
    """Marks each hull and rock within `reach` steps, in place of those marked before."""
    notes, outlook = bridge.notes, bridge.outlook
    for hazard in range(notes.hazard_count):
        notes.local[notes.hazards[hazard, 0], notes.hazards[hazard, 1]] = 0
    notes.hazard_count, notes.turn = 0, bridge.chart.frame[bridge.ship.heading, bridge.ship.heading]
    for other in range(bridge.chart.combatants):
        sighting, (dx, dy) = outlook.sightings[other], offset_to(bridge, other)
        if (not sighting.afloat) | (other == bridge.me) | (max(abs(dx), abs(dy)) > reach + 1):
            continue
        for part in range(bridge.chart.vessels[other].length):
            x, y = hull_space(bridge.sea, dx, dy, sighting.heading, part)
            _mark(bridge, x, y, other, reach)
    for index in range(outlook.rock_count):
        rock = outlook.rocks[index]
        if rock.standing:
            _mark(bridge, rock.x - bridge.ship.x, rock.y - bridge.ship.y, FIRST_ROCK + index, reach)


@leaf
def _mark(bridge: Bridge, x: int, y: int, thing: int, reach: int) -> None:
    notes = bridge.notes
    if steps(bridge.sea, x, y) <= min(reach, FARTHEST_MAPPED):
        x, y = spun(bridge.chart, notes.turn, x, y)
        notes.local[x + LOCAL, y + LOCAL] = thing + 1
        notes.hazards[notes.hazard_count, 0], notes.hazards[notes.hazard_count, 1] = x + LOCAL, y + LOCAL
        notes.hazard_count += 1


@leaf
def hazard_at(notes: Notes, x: int, y: int) -> int:
    """A combatant, a rock counted from FIRST_ROCK, or NOBODY."""
    return notes.local[x + LOCAL, y + LOCAL] - 1


@leaf
def wake_of(bridge: Bridge, index: int, ending: int) -> Wake:
    """Of a move as it ends or as it slips, on the map."""
    chart, heading, length = bridge.chart, bridge.ship.heading - bridge.notes.turn, bridge.vessel.length
    key = ((length * 2 + ending) * 2 + heading) * chart.move_count + index
    memo = bridge.notes.wakes[key % WAKES]
    if memo.key != key:
        memo.key, move = key, chart.moves[index]
        trace(bridge.sea, move, turns_in(move, ending), heading, length, memo.wake)
    return memo.wake


@leaf
def reach_of(lengths: int) -> int:
    """How far off a thing can lie and still be met, or be dead ahead at the end."""
    longest = 0
    while lengths >> longest > 1:
        longest += 1
    return longest + 3
