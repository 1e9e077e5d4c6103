"""Which smallest edits make a fleet meet its brief?"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from simulator.common.arguments import checked
from simulator.common.mistakes import InputError
from simulator.files.brief import Brief, BriefSource, load_brief
from simulator.files.doctrine import Captains
from simulator.files.roster import Roster, RosterSource
from simulator.files.writing.roster_editing import edits_destination, unsaved_note, write_edits
from simulator.model.checks.warnings import notes_on_ships
from simulator.model.edits.addresses import changed_ship
from simulator.model.rules.ruleset import RulesetSource
from simulator.results.answer import Proposal, provenance
from simulator.results.frames import records
from simulator.runs.background import stages
from simulator.runs.policy_learning import warn_of_learning
from simulator.runs.trials import STUDY_PRECISION, check_size, engagements_for
from simulator.runs.workers import chosen_seed, count_workers, whole_number
from simulator.studies.league.study import stopping_precision
from simulator.studies.search.quick_matches import refuse_own_captains
from simulator.studies.tune import wording
from simulator.studies.tune.conflicts import Loosening, conflicts_in, loosening_for
from simulator.studies.tune.judging import Judge, Judgement
from simulator.studies.tune.problem import Problem
from simulator.studies.tune.search import STAGES, Search


@dataclass(repr=False, eq=False)
class Solution:
    """A solution is a fleet that was judged on dice which the search never saw."""

    judgement: Judgement

    @property
    def met(self) -> bool:
        return self.judgement.is_met

    @property
    def aims(self) -> pd.DataFrame:
        """Returns a row for each aim: the `least` and `most` wanted, the `value` found, and whether it is `met`.

        An aim `is_close` if its interval lies partly inside the range and partly outside.
        """
        return self.judgement.aims

    @property
    def edits(self) -> pd.DataFrame:
        """Returns a row for each value that is changed: `ship`, `key`, its `words`, `before` and `after`."""
        rows = [
            (dial.ship, dial.key, dial.label, dial.figures[dial.now], dial.figures[place])
            for dial, place in self.judgement.problem.turned(self.judgement.point)
        ]
        return pd.DataFrame(rows, columns=["ship", "key", "words", "before", "after"], dtype=object)

    @property
    def size(self) -> float:
        """Returns how large the edits are in all. A point of AC counts 1, as does a tenth of a hull or of damage."""
        return self.judgement.problem.size_of(self.judgement.point)

    @property
    def roster(self) -> Roster:
        """Returns the roster with the edits made."""
        problem = self.judgement.problem
        ships = dict(problem.brief.roster) | problem.brief.ships
        for dial, place in problem.turned(self.judgement.point):
            ships[dial.ship] = changed_ship(ships[dial.ship], dial.rulesets[0], dial.knob.stat, dial.figures[place])
        return Roster(ships.values())

    def to_dict(self) -> dict[str, Any]:
        aims, edits = records(self.aims), self.edits.drop(columns="words").to_dict("records")
        return {"met": self.met, "aims": aims, "edits": edits, "size": self.size, "check_seed": self.judgement.seed}

    def __repr__(self) -> str:
        return f"Solution({wording.edits_in_words(self.edits) or 'no edits'}; {'met' if self.met else 'not met'})"


@dataclass(repr=False, eq=False)
class Tuning(Proposal):
    """This answer holds the fleets that meet a brief, the smallest edits first, or else the nearest one.

    `met`, `aims`, `edits` and `roster` are those of the first.
    """

    problem: Problem
    seed: int
    solutions: list[Solution]
    fights: int  # played in all
    conflicting: list[list[str]] = field(default_factory=list)  # sets of aims that cannot be met together
    loosening: Loosening | None = None

    met = property(lambda self: self.solutions[0].met)
    aims = property(lambda self: self.solutions[0].aims)
    edits = property(lambda self: self.solutions[0].edits)
    roster = property(lambda self: self.solutions[0].roster)

    @property
    def brief(self) -> Brief:
        return self.problem.brief

    @property
    def has_failed(self) -> bool:
        return not self.met and not self.problem.dials

    @property
    def conflicts(self) -> list[str]:
        """Returns the names of the aims that the search missed, and of those that they conflict with."""
        aims, conflicting = self.aims, [name for names in self.conflicting for name in names]
        return list(aims.name[~aims.met | aims.name.isin(conflicting)]) if self.problem.dials else []

    @property
    def advice(self) -> list[str]:
        """Returns sentences on what to loosen, if the search could not meet the brief."""
        return wording.advice(self.aims, self.loosening) if self.conflicts else []

    @property
    def verdict(self) -> str:
        if not self.problem.dials:
            return wording.on_a_roster(self.aims)
        if self.met:
            return wording.on_solutions([solution.edits for solution in self.solutions], self.aims)
        return " ".join([wording.on_the_nearest(self.aims, self.edits, self.conflicting), *self.advice[:1]])

    @property
    def notes(self) -> list[str]:
        variants = [number for number, each in enumerate(self.solutions, 1) if each.judgement.is_variant]
        notes = [*self.advice[1:], *wording.cautions(self.aims, variants), *wording.notes_on_brief(self.problem)]
        return notes + unsaved_note(self.brief.fleets[0]) * bool(self.written) + notes_on_ships(self.brief.fleets[0])

    @checked
    def write(self, path: str | PathLike[str], force: bool = False, number: int = 1) -> None:
        """Saves the edits of the solution of this number, and no other change. A roster there is edited in place."""
        _check_has_edits(self.problem)
        judgement = self.solutions[whole_number("number", number, 1, len(self.solutions)) - 1].judgement
        fleet, edits = self.brief.fleets[0], dict[str, dict[str, Any]]()
        for dial, place in self.problem.turned(judgement.point):
            key = dial.knob.stat if fleet.ruleset in dial.rulesets else f"{dial.rulesets[0]}.{dial.knob.stat}"
            edits.setdefault(dial.ship, {})[key] = dial.figures[place]
        write_edits(fleet, edits, Path(path), force)
        self.written = Path(path)

    def tidy(self) -> Iterator[pd.DataFrame]:
        yield self.aims

    def to_dict(self) -> dict[str, Any]:
        bounds = self.loosening.figures if self.loosening else []
        return {"verdict": self.verdict} | provenance(self.brief.fleets[0], self.seed) | self.solutions[0].to_dict() | {
            "conflicts": self.conflicts,
            "loosen": [{"ship": dial.ship, "key": dial.key, "bound": end, "to": to} for dial, to, end in bounds],
            "advice": self.advice,
            "solutions": [solution.to_dict() for solution in self.solutions],
            "rulesets": [fleet.edition.name for fleet in self.brief.fleets],
            "engagements": self.fights,
            "written": self.written and str(self.written),
            "notes": self.notes,
        }  # fmt: skip


def _check_has_edits(problem: Problem) -> None:
    if not problem.dials:
        raise InputError("write: nothing is varied, so there are no edits to write. Give the brief a [vary].")


@checked
def tune(
    brief: BriefSource,
    write: str | PathLike[str] | None = None,
    n: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    precision: float = STUDY_PRECISION,
    force: bool = False,
    roster: RosterSource = None,
    ruleset: RulesetSource | None = None,
    captains: Captains | None = None,
    changes: Mapping[str, Any] | None = None,
    scale: str | None = None,
    as_is: bool = False,
) -> Tuning:
    """Finds the smallest edits that meet a brief, given as a file or as a dict of the same keys.

    With no `[vary]`, or with `as_is`, it only judges the roster as it stands. `n` and `precision` are for the judging.
    """
    refuse_own_captains(changes)
    read, seed = load_brief(brief, ruleset, roster, captains, changes, scale), chosen_seed(seed)
    problem = Problem.of(replace(read, file=read.file.model_copy(update={"vary": {}})) if as_is else read)
    if write is not None:
        _check_has_edits(problem)
        edited = list(dict.fromkeys(dial.ship for dial in problem.dials))
        edits_destination(problem.brief.fleets[0], edited, False, Path(write), force)
    most = engagements_for(n, precision)
    check_size(len(problem.matches), most)
    judge = Judge(problem, most, stopping_precision(n, precision), jobs)
    if not problem.dials:
        judgement = judge((), seed)
        return Tuning(problem, seed, [Solution(judgement)], sum(tally.n for tally in judgement.tallies))
    scenarios = [match.scenario for match in problem.matches]
    warn_of_learning(scenarios, count_workers(jobs), variants=10 * len(scenarios), matches=len(scenarios))
    with stages("Tuning", STAGES) as next_stage:
        search = Search(judge, seed, next_stage)
        found = search.solutions()
        answer = Tuning(problem, seed, list(map(Solution, found)), search.fights)
        if not answer.met:
            answer.conflicting = [list(answer.aims.name[aims]) for aims in conflicts_in(search, found[0])]
            answer.loosening, answer.fights = loosening_for(search, found[0]), search.fights
    return answer.saved(write, force)
