"""The policies of a scenario's learning captains: each member of the panel comes trained, and adapts to the match.

In a study they adapt to the base match. A variant that is near it keeps those policies, so that it differs by nothing
but the change. Any other gets its own trained weights plus what that adaptation added, and adapts briefly.
"""

import math
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulator.core.limits import PANEL
from simulator.core.store import MEGABYTE, Store, as_record, key_of
from simulator.engine.arena import Arena
from simulator.model.scenario import Scenario
from simulator.training.match import as_learned
from simulator.training.self_play import (
    ADAPTATION,
    BRIEF_ADAPTATION,
    READAPTATION,
    Executor,
    Schedule,
    does_worse,
    teach,
)
from simulator.training.stance_trials import OF_A_FEW, OF_A_FLEET, Trial, with_best_stances
from strategies.planning.fingerprints import digest, of_the_outline
from strategies.policy.description import description_of
from strategies.policy.hypernetwork import Hypernetwork, weights_file
from strategies.policy.training import Weights

SQUADRON = 6  # combatants, past which each ship has so little say in the outcome that long steps follow the noise
FLEET = 8  # and past which whole sides choose a stance, in place of part of the self-play
EARLY = 0.35  # the share of an adaptation after which stances are first tried
NEAR = 0.75  # the distance between two descriptions, up to which a variant needs no adaptation of its own

learned = Store("learned", 256 * MEGABYTE)  # a duel takes about 900 kB


def policies_for(scenario: Scenario, executor: Executor) -> Weights:
    """Returns the weights by member and combatant, which are learned now unless they are stored."""
    base, match, order = as_learned(scenario)
    arena_of = cache(lambda each: Arena(each, executor.cancellation, executor.share_out))

    @cache
    def facts_of(each: Scenario) -> NDArray[np.float32]:
        return description_of(arena_of(each).plans)

    def trained_for(each: Scenario) -> Weights:
        offsets = [network.offsets_for(facts_of(each)) for network in trained(each.ruleset)]
        return arena_of(each).untrained() + np.stack(offsets)

    def outline(each: Scenario) -> NDArray[np.uint8]:
        return np.frombuffer(of_the_outline(arena_of(each).plans.summary), np.uint8)

    def adapt_to_the_base() -> NDArray[Any]:
        start = trained_for(base)
        added = _adapted(arena_of(base), start, ADAPTATION, executor) - start
        return as_record({"start": start, "added": added, "facts": facts_of(base), "outline": outline(base)})

    def is_near(of_the_base: NDArray[Any]) -> bool:
        apart = facts_of(match).astype(float) - of_the_base["facts"]
        captains = ([combatant.captain for combatant in each.combatants] for each in (base, match))
        is_alike = next(captains) == next(captains) and np.array_equal(outline(match), of_the_base["outline"])
        return is_alike and bool((apart * apart).sum(axis=1).max().round(6) <= NEAR**2)

    def make() -> Weights:
        if _comes_as_it_is(scenario):
            return trained_for(match)
        if scenario.brief_panel:
            return _adapted(arena_of(match), trained_for(match)[: scenario.brief_panel], _brief(scenario), executor)
        of_the_base = learned.recall(_key("base", base), adapt_to_the_base)
        if is_near(of_the_base):  # as the base itself is
            return of_the_base["added"] + of_the_base["start"]
        weights = of_the_base["added"] + trained_for(match)
        return _adapted(arena_of(match), weights, READAPTATION, executor) if scenario.adapts else weights

    return learned.recall(policies_key(scenario), make)[:, np.argsort(order)]


def _brief(scenario: Scenario) -> Schedule:
    return BRIEF_ADAPTATION._replace(iterations=BRIEF_ADAPTATION.iterations * scenario.brief_spells)


def _adapted(arena: Arena, start: Weights, schedule: Schedule, executor: Executor) -> Weights:
    """Returns the panel's weights after each member's self-play on dice of its own, unless they then do worse."""
    ships, members = len(arena.scenario.combatants), list(start)
    damped = schedule.damped(min(SQUADRON / ships, 1))

    # Members wait for each other less than the parts of one iteration do, if they divide evenly among the threads.
    is_by_member = executor.threads > 1 and len(members) % executor.threads == 0
    arenas = [arena.twin() if is_by_member else arena for _ in members]
    share_out, alone = (executor.share_out, executor.alone()) if is_by_member else (map, executor)

    def taught(part: Schedule) -> list[Weights]:
        def teach_one(at: int) -> Weights:
            return teach(arenas[at], members[at], part._replace(seed=part.seed + at), alone)

        return list(share_out(teach_one, range(len(members))))

    def tried(trial: Trial, first_seed: int, may_borrow: bool = False) -> list[Weights]:
        def try_one(at: int) -> Weights:
            others = (members[:at] + members[at + 1 :]) * may_borrow
            return with_best_stances(arenas[at], members[at], trial, first_seed + at, alone, others)

        return list(share_out(try_one, range(len(members))))

    if schedule != ADAPTATION:
        members = taught(damped)
    elif ships > FLEET:
        iterations = math.ceil(schedule.iterations * FLEET / ships)
        members = taught(damped._replace(iterations=iterations))
        members = tried(OF_A_FLEET, schedule.seed)
        executor.count_iteration(len(members) * (schedule.iterations - iterations))
    else:
        # A way to fight that is found early can still be answered, and what one member finds, the others may take up.
        early, late = damped.split(EARLY)
        members = taught(early)
        members = tried(OF_A_FEW, early.seed, may_borrow=True)
        members = taught(late)
        members = tried(OF_A_FEW, late.seed + 1)
    adapted = np.stack(members)
    return start if does_worse(arena, adapted, start, schedule.iterations, executor) else adapted


def iterations_left(scenarios: list[Scenario]) -> int:
    """Returns the iterations that their base matches, or their brief adaptations, still need."""
    brief = [each for each in scenarios if each.brief_panel and policies_key(each) not in learned]
    bases = {as_learned(each).base for each in scenarios if not (each.brief_panel or _comes_as_it_is(each))}
    whole = PANEL * sum(_key("base", base) not in learned for base in bases)
    return whole * ADAPTATION.iterations + sum(each.brief_panel * _brief(each).iterations for each in brief)


def policies_key(scenario: Scenario) -> str:
    base, match, _ = as_learned(scenario)
    is_whole = scenario.adapts or (match == base and not _comes_as_it_is(scenario))
    return _key(f"{is_whole=} {scenario.brief_panel=} {scenario.brief_spells=}", base, match)


def _comes_as_it_is(scenario: Scenario) -> bool:
    return not scenario.adapts and scenario.basis is None


def _key(what: str, *matches: Scenario) -> str:
    return key_of(what, ADAPTATION, READAPTATION, BRIEF_ADAPTATION, matches, _digest(matches[0].ruleset))


@cache
def trained(ruleset: str) -> list[Hypernetwork]:
    return [Hypernetwork.read(weights_file(ruleset, member)) for member in range(PANEL)]


@cache
def _digest(ruleset: str) -> bytes:
    return digest(*(part for network in trained(ruleset) for part in network))
