"""Writes a playbook for each side: what it did in the fights that it won, kept only if it loses more without."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from simulator.common.words import capital, plural
from simulator.engine.arena import Batch
from simulator.model.scenario import Scenario
from simulator.results.event_log import EventLog
from simulator.results.habits import CLOSER, FURTHER, Habit, habits_of
from simulator.results.panel import from_rows
from simulator.results.statistics import Estimate, paired
from simulator.results.tally import Tally
from simulator.runs.background import wait_for
from simulator.runs.foresight.rollouts import cost_of, wins_in
from simulator.runs.precision import fresh_seed
from simulator.runs.workers import Work, play, ready_arena
from strategies.doctrine import TACTICS
from strategies.instructions import Briefing

WATCHED, TRIED = 12_000, 40_000  # turns that are read, and that each habit is tried for
FEWEST_WATCHED, FEWEST_TRIED, MOST = 24, 60, 2000  # fights
FEWEST_WINS = 8
MATTERS = 0.02  # the least loss in win rate that is worth a sentence
MOST_JOBS = 3
COLUMNS = ["side", "habit", "advice", "loss", "loss_low", "loss_high", "matters"]


class Playbook(NamedTuple):
    sentences: dict[str, str]
    habits: pd.DataFrame


def playbook_of(scenario: Scenario, seed: int, tally: Tally, jobs: int | None) -> Playbook:
    cost, arena = cost_of(scenario, float(tally.mean_rounds.value) - scenario.round), ready_arena(scenario)
    watched = int(np.clip(WATCHED / cost, FEWEST_WATCHED, MOST))
    log = wait_for(lambda stop: EventLog(scenario, arena.logs(seed, watched, stop)), "Reading the fights")
    events = log.frame(first=0).join(log.of_turns())
    winners = events[events.event == "end"].set_index("engagement").winner
    won = {side: events[events.engagement.map(winners) == side] for side in scenario.sides}
    enough = [side for side in scenario.sides if won[side].engagement.nunique() >= FEWEST_WINS]
    habits = [habit for side in enough for habit in habits_of(scenario, side, won[side])]
    count = 4 * int(np.clip(TRIED / cost, FEWEST_TRIED, MOST) // 4)
    losses = _losses(scenario, habits, fresh_seed(seed, "playbook"), count, jobs)
    rows = [
        [habit.side, habit.name, habit.advice, *loss, loss.low > 0 and loss.value >= MATTERS]
        for habit, loss in zip(habits, losses, strict=True)
    ]
    frame = (
        pd.DataFrame(rows, columns=COLUMNS)
        .astype({"matters": bool})
        .sort_values("loss", ascending=False, kind="stable", ignore_index=True)
    )
    sentences = {side: " ".join(_sentences(frame[frame.side == side], count)) for side in enough}
    seldom = f"Wins too seldom, in {plural(watched, 'fight')} that were read, to show how."
    return Playbook({side: sentences.get(side, seldom) for side in scenario.sides}, frame)


def _losses(scenario: Scenario, habits: list[Habit], seed: int, count: int, jobs: int | None) -> list[Estimate]:
    """Returns what each side loses without each habit. Learning captains keep what they have learned of the fight."""
    if not habits:
        return []
    base = scenario.learned_from(scenario.studied_from or scenario, adapts=False)

    def without(habit: Habit) -> Work:
        told = tuple(Briefing(ship, nearest=habit.nearest, farthest=habit.farthest) for ship in habit.ships)
        return Work(_going_without(base, habit), seed, 0, count, told=told)

    def keep(batch: Batch) -> Any:
        return wins_in(batch, scenario)

    works = [Work(base, seed, 0, count), *map(without, habits)]
    own, *others = [np.concatenate(each.kept) for each in play(works, jobs, keep, "Writing the playbook")]
    sides = (scenario.sides.index(habit.side) for habit in habits)
    return [from_rows([base], paired, (own - other)[:, side]) for other, side in zip(others, sides, strict=True)]


def _going_without(scenario: Scenario, habit: Habit) -> Scenario:
    cast = list(scenario.combatants)
    for ship in habit.ships if habit.without else ():
        captain = cast[ship].captain.model_copy(update={"without": (*cast[ship].captain.without, habit.without)})
        cast[ship] = cast[ship].model_copy(update={"captain": captain})
    return scenario.model_copy(update={"combatants": tuple(cast)})


def _sentences(habits: pd.DataFrame, count: int) -> Iterator[str]:
    """Yields the advice that matters: on range, then on tactics, and then on the jobs that matter most."""
    kept = habits[habits.matters]
    is_range, is_tactic = kept.habit.isin([FURTHER, CLOSER]), kept.habit.isin(TACTICS)
    for advice, ways in kept[is_range].groupby("advice", sort=False):
        first, *other = ways.itertuples()
        costs = [f"{first.habit} costs {_wins(first)}", *(f"{way.habit} {_wins(way, '')}" for way in other)]
        yield f"{capital(str(advice))}: {', and '.join(costs)}."
    for habit in (*kept[is_tactic].itertuples(), *kept[~is_range & ~is_tactic].head(MOST_JOBS).itertuples()):
        yield f"{capital(habit.advice)}: that is worth {_wins(habit)}."
    if kept.empty:
        yield f"No one habit is shown to matter, in {plural(count, 'fight')} without each."


def _wins(habit: Any, unit: str = " wins in 100") -> str:
    return f"{100 * habit.loss:.0f}{unit} ({100 * habit.loss_low:.0f} to {100 * habit.loss_high:.0f})"
