"""`compare` finds causes that were planted, and gives none to what did not change."""

import re
from itertools import permutations, product

import numpy as np
import pytest

import simulator as sim
from simulator.model.rules.house_rules import RULINGS, UNCLEAR, HouseRules, spelt, values_of
from simulator.studies.compare.rule_words import clause_for
from simulator.studies.compare.shapley import Game
from tests.staging import CASES, SEED, SURE, gun, ship, stage
from tests.terminal import answer, navalsim

pytestmark = pytest.mark.usefixtures("all_orders")

PLANTED = """\
name = "Second"
[rules]
lookout_ac = 2
swim_dc = 10
brace_ac = 5

[[effect]]
name = "Long reach"
on = "attack"
if = ["beyond 30"]
damage = "x3"

[[effect]]
name = "Thick planks"
damage_threshold = "x3"
"""


@pytest.fixture
def planted(file):
    return file("second.toml", PLANTED)


def test_the_planted_cause_comes_first_and_idle_ones_are_nothing(planted):
    duel = sim.duel("Sloop", "Galleon")
    compared = sim.compare(duel, n=4000, seed=SEED, rulesets=("station", planted))
    causes = compared.causes.set_index("name")
    assert list(causes.index[:2]) == ["Thick planks", "lookout_ac"]
    assert set(causes.index[2:]) == {"Long reach", "swim_dc"}
    assert list(causes.delta[2:]) == [0, 0]
    assert "under Second every ship has the effect Thick planks" in compared.verdict

    def score(*changes):
        return sim.run(duel.set(dict(changes)), n=4000, seed=SEED).sides.score[0]

    planks, lookout = ("Galleon.damage_threshold", 9), ("rules.lookout_ac", 2)
    by_hand = (score(planks) - score() + score(planks, lookout) - score(lookout)) / 2
    assert causes.delta_low["Thick planks"] < by_hand < causes.delta_high["Thick planks"] < 0
    assert compared.sides["shift"][0] == pytest.approx(causes.delta.sum())
    assert list(causes.group[:2]) == ["effects and loads", "the crew's jobs"]
    assert compared.nearest["name"] == "Thick planks"


def test_two_changes_that_matter_only_together_have_half_each(file):
    halves = "".join(f'[[effect]]\nname = "{name}"\non = "attack"\ndamage = "x2"\n' for name in ("One", "Other"))
    ships = ship("Red", weapon=[gun("10", to_hit=SURE)]), ship("Blue", (2, 0), hull=30, damage_threshold=30)
    fight = stage("station", *ships, rounds=9)
    compared = sim.compare(fight, n=300, seed=SEED, rulesets=("station", file("both.toml", halves)))
    assert list(compared.causes.delta) == [0.25, 0.25]


def test_shares_drawn_by_lot_add_up_and_their_intervals_hold_the_exact_ones():
    groups, rng = [(0, 1, 2, 3), (4, 5, 6), (7,), (8,)], np.random.default_rng(SEED)
    pulls, held = rng.normal(0, 0.7, 9), []

    def shares(game):
        sets = list(dict.fromkeys(game.sets()))
        values = np.array([1 / (1 + np.exp(-pulls[list(each)].sum())) for each in sets])
        by_order = {
            at: own @ values for at, own in game.weights({each: at for at, each in enumerate(sets)}, values).items()
        }
        return np.array([(by_order[at].mean(), game.margin(by_order[at])) for at in range(9)]).T

    orders = [sum(each, ()) for ordered in permutations(groups) for each in product(*map(permutations, ordered))]
    exact = shares(Game(frozenset(), tuple(groups), tuple(orders), is_exact=True))[0]
    for _ in range(40):
        found, margins = shares(Game.of(frozenset(), groups, 3, rng))
        assert [found[list(group)].sum() for group in groups] == pytest.approx([exact[list(g)].sum() for g in groups])
        held += list(abs(found - exact) <= margins + 1e-12)
    assert np.mean(held) > 0.95 - 2 * (0.05 * 0.95 / len(held)) ** 0.5


def test_between_the_texts_the_groups_add_up_and_the_verdict_keeps_to_one_ship():
    compared = sim.compare(sim.duel("Sloop", "Galleon"), n=2000, seed=SEED)
    sloop, groups = compared.sides.iloc[0], compared.groups.set_index("name").delta
    assert compared.causes.delta.sum() == pytest.approx(sloop["shift"]) == sloop.by_rules + sloop.by_ships
    assert dict(compared.causes.groupby("group").delta.sum()) == pytest.approx(dict(groups))
    assert groups["the ships' own blocks"] == pytest.approx(sloop.by_ships)
    assert {"sailing and turning", "arcs and readied guns", "repairs", "the crew's jobs", "initiative"} < {
        *groups.index
    }
    words = compared.causes.set_index("name").change
    assert words["Sloop.Cannon.damage"] == "4d10 hit points → 2d8 x 5 hit points"
    assert words["Galleon.hull"] == "270 hit points → 400 hit points (80 ship points)"
    assert "Galleon scores" not in compared.verdict
    assert not re.search(r"true|false|→|\w_\w", compared.verdict + " ".join(compared.causes.words))


def test_each_value_of_each_rule_has_words():
    for name in RULINGS:
        values = values_of(name) if name in UNCLEAR else [HouseRules.under("station").value_of(name)]
        assert len({clause_for(name, spelt(value)) for value in values}) == len(values)


def test_a_single_difference_is_the_whole_shift():
    compared = sim.compare(sim.duel("Sloop", "Galleon"), n=500, seed=SEED, rulesets=("station", "shifting_wind"))
    assert list(compared.causes.delta) == [compared.sides["shift"][0]]
    assert "The only difference is that under station the wind holds" in compared.verdict


def test_a_ruleset_against_itself_has_no_cause():
    compared = sim.compare(sim.duel("Sloop", "Brig"), n=300, seed=SEED, rulesets=("station", "station"))
    assert compared.causes.empty
    assert list(compared.sides["shift"]) == [0, 0]
    assert "the same" in compared.verdict


def test_between_the_texts_a_house_rule_is_told_from_movement():
    # A turret with its target astern fires under one ruleset alone.
    ships = ship("Red", weapon=[gun(to_hit=SURE)]), ship("Blue", (0, -3), hull=5)
    causes = sim.compare(stage("station", *ships, rounds=5, rules={"turrets": None}), n=200, seed=SEED).causes
    assert (causes.name[0], causes.delta[0]) == ("turrets", -0.5)
    assert "movement" in set(causes.name)
    assert (causes.delta[1:] == 0).all()


def test_between_the_texts_a_stat_block_value_is_a_cause():
    red = ship("Red", weapon=[gun(to_hit=0)], momentum=0, station={"hull": 15})
    red["ship"]["hull"] = 60
    compared = sim.compare(
        stage("station", red, ship("Blue", (0, 3), hull=60, weapon=[gun(to_hit=0)]), rounds=40), 2000, SEED
    )
    assert compared.causes.name[0] == "Red.hull"
    assert compared.causes.delta_high[0] < -0.4
    assert "Red's hull" in compared.verdict


def test_the_shift_of_still_ships_is_the_known_one():
    still = sim.compare(sim.load_scenario(CASES / "gun_duel.toml"), n=20_000, seed=SEED).sides.iloc[0]
    assert still.shift_low < 0.38850 - 0.49441 < still.shift_high


def test_json_holds_the_causes_largest_first(planted):
    causes = answer("compare", "Sloop", "Galleon", "--rulesets", "station", planted, "-n", 500, "--seed", SEED)[
        "causes"
    ]
    assert [abs(cause["delta"]) for cause in causes] == sorted((abs(cause["delta"]) for cause in causes), reverse=True)
    assert all(cause["delta_ci"][0] <= cause["delta"] <= cause["delta_ci"][1] for cause in causes)
    assert causes[0]["name"] == "Thick planks"


@pytest.mark.slow
def test_a_roster_says_who_gains_and_what_becomes_of_play(planted, file, tmp_path):
    block = '[[ship]]\nname = "{}"\nac = 12\nhull = {}\nspeed = 3\nscale = "ship"\ndamage_threshold = {}\n'
    block += 'weapon = [{{ name = "Gun", damage = "2d8", range = 4, facing = ["port", "starboard"], count = 2 }}]\n'
    roster = file(
        "ships.toml", "".join(block.format(*own) for own in (("Oak", 40, 4), ("Pine", 55, 0), ("Fir", 50, 0)))
    )
    compared = sim.compare(roster=roster, n=1000, seed=SEED, rulesets=("station", planted))
    assert list(compared.sides[compared.sides.shift_low > 0].name) == ["Oak"]
    assert (compared.causes.name[0], compared.causes.side[0]) == ("Thick planks", "Oak")
    assert compared.play.rounds_high[0] < compared.play.rounds_low[1]
    assert all(words in compared.verdict for words in ("Oak", "worth picking", "Stalls", "Comebacks"))
    page = tmp_path / "page.html"
    done = navalsim("compare", "--roster", roster, "--rulesets", "station", planted, "-n", 100, "--report", page)
    assert done.status == 0, done.err
    assert "Thick planks" in page.read_text()


def test_learning_captains_are_compared_too(planted, brief_learning):
    compared = sim.compare(sim.duel("Sloop", "Galleon", captains="best"), 1000, SEED, rulesets=("station", planted))
    assert compared.causes.name[0] == "Thick planks"
    assert compared.causes.delta_high[0] < 0
