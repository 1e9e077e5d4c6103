"""Holds the small rules that both the exact odds and the compiled code need. It imports no compiler."""

import math

FEET_A_SPACE = 50  # B3
GREATEST = 1 << 40  # of any product, so that it stays a whole number
SLACK = 1e-7  # 90 × 0.7 is a hair under 63 in binary


def multiplied(value: int, times: float) -> int:
    """Returns the product, rounded down (B1, X2)."""
    return math.floor(min(max(value * times + SLACK, -GREATEST), GREATEST))


def chance_of_at_least(face: int, edge: int) -> float:
    """Returns the chance that a d20 shows `face` or more. `edge` is 1 for advantage, -1 for disadvantage, or 0."""
    single = min(max(21 - face, 0), 20) / 20
    return 1 - (1 - single) ** 2 if edge > 0 else single**2 if edge < 0 else single


def runs_over(size: int, other_size: int, by_sizes: int) -> bool:
    """Returns whether a ship is larger than another thing by enough sizes to run it over (B12)."""
    return size - other_size >= by_sizes


def shoves_aside(size: int, other_size: int, shoves: bool) -> bool:
    """Returns whether a ship sails on after a crash (B10). `shoves` is false for what cannot be shoved."""
    return size == other_size and shoves


def cripples(hull: int, critical_threshold: int) -> bool:
    """Returns whether a ship with this much hull left is crippled (M9)."""
    return hull <= critical_threshold


def feet_between_decks(gap: int, adjacent_feet: int) -> int:
    """Returns the feet between the decks of two hulls that are `gap` steps apart (P4)."""
    return adjacent_feet + FEET_A_SPACE * (gap - 1) if gap > 0 else 0
