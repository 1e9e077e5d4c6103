"""Turns a summary and each combatant's doctrine into plans."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from simulator.core import limits
from simulator.core.cancellation import Cancellation
from simulator.core.jit.records import array
from simulator.core.protocol.odds import ExactOdds
from simulator.core.protocol.summary import RulesSummary
from strategies.doctrine import Doctrine, Phase, Stance
from strategies.planning.crew_ranks import plan_crew
from strategies.planning.estimates import estimate_matchups
from strategies.planning.plans import KEYED, TABLE_ROOM, Plans
from strategies.planning.repertoire import plan_choices
from strategies.planning.roles import enemies_of, has_encounter
from strategies.planning.routes import plan_routes
from strategies.planning.table_cache import solved
from strategies.planning.value_iteration import Duel, Resolution, momentum_levels, nearest_level, slope, table_radius
from strategies.planning.weights import position_costs, rewards_of, weigh

# With many unlike ships, tables get coarser until they fit their room.
RESOLUTIONS = (Resolution(16, 7), Resolution(12, 5), Resolution(8, 3), Resolution(6, 2))
MOST_TABLES = 96

ShareOut = Callable[[Callable[[Any], Any], Iterable[Any]], Iterable[Any]]  # as `map`

_EVEN_HANDED = Stance(caution=1, ramming=1)


class _Problem(NamedTuple):
    """One table's worth of planning. Ships are named by the first combatant with their design."""

    me: int
    enemy: int
    phase: Phase
    may_ram: bool


def make_plans(
    plans: Plans, odds: ExactOdds, doctrines: Sequence[Doctrine], cancellation: Cancellation, share_out: ShareOut = map
) -> None:
    """Fills `plans`, whose summary is filled in. `share_out` may solve tables side by side."""
    summary = plans.summary
    _number_poses(plans)
    estimate_matchups(plans, odds, cancellation)
    plans.has_encounter = has_encounter(summary)
    if any(doctrine.has_plans for doctrine in doctrines):
        plan_routes(plans, cancellation)
    designs = [int(summary.vessels[index].design) for index in range(len(doctrines))]
    wanted: dict[_Problem, list[tuple[int, int, int]]] = {}
    for me, doctrine in enumerate(doctrines):
        captain_plan, vessel, course = plans.captain_plans[me], summary.vessels[me], doctrine.stances
        plan_crew(captain_plan, vessel, doctrine, summary.stations)
        enemies, numbers = enemies_of(plans, me), plan_choices(plans, me, doctrine, MOST_TABLES)
        captain_plan.first_enemy = enemies[0]
        may_ram = bool(vessel.built_to_ram) or not doctrine.learns
        for number, enemy in product(numbers if doctrine.has_plans else (), enemies):
            problem = _Problem(designs[me], designs[enemy], course[number], may_ram)
            wanted.setdefault(problem, []).append((me, enemy, number))

    solved_as = _stand_ins(summary, [problem for problem in wanted if not summary.vessels[problem.me].creature])
    tables = {problem: index for index, problem in enumerate(dict.fromkeys(solved_as.values()))}
    resolution = next(d for d in RESOLUTIONS if sum(_room(summary, problem, d) for problem in tables) <= TABLE_ROOM)
    margins = {problem: _margin(plans, problem, resolution, cancellation) for problem in tables}
    starts = np.cumsum([0, *(_room(summary, problem, resolution) for problem in tables)]).tolist()

    def make_table(problem: _Problem) -> None:
        _make_table(
            plans, tables[problem], starts[tables[problem]], problem, resolution, margins[problem], cancellation
        )

    list(share_out(make_table, tables))
    pairings = list(dict.fromkeys(problem[:2] for problem in wanted))
    for number, (problem, uses) in enumerate(wanted.items()):
        margin = margins.get(solved_as.get(problem, problem), 0.0)
        fields = asdict(weigh(plans, problem.me, problem.enemy, problem.phase, margin, problem.may_ram))
        fields |= {
            "number": number,
            "pairing": pairings.index(problem[:2]),
            "table": tables[solved_as[problem]] if problem in solved_as else 0,
        }
        for name, value in fields.items():
            array(plans.plans)[name][tuple(np.transpose(uses))] = value


def _number_poses(plans: Plans) -> None:
    """The digits of a number are the offset across and along, and the two headings, all in the standard frame."""
    summary, numbers, span = plans.summary, array(plans.pose_numbers), 4 * KEYED
    turn, headings = array(summary.frame), np.arange(8)
    xx, xy, yx, yy = np.moveaxis(array(summary.spin)[turn], -1, 0)
    numbers["per_x"], numbers["per_y"] = 64 * (xx * span + yx), 64 * (xy * span + yy)
    ours, theirs = (headings - turn[..., None]) % summary.grid.headings, (headings - turn) % summary.grid.headings
    numbers["by_heading"] = 64 * (span + 1) * span // 2 + 8 * ours + theirs[..., None]


def _stand_ins(summary: RulesSummary, problems: list[_Problem]) -> dict[_Problem, _Problem]:
    """Past `MOST_TABLES`, a captain plans against only a few enemies, and takes each other for the most alike."""
    groups: dict[_Problem, list[int]] = {}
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


def _room(summary: RulesSummary, problem: _Problem, resolution: Resolution) -> int:
    ours, theirs = (len(momentum_levels(summary.vessels[index], resolution.momenta)) for index in problem[:2])
    side = 2 * table_radius(summary, problem.me, problem.enemy, resolution) + 1
    return (3 if summary.reshuffled else 1) * summary.postures * summary.grid.headings * ours * theirs * side**2


def _make_table(
    plans: Plans,
    index: int,
    start: int,
    problem: _Problem,
    resolution: Resolution,
    margin: float,
    cancellation: Cancellation,
) -> None:
    summary, (me, enemy, phase, may_ram) = plans.summary, problem
    weights, foresight = weigh(plans, me, enemy, phase, margin, may_ram), phase.foresight or 1
    costs = position_costs(plans, me, enemy, phase, weights)
    duel = Duel(plans, me, enemy, resolution, cancellation, *rewards_of(plans, me, enemy, weights))
    worth = solved((duel.fingerprint(), costs, foresight), lambda: duel.solve(costs, foresight).ravel())
    plans.values[start : start + len(worth)] = worth
    table = plans.tables[index]
    table.start, table.radius, table.slope = start, duel.radius, slope(costs, foresight)
    table.momenta, table.their_momenta = map(len, duel.momenta)
    table.momentum_after[:] = nearest_level(duel.momenta[0], array(summary.vessels[me].momentum_after))
    table.their_momentum[:] = nearest_level(duel.momenta[1], np.arange(limits.SPEED + 1))


def _margin(plans: Plans, problem: _Problem, resolution: Resolution, cancellation: Cancellation) -> float:
    summary, me, enemy = plans.summary, problem.me, problem.enemy
    if not problem.phase.adapts or me == enemy:
        return 0.0
    duel = Duel(
        plans, me, enemy, resolution, cancellation, *rewards_of(plans, me, enemy, weigh(plans, me, enemy, _EVEN_HANDED))
    )
    reach = max(summary.vessels[me].longest_range, summary.vessels[enemy].longest_range) + 2
    return float(solved((duel.fingerprint(), reach), lambda: np.array([duel.margin(reach)], np.float32))[0])
