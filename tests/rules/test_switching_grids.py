"""A change of ruleset keeps the picture of a map, and a change back gives the map that there was."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

import simulator as sim
from simulator.model.edits.other_grid import Layout
from simulator.model.map.grid import GRIDS
from simulator.model.map.places import Obstacle
from tests.staging import SEED

MAP = """ruleset = "{}"
obstacle = [{{ at = [4, 3] }}, {{ at = [-6, 2] }}]
zone = [{{ name = "Bay", at = [14, -5], radius = 1 }}]
combatant = [
    {{ side = "Red", ship = "Sloop", at = [-10, 0], heading = 0, hull_now = 30 }},
    {{ side = "Blue", ship = "Cutter", at = [10, 4], heading = 180, count = 3 }},
]
"""
BOTH_WAYS = pytest.mark.parametrize(("own", "other"), [("momentum", "station"), ("station", "momentum")])


def things(scenario):
    return [*scenario.combatants[:2], *scenario.obstacles, *scenario.zones]


@BOTH_WAYS
def test_everything_stays_within_a_space_of_where_it_was_drawn(own, other, file):
    path = file("fight.toml", MAP.format(own))
    before, after = sim.load_scenario(path), sim.load_scenario(path, ruleset=other)
    for was, now in zip(things(before), things(after), strict=True):
        assert math.dist(before.grid.point_of(was.at), after.grid.point_of(now.at)) < 0.71
    shares = [each.marks[0].hull_now / each.point(each.designs[0]) / each.designs[0].hull for each in (before, after)]
    assert shares[0] == pytest.approx(shares[1], abs=0.005)


@BOTH_WAYS
def test_the_option_a_change_and_compare_give_one_map_and_a_change_back_the_first(own, other, file):
    scenario = sim.load_scenario(path := file("fight.toml", MAP.format(own)))
    switched = scenario.set({"ruleset": other})
    assert switched.plays_like(sim.load_scenario(path, ruleset=other))
    assert switched.plays_like(sim.compare(scenario, n=10, seed=SEED).scenarios[other])
    assert switched.set({"ruleset": own}).plays_like(scenario)


def test_a_place_that_is_set_is_on_the_grid_that_is_played(file):
    scenario = sim.load_scenario(
        file("fight.toml", MAP.format("momentum")), ruleset="station", changes={"Sloop.at": "9,9"}
    )
    assert scenario.combatants[0].at == (9, 9) == scenario.set({"Sloop.ac": 12}).combatants[0].at


@BOTH_WAYS
@given(turns=st.lists(st.integers(0, 5), min_size=1, max_size=30), start=st.tuples(*[st.integers(-30, 30)] * 2))
def test_a_reef_gets_no_gap(own, other, turns, start):
    reef = [start]
    for turn in turns:
        reef.append((around := sorted(GRIDS[own].beside(reef[-1])))[turn % len(around)])
    rocks = tuple(Obstacle(at=at) for at in dict.fromkeys(reef))
    left = {rock.at for rock in Layout(own, (), rocks, ()).redrawn((), other).obstacles}
    joined = [left.pop()]
    for space in joined:
        joined += GRIDS[other].beside(space) & left
        left -= set(joined)
    assert not left


def test_ships_that_lie_close_find_room_for_their_longer_hulls(file):
    line = [f'{{ side = "{side}", ship = "Galleon", at = [0, {y}], heading = 0 }}' for y, side in enumerate("ABAB")]
    path = file("fight.toml", f'ruleset = "momentum"\ncombatant = [{", ".join(line)}]')
    scenario = sim.load_scenario(path, ruleset="station")
    assert scenario.designs[0].length > 1 and len({combatant.at for combatant in scenario.combatants}) == 4
