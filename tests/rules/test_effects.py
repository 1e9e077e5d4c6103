"""Effects, other loads and the shifting wind: X1 to X5."""

from itertools import pairwise

import pytest

from simulator.model.rules.ruleset import Edition
from tests.staging import (
    HOPELESS,
    SURE,
    assert_by_lot,
    assert_rate,
    both_rulesets,
    creature,
    dice,
    effect,
    events,
    faces,
    gun,
    hand,
    logs,
    pick,
    sea,
    ship,
    some,
    stage,
    values,
)


def shooting(ruleset, own=(), theirs=(), at=(0, 2), damage="10", target=None, weapon=None, **setting):
    """Red fires first, once a round, and misses only on a natural 1. Critical hits are off unless asked for."""
    guns = [gun(damage, range=9, **{"to_hit": SURE} | (weapon or {}))]
    red = ship("Red", weapon=guns, effect=own, crew=[hand(count=4, dex_mod=0, initiative=SURE)])
    blue = ship("Blue", at, effect=theirs, **(target or {}))
    return stage(ruleset, red, blue, **{"rules": {"critical_hits": False}} | setting)


def damages(scenario):
    return values(some(events(scenario, 5), "attack", actor="Red", hit=True), "damage")


def acs_by_round(scenario):
    return [shot["ac"] for shot in some(logs(scenario, 1)[0], "attack")]


@both_rulesets
def test_x2_additions_then_multipliers_then_rounding_then_the_threshold(ruleset):
    own = [effect("attack", damage="x0.5"), effect("attack", damage="+5")]
    theirs = [effect("defence", damage="x1.5"), effect("defence", damage="-2")]
    assert damages(shooting(ruleset, own, theirs)) == {9}  # 13 × 0.75, rounded once
    assert damages(shooting(ruleset, own, theirs, target={"damage_threshold": 10, "weapon": [gun("1")]})) == {0}
    assert damages(shooting(ruleset, theirs=[effect("defence", damage="-50")], target={"weapon": [gun("1")]})) == {0}


@both_rulesets
def test_x2_added_dice_double_on_a_critical_hit(ruleset):
    hits = some(events(shooting(ruleset, [effect("attack", damage="+1d6")], rules={}), 200), "attack", hit=True)
    assert {(hit["roll"] == 20, dice(hit, "effect")) for hit in hits} == {(True, "2d6"), (False, "1d6")}
    assert all(hit["damage"] == 10 + sum(faces(hit, "effect")) for hit in hits)


@pytest.mark.parametrize(("ruleset", "by_the_ruleset"), [("station", 5), ("momentum", 1)])
def test_x2_figures_are_in_their_owners_points(ruleset, by_the_ruleset):
    armour = [effect("defence", damage="-1")]
    assert damages(shooting(ruleset, theirs=armour, target={"scale": "ship"})) == {5 / 5}
    assert damages(shooting(ruleset, theirs=armour)) == {9}
    assert damages(shooting(ruleset, effect=armour)) == {9}
    amended = Edition.model_validate({"name": "Armoured", "base": ruleset, "effect": armour})
    assert damages(shooting(ruleset).set({"ruleset": amended})) == {10 - by_the_ruleset}


ASPECTS = {
    "momentum": """
s b b b b b b b s
s s b b b b b s s
s s s b b b s s s
s s s s R s s s s
s s s t t t s s s
s s t t t t t s s
""",
    "station": """
    b
  b   b
s   b   s
  s   s
s   R   s
  s   s
s   t   s
  t   t
    t
""",
}


@both_rulesets
def test_x3_bow_and_stern_reach_45_degrees_with_the_edge(ruleset):
    marked = [
        effect("attack", "into bow", damage="+1"),
        effect("attack", "into side", damage="+2"),
        effect("attack", "into stern", damage="+3"),
    ]
    spaces = sea(ruleset, ASPECTS[ruleset])
    for mark, damage in zip("bst", (11, 12, 13), strict=True):
        for x, y in spaces[mark]:
            assert damages(shooting(ruleset, marked, at=(-x, -y))) == {damage}, (mark, x, y)


@both_rulesets
def test_x3_a_creature_has_no_aspect(ruleset):
    marked = [effect("attack", f"into {end}", damage="+5") for end in ("bow", "side", "stern")]
    assert damages(shooting(ruleset, marked, target={"kind": "creature"})) == {10}


@pytest.mark.parametrize(
    ("conditions", "holds"),
    [
        (["within 2"], True),
        (["within 1"], False),
        (["within 100 ft"], True),
        (["beyond 1"], True),
        (["beyond 2"], False),
        (["upwind"], False),
        (["downwind"], True),
        (["their hull under 50%"], False),
        (["their hull under 51%"], True),
        (["our hull under 100%"], False),
        (["round 1"], True),
        (["round 2"], False),
        (["anchored"], True),
        (["fire"], True),
        (["cold"], False),
        (["within 2", "fire"], True),
        (["within 2", "cold"], False),
    ],
)
def test_an_effect_applies_when_all_its_conditions_hold(conditions, holds):
    keys = {"target": {"hull": 100, "hull_now": 50}, "weapon": {"damage_type": "fire"}, "wind": 0}
    assert damages(shooting("station", [effect("attack", *conditions, damage="x2")], **keys)) == {20 if holds else 10}


def test_our_hull_is_the_owners_on_defence_too():
    hurt = {"hull": 100, "hull_now": 40}
    for whose, damage in (("our", 20), ("their", 10)):
        frail = [effect("defence", f"{whose} hull under 50%", damage="x2")]
        assert damages(shooting("station", theirs=frail, target=hurt)) == {damage}


@both_rulesets
def test_x1_always_is_tested_as_the_ships_own_turn_starts(ruleset):
    # Red fires before Blue's second turn, so only its third shot meets the new AC.
    assert acs_by_round(shooting(ruleset, theirs=[effect("always", "round 2", ac="+3")], rounds=3)) == [10, 10, 13]
    assert acs_by_round(shooting(ruleset, theirs=[effect("always", ac="+3")], rounds=2)) == [13, 13]


@both_rulesets
@pytest.mark.parametrize(("rounds", "acs"), [(1, [10, 10, 10, 10]), (2, [10, 6, 10, 10]), (3, [10, 6, 6, 10])])
def test_x1_what_a_hit_leaves_lasts_to_the_end_of_the_targets_last_turn(ruleset, rounds, acs):
    once = effect("hit", "their hull under 100%", ac="-4", rounds=rounds)
    scenario = shooting(ruleset, [once], rounds=4, target={"hull": 1000})
    # After the first hit the target is immune, so nothing is renewed.
    scenario = scenario.set({"Blue.effect": [effect("defence", "round 2", damage="x0")]})
    log = next(log for log in logs(scenario) if pick(log, "effect"))
    assert [shot["ac"] for shot in pick(log, "attack")] == acs


@both_rulesets
def test_x1_an_effect_in_force_is_renewed_and_not_stacked(ruleset):
    breach = effect("hit", ac="-2", rounds=3)
    assert values(events(shooting(ruleset, [breach], rounds=6)), "ac") - {None} == {10, 8}
    two = [breach | {"name": "One"}, breach | {"name": "Other"}]
    assert values(events(shooting(ruleset, two, rounds=6)), "ac") - {None} == {10, 6}


@both_rulesets
def test_x1_a_hit_that_does_no_damage_leaves_nothing(ruleset):
    lasting = [effect("hit", ac="-2", rounds=3)]
    assert not pick(events(shooting(ruleset, lasting, target={"damage_threshold": 11})), "effect")
    rolls = some(events(shooting(ruleset, [effect("hit", ac="-2", chance=0.3)]), 400), "chance")
    assert_rate((roll["success"] for roll in rolls), 0.3)


@both_rulesets
def test_x4_a_fire_burns_past_the_threshold_until_it_runs_out(ruleset):
    keys = {"target": {"damage_threshold": 8}, "weapon": {"reload": 9}, "rounds": 6}
    scenario = shooting(ruleset, [effect("hit", burn="3", rounds=3)], **keys)
    log = next(log for log in logs(scenario) if pick(log, "effect"))
    assert [(burn["round"], burn["damage"]) for burn in pick(log, "damage", cause="burn")] == [(1, 3), (2, 3), (3, 3)]


@both_rulesets
@pytest.mark.parametrize(("carpentry", "burns"), [(SURE, 1), (HOPELESS, 5)])
def test_x4_a_hand_puts_it_out_with_a_check_at_dc(ruleset, carpentry, burns):
    blue = {"captain": "broadside", "hull": 500, "crew": [hand(count=4, carpentry=carpentry)], "speed": 0}
    keys = {"target": blue, "weapon": {"reload": 9}, "rounds": 5, "rules": {"dc": 14, "repairs": False}}
    scenario = shooting(ruleset, [effect("hit", burn="20", rounds=9)], **keys)
    log = next(log for log in logs(scenario) if pick(log, "effect"))
    assert len(pick(log, "damage", cause="burn")) == burns
    assert values(pick(log, "check", name="douse"), "dc") <= {14}


@both_rulesets
def test_wounds_fall_on_so_many_people_drawn_by_lot(ruleset):
    played = logs(shooting(ruleset, [effect("hit", wounds="3", targets=2)], target={"crew": 4}), 200)
    hurt = [pick(log, "wound") for log in played if pick(log, "wounds")]
    assert {(len(values(wounds, "hand")), *values(wounds, "wound")) for wounds in hurt} == {(2, 3)}
    assert_rate(("Sailor 1" in values(wounds, "hand") for wounds in hurt), 0.5)


@both_rulesets
def test_speed_stops_at_nothing(ruleset):
    runner = {"captain": "random", "anchored": False, "effect": [effect("always", speed="-9")]}
    scenario = stage(ruleset, ship("Red", **runner), ship("Blue", (9, 0), weapon=[gun()]), rounds=4, wind=120)
    moved = [step for step in pick(events(scenario), "step") if (step["x"], step["y"]) != (0, 0)]
    assert values(moved, "cause") <= {"drift"}


@both_rulesets
def test_a_shared_effect_is_every_ships_but_no_creatures_and_yields_to_a_ships_own(ruleset):
    guns = {"weapon": [gun(to_hit=SURE)], "crew": [hand(count=3, dex_mod=0)]}
    own = ship("Own", (2, 0), side="Red", effect=[effect("attack", name="Rage", damage="x3")], **guns)
    cast = (
        ship("Red", **guns),
        own,
        creature(
            "Beast",
            (0, 1),
            side="Red",
            siege=True,
            weapon=[{"name": "Bite", "damage": "10", "range": 4, "to_hit": SURE}],
        ),
        ship("Blue", (0, 3)),
    )
    scenario = stage(
        ruleset, *cast, effect=[effect("attack", name="rage", damage="x2")], rules={"critical_hits": False}
    )
    assert values(some(events(scenario), "attack", hit=True), "actor", "damage") == {
        ("Red", 20),
        ("Own", 30),
        ("Beast", 10),
    }


@both_rulesets
def test_another_load_takes_the_guns_one_shot_and_has_its_own_range_and_reload(ruleset):
    double = {"name": "Double", "damage": "100", "range": 2, "reload": 1}
    for at, fired in (((0, 2), [(1, "Double"), (3, "Double")]), ((0, 3), [(1, "Gun"), (2, "Gun"), (3, "Gun")])):
        shots = pick(logs(shooting(ruleset, at=at, weapon={"shot": [double]}, rounds=3), 1)[0], "attack")
        assert [(shot["round"], shot.get("shot", "Gun")) for shot in shots] == fired


@pytest.mark.parametrize(("weapon", "load"), [({"recharge": 2}, {"reload": 2}), ({"save_dc": 12}, {"to_hit": -5})])
def test_a_load_for_all_is_not_offered_to_a_gun_that_would_escape_its_price(weapon, load):
    guns = [{"name": name, "damage": "1d6", "range": 9, "facing": "port"} for name in ("Plain", "Odd")]
    red = ship("Red", weapon=[guns[0], guns[1] | weapon])
    (plain, odd) = stage("station", red, ship("Blue", (0, 2)), shot=[{"name": "Double"} | load]).designs[0].weapons
    assert ([shot.name for shot in plain.shots], odd.shots) == (["Double"], ())


def test_x5_the_wind_moves_one_face_to_either_side_after_the_first_round():
    played = logs(shooting("station", rounds=5, rules={"wind_shift": 0.3}), 200)
    shifts = [pick(log, "wind") for log in played]
    assert values([shift for each in shifts for shift in each], "round") == {2, 3, 4, 5}
    assert_rate((round_ in values(each, "round") for each in shifts for round_ in range(2, 6)), 0.3)
    winds = ([180] + [shift["wind"] for shift in each] for each in shifts)
    assert_by_lot(((new - old) % 360 for each in winds for old, new in pairwise(each)), {60, 300})
