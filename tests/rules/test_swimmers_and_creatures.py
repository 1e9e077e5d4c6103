"""Who outlives a sinking, and sea creatures: P5, P6."""

import pytest

import simulator as sim
from tests.staging import (
    RULESETS,
    SEED,
    SURE,
    both_rulesets,
    bystander,
    creature,
    events,
    faces,
    gun,
    hand,
    hero,
    logs,
    pick,
    rock,
    sea,
    ship,
    some,
    stage,
    track,
    turns,
    values,
)

FRUIT = ["devil fruit"]


def sinking(ruleset, crew, n=1, drowning=True):
    ships = ship("Red", weapon=[gun()]), ship("Blue", (2, 0), hull=1, crew=crew)
    scenario = stage(ruleset, *ships, rounds=50, rules={"drowning": drowning})
    return [sim.replay(scenario, SEED, engagement) for engagement in range(n)]


def bite(name="Bite", **keys):
    return {"name": name, "damage": "2d6", "to_hit": 7} | keys


@both_rulesets
@pytest.mark.parametrize(
    ("crew", "living"),
    [
        ([hand("A", count=3)], set()),
        *(([hand("A", traits=[trait])], {"A"}) for trait in ("flies", "breathes water", "walks on water")),
        ([hand("A", traits=["flies", "devil fruit"])], {"A"}),
        ([hand("A", traits=FRUIT, athletics=SURE), hand("B", athletics=SURE)], {"B"}),
        ([hand("A"), hand("B", traits=FRUIT, athletics=9), hand("C", traits=["flies"])], {"B", "C"}),
        ([hand("A", count=2, traits=["flies"]), hand("B"), hand("C", traits=FRUIT)], {"A 1", "A 2", "B", "C"}),
    ],
)
def test_p5_who_lives_through_a_sinking(ruleset, crew, living):
    (replay,) = sinking(ruleset, crew)
    assert some(replay.log, "sink") and values(pick(replay.log, "saved"), "hand") == living
    assert list(replay.ships.survivors) == [5, len(living)]


@both_rulesets
@pytest.mark.parametrize("traits", [[], FRUIT])
def test_p5_each_rescuer_saves_just_one(ruleset, traits):
    (replay,) = sinking(ruleset, [hand("A", count=2, traits=["breathes water"]), hand("B", count=5, traits=traits)])
    assert list(replay.ships.survivors) == [5, 4]


@pytest.mark.parametrize(("ruleset", "fate", "survivors"), [("station", "overboard", 4), ("momentum", "death", 2)])
def test_p5_by_default_people_drown_only_under_momentum_and_the_replay_names_each(ruleset, fate, survivors):
    crew = [hand("A", traits=["flies"]), hand("B", count=2, traits=FRUIT), hand("C")]
    (replay,) = sinking(ruleset, crew, drowning=None)
    told = {event["hand"]: event["event"] for event in replay.log if event["event"] in ("saved", "overboard", "death")}
    assert told == {"A": "saved", "B 1": "saved", "B 2": fate, "C": fate}
    assert list(replay.ships.survivors) == [5, survivors]


@pytest.mark.parametrize(("athletics", "lowest"), [(10, 20), (15, 15)])
def test_p5_the_rest_need_dc_30_athletics(athletics, lowest):
    (replay,) = sinking("momentum", [hand(count=300, athletics=athletics, acrobatics=SURE)])
    saved, swims = values(pick(replay.log, "saved"), "hand"), pick(replay.log, "check", name="swim")
    assert {(faces(swim, "d20")[0], swim["hand"] in saved) for swim in swims} == {
        (n, n >= lowest) for n in range(1, 21)
    }


def test_p5_the_fallen_neither_live_nor_rescue():
    burst = {"name": "Fire", "kind": "infuse", "damage": "20", "targets": 2, "save_dc": 50}
    red = ship(
        "Red", captain="random", speed=0, weapon=[gun("0")], crew=[hero(technique=[burst]), hand(count=2, dex_mod=0)]
    )
    blue = ship("Blue", (3, 0), hull=20, crew=[hand("Bird", traits=["flies"]), hand("Oak", hp=99)])
    replay = sim.replay(stage("momentum", red, blue, rounds=50), SEED, 0)
    assert some(replay.log, "fall", hand="Bird") and some(replay.log, "sink")
    assert list(replay.ships.survivors) == [3, 0]


def test_p5_a_boarder_goes_down_with_the_deck_they_stand_on():
    red = ship("Red", captain="random", speed=0, weapon=[gun()], crew=[hand(count=3), hero(athletics=9)])
    scenario = stage("momentum", red, ship("Blue", (1, 0), hull=1, crew=[hand(hp=999)]), rounds=50)
    replays = [sim.replay(scenario, SEED, engagement) for engagement in range(30)]
    assert {(bool(pick(r.log, "board")), r.ships.survivors[0]) for r in replays} == {(True, 3), (False, 4)}


@both_rulesets
def test_p6_a_creature_rolls_its_own_initiative_and_neither_coasts_nor_drifts(ruleset):
    log = events(stage(ruleset, creature("Beast", dex_mod=3, momentum=3, anchored=False), bystander(), rounds=3), 1)
    assert values(some(log, "initiative", actor="Beast"), "hand", "bonus") == {(None, 3)}
    assert len(turns(log, "Beast")) == 3 and not pick(log, "step")


@pytest.mark.parametrize(
    ("ruleset", "drawing"),
    [
        (
            "momentum",
            """
            x x x
            x R x
            x x x
            """,
        ),
        (
            "station",
            """
              x
            x   x
              R
            x   x
              x
            """,
        ),
    ],
    ids=RULESETS,
)
def test_p6_it_swims_any_way_up_to_its_speed(ruleset, drawing):
    tracks = [
        track(log, "Beast") for log in logs(stage(ruleset, creature("Beast", captain="random"), bystander()), 100)
    ]
    assert {len(places) for places in tracks} == {0, 1, 2, 3}
    assert {places[0] for places in tracks if places} == set(sea(ruleset, drawing)["x"])


def test_p6_it_fills_one_space_and_passes_only_through_free_ones():
    spaces = sea(
        "station",
        """
          #
        #   B
          R
        #   x
          #
        """,
    )
    beast = creature("Beast", captain="random", length=3, size="gargantuan", speed=1)
    rocks = [rock(at, "tiny") for at in spaces["#"]]
    log = events(stage("station", beast, ship("Blue", spaces["B"][0], size="tiny"), bystander(), obstacles=rocks), 100)
    assert values(pick(log, "step"), "x", "y") == set(spaces["x"])
    assert not pick(log, "crash") + pick(log, "run_over")


@both_rulesets
@pytest.mark.parametrize("prey", [ship, creature])
@pytest.mark.parametrize(
    ("at", "used"), [((0, 1), ["Bite", "Spit"]), ((0, -1), ["Bite", "Spit"]), ((2, 0), ["Spit"]), ((-4, 0), [])]
)
def test_p6_it_uses_each_weapon_once_a_turn_all_round_and_at_one_space_unless_ranged(ruleset, prey, at, used):
    beast = creature("Beast", siege=True, tier=3, dex_mod=3, weapon=[bite(), bite("Spit", range=3)])
    for turn in turns(events(stage(ruleset, beast, prey("Blue", at), rounds=4), 1), "Beast"):
        assert sorted(attack["weapon"] for attack in pick(turn, "attack")) == used
        assert all(a["bonus"] == 7 and a["damage"] == sum(faces(a)) for a in pick(turn, "attack"))


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ({"weapon": [{"name": "Bite", "damage": "5"}]}, "to_hit"),
        ({"weapon": [bite(facing="bow")]}, "facing"),
        ({"crew": 2}, "crew"),
    ],
)
def test_p6_it_needs_to_hit_and_has_no_facing_or_crew(keys, named):
    with pytest.raises(sim.InputError, match=named):
        stage("station", creature("Beast", **keys), bystander())
