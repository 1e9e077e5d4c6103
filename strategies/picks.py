"""A pick: a move, and for each facing when and at what distance it best bears on the quarry, packed in one number."""

from strategies.bridge import Bridge, offset_to
from strategies.compiled import kernel, leaf
from strategies.notes import When
from strategies.sea import FACINGS, bearing_facings, steps
from strategies.wake import advance

MOVE_BITS = 14
FARTHEST = 127
FACING_BITS = 9  # two for when, seven for the distance


@kernel
def pack(bridge: Bridge, index: int, edge: int) -> int:
    """Of equal moments, before the move is surest, and after it needs no Ready."""
    sea, move, moments = bridge.sea, bridge.chart.moves[index], bridge.notes.moments
    (dx, dy), heading, length = offset_to(bridge, bridge.quarry), bridge.ship.heading, move.spaces + move.turns
    for facing in range(FACINGS):
        moments[facing].damage, moments[facing].packed = 0.0, 0
    for position in range(length + 1 if bridge.enemy.fighting else 0):
        when = When.NOW if position == 0 else When.LATER if position == length else When.PASSING
        distance = steps(sea, dx, dy)
        if distance <= min(bridge.vessel.longest_range, FARTHEST) and (bridge.chart.readying or when != When.PASSING):
            bears = bearing_facings(sea, heading, dx, dy)
            chance = 1.0 if when == When.NOW else bridge.vessel.holds[edge + 1, move.turns]
            for facing in range(FACINGS):
                moment, punch = moments[facing], (bears >> facing & 1) * bridge.matchup.punch[facing, distance]
                damage = punch * chance * (1 - 1e-6 * _reluctance(when))
                moment.packed = 4 * distance + when.value if damage > moment.damage else moment.packed
                moment.damage = max(moment.damage, damage)
        x, y, heading = advance(sea, 0, 0, heading, move.steps[position])
        dx, dy = dx - x, dy - y
    for facing in range(FACINGS):
        index |= moments[facing].packed << MOVE_BITS + FACING_BITS * facing
    return index


@leaf
def _reluctance(when: When) -> int:
    return 0 if when == When.NOW else 1 if when == When.LATER else 2


@leaf
def move_of(pick: int) -> int:
    return pick & (1 << MOVE_BITS) - 1


@leaf
def moment_of(pick: int, facing: int) -> tuple[int, int]:
    """A `When`, and the distance; which is 0 if the facing never bears."""
    bits = pick >> MOVE_BITS + FACING_BITS * facing
    return bits & 3, (bits >> 2) & FARTHEST
