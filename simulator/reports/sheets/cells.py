"""Estimates and their intervals, as they stand in the cells of a table."""

import math
from typing import Any

from simulator.common.words import as_score, in_hundredths, short_of_the_ends
from simulator.runs.trials import STALLED

NEGLIGIBLE = 0.001  # a share of fights


def _digits(low: float, high: float, least: int) -> int:
    """Returns enough decimal places to tell the ends of an interval apart."""
    return min(max(least, math.ceil(-math.log10(high - low) + 0.3)), 6) if high - low > 1e-9 else least


def rate(value: float, low: float, high: float) -> str:
    if high <= NEGLIGIBLE or low >= 1 - NEGLIGIBLE:
        return f"under {NEGLIGIBLE:.1%}" if value < 0.5 else f"over {1 - NEGLIGIBLE:.1%}"
    # A rate near 0 or 1 keeps a decimal, so that it does not read as never or always.
    digits = 1 if value in (0, 1) else _digits(100 * low, 100 * high, int(min(value, 1 - value) < 0.01))
    shown = [f"{100 * each:.0f}" if each in (0, 1) else in_hundredths(each, digits) for each in (value, low, high)]
    return "{}% ({} to {})".format(*shown)


def score_range(value: float, low: float, high: float) -> str:
    digits = _digits(low, high, 2)
    return "{} ({} to {})".format(*(short_of_the_ends(each, digits) for each in (value, low, high)))


def amount(value: float, low: float, high: float, digits: int = 1, sign: str = "") -> str:
    if value != value:
        return "n/a"
    if low != low:
        return f"{value:{sign},.{digits}f} (no interval)"
    digits = _digits(low, high, digits) if digits else 0
    return f"{value:{sign},.{digits}f} ({low:{sign},.{digits}f} to {high:{sign},.{digits}f})"


def about(value: float, low: float, high: float) -> str:
    """Formats a mean with the half-width of its interval, as in "4.2 ± 0.1"."""
    digits = min(_digits(value, high, 1), 3)
    return f"{value:,.{digits}f} ± {max(high - value, value - low):.{digits}f}" if high > low else f"{value:,.5g}"


def estimate(row: Any, name: str) -> tuple[float, float, float]:
    """Returns the value of `name` and the ends of its interval, from a frame's row."""
    return getattr(row, name), getattr(row, f"{name}_low"), getattr(row, f"{name}_high")


def gain(row: Any, name: str = "delta", digits: int = 2) -> str:
    """Formats a change with its sign and interval, or as a bare 0 if there can be none."""
    value, low, high = estimate(row, name)
    return "0" if low == high == 0 else amount(value, low, high, digits, sign="+")


def score_cell(row: Any) -> str:
    return f"{as_score(row.score)}{'*' if row.draw_rate >= STALLED else ''}"


def stall_key(frame: Any) -> str:
    """Returns the words that explain the star in a table of `score_cell`s, for its title, or "" if nothing stalls."""
    return "; * marks a stall" * bool((frame.draw_rate >= STALLED).any())
