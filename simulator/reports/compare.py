"""The two rulesets side by side."""

from simulator.model.words import listed
from simulator.reports.run import ROUND_WORDS, rounds_cells
from simulator.reports.sheet import Chart, Sheet, Table, amount, behind, estimate, match_title, rate, sheet_of
from simulator.runs.learning.noise import unsure_rate
from simulator.runs.statistics import Estimate
from simulator.studies.compare import COMEBACK, SHARED_RULES, Comparison


@sheet_of.register
def _(comparison: Comparison) -> Sheet:
    results, whole = list(comparison.results.values()), comparison.whole_roster
    labels = ["Draws", "Rounds: mean", "Comebacks", "Going first adds", "Starting upwind adds"]
    columns = [
        [
            rate(*estimate(play, "draw_rate")),
            amount(*estimate(play, "rounds"), digits=2),
            rate(*estimate(play, "comebacks")),
        ]
        + [amount(*estimate(play, name), digits=3, sign="+") for name in ("going_first", "weather_gauge")]
        for play in comparison.play.itertuples()
    ]
    if not whole:
        labels[2:2] = [f"Rounds: {word.lower()}" for word in list(ROUND_WORDS.values())[1:]]
        labels[:0] = [f"{side} wins" for side in results[0].scenario.sides]
        for column, result in zip(columns, results, strict=True):
            column[2:2] = rounds_cells(result)[1:]
            wins = (Estimate(*estimate(side, "win_rate")) for side in result.sides.itertuples())
            column[:0] = [rate(*unsure_rate(result.scenario, share)) for share in wins]
    title = "Every duel of the roster" if whole else match_title(results[0].scenario)
    play = Table(title, ["", *comparison.results], [*map(list, zip(labels, *columns, strict=True))])
    shifts = [
        [side.name, f"{side.momentum:.3f} → {side.station:.3f}", f"{side.momentum_rank} → {side.station_rank}"]
        + [amount(*estimate(side, name), digits=3, sign="+") for name in ("shift", "by_shared_rules", "by_movement")]
        for side in comparison.sides.sort_values("shift", ascending=False).itertuples()
    ]
    header = ["Side", "Score", "Rank", "Shift", "By the shared rules", "By movement and the rest"]
    lines = [
        f"The shared rules are {listed(SHARED_RULES)}. The rest is what remains when those are made equal: movement, "
        f"the stations, and stat blocks that differ by ruleset. "
        f"A comeback is a win from {COMEBACK:.0%} of a hull behind. "
        "Going first and starting upwind are given in score."
    ]
    count = f"{results[0].n:,} engagements a match and ruleset. Intervals are 95%."
    lines += behind(comparison.seed, count, *comparison.scenarios.values())
    tables = [play, Table("From momentum to station", header, shifts)]
    chart = Chart("Scores under each ruleset", comparison.plot, 1.6 + 0.35 * len(shifts))
    return Sheet("Momentum against station", comparison.verdict, tables, comparison.notes, lines, [chart])
