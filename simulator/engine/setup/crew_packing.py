"""Packs a ship's people and their skills into records."""

from simulator.core.jit.records import Record, fill
from simulator.core.protocol.summary import SpellKind
from simulator.engine.setup.effect_packing import pack_dice
from simulator.engine.state import fixed
from simulator.engine.state.fixed import UNLIMITED, Source
from simulator.model.conditions import sign_of
from simulator.model.fields import SIZES, hurts_hulls
from simulator.model.numbering import attacks_of, crews_of, skills_in, techniques_of
from simulator.model.odds.combat import Odds, covers
from simulator.model.people.crew import SKILL_TABLES, Crew, save_bonus
from simulator.model.people.skills import ABILITIES, ALWAYS, Skill
from simulator.model.ship import Design


def pack_crew(ship: fixed.Design, design: Design, odds: Odds) -> list[int]:
    """Packs a design's crew entries, and returns the hands who roll their own initiative."""
    crews, tables = crews_of(design), {name: skills_in(design, name) for name in (*SKILL_TABLES.values(), "techniques")}
    independents, first = list[int](), 0
    for entry, crew in enumerate(crews):
        into, end = ship.crews[entry], first + crew.count
        _copy(into, crew, "officer water_vehicles perception carpentry rigging leadership athletics agility")
        _copy(into, crew, "con_mod hp ac energy floats attack_rolls")
        fill(into, saves=[save_bonus(crew, ability) for ability in ABILITIES])
        into.helm_rank = (1 if crew.station == "helmsman" else -1) * odds.can_work(design, crew)
        fill(into, first=first, end=end, independent=odds.is_independent(crew), size_class=SIZES.index(crew.size))
        fill(into, gunnery=odds.gunnery(design, crew), initiative=crew.initiative_bonus, medicine=crew.medicine_bonus)
        fill(into, devil_fruit="devil fruit" in crew.traits, swing_feet=odds.swing_feet(crew))
        for name, table in tables.items():
            own = [table.index(skill) for skill in getattr(crew, name)]
            getattr(into, name)[: len(own)] = own
            fill(into, **{f"{name.removesuffix('s')}_count": len(own)})
        _pack_character(into, crew)
        pack_dice(into.gunner_damage, odds.gunner_damage(design, crew))
        independents += range(first, end) if odds.is_independent(crew) else ()
        first = end
    fill(ship, crew_count=len(crews), hand_count=first, has_skills=bool(independents))
    ship.has_extras |= any(crew.has_extras for crew in crews)
    return independents


def _pack_character(into: fixed.Crew, crew: Crew) -> None:
    _copy(into, crew, "surges has_extras")
    fill(into, resists=sum({*map(sign_of, crew.resists)}), slots_renew_soon=crew.slots_rest == "short")
    into.slots[: len(crew.slots)] = crew.slots
    into.has_bonus_action = any(skill.is_bonus for skill in crew.skills.values())
    at_a_gun = {"gunner": 4, None: 0}.get(crew.station, -4)
    into.boon_rank = at_a_gun + crew.player + min(crew.attack_rolls, 2) + (into.gunnery > 4)
    pack_dice(into.once_a_turn, crew.once_a_turn)
    pack_dice(into.hit_dice, crew.hit_dice)


def _pack_cost(into: fixed.Cost, skill: Skill) -> None:
    fill(into, uses=UNLIMITED if skill.uses is None else skill.uses, renews_soon=skill.rest == "short")
    _copy(into, skill, "level is_bonus")


def pack_skills(ship: fixed.Design, design: Design, odds: Odds) -> None:
    fill(
        ship,
        has_healers=bool(skills_in(design, "heals")) or any(crew.player for crew in crews_of(design)),
        casts_on_turn=odds.ruleset == "station" and bool(techniques_of(design)),
    )
    is_limited = any(attack.is_limited for attack in attacks_of(design))
    ship.has_skills |= ship.has_healers or ship.casts_on_turn or ship.has_extras or is_limited
    for name in SKILL_TABLES.values():
        for index, skill in enumerate(skills_in(design, name)):
            _pack_cost(getattr(ship, name)[index].cost, skill)
    for index, heal in enumerate(skills_in(design, "heals")):
        ship.heals[index].on_self = heal.on_self
        pack_dice(ship.heals[index].amount, heal.amount)
    for index, boon in enumerate(skills_in(design, "boons")):
        _copy(ship.boons[index], boon, "targets rounds")
        pack_dice(ship.boons[index].dice, boon.dice)
    for index, reaction in enumerate(skills_in(design, "reactions")):
        _copy(ship.reactions[index], reaction, "ac halves")
    for index, attack in enumerate(attacks_of(design)):
        own, sign = ship.attacks[index], sign_of(attack.damage_type)
        fill(own, to_hit=attack.bonus, always_hits=attack.to_hit == ALWAYS, rolls=attack.own_rolls)
        fill(own, feet=attack.range or 0, hurts_hulls=hurts_hulls(attack.damage_type), damage_sign=sign)
        own.is_spell = attack.save_dc is not None
        fill(own.save, dc=attack.save_dc or 0, ability=ABILITIES.index(attack.save), damage_sign=sign)
        fill(own.save, targets=attack.targets, halves=attack.half)
        pack_dice(own.damage, attack.damage)
    for index, technique in enumerate(techniques_of(design)):
        into = ship.techniques[index]
        _copy(into, technique, "cost ac_bonus rounds")
        _copy(into.save, technique, "targets disables")
        fill(into.save, dc=technique.save_dc, ability=ABILITIES.index("dex"), halves=True)
        fill(into, kind=SpellKind[technique.kind.upper()], feet=technique.range, covers_ship=covers(technique, design))
        fill(into, hurts_hulls=hurts_hulls(technique.damage_type), damage_sign=sign_of(technique.damage_type))
        into.save.damage_sign = into.damage_sign
        into.source = Source.FIRST_WEAPON + len(design.loads) + index
        pack_dice(into.damage, technique.damage)
        pack_dice(into.absorbs, technique.absorbs)


def _copy(into: Record, block: object, names: str) -> None:
    fill(into, **{name: getattr(block, name) for name in names.split()})
