"""The figures and small rules that both the exact odds and the compiled code need. It imports no compiler."""

FEET_A_SPACE = 50  # B3
SHIP_POINT = 5  # in creature points (B9)
CRASH_DC = 10  # B10, B11
BRACE_AC = 2  # M7
LOOKOUT_AC = 1  # S7
ROTATIONS = 2  # S3
SURGE_DIE, SURGE_TIMES = 6, 5  # Full Speed Ahead (M8)


def runs_over(size: int, other_size: int) -> bool:
    """B12."""
    return size - other_size >= 2


def sails_on(size: int, other_size: int, shoves: bool) -> bool:
    """Whether a ship's move goes on after it meets something (B10). `shoves` is false for what cannot be shoved."""
    return runs_over(size, other_size) or (size == other_size and shoves)


def cripples(hull: int, critical_threshold: int) -> bool:
    """M9."""
    return hull <= critical_threshold


def feet_between_decks(gap: int, adjacent_feet: int) -> int:
    """For hulls that are `gap` steps apart (P4)."""
    return adjacent_feet + FEET_A_SPACE * (gap - 1) if gap > 0 else 0
