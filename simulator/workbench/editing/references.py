"""Keeps goals, targets, positions and a brief's aims on the same ships, sides and zones as those are renamed."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from pathlib import Path
from typing import Any, NamedTuple

from simulator.core import limits
from simulator.files.links import blocks_of
from simulator.files.toml_file import Keys, toml_data
from simulator.files.writing.toml_editing import Edit, apply_edit, edited
from simulator.model.combatant import named, numbered
from simulator.model.fields import one_or_several, same_name
from simulator.model.map.goals import OF_ENEMIES

SIDE = 2  # its place among a member's labels


class _Member(NamedTuple):
    """A member is one combatant of a file that may be unsound."""

    block: int  # the identity of its block, which an edit in place keeps
    number: int  # within that block
    labels: tuple[str, str, str, str]


class _Reference(NamedTuple):
    table: Keys
    key: str
    meanings: dict[str, list[_Member]]  # by word


def edited_with_references(text: str, path: Path, edits: Sequence[Edit]) -> str:
    """Returns the text after these edits, and after those that goals and targets need to mean what they did."""
    result, keys = edited(text, path, edits), toml_data(text, path)
    cast, zones = _cast(keys), [(zone, zone.get("name")) for zone in blocks_of(keys, "zone")]
    references = [
        _Reference(
            table,
            key,
            {word: named(_among(cast, table, key), _ship_in(word, cast, key)) for word in _words(table, key)},
        )
        for table, key in _naming_ships(keys)
    ]
    goals = [(goal, dict(goal)) for goal in blocks_of(keys, "goal")]
    for edit in deepcopy(edits):
        apply_edit(keys, edit)
    void = [
        goal
        for goal, was in goals
        if not (_follow_side(goal, was, cast, keys) and _follow_zone(goal, was, zones, keys))
    ]
    if all(map(_count, blocks_of(keys, "combatant"))):
        void += [own.table for own in references if not _follow_ships(own, _cast(keys)) and own.key == "ships"]
    return edited(result, path, _follow_ups(toml_data(result, path), keys, void))


def _naming_ships(keys: Keys) -> Iterator[tuple[Keys, str]]:
    """Yields each table and key whose value may name ships."""
    yield keys, "order"
    yield from ((goal, "ships") for goal in blocks_of(keys, "goal"))
    for block in blocks_of(keys, "combatant"):
        people = block["people"].values() if isinstance(block.get("people"), dict) else ()
        inner = [(block.get("mood"), "quarry"), *((each, "aboard") for each in people)]
        yield from ((table, key) for table, key in [(block, "target"), *inner] if isinstance(table, dict))
        yield from ((each, "by") for each in blocks_of(block, "in_force"))


def _ship_in(word: str, cast: list[_Member], key: str) -> str:
    """Returns the part of a word that names a ship. In the order of turns, a hand's name may follow it."""
    return word if key != "order" or named(cast, word) else word.rpartition(".")[0]


def _count(block: Keys) -> int:
    """Returns the count of a combatant's block, or 0 if the count is invalid."""
    return count if isinstance(count := block.get("count", 1), int) and 0 < count <= limits.COMBATANTS else 0


def _cast(keys: Keys) -> list[_Member]:
    members = [(block, number) for block in blocks_of(keys, "combatant") for number in range(_count(block) or 1)]
    stems = [str(block.get("name") or block.get("ship")) for block, _ in members]
    return [
        _Member(id(block), number, (name, str(block.get("ship")), str(block.get("side")), stem))
        for (block, number), name, stem in zip(members, numbered(stems), stems, strict=True)
    ]


def _words(table: Keys, key: str) -> list[str]:
    words = one_or_several(table.get(key, ()))
    return list(map(str, words)) if isinstance(words, list | tuple) else []


def _among(cast: list[_Member], table: Keys, key: str) -> list[_Member]:
    """Returns the combatants that this key can name."""
    if key not in ("ships", "target"):
        return cast
    enemies = "ship" in table or str(table.get("kind")).lower() in OF_ENEMIES
    return [member for member in cast if same_name(member.labels[2], str(table.get("side"))) != enemies]


def _follow_side(goal: Keys, was: Keys, before: list[_Member], keys: Keys) -> bool:
    """Updates a goal whose side was renamed. Returns False if the side has gone."""
    side, cast = str(was.get("side")), _cast(keys)
    blocks = {member.block for member in before if same_name(member.labels[2], side)}
    if goal.get("side") != was.get("side") or not blocks or any(same_name(own.labels[2], side) for own in cast):
        return True
    now = next((member.labels[2] for member in cast if member.block in blocks), None)
    goal["side"] = now or side
    return now is not None


def _follow_zone(goal: Keys, was: Keys, before: list[tuple[Keys, Any]], keys: Keys) -> bool:
    """Updates a goal whose zone was renamed. Returns False if the zone has gone."""
    for zone, name in before if "zone" in goal and goal["zone"] == was.get("zone") else ():
        if same_name(str(name), str(goal["zone"])):
            goal["zone"] = goal["zone"] if zone.get("name", name) == name else zone["name"]
            return any(zone is other for other in blocks_of(keys, "zone"))
    return True


def _follow_ships(reference: _Reference, cast: list[_Member]) -> bool:
    """Updates a goal or a target to name the same ships as before. Returns False if they have all gone."""
    table, key, meanings = reference
    if not meanings or _words(table, key) != list(meanings):  # then the edit was to the reference itself
        return True
    among, words = _among(cast, table, key), list[str]()
    for word, meant in meanings.items():
        ship = _ship_in(word, meant, key) if meant else word
        words += [new + word[len(ship) :] for new in _words_for(ship, meant, cast, among)]
    if (words := list(dict.fromkeys(words))) != list(meanings):
        table[key] = words[0] if isinstance(table[key], str) and len(words) == 1 else words or None
    if not words and key not in ("ships", "target", "order"):  # of an inner table, which is written whole
        del table[key]
    return bool(words)


def _words_for(word: str, meant: list[_Member], cast: list[_Member], among: list[_Member]) -> list[str]:
    """Returns words for what is left of the ships `meant`: the same word, another of its kind, or their names."""
    wanted = [member for member in cast if member[:2] in {own[:2] for own in meant}]
    if not wanted:
        is_removed = meant and not {member.block for member in meant} & {member.block for member in cast}
        return [] if is_removed else [word]
    rank = next((rank for rank, label in enumerate(meant[0].labels) if same_name(label, word)), 0)
    # A word may come to mean more ships of the same blocks, and a side's name any ships of that side.
    now, blocks = named(among, word), {member.block for member in wanted}
    if set(wanted) <= set(now) and (rank == SIDE or all(member.block in blocks for member in now)):
        return [word]
    labels = (wanted[0].labels[own] for own in (rank, 3, 1))
    return next(([label] for label in labels if named(among, label) == wanted), [own.labels[0] for own in wanted])


def _follow_ups(was: Keys, keys: Keys, void: list[Keys]) -> Iterator[Edit]:
    yield from [Edit(("order",), keys.get("order"))] * (keys.get("order") != was.get("order"))
    for kind in ("combatant", "goal"):
        for at, (old, new) in reversed(list(enumerate(zip(blocks_of(was, kind), blocks_of(keys, kind), strict=True)))):
            if any(new is goal for goal in void):
                yield Edit((kind, at), None)
            else:
                yield from (Edit((kind, at, key), value) for key, value in new.items() if value != old.get(key))


def rename_in_brief(old: str, new: str, keys: Keys) -> None:
    """Gives a ship her new name in a brief's tiers, duels, comparisons and bounds."""
    owner = re.compile(rf"(^|[<>=≤≥])(\s*){re.escape(old)}(?=\.)", re.IGNORECASE)

    def renamed(value: Any) -> Any:
        if isinstance(value, list):
            return list(map(renamed, value))
        if not isinstance(value, str):
            return value
        return new if same_name(value, old) else owner.sub(lambda found: f"{found[1]}{found[2]}{new}", value)

    of_aims = [(aim, key) for aim in blocks_of(keys, "aim") for key in ("ship", "against")]
    for block, key in [(keys, "tiers"), (keys, "keep"), *of_aims]:
        block |= {key: renamed(block[key])} if key in block else {}
    if isinstance(keys.get("vary"), dict):
        keys["vary"] = {renamed(key): ends for key, ends in keys["vary"].items()}
