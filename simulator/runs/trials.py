"""Many scenarios on the same dice, for studies. A difference between two is measured fight by fight."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simulator.engine.arena import Batch
from simulator.engine.batch import Fate, Outcome
from simulator.model.scenario import Scenario
from simulator.runs import statistics
from simulator.runs.run import STEP, check_precision
from simulator.runs.statistics import Estimate, Z
from simulator.runs.tally import Tally
from simulator.runs.workers import Work, play, whole_number

MOST_IN_A_TRIAL = 10**7


@dataclass
class Trial:
    scenario: Scenario
    tally: Tally
    winners: NDArray[np.int8]  # by engagement: a side's number, or -1 for a draw

    @property
    def n(self) -> int:
        return self.tally.n

    @property
    def draw_rate(self) -> Estimate:
        return statistics.wilson(self.tally.draws, self.n)

    @property
    def rounds(self) -> Estimate:
        return statistics.histogram_mean(self.tally.rounds)

    def win_rate(self, side: int) -> Estimate:
        return statistics.wilson(self.tally.wins[side], self.n)

    def score(self, side: int) -> Estimate:
        return statistics.score(self.tally.wins[side], self.tally.draws, self.n)

    def hull_taken_by(self, side: int) -> float:
        """The share of its enemies' hull that is gone at the end, on average."""
        scenario = self.scenario
        enemies = [index for index, c in enumerate(scenario.combatants) if c.side != scenario.sides[side]]
        full = sum(scenario.designs[index].hull * scenario.designs[index].point(scenario.ruleset) for index in enemies)
        return 1 - self.tally.fates[enemies, Fate.HULL].sum() / self.n / full

    def points(self, side: int, for_a_draw: float = 0.5) -> NDArray[np.float64]:
        """By engagement."""
        return (self.winners == side) + for_a_draw * (self.winners < 0)

    def gain_over(self, other: "Trial", side: int, for_a_draw: float = 0.5) -> Estimate:
        """In score or, with nothing for a draw, in win rate."""
        return statistics.mean_of(self.points(side, for_a_draw) - other.points(side, for_a_draw))


def _winners(batch: Batch) -> NDArray[np.int8]:
    return batch.outcomes[:, Outcome.WINNER].astype(np.int8)


def try_all(scenarios: Sequence[Scenario], n: int, seed: int, jobs: int | None, label: str) -> list[Trial]:
    """A scenario that is listed twice is played once."""
    distinct = list(dict.fromkeys(scenarios))
    played = play([Work(scenario, seed, 0, n) for scenario in distinct], jobs, _winners, label)
    trials = {s: Trial(s, tally, np.concatenate(kept)) for s, (tally, kept) in zip(distinct, played, strict=True)}
    return [trials[scenario] for scenario in scenarios]


def engagements_for(n: int | None, precision: float) -> int:
    """`n`, or else enough for a rate within ± `precision` even in a level match."""
    check_precision(precision)
    needed = math.ceil(Z**2 / 4 / precision**2 / STEP) * STEP
    return whole_number(
        "n" if n is not None else "the engagements for that precision", needed if n is None else n, 1, MOST_IN_A_TRIAL
    )


def fresh_seed(seed: int, purpose: str) -> int:
    """Another seed, whose dice have nothing to do with those of `seed`."""
    return 1_000_000 + int.from_bytes(hashlib.sha256(f"{seed} {purpose}".encode()).digest()[:3])
