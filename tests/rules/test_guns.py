"""Range, arcs and actions: B3, B4, B5, and the `hold` captain's gunnery."""

from collections import Counter

import pytest

import simulator as sim
from tests.staging import (
    SURE,
    actions,
    assert_by_lot,
    blow,
    both_rulesets,
    bystander,
    dice,
    events,
    faces,
    gun,
    hand,
    is_a,
    logs,
    pick,
    rock,
    sea,
    ship,
    some,
    stage,
    turns,
    values,
)

FACINGS = ["bow", "starboard", "stern", "port"]


def shots_at(ruleset, at, weapon, rules=None, heading=0):
    red = ship("Red", heading=heading, weapon=[weapon])
    return pick(events(stage(ruleset, red, ship("Blue", at), rules=rules), 1), "attack")


def assert_reach(ruleset, drawing, weapon, rules=None, heading=0):
    """The weapon fires at each `x` and at no dot."""
    spaces = sea(ruleset, drawing)
    reached = {at for at in spaces["x"] + spaces["."] if shots_at(ruleset, at, weapon, rules, heading)}
    assert reached == set(spaces["x"])


def test_b3_m2_range_on_squares_counts_a_diagonal_as_one():
    drawing = """
        . . . . . . .
        . x x x x x .
        . x x x x x .
        . x x R x x .
    """
    assert_reach("momentum", drawing, gun(range=2))


def test_b3_range_on_hexes_is_in_steps():
    drawing = """
              .
            .   .
          .   x   .
        .   x   x   .
          x   x   x
        .   x   x   .
          x   R   x
        .   x   x   .
          x   x   x
        .   x   x   .
          .   x   .
    """
    assert_reach("station", drawing, gun(range=2))


@both_rulesets
@pytest.mark.parametrize(
    ("keys", "near", "far"),
    [
        ({"range": "short"}, [1, 2], []),
        ({"range": "medium"}, [1, 2, 3, 4], []),
        ({"range": "long"}, [1, 2, 3, 4, 5, 6], []),
        ({"range": "149 ft"}, [1, 2], []),
        ({"range": "10 ft"}, [1], []),
        ({"range": "120/280 ft"}, [1, 2], [3, 4, 5]),
        ({"range": 4, "min_range": "60 ft"}, [2, 3, 4], []),
        ({"range": 4, "min_range": "150 ft"}, [3, 4], []),
    ],
)
def test_b3_m6_s9_ranges_by_name_and_in_feet(ruleset, keys, near, far):
    edges = {d: shot.get("edge") for d in range(1, 8) for shot in shots_at(ruleset, (d, 0), gun(**keys))}
    assert edges == dict.fromkeys(near) | dict.fromkeys(far, "disadvantage")


def test_b3_a_long_shot_keeps_the_lower_of_two_dice():
    fired = some(events(stage("station", ship("Red", weapon=[gun(range="1/4")]), ship("Blue", (3, 0)))), "attack")
    assert all(dice(shot, "d20") == "2d20" and shot["roll"] == min(faces(shot, "d20")) for shot in fired)


@pytest.mark.parametrize(("speed", "spaces"), [("0 ft", 0), ("10 ft", 1), ("99 ft", 1), ("149 ft", 2), ("150 ft", 3)])
def test_b3_a_speed_in_feet_rounds_down_but_not_to_nothing(speed, spaces):
    assert stage("station", ship("Red", speed=speed), bystander()).designs[0].speed == spaces


@pytest.mark.parametrize(("reach", "fires"), [(3, False), (4, True)])
def test_b3_range_is_between_centres_however_long_the_hulls(reach, fires):
    scenario = stage("station", ship("Red", length=3, weapon=[gun(range=reach)]), ship("Blue", (0, 4), length=3))
    assert bool(pick(events(scenario, 1), "attack")) == fires


@both_rulesets
def test_b3_nothing_blocks_a_shot(ruleset):
    ships = ship("Red", weapon=[gun()]), ship("Friend", (1, 0), side="Red"), ship("Blue", (3, 0))
    (shot,) = pick(events(stage(ruleset, *ships, obstacles=[rock((2, 0))]), 1), "attack")
    assert (shot["target"], shot["ac"], shot.get("edge")) == ("Blue", 10, None)


def test_b4_a_momentum_broadside_covers_half_the_sea_with_its_edges():
    drawing = """
        . . x x x
        . . x x x
        . . R x x
        . . x x x
        . . x x x
    """
    assert_reach("momentum", drawing, gun(facing="starboard"))


def test_b4_arcs_turn_with_the_ship():
    drawing = """
        x x x x x
        . x x x x
        . . R x x
        . . . x x
        . . . . x
    """
    assert_reach("momentum", drawing, gun(facing="bow"), heading=45)


def test_b4_a_narrower_arc_on_squares_keeps_its_diagonals():
    drawing = """
        x . . . .
        x x . . .
        x x R . .
        x x . . .
        x . . . .
    """
    assert_reach("momentum", drawing, gun(facing="port"), {"arc": 45})


def test_b4_under_station_each_hex_belongs_to_one_facing():
    drawing = """
              b
            b   b
          b   b   b
        p   b   b   s
          p   b   s
        p   p   s   s
          p   R   s
        p   p   s   s
          p   a   s
        p   a   a   s
          a   a   a
            a   a
              a
    """
    spaces = sea("station", drawing)
    for mark, facing in zip("bsap", FACINGS, strict=True):
        for at in spaces[mark]:
            assert values(shots_at("station", at, gun(facing=FACINGS)), "facing") == {facing}, at


@pytest.mark.parametrize(
    ("arc", "at", "facings"),
    [
        (30, (1, 0), {"starboard"}),
        (29, (1, 0), set()),
        (60, (1, 0), {"bow", "starboard"}),
        (59, (1, 0), {"starboard"}),
        (30, (1, 1), {"bow"}),
        (90, (0, 3), {"bow", "port", "starboard"}),
        (0, (2, -1), {"starboard"}),
        (180, (0, 1), set(FACINGS)),
    ],
)
def test_b4_an_edge_that_runs_through_a_hexs_centre_is_inside(arc, at, facings):
    assert values(shots_at("station", at, gun(facing=FACINGS), {"arc": arc}), "facing") == facings


@pytest.mark.parametrize(
    ("ruleset", "rule", "astern"),
    [("momentum", None, True), ("momentum", "bow", False), ("station", None, False), ("station", "free", True)],
)
def test_b4_a_turret_turns_freely_or_faces_the_bow(ruleset, rule, astern):
    assert shots_at(ruleset, (0, 2), gun(), {"turrets": rule})
    assert bool(shots_at(ruleset, (0, -2), gun(), {"turrets": rule})) == astern


@both_rulesets
@pytest.mark.parametrize("captain", ["random", "broadside"])
def test_b5_nobody_acts_twice_in_a_round_or_after_falling(ruleset, captain):
    crew = [hand(count=6, attack=[blow("6", range=2000)])]
    red = ship("Red", captain=captain, weapon=[gun(range=20, count=3)], crew=crew)
    blue = ship(
        "Blue", (5, 0), captain="random", weapon=[gun(range=20)], crew=[hand(count=3, hp=900, attack=crew[0]["attack"])]
    )
    played = logs(stage(ruleset, red, blue, rounds=10, rules={"ready": True, "repairs": True}), 10)
    assert any(pick(log, "fall", actor="Red") for log in played)
    for log in played:
        assert set(Counter((act["round"], act["hand"]) for act in actions(log, "Red")).values()) == {1}
        for fall in pick(log, "fall", actor="Red"):
            assert fall["hand"] not in values(actions(log[log.index(fall) :], "Red"), "hand")


@pytest.mark.parametrize(("hands", "guns", "fired"), [(2, 5, 2), (5, 2, 2), (3, 3, 3)])
def test_b5_a_shot_takes_one_gunner_and_one_gun(hands, guns, fired):
    log = events(
        stage("momentum", ship("Red", crew=hands, weapon=[gun(count=guns)]), ship("Blue", (2, 0)), rounds=3), 1
    )
    for turn in turns(log, "Red"):
        volley = pick(turn, "attack")
        assert len(volley) == len(values(volley, "hand")) == len(values(volley, "gun")) == fired


@both_rulesets
@pytest.mark.parametrize(("reload", "rounds"), [(0, [1, 2, 3, 4, 5, 6, 7]), (1, [1, 3, 5, 7]), (2, [1, 4, 7])])
def test_b5_reloading_leaves_idle_turns(ruleset, reload, rounds):
    for log in logs(stage(ruleset, ship("Red", weapon=[gun(reload=reload)]), ship("Blue", (2, 0)), rounds=7), 3):
        assert [shot["round"] for shot in pick(log, "attack")] == rounds


@both_rulesets
def test_b5_actions_come_before_or_after_the_move_but_never_within_it(ruleset):
    timings = set()
    for log in logs(sim.duel("Sloop", "Galleon", ruleset=ruleset, captains=("broadside", "random")), 10):
        for actor in ("Sloop", "Galleon"):
            for turn in turns(log, actor):
                moving = [at for at, event in enumerate(turn) if is_a(event, "step", actor=actor)]
                for at, event in enumerate(turn if moving else ()):
                    if actions([event], actor) and event["event"] != "steer":
                        timings.add("before" if at < moving[0] else "after" if at > moving[-1] else "within")
    assert timings == {"before", "after"}


@both_rulesets
def test_b5_once_a_target_sinks_the_other_guns_find_another(ruleset):
    red = ship("Red", weapon=[gun(count=4, to_hit=SURE)])
    for log in logs(stage(ruleset, red, ship("Near", (1, 0), side="Blue", hull=1), ship("Blue", (3, 0)))):
        sunk = log.index(some(log, "sink")[0])
        assert len(pick(log, "attack")) == 4
        assert values(pick(log[:sunk], "attack"), "target") == {"Near"}
        assert not pick(log[sunk:], "attack", target="Near")


@both_rulesets
def test_hold_puts_its_best_gunner_at_its_heaviest_gun(ruleset):
    crew = [hand("Skipper", dex_mod=-1), hand("Fair", dex_mod=1), hand("Best", dex_mod=5)]
    guns = [gun("1d12", name="Light"), gun("2d6", name="Heavy"), gun("9d6", range=1, name="Short")]
    log = events(stage(ruleset, ship("Red", crew=crew, weapon=guns), ship("Blue", (2, 0))), 1)
    assert values(pick(log, "attack"), "hand", "weapon") == {("Best", "Heavy"), ("Fair", "Light")}


@both_rulesets
def test_hold_fires_at_the_nearest_enemy_in_reach_with_ties_by_lot(ruleset):
    places = {"Too near": (1, 0), "East": (2, 0), "West": (-2, 0), "Beyond": (0, 3)}
    enemies = [ship(name, at, side="Blue") for name, at in places.items()]
    log = events(stage(ruleset, ship("Red", weapon=[gun(min_range=2)]), *enemies, rounds=50), 4)
    assert_by_lot([shot["target"] for shot in pick(log, "attack")], {"East", "West"})


@both_rulesets
def test_hold_does_nothing_but_fire_after_the_move(ruleset):
    red = ship(
        "Red", momentum=3, anchored=False, weapon=[gun(), gun(range=1)], crew=[hand(count=8, attack=[blow(range=500)])]
    )
    blue = ship("Blue", (3, 0), weapon=[gun()])
    log = events(stage(ruleset, red, blue, rounds=2, rules={"ready": True, "repairs": True}), 5)
    assert values(actions(log, "Red"), "event") == {"attack"}
    assert {tuple(event["event"] for event in turn[-2:]) for turn in turns(log, "Red")} == {("step", "attack")}
