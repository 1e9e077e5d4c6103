"""Makes the tables of a scenario's plans, or finds them among those that were made before."""

from collections.abc import Mapping
from dataclasses import replace
from os import cpu_count
from threading import Semaphore
from typing import NamedTuple

import numpy as np

from simulator.core import limits
from simulator.core.cancellation import Cancellation
from simulator.core.jit.records import array
from simulator.core.memos import remembered
from simulator.core.store import MEGABYTE, Store, key_of
from strategies.doctrine import Phase, Stance
from strategies.planning.fingerprints import Fingerprints
from strategies.planning.plans import Plans
from strategies.planning.value_iteration import Duel, Resolution, momentum_levels, nearest_level, slope, table_radius
from strategies.planning.weights import Weights, position_costs, rewards_of, weigh

_EVEN_HANDED = Stance(caution=1, ramming=1)
_cores = Semaphore(cpu_count() or 1)  # each pair takes up to 100 MB while it is solved

solved = Store("tables", 256 * MEGABYTE)  # which holds one for each pair among twelve designs


class Problem(NamedTuple):
    """A problem is what one table is solved for. Ships are named by the first combatant with their design."""

    me: int
    enemy: int
    phase: Phase


class TableMaker:
    def __init__(self, plans: Plans, prints: Fingerprints, resolution: Resolution, cancellation: Cancellation) -> None:
        self._plans, self._prints, self._resolution, self._cancellation = plans, prints, resolution, cancellation
        self._duels: dict[tuple[int, int], Duel] = {}  # of the pairs whose tables are being made

    @remembered
    def weights_for(self, problem: Problem, solved_as: Problem | None) -> Weights:
        """Returns a problem's weights. `solved_as` is the problem whose table it reads, if any."""
        adapts = solved_as and problem.phase.adapts and solved_as.me != solved_as.enemy
        margin = self._margin(solved_as.me, solved_as.enemy) if solved_as and adapts else 0.0
        return weigh(self._plans, problem.me, problem.enemy, problem.phase, margin)

    def make_all(self, places: Mapping[Problem, tuple[int, int]]) -> dict[Problem, str]:
        """Makes the tables of one pair of ships, each with its index and start, from one list of their moves."""
        with _cores:
            keys = {problem: self._make(problem, *place) for problem, place in places.items()}
            self._duels.pop(next(iter(places))[:2], None)
        return keys

    def _make(self, problem: Problem, index: int, start: int) -> str:
        """Solves or recalls a problem as the table `index`, whose values begin at `start`. Returns its key."""
        plans, summary, (me, enemy, phase) = self._plans, self._plans.summary, problem
        weights, foresight = self.weights_for(problem, problem), phase.foresight or 1
        costs = position_costs(plans, me, enemy, phase, weights)
        rewards = rewards_of(plans, me, enemy, weights)
        key = key_of(self._prints.of_a_duel(me, enemy), self._resolution, rewards, costs, foresight)
        worth = solved.recall(key, lambda: np.ravel(self._duel(me, enemy).solve(rewards, costs, foresight)))
        plans.values[start : start + len(worth)] = worth
        table = plans.tables[index]
        ours, theirs = (momentum_levels(summary.vessels[each], self._resolution.momenta) for each in (me, enemy))
        table.start, table.radius = start, table_radius(summary, me, enemy, self._resolution)
        table.slope, table.momenta, table.their_momenta = slope(costs, foresight), len(ours), len(theirs)
        table.momentum_after[:] = nearest_level(ours, array(summary.vessels[me].momentum_after))
        table.their_momentum[:] = nearest_level(theirs, np.arange(limits.SPEED + 1))
        return key

    @remembered
    def _margin(self, me: int, enemy: int) -> float:
        """Returns `Duel.margin`. As a rule the enemy's is the same with its sign turned, so the two share a key."""
        vessels, weights = self._plans.summary.vessels, weigh(self._plans, me, enemy, _EVEN_HANDED)
        reach = max(vessels[me].longest_range, vessels[enemy].longest_range) + 2
        rewards = rewards_of(self._plans, me, enemy, weights)
        ours = key_of(self._prints.of_a_duel(me, enemy), replace(rewards[0], alongside=0), False)
        theirs = key_of(self._prints.of_a_duel(enemy, me), replace(rewards[1], alongside=0), bool(vessels[me].creature))
        sign, key = 1 if ours < theirs else -1, key_of(sorted((ours, theirs)), self._resolution, reach)
        return sign * float(solved.recall(key, lambda: np.array(sign * self._duel(me, enemy).margin(rewards, reach))))

    def _duel(self, me: int, enemy: int) -> Duel:
        if (me, enemy) not in self._duels:
            self._duels[me, enemy] = Duel(self._plans, me, enemy, self._resolution, self._cancellation)
        return self._duels[me, enemy]
