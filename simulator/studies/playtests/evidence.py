"""Weighs real fights against simulated ones: how likely they are, and how often a table would look as odd."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from simulator.core.limits import PANEL
from simulator.studies.search.quick_matches import Floats

WINNER, ROUNDS, HULL = range(3)  # the columns of a fight, in which NaN is what nobody wrote down
TABLES = 2000  # that are drawn from the simulation, for the test
STRAY = 0.02  # the share of real fights that are allowed to be like no simulated one
SMOOTHING = np.array([0.12, 0.07])  # of the logarithm of the rounds, and of the share of hull
SPANS = np.array([4.0, 1.0])  # over which a stray fight's figures may lie


@dataclass(frozen=True)
class Sample:
    """A sample holds the real fights of one scenario, and those simulated at one level of skill."""

    real: Floats
    simulated: Floats

    def log_likelihood(self) -> float:
        """Returns how likely the real fights are, by a kernel density estimate among those with the same winner."""
        total, outcomes = 0.0, max(self.simulated[:, WINNER].max(), self.real[:, WINNER].max(), 1) + 2
        for fight in self.real:
            alike, known = self.simulated[self.simulated[:, WINNER] == fight[WINNER]], np.isfinite(fight[1:])
            gaps = ((alike[:, 1:] - fight[1:]) / SMOOTHING)[:, known]
            density = np.exp(-(gaps**2).sum(axis=1) / 2).sum() / np.prod(np.sqrt(2 * np.pi) * SMOOTHING[known])
            total += np.log((1 - STRAY) * density / len(self.simulated) + STRAY / outcomes / SPANS[known].prod())
        return float(total)

    def departures(self, tables: Floats) -> Floats:
        """Returns, for each table, the deviance of its winners, and the sums of its rounds' and hulls' z-scores."""
        found, count = np.zeros((len(tables), 3)), tables.shape[1]
        for winner in np.union1d(tables[..., WINNER], self.simulated[:, WINNER]):
            expected = count * ((self.simulated[:, WINNER] == winner).sum() + 0.5) / (len(self.simulated) + 1)
            won = (tables[..., WINNER] == winner).sum(axis=1)
            found[:, WINNER] += 2 * won * np.log(np.maximum(won, 1) / expected)
        for column in (ROUNDS, HULL):
            known = self.simulated[:, column][np.isfinite(self.simulated[:, column])]
            scores = (tables[..., column] - known.mean()) / max(known.std(), 0.01) if len(known) else 0
            found[:, column] = np.nansum(np.where(np.isfinite(self.real[:, column]), scores, 0), axis=-1)
        return found

    def drawn(self, members: NDArray[np.int64], rng: np.random.Generator) -> Floats:
        """Returns a table of simulated fights for each of these members of the panel, who plays all of its fights."""
        turns = rng.integers(0, max(len(self.simulated) // PANEL, 1), (len(members), len(self.real)))
        return self.simulated[np.minimum(PANEL * turns + members[:, None], len(self.simulated) - 1)]


def oddness(samples: Sequence[Sample], rng: np.random.Generator) -> tuple[float, Floats]:
    """Returns the share of simulated tables that look at least as odd as the real one, and that share by column.

    The first allows for having looked at three columns, so it is a p-value for the whole.
    """
    members = rng.integers(0, PANEL, TABLES)
    tables = (np.concatenate([each.real[None], each.drawn(members, rng)]) for each in samples)
    sizes = np.abs(np.sum([each.departures(own) for each, own in zip(samples, tables, strict=True)], axis=0)).round(9)
    ranked = np.sort(sizes, axis=0)
    by_column = np.column_stack([1 - np.searchsorted(ranked[:, at], sizes[:, at]) / len(sizes) for at in range(3)])
    least = by_column.min(axis=1)
    return float((least <= least[0]).mean()), by_column[0]
