"""Speed is measured in rolls: the time that NumPy takes for one d20 in the same run."""

import time
from pathlib import Path

import numpy as np

import simulator as sim

CASES = Path(__file__).parent.parent / "tests" / "cases"
DUEL = CASES / "benchmark_duel.toml"


def timed(work):
    """The seconds that it took, and what it returned."""
    start = time.perf_counter()
    result = work()
    return time.perf_counter() - start, result


def seconds_a_roll():
    rolls = 10**7
    return (
        min(timed(lambda: np.random.default_rng().integers(1, 21, rolls, dtype=np.int32))[0] for _ in range(5)) / rolls
    )


def ten_a_side(**setting):
    duel = sim.load_scenario(DUEL, **setting)
    fleets = [ship.changed({"name": f"{ship.name} {number}"}) for ship in duel.combatants for number in range(10)]
    return duel.changed({"combatant": fleets})


def seconds_a_turn(scenario, n):
    """On one core; and the ships' turns in a fight."""
    seconds, result = timed(lambda: sim.run(scenario, n=n, seed=1, jobs=1))
    turns = result.summary.turns.sum()
    return seconds / turns / n, turns
