"""Reads the worth of a pose from the tables."""

from simulator.core.grid import steps, turned
from simulator.core.jit.kernels import leaf
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.summary import rotated_back
from strategies.levers import MORE, Lever
from strategies.memory import Lookup
from strategies.planning.plans import Layer
from strategies.situation import Situation, distance_to, has_moved, offset_to, plan_against

SECOND_ENEMY = 0.5  # its weight beside the quarry's


@leaf
def layer_for(situation: Situation, enemy: int) -> int:
    new_round = situation.summary.reshuffled and has_moved(situation, situation.observation.sightings[enemy])
    return Layer.NEW_ROUND.value if new_round else Layer.ENEMY_NEXT.value


@leaf
def place(situation: Situation, lookup: Lookup, enemy: int, number: int, layer: int) -> None:
    """Fills `lookup` with an enemy's position in one layer of the table of this number."""
    summary, sighting = situation.summary, situation.observation.sightings[enemy]
    lookup.enemy, lookup.table, lookup.weight = enemy, number, 1.0
    lookup.dx, lookup.dy = offset_to(situation, enemy)
    lookup.turn = summary.frame[situation.observation.wind, sighting.heading]
    table = situation.plans.tables[lookup.table]
    posture = turned(summary.grid, sighting.heading, -lookup.turn)
    block = (layer * summary.postures + posture) * table.their_momenta + table.their_momentum[sighting.momentum]
    lookup.across, lookup.along = rotated_back(summary, lookup.turn, lookup.dx, lookup.dy)
    lookup.radius, lookup.side = table.radius, 2 * table.radius + 1
    lookup.stride = table.momenta * lookup.side**2
    lookup.start = table.start + block * summary.grid.headings * lookup.stride


@leaf
def second_enemy(situation: Situation) -> int:
    """Returns the nearest enemy besides the quarry, if it is close enough to matter; or NOBODY."""
    second, nearest = NOBODY, float(situation.plans.tables[situation.plan.table].radius)
    if situation.state.settings[Lever.GOAL.value] == MORE:
        return NOBODY
    for position in range(situation.side.enemy_count):
        other = situation.side.enemies[position]
        distance = distance_to(situation, other) * situation.memory.captains.states[other].tiebreak
        nearer = (distance < nearest) & (other != situation.quarry)
        second, nearest = other if nearer else second, distance if nearer else nearest
    return second


@leaf
def look_at_quarry(situation: Situation) -> None:
    memory = situation.memory
    place(situation, memory.lookups[0], situation.quarry, situation.plan.table, layer_for(situation, situation.quarry))
    memory.lookup_count = 1


@leaf
def begin_lookups(situation: Situation) -> None:
    memory, second = situation.memory, second_enemy(situation)
    look_at_quarry(situation)
    if second != NOBODY:
        place(situation, memory.lookups[1], second, plan_against(situation, second).table, layer_for(situation, second))
        memory.lookups[1].weight = SECOND_ENEMY
        memory.lookup_count = 2


@leaf
def look_up(situation: Situation, lookup: Lookup, x: int, y: int, heading: int, spaces: int) -> float:
    """Returns the table's worth of lying at (x, y) from here, on this heading, after a move of so many spaces."""
    grid, table = situation.grid, situation.plans.tables[lookup.table]
    dx, dy = rotated_back(situation.summary, lookup.turn, lookup.dx - x, lookup.dy - y)
    radius, beyond = lookup.radius, 0
    out = max(abs(dx), abs(dy))
    if out > radius:
        beyond = steps(grid, dx, dy)
        dx, dy = int(dx * radius / out), int(dy * radius / out)
        beyond -= steps(grid, dx, dy)
    cell = (table.momentum_after[spaces] * lookup.side + dy + radius) * lookup.side + dx + radius
    return (
        situation.plans.values[lookup.start + turned(grid, heading, -lookup.turn) * lookup.stride + cell]
        - table.slope * beyond
    )
