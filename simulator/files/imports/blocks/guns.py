"""Makes a ship's weapons from its features, working out how many there are and where they face."""

import re
from dataclasses import replace

from simulator.files.imports.arming import arm_facings
from simulator.files.imports.blocks.attacks import Attack
from simulator.files.imports.blocks.features import Feature
from simulator.files.imports.blocks.gun_counts import CREWING, count_in_title, told_elsewhere, told_in_own_text
from simulator.files.imports.blocks.gun_names import gun_loaded_by, is_hand_weapon, telling
from simulator.files.imports.blocks.recharges import weapon_of
from simulator.files.imports.draft import Draft
from simulator.files.imports.wording.weapon_words import DICE, RAM, RECHARGE, Words, facings_in

_FACING = r"\b(?:facings?|arcs?|firing arcs?|sides?|positions?|locations?|mounts?) ?: ?([^.;:]{1,60})"
_MOUNTED = r"[^.]{0,80}\b(?:(?:mounted|placed|fixed|faces?|facing|fires? only) (?:on|at|to|in)|faces?|facing)\b[^.]*"


def mount_guns(draft: Draft, features: list[Feature]) -> list[Feature]:
    """Arms the draft with the guns and any ram among its features, and returns the features played as guns."""
    features = _joined_to_mounts(features)
    guns: list[Feature] = []
    names = {stem for feature in features if feature.attack for stem in telling(feature.mount or feature.title)}
    prose = " ".join(each.text for each in features if not (each.attack or each.mount))[:20_000]
    for feature in features:
        attack, title = feature.attack, feature.mount or feature.name
        told = feature.text if attack and attack.is_melee else ""  # "Iron Beak. The ship rams a target."
        is_ram = any(re.search(RAM, words) for words in (title, feature.name, told))
        if is_ram and (not attack or attack.is_melee or "range" not in attack.keys):
            draft.fit_ram(title.partition("(")[0].strip(), bool(attack or re.search(DICE, feature.text)))
            draft.ledger.set_aside(feature.words)
        elif not attack or attack.is_melee or feature.section == "extra" or _is_rare_blast(feature, attack):
            _drop(draft, feature, names)
        elif attack.is_blank:
            draft.remarks.append(f"{title} is left out, since its damage is 0")
        elif is_hand_weapon(feature):
            draft.dropped.append(f"{feature.title} (a hand weapon)")
        elif gun := gun_loaded_by(feature, guns):
            draft.remarks.append(f"{gun.mount or gun.title}: only its first attack is played, not {feature.name}")
        else:
            guns.append(feature)
            _mount(draft, feature, attack, prose)
    return guns


def _is_rare_blast(feature: Feature, attack: Attack) -> bool:
    """Returns whether it is saved against and has a few uses a day. As a gun it would never miss, every turn."""
    return attack.is_saved and feature.is_limited and not feature.recharge


def _drop(draft: Draft, feature: Feature, weapons: set[str]) -> None:
    """Notes on the draft that a feature is dropped, and why it is no gun."""
    title = feature.title or feature.mount
    if not title:
        return
    if feature.attack and feature.attack.is_melee and not feature.attack.is_saved:
        draft.dropped.append(f"{title} (a melee attack)")
    elif feature.is_saved_against:
        draft.dropped.append(f"{title} (a saving throw)")
    elif feature.section == "weapon" and not feature.name:
        draft.dropped.append(f"{title} (a weapon for which no attack could be read)")
    elif not _is_routine(feature, weapons):
        draft.dropped.append(title)


def _is_routine(feature: Feature, weapons: set[str]) -> bool:
    """Returns whether an action only says that the ship moves, or fires a weapon that is played."""
    return feature.title.lower() in ("", "move") or (
        feature.title.lower().startswith("fire ") and bool(telling(feature.title) & weapons)
    )


def _joined_to_mounts(features: list[Feature]) -> list[Feature]:
    """Returns the features with each count of guns, such as "Ballistas (4)", joined to its attack given elsewhere."""
    mounts = [each for each in features if each.section == "weapon" and each.mount and not (each.name or each.attack)]
    shots = [(each, telling(each.name)) for each in features if each.attack and not each.mount]
    joined: dict[int, list[Feature]] = {}
    for mount in mounts:
        words = telling(mount.mount)
        fitting = [(len(words ^ own), shot) for shot, own in shots if own and words and (own <= words or words <= own)]
        if fitting:
            shot = min(fitting, key=lambda each: each[0])[1]
            shot_name = shot.name if count_in_title(mount.mount) is None else shot.title
            joined[id(shot)] = []
            joined[id(mount)] = [replace(shot, name=shot_name, mount=mount.mount, text=f"{mount.text} {shot.text}")]
    return [each for feature in features for each in joined.get(id(feature), [feature])]


def _mount(draft: Draft, feature: Feature, attack: Attack, prose: str) -> None:
    """Adds a gun, counted by its title or text, as in "Ballistas (4)" or "Long Nines (2 port, 2 starboard)"."""
    title = feature.name if not feature.mount or count_in_title(feature.name) is not None else feature.mount
    title = re.sub(RECHARGE, "", title).replace("()", "")
    label, _, note = re.sub(CREWING, "", title).partition("(")
    heading, aside, text = Words(label), Words(note), Words(feature.text)
    placed = aside.take_facings() or (heading.take_facings() if "," in label else {}) or text.take_facings()
    facing_counts = [*aside.taken, *heading.taken, *text.taken]
    heading.take_count()
    name = " ".join(heading.left.split()).strip(" .:,-") or "Weapon"
    guns = count_in_title(title) if feature.count is None else feature.count
    told = told_in_own_text(text.left, name)
    if guns is None and not (placed or told.placed) and told.guns is None:
        told = told_elsewhere(prose, name)
        draft.remarks += [f'{name}: the number is taken from the words "{told.words[:80]}"'] * bool(told.words)
    guns, placed = told.guns if guns is None else guns, placed or told.placed or {}
    counts = [*[guns] * (guns is not None), *facing_counts, *(told.placed or ())]
    draft.ledger.use(" ".join(map(str, counts)), told.words or f"weapon {feature.words}", is_there=bool(told.words))
    draft.ledger.use(name, feature.words, is_there=False)
    draft.ledger.set_aside(" ".join(re.findall(CREWING, title)), feature.words)
    if guns == 0:
        draft.remarks.append(f"{name} is left out, since its number is 0")
        return
    where = text.take(_FACING) or text.take(_MOUNTED) or ""
    facings = next(filter(None, map(facings_in, (aside.left, where, name, feature.mount, attack.arc))), [])
    weapon = weapon_of(draft, name, feature, attack)
    _remark(draft, name, feature, attack)
    if placed:
        # "Port Cannons (4). Fires 4 to port" and "Cannons (4), 4 per side" both count one side.
        arm_facings(draft, weapon, placed, None if list(placed) == [guns] else guns, "")
    elif facings:
        each = max((guns or 1) // len(facings), 1)
        if each * len(facings) != (guns or 1):
            draft.remarks.append(f"{name}: assumed {each} on each of {' and '.join(facings)}")
        draft.arm(weapon | {"facing": facings}, each)
    else:
        if guns is None and re.search(r"(?i)[^s]s$|ae$", name):
            draft.remarks.append(f"{name}: no number could be read; assumed one")
        draft.arm(weapon, 1 if guns is None else guns)


def _remark(draft: Draft, name: str, feature: Feature, attack: Attack) -> None:
    if "to_hit" not in attack.keys and not attack.is_saved:
        draft.remarks.append(f"{name}: no bonus to hit could be read; assumed its gunner's")
    if not feature.recharge and (feature.is_limited or re.search(r"(?i)recharge|/day", feature.mount)):
        draft.remarks.append(f"{name}: dropped the limit on its use, so it fires every turn")
    elif re.search(r"(?i)\bactions? to\b|\bloaded\b|\bto (?:re)?load\b", feature.text):
        draft.remarks.append(f"{name}: dropped the actions to load and aim it")
    elif attack.rider and not (re.search(r"\d", attack.rider) or facings_in(attack.rider)):  # the ledger quotes figures
        draft.remarks.append(f'{name}: dropped the words "{attack.rider[:70]}{"…" * (len(attack.rider) > 70)}"')
