"""Advice, the chances through a fight, the review of a player's choices, the playbook and fights that drag."""

import numpy as np
import pytest

import simulator as sim
from simulator.runs.stepping.helm import Helm, Order
from tests.staging import SURE, assert_mean, both_rulesets, creature, events, gun, hand, pick, ship, stage
from tests.terminal import ROOT, answer, navalsim

MID_FIGHT = ROOT / "examples" / "pirates_round_3.toml"


def last_chance(ruleset, **keys):
    """Red has one turn to sink Blue, which takes a port gun from within two spaces. Then Blue sinks her."""
    red = ship(
        "Red",
        captain="broadside",
        anchored=False,
        momentum=3,
        hull=5,
        weapon=[gun(range=2, facing="port", to_hit=0)],
        **keys,
    )
    blue = ship("Blue", (0, 4), hull=1, ac=11, weapon=[gun(range=30, to_hit=SURE)])
    return stage(
        ruleset,
        red,
        blue,
        rounds=5,
        round=2,
        order=["Red", "Blue"],
        rules={"ready": False, "ramming": False, "struck_ship": "unharmed"},
    )


@both_rulesets
def test_advice_finds_the_one_way_to_win_and_plans_that_differ(ruleset):
    advice = sim.advise(last_chance(ruleset, crew=[hand(count=3, water_vehicles=SURE)]), seed=1, n=2000)
    best = advice.options.iloc[0]
    assert "fire the port Gun at Blue" in best.orders
    assert best.win_rate_high > 0.5 * 0.95 and best.win_rate_low < 0.75
    assert advice.options.orders.nunique() == 3
    assert list(advice.options.win_rate) == sorted(advice.options.win_rate, reverse=True)


def test_a_plan_ends_where_it_says_and_a_creature_has_plans_too():
    serpent = creature(
        "Eel",
        captain="broadside",
        hull=60,
        weapon=[{"name": "Bite", "damage": "2d6", "to_hit": 5, "range": 1}],
        siege=True,
    )
    boat = ship("Boat", (0, 3), hull=8, weapon=[gun("1d8", facing="port")])
    advice = sim.advise(stage("station", serpent, boat, rounds=20, round=2, order=["Eel", "Boat"]), "eel", 200, seed=1)
    assert "use the Bite on Boat" in advice.options.orders[0]
    assert all(f"wim to ({row.x}, {row.y})" in row.orders or "tay" in row.orders for row in advice.options.itertuples())


def test_the_command_gives_the_same_on_any_number_of_workers(tmp_path):
    one, two = (
        answer("advise", MID_FIGHT, "--ship", "Wren", "--seed", 1, "-n", 200, "--jobs", jobs) for jobs in (1, 2)
    )
    assert one == two
    assert [sorted(set(each) & {"orders", "win_rate", "win_rate_ci"}) for each in one["options"]] == [
        ["orders", "win_rate", "win_rate_ci"]
    ] * 3
    assert "Pirate 4 is out of the fight" in navalsim("advise", MID_FIGHT, "--ship", "Pirate 4").err


def coins(**rules):
    ships = (ship(name, (x, 0), hull=1, ac=11, weapon=[gun(to_hit=0)]) for name, x in (("Red", 0), ("Blue", 3)))
    return stage("momentum", *ships, rounds=100, rules={"initiative": "once"} | rules)


@pytest.mark.usefixtures("full_foresight")
def test_chances_are_the_exact_odds_and_the_dice_are_called_luck():
    replay = next(each for number in range(50) if (each := sim.replay(coins(), 1, number)).rounds == 2)
    first = pick(replay.log, "turn")[0]["actor"]
    own = replay.chances[replay.chances.side == first]
    for chance, exact in zip(own.chance, [1 / 2, 2 / 3, 1 / 3, 2 / 3], strict=False):
        assert_mean(chance, exact, 0.5, 1000)
    assert own.chance.iloc[-1] == (replay.winner == first)
    assert list(own.turn) == list(range(len(own)))
    assert len(replay.turning_points) >= 3
    assert set(replay.turning_points.cause) == {"luck"}


def test_chances_are_calibrated():
    duel, said, won = sim.duel("Sloop", "Galleon"), [], []
    for number in range(120):
        replay = sim.replay(duel, 1, number)
        own = replay.chances[replay.chances.side == "Sloop"].chance.to_numpy()[:-1]
        said.append(own[number % len(own)])
        won.append(replay.winner == "Sloop")
    said, won = np.array(said), np.array(won)
    for part in (said < 0.5, said >= 0.5):
        assert_mean(won[part].mean(), said[part].mean(), np.sqrt((said * (1 - said))[part].mean()) + 0.05, part.sum())


@pytest.mark.usefixtures("full_foresight")
@both_rulesets
def test_a_blunder_is_found_by_the_review_and_called_a_choice(ruleset):
    fight = sim.Fight(last_chance(ruleset, crew=[hand(count=3, water_vehicles=SURE)]), seed=1, outside="Red")
    while fight.moment != "choose_move":
        fight.choose(fight.suggestion)
    away = max(fight.reachable, key=lambda pose: fight.distance(pose, (0, 4)))
    fight.steer_to(away)
    replay = fight.play().replay()
    assert fight.ships["Red"][3:6] == away
    (choice,) = replay.review.itertuples()
    assert choice.chosen.startswith(f"Sail to {away[:2]}")
    assert choice.change_high < -0.4
    assert list(replay.turning_points.cause) == ["choice"]
    assert "The choices that cost most" in str(replay)


@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize(("name", "ruleset"), [("pirates", "momentum"), ("monster_hunt", "station")])
def test_a_player_can_sail_any_side_to_the_end_and_take_each_order_back(name, ruleset, by_hand):
    scenario = sim.load_scenario(ROOT / "examples" / f"{name}.toml", ruleset=ruleset).set({"max_rounds": 4})
    for side in scenario.sides:
        helm, lots = Helm(scenario, 1, side, by_hand), np.random.default_rng(1)
        first = helm.asked()
        while not helm.fight.is_over:
            asked = helm.asked()
            orders = [
                Order(kind="move", pose=each["pose"])
                for each in asked["courses"][:: max(len(asked["courses"]) // 3, 1)]
            ]
            orders += [Order(kind="option", words=each["words"]) for each in asked["options"]]
            orders += [Order(kind="mate"), *[Order(kind="sail")] * asked["may_sail"]]
            helm.give(orders[lots.integers(len(orders))])
        assert helm.fight.replay().review.change.abs().max() <= 1
        while helm.orders:
            helm.take_back()
        assert helm.asked() == first


@pytest.mark.usefixtures("full_foresight")
def test_the_playbook_keeps_what_matters_and_tells_a_brawler_to_close():
    crew = [hand(count=5)]
    brawler = ship(
        "Brawler",
        captain="broadside",
        anchored=False,
        hull=90,
        speed=6,
        crew=crew,
        weapon=[gun("6d6", 1, ["port", "starboard"])],
    )
    sniper = ship(
        "Sniper",
        (0, 8),
        captain="kite",
        anchored=False,
        hull=110,
        speed=3,
        crew=crew,
        weapon=[gun("2d6", 6, ["port", "starboard"], count=2)],
    )
    result = sim.run(stage("station", brawler, sniper, rounds=40, rules={"repairs": False}), n=1000, seed=1)
    assert result.playbook["Brawler"].startswith("Fight alongside: hanging further back costs")
    for habit in result.habits.itertuples():
        assert (habit.advice.lower() in result.playbook[habit.side].lower()) <= (
            habit.habit[-4:] in ("back", "r in") or habit.matters
        )
    assert not result.habits.matters.all()
    assert result.to_dict()["playbook"] == result.playbook
    assert "Fight alongside" in result.to_text(details=True)


@pytest.mark.usefixtures("brief_learning")
@pytest.mark.parametrize("level", ["novice", "veteran", "best"])
def test_going_without_boarding_and_breaking_off_is_obeyed_at_every_level(level):
    duel = sim.duel("Corsair", "Sloop", captains=[level], changes={"distance": 2})
    plain = duel.set({f"{side}.captain.without": "boarding, breaking off" for side in duel.sides})
    stances = sim.run(plain, n=300, seed=1).phases
    assert not {"breaking off", "lying off", "laying alongside", "edging in"} & set(stances.phase[stances.turns > 0])
    assert not pick(events(plain), "cross")


@pytest.mark.slow
def test_skilled_play_that_drags_is_a_finding_with_the_rule_that_ends_it():
    duel = sim.duel("Sloop", "Galleon", captains=["best"])
    result = sim.run(duel, n=2000, seed=1)
    assert result.dragging in result.notes
    rule, value = result.dragging.partition("The house rule ")[2].split()[:3:2]
    mended = sim.run(duel.learned_from(duel).set({f"rules.{rule}": value}), n=2000, seed=2)
    assert mended.rounds["mean"].high < result.rounds["mean"].low
    assert not mended.dragging
