"""What all charts share."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, TwoSlopeNorm

# Okabe and Ito's colours, which the colour-blind can tell apart. Lines also differ in their dashes, for print.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
DASHES = ("-", "--", "-.", ":")
GREY = "#767676"
SCORES = LinearSegmentedColormap.from_list("scores", ["#B34700", "#FFFFFF", "#005A8F"]).with_extremes(bad="#DDDDDD")


def line_style(index: int) -> dict[str, Any]:
    return {"color": COLOURS[index % len(COLOURS)], "linestyle": DASHES[index % len(DASHES)]}


def plain(text: object) -> str:
    """Keeps a name from being read as a formula."""
    return str(text).replace("$", r"\$")


def axes(ax: Axes | None, height: float = 3.6, **options: Any) -> Axes:
    if ax is None:
        import matplotlib.pyplot as plt

        ax = plt.subplots(figsize=(6.4, height), layout="constrained", subplot_kw=options)[1]
    for side in ("top", "right"):
        if side in ax.spines:
            ax.spines[side].set_visible(False)
    return ax


def several_axes(given: Any, count: int, height: float = 3.6) -> Any:
    if given is not None:
        return given
    import matplotlib.pyplot as plt

    return plt.subplots(1, count, figsize=(4.4 * count, height), layout="constrained")[1]


def legend(ax: Axes, lines: dict[str, Any]) -> None:
    """Labels are handed over outright, since matplotlib would drop one that begins with an underscore."""
    if 0 < len(lines) <= 12:
        ax.legend(
            list(lines.values()), list(map(plain, lines)), frameon=False, fontsize="small", ncols=1 + len(lines) // 7
        )


def interval_bars(ax: Axes, labels: Any, value: Any, low: Any, high: Any, colours: Any = COLOURS[0]) -> None:
    """Horizontal bars, the first on top, each with its interval."""
    rows = range(len(labels))
    ax.barh(rows, value, color=colours, height=0.62)
    ax.hlines(rows, low, high, color="black", linewidth=1.4)
    ax.set_yticks(rows, [plain(label) for label in labels])
    ax.set_ylim(max(len(labels), 1) - 0.5, -0.5)


def shades(even: float) -> TwoSlopeNorm:
    """From a score to its place in `SCORES`, with white for an even fight."""
    return TwoSlopeNorm(even, 0, 1)


def ink_on(score: float, even: float) -> str:
    return "white" if abs(shades(even)(score) - 0.5) > 0.38 else "black"


def heat_map(ax: Axes, scores: Any, even: float = 0.5) -> None:
    """A frame of scores, from orange through white to blue. Each cell carries its figure, where there is room."""
    rows, columns, cells = scores.index, scores.columns, scores.to_numpy(float)
    image = ax.imshow(cells, cmap=SCORES, norm=shades(even), aspect="auto")
    slanted: dict[str, Any] = (
        {"rotation": 40, "ha": "right", "rotation_mode": "anchor"} if sum(map(len, map(str, columns))) > 40 else {}
    )
    for axis, labels, options in ((ax.xaxis, columns, slanted), (ax.yaxis, rows, {})):
        every = 1 + len(labels) // 25
        axis.set_ticks(range(0, len(labels), every), [plain(label) for label in labels[::every]], **options)
    if max(cells.shape) > 14:
        ax.figure.colorbar(image, ax=ax)
        return
    for (row, position), value in np.ndenumerate(cells):
        if np.isfinite(value):
            ax.text(
                position,
                row,
                f"{value:.2f}",
                ha="center",
                va="center",
                fontsize="x-small" if len(columns) > 8 else "small",
                color=ink_on(value, even),
            )
