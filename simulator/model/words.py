"""Numbers and lists as they stand in a sentence."""

import re
from collections.abc import Collection, Sequence

_PLURAL = re.compile(r"(?<![sui'’])s$|men$|folk$")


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


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def does(subject: str, verb: str, ships: Collection[str] = ()) -> str:
    """As in "Sloop wins" and "Raiders win". A ship is one, whatever she is called."""
    if subject not in ships and _PLURAL.search(subject.lower().partition(" of ")[0]):
        return f"{subject} {'are' if verb == 'be' else verb}"
    return f"{subject} {'is' if verb == 'be' else f'{verb}s'}"


def roughly(seconds: float) -> str:
    minutes = max(round(seconds / 60), 1)
    return f"about {plural(minutes, 'minute') if minutes < 100 else plural(round(minutes / 60), 'hour')}"
