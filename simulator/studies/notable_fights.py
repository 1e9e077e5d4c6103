"""Picks the fights of a run that are worth watching."""

import numpy as np
import pandas as pd

from simulator.common.mistakes import InputError
from simulator.model.map.goals import OF_ENEMIES, Objective
from simulator.model.scenario import Scenario
from simulator.runs.records import Record, deaths_in, record_all
from simulator.runs.replay import Replay
from simulator.runs.result import Result

SAMPLE = 2000
SOUGHT_IN = 10_000  # fights, for a kind that the sample lacks
CLOSE, LOPSIDED = 0.25, 0.75  # the winner's margin, at most and at least
A_ROUND = 0.25  # the margin that a round to spare counts as


def fights_to_watch(result: Result) -> dict[str, Replay]:
    """Returns a typical, a close and a lopsided fight, from the run's first engagements."""
    fights = _fights(result.scenario, min(result.n, SAMPLE), result.seed, result.jobs)
    chosen = {"A typical fight": _by_oddness(_usual(fights))[0]}
    if len(margins := fights.margin.dropna()):
        widest = "A lopsided fight" if margins.max() >= LOPSIDED else "The most one-sided fight"
        chosen |= {_closeness(margins.min()): margins.idxmin(), widest: margins.idxmax()}
    return {title: result.replay(int(engagement)) for title, engagement in chosen.items()}


def notable_fight(scenario: Scenario, seed: int, kind: str, side: str | None = None, rank: int = 0) -> tuple[int, str]:
    """Returns the number and title of a "typical" or a "close" fight, a "win" for a side, or one with a "death".

    Rank 0 is the best example of its kind, and 1 the next.
    """
    for n in (SAMPLE, SOUGHT_IN):
        fights = _fights(scenario, n, seed, None)
        if kind == "close":
            found, title = list(fights.margin.dropna().sort_values(kind="stable").index), "A close fight"
            title = _closeness(fights.margin[found[rank % len(found)]]) if found else title
        elif kind == "win":
            found, title = _by_oddness(fights[fights.winner == side]), f"A win for {side}"
        elif kind == "death":
            found, title = _by_oddness(fights[deaths_in(scenario, n, seed)]), "A character dies"
        else:
            found, title = _by_oddness(_usual(fights)), "A typical fight"
        if found:
            return int(found[rank % len(found)]), title
    lacking = {"close": "nobody wins", "win": f"there is no win for {side}", "death": "no character dies"}[kind]
    raise InputError(f"In the first {SOUGHT_IN:,} fights {lacking}.")


def _fights(scenario: Scenario, n: int, seed: int, jobs: int | None) -> pd.DataFrame:
    (record,) = record_all([scenario], n, seed, jobs, "Choosing")
    return record.fights.assign(margin=_margins(record))


def _usual(fights: pd.DataFrame) -> pd.DataFrame:
    """Returns the fights that have the commonest outcome."""
    outcomes = fights.winner.fillna("")
    return fights[outcomes == outcomes.mode()[0]]


def _by_oddness(fights: pd.DataFrame) -> list[int]:
    """Returns the fights' numbers, starting with those nearest to the median in length and in margin."""
    ranks = fights[["rounds", "margin"]].fillna(0).rank(pct=True)
    return list((ranks - 0.5).abs().sum(axis=1).sort_values(kind="stable").index)


def _closeness(margin: float) -> str:
    return "A close fight" if margin <= CLOSE else "The closest fight, though none is close"


def _margins(record: Record) -> pd.Series:
    """Returns, for each fight that was won, the share of hull or of time that the winner had to spare."""
    scenario, fights = record.scenario, record.fights.set_index("engagement")
    points = np.array([scenario.point(design) for design in scenario.designs])
    start, end, _ = np.array(scenario.marks).T
    spare = np.maximum(record.ships.hull.to_numpy().reshape(len(fights), -1) * points - end, 0)
    margins = []
    for side, won in fights.groupby("winner"):
        own = [ship for ship, combatant in enumerate(scenario.combatants) if combatant.side == side]
        # Where a goal is about some of its ships, the fight hangs on those.
        at_stake = [list(goal.ships) for goal in scenario.objectives if set(goal.ships) <= set(own)] or [own]
        left = [spare[won.index][:, ships].sum(axis=1) / max((start - end)[ships].sum(), 1) for ships in at_stake]
        for goal in scenario.objectives:
            if (due := _round_at_stake(goal, str(side), fights)) is not None:
                left.append(A_ROUND * np.maximum(due - won.rounds.to_numpy(), 0) + np.min(left, axis=0) / 100)
        margins.append(pd.Series(np.min(left, axis=0), won.index))
    return pd.concat(margins) if margins else pd.Series(dtype=float)


def _round_at_stake(goal: Objective, winner: str, fights: pd.DataFrame) -> float | None:
    """Returns the round by which the winner had to have won: its own deadline, or when an enemy's goal is met."""
    if goal.side == winner or goal.kind == "survive":
        return goal.round if (goal.side == winner) != (goal.kind == "survive") else None
    met_in = fights.rounds[(fights.winner == goal.side) & (fights.ending == "goal")]
    return met_in.median() if goal.kind not in OF_ENEMIES and len(met_in) else None
