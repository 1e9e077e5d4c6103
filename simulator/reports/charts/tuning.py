"""Draws the aims of a brief."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from simulator.reports.charts.registry import draws
from simulator.reports.charts.style import DEATH, PALE_SLATE, SLATE, axes, legend, name_rows
from simulator.studies.tune.study import Tuning

MOST_AIMS = 40
EDGE = 1.5  # widths of its range, beyond which an aim is drawn at the edge


@draws(Tuning)
def plot_aims(tuning: Tuning, ax: Axes | None = None) -> Axes:
    """Draws each aim against its own range, which is the same band for all. Of too many, those missed come first."""
    problem, judgement = tuning.problem, tuning.solutions[0].judgement
    shown = tuning.aims[: len(problem.aims)].sort_values("met", kind="stable").head(MOST_AIMS).sort_index()
    ax, marks = axes(ax, 1.3 + 0.3 * len(shown)), {}
    ax.axvspan(0, 1, color=PALE_SLATE, alpha=0.35, linewidth=0)
    for row, (number, is_met) in enumerate(shown.met.items()):
        aim, (words, colour, marker) = problem.aims[number], ("met", SLATE, "o") if is_met else ("missed", DEATH, "X")
        least = max(aim.low, 0)
        value, low, high = np.clip(
            (np.array(aim.measured(judgement.figures)) - least) / (aim.high - least or 1), -EDGE, 1 + EDGE
        )
        ax.hlines(row, low, high, color=colour, linewidth=1.6)
        ax.plot(value, row, marker, color=colour)
        marks[words] = Line2D([], [], color=colour, marker=marker, linestyle="")
    legend(ax, marks, below=True)
    name_rows(ax, shown.name)
    ax.set_xticks([0, 1], ["least", "most"])
    ax.set(title="Each aim, against its own range", xlabel="The figure found, with 95% interval")
    ax.set_xlim(min(ax.get_xlim()[0], -0.3), max(ax.get_xlim()[1], 1.3))
    return ax
