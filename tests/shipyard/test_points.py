"""Points add up, belong to the design alone, and judge its cost."""

import re
import tomllib

import numpy as np
import pytest

import simulator as sim
from simulator.studies.points import scale
from simulator.studies.points import study as rate
from simulator.studies.points.prices import as_a_price, price_step
from simulator.studies.search.quick_matches import Outcomes
from tests.staging import SEED
from tests.terminal import answer, navalsim

BLOCK = """\
[[ship]]
name = "{}"  # as built
ac = 13
hull = {}
speed = 4
crew = 6
cost = {}
weapon = [{{ name = "Gun", damage = "{}", range = 4, facing = ["port", "starboard"], count = 3 }}]
"""
FLEET = {"Small": (30, 3000, "1d8"), "Middle": (60, 3000, "2d8"), "Large": (120, 12000, "4d8")}
QUICK = {"captains": "broadside", "n": 200, "seed": SEED}


@pytest.fixture
def roster(file):
    return file("fleet.toml", "".join(BLOCK.format(name, *own) for name, own in FLEET.items()))


@pytest.fixture
def few_tests(monkeypatch):
    monkeypatch.setattr(rate, "TESTS", 4)
    monkeypatch.setattr(rate, "FEWEST_TESTS", 2)


def points(*names, **options):
    return sim.rate(names, **QUICK | options).ships.set_index("name").points


@pytest.mark.slow
def test_equal_totals_make_fair_fights_that_the_fit_has_not_seen(full_ratings, monkeypatch):
    monkeypatch.setattr(rate, "TESTS", 60)
    rating = sim.rate(**QUICK)
    assert rating.ships.set_index("name").points["Sloop"] == 100
    assert len(rating.tests) == 60
    assert (np.abs(np.log(rating.tests.first_points / rating.tests.second_points)) <= 0.02).all()
    assert rating.fair_share.high >= 0.8
    assert f"{rating.fair_share.value:.0%}" in rating.verdict
    assert (rating.misleading.score > 0.65).all()


@pytest.mark.slow
def test_twice_the_hull_and_twice_the_guns_is_about_twice_the_points(full_ratings, few_tests, roster):
    rated = points(roster=roster)
    # By the square law, two ships are worth one with four times the product of hull and damage.
    assert 1.6 < rated["Large"] / rated["Middle"] < 2.5
    assert 1.6 < rated["Middle"] / rated["Small"] < 2.5
    fair = sim.duel("Large", "Middle", roster=roster).set({"Middle.count": 2})
    lead = sim.run(fair, n=2000, seed=SEED).sides.score[0] - 0.5
    assert abs(lead) < 0.15 or np.sign(lead) == np.sign(rated["Large"] - 2 * rated["Middle"])


@pytest.mark.slow
def test_a_designs_points_do_not_depend_on_its_company_its_name_or_the_seed(few_tests, roster):
    alone = points("Middle", roster=roster)["Middle"]
    assert points("Galleon", "Large", "Middle", roster=roster, scale="ship", seed=9)["Middle"] == alone
    assert points("Middle", roster=roster, changes={"Middle.cost": 1})["Middle"] == alone
    assert points("Middle", roster=roster, changes={"Middle.hull": 120})["Middle"] > alone


def test_twins_are_not_tested_against_each_other(few_tests, file):
    twins = file("twins.toml", BLOCK.format("One", 60, 1, "2d8") + BLOCK.format("Other", 60, 2, "2d8"))
    tests = sim.rate(roster=twins, **QUICK | {"n": 10}).tests
    assert not (tests["first"] + tests.second).str.contains("Other").any()


def test_multipliers_are_fitted_where_numbers_count_for_more_than_their_sum():
    rng = np.random.default_rng(SEED)
    first, second = (scale.drawn_sides(rng, 12, 3000) for _ in range(2))
    true = scale.Scale(np.geomspace(100, 30, 12), np.zeros(12), np.array([1, 1.2, 1.5, 2]), 2.0, 0.0, 0.0)
    from scipy.special import ndtr

    wins = rng.binomial(1000, ndtr(true.lead(first, second, true.points))).astype(float)
    outcomes = Outcomes(wins, 1000 - wins, np.full(len(wins), 1000.0))
    plain, by_count = (scale._fitted(first, second, outcomes, each) for each in (False, True))
    assert by_count.multipliers == pytest.approx(true.multipliers, rel=0.02)
    assert by_count.points == pytest.approx(true.points, rel=0.02)
    assert by_count.misfit < scale.WORTH_A_TABLE * plain.misfit


@pytest.mark.slow
def test_a_design_off_the_scale_is_said_to_be(full_ratings, few_tests, file):
    # With a small crew she could be boarded, and so rated.
    giant = file("giant.toml", BLOCK.format("Giant", 100_000, 1, "90d10").replace("crew = 6", "crew = 300"))
    rating = sim.rate(roster=giant, **QUICK)
    assert rating.ships.points_low[0] > 500
    assert any("Giant say little" in note for note in rating.notes)


def test_the_command_gives_json_and_a_page(few_tests, roster, tmp_path):
    page = tmp_path / "points.html"
    rated = answer("rate", "--roster", roster, "--captains", "broadside", "-n", 50, "--report", page)
    assert [ship["name"] for ship in rated["ships"]] == ["Large", "Middle", "Small"]
    assert all(ship["points_ci"][0] < ship["points"] < ship["points_ci"][1] for ship in rated["ships"])
    assert page.read_text().count("<img") == 2
    assert navalsim("rate", "Sloop", "Brig", "--captains", "kite", "ram").status == 2


@pytest.mark.slow
def test_a_league_judges_cost_by_the_same_points(full_ratings, few_tests, roster):
    league = sim.league(roster=roster, **QUICK)
    assert dict(zip(league.prices.name, league.prices.points, strict=True)) == dict(points(roster=roster))
    assert league.prices.set_index("name").price["Middle"] == "bargain"
    assert "Middle is a bargain" in league.verdict
    assert league.to_dict()["ships"][0]["fair_cost"] > 0


@pytest.mark.slow
def test_vary_cost_reprices_a_roster_at_the_same_level(full_ratings, few_tests, roster):
    before = roster.read_text().splitlines()
    verdict = answer("balance", "--roster", roster, "--vary", "cost", "--write", roster, "--force")["verdict"]
    assert "mixed fleets of equal cost" in verdict and "Single duels are not made even" in verdict
    changed = [new for old, new in zip(before, roster.read_text().splitlines(), strict=True) if old != new]
    assert {line.split()[0] for line in changed} == {"cost"}
    costs = {ship["name"]: ship["cost"] for ship in tomllib.loads(roster.read_text())["ship"]}
    assert {type(cost) for cost in costs.values()} == {int}
    assert sum(costs.values()) == pytest.approx(18_000, rel=0.04)
    assert [costs[name] / each for name, each in points(roster=roster).items()] == pytest.approx(
        [18_000 / points(roster=roster).sum()] * 3, rel=0.05
    )
    for mistake in (("--vary", "cost,hull"), ("Sloop", "Brig", "--vary", "cost")):
        assert "whole roster" in navalsim("balance", *mistake).err


def test_a_design_without_a_cost_is_given_one(full_ratings, roster):
    first, _, rest = re.split(r"^(cost = .*)$", roster.read_text(), maxsplit=1, flags=re.MULTILINE)
    roster.write_text(first + re.sub(r"^cost = .*$", "", rest, count=1, flags=re.MULTILINE))
    found = sim.balance(roster=roster, vary="cost", seed=SEED)
    assert found.verdict.startswith("2 prices change, so that equal costs buy equal points. What that makes even is")
    assert (found.ships.cost > 0).all()


@pytest.mark.slow
def test_a_priced_roster_is_edited_until_points_follow_cost(full_ratings, roster):
    found = sim.balance(roster=roster, seed=SEED)
    assert found.edits["Middle"]["hull"] < 60 < 120 < found.edits["Large"]["hull"]
    assert list(found.ships.points) == pytest.approx(list(found.ships.target), rel=0.1)


@pytest.mark.parametrize(
    ("price", "others", "written"),
    [
        (12_345, [300, 1000], 12_000),
        (372, [100, 500, 900], 350),
        (12, [300, 1000], 0),
        (2.34, [1, 3], 2),
        (2.34, [1.5, 3], 2.3),
    ],
)
def test_prices_are_rounded_as_a_designer_would(price, others, written):
    assert as_a_price(price, price_step(others, 10)) == written
