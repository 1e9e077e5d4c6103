"""Which few edits level a whole roster?"""

import math
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from simulator.common.words import as_score, listed, plural
from simulator.model.scenario import Scenario
from simulator.results.panel import from_rows, margin_of_mean, widened
from simulator.results.statistics import average, mean_score, paired
from simulator.runs.background import stages
from simulator.runs.policy_learning import warn_of_learning
from simulator.runs.precision import fresh_seed
from simulator.runs.trials import STALLED, check_size, try_all
from simulator.runs.workers import count_workers
from simulator.studies.balance.fleet_search import FleetEdits, FleetSearch

EVEN = 0.5
LEVEL = 0.04  # how near to even the search brings a design's score against the field
NEAR_ENOUGH = 0.06  # and how near it must be on fresh dice
PASSES = 8
SCORE_A_STEP = 0.075  # about what an edit the size of a point of AC adds


@dataclass(repr=False, eq=False)
class Levelling(FleetEdits):
    """This answer's `ships` has each design's edit, its target, and its score against the field before and after."""

    check_seed: int
    n: int
    by_captains: float  # their widest margin on a score, which more fights would not lessen

    @property
    def verdict(self) -> str:
        ships, edits = self.ships, plural(len(self.edits), "edit")
        if stalled := list(ships.name[ships.draw_rate >= STALLED]):
            return f"The roster is not level: the fights of {listed(stalled)} stall, and a stalemate is not balance."
        before, after = (
            f"{as_score(ships[when].min())} to {as_score(ships[when].max())}" for when in ("before", "after")
        )
        scores = f"ran from {before}, and now run from {after}" if self.edits else f"run from {before}"
        scores = f"scores against the field {scores}"
        off = ships[(ships.after - EVEN).abs() > NEAR_ENOUGH]
        if clearly := list(off.name[(off.after_low > EVEN) | (off.after_high < EVEN)]):
            return f"No edits in range level {listed(clearly, 'or')}. With {edits if self.edits else 'none'}, {scores}."
        if len(off) or (ships.after_high - ships.after_low).max() > 2 * math.hypot(NEAR_ENOUGH, self.by_captains):
            return f"{plural(self.n, 'fight')} a match cannot tell whether the roster is level: {scores}. Ask for more."
        return f"The roster is level after {edits}: {scores}." if self.edits else f"No edit is needed: {scores}."

    @property
    def notes(self) -> list[str]:
        priced = len({design.cost for design in self.start.designs}) > 1
        costs = ["Costs are kept, and play no part: level means one ship against one, whatever each costs."] * priced
        return costs + super().notes

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"check_seed": self.check_seed}


def _round_robin(fleet: Scenario, n: int, seed: int, jobs: int | None) -> pd.DataFrame:
    """Plays every duel, and returns a row for each design with its score and draw rate against the field."""
    pairs = list(combinations(range(len(fleet.sides)), 2))
    trials = try_all([fleet.duel_of(*pair) for pair in pairs], n, seed, jobs, "Levelling")
    rows = []
    for ship in range(len(fleet.sides)):
        own = [(trial, pair.index(ship)) for pair, trial in zip(pairs, trials, strict=True) if ship in pair]
        # The matches share their dice, so the interval is taken fight by fight.
        points = np.mean([trial.points(side) for trial, side in own], axis=0)
        by_captains = margin_of_mean([fleet], points)
        rows.append(
            widened(mean_score(points), by_captains, 0, 1).columns("score")
            | {"by_captains": by_captains}
            | {"draw_rate": average([trial.draw_rate for trial, _ in own]).value}
        )
    return pd.DataFrame(rows)


def level(fleet: Scenario, stats: list[str], n: int, seed: int, jobs: int | None) -> Levelling:
    """Returns edits to `stats` that bring each design to an even score against the field."""
    names, check_seed = fleet.sides, fresh_seed(seed, "check")
    check_size(len(names) * (len(names) - 1) // 2, n * PASSES)
    duels = [fleet.duel_of(*pair) for pair in combinations(range(len(names)), 2)]
    warn_of_learning(duels, count_workers(jobs), variants=len(duels))
    # Learning captains adapt only to the roster that the search ends with.
    search = FleetSearch(start := fleet.learned_from(fleet, adapts=False), stats)

    def sizes_wanted(edited: Scenario) -> NDArray[np.float64] | None:
        next_stage()
        misses = (EVEN - _round_robin(edited, max(n // 2, 1), seed, jobs).score).to_numpy()
        if np.abs(misses).max() <= 0.75 * LEVEL:
            return None
        # One ship's gain is the others' loss, so they are measured from the middle one, which stays as it is.
        misses = (misses - np.sort(misses)[len(names) // 2]) * (len(names) - 1) / len(names)
        return misses / SCORE_A_STEP * (np.abs(misses) > LEVEL / 2)

    with stages("Levelling", PASSES + 3) as next_stage:
        before = _round_robin(fleet, n, check_seed, jobs)
        search.run(sizes_wanted, PASSES)
        search.undo_unless(lambda edited, undone, ship: _makes_a_difference(edited, undone, ship, n, seed, jobs))
        next_stage()
        edited = search.fleet
        after = _round_robin(edited.learned_from(fleet), n, check_seed, jobs) if edited != start else before
    words = [edit.words for edit in search.edits]
    ships = pd.DataFrame({"name": names, "edit": words, "target": EVEN, "draw_rate": after.draw_rate})
    for when, scores in (("before", before), ("after", after)):
        ships[[when, f"{when}_low", f"{when}_high"]] = scores[["score", "score_low", "score_high"]]
    return Levelling(
        fleet, edited.learned_from(None), search.changes, seed, ships, check_seed, n, after.by_captains.max()
    )


def _makes_a_difference(edited: Scenario, undone: Scenario, ship: int, n: int, seed: int, jobs: int | None) -> bool:
    """Returns whether one design's edit clearly moves its score against the field."""
    others = [other for other in range(len(edited.sides)) if other != ship]
    duels = [fleet.duel_of(ship, other) for fleet in (edited, undone) for other in others]
    points = np.array([trial.points(0) for trial in try_all(duels, n, seed, jobs, "Levelling")])
    gain = from_rows([edited], paired, points[: len(others)].mean(axis=0) - points[len(others) :].mean(axis=0))
    return bool(gain.low > 0 or gain.high < 0)
