"""Plays one engagement again, to show what happened roll by roll."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import Any, Self

import numpy as np
import pandas as pd

from simulator.common.arguments import checked
from simulator.common.mistakes import InputError
from simulator.engine.arena import Line, Standing
from simulator.engine.state.log import ENTRIES
from simulator.model.checks.warnings import notes_on_match
from simulator.model.position.reading import position_of
from simulator.model.scenario import Scenario
from simulator.results import frames
from simulator.results.answer import Answer, ChartMethod, provenance
from simulator.results.event_log import EventLog
from simulator.results.events import Row
from simulator.runs.background import wait_for
from simulator.runs.foresight.chances import Outlook, Point, points_in
from simulator.runs.foresight.choices import Choice, review
from simulator.runs.workers import MOST_ENGAGEMENTS, chosen_seed, ready_arena, whole_number


@dataclass(repr=False, eq=False)
class Replay(Answer):
    """A replay is the record of one engagement. `log` holds its events as dictionaries, and `events` as a frame."""

    scenario: Scenario
    _line: Line
    _log: EventLog
    ships: pd.DataFrame  # as its rows of `Result.ships`
    is_whole: bool = True  # whether the log had room for every event
    _choices: tuple[Choice, ...] = ()
    saved_at: str = ""  # a note on a position that was written

    @classmethod
    def of(cls, scenario: Scenario, line: Line, end: Standing, choices: tuple[Choice, ...] = ()) -> Self:
        log, ships = EventLog(scenario, [end.entries]), frames.ships(scenario, end.batch.fates, line.engagement)
        return cls(scenario, line, log, ships, end.is_whole, choices)

    plot = ChartMethod("Draws each side's chance of winning, turn by turn.")

    @property
    def seed(self) -> int:
        return self._line.seed

    @property
    def engagement(self) -> int:
        return self._line.engagement

    @property
    def notes(self) -> list[str]:
        notes = [*filter(None, [self.saved_at]), *notes_on_match(self.scenario)]
        if self.is_whole:
            return notes
        cut = f"This fight is too long to show whole. Its events break off in round {self.log[-2]['round']}"
        return [*notes, f"{cut}, at the limit of {ENTRIES:,} events and dice."]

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

    @cached_property
    def _points(self) -> list[Point]:
        return points_in(self.log, self._log.turns, self.scenario.round)

    @property
    def turns(self) -> list[int]:
        """Returns, for each event, the `turn` of `chances` that it belongs to."""
        return np.searchsorted([point.turns for point in self._points], self._log.turns).tolist()

    @cached_property
    def _outlook(self) -> Outlook:
        return Outlook(ready_arena(self.scenario), self._line, self._points, self.winner)

    @cached_property
    def chances(self) -> pd.DataFrame:
        """Returns a row for each turn and side, with its `chance` of winning once the turn is over.

        Turn 0 is the start, and a roll of initiative counts as a turn. A large fight has only every so many turns.
        """
        return self._outlook.frame()

    @cached_property
    def turning_points(self) -> pd.DataFrame:
        """Returns the turns that moved a `side`'s chance most, from `before` to `after`, each with its `cause`."""
        return self._outlook.turning_points(lambda: self._changes_by_turn)

    @cached_property
    def review(self) -> pd.DataFrame:
        """Returns a row for each choice that was not the captain's suggestion, with the `change` in its chance."""
        return review(ready_arena(self.scenario), self._line, self._choices, self.rounds)

    @cached_property
    def _changes_by_turn(self) -> dict[int, tuple[str, float]]:
        changes: dict[int, tuple[str, float]] = {}
        for choice, change in zip(self._choices, self.review.change if self._choices else (), strict=True):
            so_far = changes.get(choice.turn, ("", 0.0))[1]
            changes[choice.turn] = self.scenario.combatants[choice.ship].side, so_far + change
        return changes

    @checked
    def position(self, round: int | None = None, turn: int | None = None) -> Scenario:
        """Returns the scenario that starts as this round begins, or else after this `turn` of `chances`."""
        if (round is None) == (turn is None):
            raise InputError("position: expected a round or a turn, as in position(round=3).")
        if turn is not None:
            turns = self._points[whole_number("turn", turn, 0, max(len(self._points) - 2, 0)) + 1].turns - 1
        else:
            first = self.scenario.round + bool(self.scenario.order)
            if not first <= (round or 0) <= self.rounds:
                span = f"from {first} to {self.rounds}" if first <= self.rounds else "that no round begins in"
                raise InputError(f"round = {round}: expected a round of this fight, {span}.")
            position = position_of(self.scenario)
            # A round counts as one turn more than it has places.
            turns = len(position.order) + ((round or 0) - first) * (len(position.initiative) + 1)
        arena = ready_arena(self.scenario)
        return arena.position(arena.snapshot(self._line, turns))

    def tidy(self) -> Iterator[pd.DataFrame]:
        yield self.events

    def to_dict(self) -> dict[str, Any]:
        outcome = {"engagement": self.engagement, "winner": self.winner, "ending": self.ending, "rounds": self.rounds}
        outlook = {name: frames.records(getattr(self, name)) for name in ("chances", "turning_points")}
        return provenance(self.scenario, self.seed) | outcome | outlook | {"notes": self.notes, "events": self.log}


@checked
def replay(
    scenario: Scenario,
    seed: int | None = None,
    engagement: int = 0,
    round: int | None = None,
    write: str | PathLike[str] | None = None,
    force: bool = False,
) -> Replay:
    """Plays one engagement of a run again, with the log on. Engagements are counted from 0.

    With `round` and `write`, it also saves the position as that round begins.
    """
    line = Line(chosen_seed(seed), whole_number("engagement", engagement, 0, MOST_ENGAGEMENTS))
    if (round is None) != (write is None):
        raise InputError("--round and --write go together: they save the position as that round begins.")
    arena = ready_arena(scenario)
    found = Replay.of(scenario, line, wait_for(lambda stop: arena.follow(line, True, stop), "Replaying", 1))
    if write is not None:
        found.position(round).save(write, force)
        found.saved_at = f"The position as round {round} begins is saved in {write}."
    return found


def events_of(scenario: Scenario, seed: int, n: int) -> pd.DataFrame:
    """Returns the events of a run's first n fights, with the `engagement` of each."""
    arena = ready_arena(scenario)
    return wait_for(lambda stop: EventLog(scenario, arena.logs(seed, n, stop)).frame(first=0), "Replaying")
