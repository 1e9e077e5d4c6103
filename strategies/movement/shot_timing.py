"""A pick: a move, and for each facing when and at what distance it best bears on the quarry, packed in one number."""

from simulator.core.grid import FACINGS, bearing_facings, steps
from simulator.core.jit.kernels import kernel, leaf
from simulator.core.track import advance
from strategies.memory import When
from strategies.situation import Situation, offset_to

MOVE_BITS = 14
FARTHEST = 127
FACING_BITS = 9  # two for when, seven for the distance


@kernel
def time_shots(situation: Situation, index: int, edge: int) -> int:
    """Of equal moments, before the move is surest, and after it needs no Ready."""
    grid, move, moments = situation.grid, situation.summary.moves[index], situation.memory.moments
    (dx, dy), heading, length = offset_to(situation, situation.quarry), situation.ship.heading, move.spaces + move.turns
    for facing in range(FACINGS):
        moments[facing].damage, moments[facing].packed = 0.0, 0
    for position in range(length + 1 if situation.enemy.fighting else 0):
        when = When.NOW if position == 0 else When.LATER if position == length else When.PASSING
        distance = steps(grid, dx, dy)
        if distance <= min(situation.vessel.longest_range, FARTHEST) and (
            situation.summary.readying or when != When.PASSING
        ):
            bears = bearing_facings(grid, heading, dx, dy)
            chance = 1.0 if when == When.NOW else situation.vessel.holds[edge + 1, move.turns]
            for facing in range(FACINGS):
                moment, damage_by_range = (
                    moments[facing],
                    (bears >> facing & 1) * situation.matchup.damage_by_range[facing, distance],
                )
                damage = damage_by_range * chance * (1 - 1e-6 * _reluctance(when))
                moment.packed = 4 * distance + when.value if damage > moment.damage else moment.packed
                moment.damage = max(moment.damage, damage)
        x, y, heading = advance(grid, 0, 0, heading, move.steps[position])
        dx, dy = dx - x, dy - y
    for facing in range(FACINGS):
        index |= moments[facing].packed << MOVE_BITS + FACING_BITS * facing
    return index


@leaf
def _reluctance(when: When) -> int:
    return 0 if when == When.NOW else 1 if when == When.LATER else 2


@leaf
def move_of(timed_move: int) -> int:
    return timed_move & (1 << MOVE_BITS) - 1


@leaf
def moment_of(timed_move: int, facing: int) -> tuple[int, int]:
    """A `When`, and the distance; which is 0 if the facing never bears."""
    bits = timed_move >> MOVE_BITS + FACING_BITS * facing
    return bits & 3, (bits >> 2) & FARTHEST
