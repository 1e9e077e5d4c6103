"""Draws the charts of a league."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from simulator.common.mistakes import InputError
from simulator.reports.charts.heat_map import Shades, heat_map
from simulator.reports.charts.registry import draws
from simulator.reports.charts.shipyard import points_by_cost
from simulator.reports.charts.style import DASHES, axes, in_percent, interval_bars, legend
from simulator.reports.colours import side_colours
from simulator.studies.league.study import League


@draws(League)
def plot_matrix(league: League, ax: Axes | None = None) -> Axes:
    ax, names = axes(ax, 5), list(league.ships.name)
    cells, numbers = league.matchups.pivot(index="ship", columns="opponent"), range(1, len(names) + 1)
    scores = cells.score.loc[names, names].set_axis(numbers, axis="columns")
    scores.index = [f"{number} {name}" for number, name in zip(numbers, names, strict=True)]
    heat_map(ax, scores, cells.draw_rate.loc[names, names], Shades())
    ax.set(title="Each row's score against each column")
    return ax


@draws(League, "plot_picks")
def plot_picks(league: League, ax: Axes | None = None) -> Axes:
    ax, ships = axes(ax), league.ships
    interval_bars(ax, ships.name, ships.pick_rate, ships.pick_rate_low, ships.pick_rate_high)
    ax.set(title="How often each design would be picked", xlabel="Pick rate, with 95% interval", xlim=(0, 1))
    in_percent(ax.xaxis)
    return ax


@draws(League, "plot_cost")
def plot_cost(league: League, ax: Axes | None = None) -> Axes:
    if league.prices is None:
        raise InputError("plot_cost: fewer than two of these designs state a cost.")
    return points_by_cost(league.prices, ax)


@draws(League, "plot_damage")
def plot_damage(league: League, ax: Axes | None = None) -> Axes:
    ax, lines, curves = axes(ax), {}, league.damage_curves
    for index, (name, curve) in enumerate(curves.groupby("name", sort=False)):
        colour, dashes = side_colours(league.fleet.sides)[name], DASHES[index % len(DASHES)]
        ax.fill_between(
            curve["round"], curve.hull_share_low, curve.hull_share_high, color=colour, alpha=0.3, linewidth=0
        )
        lines[name] = ax.plot(curve["round"], curve.hull_share, color=colour, linestyle=dashes)[0]
    legend(ax, lines, below=True)
    last = min(np.ceil(2.2 * league.ships.rounds.mean()), curves["round"].max())
    ax.set(title="Hull left, over all opponents", xlabel="Round", ylim=(0, 1.02), xlim=(0, max(last, 2)))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    in_percent(ax.yaxis)
    return ax
