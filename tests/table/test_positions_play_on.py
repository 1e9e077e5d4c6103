"""A position that is saved and read again plays on, die for die, as the fight would have."""

import pytest
from hypothesis import given, settings

import simulator as sim
from simulator.core.cancellation import Cancellation
from simulator.engine.arena import Line
from simulator.engine.play.batch import SAME_DICE
from simulator.engine.play.rows import Fate, Outcome
from simulator.engine.state.endings import NOT_YET
from simulator.runs.workers import arena_for, warm_up
from simulator.training.policies import policies_key
from tests.random_scenarios import SET_PIECES, load, scenarios
from tests.staging import gun, ship, stage
from tests.terminal import ROOT

LEFT = [Fate.HULL, Fate.SUNK, Fate.CAPTURED, Fate.SURRENDERED, Fate.FLED, Fate.SAFE, Fate.SURVIVORS]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    warm_up()
    return tmp_path_factory.mktemp("positions")


def by_way_of_a_file(position, folder):
    position.save(folder / "position.toml", force=True)
    return sim.load_scenario(folder / "position.toml")


def lend_dice(snapshot, into, ships):
    """Gives a position what it does not hold: the dice to come, and the captains' whims of the moment."""
    into.fight.rng, into.fight.weather, into.captains.rng = (
        snapshot.fight.rng,
        snapshot.fight.weather,
        snapshot.captains.rng,
    )
    for index in range(ships):
        into.fight.ships[index].dice = snapshot.fight.ships[index].dice
        for key in (
            "tiebreak",
            "member",
            "settings",
            "phase",
            "impatience",
            "goal",
            "errand",
            "toward_x",
            "toward_y",
            "leeway",
        ):
            into.captains.states[index][key] = snapshot.captains.states[index][key]


def plays_on_alike(scenario, folder, engagement, turns):
    """Returns the position after so many turns, having checked it, or None if the fight is over by then."""
    arena = arena_for(scenario, Cancellation())
    snapshot = arena.snapshot(Line(1, engagement), turns)
    if snapshot.fight.ending != NOT_YET:
        return None
    position = arena.position(snapshot)
    if not position.order and snapshot.fight.next_place >= 0:  # nobody who is left can act
        return position
    resumed = arena_for(by_way_of_a_file(position, folder), Cancellation())
    start = resumed.snapshot(Line(2, engagement), 0)
    lend_dice(snapshot, start, len(scenario.combatants))
    one, other = (each.play(SAME_DICE, 0, 1, True, start=own) for each, own in ((arena, snapshot), (resumed, start)))
    told = f"engagement {engagement} after {turns} turns:\n{(folder / 'position.toml').read_text('utf-8')}"
    columns = [Outcome.WINNER, Outcome.ROUNDS]
    assert one.outcomes[0, columns].tolist() == other.outcomes[0, columns].tolist(), told
    assert one.fates[0][:, LEFT].tolist() == other.fates[0][:, LEFT].tolist(), told
    assert one.outcomes[0, Outcome.ROLLS] - snapshot.fight.rolls == other.outcomes[0, Outcome.ROLLS], told
    assert one.people[..., :3].tolist() == other.people[..., :3].tolist(), told
    assert other.refused == 0
    return position


@pytest.mark.parametrize("number", range(len(SET_PIECES)))
def test_set_pieces_play_on_alike(number, folder):
    scenario = load(SET_PIECES[number], folder)
    found = [plays_on_alike(scenario, folder, each, turns) for each, turns in enumerate((0, 1, 4, 6, 9, 13, 19, 26))]
    assert any(position and position.order for position in found)


def test_less_than_one_point_of_hull_is_not_read_as_a_share(folder):
    wreck = ship("Blue", (3, 0), hull=25, scale="ship", hull_now="3.2%")
    position = plays_on_alike(stage("station", ship("Red", weapon=[gun()]), wreck, rounds=3), folder, 0, 0)
    saved = by_way_of_a_file(position, folder)
    assert saved.marks_of(saved.combatants[1]).hull_now == 4


@pytest.mark.slow
@settings(max_examples=20)
@given(scenario=scenarios())
def test_random_scenarios_play_on_alike(scenario, folder):
    loaded = load(scenario, folder)
    for engagement, turns in enumerate((2, 7, 12, 20)):
        plays_on_alike(loaded, folder, engagement, turns)


@pytest.mark.usefixtures("brief_learning")
@pytest.mark.parametrize("name", ["pirates", "duel"])
def test_under_best_it_has_the_captains_and_the_odds_of_the_fight(name, folder):
    scenario = sim.load_scenario(ROOT / "examples" / f"{name}.toml", captains="best")
    assert plays_on_alike(scenario, folder, 1, 7)
    position = by_way_of_a_file(sim.replay(scenario, 1, 0).position(round=3), folder)
    assert policies_key(position) == policies_key(scenario)
