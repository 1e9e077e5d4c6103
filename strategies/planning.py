"""Turns a chart and each combatant's doctrine into plans."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import NamedTuple

import numpy as np

from strategies import limits
from strategies.chart import Chart, Rating, Vessel
from strategies.compiled import array
from strategies.doctrine import SIGNS, STATIONS, Doctrine, Phase, Stance
from strategies.foresight import Detail, Duel, nearest_level, slope, table_radius, way_levels
from strategies.orders import Job
from strategies.plans import KEYED, TABLE_ROOM, Command, Manner, Plans, Rank
from strategies.solutions import remembered
from strategies.weighing import bearing_of, stakes_of, weigh

# With many unlike ships, tables get coarser until they fit their room.
DETAILS = (Detail(16, 7), Detail(12, 5), Detail(8, 3), Detail(6, 2))
MOST_TABLES = 96

_EVEN_HANDED = Stance(caution=1, ramming=1)


class _Problem(NamedTuple):
    """One table's worth of planning. Ships are named by the first combatant with their design."""

    me: int
    enemy: int
    phase: Phase
    foresight: int


def make_plans(plans: Plans, doctrines: Sequence[Doctrine]) -> None:
    """Fills `plans`, whose chart is drawn."""
    chart = plans.chart
    _number_poses(plans)
    designs = [int(chart.vessels[index].design) for index in range(len(doctrines))]
    sides = [int(chart.vessels[index].side) for index in range(len(doctrines))]
    wanted: dict[_Problem, list[tuple[int, int, int]]] = {}
    for me, doctrine in enumerate(doctrines):
        _appoint(plans.commands[me], chart.vessels[me], doctrine)
        plans.commands[me].first_enemy = next(enemy for enemy, side in enumerate(sides) if side != sides[me])
        for number, phase in enumerate(doctrine.course if doctrine.manner == "plan" else ()):
            for enemy in range(len(doctrines)):
                if sides[enemy] != sides[me]:
                    problem = _Problem(designs[me], designs[enemy], phase, doctrine.foresight)
                    wanted.setdefault(problem, []).append((me, enemy, number))

    solved_as = _stand_ins(chart, [problem for problem in wanted if not chart.vessels[problem.me].creature])
    tables = {problem: index for index, problem in enumerate(dict.fromkeys(solved_as.values()))}
    detail = next(d for d in DETAILS if sum(_room(chart, problem, d) for problem in tables) <= TABLE_ROOM)
    edges = {problem: _edge(chart, problem, detail) for problem in tables}
    start = 0
    for problem, index in tables.items():
        start += _make_table(plans, index, start, problem, detail, edges[problem])

    for number, (problem, uses) in enumerate(wanted.items()):
        fields = asdict(
            weigh(chart, problem.me, problem.enemy, problem.phase, edges.get(solved_as.get(problem, problem), 0.0))
        )
        fields |= {"number": number, "table": tables[solved_as[problem]] if problem in solved_as else 0}
        for name, value in fields.items():
            array(plans.plans)[name][tuple(np.transpose(uses))] = value


def _number_poses(plans: Plans) -> None:
    """The digits of a number are the offset across and along, and the two headings, all in the standard frame."""
    chart, numbers, span = plans.chart, array(plans.pose_numbers), 4 * KEYED
    turn, headings = array(chart.frame), np.arange(8)
    xx, xy, yx, yy = np.moveaxis(array(chart.spin)[turn], -1, 0)
    numbers["per_x"], numbers["per_y"] = 64 * (xx * span + yx), 64 * (xy * span + yy)
    ours, theirs = (headings - turn[..., None]) % chart.sea.headings, (headings - turn) % chart.sea.headings
    numbers["by_heading"] = 64 * (span + 1) * span // 2 + 8 * ours + theirs[..., None]


def _stand_ins(chart: Chart, problems: list[_Problem]) -> dict[_Problem, _Problem]:
    """Past `MOST_TABLES`, a captain plans against only a few enemies, and takes each other for the most alike."""
    groups: dict[_Problem, list[int]] = {}
    for problem in problems:
        groups.setdefault(problem._replace(enemy=0), []).append(problem.enemy)
    each = len(problems) if len(problems) <= MOST_TABLES else max(MOST_TABLES // len(groups), 1)
    reach = [(vessel.longest_range, vessel.speed) for vessel in array(chart.vessels)[: chart.combatants]]
    solved_as = {}
    for group, enemies in groups.items():
        enemies.sort(key=reach.__getitem__)
        for alike in np.array_split(enemies, min(each, len(enemies))):
            for enemy in alike.tolist():
                solved_as[group._replace(enemy=enemy)] = group._replace(enemy=int(alike[len(alike) // 2]))
    return solved_as


def _room(chart: Chart, problem: _Problem, detail: Detail) -> int:
    ours, theirs = (len(way_levels(chart.vessels[index], detail.ways)) for index in problem[:2])
    side = 2 * table_radius(chart, problem.me, problem.enemy, detail) + 1
    return (3 if chart.reshuffled else 1) * chart.postures * chart.sea.headings * ours * theirs * side**2


def _make_table(plans: Plans, index: int, start: int, problem: _Problem, detail: Detail, edge: float) -> int:
    chart, (me, enemy, phase, foresight) = plans.chart, problem
    weights = weigh(chart, me, enemy, phase, edge)
    bearing = bearing_of(chart, me, enemy, phase, weights)
    duel = Duel(chart, me, enemy, detail, *stakes_of(chart, me, enemy, weights))
    worth = remembered((duel.fingerprint(), bearing, foresight), lambda: duel.solve(bearing, foresight).ravel())
    plans.worth[start : start + len(worth)] = worth
    table = plans.tables[index]
    table.start, table.radius, table.slope = start, duel.radius, slope(bearing, foresight)
    table.ways, table.their_ways = map(len, duel.ways)
    table.way_after[:] = nearest_level(duel.ways[0], array(chart.vessels[me].way_after))
    table.their_way[:] = nearest_level(duel.ways[1], np.arange(limits.SPEED + 1))
    return len(worth)


def _edge(chart: Chart, problem: _Problem, detail: Detail) -> float:
    me, enemy = problem.me, problem.enemy
    if not problem.phase.adapts or me == enemy:
        return 0.0
    duel = Duel(chart, me, enemy, detail, *stakes_of(chart, me, enemy, weigh(chart, me, enemy, _EVEN_HANDED)))
    reach = max(chart.vessels[me].longest_range, chart.vessels[enemy].longest_range) + 2
    return float(remembered((duel.fingerprint(), reach), lambda: np.array([duel.edge(reach)], np.float32))[0])


def _appoint(command: Command, vessel: Vessel, doctrine: Doctrine) -> None:
    command.manner = Manner[doctrine.manner.upper()]
    banned = {Job[STATIONS[station]] for station in doctrine.without}
    command.banned = sum(1 << job for job in banned | ({Job.READY} if Job.FIRE in banned else set()))
    command.patience = doctrine.patience or limits.ROUNDS + 1
    command.phases = len(doctrine.course)
    for number, phase in enumerate(doctrine.course):
        if phase.until:
            command.signs[number], command.marks[number] = SIGNS.index(phase.until.sign), phase.until.mark

    ratings = [vessel.ratings[slot] for slot in range(vessel.slot_count)]
    command.has_independents = any(rating.independent and rating.hands for rating in ratings)
    working = [rating for rating in ratings if not rating.independent]
    command.usual_repair = sum(r.hands * r.repair for r in working) / max(sum(r.hands for r in working), 1)
    command.has_archers = any(
        vessel.blows[rating.attacks[skill]].feet and not rating.independent
        for rating in ratings
        for skill in range(rating.attack_count)
    )

    def rank(into: Rank, merit: Callable[[Rating], float], officers: bool = False) -> None:
        """Among equals, the one who would be missed least at the guns; an officer has other uses."""
        slots = [slot for slot, rating in enumerate(ratings) if rating.hands and not rating.independent]
        # The captain's slot stays, since whoever takes command will fill it.
        slots = sorted({0, *slots}) if ratings else []
        slots = [slot for slot in slots if ratings[slot].officer or not officers]
        slots.sort(key=lambda slot: (-merit(ratings[slot]), ratings[slot].officer, ratings[slot].gunnery, -slot))
        into.count = len(slots)
        into.slots[: len(slots)] = slots

    rank(command.gunners, lambda rating: rating.gunnery)
    rank(command.helmsmen, lambda rating: rating.helm)
    rank(command.riggers, lambda rating: rating.rigging)
    rank(command.lookouts, lambda rating: rating.lookout)
    rank(command.carpenters, lambda rating: rating.repair)
    rank(command.officers, lambda rating: -rating.gunnery, officers=True)
    rank(command.spares, lambda rating: -rating.gunnery - rating.repair / 1000)
