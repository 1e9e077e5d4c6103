"""The charts of a match captain by captain, and of a training."""

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from simulator.reports.style import GREY, axes, heat_map, legend, line_style, plain
from simulator.studies.all_captains import AllCaptains
from simulator.studies.train import Training


def plot_all_captains(study: AllCaptains, ax: Axes | None = None) -> Axes:
    ax, matrix, (side, *others) = axes(ax), study.matrix, study.result.scenario.sides
    scores = matrix.pivot(index="captain", columns="opponent", values="score")
    heat_map(ax, scores.loc[matrix.captain.unique(), matrix.opponent.unique()], study.result.scenario.even_share)
    ax.set(title=plain(f"{side}'s score"), ylabel=plain(f"{side}'s captain"), xlabel=plain(f"{others[0]}'s captain"))
    return ax


def plot_training(training: Training, ax: Axes | None = None) -> Axes:
    ax, history = axes(ax), training.history
    lines = {"mean of the candidates": ax.plot(history.generation, history["mean"], marker=".", **line_style(0))[0]}
    for name, trial, colour in (("before", training.before, GREY), ("trained", training.after, line_style(1)["color"])):
        value, low, high = trial.win_rate(training.side)
        ax.axhspan(low, high, color=colour, alpha=0.25, linewidth=0)
        lines[f"{name}, on fresh dice"] = ax.axhline(value, color=colour, linestyle="--" if name == "trained" else ":")
    legend(ax, lines)
    ax.set(title="The search", xlabel="Generation", ylabel="Win rate")
    ax.xaxis.set_major_locator(MaxNLocator(integer=True))
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return ax
