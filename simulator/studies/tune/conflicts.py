"""Says why a brief is not met: which aims cannot hold together, and which looser bound would help."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from simulator.studies.tune.dials import Dial
from simulator.studies.tune.judging import Judgement
from simulator.studies.tune.objective import Objective
from simulator.studies.tune.problem import Point
from simulator.studies.tune.search import Search

MOST_CONFLICTS, MOST_SUSPECTS = 3, 14
PRESSED = 0.05  # the weight of a miss from which an aim holds the fleet back
AT_A_BOUND = 1.0  # steps from it
AT_ANY_PRICE = 20.0  # the strictness at which the size of the edits hardly counts


class Loosening(NamedTuple):
    """A loosening holds the figures beyond their bounds that a better fleet has, or a comparison that it breaks."""

    figures: list[tuple[Dial, Any, str]]  # each with "least" or "most"
    dropped: list[str]
    missed: int  # the aims that it still missed, in a trial


def conflicts_in(search: Search, nearest: Judgement) -> list[list[int]]:
    """Returns sets of aims that the surrogate cannot meet together, though it can without any one of them."""
    problem, descent = search.problem, search.descent(search.top)
    everyone, misses = set(nearest.aims.index), search.objective.misses(*descent.figures([nearest.point]))[0]
    pressed = [aim for aim in range(len(problem.aims)) if misses[aim] > PRESSED or aim in nearest.missed]
    suspects = sorted(pressed, key=lambda aim: -misses[aim])[:MOST_SUSPECTS] + _tight(search, nearest)

    def can_meet(aims: list[int]) -> bool:
        own = replace(descent, objective=replace(search.objective, waived=everyone - {*aims}, strictness=AT_ANY_PRICE))
        return own.worst(own.proposal(nearest.point, restarts=0)) < 0

    conflicts: list[list[int]] = []
    while len(conflicts) < MOST_CONFLICTS and {*suspects} & {*nearest.missed} and not can_meet(suspects):
        core = suspects
        for aim in reversed(suspects):
            core = core if can_meet(rest := [other for other in core if other != aim]) else rest
        conflicts.append(sorted(core))
        suspects = [aim for aim in suspects if aim not in core]
    return conflicts


def _tight(search: Search, nearest: Judgement) -> list[int]:
    """Returns the comparisons that are broken, or that hold by less than a tenth."""
    rows = nearest.aims[len(search.problem.aims) :]
    other = rows.least.fillna(rows.most)
    return list(rows.index[~rows.met | ((rows.value - other).abs() <= 1 + other.abs() / 10)])


def loosening_for(search: Search, nearest: Judgement) -> Loosening | None:
    """Returns the looser bound that helps most, or several if no one is enough. It is tried before it is advised."""
    descent, problem = search.descent(search.top), search.problem

    def missing(point: Point, objective: Objective) -> float:
        return float(objective.misses(*descent.figures([point])).sum())

    def promise_of(objective: Objective) -> tuple[float, Point, Objective]:
        point = replace(descent, objective=objective).proposal(nearest.point, restarts=0)
        return round(missing(point, objective), 6), point, objective

    now, singly = missing(nearest.point, search.objective), list(_looser(search, nearest))
    if not singly:
        return None
    best = min(map(promise_of, singly), key=lambda promise: promise[0])
    all_free = replace(search.objective, allowed=tuple(range(len(dial.figures)) for dial in problem.dials))
    for looser in (all_free, replace(all_free, waived=range(len(problem.aims), len(nearest.aims)))):
        best = promise if (promise := promise_of(looser))[0] < best[0] - 0.25 * now else best
    left, point, objective = best
    if left > 0.6 * now:
        return None
    point = search.improve(point, search.top, objective)
    trial = search.judge(point, nearest.seed, nearest.point)
    missed = len([aim for aim in trial.missed if aim not in objective.waived])
    figures = [
        (dial, dial.figures[place], "least" if place < dial.allowed[0] else "most")
        for dial, place in zip(problem.dials, point, strict=True)
        if place not in dial.allowed
    ]
    dropped = [trial.aims.name[aim] for aim in objective.waived if aim in trial.missed]
    helps = missed < len(nearest.missed) or missing(point, objective) < now / 2
    return Loosening(figures, dropped, missed) if helps and (figures or dropped) else None


def _looser(search: Search, nearest: Judgement) -> Iterator[Objective]:
    """Yields the objective with each bound lifted that the nearest fleet presses on, and each tight comparison."""
    objective = search.objective
    for number, (dial, place) in enumerate(zip(search.problem.dials, nearest.point, strict=True)):
        ends = abs(dial.offsets[[dial.allowed[0], dial.allowed[-1]]] - dial.offsets[place]) <= AT_A_BOUND
        freed = range(0 if ends[0] else dial.allowed[0], len(dial.figures) if ends[1] else dial.allowed.stop)
        if freed != dial.allowed:
            yield replace(objective, allowed=(*objective.allowed[:number], freed, *objective.allowed[number + 1 :]))
    yield from (replace(objective, waived=(kept,)) for kept in _tight(search, nearest))
