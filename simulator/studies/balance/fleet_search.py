"""Holds the search that levels a fleet, whether by its duels or by its points, and the answer that both kinds give."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from simulator.common.arguments import checked
from simulator.files.writing.roster_editing import Edits, unsaved_note, write_edits
from simulator.model.checks.warnings import notes_on_ships
from simulator.model.scenario import Scenario
from simulator.results.answer import Proposal, provenance
from simulator.results.frames import records
from simulator.studies.search.knobs import Edit, Knob, chosen_knobs, effect_knobs

LATE_DAMPING = 0.6  # scales the steps in the second half of the passes, so that they settle


@dataclass(repr=False, eq=False)
class FleetEdits(Proposal):
    """This answer proposes edits to a whole roster. `ships` has a row for each design."""

    start: Scenario
    fleet: Scenario  # as edited
    edits: Edits
    seed: int
    ships: pd.DataFrame

    @property
    def verdict(self) -> str:
        raise NotImplementedError

    @property
    def notes(self) -> list[str]:
        return unsaved_note(self.start) * bool(self.written) + notes_on_ships(self.start)

    @checked
    def write(self, path: str | PathLike[str], force: bool = False) -> None:
        """Saves the edits, and no other change. A roster that is there is edited in place."""
        write_edits(self.start, self.edits, Path(path), force)
        self.written = Path(path)

    def tidy(self) -> Iterator[pd.DataFrame]:
        yield self.ships

    def to_dict(self) -> dict[str, Any]:
        figures = {"ships": records(self.ships), "written": self.written and str(self.written), "notes": self.notes}
        return {"verdict": self.verdict} | provenance(self.start, self.seed) | figures


class FleetSearch:
    """This search edits each design that is off its target, by the first of `stats` that can still be turned."""

    def __init__(self, fleet: Scenario, stats: list[str]) -> None:
        self.fleet = fleet
        self._knobs = [
            chosen_knobs(design, stats, *(knob for knob in effect_knobs(fleet, name) if not knob.is_shared))
            for name, design in zip(fleet.sides, fleet.designs, strict=True)
        ]
        self._turns = [dict[Knob, int]() for _ in fleet.sides]

    def run(self, sizes_wanted: Callable[[Scenario], NDArray[np.float64] | None], passes: int) -> None:
        """Edits the fleet. `sizes_wanted` gives each design's edit in points of AC, or None if the fleet will do."""
        for done in range(passes):
            if (sizes := sizes_wanted(self.fleet)) is None:
                return
            for ship in np.flatnonzero(sizes).tolist():
                self._nudge(ship, sizes[ship] * (1 if done < passes / 2 else LATE_DAMPING))

    def undo_unless(self, matters: Callable[[Scenario, Scenario, int], bool]) -> None:
        """Takes back each design's edit, unless it `matters` between the fleet with it and the fleet without."""
        for ship, name in enumerate(self.fleet.sides):
            undone = self.fleet.set({f"{name}.{knob.stat}": knob.value(0) for knob in self._turns[ship]})
            if undone == self.fleet or not matters(self.fleet, undone, ship):
                self.fleet, self._turns[ship] = undone, {}

    @property
    def edits(self) -> list[Edit]:
        return [Edit(self.fleet, tuple(turn for turn in each.items() if turn[1])) for each in self._turns]

    @property
    def changes(self) -> Edits:
        return {name: edit.changes for name, edit in zip(self.fleet.sides, self.edits, strict=True) if edit.turns}

    def _nudge(self, ship: int, size: float) -> None:
        for knob in self._knobs[ship]:
            now = self._turns[ship].get(knob, 0)
            steps = now + round(size / knob.size * (-1 if knob.weakens else 1))
            if knob.stat == "hull":
                steps = round(knob.value(now) * 1.1**size) - knob.value(0)
            steps = min(max(steps, -knob.reach), knob.reach)
            if steps != now and (turned := knob.turned(self.fleet, self.fleet.sides[ship], steps)):
                self.fleet, self._turns[ship][knob] = turned, steps
                return
