"""Turns a stat block's features into what the simulator plays, and names the rest as dropped."""

import re
from collections.abc import Iterable
from itertools import islice

from simulator.common.mistakes import InputError
from simulator.core import limits
from simulator.files.imports.blocks.features import Feature
from simulator.files.imports.blocks.guns import mount_guns
from simulator.files.imports.blocks.multiattack import choose_attacks
from simulator.files.imports.blocks.recharges import share_recharges
from simulator.files.imports.draft import Draft, some_of
from simulator.files.imports.wording.weapon_words import RECHARGE, SAVE

VESSEL_TYPES = r"vehicle|ship|warship|airship|vessel|boat|object|watercraft|waterborne|spelljammer"
CREATURE_TYPES = (
    r"aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant|undead"
    r"|swarm|creature|monster"
)
_MOST_FEATURES = 2 * limits.WEAPONS


def settle_kind(draft: Draft, kind: str, is_crewed: bool, is_monster: bool) -> None:
    """Marks a creature as one, by the block's word `kind`. Ships are often called constructs, ghost ships undead."""
    if is_crewed or re.search(rf"(?i)\b(?:{VESSEL_TYPES})\b", kind):
        return
    is_named = re.search(rf"(?i)\b(?:{CREATURE_TYPES})", kind) and "construct" not in kind.lower()
    if is_named or is_monster:
        draft.keys["kind"] = "creature"
        draft.remarks += [] if is_named else ["it is read as a creature; a crew would make it a ship"]


def take_features(draft: Draft, stated: Iterable[Feature]) -> None:
    features = list(islice(stated, _MOST_FEATURES + 1))  # each is slow to make, so none is made past the limit
    draft.features_read = len(features)
    if len(features) > _MOST_FEATURES:
        raise InputError(f"it has more than {_MOST_FEATURES} traits, actions and parts, which is the limit.")
    for feature in features if not draft.is_text else ():
        draft.ledger.add(feature.words)
    share_recharges(features)
    others = [each for each in features if not _is_threshold(draft, each)]
    if draft.is_creature:
        usual = [feature for feature in others if not re.match(r"(?i)siege monster", feature.name)]
        draft.keys["siege"] = len(usual) < len(others)
    played = choose_attacks(draft, usual) if draft.is_creature else mount_guns(draft, others)
    for feature in played:
        draft.ledger.use(" ".join(feature.attack.said if feature.attack else ()), feature.words)
        if recharge := re.search(RECHARGE, feature.words):
            draft.ledger.use(recharge[0], feature.words)
    for feature in features:
        is_dropped = feature.attack and not any(feature.text in each.text for each in played)
        is_saved = feature.attack and feature.attack.is_saved  # then the rest gives the width of a line, or the like
        for sentence in re.split(r"(?<=\.) (?=[A-Z])", feature.words):
            if is_dropped or is_saved or re.search(rf"{SAVE}|\bactions? to\b", sentence):
                draft.ledger.set_aside(sentence, feature.words)


def _is_threshold(draft: Draft, feature: Feature) -> bool:
    """Returns whether a trait states the damage threshold, and takes its value if it has a single figure."""
    if not re.match(r"(?i)damage threshold", feature.name):
        return False
    figures = set(re.findall(r"\d+", f"{feature.name} {feature.text}"))
    if len(figures) == 1 and "damage_threshold" not in draft.keys:
        draft.take("damage_threshold", figures.pop())
    return "damage_threshold" in draft.keys


def drop_parts(draft: Draft, parts: list[str]) -> None:
    if parts and not draft.is_creature:
        draft.remarks.append(f"dropped {some_of(parts)}, since of a ship's parts only the hull is played")
