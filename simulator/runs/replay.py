"""What happened in that fight, roll by roll?"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd

from simulator.engine.state.log import ENTRIES
from simulator.model.arguments import checked
from simulator.model.goal_checks import check_goals
from simulator.model.scenario import Scenario
from simulator.model.warnings import notes_on_match
from simulator.runs import frames
from simulator.runs.answer import Answer, provenance
from simulator.runs.events import LogReader, Row, as_frame
from simulator.runs.learning.ahead import learn_ahead
from simulator.runs.waiting import wait_for
from simulator.runs.workers import MOST_ENGAGEMENTS, arena_for, chosen_seed, count_workers, warm_up, whole_number


@dataclass(repr=False, eq=False)
class Replay(Answer):
    """One engagement. `log` holds its events as dictionaries, and `events` as a frame."""

    scenario: Scenario
    seed: int
    engagement: int
    log: list[Row]
    ships: pd.DataFrame  # as its rows of `Result.ships`
    is_whole: bool = True  # whether the log had room for every event

    @property
    def notes(self) -> list[str]:
        if self.is_whole:
            return notes_on_match(self.scenario)
        cut = f"This fight is too long to show whole. Its events break off in round {self.log[-2]['round']}"
        return [*notes_on_match(self.scenario), f"{cut}, at the limit of {ENTRIES:,} events and dice."]

    @cached_property
    def events(self) -> pd.DataFrame:
        return as_frame(self.log)

    @property
    def winner(self) -> str | None:
        return self.log[-1].get("winner")

    @property
    def ending(self) -> str:
        return self.log[-1]["name"]

    @property
    def rounds(self) -> int:
        return self.log[-1]["round"]

    def tidy(self) -> Iterator[pd.DataFrame]:
        yield self.events

    def to_dict(self) -> dict[str, Any]:
        outcome = {"engagement": self.engagement, "winner": self.winner, "ending": self.ending, "rounds": self.rounds}
        return provenance(self.scenario, self.seed) | outcome | {"notes": self.notes, "events": self.log}


@checked
def replay(scenario: Scenario, seed: int | None = None, engagement: int = 0) -> Replay:
    """Plays one engagement of a run again, with the log on. Engagements are counted from 0."""
    seed, engagement = chosen_seed(seed), whole_number("engagement", engagement, 0, MOST_ENGAGEMENTS)
    check_goals(scenario)
    warm_up()
    learn_ahead([scenario], count_workers(None))
    entries, is_whole, batch = wait_for(
        lambda cancellation: arena_for(scenario, cancellation).log(seed, engagement, cancellation), "Replaying", 1
    )
    log = list(LogReader(scenario).read(entries))
    return Replay(scenario, seed, engagement, log, frames.ships(scenario, batch.fates, engagement), is_whole)
