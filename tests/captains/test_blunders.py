"""Plain mistakes that no captain makes."""

import pytest

import simulator as sim
from simulator.files.model_keys import stated_keys
from simulator.files.roster import stock_fleet
from simulator.model.ship import Ship
from simulator.runs.trials import try_all
from tests.staging import (
    CASES,
    SURE,
    blow,
    both_rulesets,
    events,
    gun,
    hand,
    hero,
    logs,
    pick,
    player,
    ship,
    stage,
    turns,
)

both_captains = pytest.mark.parametrize("captain", ["broadside", "admiral"])
SIDES = ["port", "starboard"]


def share(outcomes):
    outcomes = list(outcomes)
    assert len(outcomes) >= 30, "too few to judge"
    return sum(outcomes) / len(outcomes)


def sailing(name, at=(0, 0), captain="broadside", **keys):
    return ship(name, at, captain=captain, anchored=False, **keys)


def test_nobody_steers_or_keeps_lookout_while_boarders_outnumber_the_crew():
    red = sailing("Red", weapon=[gun(facing=SIDES)], crew=[hand(count=5, hp=200)])
    blue = sailing("Blue", (1, 0), "boarder", crew=[hand(count=30, hp=200, initiative=SURE)])
    boarded = [log for log in logs(stage("station", red, blue, rounds=2), 60) if pick(log, "cross", round=1)]
    at_stations = (pick(log, "steer", actor="Red") + pick(log, "lookout", actor="Red", round=2) for log in boarded)
    assert share(map(bool, at_stations)) == 0


def test_a_ship_sails_round_readied_guns_where_it_can():
    crew = [hand(count=3, water_vehicles=SURE)]  # after a failed helm check she cannot
    red = sailing("Red", (-3, 5), heading=120, speed=6, weapon=[gun(facing=SIDES, range=2)], crew=crew)
    blue = sailing("Blue", speed=0, weapon=[gun(facing="bow", range=4)], crew=[hand(count=4, initiative=SURE)])
    fights = [log for log in logs(stage("station", red, blue, rounds=6), 60) if pick(log, "ready", actor="Blue")]
    assert share(bool(pick(log, "attack", actor="Blue", readied=True)) for log in fights) < 0.1


def test_a_slow_ship_orders_full_speed_while_it_is_out_of_range():
    duel = sim.duel("Galleon", "Cutter", ruleset="momentum", captains=("broadside", "admiral")).set({"distance": 7})
    assert share(bool(pick(log, "full_speed", actor="Galleon", round=1)) for log in logs(duel, 60)) > 0.3


def test_a_battered_ship_mends_sooner_than_ready_a_gun_that_is_unlikely_to_bear():
    red = sailing("Red", speed=0, hull=6000, weapon=[gun("6d10", facing="stern", count=3)], crew=[hand(count=5)])
    blue = ship("Blue", (0, 4), weapon=[gun("700", to_hit=SURE)], crew=[hand(initiative=SURE)])
    red_turns = turns(events(stage("station", red, blue, rounds=2), 20), "Red")
    assert share(bool(pick(turn, "ready")) for turn in red_turns) == 0


@pytest.mark.slow
def test_push_the_crew_waits_for_loaded_guns():
    pushes = []
    for log in logs(sim.duel("Bomb Ketch", "Corsair").set({"Bomb Ketch.Carronade.count": 0}), 200):
        for push in pick(log, "push", actor="Bomb Ketch"):
            pushes.append(len(pick(log, "attack", actor="Bomb Ketch", round=push["round"] - 1, readied=False)) < 2)
    assert share(pushes) == 1


@pytest.mark.slow
@both_captains
def test_a_ship_seldom_sinks_a_deck_that_holds_its_own_people(captain):
    def sinks_its_own(log):
        decks = {}
        for event in log:
            if event["event"] in ("cross", "fall") and event["actor"] == "Wren":
                decks[event["hand"]] = event.get("target")
            elif event["event"] == "sink" and event["actor"] != "Wren" and event["actor"] in decks.values():
                return True
        return False

    scenario = sim.load_scenario(CASES / "party_and_pirates.toml", captains=(captain, "broadside"))
    assert share(map(sinks_its_own, logs(scenario, 150))) < 0.05


@both_rulesets
@both_captains
def test_a_swift_ship_keeps_out_of_a_slower_monsters_reach(ruleset, captain):
    result = sim.run(sim.duel("Corsair", "Leviathan", ruleset=ruleset, captains=[captain]), n=2000, seed=1)
    assert result.sides.win_rate_low[0] > 0.6


@both_captains
@pytest.mark.parametrize("feet", [0, 300])
def test_a_wind_technique_does_no_harm(captain, feet):
    plain = hand("Mage", independent=True, energy=9)
    windy = plain | {"technique": [{"name": "Gust", "kind": "wind", "cost": 1, "rounds": 2, "range": feet}]}
    sloop = stated_keys(stock_fleet()["Sloop"].under("momentum")) | {"name": "Ours"}
    designs = (Ship.model_validate(sloop | {"crew": [hand(count=6), mage]}) for mage in (plain, windy))
    duels = [sim.duel(design, "Sloop", ruleset="momentum", captains=[captain]) for design in designs]
    before, after = try_all(duels, 6000, 1, None, "")
    assert after.gain_over(before, 0, for_a_draw=0).low > 0


def test_a_clumsy_ship_that_lies_stern_on_comes_about():
    red = sailing("Red", (-14, 14), heading=315, turn_circle=4, hull=50, weapon=[gun("50", facing=SIDES, count=2)])
    blue = ship("Blue", hull=5, speed=0, weapon=[gun("1", range=6), gun(facing=SIDES, name="Broadside", count=2)])
    assert sim.run(stage("momentum", red, blue, rounds=70), n=500, seed=1).draw_rate.high < 0.02


def test_a_lone_hand_does_not_try_to_tend_the_enemys_dying():
    archer = hero("Archer", attack=[blow("5", range=600, uses=1)])
    red = ship("Red", crew=[player("Ann", hp=5, medicine=-100), player("Ben", hp=5, medicine=-100)], weapon=[gun()])
    blue = ship("Blue", (3, 0), captain="broadside", speed=0, crew=[hand(), archer, hero("Idler")], weapon=[gun()])
    result = sim.run(stage("momentum", red, blue, rounds=4), n=50, seed=1)
    assert pick(result.replay(0).log, "death_save")
    assert result.tally.refused == 0


def spitter_and_chaser(speed):
    spray = {"name": "Spray", "damage": "9d8", "to_hit": 7, "range": 5}
    creature = {
        "name": "Spitter",
        "kind": "creature",
        "siege": True,
        "ac": 14,
        "hull": 60,
        "speed": speed,
        "weapon": [spray],
    }
    guns = [{"name": "Gun", "damage": "6d10", "range": 2, "facing": ["bow", *SIDES], "count": 4}]
    chaser = {"name": "Chaser", "ac": 15, "hull": 200, "speed": 4, "crew": 7, "weapon": guns}
    return creature, chaser


@pytest.mark.parametrize("captain", ["admiral", pytest.param("best", marks=pytest.mark.slow)])
def test_a_swifter_creature_that_outranges_her_pursuer_runs_and_spits(captain):
    ships = map(Ship.model_validate, spitter_and_chaser(7))
    result = sim.run(sim.duel(*ships, ruleset="momentum", captains=(captain, "broadside")), n=1000, seed=1)
    assert result.sides.win_rate_low[0] > 0.8


@pytest.mark.parametrize(
    ("ruleset", "captain", "speed", "least"),
    [
        ("momentum", "broadside", 7, 0.95),
        ("momentum", "admiral", 5, 0.95),
        ("station", "admiral", 7, 0.65),  # a ship that wins initiative after losing it moves twice running
        pytest.param("station", "best", 7, 0.6, marks=pytest.mark.slow),
    ],
)
def test_she_keeps_out_of_reach_of_a_captain_as_good_as_her_own(ruleset, captain, speed, least):
    ships = (Ship.model_validate(each | {"scale": "creature"}) for each in spitter_and_chaser(speed))
    duel = sim.duel(*ships, ruleset=ruleset, captains=captain, changes={"rules.repairs": False})
    assert sim.run(duel, n=1000, seed=1).sides.win_rate_low[0] > least


@pytest.mark.slow
def test_a_swifter_creature_looks_ahead_though_she_has_no_greater_range():
    """Closing at once in every stance, she wins 56%."""
    bite = {"name": "Bite", "damage": "10d10 + 5", "to_hit": 8}
    spray = {"name": "Spray", "damage": "9d8", "to_hit": 7, "range": 2}
    keys = {"name": "Slow", "kind": "creature", "siege": True, "ac": 12, "hull": 257, "speed": 5}
    swift = {"name": "Swift", "hull": 367, "speed": 6, "weapon": [bite | {"damage": "8d10 + 5"}, spray | {"reload": 1}]}
    ships = (Ship.model_validate(keys | each) for each in (swift, {"weapon": [bite, spray]}))
    assert sim.run(sim.duel(*ships, captains="best"), n=2000, seed=1).sides.win_rate_low[0] > 0.65
