"""Turns a brief into the matches to play, and the aims that their figures must meet."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import combinations, pairwise, product
from typing import NamedTuple

import numpy as np

from simulator.common.mistakes import InputError, Mistakes
from simulator.common.words import possessive
from simulator.files.brief import Brief
from simulator.files.brief_blocks import AimBlock
from simulator.model.scenario import Scenario
from simulator.results.party import DIFFICULTIES, Party
from simulator.results.statistics import Estimate, average
from simulator.results.tally import Tally


class Figure(IntEnum):
    """These are the figures of a match that an aim can be about."""

    SCORE = 0
    ROUNDS = 1
    DRAWS = 2
    HARDNESS = 3  # up to 1 for an easy fight, 2 for a medium one and 3 for a hard one


class Match(NamedTuple):
    """A match is a duel or a fight of the brief, seen from one side."""

    scenario: Scenario
    side: int
    title: str

    def figures(self, tally: Tally) -> list[Estimate]:
        """Returns each `Figure` of these fights."""
        party = Party(self.scenario, tally)
        wins, deaths, losses = party.win_rate, party.death_rate, party.ship_loss_rate
        risks = np.array([1 - np.array(wins)[[0, 2, 1]], deaths, losses], float)
        return [tally.score(self.side), tally.mean_rounds, tally.draw_rate, Estimate(*_hardness(risks))]


def _hardness(risks: np.ndarray) -> np.ndarray:
    """Returns a continuous figure whose whole steps are the bars of difficulty (E6), from rates of defeat and loss."""
    bars = np.array([(1 - bar.least_wins, *bar[1:]) for bar in DIFFICULTIES.values()]).T
    steps = [np.interp(np.sqrt(own), np.sqrt([0, *bar]), range(5)) for own, bar in zip(risks, bars, strict=True)]
    return np.max(steps, axis=0)


@dataclass(frozen=True)
class Aim:
    """An aim is a range for one figure: its mean over some matches or, for draws, its greatest."""

    name: str
    figure: Figure
    matches: tuple[int, ...]
    low: float
    high: float
    is_reversed: bool = False  # whether the score is that of a duel's other side

    def measured(self, figures: Sequence[Sequence[Estimate]]) -> Estimate:
        own = [figures[match][self.figure] for match in self.matches]
        found = Estimate(*np.max(own, axis=0)) if self.figure == Figure.DRAWS or len(own) == 1 else average(own)
        found = Estimate(1 - found.value, 1 - found.high, 1 - found.low) if self.is_reversed else found
        return Estimate(*map(float, found))

    def allows(self, value: float) -> bool:
        return self.low <= round(value, 12) <= self.high


def matches_and_aims(brief: Brief) -> tuple[list[Match], list[Aim]]:
    """Returns the brief's matches, each once, and its aims in the order in which it gives them."""
    lister, found = _Lister(brief), Mistakes(brief.source)
    aims = [aim for fleet in brief.fleets for aim in lister.of_tiers(fleet)]
    for number, (block, settings) in enumerate(zip(brief.file.aims, brief.settings, strict=True), 1):
        with found.noting(f"aim {number}"):
            aims += [aim for setting in settings for aim in lister.of_block(block, setting)]
    found.check()
    aims += [aim for fleet in brief.fleets for aim in lister.of_rounds(fleet)]
    aims += lister.of_draws()
    return list(lister.matches), list(dict.fromkeys(aims))


class _Lister:
    """This lists aims, and numbers each match as it is first needed."""

    def __init__(self, brief: Brief) -> None:
        self.brief, self.matches = brief, dict[Match, int]()
        played = [*brief.fleets, *(each for own in brief.settings for each in own)]
        self._has_one_ruleset = len({scenario.edition.name for scenario in played}) == 1

    def _under(self, scenario: Scenario) -> str:
        return "" if self._has_one_ruleset else f", under {scenario.edition.name}"

    def _number(self, match: Match) -> int:
        return self.matches.setdefault(match, len(self.matches))

    def _duel(self, fleet: Scenario, ship: str, other: str) -> int:
        duel = fleet.duel_of(*sorted(map(fleet.side_of, (ship, other))))
        return self._number(Match(duel, 0, " against ".join(duel.sides) + self._under(fleet)))

    def _score(self, fleet: Scenario, ship: str, other: str, span: tuple[float, float], name: str | None = None) -> Aim:
        name = f"{name or f'{fleet.find(ship).name} against {fleet.find(other).name}'}{self._under(fleet)}"
        is_reversed = fleet.side_of(ship) > fleet.side_of(other)
        return Aim(name, Figure.SCORE, (self._duel(fleet, ship, other),), *span, is_reversed)

    def of_tiers(self, fleet: Scenario) -> Iterator[Aim]:
        file = self.brief.file
        for below, tier in pairwise([(), *file.tiers]):
            yield from (self._score(fleet, *pair, file.within_tier) for pair in combinations(tier, 2))
            yield from (self._score(fleet, *pair, file.next_tier) for pair in product(tier, below))

    def of_block(self, block: AimBlock, setting: Scenario) -> Iterator[Aim]:
        under = self._under(setting)
        for other in block.against:
            assert block.ship
            pair = f"{setting.find(block.ship).name} against {setting.find(other).name}"
            name = block.name and (f"{block.name}: {pair}" if block.against[1:] else block.name)
            if block.score:
                yield self._score(setting, block.ship, other, block.score, name)
            if block.rounds:
                duel = self._duel(setting, block.ship, other)
                yield Aim(f"Rounds of {name or pair}{under}", Figure.ROUNDS, (duel,), *block.rounds)
        if block.fight is None:
            return
        side = setting.find(block.side).side if block.side else setting.party or setting.sides[0]
        if block.difficulty and setting.party not in (None, side):
            raise InputError(f"a difficulty is for the side with the players, which is {setting.party}.")
        if block.difficulty and not setting.party:  # a fight with no players is rated for its first side
            cast = sorted(setting.combatants, key=lambda combatant: combatant.side != side)
            setting = setting.model_copy(update={"combatants": tuple(cast)})
        fight = (self._number(Match(setting, setting.sides.index(side), f"{block.fight}{under}")),)
        name = f"{block.name or f'{side} in {block.fight}'}{under}"
        if block.score:
            yield Aim(name, Figure.SCORE, fight, *block.score)
        if block.difficulty:
            step = list(DIFFICULTIES).index(block.difficulty)
            name = f"Difficulty for {name}" if block.score else name
            yield Aim(name, Figure.HARDNESS, fight, step + 1e-9 if step else -math.inf, step + 1)
        if block.rounds:
            yield Aim(f"Rounds of {block.name or block.fight}{under}", Figure.ROUNDS, fight, *block.rounds)

    def of_rounds(self, fleet: Scenario) -> Iterator[Aim]:
        designs, span = self.brief.designs, self.brief.file.rounds
        if span and len(designs) < 2:
            raise InputError(
                f"{self.brief.source}: rounds is about duels, and needs two designs. Put it in an [[aim]]."
            )
        for ship in designs if span else ():
            duels = tuple(self._duel(fleet, ship, other) for other in designs if other != ship)
            yield Aim(f"{possessive(ship)} rounds{self._under(fleet)}", Figure.ROUNDS, duels, *span or ())

    def of_draws(self) -> list[Aim]:
        if (most := self.brief.file.draws) is None:
            return []
        for fleet, pair in product(self.brief.fleets, combinations(self.brief.designs, 2)):
            self._duel(fleet, *pair)
        return [Aim("Draws", Figure.DRAWS, tuple(self.matches.values()), 0, most)] * bool(self.matches)
