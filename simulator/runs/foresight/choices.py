"""Measures what each choice that was made from outside a fight cost or gained, against its captain's own."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from simulator.core.cancellation import Cancellation
from simulator.engine.arena import Arena, Line
from simulator.engine.choices.steps import Step
from simulator.engine.state.script import StepKind
from simulator.results.statistics import paired
from simulator.runs.foresight.rollouts import cost_of, each_of, wins_in
from simulator.runs.precision import fresh_seed

BUDGET = 1_500_000  # turns, for all the choices of a fight
FEWEST, MOST = 40, 2000  # rollouts of each side of a choice
COLUMNS = ["round", "name", "chosen", "suggested", "change", "change_low", "change_high"]


class Choice(NamedTuple):
    """A choice is a point at which the steps differ from those that the ship's captain suggested."""

    round: int
    turn: int  # as the engine counts them
    ship: int
    after: int  # so many of the line's steps
    made: tuple[Step, ...]
    instead: tuple[Step, ...]  # that leave it to the captain
    chosen: str
    suggested: str


def review(arena: Arena, line: Line, choices: Sequence[Choice], last_round: int) -> pd.DataFrame:
    """Returns a row for each choice, with the `change` that it made in its side's chance of winning."""
    scenario, fresh = arena.scenario, Step(StepKind.ROLL_OUT, value=fresh_seed(line.seed, "review"))
    cost = sum(2 * cost_of(scenario, last_round - choice.round) for choice in choices)
    count = int(np.clip(BUDGET / max(cost, 1), FEWEST, MOST))

    def row(choice: Choice, cancellation: Cancellation) -> list[object]:
        start, combatant = arena.snapshot(line, choice.turn - 1), scenario.combatants[choice.ship]

        def wins(steps: tuple[Step, ...]) -> NDArray[np.float64]:
            branch = line._replace(steps=(*line.steps[: choice.after], fresh, *steps))
            batch = arena.roll_out(start, branch, count, cancellation)
            return wins_in(batch, scenario)[:, scenario.sides.index(combatant.side)]

        change = paired(wins(choice.made) - wins(choice.instead))
        return [choice.round, combatant.name, choice.chosen, choice.suggested, *change]

    return pd.DataFrame(each_of(choices, row, "Reviewing"), columns=COLUMNS)
