"""The options, spelt alike wherever they apply."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Match = Annotated[list[str], Argument(metavar="MATCH", help="A scenario file, or two ship names.", show_default=False)]
Ruleset = Annotated[
    str | None, Option("--ruleset", metavar="NAME", help="momentum or station.  [default: the file's, or station]")
]
Roster = Annotated[
    Path | None, Option("--roster", metavar="FILE", help="Your ships. Others come from the stock fleet.")
]
Captains = Annotated[
    list[str] | None, Option("--captains", metavar="A B", help="A captain for each side: a name or a doctrine file.")
]
Rule = Annotated[list[str] | None, Option("--rule", metavar="NAME=VALUE", help="A house rule. May be repeated.")]
Set = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="A change, such as Sloop.ac=15. May be repeated.")
]
Count = Annotated[int | None, Option("-n", metavar="COUNT", help="Engagements.  [default: until --precision is met]")]
Precision = Annotated[float, Option("--precision", metavar="SHARE", help="How near the truth, at 95% confidence.")]
Seed = Annotated[int | None, Option("--seed", metavar="NUMBER", help="Fixes the dice.  [default: drawn, and shown]")]
Jobs = Annotated[int | None, Option("--jobs", metavar="COUNT", help="Workers.  [default: all cores]")]
Ship = Annotated[str | None, Option("--ship", metavar="NAME", help="Whose side to act for.  [default: the first]")]
Write = Annotated[Path | None, Option("--write", metavar="FILE", help="The TOML file to write.")]
Force = Annotated[bool, Option("--force", help="Allow an existing roster or doctrine to be overwritten.")]
Json = Annotated[bool, Option("--json", help="Print JSON in place of tables.")]


def spread_captains(arguments: list[str]) -> list[str]:
    """`--captains A B C` becomes the option three times. Past the second, only a built-in name or a doctrine counts."""
    spread: list[str] = []
    taken = None
    for argument in arguments:
        if taken is not None and not argument.startswith("-") and (taken < 2 or _names_a_captain(argument)):
            spread += ["--captains", argument] if taken else [argument]
            taken += 1
        else:
            spread.append(argument)
            taken = 0 if argument == "--captains" else 1 if argument.startswith("--captains=") else None
    return spread


def _names_a_captain(word: str) -> bool:
    from simulator.files.doctrine import find_captain
    from simulator.model.mistakes import InputError

    try:
        find_captain(word)
    except InputError:
        return False
    return True
