"""The charts of a comparison, a sweep, worths, a balance, an audit and a check."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from simulator.reports.style import COLOURS, GREY, axes, heat_map, interval_bars, legend, line_style, plain
from simulator.studies.audit import Audit
from simulator.studies.balance import Balance
from simulator.studies.check import Check
from simulator.studies.compare import MOST_CAUSES, Comparison
from simulator.studies.levelling import EVEN, Levelling
from simulator.studies.sweep import Sweep
from simulator.studies.worth import Worth


def _two_scores(ax: Axes, frame: pd.DataFrame, columns: tuple[str, str], even: float) -> None:
    """A row a name, with a mark and its interval for each of two scores."""
    rows, lines = np.arange(len(frame)), {}
    ax.axvline(even, color=GREY, linewidth=0.8, linestyle=":")
    ax.hlines(rows, frame[columns[0]], frame[columns[1]], color="#CCCCCC", linewidth=3)
    for column, colour, marker in zip(columns, COLOURS, "oD", strict=False):
        lines[column] = ax.plot(frame[column], rows, marker, color=colour)[0]
        ax.hlines(rows, frame[f"{column}_low"], frame[f"{column}_high"], color="black", linewidth=1, zorder=3)
    legend(ax, lines)
    ax.set_yticks(rows, map(plain, frame.name))
    ax.set(xlim=(0, 1), ylim=(len(frame) - 0.4, -0.6), xlabel="Score, with 95% interval")


def plot_comparison(comparison: Comparison, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    first, second = comparison.rulesets
    even = comparison.results[first].scenario.even_share
    _two_scores(ax, comparison.sides.sort_values("shift", ascending=False), (first, second), even)
    ax.set(title="Who gains under which ruleset")
    return ax


def plot_causes(comparison: Comparison, ax: Axes | None = None) -> Axes:
    causes, is_duel = comparison.causes.head(MOST_CAUSES), len(comparison.sides) == 2
    labels = list(causes.name if is_duel else causes.name + ", for " + causes.side)
    bars, colours = (
        causes[["delta", "delta_low", "delta_high"]].to_numpy(float),
        [COLOURS[delta < 0] for delta in causes.delta],
    )
    if is_duel:
        interaction = comparison.sides[["interaction", "interaction_low", "interaction_high"]].to_numpy()[0]
        labels, bars, colours = [*labels, "(interaction)"], np.vstack([bars, interaction]), [*colours, GREY]
    ax = axes(ax, 1.5 + 0.3 * len(labels))
    interval_bars(ax, labels, bars[:, 0], bars[:, 1], bars[:, 2], colours)
    ax.axvline(0, color="black", linewidth=0.8)
    whose = f"{comparison.sides.name[0]}'s score" if is_duel else "score"
    ax.set(title="Why the rulesets differ", xlabel=plain(f"Change in {whose} from each alone, with 95% interval"))
    return ax


def plot_levelling(levelling: Levelling, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    _two_scores(ax, levelling.ships, ("before", "after"), EVEN)
    ax.set(title="Scores against the field")
    return ax


def plot_sweep(sweep: Sweep, ax: Axes | None = None) -> Axes:
    ax, points, (key, *second) = axes(ax), sweep.points, sweep.values
    ax.set(title=plain(f"{sweep.scenario.sides[sweep.side]}'s score"))
    if second:
        cells = points.score.to_numpy().reshape(len(sweep.values[key]), -1)
        heat_map(
            ax, pd.DataFrame(cells, index=sweep.values[key], columns=sweep.values[second[0]]), sweep.scenario.even_share
        )
        ax.set(ylabel=plain(key), xlabel=plain(second[0]))
        return ax
    values = sweep.values[key]
    numbers = all(type(value) in (int, float) for value in values)
    at: Any = np.array(values) if numbers else np.arange(len(values))
    order = np.argsort(at)
    points, along = points.iloc[order], at[order]
    ax.axhline(sweep.scenario.even_share, color=GREY, linewidth=0.8, linestyle=":")
    ax.fill_between(along, points.score_low, points.score_high, color=COLOURS[0], alpha=0.3, linewidth=0)
    lines: dict[str, Any] = {"score, with 95% band": ax.plot(along, points.score, marker=".", **line_style(0))[0]}
    if points.draw_rate.max() >= 0.02:
        lines["draw rate"] = ax.plot(along, points.draw_rate, **line_style(1))[0]
    for _, alike in sweep.plateaus:
        ends = at[[values.index(alike[0]), values.index(alike[-1])]]
        lines["values that play alike"] = ax.axvspan(*ends, color=GREY, alpha=0.15, linewidth=0)
    legend(ax, lines)
    ax.set(xlabel=plain(key), ylim=(0, 1))
    if not numbers:
        ax.set_xticks(at, map(plain, values))
    elif at.dtype.kind == "i":
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    return ax


def plot_worth(worth: Worth, ax: Axes | None = None) -> Axes:
    changes = worth.changes.query("delta != 0").sort_values("delta", ascending=False)
    ax = axes(ax, 1.2 + 0.25 * max(len(changes), 3))
    colours = np.where(changes.delta > 0, COLOURS[0], COLOURS[1])
    interval_bars(ax, changes.change, changes.delta, changes.delta_low, changes.delta_high, colours)
    ax.axvline(0, color="black", linewidth=0.8)
    ax.set(title=plain(f"What each change is worth to {worth.ship}"), xlabel="Gain in score, with 95% interval")
    return ax


def plot_balance(balance: Balance, ax: Axes | None = None) -> Axes:
    ax, edits = axes(ax), balance.edits
    labels = [edit.replace(" and ", " and\n") for edit in edits.edit]
    interval_bars(
        ax, labels, edits.score, edits.score_low, edits.score_high, np.where(edits.meets_target, COLOURS[0], GREY)
    )
    legend(ax, {"target": ax.axvline(balance.target, color="black", linestyle="--", linewidth=1)})
    ax.set(title=plain(f"{balance.ship}'s score"), xlabel="Score, with 95% interval", xlim=(0, 1))
    return ax


def plot_audit(audit: Audit, ax: Axes | None = None) -> Axes:
    rules = audit.rules.query("changed_fights > 0")
    ax = axes(ax, 1.2 + 0.27 * max(len(rules), 3))
    interval_bars(ax, rules.rule + " = " + rules.value, rules.moves, rules.moves_low, rules.moves_high)
    ax.set(title="Which rule to clarify first", xlabel="How far it moves the result, with 95% interval")
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    return ax


def plot_check(check: Check, ax: Axes | None = None) -> Axes:
    """Under the last ruleset checked: each weapon's mean damage against the softest and the hardest hull."""
    damage = check.damage[check.damage.ruleset.isin(check.damage.ruleset.tail(1))]
    spans = damage.groupby(check.shots, sort=False).damage.agg(["mean", "min", "max"]).head(25)
    ax = axes(ax, 4.5)
    interval_bars(ax, spans.index, spans["mean"], spans["min"], spans["max"])
    ax.set(
        title=f"One shot under {''.join(damage.ruleset.head(1))}",
        xlabel="Mean damage, from the hardest hull to the softest",
    )
    return ax
