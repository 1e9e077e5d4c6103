"""Lays out the plans for a ship's next turn."""

from simulator.common.words import possessive
from simulator.reports.sheets.cells import estimate, rate
from simulator.reports.sheets.footer import behind
from simulator.reports.sheets.sheet import Chart, Sheet, Table, sheet_of
from simulator.studies.advice import Advice


@sheet_of.register
def _(advice: Advice) -> Sheet:
    options = enumerate(advice.options.itertuples(), 1)
    rows = [[str(number), row.orders, rate(*estimate(row, "win_rate"))] for number, row in options]
    title = f"{possessive(advice.ship)} next turn, from round {advice.scenario.round}"
    table = Table(title, ["Plan", "Orders", advice.scenario.does(advice.side, "win")], rows, words=(0, 1))
    count = f"{len(advice.tried[0].wins):,} fights for each plan, on the same dice. Intervals are 95%."
    lines = behind(advice.seed, count, advice.scenario)
    charts = [Chart("The plans on the map", advice.plot, 4.6)]
    return Sheet(title, advice.verdict, [table], advice.notes, lines, charts, key=advice.scenario.sides)
