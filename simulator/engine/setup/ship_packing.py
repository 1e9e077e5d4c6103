"""Packs one ship, its guns and its people into records."""

from itertools import accumulate
from typing import Any

from simulator.core.grid import ALL_ROUND
from simulator.core.jit.records import NOBODY, Record, fill
from simulator.core.protocol.summary import SpellKind
from simulator.engine.setup.effect_packing import pack_dice, rows_on
from simulator.engine.state import fixed
from simulator.engine.state.fixed import OPEN, UNLIMITED, Source
from simulator.model.combatant import Combatant
from simulator.model.conditions import sign_of
from simulator.model.crew import ABILITIES, save_bonus
from simulator.model.fields import SIZES, hurts_hulls
from simulator.model.numbering import (
    Mounting,
    attacks_of,
    batteries_of,
    crews_of,
    heals_of,
    mounts_of,
    sources_of,
    techniques_of,
)
from simulator.model.odds.combat import Odds, covers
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
        "reload": load.reload,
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
        into.plain = is_undisturbed and not any(each.reload for each in battery.weapon.loads)
        into.hurts_hulls = odds.can_hurt_hulls(design, load)
        pack_dice(into.damage, load.damage)
    fill(ship, battery_count=len(mounts), load_count=len(batteries), gun_count=first_guns[-1])


def pack_crew(ship: fixed.Design, design: Design, odds: Odds) -> list[int]:
    """Packs a design's crew entries, and returns the hands who roll their own initiative."""
    crews, attacks, techniques = crews_of(design), attacks_of(design), techniques_of(design)
    independents, first = list[int](), 0
    for entry, crew in enumerate(crews):
        into, end = ship.crews[entry], first + crew.count
        _copy(into, crew, "officer water_vehicles perception carpentry rigging leadership athletics agility")
        _copy(into, crew, "con_mod hp ac energy floats attack_rolls")
        fill(into, saves=[save_bonus(crew, ability) for ability in ABILITIES], heal_count=len(crew.heals))
        into.helm_rank = (1 if crew.station == "helmsman" else -1) * odds.can_work(design, crew)
        into.heals[: len(crew.heals)] = [heals_of(design).index(heal) for heal in crew.heals]
        fill(into, first=first, end=end, independent=odds.is_independent(crew), size_class=SIZES.index(crew.size))
        fill(into, gunnery=odds.gunnery(design, crew), initiative=crew.initiative_bonus, medicine=crew.medicine_bonus)
        fill(into, devil_fruit="devil fruit" in crew.traits, swing_feet=odds.swing_feet(crew))
        fill(into, attack_count=len(crew.attacks), technique_count=len(crew.techniques))
        into.attacks[: len(crew.attacks)] = [attacks.index(attack) for attack in crew.attacks]
        into.techniques[: len(crew.techniques)] = [techniques.index(technique) for technique in crew.techniques]
        pack_dice(into.gunner_damage, odds.gunner_damage(design, crew))
        independents += range(first, end) if odds.is_independent(crew) else ()
        first = end
    fill(ship, crew_count=len(crews), hand_count=first, has_skills=bool(independents))
    return independents


def pack_skills(ship: fixed.Design, design: Design, odds: Odds) -> None:
    fill(
        ship,
        has_healers=bool(heals_of(design)) or any(crew.player for crew in crews_of(design)),
        casts_on_turn=odds.ruleset == "station" and bool(techniques_of(design)),
    )
    ship.has_skills |= ship.has_healers or ship.casts_on_turn
    for index, heal in enumerate(heals_of(design)):
        ship.heals[index].uses = UNLIMITED if heal.uses is None else heal.uses
        pack_dice(ship.heals[index].amount, heal.amount)
    for index, attack in enumerate(attacks_of(design)):
        uses = UNLIMITED if attack.uses is None else attack.uses
        fill(ship.attacks[index], to_hit=attack.to_hit, feet=attack.range or 0, uses=uses)
        fill(ship.attacks[index], hurts_hulls=hurts_hulls(attack.damage_type), damage_sign=sign_of(attack.damage_type))
        ship.attacks[index].is_spell = attack.save_dc is not None
        fill(ship.attacks[index].save, dc=attack.save_dc or 0, ability=ABILITIES.index(attack.save))
        fill(ship.attacks[index].save, targets=attack.targets, halves=attack.half)
        ship.has_skills |= attack.uses is not None
        pack_dice(ship.attacks[index].damage, attack.damage)
    for index, technique in enumerate(techniques_of(design)):
        into = ship.techniques[index]
        _copy(into, technique, "cost ac_bonus rounds")
        _copy(into.save, technique, "targets disables")
        fill(into.save, dc=technique.save_dc, ability=ABILITIES.index("dex"), halves=True)
        fill(into, kind=SpellKind[technique.kind.upper()], feet=technique.range, covers_ship=covers(technique, design))
        fill(into, hurts_hulls=hurts_hulls(technique.damage_type), damage_sign=sign_of(technique.damage_type))
        into.source = Source.FIRST_WEAPON + len(design.loads) + index
        pack_dice(into.damage, technique.damage)
        pack_dice(into.absorbs, technique.absorbs)


def _copy(into: Record, block: object, names: str) -> None:
    fill(into, **{name: getattr(block, name) for name in names.split()})
