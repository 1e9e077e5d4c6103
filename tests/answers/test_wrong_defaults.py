"""Answers under default settings that were once wrong or misleading. The files are in cases/faults."""

import re

import pytest

import simulator as sim
from simulator.reports.sheets.cells import rate, score_range
from simulator.results.statistics import wilson
from simulator.studies.notable_fights import fights_to_watch
from tests.staging import CASES, SEED, SURE, both_rulesets, goal, gun, hand, ship, stage
from tests.terminal import ROOT, answer, navalsim, printed


def fault(name):
    return sim.load_scenario(CASES / "faults" / f"{name}.toml")


def test_a_courier_who_gets_away_wins_for_her_side():
    result = sim.run(fault("courier"), n=500, seed=SEED)
    fled = result.ships.query("name == 'Cutter' and fled").engagement
    assert len(fled) > 400 and set(result.engagements.winner[fled]) == {"Party"}


def test_a_fight_that_often_costs_the_party_its_ship_is_not_easy():
    result = sim.run(fault("easy_sinking").set({"Raider.count": 3}), n=1000, seed=SEED)
    gull = result.ships.query("name == 'Gull'")
    assert result.party.ship_loss_rate.value == (gull.sunk | gull.captured).mean() > 0.02
    assert result.difficulty != "easy" and "their ship is sunk or taken in" in result.verdict


def test_boarding_that_decides_fights_is_named_and_can_be_switched_off_and_audited():
    scenario = fault("taken_by_boarding")
    assert any(note.startswith("Boarding, which the station") for note in sim.run(scenario, n=500, seed=SEED).notes)
    without = sim.run(scenario.set({"rules.boarding": False}), n=500, seed=SEED)
    assert not any("Boarding" in note for note in without.notes)
    tried = answer("audit", CASES / "faults" / "taken_by_boarding.toml", "--captains", "boarder", "-n", 300)["rules"]
    assert next(row for row in tried if row["rule"] == "boarding")["moves_ci"][0] > 0


def test_where_no_ship_is_a_ram_ramming_changes_nothing():
    prize = ROOT / "examples" / "prize.toml", "--captains", "broadside", "-n", 500, "--seed", SEED
    assert answer("run", *prize)["sides"] == answer("run", *prize, "--rule", "ramming=false")["sides"]


@both_rulesets
def test_with_no_gunner_no_gun_fires_and_a_ship_that_only_shoots_all_but_never_wins(ruleset):
    duel = sim.duel("Sloop", "Galleon", ruleset=ruleset)
    result = sim.run(duel.learned_from(duel).set({"Sloop.captain.without": "gunner"}), n=500, seed=SEED)
    assert result.summary.shots[0] == 0 and result.sides.win_rate[0] < 0.03


def test_worth_says_how_a_side_still_wins_with_no_gunner():
    notes = answer("worth", ROOT / "examples" / "pirates.toml", "--captains", "boarder", "-n", 200)["notes"]
    assert any(re.match("With no gunner Wren fires no gun. Her side then still wins", note) for note in notes)


def test_only_all_is_100_percent_and_only_none_is_0():
    assert rate(*wilson(1999, 2000)) == "99.95% (99.7 to 99.99)"
    assert rate(*wilson(1, 2000)) == "0.1% (0.01 to 0.3)"
    assert rate(*wilson(200, 200)) == "100% (98.1 to 100)"
    assert score_range(0.998, 0.97, 1) == "0.998 (0.97 to 1.00)"


@pytest.mark.slow
def test_rulesets_that_do_not_differ_for_a_match_are_compared_in_every_form(file, tmp_path):
    same = file("same.toml", 'base = "station"\n[rules]\nswim_dc = 12\n')
    for match in (["Sloop", "Brig"], ["--roster", CASES / "gun_duel.toml"]):
        for second in (same, "station"):
            options = "--captains", "broadside", "-n", 100, "--details", "--report", tmp_path / "page.html", "--force"
            done = navalsim("compare", *match, "--rulesets", "station", second, *options, "--out", tmp_path / "a.csv")
            assert (done.status, done.err) == (0, "")


def test_balance_offers_as_nearest_no_edit_that_is_further_off():
    duel = sim.duel("Sloop", "Galleon", captains="broadside")
    found = sim.balance(duel, target=0.99, vary="con_mod", n=2000, seed=SEED)
    worse = duel.set({"Sloop.hull": 20})
    found.tried = [(found.tried[0][0], sim.balance(worse, target=0.99, vary="con_mod", n=2000, seed=SEED).base)]
    assert "nearest" not in found.verdict and "No edit that was tried comes nearer" in found.verdict


def test_a_fight_is_close_by_the_ship_that_the_goal_is_about():
    ward = ship("Ward", (0, 0), side="Red", hull=100)
    guard = ship("Guard", (40, 0), side="Red", hull=10_000, weapon=[gun()])
    raider = ship("Blue", (2, 0), weapon=[gun("6d10", to_hit=5)], crew=[hand(count=2, initiative=SURE)])
    scenario = stage("momentum", ward, guard, raider, rounds=9, goal=[goal("Red", "survive", ships=["Ward"], round=4)])
    result = sim.run(scenario, n=500, seed=SEED)
    chosen = {title: result.ships.query(f"engagement == {fight.engagement} and name == 'Ward'").hull.item()
              for title, fight in fights_to_watch(result).items()}  # fmt: skip
    assert chosen["A close fight"] <= 25 and chosen["A lopsided fight"] >= 75


@pytest.mark.slow
def test_the_engine_is_not_said_to_be_compiled_when_it_is_only_slow_to_load():
    sim.run(fault("courier").set({"max_rounds": 15}), n=1, seed=SEED)
    script = """
import time, simulator as sim
from simulator.runs import workers
load = workers.compile_kernels
workers.compile_kernels = lambda: (time.sleep(0.2), load())
labels = set()
with sim.Context(progress=lambda step: labels.add(step.label)):
    workers.warm_up()
print(labels)
"""
    assert printed(script).strip() == "{'Loading the engine'}"


@pytest.mark.slow
@pytest.mark.parametrize("captain", ["best", "admiral"])
def test_another_last_bit_in_the_dice_odds_changes_no_fight(captain):
    script = f"""
import sys, numpy as np, simulator as sim
from simulator.model.odds import dice as chances
from simulator.runs import stored_sums
from simulator.training import policies
from strategies.planning import tables
stored_sums.sums.uses_disk = tables.solved.uses_disk = policies.learned.uses_disk = False
policies.ADAPTATION = policies.ADAPTATION._replace(iterations=20)
exact = chances.distribution
def rounded_otherwise(roll):
    totals, odds = exact(roll)
    return totals, np.nextafter(odds, np.arange(len(odds)) % 3)
if NUDGED:
    chances.distribution = rounded_otherwise
print(sim.run(sim.duel("Sloop", "Galleon", captains="{captain}"), n=2000, seed=1).ships.to_csv())
"""
    rows = [printed(f"NUDGED = {nudged}{script}") for nudged in (0, 1)]
    assert rows[0] == rows[1] != ""
