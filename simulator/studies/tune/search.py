"""Searches for fleets that meet a brief: it plays what the surrogate proposes, and judges the best on fresh dice.

Where the captains learn, the search climbs three levels: `admiral`, one captain who adapts briefly, and the whole panel
once it has adapted. Only the last is ever reported.
"""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from simulator.model.scenario import Scenario
from simulator.runs.precision import fresh_seed
from simulator.runs.workers import Work, play
from simulator.studies.search.quick_matches import quick
from simulator.studies.tune.descent import Descent
from simulator.studies.tune.judging import Judge, Judgement
from simulator.studies.tune.objective import Objective
from simulator.studies.tune.problem import Point
from simulator.studies.tune.surrogate import Surrogate

QUICK, BRIEF, ADAPTED = range(3)
ROUNDS_ALONE, GAMBLES = 30, 6  # proposals where no captain learns; and how many may be drawn by lot
ROUNDS = {QUICK: 8, ADAPTED: 6}  # and at a time, where they do
GLANCES, SPELLS = 2, 3  # the edited fleets that the second level plays, and how long it adapts
ROUGH, FINE = 300, 1500  # fights of a duel
FAR = 4.0  # units of a miss, past which rough figures will do
SAFE, STRICTEST = 0.5, 9  # units inside its range at which an aim will do; and the most that misses are multiplied by
DOUBT = {QUICK: 1.5, BRIEF: 8.0}  # units by which a level may be wrong about the fleet's own captains
MOST_JUDGED, MOST_SOLUTIONS = 7, 3
# The search counts its work and never times it, so that it gives one answer everywhere. These are by the match.
AT_LEVEL, AN_ADAPTATION, A_READAPTATION, BUDGET = (0, 2.2, 0.5), 12, 2, 36
FEWEST_BUDGETED = 10  # matches
STAGES = 30


class Search:
    def __init__(self, judge: Judge, seed: int, next_stage: Callable[[], object]) -> None:
        self.judge, self.problem, self.seed, self._next_stage = judge, judge.problem, seed, next_stage
        self.objective, self.surrogate = Objective.of(self.problem), Surrogate(self.problem)
        self.rng = np.random.default_rng(seed)
        self.top = ADAPTED if any(match.scenario.has_learners for match in self.problem.matches) else QUICK
        self.judged: list[Judgement] = []
        self.fights = 0
        self._played = Counter[tuple[int, Point, int]]()  # fights, by match, the places of its dials and level
        self._adapted, self._basis = set[tuple[int, Point]](), self.problem.as_it_stands
        self._left: float = BUDGET * max(len(self.problem.matches), FEWEST_BUDGETED)

    def solutions(self) -> list[Judgement]:
        """Returns up to three unlike fleets that meet the brief, the smallest edits first; or else the nearest."""
        found = [self.first_solution()]
        for _ in range(MOST_SOLUTIONS if found[0].is_met and self.problem.turned(found[0].point) else 0):
            if len(found) < MOST_SOLUTIONS and (other := self._another(found)):
                found.append(other)
        return sorted(found, key=lambda each: (each.is_variant, self.problem.size_of(each.point)))

    def first_solution(self) -> Judgement:
        best, level = self.descent(QUICK).within_bounds(self.problem.as_it_stands), min(self.top, BRIEF)
        self._play(best, level, ROUGH)
        if self.descent(level).worst(best) > DOUBT[level]:
            best = self.improve(best, QUICK, self.objective, level)
            for _ in range(GLANCES * level):
                self._play(best, BRIEF, FINE)
                best, played = self.improve(best, QUICK, self.objective, BRIEF), best
                if self.descent(BRIEF).worst(played) < FAR / 2:
                    break
        judgement = self._judged(best)
        while self._can_go_on() and (not judgement.is_met or self._may_shrink(best)):
            best = self.improve(best, self.top, self.objective)
            is_plain = self._affords(self._to_adapt(best), AN_ADAPTATION)
            if not self._is_promising(best) or (not is_plain and any(each.is_met for each in self.judged)):
                break
            judgement = self._judged(best, None if is_plain else self._basis)
        return min(self.judged, key=self._rank)

    def _can_go_on(self) -> bool:
        return len(self.judged) < MOST_JUDGED and self._affords(len(self.problem.matches) / 2, A_READAPTATION)

    def _rank(self, judgement: Judgement) -> tuple[bool, float]:
        point = judgement.point
        weight = self.problem.size_of(point) if judgement.is_met else self.descent(self.top).weight(point)[0]
        return not judgement.is_met, round(weight, 6)

    def _may_shrink(self, point: Point) -> bool:
        size = self.problem.size_of(point)
        return bool(size) and self.problem.size_of(self.descent(self.top).proposal(point)) < 0.75 * size - 0.5

    def _is_promising(self, point: Point) -> bool:
        """Returns whether a fleet may well be better than the best that has been judged."""
        best, descent = min(self.judged, key=self._rank), self.descent(self.top)
        if any(point == each.point for each in self.judged):
            return False
        if descent.worst(point) < 0:
            return not best.is_met or self.problem.size_of(point) < self.problem.size_of(best.point)
        return not best.is_met and (descent.worst(point) < 1 or np.divide(*descent.weight(point, best.point)) < 0.75)

    def _another(self, found: list[Judgement]) -> Judgement | None:
        """Returns a solution that shuns the largest edits of those found, if there is one that is unlike them all."""
        problem, first, matches = self.problem, found[0].point, len(self.problem.matches)
        sizes = np.array(
            [[dial.sizes[at] for dial, at in zip(problem.dials, each.point, strict=True)] for each in found]
        )
        large = sizes >= sizes.max(axis=1, keepdims=True) * self.rng.uniform(0.3, 1)
        objective = replace(self.objective, shunned=np.flatnonzero(large.any(axis=0)).tolist())
        descent, self._basis = replace(self.descent(self.top), objective=objective), first

        def will_do(point: Point) -> bool:
            is_small = problem.size_of(point) < 2.5 * problem.size_of(first) + 3
            return is_small and descent.worst(point) < 0 and all(self._are_unlike(point, each.point) for each in found)

        if not self._affords(matches, A_READAPTATION + 2) or not will_do(point := descent.proposal(first, 0)):
            return None
        if not will_do(point := self.improve(point, self.top, objective)):
            return None
        judgement = self._judged(point, None if self._affords(self._to_adapt(point), AN_ADAPTATION) else first)
        return judgement if judgement.is_met else None

    def _are_unlike(self, one: Point, other: Point) -> bool:
        dials = zip(self.problem.dials, one, other, strict=True)
        apart = sum(abs(dial.offsets[own] - dial.offsets[its]) for dial, own, its in dials)
        edited = ({dial for dial, _ in self.problem.turned(point)} for point in (one, other))
        return next(edited) != next(edited) and apart > 0.6 * max(map(self.problem.size_of, (one, other)))

    def descent(self, level: int) -> Descent:
        return Descent(self.objective, self.surrogate, level, self.rng)

    def improve(self, start: Point, level: int, objective: Objective, meant: int = QUICK) -> Point:
        """Returns the best fleet played, after playing each proposal until none promises more.

        It plays at `level`, and aims by what it expects of that level or of a higher one that is `meant`.
        """
        descent, tried = replace(self.descent(max(level, meant)), objective=objective), [start]
        gambles = GAMBLES

        def best_tried() -> Point:
            return tried[int(descent.weight(*tried).round(6).argmin())]

        self._play(start, level, ROUGH)
        while len(tried) <= (ROUNDS[level] if self.top else ROUNDS_ALONE):
            proposal = descent.proposal(best := best_tried())
            now, then = descent.weight(best, proposal)
            worst, strictness = descent.worst(best), descent.objective.strictness
            if now - then < 0.3 * strictness + (0.04 if worst < 0 else 0.15) * now:
                if worst < FAR and self._play(best, level, FINE):
                    continue
                if worst < -SAFE or (worst < 0 and strictness >= STRICTEST) or not gambles:
                    break
                if strictness < STRICTEST:
                    descent = self._stricter(descent)
                    continue
                proposal, gambles = descent.gamble(best), gambles - 1
            self._play(proposal, level, ROUGH if worst > FAR else FINE)
            tried.append(proposal)
            self._next_stage()
        return best_tried()

    def _stricter(self, descent: Descent) -> Descent:
        """Makes misses weigh more from now on. To meet the brief comes first, and small edits second."""
        strictness = 3 * descent.objective.strictness
        self.objective = replace(self.objective, strictness=max(strictness, self.objective.strictness))
        return replace(descent, objective=replace(descent.objective, strictness=strictness))

    def _play(self, point: Point, level: int, n: int) -> bool:
        """Brings each match of a fleet up to n fights. Returns whether any had fewer, as those that an edit touches."""
        works = {}
        for match in range(len(self.problem.matches)):
            key = match, self.problem.part_of(point, match), level
            wanted = math.ceil(n * math.sqrt(2 / len(self.problem.matches[match].scenario.combatants)))
            if self._played[key] < wanted:
                seed = fresh_seed(self.seed, f"{key} {self._played[key]}")
                works[key] = Work(self._at_level(match, point, level), seed, 0, wanted - self._played[key])
        results = play(list(works.values()), self.judge.jobs, label="Tuning") if works else []
        for key, (tally, _) in zip(works, results, strict=True):
            self.surrogate.learn(key[0], point, level, self.problem.matches[key[0]].figures(tally))
            self._left -= AT_LEVEL[level] * (not self._played[key])
            self._played[key] += tally.n
            self.fights += tally.n
        return bool(works)

    def _at_level(self, match: int, point: Point, level: int) -> Scenario:
        scenario = self.problem.scenario(match, point)
        if level == QUICK:
            cast = (each.model_copy(update={"captain": quick(each.captain)}) for each in scenario.combatants)
            return scenario.model_copy(update={"combatants": tuple(cast)})
        if level == BRIEF:
            return scenario.briefly_learned(spells=SPELLS)
        return scenario.learned_from(self.problem.scenario(match, self._basis), adapts=False)

    def _judged(self, point: Point, basis: Point | None = None) -> Judgement:
        judgement = self.judge(point, fresh_seed(self.seed, f"check {len(self.judged)}"), basis)
        self._left -= self._to_adapt(point) * (AN_ADAPTATION if basis is None else A_READAPTATION)
        for match, (figures, tally) in enumerate(zip(judgement.figures, judgement.tallies, strict=True)):
            part = self.problem.part_of(point, match)
            self.surrogate.learn(match, point, self.top, figures, is_judged=True)
            self._played[match, part, self.top] += tally.n
            self._adapted |= {(match, part)} if basis is None else set()
            self.fights += tally.n
        self._basis = point if basis is None else basis
        self.judged.append(judgement)
        self._next_stage()
        return judgement

    def _to_adapt(self, point: Point) -> int:
        matches = range(len(self.problem.matches))
        return sum((match, self.problem.part_of(point, match)) not in self._adapted for match in matches)

    def _affords(self, matches: float, each: int) -> bool:
        return self.top == QUICK or matches * each <= self._left
