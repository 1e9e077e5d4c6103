"""Plays a fleet's matches under their own captains, and judges each aim."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from simulator.model.scenario import Scenario
from simulator.results.party import DIFFICULTIES, Party
from simulator.results.statistics import Estimate
from simulator.results.tally import Tally
from simulator.runs.stored_sums import tallies_of
from simulator.runs.trials import STALLED
from simulator.runs.workers import Work
from simulator.studies.league.study import seed_of
from simulator.studies.tune.aims import Aim, Figure
from simulator.studies.tune.problem import Point, Problem

_COLUMNS = ["name", "figure", "least", "most", "value", "value_low", "value_high", "met", "is_close", "stalls"]


@dataclass(repr=False)
class Judgement:
    problem: Problem
    point: Point
    seed: int
    tallies: list[Tally]  # by match
    is_variant: bool = False  # whether its learning captains came from another fleet's matches

    @cached_property
    def figures(self) -> list[list[Estimate]]:
        return [match.figures(tally) for match, tally in zip(self.problem.matches, self.tallies, strict=True)]

    @cached_property
    def aims(self) -> pd.DataFrame:
        """Returns a row for each aim, and then for each comparison that is to be kept."""
        problem, rows = self.problem, [self._row(aim) for aim in self.problem.aims]
        for kept in problem.kept:
            left, right = kept.ends(lambda dial: problem.dials[dial].measures[self.point[dial]])
            row = {"name": kept.name, "figure": "comparison", "met": bool(kept.holds(left, right))}
            row |= {end: right for end, signs in (("least", ">="), ("most", "<=")) if kept.sign[0] in signs}
            rows.append(row | Estimate(left, left, left).columns("value") | {"is_close": False, "stalls": False})
        return pd.DataFrame(rows, columns=[*_COLUMNS, "wanted_difficulty", "difficulty"])

    def _row(self, aim: Aim) -> dict[str, Any]:
        found = aim.measured(self.figures)
        stalls = aim.figure == Figure.SCORE and bool(self.figures[aim.matches[0]][Figure.DRAWS].value >= STALLED)
        row = {"name": aim.name, "met": aim.allows(found.value) and not stalls, "stalls": stalls}
        row["is_close"] = not stalls and len({aim.allows(end) for end in found}) > 1
        if aim.figure != Figure.HARDNESS:
            return (
                row | {"figure": aim.figure.name.lower(), "least": aim.low, "most": aim.high} | found.columns("value")
            )
        party = Party(self.problem.matches[aim.matches[0]].scenario, self.tallies[aim.matches[0]])
        difficulties = {"wanted_difficulty": list(DIFFICULTIES)[round(aim.high) - 1], "difficulty": party.difficulty}
        return row | {"figure": "win rate"} | Estimate(*map(float, party.win_rate)).columns("value") | difficulties

    @property
    def is_met(self) -> bool:
        return bool(self.aims.met.all())

    @property
    def missed(self) -> list[int]:
        return list(self.aims.index[~self.aims.met])


@dataclass
class Judge:
    problem: Problem
    n: int
    precision: float  # as in a `Work`
    jobs: int | None

    def __call__(self, point: Point, seed: int, basis: Point | None = None) -> Judgement:
        """Plays each match as a league would. With a `basis`, learning captains start from that fleet's matches."""
        scenarios = self.scenarios(point, basis)
        works = [Work(each, seed_of(each, seed), 0, self.n, self.precision) for each in scenarios]
        tallies = tallies_of(works, self.jobs, "Judging") if works else []
        return Judgement(self.problem, point, seed, tallies, basis is not None)

    def scenarios(self, point: Point, basis: Point | None = None) -> list[Scenario]:
        matches, scenario = range(len(self.problem.matches)), self.problem.scenario
        return [
            scenario(match, point).learned_from(None if basis is None else scenario(match, basis)) for match in matches
        ]
