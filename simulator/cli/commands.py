"""Each command is a thin shell over the function of the same name."""

from typing import Annotated

from typer import Argument, Option, Typer

import simulator as sim
from simulator.cli import options as o
from simulator.cli.output import deliver

app = Typer(
    help="Is this naval fight fair? Plays it many thousand times under the momentum or the station rules.",
    epilog="Try: navalsim run Sloop Galleon",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.command()
def run(
    match: o.Match,
    ruleset: o.Ruleset = None,
    roster: o.Roster = None,
    captains: o.Captains = None,
    rule: o.Rule = None,
    set_: o.Set = None,
    n: o.Count = None,
    precision: o.Precision = 0.005,
    seed: o.Seed = None,
    jobs: o.Jobs = None,
    all_captains: Annotated[bool, Option("--all-captains", help="Also play it under every pair of captains.")] = False,
    json: o.Json = False,
) -> None:
    """Who wins, how often, how fast?"""
    from simulator.cli.match import changes_from, scenario_from

    scenario = scenario_from(match, ruleset, roster, captains, changes_from(rule, set_))
    deliver((sim.all_captains if all_captains else sim.run)(scenario, n, seed, jobs, precision), json)


@app.command()
def replay(
    match: o.Match,
    seed: o.Seed = None,
    engagement: Annotated[int, Option(metavar="NUMBER", help="Which fight of the run, counted from 0.")] = 0,
    ruleset: o.Ruleset = None,
    roster: o.Roster = None,
    captains: o.Captains = None,
    rule: o.Rule = None,
    set_: o.Set = None,
    json: o.Json = False,
) -> None:
    """What happened in that fight, roll by roll?"""
    from simulator.cli.match import changes_from, scenario_from

    scenario = scenario_from(match, ruleset, roster, captains, changes_from(rule, set_))
    deliver(sim.replay(scenario, seed, engagement), json)


@app.command()
def compare(
    match: o.Match,
    roster: o.Roster = None,
    captains: o.Captains = None,
    rule: o.Rule = None,
    set_: o.Set = None,
    n: o.Count = None,
    precision: o.Precision = 0.005,
    seed: o.Seed = None,
    jobs: o.Jobs = None,
    json: o.Json = False,
) -> None:
    """What changes between momentum and station?"""
    from simulator.cli.match import changes_from, scenario_from

    changes = changes_from(rule, set_)
    deliver(sim.compare(scenario_from(match, None, roster, captains, changes), n, seed, jobs, precision, changes), json)


@app.command()
def train(
    match: o.Match,
    ship: o.Ship = None,
    write: o.Write = None,
    force: o.Force = False,
    ruleset: o.Ruleset = None,
    roster: o.Roster = None,
    captains: o.Captains = None,
    rule: o.Rule = None,
    set_: o.Set = None,
    n: o.Count = None,
    precision: o.Precision = 0.005,
    generations: Annotated[int, Option(metavar="COUNT", help="How long to search.")] = 12,
    seed: o.Seed = None,
    jobs: o.Jobs = None,
    json: o.Json = False,
) -> None:
    """How would a better captain sail her?"""
    from simulator.cli.match import changes_from, scenario_from

    scenario = scenario_from(match, ruleset, roster, captains, changes_from(rule, set_))
    deliver(sim.train(scenario, ship, write, n, seed, jobs, precision, generations, force), json)


@app.command()
def ships(
    name: Annotated[str | None, Argument(metavar="[NAME]", help="One ship, to see in full.")] = None,
    ruleset: o.Ruleset = None,
    roster: o.Roster = None,
    json: o.Json = False,
) -> None:
    """List the stock fleet, or the ships of a roster."""
    deliver(sim.ships(name, roster, ruleset or "station"), json)


@app.command()
def captains(
    name: Annotated[str | None, Argument(metavar="[NAME]", help="One captain, to print as a doctrine file.")] = None,
    json: o.Json = False,
) -> None:
    """List the built-in captains."""
    deliver(sim.captains(name), json)


@app.command()
def rules(ruleset: o.Ruleset = None, json: o.Json = False) -> None:
    """List the house rules."""
    deliver(sim.rules(ruleset), json)
