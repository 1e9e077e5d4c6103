"""Packs one ship, its guns and its people into records."""

from typing import Any

from simulator.core.grid import ALL_ROUND
from simulator.core.jit.records import NOBODY, Record, fill
from simulator.core.protocol.summary import SpellKind
from simulator.core.rulebook import ROTATIONS
from simulator.engine.setup.numbering import attacks_of, batteries_of, crews_of, heals_of, sources_of, techniques_of
from simulator.engine.state import fixed
from simulator.engine.state.fixed import OPEN, UNLIMITED, DiceRoll, Source
from simulator.model.combatant import Combatant
from simulator.model.crew import ABILITIES, save_bonus
from simulator.model.dice import Dice
from simulator.model.fields import SIZES, hurts_hulls
from simulator.model.odds import Odds, covers
from simulator.model.scenario import Scenario
from simulator.model.ship import Design
from simulator.model.weapon import FACINGS, Weapon


def longest_range(design: Design) -> int:
    return max((weapon.reach.long for weapon in design.weapons if weapon.count), default=0)


def battery_fields(scenario: Scenario, design: Design, weapon: Weapon, facing: str) -> dict[str, Any]:
    """What the world and the summary both hold of a battery."""
    in_bow = facing == "turret" and scenario.rules.turrets == "bow" and not design.is_creature
    passenger = None if design.is_creature else weapon.largest_passenger
    return {
        "facing": FACINGS.index("bow") if in_bow else ALL_ROUND if facing == "turret" else FACINGS.index(facing),
        "guns": weapon.count,
        "reload": weapon.reload,
        "min_range": weapon.min_range,
        "normal_range": weapon.reach.normal,
        "long_range": weapon.reach.long,
        "largest_passenger": SIZES.index(passenger) if passenger else NOBODY,
    }


def pack_design(ship: fixed.Design, design: Design, odds: Odds) -> None:
    point = design.point(odds.ruleset)
    fill(
        ship,
        creature=design.is_creature,
        point=point,
        ac=design.ac,
        hull=design.hull * point,
        least_damage=odds.least_damage(design),
        critical_threshold=design.crippled_at(odds.ruleset) * point,
        speed=design.speed,
        size_class=SIZES.index(design.size),
        length=design.spaces(odds.ruleset),
        turn_limit=ROTATIONS if odds.ruleset == "station" else design.turn_limit,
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
        start.momentum = (design.speed + 1) // 2 if combatant.momentum is None else combatant.momentum


def pack_weapons(ship: fixed.Design, scenario: Scenario, design: Design, odds: Odds) -> None:
    batteries, guns = list(batteries_of(design)), 0
    for position, (number, weapon, facing) in enumerate(batteries):
        battery = ship.batteries[position]
        fill(battery, **battery_fields(scenario, design, weapon, facing))
        fill(battery, index=position, on_side=facing in ("port", "starboard"))
        fill(battery, first_gun=guns, source=Source.FIRST_WEAPON + number)
        fill(battery, has_to_hit=weapon.to_hit is not None, to_hit=weapon.to_hit or 0)
        battery.plain = (
            weapon.reload == 0 and not any(map(odds.is_independent, design.crew)) and not techniques_of(design)
        )
        battery.hurts_hulls = odds.can_hurt_hulls(design, weapon)
        pack_dice(battery.damage, weapon.damage)
        guns += weapon.count
    fill(ship, battery_count=len(batteries), gun_count=guns)


def pack_crew(ship: fixed.Design, design: Design, odds: Odds) -> list[int]:
    """Returns the hands who roll their own initiative."""
    crews, attacks, techniques = crews_of(design), attacks_of(design), techniques_of(design)
    independents, first = list[int](), 0
    for entry, crew in enumerate(crews):
        into, end = ship.crews[entry], first + crew.count
        _copy(into, crew, "officer water_vehicles perception carpentry rigging leadership athletics agility")
        _copy(into, crew, "con_mod hp ac energy swing_feet floats attack_rolls")
        fill(into, saves=[save_bonus(crew, ability) for ability in ABILITIES], heal_count=len(crew.heals))
        into.helm_rank = (1 if crew.station == "helmsman" else -1) * odds.can_work(design, crew)
        into.heals[: len(crew.heals)] = [heals_of(design).index(heal) for heal in crew.heals]
        fill(into, first=first, end=end, independent=odds.is_independent(crew), size_class=SIZES.index(crew.size))
        fill(into, gunnery=odds.gunnery(design, crew), initiative=crew.initiative_bonus)
        fill(into, devil_fruit="devil fruit" in crew.traits)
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
        has_healers=bool(heals_of(design)),
        casts_on_turn=odds.ruleset == "station" and bool(techniques_of(design)),
    )
    ship.has_skills |= ship.has_healers or ship.casts_on_turn
    for index, heal in enumerate(heals_of(design)):
        ship.heals[index].uses = UNLIMITED if heal.uses is None else heal.uses
        pack_dice(ship.heals[index].amount, heal.amount)
    for index, attack in enumerate(attacks_of(design)):
        uses = UNLIMITED if attack.uses is None else attack.uses
        fill(ship.attacks[index], to_hit=attack.to_hit, feet=attack.range or 0, uses=uses)
        ship.attacks[index].hurts_hulls = hurts_hulls(attack.damage_type)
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
        fill(into, hurts_hulls=hurts_hulls(technique.damage_type))
        into.source = Source.FIRST_WEAPON + len(design.weapons) + index
        pack_dice(into.damage, technique.damage)
        pack_dice(into.absorbs, technique.absorbs)


def pack_dice(into: DiceRoll, dice: Dice) -> None:
    fill(into, terms=len(dice.terms), bonus=dice.flat)
    for term, (count, sides) in enumerate(dice.terms):
        into.counts[term], into.sides[term] = count, sides


def _copy(into: Record, block: object, names: str) -> None:
    fill(into, **{name: getattr(block, name) for name in names.split()})
