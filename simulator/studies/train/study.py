"""How would a better captain sail her?"""

from collections.abc import Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from simulator.common.arguments import checked
from simulator.common.words import percent
from simulator.files.writing.doctrine_writing import doctrine_destination, write_doctrine
from simulator.model.checks.warnings import notes_on_match
from simulator.model.combatant import plain_captain
from simulator.model.scenario import Scenario
from simulator.results.answer import Proposal, provenance
from simulator.results.frames import records
from simulator.results.statistics import Estimate
from simulator.runs.background import stages
from simulator.runs.precision import fresh_seed
from simulator.runs.run import DEFAULT_PRECISION, warn
from simulator.runs.trials import Trial, engagements_for, try_all
from simulator.runs.workers import chosen_seed, whole_number
from simulator.studies.train.encoding import Genome
from strategies.doctrine import PLANNERS, Doctrine, built_in_doctrines

POPULATION = 12
SPREAD = 0.18  # of the first generation, in the unit cube
TURNS_A_CANDIDATE = 40_000  # so that long fights do not make a long search


@dataclass(repr=False, eq=False)
class Training(Proposal):
    """A training holds the doctrine found. `before` and `after` were played on `check_seed`, unseen by the search."""

    side: int
    seed: int
    check_seed: int
    doctrine: Doctrine
    before: Trial
    after: Trial
    history: pd.DataFrame  # a row a generation: the mean and best win rate of its candidates, on the search's own dice

    @property
    def gain(self) -> Estimate:
        """Returns the trained doctrine's gain in win rate, on paired dice."""
        return self.after.gain_over(self.before, self.side, for_a_draw=0)

    @property
    def verdict(self) -> str:
        side, gain = self.before.scenario.sides[self.side], self.gain
        was, now = (percent(trial.win_rate(self.side).value) for trial in (self.before, self.after))
        if gain.low > 0:
            return f"A better captain lifts {side} from {was} of the wins to {now}."
        if gain.high < 0 and any(c.captain.learns for c in self.before.scenario.combatants if c.side == side):
            return f"No doctrine found sails {side} as well as a captain who learns: it wins {now}, against {was}."
        return f"Training found no clearly better captain for {side}: {was} of the wins before, and {now} after."

    @property
    def notes(self) -> list[str]:
        return notes_on_match(self.before.scenario)

    @checked
    def write(self, path: str | PathLike[str], force: bool = False) -> None:
        """Saves the doctrine under its file's name. An existing file takes the new values and keeps its comments."""
        doctrine = self.doctrine.model_copy(update={"name": Path(path).stem})
        write_doctrine(doctrine, Path(path), force)
        self.doctrine = doctrine
        self.written = Path(path)

    def tidy(self) -> Iterator[pd.DataFrame]:
        trials = {"before": self.before, "trained": self.after}
        yield pd.DataFrame({"captain": name} | trial.columns(self.side) for name, trial in trials.items())

    def to_dict(self) -> dict[str, Any]:
        before, after = records(next(self.tidy()))
        return provenance(self.before.scenario, self.seed) | {
            "verdict": self.verdict,
            "side": self.before.scenario.sides[self.side],
            "check_seed": self.check_seed,
            "engagements": self.after.n,
            "before": before,
            "after": after,
            "gain": self.gain.value,
            "gain_ci": self.gain.interval,
            "doctrine": self.doctrine.model_dump(mode="json", by_alias=True),
            "notes": self.notes,
        }


@checked
def train(
    scenario: Scenario,
    ship: str | None = None,
    write: str | PathLike[str] | None = None,
    n: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    precision: float = DEFAULT_PRECISION,
    generations: int = 12,
    force: bool = False,
) -> Training:
    """Searches for the doctrine that wins most often for the named ship's side. `n` is for the final check."""
    warn(scenario)
    combatant = scenario.combatants[0] if ship is None else scenario.find(ship)
    seed, checks = chosen_seed(seed), engagements_for(n, precision)
    generations = whole_number("generations", generations, 1, 1000)
    if write is not None:
        doctrine_destination(Path(write), force).check()
    side = scenario.side_of(ship)

    def win_rates(doctrines: list[Doctrine], count: int, purpose: str) -> list[float]:
        scenarios = [scenario.with_captains({combatant.side: doctrine}) for doctrine in doctrines]
        trials = try_all(scenarios, count, fresh_seed(seed, purpose), jobs, "Training")
        # Hull taken from the enemy breaks ties, so that the search has a gradient where nobody wins.
        return [trial.win_rate(side).value + 0.001 * trial.hull_taken_by(side) for trial in trials]

    from cmaes import CMA  # it brings in scipy.stats, which every other command would wait for

    with stages("Training", generations + 3) as next_stage:
        pilot = try_all([scenario], 200, fresh_seed(seed, "pilot"), jobs, "Training")[0]
        count = int(np.clip(TURNS_A_CANDIDATE / max(pilot.rounds.value, 1) / len(scenario.combatants), 100, 4000))
        reach = max((weapon.reach.normal for weapon in scenario.design_of(combatant).weapons), default=1)
        own = plain_captain(combatant.captain) if combatant.captain.learns else combatant.captain
        genome = Genome(own, {"close": 1, "guns": reach, "standoff": reach})
        # A doctrine may be so poor that all its neighbours lose too, so the built-in ones are tried as starts.
        starts = [own, *(built_in_doctrines()[name].model_copy(update={"without": own.without}) for name in PLANNERS)]
        start = starts[int(np.argmax(win_rates(starts, 2 * count, "start")))]
        next_stage()

        mean = genome.genes(start)
        search = CMA(mean, SPREAD, np.tile([0.0, 1.0], (len(mean), 1)), seed=seed % 2**32, population_size=POPULATION)
        history, leaders = [], []
        for generation in range(1, generations + 1):
            candidates = [search.ask() for _ in range(POPULATION)]
            rates = win_rates([genome.doctrine(genes) for genes in candidates], count, f"generation {generation}")
            search.tell([(genes, -rate) for genes, rate in zip(candidates, rates, strict=True)])
            history.append({"generation": generation, "mean": np.mean(rates), "best": max(rates)})
            leaders.append(candidates[int(np.argmax(rates))])
            next_stage()

        finalists = [start, *(genome.doctrine(np.clip(genes, 0, 1)) for genes in (search.mean, *leaders[-4:]))]
        best = finalists[int(np.argmax(win_rates(finalists, 8 * count, "final")))]
        about = f"Trained for {combatant.side} under the {scenario.edition.name} rules, with seed {seed}."
        best = best.model_copy(update={"name": "trained", "about": about})
        next_stage()
        check_seed = fresh_seed(seed, "check")
        both = [scenario, scenario.with_captains({combatant.side: best})]
        before, after = try_all(both, checks, check_seed, jobs, "Checking")

    return Training(side, seed, check_seed, best, before, after, pd.DataFrame(history)).saved(write, force)
