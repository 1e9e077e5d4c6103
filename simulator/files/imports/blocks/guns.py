"""A ship's weapons from its features: how many there are, and where they face."""

import re
from dataclasses import replace

from simulator.files.imports.arming import arm_facings, joined_damage
from simulator.files.imports.blocks.attacks import Attack
from simulator.files.imports.blocks.features import Feature, stems
from simulator.files.imports.draft import Draft
from simulator.files.imports.wording.weapon_words import DICE, NUMBER, RAM, Words, counted, facings_in, known

_LOADING = r"(?i)\bactions? to\b|\bloaded\b|\bto (?:re)?load\b"
_CREWING = r"(?i)\b(?:crew|requires|operators?|ac|hp|armou?r class|hit points|cost|recharge)\b[^,;()]*|\d+ crew[^,;()]*"
_COUNT = rf"\b(?:count|number|quantity|qty|amount|mounted)\.? ?: ?x?({NUMBER})\b"
_FACING = r"\b(?:facings?|arcs?|firing arcs?|sides?|positions?|locations?|mounts?) ?: ?([^.;:]{1,60})"
_MOUNTED = r"[^.]{0,80}\b(?:(?:mounted|placed|fixed|faces?|facing|fires? only) (?:on|at|to|in)|faces?|facing)\b[^.]*"
_UNTELLING = set(stems("fire the weapon attack port starboard bow stern fore aft x crew each per side and of"))


def mount_guns(draft: Draft, features: list[Feature]) -> None:
    features = _joined_to_mounts(features)
    armed: set[str] = set()  # the mounts that have their shot
    names = {stem for feature in features if feature.attack for stem in _telling(feature.mount or feature.title)}
    prose = " ".join(each.text for each in features if not (each.attack or each.mount))[:20_000]
    for feature in features:
        attack, title = feature.attack, feature.mount or feature.name
        is_ram = re.search(RAM, title) or re.search(RAM, feature.name)
        if is_ram and (not attack or attack.is_melee or "range" not in attack.keys):
            draft.fit_ram(title.partition("(")[0].strip(), bool(attack or re.search(DICE, feature.text)))
        elif attack and not attack.is_melee and feature.section != "extra":
            if feature.mount in armed and _count_in(feature.name) is None:
                draft.remarks.append(f"{feature.mount}: only its first attack is played, not {feature.title}")
            else:
                armed |= {feature.mount} - {""}
                _mount(draft, feature, attack, prose)
        elif not title:
            continue
        elif attack and attack.is_melee:
            draft.drop(f"{feature.title or title} (a melee attack)")
        elif feature.is_saved_against:
            draft.drop(f"{feature.title or title} (a saving throw)")
        elif feature.section == "weapon" and not feature.name:
            draft.drop(f"{title} (a weapon with no attack stated)")
        elif not _is_routine(feature, names):
            draft.drop(feature.title)


def _telling(name: str) -> set[str]:
    return set(stems(name.partition("(")[0])) - _UNTELLING


def _is_routine(feature: Feature, weapons: set[str]) -> bool:
    """An action that only says that the ship moves, or fires a weapon that is played."""
    return feature.title.lower() in ("", "move") or (
        feature.title.lower().startswith("fire ") and bool(_telling(feature.title) & weapons)
    )


def _joined_to_mounts(features: list[Feature]) -> list[Feature]:
    """A block may count its guns in one place, as "Ballistas (4)", and give their attack in another."""
    mounts = [each for each in features if each.section == "weapon" and each.mount and not (each.name or each.attack)]
    shots = [(each, _telling(each.name)) for each in features if each.attack and not each.mount]
    joined: dict[int, list[Feature]] = {}
    for mount in mounts:
        words = _telling(mount.mount)
        fitting = [(len(words ^ own), shot) for shot, own in shots if own and words and (own <= words or words <= own)]
        if fitting:
            shot = min(fitting, key=lambda each: each[0])[1]
            shot_name = shot.name if _count_in(mount.mount) is None else shot.title
            joined[id(shot)] = []
            joined[id(mount)] = [replace(shot, name=shot_name, mount=mount.mount, text=f"{mount.text} {shot.text}")]
    return [each for feature in features for each in joined.get(id(feature), [feature])]


def _count_in(title: str) -> int | None:
    label, _, note = re.sub(_CREWING, "", title).partition("(")
    if count := Words(label).take_count():
        return count
    aside = Words(note).take(rf"(?:^|\()\s*x? ?({NUMBER})(?: ?x| total| (?:guns|cannons?))?\s*(?:[,;:)]|$)")
    return counted(aside) if aside else None


def _mount(draft: Draft, feature: Feature, attack: Attack, prose: str) -> None:
    """The title or the text may count the guns, as in "Ballistas (4)" or "Long Nines (2 port, 2 starboard)"."""
    title = feature.name if not feature.mount or _count_in(feature.name) is not None else feature.mount
    label, _, note = re.sub(_CREWING, "", title).partition("(")
    heading, aside, text, rider = Words(label), Words(note), Words(feature.text), Words(attack.rider)
    placed = aside.take_facings() or (heading.take_facings() if "," in label else {}) or text.take_facings()
    heading.take_count()
    name = " ".join(heading.left.split()).strip(" .:,-") or "Weapon"
    guns = next((count for count in (feature.count, _count_in(title), _told(text, name)) if count is not None), None)
    if guns is None and not placed:
        guns, placed = _told_elsewhere(draft, prose, name)
    told = text.take(_FACING) or text.take(_MOUNTED) or ""
    facings = next(filter(None, map(facings_in, (aside.left, told, name, feature.mount))), [])
    weapon = known(attack.keys | joined_damage(draft, name, attack.rolls) | {"name": name})
    _remark(draft, name, feature, aside, rider)
    if placed:
        # "Port Cannons (4). Fires 4 to port" and "Cannons (4), 4 per side" both count one side.
        arm_facings(draft, weapon, placed, None if list(placed) == [guns] else guns, "")
    elif facings:
        each = max((guns or 1) // len(facings), 1)
        if each * len(facings) != (guns or 1):
            draft.remarks.append(f"{name}: assumed {each} on each of {' and '.join(facings)}")
        draft.arm(weapon | {"facing": facings}, each if guns != 0 else 0)
    else:
        if guns is None and re.search(r"(?i)[^s]s$|ae$", name):
            draft.remarks.append(f"{name} states no number; assumed one")
        draft.arm(weapon, 1 if guns is None else guns)


def _told(text: Words, name: str) -> int | None:
    """From "Count: 6", or from "The ship has six cannons"."""
    noun = re.escape((stems(name) or ["gun"])[-1])
    count = text.take(_COUNT) or text.take(
        rf"\b(?:has|carries|mounts|with|its) ({NUMBER}) (?:of these|(?:\w+ )?{noun})"
    )
    return counted(count) if count else None


def _told_elsewhere(draft: Draft, prose: str, name: str) -> tuple[int | None, dict[int, list[str]]]:
    """From a sentence such as "She mounts 8 ballistae on each side and 2 in the bow"."""
    noun = rf"(?:[\w-]+ )?{re.escape((stems(name) or ['gun'])[-1])}\w{{0,2}}"
    counts = rf"(?:[^.]{{0,60}}? )??({NUMBER}) {noun}\b((?:[^.,]|, ?\w+ (?:on|per|to|at|each)){{0,100}})"
    verbs = ("has|carries|mounts|(?:armed|equipped|fitted) with", "makes?|fires?")
    found = next(filter(None, (re.search(rf"(?i)\b(?:{words}) {counts}", prose) for words in verbs)), None)
    if not found:
        return None, {}
    draft.remarks.append(f'{name}: the number is taken from the words "{found[0][:80]}"')
    own = re.split(rf"(?i) and (?:{NUMBER}|an?) (?!(?:in|on|at|to|more|fore|aft)\b)", found[2])[0]
    placed = Words(f"{found[1]} {own}").take_facings()
    return (None, placed) if placed else (counted(found[1]), {})


def _remark(draft: Draft, name: str, feature: Feature, aside: Words, rider: Words) -> None:
    if feature.attack and "to_hit" not in feature.attack.keys:
        draft.remarks.append(f"{name} states no bonus to hit; assumed its gunner's")
    if feature.is_limited or re.search(r"(?i)recharge|/day", feature.mount):
        draft.remarks.append(f"{name}: dropped the limit on its use, so it fires every turn")
    elif re.search(_LOADING, feature.text):
        draft.remarks.append(f"{name}: dropped the actions to load and aim it")
    rider.take_facings()
    for pattern in (_COUNT, _FACING, _MOUNTED, rf"[^.]{{0,80}}(?:{_LOADING[4:]})[^.]*"):
        rider.take(pattern)
    unread_note = not facings_in(aside.left) and not feature.is_limited and re.search(r"[^\W\dx]{3}", aside.left)
    for unread in (aside.left if unread_note else "", rider.left):
        if re.search(r"\w", unread):
            words = " ".join(unread.split()).strip(" ,.;()")
            draft.remarks.append(f'{name}: dropped the words "{words[:70]}{"…" * (len(words) > 70)}"')
