"""The charts of a run."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from simulator.model.words import percent
from simulator.reports.style import (
    COLOURS,
    GREY,
    SCORES,
    axes,
    ink_on,
    interval_bars,
    legend,
    line_style,
    plain,
    several_axes,
    shades,
)
from simulator.runs.result import Result
from simulator.studies.odds_map import SECTORS, odds_map


def plot_run(result: Result, given: Any = None) -> Any:
    """Given one axes, draws the win rates alone."""
    if isinstance(given, Axes):
        return plot_win_rates(result, given)
    three = several_axes(given, 3)
    for plot, ax in zip((plot_win_rates, plot_rounds, plot_damage), three, strict=True):
        plot(result, ax)
    return three


def plot_win_rates(result: Result, ax: Axes | None = None) -> Axes:
    ax, sides = axes(ax), result.sides
    value, low, high = np.vstack([sides[["win_rate", "win_rate_low", "win_rate_high"]], result.draw_rate]).T
    colours = [line_style(side)["color"] for side in range(len(sides))]
    interval_bars(ax, [*sides.name, "draws"], value, low, high, [*colours, GREY])
    for row, (share, end) in enumerate(zip(value, high, strict=True)):
        ax.text(end + 0.015, row, percent(share), va="center")
    ax.set(title="Who wins", xlim=(0, 1.12), xticks=np.linspace(0, 1, 5), xlabel="Share of fights, with 95% interval")
    ax.xaxis.set_major_formatter(PercentFormatter(1))
    return ax


def _last_shown(result: Result) -> int:
    """The rare very long fight would squeeze the rest into a corner."""
    counts = result.round_counts
    return max(int(counts.rounds[counts.rate.cumsum() >= 0.999].iloc[0]), 2)


def plot_rounds(result: Result, ax: Axes | None = None) -> Axes:
    ax, counts, rounds = axes(ax), result.round_counts, result.rounds
    ax.bar(counts.rounds, counts.rate, color=COLOURS[5], width=0.85)
    ax.vlines(counts.rounds, counts.rate_low, counts.rate_high, color="black", linewidth=1)
    marks = (("median", "median", "-"), ("p90", "90th percentile", ":"))
    lines = {
        f"{word}: {rounds[name].value}": ax.axvline(rounds[name].value, color="black", linestyle=dash, linewidth=1)
        for name, word, dash in marks
    }
    legend(ax, lines)
    ax.set(title="How long it lasts", xlabel="Rounds", ylabel="Share of fights", xlim=(-0.6, _last_shown(result) + 0.6))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return ax


def plot_damage(result: Result, ax: Axes | None = None) -> Axes:
    """The mean hull with its 95% interval and, paler, the band that holds four fights in five."""
    ax, lines = axes(ax), {}
    for index, (name, curve) in enumerate(result.damage_curves.groupby("name", sort=False)):
        share, style = curve.filter(like="hull") / result.summary.full_hull[index], line_style(index)
        if len(result.summary) <= 4:
            ax.fill_between(
                curve["round"], share.hull_p10, share.hull_p90, color=style["color"], alpha=0.12, linewidth=0
            )
        ax.fill_between(curve["round"], share.hull_low, share.hull_high, color=style["color"], alpha=0.4, linewidth=0)
        lines[name] = ax.plot(curve["round"], share.hull, **style)[0]
    legend(ax, lines)
    band = "; pale band: 80% of fights" if len(result.summary) <= 4 else ""
    ax.set(title="How the hulls hold", xlabel=f"Round (line: mean{band})", ylabel="Hull left")
    ax.set(ylim=(0, 1.02), xlim=(0, _last_shown(result)))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    return ax


def plot_odds_map(result: Result, ax: Any = None) -> Axes:
    """On polar axes: the first ship lies in the middle with its bow up, and each cell is a start of its enemy."""
    ax, odds = axes(ax, 4.8, polar=True), odds_map(result)
    even = result.scenario.even_share
    rings = {distance: ring for ring, distance in enumerate(odds.distance.unique(), 2)}
    angles, radii = np.radians(odds.bearing), odds.distance.map(rings)
    ax.set(theta_offset=np.pi / 2, theta_direction=-1, ylim=(0, len(rings) + 1.5), yticks=[])
    ax.bar(
        angles,
        1,
        2 * np.pi / SECTORS,
        radii - 0.5,
        color=SCORES(shades(even)(odds.score.to_numpy())),
        edgecolor="white",
        linewidth=1,
    )
    for angle, radius, score in zip(angles, radii, odds.score, strict=True):
        ax.text(angle, radius, f"{100 * score:.0f}", ha="center", va="center", fontsize=8, color=ink_on(score, even))
    ax.plot([0], [0], marker="^", markersize=11, color="black")
    ax.set_xticks(np.radians([0, 90, 180, 270]), ["ahead", "stbd", "astern", "port"])
    ax.grid(False)
    ax.spines["polar"].set_visible(False)
    error = 100 * (odds.score_high - odds.score_low).median() / 2
    ax.set_title(plain(f"{result.scenario.sides[0]}'s score by where the enemy starts"), pad=14)
    ax.set_xlabel(f"In percent, ± {error:.0f}. Rings, from the middle: {', '.join(f'{d:.0f}' for d in rings)} spaces.")
    return ax
