"""Plans the way to each zone, round the rocks and by the wind, as the turns that a ship still needs from each pose."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.core.cancellation import Cancellation
from simulator.core.jit.records import NOBODY, allot, array, blank, fill
from simulator.core.protocol.goals import Goal, GoalKind
from simulator.core.protocol.summary import RulesSummary, Vessel
from strategies.planning.fingerprints import digest, of_the_moves
from strategies.planning.move_options import Mover, Values
from strategies.planning.plans import ROUTE_ROOM, Plans
from strategies.planning.route_backup import NEVER, OPEN, ROCK, WATER, ZONE, Chart, back_up_route
from strategies.planning.tables import solved

REACHES = (64, 40, 24, 12, 6)  # how far from a zone its chart may run; less, if there are too many to fit their room
MARGIN = 5  # spaces of sea room, beyond a move
SMALL_SEA = 2500  # spaces, up to which a chart holds every rock
DETOUR = 2  # the steps by which a way may be longer than the shortest, and still count as short
NEARER = 0.004  # turns, for each step to go as a turn begins, so a tie goes to the way that gains ground first
SETTLED = 0.03  # turns
MOST_BACKUPS = 60


class _Box(NamedTuple):
    left: int
    bottom: int
    width: int
    height: int


def compile_routes(plans: Plans) -> None:
    """Compiles `back_up_route`, by calling it on empty arrays."""
    turns = np.zeros((0,) * 4, np.float32)
    allot(plans.summary, vessels=1)
    back_up_route(plans.summary, blank(Mover), 0, np.zeros((0,) * 3, np.int64), turns.sum((0, 1)), turns, turns)


def plan_routes(plans: Plans, cancellation: Cancellation) -> None:
    """Plans a route for each ship that must reach a zone. Ships of one design with one goal share a route."""
    summary, sharing = plans.summary, dict[tuple[int, int], list[int]]()
    for number in range(summary.goal_count):
        goal = summary.goals[number]
        for ship in np.flatnonzero(array(goal.ships)).tolist() if goal.kind == GoalKind.REACH else ():
            sharing.setdefault((number, summary.vessels[ship].design), []).append(ship)
    winds = range(summary.grid.headings) if summary.wind == NOBODY else [summary.wind]
    start = 0
    for (number, design), ships in sharing.items():
        goal, vessel = summary.goals[number], summary.vessels[design]
        momenta = int(array(vessel.momentum_after).max()) + 1
        layers = 1 + len(winds) * summary.grid.headings * momenta
        boxes = (_box(summary, goal, vessel, ships, reach) for reach in REACHES)
        box = next(
            box for box in boxes if box.width * box.height * layers * len(sharing) <= ROUTE_ROOM or box.width < 14
        )
        chart, steps = _chart(summary, goal, vessel, box)
        tables = [_turns_to_go(summary, design, wind, chart, steps, cancellation) for wind in winds]
        values = np.concatenate([table.ravel() for table in (steps, *tables)])
        allot(plans, route_values=start + len(values))
        plans.route_values[start : start + len(values)] = values
        for ship in ships:
            fill(plans.routes[ship, number], **box._asdict(), winds=len(winds), momenta=momenta)
            fill(plans.routes[ship, number], steps=start, turns=start + steps.size)
        start += len(values)


def mark_reefs(plans: Plans) -> None:
    """Marks each rock with two others close by. A ship gets round fewer than that by looking a turn ahead."""
    x, y, _ = array(plans.summary.rocks)[: plans.summary.rock_count].T
    dx, dy = x[:, None] - x, y[:, None] - y
    apart = np.maximum(np.maximum(abs(dx), abs(dy)), abs(dx + dy) * plans.summary.grid.hexes)
    plans.in_a_reef[: len(x)] = ((apart <= 2).sum(axis=1) > 2) & ((apart == 1).any(axis=1))


def _box(summary: RulesSummary, goal: Goal, vessel: Vessel, ships: list[int], reach: int) -> _Box:
    """Returns the area to chart, within `reach` of the zone: ships, zone and rocks, or of many, those by the way."""
    vessels, centre = array(summary.vessels)[ships], np.array([goal.x, goal.y])
    starts = np.column_stack([vessels["start_x"], vessels["start_y"]])
    toward = starts.mean(axis=0) - centre
    near_side = centre + np.trunc(toward * goal.radius / max(np.abs([*toward, toward.sum()]).max(), 1)).astype(int)
    margin = MARGIN + vessels["speed"].max()

    def around(*points: NDArray[np.int64]) -> _Box:
        low = np.maximum(np.vstack(points).min(axis=0) - margin, near_side - reach)
        high = np.minimum(np.vstack(points).max(axis=0) + margin, near_side + reach)
        return _Box(*low.tolist(), *(high - low + 1).tolist())

    sea = around(starts, near_side, array(summary.rocks)[: summary.rock_count, :2])
    if sea.width * sea.height <= SMALL_SEA:
        return sea
    (chart, to_zone), corner = _chart(summary, goal, vessel, sea), np.array([sea.left, sea.bottom])
    ways = [starts, near_side]
    for x, y in np.clip(starts - corner, 0, [sea.width - 1, sea.height - 1]):
        start = np.zeros(to_zone.shape, bool)
        start[y, x] = True
        by_way = to_zone + _steps_from(summary, start, chart[WATER] != ROCK)
        ways.append(np.argwhere(by_way <= to_zone[y, x] + DETOUR)[:, ::-1] + corner)
    return around(*ways)


def _chart(summary: RulesSummary, goal: Goal, vessel: Vessel, box: _Box) -> tuple[Chart, Values]:
    """Returns the chart of an area, and the steps by water from each of its spaces to the zone."""
    y, x = np.mgrid[box.bottom : box.bottom + box.height, box.left : box.left + box.width]
    dx, dy = x - goal.x, y - goal.y
    water = np.where(np.max(np.abs([dx, dy, (dx + dy) * summary.grid.hexes]), axis=0) <= goal.radius, ZONE, OPEN)
    for rock_x, rock_y, size in array(summary.rocks)[: summary.rock_count].tolist():
        row, column = rock_y - box.bottom, rock_x - box.left
        if 0 <= row < box.height and 0 <= column < box.width and (vessel.creature or vessel.stopped_by[size]):
            water[row, column] = ROCK
    clearance = _steps_from(summary, water != OPEN, np.ones_like(water, bool))
    return np.stack([water, clearance.astype(np.int64)]), _steps_from(summary, water == ZONE, water != ROCK)


def _steps_from(summary: RulesSummary, sources: NDArray[np.bool], passable: NDArray[np.bool]) -> Values:
    grid, steps = summary.grid, np.where(sources, 0, NEVER).astype(np.float32)
    ways = list(zip(array(grid.step_y)[: grid.headings], array(grid.step_x), strict=False))
    edge, count = sources, 0
    while edge.any():
        padded, count = np.pad(edge, 1), count + 1
        edge = np.any([np.roll(padded, way, (0, 1))[1:-1, 1:-1] for way in ways], axis=0) & passable & (steps > count)
        steps[edge] = count
    return steps


def _turns_to_go(
    summary: RulesSummary, design: int, wind: int, chart: Chart, steps: Values, cancellation: Cancellation
) -> Values:
    vessel, mover = summary.vessels[design], blank(Mover)
    mover.vessel = design
    shape = (summary.grid.headings, int(array(vessel.momentum_after).max()) + 1, *steps.shape)
    by_water = np.minimum(steps, steps[steps < NEVER].max(initial=0) + 1)

    def solve() -> Values:
        turns = np.broadcast_to(by_water / np.float32(max(vessel.speed, 1)), shape).copy()
        best, cost = np.empty((2, vessel.speed + 1, *steps.shape), np.float32), 1 + np.float32(NEARER) * by_water
        for _ in range(MOST_BACKUPS):
            before = turns.copy()
            with cancellation.watching(mover):
                back_up_route(summary, mover, wind, chart, cost, turns, best)
            # A pose from which there is no way out never settles.
            if np.quantile(np.abs(turns - before)[..., steps < NEVER], 0.98) < SETTLED:
                break
        return turns.ravel()

    sailing = (array(values) for values in (vessel.usual_spaces, vessel.turn_chance, vessel.momentum_after))
    helm = vessel.turn_limit, vessel.extra_turn_limit, vessel.extra_turn_chance, vessel.length, summary.pivots
    return solved.recall(digest(shape, wind, chart[WATER], *sailing, helm, of_the_moves(summary)).hex(), solve)
