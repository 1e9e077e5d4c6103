"""Declares the options, spelt alike wherever they apply. A command takes them in groups."""

import json
import sys
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_origin

from typer import Argument, Option

import simulator as sim
from simulator.common.questions import QUESTIONS, SEED, WRITE, Key

if TYPE_CHECKING:
    from simulator.model.scenario import Scenario
    from simulator.results.answer import Answer

Match = Annotated[list[str], Argument(metavar="MATCH", help="A scenario file, or two ship names.", show_default=False)]
AnyMatch = Annotated[
    list[str] | None, Argument(metavar="[MATCH]", help="A scenario file, or two ship names. With none, a whole roster.")
]
Ruleset = Annotated[
    str | None,
    Option("--ruleset", metavar="NAME", help="momentum, station or a ruleset file.  [default: the file's, or station]"),
]
Roster = Annotated[
    Path | None, Option("--roster", metavar="FILE", help="Your ships. Others come from the stock fleet.")
]
Scale = Annotated[
    str | None, Option("--scale", metavar="NAME", help="creature or ship, for each of your ships that states none.")
]
Seed = Annotated[int | None, Option("--seed", metavar=SEED.metavar, help=SEED.help)]
Write = Annotated[Path | None, Option("--write", metavar=WRITE.metavar, help=WRITE.help)]


def option_for(key: Key) -> Any:
    """Returns the annotation that makes a key an option. One that holds several values may be repeated."""
    kind: Any = list[str] if get_origin(key.kind) is dict else key.kind
    option = Option(f"--{key.name.replace('_', '-')}", metavar=key.metavar or None, help=key.help)
    return Annotated[kind if key.default is not None else kind | None, option]


class Group:
    """A group bundles options: a command's parameter of such a type stands for all of its fields."""


@dataclass
class Setup(Group):
    ruleset: Ruleset = None
    roster: Roster = None
    scale: Scale = None
    captains: Annotated[
        list[str] | None,
        Option("--captains", metavar="A B", help="A captain for each side: a name or a doctrine file."),
    ] = None
    rule: Annotated[list[str] | None, Option("--rule", metavar="NAME=VALUE", help="A house rule. May be repeated.")] = (
        None
    )
    sets: Annotated[
        list[str] | None, Option("--set", metavar="KEY=VALUE", help="A change, such as Sloop.ac=15. May be repeated.")
    ] = None

    @property
    def changes(self) -> dict[str, str]:
        rules = {
            f"rules.{key.removeprefix('rules.')}": value for key, value in pairs("--rule", self.rule, "arc=60").items()
        }
        return rules | pairs("--set", self.sets, "Sloop.ac=15")

    @property
    def keywords(self) -> dict[str, Any]:
        given = {"ruleset": self.ruleset, "roster": self.roster, "scale": self.scale, "captains": self.captains or None}
        return {key: value for key, value in given.items() if value is not None} | {"changes": self.changes}

    def scenario(self, match: list[str], **instead: Any) -> "Scenario":
        if len(match) == 2:
            return sim.duel(*match, **self.keywords | instead)
        if len(match) == 1 and (Path(match[0]).suffix or Path(match[0]).is_file()):
            return sim.load_scenario(match[0], **self.keywords | instead)
        raise sim.InputError(
            f"expected a scenario file or two ship names, but got: {' '.join(match)}. "
            'Put a name with spaces in quotes, as in "Bomb Ketch".'
        )


@dataclass
class Sampling(Group):
    n: Annotated[int | None, Option("-n", metavar="COUNT", help="Engagements.  [default: as --precision needs]")] = None
    precision: Annotated[
        float | None, Option("--precision", metavar="SHARE", help="How near the truth, at 95% confidence, as in 0.005.")
    ] = None
    seed: Seed = None
    jobs: Annotated[int | None, Option("--jobs", metavar="COUNT", help="Workers.  [default: all cores]")] = None
    scheduler: Annotated[
        str | None, Option("--scheduler", metavar="ADDRESS", help="Play on a Dask cluster.  [default: this machine]")
    ] = None

    def __post_init__(self) -> None:
        if self.n is not None and self.precision is not None:
            print("Warning: -n fixes the number of fights, so --precision is not used.", file=sys.stderr)

    @property
    def keywords(self) -> dict[str, Any]:
        return {key: value for key, value in vars(self).items() if value is not None and key != "scheduler"}


@dataclass
class Output(Group):
    as_json: Annotated[bool, Option("--json", help="Print JSON in place of tables.")] = False
    details: Annotated[bool, Option("--details", help="Print every table, and every house rule.")] = False
    report: Annotated[Path | None, Option("--report", metavar="FILE.html", help="Also write a page with charts.")] = (
        None
    )
    out: Annotated[Path | None, Option("--out", metavar="FILE.csv", help="Also write the figures as a table.")] = None
    force: Annotated[bool, Option("--force", help="Edit a TOML file that is there, or replace a table or page.")] = (
        False
    )

    @property
    def is_markdown(self) -> bool:
        return bool(self.out and self.out.suffix.lower() in (".md", ".markdown"))

    def check(self, write: Path | None, has_stat_blocks: bool) -> None:
        """Raises InputError if an output file may not be written, so that this is found before the long run."""
        from simulator.files.kinds import Kind
        from simulator.files.writing.door import Destination

        paths = [path.resolve() for path in (self.report, self.out, write) if path]
        if len(set(paths)) < len(paths):
            raise sim.InputError("--report, --out and --write must each name a file of its own.")
        if self.report:
            Destination(self.report, Kind.PAGE, self.force).check()
        if self.out:
            kind = Kind.STAT_BLOCKS if has_stat_blocks and self.is_markdown else Kind.TABLE
            Destination(self.out, kind, self.force).check()

    def deliver(self, answer: "Answer") -> None:
        from simulator.reports.terminal import print_answer

        # Each is done even if another fails, or if whoever reads the terminal leaves early, as `head` does.
        with ExitStack() as afterwards:
            if self.report:
                afterwards.callback(answer.report, self.report, self.force)
            if self.out:
                afterwards.callback(
                    getattr(answer, "to_markdown" if self.is_markdown else "to_csv"), self.out, self.force
                )
            if self.as_json:
                print(json.dumps(answer.to_dict(), indent=2, allow_nan=False))
            else:
                print_answer(answer, details=self.details)


def pairs(option: str, written: list[str] | None, example: str) -> dict[str, str]:
    found = {}
    for pair in written or ():
        key, equals, value = pair.rpartition("=")
        if not equals or not key.strip():
            raise sim.InputError(f"{option} {pair}: expected a name and a value, as in {option} {example}.")
        if key.strip() in found and (option == "--vary" or value.strip().startswith(("+", "-"))):
            raise sim.InputError(f"{option} {key.strip()}: is given twice. Join the two into one.")
        found[key.strip()] = value.strip().strip("\"'")
    return found


def refuse_repeats(arguments: list[str]) -> None:
    """Raises InputError if an option that takes one value is repeated, since the parser silently keeps the last."""
    given = [argument.partition("=")[0] for argument in arguments]
    if given.count("--roster") > 1:
        raise sim.InputError("--roster takes one file. Join several with: navalsim import A B --write fleet.toml")
    own = (
        key
        for question in QUESTIONS.values()
        for key in question.keys
        if key.kind in (str, Path, float, tuple[str, str])
    )
    for option in {"--ruleset", "--scale", "--aboard", "--out", "--report", *(f"--{key.name}" for key in own)}:
        if given.count(option) > 1:
            raise sim.InputError(f"{option} is given twice, and takes one value.")


def spread_lists(arguments: list[str]) -> Iterator[str]:
    """Yields the arguments with `--captains A B C` spread into three options, and likewise `--vary A=1,2 B=3,4`."""
    option, taken = "", 0
    for argument in arguments:
        if option and not argument.startswith("-") and (taken == 0 or _continues(option, taken, argument)):
            yield from (option, argument) if taken else (argument,)
            taken += 1
        else:
            name, equals, _ = argument.partition("=")
            option, taken = name if name in ("--captains", "--vary") else "", int(bool(equals))
            yield argument


def _continues(option: str, taken: int, word: str) -> bool:
    """Returns whether a word extends the option. Any but a stock ship or scenario may be a misspelt second captain."""
    from simulator.files.doctrine import find_captain
    from simulator.files.roster import stock_fleet

    if option == "--vary":
        return "=" in word
    with suppress(sim.InputError):
        return bool(find_captain(word))
    return taken == 1 and word not in stock_fleet() and not _is_scenario(word)


def _is_scenario(word: str) -> bool:
    from simulator.files.toml_file import read_toml

    with suppress(sim.InputError):
        return "combatant" in read_toml(Path(word))
    return False
