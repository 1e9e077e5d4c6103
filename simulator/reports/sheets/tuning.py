"""Lays out the answer to a brief: its edits, and each aim."""

from typing import Any

from simulator.reports.sheets.cells import about, estimate, rate, score_range
from simulator.reports.sheets.footer import behind
from simulator.reports.sheets.sheet import Chart, Detail, Hint, Sheet, Table, sheet_of
from simulator.studies.tune.study import Solution, Tuning
from simulator.studies.tune.wording import wanted_in_words


def _found(aim: Any) -> str:
    if aim.figure == "comparison":
        return f"{aim.value:g} and {aim.most if aim.most == aim.most else aim.least:g}"
    cell = {"score": score_range, "rounds": about}.get(aim.figure, rate)(*estimate(aim, "value"))
    return f"{aim.difficulty}, winning {cell}" if aim.figure == "win rate" else cell


def _aims(title: str, solution: Solution, is_detail: bool = False) -> Table:
    rows = [
        [aim.name, wanted_in_words(aim), _found(aim)]
        + [("yes" if aim.met else "NO") + ", narrowly" * aim.is_close + ", it stalls" * aim.stalls]
        for aim in solution.aims.itertuples()
    ]
    return Table(title, ["Aim", "Wanted", "Found", "Met"], rows, (0, 1, 3), is_detail)


def _edits(tuning: Tuning) -> Table:
    """Returns a row for each value that any solution changes, with a column for each solution."""
    dials, points = tuning.problem.dials, [solution.judgement.point for solution in tuning.solutions]
    rows = [
        [dial.ship, dial.label, str(dial.figures[dial.now])]
        + ["" if place == dial.now else str(dial.figures[place]) for place in places]
        for dial, *places in zip(dials, *points, strict=True)
        if set(places) != {dial.now}
    ]
    columns = [f"Solution {number}" for number in range(1, len(points) + 1)] if points[1:] else ["Change to"]
    return Table("Edits" if tuning.met else "The nearest fleet", ["Ship", "Value", "Now", *columns], rows, (0, 1))


@sheet_of.register
def _(tuning: Tuning) -> Sheet:
    (first, *others), is_edited = tuning.solutions, len(tuning.edits) > 0
    after = " after solution 1" if others else " after the edits" * is_edited
    tables = [*[_edits(tuning)] * is_edited, _aims(f"The aims{after}", first)]
    tables += [_aims(f"The aims after solution {number}", each, True) for number, each in enumerate(others, 2)]
    notes = list(tuning.notes)
    if tuning.written:
        notes.append(f"{'Written' if tuning.met else 'The nearest fleet is written'} to {tuning.written}.")
    elif is_edited:
        notes.append(Hint(f"Save {'solution 1' if others else 'the edits'} with --write FILE."))
    counts = sorted({tally.n for tally in first.judgement.tallies})
    fights = " to ".join(f"{n:,}" for n in dict.fromkeys(counts[:1] + counts[-1:]))
    count = f"Judged on {fights} engagements a match. Intervals are 95%." * bool(counts)
    lines = behind(tuning.seed, count, *tuning.brief.fleets)
    if tuning.problem.dials:
        lines.append(Detail(f"In all {tuning.fights:,} were played. Those judged are of seed {first.judgement.seed}."))
    charts = [Chart("Each aim", tuning.plot, 1.3 + 0.3 * min(len(tuning.problem.aims), 40))] * bool(counts)
    return Sheet(f"Brief: {tuning.brief.source}", tuning.verdict, tables, notes, lines, charts)
