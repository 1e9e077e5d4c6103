"""Hypothesis strategies for whole scenarios, as the plain dicts that a TOML file holds.

Fights start close, on a small crowded sea, with frail people, so that the rare rules come up. A key is often left
out, so that its default is tried too.
"""

import copy
import re

import hypothesis
import tomlkit
from hypothesis import strategies as st

import simulator as sim
from tests.random_blocks import SIZES, block, damage, damage_types, joined, modifiers, named, one_of, sizes, skills
from tests.random_characters import PARTY, WYRM, add_characters
from tests.referee.table.grid import Hexes, Squares

CAPTAINS = ("random", "boarder", "ram", "broadside", "kite", "admiral", "hold")
SIDES = ("Red", "Blue", "Green")
GRIDS = {"momentum": Squares(), "station": Hexes()}


scales = one_of("ship", "creature")

EFFECT_NAMES = ("Rake", "Blaze", "Hamper", "Plate", "Luck")  # few, so that one often meets another of its name
OF_THE_SEA = (
    *("within 2", "beyond 2", "upwind", "downwind", "our hull under 90%", "their hull under 90%", "round 3"),
    *("anchored", "within 200 ft", "beyond 1", "our hull under 50%", "their hull under 50%", "round 1"),
)
OF_A_SHOT = ("into side", "into bow", "into stern", "fire", "poison", "bludgeoning")
steps = one_of("-1", "+1", "x0.5", "x2", "+1d4", "-1d4", 2, "-3", "x1.5", "x0")
points = one_of("+2", "x2", "+1d6", "x0.5", "-1d4", "-3", "x1/3", "+1d4+1", "x1.1", "x0.7", "x0")
OF_A_SHIP = dict.fromkeys(("speed", "turns", "ac", "to_hit"), steps) | {"damage_threshold": points, "repair": points}
TO_A_SHOT = {"damage": points, "to_hit": steps, "edge": one_of("advantage", "disadvantage")}
burns = one_of("1d4", "1d6+1", "2", "1d4-2")


def some_of(changes):
    """A block with one or two of these keys."""
    keys = st.lists(one_of(*changes), min_size=1, max_size=2, unique=True)
    return keys.flatmap(lambda keys: block({key: changes[key] for key in keys}))


def effect(on, changes, *conditions, **optional):
    condition = one_of(*conditions, *OF_THE_SEA)
    when = st.one_of(st.just([]), st.tuples(condition).map(list), st.lists(condition, max_size=2, unique=True))
    return joined(block({"on": st.just(on), "if": when}, scale=scales, **optional), changes)


def on_a_shot(on):
    damage_alone = block({"damage": points})
    return effect(on, some_of(TO_A_SHOT), *OF_A_SHOT) | effect(on, damage_alone, "critical", "fire", *OF_A_SHOT)


def on_a_hit(changes):
    chances = one_of(0.5, "75%", "2/3", 1, 0.9, 0)
    return effect("hit", changes, "critical", *OF_A_SHOT, chance=chances, rounds=one_of(2, 1, 4))


wounds = block({"wounds": one_of("1d6", "2", "1d4-2", "3d6")}, targets=one_of(2, 1, 6), burn=burns)
when_fired = st.one_of(
    on_a_shot("attack"), on_a_hit(some_of(OF_A_SHIP)), on_a_hit(block({"burn": burns}, speed=steps)), on_a_hit(wounds)
)
standing = effect("always", some_of(OF_A_SHIP))
effects = named(
    one_of(standing, when_fired, on_a_shot("defence"), when_fired, standing).flatmap(lambda kind: kind),
    EFFECT_NAMES,
    min_size=1,
)

weapon_options = {
    "count": st.integers(1, 2),
    "min_range": one_of(0, 1, 2, "60 ft"),
    "reload": st.integers(0, 2),
    "damage_type": damage_types,
}
ranges = one_of("medium", "short", "long", 3, "120/480 ft", "100/150 ft", "230 ft")
facings = st.lists(one_of("port", "starboard", "bow", "turret", "stern"), min_size=1, max_size=3, unique=True)
loads = block(
    damage=damage,
    range=ranges,
    to_hit=st.integers(0, 9),
    min_range=one_of(0, 1),
    reload=st.integers(0, 2),
    damage_type=damage_types,
    scale=scales,
    effect=named(when_fired, EFFECT_NAMES, min_size=1),
)
LOAD_NAMES = ("Chain", "Grape", "Hot shot")
GUN_NAMES = ("Cannon", "Heavy Cannon", "Carronade", "Ballista")
guns = block(
    {"damage": damage, "range": ranges, "facing": facings},
    to_hit=st.integers(0, 9),
    kind=one_of("heavy cannon", "cannon", "carronade"),
    **weapon_options,
)
teeth = st.one_of(
    block({"damage": damage, "to_hit": st.integers(0, 9)}, count=st.integers(1, 2), damage_type=damage_types),
    block({"damage": damage, "to_hit": st.integers(0, 9), "range": ranges}, **weapon_options),
)

attacks = block(
    {"to_hit": st.integers(0, 9), "damage": damage},
    range=one_of(120, 30, 20, 300),
    uses=st.integers(1, 3),
    damage_type=damage_types,
)
spells = block(
    {"damage": damage, "save_dc": st.integers(8, 20), "targets": one_of(2, 1, 6)},
    save=one_of("dex", "con", "wis"),
    half=st.booleans(),
    range=one_of(150, 30, 300),
    uses=st.integers(1, 3),
    damage_type=damage_types,
)
heals = block({"amount": one_of("1d8+2", "5", "1d4-2")}, uses=st.integers(1, 3))
technique_options = {"cost": st.integers(0, 3), "rounds": st.integers(1, 3)}
infusions = block(
    {"kind": st.just("infuse"), "damage": damage, "targets": one_of(2, 1, 4, 0), "disables": st.booleans()},
    cost=st.integers(0, 3),
    save_dc=st.integers(8, 20),
    damage_type=damage_types,
)
barriers = block(
    {
        "kind": st.just("barrier"),
        "rank": one_of("new world", "ocean floor", "paradise", "blues"),
        "absorbs": one_of("1d6", "2d4+1", "3"),
    },
    ac_bonus=st.integers(0, 3),
    **technique_options,
)
winds = block({"kind": st.just("wind")}, range=one_of(300, 120, 20), **technique_options)

traits = st.lists(one_of("devil fruit", "flies", "breathes water", "walks on water"), max_size=2, unique=True)
person_options = {
    "officer": st.booleans(),
    "martial": st.booleans(),
    "hp": one_of(3, 1, 8, 30),
    "ac": st.integers(8, 16),
    "size": one_of("small", "medium", "large", "huge"),
    "haki": one_of("1d4", "2d6", "1d6+1"),
    "traits": traits,
    "attack": named(st.one_of(attacks, attacks.map(dict), spells), ("Axe", "Musket", "Hex"), min_size=1),
    "attacks": one_of(2, 1, 3),
    "heal": named(heals, ("Salve", "Prayer")),
    "station": one_of("gunner", "helmsman", "lookout", "rigger", "carpenter"),
    **dict.fromkeys(("str_mod", "dex_mod", "con_mod", "wis_mod", "proficiency", "initiative"), modifiers),
    **dict.fromkeys(("water_vehicles", "perception", "carpentry", "acrobatics", "sleight_of_hand", "medicine"), skills),
    **dict.fromkeys(("persuasion", "intimidation"), skills),
    "athletics": one_of(15, 0, 9, 10, 22),  # swimming away from a wreck takes at least 10
}
sailors = block({"count": one_of(2, 1, 3, 5)}, **person_options)
heroes = block(
    {
        "independent": st.just(True),
        "energy": one_of(6, 2, 12, 0),
        "technique": named(st.one_of(infusions, barriers, winds), ("Ember", "Mist", "Squall")),
    },
    count=st.integers(1, 2),
    player=st.booleans(),
    **person_options,
)
players = block(
    {"player": st.just(True), "heal": named(heals, ("Salve",))},
    **{k: v for k, v in person_options.items() if k != "heal"},
)
crews = st.one_of(
    named(st.one_of(sailors, heroes), ("Sailor", "Mate", "Adept"), min_size=1),
    st.tuples(sailors, heroes).map(lambda pair: [pair[0], {"name": "Adept"} | pair[1]]),
    named(players, ("Ann", "Ben", "Cat"), min_size=2),
    st.integers(1, 8),
)

speeds = one_of(3, 4, 2, 1, 6, 0, 20, "200 ft", "30 ft")
body_options = {"size": sizes, "damage_threshold": one_of(0, 1, 2, 7, 10), "dex_mod": modifiers}


def bodies(hulls):
    return {"ac": st.integers(6, 17), "hull": one_of(*hulls), "speed": speeds}


ships = block(
    bodies((40, 90, 12, 200)) | {"crew": crews, "weapon": named(guns, GUN_NAMES)},
    critical_threshold=one_of(10, 5, 35),
    turn_circle=one_of(0, 1, 2, 3, 5),
    maneuverability=st.integers(-6, 4),
    tier=st.integers(0, 3),
    ram=st.booleans(),
    length=one_of(3, 2, 1),
    str_mod=modifiers,
    con_mod=st.integers(-4, 3),
    momentum=block(ac=st.integers(6, 17)),
    station=block(hull=one_of(8, 25)),
    **body_options,
)
creatures = block(
    bodies((60, 15, 150)) | {"kind": st.just("creature"), "weapon": named(teeth, ("Bite", "Tail"))},
    siege=st.booleans(),
    **body_options,
)

house_rules = block(
    critical_hits=st.booleans(),
    arc=one_of(30, 45, 60, 90, 0, 17, 135, 180),
    turrets=one_of("free", "bow"),
    ready=st.booleans(),
    initiative=one_of("once", "each_round"),
    threshold_equal=one_of("ignored", "damages"),
    same_size_crash=one_of("stops", "shoves"),
    struck_ship=one_of("crashes", "unharmed", "saves"),
    ram_run=st.integers(0, 3),
    repairs=st.booleans(),
    repair_dice=one_of("1d4", "2d6+1", "1"),
    carpenter_limit=st.integers(0, 2),
    dc=st.integers(5, 20),
    pivot_at_rest=st.booleans(),
    full_speed=one_of("spaces", "feet"),
    rigger_bonus=one_of("before_wind", "after_wind"),
    captain_works=st.booleans(),
    ramming=one_of("rams", True, False),
    boarding=one_of(True, True, False),
    launch_target=one_of("hull", "deck"),
    deck_gap=one_of(5, 20, 30),
    drowning=st.booleans(),
)
dcs = one_of(5, 14, 18)
shares = one_of(0.25, 0.75, 1, 0, 0.6, "1/3")
few_dice = one_of("2d4", "1d6+2", "3", "1d4-2", "0")
FIGURES = {
    **dict.fromkeys(("crash_dc", "struck_dc", "carpenter_dc", "helm_dc", "rigger_dc", "morale_dc"), dcs),
    **dict.fromkeys(("landing_dc", "wall_dc", "swing_dc", "swim_dc", "crossing_dc"), dcs),
    **dict.fromkeys(("slowing", "failed_turn", "coasting", "close_hauled", "weighing", "wind_shift"), shares),
    **dict.fromkeys((f"crash_{size}" for size in SIZES if size != "tiny"), few_dice),
    **dict.fromkeys(("morale_dice", "landing_damage", "wall_damage", "swing_damage"), few_dice),
    **dict.fromkeys(("from_rest", "least_move", "helm_rotations", "rigger_hexes"), one_of(2, 0, 3)),
    **dict.fromkeys(("drift_hexes", "drift_rotations", "pushes", "rescues"), one_of(2, 0, 3)),
    **dict.fromkeys(("brace_ac", "lookout_ac"), one_of(4, 0, -1)),
    **dict.fromkeys(("short_range", "medium_range", "long_range"), one_of(3, 5, 2, 8)),
    "ship_point": one_of(3, 1, 10),
    "crash_damage": one_of(0.5, 2, 0, 0.7),
    "run_over_sizes": one_of(1, 3, 6),
    "speeding": one_of(1.5, 3, 1, 1.1),
    "turn_degrees": one_of(90, 360, 0, 100, 720),
    "degrees_per_dc": one_of(5, 45, 7),
    "full_speed_dice": one_of("1d4", "1d4+1", "2", "1d4-2"),
    "full_speed_times": one_of(1, 4, 0),
    "wind_feet": one_of(50, 0, 35),
    "rotations": one_of(3, 1, 0, 8),
    "rotations_per_hex": one_of(2, 3),
    "wall_feet": one_of(25, 5),
    "wall_limit": one_of(2, 0),
    "swing_reach": one_of(6, 1, 0),
}
figures = block(**FIGURES)
settings = block(
    {"ruleset": one_of(*GRIDS), "max_rounds": one_of(10, 15, 6), "distance": one_of(3, 2, 4, 1, 7)},
    rules=house_rules,
    escape_distance=one_of(12, 6, 25),
    wind=one_of("random", 0, 60, 120, 180, 240, 300),
)
encounter_keys = block(
    hull_now=one_of("70%", "90%"),
    arrives=one_of(2, 1, 4),
    surrender_at=one_of("40%", "25%", 3),
    flee_at=one_of("60%", "100%", "90%", 6),
)
spaces = st.tuples(st.integers(-3, 3), st.integers(-3, 3))


@st.composite
def rosters(draw):
    """Every ship states its scale or none does, since a mixture can be ambiguous (B9)."""
    roster = draw(named(st.one_of(ships, ships.map(dict), creatures), ("Gull", "Heron", "Tern"), min_size=1))
    if draw(st.booleans()):
        roster = [s if "kind" in s else s | {"scale": draw(one_of("creature", "ship"))} for s in roster]
    return roster


def scenarios():
    return one_of(without_characters(), with_characters()).flatmap(lambda kind: kind)


def without_characters():
    return one_of(free_for_alls(), free_for_alls(), brawls()).flatmap(lambda kind: kind)


@st.composite
def with_characters(draw):
    scenario = draw(one_of(melees(), without_characters()).flatmap(lambda kind: kind))
    add_characters(draw, scenario)
    return scenario


@st.composite
def melees(draw):
    """Parties who start within reach of each other, so that their skills are used."""
    ships = [HERON, HERON | {"name": "Tern", "weapon": [CANNON | {"shot": [GRAPE], "damage_type": "fire"}]}, WYRM]
    captains = [draw(one_of("boarder", "random", "broadside")) for _ in range(draw(one_of(2, 3)))]
    rules = {"launch_target": draw(one_of("deck", "hull")), "ready": draw(st.booleans())}
    return match(draw(one_of(*GRIDS)), ships[: len(captains)], captains, rules, max_rounds=6, distance=2)


@st.composite
def free_for_alls(draw):
    scenario = draw(settings) | {"ship": draw(rosters())}
    grid, placed = GRIDS[scenario["ruleset"]], draw(st.booleans())
    sides = [*SIDES[:2], *draw(st.lists(one_of(*SIDES), max_size=4))]
    held = set()

    def free_space(heading=0, length=1):
        """Moves a drawn space north until it has room, so that no draw is thrown away."""
        at = draw(spaces)
        while grid.hull(at, heading, length) & held:
            at = grid.ahead(at, 0)
        held.update(grid.hull(at, heading, length))
        return list(at)

    scenario["combatant"] = []
    for side in sides:
        ship, heading = draw(one_of(*scenario["ship"])), draw(one_of(*grid.steps))
        start = {"side": side, "ship": ship["name"], "captain": draw(one_of(*CAPTAINS))}
        if placed:
            start["at"] = free_space(heading, ship.get("length", 1))
        if "kind" not in ship:
            fastest = ship["speed"] if isinstance(ship["speed"], int) else 1
            start |= draw(block(momentum=st.integers(0, fastest), anchored=one_of(False, False, True)))
            if (placed and ship.get("length", 1) > 1) or draw(st.booleans()):
                start["heading"] = heading
        scenario["combatant"].append(start)
    if rocks := draw(st.lists(sizes, max_size=4)):
        scenario["obstacle"] = [{"at": free_space(), "size": size} for size in rocks]
    if draw(one_of(True, True, False)):
        frame_as_encounter(draw, scenario, placed)
        if any(goal["kind"] == "reach" for goal in scenario["goal"]):
            slow_down(scenario)
    if draw(one_of(True, False)):
        change_figures(draw, scenario)
    if draw(st.booleans()):
        add_effects_and_loads(draw, scenario)
        if {start["captain"] for start in scenario["combatant"]} - {"random", "hold"}:
            slow_down(scenario)
    return scenario


@st.composite
def brawls(draw):
    """Ships that are sure to shoot, burn, cast and board, so that effects and figures meet every kind of blow."""
    ships = [copy.deepcopy(ship) for ship in (FIREBRAND, FIREBRAND, DRAKE)[: draw(one_of(3, 2))]]
    captains = [draw(one_of("random", "boarder", "broadside", "admiral", "ram")) for _ in ships]
    scenario = match(draw(one_of(*GRIDS)), ships, captains, draw(house_rules), max_rounds=6, distance=2)
    if draw(st.booleans()):
        change_figures(draw, scenario)
    add_effects_and_loads(draw, scenario)
    for ship in scenario["ship"]:
        ship["effect"] = [*ship.get("effect", ()), *draw(named(on_a_shot("defence"), ("Ward", "Hide"), min_size=1))]
    fires = named(on_a_hit(block({"burn": burns}, repair=points)), ("Pitch", "Sparks"))
    scenario["effect"] = [*scenario.get("effect", ()), *draw(fires)]
    return scenario


def change_figures(draw, scenario):
    scenario["rules"] = scenario.get("rules", {}) | draw(figures)
    if {"rotations", "helm_rotations", "rotations_per_hex"} & set(scenario["rules"]):
        slow_down(scenario)


def slow_down(scenario):
    """For a fast ship that has many turns, effects or a zone to reach, captains take seconds to plan."""
    for ship in scenario["ship"]:
        ship["speed"] = 4 if ship["speed"] in (6, 20) else ship["speed"]
    forget_momentum(scenario)


def forget_momentum(scenario):
    """A stated one is refused if it is above the ship's usual speed."""
    for start in scenario["combatant"]:
        start.pop("momentum", None)


def add_effects_and_loads(draw, scenario):
    forget_momentum(scenario)
    for ship in scenario["ship"]:
        ship |= draw(block(effect=effects))
        for weapon in ship["weapon"]:
            weapon |= draw(block(effect=effects, scale=scales, shot=named(loads, LOAD_NAMES, min_size=1)))
            keep_standing_aims_plain(weapon)
            for shot in weapon.get("shot", ()):
                if "facing" in weapon and draw(one_of(False, False, True)):
                    shot["facing"] = weapon["facing"][:1]
    for_some = block(weapons=st.lists(one_of(*GUN_NAMES), min_size=1, max_size=3, unique=True))
    shared = {"effect": effects, "shot": named(joined(loads, for_some), LOAD_NAMES, min_size=1)}
    scenario |= draw(block(**shared))
    if draw(st.booleans()):
        rules = block(dc=dcs, ship_point=FIGURES["ship_point"], ready=st.booleans(), wind_shift=shares)
        scenario["ruleset"] = draw(block({"base": st.just(scenario["ruleset"])}, rules=rules, **shared))


def keep_standing_aims_plain(weapon):
    """The referee holds a weapon's `always` as the turn starts, so it knows no `to_hit` that is tested at a shot."""
    for effect in weapon.get("effect", ()):
        if effect["on"] == "always" and "to_hit" in effect:
            effect["if"] = []


def frame_as_encounter(draw, scenario, placed):
    cast = scenario["combatant"]
    for start in cast:
        start |= draw(encounter_keys)
        if draw(one_of(False, False, True)):
            start["target"] = draw(one_of(*(other["ship"] for other in cast if other["side"] != start["side"])))
    if placed:
        at = draw(st.tuples(st.integers(-9, 9), one_of(7, -6, 12)))
        scenario["zone"] = [{"name": "Haven", "at": list(at), "radius": draw(one_of(1, 0, 3))}]
    scenario["escape_distance"] = draw(one_of(6, 12, 3))
    scenario["goal"] = []
    for side in draw(st.lists(one_of(*(start["side"] for start in cast)), max_size=3)):
        kind = draw(one_of(*["reach"] * 2 * placed, "capture", "survive", "escape", "sink"))
        about = [start["ship"] for start in cast if (start["side"] != side) == (kind in ("sink", "capture"))]
        ships = st.lists(one_of(*about), min_size=1, max_size=2, unique=True)
        goal = {"side": side, "kind": kind} | draw(block(ships=ships, count=st.just(1), round=one_of(4, 6, 2)))
        scenario["goal"].append({"reach": {"zone": "Haven"}, "survive": {"round": 4}}.get(kind, {}) | goal)


def draw_scenarios(count, seed, kind=scenarios):
    drawn = []

    @hypothesis.seed(seed)
    @hypothesis.settings(
        max_examples=count, database=None, deadline=None, suppress_health_check=list(hypothesis.HealthCheck)
    )
    @hypothesis.given(kind())
    def draw(scenario):
        drawn.append(scenario)

    draw()
    return drawn


# Set pieces, for what a random draw reaches too seldom to rely on.

CANNON = {"name": "Cannon", "damage": "2d6+1", "range": "medium", "facing": ["port", "starboard", "bow"]}
ADEPT = {
    "name": "Adept",
    "count": 2,
    "independent": True,
    "hp": 25,
    "energy": 9,
    "traits": ["flies"],
    "technique": [
        {"name": "Ember", "kind": "infuse", "cost": 1, "damage": "1d6", "targets": 3, "disables": True},
        {"name": "Mist", "kind": "barrier", "cost": 1, "rank": "new world", "ac_bonus": 1, "absorbs": "1d4"},
        {"name": "Squall", "kind": "wind", "cost": 1, "range": 300, "rounds": 2},
    ],
}
GULL = {
    "name": "Gull",
    "ac": 10,
    "hull": 70,
    "speed": 3,
    "critical_threshold": 20,
    "length": 2,
    "weapon": [CANNON],
    "crew": [{"count": 4, "hp": 6, "athletics": 15}, ADEPT],
    "station": {"hull": 25},
}
RACER = {"name": "Racer", "ac": 10, "hull": 150, "speed": 20, "turn_circle": 0, "weapon": [CANNON]}
EEL = {"name": "Eel", "kind": "creature", "size": "small", "ac": 10, "hull": 60, "speed": 2}


def match(ruleset, ships, captains, rules=None, **setting):
    """One side for each ship."""
    combatants = [
        {"side": side, "ship": ship["name"], "captain": captain}
        for side, ship, captain in zip(SIDES, ships, captains, strict=False)
    ]
    roster = list({ship["name"]: ship for ship in ships}.values())
    setting = {"ruleset": ruleset, "distance": 3, "max_rounds": 12} | setting
    return setting | {"rules": rules or {}, "ship": roster, "combatant": combatants}


REEF = [{"at": [x, y], "size": "small"} for x in (-3, 0, 3) for y in (-3, 0, 3)]
FIREBALL = {"name": "Fireball", "damage": "3d6", "save_dc": 13, "targets": 3, "range": 150, "uses": 2}
HERO = {"player": True, "hp": 12, "attacks": 2, "heal": [{"name": "Salve", "amount": "1d8", "uses": 2}]}
LARK = GULL | {
    "name": "Lark",
    "crew": [
        HERO | {"name": "Ann", "station": "lookout"},
        HERO | {"name": "Ben", "station": "helmsman"},
        HERO | {"name": "Cat", "attack": [{}, FIREBALL]},
        HERO | {"name": "Dan", "station": "gunner"},
        HERO | {"name": "Eve", "station": "carpenter"},
    ],
}


def encounter(ruleset, captain):
    """A runner and her escort, a prize-taker who may surrender, and a latecomer who may flee."""
    starts = [
        {"side": "Red", "ship": "Gull", "at": [0, 0], "hull_now": "80%"},
        {"side": "Red", "ship": "Lark", "at": [3, 0]},
        {"side": "Blue", "ship": "Lark", "at": [0, 5], "surrender_at": "40%", "target": "Gull"},
        {"side": "Blue", "ship": "Gull", "at": [3, 8], "arrives": 2, "flee_at": "80%"},
    ]
    goals = [
        {"side": "Red", "kind": "reach", "ships": ["Gull"], "zone": "Haven", "round": 8},
        {"side": "Blue", "kind": "capture", "ships": ["Lark"]},
    ]
    return match(ruleset, [GULL, LARK], [], escape_distance=8) | {
        "combatant": [start | {"captain": captain} for start in starts],
        "zone": [{"name": "Haven", "at": [0, 14], "radius": 1}],
        "goal": goals,
    }


RAKE = {"name": "Rake", "on": "attack", "if": ["into stern"], "damage": "x2"}
BLAZE = {"name": "Blaze", "on": "hit", "chance": 0.5, "burn": "1d4", "rounds": 3}
CHAIN = {"name": "Chain", "range": "short", "effect": [{"name": "Hamper", "on": "hit", "speed": "-1", "rounds": 2}]}
GRAPE = {"name": "Grape", "reload": 1, "effect": [{"name": "Hail", "on": "hit", "wounds": "1d6", "targets": 2}]}
PLATE = {"name": "Plate", "on": "defence", "if": ["into bow"], "damage": "-1d4", "to_hit": "-1"}
GAGE = {"name": "Gage", "if": ["within 2"], "ac": "+1d4", "turns": "+1"}
FIRE_PROOF = {"name": "Fire-proof", "on": "defence", "if": ["fire"], "damage": "x0.5"}
HOT_ADEPT = ADEPT | {
    "technique": [ADEPT["technique"][0] | {"damage_type": "fire"}],
    "attack": [{"name": "Musket", "range": 300, "damage_type": "fire"}, FIREBALL | {"damage_type": "fire"}],
}
PETREL = GULL | {
    "name": "Petrel",
    "weapon": [CANNON | {"shot": [GRAPE]}],
    "effect": [PLATE, GAGE, FIRE_PROOF],
    "crew": [{"count": 6}, HOT_ADEPT],
}
SALAMANDER = EEL | {"name": "Salamander", "effect": [FIRE_PROOF, {"name": "Hide", "on": "defence", "damage": "-1"}]}
FIREBRAND = GULL | {
    "name": "Firebrand",
    "weapon": [CANNON | {"damage_type": "bludgeoning"}],
    "crew": [{"count": 6}, HOT_ADEPT, {"name": "Witch", "attack": [FIREBALL | {"half": False, "uses": 9}]}],
    "station": {"hull": 40},
}
DRAKE = EEL | {"name": "Drake", "hull": 200, "siege": True, "weapon": [{"name": "Bite", "damage": "2d6", "to_hit": 6}]}


def new_edition(base):
    return {"base": base, "rules": {"wind_shift": 0.5}, "effect": [RAKE, BLAZE], "shot": [CHAIN]}


NO_HEALER = LARK | {"crew": [hand | {"heal": []} for hand in LARK["crew"]]}
HERON = GULL | {
    "name": "Heron",
    "weapon": [CANNON, CANNON | {"name": "Mortar", "facing": ["turret"], "save_dc": 12, "recharge": 4}],
    "crew": PARTY,
}


def ambush(ruleset):
    """Two parties of characters, one of them surprised, and a creature with a breath."""
    scenario = match(ruleset, [HERON, HERON, WYRM], ["boarder", "random", "broadside"], distance=2, max_rounds=4)
    scenario["combatant"][0]["surprised"] = True
    return scenario


SET_PIECES = [
    match("momentum", [RACER, RACER], ["admiral", "random"], {"full_speed": "spaces"}, escape_distance=200),
    match("station", [RACER, RACER], ["ram", "random"], escape_distance=200),
    match("momentum", [GULL, GULL, EEL], ["boarder", "random", "ram"], {"launch_target": "hull"}, obstacle=REEF),
    match("momentum", [GULL, GULL], ["broadside", "random"], {"ready": True, "repairs": True}),
    match("station", [GULL, GULL, GULL], ["boarder", "random", "boarder"], distance=2),
    match("station", [GULL, GULL, EEL], ["broadside", "hold", "ram"], obstacle=REEF),
    match("station", [LARK, LARK], ["boarder", "broadside"]),
    match("station", [NO_HEALER, NO_HEALER], ["boarder", "broadside"]),
    encounter("station", "broadside"),
    encounter("momentum", "admiral"),
    match(new_edition("station"), [PETREL, PETREL, SALAMANDER], ["broadside", "random", "ram"], max_rounds=6),
    match(new_edition("momentum"), [PETREL, PETREL, SALAMANDER], ["admiral", "random", "kite"], max_rounds=6),
    ambush("station"),
    ambush("momentum"),
]


def load(scenario, folder):
    """The simulator's reading of a drawn scenario, by way of a file as a user would write it.

    A `ruleset` that is a table becomes a ruleset file. A goal that is refused as one that can never be met is taken
    out of `scenario`.
    """
    path = folder / "scenario.toml"
    in_a_file = {}
    if isinstance(scenario["ruleset"], dict):
        in_a_file = {"ruleset": "edition.toml"}
        (folder / "edition.toml").write_text(tomlkit.dumps(scenario["ruleset"]), encoding="utf-8")
    while True:
        path.write_text(tomlkit.dumps(scenario | in_a_file), encoding="utf-8")
        try:
            return sim.load_scenario(path)
        except sim.InputError as mistake:
            if not (refused := re.search(r"goal (\d+), for", str(mistake))):
                raise
            del scenario["goal"][int(refused[1]) - 1]
