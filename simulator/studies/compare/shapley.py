"""Shares a shift out among its causes by Shapley values, with the causes of a group kept together (Owen values).

A cause's share is the mean of what it adds, over the orders in which the causes could be brought in. Each order adds
up to the whole shift, so the shares do. They are kept as weights on the sets of causes that have to be played.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations, permutations, product

import numpy as np

from simulator.results.statistics import Z
from simulator.studies.search.quick_matches import Floats

Causes = frozenset[int]
Order = tuple[int, ...]

MOST_ORDERS, MOST_SETS = 5040, 64  # that are all tried
MOST_GROUPS = 6  # whose own shares are still exact, where the orders are drawn by lot


@dataclass(frozen=True)
class Game:
    """A game brings in these groups of causes, with those `before` already in."""

    before: Causes
    groups: tuple[Order, ...]
    orders: tuple[Order, ...]
    is_exact: bool  # whether those are all the orders
    has_exact_groups: bool = False  # if not, whether each set of whole groups is played as well

    @classmethod
    def of(cls, before: Causes, groups: Sequence[Order], pairs: int, rng: np.random.Generator) -> "Game":
        """Returns a game with every order if there are few, or else with so many pairs of opposite orders."""
        count = math.factorial(len(groups)) * math.prod(math.factorial(len(group)) for group in groups)
        sets = 2 ** len(groups) + 2 ** (len(groups) - 1) * sum(2 ** len(group) - 2 for group in groups)
        if count <= MOST_ORDERS and sets <= (MOST_SETS if pairs > 1 else 2 * sum(map(len, groups)) + 4):
            within = (product(*map(permutations, ordered)) for ordered in permutations(groups))
            return cls(before, tuple(groups), tuple(tuple(chain(*each)) for each in chain(*within)), True)
        drawn = [
            tuple(int(cause) for at in rng.permutation(len(groups)) for cause in rng.permutation(groups[at]))
            for _ in range(pairs)
        ]
        orders = (*drawn, *(order[::-1] for order in drawn))
        return cls(before, tuple(groups), orders, False, pairs > 1 and len(groups) <= MOST_GROUPS)

    def sets(self) -> Iterator[Causes]:
        yield from (self.before.union(order[:count]) for order in self.orders for count in range(len(order) + 1))
        for group in self.groups if self.has_exact_groups else ():
            yield from self._of_group(group)

    def _of_group(self, group: Order) -> Counter[Causes]:
        """Returns the weight of each set in the exact share of a whole group."""
        others, weights = [each for each in self.groups if each != group], Counter[Causes]()
        for count in range(len(self.groups)):
            for chosen in combinations(others, count):
                weight, without = 1 / len(self.groups) / math.comb(len(others), count), self.before.union(*chosen)
                weights[without.union(group)] += weight  # type: ignore[assignment]
                weights[without] -= weight  # type: ignore[assignment]
        return weights

    def weights(self, columns: dict[Causes, int], values: Floats) -> dict[int, Floats]:
        """Returns each cause's weights, by order and set. `values` has the score with each set."""
        weights = {cause: np.zeros((len(self.orders), len(values))) for cause in chain(*self.groups)}
        for row, order in enumerate(self.orders):
            for count, cause in enumerate(order):
                weights[cause][row, columns[self.before.union(order[: count + 1])]] += 1
                weights[cause][row, columns[self.before.union(order[:count])]] -= 1
        for group in self.groups if self.has_exact_groups else ():
            # What the orders miss of the group's exact share goes to its causes, by how far each moves the score.
            missed = -sum(weights[cause] for cause in group) * np.ones(len(values))
            for causes, weight in self._of_group(group).items():
                missed[:, columns[causes]] += weight
            moves = [np.abs(weights[cause] @ values).mean() for cause in group]
            for cause, part in zip(group, in_proportion(moves), strict=True):
                weights[cause] += part * missed
        return weights

    def margin(self, by_order: Floats) -> float:
        """Returns the 95% margin of error that comes of having drawn the orders by lot."""
        return 0.0 if self.is_exact else Z * float(by_order.std(ddof=1)) / math.sqrt(len(by_order))


def in_proportion(sizes: Sequence[float] | Floats) -> Floats:
    """Returns parts of 1 in proportion to the sizes, or equal parts if those are all 0."""
    sizes = np.asarray(sizes, float)
    return sizes / sizes.sum() if sizes.sum() > 1e-12 else np.full(len(sizes), 1 / max(len(sizes), 1))


def grouped(causes: Sequence[int], group_of: Callable[[int], str]) -> list[Order]:
    names = dict.fromkeys(map(group_of, causes))
    return [tuple(cause for cause in causes if group_of(cause) == name) for name in names]
