"""What changes between two rulesets, and why?"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from simulator.common.arguments import checked
from simulator.common.mistakes import InputError
from simulator.files.doctrine import Captains
from simulator.files.fight_terms import FightFile
from simulator.files.fleets import match_or_fleet
from simulator.files.roster import RosterSource
from simulator.model.checks.warnings import notes_on_effects, notes_on_ships
from simulator.model.edits.addresses import check_alike_under_both, scales_apart
from simulator.model.edits.effects import owner_in
from simulator.model.fields import RULESETS
from simulator.model.rules.ruleset import Edition, RulesetSource, find_ruleset
from simulator.model.scenario import Scenario
from simulator.results.answer import Answer, ChartMethod
from simulator.results.frames import records
from simulator.results.statistics import NO_CHANGE, Estimate, average
from simulator.results.verdict import notes_on, notes_on_rulings
from simulator.runs.background import stages
from simulator.runs.policy_learning import warn_of_learning
from simulator.runs.precision import fresh_seed
from simulator.runs.result import Result
from simulator.runs.run import DEFAULT_PRECISION, warn
from simulator.runs.trials import ROSTER_PRECISION, check_size, engagements_for
from simulator.runs.workers import chosen_seed, count_workers
from simulator.studies.compare.differences import Difference
from simulator.studies.compare.paired_match import Figures, PairedMatch, as_studied, play_paired
from simulator.studies.compare.verdict import on_causes, on_nearest, on_play, on_sides
from simulator.studies.league.study import League, Meeting

MOST_CAUSES = 10  # in a table or a chart
# A ruleset's name heads a column and is a key in JSON, beside these.
_TAKEN = (
    "name",
    "shift",
    "by_rules",
    "by_ships",
    "groups",
    "nearest",
    "verdict",
    "seed",
    "sources",
    "set",
    "rulesets",
    "sides",
    "causes",
    "play",
    "notes",
)
_DELTA = ["side", "delta", "delta_low", "delta_high"]
_CAUSE = ["name", "kind", "group", "change", "under_first", "under_second", "words", *_DELTA]


@dataclass(repr=False, eq=False)
class Comparison(Answer):
    scenarios: dict[str, Scenario]  # the match, or the whole roster; by the name of each ruleset
    seed: int
    matches: list[PairedMatch]
    whole_roster: bool

    @property
    def rulesets(self) -> list[str]:
        return list(self.scenarios)

    @property
    def results(self) -> dict[str, Result]:
        """Returns the run under each ruleset. For a whole roster these are of its first match."""
        return dict(zip(self.rulesets, self.matches[0].results, strict=True))

    @property
    def _names(self) -> tuple[str, ...]:
        return self.scenarios[self.rulesets[0]].sides

    @cached_property
    def leagues(self) -> dict[str, League]:
        """Returns a whole roster's league under each ruleset, or nothing for a single match."""
        pairs = list(combinations(range(len(self._names)), 2))
        runs = zip(*(match.results for match in self.matches), strict=True)
        return {
            name: League(
                fleet,
                self.seed,
                {pair: Meeting(run.scenario, run.tally) for pair, run in zip(pairs, own, strict=True)},
                list(dict.fromkeys(combatant.captain.name for combatant in fleet.combatants)),
            )
            for (name, fleet), own in zip(self.scenarios.items(), runs, strict=True)
            if self.whole_roster
        }

    @cached_property
    def sides(self) -> pd.DataFrame:
        """Returns each side's or design's score and rank under each ruleset, and its `shift` from first to second.

        `by_rules` and `by_ships` add up to the shift. A design has pick rates too.
        """
        ends, rows = dict(zip(("first", "second"), self.rulesets, strict=True)), []
        for name in self._names:
            figures = (match.sides[name] for match in self.matches if name in match.sides)
            rows.append({"name": name} | _averaged([{ends.get(key, key): own[key] for key in own} for own in figures]))
        sides = pd.DataFrame(rows)
        for ruleset in self.rulesets:
            sides[f"{ruleset}_rank"] = sides[ruleset].rank(ascending=False, method="min").astype(int)
        for ruleset, league in self.leagues.items():
            picks = league.ships.set_index("name").filter(like="pick_rate").add_prefix(f"{ruleset}_")
            sides = sides.join(picks, on="name")
        return sides

    @cached_property
    def focus(self) -> str:
        """Returns the side that the verdict, `causes` and `groups` are about: the first of two, or the most moved."""
        return self._names[0 if len(self._names) == 2 else int(self.sides["shift"].abs().argmax())]

    def _mean(self, side: str, figure: Callable[[PairedMatch], Estimate]) -> Estimate:
        return Estimate(*map(float, average([figure(match) for match in self.matches if side in match.sides])))

    @cached_property
    def causes_by_side(self) -> pd.DataFrame:
        """Returns a row for each difference and side. A side's `delta`s are Shapley values, and add up to its shift."""
        differences = dict.fromkeys(each for match in self.matches for own in match.causes.values() for each in own)
        rows = [
            (each.name, each.kind, each.group, " → ".join(each.values), *each.clauses, self._in_words(each), side)
            + tuple(self._mean(side, lambda match: match.causes[side].get(each, NO_CHANGE)))  # noqa: B023
            for each in differences
            for side in self._names
        ]
        return pd.DataFrame(rows, columns=_CAUSE).astype(dict.fromkeys(_DELTA[1:], float))

    def _in_words(self, difference: Difference) -> str:
        pairs = zip(self.rulesets, difference.clauses, strict=True)
        return ", and ".join(f"under {ruleset} {clause}" for ruleset, clause in pairs)

    @cached_property
    def causes(self) -> pd.DataFrame:
        """Returns the differences, the largest first, each with its share of the shift of `focus`."""
        return _largest_first(self.causes_by_side[self.causes_by_side.side == self.focus])

    @cached_property
    def groups(self) -> pd.DataFrame:
        """Returns the groups of causes, the largest first, each with its share of the shift of `focus`."""
        side = self.focus
        rows = [
            (group, side, *self._mean(side, lambda match: match.groups[side].get(group, NO_CHANGE)))  # noqa: B023
            for group in self.causes.group.unique()
        ]
        return _largest_first(pd.DataFrame(rows, columns=["name", *_DELTA]).astype(dict.fromkeys(_DELTA[1:], float)))

    @cached_property
    def nearest(self) -> dict[str, Any] | None:
        """Returns the one change that brings the two scores of `focus` nearest, or None if none brings them nearer.

        It has the difference's `name`, the `ruleset` to change, how that then is in `words`, and the `score` there.
        """
        side, own = self.focus, self.sides.set_index("name").loc[self.focus]
        changes = dict.fromkeys(change for match in self.matches for change in match.changed.get(side, ()))
        found = []
        for difference, end in changes:
            as_it_is = ("first", "second")[end]
            score = self._mean(side, lambda m: m.changed[side].get((difference, end), m.sides[side][as_it_is]))  # noqa: B023
            change = {"name": difference.name, "ruleset": self.rulesets[end], "words": difference.clauses[1 - end]}
            figures: dict[str, Any] = {"score": score.value, "score_ci": score.interval}
            found.append((abs(score.value - own[self.rulesets[1 - end]]), change | figures))
        gap, change = min(found, key=lambda pair: pair[0], default=(1, {}))
        return change if gap < abs(own["shift"]) - (own.shift_high - own.shift_low) / 2 else None

    @cached_property
    def play(self) -> pd.DataFrame:
        """Returns a row for each ruleset: rounds, draw_rate, stalls and comebacks.

        It also has what going_first and the weather_gauge add to a score and, for a roster, the designs worth_picking.
        """
        return pd.DataFrame(
            {"ruleset": name}
            | _averaged([match.play[end] for match in self.matches])
            | (self.leagues[name].worth_picking.columns("worth_picking") if self.whole_roster else {})
            for end, name in enumerate(self.rulesets)
        )

    @property
    def verdict(self) -> str:
        first, own = self.scenarios[self.rulesets[0]], self.sides[self.sides.name == self.focus].iloc[0]
        sentences = [on_sides(first, self.sides, own, self.play), on_causes(self.causes, self.groups, own)]
        return " ".join(
            filter(None, [*sentences, on_nearest(first, self.nearest, own, self.rulesets), on_play(self.play)])
        )

    @property
    def notes(self) -> list[str]:
        notes = {}
        for end, (name, scenario) in enumerate(self.scenarios.items()):
            runs = [match.results[end] for match in self.matches]
            if self.whole_roster:
                ramming = notes_on_rulings(scenario, [run.tally for run in runs])
                notes[name] = notes_on_ships(scenario) + notes_on_effects(scenario) + ramming
            else:
                notes[name] = notes_on(runs[0].scenario, runs[0].tally, self.seed)
        first, second = notes.values()
        both = [note for note in first if note in second]
        return both + [f"Under {name}: {note}" for name, own in notes.items() for note in own if note not in both]

    plot_causes = ChartMethod("Draws the causes.")

    def tidy(self) -> Iterator[pd.DataFrame]:
        yield self.sides

    def to_dict(self) -> dict[str, Any]:
        runs = {} if self.whole_roster else {ruleset: result.to_dict() for ruleset, result in self.results.items()}
        figures = {"sides": records(self.sides), "causes": records(self.causes), "play": records(self.play)}
        figures |= {"groups": records(self.groups)}
        second = self.scenarios[self.rulesets[1]]
        behind = {
            "rulesets": self.rulesets,
            "seed": self.seed,
            "sources": second.sources,
            "set": second.changes.unlisted,
        }
        return {"verdict": self.verdict, **behind, **figures, "nearest": self.nearest, "notes": self.notes, **runs}


def bars_of(comparison: Comparison) -> pd.DataFrame:
    """Returns what a chart of the causes shows: the groups, or the causes themselves if they are all of one."""
    groups, causes = comparison.groups, comparison.causes.head(MOST_CAUSES)
    return (
        groups
        if len(groups) > 1
        else causes.assign(name=causes.under_second.where(causes.kind == "house rule", causes.name))
    )


def _largest_first(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.sort_values("delta", key=abs, ascending=False, kind="stable", ignore_index=True)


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
    rulesets: Sequence[RulesetSource] | None = None,
    like: FightFile = None,
) -> Comparison:
    """Compares one match under two rulesets or, with no scenario, every duel of `roster` or of the stock fleet.

    By default they are momentum and station or, for a scenario under a ruleset file, that file's base and itself.
    `changes` are made under each. One to a value that differs between the two texts must name its text.
    """
    whole_roster, seed = scenario is None, chosen_seed(seed)
    scales, changes = scales_apart(changes or {})
    base = match_or_fleet(scenario, None, captains, roster, scales, scale, like)
    editions = _by_name(
        rulesets if rulesets is not None else (base.ruleset, base.amended) if base.amended else RULESETS
    )
    scenarios = {name: _under(base, edition, list(editions.values()), changes) for name, edition in editions.items()}
    first, second = scenarios.values()
    n = engagements_for(
        n, precision if precision is not None else ROSTER_PRECISION if whole_roster else DEFAULT_PRECISION
    )
    if not whole_roster:
        warn(first)
        warn(second)
        return Comparison(scenarios, seed, [play_paired(first, second, n, seed, jobs, is_alone=True)], whole_roster)
    duels = {pair: (first.duel_of(*pair), second.duel_of(*pair)) for pair in combinations(range(len(base.sides)), 2)}
    check_size(len(duels), 4 * n)
    warn_of_learning([each for duel in duels.values() for each in as_studied(*duel)], count_workers(jobs))
    matches = []
    with stages("Comparing", len(duels)) as next_stage:
        for pair, duel in duels.items():
            matches.append(play_paired(*duel, n, fresh_seed(seed, str(pair)), jobs, is_alone=False))
            next_stage()
    return Comparison(scenarios, seed, matches, whole_roster)


def _by_name(rulesets: Sequence[RulesetSource]) -> dict[str, Edition]:
    """Returns the two rulesets by name. If they share one, they are told apart by their files, or else by number."""
    if len(rulesets) != 2:
        raise InputError('rulesets: expected two, as in ("station", "v2.toml").')
    editions = [find_ruleset(each) for each in rulesets]
    names = [edition.name for edition in editions]
    stems = [edition.file.name if edition.file else edition.name for edition in editions]
    numbered = [f"{name} {number}" for number, name in enumerate(names, 1)]
    usable = next(each for each in (names, stems, numbered) if len(set(each) - set(_TAKEN)) == 2)
    return dict(zip(usable, editions, strict=True))


def _under(base: Scenario, edition: Edition, both: list[Edition], changes: Mapping[str, Any]) -> Scenario:
    """Returns the scenario under one ruleset, with `changes` made, except to effects that only the other one has."""
    if "ruleset" in changes:
        raise InputError("ruleset: compare plays both of two, so name them as rulesets.")
    own = {key: value for key, value in changes.items() if owner_in([base, edition], key) or not owner_in(both, key)}
    scenario = match_or_fleet(base, edition, None, None, None, None)
    for address, value in own.items():
        if both[0].base != both[1].base and scenario.is_of_a_ship(address):
            check_alike_under_both(base.combatants, address, value)
    return match_or_fleet(scenario, None, None, None, own, None)
