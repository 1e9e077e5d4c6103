"""Reading a ship's weapons, their other loads, and the effects that it carries (B3, B9, P3)."""

from tests.referee.effects import overlay, point_of, read_effects, split, those_on
from tests.referee.table.dice import Dice
from tests.referee.table.distances import least_range, normal_and_long
from tests.referee.table.pieces import HARMLESS_TO_HULLS, SIZES, Gun, Load

PASSENGERS = {"heavy cannon": "large", "cannon": "medium", "carronade": "small"}  # the longer name is tried first


def arm(ship, fight, edition, scenario):
    rules = fight.rules
    # Each, with the point in which its effects are written.
    givers = [] if ship.creature else [(edition, rules.ship_point if fight.station else 1), (scenario, ship.point)]
    general = []
    for block, point in [*givers, (vars(ship.sheet), ship.point)]:
        general = overlay(general, read_effects(block, rules, point))
    parts = [split(read_effects(weapon, rules, ship.point)) for weapon in ship.sheet.weapon]
    carried = [effect for of_the_ship, _ in parts for effect in of_the_ship]
    general = overlay(general, [effect for at, effect in enumerate(carried) if effect not in carried[:at]])
    ship.effects = those_on(general, "always", "defence")
    for weapon, (_, own) in zip(ship.sheet.weapon, parts, strict=True):
        effects = overlay(those_on(general, "attack", "hit"), own)
        loads = [read_load(None, weapon, ship, effects, rules)]
        for shot, point in shots_for(weapon, [*givers, (weapon, ship.point)]):
            loads.append(
                read_load(shot["name"], weapon | shot, ship, overlay(effects, read_effects(shot, rules, point)), rules)
            )
        for load in loads:
            load.hurts_hulls &= fight.station or ship.sheet.siege or not ship.creature
        ship.guns += mount(weapon, loads)


def shots_for(weapon, givers):
    """A later giver's load takes the place of one of its name."""
    shots = {shot["name"]: (shot, point) for block, point in givers for shot in block.get("shot", ())}
    return [(shot, point) for shot, point in shots.values() if is_offered(shot, weapon)]


def is_offered(shot, weapon):
    clashes = ("recharge" in weapon and shot.get("reload")) or ("save_dc" in weapon and "to_hit" in shot)
    return weapon["name"] in shot.get("weapons", [weapon["name"]]) and not clashes


def read_load(name, keys, ship, effects, rules):
    normal, long = normal_and_long(keys.get("range", 1), rules)
    facings = keys.get("facing", [None])
    return Load(
        name=name,
        facings=[facings] if isinstance(facings, str) else facings,
        damage=Dice.read(keys["damage"]),
        point=point_of(keys, rules, ship.point),
        damage_type=keys.get("damage_type"),
        hurts_hulls=keys.get("damage_type") not in HARMLESS_TO_HULLS,
        to_hit=keys.get("to_hit"),
        min_range=least_range(keys.get("min_range", 0)),
        normal_range=normal,
        long_range=long,
        reload=keys.get("reload", 0),
        recharge=int(str(keys["recharge"])[0]) if "recharge" in keys else None,
        save_dc=keys.get("save_dc"),
        save=keys.get("save", "dex"),
        effects=effects,
    )


def mount(weapon, loads):
    kind = weapon.get("kind") or next((kind for kind in PASSENGERS if kind in weapon["name"].lower()), None)
    passenger = SIZES.index(PASSENGERS[kind]) if kind else None
    return [
        Gun(weapon["name"], facing, {load.name: load for load in loads if facing in load.facings}, passenger)
        for facing in loads[0].facings
        for _ in range(weapon.get("count", 1))
    ]
