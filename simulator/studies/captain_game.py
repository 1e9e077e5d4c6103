"""A duel with each ship under its best captain for that opponent."""

from itertools import product
from typing import NamedTuple

import numpy as np

from simulator.model.scenario import Scenario
from simulator.runs.tally import Tally
from simulator.runs.trials import fresh_seed, try_all
from simulator.runs.workers import Work, play
from simulator.studies.games import best_mix
from strategies.doctrine import PLANNERS, Doctrine, built_in_doctrines

Mix = dict[tuple[Doctrine, Doctrine], float]  # how often each pair of captains sails

SCOUTING = 400  # engagements for a pair of captains
CLEARLY_BETTER = 0.03
SELDOM = 0.1


class Meeting(NamedTuple):
    scenario: Scenario
    tally: Tally
    mix: Mix


def solve_captains(duel: Scenario, seed: int, jobs: int | None) -> Mix:
    """Starts from admiral against admiral, and adds each side's best reply until neither has a better one."""
    captains = [built_in_doctrines()[name] for name in reversed(PLANNERS)]
    choices = [range(1 if design.is_creature else len(captains)) for design in duel.designs]
    scores = np.full((len(captains), len(captains)), np.nan)
    rows, columns = [0], [0]
    while True:
        wanted = {*product(rows, choices[1]), *product(choices[0], columns)}
        cells = sorted(cell for cell in wanted if np.isnan(scores[cell]))
        duels = [_under(duel, captains[row], captains[column]) for row, column in cells]
        for cell, trial in zip(
            cells, try_all(duels, SCOUTING, fresh_seed(seed, "captains"), jobs, "Scouting"), strict=True
        ):
            scores[cell] = trial.score(0).value
        game = scores[np.ix_(rows, columns)]
        ours, theirs = best_mix(game), best_mix(-game.T)
        value, before = ours @ game @ theirs, len(rows) + len(columns)
        replies, answers = scores[np.ix_(choices[0], columns)] @ theirs, ours @ scores[np.ix_(rows, choices[1])]
        if replies.max() > value + CLEARLY_BETTER:
            rows = [*rows, int(replies.argmax())]
        if answers.min() < value - CLEARLY_BETTER:
            columns = [*columns, int(answers.argmin())]
        if len(rows) + len(columns) == before:
            break
    shares = np.outer(ours * (ours >= SELDOM), theirs * (theirs >= SELDOM))
    return {
        (captains[rows[row]], captains[columns[column]]): float(shares[row, column] / shares.sum())
        for row, column in np.argwhere(shares)
    }


def _under(duel: Scenario, first: Doctrine, second: Doctrine) -> Scenario:
    return duel.with_captains(dict(zip(duel.sides, (first, second), strict=True)))


def meet(duel: Scenario, mix: Mix, n: int, seed: int, jobs: int | None) -> Meeting:
    """Plays `n` engagements, shared among the pairs of captains."""
    ends = np.round(np.cumsum([0, *mix.values()]) * n).astype(int).tolist()
    works = [
        Work(_under(duel, *pair), seed, first, end - first)
        for pair, first, end in zip(mix, ends, ends[1:], strict=False)
        if end > first
    ]
    first, *rest = (played.tally for played in play(works, jobs))
    return Meeting(duel, sum(rest, first), mix)
