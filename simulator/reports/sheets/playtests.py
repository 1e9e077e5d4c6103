"""Lays out a table's real results beside the simulation's."""

from simulator.common.words import percent
from simulator.reports.sheets.cells import about, estimate, rate
from simulator.reports.sheets.footer import rules_lines, ships_lines
from simulator.reports.sheets.sheet import Chart, Sheet, Table, sheet_of
from simulator.studies.playtests.study import Playtests


@sheet_of.register
def _(found: Playtests) -> Sheet:
    rows = [
        [row.name, percent(row.support), "no" if row.consistent else f"yes, in {row.oddest}"]
        for row in found.captains.itertuples()
    ]
    tables = [Table("Levels of skill", ["Captains", "Support", "Contradicted"], rows, (0, 2))]
    for fight, own in found.fights.groupby("fight", sort=False):
        rows = [
            [
                "your table" if row.level == "table" else row.level,
                f"{row.engagements:,}",
                rate(*estimate(row, "win_rate")),
            ]
            + [
                ""
                if row.rounds != row.rounds
                else f"{row.rounds:.1f}"
                if row.level == "table"
                else about(*estimate(row, "rounds"))
            ]
            + [percent(row.winner_hull) if row.winner_hull == row.winner_hull else ""]
            for row in own.itertuples()
        ]
        tables.append(Table(str(fight), ["", "Fights", f"Won by {own.side.iloc[0]}", "Rounds", "Winner's hull"], rows))
    lines = [
        "Support is the chance of each level, if all were equally likely before. "
        "A level is contradicted if under one in 25 of its own tables would look as odd.",
        f"Seed {found.seed}. Intervals are 95%.",
        *dict.fromkeys(line for each in found.played for line in (*ships_lines(each), *rules_lines(each))),
    ]
    chart = Chart("Win rates", found.plot, 1.2 + 0.3 * min(len(found.fights), 32))
    return Sheet("Playtests", found.verdict, tables, found.notes, lines, [chart])
