"""Plays one engagement again, to show what happened roll by roll."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

import pandas as pd

from simulator.common.arguments import checked
from simulator.engine.arena import Arena, Standing
from simulator.engine.state.log import ENTRIES
from simulator.model.checks.goals import check_goals
from simulator.model.checks.warnings import notes_on_match
from simulator.model.scenario import Scenario
from simulator.results import frames
from simulator.results.answer import Answer, provenance
from simulator.results.event_log import EventLog
from simulator.results.events import Row
from simulator.runs.background import wait_for
from simulator.runs.policy_learning import learn_ahead
from simulator.runs.workers import MOST_ENGAGEMENTS, arena_for, chosen_seed, count_workers, warm_up, whole_number


@dataclass(repr=False, eq=False)
class Replay(Answer):
    """A replay is the record of one engagement. `log` holds its events as dictionaries, and `events` as a frame."""

    scenario: Scenario
    seed: int
    engagement: int
    _log: EventLog
    ships: pd.DataFrame  # as its rows of `Result.ships`
    is_whole: bool = True  # whether the log had room for every event

    @classmethod
    def of(cls, scenario: Scenario, seed: int, engagement: int, end: Standing) -> Self:
        log, ships = EventLog(scenario, [end.entries]), frames.ships(scenario, end.batch.fates, engagement)
        return cls(scenario, seed, engagement, log, ships, end.is_whole)

    @property
    def notes(self) -> list[str]:
        if self.is_whole:
            return notes_on_match(self.scenario)
        cut = f"This fight is too long to show whole. Its events break off in round {self.log[-2]['round']}"
        return [*notes_on_match(self.scenario), f"{cut}, at the limit of {ENTRIES:,} events and dice."]

    @cached_property
    def log(self) -> list[Row]:
        return self._log.rows()

    @cached_property
    def events(self) -> pd.DataFrame:
        return self._log.frame()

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
    arena = ready_arena(scenario)
    end = wait_for(
        lambda cancellation: arena.follow(seed, engagement, log=True, cancellation=cancellation), "Replaying", 1
    )
    return Replay.of(scenario, seed, engagement, end)


def events_of(scenario: Scenario, seed: int, n: int) -> pd.DataFrame:
    """Returns the events of a run's first n fights, with the `engagement` of each."""
    arena = ready_arena(scenario)
    return wait_for(lambda stop: EventLog(scenario, arena.logs(seed, n, stop)).frame(first=0), "Replaying")


def ready_arena(scenario: Scenario) -> Arena:
    """Returns the scenario's arena, once the engine is compiled and its captains have prepared."""
    check_goals(scenario)
    warm_up()
    learn_ahead([scenario], count_workers(None))
    return wait_for(lambda cancellation: arena_for(scenario, cancellation), "Preparing", 1)
