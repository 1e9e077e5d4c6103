"""Slots, boons, reactions, recharge, saves against weapons and surprise, against odds worked out with icepool."""

import pytest
from icepool import Die, d, d20

import simulator as sim
from tests.odds.test_exact_odds import ROUNDS, assert_follows, attack, chance, last_turn, race, rows_of, saved_for_half
from tests.staging import HOPELESS, SEED, SURE, assert_rate, blow, both_rulesets, creature, gun, hand, ship, stage

N = 20_000
HULL = 1000


def caster(*attacks, **keys):
    crew = [hand(initiative=SURE, attack=list(attacks), **keys)]
    return ship("Red", captain="broadside", speed=0, damage_threshold=HULL, crew=crew)


def eel(**keys):
    return creature("Blue", (1, 0), **{"hull": HULL, "ac": 14, "speed": 0} | keys)


def wyrm(**weapon):
    return creature("Red", captain="broadside", speed=0, weapon=[{"name": "Breath", "range": 4} | weapon])


def lost(scenario):
    return HULL - rows_of(scenario, "Blue", N).hull


@both_rulesets
def test_slots_run_out_and_a_cantrip_takes_over(ruleset):
    bolt, spark = blow("4d6", 5, "Bolt", range=300, level=2), blow("1d4", 5, "Spark", range=300)
    scenario = stage(ruleset, caster(bolt, spark, slots=[4, 2, 1]), eel(), rounds=5)
    assert_follows(lost(scenario), 3 @ attack(5, 14, 4 @ d(6), 8 @ d(6)) + 2 @ attack(5, 14, d(4), 2 @ d(4)))


@both_rulesets
def test_a_boon_for_three_rounds_of_five(ruleset):
    bless = {"dice": "1d4", "rounds": 3, "uses": 1, "action": "bonus"}
    scenario = stage(ruleset, caster(blow("1d8", 2, range=300), boon=[bless]), eel(), rounds=5)
    blessed = d(4).map(lambda more: attack(2 + more, 14, d(8), 2 @ d(8)))
    assert_follows(lost(scenario), 3 @ blessed + 2 @ attack(2, 14, d(8), 2 @ d(8)))


@both_rulesets
@pytest.mark.parametrize("reaction", [{"ac": 5, "uses": 1}, {"halves": True}], ids=["ac", "halves"])
def test_a_reaction_against_two_blows_a_round(ruleset, reaction):
    def struck(wounds, ac, may_react, face):
        if face < 20 and face + 4 < ac:
            return wounds, ac, may_react
        if may_react and "ac" in reaction and face < 20 and face + 4 < 17:
            return wounds, 17, False
        halves = may_react and "halves" in reaction
        damage = 2 @ d(6) if face == 20 else d(6)
        return damage.map(lambda more: (wounds + more // (1 + halves), ac, may_react and not halves))

    state = Die([(0, 12, True)])
    for _ in range(3):
        state = state.map(lambda *held: d20.map(lambda face: struck(*held, face)), star=True, repeat=2)
        state = state.map(lambda wounds, _, may_react: (wounds, 12, may_react or "halves" in reaction), star=True)
    blue = ship("Blue", (2, 0), speed=0, damage_threshold=HULL, crew=[hand(hp=10, ac=12, reaction=[reaction])])
    scenario = stage(ruleset, caster(blow("1d6", 4, range=300), attacks=2), blue, rounds=3)
    assert_rate(rows_of(scenario, "Blue", N).survivors == 0, chance(state.marginals[0] >= 10))


@both_rulesets
@pytest.mark.parametrize("least", [5, 6])
def test_a_recharge(ruleset, least):
    scenario = stage(ruleset, wyrm(damage="1", save_dc=30, recharge=least), eel(), rounds=9)
    assert_follows(lost(scenario), 1 + 8 @ (d(6) >= least))


@both_rulesets
def test_a_creature_saves_against_a_weapon(ruleset):
    scenario = stage(ruleset, wyrm(damage="3d6", save_dc=14, save="con"), eel(con_mod=3, dex_mod=HOPELESS), rounds=3)
    assert_follows(lost(scenario), 3 @ saved_for_half(3, 14, 3 @ d(6)))


@both_rulesets
def test_surprise_costs_one_volley_of_a_race(ruleset):
    def gunboat(name, at, initiative):
        return ship(
            name,
            at,
            hull=12,
            ac=12,
            weapon=[gun("1d6", to_hit=4)],
            crew=[hand(count=3, dex_mod=0, initiative=initiative)],
        )

    scenario = stage(
        ruleset,
        gunboat("Red", (0, 0), SURE) | {"surprised": True},
        gunboat("Blue", (0, 3), 0),
        rounds=ROUNDS,
        rules={"repairs": False},
    )
    shots = [attack(4, 12, d(6), 2 @ d(6))] * ROUNDS
    red_wins, _ = race(last_turn(12, [Die([0]), *shots[1:]]), last_turn(12, shots), red_first=1)
    assert_rate(sim.run(scenario, n=N, seed=SEED, jobs=1).engagements.winner == "Red", red_wins)
