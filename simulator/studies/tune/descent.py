"""Finds the fleet that the surrogate likes best, by block coordinate descent: each ship in turn tries many edits."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from simulator.runs.context import current_context
from simulator.studies.search.quick_matches import Floats
from simulator.studies.tune.objective import Objective
from simulator.studies.tune.problem import Point
from simulator.studies.tune.surrogate import Places, Surrogate

CANDIDATES = 160  # for a ship at a time
MOST_SWEEPS = 12
# From the roster as it stands the aims are made stricter by degrees, so that the cheapest edits are taken first.
LAXEST, DEGREES = 0.005, 9
# For leaving the best fleet played: by the step, and by the match. Adapted captains would have to learn it again.
OF_A_STRIDE, OF_A_REPLAY = 0.08, (0.04, 0.04, 0.6)  # the second is by level


@dataclass
class Descent:
    objective: Objective
    surrogate: Surrogate
    level: int  # of the captains whom it is for
    rng: np.random.Generator

    def figures(self, points: Iterable[Point]) -> tuple[Places, Floats]:
        places = np.array(list(points), int)
        return places, self.surrogate.predict(places, self.level, range(len(self.objective.problem.matches)))

    def weight(self, *points: Point) -> Floats:
        return self.objective.weight(*self.figures(points))

    def worst(self, point: Point) -> float:
        return float(self.objective.worst(*self.figures([point]))[0])

    def within_bounds(self, point: Point) -> Point:
        return tuple(min(max(at, own[0]), own[-1]) for at, own in zip(point, self.objective.allowed, strict=True))

    def proposal(self, best: Point, caution: float = 1.0, restarts: int = 1) -> Point:
        """Returns the fleet to play next. With more `caution` it stays nearer to the `best` that was played."""
        unedited = self.within_bounds(self.objective.problem.as_it_stands)
        by_degrees = np.geomspace(LAXEST / self.objective.strictness, 1, DEGREES, endpoint=False)
        ends = [self._descend(self.within_bounds(best), (), best, caution)]
        ends += [self._descend(unedited, by_degrees, best, caution) for _ in range(restarts)]
        places = np.array(ends)
        return ends[int((self.weight(*ends) + caution * self._distance(places, best)).round(6).argmin())]

    def gamble(self, best: Point) -> Point:
        """Returns the proposal for a surrogate drawn by lot (Thompson sampling), to try what is still unsure."""
        return replace(self, surrogate=self.surrogate.drawn(self.rng)).proposal(best, caution=0.3)

    @cached_property
    def _ships(self) -> list[tuple[list[int], list[int]]]:
        """Returns each ship's dials, and the matches that they touch."""
        problem = self.objective.problem
        dials = ([at for at, dial in enumerate(problem.dials) if dial.ship == ship] for ship in problem.brief.ships)
        return [(own, [at for at, its in enumerate(problem.dials_in) if {*its} & {*own}]) for own in dials if own]

    def _distance(self, places: Places, best: Point) -> Floats:
        dials = self.objective.problem.dials
        steps = sum(np.abs(dial.offsets[places[:, at]] - dial.offsets[best[at]]) for at, dial in enumerate(dials))
        replays = ((places != best) @ self.objective.problem.touches).sum(axis=1)
        price = OF_A_REPLAY[self.level] * self.objective.strictness
        return np.asarray(OF_A_STRIDE * steps + price * replays)

    def _descend(self, start: Point, strictness: Iterable[float], best: Point, caution: float) -> Point:
        (place,), (figures,), idle = *self.figures([start]), 0
        for strict in (*strictness, *[1.0] * MOST_SWEEPS):
            current_context().check()
            before = place
            for ship in self.rng.permutation(len(self._ships)):
                dials, matches = self._ships[ship]
                places = self._candidates(place, dials, best)
                all_figures = np.repeat(figures[None], len(places), axis=0)
                all_figures[:, matches] = self.surrogate.predict(places, self.level, matches)
                weights = self.objective.weight(places, all_figures, strict) + caution * self._distance(places, best)
                chosen = weights.round(6).argmin()
                place, figures = places[chosen], all_figures[chosen]
            idle = (idle + 1) * (strict == 1 and bool((place == before).all()))
            if idle == 2:
                break
        return tuple(place.tolist())

    def _candidates(self, place: np.ndarray, dials: list[int], best: Point) -> Places:
        """Returns the fleet itself, and others with one ship edited. Half keep her about as strong as she is."""
        rng, problem = self.rng, self.objective.problem
        places, strides = np.repeat(place[None], CANDIDATES, axis=0), rng.choice([0.3, 1.0, 3.0], CANDIDATES)
        for dial in dials:
            allowed, own = self.objective.allowed[dial], places[:, dial]
            moves = [own, self._stepped(dial, own, strides), own + rng.choice([-1, 1], CANDIDATES)]
            moves += [np.full(CANDIDATES, known) for known in (problem.dials[dial].now, best[dial])]
            kept = 1 - 1.5 / (len(dials) + 1.5)
            chances = [kept * 0.7, *np.array([0.5, 0.2, 0.2, 0.1]) * (1 - kept * 0.7)]
            places[:, dial] = np.choose(rng.choice(5, CANDIDATES, p=chances), moves).clip(allowed[0], allowed[-1])
        strengths = {dial: self.surrogate.strengths[dial].sum(axis=1) for dial in dials}
        gained = sum(strengths[dial][places[:, dial]] - strengths[dial][place[dial]] for dial in dials)
        gained += rng.normal(0, 0.02, CANDIDATES)
        makes_up = rng.choice([*dials, *[-1] * len(dials)], CANDIDATES)
        for dial in dials:
            rows, allowed = np.flatnonzero(makes_up == dial), self.objective.allowed[dial]
            wanted = strengths[dial][places[rows, dial]] - gained[rows]
            places[rows, dial] = allowed[0] + np.abs(strengths[dial][allowed] - wanted[:, None]).argmin(axis=1)
        places[0] = place
        return places

    def _stepped(self, dial: int, places: np.ndarray, strides: Floats) -> np.ndarray:
        offsets, allowed = self.objective.problem.dials[dial].offsets, self.objective.allowed[dial]
        wanted = offsets[places] + self.rng.normal(0, strides)
        return np.interp(wanted, offsets[allowed], allowed).round().astype(int)
