"""Holds the result of a run, as frames."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from simulator.common.arguments import checked
from simulator.model.scenario import Scenario
from simulator.results import frames
from simulator.results.answer import Answer, ChartMethod, provenance
from simulator.results.party import Party
from simulator.results.presenter import presenter
from simulator.results.statistics import Estimate
from simulator.results.tactics import tactics_in
from simulator.results.tally import ENDINGS, Tally
from simulator.results.verdict import notes_on, verdict_on
from simulator.runs.dragging import finding_on_dragging
from simulator.runs.playbook import Playbook, playbook_of
from simulator.runs.replay import Replay, events_of, replay
from simulator.runs.workers import Work, play, whole_number

EVENTFUL = 2000  # fights whose events are listed, unless another number is asked for


@dataclass(repr=False, eq=False)
class Result(Answer):
    """A result holds a run's figures. Each estimate `x` in a frame has its 95% interval in `x_low` and `x_high`.

    Hull and damage are in the damaged ship's own units.
    """

    scenario: Scenario
    seed: int
    tally: Tally
    jobs: int | None = None
    by_level: dict[str, "Result"] = field(default_factory=dict)  # the same match, with its learning captains at each

    @property
    def n(self) -> int:
        return self.tally.n

    @property
    def verdict(self) -> str:
        odds = verdict_on(self.scenario, self.tally, {level: each.tally for level, each in self.by_level.items()})
        if not self.party:
            return odds
        novices = self.by_level["novice"].party if self.by_level else None
        tactics = self.party.against(novices) if novices else ""
        return f"{self.party.verdict}{tactics}\n{odds}"

    @property
    def tactics(self) -> dict[str, str]:
        """Returns a sentence for each side on how it fought."""
        return tactics_in(self.scenario, self.tally)

    @cached_property
    def _playbook(self) -> Playbook:
        return playbook_of(self.scenario, self.seed, self.tally, self.jobs)

    @property
    def playbook(self) -> dict[str, str]:
        """Returns, for each side, a few sentences that a player could follow. It plays further fights."""
        return self._playbook.sentences

    @property
    def habits(self) -> pd.DataFrame:
        """Returns a row for each habit that was tried for the playbook, with the `loss` in win rate without it."""
        return self._playbook.habits

    @property
    def captain_margin(self) -> float:
        """Returns the part of the margin of error on the leader's win rate that comes from the captains."""
        leader = int(self.tally.wins.argmax())
        return float(self.tally.margin(lambda own: own.win_rate_by_dice(leader)))

    @property
    def notes(self) -> list[str]:
        return [*notes_on(self.scenario, self.tally, self.seed), *filter(None, [self.dragging])]

    @cached_property
    def dragging(self) -> str:
        """Returns a finding, if skilled captains drag the fight out by repairing, with the house rule that ends it."""
        return finding_on_dragging(self.scenario, self.seed, self.tally, self.jobs) if self.by_level else ""

    @property
    def draw_rate(self) -> Estimate:
        return self.tally.draw_rate

    @cached_property
    def sides(self) -> pd.DataFrame:
        """Returns a row for each side: wins, win_rate, and score (the win rate plus half the draw rate).

        `wins` are counted. Under a learning captain the rates have the luck of the dice taken out.
        """
        tally, everyone = self.tally, slice(None)
        rates = tally.win_rate(everyone).columns("win_rate") | tally.score(everyone).columns("score")
        return pd.DataFrame({"name": self.scenario.sides, "wins": tally.wins} | rates)

    @cached_property
    def levels(self) -> pd.DataFrame:
        """Returns the rows of `sides` for each `level` of the learning captain. It is empty under named captains."""
        parts = [each.sides.assign(level=level) for level, each in self.by_level.items()]
        return pd.concat(parts or [self.sides[:0].assign(level="")], ignore_index=True)[["level", *self.sides]]

    @cached_property
    def endings(self) -> pd.DataFrame:
        """Returns a row for each way in which a fight can end, with its count and rate."""
        return frames.endings(self.tally)

    @cached_property
    def goals(self) -> pd.DataFrame:
        """Returns a row for each goal, with the share of fights in which it is `met`. The last side left also wins."""
        return frames.goals(self.scenario, self.tally)

    @cached_property
    def party(self) -> Party | None:
        """Returns the `win_rate`, `death_rate`, `difficulty` and so on of the first side with players, if any."""
        return Party(self.scenario, self.tally) if self.scenario.player_count else None

    @property
    def difficulty(self) -> str | None:
        return self.party.difficulty if self.party else None

    @property
    def people(self) -> pd.DataFrame:
        """Returns, for each player character, the shares of fights that they go `down`, end `overboard` and `die` in.

        `idle` is the share of their turns with nothing useful to do.
        """
        return (self.party or Party(self.scenario, self.tally)).people

    @property
    def activities(self) -> pd.DataFrame:
        """Returns a row for each player character and activity, with the `share` of their turns that it takes."""
        return (self.party or Party(self.scenario, self.tally)).activities

    @property
    def rounds(self) -> dict[str, Estimate]:
        """Returns the mean, median and 90th percentile of a fight's length."""
        return {"mean": self.tally.mean_rounds} | self.tally.quantiles(lambda own: own.rounds)

    @cached_property
    def round_counts(self) -> pd.DataFrame:
        """Returns a row for each length of fight in rounds, with its count and rate."""
        counts = np.trim_zeros(self.tally.rounds, "b")
        rates = self.tally.rate(lambda own: own.rounds[: len(counts)])
        return pd.DataFrame({"rounds": range(len(counts)), "engagements": counts} | rates.columns("rate"))

    @cached_property
    def summary(self) -> pd.DataFrame:
        """Returns a row for each ship, with the mean of each column of `ships`."""
        return frames.summary(self.scenario, self.tally)

    @cached_property
    def damage_sources(self) -> pd.DataFrame:
        """Returns each ship's mean damage per engagement, with a row for each weapon, technique or other means."""
        return frames.damage_sources(self.scenario, self.tally)

    @cached_property
    def damage_curves(self) -> pd.DataFrame:
        """Returns hull and damage by ship and round. A fight that is over keeps counting with its final figures."""
        return frames.damage_curves(self.scenario, self.tally)

    @cached_property
    def orders(self) -> pd.DataFrame:
        """Returns a row for each ship and kind of order, with the mean times that it is given per engagement."""
        return frames.orders(self.scenario, self.tally)

    @cached_property
    def phases(self) -> pd.DataFrame:
        """Returns a row for each ship and phase of its doctrine, with the mean turns spent in it per engagement."""
        return frames.phases(self.scenario, self.tally)

    @property
    def engagements(self) -> pd.DataFrame:
        """Returns a row for each engagement: its winner (missing for a draw), ending, rounds and first_mover.

        `first_hit` is the side whose gun first hit. `lead_changes` counts the rounds after which another side was ahead
        in the share of its hull that is left, and `winner_hull` is that share for the winner at the end.
        """
        return self._rows[0]

    @property
    def ships(self) -> pd.DataFrame:
        """Returns a row for each ship in each engagement, with what she did and what became of her."""
        return self._rows[1]

    @cached_property
    def _rows(self) -> tuple[pd.DataFrame, pd.DataFrame]:
        # A run keeps only sums, so that its memory stays flat. The same dice give the rows when they are wanted.
        return self._rows_of(0, self.n)

    def _rows_of(self, first: int, count: int) -> tuple[pd.DataFrame, pd.DataFrame]:
        kept = play([Work(self.scenario, self.seed, first, count)], self.jobs, frames.keep_rows, "Listing", True)[
            0
        ].kept
        outcomes, fates = map(np.concatenate, zip(*kept, strict=True))
        return frames.engagements(self.scenario, outcomes, fates, first), frames.ships(self.scenario, fates, first)

    @checked
    def events(self, n: int | None = None) -> pd.DataFrame:
        """Returns the events of the first n fights as a replay has them, with an `engagement` column.

        By default those are 2,000, or all if there are fewer.
        """
        return events_of(
            self.scenario, self.seed, whole_number("n", min(self.n, EVENTFUL) if n is None else n, 1, self.n)
        )

    @property
    def table(self) -> pd.DataFrame:
        return self.sides

    def tidy(self) -> Iterator[pd.DataFrame]:
        part = max(100_000 // len(self.scenario.combatants), 1)
        for first in range(0, self.n, part):
            fights, ships = self._rows_of(first, min(part, self.n - first))
            yield fights.merge(ships, on="engagement")

    @checked
    def replay(self, engagement: int) -> Replay:
        """Returns the replay of one engagement, counted from 0."""
        return replay(self.scenario, self.seed, whole_number("engagement", engagement, 0, self.n - 1))

    def plot(self, axes: Any = None) -> Any:
        """Draws the win rates, the spread of rounds and the damage curves, on three axes."""
        return presenter().chart(self, "plot", axes)

    plot_win_rates = ChartMethod("Draws the win rates.")
    plot_rounds = ChartMethod("Draws the rounds.")
    plot_damage = ChartMethod("Draws the damage.")
    plot_people = ChartMethod("Draws each player character's chances of going down, ending overboard and dying.")
    plot_activities = ChartMethod("Draws how each player character's turns are spent.")
    plot_odds_map = ChartMethod(
        "Draws the first side's score by the enemy's starting bearing and distance. It plays further fights."
    )

    def to_dict(self) -> dict[str, Any]:
        rounds = {name: estimate.value.item() for name, estimate in self.rounds.items()}
        return {
            "verdict": self.verdict,
            **provenance(self.scenario, self.seed),
            "engagements": self.n,
            "draws": self.tally.draws,
            "draw_rate": float(self.draw_rate.value),
            "draw_rate_ci": self.draw_rate.interval,
            "sides": frames.records(self.sides),
            **(self.party.to_dict() if self.party else {}),
            "goals": frames.records(self.goals),
            "captain_margin": self.captain_margin,
            "levels": frames.records(self.levels),
            "tactics": self.tactics,
            "playbook": self.playbook,
            "endings": {name: int(count) for name, count in zip(ENDINGS, self.tally.endings, strict=True) if count},
            "rounds": rounds | {f"{name}_ci": estimate.interval for name, estimate in self.rounds.items()},
            "ships": frames.records(self.summary),
            "damage_sources": frames.records(self.damage_sources),
            "orders": frames.records(self.orders),
            "phases": frames.records(self.phases),
            "notes": self.notes,
        }
