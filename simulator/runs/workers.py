"""Shares ranges of engagements out among workers. A worker gets a scenario and a range, and returns sums."""

import math
import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from threading import Condition
from typing import Any, NamedTuple

from cachetools import LRUCache, cached
from joblib import Parallel, cpu_count, delayed

from simulator.common.mistakes import InputError
from simulator.core.cancellation import Cancellation
from simulator.core.jit.backend import chosen_backend, compilations
from simulator.core.jit.records import array
from simulator.core.store import MEGABYTE
from simulator.engine.arena import Arena, Batch
from simulator.engine.compiling import compile_kernels
from simulator.engine.setup.summarising import DisabledLoads
from simulator.model.checks.goals import check_goals
from simulator.model.position.reading import check_position
from simulator.model.scenario import Scenario
from simulator.results.tally import Tally
from simulator.runs.background import wait_for
from simulator.runs.cluster import in_use
from simulator.runs.context import current_context
from simulator.runs.load_selection import with_useful_loads
from simulator.runs.policy_learning import learn_ahead
from simulator.runs.precision import FIRST_LOOK, shortfall
from simulator.training.policies import policies_for
from simulator.training.self_play import side_by_side
from strategies.instructions import Briefing

MOST_SEED = 2**63 - 1
MOST_ENGAGEMENTS = 10**12

Keep = Callable[[Batch], Any]  # picks what is wanted of a batch's rows


class Work(NamedTuple):
    scenario: Scenario
    seed: int
    first: int
    engagements: int
    precision: float = 0  # if above 0, one worker plays it, and stops once the rates are this precise
    told: tuple[Briefing, ...] = ()


class Played(NamedTuple):
    tally: Tally
    kept: list[Any]  # in the order of the engagements


def _room_for(arena: Arena) -> int:
    """Returns the places that an arena takes among the four that are kept. One with large tables takes more."""
    return min(1 + array(arena.plans.values).nbytes // (16 * MEGABYTE), 4)


@cached(LRUCache(4, _room_for), key=lambda scenario, cancellation, threads=1: scenario, condition=Condition())
def arena_for(scenario: Scenario, cancellation: Cancellation, threads: int = 1) -> Arena:
    """Returns a scenario's arena, with its captains prepared. If another thread is preparing it, waits for that."""
    if scenario.is_position:
        return arena_for(scenario.opening, cancellation, threads).at(scenario)
    with side_by_side(cancellation, threads) as executor:
        policies = policies_for(scenario, executor) if scenario.has_learners else None

        def arena_without(disabled: DisabledLoads) -> Arena:
            arena = Arena(scenario, cancellation, executor.share_out, disabled)
            if policies is not None:
                arena.set_policies(policies)
            return arena

        return with_useful_loads(scenario, arena_without, cancellation)


@cache
def warm_up() -> None:
    slowly = bool(chosen_backend().failure)
    if slowly:
        current_context().warn(
            "This version of Numba is not as navalsim expects. The results are right, but come more slowly."
        )
    wait = "some minutes" if slowly else "about a minute"
    with compilations() as compiled:
        wait_for(
            lambda _: compile_kernels(),
            lambda: (
                f"Compiling the engine, once after installing ({wait})" if compiled.buffer else "Loading the engine"
            ),
        )


def whole_number(name: str, value: Any, least: int, most: int) -> int:
    if isinstance(value, bool) or not least <= value <= most or value != int(value):
        raise InputError(f"{name} = {value}: expected a whole number from {least} to {most:,}.")
    return int(value)


def chosen_seed(seed: int | None) -> int:
    """Returns the seed after checking it. For None it draws a short one, which is easy to type again."""
    return secrets.randbelow(1_000_000) if seed is None else whole_number("seed", seed, 0, MOST_SEED)


def count_workers(jobs: int | None) -> int:
    return cpu_count() if jobs in (None, -1) else whole_number("jobs", jobs, 1, 1024)


def _batch_size(scenario: Scenario) -> int:
    return max(int(48_000 / len(scenario.combatants) ** 1.5), 1)


def _even_size(engagements: int, most: int, workers: int) -> int:
    """Returns a batch size up to `most` that gives the workers equally many batches, so that none finishes alone."""
    return math.ceil(engagements / (workers * math.ceil(engagements / (workers * most))))


def _threads_for(number: int, works: int, workers: int) -> int:
    """Returns how many threads prepare a work's captains. The last works get more, for the cores that fall idle."""
    return workers if works < workers else min(workers, 2) if number > works - workers else 1


def _split(work: Work, size: int) -> Iterator[Work]:
    for first in range(work.first, work.first + work.engagements, size):
        yield work._replace(first=first, engagements=min(size, work.first + work.engagements - first))


def _play_part(
    number: int, part: Work, keep: Keep | None, rows: bool, threads: int, cancellation: Cancellation
) -> tuple[int, Played]:
    arena, tallies, kept = arena_for(part.scenario, cancellation, threads), list[Tally](), []
    wanted = min(FIRST_LOOK, part.engagements) if part.precision else part.engagements
    while (done := tallies[0].n if tallies else 0) < wanted:
        first = part.first + done
        batch = arena.play(
            part.seed, first, min(wanted - done, _batch_size(part.scenario)), rows, cancellation, told=part.told
        )
        tallies = [sum(tallies, Tally.of(batch, part.scenario, first))]
        kept += [keep(batch)] if keep else []
        if part.precision and tallies[0].n == wanted:
            wanted = min(wanted + shortfall(tallies[0], part.precision), part.engagements)
    return number, Played(tallies[0], kept)


def sharer(jobs: int | None) -> tuple[int, Callable[[Iterator[Any]], Iterable[Any]]]:
    """Returns the number of workers, and what shares calls out among them in order: the cluster, or threads here."""
    workers = count_workers(jobs)
    if cluster := in_use.get():
        at_once = None if jobs in (None, -1) else workers
        return at_once or cluster.threads, partial(cluster.share_out, at_once=at_once)
    warm_up()
    return workers, Parallel(workers, prefer="threads", return_as="generator")


def play(
    works: Sequence[Work], jobs: int | None, keep: Keep | None = None, label: str = "Fighting", rows: bool = False
) -> list[Played]:
    """Plays each range. What comes back does not depend on `jobs`, which is all cores for None or -1.

    `keep` is handed each batch, with the rows of its ships if `rows` is set.
    """
    (workers, share_out), is_local, done = sharer(jobs), not in_use.get(), [0]
    if is_local:
        learn_ahead([work.scenario for work in works], workers)

    def parts(cancellation: Cancellation) -> Iterator[Any]:
        for number, work in enumerate(works):
            # Among many scenarios, a worker takes a long stretch of one, so that each is prepared only once.
            size = _batch_size(work.scenario)
            size = 8 * size if len(works) >= workers else _even_size(work.engagements, size, workers)
            threads = _threads_for(number, len(works), workers) if is_local else 1
            for part in [work] if work.precision else _split(work, size):
                cancellation.check()
                yield delayed(_play_part)(number, part, keep, rows, threads, cancellation)

    def play_all(cancellation: Cancellation) -> list[Played]:
        results: dict[int, Played] = {}
        for number, played in share_out(parts(cancellation)):
            done[0] += works[number].engagements if works[number].precision else played.tally.n
            if earlier := results.get(number):
                earlier.kept.extend(played.kept)
                played = Played(earlier.tally + played.tally, earlier.kept)
            results[number] = played
        return list(results.values())

    return wait_for(play_all, label, sum(work.engagements for work in works), lambda: done[0])


def ready_arena(scenario: Scenario) -> Arena:
    """Returns the scenario's arena, once the engine is compiled and its captains have prepared."""
    check_position(scenario)
    check_goals(scenario)
    warm_up()
    learn_ahead([scenario], count_workers(None))
    return wait_for(lambda cancellation: arena_for(scenario, cancellation), "Preparing", 1)
