"""Measures how far a move ends from where a captain has been told to end it."""

from simulator.core.grid import steps, turned
from simulator.core.jit.kernels import leaf
from simulator.core.jit.records import NOBODY
from strategies.situation import Situation, offset_to


@leaf
def is_limited(situation: Situation) -> bool:
    told = situation.state.told
    return (told.turns | told.nearest | told.farthest) != 0


@leaf
def miss_of(situation: Situation, x: int, y: int, heading: int, spaces: int) -> int:
    """Returns 0 for a move that ends as it should at (x, y) from here, and more the further off it ends."""
    grid, told, (dx, dy) = situation.grid, situation.state.told, offset_to(situation, situation.quarry)
    distance = steps(grid, dx - x, dy - y)
    miss = max(told.nearest - distance, distance - (told.farthest or distance), 0)
    if told.turns != 1:
        return miss
    miss += abs(spaces - told.spaces) * (told.spaces != NOBODY)
    miss += abs(distance - told.distance) * (told.distance != NOBODY)
    miss += 2 * steps(grid, told.x - situation.ship.x - x, told.y - situation.ship.y - y) * told.has_place
    if told.heading != NOBODY and not situation.vessel.creature:
        off = turned(grid, heading, -told.heading)
        miss += min(off, grid.headings - off)
    return miss
