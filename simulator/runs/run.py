"""Who wins, how often, how fast?"""

import math

import numpy as np

from simulator.model.arguments import checked
from simulator.model.combatant import plain_captain
from simulator.model.goal_checks import check_goals
from simulator.model.mistakes import InputError
from simulator.model.scenario import Scenario
from simulator.model.warnings import warnings_for
from simulator.runs.context import current_context
from simulator.runs.result import Result
from simulator.runs.statistics import Z, wilson
from simulator.runs.tally import Tally
from simulator.runs.workers import MOST_ENGAGEMENTS, Work, chosen_seed, play, whole_number

DEFAULT_PRECISION = 0.005
FINEST_PRECISION = 0.00001
PLAIN_FIGHTS = 10_000
STEP = 1000  # precision is checked only at multiples of this, so that the count does not depend on the workers


@checked
def run(
    scenario: Scenario,
    n: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    precision: float = DEFAULT_PRECISION,
) -> Result:
    """Plays `n` engagements or, without it, as many as bring each win rate's interval within ± `precision`."""
    warn(scenario)
    return run_quietly(scenario, n, chosen_seed(seed), jobs, precision)


def warn(scenario: Scenario) -> None:
    """And refuses a goal that a change has made impossible."""
    check_goals(scenario)
    for warning in warnings_for(scenario):
        current_context().warn(warning)


def check_precision(precision: float) -> None:
    if not FINEST_PRECISION <= precision <= 0.5:
        raise InputError(
            f"precision = {precision}: expected a share from {FINEST_PRECISION:.5f} to 0.5, such as 0.005 for ± 0.5%."
        )


def run_quietly(scenario: Scenario, n: int | None, seed: int, jobs: int | None, precision: float) -> Result:
    check_precision(precision)
    first = 2 * STEP if n is None else whole_number("n", n, 1, MOST_ENGAGEMENTS)
    tally = play([Work(scenario, seed, 0, first)], jobs)[0].tally
    while n is None and (more := _shortfall(tally, precision)):
        tally += play([Work(scenario, seed, tally.n, more)], jobs)[0].tally
    return Result(scenario, seed, tally, jobs, _with_plain_gunnery(scenario, min(tally.n, PLAIN_FIGHTS), seed, jobs))


def _with_plain_gunnery(scenario: Scenario, n: int, seed: int, jobs: int | None) -> Result | None:
    if not scenario.has_learners:
        return None
    cast = tuple(
        c.model_copy(update={"captain": plain_captain(c.captain)}) if c.captain.learns else c
        for c in scenario.combatants
    )
    plain = scenario.model_copy(update={"combatants": cast, "basis": None})
    return Result(plain, seed, play([Work(plain, seed, 0, n)], jobs)[0].tally, jobs)


def _shortfall(tally: Tally, precision: float) -> int:
    rates = wilson(np.append(tally.wins, tally.draws), tally.n)
    if np.maximum(rates.high - rates.value, rates.value - rates.low).max() <= precision:
        return 0
    needed = max(Z**2 * (rates.value * (1 - rates.value)).max() / precision**2, Z**2 / precision)
    return max(math.ceil((needed - tally.n) / STEP), 1) * STEP
