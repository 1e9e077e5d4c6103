"""Self-play on one match. Each iteration plays a few hundred fights, and then improves each network."""

import math
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.core.cancellation import Cancellation
from simulator.engine.arena import Arena, Batch
from simulator.model.scenario import Scenario
from simulator.training.match import roles_in
from simulator.training.rewards import rewards_of
from strategies.planning.planner import ShareOut
from strategies.policy.training import Samples, Trainee, Weights, joined, judge

# In a duel. An iteration's fights are counted from the last one's.
SAMPLES_AN_ITERATION = 9000
FEWEST_SAMPLES, FEWEST_FIGHTS = 1500, 4
MOST_THREADS = 4  # each fills caches of its own, so more gain little


class Schedule(NamedTuple):
    """A schedule sets how long learning lasts. Each pair holds a value for the first iteration and for the last."""

    iterations: int
    step_size: tuple[float, float]
    exploration: tuple[float, float]
    leaning_share: float
    seed: int  # far above those that runs draw, so that no answer rests on the dice that were learned from

    def damped(self, factor: float) -> "Schedule":
        """Returns the schedule with its steps and its exploration multiplied by `factor`."""
        step_size, exploration = ((first * factor, last * factor) for first, last in (self.step_size, self.exploration))
        return self._replace(step_size=step_size, exploration=exploration)

    def split(self, share: float) -> tuple["Schedule", "Schedule"]:
        """Returns the first `share` of the schedule, and the rest with other dice."""
        first = math.ceil(self.iterations * share)
        step, explored = (one + (other - one) * share for one, other in (self.step_size, self.exploration))
        early = Schedule(first, (self.step_size[0], step), (self.exploration[0], explored), *self[3:])
        late = (step, self.step_size[1]), (explored, self.exploration[1]), self.leaning_share, self.seed + 1000
        return early, Schedule(max(self.iterations - first, 1), *late)


ADAPTATION = Schedule(105, (9e-3, 5e-4), (0.02, 0.0), 0.1, 3 << 61)  # of each member of the panel
READAPTATION = Schedule(20, (5e-3, 5e-4), (0.01, 0.0), 0.05, 1 << 62)  # from a study's base match to a variant
BRIEF_ADAPTATION = ADAPTATION._replace(iterations=12)  # to one of the many matches that a model is fitted to
CHECK_SEED, CHECK_FIGHTS = 7 << 60, 20  # in a duel, for each iteration


@dataclass
class Executor:
    """An executor shares out, counts and cancels the work of learning. It changes nothing that is learned."""

    cancellation: Cancellation
    threads: int = 1
    share_out: ShareOut = map
    count_iteration: Callable[[float], object] = float  # told how many of the schedule's iterations each one came to

    def alone(self) -> "Executor":
        """Returns an executor for work that has been shared out already."""
        return Executor(self.cancellation, count_iteration=self.count_iteration)


@contextmanager
def side_by_side(
    cancellation: Cancellation, threads: int, count_iteration: Callable[[float], object] = float
) -> Iterator[Executor]:
    """Yields an executor with threads of its own, since an iteration is too short for joblib to share out."""
    threads = min(threads, MOST_THREADS)
    with ThreadPoolExecutor(threads) as pool:
        yield Executor(cancellation, threads, pool.map if threads > 1 else map, count_iteration)


def effort(match: Scenario) -> float:
    """Returns about how many times longer a turn takes than in a duel of stock ships. The budget is divided by it."""
    designs = match.designs
    parts = sum(design.hands + sum(weapon.guns for weapon in design.weapons) for design in designs) / len(designs)
    size = (len(designs) + parts / 4 + len(match.obstacles) / 20) / 10
    return max(size, 1) * max(max(design.speed for design in designs) / 8, 1) ** 2


def teach(
    arena: Arena, start: Weights, schedule: Schedule, executor: Executor, learners: Sequence[int] = ()
) -> Weights:
    """Returns each combatant's weights after self-play from `start`. All learn, unless `learners` numbers some."""
    match, weights = arena.scenario, start.copy()
    roles = [role for role in roles_in(match) if not learners or role[0] in learners]
    trainees = [Trainee(start[role[0]], role, schedule.seed) for role in roles]
    share = SAMPLES_AN_ITERATION / effort(match)
    wanted, budget = max(share, FEWEST_SAMPLES), schedule.iterations * share
    played, fights, spent = 0, FEWEST_FIGHTS, 0.0
    arena.set_policies(weights)
    while spent < 1:
        for trainee in trainees:
            arena.set_learners(trainee.combatants, trainee.weights, schedule.leaning_share)
        samples, rewards = play_fights(arena, schedule.seed, played, fights, executor)
        if not len(samples):  # a stalemate
            break
        judge(samples, rewards, played)
        step_size, exploration = (
            first + (last - first) * spent for first, last in (schedule.step_size, schedule.exploration)
        )
        list(executor.share_out(lambda trainee: trainee.learn(samples, step_size, exploration), trainees))  # noqa: B023
        executor.count_iteration(schedule.iterations * min(len(samples) / budget, 1 - spent))
        played, spent = played + fights, spent + len(samples) / budget
        fights = max(round(fights * wanted / len(samples)), FEWEST_FIGHTS)
    for trainee in trainees:
        weights[trainee.combatants] = trainee.weights
    return weights


def does_worse(arena: Arena, new: Weights, old: Weights, iterations: int, executor: Executor) -> bool:
    """Returns whether the `new` weights clearly lose to the `old`, when each sails either side on the same dice."""
    match, margins = arena.scenario, []
    is_first = np.array([combatant.side == match.sides[0] for combatant in match.combatants])
    fights = max(round(2 * CHECK_FIGHTS * iterations / effort(match) / len(is_first)), 4 * FEWEST_FIGHTS)
    for is_new in (is_first, ~is_first):
        arena.set_policies(np.where(is_new[:, None], new, old))
        rewards = play_fights(arena, CHECK_SEED, 0, fights, executor)[1]
        margins.append(rewards[:, is_new].mean(axis=1) - rewards[:, ~is_new].mean(axis=1))
    gains = margins[0] + margins[1]
    return bool(gains.mean() < -gains.std() / math.sqrt(fights))


def play_fights(
    arena: Arena, seed: int, first: int, fights: int, executor: Executor
) -> tuple[Samples, NDArray[np.float64]]:
    """Returns the learners' samples, and the rewards by fight and combatant."""
    batches = play_batches(arena, seed, first, fights, executor)
    rewards = [rewards_of(arena.scenario, batch) for batch in batches]
    return joined([batch.samples for batch in batches]), np.concatenate(rewards)


def play_batches(arena: Arena, seed: int, first: int, fights: int, executor: Executor) -> list[Batch]:
    ends = np.linspace(first, first + fights, min(executor.threads, fights) + 1).astype(int).tolist()

    def play_part(part: int) -> Batch:
        return arena.play(seed, ends[part], ends[part + 1] - ends[part], True, executor.cancellation)

    return list(executor.share_out(play_part, range(len(ends) - 1)))
