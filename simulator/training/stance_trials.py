"""Tries each stance for a whole side and a whole fight, and keeps one that clearly does better than the policy.

Self-play moves by small steps, and so misses a way to fight that pays only if it is kept to. In a fleet, moreover, one
ship has too little say in the outcome to learn from it, and one that hangs back alone leaves her friends to the fire.
"""

import math
from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.core.jit.records import array
from simulator.engine.arena import Arena, Batch
from simulator.model.scenario import Scenario
from simulator.training.match import roles_in
from simulator.training.rewards import margins_of, rewards_less_luck, sides_of
from simulator.training.self_play import Executor, effort, play_batches
from strategies.policy.training import Weights, leaning, untrained

SHORTLIST = 5
FIGHTS_APART = 1 << 32  # between the first engagements of two trials, so that each has fresh dice


class Trial(NamedTuple):
    """A trial sets how stances are tried. Its fights are those of each candidate, at an `effort` of 1."""

    merit: Callable[[Scenario, Batch], NDArray[np.float64]]
    heat: int
    final: int
    check: int
    clearly: float  # standard errors
    passes: int


OF_A_FEW = Trial(rewards_less_luck, 24, 96, 360, 1.5, 1)
OF_A_FLEET = Trial(margins_of, 20, 100, 160, 1, 2)  # which can afford so few fights that their margins must tell


def with_best_stances(
    arena: Arena, start: Weights, trial: Trial, seed: int, executor: Executor, others: Sequence[Weights] = ()
) -> Weights:
    """Returns the weights after each side in turn has taken any stance, or any of the `others`, that does better."""
    match, sides, weights, trials = arena.scenario, sides_of(arena.scenario), start, count(1)

    def merits(candidates: list[Weights], side: int, fights: int) -> NDArray[np.float64]:
        """Returns the side's merits by candidate and fight, on the same dice, against the others as they now sail."""
        first, found = next(trials) * FIGHTS_APART, []
        for candidate in candidates:
            arena.set_policies(np.where((sides == side)[:, None], candidate, weights))
            batches = play_batches(arena, seed, first, math.ceil(fights / effort(match)), executor)
            found.append(np.concatenate([trial.merit(match, batch)[:, np.argmax(sides == side)] for batch in batches]))
        return np.array(found)

    def ranked(candidates: list[Weights], side: int, fights: int) -> list[Weights]:
        totals = merits(candidates, side, fights).sum(axis=1).round(9)
        return [candidates[at] for at in np.argsort(-totals, kind="stable")]

    def is_clearly_better(candidate: Weights, side: int) -> bool:
        gains = np.subtract(*merits([candidate, weights], side, trial.check))
        return bool(gains.mean() > trial.clearly * gains.std() / math.sqrt(len(gains)))

    # Like sides share their roles, and must stay alike. The last to choose has an edge, so the seed says who that is.
    like_sides = list(dict.fromkeys(tuple(np.unique(sides[role]).tolist()) for role in roles_in(match)))
    candidates = [*_candidates(arena, start), *others]
    shortlists, answered = dict[int, list[Weights]](), dict[int, Weights]()
    for side, *twins in like_sides[:: 1 if seed % 2 else -1] * trial.passes:
        if answered.get(side) is weights:
            continue
        shortlists[side] = shortlists.get(side) or ranked(candidates, side, trial.heat)[:SHORTLIST]
        best = ranked([weights, *shortlists[side]], side, trial.final)[0]
        if best is not weights and is_clearly_better(best, side):
            weights = np.where(np.isin(sides, [side, *twins])[:, None], best, weights)
        answered[side] = weights
    return weights


def _candidates(arena: Arena, learned: Weights) -> list[Weights]:
    """Returns weights for each stance: with the rules of thumb, and with the levers as they were learned."""
    plans = array(arena.plans.captain_plans)[: len(learned)]
    is_open = np.bitwise_or.reduce(plans["stances"] & ~plans["fleeing"])
    stances = [stance for stance in range(plans["own_phases"].max()) if is_open >> stance & 1]
    # A ship with a goal keeps the stance that it asks for.
    choices = [[own or stance for own in plans["first_choice"].tolist()] for stance in stances]
    return [leaning(each, own) for own in choices for each in (untrained(own), learned)]
