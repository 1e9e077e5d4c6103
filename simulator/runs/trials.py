"""Plays many scenarios on the same dice, so that a study can measure their differences fight by fight."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulator.common.mistakes import InputError
from simulator.core.reprs import shortened
from simulator.engine.arena import Batch
from simulator.engine.play.rows import Fate, Outcome
from simulator.model.scenario import Scenario
from simulator.results import statistics
from simulator.results.panel import from_rows
from simulator.results.party import Party
from simulator.results.statistics import Estimate, Z
from simulator.results.tally import Tally
from simulator.runs.precision import FIRST_LOOK, STEP, fresh_seed
from simulator.runs.run import check_precision
from simulator.runs.stored_sums import fights_key
from simulator.runs.workers import Work, play, whole_number

STUDY_PRECISION = 0.01
ROSTER_PRECISION = 0.02  # for each match of a study that plays a whole roster several times
MOST_IN_A_STUDY = 10**9  # engagements
MOST_SCENARIOS = 2500
USUAL_GAIN = 2.0  # from taking luck out. A lopsided match may gain more, but not the even ones that edits make of it
STALLED = 0.25  # the draw rate from which a level score is no sign of a fair fight


@dataclass(repr=False)
class Trial:
    scenario: Scenario
    tally: Tally
    rows: NDArray[np.int8]  # by engagement, as `winners_and_luck_of` gives them

    @property
    def winners(self) -> NDArray[np.int8]:
        """Returns the number of the side that won each engagement, or -1 for a draw."""
        return self.rows[:, 0]

    @property
    def n(self) -> int:
        return self.tally.n

    @property
    def draw_rate(self) -> Estimate:
        return self.tally.draw_rate

    @property
    def rounds(self) -> Estimate:
        return self.tally.mean_rounds

    @property
    def stalls(self) -> bool:
        return bool(self.draw_rate.value >= STALLED)

    @property
    def even_score(self) -> float:
        """Returns what each side would score if the sides shared the wins equally."""
        draws = self.tally.draws / self.n
        return (1 - draws) * self.scenario.even_share + draws / 2

    def miss(self, side: int, target: float | None) -> float:
        """Returns how far a side's score lies above `target` or, without one, above an even score."""
        return float(self.score(side).value - (self.even_score if target is None else target))

    def win_rate(self, side: int) -> Estimate:
        return self.tally.win_rate(side)

    def score(self, side: int) -> Estimate:
        return self.tally.score(side)

    def hull_taken_by(self, side: int) -> float:
        """Returns the mean share of its enemies' hull that is gone at the end of a fight."""
        scenario = self.scenario
        enemies = [index for index, c in enumerate(scenario.combatants) if c.side != scenario.sides[side]]
        full = sum(scenario.marks[index].hull_now for index in enemies)
        return 1 - self.tally.fates[enemies, Fate.HULL].sum() / self.n / full

    def points(self, side: int, for_a_draw: float = 0.5) -> NDArray[np.float64]:
        """Returns a side's score in each engagement less its luck, so that their mean is the tally's estimate."""
        return self.counted_points(side, for_a_draw) - (1 - 2 * side) * self.tally.adjusted.weight * self.rows[:, 1]

    def counted_points(self, side: int, for_a_draw: float = 0.5) -> NDArray[np.float64]:
        """Returns a side's score in each engagement: 1 for a win, `for_a_draw` for a draw and 0 for a loss."""
        return (self.winners == side) + for_a_draw * (self.winners < 0)

    def columns(self, side: int) -> dict[str, Any]:
        """Returns a side's main figures as a row of a frame, with the party's if there are players."""
        estimates = {
            "score": self.score(side),
            "win_rate": self.win_rate(side),
            "draw_rate": self.draw_rate,
            "rounds": self.rounds,
        }
        party = Party(self.scenario, self.tally)
        estimates |= party.risks if party.side else {}
        row = {key: float(value) for name, figure in estimates.items() for key, value in figure.columns(name).items()}
        return row | ({"difficulty": party.difficulty} if party.side else {})

    def gain_over(self, other: "Trial", side: int, for_a_draw: float = 0.5) -> Estimate:
        """Returns a side's paired gain in score over another trial, or in win rate if `for_a_draw` is 0."""
        gains = self.points(side, for_a_draw) - other.points(side, for_a_draw)
        is_same = not gains.any() and self.scenario.plays_like(other.scenario)
        if is_same:
            return statistics.NO_CHANGE
        return from_rows((self.scenario, other.scenario), statistics.paired, gains)

    def __repr__(self) -> str:
        return f"<Trial of {shortened(' against '.join(self.scenario.sides))}, in {self.n:,} fights>"

    def changed_fights(self, other: "Trial") -> int:
        return int((self.winners != other.winners).sum())


def winners_and_luck_in(outcomes: NDArray[np.integer]) -> NDArray[np.int8]:
    return outcomes[:, [Outcome.WINNER, Outcome.LUCK]].astype(np.int8)


def winners_and_luck_of(batch: Batch) -> NDArray[np.int8]:
    return winners_and_luck_in(batch.outcomes)


def winners_and_rounds_of(batch: Batch) -> NDArray[np.int16]:
    return batch.outcomes[:, [Outcome.WINNER, Outcome.ROUNDS]].astype(np.int16)


def check_size(scenarios: int, n: int) -> None:
    if scenarios > MOST_SCENARIOS or scenarios * n > MOST_IN_A_STUDY:
        raise InputError(
            f"this study would play {scenarios:,} matches of {n:,} engagements. "
            f"The limit is {MOST_SCENARIOS:,} matches "
            f"and {MOST_IN_A_STUDY:,} engagements in all: ask for fewer values, or for less precision."
        )


def try_all(scenarios: Sequence[Scenario], n: int, seed: int, jobs: int | None, label: str) -> list[Trial]:
    """Returns a trial of each scenario, all on the same dice. Scenarios that give the same fights are played once."""
    check_size(len(scenarios), n)
    keys = list(map(fights_key, scenarios))
    distinct = dict(zip(keys, scenarios, strict=True))
    played = play([Work(scenario, seed, 0, n) for scenario in distinct.values()], jobs, winners_and_luck_of, label)
    results = {key: (tally, np.concatenate(kept)) for key, (tally, kept) in zip(distinct, played, strict=True)}
    return [Trial(scenario, *results[key]) for scenario, key in zip(scenarios, keys, strict=True)]


def engagements_for(n: int | None, precision: float) -> int:
    """Returns `n`, or else enough engagements for a rate within ± `precision` even in a level match."""
    check_precision(precision)
    needed = math.ceil(Z**2 / 4 / precision**2 / STEP) * STEP
    return whole_number(
        "n" if n is not None else "the engagements for that precision", needed if n is None else n, 1, MOST_IN_A_STUDY
    )


def fewer_for_luck(n: int, scenario: Scenario, seed: int, jobs: int | None) -> int:
    """Returns how many fights of matches like this one tell as much as `n` counted ones, once their luck is out."""
    if not scenario.has_learners or n <= 2 * FIRST_LOOK:
        return n
    tally = try_all([scenario], FIRST_LOOK, fresh_seed(seed, "pilot"), jobs, "Fighting")[0].tally
    return math.ceil(n / min(tally.adjusted.n / tally.n, USUAL_GAIN) / STEP) * STEP
