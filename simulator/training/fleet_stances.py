"""Chooses a stance for a whole fleet at once, by trying each.

One ship of many has too little say in the outcome to learn from it. And some stances pay only if all keep them: a ship
that hangs back alone leaves her friends to take the fire.
"""

import math
from itertools import count

import numpy as np
from numpy.typing import NDArray

from simulator.core.jit.records import array
from simulator.engine.arena import Arena
from simulator.training.match import roles_in
from simulator.training.rewards import margins_of, sides_of
from simulator.training.self_play import Executor, effort, play_batches
from strategies.policy.training import Weights, leaning, untrained

HEAT, FINAL, CHECK = 20, 100, 160  # the fights of each candidate, at an `effort` of 1
SHORTLIST = 5
PASSES = 2
FIGHTS_APART = 1 << 32  # between the first engagements of two trials, so that each has fresh dice


def with_fleet_stances(arena: Arena, start: Weights, seed: int, executor: Executor) -> Weights:
    """Returns the weights after each side in turn has taken any stance that clearly does better than its policy."""
    match, sides, weights, trials = arena.scenario, sides_of(arena.scenario), start, count(1)

    def margins(candidates: list[Weights], side: int, fights: int) -> NDArray[np.float64]:
        """Returns the side's margins by candidate and fight, on the same dice, against the others as they now sail."""
        first, found = next(trials) * FIGHTS_APART, []
        for candidate in candidates:
            arena.set_policies(np.where((sides == side)[:, None], candidate, weights))
            batches = play_batches(arena, seed, first, math.ceil(fights / effort(match)), executor)
            found.append(np.concatenate([margins_of(match, batch)[:, np.argmax(sides == side)] for batch in batches]))
        return np.array(found)

    def ranked(candidates: list[Weights], side: int, fights: int) -> list[Weights]:
        totals = margins(candidates, side, fights).sum(axis=1).round(9)
        return [candidates[at] for at in np.argsort(-totals, kind="stable")]

    # Like sides share their roles, and must stay alike. The last to choose has an edge, so the seed says who that is.
    like_sides = list(dict.fromkeys(tuple(np.unique(sides[role]).tolist()) for role in roles_in(match)))
    shortlists, answered = dict[int, list[Weights]](), dict[int, Weights]()
    for side, *twins in like_sides[:: 1 if seed % 2 else -1] * PASSES:
        if answered.get(side) is weights:
            continue
        shortlists[side] = shortlists.get(side) or ranked(_candidates(arena, start), side, HEAT)[:SHORTLIST]
        best = ranked(shortlists[side], side, FINAL)[0]
        gains = np.subtract(*margins([best, weights], side, CHECK))
        if gains.mean() > gains.std() / math.sqrt(len(gains)):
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
