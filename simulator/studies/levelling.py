"""Which few edits level a whole roster?"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from simulator.files.roster_editing import edited_roster
from simulator.files.saving import saving
from simulator.model.scenario import Scenario
from simulator.model.words import listed, plural
from simulator.runs.answer import Answer, provenance
from simulator.runs.frames import records
from simulator.runs.statistics import average, mean_of
from simulator.runs.trials import STALLED, check_size, fresh_seed, try_all
from simulator.runs.waiting import stages
from simulator.studies.edit_search import Edit
from simulator.studies.knobs import Knob, chosen_knobs
from simulator.studies.league import expected_scores

if TYPE_CHECKING:
    from matplotlib.axes import Axes

LEVEL = 0.04  # how near its target a design's score against the field must come
PASSES = 8
SCORE_A_STEP = 0.075  # about what an edit the size of a point of AC adds


@dataclass(repr=False, eq=False)
class Levelling(Answer):
    """`ships` has a row a design: its edit, its target, and its score against the field before and after."""

    fleet: Scenario  # as edited
    seed: int
    check_seed: int
    n: int
    ships: pd.DataFrame
    written: Path | None = field(default=None, init=False)

    @property
    def _is_priced(self) -> bool:
        return bool(self.ships.target.nunique() > 1)

    @property
    def verdict(self) -> str:
        ships, count = self.ships, int((self.ships.edit != "").sum())
        if stalled := list(ships.name[ships.draw_rate >= STALLED]):
            return f"The roster is not level: the fights of {listed(stalled)} stall, and a stalemate is not balance."
        spans = [f"{ships[when].min():.2f} to {ships[when].max():.2f}" for when in ("before", "after")]
        now, state = f"scores against the field run from {spans[0]}", "level"
        change = f"scores against the field ran from {spans[0]}, and now run from {spans[1]}"
        if self._is_priced:
            before, after = ((ships[when] - ships.target).abs().max() for when in ("before", "after"))
            now, state = f"each design scores within {before:.2f} of what its cost should buy", "level for its costs"
            change = f"scores lay up to {before:.2f} from what each cost should buy, and now lie within {after:.2f}"
        if off := list(ships.name[(ships.after - ships.target).abs() > 1.5 * LEVEL]):
            return f"No edits in range level {listed(off)}. With {plural(count, 'edit')}, {change}."
        if count == 0:
            return f"No edit is needed: {now}."
        return f"The roster is {state} after {plural(count, 'edit')}: {change}."

    @property
    def notes(self) -> list[str]:
        priced = "Costs are kept. They differ, so a dearer ship's target is higher, along the roster's own trend."
        return [priced] if self._is_priced else []

    def write(self, path: str | PathLike[str], force: bool = False) -> None:
        with saving(path, force) as file:
            file.write(edited_roster(self.fleet, Path(path)))
        self.written = Path(path)

    def plot(self, ax: "Axes | None" = None) -> "Axes":
        from simulator.reports.study_charts import plot_levelling

        return plot_levelling(self, ax)

    def tidy(self) -> Iterator[pd.DataFrame]:
        yield self.ships

    def to_dict(self) -> dict[str, Any]:
        figures = {"check_seed": self.check_seed, "ships": records(self.ships), "notes": self.notes}
        return {"verdict": self.verdict} | provenance(self.fleet, self.seed) | figures


def _round_robin(fleet: Scenario, n: int, seed: int, jobs: int | None) -> pd.DataFrame:
    """A row a design: its score and draw rate against the field."""
    pairs = list(combinations(range(len(fleet.sides)), 2))
    trials = try_all([fleet.duel_of(*pair) for pair in pairs], n, seed, jobs, "Levelling")
    rows = []
    for ship in range(len(fleet.sides)):
        own = [(trial, pair.index(ship)) for pair, trial in zip(pairs, trials, strict=True) if ship in pair]
        # The matches share their dice, so the interval is taken fight by fight.
        points = np.mean([trial.points(side) for trial, side in own], axis=0)
        rows.append(
            mean_of(points).columns("score") | {"draw_rate": average([trial.draw_rate for trial, _ in own]).value}
        )
    return pd.DataFrame(rows)


def level(fleet: Scenario, stats: list[str], n: int, seed: int, jobs: int | None) -> Levelling:
    """Turns one knob of each design that is off its target: the first of `stats`, or the next when that runs out."""
    names, check_seed = fleet.sides, fresh_seed(seed, "check")
    check_size(len(names) * (len(names) - 1) // 2, n * PASSES)
    knobs = [chosen_knobs(design, stats) for design in fleet.designs]
    turns: list[dict[Knob, int]] = [{} for _ in names]
    edited = fleet
    with stages("Levelling", PASSES + 2) as next_stage:
        before = _round_robin(fleet, n, check_seed, jobs)
        targets = expected_scores(
            pd.Series([design.cost for design in fleet.designs], dtype=float), before.score
        ).fillna(0.5)
        for done in range(PASSES):
            next_stage()
            misses = (targets - _round_robin(edited, max(n // 2, 1), seed, jobs).score).to_numpy()
            if np.abs(misses).max() <= 0.75 * LEVEL:
                break
            # One ship's gain is the others' loss, so they are measured from the middle one, which stays as it is.
            misses = (misses - np.sort(misses)[len(names) // 2]) * (len(names) - 1) / len(names)
            for ship in np.flatnonzero(np.abs(misses) > LEVEL / 2):
                size = misses[ship] / SCORE_A_STEP * (1 if done < PASSES / 2 else 0.6)
                edited = _nudge(edited, names[ship], knobs[ship], turns[ship], size)
        after = _round_robin(edited, n, check_seed, jobs) if edited != fleet else before
    words = [Edit(edited, tuple((knob, steps) for knob, steps in each.items() if steps)).words for each in turns]
    ships = pd.DataFrame({"name": names, "edit": words, "target": targets.round(3), "draw_rate": after.draw_rate})
    for when, scores in (("before", before), ("after", after)):
        ships[[when, f"{when}_low", f"{when}_high"]] = scores[["score", "score_low", "score_high"]]
    edited = edited.model_copy(update={"changes": fleet.changes})  # the edits are the answer, not part of the question
    return Levelling(edited, seed, check_seed, n, ships)


def _nudge(fleet: Scenario, name: str, knobs: list[Knob], turns: dict[Knob, int], size: float) -> Scenario:
    for knob in knobs:
        now = turns.get(knob, 0)
        weakens = knob.stat in ("turn_circle", "critical_threshold")
        steps = now + round(size / knob.size * (-1 if weakens else 1))
        if knob.stat == "hull":
            steps = round((knob.value(now)) * 1.1**size) - knob.value(0)
        steps = min(max(steps, -knob.reach), knob.reach)
        if steps != now and (turned := knob.turned(fleet, name, steps)):
            turns[knob] = steps
            return turned
    return fleet
