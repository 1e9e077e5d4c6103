"""The two rulesets side by side."""

from simulator.reports.run import ROUND_WORDS, rounds_cells
from simulator.reports.sheet import Sheet, Table, behind, estimate, match_title, rate, sheet_of
from simulator.studies.compare import Comparison


@sheet_of.register
def _(comparison: Comparison) -> Sheet:
    results = list(comparison.results.values())
    first = results[0]
    labels = [*(f"{side} wins" for side in first.scenario.sides), "Draws"]
    labels += [f"Rounds: {word.lower()}" for word in ROUND_WORDS.values()]
    columns = [
        [*(rate(*estimate(side, "win_rate")) for side in result.sides.itertuples()), rate(*result.draw_rate)]
        + rounds_cells(result)
        for result in results
    ]
    table = Table(
        match_title(first.scenario), ["", *comparison.results], [*map(list, zip(labels, *columns, strict=True))]
    )
    notes = [f"Under {ruleset}: {note}" for ruleset, result in comparison.results.items() for note in result.notes]
    count = " and ".join(f"{result.n:,}" for result in results) + " engagements. Intervals are 95%."
    return Sheet(
        table.title, comparison.verdict, [table], notes, behind(first.seed, count, *(r.scenario for r in results))
    )
