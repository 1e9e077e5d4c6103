"""What changes between momentum and station?"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from simulator.files.doctrine import Captains
from simulator.files.roster import RosterSource
from simulator.files.scenario import match_or_fleet
from simulator.model.arguments import checked
from simulator.model.changes import check_alike_under_both, scales_apart
from simulator.model.fields import RULESETS, RulesetName
from simulator.model.house_rules import RULINGS
from simulator.model.mistakes import InputError
from simulator.model.scenario import Scenario
from simulator.model.warnings import notes_on_ships
from simulator.model.words import listed, percent
from simulator.runs import statistics
from simulator.runs.answer import Answer
from simulator.runs.frames import records
from simulator.runs.learning.ahead import warn_of_learning
from simulator.runs.learning.noise import ADAPTED, margin, unsure_rate, unsure_rounds, widened
from simulator.runs.presenter import presenter
from simulator.runs.records import Record, record_all
from simulator.runs.result import Result
from simulator.runs.run import DEFAULT_PRECISION, warn
from simulator.runs.statistics import Estimate, average, paired, wilson
from simulator.runs.trials import ROSTER_PRECISION, STALLED, check_size, engagements_for, fresh_seed, try_all
from simulator.runs.verdict import notes_on, ramming_note
from simulator.runs.waiting import stages
from simulator.runs.workers import chosen_seed

if TYPE_CHECKING:
    from matplotlib.axes import Axes

COMEBACK = 0.25  # how far behind in hull a winner must have been
SHARED_RULES = [name for name, ruling in RULINGS.items() if ruling.momentum is not None]

Figures = dict[str, Estimate]


@dataclass
class _Match:
    """One match's figures. The rows behind them are not kept, since a roster has many matches."""

    results: dict[RulesetName, Result]
    sides: dict[str, Figures]
    play: dict[RulesetName, Figures]


@dataclass(repr=False, eq=False)
class Comparison(Answer):
    scenarios: dict[RulesetName, Scenario]  # the match, or the whole roster
    seed: int
    matches: list[_Match]
    whole_roster: bool

    @property
    def results(self) -> dict[RulesetName, Result]:
        """The run under each ruleset; of a whole roster, its first match."""
        return self.matches[0].results

    @cached_property
    def sides(self) -> pd.DataFrame:
        """A row a side or design: its score and rank under each ruleset, and its `shift` from momentum to station.

        `by_shared_rules` is the part of the shift that comes from the house rules whose defaults differ. `by_movement`
        is what remains when those are made equal: movement, the stations, and stat blocks that differ by ruleset.
        """
        rows = []
        for name in self.scenarios["station"].sides:
            figures = [match.sides[name] for match in self.matches if name in match.sides]
            rows.append({"name": name} | _averaged(figures))
        sides = pd.DataFrame(rows)
        ranks = {
            f"{ruleset}_rank": sides[ruleset].rank(ascending=False, method="min").astype(int) for ruleset in RULESETS
        }
        return sides.assign(**ranks)

    @cached_property
    def play(self) -> pd.DataFrame:
        """A row a ruleset: rounds, draw_rate, comebacks, and what going_first and the weather_gauge add to a score."""
        return pd.DataFrame(
            {"ruleset": ruleset} | _averaged([match.play[ruleset] for match in self.matches]) for ruleset in RULESETS
        )

    @property
    def verdict(self) -> str:
        sides, (momentum, station) = self.sides, self.play.itertuples()
        gainer, loser = sides.loc[sides["shift"].idxmax()], sides.loc[sides["shift"].idxmin()]
        length = f"Fights last {momentum.rounds:.1f} rounds under momentum and {station.rounds:.1f} under station"
        stalls = [
            f"{percent(row.draw_rate)} under {row.ruleset}" for row in (momentum, station) if row.draw_rate >= STALLED
        ]
        if stalls:
            return (
                f"Fights stall, with draws at {listed(stalls)}, so a level score there is no sign of balance. {length}."
            )
        if gainer.shift_low <= 0:
            return f"No side does clearly better under one ruleset than under the other. {length}."
        also = (
            f" {loser['name']} loses most, from {loser.momentum:.2f} to {loser.station:.2f}." if len(sides) > 2 else ""
        )
        return (
            f"{gainer['name']} gains{' most' if len(sides) > 2 else ''} from the station rules: its score goes from "
            f"{gainer.momentum:.2f} under momentum to {gainer.station:.2f}.{also} {length}."
        )

    @property
    def notes(self) -> list[str]:
        if not self.whole_roster:
            notes = {name: notes_on(run.scenario, run.tally, self.seed) for name, run in self.results.items()}
            both = [note for note in notes["momentum"] if note in notes["station"]]
            return both + [f"Under {name}: {note}" for name, own in notes.items() for note in own if note not in both]
        station = self.scenarios["station"]
        return notes_on_ships(station) + ramming_note(
            station, [match.results["station"].tally for match in self.matches]
        )

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        return presenter().chart(self, "plot", ax)

    def tidy(self) -> Iterator[pd.DataFrame]:
        yield self.sides

    def to_dict(self) -> dict[str, Any]:
        runs = {} if self.whole_roster else {ruleset: result.to_dict() for ruleset, result in self.results.items()}
        figures = {"sides": records(self.sides), "play": records(self.play), "notes": self.notes}
        station = self.scenarios["station"]
        behind = {"seed": self.seed, "sources": station.sources, "set": station.changes.unlisted}
        return {"verdict": self.verdict, **behind, **figures, **{str(key): run for key, run in runs.items()}}


def _averaged(matches: list[Figures]) -> dict[str, float]:
    return {
        key: float(value)
        for name in matches[0]
        for key, value in average(
            [match[name] for match in matches if np.isfinite(match[name].value)] or [matches[0][name]]
        )
        .columns(name)
        .items()
    }


@checked
def compare(
    scenario: Scenario | None = None,
    n: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    precision: float | None = None,
    changes: Mapping[str, Any] | None = None,
    roster: RosterSource = None,
    captains: Captains | None = None,
    scale: str | None = None,
) -> Comparison:
    """One match under both rulesets or, with no scenario, every duel of `roster` or of the stock fleet.

    `changes` are made under each ruleset. One to a value that differs between them must name its ruleset.
    """
    whole_roster, seed = scenario is None, chosen_seed(seed)
    scales, changes = scales_apart(changes or {})
    base = match_or_fleet(scenario, None, captains, roster, scales, scale)
    if "ruleset" in changes:
        raise InputError("ruleset: compare plays both, so none can be chosen.")
    for address, value in changes.items():
        if "." in address and not address.startswith("rules."):
            check_alike_under_both(base.combatants, address, value)
    scenarios = {ruleset: match_or_fleet(base, ruleset, None, None, changes, None) for ruleset in RULESETS}
    n = engagements_for(
        n, precision if precision is not None else ROSTER_PRECISION if whole_roster else DEFAULT_PRECISION
    )
    if not whole_roster:
        for each in scenarios.values():
            warn(each)
        return Comparison(scenarios, seed, [_compare_match(scenarios, n, seed, jobs)], whole_roster)
    pairs, matches = list(combinations(range(len(base.sides)), 2)), []
    check_size(len(pairs), 4 * n)
    warn_of_learning([each.duel_of(*pair) for each in scenarios.values() for pair in pairs])
    with stages("Comparing", len(pairs)) as next_stage:
        for pair in pairs:
            duels = {ruleset: each.duel_of(*pair) for ruleset, each in scenarios.items()}
            matches.append(_compare_match(duels, n, fresh_seed(seed, str(pair)), jobs))
            next_stage()
    return Comparison(scenarios, seed, matches, whole_roster)


def _compare_match(scenarios: dict[RulesetName, Scenario], n: int, seed: int, jobs: int | None) -> _Match:
    momentum, station = record_all(list(scenarios.values()), n, seed, jobs, "Comparing")
    # Each ruleset is played again with the other's values for the shared rules.
    swapped = [
        one.scenario.learned_from(one.scenario).set(
            {f"rules.{name}": getattr(other.scenario.rules, name) for name in SHARED_RULES}
        )
        for one, other in ((momentum, station), (station, momentum))
    ]
    momentum_alike, station_alike = try_all(swapped, n, seed, jobs, "Comparing")
    sides = {}
    for side, name in enumerate(momentum.scenario.sides):
        shift = station.points(side) - momentum.points(side)
        by_movement = (shift + station_alike.points(side) - momentum_alike.points(side)) / 2
        afresh = station.margin_on(momentum, side)
        adapted = margin(station.scenario, station.score(side).value, ADAPTED)
        sides[name] = {
            "momentum": unsure_rate(momentum.scenario, momentum.score(side)),
            "station": unsure_rate(station.scenario, station.score(side)),
            "shift": widened(paired(shift), afresh, -1, 1),
            "by_movement": widened(paired(by_movement), afresh, -1, 1),
            "by_shared_rules": widened(paired(shift - by_movement), adapted, -1, 1),
        }
    played = dict(zip(RULESETS, (momentum, station), strict=True))
    results = {ruleset: Result(record.scenario, seed, record.tally, jobs) for ruleset, record in played.items()}
    return _Match(results, sides, {ruleset: _manner_of_play(record) for ruleset, record in played.items()})


def _manner_of_play(record: Record) -> Figures:
    fights, points = record.fights, record.points(0)
    return {
        "rounds": unsure_rounds(record.scenario, record.rounds),
        "draw_rate": unsure_rate(record.scenario, record.draw_rate),
        "comebacks": unsure_rate(record.scenario, wilson((fights.deficit >= COMEBACK).sum(), record.n)),
        "going_first": record.worth_of_going_first(),
        "weather_gauge": statistics.difference(points[fights.upwind > 0], points[fights.upwind < 0]),
    }
