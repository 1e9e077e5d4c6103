"""The charts of a league."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from simulator.model.mistakes import InputError
from simulator.reports.shipyard_charts import points_by_cost
from simulator.reports.style import axes, heat_map, interval_bars, legend, line_style
from simulator.studies.league import League


def plot_matrix(league: League, ax: Axes | None = None) -> Axes:
    ax, names = axes(ax, 5), list(league.ships.name)
    heat_map(ax, league.matchups.pivot(index="ship", columns="opponent", values="score").loc[names, names])
    ax.set(title="Each row's score against each column")
    return ax


def plot_picks(league: League, ax: Axes | None = None) -> Axes:
    ax, ships = axes(ax), league.ships
    interval_bars(ax, ships.name, ships.pick_rate, ships.pick_rate_low, ships.pick_rate_high)
    ax.set(title="How often each design would be picked", xlabel="Pick rate, with 95% interval", xlim=(0, 1))
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    return ax


def plot_cost(league: League, ax: Axes | None = None) -> Axes:
    if league.prices is None:
        raise InputError("plot_cost: fewer than two of these designs state a cost.")
    return points_by_cost(league.prices, ax)


def plot_damage(league: League, ax: Axes | None = None) -> Axes:
    ax, lines, curves = axes(ax), {}, league.damage_curves
    for index, (name, curve) in enumerate(curves.groupby("name", sort=False)):
        style = line_style(index)
        ax.fill_between(curve["round"], curve.hull_low, curve.hull_high, color=style["color"], alpha=0.3, linewidth=0)
        lines[name] = ax.plot(curve["round"], curve.hull, **style)[0]
    legend(ax, lines)
    last = min(np.ceil(2.2 * league.ships.rounds.mean()), curves["round"].max())
    ax.set(title="Hull left, over all opponents", xlabel="Round", ylim=(0, 1.02), xlim=(0, max(last, 2)))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    return ax
