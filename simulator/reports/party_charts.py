"""The charts of the player characters."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from simulator.reports.style import COLOURS, axes, plain
from simulator.runs.party_tally import ACTIVITIES
from simulator.runs.result import Result

LOTS = {"down": ("goes down", COLOURS[4]), "overboard": ("ends overboard", COLOURS[5]), "die": ("dies", COLOURS[1])}
# Paul Tol's muted colours, which the colour-blind can tell apart; then black for down and grey for idle.
SHADES = (
    "#332288",
    "#88CCEE",
    "#CC6677",
    "#117733",
    "#DDCC77",
    "#44AA99",
    "#882255",
    "#999933",
    "#AA4499",
    "#000000",
    "#DDDDDD",
)


def _name_rows(ax: Axes, result: Result) -> None:
    ax.set_yticks(range(len(result.people)), [plain(name) for name in result.people.name])
    ax.set_ylim(max(len(result.people), 1) - 0.5, -0.5)
    ax.xaxis.set_major_formatter(PercentFormatter(1))


def _key_below(ax: Axes, columns: int) -> None:
    if ax.get_legend_handles_labels()[0]:
        ax.legend(
            loc="upper center", bbox_to_anchor=(0.5, 0), borderaxespad=4, ncols=columns, frameon=False, fontsize="small"
        )


def plot_people(result: Result, ax: Axes | None = None) -> Axes:
    ax, people = axes(ax), result.people
    for position, (column, (label, colour)) in enumerate(LOTS.items()):
        rows = np.arange(len(people)) + (position - 1) * 0.26
        ax.barh(rows, people[column], height=0.24, color=colour, label=label)
        ax.hlines(rows, people[f"{column}_low"], people[f"{column}_high"], color="black", linewidth=1.2)
    _name_rows(ax, result)
    ax.set(title="What befalls the characters", xlabel="Share of fights, with 95% interval", xlim=(0, None))
    _key_below(ax, 3)
    return ax


def plot_activities(result: Result, ax: Axes | None = None) -> Axes:
    ax, people, left = axes(ax), result.people[["name", "ship"]], np.zeros(len(result.people))
    for activity, colour in zip(ACTIVITIES, SHADES, strict=True):
        own = result.activities[result.activities.activity == activity]
        shares = people.merge(own, how="left").share.fillna(0).to_numpy()
        if shares.max(initial=0) >= 0.005:
            ax.barh(range(len(people)), shares, left=left, height=0.62, color=colour, label=activity, edgecolor="white")
        left = left + shares
    _name_rows(ax, result)
    ax.set(title="How their turns are spent", xlabel="Share of turns", xlim=(0, 1))
    _key_below(ax, 4)
    return ax
