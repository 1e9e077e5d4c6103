"""Applies Foundry's active effects, which its exports list but leave out of every figure."""

import re
from copy import deepcopy
from typing import Any

from simulator.files.imports.exports.foundry_rolls import system_of, type_of
from simulator.files.imports.exports.picking import in_words, members, pick

Document = dict[str, Any]

_MODES = {"2": "add", "3": "downgrade", "4": "upgrade", "5": "override"}
_DEEPEST_KEY = 8
_PLAYED = re.compile(
    r"abilities\.\w+\.(value|proficient|bonuses)|attributes\.(ac|hp\.(max|bonuses)|init\.bonus)|bonuses\."
    r"|(skills|tools)\.\w+\.(value|bonuses)|traits\.(d[ri]\.value|weaponProf\.value|size)"
    r"|flags\.dnd5e\.(jackOfAllTrades|initiativeAlert)"
)


def changes_of(effect: Document) -> list[tuple[str, str, str]]:
    """Returns the key, the mode and the value of each change. A key of `system` is given from there."""
    return [
        (
            re.sub(r"^(system|data)\.", "", in_words(change.get("key"))),
            in_words(change.get("type")) or _MODES.get(in_words(change.get("mode")), "add"),
            str(pick(change, "value", kind=(str, int, float)) or in_words(change.get("value")))[:300],
        )
        for change in members(effect, "changes", "system.changes")[:50]
    ]


def is_in_use(item: Document) -> bool:
    """Returns whether an item's effects hold: gear must be worn, and attuned if it asks for that."""
    system = system_of(item)
    is_gear = type_of(item) in ("weapon", "equipment", "consumable", "tool", "loot", "container", "backpack")
    return type_of(item) != "spell" and (not is_gear or (bool(system.get("equipped")) and is_attuned(system)))


def is_attuned(system: Document) -> bool:
    return pick(system, "attunement") not in ("required", 1) or bool(system.get("attuned"))


def lasting_effects(item: Document) -> list[Document]:
    """Returns those of an item's effects that always bear on its owner."""
    effects = members(item, "effects") if is_in_use(item) else []
    return [own for own in effects if own.get("transfer") and _lasts(own) and type_of(own) != "enchantment"]


def is_counted(item: Document) -> bool:
    return any(_PLAYED.match(key) for effect in lasting_effects(item) for key, _, _ in changes_of(effect))


def with_effects(actor: Document, items: list[Document]) -> Document:
    """Returns the actor's `system`, with its flags, as its lasting effects leave it."""
    system = deepcopy(system_of(actor) | {"flags": pick(actor, "flags", kind=dict) or {}})
    effects = [*filter(_lasts, members(actor, "effects")), *(own for item in items for own in lasting_effects(item))]
    # Older versions copy an item's effect to its owner, so it stands in the file twice.
    distinct = dict.fromkeys((in_words(pick(own, "name", "label")), *changes_of(own)) for own in effects)
    changes = [change for effect in distinct for change in effect[1:] if _PLAYED.match(change[0])]
    for change in sorted(changes, key=lambda change: change[1] != "add"):
        _apply(system, *change)
    return system


def enchanted(item: Document) -> Document:
    """Returns the item as its enchantments leave it. Those that it offers to other items do not count."""
    offered = {str(own.get("_id")) for way in members(system_of(item), "activities") for own in members(way, "effects")}
    system, name = deepcopy(system_of(item)), in_words(item.get("name"))
    for effect in members(item, "effects"):
        is_applied = str(effect.get("_id")) not in offered and (effect.get("transfer") or effect.get("origin"))
        for key, mode, value in changes_of(effect) if type_of(effect) == "enchantment" and is_applied else ():
            if key == "name" and _lasts(effect):
                name = in_words(value.replace("{}", name) if mode == "override" else name + value)
            elif _lasts(effect) and re.match(r"(armor\.)?magicalBonus|damage\.base\.|properties", key):
                _apply(system, key, mode, value)
    return item | {"name": name, "system": system}


def _lasts(effect: Document) -> bool:
    return not effect.get("disabled") and not any(
        pick(effect, f"duration.{unit}") for unit in ("seconds", "rounds", "turns", "value")
    )


def _apply(data: Document, key: str, mode: str, value: str) -> None:
    """Makes one change. A number becomes a formula, which is worked out when it is read."""
    *owners, last = key.split(".")[:_DEEPEST_KEY]
    for owner in owners:
        if not isinstance(data.get(owner), dict):
            data[owner] = {}
        data = data[owner]
    old = data.get(last)
    if isinstance(old, list) or re.match(r"traits\.\w+\.value|properties", key):
        data[last] = [*(old if isinstance(old, list) else []), value]
    elif mode == "override" or old in (None, "", False):
        data[last] = {"true": True, "false": False}.get(value, value)
    elif mode in ("add", "upgrade", "downgrade"):
        data[last] = f"{old} + {value}" if mode == "add" else f"{'max' if mode == 'upgrade' else 'min'}({old}, {value})"
