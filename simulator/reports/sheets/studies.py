"""Lays out a sweep, a ship's worths, a balance, an audit and a check."""

import json
import shlex
from itertools import product
from typing import Any

from simulator.common.words import percent, possessive
from simulator.model.rules.house_rules import RULINGS
from simulator.model.scenario import Scenario
from simulator.reports.sheets.cells import about, amount, estimate, gain, rate, score_cell, score_range, stall_key
from simulator.reports.sheets.footer import behind, match_title, sources_line
from simulator.reports.sheets.sheet import Chart, Hint, Sheet, Table, sheet_of
from simulator.results.frames import records
from simulator.studies.audit.study import Audit
from simulator.studies.balance.study import Balance
from simulator.studies.check import Check
from simulator.studies.search.knobs import COUNT
from simulator.studies.sweep.study import Sweep
from simulator.studies.worth import Worth


def _outcome_header(scenario: Scenario) -> list[str]:
    return [
        "Score",
        "Draws",
        "Rounds",
        *["A character dies", "Their ship is lost", "Difficulty"] * bool(scenario.player_count),
    ]


def _outcome(row: Any) -> list[str]:
    return [
        score_range(*estimate(row, "score")),
        rate(*estimate(row, "draw_rate")),
        about(*estimate(row, "rounds")),
        *(
            [rate(*estimate(row, "death_rate")), rate(*estimate(row, "ship_loss_rate")), row.difficulty]
            if isinstance(getattr(row, "difficulty", 0), str)
            else ()
        ),
    ]


def _count(n: int, each: str) -> str:
    return f"{n:,} engagements for each {each}, on the same dice. Intervals are 95%."


@sheet_of.register
def _(sweep: Sweep) -> Sheet:
    (key, *second), points, side = sweep.values, sweep.points, sweep.scenario.sides[sweep.side]
    if len(second) == 1:
        error = (points.score_high - points.score).max()
        rows = [
            [str(value), *map(score_cell, line.itertuples())]
            for value, line in points.groupby(key, sort=False, dropna=False)
        ]
        title = f"{possessive(side)} score, within ± {error:.2g}, by {key} (down) and {second[0]} (across)"
        table = Table(title + stall_key(points), ["", *map(str, sweep.values[second[0]])], rows)
    else:
        rows = [
            [*map(str, values), *_outcome(point), gain(point)]
            for values, point in zip(product(*sweep.values.values()), points.itertuples(), strict=True)
        ]
        header = [*sweep.values, *_outcome_header(sweep.scenario), "Gain on the first"]
        table = Table(f"{possessive(side)} score", header, rows, tuple(range(len(sweep.values))))
    lines = behind(sweep.seed, _count(sweep.trials[0].n, "value"), sweep.scenario)
    return Sheet(
        f"Sweep: {match_title(sweep.scenario)}",
        sweep.verdict,
        [table],
        sweep.notes,
        lines,
        [Chart(table.title, sweep.plot, 4)],
    )


@sheet_of.register
def _(worth: Worth) -> Sheet:
    changes = worth.changes.iloc[worth.changes.delta.abs().argsort()[::-1]]
    tables = [
        Table(
            title,
            ["Change", "Gain in score", "Worth in hull"],
            [[row.change, gain(row), amount(*estimate(row, "in_hull"), sign="+")] for row in rows.itertuples()],
        )
        for kind, title in (
            ("stat", f"One step for {worth.ship}, against {worth.opponents}"),
            ("effect", "Effects and loads"),
            ("station", "Going without a station"),
        )
        if len(rows := changes.query("kind == @kind and changed_fights > 0"))
    ]
    score = f"As it is, {possessive(worth.ship)} side scores {score_range(*worth.base.score(worth.side))}."
    lines = behind(worth.seed, _count(worth.base.n, "change"), worth.base.scenario)
    chart = Chart("What each step is worth", worth.plot, 0.8 + 0.3 * max(sum(len(table.rows) for table in tables), 3))
    return Sheet(
        f"What {possessive(worth.ship)} values are worth against {worth.opponents}",
        worth.verdict,
        tables,
        [score, *worth.notes],
        lines,
        [chart],
    )


@sheet_of.register
def _(balance: Balance) -> Sheet:
    rows = [[edit.edit, *_outcome(edit), "yes" if edit.meets_target else "no"] for edit in balance.edits.itertuples()]
    table = Table(
        f"Edits to {balance.ship}, on fresh dice", ["Edit", *_outcome_header(balance.base.scenario), "On target"], rows
    )
    count = f"Checked on {balance.base.n:,} engagements of seed {balance.check_seed}. Intervals are 95%."
    saved = f"Written to {balance.written}." if balance.written else Hint("Save the first edit with --write FILE.")
    is_fair = balance.best and not (balance.proposed or balance.written)
    notes = (
        balance.notes
        if is_fair
        else [
            saved if balance.best else Hint("Nothing is written. Other values can be tried with --vary."),
            *balance.notes,
        ]
    )
    lines, chart = (
        behind(balance.seed, count, balance.base.scenario),
        Chart(table.title, balance.plot, 0.8 + 0.55 * len(rows)),
    )
    title = f"Balancing {match_title(balance.base.scenario)}"
    return Sheet(title, balance.verdict, [table], notes, lines, [chart], to_paste=_to_paste(balance))


def _to_paste(balance: Balance) -> list[str]:
    """Returns the first edit as `--set` options, and as lines of a file, each with the block that it goes in."""
    if not balance.proposed:
        return []
    edit, scenario = balance.proposed[0], balance.base.scenario
    options = (f"--set {shlex.quote(f'{key}={value}')}" for key, value in edit.settings_for(balance.ship).items())
    lines, ship = [" ".join(options)], scenario.find(balance.ship).ship
    for knob, steps in edit.turns:
        entry, _, key = knob.stat.rpartition(".")
        is_own = bool(not entry and key != COUNT and getattr(ship, key) != getattr(ship.under(scenario.ruleset), key))
        block = f"[ship.{scenario.ruleset}] of " * is_own + "[[combatant]] of " * (knob.stat == COUNT)
        owner = entry if knob.is_shared else f"{possessive(ship.name)} {entry}" if entry else ship.name
        lines.append(f"{key} = {json.dumps(knob.value(steps))}  # in {block}{owner}")
    return lines


@sheet_of.register
def _(audit: Audit) -> Sheet:
    several = len(audit.bases) > 1
    rules = [
        [
            f"{row.number}: {RULINGS[row.rule].question} ({row.rule})",
            row.played,
            row.value,
            rate(*estimate(row, "moves")),
        ]
        + ([row.match] if several else [gain(row), percent(row.draw_rate, 1), f"{row.rounds:.1f}"])
        for row in audit.rules.itertuples()
        if row.changed_fights
    ]
    header = ["Rule", "Played", "Other reading", "Moves the result by"]
    header += ["Most in"] if several else [f"{possessive(audit.scenario.sides[0])} score", "Draws", "Rounds"]
    broken, hints = [], list[str]()
    for found in audit.breakdowns:
        options = [f"--set {shlex.quote(f'{key}={value}')}" for key, value in found.changes.items()]
        example = "" if found.engagement is None else f"fight {found.engagement}{', with changes' * bool(options)}"
        where = f"{' against '.join(found.scenario.sides)}: " if several and example else ""
        broken.append([found.kind, rate(*found.rate), found.meaning, where + example])
        replay = " ".join([f"--seed {audit.seed} --engagement {found.engagement}", *options])
        hints += [Hint(f'To see "{found.kind}", replay with: {replay}')] * bool(example)
    tables = [
        Table("House rules, by how much they matter", header, rules, words=(0, 1, 2, 4) if several else (0, 1, 2)),
        Table("Broken play", ["Kind", "Rate", "Meaning", "Seen in"], broken, words=(0, 2, 3)),
    ]
    lines = ["A rule moves the result by the largest change in a side's win rate or in the draw rate."]
    lines += behind(audit.seed, _count(audit.bases[0].n, "reading"), audit.scenario)
    chart = Chart(tables[0].title, audit.plot, 0.8 + 0.3 * max(len(rules), 3))
    title = "Audit of the roster" if several else f"Audit: {match_title(audit.scenario)}"
    return Sheet(title, audit.verdict, [table for table in tables if table.rows], audit.notes + hints, lines, [chart])


@sheet_of.register
def _(check: Check) -> Sheet:
    tables = []
    for ruleset, damage in check.damage.assign(words=check.shots).groupby("ruleset", sort=False):
        cells: dict[str, dict[str, str]] = {}
        for shot in records(damage):
            far = "" if shot["damage_far"] is None else f" ({shot['damage_far']:.4g})"
            cells.setdefault(shot["words"], {})[shot["target"]] = f"{shot['damage']:.5g}{far}"
        targets = list(damage.target.unique())
        title = f"Mean damage of one shot under {ruleset}, in the target's points (in brackets: at long range)"
        for first in range(0, len(targets), 6):
            shown = targets[first : first + 6]
            rows = [[weapon, *(row.get(target, "-") for target in shown)] for weapon, row in cells.items()]
            tables.append(Table(title, ["", *shown], rows))
    lines = ["The figures are exact, for each ship's best gunner, with no lookout, Brace or Help."] if tables else []
    lines += ["A dash marks an effect that cannot apply, or two ships of which only one states its scale."] * any(
        "-" in row for table in tables for row in table.rows
    )
    lines += [sources_line(check.sources)] if check.sources else []
    charts = (
        [Chart("Mean damage of one shot", check.plot, 0.8 + 0.32 * min(check.shots.nunique(), 25))] if tables else []
    )
    return Sheet(f"Check of {check.path.name}", check.verdict, tables, check.notes, lines, charts)
