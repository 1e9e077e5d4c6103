"""Do the results of a real table contradict the simulation, and which level of captain do they fit?"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from simulator.common.arguments import checked
from simulator.common.mistakes import InputError
from simulator.common.words import listed, percent, plural
from simulator.files.doctrine import Captains
from simulator.files.playtests import Playtest, read_playtests
from simulator.files.roster import RosterSource
from simulator.files.scenario import load_scenario
from simulator.model.combatant import built_in_captain
from simulator.model.rules.ruleset import RulesetSource
from simulator.model.scenario import Scenario
from simulator.results.answer import Answer, provenance
from simulator.results.frames import records
from simulator.results.statistics import Z, wilson
from simulator.runs.records import Record, record_all
from simulator.runs.trials import engagements_for
from simulator.runs.workers import chosen_seed
from simulator.studies.playtests.evidence import HULL, ROUNDS, WINNER, Sample, oddness
from strategies.levels import LEVELS

# The p-value at which a level is contradicted. The simulation is a sample too, so 0.05 would give too many alarms.
ODD = 0.04
CLEAR = 0.9  # the support from which one level is named
PRECISION = 0.015
POWER = 0.84  # the normal deviate at which a difference shows four times in five
_AS_CAPTAINS = {"novice": "novices", "veteran": "veterans", "best": "the best captains"}


@dataclass(repr=False, eq=False)
class Playtests(Answer):
    seed: int
    played: dict[Scenario, list[Playtest]]
    simulated: dict[str, list[Record]]  # by level, in the order of `played`
    passed_over: list[str]  # the headings of other columns

    def _samples(self, level: str) -> list[Sample]:
        samples = []
        for own, record in zip(self.played.values(), self.simulated[level], strict=True):
            real = np.array([(each.winner, each.rounds, each.hull_left) for each in own], float)
            simulated = np.column_stack(
                [record.winners[: len(record.fights)], record.fights[["rounds", "winner_hull"]]]
            )
            for fights in (real, simulated):
                fights[:, ROUNDS] = np.log(np.maximum(fights[:, ROUNDS], 1))
            samples.append(Sample(real, simulated))
        return samples

    @cached_property
    def captains(self) -> pd.DataFrame:
        """Returns a row for each level of skill, with its `support`: its chance, if all were equally likely before.

        `p_value` is the share of simulated tables that look at least as odd, and `oddest` says in what.
        """
        rows, likelihoods = [], []
        for level in self.simulated:
            samples = self._samples(level)
            p_value, by_column = oddness(samples, np.random.default_rng(self.seed))
            oddest = {WINNER: "who wins", ROUNDS: "the length of fights", HULL: "the winner's hull"}[
                int(by_column.argmin())
            ]
            rows.append({"name": level, "p_value": p_value, "consistent": p_value > ODD, "oddest": oddest})
            likelihoods.append(sum(sample.log_likelihood() for sample in samples))
        odds = np.exp(np.array(likelihoods) - max(likelihoods))
        return pd.DataFrame(rows).assign(support=odds / odds.sum())

    @property
    def consistent(self) -> bool:
        """Returns whether some level of skill could well have given these results."""
        return bool(self.captains.consistent.any())

    @property
    def likeliest(self) -> pd.Series:
        return self.captains.sort_values(["consistent", "support"], kind="stable").iloc[-1]

    @cached_property
    def fights(self) -> pd.DataFrame:
        """Returns rows for each scenario: what its first side did at the `table`, and does at each `level`."""
        rows = []
        for number, (scenario, own) in enumerate(self.played.items()):
            which, known = {"fight": own[0].fight, "side": scenario.sides[0]}, pd.DataFrame(own)
            means = {"rounds": known.rounds.astype(float).mean(), "winner_hull": known.hull_left.astype(float).mean()}
            wins = wilson(sum(each.winner == 0 for each in own), len(own)).columns("win_rate")
            rows.append(which | {"level": "table", "engagements": len(own)} | wins | means)
            for level, record in ((level, each[number]) for level, each in self.simulated.items()):
                figures = record.win_rate(0).columns("win_rate") | record.rounds.columns("rounds")
                hull = {"winner_hull": record.fights.winner_hull.mean()}
                rows.append(which | {"level": level, "engagements": record.n} | figures | hull)
        return pd.DataFrame(rows)

    @property
    def count(self) -> int:
        return sum(map(len, self.played.values()))

    @property
    def verdict(self) -> str:
        captains, best, fights = self.captains, self.likeliest, f"Your {plural(self.count, 'fight')}"
        if not self.consistent:
            return (
                f"{fights} {'contradict' if self.count > 1 else 'contradicts'} the simulation at every level of skill. "
                f"The nearest is {_AS_CAPTAINS[best['name']]}, and the largest difference is in {best.oddest}. "
                "Check that the scenario has the rules that you play by."
            )
        agree = f"{fights} {'do' if self.count > 1 else 'does'} not contradict the simulation."
        if best.support >= CLEAR:
            return (
                f"{agree} Your table plays like {_AS_CAPTAINS[best['name']]} ({percent(best.support)}). {self._limit}"
            )
        ranked = captains.sort_values("support", ascending=False)
        levels = [
            f"{_AS_CAPTAINS[row.name]} {percent(row.support)}" for row in ranked.itertuples() if row.support > 0.005
        ]
        return f"{agree} Your level of skill is still open: {listed(levels)}. {self._limit}"

    @property
    def _limit(self) -> str:
        """Returns a sentence on how large an error could hide in so few fights."""
        fight, own = max(enumerate(self.played.values()), key=lambda pair: len(pair[1]))
        rate = float(self.simulated[self.likeliest["name"]][fight].win_rate(0).value)
        hidden = (Z * np.sqrt(rate * (1 - rate)) + POWER / 2) / np.sqrt(len(own))
        if hidden > max(rate, 1 - rate):
            return "So few fights could not show even a large error in the odds."
        fights = plural(len(own), "fight") + f" of {own[0].fight}" * (len(self.played) > 1)
        return f"With {fights}, a win rate that is out by up to {100 * hidden:.0f} points could go unseen."

    @property
    def notes(self) -> list[str]:
        return [f"These columns were passed over: {listed(self.passed_over)}."] * bool(self.passed_over)

    def tidy(self) -> Iterator[pd.DataFrame]:
        yield self.fights

    def to_dict(self) -> dict[str, Any]:
        figures = {"captains": records(self.captains), "fights": records(self.fights), "notes": self.notes}
        behind = provenance(next(iter(self.played)), self.seed)
        return {"verdict": self.verdict, "consistent": self.consistent} | behind | figures


def _at_level(scenario: Scenario, level: str) -> Scenario:
    """Returns the fight with its learning captains at this level or, if it has none, with that captain for all."""
    if scenario.has_learners:
        return scenario.at_level(level)
    return scenario.with_captains(dict.fromkeys(scenario.sides, built_in_captain(level)))


@checked
def playtests(
    file: str | PathLike[str],
    n: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    precision: float = PRECISION,
    roster: RosterSource = None,
    ruleset: RulesetSource | None = None,
    captains: Captains | None = None,
    changes: Mapping[str, Any] | None = None,
    scale: str | None = None,
) -> Playtests:
    """Compares a table's real results, from a CSV file, with the same fights at each level of skill.

    Its columns are `fight`, a scenario file, and `winner`; and optionally `rounds` and the winner's `hull_left`.
    """
    load = partial(load_scenario, ruleset=ruleset, roster=roster, captains=captains, changes=changes, scale=scale)
    (rows, passed_over), played, seed = (
        read_playtests(Path(file), load),
        dict[Scenario, list[Playtest]](),
        chosen_seed(seed),
    )
    for row in rows:
        played.setdefault(row.scenario, []).append(row)
    if captains is not None and not all(scenario.has_learners for scenario in played):
        raise InputError("captains: playtests tries each level of skill, so name best for at least one side.")
    play = partial(record_all, n=engagements_for(n, precision), seed=seed, jobs=jobs, label="Playing")
    simulated = {level: [play([_at_level(scenario, level)])[0] for scenario in played] for level in LEVELS}
    return Playtests(seed, played, simulated, passed_over)
