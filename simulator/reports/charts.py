"""The chart behind each `plot` method of each answer."""

from collections.abc import Callable
from typing import Any

from simulator.reports import captaincy_charts, league_charts, party_charts, run_charts, shipyard_charts, study_charts
from simulator.runs.result import Result
from simulator.studies.all_captains import AllCaptains
from simulator.studies.audit import Audit
from simulator.studies.balance import Balance
from simulator.studies.check import Check
from simulator.studies.compare import Comparison
from simulator.studies.cost_balance import CostBalance
from simulator.studies.encounter import Encounters
from simulator.studies.league import League
from simulator.studies.levelling import Levelling
from simulator.studies.rate import Rating
from simulator.studies.sweep import Sweep
from simulator.studies.train import Training
from simulator.studies.worth import Worth
from simulator.studies.yard import Shipyard

CHARTS: dict[tuple[type, str], Callable[[Any, Any], Any]] = {
    (Result, "plot"): run_charts.plot_run,
    (Result, "plot_win_rates"): run_charts.plot_win_rates,
    (Result, "plot_rounds"): run_charts.plot_rounds,
    (Result, "plot_damage"): run_charts.plot_damage,
    (Result, "plot_people"): party_charts.plot_people,
    (Result, "plot_activities"): party_charts.plot_activities,
    (Result, "plot_odds_map"): run_charts.plot_odds_map,
    (AllCaptains, "plot"): captaincy_charts.plot_all_captains,
    (Audit, "plot"): study_charts.plot_audit,
    (Balance, "plot"): study_charts.plot_balance,
    (Check, "plot"): study_charts.plot_check,
    (Comparison, "plot"): study_charts.plot_comparison,
    (Comparison, "plot_causes"): study_charts.plot_causes,
    (CostBalance, "plot"): shipyard_charts.plot_cost_balance,
    (Encounters, "plot"): shipyard_charts.plot_encounters,
    (League, "plot"): league_charts.plot_matrix,
    (League, "plot_picks"): league_charts.plot_picks,
    (League, "plot_cost"): league_charts.plot_cost,
    (League, "plot_damage"): league_charts.plot_damage,
    (Levelling, "plot"): study_charts.plot_levelling,
    (Rating, "plot"): shipyard_charts.plot_points,
    (Rating, "plot_tests"): shipyard_charts.plot_tests,
    (Shipyard, "plot"): shipyard_charts.plot_prices,
    (Shipyard, "plot_builds"): shipyard_charts.plot_builds,
    (Sweep, "plot"): study_charts.plot_sweep,
    (Training, "plot"): captaincy_charts.plot_training,
    (Worth, "plot"): study_charts.plot_worth,
}
