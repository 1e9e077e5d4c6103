"""Lays out the player characters' part of a run."""

import pandas as pd

from simulator.common.words import percent
from simulator.model.setting import PACE
from simulator.reports.sheets.cells import about, amount, estimate, rate
from simulator.reports.sheets.sheet import Chart, Table
from simulator.results.party import Party
from simulator.runs.result import Result


def party_tables(party: Party) -> list[Table]:
    median, p90 = (amount(*minutes, digits=0) for minutes in party.minutes.values())
    figures = [
        ["Difficulty", party.difficulty],
        ["They win", rate(*party.win_rate)],
        ["A character dies", rate(*party.death_rate)],
        ["Their ship is sunk or taken", rate(*party.ship_loss_rate)],
        *(
            [f"Hull that {row.name} loses, of {row.hull_before:g}", about(*estimate(row, "hull_lost"))]
            for row in party.hull_cost.itertuples()
        ),
        ["Minutes, estimated: median", median],
        ["Minutes, estimated: 90th percentile", p90],
    ]
    people = [
        [
            row.name,
            row.ship,
            *(rate(*estimate(row, column)) for column in ("down", "overboard", "die", "idle", "no_target")),
        ]
        for row in party.people.itertuples()
    ]
    turns = [
        [name, ", ".join(f"{row.activity} {percent(row.share)}" for row in _commonest(own).itertuples())]
        for (name, _), own in party.activities.groupby(["name", "ship"], sort=False)
    ]
    error = max((party.activities.share_high - party.activities.share).max(), 0.001) if turns else 0
    header = ["Character", "Ship", "Goes down", "Ends overboard", "Dies", "Idle turns", "For want of a target"]
    return [
        Table(f"For {party.side}", ["", "Figure"], figures),
        Table("The characters", header, people, words=(0, 1)),
        Table(
            f"How their turns are spent, within ± {error:.1%}",
            ["Character", "Share of turns"],
            turns,
            (0, 1),
            is_detail=True,
        ),
    ]


def _commonest(activities: pd.DataFrame) -> pd.DataFrame:
    return activities[activities.share >= 0.005].sort_values("share", ascending=False)


def party_charts(result: Result) -> list[Chart]:
    players = len(result.people)
    return [
        Chart("What befalls the characters", result.plot_people, 0.8 + 0.55 * players),
        Chart("How their turns are spent", result.plot_activities, 0.8 + 0.55 * players),
    ]


def pace_line(party: Party) -> str:
    seconds = ", ".join(f"{key}={getattr(party.scenario, key):g}" for key in PACE)
    return f"Minutes are an estimate, from counted turns and d20 rolls, with {seconds}."
