"""Finds each side's chance of winning after each turn of a fight, and whether luck or a choice moved it."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from simulator.core.cancellation import Cancellation
from simulator.engine.arena import Arena, Line
from simulator.results.events import Row
from simulator.results.statistics import Estimate, Z, wilson
from simulator.runs.foresight.rollouts import cost_of, each_of, wins_in
from simulator.runs.precision import fresh_seed

BUDGET, GLANCE = 600_000, 20_000  # turns, for the whole line and for one point of a fight under way
FEWEST, MOST = 100, 1000  # rollouts at each point; a fight that cannot afford the fewest has fewer points
FEWEST_POINTS = 5
TURNING, MOST_TURNING = 0.1, 5  # the least change that is a turning point, and how many are kept
CLEAR = 2.8  # standard errors, which among some fifty turns seldom marks one for nothing
THROWS = 32  # of a turning point's dice, with its choices as they were

_BEGIN_A_TURN = ("initiative", "turn", "hand_turn", "death_save")
_COLUMNS = ["round", "turn", "actor", "side", "before", "after", "by_choice", "cause"]

Floats = NDArray[np.float64]


class Point(NamedTuple):
    """A point is the end of a turn in which something happened, or of a roll of initiative, or the fight's start."""

    round: int
    turns: int  # as the engine counts them
    actor: str | None


def points_in(log: Sequence[Row], turns: Sequence[int], first_round: int) -> list[Point]:
    """Returns the points of a fight, given the turn of each of its events. The last is its end."""
    points = {0: Point(first_round, 0, None)}
    for event, turn in zip(log, turns, strict=True):
        if event["event"] in _BEGIN_A_TURN:
            actor = None if event["event"] == "initiative" else event["actor"]
            points.setdefault(turn, Point(event["round"], turn, actor))
    *before, last = points.values()
    return [*before, last._replace(turns=turns[-1])]


def chances_after(arena: Arena, line: Line, turns: int) -> list[Estimate]:
    """Returns each side's chance of winning after so many turns of a fight that may not be over yet."""
    count = int(np.clip(GLANCE / cost_of(arena.scenario, 10), FEWEST // 2, MOST))
    batch = arena.play(fresh_seed(line.seed, "glance"), 0, count, start=arena.snapshot(line, turns))
    return [Estimate(*map(float, wilson(wins, count))) for wins in wins_in(batch, arena.scenario).sum(axis=0)]


class Outlook:
    """An outlook holds the rollouts from each point of one fight, under the captains who fought it."""

    def __init__(self, arena: Arena, line: Line, points: list[Point], winner: str | None) -> None:
        self.arena, self.line, self.points, self.sides = arena, line, points, arena.scenario.sides
        self.seed = fresh_seed(line.seed, f"chances {line.engagement}")
        costs = [cost_of(arena.scenario, points[-1].round - point.round) for point in points[:-1]]
        self.count = int(np.clip(BUDGET / max(sum(costs), 1), FEWEST, MOST))
        kept = max(int(len(costs) * BUDGET / max(sum(costs) * self.count, 1)), FEWEST_POINTS)
        self.numbers = [*range(0, len(costs), math.ceil(len(costs) / kept) or 1), len(costs)]
        found = each_of([points[number].turns for number in self.numbers[:-1]], self._chances_after, "Weighing")
        self.chances = np.array([*found, [float(side == winner) for side in self.sides]])

    def _chances_after(self, turns: int, cancellation: Cancellation) -> Floats:
        start = self.arena.snapshot(self.line, turns)
        batch = self.arena.play(self.seed, 0, self.count, cancellation=cancellation, start=start)
        return wins_in(batch, self.arena.scenario).mean(axis=0)

    def frame(self) -> pd.DataFrame:
        chance = wilson(self.chances * self.count, self.count)
        chance.low[-1] = chance.high[-1] = self.chances[-1]
        points = [self.points[number] for number in self.numbers]
        by_point = {"round": [each.round for each in points], "turn": self.numbers}
        columns = {name: np.repeat(values, len(self.sides)) for name, values in by_point.items()}
        columns["side"] = np.tile(self.sides, len(points))
        columns |= {name: values.ravel() for name, values in chance.columns("chance").items()}
        actors = pd.Series([each.actor for each in points for _ in self.sides], dtype=object)
        return pd.DataFrame(columns).assign(actor=actors)

    def turning_points(self, chosen: Callable[[], Mapping[int, tuple[str, float]]]) -> pd.DataFrame:
        """Returns the largest changes. `chosen` gives the side and the change of the choices from outside, by turn."""
        changes, variances = np.diff(self.chances, axis=0), self.chances * (1 - self.chances) / self.count
        sizes = np.abs(changes) * (np.abs(changes) > CLEAR * np.sqrt(variances[1:] + variances[:-1]))
        largest = np.argsort(-sizes.max(axis=1, initial=0), kind="stable")[:MOST_TURNING]
        steps = sorted(int(step) for step in largest if sizes[step].max() >= TURNING)
        rows = []
        for step, throws in zip(steps, each_of(steps, self._with_other_dice, "Weighing"), strict=True):
            side, point = int(np.argmax(changes[step])), self.points[self.numbers[step + 1]]
            side = side if changes[step, side] >= TURNING / 2 else int(np.argmax(sizes[step]))
            before, after = self.chances[step : step + 2, side]
            by_choice = throws[:, side].mean() - before
            noise = math.sqrt(throws[:, side].var() / THROWS + variances[step, side])
            if point.turns in chosen():
                chooser, change = chosen()[point.turns]
                by_choice, noise = change if chooser == self.sides[side] else -change / (len(self.sides) - 1), 0
            cause = "choice" if by_choice / (after - before) >= 0.5 and abs(by_choice) > Z * noise else "luck"
            turn = self.numbers[step + 1]
            rows.append([point.round, turn, point.actor, self.sides[side], before, after, by_choice, cause])
        return pd.DataFrame(rows, columns=_COLUMNS).assign(actor=pd.Series([row[2] for row in rows], dtype=object))

    def _with_other_dice(self, step: int, cancellation: Cancellation) -> Floats:
        """Returns the chances after a step, by throw of its dice, with the captains choosing as they did."""
        first, last = (self.points[number].turns for number in self.numbers[step : step + 2])
        each, found = math.ceil(self.count / THROWS), []
        for throw in range(THROWS):
            state = self.arena.snapshot(self.line, first)
            whims = state.captains.rng.copy()  # type: ignore[attr-defined]
            self.arena.play_on(state, 0, self.seed + 1, throw)
            state.captains.rng = whims
            self.arena.play_on(state, last - first)
            batch = self.arena.play(self.seed, throw * each, each, cancellation=cancellation, start=state)
            found.append(wins_in(batch, self.arena.scenario).mean(axis=0))
        return np.array(found)
