"""The still-ship duel under station, as a designer might write it without the simulator.

Each function returns how many of `n` fights Red wins, and the ships' turns in them all.
"""

import random
from typing import NamedTuple

import numpy as np


class Ship(NamedTuple):
    ac: int
    hull: int
    threshold: int
    guns: int
    to_hit: int
    dice: int
    sides: int


SHIPS = Ship(15, 100, 8, 2, 4, 3, 10), Ship(13, 120, 0, 3, 4, 2, 12)  # as tests/cases/gun_duel.toml


def in_plain_python(n, seed):
    roll, wins, turns = random.Random(seed).randint, 0, 0
    for _ in range(n):
        hulls = [ship.hull for ship in SHIPS]
        while min(hulls) > 0:
            first = roll(0, 1)  # their initiative is equal
            for me in (first, 1 - first):
                if hulls[me] > 0:
                    turns += 1
                    hulls[1 - me] -= sum(_shot(SHIPS[me], SHIPS[1 - me], roll) for _ in range(SHIPS[me].guns))
        wins += hulls[0] > 0
    return wins, turns


def _shot(ship, target, roll):
    d20 = roll(1, 20)
    if d20 == 1 or (d20 < 20 and d20 + ship.to_hit < target.ac):
        return 0
    damage = sum(roll(1, ship.sides) for _ in range(ship.dice * (2 if d20 == 20 else 1)))
    return damage if damage >= target.threshold else 0


def in_numpy(n, seed):
    """All fights at once, a round at a time."""
    dice, wins, turns = np.random.default_rng(seed), 0, 0
    red, blue = (np.full(n, ship.hull, np.int32) for ship in SHIPS)
    while len(red):
        red_first = dice.random(len(red)) < 0.5
        red, blue = red - _volleys(*SHIPS[::-1], dice, len(red)), blue - _volleys(*SHIPS, dice, len(red))
        cut_short = np.where(red_first, blue <= 0, red <= 0)
        turns += 2 * len(red) - cut_short.sum()
        wins += ((blue <= 0) & (red_first | (red > 0))).sum()
        afloat = (red > 0) & (blue > 0)
        red, blue = red[afloat], blue[afloat]
    return wins, turns


def _volleys(ship, target, dice, n):
    d20 = dice.integers(1, 21, (ship.guns, n), np.int32)
    damage = dice.integers(1, ship.sides + 1, (ship.dice, ship.guns, n), np.int32).sum(axis=0, dtype=np.int32)
    critical = d20 == 20
    damage[critical] += dice.integers(1, ship.sides + 1, (ship.dice, critical.sum()), np.int32).sum(axis=0)
    hit = critical | ((d20 > 1) & (d20 + ship.to_hit >= target.ac))
    return (damage * (hit & (damage >= target.threshold))).sum(axis=0)
