"""Turns a summary and each combatant's doctrine into plans."""

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import Any

import numpy as np

from simulator.core.cancellation import Cancellation
from simulator.core.jit.records import allot, array, fill
from simulator.core.protocol.odds import ExactOdds
from simulator.core.protocol.orders import Job
from simulator.core.protocol.summary import RulesSummary, has_job
from strategies.doctrine import Doctrine
from strategies.planning.crew_ranks import plan_crew
from strategies.planning.estimates import estimate_matchups
from strategies.planning.fingerprints import Fingerprints, digest, of_the_moves
from strategies.planning.plans import KEYED, TABLE_ROOM, Plans
from strategies.planning.repertoire import plan_choices
from strategies.planning.roles import enemies_of, has_encounter
from strategies.planning.routes import mark_reefs, plan_routes
from strategies.planning.tables import Problem, TableMaker
from strategies.planning.value_iteration import Resolution, momentum_levels, table_radius
from strategies.planning.weights import outranges

# With many unlike ships, tables get coarser until they fit their room.
RESOLUTIONS = (Resolution(16, 7), Resolution(12, 5), Resolution(8, 3), Resolution(6, 2))
MOST_TABLES = 96

# Larger caches than these gain 8% at most: they crowd the processor's cache, and every worker has its own.
MOVE_CACHE_BITS = 16
LEARNERS_CACHE_BITS = 19  # in a duel, where they cache a move for each stance

ShareOut = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]  # as `map`

# The weights that a choice of move reads.
OF_A_MOVE = ("dealt_rate", "hull_rate", "gunnery", "caution", "ramming", "aversion", "pressing_range", "flees", "haste")


def make_plans(
    plans: Plans, odds: ExactOdds, doctrines: Sequence[Doctrine], cancellation: Cancellation, share_out: ShareOut = map
) -> bytes:
    """Fills `plans`, whose summary is filled in. `share_out` may solve tables side by side.

    Returns a key that is equal for plans whose captains can use each other's cached moves.
    """
    summary = plans.summary
    allot(plans, **dict.fromkeys(("matchups", "captain_plans", "policies", "plans", "sinking_risks"), len(doctrines)))
    _number_poses(plans)
    estimate_matchups(plans, odds, cancellation)
    plans.has_encounter = has_encounter(summary)
    plans.sides = int(array(summary.vessels)["side"][: len(doctrines)].max()) + 1
    if any(doctrine.has_plans for doctrine in doctrines):
        plan_routes(plans, cancellation)
        mark_reefs(plans)
    designs = [int(summary.vessels[index].design) for index in range(len(doctrines))]
    wanted: dict[Problem, list[tuple[int, int, int]]] = {}
    for me, doctrine in enumerate(doctrines):
        captain_plan, vessel, course = plans.captain_plans[me], summary.vessels[me], doctrine.stances
        plan_crew(captain_plan, vessel, doctrine, has_job(summary, Job.CAST))
        enemies, numbers = enemies_of(plans, me), plan_choices(plans, me, doctrine, MOST_TABLES)
        captain_plan.first_enemy = enemies[0]
        for number, enemy in product(numbers if doctrine.has_plans else (), enemies):
            problem = Problem(designs[me], designs[enemy], course[number])
            wanted.setdefault(problem, []).append((me, enemy, number))
    plans.cache_bits = LEARNERS_CACHE_BITS if plans.has_learners and len(doctrines) == 2 else MOVE_CACHE_BITS

    alternatives = {each for each in wanted for me, _, number in wanted[each] if doctrines[me].learns and number > 0}
    solved_as = _stand_ins(summary, [each for each in wanted if _needs_table(summary, each, each in alternatives)])
    tables = {problem: index for index, problem in enumerate(dict.fromkeys(solved_as.values()))}
    resolution = next(d for d in RESOLUTIONS if sum(_room(summary, problem, d) for problem in tables) <= TABLE_ROOM)
    prints = Fingerprints(plans)
    maker = TableMaker(plans, prints, resolution, cancellation)
    starts = np.cumsum([0, *(_room(summary, problem, resolution) for problem in tables)]).tolist()
    allot(plans, values=starts[-1])
    by_pair: dict[tuple[int, int], dict[Problem, tuple[int, int]]] = {}
    for problem, index in tables.items():
        by_pair.setdefault(problem[:2], {})[problem] = index, starts[index]
    keys = {
        tables[problem]: key for made in share_out(maker.make_all, by_pair.values()) for problem, key in made.items()
    }

    # Plans are numbered in the order of their digests, so that the order of the combatants plays no part.
    pairings = {problem: prints.of_a_pairing(problem.me, problem.enemy) for problem in wanted}
    fields, digests = {}, {}
    for problem in wanted:
        table = tables[solved_as[problem]] if problem in solved_as else None
        own = vars(maker.weights_for(problem, solved_as.get(problem)))
        fields[problem] = own | {"has_table": table is not None, "table": table or 0}
        digests[problem] = digest(pairings[problem], table is None or keys[table], *(own[key] for key in OF_A_MOVE))
    plan_numbers, pairing_numbers = _ranks(digests), _ranks(pairings)
    for problem, uses in wanted.items():
        first = plans.plans[uses[0]]
        fill(first, **fields[problem], number=plan_numbers[problem], pairing=pairing_numbers[problem])
        for use in uses[1:]:
            plans.plans[use] = first
    offers = summary.least_move, array(summary.slower), array(summary.faster)
    return digest(of_the_moves(summary), *offers, plans.has_learners, plans.cache_bits, *sorted(set(digests.values())))


def _needs_table(summary: RulesSummary, problem: Problem, is_alternative: bool) -> bool:
    """Returns False for a creature that does not outrange its enemy, and so closes at once.

    A table takes a creature for a ship, and may sail it much better or much worse than that. So a learner is given
    both ways: it has tables in those stances, after its first, that stand off.
    """
    stands_off = is_alternative and problem.phase.range == "standoff"
    return not summary.vessels[problem.me].creature or stands_off or outranges(summary, problem.me, problem.enemy)


def _ranks(digests: dict[Problem, bytes]) -> dict[Problem, int]:
    ranks = {own: rank for rank, own in enumerate(sorted(set(digests.values())))}
    return {problem: ranks[own] for problem, own in digests.items()}


def _number_poses(plans: Plans) -> None:
    """Fills `pose_numbers`, whose digits are the offset across and along and both headings, in the standard frame."""
    summary, numbers, span = plans.summary, array(plans.pose_numbers), 4 * KEYED
    turn, headings = array(summary.frame), np.arange(8)
    xx, xy, yx, yy = np.moveaxis(array(summary.spin)[turn], -1, 0)
    numbers["per_x"], numbers["per_y"] = 64 * (xx * span + yx), 64 * (xy * span + yy)
    ours, theirs = (headings - turn[..., None]) % summary.grid.headings, (headings - turn) % summary.grid.headings
    numbers["by_heading"] = 64 * (span + 1) * span // 2 + 8 * ours + theirs[..., None]


def _stand_ins(summary: RulesSummary, problems: list[Problem]) -> dict[Problem, Problem]:
    """Maps each problem to the one solved for it. Past `MOST_TABLES`, like enemies share the table of one of them."""
    groups: dict[Problem, list[int]] = {}
    for problem in problems:
        groups.setdefault(problem._replace(enemy=0), []).append(problem.enemy)
    each = len(problems) if len(problems) <= MOST_TABLES else max(MOST_TABLES // len(groups), 1)
    reach = [(vessel.longest_range, vessel.speed) for vessel in array(summary.vessels)[: summary.combatants]]
    solved_as = {}
    for group, enemies in groups.items():
        enemies.sort(key=reach.__getitem__)
        for alike in np.array_split(enemies, min(each, len(enemies))):
            for enemy in alike.tolist():
                solved_as[group._replace(enemy=enemy)] = group._replace(enemy=int(alike[len(alike) // 2]))
    return solved_as


def _room(summary: RulesSummary, problem: Problem, resolution: Resolution) -> int:
    ours, theirs = (len(momentum_levels(summary.vessels[index], resolution.momenta)) for index in problem[:2])
    side = 2 * table_radius(summary, problem.me, problem.enemy, resolution) + 1
    return (3 if summary.reshuffled else 1) * summary.postures * summary.grid.headings * ours * theirs * side**2
