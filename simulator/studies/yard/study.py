"""Is any legal build broken, and what should each part cost?"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from simulator.common.arguments import checked
from simulator.core import limits
from simulator.files.doctrine import Captains
from simulator.files.writing.roster_editing import unsaved_note
from simulator.files.writing.yard_editing import prices_destination, write_prices
from simulator.files.yard import Yard, load_yard
from simulator.model.rules.ruleset import RulesetSource
from simulator.model.ship import Ship
from simulator.results.answer import ChartMethod, Proposal, provenance
from simulator.results.frames import records
from simulator.results.statistics import Estimate
from simulator.runs.background import stages
from simulator.runs.context import current_context
from simulator.runs.precision import fresh_seed
from simulator.runs.replay import Replay, replay
from simulator.runs.trials import STUDY_PRECISION, engagements_for
from simulator.runs.workers import chosen_seed, whole_number
from simulator.studies.points.prices import as_a_price, price_step
from simulator.studies.search.quick_matches import Outcomes, Sea, one_captain
from simulator.studies.yard import leaders, survey
from simulator.studies.yard.combinations import Combination, find_combinations
from simulator.studies.yard.final import Final
from simulator.studies.yard.pricing import fair_prices
from simulator.studies.yard.space import Space
from simulator.studies.yard.verdict import on_builds, on_combinations, on_parts, on_prices

FINALISTS, IN_A_SMALL_YARD, WITHOUT_LEARNING = 4, 6, 10  # each match of `best` takes some seconds
STEPS = 10  # in a usual part's price
MOST_COUNTED = 5000  # legal builds
_COMBINATION = ["first", "second", "build", "against"]


@dataclass(repr=False, eq=False)
class Shipyard(Proposal):
    yard: Yard
    sea: Sea  # of the finals
    seed: int
    n: int
    fair: Estimate  # by hull and part, rounded
    now: Final
    repriced: Final
    combined: list[tuple[Combination, Outcomes]]

    @property
    def builds(self) -> pd.DataFrame:
        """Returns the finalists at today's prices: hull, parts, cost, pick_rate, worth_picking and beaten_by."""
        return self.now.builds

    @property
    def repriced_builds(self) -> pd.DataFrame:
        """Returns the finalists at the fair prices, with the same columns as `builds`."""
        return self.repriced.builds

    @cached_property
    def prices(self) -> pd.DataFrame:
        """Returns each hull's and part's `cost`, `fair_cost`, `pick_rate`, and share of good builds (`taken_by`)."""
        space, items = self.now.survey.space, self.yard.items
        kinds = ["hull"] * space.hulls + ["part"] * len(self.yard.parts)
        return pd.DataFrame(
            {"name": [item.name for item in items], "kind": kinds, "cost": [item.cost for item in items]}
            | self.fair.columns("fair_cost")
            | self.now.pick_rates().columns("pick_rate")
            | self.repriced.pick_rates().columns("repriced_pick_rate")
            | {"taken_by": (space.items(self.now.good) > 0).mean(axis=0), "useless": self.now.survey.is_useless}
        )

    @property
    def parts(self) -> pd.DataFrame:
        return self.prices.query("kind == 'part'").drop(columns="kind").reset_index(drop=True)

    @property
    def hulls(self) -> pd.DataFrame:
        return self.prices.query("kind == 'hull'").drop(columns=["kind", "useless"])

    @cached_property
    def combinations(self) -> pd.DataFrame:
        """Returns a row for each pair of parts worth far more together, with scores against the build with neither."""
        space, rows = self.now.survey.space, []
        for combination, outcomes in self.combined:
            names = [self.yard.items[item].name for item in combination.parts]
            builds = (space.in_words(combination.builds[at]) for at in (0, -1))
            rows.append(dict(zip(_COMBINATION, [*names, *builds], strict=True)))
            for name, *score in zip(("with_both", "with_first", "with_second"), *outcomes.score, strict=True):
                rows[-1] |= Estimate(*map(float, score)).columns(name)
        return pd.DataFrame(rows, columns=None if rows else _COMBINATION)

    @cached_property
    def legal_builds(self) -> int | None:
        """Returns how many legal builds there are within the budget, or None if they are too many to count."""
        space = self.now.survey.space
        builds = space.listed(self.now.prices, self.yard.budget, MOST_COUNTED + 1)
        return sum(map(space.is_legal, builds)) if len(builds) <= MOST_COUNTED else None

    def fights(self) -> dict[str, Replay]:
        """Returns replays by title: each combination against the build without it, and the two likeliest picks."""
        space, fights = self.now.survey.space, {}
        for row, (each, _) in zip(self.combinations.itertuples(), self.combined, strict=True):
            ships = {"With": space.ship(each.builds[0]), "Without": space.ship(each.builds[-1])}
            fights[f"With {row.first} and {row.second}, and without"] = self._fight(ships)
        by_name = {ship.name: ship for ship in map(space.ship, self.now.finalists)}
        ships = {f"Build {number}": by_name[name] for number, name in enumerate(self.builds.name[:2], 1)}
        return fights | ({"The two leading builds": self._fight(ships)} if len(ships) > 1 else {})

    def _fight(self, ships: dict[str, Ship]) -> Replay:
        """Returns a replay of a fight between these ships, each renamed to its key, which is shorter."""
        return replay(
            self.sea.field([ship.model_copy(update={"name": name}) for name, ship in ships.items()]), self.seed
        )

    @property
    def verdict(self) -> str:
        said = on_builds(self.now), on_parts(self.prices), on_combinations(self.combinations)
        return " ".join(filter(None, [*said, on_prices(self.prices, self.now, self.repriced)]))

    @property
    def notes(self) -> list[str]:
        idle = [
            f"{name} is useless: no build that it was tried on did clearly better for it, so the search leaves it out."
            for name in self.prices.name[self.prices.useless]
        ]
        unfit = self.prices.name[~self.now.survey.space.is_fitted]
        idle += [
            f"No hull can take {name}, for want of a mount or by its limit, so its price is kept." for name in unfit
        ]
        stalls = (
            f"Fights often stall in {self.now.stalled} of the final's matches, where an even score is no fair fight."
        )
        unsaved = unsaved_note(self.yard.fleet) * bool(self.written)
        return idle + [stalls] * bool(self.now.stalled) + unsaved + self.yard.fleet.remarks

    @checked
    def write(self, path: str | PathLike[str], force: bool = False) -> None:
        """Saves the fair prices into the yard's file, or into a copy of it. Comments and all else are kept."""
        write_prices(self.yard, dict(zip(self.prices.name, self.prices.fair_cost, strict=True)), Path(path), force)
        self.written = Path(path)

    plot_builds = ChartMethod("Draws the builds.")

    def tidy(self) -> Iterator[pd.DataFrame]:
        yield self.prices

    def to_dict(self) -> dict[str, Any]:
        frames = {
            name: records(getattr(self, name))
            for name in ("builds", "parts", "hulls", "repriced_builds", "combinations")
        }
        finals = {"now": self.now, "repriced": self.repriced}
        figures = {
            "budget": self.yard.budget,
            "legal_builds": self.legal_builds,
            "worth_picking": {name: len(final.worth_picking) for name, final in finals.items()},
            "contenders": {name: len(final.leaders.contenders) for name, final in finals.items()},
            "screened_by": self.now.survey.sea.captain.name,
            "screened": len(self.now.survey.duels),
            "engagements": self.n,
        }
        rest = {"written": self.written and str(self.written), "notes": self.notes}
        return {"verdict": self.verdict} | provenance(self.yard.fleet, self.seed) | figures | frames | rest


@checked
def yard(
    file: str | PathLike[str],
    budget: float | None = None,
    write: str | PathLike[str] | None = None,
    ruleset: RulesetSource | None = None,
    captains: Captains | None = None,
    changes: Mapping[str, Any] | None = None,
    n: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    precision: float = STUDY_PRECISION,
    force: bool = False,
    scale: str | None = None,
    finalists: int | None = None,
) -> Shipyard:
    """Searches the builds of a yard file, prices its hulls and parts, and searches again at those prices.

    Under a captain who learns, `admiral` screens the builds. The prices and the `finalists` are the captain's own.
    """
    seed, n = chosen_seed(seed), engagements_for(n, precision)
    loaded = load_yard(Path(file), budget, ruleset, captains, changes, scale)
    sea = Sea(loaded.fleet, one_captain(loaded.fleet), jobs)
    asked = None if finalists is None else whole_number("finalists", finalists, 2, limits.COMBATANTS)
    if write is not None:
        prices_destination(loaded, Path(write), force).check()
    screen = survey.Survey(Space(loaded), sea, seed)
    if sea.captain.learns:
        current_context().warn("A yard takes some minutes, since the finalists' captains learn each match.")
    check_seed = fresh_seed(seed, "check")
    with stages("Searching the yard", survey.WAVES + 2 * leaders.ROUNDS + 2) as next_stage:
        screen.look_around(next_stage)
        screen.try_parts()
        next_stage()
        found = leaders.find_leaders(screen, screen.prices, next_stage)
        fair = _rounded(fair_prices(screen), screen)
        next_stage()
        found_again = leaders.find_leaders(screen, fair.value, next_stage)
    count = asked or (WITHOUT_LEARNING if not sea.captain.learns else IN_A_SMALL_YARD if found.is_all else FINALISTS)
    now = Final.played(screen, screen.prices, found, count, sea, n, check_seed)
    repriced = Final.played(screen, fair.value, found_again, count, sea, n, check_seed)
    combined = find_combinations(screen, [*now.good, *repriced.good, *found.scores], sea, n, check_seed)
    return Shipyard(loaded, sea, seed, n, fair, now, repriced, combined).saved(write, force)


def _rounded(prices: Estimate, screen: survey.Survey) -> Estimate:
    """Rounds the prices. Only useless parts become free, unless everything does, and the budget still buys a hull."""
    step, space = price_step(screen.prices.tolist(), STEPS), screen.space
    value, low, high = (np.array([as_a_price(price, step) for price in each]) for each in prices)
    value = np.maximum(value, step * ~screen.is_useless * value.any())
    value, low, high = (np.where(space.is_fitted, each, screen.prices) for each in (value, low, high))
    cheapest = value[: space.hulls].argmin()
    value[cheapest] = min(value[cheapest], space.yard.budget)
    return Estimate(value, np.minimum(low, value), np.maximum(high, value))
