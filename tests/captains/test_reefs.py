"""Every captain finds its way round a reef to an enemy."""

import pytest

import simulator as sim
from simulator.model.map.grid import GRIDS
from tests.staging import both_rulesets, creature, gun, rock, ship, stage

WALL = [(x / 2, y) for x in range(-16, 17) for y in (6, 6.5, 7)]
BAY = [*WALL[24:-24], *((x, y / 2) for x in (-5, -4.5, -4, 4, 4.5, 5) for y in range(-6, 15))]
CHASERS = {
    "sloop": {"speed": 5, "weapon": [gun("20", 3, ["port", "starboard"])]},
    "barge": {"speed": 3, "length": 2, "turn_circle": 1, "weapon": [gun("20", 2, ["port", "starboard"])]},
    "serpent": {"speed": 4, "siege": True, "weapon": [{"name": "Bite", "damage": "20", "to_hit": 5}]},
}


def behind(reef, ruleset, chaser, captain):
    """A ship that heads straight for the reef, and an enemy at anchor beyond it."""
    grid, make = GRIDS[ruleset], creature if chaser == "serpent" else ship
    red = make("Red", captain=captain, anchored=False, hull=200, **CHASERS[chaser])
    rocks = [rock(at) for at in sorted({grid.space_at(point) for point in reef})]
    blue = ship("Blue", grid.space_at((0, 15)), hull=20)
    return stage(ruleset, red, blue, rounds=40, obstacles=rocks, wind=120)


@both_rulesets
@pytest.mark.parametrize("reef", [WALL, BAY], ids=["wall", "bay"])
@pytest.mark.parametrize(("chaser", "captain"), [("sloop", "broadside"), ("barge", "admiral"), ("serpent", "kite")])
def test_a_named_captain_gets_round(ruleset, reef, chaser, captain):
    assert sim.run(behind(reef, ruleset, chaser, captain), n=200, seed=1).sides.win_rate[0] > 0.9


@pytest.mark.slow
@pytest.mark.usefixtures("brief_learning")
@both_rulesets
def test_the_default_captain_leaves_a_bay(ruleset):
    assert sim.run(behind(BAY, ruleset, "sloop", "best"), n=200, seed=1).sides.win_rate[0] > 0.9
