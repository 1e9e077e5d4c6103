"""Lays out points, prices, proposed encounters and a yard's search."""

from typing import Any

import pandas as pd

from simulator.common.words import in_hundredths, percent
from simulator.reports.sheets.cells import about, amount, estimate, rate, score_range
from simulator.reports.sheets.footer import behind, rules_lines, ships_lines
from simulator.reports.sheets.sheet import Chart, Hint, Sheet, Table, sheet_of
from simulator.runs.replay import replay
from simulator.studies.balance.by_cost import CostBalance
from simulator.studies.encounter.study import Encounters
from simulator.studies.points.scale import SEED
from simulator.studies.points.study import EQUAL, MOST_MISLEADING, Rating
from simulator.studies.yard.final import Final
from simulator.studies.yard.leaders import WORTH_PICKING
from simulator.studies.yard.study import MOST_COUNTED, Shipyard

FITTED = "Points are fitted to fights beside and against the stock fleet, on fixed dice."


def money(cost: float) -> str:
    return f"{cost:,.12g}" if cost == cost else ""


def _fair_cost(row: Any) -> str:
    value, low, high = map(money, estimate(row, "fair_cost"))
    return value if low == high else f"{value} ({low} to {high})"


def _points(row: Any) -> str:
    if row.points_low == row.points_high:
        return f"{row.points:.0f}"
    return amount(*estimate(row, "points"), digits=0 if row.points >= 10 else 1)


def points_table(title: str, frame: pd.DataFrame) -> Table:
    priced = "fair_cost" in frame
    rows = [
        [row.name, _points(row), *([money(row.cost), _fair_cost(row), row.price] if priced else [])]
        for row in frame.sort_values("points", ascending=False, kind="stable").itertuples()
    ]
    return Table(title, ["Design", "Points", *["Cost", "Fair cost", "Its price is"] * priced], rows, words=(0, 4))


def _tall(rows: int) -> float:
    return 1.3 + 0.32 * rows


@sheet_of.register
def _(rating: Rating) -> Sheet:
    misleading = rating.misleading
    rows = [
        [row.first, row.second, f"{row.first_points:.0f} to {row.second_points:.0f}"]
        + [score_range(*estimate(row, "score")), percent(row.draw_rate)]
        for row in misleading[:MOST_MISLEADING].itertuples()
    ]
    title = f"Where points mislead: the worst {len(rows)} of {len(misleading)}"
    tables = [
        points_table(f"Points under the {rating.fleet.edition.name} rules", rating.ships),
        *[Table(title, ["This side", "Beats this", "Points", "Score", "Draws"], rows, words=(0, 1))] * bool(rows),
    ]
    count = f"The tests have up to four ships a side, totals within {EQUAL:.0%}, and {rating.n:,} engagements each."
    charts = [Chart("Points", rating.plot, _tall(len(rating.ships))), Chart("Equal totals", rating.plot_tests)]
    lines = [FITTED, *behind(rating.seed, f"{count} Intervals are 95%.", rating.fleet)]
    return Sheet("Points", rating.verdict, tables, rating.notes, lines, charts)


@sheet_of.register
def _(found: CostBalance) -> Sheet:
    rows = [
        [row.name, row.edit, money(row.cost_before), f"{row.points_before:.0f}", _points(row), f"{row.target:.0f}"]
        for row in found.ships.itertuples()
    ]
    header = ["Design", "Edit", "Cost before", "Points before", "Points", "Its cost buys"]
    notes = [*found.notes, f"Written to {found.written}." if found.written else Hint("Save it with --write FILE.")]
    lines = [FITTED, *behind(SEED, "Intervals are 95%.", found.start)]
    tables, chart = [Table("Points and costs", header, rows, words=(0, 1))], Chart("Points and cost", found.plot, 4)
    return Sheet("Balancing the roster by cost", found.verdict, tables, notes, lines, [chart])


@sheet_of.register
def _(found: Encounters) -> Sheet:
    frame, scenario = found.encounters, found.scenarios[0]
    has_players = "death_rate" in frame
    rows = [
        [row.name, row.difficulty]
        + [rate(*estimate(row, column)) for column in ("win_rate", "ship_loss_rate")]
        + ([rate(*estimate(row, "death_rate")), f"{row.minutes:.0f}"] if has_players else [])
        + [about(*estimate(row, "rounds"))]
        for row in frame.itertuples()
    ]
    header = ["Enemies", "Difficulty", "The party wins", "Their ship is lost"]
    header += ["A character dies", "Minutes"] * has_players
    table = Table("Against the party", [*header, "Rounds"], rows, words=(0, 1))
    fewer = (
        f"Of the {found.asked} groups asked for, no more were found. More kinds of enemy (--enemies) give more choice."
    )
    notes = [*found.notes, *[fewer] * (found.is_found and len(rows) < found.asked)]
    saved = f"The first is written to {found.written}." if found.written else Hint("Save the first with --write FILE.")
    count = f"{found.trials[0].n:,} engagements a group. Intervals are 95%." + " Minutes are an estimate." * has_players

    def fights() -> dict[str, Any]:
        return {name: replay(each, found.seed) for name, each in zip(frame.name, found.scenarios, strict=True)}

    notes.append(saved if found.is_found else Hint("Nothing is written."))
    chart = Chart("The odds", found.plot, 1.6 + 0.7 * len(rows))
    lines = behind(found.seed, count, scenario)
    return Sheet("Encounters", found.verdict, [table], notes, lines, [chart], fights=fights)


def _pick_rate(row: Any) -> str:
    value, low, high = map(in_hundredths, estimate(row, "pick_rate"))
    return f"{value}%" + f" ({low} to {high})" * (low != high)


def _builds_table(title: str, final: Final) -> Table:
    numbers = {name: f"build {number}" for number, name in enumerate(final.builds.name, 1)}
    rows = [
        [str(number), row.name, money(row.cost), _pick_rate(row)]
        + [score_range(*estimate(row, "score")), "yes" if row.worth_picking else "no"]
        + ["nothing found" if pd.isna(row.beaten_by) else numbers.get(row.beaten_by, row.beaten_by)]
        for number, row in enumerate(final.builds.itertuples(), 1)
    ]
    header = ["", "Build", "Cost", "Pick rate", "Score", "Worth picking", "Beaten by"]
    return Table(title, header, rows, words=(0, 1, 5, 6))


@sheet_of.register
def _(found: Shipyard) -> Sheet:
    yard, survey = found.yard, found.now.survey
    prices = [
        [row.name, money(row.cost), _fair_cost(row), percent(row.taken_by)]
        + [f"{percent(row.pick_rate)} → {percent(row.repriced_pick_rate)}"]
        for row in found.prices.itertuples()
    ]
    together = [
        [f"{row.first} and {row.second}", row.build]
        + [amount(*estimate(row, f"with_{name}"), digits=2) for name in ("first", "second", "both")]
        for row in found.combinations.itertuples()
    ]
    combined = "Worth more together: each score is against the same build with neither"
    tables = [
        _builds_table(f"The best builds for {money(yard.budget)}", found.now),
        Table("Prices", ["Hull or part", "Cost", "Fair cost", "In good builds", "Picked, at each cost"], prices),
        Table(combined, ["Parts", "In the build", "The first", "The second", "Both"], together, words=(0, 1)),
        _builds_table("The best builds at the fair prices", found.repriced),
    ]
    notes = found.notes + [Hint("To watch a combination fight, pass --report FILE.html.")] * bool(together)
    notes += [
        f"The fair prices are written to {found.written}."
        if found.written
        else Hint("Save the prices with --write FILE.")
    ]
    legal = f"over {MOST_COUNTED:,}" if found.legal_builds is None else f"{found.legal_builds:,}"
    lines = [
        f"A build's score is against the best mix of the finalists; from {WORTH_PICKING} it is worth picking.",
        f"Seed {found.seed}. Legal builds: {legal}. Matches in screening: {len(survey.duels):,}, under "
        f"{survey.sea.captain.name}; the finalists meet under {found.sea.captain.name}, in {found.n:,} engagements on "
        "fresh dice. Intervals are 95%.",
        *ships_lines(yard.fleet),
        *rules_lines(yard.fleet),
    ]
    charts = [
        Chart("Prices", found.plot, _tall(len(prices)) + 0.3),
        Chart("Builds", found.plot_builds, _tall(len(found.builds) + len(found.repriced_builds))),
    ]
    tables = [table for table in tables if table.rows]
    return Sheet(f"The yard {yard.path.name}", found.verdict, tables, notes, lines, charts, fights=found.fights)
