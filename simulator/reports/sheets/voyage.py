"""Lays out a voyage, a sweep of one, and the edits that balance one."""

import shlex
from typing import Any

from simulator.common.words import possessive
from simulator.files.voyage import Voyage
from simulator.reports.sheets.cells import about, estimate, rate
from simulator.reports.sheets.footer import behind, captains_line, sources_line
from simulator.reports.sheets.sheet import Chart, Hint, Sheet, Table, sheet_of
from simulator.results.logbook import HIT_POINTS, HULL, STANDING
from simulator.studies.voyage.study import Passages, behind_a_voyage
from simulator.studies.voyage.variants import VoyageBalance, VoyageSweep


def _behind(voyage: Voyage, seed: int, count: str) -> list[str]:
    known, lines = behind_a_voyage(voyage, seed), list[str]()
    for fight in voyage.fights.values():
        lines += [line for line in behind(seed, "", fight)[3:] if not line.startswith("Goal for")]
    kept = "Spells and uses are shared out among the fights before a rest, unless one is going badly."
    first = [f"Seed {seed}. {count} Intervals are 95%.", captains_line(known["captains"].items())]
    return [*first, sources_line(known["sources"]), *dict.fromkeys(lines), *[kept] * voyage.keep_back]


def _share(row: Any, name: str) -> str:
    value, low, high = estimate(row, name)
    return "-" if value != value else "100%" if low == 1 else rate(value, low, high)


def _in_100(row: Any, name: str) -> str:
    value, low, high = (100 * each for each in estimate(row, name))
    return "-" if value != value else "0" if low == high == 0 else f"{value:+.1f} ({low:+.1f} to {high:+.1f})"


def _mean(row: Any, name: str) -> str:
    return "-" if getattr(row, name) != getattr(row, name) else about(*estimate(row, name))


def _what_is_left(answer: Passages) -> list[Table]:
    """Returns a table of hulls and people, and one of all else. Each leaves out what is never spent."""
    left, names = answer.left.fillna({"person": ""}), answer.voyage.names
    tables = [Table(title, ["", "Of", *names], []) for title in ("Left before each fight", "Spells and uses left")]
    for (ship, person, what), own in left.groupby(["ship", "person", "what"], sort=False):
        cells, owner = {row.fight: _mean(row, "left") for row in own.itertuples()}, str(person or ship)
        owner = (
            f"{possessive(str(ship))} {owner}" if person and left.ship[left.person == person].nunique() > 1 else owner
        )
        if what == HULL or (own.left < own.whole).any():
            row = [f"{owner}: {what}", f"{own.whole.max():g}", *(cells.get(name, "") for name in names)]
            tables[what not in (HULL, HIT_POINTS, STANDING)].rows.append(row)
    return [table for table in tables if table.rows and len(names) > 1]


@sheet_of.register
def _(answer: Passages) -> Sheet:
    shown = {"reached": "Reached by", "win_rate": "Won by those", "ends_here": "Ends here"}
    shown |= {"first_death": "First death here"} if answer.has_players else {}
    rows = [[leg.name, *(_share(leg, name) for name in shown)] for leg in answer.legs.itertuples()]
    finish = f"{answer.voyage.side}: {rate(*answer.finish_rate)} of voyages are finished"
    tables, charts = [Table(finish, ["Fight", *shown.values()], rows)], [Chart("How far voyages get", answer.plot)]
    if answer.upgraded:
        gains = {"delta": "More finishes in 100"} | (
            {"death_delta": "More deaths in 100"} if answer.has_players else {}
        )
        gains |= {"per_100": "Finishes for each 100 of cost"} if answer.upgrades.cost.any() else {}
        rows = [
            [
                row.name,
                f"{row.cost:,.10g}" if row.cost and row.cost > 0 else "",
                *(_in_100(row, name) for name in gains),
            ]
            for row in answer.upgrades.sort_values("delta", ascending=False).itertuples()
        ]
        tables.append(Table("Each upgrade alone", ["Upgrade", "Cost", *gains.values()], rows))
        charts.append(Chart("What each upgrade gains", answer.plot_upgrades, 1 + 0.4 * max(len(rows), 3)))
    count = f"{answer.logbook.n:,} voyages{', and as many with each upgrade on the same dice' * bool(answer.upgraded)}."
    lines, title = _behind(answer.voyage, answer.seed, count), f"Voyage: {answer.voyage.file.stem}"
    return Sheet(title, answer.verdict, tables + _what_is_left(answer), answer.notes, lines, charts)


@sheet_of.register
def _(sweep: VoyageSweep) -> Sheet:
    rows = [
        [words, _share(row, "finish_rate"), _share(row, "death_rate"), _in_100(row, "delta")]
        for words, row in zip(sweep.labels, sweep.points.itertuples(), strict=True)
    ]
    table = Table("Voyages", ["With", "Finished", "A character dies", "More finishes in 100 than the first"], rows)
    lines = _behind(sweep.voyage, sweep.seed, f"{sweep.logbooks[0].n:,} voyages for each value, on the same dice.")
    chart = Chart("Voyages that are finished", sweep.plot, 1 + 0.35 * max(len(rows), 3))
    return Sheet(f"Sweep: {sweep.voyage.file.stem}", sweep.verdict, [table], sweep.notes, lines, [chart])


@sheet_of.register
def _(balance: VoyageBalance) -> Sheet:
    rows = [
        [row.edit, _share(row, "finish_rate"), _share(row, "death_rate"), "yes" if row.meets_target else "no"]
        for row in balance.edits.itertuples()
    ]
    table = Table(
        f"Edits to {balance.name}, on fresh dice", ["Edit", "Finished", "A character dies", "On target"], rows
    )
    lines = _behind(
        balance.voyage, balance.seed, f"Checked on {balance.tried[0][1].n:,} voyages of seed {balance.check_seed}."
    )
    saved = f"Written to {balance.written}." if balance.written else Hint("Save the first edit with --write FILE.")
    settings = [pair for edit in balance.proposed[:1] for pair in edit.settings_for(balance.ship).items()]
    to_paste = [" ".join(f"--set {shlex.quote(f'{key}={value}')}" for key, value in settings)] * bool(settings)
    notes, chart = [saved] * bool(settings) + balance.notes, Chart(table.title, balance.plot, 0.8 + 0.55 * len(rows))
    return Sheet(
        f"Balancing {balance.voyage.file.stem}", balance.verdict, [table], notes, lines, [chart], to_paste=to_paste
    )
