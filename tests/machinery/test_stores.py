"""What is kept from one question to the next changes no answer."""

import gc
import time
import weakref
from pathlib import Path

import numpy as np
import pytest

import simulator as sim
from simulator.core import store
from simulator.core.cancellation import Cancellation
from simulator.engine.arena import Arena
from simulator.runs import progress_bar, stored_sums, workers
from strategies import memory_pool
from strategies.planning import estimates, value_iteration
from strategies.planning.poses import Poses
from strategies.planning.tables import solved

EXAMPLES = Path(__file__).parents[2] / "examples"
FLEET = ["Sloop", "Brig", "Cutter", "Galleon"]


def forget():
    for kept in (solved.in_memory, estimates._estimated, memory_pool._idle):
        kept.clear()
    workers.arena_for.cache_clear()


@pytest.fixture
def disk(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "cache_folder", lambda: tmp_path)
    for each in (solved, stored_sums.sums):
        monkeypatch.setattr(each, "uses_disk", True)
    forget()
    return tmp_path


def rows(scenario):
    batch = Arena(scenario).play(1, 0, 400, rows=True)
    return batch.outcomes.tobytes() + batch.fates.tobytes()


CHANGES = {
    "station": {"Sloop.hull": 90, "Sloop.ac": 17, "Sloop.Cannon.range": 3, "Sloop.crew": 4, "Sloop.str_mod": 5,
                "Sloop.length": 2, "Sloop.captain.caution": 2, "rules.arc": 60, "rules.ready": False,
                "rules.rotations_per_hex": 2, "rules.ram_run": 3, "rules.helm_dc": 20, "rules.ramming": False},
    "momentum": {"Sloop.hull": 90, "Sloop.turn_circle": 1, "Sloop.maneuverability": -3, "Sloop.tier": 3,
                 "rules.failed_turn": 0, "rules.pivot_at_rest": False, "rules.full_speed": "spaces"},
}  # fmt: skip


@pytest.mark.slow
@pytest.mark.parametrize(("ruleset", "key"), [(ruleset, key) for ruleset, own in CHANGES.items() for key in own])
def test_a_variant_plays_the_same_whether_or_not_its_neighbour_came_first(ruleset, key):
    base = sim.duel("Sloop", "Brig", ruleset=ruleset, captains="admiral").set({"Sloop.ram": True})
    variant = base.set({key: CHANGES[ruleset][key]})
    forget()
    alone = rows(variant)
    forget()
    assert (rows(base) != alone, rows(variant) == alone) == (True, True)


@pytest.mark.parametrize("ruleset", CHANGES)
def test_a_table_is_the_same_whether_or_not_there_is_room_for_its_gunfire(ruleset, monkeypatch):
    def tables():
        forget()
        return np.array(Arena(sim.duel("Sloop", "Galleon", ruleset=ruleset)).plans.values[:1_000_000])

    with_room = tables()
    monkeypatch.setattr(value_iteration, "MOST_GAINS", 0)
    assert with_room.any() and np.array_equal(tables(), with_room)


@pytest.mark.parametrize("ruleset", CHANGES)
@pytest.mark.parametrize("facing", [["port", "starboard"], ["port"]])
def test_a_table_is_the_same_whether_or_not_half_of_it_is_mirrored(ruleset, facing, monkeypatch):
    def tables():
        forget()
        scenario = sim.duel("Brig", "Galleon", ruleset=ruleset)
        return np.array(
            Arena(scenario.set({f"Brig.{scenario.designs[0].weapons[0].name}.facing": facing})).plans.values
        )

    folded = tables()
    monkeypatch.setattr(Poses, "fold", lambda self, *_: [(1 << self.summary.postures) - 1] * self.summary.grid.headings)
    # Of two moves that end alike only one is listed, so a few cells differ.
    assert folded.any() and np.abs(tables() - folded).mean() < 0.002 * folded.std()


@pytest.mark.parametrize("ruleset", CHANGES)
def test_a_fleet_sails_the_same_whatever_gunfire_and_tracks_are_cached(ruleset):
    arena = Arena(sim.load_scenario(EXAMPLES / "three_sides.toml", ruleset=ruleset, captains="admiral"))

    def from_cold(engagement):
        forget()
        return arena.play(1, engagement, 1, rows=True).fates

    cold = np.concatenate([from_cold(engagement) for engagement in range(150)])
    arena.play(2, 0, 2000)
    assert np.array_equal(arena.play(1, 0, 150, rows=True).fates, cold)


@pytest.mark.parametrize(
    ("ruleset", "first", "solves"),
    [("momentum", "Sloop", 1), ("raking_fire", "Sloop", 1), ("station", "Sea Serpent", 2)],
)
def test_two_ships_share_one_margin_unless_one_is_a_creature_whichever_asks_first(ruleset, first, solves, monkeypatch):
    margins, margin = [], value_iteration.Duel.margin
    monkeypatch.setattr(value_iteration.Duel, "margin", lambda *asked: margins.append(margin(*asked)) or margins[-1])

    def cautions(order):
        forget()
        plans = Arena(sim.duel(*(first, "Brig")[::order], ruleset=ruleset, captains="admiral")).plans.plans
        return [plans[0, 1, 0].caution, plans[1, 0, 0].caution][::order]

    assert cautions(1) == cautions(-1)
    assert len(margins) == 2 * solves and len(set(map(abs, margins))) == solves


def test_new_matches_take_the_places_of_idle_memories():
    forget()
    plans = Arena(sim.duel("Sloop", "Brig", captains="hold")).plans
    for key in range(2 + memory_pool.MOST_IDLE):
        with memory_pool.memory_for(plans, bytes(key)):
            pass
    assert len(memory_pool._idle) == memory_pool.MOST_IDLE // 2 + 1


def test_cached_moves_go_to_a_match_with_other_hulls_and_in_another_order():
    matches = sim.duel("Sloop", "Brig"), sim.duel("Brig", "Sloop", changes={"Sloop.hull": 61})
    forget()
    alone = rows(matches[1])
    forget()
    assert ([*map(rows, matches)][1], len(memory_pool._idle)) == (alone, 1)


def test_a_learners_levers_do_not_pass_to_the_named_captain_who_takes_its_seat(brief_learning):
    captains = {"Sloop.captain": "best", "Brig.captain": "admiral"}

    def match(*ships):
        arena = workers.arena_for(sim.duel(*ships, changes=captains), Cancellation())
        return arena.play(1, 0, 400, rows=True).fates.tobytes()

    forget()
    alone = match("Brig", "Sloop")
    forget()
    match("Sloop", "Brig")
    for _, memory in memory_pool._idle:
        memory.captains.states[0].settings[:] = 1
    assert match("Brig", "Sloop") == alone


@pytest.mark.parametrize(("ruleset", "rule", "value"), [("momentum", "speeding", 3), ("station", "least_move", 4)])
def test_cached_moves_are_not_shared_where_an_effect_would_offer_other_lengths(ruleset, rule, value):
    changes = {"Sloop.speed": 2, "Brig.speed": 2}
    base = sim.duel("Sloop", "Brig", ruleset=ruleset, changes=changes | {f"rules.{rule}": value - 1})
    assert Arena(base)._moves_key != Arena(base.set({f"rules.{rule}": value}))._moves_key


def test_full_speed_ahead_is_nothing_to_a_captain_under_station():
    assert Arena(sim.duel("Sloop", "Brig", changes={"rules.full_speed_times": 20})).plans.summary.surge == 0


@pytest.mark.parametrize("ruleset", ["station", "chain_shot"])
def test_an_arenas_tables_are_freed_without_the_collector(ruleset):
    forget()
    gc.disable()
    try:
        arena = Arena(sim.duel("Sloop", "Brig", ruleset=ruleset, captains="admiral"))
        tables = weakref.ref(arena.plans.base)
        del arena
        assert tables() is None
    finally:
        gc.enable()


def test_after_an_edit_a_league_plays_only_that_ships_matches(disk, monkeypatch):
    def league(**changes):
        return sim.league(FLEET, changes=changes, n=200, seed=1).matchups

    league()
    forget()
    played, play = [], stored_sums.play
    monkeypatch.setattr(
        stored_sums, "play", lambda works, *more, **named: played.extend(works) or play(works, *more, **named)
    )
    again = league(**{"Brig.ac": 16})
    assert [work.scenario.sides.count("Brig") for work in played] == [1, 1, 1]

    for path in disk.rglob("*.npz"):
        path.write_bytes(path.read_bytes()[:700] + b"damage" + path.read_bytes()[706:])
    forget()
    assert (league(**{"Brig.ac": 16}).equals(again), len(played)) == (True, 9)


def test_stored_sums_give_the_whole_answer_again(disk, brief_learning):
    scenario = sim.load_scenario("examples/pirates.toml", captains="best")
    first = sim.run(scenario, 60, 1).to_dict()
    forget()
    assert sim.run(scenario, 60, 1).to_dict() == first
    slower = sim.run(scenario.set({"seconds_per_roll": 60}), 60, 1).to_dict()
    assert slower["minutes"]["median"] > first["minutes"]["median"]


def test_a_settled_match_of_a_league_stops_early_with_any_number_of_workers():
    one, two = (sim.league(FLEET[:3], changes={"Brig.hull": 400}, seed=1, jobs=jobs).matchups for jobs in (1, 2))
    assert one.equals(two)
    assert one.engagements.min() == 2000 < one.engagements.max()
    assert (one.win_rate_high - one.win_rate_low).max() <= 0.02


def test_a_store_keeps_within_its_bound_and_drops_what_was_used_longest_ago(disk):
    small = store.Store("small", 13_000)
    for key in "abcad":
        small.in_memory.clear()
        small.recall(key, lambda: np.zeros(100))
        time.sleep(0.02)  # the clock of a file system is coarse
    assert sorted(path.stem for path in small.folder.iterdir()) == ["a", "c", "d"]


@pytest.mark.parametrize(
    ("shares", "said"),
    [((0, 0.01, 0.015, 0.02), "Fighting: about 7 minutes to go.\n"), ((0, 0.003, 0.3, 0.6), "")],
    ids=["slow throughout", "slow only to start"],
)
def test_a_pipe_is_told_once_of_a_wait_of_over_a_minute(monkeypatch, capsys, shares, said):
    now, bar = [0], progress_bar.Bar()
    monkeypatch.setattr("tqdm.std.time", lambda: now[0])
    for share in shares:
        now[0] += 2
        bar.show("Fighting", share, False)
    monkeypatch.undo()
    assert capsys.readouterr().err == said
