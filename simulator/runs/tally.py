"""The sums of a range of engagements. They are whole numbers, so they merge to the same result in any order."""

from dataclasses import dataclass, fields

import numpy as np

from simulator.engine.arena import Batch
from simulator.engine.batch import Counts, Outcome, Sum, Sums
from simulator.engine.state import End
from simulator.model.scenario import Scenario

ENDINGS = tuple(end.name.lower() for end in End if end >= 0)
DRAWS = ENDINGS[End.MUTUAL :]
NONE = np.iinfo(np.int64).max


@dataclass
class Tally:
    wins: Counts  # by side
    endings: Counts
    rounds: Counts  # a histogram
    fates: Sums  # by ship and column
    fate_squares: Sums
    undecided_fates: Sums  # of the fights that ran out of rounds or ended in an escape
    curves: Sums
    with_crash: int
    with_crash_damage: int
    refused: int
    first_of_ending: Counts  # the number of an engagement that ended so, or NONE

    @classmethod
    def of(cls, batch: Batch, scenario: Scenario, first: int) -> "Tally":
        winner, ending, rounds, _, contact = batch.outcomes[:, : Outcome.DEFICIT].T
        endings = np.bincount(ending, minlength=len(ENDINGS))
        return cls(
            wins=np.bincount(winner + 1, minlength=len(scenario.sides) + 1)[1:],
            endings=endings,
            rounds=np.bincount(rounds, minlength=scenario.max_rounds + 1),
            fates=batch.totals[Sum.ALL],
            fate_squares=batch.totals[Sum.SQUARES],
            undecided_fates=batch.totals[Sum.UNDECIDED],
            curves=batch.curves,
            with_crash=int((contact > 0).sum()),
            with_crash_damage=int((contact > 1).sum()),
            refused=batch.refused,
            first_of_ending=np.array(
                [first + (ending == end).argmax() if seen else NONE for end, seen in enumerate(endings)]
            ),
        )

    def __add__(self, other: "Tally") -> "Tally":
        merged = {field.name: getattr(self, field.name) + getattr(other, field.name) for field in fields(self)[:-1]}
        return Tally(**merged, first_of_ending=np.minimum(self.first_of_ending, other.first_of_ending))

    @property
    def n(self) -> int:
        return int(self.endings.sum())

    @property
    def draws(self) -> int:
        return self.n - int(self.wins.sum())
