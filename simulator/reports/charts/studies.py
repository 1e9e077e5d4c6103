"""Draws the charts of a comparison, a sweep, worths, a balance, an audit and a check."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from simulator.common.words import possessive
from simulator.model.scenario import Scenario
from simulator.reports.charts.heat_map import Shades, heat_map
from simulator.reports.charts.registry import draws
from simulator.reports.charts.style import (
    GREY,
    INK,
    axes,
    colour_of,
    in_percent,
    interval_bars,
    label,
    legend,
    name_rows,
    plain,
)
from simulator.reports.colours import side_colours
from simulator.runs.trials import STALLED
from simulator.studies.audit.study import Audit
from simulator.studies.balance.levelling import EVEN, Levelling
from simulator.studies.balance.study import Balance
from simulator.studies.check import Check
from simulator.studies.compare.study import Comparison, bars_of
from simulator.studies.sweep.study import Sweep
from simulator.studies.worth import Worth


def _two_scores(ax: Axes, frame: pd.DataFrame, columns: tuple[str, str], scenario: Scenario, even: float) -> None:
    """Draws a row for each side, with a mark and its interval for each of two scores."""
    rows, marks, colours = np.arange(len(frame)), {}, frame.name.map(side_colours(scenario.sides))
    ax.axvline(even, color=GREY, linewidth=0.8, linestyle=":")
    ax.hlines(rows, frame[columns[0]], frame[columns[1]], color=list(colours), alpha=0.35, linewidth=3)
    for column, marker, is_filled in zip(columns, "oD", (False, True), strict=True):
        ax.scatter(frame[column], rows, 48, marker=marker, ec=list(colours), fc=list(colours) if is_filled else "none")
        ax.hlines(rows, frame[f"{column}_low"], frame[f"{column}_high"], color=INK, linewidth=1, zorder=3)
        marks[column] = Line2D(
            [], [], color=GREY, marker=marker, linestyle="", fillstyle="full" if is_filled else "none"
        )
    legend(ax, marks, below=True)
    name_rows(ax, frame.name)
    ax.set(xlim=(0, 1), xlabel="Score, with 95% interval")


@draws(Comparison)
def plot_comparison(comparison: Comparison, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    first, second = comparison.rulesets
    even, sides = comparison.results[first].scenario.even_share, comparison.sides.sort_values("shift", ascending=False)
    _two_scores(ax, sides, (first, second), comparison.scenarios[first], even)
    ax.set(title="Who gains under which ruleset")
    return ax


@draws(Comparison, "plot_causes")
def plot_causes(comparison: Comparison, ax: Axes | None = None) -> Axes:
    """Draws a waterfall: each cause's bar begins where the last one ends, from the first score to the second."""
    bars, (first, second) = bars_of(comparison), comparison.rulesets
    own = comparison.sides.set_index("name").loc[comparison.focus]
    ax, rows, starts = axes(ax, 1.8 + 0.36 * len(bars)), range(len(bars)), own[first] + bars.delta.cumsum() - bars.delta
    colour = side_colours(comparison.scenarios[first].sides)[comparison.focus]
    ax.barh(rows, bars.delta, 0.62, starts, color=[colour if delta > 0 else GREY for delta in bars.delta])
    ax.hlines(rows, starts + bars.delta_low, starts + bars.delta_high, color=INK, linewidth=1.4)
    name_rows(ax, bars.name)
    marks: dict[str, Any] = {"raises it": Patch(color=colour), "lowers it": Patch(color=GREY)}
    for name, dashes in ((first, ":"), (second, "--")):
        marks[f"under {name}"] = ax.axvline(own[name], color=INK, linewidth=0.9, linestyle=dashes)
    legend(ax, marks, below=True)
    ax.use_sticky_edges = False
    ax.margins(x=0.06)
    ax.set(title="Why the rulesets differ", xlabel=plain(f"{possessive(comparison.focus)} score, cause by cause"))
    return ax


@draws(Levelling)
def plot_levelling(levelling: Levelling, ax: Axes | None = None) -> Axes:
    ax = axes(ax)
    _two_scores(ax, levelling.ships, ("before", "after"), levelling.start, EVEN)
    ax.set(title="Scores against the field")
    return ax


@draws(Sweep)
def plot_sweep(sweep: Sweep, ax: Axes | None = None) -> Axes:
    ax, points, (key, *second) = axes(ax), sweep.points, sweep.values
    ax.set(title=plain(f"{possessive(sweep.scenario.sides[sweep.side])} score"))
    if second[1:]:
        return _each_value(sweep, ax)
    if second:
        cells, draws = (points[name].to_numpy().reshape(len(sweep.values[key]), -1) for name in ("score", "draw_rate"))
        scores = pd.DataFrame(cells, index=sweep.values[key], columns=sweep.values[second[0]])
        heat_map(ax, scores, draws, Shades.of(sweep.scenario, sweep.side))
        ax.set(ylabel=label(key, 1, 30), xlabel=plain(second[0]))
        return ax
    values = sweep.values[key]
    numbers = all(type(value) in (int, float) for value in values)
    at: Any = np.array(values) if numbers else np.arange(len(values))
    order = np.argsort(at)
    points, along, colour = points.iloc[order], at[order], colour_of(sweep.scenario, sweep.side)
    ax.axhline(sweep.scenario.even_share, color=GREY, linewidth=0.8, linestyle=":")
    ax.fill_between(along, points.score_low, points.score_high, color=colour, alpha=0.3, linewidth=0)
    lines: dict[str, Any] = {"score, with 95% band": ax.plot(along, points.score, marker=".", color=colour)[0]}
    if points.draw_rate.max() >= 0.02:
        lines["draw rate"] = ax.plot(along, points.draw_rate, color=GREY, linestyle="--")[0]
    if (stalls := (points.draw_rate >= STALLED).to_numpy()).any():
        lines["fights stall: not an even fight"] = ax.plot(along[stalls], points.score[stalls], "x", color=INK)[0]
    for _, alike in sweep.plateaus:
        ends = at[[values.index(alike[0]), values.index(alike[-1])]]
        lines["values that play alike"] = ax.axvspan(*ends, color=GREY, alpha=0.15, linewidth=0)
    legend(ax, lines)
    ax.set(xlabel=plain(key), ylim=(0, 1))
    if not numbers:
        ax.set_xticks(at, [label(value, 1, 14) for value in values], rotation=45 * (len(values) > 4), fontsize="small")
    elif at.dtype.kind == "i":
        ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    return ax


def _each_value(sweep: Sweep, ax: Axes) -> Axes:
    """Draws a bar for each value of each key: its mean score over the other keys, and a line over their range."""
    scores = sweep.points.score.to_numpy().reshape([len(values) for values in sweep.values.values()])
    own = [each for axis in range(scores.ndim) for each in np.moveaxis(scores, axis, 0)]
    labels = [f"{key} = {value}" for key, values in sweep.values.items() for value in values]
    means, lows, highs = ([measure(each) for each in own] for measure in (np.mean, np.min, np.max))
    interval_bars(ax, labels, means, lows, highs, colour_of(sweep.scenario, sweep.side))
    ax.set(xlim=(0, 1), xlabel="Mean score, with a line from the least to the most")
    return ax


@draws(Worth)
def plot_worth(worth: Worth, ax: Axes | None = None) -> Axes:
    changes = worth.changes.query("delta != 0").sort_values("delta", ascending=False)
    ax = axes(ax, 1.2 + 0.3 * max(len(changes), 3))
    colours = np.where(changes.delta > 0, colour_of(worth.base.scenario, worth.side), GREY)
    interval_bars(ax, changes.change, changes.delta, changes.delta_low, changes.delta_high, colours)
    ax.axvline(0, color=INK, linewidth=0.8)
    ax.set(
        title=plain(f"What each change is worth to {worth.ship} against {worth.opponents}"),
        xlabel="Gain in score, with 95% interval",
    )
    return ax


@draws(Balance)
def plot_balance(balance: Balance, ax: Axes | None = None) -> Axes:
    ax, edits = axes(ax), balance.edits
    colours = np.where(edits.meets_target, colour_of(balance.base.scenario, balance.side), GREY)
    interval_bars(ax, edits.edit, edits.score, edits.score_low, edits.score_high, colours)
    ax.set_yticks(range(len(edits)), [label(edit, 4) for edit in edits.edit])
    legend(ax, {"target": ax.axvline(balance.target, color=INK, linestyle="--", linewidth=1)})
    ax.set(
        title=plain(f"{possessive(balance.base.scenario.sides[balance.side])} score after each edit"),
        xlabel="Score, with 95% interval",
        xlim=(0, 1),
    )
    return ax


@draws(Audit)
def plot_audit(audit: Audit, ax: Axes | None = None) -> Axes:
    rules = audit.rules.query("changed_fights > 0")
    ax = axes(ax, 1.2 + 0.3 * max(len(rules), 3))
    interval_bars(ax, rules.rule + " = " + rules.value, rules.moves, rules.moves_low, rules.moves_high)
    ax.set(title="Which rule to clarify first", xlabel="How far it moves the result, with 95% interval")
    in_percent(ax.xaxis)
    return ax


@draws(Check)
def plot_check(check: Check, ax: Axes | None = None) -> Axes:
    """Draws each weapon's mean damage, from the hardest hull to the softest, under the last ruleset checked."""
    damage = check.damage[check.damage.ruleset.isin(check.damage.ruleset.tail(1))]
    spans = damage.groupby(check.shots, sort=False).in_hit_points.agg(["mean", "min", "max"]).head(25)
    ax = axes(ax, 4.5)
    interval_bars(ax, spans.index, spans["mean"], spans["min"], spans["max"])
    ax.set(
        title=f"One shot under {''.join(damage.ruleset.head(1))}",
        xlabel="Mean damage in hit points, with a line from the hardest hull to the softest",
    )
    return ax
