"""Finds the habits that a side had in the fights that it won, each as advice that a player could follow."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import pandas as pd

from simulator.common.words import percent, plural
from simulator.model.scenario import Scenario
from strategies.doctrine import BREAKING_OFF

FURTHER, CLOSER = "hanging further back", "going closer in"  # the two ways in which a range is tried
OFTEN = 0.2  # times a fight, from which something is a habit
MOST_DESIGNS = 3  # of a side, that are each given a range
# Each job by the word for going without it, with its event or check and the advice.
_JOBS = {
    "lookout": ("lookout", "post a lookout"),
    "ready": ("ready", "ready the guns that have no target, to catch the enemy as she passes"),
    "rigger": ("rigger", "put a hand in the rigging for the extra space"),
    "anchor": ("anchor", "drop anchor where the guns bear, which frees the helmsman"),
    "help": ("help", "let spare hands help the others"),
    "morale": ("morale", "have the captain raise morale"),
    "push": ("push", "push the crew"),
    "brace": ("brace", "order Brace"),
    "full speed": ("full_speed", "order Full Speed Ahead"),
    "fire fighting": ("douse", "put fires out"),
    "carpenter": ("carpenter", "put hands to repairs"),
}


class Habit(NamedTuple):
    """A habit is tried by forbidding it: by going `without` something, or by limits on where a move may end."""

    side: str
    name: str
    advice: str
    ships: tuple[int, ...]
    without: str = ""
    nearest: int = 0
    farthest: int = 0


def habits_of(scenario: Scenario, side: str, events: pd.DataFrame) -> Iterator[Habit]:
    """Yields a side's habits in these fights. The events of turns must have `stance`, `hull_then` and `gap`."""
    cast = {c.name: at for at, c in enumerate(scenario.combatants) if c.side == side and c.captain.has_plans}
    own, ships = events[events.actor.isin(cast)], tuple(cast.values())
    if own.empty:
        return
    fights, full = events.engagement.nunique(), {name: scenario.designs[at].hull for name, at in cast.items()}
    points = {name: scenario.point(scenario.designs[at]) for name, at in cast.items()}
    # Each event takes the state of its ship as her turn began.
    state = own[["stance", "hull_then", "gap"]].groupby([own.engagement, own.actor]).ffill()
    own = own.assign(**state, kind=own.event.where(own.event != "check", own.name))
    own = own.assign(share=own.hull_then / own.actor.map(points) / own.actor.map(full))
    yield from _ranges(scenario, side, cast, own)
    for name, advice in (*_tactics(scenario, cast, own, fights), *_jobs(own, fights)):
        yield Habit(side, name, advice, ships, without=name)


def _ranges(scenario: Scenario, side: str, cast: dict[str, int], own: pd.DataFrame) -> Iterator[Habit]:
    designs = list(dict.fromkeys(scenario.combatants[at].ship.name for at in cast.values()))
    for design in designs[:MOST_DESIGNS]:
        names = [name for name, at in cast.items() if scenario.combatants[at].ship.name == design]
        shots = own.distance[(own.event == "attack") & own.actor.isin(names)].astype(int)
        if len(shots) < OFTEN * own.engagement.nunique():
            continue
        near, far = (int(shots.quantile(share, "nearest")) for share in (0.2, 0.8))
        ships, whose = tuple(cast[name] for name in names), f"with {design}, " * (len(designs) > 1)
        span = f"at {near} to {far} spaces" if far > near else "alongside" if far == 1 else f"at {far} spaces"
        yield Habit(side, FURTHER, f"{whose}fight {span}", ships, nearest=far + 1)
        if near > 1:
            yield Habit(side, CLOSER, f"{whose}fight {span}", ships, farthest=near - 1)


def _tactics(scenario: Scenario, cast: dict[str, int], own: pd.DataFrame, fights: int) -> Iterator[tuple[str, str]]:
    turns = own[own.event == "turn"]
    away = {
        (name, stance)
        for name, at in cast.items()
        for stance, phase in enumerate(scenario.combatants[at].captain.course)
        if phase.range in BREAKING_OFF
    }
    is_away = pd.Series([each in away for each in zip(turns.actor, turns.stance, strict=True)], turns.index, bool)
    was_away = is_away.groupby([turns.engagement, turns.actor]).shift(fill_value=False)
    leaving = turns[is_away & ~was_away & (turns.share < 1)]
    if len(leaving) >= OFTEN * fights:
        before = turns.share.groupby([turns.engagement, turns.actor]).shift()
        mended = (turns.share > before)[was_away].mean() >= 0.5
        why = "repair out of range, and come back" if mended else "and come back on better terms"
        yield "breaking off", f"break off when the hull is down to about {_tenths(leaving.share)}, {why}"
    crossings = own[own.event.isin(["cross", "swing", "launch"])]
    if crossings.engagement.nunique() >= OFTEN * fights:
        first, by = crossings.groupby("engagement")["round"].min(), crossings.groupby("engagement").hand.nunique()
        ways = {"cross": "from alongside", "swing": "by rope", "launch": "from a gun"}
        how = f"{ways[crossings.event.mode()[0]]}, with {plural(round(by.median()), 'hand')}"
        yield "boarding", f"board in about round {round(first.median())}, {how}"
    rams = own[(own.event == "damage") & (own.cause == "struck") & ~own.target.isin(cast)]
    if rams.engagement.nunique() >= OFTEN * fights:
        yield "ramming", f"ram when there is a run at the enemy, first in about round {_first_round(rams)}"


def _jobs(own: pd.DataFrame, fights: int) -> Iterator[tuple[str, str]]:
    turns = (own.event == "turn").sum()
    for name, (kind, advice) in _JOBS.items():
        done = own[own.kind == kind]
        done = done[done.anchored.astype(bool)] if name == "anchor" else done
        if len(done) >= OFTEN * fights:
            used = done.groupby(["engagement", "actor", "round"]).size()
            yield name, advice + _when(name, done, used, len(used) / max(turns, 1))


def _when(name: str, done: pd.DataFrame, used: Any, share: float) -> str:
    if name == "carpenter":
        first = done.groupby(["engagement", "actor"]).share.first()
        return f" once the hull is down to about {_tenths(first)}, {plural(round(used.median()), 'hand')} a turn"
    if name == "push":
        return f" in about round {_first_round(done)}"
    if name == "lookout":
        way = "last" if done.subtracts.astype(bool).mean() > 0.5 else "first"
        return f" {_how_often(share)}, mostly to move {way}"
    return f" {_how_often(share)}" if name in ("brace", "full speed") else ""


def _how_often(share: float) -> str:
    return "in nearly every round" if share >= 0.8 else "in most rounds" if share >= 0.5 else "now and then"


def _first_round(events: pd.DataFrame) -> int:
    return round(events.groupby("engagement")["round"].min().median())


def _tenths(shares: Any) -> str:
    return percent(min(max(round(float(shares.median()), 1), 0.1), 0.9))
