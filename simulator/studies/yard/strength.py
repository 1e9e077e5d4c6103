"""Models each build's strength as a Gaussian process, fitted to the leads of the matches played so far.

A match's lead is the difference of the two strengths, plus a slope times the logarithm of the ratio of ships.
"""

from itertools import product
from typing import Any, NamedTuple

import numpy as np

from simulator.model.fields import hurts_hulls
from simulator.model.weapon import Weapon
from simulator.studies.search.quick_matches import SURE, Floats, Outcomes
from simulator.studies.yard.space import Build, Space

# The priors, as standard deviations of a lead.
OF_A_HULL, OF_A_PART, OF_EACH_MORE, OF_FIREPOWER = 2.0, 0.5, 0.3, 0.8
SLOPE, OF_THE_SLOPE = 3.0, 1.0
# The fit takes whichever of these have the highest marginal likelihood.
OF_A_PAIR, MISFITS = (0.08, 0.16, 0.3), (0.15, 0.25, 0.4, 0.6)


class Duel(NamedTuple):
    first: Build
    second: Build
    ships: tuple[int, int] = (1, 1)


def _firepower(space: Space) -> Floats:
    """Returns each column's mean damage at each of a few ranges. Bow and stern guns seldom bear, so they count less."""

    def of(weapon: Weapon, facings: tuple[str, ...], spaces: int) -> float:
        bears = 1.0 if set(facings) - {"bow", "stern"} or not facings else 0.4
        return (
            max(weapon.damage.mean, 0)
            * weapon.count
            * bears
            * (weapon.reach.long >= spaces and hurts_hulls(weapon.damage_type))
            / (1 + weapon.wait)
        )

    fleet = space.yard.fleet
    columns: list[list[tuple[Weapon, tuple[str, ...]]]]
    columns = [[(weapon, weapon.facing) for weapon in design.weapons] for design in fleet.designs]
    columns += [[(part.weapon, (mount,))] if part.weapon else [] for part, mount in space.slots]
    ranges = sorted({weapon.reach.long for guns in columns for weapon, _ in guns})
    power = np.array([[sum(of(*gun, spaces) for gun in guns) for spaces in ranges] for guns in columns])
    return power / max(power.max(initial=0), 1)


class Strength:
    def __init__(self, space: Space) -> None:
        self._space, self._firepower = space, _firepower(space)
        self._played, self._pair, self.slope = np.zeros((0, space.columns), int), OF_A_PAIR[1], SLOPE
        self._weights, self._whitened = np.zeros(0), np.zeros((0, 0))

    def _kernels(self, one: Any, other: Any) -> tuple[Floats, Floats]:
        """Returns two kernels between builds: one for their parts taken singly, and the number of pairs they share."""
        (features, taken), (other_features, other_taken) = self._features(one), self._features(other)
        shared = taken @ other_taken.T
        return features @ other_features.T, shared * (shared - 1) / 2

    def _features(self, rows: Any) -> tuple[Floats, Floats]:
        space, rows = self._space, np.asarray(rows)
        items, power = space.items(rows), np.log(0.2 + rows @ self._firepower)
        taken = (items > 0).astype(float)
        spread = np.where(np.arange(taken.shape[1]) < space.hulls, OF_A_HULL, OF_A_PART)
        power = power * OF_FIREPOWER / np.sqrt(max(power.shape[1], 1))
        return np.c_[taken * spread, OF_EACH_MORE * np.sqrt(rows), OF_EACH_MORE / 2 * rows, power], taken

    def kernel(self, one: Any, other: Any) -> Floats:
        alone, pairs = self._kernels(one, other)
        return alone + self._pair**2 * pairs

    def fit(self, duels: list[Duel], outcomes: Outcomes) -> None:
        builds = {build: at for at, build in enumerate(dict.fromkeys(b for duel in duels for b in duel[:2]))}
        self._played, signs = np.array(list(builds)), np.zeros((len(duels), len(builds)))
        for at, duel in enumerate(duels):
            signs[at, builds[duel.first]] += 1
            signs[at, builds[duel.second]] -= 1
        odds = np.log([duel.ships[0] / duel.ships[1] for duel in duels])
        alone, pairs = (signs @ kernel @ signs.T for kernel in self._kernels(self._played, self._played))
        alone += OF_THE_SLOPE**2 * np.outer(odds, odds)
        # Builds that differ by one part differ little in what the model leaves out.
        unlike = np.clip(np.abs(signs @ self._played).sum(axis=1) / 4, 0.3, 1) / np.maximum(outcomes.weight, 0.02)
        fits = []
        for pair, misfit in product(OF_A_PAIR, MISFITS):
            prior = alone + pair**2 * pairs
            root = np.linalg.inv(np.linalg.cholesky(prior + np.diag(misfit**2 * unlike + 2 / outcomes.n)))
            leads = _uncensored(outcomes.lead, SLOPE * odds, root.T @ root)
            fits.append((round(np.log(root.diagonal()).sum() - ((root @ leads) ** 2).sum() / 2, 6), pair, root, leads))
        _, self._pair, root, leads = max(fits, key=lambda fit: fit[0])
        weights = root.T @ root @ leads
        self._weights, self._whitened = signs.T @ weights, root @ signs
        self.slope = max(SLOPE + OF_THE_SLOPE**2 * float(odds @ weights), 1.0)

    def __call__(self, rows: Any) -> Floats:
        return (self.kernel(rows, self._played) @ self._weights).round(6)

    def covariance(self, rows: Any) -> Floats:
        known = self._whitened @ self.kernel(self._played, rows)
        return self.kernel(rows, rows) - known.T @ known


def _uncensored(leads: Floats, expected: Floats, precision: Floats) -> Floats:
    """Returns the leads less `expected`. A lopsided lead is censored, so it grows to what the other matches predict."""
    sign, least = np.sign(leads), leads - expected
    values = least.copy()
    for _ in range(8):
        from_the_rest = values - precision @ values / precision.diagonal()
        beyond = np.where(np.abs(leads) >= SURE, np.maximum(sign * (from_the_rest - least), 0), 0)
        values = (values + least + sign * beyond) / 2
    return values
