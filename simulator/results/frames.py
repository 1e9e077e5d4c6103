"""Turns the engine's sums and rows into frames, in each ship's own units."""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from simulator.core.protocol.orders import Job
from simulator.engine.arena import Batch
from simulator.engine.play.rows import (
    CURVES,
    FIRST_JOB,
    FIRST_PHASE,
    FIRST_SOURCE,
    HULL_BINS,
    Counts,
    Curve,
    Fate,
    Outcome,
)
from simulator.engine.state.endings import End
from simulator.model.numbering import sources_of
from simulator.model.scenario import Scenario
from simulator.results.statistics import Estimate, mean, quantile_bin
from simulator.results.tally import ENDINGS, Tally

_IN_OWN_POINTS = ("hull", "damage_taken", "repaired", "crash_damage")
_YES_OR_NO = (Fate.SUNK, Fate.CAPTURED, Fate.SURRENDERED, Fate.FLED, Fate.SAFE)
_SHOWN = [fate for fate in Fate if fate < Fate.TURNS_UPWIND]


def _unit(scenario: Scenario, column: str) -> Any:
    """Returns the divisor that turns a column from the engine's units into those that are shown, for each ship."""
    if column in _IN_OWN_POINTS:
        return np.array([scenario.point(design) for design in scenario.designs])
    return scenario.rules.ship_point if column == "damage_dealt" else 1


def _who(scenario: Scenario, times: int = 1) -> dict[str, Any]:
    names = np.array([(combatant.name, combatant.side) for combatant in scenario.combatants], object)
    return {"name": np.tile(names[:, 0], times), "side": np.tile(names[:, 1], times)}


def keep_rows(batch: Batch) -> tuple[Counts, Counts]:
    return batch.outcomes, batch.fates[:, :, : len(_SHOWN)].copy()


def engagements(scenario: Scenario, outcomes: Counts, fates: Counts, first: int = 0) -> pd.DataFrame:
    sides = np.array([*scenario.sides, None], object)
    has_won = outcomes[:, [Outcome.WINNER]] == [scenario.sides.index(each.side) for each in scenario.combatants]
    whole = has_won @ [design.hull * scenario.point(design) for design in scenario.designs]
    return pd.DataFrame(
        {
            "engagement": np.arange(first, first + len(outcomes)),
            "winner": sides[outcomes[:, Outcome.WINNER]],
            "ending": np.array(ENDINGS, object)[outcomes[:, Outcome.ENDING]],
            "rounds": outcomes[:, Outcome.ROUNDS],
            "first_mover": sides[outcomes[:, Outcome.FIRST_MOVER]],
            "first_hit": sides[outcomes[:, Outcome.FIRST_HIT]],
            "lead_changes": outcomes[:, Outcome.LEAD_CHANGES],
            "winner_hull": (has_won * fates[:, :, Fate.HULL]).sum(axis=1) / np.where(whole, whole, np.nan),
        }
    )


def ships(scenario: Scenario, fates: Counts, first: int = 0) -> pd.DataFrame:
    columns = {
        "engagement": np.repeat(np.arange(first, first + len(fates)), fates.shape[1]),
        **_who(scenario, len(fates)),
    }
    for fate in _SHOWN:
        name, values = fate.name.lower(), fates[:, :, fate]
        in_points = name in (*_IN_OWN_POINTS, "damage_dealt")
        columns[name] = (
            values > 0 if fate in _YES_OR_NO else values / _unit(scenario, name) if in_points else values
        ).ravel()
        if fate == Fate.SURVIVORS:
            columns["casualties"] = (np.array([design.hands for design in scenario.designs]) - values).ravel()
    return pd.DataFrame(columns)


def mean_fate(tally: Tally, ship: Any, column: int, unit: Any = 1) -> Estimate:
    value, low, high = tally.estimate(
        lambda own: mean(own.fates[ship, column] / unit, own.fate_squares[ship, column] / unit**2, own.n)
    )
    return Estimate(value, np.maximum(low, 0), high)


def share_of(tally: Tally, ship: Any, fate: Fate) -> Estimate:
    """Returns the share of fights in which a ship meets a fate."""
    return tally.rate(lambda own: own.fates[ship, fate])


def summary(scenario: Scenario, tally: Tally) -> pd.DataFrame:
    hands = np.array([design.hands for design in scenario.designs])
    columns = _who(scenario) | {"captain": [combatant.captain.name for combatant in scenario.combatants]}
    columns |= {"full_hull": [design.hull for design in scenario.designs], "hands": hands}
    for fate in _SHOWN:
        name = fate.name.lower()
        average = mean_fate(tally, slice(None), fate, _unit(scenario, name))
        columns |= (share_of(tally, slice(None), fate) if fate in _YES_OR_NO else average).columns(name)
        if fate == Fate.SURVIVORS:
            columns |= Estimate(hands - average.value, hands - average.high, hands - average.low).columns("casualties")
    return pd.DataFrame(columns)


def _listed(
    scenario: Scenario, tally: Tally, keys: list[str], rows: Iterable[tuple[Any, ...]], name: str, unit: int = 1
) -> pd.DataFrame:
    """Returns a frame of means with intervals. Each of `rows` is a ship, a column of its sums, and `keys`' values."""
    listed = [
        (scenario.combatants[ship].name, *rest, *mean_fate(tally, ship, column, unit)) for ship, column, *rest in rows
    ]
    return pd.DataFrame(listed, columns=["name", *keys, name, f"{name}_low", f"{name}_high"])


def damage_sources(scenario: Scenario, tally: Tally) -> pd.DataFrame:
    rows = (
        (ship, column, source, kind)
        for ship, design in enumerate(scenario.designs)
        for column, (kind, source) in enumerate(sources_of(design), FIRST_SOURCE)
        if kind == "weapon" or tally.fates[ship, column]
    )
    return _listed(scenario, tally, ["source", "kind"], rows, "damage", scenario.rules.ship_point)


def orders(scenario: Scenario, tally: Tally) -> pd.DataFrame:
    rows = (
        (ship, FIRST_JOB + job, job.name.lower())
        for ship in range(len(scenario.combatants))
        for job in Job
        if tally.fates[ship, FIRST_JOB + job]
    )
    return _listed(scenario, tally, ["order"], rows, "times")


def phases(scenario: Scenario, tally: Tally) -> pd.DataFrame:
    rows = (
        (ship, column, phase.name)
        for ship, combatant in enumerate(scenario.combatants)
        for column, phase in enumerate(combatant.captain.stances, FIRST_PHASE)
        if tally.fates[ship, column] or (combatant.captain.manner == "plan" and phase in combatant.captain.course)
    )
    return _listed(scenario, tally, ["phase"], rows, "turns")


def endings(tally: Tally) -> pd.DataFrame:
    """Returns each ending's count and rate. Goals and failures that ended in draws get rows of their own."""
    kinds = [(end, end.is_draw) for end in End] + [(end, True) for end in End if tally.drawn[end] and not end.is_draw]

    def counts(own: Tally) -> list[int]:
        return [own.drawn[end] if is_draw else own.endings[end] - own.drawn[end] for end, is_draw in kinds]

    frame = pd.DataFrame([(ENDINGS[end], is_draw) for end, is_draw in kinds], columns=["ending", "draw"])
    return frame.assign(engagements=counts(tally), **tally.rate(counts).columns("rate"))


def goals(scenario: Scenario, tally: Tally) -> pd.DataFrame:
    rows = [(goal.side, goal.kind, goal.in_words(scenario.combatants)) for goal in scenario.objectives]
    return pd.DataFrame(rows, columns=["side", "kind", "goal"]).assign(
        **tally.rate(lambda own: own.goals).columns("met")
    )


def damage_curves(scenario: Scenario, tally: Tally) -> pd.DataFrame:
    last = int(np.flatnonzero(tally.rounds)[-1])

    def carried_on(own: Tally) -> Any:
        sums, ended = own.curves[:, : last + 1]
        return sums + np.cumsum(ended, axis=0) - ended

    def means(own: Tally) -> Estimate:
        """Returns the estimates by curve, round and ship."""
        sums, units = carried_on(own), (_unit(scenario, curve.name.lower()) for curve in Curve)
        each = [
            mean(sums[..., at] / unit, sums[..., at + 1] / unit**2, own.n)
            for at, unit in zip(Curve, units, strict=True)
        ]
        return Estimate(*np.swapaxes(each, 0, 1))

    sums = carried_on(tally)
    columns = _who(scenario, last + 1) | {"round": np.repeat(np.arange(last + 1), len(scenario.combatants))}
    for curve, *estimate in zip(Curve, *tally.estimate(means), strict=True):
        columns |= Estimate(*(np.maximum(part, 0).ravel() for part in estimate)).columns(curve.name.lower())
    full = np.array([design.hull for design in scenario.designs])
    for name, share in (("hull_p10", 0.1), ("hull_p90", 0.9)):
        columns[name] = (quantile_bin(sums[..., CURVES:], share) * full / HULL_BINS).ravel()
    by_ship = np.arange(sums[..., 0].size).reshape(last + 1, -1).T.ravel()
    frame = pd.DataFrame(columns).iloc[by_ship]
    return frame[frame["round"] >= min(scenario.round - 1, last)].reset_index(drop=True)


def records(frame: pd.DataFrame) -> list[dict[str, Any]]:
    """Returns a frame's rows for JSON: `x_low` and `x_high` become `x_ci`, and missing values become None."""
    rows: list[dict[str, Any]] = frame.astype(object).where(frame.notna(), None).to_dict("records")
    for row in rows:
        for name in [column.removesuffix("_low") for column in row if column.endswith("_low")]:
            row[f"{name}_ci"] = [row.pop(f"{name}_low"), row.pop(f"{name}_high")]
    return rows
