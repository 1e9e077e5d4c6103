"""Writes the command line that repeats a call."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import Any


def command_line(name: str, arguments: Sequence[str], keywords: Mapping[str, Any]) -> str:
    """Returns the command to type in the workbench's folder. `keywords` are as the function `name` takes them."""
    options = [word for key, value in keywords.items() for word in _option(key, value)]
    is_like_an_option = any(argument.startswith("-") for argument in arguments)
    words = [*options, "--", *arguments] if is_like_an_option else [*arguments, *options]
    return " ".join(["navalsim", name, *map(_quoted, words)])


def _option(key: str, value: Any) -> Iterator[str]:
    if isinstance(value, Mapping):
        for address, own in value.items():
            yield from (f"--{key}", f"{address}={own}")
    elif value is True:
        yield f"--{key.replace('_', '-')}"
    elif key == "rulesets":
        yield from ("--rulesets", *value)
    else:
        yield from ("-n" if key == "n" else f"--{key}", ",".join(value) if isinstance(value, list) else str(value))


def _quoted(word: str) -> str:
    """Quotes a word for the shell if needed, in double quotes where those will do, since they work on Windows too."""
    return word if shlex.quote(word) == word else shlex.quote(word) if set(word) & set('"$`\\!') else f'"{word}"'
