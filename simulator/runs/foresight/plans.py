"""Finds the best unlike plans for a ship's next turn. Each is a briefing for her captain, tried on the same dice."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.core.cancellation import Cancellation
from simulator.core.jit.records import NOBODY
from simulator.engine.arena import Arena, Batch, Line
from simulator.model.position.reading import position_of
from simulator.model.scenario import Scenario
from simulator.results.event_log import EventLog
from simulator.results.turn_plan import TurnPlan, usual_plan
from simulator.runs.foresight.rollouts import cost_of, wins_in
from simulator.runs.precision import fresh_seed
from simulator.runs.workers import Work, play, ready_arena
from simulator.training.rewards import rewards_of
from strategies.instructions import Briefing
from strategies.levers import LESS, MORE, Lever

HEAT, SEMI_FINAL, FINAL = 220_000, 160_000, 220_000  # turns, for all of the plans in each
FEWEST, MOST = 12, 8000  # rollouts of a plan in one of those
PILOT, SAMPLES = 8, 16  # fights that show how long is left, and how a plan usually goes
SEMI_FINALISTS, PLANS = 10, 3

Floats = NDArray[np.float64]


class Tried(NamedTuple):
    plan: TurnPlan
    wins: Floats  # 1 or 0, by fight


def settled(scenario: Scenario, seed: int) -> Scenario:
    """Returns the scenario with any place, heading or wind that it leaves open as the seed's first fight has it."""
    cast = zip(scenario.combatants, scenario.designs, strict=True)
    is_open = any(c.at is None or (c.heading is None and not design.is_creature) for c, design in cast)
    if not is_open and (scenario.ruleset != "station" or scenario.wind != "random"):
        return scenario
    arena = ready_arena(scenario)
    return arena.position(arena.snapshot(Line(seed, 0), 0))


def briefings_for(arena: Arena, ship: int) -> Iterator[Briefing]:
    """Yields the captain's own way, each stance and lever, and the best move of each length, heading and distance."""
    captain_plan, vessel = arena.plans.captain_plans[ship], arena.plans.summary.vessels[ship]
    yield Briefing(ship)
    stances = range(captain_plan.own_phases * captain_plan.learns)
    yield from (Briefing(ship, stance=stance) for stance in stances if captain_plan.stances >> stance & 1)
    levers = (lever for lever in Lever if captain_plan.levers >> lever & 1)
    yield from (Briefing(ship, lever=lever, setting=setting) for lever, setting in product(levers, (LESS, MORE)))
    yield from (Briefing(ship, spaces=spaces) for spaces in _spread(0, vessel.speed + 1))
    yield from (Briefing(ship, heading=way) for way in range(arena.plans.summary.grid.headings * (not vessel.creature)))
    yield from (Briefing(ship, distance=each) for each in _spread(1, vessel.longest_range + vessel.speed + 2))


def _spread(least: int, most: int) -> list[int]:
    return np.unique(np.linspace(least, most, 7).round().astype(int)).tolist()


def _outcomes(scenario: Scenario, ship: int, batch: Batch) -> Floats:
    """Returns, by fight, whether her side won and its reward. The reward tells plans apart in a fight that is lost."""
    side = scenario.sides.index(scenario.combatants[ship].side)
    return np.stack([wins_in(batch, scenario)[:, side], rewards_of(scenario, batch)[:, ship]], axis=1)


def best_plans(position: Scenario, ship: int, seed: int, n: int | None, jobs: int | None) -> list[Tried]:
    """Returns up to three unlike plans, the best first. They are chosen on other dice than they are judged on."""
    arena = ready_arena(position)
    pilot = play([Work(position, seed, 0, PILOT)], 1, label="Advising")[0].tally
    cost = cost_of(position, float(pilot.mean_rounds.value) - position.round)

    def tried(briefings: Sequence[Briefing], turns: int, dice: int, count: int | None = None) -> list[Floats]:
        count = count or 4 * math.ceil(np.clip(turns / cost / len(briefings), FEWEST, MOST) / 4)
        works = [Work(position, dice, 0, count, told=(briefing,)) for briefing in briefings]
        played = play(works, jobs, partial(_outcomes, position, ship), "Advising", rows=True)
        return [np.concatenate(each.kept) for each in played]

    def ranked(briefings: Sequence[Briefing], turns: int, purpose: str) -> list[Briefing]:
        """Returns the briefings from the best on, less any that gave the very same fights as an earlier one."""
        found: dict[bytes, tuple[float, Briefing]] = {}
        for briefing, outcomes in zip(briefings, tried(briefings, turns, fresh_seed(seed, purpose)), strict=True):
            found.setdefault(outcomes.tobytes(), (round(-outcomes[:, 1].mean(), 9), briefing))
        return [briefing for _, briefing in sorted(found.values())]

    every = list(briefings_for(arena, ship))
    heat = ranked(every, HEAT, "heat")
    leaders = ranked(list(dict.fromkeys([every[0], *heat[:SEMI_FINALISTS], *_mixes(heat)])), SEMI_FINAL, "semi-final")
    plans = _unlike(arena, list(dict.fromkeys([*leaders, *heat, *every])), fresh_seed(seed, "words"))
    finals = zip(plans.values(), tried(list(plans), FINAL, seed, n), strict=True)
    by_merit = sorted(finals, key=lambda final: (-final[1].mean(axis=0).round(9)).tolist())
    return [Tried(plan, outcomes[:, 0]) for plan, outcomes in by_merit]


def _mixes(ranked: Sequence[Briefing]) -> Iterator[Briefing]:
    """Yields the best moves with the best levers, and with the best headings."""
    levers = [each for each in ranked if each.lever != NOBODY][:2]
    headings = [each for each in ranked if each.heading != NOBODY][:2]
    moves = [each for each in ranked if each.lever == NOBODY == each.heading][:2]
    yield from (move._replace(heading=each.heading) for move, each in product(moves, headings))
    for move, each in product([*moves, *headings[:1]], levers):
        yield move._replace(lever=each.lever, setting=each.setting)


def _unlike(arena: Arena, briefings: Sequence[Briefing], seed: int) -> dict[Briefing, TurnPlan]:
    """Returns the first few briefings that lead to plans which a table would tell apart."""
    position, plans, cancellation = arena.scenario, dict[Briefing, TurnPlan](), Cancellation()
    turns = len(position_of(position).order) + len(position_of(position).initiative) + 1
    for briefing in briefings:
        log = EventLog(position, arena.logs(seed, SAMPLES, cancellation, (briefing,), turns))
        plan = usual_plan(position, position.combatants[briefing.ship].name, log.rows(), log.turns)
        if plan and all(plan.is_unlike(other, position.grid) for other in plans.values()):
            plans[briefing] = plan
        if len(plans) == PLANS:
            break
    return plans
