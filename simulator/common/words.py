"""Formats numbers and lists for use in a sentence."""

import re
from collections.abc import Collection, Sequence

_IRREGULAR = {"be": "is", "go": "goes"}
_PLURAL = re.compile(r"(?<![sui'’])s$|men$|folk$")


def short_of_the_ends(value: float, digits: int, whole: int = 1) -> str:
    """Returns a value with so many decimals, or with more where it would else be rounded to 0 or to the whole."""
    for decimals in range(digits, digits + 7):
        text = f"{value:.{decimals}f}"
        if round(value, 12) in (0, whole) or float(text) not in (0, whole):
            break
    return text


def in_hundredths(share: float, digits: int = 0) -> str:
    return short_of_the_ends(100 * share, digits, 100)


def percent(share: float, digits: int = 0) -> str:
    return f"{in_hundredths(share, digits)}%"


def as_score(score: float) -> str:
    return short_of_the_ends(score, 2)


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: Sequence[str], joint: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joint} {items[-1]}" if len(items) > 1 else "".join(items)


def capital(text: str) -> str:
    """Returns the text with its first letter a capital. Unlike `str.capitalize`, it leaves names within alone."""
    return text[:1].upper() + text[1:]


def possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def does(subject: str, verb: str, ships: Collection[str] = ()) -> str:
    """Returns a subject with its verb in agreement: "Sloop wins", "Raiders win". A name in `ships` is singular."""
    if subject not in ships and _PLURAL.search(subject.lower().partition(" of ")[0]):
        return f"{subject} {'are' if verb == 'be' else verb}"
    return f"{subject} {_IRREGULAR.get(verb, f'{verb}s')}"


def roughly(seconds: float) -> str:
    minutes = max(round(seconds / 60), 1)
    return f"about {plural(minutes, 'minute') if minutes < 100 else plural(round(minutes / 60), 'hour')}"
