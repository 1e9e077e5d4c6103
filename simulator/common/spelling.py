"""Finds the key or name that a wrong one was meant to be, if any is near enough to suggest."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from difflib import SequenceMatcher

_LONGEST = 80  # letters that are compared, since a file may hold a word of any length
_FILLERS = {"a", "an", "and", "at", "by", "in", "is", "no", "of", "on", "per", "the", "to"}

# The simulator's words, each with what players call it. Of two that are both on offer, the earlier is suggested.
_OTHER_WORDS = {
    "hp": "hit_points, health, max_hp",
    "hull": "hp, hit_points, hull_points, health, max_hp",
    "hull_now": "hp, current_hp, current_hull",
    "ac": "armor_class, armour_class, armor, armour",
    "damage_threshold": "dt",
    "critical_threshold": "ct",
    "speed": "move, movement",
    "cost": "price",
    "about": "description, notes",
    "weapon": "guns, cannons, armament",
    "crew": "hands, sailors, crew_size",
    "count": "number, quantity, qty",
    "to_hit": "attack_bonus, attack_mod, hit_bonus",
    "damage": "dmg",
    "min_range": "minimum_range",
    "facing": "arc, side, mount",
    "side": "team, faction",
    "heading": "facing, direction",
    "at": "position, location",
    "kind": "type",
    "attacks": "extra_attack, multiattack",
    "surges": "action_surge",
    "once_a_turn": "sneak_attack, once_per_turn, divine_strike, colossus_slayer",
    "slots": "spell_slots",
    "slots_rest": "pact_magic",
    "saves": "saving_throws",
    "save": "saving_throw",
    "save_dc": "dc, spell_dc",
    "resists": "resistances, damage_resistances, resistant",
    "hit_dice": "hd, hit_die",
    "proficiency": "pb",
    "player": "pc",
    "station": "role, job",
    "attack": "spells, cantrips, weapons",
    "heal": "healing, second_wind, lay_on_hands, cure_wounds",
    "boon": "bless, buffs, bardic_inspiration",
    "reaction": "shield, parry, uncanny_dodge",
    "action": "casting_time",
    "uses": "charges, per_day",
    "rest": "recharge",
    "str_mod": "strength",
    "dex_mod": "dexterity",
    "con_mod": "constitution",
    "int_mod": "intelligence",
    "wis_mod": "wisdom",
    "cha_mod": "charisma",
    "maneuverability": "manoeuvrability",
    "survive": "protect, guard, defend, escort",
    "sink": "destroy, kill",
    "escape": "flee",
    "critical": "crit",
    "into stern": "astern",
    "if": "condition, when",
    "rounds": "duration, lasts",
    "turns": "rotations, turning",
}


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """Returns the choice of which `word` is another name, a misspelling, a short form or a part, or else None."""
    known = {_words(choice): choice for choice in choices}
    own = _words(word)
    if not own:
        return None
    for find in (_same, _translated, _misspelt, _with_a_word, _shortened):
        if found := find(own, known):
            return known[max(found, key=lambda other: _likeness(own, other))]
    return None


Words = tuple[str, ...]


def _words(text: str) -> Words:
    """Returns the words of a key or a name, without capitals or accents."""
    plain = unicodedata.normalize("NFKD", text[:_LONGEST].casefold())
    return tuple(re.findall(r"[^\W_]+", "".join(letter for letter in plain if not unicodedata.combining(letter))))


def _stems(words: Words) -> Words:
    return tuple(word.removesuffix("s") if len(word) > 3 else word for word in words)


def _likeness(one: Words, other: Words) -> float:
    return SequenceMatcher(None, " ".join(one), " ".join(other)).ratio()


def _same(own: Words, known: Collection[Words]) -> list[Words]:
    return [other for other in known if "".join(_stems(other)) == "".join(_stems(own))]


def _translated(own: Words, known: Collection[Words]) -> list[Words]:
    offered = (word for word in _OTHER_WORDS if _words(word) in known)
    return [_words(word) for word in offered if _same(own, list(map(_words, _OTHER_WORDS[word].split(","))))][:1]


def _misspelt(own: Words, known: Collection[Words]) -> list[Words]:
    """Returns the choices that are fewest slips away. A long word may have two or three, if it begins alike."""
    word, slips = "".join(own), {}
    for other in known:
        text = "".join(other)
        length = max(len(word), len(text))
        allowed = (length > 2) + ((length > 5) + (length > 11)) * (word[:1] == text[:1])
        if abs(len(word) - len(text)) <= allowed and (count := _slips(word, text)) <= allowed:
            slips[other] = count
    fewest = min(slips.values(), default=0)
    return [other for other, count in slips.items() if count == fewest]


def _slips(one: str, other: str) -> int:
    """Returns how many letters must be added, dropped, changed or swapped with the next to make one the other."""
    rows = [list(range(len(other) + 1))]
    for i, letter in enumerate(one, 1):
        row = [i]
        for j, theirs in enumerate(other, 1):
            row.append(min(row[-1] + 1, rows[-1][j] + 1, rows[-1][j - 1] + (letter != theirs)))
            if i > 1 and j > 1 and (letter, theirs) == (other[j - 2], one[i - 2]):
                row[j] = min(row[j], rows[-2][j - 2] + 1)
        rows.append(row)
    return rows[-1][-1]


def _with_a_word(own: Words, known: Collection[Words]) -> list[Words]:
    """Returns the choices that share most whole words. Half of each must be shared, or all of one."""

    def telling(words: Words) -> set[str]:
        return {word for word in _stems(words) if word not in _FILLERS and not word.isdecimal()}

    ours, scores = telling(own), {}
    for other in known:
        theirs = telling(other)
        shared = len(ours & theirs)
        is_whole = shared == min(len(ours), len(theirs))
        if shared and (is_whole or 2 * shared >= max(len(ours), len(theirs))):
            scores[other] = (shared, is_whole)
    most = max(scores.values(), default=None)
    best = [other for other, score in scores.items() if score == most]
    # A word that many have, such as "mod", points to none of them.
    return best if len(best) <= 2 else []


def _shortened(own: Words, known: Collection[Words]) -> list[Words]:
    """Returns the choices that begin with the word, and those that the word only gives an ending."""
    word, texts = "".join(own), {other: "".join(other) for other in known}
    return [
        other
        for other, text in texts.items()
        if (len(word) > 2 and text.startswith(word)) or (len(text) > max(3, len(word) - 4) and word.startswith(text))
    ]
