"""Draws the charts of a match under every pair of captains, and of a training."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from simulator.common.words import possessive
from simulator.reports.charts.heat_map import Shades, heat_map
from simulator.reports.charts.registry import draws
from simulator.reports.charts.style import (
    GREY,
    INK,
    PALE_SLATE,
    SLATE,
    axes,
    colour_of,
    in_percent,
    interval_bars,
    label,
    legend,
    plain,
)
from simulator.studies.all_captains import AllCaptains
from simulator.studies.playtests.study import Playtests
from simulator.studies.train.study import Training


@draws(AllCaptains)
def plot_all_captains(study: AllCaptains, ax: Axes | None = None) -> Axes:
    ax, matrix, (side, *others) = axes(ax), study.matrix, study.result.scenario.sides
    cells, order = (
        matrix.pivot(index="captain", columns="opponent"),
        (matrix.captain.unique(), matrix.opponent.unique()),
    )
    heat_map(ax, cells.score.loc[order], cells.draw_rate.loc[order], Shades.of(study.result.scenario, 0))
    ours, theirs = (label(f"{possessive(name)} captain", 1, 30) for name in (side, others[0]))
    ax.set(title=plain(f"{possessive(side)} score"), ylabel=ours, xlabel=theirs)
    return ax


@draws(Training)
def plot_training(training: Training, ax: Axes | None = None) -> Axes:
    ax, history, own = axes(ax), training.history, colour_of(training.before.scenario, training.side)
    lines = {"mean of the candidates": ax.plot(history.generation, history["mean"], marker=".", color=INK)[0]}
    for name, trial, colour in (("before", training.before, GREY), ("trained", training.after, own)):
        value, low, high = trial.win_rate(training.side)
        ax.axhspan(low, high, color=colour, alpha=0.25, linewidth=0)
        lines[f"{name}, on fresh dice"] = ax.axhline(value, color=colour, linestyle="--" if name == "trained" else ":")
    legend(ax, lines)
    ax.set(title="The search", xlabel="Generation", ylabel="Win rate")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    in_percent(ax.yaxis)
    return ax


@draws(Playtests)
def plot_playtests(found: Playtests, ax: Axes | None = None) -> Axes:
    rows = found.fights.head(32)
    ax, is_real = axes(ax, 1.2 + 0.3 * len(rows)), rows.level == "table"
    labels = ("your table: " + rows.fight).where(is_real, rows.level)
    interval_bars(
        ax, labels, rows.win_rate, rows.win_rate_low, rows.win_rate_high, np.where(is_real, SLATE, PALE_SLATE)
    )
    ax.set(title="Your table and the simulation", xlabel="The first side's win rate, with 95% interval", xlim=(0, 1))
    in_percent(ax.xaxis)
    return ax
