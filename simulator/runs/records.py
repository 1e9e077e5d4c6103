"""Fights with their starts and each ship's fate, for studies of how they went."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from simulator.engine.arena import Batch
from simulator.engine.play.rows import Counts, Outcome
from simulator.model.mistakes import InputError
from simulator.model.scenario import Scenario
from simulator.runs import frames
from simulator.runs.statistics import Estimate, difference
from simulator.runs.trials import Trial
from simulator.runs.workers import Work, play

MOST_ROWS = 20_000_000


class Record(Trial):
    """`fights` is as `Result.engagements`, with these further columns. `ships` is as `Result.ships`.

    deficit: how far the winner was once behind, as a share of a side's hull.
    bearing: of the first combatant's first enemy at the start, in degrees clockwise from its bow.
    upwind: 1 if the first combatant started upwind of that enemy, -1 if downwind, 0 if abreast or with no wind.
    """

    fights: pd.DataFrame
    ships: pd.DataFrame

    def worth_of_going_first(self) -> Estimate:
        """How much higher the first side scores when it begins round 1 than when it does not."""
        points, leads = self.points(0), (self.fights.first_mover == self.scenario.sides[0]).to_numpy()
        return difference(points[leads], points[~leads])


def _without_ships(batch: Batch) -> tuple[Counts, Counts]:
    return batch.outcomes, batch.fates[:0].copy()


def record_all(
    scenarios: Sequence[Scenario], n: int, seed: int, jobs: int | None, label: str, with_ships: bool = True
) -> list[Record]:
    """The ships' rows take most of the memory."""
    if sum(len(scenario.combatants) for scenario in scenarios) * n > MOST_ROWS:
        raise InputError(
            f"n = {n:,}: this study keeps a row for each ship and fight, and the limit is {MOST_ROWS:,} rows."
        )
    works = [Work(scenario, seed, 0, n) for scenario in scenarios]
    played = play(works, jobs, frames.keep_rows if with_ships else _without_ships, label, rows=True)
    records = []
    for scenario, (tally, kept) in zip(scenarios, played, strict=True):
        outcomes, fates = map(np.concatenate, zip(*kept, strict=True))
        record = Record(scenario, tally, outcomes[:, Outcome.WINNER].astype(np.int8))
        (east, north), grid = scenario.grid.to_map, scenario.grid
        x, y = outcomes[:, Outcome.ENEMY_X], outcomes[:, Outcome.ENEMY_Y]
        bearing = np.degrees(np.arctan2(x * east, y + x * north))
        along_wind = np.cos(np.radians(bearing - 60 * outcomes[:, Outcome.WIND])).round(9)
        record.fights = frames.engagements(scenario, outcomes).assign(
            deficit=outcomes[:, Outcome.DEFICIT] / 100,
            bearing=(bearing - grid.degrees * outcomes[:, Outcome.HEADING]).round(6) % 360,
            upwind=-np.sign(along_wind).astype(int) * grid.hexes,
        )
        record.ships = frames.ships(scenario, fates) if with_ships else pd.DataFrame()
        records.append(record)
    return records
