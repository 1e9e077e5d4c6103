"""The charts of a league."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from simulator.reports.style import COLOURS, axes, heat_map, interval_bars, legend, line_style, plain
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
    ax, ships = axes(ax), league.ships.dropna(subset="cost").sort_values("cost")
    ax.vlines(ships.cost, ships.score_low, ships.score_high, color="black")
    ax.plot(ships.cost, ships.score, "o", color=COLOURS[0], markersize=5)
    # Neighbours in score are labelled on opposite sides.
    for rank, ship in enumerate(ships.sort_values("score").itertuples()):
        side = 1 if rank % 2 else -1
        options = {"textcoords": "offset points", "ha": "left" if side > 0 else "right", "va": "center"}
        ax.annotate(plain(ship.name), (ship.cost, ship.score), (6 * side, 0), fontsize="small", **options)  # type: ignore[arg-type]
    ax.margins(x=0.18)
    ax.set(title="Score and cost", xlabel="Cost of one ship", ylabel="Score against the field, one against one")
    return ax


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
