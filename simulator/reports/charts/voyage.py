"""Draws how far voyages get, and what upgrades and edits do to that."""

from collections.abc import Iterable

import pandas as pd
from matplotlib.axes import Axes

from simulator.files.voyage import Voyage
from simulator.reports.charts.registry import draws
from simulator.reports.charts.style import INK, axes, colour_of, in_percent, interval_bars, legend
from simulator.studies.voyage.study import Passages
from simulator.studies.voyage.variants import VoyageBalance, VoyageSweep


def _shares(ax: Axes | None, voyage: Voyage, labels: Iterable[str], frame: pd.DataFrame, name: str, title: str) -> Axes:
    ax, colour = (
        axes(ax, 1.2 + 0.35 * max(len(frame), 3)),
        colour_of(voyage.first, voyage.first.sides.index(voyage.side)),
    )
    interval_bars(ax, list(labels), frame[name], frame[f"{name}_low"], frame[f"{name}_high"], colour)
    ax.set(title=title, xlabel="Share of voyages, with 95% interval", xlim=None if name == "delta" else (0, 1))
    in_percent(ax.xaxis)
    return ax


@draws(Passages)
def plot_voyage(answer: Passages, ax: Axes | None = None) -> Axes:
    steps = pd.concat([answer.legs, pd.DataFrame([{"name": "the end"} | answer.finish_rate.columns("reached")])])
    return _shares(ax, answer.voyage, steps.name, steps, "reached", "How far voyages get")


@draws(Passages, "plot_upgrades")
def plot_upgrades(answer: Passages, ax: Axes | None = None) -> Axes:
    upgrades = answer.upgrades.sort_values("delta", ascending=False)
    ax = _shares(ax, answer.voyage, upgrades.name, upgrades, "delta", "More voyages finished with each upgrade")
    ax.axvline(0, color=INK, linewidth=0.8)
    return ax


@draws(VoyageSweep)
def plot_sweep(sweep: VoyageSweep, ax: Axes | None = None) -> Axes:
    return _shares(ax, sweep.voyage, sweep.labels, sweep.points, "finish_rate", "Voyages that are finished")


@draws(VoyageBalance)
def plot_balance(balance: VoyageBalance, ax: Axes | None = None) -> Axes:
    ax = _shares(ax, balance.voyage, balance.edits.edit, balance.edits, "finish_rate", "Finished after each edit")
    legend(ax, {"target": ax.axvline(balance.target, color=INK, linestyle="--", linewidth=1)})
    return ax
