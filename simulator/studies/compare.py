"""What changes between momentum and station?"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import pandas as pd

from simulator.model.fields import RULESETS
from simulator.model.scenario import Scenario
from simulator.model.words import percent
from simulator.runs.answer import Answer
from simulator.runs.result import Result
from simulator.runs.run import DEFAULT_PRECISION, run
from simulator.runs.workers import chosen_seed


@dataclass(repr=False, eq=False)
class Comparison(Answer):
    results: dict[str, Result]  # by ruleset

    @property
    def sides(self) -> pd.DataFrame:
        """A row for each ruleset and side."""
        frames = [result.sides.assign(ruleset=ruleset) for ruleset, result in self.results.items()]
        return pd.concat(frames, ignore_index=True)

    @property
    def verdict(self) -> str:
        side = self.sides.name[0]
        rates = [f"{percent(result.sides.win_rate[0])} under {ruleset}" for ruleset, result in self.results.items()]
        return f"{side} wins {' and '.join(rates)}."

    def to_dict(self) -> dict[str, Any]:
        return {"verdict": self.verdict} | {ruleset: result.to_dict() for ruleset, result in self.results.items()}


def compare(
    scenario: Scenario,
    n: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    precision: float = DEFAULT_PRECISION,
    changes: Mapping[str, Any] | None = None,
) -> Comparison:
    """One match under both rulesets, on one seed. `changes` are made under each."""
    seed = chosen_seed(seed)
    scenarios = {ruleset: scenario.set({**(changes or {}), "ruleset": ruleset}) for ruleset in RULESETS}
    return Comparison({ruleset: run(each, n, seed, jobs, precision) for ruleset, each in scenarios.items()})
