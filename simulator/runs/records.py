"""Records fights with their starts and each ship's fate, for studies of how they went."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from simulator.engine.arena import Batch
from simulator.engine.play.rows import Lot, Outcome
from simulator.model.scenario import Scenario
from simulator.results import frames
from simulator.results.panel import from_rows
from simulator.results.statistics import Estimate, difference, wilson
from simulator.runs.trials import Trial, check_size, winners_and_luck_in, winners_and_luck_of
from simulator.runs.workers import Work, play

MOST_ROWS = 200_000  # of ships in fights; past that only winners and sums are kept, so that memory hardly grows
FEWEST_LISTED = 10_000  # fights, however many ships they have


class Record(Trial):
    """A record is a trial that also lists its `fights` and `ships`, like `Result.engagements` and `Result.ships`.

    In a long run, both list only the first fights. `fights` has these further columns:

    deficit: how far the winner was once behind, as a share of a side's hull.
    bearing: of the first combatant's first enemy at the start, in degrees clockwise from its bow.
    upwind: 1 if the first combatant started upwind of that enemy, -1 if downwind, 0 if abreast or with no wind.
    """

    fights: pd.DataFrame
    ships: pd.DataFrame

    @property
    def listed_points(self) -> NDArray[np.float64]:
        """Returns the first side's score in each fight that `fights` lists."""
        return self.counted_points(0)[: len(self.fights)]

    def worth_of_going_first(self) -> Estimate:
        """Returns how much higher the first side scores when it begins round 1 than when it does not."""
        leads = self.fights.first_mover == self.scenario.sides[0]
        return self.worth_of(leads, ~leads)

    def worth_of(self, one: Any, other: Any) -> Estimate:
        """Returns how much higher the first side scores in one set of the listed fights than in another."""
        rows = self.listed_points, np.asarray(one), np.asarray(other)
        return from_rows([self.scenario], lambda points, one, other: difference(points[one], points[other]), *rows)

    def rate_of(self, happened: Any) -> Estimate:
        """Returns the share of the listed fights in which something happened."""
        return from_rows([self.scenario], lambda own: wilson(own.sum(), len(own)), np.asarray(happened), least=0)


def record_all(scenarios: Sequence[Scenario], n: int, seed: int, jobs: int | None, label: str) -> list[Record]:
    check_size(len(scenarios), n)
    listed = min(n, max(MOST_ROWS // len(scenarios[0].combatants), FEWEST_LISTED))
    first = play([Work(each, seed, 0, listed) for each in scenarios], jobs, frames.keep_rows, label, rows=True)
    rest = (
        play([Work(each, seed, listed, n - listed) for each in scenarios], jobs, winners_and_luck_of, label)
        if n > listed
        else []
    )
    records = []
    for scenario, (tally, kept), later in zip_longest(scenarios, first, rest):
        outcomes, fates = map(np.concatenate, zip(*kept, strict=True))
        columns = [winners_and_luck_in(outcomes), *(later.kept if later else ())]
        record = Record(scenario, tally + later.tally if later else tally, np.concatenate(columns))
        (east, north), grid = scenario.grid.to_map, scenario.grid
        x, y = outcomes[:, Outcome.ENEMY_X], outcomes[:, Outcome.ENEMY_Y]
        bearing = np.degrees(np.arctan2(x * east, y + x * north))
        along_wind = np.cos(np.radians(bearing - 60 * outcomes[:, Outcome.WIND])).round(9)
        record.fights = frames.engagements(scenario, outcomes, fates).assign(
            deficit=outcomes[:, Outcome.DEFICIT] / 100,
            bearing=(bearing - grid.degrees * outcomes[:, Outcome.HEADING]).round(6) % 360,
            upwind=-np.sign(along_wind).astype(int) * grid.hexes,
        )
        record.ships = frames.ships(scenario, fates)
        records.append(record)
    return records


def deaths_in(scenario: Scenario, n: int, seed: int) -> NDArray[np.bool_]:
    """Returns, for each of the first n fights, whether a player character dies in it."""
    return np.concatenate(play([Work(scenario, seed, 0, n)], None, _deaths_of, "Choosing")[0].kept)


def _deaths_of(batch: Batch) -> NDArray[np.bool_]:
    return np.any(batch.people[..., Lot.DIE], axis=1)
