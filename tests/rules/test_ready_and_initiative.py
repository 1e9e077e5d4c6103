"""Held shots and the order of turns: B6, B7."""

from itertools import pairwise

import pytest

import simulator as sim
from tests.staging import (
    SURE,
    assert_by_lot,
    bystander,
    events,
    gun,
    hand,
    is_a,
    logs,
    pick,
    sea,
    ship,
    some,
    stage,
    track,
    values,
)

LYING_IN_WAIT = {"ready": True, "pivot_at_rest": False}


def watcher(name="Red", at=(0, 0), weapon=None, **keys):
    """Goes first, cannot leave its space, and has idle hands, who ready a gun that has no target."""
    crew = [hand(count=6, initiative=SURE)]
    return ship(name, at, captain="random", speed=0, crew=crew, weapon=[weapon or gun(range=2)], **keys)


def triggers(log):
    """The event just before each readied shot."""
    return [before for before, event in pairwise(log) if is_a(event, "attack", readied=True)]


def test_b6_a_held_shot_fires_at_the_first_step_into_arc_and_normal_range():
    spaces = sea(
        "momentum",
        """
        . . . . .
        R . . . .
        . . . . .
        . . x . .
        . . o . .
        . . . . .
        . . B . .
        """,
    )
    # At o the gun bears only at long range.
    red = watcher(weapon=gun(range="2/3", facing="starboard"))
    blue = ship("Blue", spaces["B"][0], speed=8, momentum=8)
    for log in logs(stage("momentum", red, blue, rules=LYING_IN_WAIT), 10):
        (ready,), (shot,) = pick(log, "ready"), pick(log, "attack")
        assert [(step["x"], step["y"]) for step in triggers(log)] == spaces["x"]
        assert (shot["hand"], shot["target"]) == (ready["hand"], "Blue")
        assert len(track(log, "Blue")) == 6


def test_b6_a_held_shot_stays_held_for_a_friend_or_an_enemy_out_of_arc():
    friend = ship("Friend", (1, -4), side="Red", speed=8, momentum=8)
    blue = ship("Blue", (-1, -4), speed=8, momentum=8)
    log = events(stage("momentum", watcher(weapon=gun(range=2, facing="starboard")), friend, blue, rules=LYING_IN_WAIT))
    assert some(log, "ready") and not pick(log, "attack")


@pytest.mark.parametrize(("ruleset", "readies"), [("station", True), ("momentum", False)])
def test_b6_only_station_readies_unless_told(ruleset, readies):
    for rule, expected in ((None, readies), (not readies, not readies)):
        assert bool(pick(events(stage(ruleset, watcher(), bystander(), rules={"ready": rule})), "ready")) == expected


def test_b6_a_drifting_enemy_sets_it_off():
    log = events(stage("station", watcher(), ship("Blue", (0, -3), anchored=False)))
    assert values(triggers(log), "actor", "cause") == {("Blue", "drift")}


def test_b6_a_gun_readied_before_the_move_fires_as_its_own_ship_brings_it_to_bear():
    # Only a planning captain readies before moving, so several are asked, and one that does so is enough.
    causes = set()
    for captain in ("broadside", "kite", "ram", "admiral"):
        for log in logs(sim.duel("Sloop", "Galleon", captains=captain), 10):
            poses = {}
            for event, after in pairwise(log):
                if event["event"] in ("start", "step"):
                    place, actor = (event["x"], event["y"]), event["actor"]
                    if is_a(after, "attack", readied=True, actor=actor):
                        causes.add("rotation" if poses[actor] == place else "step")
                    poses[actor] = place
    assert causes == {"rotation", "step"}


@pytest.mark.parametrize(("shoved", "x"), [("Red", 0), ("Blue", 3)])
def test_b6_a_shove_of_either_ship_sets_it_off(shoved, x):
    tug = ship("Tug", (x, -2), side=shoved, speed=4, momentum=4)
    played = logs(stage("momentum", watcher(), ship("Blue", (3, 0)), tug, rules=LYING_IN_WAIT), 30)
    closer = [abs(some(log, "step", cause="shove")[0]["x"] - (3 - x)) == 2 for log in played]
    assert any(closer)
    for log, in_range in zip(played, closer, strict=True):
        on_red = [step for step in triggers(log) if step["cause"] == "shove"]
        assert values(on_red, "actor") == ({shoved} if in_range else set())


def test_b6_it_is_held_across_the_rounds_end_but_not_past_its_ships_next_turn():
    red = ship("Red", captain="random", speed=0, crew=3, weapon=[gun(range=2)])
    carried = lapsed = 0
    for log in logs(stage("station", red, ship("Blue", (1, -5), anchored=False), rounds=4), 100):
        held, fired = None, 0
        for event in log:
            if is_a(event, "turn", actor="Red"):
                lapsed += held is not None
                held, fired = None, 0
            elif is_a(event, "ready"):
                held = event
            elif is_a(event, "attack"):
                fired += 1
                assert fired == 1 and event["readied"] == (held is not None)
                carried += event["readied"] and event["round"] > held["round"]
                held = None
            elif is_a(event, "step", actor="Blue") and event["y"] == -2:
                due = held is not None
                assert is_a(log[log.index(event) + 1], "attack", readied=True) == due
    assert carried and lapsed


def test_b6_ships_set_off_together_fire_by_lot():
    watchers = watcher("West", (-1, 0), side="Red"), watcher("East", (1, 0), side="Red")
    played = logs(stage("momentum", *watchers, ship("Blue", (0, -3), momentum=2), rules=LYING_IN_WAIT), 150)
    assert_by_lot([some(log, "attack")[0]["actor"] for log in played], {"West", "East"})
    assert {len(pick(log, "attack")) for log in played} == {2}


@pytest.mark.parametrize(
    ("ruleset", "rule", "rolled_in"),
    [
        ("momentum", None, [1]),
        ("momentum", "each_round", [1, 2, 3]),
        ("station", None, [1, 2, 3]),
        ("station", "once", [1]),
    ],
)
def test_b7_turns_go_from_the_highest_of_the_latest_rolls(ruleset, rule, rolled_in):
    ships = [ship(name, (3 * x, 0), weapon=[gun(range=1)]) for x, name in enumerate("ABC")]
    for log in logs(stage(ruleset, *ships, rounds=3, rules={"initiative": rule})):
        assert [roll["round"] for roll in pick(log, "initiative", actor="A")] == rolled_in
        totals, orders = {}, []
        for number in (1, 2, 3):
            totals |= {roll["actor"]: roll["total"] for roll in pick(log, "initiative", round=number)}
            orders.append([turn["actor"] for turn in pick(log, "turn", round=number)])
            assert [totals[name] for name in orders[-1]] == sorted(totals.values(), reverse=True)
        assert len(rolled_in) > 1 or orders[0] == orders[1] == orders[2]


@pytest.mark.parametrize("red_bonus", [2, 5])
def test_b7_a_tie_falls_by_lot_whatever_the_modifiers(red_bonus):
    winners = []
    for log in logs(stage("station", ship("Red", crew=[hand(initiative=red_bonus)]), bystander(), rounds=1000), 4):
        rolls, first = pick(log, "initiative"), pick(log, "turn")[::2]
        winners += [
            t["actor"] for a, b, t in zip(rolls[::2], rolls[1::2], first, strict=True) if a["total"] == b["total"]
        ]
    assert_by_lot(winners, {"Red", "Far"})
