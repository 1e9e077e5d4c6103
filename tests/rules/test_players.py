"""Player characters, spells, healing and fixed stations: P7 to P9."""

import pytest

import simulator as sim
from tests.staging import (
    SEED,
    SURE,
    blow,
    both_rulesets,
    bystander,
    events,
    faces,
    gun,
    hand,
    logs,
    pick,
    player,
    sequels,
    ship,
    some,
    stage,
    turns,
    values,
)

BOLT = blow(range=300)
SALVE = {"name": "Salve", "amount": "5"}


def archer(*attacks, at=(0, 0), **keys):
    """A ship that never moves, whose lone hand shoots at people before all else."""
    crew = [hand(hp=1000, initiative=SURE, attack=list(attacks), **keys)]
    return ship("Red", at, captain="broadside", speed=0, crew=crew)


def victim(*crew, **keys):
    return ship("Blue", (2, 0), crew=list(crew), **{"speed": 0, "damage_threshold": 1000} | keys)


@both_rulesets
def test_p7_one_who_is_down_rolls_a_death_save_on_each_turn_and_is_not_struck_again(ruleset):
    blue = victim(hand(hp=10_000), player())
    for log in logs(stage(ruleset, archer(BOLT), blue, rounds=30), 10):
        fell = some(log, "fall")[0]
        until = next(at for at, event in enumerate(log) if event["event"] in ("rise", "stable", "death", "end"))
        saves = pick(log[:until], "death_save")
        assert [save["round"] for save in saves] == list(range(fell["round"], fell["round"] + len(saves)))
        assert not pick(log[log.index(fell) : until], "strike", target_hand="Ann")


def test_p7_a_natural_20_stands_them_up_and_crews_a_hulk_again():
    log = events(stage("station", archer(blow(range=300, uses=1)), victim(player()), bystander(), rounds=6), 60)
    for sequel in sequels(log, "death_save", roll=20):
        assert [event["event"] for event in sequel[1:4]] == ["rise", "command", "recrewed"] and sequel[1]["hp"] == 1


def test_b5_a_hulk_does_not_reload_while_her_people_are_down():
    sniper = hand(hp=1000, initiative=-SURE, attack=[blow(range=300, uses=1)])
    red = ship("Red", captain="broadside", speed=0, crew=[sniper])
    blue = victim(player(), weapon=[gun(reload=1)])
    waits = set()
    for log in logs(stage("station", red, blue, bystander(), rounds=7), 200):
        had_turns = [turn["round"] for turn in pick(log, "turn", actor="Blue")]
        shots = [shot["round"] for shot in pick(log, "attack", actor="Blue")]
        assert shots == had_turns[::2]
        waits |= {shots[1]} if len(shots) > 1 else set()
    assert max(waits) > 3


def test_p7_a_side_whose_people_are_all_down_has_lost_and_the_dying_roll_on():
    for log in logs(stage("station", archer(BOLT), victim(player()), rounds=9), 10):
        assert (log[-1]["name"], log[-1]["round"]) == ("captured", some(log, "fall")[0]["round"])
        assert log[-2]["event"] in ("stable", "death") or log[-2]["roll"] == 20


@pytest.mark.parametrize(("traits", "fate"), [([], "death"), (["flies"], "saved")])
def test_p7_one_who_is_down_as_the_ship_sinks_dies_unless_rescued(traits, fate):
    blue = victim(
        hand("Mate", hp=10_000, traits=traits),
        hand("Boy", hp=10_000, athletics=-5),
        player(),
        hull=1,
        damage_threshold=0,
    )
    spell = {"damage": "20", "save_dc": 50, "targets": 3, "range": 300, "uses": 1, "damage_type": "psychic"}
    gunboat = ship("Gunboat", (4, 0), side="Red", weapon=[gun(to_hit=SURE)], crew=[hand(initiative=50, count=2)])
    scenario = stage("station", archer(spell), gunboat, blue, rounds=1, rules={"ready": False})
    sunk = [log for log in logs(scenario, 10) if pick(log, "sink")]
    assert len(sunk) > 5 and all(some(log, "fall", hand="Ann") and some(log, fate, hand="Ann") for log in sunk)
    rescued = [log for log in sunk if pick(log, "saved", hand="Ann")]
    lasts = [some(log, "death_save", hand="Ann")[-1] for log in rescued]
    assert all(last["roll"] == 20 or max(last["successes"], last["failures"]) >= 3 for last in lasts)


@both_rulesets
def test_p7_healing_costs_an_action_stands_them_up_and_runs_out(ruleset):
    crew = hand(hp=10_000), hand("Doc", hp=10_000, heal=[SALVE | {"uses": 2}]), player(hp=18)
    blue = victim(*crew, captain="broadside")
    spell = {"damage": "20", "save_dc": 50, "targets": 3, "range": 300}
    (log,) = logs(stage(ruleset, archer(spell), blue, rounds=4), 1)
    assert values(pick(log, "heal"), "round", "hand", "target_hand", "hp") == {
        (1, "Doc", "Ann", 5),
        (2, "Doc", "Ann", 5),
    }
    assert all(sequel[1]["event"] == "rise" for sequel in sequels(log, "heal"))


@pytest.mark.parametrize(("damage", "is_killed"), [("19", False), ("20", True)])
def test_p7_damage_left_over_that_reaches_their_full_hit_points_kills_at_once(damage, is_killed):
    spell = {"damage": damage, "save_dc": 50, "range": 300, "uses": 1, "damage_type": "psychic"}
    log = events(stage("station", archer(spell), victim(player(hp=10)), bystander()), 5)
    assert some(log, "fall") and bool(pick(log, "death", cause="massive_damage")) == is_killed
    assert bool(pick(log, "death_save")) != is_killed


@both_rulesets
def test_p7_an_action_and_a_medicine_check_at_dc_10_make_one_who_is_dying_stable(ruleset):
    spell = {"damage": "20", "save_dc": 50, "targets": 6, "range": 300, "uses": 1, "damage_type": "psychic"}
    blue = victim(hand(hp=10_000, count=5, medicine=2), player(hp=15), captain="broadside")
    tendings = sequels(
        events(stage(ruleset, archer(spell), blue, bystander("Red"), rounds=6, rules={"pushes": 0}), 60), "tend"
    )
    assert len(tendings) > 10
    for _, check, *after in tendings:
        assert (check["name"], check["dc"], check["total"] - faces(check, "d20")[0]) == ("medicine", 10, 2)
        assert any(event["event"] == "stable" for event in after[:1]) == (check["total"] >= 10)


def test_p7_healing_raises_nobody_who_is_no_player():
    blue = victim(hand("Doc", hp=10_000, heal=[SALVE]), hand("Sailor", count=6), captain="broadside")
    log = events(stage("station", archer(BOLT), blue, rounds=5), 10)
    assert some(log, "fall") and values(some(log, "heal"), "target_hand") == {"Doc"}


@both_rulesets
def test_p8_a_spell_rolls_once_and_catches_up_to_its_targets_each_with_their_own_save(ruleset):
    spell = {"name": "Dread", "damage": "3d6", "save_dc": 15, "save": "Wisdom", "targets": 3, "range": 300}
    crew = hand("Wise", count=2, hp=999, wis_mod=SURE), hand("Rash", count=2, hp=999, wis_mod=-SURE)
    for sequel in sequels(events(stage(ruleset, archer(spell), victim(*crew), rounds=3), 5), "spell"):
        rolled, wounds = sequel[0]["total"], {wound["hand"]: wound["wound"] for wound in pick(sequel, "wound")}
        assert len(wounds) == 3 and all(
            lost == (rolled // 2 if "Wise" in name else rolled) for name, lost in wounds.items()
        )


def test_p8_without_half_a_save_takes_nothing():
    spell = {"damage": "9", "save_dc": 12, "half": False, "range": 300}
    log = events(stage("station", archer(spell), victim(hand(hp=999)), rounds=20), 1)
    assert {(s[1]["success"], len(pick(s, "wound"))) for s in sequels(log, "spell")} == {(True, 0), (False, 1)}


@pytest.mark.parametrize(("ruleset", "hull"), [("station", 60), ("momentum", 100)])
def test_p8_under_station_a_hull_fails_its_save(ruleset, hull):
    spell = {"damage": "20", "save_dc": 0, "half": False, "range": 300}
    scenario = stage(
        ruleset, archer(spell), victim(hand(), hull=100, dex_mod=SURE, damage_threshold=0), bystander(), rounds=2
    )
    assert set(sim.run(scenario, n=5, seed=SEED).ships.query("name == 'Blue'").hull) == {hull}


@both_rulesets
def test_p8_each_attack_of_an_action_is_rolled_and_uses_one_up(ruleset):
    red = archer(blow("1", name="Bow", range=300), blow("9", name="Smite", range=300, uses=3), attacks=2)
    (log,) = logs(stage(ruleset, red, victim(hand(hp=999)), rounds=3), 1)
    by_turn = [[strike["name"] for strike in pick(turn, "strike")] for turn in turns(log, "Red")]
    assert by_turn == [["Smite", "Smite"], ["Smite", "Bow"], ["Bow", "Bow"]]


def adepts(technique, **keys):
    crew = [hand(count=6), hand("Adept", energy=99, technique=[{"name": "Trick"} | technique])]
    return ship("Red", captain="broadside", anchored=False, weapon=[gun()], crew=crew, **keys)


def test_p8_under_station_any_hand_may_infuse_a_shot_or_raise_a_barrier():
    blue = ship("Blue", (3, 0), weapon=[gun()])
    log = events(stage("station", adepts({"kind": "infuse", "damage": "50"}), blue, rounds=4), 3)
    assert values(some(log, "attack", name="Trick", hit=True), "damage") == {60}
    ward = {"kind": "barrier", "rank": "new world", "ac_bonus": 5}
    log = events(stage("station", adepts(ward), blue, rounds=4), 3)
    assert some(log, "effect_ends", name="Trick") and max(values(some(log, "attack", actor="Blue"), "ac")) >= 15


def test_p8_under_station_a_fair_wind_gives_a_hex_and_a_rotation_and_a_foul_one_takes_them():
    runner = adepts({"kind": "wind", "rounds": 9}, speed=4, flee_at="100%")
    moves = pick(events(stage("station", runner, ship("Blue", (0, 2), weapon=[gun()]), rounds=4), 20), "move")
    assert max(values(moves, "spaces")) == 4 + 1 + 1
    blue = ship(
        "Blue",
        (0, 3),
        captain="random",
        anchored=False,
        speed=4,
        crew=[hand(count=2, athletics=-SURE, sleight_of_hand=-SURE)],
    )
    scenario = stage("station", adepts({"kind": "wind", "rounds": 99, "range": 5000}), blue, rounds=9)
    fouled = [
        pick(log[log.index(some(log, "technique", target="Blue")[0]) :], "move", actor="Blue")
        for log in logs(scenario, 20)
    ]
    moves = [move for each in fouled for move in each]
    assert (max(values(moves, "spaces")), max(values(moves, "turns"))) == (3, 2)


@pytest.mark.parametrize("captain", ["broadside", "boarder", "random", "hold"])
def test_p9_a_fixed_hand_works_their_station_on_every_turn_under_any_captain(captain):
    stations = ("helmsman", "lookout", "rigger", "carpenter", "gunner")
    useless = dict.fromkeys(
        ("water_vehicles", "perception", "carpentry", "athletics", "sleight_of_hand", "dex_mod"), -5
    )
    crew = [hand(count=4), *(hand(station.title(), station=station, **useless) for station in stations)]
    red = ship("Red", captain=captain, anchored=False, hull_now="50%", weapon=[gun(range=60)], crew=crew)
    for log in logs(stage("station", red, ship("Blue", (20, 0)), rounds=4), 5):
        assert [event["hand"] for event in pick(log, "lookout", actor="Red")] == ["Lookout"] * 4
        for turn in turns(log, "Red"):
            assert some(turn, "steer", hand="Helmsman") and some(turn, "check", name="carpenter", hand="Carpenter")
            assert values(pick(turn, "attack"), "hand") == {"Gunner"}
            assert values(pick(turn, "check", name="rigger"), "hand") == (
                {"Rigger"} if pick(turn, "check", name="helm") else set()
            )


def test_p9_a_hand_whose_station_cannot_be_worked_is_free_for_others():
    crew = [hand(), hand("Chips", station="carpenter")]
    red = ship("Red", captain="broadside", speed=0, weapon=[gun()], crew=crew)
    assert values(some(events(stage("station", red, ship("Blue", (2, 0)), rounds=3), 2), "attack"), "hand") == {"Chips"}


def test_p9_under_momentum_a_fixed_helmsman_is_the_controller():
    crew = [hand(count=3, water_vehicles=9), hand("Novice", water_vehicles=0, station="helmsman")]
    red = ship("Red", captain="broadside", weapon=[gun()], crew=crew)
    log = events(stage("momentum", red, ship("Blue", (2, 0)), rounds=3), 2)
    assert [event["hand"] for event in pick(log, "steer")] == ["Novice"] * 6
