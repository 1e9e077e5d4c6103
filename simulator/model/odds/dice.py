"""Works out the exact chances of dice: of a check, of a hit, and of each total."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.core.rulebook import GREATEST, SLACK, chance_of_at_least, multiplied
from simulator.model.dice import NO_DICE, Dice

ADVANTAGE, DISADVANTAGE = 1, -1


def check_chance(bonus: int, dc: int, edge: int = 0) -> float:
    """Returns the chance of passing a check or a save (B1)."""
    return chance_of_at_least(dc - bonus, edge)


def hit_chance(to_hit: int, ac: int, edge: int = 0) -> float:
    """Returns the chance that an attack roll hits. A natural 1 always misses, and a natural 20 always hits (B2)."""
    return chance_of_at_least(min(max(ac - to_hit, 2), 20), edge)


@dataclass(frozen=True)
class Roll:
    """A roll is `scale` times `dice`, plus `extra` (B9). Effects then add to it, and multiply it (X2)."""

    dice: Dice
    scale: int = 1
    extra: Dice = NO_DICE
    added: tuple[tuple[Dice, int], ...] = ()  # each with its own scale
    times: float = 1.0

    @classmethod
    def flat(cls, value: int) -> "Roll":
        return cls(Dice(flat=value))

    @property
    def parts(self) -> tuple[tuple[Dice, int], ...]:
        return (self.dice, self.scale), (self.extra, 1), *self.added

    @property
    def critical(self) -> "Roll":
        added = tuple((dice.times(2), scale) for dice, scale in self.added)
        return replace(self, dice=self.dice.times(2), extra=self.extra.times(2), added=added)

    @property
    def most(self) -> int:
        return multiplied(sum(scale * dice.most for dice, scale in self.parts), self.times)

    @property
    def least(self) -> int:
        return multiplied(-sum(scale * dice.times(-1, -1).most for dice, scale in self.parts), self.times)

    @property
    def mean(self) -> float:
        return sum(scale * dice.mean for dice, scale in self.parts) * self.times

    @property
    def usual(self) -> int:
        """Returns the mean, rounded down."""
        return multiplied(1, self.mean)


@lru_cache(maxsize=64)
def distribution(roll: Roll) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """Returns each total and its chance. The ways are counted in whole numbers, so every processor gets the same."""
    terms = [(scale * times, count, sides) for dice, scale in roll.parts for count, sides, times in dice.terms]
    ways, least, step = np.ones(1, np.int64), replace(roll, times=1.0).least, 0  # each total is `step` above the last
    for stride, count, sides in sorted(terms, reverse=True):
        finer = math.gcd(step, stride)
        spread = np.zeros((len(ways) - 1) * step // finer + 1, np.int64)
        spread[:: step // finer or 1] = ways
        ways, step = spread, finer
        for _ in range(abs(count)):
            ways, skipped = _with_die(ways, sides, stride // step)
            least += skipped * step
    totals = (least + step * np.arange(len(ways))) * roll.times + SLACK
    return np.floor(totals.clip(-GREATEST, GREATEST)).astype(np.int64), ways / ways.sum()


def _with_die(ways: NDArray[np.int64], sides: int, stride: int) -> tuple[NDArray[np.int64], int]:
    """Returns the ways after one more die, and how many of the lowest totals were dropped.

    Past 2⁶² ways in all, which is some twenty dice, the counts are halved and totals that are left with none go.
    """
    excess = max((int(ways.sum()) * sides).bit_length() - 62, 0)
    rows = np.zeros((-(-len(ways) // stride) + 2 * sides - 1, stride), np.int64)
    rows[sides:].ravel()[: len(ways)] = (ways + (1 << excess >> 1)) >> excess
    running = rows.cumsum(axis=0)
    ways = (running[sides:] - running[:-sides]).ravel()
    first, last = np.flatnonzero(ways)[[0, -1]]
    return ways[first : last + 1], int(first)


def outcomes(roll: Roll) -> list[tuple[int, float]]:
    """Returns the totals that can happen, with their chances, for a roll that has few."""
    return [(int(total), float(chance)) for total, chance in zip(*distribution(roll), strict=True) if chance > 1e-14]


def snapped(odds: float) -> float:
    """Returns odds to 32 bits. A captain's choice between near equals would otherwise hang on the last bit."""
    fraction, exponent = math.frexp(odds)
    # The odd offset keeps the point of rounding away from the fractions that dice give.
    return math.ldexp(math.floor(fraction * 2**32 + 0.381966), exponent - 32)


class Through(NamedTuple):
    """Holds the chance that a roll's damage reaches a threshold, and the mean damage that gets through (B8)."""

    chance: float
    mean: float


@lru_cache(maxsize=65536)
def through(damage: Roll, least: int = 1, halved: bool = False) -> Through:
    totals, chances = distribution(damage)
    totals = totals // 2 if halved else totals
    counted = totals >= least
    return Through(math.fsum(chances[counted]), math.fsum((totals * chances)[counted]))


def mean_damage(damage: Roll, least: int = 1, halved: bool = False) -> float:
    return through(damage, least, halved).mean


class AttackOdds(NamedTuple):
    """Holds the chances and the mean damage of one attack roll."""

    hits: float
    hurts: float  # the chance that it does damage
    criticals: float  # and that it does so on a natural 20
    damage: float  # on average, misses included


@dataclass(frozen=True)
class AttackRoll:
    to_hit: Roll
    ac: Roll
    damage: Roll
    on_a_twenty: Roll
    leasts: tuple[tuple[int, float], ...] = ((1, 1.0),)  # the smallest hit that counts, with the chance of each
    edge: int = 0
    saves: float | None = None  # for one that is not rolled, the chance that its damage is halved

    @property
    def odds(self) -> AttackOdds:
        return _odds_of(self)


@lru_cache(maxsize=16384)
def _odds_of(attack: AttackRoll) -> AttackOdds:
    if attack.saves is not None:
        ways = product(attack.leasts, ((False, 1 - attack.saves), (True, attack.saves)))
        each = [odds * share * np.array(through(attack.damage, least, half)) for (least, odds), (half, share) in ways]
        hurts, mean = np.sum(each, axis=0).tolist()
        return AttackOdds(1.0, hurts, 0.0, mean)
    bonuses, armours = (np.array(outcomes(roll)).T for roll in (attack.to_hit, attack.ac))
    faces = np.subtract.outer(armours[0], bonuses[0]).clip(2, 20).astype(int)
    weights = np.bincount(faces.ravel(), np.outer(armours[1], bonuses[1]).ravel())
    hits = sum(float(weights[face]) * hit_chance(0, int(face), attack.edge) for face in np.flatnonzero(weights))
    twenty = chance_of_at_least(20, attack.edge)
    plain, critical = (
        share * np.sum([chance * np.array(through(damage, least)) for least, chance in attack.leasts], axis=0)
        for damage, share in ((attack.damage, hits - twenty), (attack.on_a_twenty, twenty))
    )
    return AttackOdds(hits, float(plain[0] + critical[0]), float(critical[0]), float(plain[1] + critical[1]))
