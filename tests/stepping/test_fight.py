"""A fight that is stepped is the engine's own: it gives the replay, and the referee passes whatever is chosen."""

import random
from collections import Counter
from itertools import product

import pytest
from hypothesis import Phase, given, settings

import simulator as sim
from simulator.core.protocol.orders import Job
from simulator.engine.arena import Line
from tests.random_scenarios import SET_PIECES, load, scenarios
from tests.referee import judge
from tests.staging import both_rulesets, gun, hand, ship, stage

MOST_OPTIONS = 60


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("scenarios")


def by_lot(seed, seen=None):
    """A captain who draws a kind of option, and then one of that kind. One choice in four is the suggestion."""
    lots = random.Random(seed)

    def choose(fight):
        options = fight.options()
        assert fight.suggestion in options
        assert len({str(option) for option in options}) == len(options) > 1
        assert len(options) <= MOST_OPTIONS
        kind = lots.choice(sorted({option.kind for option in options}))
        chosen = lots.choice([option for option in options if option.kind == kind])
        chosen = fight.suggestion if lots.random() < 0.25 else chosen
        if seen is not None:
            seen[chosen.kind] += 1
        return chosen

    return choose


def assert_gives_the_replay(scenario, engagements):
    for number in range(engagements):
        assert sim.Fight(scenario, 1, engagement=number).play().log == sim.replay(scenario, 1, number).log


def assert_passes_the_referee(written, folder, seed, seen=None):
    fight = sim.Fight(load(written, folder), seed).play(by_lot(seed, seen))
    assert fight._standing.batch.refused == 0
    assert judge(written, fight.log).winner == fight.winner


@pytest.mark.parametrize("written", SET_PIECES)
def test_taking_every_suggestion_gives_the_replay(written, folder):
    assert_gives_the_replay(load(written, folder), 1)


@pytest.mark.slow
@settings(max_examples=12, phases=[Phase.generate])
@given(written=scenarios())
def test_random_scenarios_give_their_replays_and_pass_the_referee(written, folder):
    assert_gives_the_replay(load(written, folder), 1)
    assert_passes_the_referee(written, folder, 1)


@pytest.mark.slow
@both_rulesets
def test_the_suggestions_of_the_default_captain_give_its_replay(ruleset):
    assert_gives_the_replay(sim.duel("Sloop", "Galleon", ruleset=ruleset, captains="best"), 5)


@pytest.mark.slow
def test_every_job_is_chosen_in_fights_by_lot_and_the_referee_passes_them(folder):
    seen, jobs = Counter(), {"move", "done", *(job.name.lower() for job in Job)}
    for seed, written in product(range(3), SET_PIECES):
        if seed == 0 or set(seen) != jobs:
            assert_passes_the_referee(written, folder, seed, seen)
    assert set(seen) == jobs


@pytest.mark.slow
@both_rulesets
def test_fights_by_lot_change_no_later_run(ruleset):
    duel = sim.duel("Sloop", "Brig", ruleset=ruleset, captains="admiral").set({"max_rounds": 12})
    for seed in range(8):
        sim.Fight(duel, seed).play(by_lot(seed))
    arena = sim.Fight(duel, 1)._arena
    cold = [arena.snapshot(Line(1, number), 10_000).fight.ships[:2]["hull"].tolist() for number in range(30)]
    assert [[each[-1] for each in arena.follow(Line(1, number)).ships] for number in range(30)] == cold


@both_rulesets
def test_only_the_named_combatants_stop_the_fight(ruleset):
    duel = sim.duel("Sloop", "Galleon", ruleset=ruleset)
    fight, asked = sim.Fight(duel, seed=1, outside=["sloop"], engagement=17), set()
    fight.play(lambda fight: asked.add(fight.to_act) or fight.suggestion)
    replay = sim.replay(duel, 1, 17)
    assert asked == {"Sloop"}
    assert (fight.winner, fight.ending, fight.round) == (replay.winner, replay.ending, replay.rounds)
    assert fight.events.equals(replay.events)
    assert fight.replay().to_text() == replay.to_text()
    assert (fight.options(), fight.to_act) == ([], None)
    assert sim.Fight(duel, 1, [], 17).log == replay.log


def test_a_shot_is_seen_before_the_next_is_chosen():
    red = ship("Red", crew=[hand(count=3, initiative=100)], weapon=[gun("10", to_hit=100, count=2)])
    fight = sim.Fight(stage("momentum", red, ship("Blue", (2, 0), hull=100)), 1, "Red")
    fight.choose("Fire the turret Gun at Blue")
    assert [str(option) for option in fight.options()] == [f"Sailor {n}: fire the turret Gun at Blue" for n in (1, 2)]
    fight.choose(fight.suggestion)
    assert (fight.ships["Blue"].hull, fight.log[-1]["event"], fight.to_act) == (100 - 10 - 2, "attack", "Red")


@both_rulesets
def test_a_copy_keeps_the_past_and_goes_on_by_itself(ruleset):
    fight = sim.Fight(sim.duel("Sloop", "Galleon", ruleset=ruleset), 1, "Sloop")
    while not (fight.log[-1]["event"] == "attack" and fight.log[-1]["actor"] == "Sloop"):
        fight.choose(fight.suggestion)
    past, options = fight.log, fight.options()
    same, *others = (fight.copy(seed).play().log for seed in (None, 2, 2, 3))
    assert (fight.log, fight.options()) == (past, options)
    assert all(log[: len(past)] == past for log in others)
    assert same == fight.play().log != others[0] == others[1] != others[2]


def test_a_move_ends_where_its_option_says():
    fight = sim.Fight(sim.duel("Sloop", "Galleon").set({"distance": 30}), 1, "Sloop")
    while fight.moment != "choose_move":
        fight.choose(fight.suggestion)
    while fight.moment == "choose_move":
        fight.choose(last := [option for option in fight.options() if option.kind == "move"][-1])
    sloop = fight.ships["Sloop"]
    assert last.ends == ((sloop.x, sloop.y, sloop.heading),)


def test_mistakes_are_named():
    duel = sim.duel("Sloop", "Galleon")
    with pytest.raises(sim.InputError, match='Did you mean "Sloop"'):
        sim.Fight(duel, 1, ["Slop"])
    fight = sim.Fight(duel, 1)
    for mistake, words in (
        (lambda: fight.choose("Fly"), "not among"),
        (fight.replay, "not over"),
        (lambda: fight.choose(0), "not among"),
    ):
        with pytest.raises(sim.InputError, match=words):
            mistake()
    with pytest.raises(sim.InputError, match="is over"):
        fight.play().choose("End the turn")


@pytest.mark.slow
def test_a_function_is_scored_beside_the_captain_on_the_same_dice():
    def idle(fight):
        return fight.options()[-1]

    duel = sim.duel("Sloop", "Galleon").set({"max_rounds": 15})
    same = sim.try_captain(duel, lambda fight: fight.suggestion, "Galleon", n=12, seed=1).scores.score
    assert (same[0], same[2]) == (same[1], 0)
    assert "idle scores" in (verdict := sim.try_captain(duel, idle, "Galleon", n=30, seed=1).to_text())
    assert "worse than" in verdict


def test_the_distance_between_ships_may_be_asked_by_name():
    fight = sim.Fight(sim.duel("Sloop", "Galleon"), seed=1, outside=["Sloop"])
    assert fight.distance("sloop", "Galleon") == fight.distance(*fight.ships.values()) > 0
    with pytest.raises(sim.InputError, match="Sloop"):
        fight.distance("Slop", "Galleon")
