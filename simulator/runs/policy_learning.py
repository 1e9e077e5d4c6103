"""Learns, on all cores and with its own progress, what many workers would otherwise wait for."""

from simulator.common.words import roughly
from simulator.core.cancellation import Cancellation
from simulator.model.scenario import Scenario
from simulator.runs.background import wait_for
from simulator.runs.context import current_context
from simulator.training.policies import iterations_left, policies_for
from simulator.training.self_play import side_by_side

A_LONG_WAIT = 60  # seconds
AN_ITERATION = 0.028  # seconds on one core, roughly, with its share of the planning and of the fights that follow
A_VARIANT = 50  # iterations that one takes as long as, since some must be planned for or adapted to


def learn_ahead(scenarios: list[Scenario], workers: int) -> None:
    """Learns a lone match, or the base of a study. Many matches are better left to a worker each."""
    scenarios = [scenario for scenario in dict.fromkeys(scenarios) if scenario.has_learners]
    warn_of_learning(scenarios, workers)
    bases = list(dict.fromkeys(scenario.studied_from or scenario for scenario in scenarios))
    wanted = scenarios if len(scenarios) == 1 else bases if len(bases) == 1 else []
    if not (iterations := iterations_left(wanted)):
        return
    done: list[float] = []

    def learn(cancellation: Cancellation) -> None:
        with side_by_side(cancellation, workers, done.append) as executor:
            policies_for(wanted[0], executor)

    wait_for(learn, "Learning the match", iterations, lambda: int(sum(done)))


def warn_of_learning(scenarios: list[Scenario], workers: int, variants: int = 0, matches: int = 0) -> None:
    """Warns of a long wait for these matches and so many `variants` more. A study calls it before it begins."""
    learning = [scenario for scenario in scenarios if scenario.has_learners]
    iterations, matches = iterations_left(learning), matches or len(learning) + variants
    variants += sum(bool(scenario.studied_from or scenario.brief_panel) for scenario in learning)
    iterations += variants * A_VARIANT * bool(learning)
    if (seconds := iterations * AN_ITERATION / workers) > A_LONG_WAIT:
        current_context().warn(
            f"The captains have {matches:,} matches to learn, which takes {roughly(seconds)}. "
            "For a quick and rougher answer, choose the captain admiral (--captains admiral)."
        )
