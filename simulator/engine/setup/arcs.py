"""Works out which facings bear on which spaces (B4)."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from simulator.core.grid import ALL_ROUND
from simulator.model.map.grid import Grid

# A space within range lies exactly on an arc's boundary or, as a test shows, much further from it than this.
# So the comparison gives what exact arithmetic would, and the boundary is included.
ON_THE_EDGE = 1e-9


def bearings(grid: Grid, sight: int) -> NDArray[np.float64]:
    """Returns the true bearing in degrees of each space, by [dx + sight, dy + sight]."""
    dx, dy = np.mgrid[-sight : sight + 1, -sight : sight + 1]
    east, north = grid.to_map
    return np.degrees(np.arctan2(dx * east, dy + dx * north))


@lru_cache(maxsize=16)
def arc_table(grid: Grid, arc: int, sight: int) -> NDArray[np.uint8]:
    """Returns a bit each for bow, starboard, stern, port and all round, by [heading, dx + sight, dy + sight]."""
    relative = bearings(grid, sight) - np.array(grid.headings)[:, None, None]
    table = np.full(relative.shape, 1 << ALL_ROUND, np.uint8)
    for facing in range(ALL_ROUND):
        off = np.abs((relative - 90 * facing + 180) % 360 - 180)
        table |= (off <= arc + ON_THE_EDGE).astype(np.uint8) << np.uint8(facing)
    return table
