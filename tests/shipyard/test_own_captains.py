"""Points and prices are those of the captain who was asked for, though a quicker one finds them roughly first."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import ndtr

import simulator as sim
from simulator.files.yard import load_yard
from simulator.model.combatant import built_in_captain
from simulator.studies.points import placing, scale
from simulator.studies.points import study as rate
from simulator.studies.search.quick_matches import Outcomes, Sea
from simulator.studies.yard.pricing import fair_prices
from simulator.studies.yard.space import Space
from simulator.studies.yard.survey import Survey
from tests.shipyard.test_points import BLOCK
from tests.shipyard.test_yard import GUNS, HULL, PLANKS
from tests.staging import SEED


@pytest.fixture
def planted(monkeypatch):
    """Fights follow the square law on hulls and guns. Learning captains get more out of what is called `knack`."""

    def plant(knack, times, noise):
        rng = np.random.default_rng(SEED)

        def play(sea, matches, n, label):
            def points(ship):
                design = ship.under("station")
                guns = sum(weapon.count * weapon.damage.mean for weapon in design.weapons)
                return (design.hull * (guns + 1)) ** 0.5 * (times if sea.captain.learns and knack in ship.name else 1)

            leads = [3 * np.log(sum(map(points, one)) / sum(map(points, other))) for one, other, _ in matches]
            wins = n * ndtr(leads + rng.normal(0, noise * sea.captain.learns, len(leads)))
            return Outcomes(wins, n - wins, np.full(len(wins), float(n)))

        monkeypatch.setattr(Sea, "play", play)
        monkeypatch.setattr(Sea, "recall", lambda sea, lots, n, label: [play(sea, lot, n, label) for lot in lots])

    return plant


def test_a_design_that_only_skill_brings_out_gets_her_points_and_an_interval_that_covers_them(
    planted, full_ratings, file
):
    planted("Tricky", 1.4, 0.3)
    roster = sim.load_roster(
        file("two.toml", BLOCK.format("Plain", 60, 1, "2d8") + BLOCK.format("Tricky", 70, 1, "2d8"))
    )
    ships = [*roster.values(), *scale.yardsticks()[:2]]
    sea = Sea(sim.duel("Sloop", "Sloop"), built_in_captain("best"), 1)
    quick, own = (placing.points_of(each, ships).estimates for each in (sea.quickly(), sea))
    for before, after, times in zip(quick, own, (1, 1.4, 1, 1), strict=True):
        assert after.low <= before.value * times <= after.high
    assert own[1].low > quick[1].high
    assert own[0].high / own[0].low > quick[0].high / quick[0].low
    assert own[2] == (100, 100, 100)


def test_a_part_that_only_skill_brings_out_is_priced_higher(planted, file):
    planted("Planks", 1.25, 0.1)
    yard = load_yard(file("yard.toml", HULL.format(budget=4500, side=3) + GUNS + PLANKS), None, None, None, None, None)
    survey = Survey(Space(yard), Sea(yard.fleet, built_in_captain("best"), 1), SEED)
    survey.look_around(lambda: None)
    own = fair_prices(survey)
    survey.own_sea = replace(survey.sea)
    assert own.value[-1] > 1.2 * fair_prices(survey).value[-1]


@pytest.mark.slow
def test_points_and_their_tests_are_played_by_the_default_captain(brief_learning, monkeypatch, file):
    monkeypatch.setattr(rate, "FEWEST_TESTS", 2)
    roster = file("two.toml", BLOCK.format("Small", 30, 3000, "1d8") + BLOCK.format("Middle", 60, 3000, "2d8"))
    own, quick = (sim.rate(roster=roster, captains=name, n=100, seed=SEED) for name in ("best", "admiral"))
    assert set(own.to_dict()["captains"].values()) == {"best"}
    assert not own.ships.points.equals(quick.ships.points)
    repriced = sim.balance(roster=roster, vary="cost", captains="best")
    assert "under best" in repriced.verdict
    assert sorted(repriced.ships.points) == sorted(own.ships.points)


def test_counts_that_are_scaled_for_the_captains_leave_no_draws_below_zero():
    assert str(Outcomes(*np.array([[0.1], [0.2], [0.3]])).draws[0]) == "0.0"
