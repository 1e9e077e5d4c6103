"""Works out the odds of a fight being edited: a rough figure at once, then firmer ones, each with its change."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from threading import Lock
from time import monotonic
from typing import Any

import numpy as np
from numpy.typing import NDArray

import simulator as sim
from simulator.common.mistakes import InputError
from simulator.model.scenario import Scenario
from simulator.reports.colours import side_colours
from simulator.results.tally import Tally
from simulator.runs.result import Result
from simulator.runs.run import warn
from simulator.runs.workers import Work, play
from simulator.workbench.commands import command_line
from simulator.workbench.folder import Folder
from simulator.workbench.jobs import Job
from simulator.workbench.plain_words import in_plain_words

ROUGH, FIRMER, FIRM = "rough", "firmer", "firm"
FIRST_FIGHTS = 4000  # divided by the number of ships to the power 1.5
MOST_FOLLOWED = 8  # fights whose odds are remembered
MOST_AT_ONCE = 3
WATCHED_FOR = 1.5  # seconds since a page last asked


@dataclass
class Figure:
    result: Result
    edit: int  # how many edits came before it
    notes: Sequence[str] = ()

    @property
    def rates(self) -> NDArray[np.float64]:
        """Returns the rates, with rows for the value, low and high, and columns for each side and then draws."""
        return np.array(self.result.tally.estimate(Tally.outcomes_by_dice, 1))

    @property
    def margins(self) -> NDArray[np.float64]:
        return (self.rates[2] - self.rates[1]) / 2


class LiveOdds:
    """This follows the odds of one fight on one seed, through all its edits."""

    def __init__(self, folder: Folder, name: str, seed: int, engine: Job) -> None:
        self.folder, self.name, self.seed, self.engine = folder, name, seed, engine
        self.versions, self.edits, self.asked = dict[str, str](), 0, monotonic()
        self.scenario: Scenario | None = None
        self.job: Job | None = None
        self.figures, self.earlier = dict[str, Figure](), dict[str, Figure]()  # by stage
        self.learned: Scenario | None = None  # the last that the captains adapted to

    @property
    def is_running(self) -> bool:
        return bool(self.job and not self.job.is_over)

    def cancel(self) -> None:
        if self.job:
            self.job.cancel()

    def catch_up(self) -> None:
        """Starts again if the fight, or a file that it names, has changed."""
        self.asked, scenario = monotonic(), self.scenario
        if scenario is None or self.folder.changed_since(self.versions):
            with self.folder.confined() as confinement:
                scenario = sim.load_scenario(self.folder.path(self.name))
            self.versions = self.folder.versions(confinement)
        if scenario != self.scenario:
            self.cancel()
            self.scenario, self.edits, self.earlier = scenario, self.edits + 1, self.earlier | self.figures
            self.figures = {}
        elif self.job and self.job.state != "cancelled":
            return
        figures, edit = self.figures, self.edits
        self.job = Job(lambda: self._tighten(scenario, figures, edit), self.engine).start()

    def _tighten(self, scenario: Scenario, figures: dict[str, Figure], edit: int) -> None:
        first = max(round(FIRST_FIGHTS / len(scenario.combatants) ** 1.5, -2), 100)
        warn(scenario)
        # The captains begin with what they last learned of this fight, so that the odds do not jump at each edit.
        known = self.learned if self.learned and _cast_of(self.learned) == _cast_of(scenario) else None
        rough = scenario.learned_from(known, adapts=False)
        tally = play([Work(rough, self.seed, 0, int(first))], None)[0].tally
        figures[ROUGH] = Figure(Result(rough, self.seed, tally), edit)
        figures[FIRMER] = Figure(sim.run(scenario, int(4 * first), self.seed), edit)
        self.learned = scenario
        figures[FIRM] = Figure(result := sim.run(scenario, seed=self.seed), edit, result.notes)

    def for_page(self) -> dict[str, Any]:
        assert self.job and self.scenario
        job, figures = self.job.for_page(), dict(self.figures)
        shown = job | {"edit": self.edits, "learns": self.scenario.has_learners}
        return shown | ({"figure": self._described(*list(figures.items())[-1])} if figures else {})

    def _described(self, stage: str, figure: Figure) -> dict[str, Any]:
        result, party = figure.result, figure.result.party
        colours = side_colours(result.scenario.sides)
        rows = [
            {"name": name, "colour": colours.get(name or ""), "rate": rate, "low": low, "high": high}
            for name, (rate, low, high) in zip([*colours, None], figure.rates.T.tolist(), strict=True)
        ]
        # Like is compared with like: on the same dice, and with the same kind of captain.
        before = self.earlier.get(stage) or (self.earlier.get(FIRMER) if stage == FIRM else None)
        if before and before.result.scenario.sides == result.scenario.sides:
            changes = figure.rates[0] - before.rates[0]
            for row, change, *margins in zip(rows, changes, figure.margins, before.margins, strict=True):
                row |= {"change": change, "change_margin": math.hypot(*margins)}
        is_own = stage != ROUGH or not (self.scenario and self.scenario.has_learners)
        return {
            "stage": stage,
            "fights": result.n,
            "seed": self.seed,
            "rows": rows,
            "edits_since": before and figure.edit - before.edit,
            "difficulty": party.difficulty if party and is_own else None,
            "verdict": in_plain_words(result.verdict) if is_own else "",
            "notes": list(map(in_plain_words, figure.notes)),
            "command": command_line("run", [self.name], {"seed": self.seed}),
        }


def _cast_of(scenario: Scenario) -> list[object]:
    return [scenario.ruleset, *((c.side, c.ship.name, c.captain) for c in scenario.combatants)]


class OddsBoard:
    def __init__(self, folder: Folder, engine: Job) -> None:
        self.folder, self.engine, self.lock = folder, engine, Lock()
        self.followed: dict[tuple[str, int], LiveOdds] = {}

    def odds(self, name: str, seed: int) -> dict[str, Any]:
        with self.lock:
            own = self.followed.pop((name, seed), None) or LiveOdds(self.folder, name, seed, self.engine)
            for other in self.followed.values():
                if monotonic() - other.asked > WATCHED_FOR:
                    other.cancel()
            is_crowded = sum(other.is_running for other in self.followed.values()) >= MOST_AT_ONCE
            self.followed = dict(list(self.followed.items())[1 - MOST_FOLLOWED :]) | {(name, seed): own}
            if is_crowded and not own.is_running:
                raise InputError(f"The odds of {MOST_AT_ONCE} other fights are being worked out. These come next.")
            own.catch_up()
            return own.for_page()

    def close(self) -> None:
        for each in list(self.followed.values()):
            each.cancel()
