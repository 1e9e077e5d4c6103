"""Ship designs drawn by lot, over the ranges that designers use."""

import random

import simulator as sim
from simulator.model.ship import Ship
from strategies.doctrine import built_in_doctrines


def random_design(seed):
    return Ship.model_validate(_plain(random.Random(seed), seed))


def _plain(lots, seed):
    def weapon(name, facing, count):
        keys = {"name": name, "facing": facing, "count": count, "range": lots.choice([2, 3, 4, 4, 5, 6, "4/8"])}
        return keys | {"damage": f"{lots.randint(1, 3)}d{lots.choice([6, 8, 10])}", "reload": int(lots.random() < 0.1)}

    weapons = [weapon("Gun", ["port", "starboard"], lots.randint(1, 4))]
    if lots.random() < 0.5:
        weapons.append(weapon("Chaser", lots.choice(["bow", "bow", "stern", "turret"]), lots.randint(1, 2)))
    return {
        "name": f"Design {seed}",
        "ac": lots.randint(12, 17),
        "hull": lots.randint(40, 110),
        "speed": lots.randint(2, 7),
        "size": lots.choice(["large", "huge", "huge", "gargantuan"]),
        "length": lots.randint(1, 3),
        "damage_threshold": lots.choice([0, 0, 0, 3, 5]),
        "critical_threshold": lots.choice([0, 5, 10]),
        "turn_circle": lots.randint(1, 4),
        "maneuverability": lots.randint(-1, 3),
        "str_mod": lots.randint(0, 6),
        "dex_mod": lots.randint(-2, 3),
        "crew": lots.randint(4, 9),
        "scale": "ship",
        "weapon": weapons,
    }


def _mortars(lots, keys):
    mortar = {"name": "Mortar", "damage": f"{lots.randint(3, 5)}d8", "facing": "turret", "count": 2, "reload": 1}
    reach = {"range": lots.choice(["6/9", "7/10", 8]), "min_range": lots.randint(0, 3)}
    return keys | {"speed": min(keys["speed"], 5), "weapon": [mortar | reach, keys["weapon"][0] | {"range": 2}]}


def _rammer(lots, keys):
    gun = keys["weapon"][0] | {"facing": "bow", "count": 2, "damage": "2d6"}
    return keys | {"ram": True, "size": "gargantuan", "str_mod": lots.randint(4, 7), "weapon": [gun]}


def _boarders(lots, keys):
    cutlass = {"name": "Cutlass", "to_hit": lots.randint(3, 6), "damage": f"1d8 + {lots.randint(1, 4)}"}
    marines = {"name": "Marine", "count": lots.randint(2, 6), "hp": lots.randint(11, 25), "ac": 14, "athletics": 5}
    return keys | {"crew": [{"name": "Sailor", "count": 4}, marines | {"independent": True, "attack": [cutlass]}]}


def _heroes(lots, keys):
    blade = {"name": "Blade", "to_hit": 7, "damage": f"{lots.randint(1, 4)}d8 + 4"}
    bolt = {"name": "Bolt", "to_hit": 7, "damage": f"{lots.randint(2, 6)}d8", "range": lots.choice([60, 120, 300])}
    hero = {"count": 2, "hp": lots.randint(30, 65), "ac": lots.randint(13, 18), "dex_mod": lots.randint(1, 4)}
    mages = hero | {"name": "Mage", "attack": [blade | {"damage": "1d6"}, bolt | lots.choice([{}, {"uses": 3}])]}
    return keys | {"crew": [hero | {"name": "Fighter", "count": lots.randint(2, 3), "attack": [blade]}, mages]}


def _adepts(lots, keys):
    techniques = [
        {"name": "Flame", "kind": "infuse", "cost": 3, "damage": "4d6", "save_dc": 14, "targets": 1},
        {"name": "Veil", "kind": "barrier", "cost": 4, "rank": "new world", "ac_bonus": 2, "rounds": 2},
        {"name": "Gust", "kind": "wind", "cost": 2, "rounds": 2, "range": lots.choice([0, 220])},
    ]
    adept = {"name": "Adept", "independent": True, "hp": 18, "energy": 9, "technique": lots.sample(techniques, 2)}
    return keys | {"crew": [adept | {"count": lots.randint(1, 2)}, {"name": "Sailor", "count": 5}][::-1]}


def _creature(lots, keys):
    bite = {"name": "Bite", "damage": f"{lots.randint(6, 12)}d10 + 5", "to_hit": 8}
    spray = {"name": "Spray", "damage": "9d8", "to_hit": 7, "range": lots.randint(2, 4), "reload": lots.randint(0, 2)}
    kept = {key: keys[key] for key in ("name", "ac", "size", "str_mod", "dex_mod")}
    own = {"kind": "creature", "siege": True, "hull": 5 * keys["hull"], "speed": lots.randint(3, 8)}
    return kept | own | {"weapon": [bite, spray]}


KINDS = (None, None, None, _mortars, _rammer, _boarders, _heroes, _adepts, _creature)


def varied_design(seed):
    """Gun ships, mortars, rams, boarders, strong crews, adepts and creatures. Seeds in a row give each kind in turn."""
    lots, kind = random.Random(seed), KINDS[seed % len(KINDS)]
    keys = _plain(lots, seed)
    return Ship.model_validate(kind(lots, keys) if kind else keys)


def close_duel(seed, ruleset):
    """Two varied designs, with hulls such that neither is hopeless under `admiral`. Lopsided fights test little."""
    duel = sim.duel(
        varied_design(seed), varied_design(random.Random(seed).randrange(10**6)), ruleset=ruleset, captains=["admiral"]
    )
    for _ in range(3):
        lead = sim.run(duel, n=300, seed=1, jobs=1).sides.score[0] - 0.5
        if abs(lead) > 0.2:
            hulls = zip(duel.designs, (0.5**lead, 2**lead), strict=True)
            duel = duel.set({f"{design.name}.hull": round(design.hull * factor) for design, factor in hulls})
    return duel.with_captains(dict.fromkeys(duel.sides, built_in_doctrines()["best"]))
