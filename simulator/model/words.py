"""Numbers and lists as they stand in a sentence."""

from collections.abc import Sequence


def percent(share: float) -> str:
    """In whole percent, but never 0% or 100% for what is only nearly so."""
    for digits in range(7):
        text = f"{100 * share:.{digits}f}"
        if share in (0, 1) or float(text) not in (0, 100):
            break
    return f"{text}%"


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)
