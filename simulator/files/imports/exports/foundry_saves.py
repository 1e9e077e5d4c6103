"""Reads the recharge of a Foundry item, and the damage that it deals on a failed save."""

from typing import Any

from simulator.files.imports.blocks.attacks import Attack
from simulator.files.imports.blocks.features import Feature
from simulator.files.imports.blocks.saves import is_close, needs_a_victim, reach_in
from simulator.files.imports.exports.foundry_rolls import Roller, range_of, rolls_of, system_of, type_of, whole_at
from simulator.files.imports.exports.picking import in_words, members, pick
from simulator.files.imports.wording.weapon_words import known
from simulator.model.people.skills import ABILITIES


def recharge_of(system: Any) -> int | None:
    """Returns the least face on which an item recharges. Newer data has it among the ways to recover uses."""
    ways = (way for each in (system, *members(system, "activities")) for way in members(each, "uses.recovery"))
    faces = [whole_at(way, "formula") or 6 for way in ways if way.get("period") == "recharge"]
    return next((face for face in (whole_at(system, "recharge.value"), *faces) if face and 2 <= face <= 6), None)


def save_of(item: dict[str, Any], feature: Feature, roller: Roller) -> Attack | None:
    """Returns the first damage of an item's actions that is saved against, with gaps filled from its description."""
    system, told = system_of(item), feature.attack if feature.attack and feature.attack.is_saved else None
    activities = members(system, "activities")
    for activity in [each for each in activities if type_of(each) == "save"] if activities else [{}]:
        own = pick(activity, "system", kind=dict) or activity or system
        way = pick(activity, "activation.type") or pick(system, "activation.type")
        if (way not in ("action", "crew") and type_of(item) != "weapon") or needs_a_victim(feature.text):
            continue
        ability = in_words(pick(own, "save.ability", "ability", kind=(str, list)))[:3].lower()
        dc, modifier = _dc_of(own, roller)
        rolls = rolls_of(item, own if activity else {}, feature.name, roller, modifier, 0)
        if rolls and dc and ability in ABILITIES:
            span = range_of(system, activity) or _area_of(activity or system) or reach_in(feature.text)
            spares_all = pick(own, "damage.onSave") == "none" if activity else "half" not in feature.text
            keys = known({"save_dc": dc, "save": ability, "range": span})
            return Attack(keys, rolls, is_close(span), said=told.said if told else [], spares_all=spares_all)
        if told:
            return told
    return None


def _dc_of(own: Any, roller: Roller) -> tuple[int | None, int]:
    """Returns the DC, as stated or as worked out from an ability, and the modifier of that ability."""
    way = in_words(pick(own, "save.dc.calculation", "save.dc.ability", "save.scaling"))
    if way in ("spell", "spellcasting"):
        way = in_words(pick(roller.system, "attributes.spellcasting", "spellcasting.ability"))
    if way[:3] in roller.modifiers:
        return 8 + roller.proficiency + roller.modifiers[way[:3]], roller.modifiers[way[:3]]
    return roller.total(in_words(pick(own, "save.dc.formula", "save.dc"))), 0


def _area_of(owner: Any) -> str | None:
    area = pick(owner, "target.template", "target", kind=dict)
    size, units = in_words(pick(area, "size", "value")), in_words(pick(area, "units", "unit"))
    return reach_in(f"{size} {units}")
