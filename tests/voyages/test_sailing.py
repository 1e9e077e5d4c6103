"""What a voyage carries from fight to fight, and what its rests renew (E8)."""

import math
from functools import cache

import pytest

import simulator as sim
from simulator.runs import voyages
from tests.voyages.seas import PLAIN, beast, fight, left, written

SHORT, LONG = {"rest": "short"}, {"rest": "long"}
DUEL = fight([beast("Hero", 3, 0)], [beast("Foe", 1, 4)], max_rounds=200)


def ends(hull, hits=0.5, is_hit=0.7):
    """The chance of winning with each hull, when whoever goes first is drawn once and one hit wins."""

    @cache
    def on_our_turn(hull, left):
        if hull < left:
            return 0.0
        return (hits * (hull == left) + (1 - hits) * is_hit * on_our_turn(hull - 1, left)) / (
            1 - (1 - hits) * (1 - is_hit)
        )

    def on_theirs(left):
        return is_hit * on_our_turn(hull - 1, left) + (1 - is_hit) * on_our_turn(hull, left)

    return {left: (on_our_turn(hull, left) + on_theirs(left)) / 2 for left in range(1, hull + 1)}


def is_near(found, exact, n):
    return abs(found - exact) <= 4 * math.sqrt(exact * (1 - exact) / n)


@pytest.mark.parametrize("mended", [0, 1])
def test_two_fights_in_a_row_have_their_exact_odds(tmp_path, mended):
    n, first = 40_000, ends(3)
    answer = sim.voyage(written(tmp_path, [DUEL, {"repair": mended}, DUEL]), n=n, seed=1)
    reached, hulls = sum(first.values()), {hull: min(hull + mended, 3) for hull in first}
    finished = sum(chance * sum(ends(hulls[hull]).values()) for hull, chance in first.items())
    second = answer.legs.iloc[1]
    assert is_near(answer.finish_rate.value, finished, n)
    assert is_near(second.reached, reached, n)
    assert is_near(second.win_rate, finished / reached, n * reached)
    before = sum(chance * hulls[hull] for hull, chance in first.items()) / reached
    assert second.hull_before == pytest.approx(before, abs=2 * (second.hull_before_high - second.hull_before))
    assert answer.legs.ends_here.sum() + answer.finish_rate.value == pytest.approx(1)


def test_an_upgrade_has_its_exact_gain_on_paired_dice(tmp_path):
    upgrades = [
        {"name": "Aim", "cost": 50, "set": {"Hero": {"Spit": {"to_hit": 2}}}},
        {"name": "Paint", "set": {"Hero.tier": 1}},
    ]
    aim, paint = sim.voyage(written(tmp_path, [DUEL], upgrade=upgrades), n=40_000, seed=1).upgrades.itertuples()
    exact = sum(ends(3, hits=0.6).values()) - sum(ends(3).values())
    assert aim.delta == pytest.approx(exact, abs=aim.delta_high - aim.delta_low)
    assert aim.delta_high - aim.delta_low < 0.007  # apart, two such runs would give 0.011
    assert aim.per_100 == pytest.approx(2 * aim.delta)
    assert (paint.delta_low, paint.delta_high) == (0, 0)


def test_a_voyage_of_one_fight_is_that_fights_run(tmp_path):
    voyage = sim.load_voyage(written(tmp_path, [DUEL]))
    assert sim.voyage(voyage, n=500, seed=3).finish_rate.value == sim.run(voyage.first, n=500, seed=3).sides.win_rate[0]


def gull(*people, **keys):
    return {"name": "Gull", "ac": 10, "hull": 400, "speed": 0, "scale": "creature", "crew": list(people)} | keys


def dart(name, **keys):
    return {"name": name, "to_hit": "always", "damage": "1", "range": 900} | keys


SPELLS = [
    dart("Bolt", damage="5", level=1),
    dart("Ray", damage="4", uses=2, rest="short"),
    dart("Jab", damage="3", uses=2),
]
WIZARD = {"name": "Ann", "player": True, "hp": 30, "slots": [4], "surges": 1, "attack": [*SPELLS, dart("Sling")]}
HULK = beast("Hulk", 60, 0, weapon=[])
LONG_FIGHT = fight([gull(WIZARD)], [HULK], "broadside")


@pytest.mark.parametrize(
    ("rest", "slots", "rays", "jabs", "surges"), [({"repair": 0}, 0, 0, 0, 0), (SHORT, 0, 2, 0, 1), (LONG, 4, 2, 2, 1)]
)
def test_each_rest_renews_what_names_it(tmp_path, rest, slots, rays, jabs, surges):
    found = left(tmp_path, [LONG_FIGHT, rest, LONG_FIGHT], keep_back=False)
    assert [found["Ann", what][1] for what in ("level 1 slots", "Ray", "Jab", "surges")] == [slots, rays, jabs, surges]


def test_the_party_shares_its_spells_among_the_fights_before_a_rest(tmp_path):
    found = left(tmp_path, [LONG_FIGHT, SHORT, LONG_FIGHT, LONG_FIGHT, LONG_FIGHT, LONG, LONG_FIGHT])
    assert found["Ann", "level 1 slots"] == [4, 3, 2, 1, 4]
    assert found["Ann", "Ray"] == [2, 2, 1, 1, 2]


def test_nothing_is_kept_back_in_a_fight_that_is_going_badly(tmp_path):
    battered = fight([gull(WIZARD)], [HULK], "broadside")
    battered["combatant"][0]["hull_now"] = "10%"
    assert left(tmp_path, [battered, LONG_FIGHT])["Ann", "level 1 slots"] == [4, 0]


def with_people(people, ship, **keys):
    first = fight([ship], [beast("Hulk", 1, 0, weapon=[])], "broadside")
    first["combatant"][0] |= {"people": people} | keys
    return first, fight([ship], [HULK], "broadside")


def test_the_dead_stay_dead_and_the_stable_stand_up(tmp_path):
    ship = gull(WIZARD, {"name": "Ben", "player": True}, {"name": "Cat", "player": True}, {"count": 3})
    people = {"Ben": {"status": "stable"}, "Cat": {"status": "dead"}, "Sailor": {"standing": 1}}
    first, later = with_people(people, ship, pushes_left=0, hull_now=123)
    found = left(tmp_path, [first, later, LONG, later])
    assert [found[name, "hit points"][1:] for name in ("Ben", "Cat")] == [[1, 11], [0, 0]]
    assert (found["Sailor", "standing"], found["Gull", "pushes"], found["Gull", "hull"]) == (
        [1] * 3,
        [0, 0, 1],
        [123] * 3,
    )


def test_hit_dice_are_spent_while_none_would_be_wasted(tmp_path):
    ship = gull(WIZARD | {"hit_dice": "9d1", "con_mod": 3})
    first, later = with_people({"Ann": {"hp_now": 7}}, ship)
    found = left(tmp_path, [first, SHORT, later, LONG, later])
    assert (found["Ann", "hit points"], found["Ann", "hit dice"]) == ([7, 27, 30], [9, 4, 9])


def test_a_repair_is_in_the_ships_own_points_and_stops_at_her_hull(tmp_path):
    first, later = with_people({}, gull(WIZARD, scale="ship", hull=40), hull_now=10)
    assert left(tmp_path, [first, {"repair": 7}, later, {"repair": 99}, later])["Gull", "hull"] == [10, 17, 40]


def test_those_of_a_lost_ship_are_picked_up_and_fight_on(tmp_path):
    consort = gull({"count": 2, "attack": [dart("Sling")]}, name="Tern")
    first = fight([gull(WIZARD), consort], [beast("Hulk", 1, 0, weapon=[])], "broadside")
    first["combatant"][0] |= {"status": "sunk", "people": {"Ann": {"status": "overboard"}}}
    later = fight([gull(WIZARD), consort], [HULK], "broadside")
    found = left(tmp_path, [first, later, later], keep_back=False)
    assert (found["Gull", "hull"], found["Ann", "hit points"]) == ([0] * 3, [30] * 3)
    assert found["Ann", "level 1 slots"] == [4, 4, 0]
    alone = sim.voyage(written(tmp_path, [first, LONG_FIGHT]), n=20, seed=1).legs
    assert (alone.win_rate[0], alone.ends_here[0], alone.reached[1]) == (1, 1, 0)


def test_a_ship_that_misses_a_fight_has_each_rest_once(tmp_path):
    first, later = with_people({}, gull(WIZARD), hull_now=10)
    other = fight([gull(WIZARD | {"name": "Ben"}, name="Tern")], [HULK], "broadside")
    assert left(tmp_path, [first, {"repair": 1}, other, {"repair": 2}, later, later])["Gull", "hull"] == [10, 13, 13]


def test_a_draw_is_no_loss(tmp_path):
    drawn = fight([beast("Hero", 3, 0, weapon=[])], [HULK], rules=PLAIN)
    answer = sim.voyage(written(tmp_path, [drawn, DUEL]), n=100, seed=1)
    assert (answer.legs.draw_rate[0], answer.legs.reached[1]) == (1, 1)
    assert "A draw is no loss" in answer.notes[0]


def test_workers_batches_and_other_runs_change_nothing(monkeypatch):
    voyage = sim.load_voyage("examples/game_night/voyage.toml", captains="broadside")
    alone = sim.run(voyage.fights[2], n=100, seed=1, jobs=1).to_dict()
    first = sim.voyage(voyage, n=120, seed=1, jobs=1).to_dict()
    monkeypatch.setattr(voyages, "BATCH", 300)
    assert sim.voyage(voyage, n=120, seed=1, jobs=3).to_dict() == first
    assert sim.run(voyage.fights[2], n=100, seed=1, jobs=1).to_dict() == alone
