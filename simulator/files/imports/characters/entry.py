"""Makes a crew entry of a character: it chooses what is played, and names the rest."""

from collections import Counter
from dataclasses import dataclass
from typing import get_args

from simulator.common.mistakes import validated
from simulator.core import limits
from simulator.files.imports.characters.hero import Hero, Keys, Power, Way
from simulator.files.imports.characters.prose import complete
from simulator.model.dice import Dice
from simulator.model.people.crew import Crew

_DEFAULTS = {"level": 0, "action": "action", "rest": "long", "targets": 1, "half": True, "self": False}
_LAST = ("level", "uses", "rest", "action")

Choice = tuple[Power, Keys]


@dataclass(frozen=True)
class Character:
    keys: Keys  # as they are written under [[ship.crew]]
    crew: Crew
    not_played: tuple[str, ...]

    @property
    def remark(self) -> str:
        """Returns the one line that names what is not played, or nothing if all is."""
        return f"{self.crew.name}: not played: {'; '.join(self.not_played)}." * bool(self.not_played)


def character_of(hero: Hero) -> Character:
    complete(hero)
    keys: Keys = {"name": hero.name, "player": True, "proficiency": hero.proficiency}
    keys |= {f"{ability}_mod": value for ability, value in hero.modifiers.items()} | hero.keys
    dice = Counter[int]()
    for own in hero.classes:
        dice[own.hit_die] += own.levels
    keys["hit_dice"] = " + ".join(f"{count}d{sides}" for sides, count in dice.items() if sides)
    slots = keys.get("slots", [])
    keys["slots"] = slots[: max((level for level, count in enumerate(slots, 1) if count), default=0)]
    played = {power.name for power in hero.powers if power.is_counted}
    for way in get_args(Way):
        chosen = _chosen(way, hero, len(keys["slots"]))
        played |= {power.name for power, _ in chosen}
        keys[way] = [block for _, block in chosen]
    if not any(_is_free(block) for block in keys["attack"]):  # or they would be given a sailor's cutlass
        strike = {"name": "Unarmed Strike", "to_hit": hero.check("str", 1)}
        keys["attack"][limits.SKILLS - 1 :] = []
        keys["attack"].append(strike | {"damage": str(max(1 + hero.modifiers["str"], 1))})
    keys = {key: value for key, value in keys.items() if value not in ("", [])}
    left = dict.fromkeys(
        power.name + " (not prepared)" * bool(power.ways and not power.is_ready)
        for power in hero.powers
        if power.name and power.name not in played
    )
    return Character(keys, validated(Crew, keys), tuple(left))


def _chosen(way: Way, hero: Hero, highest_slot: int) -> list[Choice]:
    """Returns the blocks of one kind, the weapons in hand first. If there are too many, the best of each sort stay."""
    found: dict[str, Choice] = {}
    for power in sorted(hero.powers, key=lambda power: (power.kind != "weapon", not power.is_in_hand)):
        for block in (_block(way, power, keys, hero) for own, keys in power.ways if own == way and power.is_ready):
            if block and block.get("level", 0) <= highest_slot and block.get("uses") != 0:
                found.setdefault(block["name"], (power, block))
    ranked, seen = {}, Counter[object]()
    for _, block in sorted(found.values(), key=lambda choice: -_worth(choice[1], hero)):
        sort = (block.get("level"), "uses" in block, block.get("action"), _is_free(block) and "range" in block)
        ranked[block["name"]] = (seen[sort], not _is_free(block), -_worth(block, hero))
        seen[sort] += 1
    kept = sorted(ranked, key=ranked.__getitem__)[: limits.SKILLS]
    return [choice for name, choice in found.items() if name in kept]


def _block(way: Way, power: Power, keys: Keys, hero: Hero) -> Keys:
    """Returns a block without its defaults, or nothing for an attack that has no damage, or no roll and no save."""
    block = {"name": power.name} | keys
    if way == "attack" and not ("damage" in block and ("to_hit" in block or "save_dc" in block)):
        return {}
    if way == "attack" and "save_dc" in block:
        block = {key: value for key, value in block.items() if key not in ("to_hit", "rolls")}
    elif way == "attack" and power.kind != "weapon" and hero.keys.get("attacks", 1) > 1:
        block.setdefault("rolls", 1)
    if way == "reaction":
        block.pop("action", None)
    order = sorted(block, key=lambda key: key in _LAST)
    return {key: block[key] for key in order if key not in _DEFAULTS or block[key] != _DEFAULTS[key]}


def _is_free(block: Keys) -> bool:
    return not block.keys() & {"level", "uses", "action"}


def _worth(block: Keys, hero: Hero) -> float:
    """Returns roughly what one use comes to, against an AC of 14 and with saves that fail three times in five."""
    mean = Dice.parse(block.get("damage") or block.get("amount") or block.get("dice") or block.get("ac", 5)).mean
    if "save_dc" in block:
        return float(mean * min(block.get("targets", 1), 4) * (0.8 if block.get("half", True) else 0.6))
    chance = min(max(block["to_hit"] + 7, 1), 19) / 20 if isinstance(block.get("to_hit"), int) else 1
    rolls: int = block.get("rolls") or (hero.keys.get("attacks", 1) if _is_free(block) else 1)
    return float(mean * chance * rolls)
