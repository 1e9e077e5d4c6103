"""Plays a match many times, to find who wins, how often and how fast."""

from simulator.common.arguments import checked
from simulator.common.mistakes import InputError
from simulator.model.checks.goals import check_goals
from simulator.model.checks.warnings import warnings_for
from simulator.model.position.reading import check_position
from simulator.model.scenario import Scenario
from simulator.results.tally import Tally
from simulator.runs.context import current_context
from simulator.runs.precision import FIRST_LOOK, shortfall
from simulator.runs.result import Result
from simulator.runs.stored_sums import tallies_of
from simulator.runs.workers import MOST_ENGAGEMENTS, Work, chosen_seed, play, whole_number
from strategies.levels import LEVELS

DEFAULT_PRECISION = 0.005
FINEST_PRECISION = 0.00001
LEVEL_FIGHTS = 4000  # at most, for each other level of skill


@checked
def run(
    scenario: Scenario,
    n: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    precision: float = DEFAULT_PRECISION,
) -> Result:
    """Plays `n` engagements or, without it, as many as bring each win rate's interval within ± `precision`.

    It stops sooner where the captains' share of the interval is so wide that more fights would hardly narrow it.
    """
    warn(scenario)
    return run_quietly(scenario, n, chosen_seed(seed), jobs, precision)


def warn(scenario: Scenario) -> None:
    """Issues the scenario's warnings, and raises InputError for a goal that a change has made impossible."""
    check_position(scenario)
    check_goals(scenario)
    for warning in warnings_for(scenario):
        current_context().warn(warning)


def check_precision(precision: float) -> None:
    if not FINEST_PRECISION <= precision <= 0.5:
        raise InputError(
            f"precision = {precision}: expected a share from {FINEST_PRECISION:.5f} to 0.5, such as 0.005 for ± 0.5%."
        )


def run_quietly(scenario: Scenario, n: int | None, seed: int, jobs: int | None, precision: float) -> Result:
    def tally_of(work: Work) -> Tally:
        """Returns a range's tally. It is stored only if captains learn, since others replay about as fast."""
        return tallies_of([work], jobs)[0] if scenario.has_learners else play([work], jobs)[0].tally

    check_precision(precision)
    first = FIRST_LOOK if n is None else whole_number("n", n, 1, MOST_ENGAGEMENTS)
    tally = tally_of(Work(scenario, seed, 0, first))
    while n is None and (more := shortfall(tally, precision)):
        tally += tally_of(Work(scenario, seed, tally.n, more))
    by_level = {}
    for level in LEVELS if scenario.has_learners else ():
        match = scenario.at_level(level)
        own = tally if match == scenario else tally_of(Work(match, seed, 0, min(tally.n, LEVEL_FIGHTS)))
        by_level[level] = Result(match, seed, own, jobs)
    return Result(scenario, seed, tally, jobs, by_level)
