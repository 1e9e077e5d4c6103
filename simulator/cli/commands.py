"""Each command is a thin shell over the function of the same name."""

from collections.abc import Callable
from contextlib import nullcontext
from inspect import Parameter, Signature, isclass, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Exit, Option, Typer

import simulator as sim
from simulator.cli.options import Group, Output, Roster, Ruleset, Scale, Write
from simulator.cli.questions import asker
from simulator.common.questions import QUESTIONS

if TYPE_CHECKING:
    from simulator.results.answer import Answer

app = Typer(
    help="Is this naval fight fair? Plays it many thousand times under the momentum or the station rules.",
    epilog="Try: navalsim run Sloop Galleon",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _show_version(is_asked: bool) -> None:
    if is_asked:
        from importlib.metadata import version

        print(f"navalsim {version('navalsim')}")
        raise Exit


@app.callback()
def _before_any(
    _: Annotated[bool, Option("--version", callback=_show_version, is_eager=True, help="Show the version.")] = False,
) -> None:
    pass


def command(ask: Callable[..., "Answer"]) -> None:
    """Registers a command, with each group spread into its options, plus the options that say where the answer goes."""
    wanted = signature(ask).parameters
    groups = {
        name: p.annotation for name, p in wanted.items() if isclass(p.annotation) and issubclass(p.annotation, Group)
    }
    groups["output"] = Output
    options = [parameter for name, parameter in wanted.items() if name not in groups]
    options += [parameter for group in groups.values() for parameter in signature(group).parameters.values()]

    def shell(**given: Any) -> None:
        from simulator.common.files_read import one_command
        from simulator.results.answer import Unsaved

        for name, group in groups.items():
            given[name] = group(**{field: given.pop(field) for field in signature(group).parameters})
        output, scheduler = given["output"], getattr(given.get("sampling"), "scheduler", None)
        with one_command():
            output.check(given.get("write"), has_stat_blocks=ask.__name__ == "ships")
            with sim.cluster(scheduler) if scheduler else nullcontext():
                try:
                    output.deliver(answer := ask(**{name: given[name] for name in wanted}))
                except Unsaved as failure:
                    output.deliver(failure.answer)
                    raise
        if answer.has_failed:
            raise Exit(1)

    shell.__signature__ = Signature([option.replace(kind=Parameter.KEYWORD_ONLY) for option in options])  # type: ignore[attr-defined]
    shell.__annotations__ = {option.name: option.annotation for option in options}
    app.command(ask.__name__.rstrip("_"), help=ask.__doc__)(shell)


for name, question in QUESTIONS.items():
    command(asker(name, question))


@command
def check(
    file: Annotated[Path, Argument(metavar="FILE", help="A roster, scenario, brief, yard, ruleset or doctrine.")],
    ruleset: Ruleset = None,
    roster: Roster = None,
    scale: Scale = None,
) -> "Answer":
    """Is this file right, and is any value in it useless?"""
    return sim.check(file, ruleset, roster, scale)


@command
def import_(
    files: Annotated[
        list[Path], Argument(metavar="FILE...", help="Tables, stat blocks, 5etools or Foundry exports, or characters.")
    ],
    output: Output,
    write: Write = None,
    scale: Scale = None,
    aboard: Annotated[
        str | None,
        Option("--aboard", metavar="SHIP", help="The ship whose crew Foundry or D&D Beyond characters join."),
    ] = None,
    roster: Roster = None,
) -> "Answer":
    """Turn my stat blocks into a roster, or put my players aboard."""
    return sim.import_ships(files, write, output.force, scale, aboard, roster)


@command
def ships(
    names: Annotated[list[str] | None, Argument(metavar="[NAME...]", help="One alone is shown in full.")] = None,
    ruleset: Ruleset = None,
    roster: Roster = None,
    scale: Scale = None,
    site: Annotated[
        str, Option(metavar="NAME", help="For stat blocks: homebrewery, legacy or gmbinder.")
    ] = "homebrewery",
) -> "Answer":
    """List the stock fleet, or the ships of a roster. --out FILE.md writes stat blocks to publish."""
    return sim.ships(names, roster, "station" if ruleset is None else ruleset, scale, site)


@command
def captains(
    name: Annotated[str | None, Argument(metavar="[NAME]", help="One captain, to print as a doctrine file.")] = None,
) -> "Answer":
    """List the built-in captains."""
    return sim.captains(name)


@command
def rules(
    name: Annotated[str | None, Argument(metavar="[NAME]", help="One of the library, to print as a file.")] = None,
    ruleset: Ruleset = None,
) -> "Answer":
    """List the house rules, and the library of new rules."""
    return sim.rules(ruleset, name)


@app.command()
def serve(
    folder: Annotated[Path, Argument(metavar="[FOLDER]", help="Where your ships and fights are kept.")] = Path(),
    port: Annotated[int, Option(metavar="N", help="[default: any free one]", show_default=False)] = 0,
    no_browser: Annotated[bool, Option("--no-browser", help="Only print the address.")] = False,
) -> None:
    """Open the workbench: edit ships and fights in the browser, and see the odds move."""
    sim.serve(folder, port, browser=not no_browser)
