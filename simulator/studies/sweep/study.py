"""How does the result move with some values?"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from math import prod
from typing import Any

import numpy as np
import pandas as pd

from simulator.common.arguments import checked
from simulator.common.mistakes import InputError
from simulator.common.words import as_score, listed
from simulator.files.voyage import Voyage
from simulator.model.checks.goals import check_goals
from simulator.model.checks.warnings import notes_on_match
from simulator.model.edits.addresses import addressed, as_keyed
from simulator.model.scenario import Scenario
from simulator.results.answer import provenance
from simulator.results.frames import records
from simulator.results.verdict import notes_on_rulings
from simulator.runs.run import warn
from simulator.runs.trials import STUDY_PRECISION, Trial, check_size, engagements_for, try_all
from simulator.runs.workers import chosen_seed
from simulator.studies.search.grid import Grid, combinations_of
from simulator.studies.sweep.values import values_from
from simulator.studies.voyage.variants import VoyageSweep, sweep_voyage


@dataclass(repr=False, eq=False)
class Sweep(Grid):
    scenario: Scenario
    side: int
    trials: list[Trial]  # of each combination

    def figures(self) -> list[dict[str, Any]]:
        first, side = self.trials[0], self.side
        return [trial.columns(side) | trial.gain_over(first, side).columns("delta") for trial in self.trials]

    @cached_property
    def plateaus(self) -> list[tuple[str, list[Any]]]:
        """Returns each run of a key's adjacent values under which every fight ends alike, whatever the others."""
        prints = np.array([hash((t.winners.tobytes(), t.tally.rounds.tobytes())) for t in self.trials])
        grid, found = prints.reshape([len(values) for values in self.values.values()]), []
        for axis, (key, values) in enumerate(self.values.items()):
            slices = zip(values, np.moveaxis(grid, axis, 0), strict=True)
            runs = ([value for value, _ in alike] for _, alike in groupby(slices, lambda pair: pair[1].tobytes()))
            found += [(key, run) for run in runs if len(run) > 1]
        return found

    @property
    def verdict(self) -> str:
        points, keys = self.points, list(self.values)
        scores = self.scenario.does(self.scenario.sides[self.side], "score")

        least, most = points.score.idxmin(), points.score.idxmax()
        if all(trial.stalls for trial in self.trials):
            return f"Fights stall at every value of {listed(keys)}, so none of them makes a fair fight."
        if self.trials[most].gain_over(self.trials[least], self.side).low <= 0:
            return f"Changing {listed(keys)} makes no clear difference: {scores} about {as_score(points.score.mean())}."
        low, high = (f"{as_score(points.score[point])} with {self.labels[point]}" for point in (least, most))
        spread = f"{scores} from {low} to {high}."
        gaps = pd.Series({row: abs(t.miss(self.side, None)) for row, t in enumerate(self.trials) if not t.stalls})
        return f"{spread} " + (
            f"It is nearest to even with {self.labels[gaps.idxmin()]}."
            if gaps.min() < 0.05
            else "None of these is an even fight."
        )

    @property
    def notes(self) -> list[str]:
        notes = [
            f"{key} = {listed([str(value) for value in values])} play alike, fight for fight."
            for key, values in self.plateaus
        ]
        if stalled := sum(trial.stalls for trial in self.trials):
            notes.append(f"Fights stall at {stalled} of these points. A level score there is no sign of a fair fight.")
        return (
            notes
            + notes_on_match(self.scenario)
            + notes_on_rulings(self.scenario, [trial.tally for trial in self.trials])
        )

    def to_dict(self) -> dict[str, Any]:
        return {"verdict": self.verdict} | provenance(self.scenario, self.seed) | {
            "side": self.scenario.sides[self.side],
            "engagements": self.trials[0].n,
            "points": records(self.points),
            "plateaus": [{"key": key, "values": values} for key, values in self.plateaus],
            "notes": self.notes,
        }  # fmt: skip


@checked
def sweep(
    scenario: Scenario | Voyage,
    vary: Mapping[str, str | Iterable[Any]],
    ship: str | None = None,
    n: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    precision: float = STUDY_PRECISION,
) -> Sweep | VoyageSweep:
    """Plays each combination of the values of some keys, as for `Scenario.set`, on the same dice.

    The score is that of `ship`'s side; by default the players', or else that of the first ship that is varied.
    That of a voyage is the share of voyages that are finished.
    """
    if not vary:
        raise InputError("expected a value to vary, as in --vary Sloop.hull=100:200:10.")
    values = {as_keyed(key): values_from(as_keyed(key), written) for key, written in vary.items()}
    seed, n = chosen_seed(seed), engagements_for(n, precision)
    check_size(prod(map(len, values.values())), n)
    if isinstance(scenario, Voyage):
        if ship is not None and scenario.side_of(ship):
            raise InputError(f"ship: a voyage is scored for its own side, {scenario.side}.")
        return sweep_voyage(scenario, values, n, seed, jobs)
    warn(scenario)
    base = scenario.learned_from(scenario)
    points = combinations_of(values)
    scenarios = [base.set(point) for point in points]
    for point, variant in zip(points, scenarios, strict=True):
        check_goals(variant, ", ".join(f"{key}={value}" for key, value in point.items()))
    of_ships = (key for key in values if scenario.is_of_a_ship(key))
    varied = [min(addressed(scenario.combatants, key)[0]) for key in of_ships]
    side = scenario.side_of(scenario.party or next(iter(varied), None) if ship is None else ship)
    return Sweep(seed, values, scenario, side, try_all(scenarios, n, seed, jobs, "Sweeping"))
