"""Shares rollouts out among threads, and says how many a question can afford. That is counted, and never timed."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from simulator.core.cancellation import Cancellation
from simulator.engine.arena import Batch
from simulator.engine.play.rows import Outcome
from simulator.model.scenario import Scenario
from simulator.runs.background import wait_for
from simulator.runs.workers import count_workers
from simulator.training.self_play import effort, side_by_side

Item = TypeVar("Item")
Found = TypeVar("Found")


def each_of(
    items: Sequence[Item], work: Callable[[Item, Cancellation], Found], label: str, jobs: int | None = None
) -> list[Found]:
    """Returns what `work` makes of each item. They are too small to be worth sending to a cluster."""
    done: list[Found] = []

    def work_all(cancellation: Cancellation) -> list[Found]:
        with side_by_side(cancellation, count_workers(jobs)) as executor:
            for found in executor.share_out(lambda item: work(item, cancellation), items):
                cancellation.check()
                done.append(found)
        return done

    return wait_for(work_all, label, len(items), done.__len__)


def cost_of(scenario: Scenario, rounds: float) -> float:
    """Returns what playing so many rounds costs, in turns of a duel of stock ships."""
    return (max(rounds, 0) + 1) * len(scenario.combatants) * effort(scenario)


def wins_in(batch: Batch, scenario: Scenario) -> NDArray[np.float64]:
    """Returns 1 for a win and else 0, by fight and side."""
    return np.equal(batch.outcomes[:, Outcome.WINNER, None], np.arange(len(scenario.sides))) * 1.0
