"""What changed between two versions of a roster, and what did that do to its league?"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, permutations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from simulator.common.words import as_score, listed, plural
from simulator.model.scenario import Scenario
from simulator.results.frames import records
from simulator.results.panel import from_rows, margin_of_mean, widened
from simulator.results.statistics import NO_CHANGE, Estimate, average, mean, paired
from simulator.results.tally import Tally
from simulator.runs.trials import winners_and_rounds_of
from simulator.runs.workers import Played, Work, play
from simulator.studies.league.edits import edit_in_words, edits_between

Pair = tuple[int, int]
MOST_NAMED = 3


class Shift(NamedTuple):
    """A shift is what the edits added to a duel: to its first ship's score, and to its rounds."""

    score: Estimate = NO_CHANGE
    rounds: Estimate = NO_CHANGE


@dataclass(repr=False, eq=False)
class Revision:
    """A revision holds the fleet as it is, those of its ships that there were before as they were, and the shifts."""

    old: Scenario
    source: str  # of the old roster
    removed: list[str]
    new: Scenario
    tallies: dict[Pair, Tally]  # of the duels as they are now
    duels: dict[Pair, Shift]

    @property
    def added(self) -> list[str]:
        return [name for name in self.new.sides if name not in self.old.sides]

    @cached_property
    def edits(self) -> pd.DataFrame:
        rows = [
            (name, *edit)
            for name in self.old.sides
            for edit in edits_between(self.old.find(name).ship, self.new.find(name).ship, self.new.ruleset)
        ]
        return pd.DataFrame(rows, columns=["ship", "key", "before", "after"], dtype=object)

    @cached_property
    def shifts(self) -> pd.DataFrame:
        rows, names = [], self.new.sides
        for ship, opponent in permutations(range(len(names)), 2):
            if (pair := (min(ship, opponent), max(ship, opponent))) in self.duels:
                (value, low, high), longer = self.duels[pair]
                delta = Estimate(value, low, high) if ship < opponent else Estimate(0 - value, 0 - high, 0 - low)
                score, rounds = self.tallies[pair].score(int(ship > opponent)), self.tallies[pair].mean_rounds
                rows.append(
                    {"ship": names[ship], "opponent": names[opponent]}
                    | {"score_before": score.value - delta.value, "score_after": score.value}
                    | delta.columns("delta")
                    | {"rounds_before": rounds.value - longer.value, "rounds_after": rounds.value}
                    | longer.columns("rounds_delta")
                )
        return pd.DataFrame(rows)

    @cached_property
    def by_ship(self) -> pd.DataFrame:
        """Returns the means of `shifts` over each design's opponents."""
        rows = []
        for name, own in self.shifts.groupby("ship", sort=False):
            row = {"ship": name} | dict(own.filter(regex="_before|_after").mean())
            for column in ("delta", "rounds_delta"):
                row |= average(own[[column, f"{column}_low", f"{column}_high"]].to_numpy()).columns(column)
            rows.append(row)
        return pd.DataFrame(rows)

    @property
    def verdict(self) -> str:
        if not (changes := list(self._changes())):
            return f"Nothing has changed since {self.source}."
        return f"Since {self.source}, {'; '.join(changes)}. {self._on_scores()} {self._on_rounds()}"

    def _changes(self) -> Iterator[str]:
        edits = self.edits
        if len(edits) > MOST_NAMED:
            yield f"{len(edits)} values of {plural(edits.ship.nunique(), 'ship')} have changed"
        else:
            yield from (edit_in_words(*edit) for edit in edits.to_numpy())
        for names, state in ((self.added, "new"), (self.removed, "gone")):
            yield from [f"{listed(names)} {'are' if names[1:] else 'is'} {state}"] * bool(names)

    def _on_scores(self) -> str:
        moved = self.shifts[self.shifts.delta_low > 0]
        if moved.empty:
            return "No match-up clearly shifts."
        most = moved.loc[moved.delta.idxmax()]
        scores = (
            f"{most.ship} against {most.opponent}, from {as_score(most.score_before)} to {as_score(most.score_after)}"
        )
        return (
            f"{len(moved)} match-ups shift, most of all {scores}."
            if len(moved) > 1
            else f"One match-up shifts: {scores}."
        )

    def _on_rounds(self) -> str:
        touched = [shift.rounds for shift in self.duels.values() if shift != Shift()]
        value, low, high = average(touched or [NO_CHANGE])
        if abs(value) < 0.05 or not low * high > 0:
            return "The length of fights does not clearly change."
        return f"The fights that the edits touch are {abs(value):.1f} rounds {'longer' if value > 0 else 'shorter'}."

    def to_dict(self) -> dict[str, Any]:
        figures = {"edits": self.edits.to_dict("records"), "shifts": records(self.shifts)}
        return {"against": self.source, **figures, "added": self.added, "removed": self.removed}


def shifts_in(works: Mapping[Pair, Sequence[Work]], old: Scenario, jobs: int | None) -> dict[Pair, Shift]:
    """Plays each duel that an edit touches on the same dice, with the ships as they are and as they were.

    Learning captains start from what they have learned of the duel as it is.
    """

    def as_it_was(work: Work) -> Work:
        cast = tuple(c.model_copy(update={"ship": old.find(c.name).ship}) for c in work.scenario.combatants)
        return work._replace(scenario=work.scenario.model_copy(update={"combatants": cast}).learned_from(work.scenario))

    earlier = {pair: [*map(as_it_was, own)] for pair, own in works.items() if {*own[0].scenario.sides} <= {*old.sides}}
    touched = [pair for pair, own in earlier.items() if not own[0].scenario.plays_like(works[pair][0].scenario)]
    wanted = [work for pair in touched for work in (*works[pair], *earlier[pair])]
    played = iter(play(wanted, jobs, winners_and_rounds_of, "Comparing") if wanted else ())
    return dict.fromkeys(earlier, Shift()) | {
        pair: _shift([work.scenario for work in works[pair]], list(islice(played, 2 * len(works[pair]))))
        for pair in touched
    }


def _shift(scenarios: list[Scenario], played: list[Played]) -> Shift:
    """Returns a duel's shift, from its fights as it is now followed by as many as it was."""
    winners, rounds = np.concatenate([part for each in played for part in each.kept]).T
    gains, longer = (np.subtract(*np.split(own, 2)) for own in ((winners == 0) + (winners < 0) / 2, rounds * 1.0))
    length = widened(mean(longer.sum(), longer @ longer, len(longer)), margin_of_mean(scenarios, longer))
    return Shift(from_rows(scenarios, paired, gains), Estimate(*map(float, length)))
