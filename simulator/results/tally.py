"""Holds the sums of a range of engagements. They are whole numbers, so they merge to the same result in any order."""

import math
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from functools import cached_property, reduce
from operator import add
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulator.core.store import as_record
from simulator.engine.arena import Batch
from simulator.engine.play.rows import Counts, Outcome, Ruled, Sum, Sums
from simulator.engine.state.endings import End
from simulator.model.scenario import Scenario
from simulator.results import statistics
from simulator.results.luck import Adjusted, adjusted, luck_sums
from simulator.results.panel import FEWEST, margin_among, widened
from simulator.results.party_tally import PartyTally
from simulator.results.stalls import Stall, causes_of
from simulator.results.statistics import Estimate

ENDINGS = tuple(end.name.lower() for end in End)
UNDECIDED = tuple(end.name.lower() for end in End if end.is_undecided)
NONE = np.iinfo(np.int64).max


@dataclass(repr=False)
class Tally:
    wins: Counts  # by side
    luck: Counts  # see `luck_sums`
    endings: Counts
    drawn: Counts  # of those, the fights that nobody won
    goals: Counts  # fights in which each was met
    party: PartyTally
    rounds: Counts  # a histogram
    fates: Sums  # by ship and column
    fate_squares: Sums
    stalls: Counts  # fights that reached the round limit, by `Stall`
    stall_sums: Counts  # by `Stall`, ship and `Late`
    curves: Sums
    ruled: Counts  # fights, by `Ruled`
    refused: int
    first_of_ending: Counts  # by ending, the first engagement that had it, or NONE
    first_of_stall: Counts
    members: tuple["Tally", ...] = ()  # the part of each captain on the panel, if any captain learns

    @classmethod
    def of(cls, batch: Batch, scenario: Scenario, first: int) -> "Tally":
        size, numbers = len(batch.totals), np.arange(first, first + len(batch.outcomes))
        parts = []
        for member in range(size):
            own = slice((member - first) % size, None, size)
            rows = {name: getattr(batch, name)[own] for name in ("outcomes", "late", "people")}
            sums = {
                "totals": batch.totals[member],
                "curves": batch.curves[member],
                "refused": batch.refused * (member == 0),
            }
            parts.append(cls._of_one(batch._replace(**rows, **sums), scenario, numbers[own]))
        return cls._of_all(parts)

    @classmethod
    def _of_all(cls, members: list["Tally"]) -> "Tally":
        return replace(reduce(add, members), members=tuple(members)) if len(members) > 1 else members[0]

    @classmethod
    def _of_one(cls, batch: Batch, scenario: Scenario, numbers: Counts) -> "Tally":
        winner, ending, rounds, _, rulings, goals = batch.outcomes[:, : Outcome.ROLLS].T
        endings = np.bincount(ending, minlength=len(ENDINGS))
        stalled = np.flatnonzero(ending == End.ROUND_LIMIT)
        causes = causes_of(scenario, batch.late[stalled]) if len(stalled) else stalled
        by_cause = [stalled[causes == cause] for cause in Stall]
        return cls(
            wins=np.bincount(winner + 1, minlength=len(scenario.sides) + 1)[1:],
            luck=luck_sums(winner, batch.outcomes[:, Outcome.LUCK]),
            endings=endings,
            drawn=np.bincount(ending[winner < 0], minlength=len(ENDINGS)),
            goals=np.array([((goals >> number) & 1).sum() for number in range(len(scenario.goals))], np.int64),
            party=PartyTally.of(batch, scenario),
            rounds=np.bincount(rounds, minlength=scenario.max_rounds + 1),
            fates=batch.totals[Sum.ALL],
            fate_squares=batch.totals[Sum.SQUARES],
            stalls=np.bincount(causes, minlength=len(Stall)),
            stall_sums=np.array([batch.late[fights].sum(axis=0) for fights in by_cause]),
            curves=batch.curves,
            ruled=np.array([((rulings >> way) & 1).sum() for way in Ruled]),
            refused=batch.refused,
            first_of_ending=np.array([numbers[ending == end].min(initial=NONE) for end in End]),
            first_of_stall=np.array([numbers[fights].min(initial=NONE) for fights in by_cause]),
        )

    def packed(self) -> NDArray[Any]:
        """Returns the tally as a NumPy record for each member, for the store."""
        parts = [{name: getattr(each, name) for name in _SUMS} for each in self.members or (self,)]
        return np.stack([as_record(part | {"party": as_record(vars(part["party"]))}) for part in parts])

    @classmethod
    def unpacked(cls, records: NDArray[Any]) -> "Tally":
        parts: list[dict[str, Any]] = [
            _values(each) | {"party": PartyTally(**_values(each["party"]))} for each in records
        ]
        return cls._of_all([cls(**part) for part in parts])

    def __repr__(self) -> str:
        return f"<Tally of {self.n:,} fights>"

    def __add__(self, other: "Tally") -> "Tally":
        merge = {name: np.minimum if name.startswith("first_") else add for name in _SUMS}
        sums = {name: how(getattr(self, name), getattr(other, name)) for name, how in merge.items()}
        return Tally(**sums, members=tuple(map(add, self.members, other.members)))

    def margin(self, estimate: Callable[["Tally"], Estimate]) -> Any:
        """Returns the margin of error that the captains add to an estimate."""
        return margin_among([estimate(member) for member in self.members if self.n >= FEWEST])

    def estimate(self, estimate: Callable[["Tally"], Estimate], most: float = math.inf) -> Estimate:
        """Returns an estimate of something that is never negative, with an interval for both dice and captains."""
        return widened(estimate(self), self.margin(estimate), 0, most)

    def rate(self, count: Callable[["Tally"], Any]) -> Estimate:
        """Returns the share of fights that `count` counts."""
        return self.estimate(lambda tally: statistics.wilson(count(tally), tally.n), 1)

    @cached_property
    def adjusted(self) -> Adjusted:
        return adjusted(self.wins, self.n, self.luck)

    def score(self, side: int | slice) -> Estimate:
        return self.estimate(lambda tally: tally.score_by_dice(side), 1)

    def score_by_dice(self, side: int | slice) -> Estimate:
        return statistics.score(self.adjusted.wins[side], self.adjusted.draws, self.adjusted.n)

    def win_rate(self, side: int | slice) -> Estimate:
        return self.estimate(lambda tally: tally.win_rate_by_dice(side), 1)

    def win_rate_by_dice(self, side: int | slice) -> Estimate:
        """Returns a win rate whose interval does not allow for the captains."""
        return statistics.wilson(self.adjusted.wins[side], self.adjusted.n)

    def outcomes_by_dice(self) -> Estimate:
        """Returns the same for each side, and then the draw rate."""
        wins, draws = self.win_rate_by_dice(slice(None)), statistics.wilson(self.draws, self.n)
        return Estimate(*map(np.append, wins, draws))

    def quantiles(self, histogram: Callable[["Tally"], Counts]) -> dict[str, Estimate]:
        """Returns the `median` and the 90th percentile, `p90`."""
        return {
            "median": self.estimate(lambda tally: statistics.quantile(histogram(tally), 0.5)),
            "p90": self.estimate(lambda tally: statistics.quantile(histogram(tally), 0.9)),
        }

    @property
    def draw_rate(self) -> Estimate:
        return self.rate(lambda tally: tally.draws)

    @property
    def mean_rounds(self) -> Estimate:
        return self.estimate(lambda tally: statistics.histogram_mean(tally.rounds))

    @property
    def effective_n(self) -> float:
        """Returns how many plain fights would, by their dice alone, leave the first side's score as unsure as it is."""
        dice, both = self.score_by_dice(0), self.score(0)
        return float(self.adjusted.n * ((dice.high - dice.low) / (both.high - both.low)) ** 2)

    @property
    def n(self) -> int:
        return int(self.endings.sum())

    @property
    def draws(self) -> int:
        return self.n - int(self.wins.sum())

    @property
    def undecided(self) -> int:
        return sum(int(self.endings[end]) for end in End if end.is_undecided)


_SUMS = [field.name for field in fields(Tally) if field.name != "members"]


def _values(record: NDArray[Any]) -> dict[str, Any]:
    return {
        name: record[name].copy() if record[name].ndim else record[name].item() for name in record.dtype.names or ()
    }
