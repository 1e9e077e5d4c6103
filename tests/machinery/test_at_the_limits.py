"""Scenarios whose values are drawn from the limits themselves. `.ci/run` plays them again with every index checked."""

import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import simulator as sim
from simulator.core import limits
from simulator.engine.arena import Arena
from tests.random_blocks import block, one_of
from tests.random_scenarios import CAPTAINS, GRIDS, house_rules, load

pytestmark = pytest.mark.slow

FACINGS = ["bow", "starboard", "stern", "port"]
MOST_DICE = f"{limits.DICE}d{limits.DIE_SIDES} + {limits.POINTS}"
MOST_KINDS = " + ".join(f"1d{sides}" for sides in range(2, 2 + limits.DIE_KINDS))

damage = one_of("2d6", MOST_DICE, MOST_KINDS, "0", f"1d4 - {limits.POINTS}")
modifiers = one_of(2, limits.MODIFIER, -limits.MODIFIER)
ranges = one_of(limits.RANGE, limits.RANGE - 3, 128, 1, f"1/{limits.RANGE}", 4)
feet = one_of(limits.RANGE * 50, 20)
gun = block(
    {"name": st.just("Heavy Cannon"), "damage": damage, "range": ranges},
    reload=one_of(1, limits.ROUNDS),
    to_hit=modifiers,
)
armaments = st.one_of(
    gun.map(lambda gun: [gun | {"facing": FACINGS, "count": limits.WEAPONS // 4}]),
    gun.map(lambda gun: [gun | {"name": f"Gun {n}", "facing": FACINGS[n % 4]} for n in range(limits.WEAPONS)]),
    st.tuples(gun, one_of("turret", *FACINGS)).map(lambda drawn: [drawn[0] | {"facing": drawn[1]}]),
    gun.map(lambda gun: [gun | {"facing": FACINGS, "range": limits.RANGE, "min_range": limits.RANGE}]),
)
attacks = block({"damage": damage}, range=feet, uses=one_of(1, limits.POINTS), to_hit=modifiers).map(
    lambda attack: [attack | {"name": f"Attack {n}"} for n in range(limits.SKILLS)]
)
techniques = st.tuples(damage, feet).map(
    lambda drawn: [
        {"name": "Ember", "kind": "infuse", "damage": drawn[0], "targets": limits.HANDS, "disables": True},
        {"name": "Mist", "kind": "barrier", "rank": "new world", "ac_bonus": limits.MODIFIER, "absorbs": drawn[0]},
        *({"name": f"Wind {n}", "kind": "wind", "range": drawn[1], "rounds": limits.ROUNDS} for n in range(6)),
    ]
)
hand = block(
    hp=one_of(1, limits.POINTS), attack=attacks, dex_mod=modifiers, athletics=modifiers, water_vehicles=modifiers
)
hero = st.tuples(hand, techniques, st.booleans()).map(
    lambda drawn: drawn[0] | {"independent": True} | ({"technique": drawn[1]} if drawn[2] else {})
)
crews = st.one_of(
    one_of(6, 1, limits.HANDS),
    st.tuples(hand, hero).map(lambda pair: [pair[0] | {"count": 4}, pair[1] | {"count": 2}]),
    st.tuples(hand, hero).map(lambda pair: [member | {"count": limits.HANDS // 2} for member in pair]),
    st.just([{"name": f"Hand {n}"} for n in range(limits.HANDS)]),
)
body = {
    "ac": one_of(12, 0, 10 * limits.MODIFIER),
    "hull": one_of(limits.POINTS, 50, 1),
    "speed": one_of(limits.SPEED, 0, 4),
}
ships = block(
    body | {"scale": one_of("ship", "creature"), "weapon": armaments, "crew": crews},
    size=one_of("tiny", "gargantuan"),
    length=st.just(3),
    turn_circle=one_of(0, limits.MODIFIER),
    maneuverability=modifiers,
    tier=modifiers,
    con_mod=modifiers,
    damage_threshold=st.just(limits.POINTS),
)
teeth = gun.map(lambda gun: [gun | {"to_hit": 5, "count": limits.WEAPONS}])
creatures = block(body | {"kind": st.just("creature"), "siege": st.just(True), "weapon": teeth})
REEF = [{"at": [x, y], "size": "large"} for x in range(-40, 40, 2) for y in range(-25, 25, 2)]


@st.composite
def extremes(draw):
    designs = [
        design | {"name": f"Ship {n}"}
        for n, design in enumerate(draw(st.lists(ships | creatures, min_size=1, max_size=2)))
    ]
    sides, each = draw(one_of((2, 1), (2, 1), (3, 2), (2, limits.COMBATANTS // 2), (limits.COMBATANTS, 1)))
    captains = draw(st.lists(one_of(*CAPTAINS), min_size=1, max_size=2))
    rules = draw(house_rules) | draw(block(full_speed=st.just("spaces"), ready=st.just(True), deck_gap=feet))
    return {
        "ruleset": draw(one_of(*GRIDS)),
        "max_rounds": 3,
        "distance": draw(one_of(1, 30, 130, limits.RANGE, limits.RANGE + 15, limits.RANGE + 45, limits.COORDINATE)),
        "escape_distance": limits.COORDINATE,
        "rules": rules,
        "ship": designs,
        "obstacle": draw(one_of([], [], REEF)),
        "combatant": [
            {
                "side": f"Side {n}",
                "ship": designs[n % len(designs)]["name"],
                "captain": captains[n % len(captains)],
                "count": each,
            }
            for n in range(sides)
        ],
    }


def keeps_its_books(scenario):
    result = sim.run(scenario, n=2, seed=1, jobs=1)
    ships, designs = result.ships, 2 * scenario.designs
    assert result.tally.refused == 0
    assert ships.hull.between(0, [design.hull for design in designs]).all()
    assert ships.survivors.between(0, [design.hands for design in designs]).all()
    assert ships.damage_dealt.min() >= 0
    return result


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("extremes")


@settings(max_examples=int(os.environ.get("EXTREMES", 12)))
@given(scenario=extremes())
def test_a_fight_at_the_limits_keeps_its_books(scenario, folder):
    assert len(REEF) == limits.OBSTACLES
    keeps_its_books(load(scenario, folder))


def snipers(ruleset, distance, count):
    gun = {"name": "Gun", "damage": "2d6", "range": limits.RANGE, "facing": FACINGS}
    mage = {"independent": True, "technique": [{"name": "Ember", "kind": "infuse", "damage": "1d6"}]}
    ship = {
        "name": "Sniper",
        "ac": 10,
        "hull": 100,
        "speed": limits.SPEED,
        "weapon": [gun],
        "crew": [{"count": 6}, mage],
    }
    sides = [{"side": side, "ship": "Sniper", "count": count} for side in ("Red", "Blue")]
    return {"ruleset": ruleset, "distance": distance, "max_rounds": 4, "ship": [ship], "combatant": sides}


@pytest.mark.parametrize("ruleset", GRIDS)
@pytest.mark.parametrize(("distance", "count"), [(215, 1), (240, 1), (220, 32)])
def test_captains_look_beyond_the_longest_range(folder, ruleset, distance, count):
    assert keeps_its_books(load(snipers(ruleset, distance, count), folder)).ships.shots.sum() > 0


def test_a_gun_is_readied_on_the_side_where_a_far_enemy_lies(folder):
    scenario = snipers("station", 215, 1) | {"max_rounds": 1}
    del scenario["distance"]
    scenario["ship"][0]["crew"] = 3
    scenario["combatant"][0] |= {"at": [0, 0], "heading": 0}
    scenario["combatant"][1] |= {"at": [-215, 108], "heading": 0, "captain": "hold", "anchored": True}
    scenario["ship"].append(scenario["ship"][0] | {"name": "Fort", "speed": 0})
    scenario["combatant"][0] |= {"ship": "Fort", "captain": "broadside"}
    still = load(scenario, folder).set({"Fort.captain.without": "helmsman", "Fort.anchored": True, "wind": 180})
    events = sim.replay(still, 1).events
    assert events.query("event == 'ready'").facing.iloc[0] == "port"


@pytest.mark.skipif(not os.environ.get("NUMBA_BOUNDSCHECK"), reason="only with NUMBA_BOUNDSCHECK=1")
def test_indices_are_being_checked():
    arena = Arena(sim.duel("Sloop", "Brig"))
    arena.plans.captain_plans[0].first_enemy = limits.COMBATANTS
    with pytest.raises(IndexError):
        arena.play(1, 0, 1)
