"""Works out how many more fights it takes to bring each rate's interval within a half-width."""

import hashlib
import math

import numpy as np

from simulator.results.statistics import Z
from simulator.results.tally import Tally

STEP = 1000  # precision is checked only at multiples of this, so that the count does not depend on the workers
FIRST_LOOK = 2 * STEP
USEFUL = 0.4  # dice that add less than this share of the captains' margin widen the interval by under 8%


def shortfall(tally: Tally, precision: float) -> int:
    rates, by_captains = tally.outcomes_by_dice(), float(np.max(tally.margin(Tally.outcomes_by_dice)))
    wanted = max(precision, USEFUL * by_captains)
    if np.maximum(rates.high - rates.value, rates.value - rates.low).max() <= wanted:
        return 0
    variances = rates.value * (1 - rates.value)
    variances[:-1] *= tally.n / tally.adjusted.n
    needed = max(Z**2 * variances.max() / wanted**2, Z**2 / wanted)
    # The captains' margin shows only as the dice's shrinks, so a panel's count at most doubles between looks.
    more = min(needed - tally.n, tally.n) if tally.members else needed - tally.n
    return max(math.ceil(more / STEP), 1) * STEP


def fresh_seed(seed: int, purpose: str) -> int:
    """Returns a seed that is derived from `seed` and `purpose`, and whose dice are independent of those of `seed`."""
    return 1_000_000 + int.from_bytes(hashlib.sha256(f"{seed} {purpose}".encode()).digest()[:3])
