"""Lays out a league and a levelled roster."""

from collections.abc import Callable, Iterator
from typing import Any

from simulator.common.words import as_score, percent
from simulator.reports.sheets.cells import about, amount, estimate, gain, rate, score_cell, score_range, stall_key
from simulator.reports.sheets.footer import behind, rules_lines, ships_lines
from simulator.reports.sheets.sheet import Chart, Hint, Sheet, Table, sheet_of
from simulator.reports.sheets.shipyard import FITTED, points_table
from simulator.studies.balance.levelling import Levelling
from simulator.studies.league.edits import key_in_words, value_in_words
from simulator.studies.league.revision import Revision
from simulator.studies.league.study import League


@sheet_of.register
def _(league: League) -> Sheet:
    ships, matchups, ruleset = league.ships, league.matchups.set_index(["ship", "opponent"]), league.fleet.edition.name
    prices, names = league.prices, list(ships.name)
    standings = [
        [ship.name, score_range(*estimate(ship, "score")), rate(*estimate(ship, "pick_rate"))]
        + [rate(*estimate(ship, "draw_rate")), about(*estimate(ship, "rounds"))]
        for ship in ships.itertuples()
    ]
    header = ["Design", "Score", "Pick rate", "Draws", "Rounds"]

    def matrix(title: str, cell: Callable[[Any], str]) -> Table:
        rows = [
            [f"{number} {ship}", *("" if ship == other else cell(matchups.loc[ship, other]) for other in names)]
            for number, ship in enumerate(names, 1)
        ]
        return Table(title, ["", *map(str, range(1, len(names) + 1))], rows)

    error = (matchups.score_high - matchups.score).max()
    tables = [
        Table(f"The league under the {ruleset} rules", header, standings),
        matrix(f"Each row's score against each column, within ± {error:.2g}{stall_key(matchups)}", score_cell),
    ]
    tables = [*_of_a_revision(league.revision), *tables] if league.revision else tables
    tables += [] if prices is None else [points_table("Points, and what they should cost", prices)]
    captains = f"Captains: {' and '.join(league.captains)}."
    fights = " to ".join(f"{n:,}" for n in sorted({matchups.engagements.min(), matchups.engagements.max()}))
    count = f"Seed {league.seed}. {fights} engagements a match. Intervals are 95%."
    picks = "A pick rate is how often a design is chosen when both players choose as well as can be, at any cost."
    tall = 1.0 + 0.34 * len(names)
    charts = [Chart("Who beats whom", league.plot, tall), Chart("Pick rates", league.plot_picks, tall)]
    charts += [Chart("Points and cost", league.plot_cost, 4)] * (prices is not None) + [
        Chart("Damage", league.plot_damage, 4)
    ]
    rated = (
        [f"{FITTED} There the captains are {league.rated_at.captain.name}."]
        if league.rated_at and prices is not None
        else []
    )
    lines = [picks, *rated, count, captains, *ships_lines(league.fleet), *rules_lines(league.fleet)]
    return Sheet(f"League ({ruleset})", league.verdict, tables, league.notes, lines, charts)


def _of_a_revision(revision: Revision) -> Iterator[Table]:
    def cells(row: Any) -> list[str]:
        return [
            f"{as_score(row.score_before)} → {as_score(row.score_after)}",
            gain(row, "delta"),
            f"{row.rounds_before:.1f} → {row.rounds_after:.1f}",
            gain(row, "rounds_delta", digits=1),
        ]

    edits = [
        [ship, key_in_words(key), *map(value_in_words, values)] for ship, key, *values in revision.edits.to_numpy()
    ]
    if not edits:
        return
    yield Table(f"Edits since {revision.source}", ["Ship", "Value", "Was", "Now"], edits, (0, 1))
    header, order, edited = ["Score", "Shift", "Rounds", "Shift"], revision.new.sides.index, set(revision.edits.ship)
    # Each duel is shown once, from the side of the ship that was edited.
    duels = [
        [f"{row.ship} against {row.opponent}", *cells(row)]
        for row in revision.shifts.itertuples()
        if row.ship in edited and (row.opponent not in edited or order(row.ship) < order(row.opponent))
    ]
    yield Table("The match-ups that they touch, on the same dice", ["", *header], duels)
    if len(revision.duels) > 1:
        yield Table(
            "Against the field", ["", *header], [[row.ship, *cells(row)] for row in revision.by_ship.itertuples()]
        )


@sheet_of.register
def _(levelling: Levelling) -> Sheet:
    rows = [
        [
            ship.name,
            ship.edit,
            f"{ship.target:.2f}",
            *(amount(*estimate(ship, when), digits=2) for when in ("before", "after")),
        ]
        + [percent(ship.draw_rate, 1)]
        for ship in levelling.ships.itertuples()
    ]
    header = ["Design", "Edit", "Target", "Before", "After", "Draws"]
    table = Table("Scores against the field, on fresh dice", header, rows, words=(0, 1))
    count = f"Checked on {levelling.n:,} engagements a match, of seed {levelling.check_seed}. Intervals are 95%."
    notes = levelling.notes + [
        f"Written to {levelling.written}." if levelling.written else Hint("Save it with --write FILE.")
    ]
    chart = Chart("Before and after", levelling.plot, 1.4 + 0.32 * len(rows))
    return Sheet(
        "Levelling the roster",
        levelling.verdict,
        [table],
        notes,
        behind(levelling.seed, count, levelling.start),
        [chart],
    )
