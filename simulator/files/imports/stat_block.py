"""Stat blocks in the 5th edition layout, from lines of plain text."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from simulator.files.imports.attacks import has_dice, is_attack, read_attack
from simulator.files.imports.draft import Draft, Reading
from simulator.files.imports.labels import SHIP_LABELS
from simulator.files.imports.values import LONGEST_VALUE
from simulator.files.imports.weapon_list import read_list
from simulator.model.fields import SIZES

_WORDS = "|".join(sorted((word for word, key in SHIP_LABELS.items() if key != "about"), key=len, reverse=True))
_LABELLED = re.compile(rf"(?i)({_WORDS})\b ?(\([a-z ]{{1,20}}\))?( ?[:=.] ?| )(.+)")
_SIZE = re.compile(rf"(?i)({'|'.join(SIZES)}) ([a-z]+)[a-z -]{{0,30}}(\(.*\))?(,.*)?")
_PART = re.compile(
    r"(?i)hull:?|(controls?|movement|control and movement|weapons?) ?: ?(\D.*)|weapons?:?|helm|sails|oars"
)
_SECTION = re.compile(
    r"(?i)((bonus |legendary |lair )?actions?|reactions?|traits?|features?|abilities|action stations):?"
)
_OTHER = re.compile(r"(?i)([^.:]{2,60})[.:] \S|((?:damage|condition) \w+|cargo capacity|saving throws|senses)\b")
_ABILITIES = re.compile(r"(?i)\bstr\b\W*dex\b\W*con\b")
_SCORE = r"\d{1,2} ?\( ?[+−–-]? ?\d{1,2} ?\)"
_VESSELS = ("vehicle", "ship", "object", "vessel", "boat", "construct", "water", "waterborne", "sailing", "warship")
_WORDY = ("size", "kind", "scale", "siege", "weapon", "name")


class Line(NamedTuple):
    text: str
    heading: bool = False
    table: int = 0  # the number of the table whose row it is


def read_stat_blocks(lines: list[Line], reading: Reading) -> None:
    skipped = []
    for name, body in _blocks([line._replace(text=line.text[:LONGEST_VALUE]) for line in lines]):
        labels = {key for text in body for key, _ in labelled(text)}
        is_vehicle = any(re.search(r"(?i)water(borne)?[ -]vehicle", text) or _SIZE.fullmatch(text) for text in body)
        if labels & {"ac", "hull", "crew"} or is_vehicle:
            reading.drafts.append(_read_block(name, body))
        elif labels:
            skipped.append(name)
    reading.skip(skipped, "since they have no AC, hull or crew and so are no ships")


def _blocks(lines: list[Line]) -> Iterator[tuple[str, list[str]]]:
    """A block begins at a heading that names no part of a ship, or at the line before a size or a first value."""
    name, body, has_hull = "", list[str](), False
    for line, after in zip(lines, [*lines[1:], Line("")], strict=False):
        is_part = _PART.fullmatch(line.text) or _SECTION.fullmatch(line.text) or _SIZE.fullmatch(line.text)
        is_value = any(key != "name" for key, _ in labelled(line.text))
        in_parts = any(map(_PART.fullmatch, body[-12:]))
        opens = _SIZE.fullmatch(after.text) or (has_hull and not in_parts and _is_title(line.text, after.text))
        if not is_part and (
            line.heading or (not is_value and (opens or not name or line.text.lower().startswith("name:")))
        ):
            if name:
                yield name, body
            name, body, has_hull = re.sub(r"(?i)^name: ?", "", line.text), [], False
        else:
            body.append(line.text)
            has_hull = has_hull or any(key == "hull" for key, _ in labelled(line.text))
    if name:
        yield name, body


def _is_title(text: str, after: str) -> bool:
    return len(text) < 60 and not re.search(r"[.:]", text) and any(key == "ac" for key, _ in labelled(after))


def labelled(text: str) -> Iterator[tuple[str, str]]:
    """The keys and values of a line such as "Armor Class 14" or "AC 15, HP 200"."""
    for piece in re.split(rf"(?i)(?:[,;|] ?| {{2,}}|\t)(?=(?:{_WORDS})\b:? ?[\d+])(?![^(]*\))| initiative\b.*", text):
        found = _LABELLED.fullmatch(piece.strip())
        if not found:
            return
        key, value = SHIP_LABELS[found[1].lower()], found[4].strip()
        if (":" in found[3] or "=" in found[3]) if key in _WORDY else re.match(r"(?i)[\d+$½—−–-]|swim|crew \d", value):
            yield key, value


def _read_block(name: str, body: list[str]) -> Draft:
    """The AC and hit points of a helm, sails or a weapon are not the ship's."""
    draft, part, speeds = Draft(name, {"scale": "creature"}), "", dict[str, str]()
    has_hull_part = any(re.fullmatch(r"(?i)hull:?", text) for text in body)
    idle_weapons: list[str] = []  # parts headed as weapons, until an attack is found under them
    _read_abilities(draft, body)
    for text in _joined(body):
        values = list(labelled(text))
        if size := _SIZE.fullmatch(text):
            draft.take("size", size[1])
            if size[2].lower() not in _VESSELS and "vehicle" not in text.lower():
                draft.keys |= {"kind": "creature", "siege": any("siege monster" in line.lower() for line in body)}
                draft.remarks.append(f"a {size[2].lower()} is read as a sea creature")
        elif is_attack(text):
            own_title = re.match(r"(?i)(?!(?:ranged|melee)\b)([^:]{1,80}?)[.:] +(?=ranged|melee|\+|attack)", text)
            read_attack(draft, own_title[1] if own_title else part.partition(":")[2] or part, text)
            idle_weapons = [title for title in idle_weapons if title != part]
        elif (_PART.fullmatch(text) and not has_dice(text)) or _SECTION.fullmatch(text):
            part = "" if _SECTION.fullmatch(text) else text
            if part and not re.match(r"(?i)hull|weapon", part):
                draft.drop(part)
            idle_weapons += [part] if re.match(r"(?i)weapons? ?: ?\S", part) else []
        elif values:
            is_own = part.lower().startswith("hull") if has_hull_part else not part
            _take_values(draft, values, is_own, speeds)
        elif (other := _OTHER.match(text)) and not (draft.keys.get("siege") and text.lower().startswith("siege")):
            draft.drop(other[1] or other[2])
    for title in idle_weapons:
        draft.drop(title)
    for key in sorted(speeds)[:1]:  # a travel pace comes before a speed in feet
        draft.take(key, speeds[key])
    return draft


def _take_values(draft: Draft, values: list[tuple[str, str]], is_own: bool, speeds: dict[str, str]) -> None:
    for key, value in values:
        if key in ("speed", "pace"):
            speeds.setdefault(key, value)
        elif key == "weapon":
            read_list(draft, value)
        elif key == "scale":
            draft.keys[key] = value
        elif key in ("ac", "hull", "damage_threshold") and not is_own:
            continue
        elif not key.endswith("_score") and key != "name" and not (key in ("crew", "cost") and key in draft.keys):
            draft.take(key, value)


def _joined(body: list[str]) -> Iterator[str]:
    """An attack that was wrapped over several lines, as one."""
    position = 0
    while position < len(body):
        text, position = body[position], position + 1
        if is_attack(text) or re.search(r"(?i)weapon attack|attack roll", text):
            for more in body[position : position + 3]:
                is_whole, is_next = has_dice(text) and text.endswith("."), is_attack(more) and is_attack(text)
                if is_whole or is_next or _PART.fullmatch(more) or any(labelled(more)):
                    break
                text, position = f"{text} {more}", position + 1
        yield text


def _read_abilities(draft: Draft, body: list[str]) -> None:
    """From a row under STR DEX CON, or from each name with its score beside or below it."""
    text = " ".join(body)
    if header := _ABILITIES.search(text):
        scores = re.findall(rf"{_SCORE}|[+−–-]?\d{{1,2}}|—", text[header.end() : header.end() + 120])
    else:
        found = (
            re.search(rf"\b{name}\b:? ?({_SCORE}|[+−–-]?\d{{1,2}}\b)", text, re.IGNORECASE)
            for name in ("str(?:ength)?", "dex(?:terity)?", "con(?:stitution)?")
        )
        scores = [score[1] if score else "" for score in found]
    for ability, score in zip(("str", "dex", "con"), scores, strict=False):
        draft.take(f"{ability}_score", score)
