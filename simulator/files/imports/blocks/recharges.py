"""Makes weapons of attacks, and gives a creature those that recharge, saying what they add to its damage."""

import re
from itertools import takewhile

from simulator.files.imports.arming import joined_damage, mean_of
from simulator.files.imports.blocks.attacks import Attack
from simulator.files.imports.blocks.features import Feature
from simulator.files.imports.draft import Draft, some_of
from simulator.files.imports.wording.weapon_words import SAVE, Weapon, known
from simulator.model.fields import hurts_hulls

_USUAL_AC = 15  # of a hull, against which attacks are compared
_IN_PLACE = r"\b(?:or|replaces?|instead|in place|forgo|swap)\b"


def worth_of(name: str, attack: Attack) -> float:
    """Returns an attack's mean damage to a hull, which fails every save (P14)."""
    damage = sum(mean_of(name, dice) for dice, kind in attack.rolls if hurts_hulls(kind))
    faces = min(max(21 + attack.keys["to_hit"] - _USUAL_AC, 1), 19) if "to_hit" in attack.keys else 20
    return damage * faces / 20


def weapon_of(draft: Draft, name: str, feature: Feature, attack: Attack) -> Weapon:
    """Returns the keys of the weapon that plays a feature, with its recharge, and remarks on any save."""
    keys = attack.keys | ({"recharge": feature.recharge, "reload": None} if feature.recharge else {})
    if attack.is_saved:
        half = ", and a creature that saves still takes half" * attack.spares_all
        draft.remarks.append(f"{name}: only its damage is played, on one target; a ship fails the save{half}")
    return known(keys | joined_damage(draft, name, attack.rolls) | {"name": name})


def share_recharges(features: list[Feature]) -> None:
    """Passes the recharge of "one of the following breaths" to the best of them, where each has an entry of its own.

    Without it they would seem to be usable every turn.
    """
    for at, group in enumerate(features):
        if not (group.recharge and re.search(r"(?i)\bfollowing\b|\bone of these\b", group.text)):
            continue
        free = [each for each in features if each.title and not each.is_limited and re.search(SAVE, each.text)]
        following = takewhile(free.__contains__, () if group.attack else features[at + 1 :])
        members = [each for each in free if f"{each.title}." in group.text] or list(following)
        for member in members:
            member.is_limited = True
        if worths := [(worth_of(each.title, each.attack), each) for each in members if each.attack]:
            max(worths, key=lambda pair: pair[0])[1].recharge, group.attack = group.recharge, None


def add_recharging(draft: Draft, features: list[Feature], routines: list[Feature], usual: float) -> list[Feature]:
    """Arms a creature with each action that recharges, and returns those. Its other attacks deal `usual` a turn.

    A creature uses all its weapons in each turn (P6), so one that should take the place of the others adds to them.
    """
    played, replacing, total, excess = list[Feature](), list[str](), usual, 0.0
    for feature in features:
        attack, name = feature.attack, feature.title or "Attack"
        if not (feature.recharge and attack and attack.is_playable) or feature.section == "extra":
            continue
        draft.arm(weapon_of(draft, name, feature, attack))
        played.append(feature)
        worth, share = worth_of(name, attack), (7 - feature.recharge) / 6
        total += share * worth
        if usual and not _is_part_of(routines, name):
            replacing.append(name)
            excess += share * min(worth, usual)  # by the book it would use the better of the two
    if replacing:
        more = f", which adds up to {excess / (total - excess):.0%} to its damage to a hull" if excess else ""
        draft.remarks.append(
            f"it uses {some_of(replacing)} as well as its other attacks, and not in their place as in 5th edition{more}"
        )
    return played


def _is_part_of(routines: list[Feature], name: str) -> bool:
    """Returns whether a Multiattack adds an action to its attacks, as in "and uses Spit if available"."""
    sentences = (sentence for routine in routines for sentence in routine.text.lower().split(". "))
    return any(name.lower() in sentence and not re.search(_IN_PLACE, sentence) for sentence in sentences)
