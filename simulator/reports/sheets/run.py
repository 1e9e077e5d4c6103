"""Lays out a run."""

from dataclasses import replace

from simulator.reports.sheets.cells import about, amount, estimate, rate, score_range
from simulator.reports.sheets.footer import behind, match_title
from simulator.reports.sheets.party import pace_line, party_charts, party_tables
from simulator.reports.sheets.sheet import Chart, Sheet, Table, sheet_of
from simulator.runs.result import Result
from simulator.studies.notable_fights import fights_to_watch

ENDING_WORDS = {
    "sunk": "won by sinking",
    "captured": "won by capture",
    "goal": "won by a goal",
    "failed": "won as the enemy's goal is lost",
    "surrendered": "won by surrender",
    "fled": "won as the enemy flees",
    "mutual": "draw: nobody left",
    "stalemate": "draw: stalemate",
    "escaped": "draw: escaped",
    "round_limit": "draw: round limit",
}
DRAW_WORDS = ENDING_WORDS | {"goal": "draw: two goals met at once", "failed": "draw: a goal lost, and nobody left"}
FATE_WORDS = {"surrendered": "Captured by surrender"}
ROUND_WORDS = {"mean": "Mean", "median": "Median", "p90": "90th percentile"}


def rounds_cells(result: Result) -> list[str]:
    return [amount(*value, digits=2 if name == "mean" else 0) for name, value in result.rounds.items()]


@sheet_of.register
def _(result: Result) -> Sheet:
    scenario = result.scenario
    sides = [[side.name, rate(*estimate(side, "win_rate"))] for side in result.sides.itertuples()]
    scores = [
        [side.name, f"{side.wins:,}", score_range(*estimate(side, "score"))] for side in result.sides.itertuples()
    ]
    endings = [
        [
            (DRAW_WORDS if ending.draw else ENDING_WORDS)[ending.ending],
            f"{ending.engagements:,}",
            rate(*estimate(ending, "rate")),
        ]
        for ending in result.endings.itertuples()
        if ending.engagements
    ]
    goals = [[goal.side, goal.goal, rate(*estimate(goal, "met"))] for goal in result.goals.itertuples()]
    tables = [
        *(party_tables(result.party) if result.party else ()),
        Table(
            f"{match_title(scenario)}, under the {scenario.edition.name} rules",
            ["Side", "Win rate"],
            [*sides, ["(draws)", rate(*result.draw_rate)]],
        ),
        Table("Goals", ["Side", "Must", "Met in"], goals, words=(0, 1)),
    ]
    details = [
        Table("Wins and scores", ["Side", "Wins", "Score"], scores),
        Table("How they fought", ["In an average fight"], [[words] for words in result.tactics.values()], words=(0,)),
        Table("Endings", ["Ending", "Fights", "Rate"], endings),
        Table("Rounds", list(ROUND_WORDS.values()), [rounds_cells(result)], words=()),
        _ships(result),
        *_people(result),
        _sources(result),
        _orders(result),
    ]
    count = f"{result.n:,} engagements. Intervals are 95%."
    title = f"{match_title(scenario)} ({scenario.edition.name})"
    tables = [table for table in (*tables, *(replace(each, is_detail=True) for each in details)) if table.rows]
    charts = [
        Chart("Who wins", result.plot_win_rates, 1.5 + 0.45 * len(scenario.sides)),
        *(party_charts(result) if result.party else ()),
        Chart("How long it lasts", result.plot_rounds, 2.4),
        Chart("How the hulls hold", result.plot_damage, 3),
        *[Chart("The odds by where the enemy starts", result.plot_odds_map, 4, polar=True)] * (not scenario.zones),
    ]
    lines = behind(result.seed, count, scenario) + ([pace_line(result.party)] if result.party else [])
    return Sheet(
        title,
        result.verdict,
        tables,
        result.notes,
        lines,
        charts,
        fights=lambda: fights_to_watch(result),
        costly=lambda: [Table("Playbook", ["Side", "How it wins"], list(map(list, result.playbook.items())), (0, 1))],
        key=scenario.sides,
    )


def _ships(result: Result) -> Table:
    names = {"damage_dealt": "Dealt", "damage_taken": "Taken", "repaired": "Repaired", "hull": "Hull left"}
    shown = {name: heading for name, heading in names.items() if name != "repaired" or result.summary.repaired.any()}
    rows = [
        [ship.name, f"{ship.full_hull:,}", *(about(*estimate(ship, name)) for name in shown)]
        for ship in result.summary.itertuples()
    ]
    return Table(
        "Damage in an average fight, in the damaged ship's own points", ["Ship", "Hull", *shown.values()], rows
    )


def _people(result: Result) -> list[Table]:
    fates = ["sunk", "captured", *(name for name in ("surrendered", "fled", "safe") if result.summary[name].any())]
    rows = [
        [ship.name, f"{ship.hands:,}", *(about(*estimate(ship, name)) for name in ("survivors", "casualties"))]
        + [rate(*estimate(ship, name)) for name in fates]
        for ship in result.summary.itertuples()
    ]
    header = ["Ship", "Hands", "Survivors", "Casualties", *(FATE_WORDS.get(name, name.capitalize()) for name in fates)]
    return [Table("What becomes of crews and ships", header, rows)]


def _sources(result: Result) -> Table:
    rows = [
        [name, ", ".join(f"{row.source} {about(*estimate(row, 'damage'))}" for row in sources.itertuples())]
        for name, sources in result.damage_sources.groupby("name", sort=False)
    ]
    return Table("Damage dealt, by source", ["Ship", "In an average fight"], rows, words=(0, 1))


def _orders(result: Result) -> Table:
    rows = []
    for name, orders in result.orders.groupby("name", sort=False):
        given = (f"{row.order.replace('_', ' ')} {about(*estimate(row, 'times'))}" for row in orders.itertuples())
        rows.append([name, ", ".join(given)])
        phases = result.phases[result.phases.name == name]
        if len(phases) > 1:
            spent = (f"{row.phase} {about(*estimate(row, 'turns'))}" for row in phases.itertuples())
            rows.append(["", f"turns in each phase: {', '.join(spent)}"])
    return Table("Orders given", ["Ship", "In an average fight"], rows, words=(0, 1))
