"""Works out a D&D Beyond character's own figures. Its file holds only base scores and a list of modifiers."""

from dataclasses import dataclass
from typing import Any, Self

from simulator.common.mistakes import InputError
from simulator.files.imports.characters.hero import MOST_ITEMS, Class, Hero, slot_keys, slug
from simulator.files.imports.exports.foundry_rolls import whole_at
from simulator.files.imports.exports.picking import in_words, members, pick
from simulator.model.fields import DAMAGE_TYPES
from simulator.model.people.skills import ABILITIES, ABILITY_NAMES

Record = dict[str, Any]

_SKILLS = {
    "perception": ("perception", "wis"),
    "athletics": ("athletics", "str"),
    "acrobatics": ("acrobatics", "dex"),
    "sleight_of_hand": ("sleight-of-hand", "dex"),
    "persuasion": ("persuasion", "cha"),
    "intimidation": ("intimidation", "cha"),
    "medicine": ("medicine", "wis"),
    "water_vehicles": ("vehicles-water", "wis"),
    "carpentry": ("carpenters-tools", "str"),
    "initiative": ("initiative", "dex"),
}
_TRAINING = {"half-proficiency": 0.5, "proficiency": 1, "expertise": 2}
_SIZES = {2: "tiny", 3: "small", 5: "large"}
_MOST_DEX = {1: 100, 2: 2}  # by `armorTypeId`: light and medium. Heavy armour takes none.
_HEAVY, _SHIELD = 3, 4
_AC_OVERRIDE, _AC_BONUSES = 1, (2, 3)  # by `typeId`, among the values that a player has typed in
_HIGHEST_SCORE = 20


def ability_at(data: Any, *paths: str) -> str:
    """Returns the ability that a number from 1 to 6 stands for, or nothing."""
    return dict(enumerate(ABILITIES, 1)).get(whole_at(data, *paths) or 0, "")


def is_attuned(item: Record) -> bool:
    return bool(item.get("isAttuned")) or not pick(item, "definition.canAttune", kind=bool)


def features_of(own: Record) -> list[Record]:
    """Returns the features that a class has reached. The file lists those of every level."""
    level = whole_at(own, "level") or 1
    return [
        each for each in members(own, "classFeatures") if (whole_at(each, "definition.requiredLevel") or 1) <= level
    ]


@dataclass
class Modifiers:
    """These are the modifiers in force: those with no condition, from features reached and items in use."""

    listed: list[Record]

    @classmethod
    def of(cls, data: Record) -> Self:
        classes = members(data, "classes")
        every = {whole_at(each, "definition.id") for own in classes for each in members(own, "classFeatures")}
        unreached = every - {whole_at(each, "definition.id") for own in classes for each in features_of(own)}
        own = [each for each in members(data, "modifiers.class") if whole_at(each, "componentId") not in unreached]
        # A second class does not give all the proficiencies that it gives as the first.
        later = [each for one in classes if one.get("isStartingClass") is False for each in features_of(one)]
        partial = {whole_at(each, "definition.id") for each in later}
        own = [
            each
            for each in own
            if each.get("availableToMulticlass") is not False or whole_at(each, "componentId") not in partial
        ]
        own += [each for source in ("race", "background", "feat") for each in members(data, f"modifiers.{source}")]
        worn = [item for item in members(data, "inventory") if item.get("equipped") and is_attuned(item)]
        kept = (item for item in worn if not pick(item, "definition.isConsumable", kind=bool))
        of_items = [each for item in kept for each in members(item, "definition.grantedModifiers")]
        if len(own) + len(of_items) > MOST_ITEMS:
            raise InputError(f"it has more than {MOST_ITEMS:,} modifiers, which is the limit.")
        return cls([each for each in own + of_items if not pick(each, "restriction")])

    def find(self, kind: str, *subjects: str) -> list[Record]:
        return [each for each in self.listed if each.get("type") == kind and each.get("subType") in subjects]

    def values(self, kind: str, hero: Hero, *subjects: str) -> list[int]:
        """Returns each such modifier's number, with the ability modifier or the proficiency bonus that it names."""
        return [
            (whole_at(each, "value", "fixedValue") or 0)
            + hero.modifiers.get(ability_at(each, "statId"), 0)
            + hero.proficiency * (1 in (pick(each, "bonusTypes", kind=list) or ()))
            for each in self.find(kind, *subjects)
        ]

    def bonus(self, hero: Hero, *subjects: str) -> int:
        return sum(self.values("bonus", hero, *subjects))

    def training(self, *subjects: str) -> float:
        return max((share for kind, share in _TRAINING.items() if self.find(kind, *subjects)), default=0)


def hero_of(data: Record, modifiers: Modifiers) -> Hero:
    scores = {ability: _score(data, modifiers, ability) for ability in ABILITIES}
    classes = list(map(_class, members(data, "classes")))
    hero = Hero(in_words(data.get("name")), classes, {ability: (own - 10) // 2 for ability, own in scores.items()})
    size = _SIZES.get(whole_at(data, "race.sizeId") or 0)
    hero.keys = {
        "hp": _hit_points(data, modifiers, hero),
        "ac": _armour_class(data, modifiers, hero),
        **({"size": size} if size else {}),
        "martial": bool(modifiers.training("martial-weapons")),
        **{key: _roll(modifiers, hero, ability, name, "ability-checks") for key, (name, ability) in _SKILLS.items()},
        "saves": {
            ability: _roll(modifiers, hero, ability, f"{name}-saving-throws", "saving-throws")
            for ability, name in ABILITY_NAMES.items()
        },
        "resists": [
            kind for kind in DAMAGE_TYPES if modifiers.find("resistance", kind) + modifiers.find("immunity", kind)
        ],
        **slot_keys(classes),
    }
    return hero


def _roll(modifiers: Modifiers, hero: Hero, ability: str, *subjects: str) -> int:
    return hero.check(ability, modifiers.training(*subjects)) + modifiers.bonus(hero, *subjects)


def _score(data: Record, modifiers: Modifiers, ability: str) -> int:
    base, bonus, override = (
        next((whole_at(own, "value") for own in members(data, key) if ability_at(own, "id") == ability), None)
        for key in ("stats", "bonusStats", "overrideStats")
    )
    if override:
        return override
    if base is None:
        raise InputError(f"its {ABILITY_NAMES[ability].title()} is missing, or is not a whole number.")
    subject = f"{ABILITY_NAMES[ability]}-score"
    raised = base + sum(whole_at(each, "value") or 0 for each in modifiers.find("bonus", subject))
    limits = [own for own in modifiers.find("bonus", "ability-score-maximum") if ability_at(own, "statId") == ability]
    highest = max(base, _HIGHEST_SCORE + sum(whole_at(own, "value") or 0 for own in limits))
    set_to = [whole_at(each, "value") or 0 for each in modifiers.find("set", subject)]
    return max([min(raised, highest) + (bonus or 0), *set_to])


def _class(own: Record) -> Class:
    parts = [pick(own, key, kind=dict) or {} for key in ("definition", "subclassDefinition")]
    caster = next((part for part in parts if part.get("canCastSpells")), {})
    has_pact = any(slug(in_words(pick(each, "definition.name"))) == "pact-magic" for each in features_of(own))
    divisor = whole_at(own, "definition.spellRules.multiClassSpellSlotDivisor") or 1
    return Class(
        slug(in_words(pick(own, "definition.name"))),
        whole_at(own, "level") or 1,
        whole_at(own, "definition.hitDice") or 0,
        ability_at(caster, "spellCastingAbilityId"),
        max(divisor, 1) if caster and not has_pact else 0,
        whole_at(own, "definition.spellRules.multiClassSpellSlotRounding") == 2,
        has_pact,
    )


def _hit_points(data: Record, modifiers: Modifiers, hero: Hero) -> int:
    if stated := whole_at(data, "overrideHitPoints"):
        return stated
    if (base := whole_at(data, "baseHitPoints")) is None:
        raise InputError("its baseHitPoints is not a whole number.")
    # What a class gives for each level counts only its own levels.
    levels = {
        whole_at(each, "definition.id"): whole_at(own, "level") or 1
        for own in members(data, "classes")
        for each in features_of(own)
    }
    extra = sum(
        (whole_at(each, "value") or 0) * levels.get(whole_at(each, "componentId"), hero.level)
        for each in modifiers.find("bonus", "hit-points-per-level")
    )
    return base + hero.modifiers["con"] * hero.level + extra + (whole_at(data, "bonusHitPoints") or 0)


def _armour_class(data: Record, modifiers: Modifiers, hero: Hero) -> int:
    typed = {whole_at(own, "typeId"): whole_at(own, "value") or 0 for own in members(data, "characterValues")}
    if typed.get(_AC_OVERRIDE):
        return typed[_AC_OVERRIDE]
    worn = [
        (whole_at(item, "definition.armorTypeId") or 0, whole_at(item, "definition.armorClass") or 0)
        for item in members(data, "inventory")
        if item.get("equipped")
    ]
    dex, shield = hero.modifiers["dex"], max((ac for kind, ac in worn if kind == _SHIELD), default=0)
    suits = [ac + min(dex, _MOST_DEX[kind]) for kind, ac in worn if kind in _MOST_DEX]
    suits += [ac for kind, ac in worn if kind == _HEAVY]
    if suits:
        body = max(suits) + modifiers.bonus(hero, "armored-armor-class")
    else:
        body = 10 + dex * (not modifiers.find("ignore", "unarmored-dex-ac-bonus"))
        body += max([0, *modifiers.values("set", hero, "unarmored-armor-class")])
        body += modifiers.bonus(hero, "unarmored-armor-class")
    return body + shield + modifiers.bonus(hero, "armor-class") + sum(typed.get(kind, 0) for kind in _AC_BONUSES)
