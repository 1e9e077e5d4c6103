"""Works out an attack as Foundry would roll it, with the modifiers that Foundry adds by itself."""

import re
from dataclasses import dataclass, replace
from typing import Any, Self

from simulator.common.mistakes import InputError
from simulator.files.imports.blocks.attacks import Attack, attack_words
from simulator.files.imports.blocks.features import Feature
from simulator.files.imports.draft import Draft
from simulator.files.imports.exports.picking import in_words, members, pick
from simulator.files.imports.wording.weapon_words import DAMAGE_TYPES, Rolls
from simulator.model.dice import Dice

_ABILITIES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
_OLD_ATTACKS = ("mwak", "rwak", "msak", "rsak")
_RANGED = ("simpleR", "martialR", "siege", "ranged")
_MELEE = ("simpleM", "martialM", "melee")
_IN_FEET = {"mi": 5280, "mile": 5280, "km": 3333, "kilometer": 3333}


def system_of(document: Any) -> dict[str, Any]:
    return pick(document, "system", "data", kind=dict) or {}


def type_of(document: Any) -> str:
    """Returns the type of an actor, an item or an activity, in lower case."""
    return in_words(pick(document, "type")).lower()


def whole_at(data: Any, *paths: str) -> int | None:
    text = in_words(pick(data, *paths))
    return int(text) if re.fullmatch(r"[+-]?\d{1,9}", text) else None


@dataclass(frozen=True)
class Roller:
    """A roller holds the ability modifiers and the proficiency bonus that an actor adds to its rolls."""

    system: dict[str, Any]
    modifiers: dict[str, int]  # by the first three letters of each ability that it states
    proficiency: int  # a vehicle has none

    @classmethod
    def of(cls, actor: dict[str, Any]) -> Self:
        system, modifiers = system_of(actor), {}
        rating = whole_at(system, "details.cr", "attributes.cr") or 1
        proficiency = (max(rating, 1) + 7) // 4 if type_of(actor) == "npc" else 0
        for long in _ABILITIES:
            written = in_words(pick(system, f"abilities.{long[:3]}.value"))
            if (score := whole_at(system, f"abilities.{long[:3]}.value")) is not None:
                modifiers[long[:3]] = (score - 10) // 2 if score else 0
            elif (modifier := whole_at(system, f"abilities.{long}.mod")) is not None:
                # Black Flag counts proficiency into a monster's modifier.
                is_raised = pick(system, f"abilities.{long}.proficient", kind=bool)
                modifiers[long[:3]] = modifier - (proficiency if is_raised else 0)
            elif written:
                raise InputError(f'its {long.title()}, "{written[:40]}", is not a whole number.')
        return cls(system, modifiers, proficiency)

    def dice(self, formula: str, modifier: int = 0) -> Dice | None:
        """Returns a formula as dice, with the actor's modifiers filled in, or None if a term is unknown."""
        terms = {"mod": modifier, "prof": self.proficiency, "attributes.prof": self.proficiency}
        terms |= {f"abilities.{ability}.mod": value for ability, value in self.modifiers.items()}
        text = re.sub(
            r"@([\w.]+)", lambda term: str(terms.get(term[1], "?")), re.sub(r"\[[^\[\]]*\]", "", formula[:200])
        )
        text = re.sub(r"([+-]) *([+-])", lambda signs: "+" if signs[1] == signs[2] else "-", text)
        try:
            return Dice.parse(text.strip() or "0")
        except ValueError:
            return None

    def total(self, formula: str, modifier: int = 0) -> int | None:
        dice = self.dice(formula, modifier)
        return dice.flat if dice and not dice.terms else None


def is_limited(system: Any) -> bool:
    uses = (pick(each, "uses.max") for each in (system, *members(system, "activities")[:1]))
    return bool(pick(system, "recharge.value")) or any(most not in (None, 0, "0") for most in uses)


def attack_of(draft: Draft, item: dict[str, Any], feature: Feature, roller: Roller) -> Attack | None:
    """Returns the attack in an item's fields, with any gaps filled from its description, or None."""
    system, told = system_of(item), attack_words(feature.text)
    activities = members(system, "activities")
    activity = next((each for each in activities if type_of(each) == "attack"), None)
    old_way = _action_type(system) or None
    if activity is None and (activities or old_way not in (*_OLD_ATTACKS, *[None] * (type_of(item) == "weapon"))):
        if old_way == "save" or any(type_of(each) == "save" for each in activities):
            feature.is_saved_against = True
            return None
        return None if feature.attack and feature.attack.is_saved else feature.attack
    own = (pick(activity, "system", kind=dict) or activity or system) if activity else system
    span = range_of(system, activity) or told.keys.get("range")
    is_melee = _is_melee(system, own, told, span)
    modifier = _modifier(system, own, is_melee, roller, type_of(item) == "weapon")
    magic = _magic_bonus(system)
    rolls = rolls_of(item, own if activity else {}, feature.name, roller, modifier, magic) or told.rolls
    if not rolls:
        return None
    if len(rolls) == len(told.rolls):  # a type may stand in the description alone
        rolls = [(dice, kind or said) for (dice, kind), (_, said) in zip(rolls, told.rolls, strict=True)]
    keys = told.keys | ({"range": span} if span else {})
    if (to_hit := _to_hit(draft, system, own, feature.name, roller, modifier, magic, told)) is not None:
        keys["to_hit"] = to_hit
    is_melee = is_melee and not (draft.is_creature and pick(system, "range.long"))
    return replace(told, keys=keys, rolls=rolls, is_melee=is_melee)


def _action_type(system: Any) -> str:
    """Returns the action type that items had before activities, such as "mwak" for a melee weapon attack."""
    return in_words(pick(system, "actionType")).lower()


def range_of(system: Any, activity: Any) -> str | None:
    has_its_own = pick(system, "range.value", "range.short", "range.reach")
    is_own = pick(activity, "range.override", kind=bool) or not has_its_own
    span = pick(activity if is_own else system, "range", kind=dict) or pick(system, "range", kind=dict)
    near, far = pick(span, "value", "short") or pick(span, "reach"), pick(span, "long")
    units = in_words(pick(span, "units", "unit")) or "ft"
    if not near or units in ("self", "touch", "spec", "any"):
        return None
    figures = [in_words(figure) for figure in (near, far) if figure]
    if units in _IN_FEET and all(re.fullmatch(r"\d{1,3}(\.\d+)?", figure) for figure in figures):
        figures, units = [f"{float(figure) * _IN_FEET[units]:.0f}" for figure in figures], "ft"
    return f"{'/'.join(figures)} {units}"


def _is_melee(system: Any, own: Any, told: Attack, span: str | None) -> bool:
    way = pick(own, "attack.type.value", "type.value") if own is not system else None
    if old_way := _action_type(system):
        way = way or ("melee" if old_way.startswith("m") else "ranged")
    way = way or pick(system, "type.value", "weaponType")
    if way in (*_MELEE, *_RANGED):
        return way in _MELEE
    return told.is_melee or not span or not pick(system, "range.value", "range.short")


def _modifier(system: Any, own: Any, is_melee: bool, roller: Roller, is_weapon: bool) -> int:
    """Returns the modifier of the ability that the attack names, or else of the better one that it may use."""
    ability = in_words(pick(own, "attack.ability", "ability"))
    is_spell = pick(own, "attack.type.classification") == "spell" or _action_type(system).endswith("sak")
    if ability == "spellcasting" or (not ability and is_spell):
        ability = in_words(pick(roller.system, "attributes.spellcasting", "spellcasting.ability")) or "int"
    if ability:
        return roller.modifiers.get(ability[:3], 0)
    properties = pick(system, "properties", kind=(list, dict)) or []
    listed = set(map(str, properties))
    is_fine = pick(properties, "fin", kind=bool) if isinstance(properties, dict) else {"fin", "finesse"} & listed
    is_natural = own is not system and roller.proficiency and (not is_weapon or pick(system, "type.value") == "natural")
    usable = ("str", "dex") if is_fine or is_natural else ("str",) if is_melee else ("dex",)
    return max(roller.modifiers.get(each, 0) for each in usable)


def _magic_bonus(system: Any) -> int:
    properties = pick(system, "properties", kind=list) or []
    is_attuned = pick(system, "attuned", kind=bool)
    is_idle = pick(system, "attunement", "attunement.value") in ("required", 1) and not is_attuned
    return (whole_at(system, "magicalBonus") or 0) * (("mgc" in properties or "magical" in properties) and not is_idle)


def _formula(part: Any) -> str:
    if pick(part, "custom.enabled", kind=bool) or pick(part, "custom", kind=str):
        return str(pick(part, "custom.formula", "custom", kind=str) or "")
    number, sides, flat = (in_words(pick(part, key)) for key in ("number", "denomination", "bonus"))
    dice = f"{number or 1}d{sides}" if sides.strip("0") else ""
    return " + ".join(filter(None, (dice, flat)))


def _kind(part: Any) -> Any:
    return pick(part, "type") or (pick(part, "types", kind=list) or [None])[0]


def rolls_of(item: dict[str, Any], activity: Any, name: str, roller: Roller, modifier: int, magic: int) -> Rolls:
    """Returns the damage rolls. Base damage gets the modifier unless it is flat; older data says @mod itself."""
    system = system_of(item)
    base = pick(system, "damage.base", kind=dict) or pick(system, "damage", kind=dict)
    parts = [(_formula(part), _kind(part)) for part in members(activity, "damage.parts")[:10]]
    old_parts = (pick(system, "damage.parts", kind=list) or [])[:10]
    old_parts = [part for part in old_parts if isinstance(part, list) and part and isinstance(part[0], str | int)]
    if _formula(base) and pick(activity, "damage.includeBase", "damage.includeBaseDamage", kind=bool) is not False:
        unasked = " + @mod" * ("@mod" not in _formula(base) and bool(re.search(r"d\d", _formula(base))))
        parts.insert(0, (f"{_formula(base)}{unasked} + {magic}", _kind(base)))
    elif not parts:
        parts = [(f"{part[0]} + {magic * (part is old_parts[0])}", part[-1]) for part in old_parts if part[0]]
    rolls: Rolls = []
    for formula, kind in (part for part in parts if part[0]):
        if (dice := roller.dice(formula, modifier)) is None:
            raise InputError(
                f'weapon "{name[:60]}": its damage, "{formula[:60].removesuffix(" + 0")}", cannot be worked out.'
            )
        named = [str(kind).lower(), *re.findall(r"\[(\w+)\]", formula[:200].lower())]  # as in 3d10[fire]
        rolls.append((str(dice), next((each for each in named if each in DAMAGE_TYPES), None)))
    return rolls


def _to_hit(
    draft: Draft, system: Any, own: Any, name: str, roller: Roller, modifier: int, magic: int, told: Attack
) -> int | None:
    """Returns the bonus to hit, or None for a vehicle's weapon with neither a bonus nor an ability to roll with."""
    formula = in_words(pick(own, "attack.bonus", "attackBonus"))
    extra = roller.total(formula, modifier)
    if extra is None:
        draft.remarks.append(f'{name}: dropped "{formula[:40]}" from its bonus to hit, since it is no plain number')
    if pick(own, "attack.flat", kind=bool):
        return extra
    is_unset = not extra and not pick(own, "attack.ability", "ability") and not roller.proficiency
    if is_unset and ("to_hit" in told.keys or not roller.modifiers):
        return None
    is_trained = system.get("proficient") not in (0, False)
    to_hit = modifier + roller.proficiency * is_trained + (extra or 0) + magic
    if told.keys.get("to_hit", to_hit) != to_hit:
        draft.remarks.append(
            f"{name}: Foundry rolls {to_hit:+} to hit, which is used; its words say {told.keys['to_hit']:+}"
        )
    return to_hit
