"""The cases in tests/cases, and mistakes that other combat simulators have shipped."""

from itertools import combinations_with_replacement

import pytest

import simulator as sim
from simulator.core.rulebook import chance_of_at_least
from simulator.model.dice import Dice, Term
from simulator.model.odds.combat import Odds
from simulator.model.odds.dice import ADVANTAGE
from tests.staging import (
    CASES,
    HOPELESS,
    SEED,
    SURE,
    actions,
    assert_mean,
    assert_rate,
    both_rulesets,
    bystander,
    dice,
    events,
    faces,
    gun,
    hand,
    logs,
    pick,
    ship,
    some,
    stage,
    values,
)

FACINGS = ["bow", "starboard", "stern", "port"]


def stock_duel(ruleset="station"):
    return sim.duel("Sloop", "Galleon", ruleset=ruleset)


@pytest.mark.parametrize(
    ("ruleset", "red_wins", "rounds"), [("station", 0.38850, 5.0072), ("momentum", 0.49441, 4.9222)]
)
def test_the_gun_duel_has_its_exact_odds(ruleset, red_wins, rounds):
    rows = sim.run(
        sim.load_scenario(CASES / "gun_duel.toml", ruleset=ruleset), n=100_000, seed=SEED, jobs=1
    ).engagements
    assert_rate(rows.winner == "Red", red_wins)
    assert_mean(rows.rounds.mean(), rounds, rows.rounds.std(), len(rows))


@both_rulesets
def test_the_published_hulls_all_fight_each_other(ruleset):
    roster = sim.load_roster(CASES / "srd_ships.toml")
    assert [ship.hands for ship in roster.values()] == [1, 40, 20, 60, 80]
    for pair in combinations_with_replacement(roster, 2):
        rows = sim.run(sim.duel(*pair, ruleset=ruleset, roster=roster), n=5, seed=SEED, jobs=1).ships
        assert len(rows) == 10 and rows.turns.sum() > 0 and (rows.hull >= 0).all()
        assert rows[rows.name.str.contains("Longship")].shots.sum() == 0


@both_rulesets
def test_a_ship_sailed_alone_both_steers_and_shoots(ruleset):
    log = events(sim.duel("SRD Keelboat", "SRD Keelboat", ruleset=ruleset, roster=CASES / "srd_ships.toml"), 5)
    assert values(actions(log, "SRD Keelboat 1"), "event") >= {"steer", "attack"}


@both_rulesets
def test_the_trial_ships_and_the_benchmark_duel_are_fought_to_an_end(ruleset):
    trials = list(sim.load_roster(CASES / "captain_trials.toml").values())
    benchmark = sim.load_scenario(CASES / "benchmark_duel.toml", ruleset=ruleset)
    for scenario in (benchmark, sim.duel(trials[0], trials[-1], ruleset=ruleset)):
        assert sim.run(scenario, n=100, seed=SEED, jobs=1).sides.wins.sum() > 0


@both_rulesets
@pytest.mark.parametrize(("rule", "through"), [(None, [0, 20, 21]), ("ignored", [0, 0, 21])])
def test_hits_of_19_20_and_21_on_a_threshold_of_20(ruleset, rule, through):
    red = ship("Red", crew=[hand(count=5, dex_mod=0)], weapon=[gun(hit, name=hit) for hit in ("19", "20", "21")])
    log = events(stage(ruleset, red, ship("Blue", (2, 0), damage_threshold=20), rules={"threshold_equal": rule}))
    assert values(pick(log, "attack", hit=True), "weapon", "damage") == set(
        zip(("19", "20", "21"), through, strict=True)
    )


@pytest.mark.parametrize(
    ("threshold", "rule", "mean"), [(0, None, 10.725), (20, None, 5.1335), (20, "ignored", 4.4296)]
)
def test_the_mean_of_plus_6_for_3d10_against_ac_15(threshold, rule, mean):
    ships = ship("Red", weapon=[gun("3d10", to_hit=6)]), ship("Blue", (2, 0), ac=15, damage_threshold=threshold)
    scenario = stage("station", *ships, rules={"threshold_equal": rule})
    taken = sim.run(scenario, n=100_000, seed=SEED, jobs=1).ships.query("name == 'Blue'").damage_taken
    assert_mean(taken.mean(), mean, taken.std(), len(taken))

    red, blue = scenario.designs
    assert Odds("station", scenario.rules).shot(red, red.weapons[0], red.crew[0], blue) == pytest.approx(mean, abs=5e-5)


def test_a_natural_20_with_advantage():
    red = ship("Red", captain="random", speed=0, crew=200, weapon=[gun("0", count=200)])
    log = events(stage("station", red, ship("Blue", (3, 0), weapon=[gun("0")], crew=1), bystander(), rounds=20), 10)
    rolls = [shot["roll"] for shot in pick(log, "attack", edge="advantage")]
    assert len(rolls) > 3000
    assert_rate((roll == 20 for roll in rolls), 0.0975)
    assert chance_of_at_least(20, ADVANTAGE) == pytest.approx(0.0975)


@both_rulesets
def test_when_the_first_gun_sinks_the_target_the_others_hold_their_fire(ruleset):
    red = ship("Red", weapon=[gun(count=4)])
    played = logs(stage(ruleset, red, ship("Blue", (2, 0), hull=1), bystander(), rounds=2))
    assert {len(pick(log, "attack")) for log in played if some(log, "attack")[0]["hit"]} == {1}


@pytest.mark.parametrize(
    ("ruleset", "arc"), [("momentum", 90), ("momentum", 45), ("station", 45), ("station", 30), ("station", 60)]
)
def test_the_same_weapons_bear_in_a_rotated_or_mirrored_position(ruleset, arc):
    hexes = ruleset == "station"

    def bearing(at, heading):
        red = ship("Red", heading=heading % 360, weapon=[gun(facing=FACINGS)])
        return values(pick(events(stage(ruleset, red, ship("Blue", at), rules={"arc": arc}), 1), "attack"), "facing")

    seen, swap = set(), {"port": "starboard", "starboard": "port"}
    for heading in (0,) if hexes else (0, 45):
        for x, y in [(0, 2), (1, 1), (1, 2), (2, 0), (2, -1), (1, -2), (1, -1), (0, -1)]:
            facings = bearing((x, y), heading)
            seen |= facings
            assert bearing((-x, x + y) if hexes else (-x, y), -heading) == {swap.get(f, f) for f in facings}
            for turned in range(60, 360, 60) if hexes else range(90, 360, 90):
                x, y = (x + y, -x) if hexes else (y, -x)
                assert bearing((x, y), heading + turned) == facings
    assert seen >= {"bow", "starboard", "stern"}


@both_rulesets
@pytest.mark.parametrize("captain", ["broadside", "ram", "kite", "boarder", "admiral", "random", "hold"])
def test_a_ship_is_level_with_its_twin(ruleset, captain):
    scenario = sim.duel("Corsair", "Corsair", ruleset=ruleset, captains=captain).set({"distance": 3})
    first, second = sim.run(scenario, n=3000, seed=SEED, jobs=1).sides.wins
    assert_rate([True] * first + [False] * second, 0.5)


@both_rulesets
@pytest.mark.parametrize("change", [{"Sloop.cost": 1}, {"rules.critical_hits": True}, {"Sloop.Sailor.con_mod": 5}])
def test_a_variant_that_changes_nothing_differs_by_exactly_0(ruleset, change):
    usual, variant = (
        sim.run(s, n=300, seed=SEED, jobs=1) for s in (stock_duel(ruleset), stock_duel(ruleset).set(change))
    )
    assert usual.ships.equals(variant.ships) and usual.engagements.equals(variant.engagements)


def test_seeds_1_and_2_share_no_engagement_even_shifted():
    # A hit of 1000d100 is all but a fingerprint, and four ships' worth of them leaves no room for chance.
    ships = [ship(name, (x, 0), hull=10**6, weapon=[gun("1000d100", to_hit=SURE)]) for x, name in enumerate("ABCD")]
    prints = []
    for seed in (1, 2):
        hulls = sim.run(stage("station", *ships, rounds=2), n=2000, seed=seed, jobs=1).ships.hull
        prints += map(tuple, hulls.to_numpy().reshape(-1, 4))
    assert len(set(prints)) == 4000


@both_rulesets
def test_one_worker_and_two_give_identical_rows(ruleset):
    one, two = (sim.run(stock_duel(ruleset), n=1001, seed=SEED, jobs=jobs) for jobs in (1, 2))
    assert one.engagements.equals(two.engagements) and one.ships.equals(two.ships)
    assert one.to_dict() == two.to_dict()


def test_no_loss_in_10_000_still_has_an_upper_bound():
    scenario = stage("station", ship("Red", weapon=[gun(count=4)]), ship("Blue", (2, 0), hull=1), rounds=50)
    red, blue = sim.run(scenario, n=10_000, seed=SEED, jobs=1).to_dict()["sides"]
    assert (red["wins"], blue["wins"]) == (10_000, 0)
    assert blue["win_rate_ci"][0] == 0 and 0.0002 < blue["win_rate_ci"][1] < 0.0005
    assert red["win_rate_ci"][0] < 1


@both_rulesets
def test_ships_that_cannot_hurt_each_other_draw_at_once_and_say_why(ruleset):
    block = {"captain": "broadside", "damage_threshold": 500, "weapon": [gun()], "crew": [hand(attack=[])]}
    result = sim.run(stage(ruleset, ship("Red", **block), ship("Blue", (2, 0), **block), rounds=1000), n=100, seed=SEED)
    assert result.to_dict()["endings"] == {"stalemate": 100}
    assert result.engagements.winner.isna().all() and (result.engagements.rounds == 0).all()
    assert "hurt" in result.verdict and any("threshold" in note for note in result.notes)


def test_a_long_tail_shows_in_the_median_and_90th_percentile():
    # Only a 20 hits, so the fight outlasts round n with chance 0.95^n: 0.513 at 13, and 0.1047 at 44.
    scenario = stage("station", ship("Red", weapon=[gun(to_hit=HOPELESS)]), ship("Blue", (2, 0), hull=1), rounds=1000)
    rounds = sim.run(scenario, n=100_000, seed=SEED, jobs=1).to_dict()["rounds"]
    assert_mean(rounds["mean"], 20, 380**0.5, 100_000)
    assert rounds["median"] == 14 and rounds["p90"] in (45, 46)


@pytest.mark.parametrize(
    ("written", "rolled", "flat"),
    [("1d8-1", "1d8", -1), ("1d8 − 1", "1d8", -1), ("1D8 – 1", "1d8", -1), ("d8", "1d8", 0), ("7", "", 7)],
)
def test_dice_are_read_as_players_write_them(written, rolled, flat):
    assert Dice.parse(written) == Dice((Term(1, 8),) if rolled else (), flat)
    scenario = stage(
        "station", ship("Red", weapon=[gun(written)]), ship("Blue", (2, 0)), rules={"critical_hits": False}
    )
    hits = some(events(scenario), "attack", hit=True)
    assert {(dice(hit), hit["damage"] - sum(faces(hit))) for hit in hits} == {(rolled, flat)}
