"""Files written by the release df0c1e1 open whole. `read.json` holds what that release read from each."""

import json
from pathlib import Path

import pytest

import simulator as sim

FOLDER = Path(__file__).parent / "v1"
READ = json.loads((FOLDER / "read.json").read_text(encoding="utf-8"))
IN_SPACES = {"short": "2 spaces", "medium": "4 spaces", "long": "6 spaces"}


def holds(now, then):
    """Later versions may add keys, and keep the word for a range that was then written in spaces."""
    if isinstance(then, dict):
        return all(holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return then in (now, IN_SPACES.get(str(now), now))


def stated(block):
    return block.model_dump(mode="json", by_alias=True)


@pytest.mark.parametrize("name", ["fleet.toml", "fleet.csv"])
def test_a_roster(name):
    assert holds([stated(ship) for ship in sim.load_roster(FOLDER / name).values()], READ["fleet"])


@pytest.mark.parametrize("name", ["ram.toml", "trained.toml"])
def test_a_doctrine(name):
    assert holds(stated(sim.load_doctrine(FOLDER / name)), READ[name])


def test_a_scenario():
    scenario = sim.load_scenario(FOLDER / "duel.toml")
    assert holds([stated(combatant) for combatant in scenario.combatants], READ["duel.toml"])


def test_a_scenario_that_left_a_scale_to_the_ruleset_needs_it_stated():
    with pytest.raises(sim.InputError, match="--scale ship"):
        sim.load_scenario(FOLDER / "convoy.toml")
    scenario = sim.load_scenario(FOLDER / "convoy.toml", scale="ship")
    hulls = [design.hull * scenario.point(design) for design in scenario.designs]
    assert [hulls, [list(c.at) for c in scenario.combatants], len(scenario.obstacles)] == READ["convoy.toml"]
