"""What all charts share."""

from typing import Any

from matplotlib.axes import Axes

# Okabe and Ito's colours, which the colour-blind can tell apart. Lines also differ in their dashes, for print.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
DASHES = ("-", "--", "-.", ":")
GREY = "#767676"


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
    ax.set_ylim(len(labels) - 0.5, -0.5)
