"""Restates an item of dnd5e's older data model, with its `actionType` and `damage.parts`, as an activity."""

import re

from simulator.files.imports.characters.foundry_effects import Document
from simulator.files.imports.exports.picking import in_words, pick

_AREAS = ("cone", "cube", "cylinder", "line", "radius", "sphere", "square", "wall")
_TYPES = {"save": "save", "heal": "heal", "other": "damage"}


def activity_of(system: Document, is_weapon: bool) -> Document:
    way = in_words(pick(system, "actionType")).lower()
    listed = (pick(system, "damage.parts", kind=list) or [])[:10]
    parts = [_part(system, part, part is listed[0]) for part in listed if isinstance(part, list) and part]
    shape, size = in_words(pick(system, "target.type")), pick(system, "target.value")
    is_attack = bool(re.fullmatch("[mr][ws]ak", way)) or (is_weapon and not way)
    scaling = in_words(pick(system, "save.scaling"))
    has_half = pick(system, "level") != 0 and re.search(r"(?i)\bhalf\b", str(pick(system, "description.value")))
    consumed = [{"type": "itemUses", "value": 1}] * bool(pick(system, "uses.max"))
    if (spent := in_words(pick(system, "consume.type"))) in ("charges", "attribute"):
        kind, amount = "itemUses" if spent == "charges" else spent, pick(system, "consume.amount")
        consumed = [{"type": kind, "target": pick(system, "consume.target"), "value": amount}]
    return {
        "type": "attack" if is_attack else _TYPES.get(way, "utility"),
        "activation": pick(system, "activation", kind=dict) or {"type": "action" if is_weapon else ""},
        "consumption": {"targets": consumed},
        "range": system.get("range"),
        "duration": system.get("duration"),
        "target": (
            {"template": {"type": shape, "size": size}}
            if shape in _AREAS
            else {"affects": {"type": shape, "count": size}}
        ),
        "attack": {
            "ability": pick(system, "ability"),
            "bonus": pick(system, "attack.bonus", "attackBonus"),
            "flat": pick(system, "attack.flat", kind=bool),
            "type": {
                "value": {"m": "melee", "r": "ranged"}.get(way[:1]),
                "classification": "spell" if way.endswith("sak") else "weapon",
            },
        },
        "damage": {"parts": parts, "onSave": "half" if has_half else "none"},
        "healing": parts[0] if parts else {},
        "save": {
            "ability": [pick(system, "save.ability")],
            "dc": {
                "calculation": {"spell": "spellcasting", "flat": ""}.get(scaling, scaling),
                "formula": pick(system, "save.dc"),
            },
        },
    }


def _part(system: Document, part: list[object], is_first: bool) -> Document:
    grows = is_first and pick(system, "scaling.mode") == "cantrip"
    step = {"mode": "whole", "number": 0, "formula": pick(system, "scaling.formula") or part[0]}
    return {"custom": {"enabled": True, "formula": part[0]}, "types": part[1:2], "scaling": step if grows else {}}
