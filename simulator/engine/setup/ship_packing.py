"""Packs one ship and its guns into records."""

from itertools import accumulate
from typing import Any

from simulator.core.grid import ALL_ROUND
from simulator.core.jit.records import NOBODY, fill
from simulator.engine.setup.effect_packing import pack_dice, rows_on
from simulator.engine.state import fixed
from simulator.engine.state.fixed import OPEN, UNTIL_RECHARGED, Source
from simulator.model.combatant import Combatant
from simulator.model.conditions import sign_of
from simulator.model.fields import SIZES
from simulator.model.numbering import Mounting, batteries_of, mounts_of, sources_of, techniques_of
from simulator.model.odds.combat import Odds
from simulator.model.people.crew import save_bonus
from simulator.model.people.skills import ABILITIES
from simulator.model.scenario import Scenario
from simulator.model.ship import Design
from simulator.model.weapon import FACINGS


def longest_range(design: Design) -> int:
    return max((load.reach.long for load in design.loads if load.count), default=0)


def battery_fields(scenario: Scenario, design: Design, battery: Mounting) -> dict[str, Any]:
    """Returns the fields of a battery that the world and the summary both hold."""
    load, facing = battery.load, battery.facing
    in_bow = facing == "turret" and scenario.rules.turrets == "bow" and not design.is_creature
    passenger = None if design.is_creature or not scenario.rules.boarding else battery.weapon.largest_passenger
    return {
        "mount": battery.mount,
        "facing": FACINGS.index("bow") if in_bow else ALL_ROUND if facing == "turret" else FACINGS.index(facing),
        "guns": load.count,
        "reload": round(load.wait),
        "min_range": load.min_range,
        "normal_range": load.reach.normal,
        "long_range": load.reach.long,
        "largest_passenger": SIZES.index(passenger) if passenger else NOBODY,
        "effects": rows_on(design, load),
        "damage_sign": sign_of(load.damage_type),
    }


def pack_design(ship: fixed.Design, design: Design, odds: Odds) -> None:
    point = odds.point(design)
    fill(
        ship,
        creature=design.is_creature,
        rams=odds.crashes(design),
        parts=odds.rules.ship_point // point,
        ac=design.ac,
        hull=design.hull * point,
        damage_threshold=design.damage_threshold * point,
        critical_threshold=design.crippled_at(odds.ruleset) * point,
        speed=design.speed,
        size_class=SIZES.index(design.size),
        length=design.spaces(odds.ruleset),
        turn_limit=odds.plain_turns(design),
        maneuverability=design.maneuverability,
        str_mod=design.str_mod,
        dex_mod=design.dex_mod,
        con_mod=design.con_mod,
        source_count=len(sources_of(design)),
        saves=[save_bonus(design, ability) for ability in ABILITIES],
    )


def pack_start(start: fixed.Start, scenario: Scenario, combatant: Combatant, design: Design) -> None:
    heading = scenario.heading_of(combatant)
    start.x, start.y = combatant.at or (0, 0)
    start.heading = OPEN if heading is None else heading // scenario.grid.degrees
    start.surprised_in = combatant.arrives if combatant.surprised else NOBODY
    if design.is_creature:
        return
    if scenario.ruleset == "station":
        start.anchored = combatant.anchored
    else:
        usual = scenario.odds.speed(design).usual
        start.momentum = (usual + 1) // 2 if combatant.momentum is None else combatant.momentum


def pack_weapons(ship: fixed.Design, scenario: Scenario, design: Design, odds: Odds) -> None:
    batteries, mounts = batteries_of(design), mounts_of(design)
    first_guns = list(accumulate((mount.weapon.count for mount in mounts), initial=0))
    is_undisturbed = not any(map(odds.is_independent, design.crew)) and not techniques_of(design)
    for position, battery in enumerate(batteries):
        into, load = ship.batteries[position], battery.load
        fill(into, **battery_fields(scenario, design, battery))
        fill(into, index=position, on_side=battery.facing in ("port", "starboard"), point=odds.point(design, load))
        fill(into, first_gun=first_guns[battery.mount], source=Source.FIRST_WEAPON + battery.number)
        fill(into, has_to_hit=load.to_hit is not None, to_hit=load.to_hit or 0)
        fill(into, recharge=load.recharge or 0, reload=UNTIL_RECHARGED if load.recharge else load.reload)
        fill(into.save, dc=load.save_dc or 0, ability=ABILITIES.index(load.save), halves=True)
        into.is_saved = load.save_dc is not None
        into.plain = is_undisturbed and not any(each.wait for each in battery.weapon.loads)
        into.hurts_hulls = odds.can_hurt_hulls(design, load)
        pack_dice(into.damage, load.damage)
    fill(ship, battery_count=len(mounts), load_count=len(batteries), gun_count=first_guns[-1])
    ship.has_extras |= any(weapon.recharge for weapon in design.weapons)
