"""Works out a Foundry character's own figures, as the dnd5e system does each time that it opens the sheet."""

import re
from dataclasses import dataclass, field

from simulator.common.mistakes import InputError
from simulator.core import limits
from simulator.files.imports.characters.formulas import dice_of, total_of
from simulator.files.imports.characters.foundry_effects import Document
from simulator.files.imports.characters.hero import Class, Hero, Keys, slot_keys, slug
from simulator.files.imports.exports.foundry import armour_class
from simulator.files.imports.exports.foundry_rolls import Roller, system_of, type_of, whole_at
from simulator.files.imports.exports.picking import in_words, members, pick
from simulator.model.dice import Dice
from simulator.model.fields import DAMAGE_TYPES
from simulator.model.people.skills import ABILITIES, ABILITY_NAMES

_SKILLS = {
    "perception": ("skills.prc", "wis"),
    "athletics": ("skills.ath", "str"),
    "acrobatics": ("skills.acr", "dex"),
    "sleight_of_hand": ("skills.slt", "dex"),
    "persuasion": ("skills.per", "cha"),
    "intimidation": ("skills.itm", "cha"),
    "medicine": ("skills.med", "wis"),
    "water_vehicles": ("tools.water", "wis"),
    "carpentry": ("tools.carpenter", "str"),
}
_DIVISORS = {"full": 1, "half": 2, "artificer": 2, "third": 3}
_SIZES = {"tiny": "tiny", "sm": "small", "lg": "large", "huge": "huge"}


@dataclass(frozen=True)
class _Roller(Roller):
    """This roller knows a character's levels and scale values too."""

    terms: Keys = field(default_factory=dict)

    def dice(self, formula: str, modifier: int = 0) -> Dice | None:
        return dice_of(formula, self.terms)


def words_at(data: object, *paths: str) -> list[str]:
    """Returns the words in a list, or the keys that are switched on in a mapping, as older versions have them."""
    found = pick(data, *paths, kind=(list, dict)) or []
    return [in_words(word) for word in found if isinstance(found, list) or found[word] is True]


def identifier_of(item: Document) -> str:
    return in_words(pick(system_of(item), "identifier")) or slug(in_words(item.get("name")))


def hero_of(name: str, system: Document, items: list[Document]) -> Hero:
    scores = {ability: total_of(pick(system, f"abilities.{ability}.value") or "?", {}) for ability in ABILITIES}
    if missing := [ABILITY_NAMES[ability].title() for ability, score in scores.items() if score is None]:
        raise InputError(f"its {missing[0]} is missing, or is not a whole number.")
    classes = [item for item in items if type_of(item) == "class"]
    modifiers = {ability: ((score or 0) - 10) // 2 for ability, score in scores.items()}
    hero = Hero(name, [_class(item, items) for item in classes], modifiers)
    hero.terms |= {f"abilities.{ability}.value": score for ability, score in scores.items()}
    for item in items:
        hero.terms |= _scale_values(item, hero)
    worn = armour_class(system, _Roller(system, modifiers, hero.proficiency, hero.terms), items)
    if worn is None:
        worn = armour_class({"attributes": {"ac": {"calc": "default"}}}, Roller(system, modifiers, 0), items)
    is_flat = pick(system, "attributes.ac.calc") == "flat"
    resisted = {*words_at(system, "traits.dr.value"), *words_at(system, "traits.di.value")}
    hero.keys = {
        "hp": _hit_points(hero, system, classes),
        "ac": (worn or 10) + (0 if is_flat else bonus_at(hero, system, "attributes.ac.bonus")),
        **({"size": _SIZES[size]} if (size := in_words(pick(system, "traits.size"))) in _SIZES else {}),
        "martial": "mar" in words_at(system, "traits.weaponProf.value"),
        **{key: _skill(hero, system, items, *where) for key, where in _SKILLS.items()},
        "initiative": _initiative(hero, system, items),
        "saves": {ability: _save(hero, system, ability) for ability in ABILITIES},
        "resists": [kind for kind in DAMAGE_TYPES if kind in resisted],
        **_slots(hero, system),
    }
    return hero


def bonus_at(hero: Hero, data: object, *paths: str) -> int:
    """Returns the sum of the formulas at these paths, without any dice in them."""
    rolls = (dice_of(pick(data, path), hero.terms) for path in paths)
    return sum(dice.flat for dice in rolls if dice is not None)


def _class(item: Document, items: list[Document]) -> Class:
    system, name = system_of(item), identifier_of(item)
    subclasses = [system_of(own) for own in items if pick(system_of(own), "classIdentifier") == name]
    ways = [(in_words(pick(own, "spellcasting.progression", "spellcasting")), own) for own in (*subclasses, system)]
    way, caster = next(((way, own) for way, own in ways if way in (*_DIVISORS, "pact")), ("", {}))
    die = re.fullmatch(r"d(\d{1,2})", in_words(pick(system, "hd.denomination", "hitDice")))
    return Class(
        name,
        whole_at(system, "levels") or 1,
        int(die[1]) if die else 0,
        in_words(pick(caster, "spellcasting.ability")),
        _DIVISORS.get(way, 0),
        way == "artificer" or (way == "half" and in_words(pick(system, "source.rules")) == "2024"),
        way == "pact",
    )


def _scale_values(item: Document, hero: Hero) -> Keys:
    """Returns the terms for what grows with level, such as "scale.rogue.sneak-attack"."""
    owner = in_words(pick(system_of(item), "classIdentifier")) or identifier_of(item)
    level, terms = hero.terms.get(f"classes.{owner}.levels", hero.level), Keys()
    for step in members(system_of(item), "advancement"):
        scale = pick(step, "configuration.scale", kind=dict) or {}
        by_level = {str(at): own for at, own in scale.items() if isinstance(own, dict)}
        reached = [by_level[str(at)] for at in range(level + 1) if str(at) in by_level]
        now = {key: value for own in reached for key, value in own.items() if value is not None}
        name = in_words(pick(step, "configuration.identifier")) or slug(in_words(pick(step, "title", "name")))
        term = f"scale.{identifier_of(item)}.{name}"
        if faces := whole_at(now, "faces", "die"):
            count = whole_at(now, "number", "n") or ""
            terms |= {term: f"{count}d{faces}", f"{term}.die": f"d{faces}", f"{term}.denom": f"d{faces}"}
            terms |= {f"{term}.faces": faces, f"{term}.number": count or 1}
        elif scale:
            terms[term] = terms[f"{term}.value"] = in_words(pick(now, "value")) or 0
    return terms


def _hit_points(hero: Hero, system: Document, classes: list[Document]) -> int:
    """Returns the most hit points. Foundry stores them only if they are overridden; `value` is what is left."""
    if stated := bonus_at(hero, system, "attributes.hp.max"):
        return stated
    gained = []
    for item, own in zip(classes, hero.classes, strict=True):
        steps = (step for step in members(system_of(item), "advancement") if type_of(step) == "hitpoints")
        rolls = {str(level): roll for level, roll in (pick(next(steps, {}), "value", kind=dict) or {}).items()}
        named = {"max": own.hit_die, "avg": own.hit_die // 2 + 1}
        taken = (in_words(rolls[str(level)]) for level in range(1, own.levels + 1) if str(level) in rolls)
        gained += [max((named.get(roll) or total_of(roll, {}) or 0) + hero.modifiers["con"], 1) for roll in taken]
    if gained:
        each, overall = (bonus_at(hero, system, f"attributes.hp.bonuses.{key}") for key in ("level", "overall"))
        return sum(gained) + each * hero.level + overall
    if left := whole_at(system, "attributes.hp.value"):
        return left
    raise InputError("it has no hit points. Give it a class, or its hit points, in Foundry.")


def _training(data: object, path: str) -> float:
    text = in_words(pick(data, path, kind=(str, int, float)))
    return 0.5 if text == "0.5" else min(total_of(text, {}) or 0, 2)


def _is_on(system: Document, flag: str) -> bool:
    return in_words((pick(system, "flags.dnd5e", kind=dict) or {}).get(flag)) in ("true", "1")


def _skill(hero: Hero, system: Document, items: list[Document], path: str, usual: str) -> int:
    kind, name = path.split(".")
    stated = in_words(pick(system, f"{path}.ability"))
    training = max(_training(system, f"{path}.value"), 0.5 * _is_on(system, "jackOfAllTrades"))
    if kind == "tools":
        group = "vehicle" if name == "water" else "art"
        is_listed = {name, group} & {*words_at(system, "traits.toolProf.value")}
        tools = [system_of(own) for own in items if pick(system_of(own), "type.baseItem", "baseItem") == name]
        of_tools = (_training(tool, "proficient") for tool in tools)
        training = max(training, bool(is_listed), _training(system, f"tools.{group}.value"), *of_tools)
    ability = stated if stated in ABILITIES and kind == "skills" else usual
    bonuses = [f"{path}.bonuses.check", f"abilities.{ability}.bonuses.check", "bonuses.abilities.check"]
    bonuses += ["bonuses.abilities.skill"] * (kind == "skills")
    return hero.check(ability, training) + bonus_at(hero, system, *bonuses)


def _initiative(hero: Hero, system: Document, items: list[Document]) -> int:
    stated = in_words(pick(system, "attributes.init.ability"))
    is_2024 = any(in_words(pick(system_of(item), "source.rules")) == "2024" for item in items)
    is_alert = _is_on(system, "initiativeAlert")
    training = is_alert if is_2024 else 0.5 * _is_on(system, "jackOfAllTrades")
    bonus = bonus_at(hero, system, "attributes.init.bonus", "bonuses.abilities.check") + 5 * (is_alert and not is_2024)
    return hero.check(stated if stated in ABILITIES else "dex", training) + bonus


def _save(hero: Hero, system: Document, ability: str) -> int:
    bonus = bonus_at(hero, system, f"abilities.{ability}.bonuses.save", "bonuses.abilities.save")
    return hero.check(ability, min(_training(system, f"abilities.{ability}.proficient"), 1)) + bonus


def _slots(hero: Hero, system: Document) -> Keys:
    """Returns the slots after a rest. The file's `value` is what is left, so it counts only with no casting class."""
    keys = slot_keys(hero.classes)
    fields = ("override",) if any(keys["slots"]) else ("override", "max", "value")
    for level in range(limits.SPELL_LEVELS):
        if (stated := whole_at(system, *(f"spells.spell{level + 1}.{key}" for key in fields))) is not None:
            keys["slots"][level] = stated
    return keys
