"""What is each design worth, in points that add up?"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from simulator.common.arguments import checked
from simulator.common.words import percent
from simulator.files.doctrine import Captains
from simulator.files.fight_terms import FightFile, Terms
from simulator.files.fleets import fleet
from simulator.files.roster import RosterSource, ShipSources
from simulator.model.checks.warnings import notes_on_ships
from simulator.model.rules.ruleset import RulesetSource
from simulator.model.scenario import Scenario
from simulator.model.ship import Ship
from simulator.results.answer import Answer, ChartMethod, provenance
from simulator.results.frames import records
from simulator.results.statistics import Estimate, wilson
from simulator.runs.precision import fresh_seed
from simulator.runs.trials import STALLED, engagements_for
from simulator.runs.workers import chosen_seed
from simulator.studies.points.placing import Placing, Points, points_of, with_a_scale
from simulator.studies.points.prices import fair_costs, is_priced, on_prices, vague_note
from simulator.studies.points.scale import MOST_A_SIDE, Counts, as_seen, drawn_sides, group_of, matches_of, yardsticks
from simulator.studies.search.quick_matches import Group, Sea, group_in_words, one_captain

TESTS = 100  # matches that the fit has not seen
FEWEST_TESTS = 30  # with fewer than this, the yardsticks are added to the tests. Learning captains play no more
TEST_PRECISION = 0.04
EQUAL = 0.02  # totals within this share of each other
FAIR = (0.35, 0.65)
GOOD_ENOUGH = 0.8  # of such matches, the share that should be fair
MOST_MISLEADING = 5


@dataclass(repr=False, eq=False)
class Rating(Answer):
    """A rating's `tests` has a row for each match between equal totals: `first`, `second`, and the first's `score`."""

    fleet: Scenario
    seed: int
    points: Points
    tests: pd.DataFrame
    n: int

    @cached_property
    def ships(self) -> pd.DataFrame:
        """Returns each design's `points`, and its `fair_cost` at the roster's going rate, the strongest first."""
        costs = [design.cost for design in self.fleet.designs]
        frame = fair_costs(self.fleet.sides, costs, self.points.estimates)
        frame = frame if is_priced(self.fleet.designs) else frame[["name", "points", "points_low", "points_high"]]
        return frame.sort_values("points", ascending=False, kind="stable", ignore_index=True)

    @property
    def multipliers(self) -> dict[int, float]:
        """Returns the multiplier of a side's points by its number of ships. All are 1 if a plain sum does as well."""
        return {ships: round(float(times), 2) for ships, times in enumerate(self.points.scale.multipliers, 1)}

    @property
    def fair_share(self) -> Estimate:
        """Returns the share of the test matches that were fair. One that stalls is not fair, whatever its score."""
        return Estimate(*map(float, wilson(self.tests.is_fair.sum(), len(self.tests))))

    @property
    def misleading(self) -> pd.DataFrame:
        """Returns the test matches that were clearly not fair, the worst first."""
        tests = self.tests
        clear = tests[(tests.score_low > FAIR[1]) | (tests.draw_rate >= STALLED)]
        return clear.sort_values("score", ascending=False, kind="stable", ignore_index=True)

    @property
    def verdict(self) -> str:
        ships, (share, low, high) = self.ships, self.fair_share
        first, last = (f"{ship['name']} is worth {ship.points:,.0f}" for ship in (ships.iloc[0], ships.iloc[-1]))
        ends = f"{first} points" + f", and {last}" * (len(ships) > 1)
        table = ", ".join(f"{times:g} for {count}" for count, times in self.multipliers.items() if count > 1)
        adding = "Add up a side's points" + (
            f", and multiply by {table} or more ships" * (not self.points.scale.is_plain)
        )
        tested = (
            f"Of {len(self.tests)} unseen fights between equal totals, {percent(share)} ({percent(low)} to "
            f"{percent(high)}) were fair, with a score from {FAIR[0]} to {FAIR[1]}."
        )
        caution = " So points are a first guess: play a fight before you rely on it." * (share < GOOD_ENOUGH)
        prices = f" {on_prices(ships)}" if "price" in ships else ""
        return f"{ends}, where the stock Sloop is 100. {adding}. {tested}{caution}{prices}"

    @property
    def notes(self) -> list[str]:
        is_short = self.points.scale.is_plain and self.fair_share.value < GOOD_ENOUGH
        tried = "Multipliers by the number of ships were tried, and help little: the misses come from who meets whom."
        return [tried] * is_short + vague_note(self.ships) + notes_on_ships(self.fleet)

    plot_tests = ChartMethod("Draws the tests.")

    def tidy(self) -> Iterator[pd.DataFrame]:
        yield self.ships

    def to_dict(self) -> dict[str, Any]:
        figures = {"ships": records(self.ships), "multipliers": self.multipliers}
        share = {"fair_share": self.fair_share.value, "fair_share_ci": self.fair_share.interval, "engagements": self.n}
        tests = {"misleading": records(self.misleading), "tests": records(self.tests), "notes": self.notes}
        return {"verdict": self.verdict} | provenance(self.fleet, self.seed) | figures | share | tests


@checked
def rate(
    ships: ShipSources = (),
    roster: RosterSource = None,
    ruleset: RulesetSource | None = None,
    captains: Captains | None = None,
    changes: Mapping[str, Any] | None = None,
    n: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    precision: float = TEST_PRECISION,
    scale: str | None = None,
    like: FightFile = None,
) -> Rating:
    """Rates the named ships, or all of `roster`, or the stock fleet.

    The points are fitted on fixed dice. `n` and `seed` are for the fights that test them.
    """
    seed, n = chosen_seed(seed), engagements_for(n, precision)
    entrants = fleet(ships, ruleset, captains, roster, changes, scale, 1, Terms(like, scale) if like else None)
    sea, designs = Sea(entrants, one_captain(entrants), jobs), [combatant.ship for combatant in entrants.combatants]
    points = points_of(sea, designs)
    return Rating(entrants, seed, points, _tested(sea, designs, n, seed), n)


def _tested(sea: Sea, designs: list[Ship], n: int, seed: int) -> pd.DataFrame:
    """Plays test matches between sides of equal points, and returns a row for each, with the stronger side first."""
    # Two designs that play alike would make mirror matches, which are even whatever their points.
    unlike = {sea.as_played(ship): with_a_scale(sea, ship) for ship in reversed(designs)}
    rng, ships = np.random.default_rng(seed), tuple(reversed(unlike.values()))
    points = points_of(sea, ships)
    first, second = _equal_sides(points, rng)
    if len(first) < FEWEST_TESTS:
        added = [number for number in range(len(yardsticks())) if number not in points.placings]
        ships += tuple(yardsticks()[number] for number in added)
        points = points_of(sea, ships)
        first, second = _equal_sides(points, rng)
    matches = matches_of(ships, first, second, fresh_seed(seed, "tests"))
    outcomes = sea.briefly().play(matches[: FEWEST_TESTS if sea.captain.learns else None], n, "Testing the points")
    rows = []
    for at, (score, low, high) in enumerate(zip(*outcomes.score, strict=True)):
        sides = [first[at], second[at]] if score >= 0.5 else [second[at], first[at]]
        ahead = Estimate(score, low, high) if score >= 0.5 else Estimate(1 - score, 1 - high, 1 - low)
        totals, draws = points.scale.totals(np.array(sides), points.values), outcomes.draws[at] / outcomes.n[at]
        rows.append(
            dict(zip(("first", "second"), (_in_words(group_of(ships, side)) for side in sides), strict=True))
            | {"first_points": totals[0], "second_points": totals[1]}
            | ahead.columns("score")
            | {"draw_rate": draws, "is_fair": ahead.value <= FAIR[1] and draws < STALLED}
        )
    return pd.DataFrame(rows)


def _in_words(group: Group) -> str:
    return group_in_words([ship.name for ship in group])


def _equal_sides(points: Points, rng: np.random.Generator) -> tuple[Counts, Counts]:
    """Draws pairs of different sides, of up to four ships and equal points, that the fit has not seen."""
    first, second = (drawn_sides(rng, len(points.placings), 400 * TESTS, most=MOST_A_SIDE) for _ in range(2))
    ratios = points.scale.totals(first, points.values) / points.scale.totals(second, points.values)
    equal = np.flatnonzero((np.abs(np.log(ratios)) <= EQUAL) & (first != second).any(axis=1))
    matches = dict(zip(as_seen(first[equal], second[equal]), equal.tolist(), strict=True))
    chosen = [at for at in matches.values() if not _was_fitted_to(points, first[at], second[at])][:TESTS]
    return first[chosen], second[chosen]


def _was_fitted_to(points: Points, first: Counts, second: Counts) -> bool:
    present = np.flatnonzero(first + second).tolist()
    placed = [each for at in present if isinstance(each := points.placings[at], Placing)]
    if len(placed) > 1:
        return False
    sides = np.zeros((2, 1, len(yardsticks()) + len(placed)), int)
    for at in present:
        column = points.placings[at]
        sides[:, 0, -1 if isinstance(column, Placing) else column] += first[at], second[at]
    return as_seen(*sides)[0] in (as_seen(placed[0].first, placed[0].second) if placed else points.scale.seen)
