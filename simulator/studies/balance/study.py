"""What is the smallest edit that makes it fair?"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from simulator.common.arguments import checked
from simulator.common.mistakes import InputError
from simulator.common.words import as_score, listed, percent
from simulator.files.doctrine import Captains
from simulator.files.fight_terms import FightFile
from simulator.files.fleets import match_or_fleet
from simulator.files.roster import RosterSource
from simulator.files.voyage import Voyage
from simulator.files.writing.roster_editing import edits_destination, unsaved_note, write_edits
from simulator.files.writing.shared_editing import shared_destination, write_shared_edits
from simulator.model.checks.warnings import notes_on_match
from simulator.model.combatant import named
from simulator.model.rules.ruleset import RulesetSource
from simulator.model.scenario import Scenario
from simulator.results.answer import Proposal, provenance
from simulator.results.frames import records
from simulator.results.verdict import notes_on_rulings
from simulator.runs.background import stages
from simulator.runs.policy_learning import warn_of_learning
from simulator.runs.precision import fresh_seed
from simulator.runs.run import DEFAULT_PRECISION, warn
from simulator.runs.trials import ROSTER_PRECISION, STUDY_PRECISION, Trial, engagements_for, fewer_for_luck, try_all
from simulator.runs.workers import chosen_seed, count_workers, whole_number
from simulator.studies.balance.by_cost import CostBalance, level_by_cost, reprice
from simulator.studies.balance.levelling import Levelling, level
from simulator.studies.search.edit_search import ALTERNATIVES, COMBINED, TOLERANCE, EditSearch, what_to_turn
from simulator.studies.search.knobs import COUNT, Edit, Knob
from simulator.studies.voyage.variants import VoyageBalance, balance_voyage

FINER = "For something between, vary the hull as well."


@dataclass(repr=False, eq=False)
class Balance(Proposal):
    """This answer holds the edits that were tried. Its figures are from `check_seed`, which the search never saw."""

    base: Trial
    seed: int
    check_seed: int
    ship: str  # the one that is edited
    side: int  # the one that is scored
    asked: float | None  # the target, or None for an even fight
    knobs: list[Knob]
    tried: list[tuple[Edit, Trial]]  # those that meet the target first, the smallest first

    @property
    def target(self) -> float:
        """Returns the target score: by default 1/2 for two sides and 1/3 for three, which draws raise a little."""
        return self.base.scenario.even_share if self.asked is None else self.asked

    def meets_target(self, trial: Trial) -> bool:
        return abs(trial.miss(self.side, self.asked)) <= TOLERANCE and not trial.stalls

    @property
    def best(self) -> Scenario | None:
        """Returns the match after the smallest edit that meets the target, as it is if it needs none, or else None."""
        trials = self.base, *(trial for _, trial in self.tried)
        return next((trial.scenario.learned_from(None) for trial in trials if self.meets_target(trial)), None)

    @property
    def proposed(self) -> list[Edit]:
        """Returns the edits that meet the target, the smallest first."""
        return [edit for edit, trial in self.tried if self.meets_target(trial)]

    @property
    def edits(self) -> pd.DataFrame:
        """Returns a row for the match as it is, and one for each edit that was checked."""
        return pd.DataFrame(
            {"edit": edit.words or "as it is", "size": edit.size, "meets_target": self.meets_target(trial)}
            | trial.columns(self.side)
            | {"changes": edit.changes, "set": edit.settings_for(self.ship)}
            for edit, trial in [(Edit(self.base.scenario), self.base), *self.tried]
        )

    @property
    def verdict(self) -> str:
        now, scenario = self.base.score(self.side).value, self.base.scenario
        is_own = scenario.side_of(self.ship) == self.side
        scorer, its = (
            (self.ship, "the score") if is_own else (side := scenario.sides[self.side], f"the score of {side}")
        )
        if self.meets_target(self.base):
            scores = scenario.does(scorer, "score")
            return f"No edit is needed: {scores} {as_score(now)} already, and the target is {self.target:.2f}."
        if self.best:
            edit, trial = self.tried[0]
            then = trial.score(self.side).value
            return f"Change {edit.words_for(self.ship)}. That takes {its} from {as_score(now)} to {as_score(then)}."
        failed = f"No edit in range brings {scorer} to {self.target:.2f}"
        if all(trial.stalls for trial in (self.base, *(trial for _, trial in self.tried))):
            draws = percent(self.base.draw_rate.value)
            return f"{failed} in a real fight: {draws} are draws, and a stalemate is not balance."
        if counts := self._by_count():
            return f"No number of {self.ship} brings {scorer} to {self.target:.2f}: the score is {counts}. {FINER}"
        for edit, trial in self.tried:
            score, miss = trial.score(self.side), trial.miss(self.side, self.asked)
            # The search was as rough as this check, so a near miss or an overshoot does not rule out a better edit.
            width = score.high - score.low
            may_do = abs(miss) < 1.5 * width or miss * self.base.miss(self.side, self.asked) < 0
            if may_do and width > 2 * TOLERANCE and not trial.stalls:
                return (
                    f"{trial.n:,} fights are too few to tell. Changing {edit.words_for(self.ship)} takes {its} "
                    f"from {as_score(now)} to between {as_score(score.low)} and {as_score(score.high)}. Ask for more."
                )
        nearest = [
            f" The nearest is {edit.words}, at {as_score(trial.score(self.side).value)}."
            for edit, trial in self.tried[:1]
            if not trial.stalls
            and (
                self.base.stalls or abs(trial.miss(self.side, self.asked)) < abs(self.base.miss(self.side, self.asked))
            )
        ] or [" No edit that was tried comes nearer."]
        return f"{failed}: the score is {as_score(now)}.{''.join(nearest)}"

    def _by_count(self) -> str:
        """Returns the score with each number of ships, in words, or "" if anything else was varied."""
        if not self.tried or any(list(edit.changes) != [COUNT] for edit, _ in self.tried):
            return ""
        trials = {edit.changes[COUNT]: trial for edit, trial in self.tried}
        trials[self.tried[0][0].turns[0][0].value(0)] = self.base
        return listed([f"{as_score(trials[count].score(self.side).value)} with {count}" for count in sorted(trials)])

    @property
    def notes(self) -> list[str]:
        scenario = self.base.scenario
        return (
            unsaved_note(scenario) * bool(self.written)
            + notes_on_match(scenario)
            + notes_on_rulings(scenario, [self.base.tally])
        )

    @checked
    def write(self, path: str | PathLike[str], force: bool = False, number: int = 1) -> None:
        """Saves the edit of this number, and no other change. A roster or scenario at `path` is edited in place."""
        if self.best is None:
            raise InputError(f"{path}: was not written, since no edit in range will do.")
        scenario, edits_found = self.base.scenario, [edit.changes for edit in self.proposed] or [{}]
        changes = edits_found[whole_number("number", number, 1, len(edits_found)) - 1]
        if shared := [knob.stat for knob in self.knobs if knob.is_shared]:
            _check_has_one_home(self.knobs)
            write_shared_edits(scenario, shared, changes, Path(path), force)
        else:
            edits = {combatant.name: changes for combatant in named(scenario.combatants, self.ship) if changes}
            write_edits(scenario, edits, Path(path), force)
        self.written = Path(path)

    def tidy(self) -> Iterator[pd.DataFrame]:
        yield self.edits.drop(columns=["changes", "set"])

    def to_dict(self) -> dict[str, Any]:
        return {"verdict": self.verdict} | provenance(self.base.scenario, self.seed) | {
            "ship": self.ship, "target": self.target, "found": self.best is not None, "check_seed": self.check_seed,
            "engagements": self.base.n, "edits": records(self.edits), "written": self.written and str(self.written),
            "notes": self.notes,
        }  # fmt: skip


@checked
def balance(
    scenario: Scenario | Voyage | None = None,
    ship: str | None = None,
    target: float | None = None,
    vary: str | Sequence[str] | None = None,
    write: str | PathLike[str] | None = None,
    n: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    precision: float | None = None,
    force: bool = False,
    roster: RosterSource = None,
    ruleset: RulesetSource | None = None,
    captains: Captains | None = None,
    changes: Mapping[str, Any] | None = None,
    scale: str | None = None,
    like: FightFile = None,
) -> Balance | Levelling | CostBalance | VoyageBalance:
    """Edits `ship` until its side scores `target`, by default an even share; or finishes that share of a voyage.

    With no scenario, levels all of `roster`, or the stock fleet: by their costs where those differ and there is no
    `target`. `vary="cost"` then changes the prices instead.
    """
    stats, seed = vary.split(",") if isinstance(vary, str) else [] if vary is None else list(vary), chosen_seed(seed)
    if target is not None and not 0 < target < 1:
        raise InputError(f"target = {target}: expected a score between 0 and 1, such as 0.5 for an even duel.")
    if isinstance(scenario, Voyage):
        if (roster, ruleset, captains, scale, like) != (None,) * 5:
            raise InputError("A voyage takes no like. Give roster, ruleset, captains and scale to load_voyage.")
        n, voyage = engagements_for(n, precision or STUDY_PRECISION), scenario.set(changes or {})
        return balance_voyage(voyage, ship, target or 0.5, stats, n, seed, jobs, write, force)
    whole_roster, scenario = scenario is None, match_or_fleet(scenario, ruleset, captains, roster, changes, scale, like)
    if whole_roster and (ship is not None or target not in (None, 0.5)):
        raise InputError("--ship and --target are for one match. Name a scenario file or two ships.")
    if "cost" in (wanted := [stat.strip().casefold() for stat in stats]) and (
        len(wanted) > 1 or target or not whole_roster
    ):
        raise InputError("--vary cost reprices a whole roster. Give it no match, no --target and no other value.")
    name, knobs = ("", []) if whole_roster else what_to_turn(scenario, ship, stats)
    if write is not None and (shared := [knob.stat for knob in knobs if knob.is_shared]):
        _check_has_one_home(knobs)
        shared_destination(scenario, shared, Path(write), force)
    elif write is not None:
        edited = scenario.combatants if whole_roster else named(scenario.combatants, name)
        counts_ships = any(knob.stat == COUNT for knob in knobs)
        edits_destination(scenario, [combatant.name for combatant in edited], counts_ships, Path(write), force)
    usual = ROSTER_PRECISION if whole_roster else DEFAULT_PRECISION
    fights = engagements_for(n, usual if precision is None else precision)
    found: Balance | Levelling | CostBalance
    if whole_roster:
        found = _balance_roster(scenario, stats or ["hull"], target, fights, seed, jobs)
    else:
        warn(scenario)
        warn_of_learning([scenario], count_workers(jobs), variants=4 * len(knobs))
        fights = fights if n else fewer_for_luck(fights, scenario, seed, jobs)
        found = _balance_match(scenario, name, scenario.side_of(ship or name), target, knobs, fights, seed, jobs)
    return found if isinstance(found, Balance) and not found.best else found.saved(write, force)


def _balance_roster(
    fleet: Scenario, stats: list[str], target: float | None, n: int, seed: int, jobs: int | None
) -> Levelling | CostBalance:
    costs = {design.cost for design in fleet.designs}
    if stats[0].strip().casefold() == "cost":
        return reprice(fleet, jobs)
    if target is None and len(costs) > 1 and all(costs):
        return level_by_cost(fleet, stats, jobs)
    return level(fleet, stats, n, seed, jobs)


def _check_has_one_home(knobs: list[Knob]) -> None:
    if not all(knob.is_shared for knob in knobs):
        raise InputError("write: a ship's values and those that every ship has lie in different files. Vary one kind.")


def _balance_match(
    scenario: Scenario,
    name: str,
    side: int,
    target: float | None,
    knobs: list[Knob],
    n: int,
    seed: int,
    jobs: int | None,
) -> Balance:
    with stages("Balancing", len(knobs) + min(len(knobs) - 1, COMBINED) + 1) as next_stage:
        # An edit that the search found on target may fail its check by the luck of either, so both get a second try.
        for search_seed in (seed, fresh_seed(seed, "again")):
            check_seed = fresh_seed(search_seed, "check")
            base = try_all([scenario], n, check_seed, jobs, "Checking")[0]
            found = Balance(base, seed, check_seed, name, side, target, knobs, [])
            if found.meets_target(base):
                break
            search = EditSearch(name, side, target, n, search_seed, jobs)
            edits = search.edits(scenario.learned_from(scenario), knobs, next_stage)[:ALTERNATIVES]
            trials = try_all([edit.scenario for edit in edits], n, check_seed, jobs, "Checking")
            found.tried = _ranked(found, list(zip(edits, trials, strict=True)))
            if found.best or not any(edit.miss <= TOLERANCE for edit in edits):
                break
    return found


def _ranked(found: Balance, tried: list[tuple[Edit, Trial]]) -> list[tuple[Edit, Trial]]:
    """Returns the edits on target, the smallest first, and then the others by how near they come."""

    def rank(pair: tuple[Edit, Trial]) -> tuple[int, float]:
        edit, trial = pair
        return (
            (0, edit.size)
            if found.meets_target(trial)
            else (1 + trial.stalls, abs(trial.miss(found.side, found.asked)))
        )

    return sorted(tried, key=rank)
