"""Makes each design of a roster worth what it costs: by its price, or by edits to the ship."""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from simulator.common.words import as_score, listed, plural
from simulator.model.scenario import Scenario
from simulator.runs.background import stages
from simulator.runs.trials import Trial, try_all
from simulator.studies.balance.fleet_search import FleetEdits, FleetSearch
from simulator.studies.points.placing import points_of
from simulator.studies.points.prices import fair_costs, going_rate, vague_note
from simulator.studies.points.scale import SEED
from simulator.studies.search.quick_matches import Sea, one_captain, quick
from strategies.doctrine import Doctrine

PASSES = 4
NEAR_ENOUGH = 0.05  # the share of its points by which a design may miss what its cost buys
POINTS_A_STEP = 0.05  # about the share that an edit the size of a point of AC adds
MOST_DUELS, DUEL_FIGHTS = 12, 2000  # played between designs of like cost, to say how uneven those still are
SHORTLISTED = 2  # of those, by a quick captain, for the fleet's own


@dataclass(repr=False, eq=False)
class CostBalance(FleetEdits):
    """This answer's `ships` has each design's `edit`, its `points` and `cost` after and before, and `target` points."""

    reprices: bool
    duel: Trial | None  # the most uneven one played between two designs of like cost, as edited

    @property
    def verdict(self) -> str:
        ships, edited = self.ships, self.ships[self.ships.edit != ""]
        if self.reprices:
            moved = edited.assign(by=(edited.cost / edited.cost_before - 1).abs()).dropna(subset="by")
            worst = moved.sort_values("by", ascending=False, kind="stable")[:1]
            most = [
                f" {row.name} moves most, from {row.cost_before:,.12g} to {row.cost:,.12g}."
                for row in worst.itertuples()
            ]
            changed = (
                f"{plural(len(edited), 'price')} change{'s' * (len(edited) == 1)}"
                if len(edited)
                else "No price changes"
            )
            return f"{changed}, so that equal costs buy equal points.{''.join(most)} {self._on_duels()}"
        off = ships[
            (ships.points_low > (1 + NEAR_ENOUGH) * ships.target)
            | (ships.points_high < (1 - NEAR_ENOUGH) * ships.target)
        ]
        if len(off):
            return f"No edits in range make {listed(list(off.name), 'or')} worth the cost. Reprice (--vary cost)."
        done = f"After {plural(len(edited), 'edit')}," if len(edited) else "No edit is needed:"
        return f"{done} each design has the points that its cost buys. {self._on_duels()}"

    def _on_duels(self) -> str:
        even = f"What that makes even is mixed fleets of equal cost, on average, under {one_captain(self.start).name}."
        if self.duel is None:
            return f"{even} Single duels are not made even, and league shows those."
        scenario, side = self.duel.scenario, int(self.duel.score(0).value < 0.5)
        score, (first, second) = self.duel.score(side), (scenario.sides[each] for each in (side, 1 - side))
        return (
            f"{even} Single duels are not made even: at like cost, {first} scores {as_score(score.value)} "
            f"({as_score(score.low)} to {as_score(score.high)}) against {second}."
        )

    @property
    def notes(self) -> list[str]:
        other = (
            "The prices can be changed instead (--vary cost). "
            "To make every duel even whatever each costs, pass --target 0.5."
        )
        return [other] * (not self.reprices) + vague_note(self.ships) + super().notes


def _sea_of(fleet: Scenario, jobs: int | None) -> Sea:
    return Sea(fleet, one_captain(fleet), jobs)


def _rated(sea: Sea, fleet: Scenario) -> pd.DataFrame:
    points = points_of(sea, [combatant.ship for combatant in fleet.combatants])
    return fair_costs(fleet.sides, [design.cost for design in fleet.designs], points.estimates)


def _worst_duel(fleet: Scenario, jobs: int | None) -> Trial | None:
    def worst(duels: list[Scenario]) -> list[Trial]:
        trials = try_all(duels, DUEL_FIGHTS, SEED, jobs, "Duelling")
        return sorted(trials, key=lambda trial: -abs(trial.score(0).value - 0.5))

    costs, captain = [design.cost or math.nan for design in fleet.designs], one_captain(fleet)
    gaps = {(a, b): abs(math.log(costs[a] / costs[b])) for a, b in combinations(range(len(costs)), 2)}
    pairs = sorted((pair for pair in gaps if gaps[pair] <= NEAR_ENOUGH), key=gaps.__getitem__)[:MOST_DUELS]
    if not pairs:
        return None
    shortlist = worst([_under(fleet.duel_of(*pair), quick(captain)) for pair in pairs])[:SHORTLISTED]
    return worst([_under(trial.scenario, captain) for trial in shortlist])[0]


def _under(fleet: Scenario, captain: Doctrine) -> Scenario:
    return fleet.with_captains(dict.fromkeys(fleet.sides, captain))


def _table(before: pd.DataFrame, after: pd.DataFrame, words: list[str]) -> pd.DataFrame:
    earlier = {"cost_before": before.cost, "points_before": before.points, "target": after.cost / going_rate(before)}
    return after[["name", "points", "points_low", "points_high", "cost"]].assign(edit=words, **earlier)


def reprice(fleet: Scenario, jobs: int | None) -> CostBalance:
    before = _rated(_sea_of(fleet, jobs), fleet)
    changed = before[before.cost != before.fair_cost]
    edits = {name: {"cost": cost} for name, cost in zip(changed.name, changed.fair_cost, strict=True)}
    words = [f"cost {row.fair_cost:,.12g}" * (row.name in edits) for row in before.itertuples()]
    edited = fleet.set({f"{name}.cost": edit["cost"] for name, edit in edits.items()})
    table = _table(before, before.assign(cost=before.fair_cost), words)
    return CostBalance(fleet, edited, edits, SEED, table, True, _worst_duel(edited, jobs))


def level_by_cost(fleet: Scenario, stats: list[str], jobs: int | None) -> CostBalance:
    """Returns edits to `stats` that give each design the points that its cost buys."""
    search, sea = FleetSearch(fleet, stats), _sea_of(fleet, jobs)
    before = _rated(sea, fleet)
    # The search goes by a quick captain's points, and takes each design's correction to stay as it is.
    wanted = before.cost / going_rate(before) * _rated(sea.quickly(), fleet).points / before.points

    def sizes_wanted(edited: Scenario) -> NDArray[np.float64]:
        next_stage()
        misses = np.log(wanted / _rated(_sea_of(edited, jobs).quickly(), edited).points).to_numpy()
        return misses / POINTS_A_STEP * (np.abs(misses) > NEAR_ENOUGH)

    with stages("Levelling", PASSES + 1) as next_stage:
        search.run(sizes_wanted, PASSES)
        after = _rated(_sea_of(search.fleet, jobs), search.fleet)
    table = _table(before, after, [edit.words for edit in search.edits])
    return CostBalance(fleet, search.fleet, search.changes, SEED, table, False, _worst_duel(search.fleet, jobs))
