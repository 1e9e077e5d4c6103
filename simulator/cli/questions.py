"""Makes a command for each question in the table."""

from collections.abc import Callable
from inspect import Parameter, Signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, get_origin

from typer import Argument

import simulator as sim
from simulator.cli.options import AnyMatch, Match, Output, Sampling, Setup, option_for, pairs
from simulator.common.questions import WRITE, About, Key, Question

if TYPE_CHECKING:
    from simulator.results.answer import Answer


def asker(name: str, question: Question) -> Callable[..., "Answer"]:
    """Returns a question's command, with a parameter for its subject, each of its keys and each group of options."""

    def ask(
        subject: Any, setup: Setup, sampling: Sampling | None = None, output: Output | None = None, **given: Any
    ) -> "Answer":
        for option, reason in question.refuses.items():
            if getattr(setup, option) is not None:
                raise sim.InputError(f"--{option}: {reason}")
        keywords = {key.name: _as_keyword(key, given[key.name]) for key in question.keys}
        keywords = {key: value for key, value in keywords.items() if value is not None}
        keywords |= (sampling.keywords if sampling else {}) | ({"force": output.force} if output else {})
        function = getattr(sim, "all_captains" if keywords.pop("all_captains", False) else name)
        if question.about in (About.SHIPS, About.YARD, About.BRIEF, About.RESULTS, About.VOYAGE):
            return function(subject or (), **setup.keywords, **keywords)
        if not subject:
            return function(**setup.keywords, **keywords)
        from simulator.files.voyage import is_voyage

        if question.takes_a_voyage and len(subject) == 1 and is_voyage(subject[0]):
            return function(sim.load_voyage(subject[0], **setup.keywords), **keywords)
        if "rulesets" not in given:
            return function(setup.scenario(subject), **keywords)
        # A change may be for one of the two rulesets alone, so only those that settle a scale are made beforehand.
        from simulator.model.edits.addresses import scales_apart

        scales, changes = scales_apart(setup.changes)
        return function(setup.scenario(subject, changes=scales), changes=changes, **keywords)

    def parameter(called: str, annotation: Any, default: Any = Parameter.empty) -> Parameter:
        return Parameter(called, Parameter.KEYWORD_ONLY, annotation=annotation, default=default)

    subjects = {
        About.MATCH: (Match,),
        About.MATCH_OR_FLEET: (AnyMatch, None),
        About.SHIPS: (Annotated[list[str] | None, Argument(metavar="[SHIP...]", help=question.ships_help)], None),
        About.YARD: (Annotated[Path, Argument(metavar="FILE", help="Hulls, parts and a budget.")],),
        About.BRIEF: (Annotated[Path, Argument(metavar="BRIEF", help="Aims for a roster, and what may change.")],),
        About.VOYAGE: (Annotated[Path, Argument(metavar="FILE", help="Fights and rests in a row.")],),
        About.RESULTS: (
            Annotated[Path, Argument(metavar="FILE.csv", help="Columns: fight, winner, rounds, hull_left.")],
        ),
    }
    parameters = [parameter("subject", *subjects[question.about]), parameter("setup", Setup)]
    parameters += [parameter(key.name, option_for(key), key.default) for key in question.keys]
    parameters += [parameter("sampling", Sampling)] * question.is_sampled
    parameters += [parameter("output", Output)] * (WRITE in question.keys)
    ask.__name__, ask.__doc__, ask.__signature__ = name, question.asks, Signature(parameters)  # type: ignore[attr-defined]
    return ask


def _as_keyword(key: Key, typed: Any) -> Any:
    if get_origin(key.kind) is dict:
        return pairs(f"--{key.name}", typed, "Sloop.hull=100:200:10")
    if get_origin(key.kind) is list and typed:
        return [word.strip() for each in typed for word in each.split(",")]
    return None if typed == [] else typed
