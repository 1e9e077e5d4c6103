"""Reads a Foundry character's weapons, spells and features from their activities."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from simulator.common.mistakes import InputError
from simulator.files.imports.characters import foundry_effects as effects
from simulator.files.imports.characters.formulas import dice_of, total_of
from simulator.files.imports.characters.foundry_effects import Document
from simulator.files.imports.characters.foundry_figures import bonus_at, hero_of, identifier_of, words_at
from simulator.files.imports.characters.foundry_older import activity_of
from simulator.files.imports.characters.hero import (
    MOST_ITEMS,
    Hero,
    Keys,
    Power,
    Way,
    damage_keys,
    is_healing,
    range_keys,
    slug,
    targets_in,
)
from simulator.files.imports.exports.foundry_rolls import system_of, type_of, whole_at
from simulator.files.imports.exports.picking import in_words, members, pick
from simulator.model.people.skills import ABILITIES

_FEET = {"ft": 1, "m": 10 / 3, "mi": 5280, "km": 3333}
_ROUNDS = {"round": 1, "turn": 1, "minute": 10, "hour": 600}
_WITHOUT_SLOTS = ("atwill", "innate")


def read(actor: Document) -> Hero:
    if len(members(actor, "items")) > MOST_ITEMS:
        raise InputError(f"it has more than {MOST_ITEMS:,} items, which is the limit.")
    items = list(map(effects.enchanted, members(actor, "items")))
    system = effects.with_effects(actor, items)
    hero = hero_of(in_words(actor.get("name")), system, items)
    reader = _Reader(hero, system, items)
    hero.powers = [power for item in items if (power := reader.power(item))]
    spells = [power for power in hero.powers if power.kind == "spell" and power.cost.get("level")]
    if not any(power.is_ready for power in spells):  # a class that knows its spells may never mark them
        for power in spells:
            power.is_ready = True
    return hero


def _activities(item: Document) -> list[Document]:
    """Returns an item's activities. A spell's take its own timing, range and targets, unless they override them."""
    system = system_of(item)
    if not (activities := members(system, "activities")[:20]):
        return [activity_of(system, type_of(item) == "weapon")]
    shared = ("activation", "duration", "range", "target") if type_of(item) == "spell" else ()
    return [
        own | {key: system[key] for key in shared if key in system and not pick(own, f"{key}.override", kind=bool)}
        for own in activities
    ]


def _formula(part: Any, steps: int = 0) -> str:
    """Returns the formula of one part of a roll, after a cantrip's `steps` of growth."""
    grows = steps * (pick(part, "scaling.mode") == "whole")
    more = [str(pick(part, "scaling.formula") or "")] * grows
    added = grows * (whole_at(part, "scaling.number") or 0)
    if pick(part, "custom.enabled", kind=bool):
        own = str(pick(part, "custom.formula") or "")
        own = re.sub(r"^\d{1,3}(?=d)", lambda count: str(int(count[0]) + added), own)
        return " + ".join(filter(None, (own, *more)))
    sides = whole_at(part, "denomination")
    dice = f"{(whole_at(part, 'number') or 1) + added}d{sides}" if sides else ""
    return " + ".join(filter(None, (dice, str(pick(part, "bonus") or ""), *more)))


def _kind(part: Any, likely: Collection[str] = ()) -> str:
    return max(words_at(part, "types"), key=lambda kind: kind in likely, default="")


def _feet(span: Any) -> int:
    return round((whole_at(span, "value", "size") or 0) * _FEET.get(in_words(pick(span, "units")) or "ft", 0))


@dataclass
class _Reader:
    hero: Hero
    system: Document
    items: list[Document]
    spent: set[int] = field(default_factory=set)  # the items whose uses have gone to something, by `id`

    def power(self, item: Document) -> Power | None:
        """Returns what an item does, or None for a class, or for gear that is neither a weapon nor magic."""
        system, name, kind = system_of(item), in_words(item.get("name")), type_of(item)
        is_counted = effects.is_counted(item)
        if kind not in ("weapon", "spell", "feat") or pick(item, "flags.dnd5e.cachedFor"):
            is_magic = "mgc" in words_at(system, "properties") or pick(system, "rarity") not in (None, "common")
            is_armour = bool(whole_at(system, "armor.value"))
            is_named = (is_magic and not is_armour) or any(type_of(own) == "heal" for own in _activities(item))
            return Power(name, "item", is_counted=is_counted) if is_named else None
        power = Power(name, "weapon" if kind == "weapon" else "spell" if kind == "spell" else "feature")
        power.identifier, power.is_counted = identifier_of(item), is_counted
        power.is_in_hand, activities = bool(system.get("equipped")), _activities(item)
        power.cost = self._cost(item, activities[0]) or {}
        power.terms = {"uses": self._uses(system).get("uses", 0), "mod": self._modifier(item, activities[0])}
        if damage := next(filter(None, (self._damage(item, own) for own in activities)), None):
            power.terms["damage"] = damage["damage"]
        if power.cost.get("level"):
            is_marked = pick(system, "prepared") or pick(system, "preparation.prepared", "prepared", kind=bool)
            power.is_ready = bool(is_marked) or pick(system, "method", "preparation.mode") in ("always", "pact", None)
        # A spell's later saves are for special cases, or for later turns.
        later = [own for own in activities if type_of(own) == "save"][1:] if kind == "spell" else []
        for activity in (own for own in activities if own not in later):
            self._add_way(power, item, activity)
        return power

    def _add_way(self, power: Power, item: Document, activity: Document) -> None:
        """Adds the first activity of each kind. Uses that several share go to the first of them."""
        cost, found = self._cost(item, activity), self._way(item, activity)
        if cost is None or found is None or any(way == found[0] for way, _ in power.ways):
            return
        timing, pool = pick(activity, "activation.type"), self._pool(item, activity)
        is_timely = timing == "reaction" if found[0] == "reaction" else timing in ("action", "bonus")
        is_rider = found[0] != "reaction" and pick(activity, "activation.condition")
        if is_timely and not is_rider and not ("uses" in cost and id(pool) in self.spent):
            self.spent |= {id(pool)} if "uses" in cost else set()
            power.ways.append((found[0], found[1] | cost))

    def _way(self, item: Document, activity: Document) -> tuple[Way, Keys] | None:
        kind, damage = type_of(activity), self._damage(item, activity)
        if kind == "attack" and damage:
            return "attack", {"to_hit": self._to_hit(item, activity)} | damage | self._range(item, activity)
        if kind == "damage" and damage:
            return "attack", damage | self._range(item, activity)
        if kind == "save" and damage and (save := self._save(item, activity)):
            return "attack", damage | self._range(item, activity) | save
        if kind == "heal":
            amount = dice_of(_formula(activity.get("healing")), self._terms(item, activity))
            is_at_once = pick(activity, "duration.units") in ("inst", None)
            if not (is_healing(amount) and is_at_once and _kind(activity.get("healing")) in ("healing", "")):
                return None
            whom = pick(activity, "target.affects.type") or pick(activity, "range.units")
            return "heal", {"amount": str(amount), "self": whom == "self"}
        return self._from_effects(item, activity) if kind == "utility" else None

    def _from_effects(self, item: Document, activity: Document) -> tuple[Way, Keys] | None:
        """Returns a reaction that raises AC, or a boon whose dice go to both attack rolls and saves."""
        terms = self._terms(item, activity)
        for effect in members(item, "effects"):
            added = {key: value for key, mode, value in effects.changes_of(effect) if mode == "add"}
            if (ac := total_of(added.get("attributes.ac.bonus"), terms) or 0) > 0:
                return "reaction", {"ac": ac}
            dice = dice_of(added.get("bonuses.mwak.attack"), terms)
            if dice and dice.mean > 0 and dice == dice_of(added.get("bonuses.abilities.save"), terms):
                each = _ROUNDS.get(in_words(pick(activity, "duration.units")), 10)
                rounds = min((whole_at(activity, "duration.value") or 1) * each, 600)
                return "boon", {"dice": str(dice), "targets": self._targets(item, activity), "rounds": rounds}
        return None

    def _terms(self, item: Document, activity: Document) -> Keys:
        own = {"mod": self._modifier(item, activity), "item.level": whole_at(system_of(item), "level") or 0}
        return self.hero.terms | own | {"scaling": 1, "scaling.increase": 0}

    def _casting(self, item: Document) -> str:
        system = system_of(item)
        source = in_words(pick(system, "sourceClass", "sourceItem")).removeprefix("class:")
        of_class = (own.casting for own in self.hero.classes if own.name == source)
        named = (pick(system, "ability"), *of_class, pick(self.system, "attributes.spellcasting"))
        return next((ability for ability in named if ability in ABILITIES), self.hero.casting)

    def _modifier(self, item: Document, activity: Document) -> int:
        system, ability = system_of(item), in_words(pick(activity, "attack.ability"))
        is_spell = type_of(item) == "spell" or self._action_type(item, activity).endswith("sak")
        if ability == "spellcasting" or (not ability and is_spell):
            ability = self._casting(item)
        elif not ability and "fin" in words_at(system, "properties"):
            ability = self.hero.best_of(("str", "dex"))
        elif not ability:
            is_shot = in_words(pick(system, "type.value", "weaponType")).endswith("R")
            is_thrown = "thr" in words_at(system, "properties")
            ability = "dex" if is_shot or (self._action_type(item, activity) == "rwak" and not is_thrown) else "str"
        return self.hero.modifiers.get(ability, 0)

    def _action_type(self, item: Document, activity: Document) -> str:
        """Returns the name under which the actor keeps its bonuses to such an attack, as in "mwak"."""
        way = pick(activity, "attack.type.value") or in_words(pick(system_of(item), "type.value", "weaponType"))[-1:]
        is_spell = type_of(item) == "spell" or pick(activity, "attack.type.classification") == "spell"
        return f"{'r' if way in ('ranged', 'R') else 'm'}{'s' if is_spell else 'w'}ak"

    def _magic(self, item: Document) -> int:
        return bonus_at(self.hero, system_of(item), "magicalBonus") * effects.is_attuned(system_of(item))

    def _to_hit(self, item: Document, activity: Document) -> int:
        system = system_of(item)
        own = total_of(pick(activity, "attack.bonus"), self._terms(item, activity)) or 0
        if pick(activity, "attack.flat", kind=bool):
            return own
        group = in_words(pick(system, "type.value", "weaponType"))[:3]
        known = {group, pick(system, "type.baseItem", "baseItem")} & {*words_at(self.system, "traits.weaponProf.value")}
        is_trained = system.get("proficient")
        if is_trained is None or type_of(item) != "weapon":
            is_trained = bool(known) or group not in ("sim", "mar")
        general = bonus_at(self.hero, self.system, f"bonuses.{self._action_type(item, activity)}.attack")
        trained = self.hero.proficiency * bool(is_trained)
        return self._modifier(item, activity) + trained + own + general + self._magic(item)

    def _damage(self, item: Document, activity: Document) -> Keys:
        system, is_attack = system_of(item), type_of(activity) == "attack"
        steps = self.hero.cantrip_steps * (type_of(item) == "spell" and not whole_at(system, "level"))
        resists = self.hero.keys["resists"]  # of a choice of types, as for a breath, these are the likeliest
        parts = [(_formula(part, steps), _kind(part, resists)) for part in members(activity, "damage.parts")[:10]]
        base = pick(system, "damage.base", kind=dict)
        if is_attack and _formula(base) and pick(activity, "damage.includeBase", kind=bool) is not False:
            # Foundry adds the modifier by itself, but not to flat damage.
            rolled = dice_of(formula := _formula(base), self._terms(item, activity))
            parts.insert(
                0, (formula + " + @mod" * bool("@mod" not in formula and rolled and rolled.terms), _kind(base))
            )
        if is_attack and any(formula for formula, _ in parts):
            general = pick(self.system, f"bonuses.{self._action_type(item, activity)}.damage")
            extras = (general if dice_of(general, self.hero.terms) else "", self._magic(item))
            parts += [(str(extra), parts[0][1]) for extra in extras if extra]
        return damage_keys(parts, self._terms(item, activity))

    def _range(self, item: Document, activity: Document) -> Keys:
        is_the_weapons = type_of(item) == "weapon" and not pick(activity, "range.override", kind=bool)
        feet = _feet((system_of(item) if is_the_weapons else activity).get("range"))
        return range_keys(feet or _feet(pick(activity, "target.template", kind=dict)))

    def _targets(self, item: Document, activity: Document) -> int:
        terms, area = self._terms(item, activity), pick(activity, "target.template", kind=dict)
        count = total_of(pick(activity, "target.affects.count"), terms)
        return max(count or targets_in(in_words(pick(area, "type")), _feet(area)), 1)

    def _save(self, item: Document, activity: Document) -> Keys:
        """Returns the keys of a save, unless it follows a hit, is for some creatures only or leaves the damage be."""
        ability = next(iter(words_at(activity, "save.ability")), pick(activity, "save.ability"))
        is_rider = pick(activity, "range.units") == "self" and not pick(activity, "target.template.type")
        way = in_words(pick(activity, "save.dc.calculation"))
        way = self._casting(item) if way == "spellcasting" else way
        if way in ABILITIES:
            dc = 8 + self.hero.check(way, 1) + bonus_at(self.hero, self.system, "bonuses.spell.dc")
        else:
            dc = total_of(pick(activity, "save.dc.formula"), self._terms(item, activity)) or 0
        is_narrow = type_of(item) != "spell" and pick(activity, "target.affects.special")
        if ability not in ABILITIES or dc < 1 or is_rider or is_narrow or pick(activity, "damage.onSave") == "full":
            return {}
        half = pick(activity, "damage.onSave") != "none"
        return {"save_dc": dc, "save": ability, "targets": self._targets(item, activity), "half": half}

    def _uses(self, owner: Document, each: int = 1) -> Keys:
        """Returns the uses and their rest. It is a short one only if that brings them all back."""
        most = total_of(pick(owner, "uses.max"), self.hero.terms)
        whole = [own.get("period") for own in members(owner, "uses.recovery") if own.get("type") != "formula"]
        rest = "short" if "sr" in (*whole, pick(owner, "uses.per")) else "long"
        return {"uses": max(most or 0, 0) // max(each, 1), "rest": rest} if pick(owner, "uses.max") else {}

    def _pool(self, item: Document, activity: Document) -> Document | None:
        """Returns the item or the activity whose uses are spent, or None if what is spent cannot be found."""
        for target in members(activity, "consumption.targets")[:1]:
            if type_of(target) == "activityuses":
                return activity
            if type_of(target) != "itemuses":
                return None
            if named := in_words(target.get("target")):
                return next((system_of(own) for own in self.items if _is_called(own, named)), None)
        return system_of(item)

    def _cost(self, item: Document, activity: Document) -> Keys | None:
        """Returns the action and the slot or uses that an activity takes, or None if they cannot be told."""
        system = system_of(item)
        cost: Keys = {"action": "bonus"} if pick(activity, "activation.type") == "bonus" else {}
        level = (whole_at(system, "level") or 0) * (type_of(item) == "spell")
        has_slot = level > 0 and any(self.hero.keys["slots"][level - 1 :])
        takes_slot = level and pick(system, "method", "preparation.mode") not in _WITHOUT_SLOTS
        if takes_slot and (has_slot or not self._uses(system)):
            return cost | {"level": level}
        if (pool := self._pool(item, activity)) is None:
            return None
        spent = members(activity, "consumption.targets")
        if not spent and type_of(item) == "weapon":  # its charges are for something else
            return cost
        return cost | self._uses(pool, (total_of(spent[0].get("value"), self.hero.terms) or 1) if spent else 1)


def _is_called(item: Document, name: str) -> bool:
    sources = (pick(item, path) for path in ("_id", "_stats.compendiumSource", "flags.dnd5e.sourceId"))
    return name in sources or name.rpartition(":")[2] in (identifier_of(item), slug(in_words(item.get("name"))))
