"""Models each match's figures as a Gaussian process over its dials, fitted to the times that it has been played.

The prior mean comes from the exact odds: how long each side would last under the other's fire. So one match played
is enough to aim the next. Each better kind of captain adds a process of its own, for what it does differently.
"""

from collections.abc import Sequence
from contextlib import suppress
from copy import copy

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri

from simulator.common.mistakes import InputError
from simulator.model.edits.addresses import changed_ship
from simulator.model.odds.combat import Odds
from simulator.model.scenario import Scenario
from simulator.model.ship import Design
from simulator.results.statistics import Estimate, Z
from simulator.studies.search.quick_matches import Floats
from simulator.studies.tune.aims import Figure
from simulator.studies.tune.dials import Dial
from simulator.studies.tune.problem import Point, Problem

Places = NDArray[np.int64]  # by fleet and dial

RAREST = 0.002  # a rate beyond which a match says only that it is lopsided
SAMPLED = 9  # figures of a dial for which the exact odds are worked out
OF_ANOTHER_STAT = 0.04  # what a step is expected to add to a ship's advantage, if it changes no exact odds

# The priors, by `Figure`, on the scale of `linked`. Advantage and length are logarithms of times to sink.
BY_ADVANTAGE, BY_LENGTH = np.array([1.9, 0, 0, -3.0]), np.array([0, 0.9, 1.2, 0])
SCALES = np.array([1, 0.8, 1.2, 1.8])
# Standard deviations for a score: under the first captains, and of what the second kind changes.
LEVEL, SLOPES, OF_A_STEP, CURVE = (3.0, 0.4), (0.6, 0.25), (0.025, 0.015), (0.2, 0.1)
REACH = 9.0  # steps of the dials, over which the curve holds
CHANGED = np.array([0, 1, 1.2])  # by level, the variance of all changes so far, as a share of the second kind's
ROUGHNESS = np.array([0.02, 0.14, 0.03])  # by level, what no smooth model can follow


def linked(figure: int, value: float | Floats) -> Floats:
    """Returns a figure on the scale on which edits roughly add up."""
    if figure == Figure.HARDNESS:
        return np.asarray(value, float)
    return np.log(np.maximum(value, 0.5)) if figure == Figure.ROUNDS else ndtri(np.clip(value, RAREST, 1 - RAREST))


def _fire(odds: Odds, ship: Design, target: Design) -> float:
    """Returns about the damage that a ship does in a round. Bow and stern guns seldom bear, so they count less."""
    gunner = max(odds.station_hands(ship), key=lambda crew: odds.gunnery(ship, crew), default=None)
    return 0.5 + sum(
        odds.shot(ship, weapon, gunner, target)
        * weapon.count
        * (0.4 if weapon.facing and set(weapon.facing) <= {"bow", "stern"} else 1)
        / (1 + weapon.wait)
        for weapon in ship.weapons
    )


def _defence_and_offence(dial: Dial, scenario: Scenario, own: int, enemies: Sequence[Design]) -> Floats:
    """Returns, by figure, what the dial adds to the logarithms of her time to sink and of her fire."""
    odds, combatant, found = scenario.odds, scenario.combatants[own], {}
    for place in {dial.now, *np.linspace(0, len(dial.figures) - 1, SAMPLED).round().astype(int).tolist()}:
        with suppress(InputError):
            ship = changed_ship(combatant.ship, scenario.ruleset, dial.knob.stat, dial.figures[place])
            design = scenario.design_of(combatant.model_copy(update={"ship": ship}))
            taken, given = np.log([[_fire(odds, enemy, design), _fire(odds, design, enemy)] for enemy in enemies]).T
            found[place] = np.log(design.hull) - taken.mean(), given.mean()
    places, offsets = sorted(found), dial.offsets
    logs = np.array([found[place] for place in places]) - found[dial.now]
    if not logs.any():
        return np.outer(offsets, [0.5, 0.5]) * OF_ANOTHER_STAT * (-1 if dial.knob.weakens else 1)
    return np.column_stack([np.interp(offsets, offsets[places], column) for column in logs.T])


class Surrogate:
    def __init__(self, problem: Problem) -> None:
        self._problem = problem
        self.strengths = [self._strength_of(number) for number in range(len(problem.dials))]
        self._processes = [_Process(self._effects_in(match)) for match in range(len(problem.matches))]

    def _strength_of(self, number: int) -> Floats:
        """Returns `_defence_and_offence` for a dial, against a few of the enemies that its ship meets."""
        problem, dial = self._problem, self._problem.dials[number]
        met = [match.scenario for match, own in zip(problem.matches, problem.dials_in, strict=True) if number in own]
        if not met:
            return np.zeros((len(dial.figures), 2))
        met = [scenario for scenario in met if scenario.ruleset == met[0].ruleset][:4]
        own = [problem.brief.sailing(scenario, dial.ship)[0] for scenario in met]
        enemies = [
            next(scenario.design_of(c) for c in scenario.combatants if c.side != combatant.side)
            for scenario, combatant in zip(met, own, strict=True)
        ]
        return _defence_and_offence(dial, met[0], met[0].combatants.index(own[0]), enemies)

    def _effects_in(self, number: int) -> list[Floats]:
        """Returns, for each of a match's dials and each figure: its advantage, its length and its offset."""
        problem, effects = self._problem, []
        scenario, side, _ = problem.matches[number]
        is_ours = np.array([combatant.side == scenario.sides[side] for combatant in scenario.combatants])
        for dial in problem.dials_in[number]:
            sailing = [c.name for c in problem.brief.sailing(scenario, problem.dials[dial].ship)]
            sails = np.isin([combatant.name for combatant in scenario.combatants], sailing)
            ours, theirs, (defence, offence) = sails[is_ours].mean(), sails[~is_ours].mean(), self.strengths[dial].T
            advantage, length = (ours - theirs) * (defence + offence), (ours + theirs) * (defence - offence) / 2
            effects.append(np.column_stack([advantage, length, problem.dials[dial].offsets]))
        return effects

    def learn(self, match: int, point: Point, level: int, figures: Sequence[Estimate], is_judged: bool = False) -> None:
        """Adds a match that was played. `level` counts the kinds of captain, from 0 for the quickest.

        A match that `is_judged` would have the same captains again, so its figures stand as they were found.
        """
        value, low, high = np.transpose([linked(figure, np.array(figures[figure], float)) for figure in Figure])
        error = np.nan_to_num((high - low) / 2 / Z, nan=1.0) / SCALES
        error[Figure.SCORE] += 0.5 * (abs(value[Figure.SCORE]) >= -ndtri(RAREST) - 1e-9)
        places = self._problem.part_of(point, match)
        self._processes[match].learn(np.array([places], int), level, value, error)
        self._processes[match].judged |= {places: value} if is_judged else {}

    def drawn(self, rng: np.random.Generator) -> "Surrogate":
        """Returns a surrogate whose slopes are drawn by lot from what the matches played leave possible."""
        sample = copy(self)
        sample._processes = [process.drawn(rng) for process in self._processes]
        return sample

    def predict(self, places: Places, level: int, matches: Sequence[int]) -> Floats:
        """Returns the linked figures by fleet, match and `Figure`."""
        own = (self._processes[match].predict(places[:, self._problem.dials_in[match]], level) for match in matches)
        return np.stack(list(own), axis=1) if len(matches) else np.zeros((len(places), 0, len(Figure)))


class _Process:
    """This is the Gaussian process of one match. Its figures share a kernel, each at its own scale."""

    def __init__(self, effects: list[Floats]) -> None:
        self._effects, self.judged = effects, dict[Point, Floats]()
        self._inputs, self._levels = np.zeros((0, 2 + len(effects))), np.zeros(0, int)
        self._values, self._errors, self._weights = (np.zeros((0, len(Figure))) for _ in range(3))
        self._slopes = np.vstack([BY_ADVANTAGE, BY_LENGTH, np.zeros((len(effects), len(Figure)))])  # of the prior mean

    def _inputs_for(self, places: Places) -> Floats:
        """Returns each fleet's advantage and length, followed by the offset of each dial."""
        inputs = np.zeros((len(places), 2 + len(self._effects)))
        for column, effect in enumerate(self._effects):
            own = effect[places[:, column]]
            inputs[:, :2] += own[:, :2]
            inputs[:, 2 + column] = own[:, 2]
        return inputs

    def _kernel(self, inputs: Floats, levels: NDArray[np.int64] | int) -> Floats:
        """Returns the covariance of these fleets with those played. They share the processes up to the lower level."""
        slopes, steps = inputs[:, :2] @ self._inputs[:, :2].T, inputs[:, 2:] @ self._inputs[:, 2:].T
        squares = (inputs[:, 2:] ** 2).sum(axis=1)[:, None] + (self._inputs[:, 2:] ** 2).sum(axis=1) - 2 * steps
        apart = np.sqrt(3 * np.maximum(squares, 0)) / REACH
        later, parts = CHANGED[np.minimum(levels, self._levels)], (1.0, slopes, steps, (1 + apart) * np.exp(-apart))
        priors = LEVEL, SLOPES, OF_A_STEP, CURVE
        terms = ((first**2 + later * each**2) * part for (first, each), part in zip(priors, parts, strict=True))
        return np.asarray(sum(terms))

    def learn(self, places: Places, level: int, values: Floats, errors: Floats) -> None:
        self._inputs, self._levels = np.vstack([self._inputs, self._inputs_for(places)]), np.append(self._levels, level)
        self._values, self._errors = np.vstack([self._values, values]), np.vstack([self._errors, errors])
        self._fit()

    def _fit(self) -> None:
        prior = self._kernel(self._inputs, self._levels[:, None])
        columns = zip(self._errors.T, (self._values - self._inputs @ self._slopes).T, strict=True)
        self._weights = np.column_stack(
            [np.linalg.solve(prior + np.diag(error**2 + ROUGHNESS[self._levels] ** 2), rest) for error, rest in columns]
        )

    def drawn(self, rng: np.random.Generator) -> "_Process":
        sample, spreads = copy(self), np.array([SLOPES[0]] * 2 + [OF_A_STEP[0]] * len(self._effects))
        sample._slopes = self._slopes + rng.normal(0, np.outer(spreads, SCALES))
        sample._fit()
        return sample

    def predict(self, places: Places, level: int) -> Floats:
        inputs = self._inputs_for(places)
        figures = inputs @ self._slopes + self._kernel(inputs, level) @ self._weights
        for known, values in self.judged.items():
            figures[(places == known).all(axis=1)] = values
        return figures.round(6)
