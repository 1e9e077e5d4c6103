"""Lays out two rulesets side by side, and why they differ."""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

from simulator.common.words import capital, possessive
from simulator.reports.sheets.cells import amount, estimate, gain, rate
from simulator.reports.sheets.footer import behind, match_title
from simulator.reports.sheets.run import ROUND_WORDS, rounds_cells
from simulator.reports.sheets.sheet import Chart, Sheet, Table, sheet_of
from simulator.studies.compare.paired_match import COMEBACK
from simulator.studies.compare.rule_words import SHIPS
from simulator.studies.compare.study import MOST_CAUSES, Comparison, bars_of


@sheet_of.register
def _(comparison: Comparison) -> Sheet:
    results, whole = list(comparison.results.values()), comparison.whole_roster
    first, second = comparison.rulesets
    labels = ["Draws", "Stalls", "Rounds: mean", "Comebacks", "Going first adds", "Starting upwind adds"]
    columns = [
        [
            rate(*estimate(play, "draw_rate")),
            rate(*estimate(play, "stalls")),
            amount(*estimate(play, "rounds"), digits=2),
            rate(*estimate(play, "comebacks")),
        ]
        + [amount(*estimate(play, name), digits=2, sign="+") for name in ("going_first", "weather_gauge")]
        for play in comparison.play.itertuples()
    ]
    if whole:
        labels.append("Designs worth picking")
        for column, row in zip(columns, comparison.play.itertuples(), strict=True):
            column.append(amount(*estimate(row, "worth_picking"), digits=0))
    else:
        labels[3:3] = [f"Rounds: {word.lower()}" for word in list(ROUND_WORDS.values())[1:]]
        labels[:0] = [results[0].scenario.does(side, "win") for side in results[0].scenario.sides]
        for column, result in zip(columns, results, strict=True):
            column[3:3] = rounds_cells(result)[1:]
            column[:0] = [rate(*estimate(side, "win_rate")) for side in result.sides.itertuples()]
    title = "Every duel of the roster" if whole else match_title(results[0].scenario)
    play = Table(title, ["", *comparison.results], [*map(list, zip(labels, *columns, strict=True))])
    lines = [
        "A cause's share is the mean of what it adds, over the orders in which the differences could be brought in. "
        "The shares add up to the shift. A stall is an escape or the round limit, and "
        f"a comeback is a win from {COMEBACK:.0%} of a hull behind. Going first and starting upwind are given in score."
    ]
    count = f"{results[0].n:,} engagements a match and ruleset, on the same dice. Intervals are 95%."
    lines += behind(comparison.seed, count, *comparison.scenarios.values())
    tables = [play, _shifts(comparison), *_causes(comparison)]
    charts = [Chart("Scores under each ruleset", comparison.plot, 1.6 + 0.35 * len(comparison.sides))]
    if len(comparison.causes) > 1:
        charts.append(Chart("Why they differ", comparison.plot_causes, 1.8 + 0.36 * len(bars_of(comparison))))
    title = f"{capital(first)} against {second}"
    return Sheet(title, comparison.verdict, tables, comparison.notes, lines, charts)


def _shifts(comparison: Comparison) -> Table:
    (first, second), whole = comparison.rulesets, comparison.whole_roster
    by_ships = SHIPS in set(comparison.groups.name)

    def both(side: Any, suffix: str, shape: str) -> str:
        return f"{side[first + suffix]:{shape}} → {side[second + suffix]:{shape}}"

    rows = [
        [side["name"], both(side, "", ".3f"), both(side, "_rank", "d")]
        + ([both(side, "_pick_rate", ".0%")] if whole else [])
        + [gain(SimpleNamespace(**side), name) for name in ("shift", *["by_rules", "by_ships"] * by_ships)]
        for side in comparison.sides.sort_values("shift", ascending=False).to_dict("records")
    ]
    header = ["Design" if whole else "Side", "Score", "Rank", *["Pick rate"] * whole, "Shift"]
    header += ["From the rules", "From the ships' blocks"] * by_ships
    return Table(f"From {first} to {second}", header, rows)


def _causes(comparison: Comparison) -> Iterator[Table]:
    """Yields the groups, and then the causes: the largest, and the others as a detail."""
    groups, causes, whose = comparison.groups, comparison.causes, f"{possessive(comparison.focus)} score"
    if len(groups) > 1:
        rows = [[group.name, gain(group, "delta")] for group in groups.itertuples()]
        yield Table("Why they differ", ["Group", whose], rows)
    header = [*(f"Under {name}" for name in comparison.rulesets), whose]
    rows = [[cause.under_first, cause.under_second, gain(cause, "delta")] for cause in causes.itertuples()]
    if rows:
        title = (
            f"The {MOST_CAUSES} largest of {len(rows)} causes" if rows[MOST_CAUSES:] else "Causes, the largest first"
        )
        yield Table(title, header, rows[:MOST_CAUSES], (0, 1))
    if rows[MOST_CAUSES:]:
        yield Table("The other causes", header, rows[MOST_CAUSES:], (0, 1), is_detail=True)
