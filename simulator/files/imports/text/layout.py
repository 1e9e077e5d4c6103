"""Parts a document into stat blocks, each a run of passages under headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from simulator.files.imports.blocks.attacks import read_attack
from simulator.files.imports.text.abilities import abilities
from simulator.files.imports.text.headings import is_title, role_of
from simulator.files.imports.text.lines import UNMARKED, Line
from simulator.files.imports.wording.fields import Field, fields, fields_in_prose, is_label
from simulator.files.imports.wording.weapon_words import DICE

ATTACK_LABEL = re.compile(
    r"(?i)(?:(?:melee|ranged|siege)\b[\w ]{0,30}attack|melee[,:.]|ranged[,:.]|\w+ saving throw|(?:hit|miss|attack|attack bonus|attack roll|to hit|range"
    r"|reach|damage|damage type|count|number|quantity|qty|facing|arc|reload|target|failure|success|effect)\w? ?(?::|[+]?\d))"
)
_MOVING = {"speed", "pace"}
_OF_A_BLOCK = {"ac", "hull", "crew", "capacity", *_MOVING}


@dataclass(eq=False)
class Passage:
    """A heading, and the lines up to the next."""

    title: str
    level: int
    lines: list[Line] = field(default_factory=list)

    @cached_property
    def size(self) -> tuple[str, str] | None:
        return next((line.size for line in self.lines if line.size), None)

    @cached_property
    def fields(self) -> list[Field]:
        """Those in the brackets of its title too, as in "Hull (AC 15, HP 300)"."""
        stated = [each for line in self.lines for each in line.fields]
        return abilities([line.text for line in self.lines]) + fields(self.title.partition("(")[2].rstrip(")")) + stated

    @cached_property
    def keys(self) -> set[str]:
        return {each.key for each in self.fields}

    @cached_property
    def has_attack(self) -> bool:
        return bool(read_attack(" ".join(line.text for line in self.lines[:20]), is_weapon=False))

    @property
    def is_whole(self) -> bool:
        """Whether it begins as a stat block does. A ship's parts are objects, and have no abilities."""
        return bool(self.size and "object" not in self.size[1].lower()) or (
            "dex_score" in self.keys and "ac" in self.keys
        )

    @cached_property
    def role(self) -> str:
        role = role_of(self.title)
        return "" if role in ("hull", "part", "gun") and self.size and self.is_whole else role


@dataclass
class Block:
    name: str
    level: int
    passages: list[Passage] = field(default_factory=list)
    keys: set[str] = field(default_factory=set)  # of the fields that are not a part's
    roles: set[str] = field(default_factory=set)
    has_size: bool = False
    subtitle: str = ""  # its own heading, where it took its name from the one above

    def add(self, passage: Passage) -> None:
        if not self.passages or passage.role in ("own", "lore", "hull"):
            self.keys |= passage.keys
        self.has_size = self.has_size or bool(passage.size)
        self.roles.add(passage.role)
        self.passages.append(passage)

    @property
    def is_begun(self) -> bool:
        return self.has_size or bool(self.keys & _OF_A_BLOCK)


def blocks(lines: list[Line], name: str) -> list[Block]:
    """`name` is for a block that has no heading."""
    found, titles = list[Block](), list[Passage]()
    for passage in _passages(lines):
        block = found[-1] if found and found[-1].is_begun else None
        is_name = not passage.role and bool(passage.title)
        above = next(
            (
                title
                for title in reversed(titles)
                if title.level < passage.level + (not is_name and passage.level == UNMARKED)
            ),
            None,
        )
        if is_name:
            titles = [*(title for title in titles if title.level < passage.level), passage]
            if not (block and _is_part(passage, block)):
                if not (passage.keys or passage.size) and block and passage.level >= block.level:
                    continue  # its sections may follow a heading such as "Rumours"
                found.append(_named(passage, above, found))
        elif not block or _begins_again(passage, above or (titles[-1] if titles else None), block):
            head = above or (titles[-1] if titles else None)
            if not (found and head and found[-1].passages[0] is head and not found[-1].is_begun):
                found.append(Block(head.title, head.level) if head else Block(name, 0))
                found[-1].add(head or Passage("", 0))
        found[-1].add(passage)
    return found


def _named(passage: Passage, above: Passage | None, found: list[Block]) -> Block:
    """A lone line under a heading, such as "Sailing Ship", is a subtitle unless more such blocks follow."""
    if passage.level == UNMARKED and found and found[-1].subtitle:
        found[-1].name = found[-1].subtitle
    elif passage.level == UNMARKED and above and not (above.lines or passage.size) and found[-1].passages == [above]:
        return Block(above.title, UNMARKED, subtitle=passage.title)
    return Block(
        re.sub(r"(?i)\s*[(:–—-]?\s*\b(?:stat ?block|stats|statistics)\)?$", "", passage.title).strip(": "),
        passage.level,
    )


def _is_part(passage: Passage, block: Block) -> bool:
    """Whether a heading of no known role, such as "Figurehead: Eye" or "2 Ballistae", belongs to the block."""
    if passage.is_whole:
        return False
    stands_alone = {"ac", "hull"} <= passage.keys and bool(passage.keys & _MOVING)
    if passage.level > block.level:
        return (
            not stands_alone
            or ("hull" in block.roles and not passage.keys & {"crew", "capacity", "pace"})
            or (":" in passage.title and "hull" in block.keys)
        )
    if passage.keys & {*_MOVING, "capacity"} or (passage.size and passage.level < UNMARKED):
        return False
    if passage.keys & {"ac", "hull"}:
        return "hull" in block.roles or passage.has_attack or ":" in passage.title
    return passage.level == UNMARKED or (
        passage.has_attack and (passage.level == block.level or block.level == UNMARKED)
    )


def _begins_again(passage: Passage, above: Passage | None, block: Block) -> bool:
    """Whether a heading such as "Stat Block" or "Hull" belongs to a later name than the block's."""
    is_later = above is not None and above is not block.passages[0] and above.title != block.name
    repeats = (passage.is_whole and block.has_size) or (
        passage.role in ("own", "hull") and "hull" in passage.keys and "hull" in block.keys
    )
    if above is None or not is_later:
        return False
    return repeats or (
        above.level <= block.level < UNMARKED and above.level < passage.level and above not in block.passages[-50:]
    )


def _passages(lines: list[Line]) -> Iterator[Passage]:
    passage, has_hull = Passage("", 0), False
    has_parts = any(role_of(line.text) == "hull" for line in lines if len(line.text) < 20)
    for line, after in zip(lines, [*lines[1:], Line("")], strict=False):
        is_first = not (passage.title or passage.lines)
        if line.level or _is_heading(line, after, is_first, has_parts or has_hull):
            if line.level == UNMARKED and line.text == passage.title and not has_hull:
                continue  # a box repeats the name above it
            yield from [] if is_first else [passage]
            passage = Passage(line.text, line.level or UNMARKED)
            has_hull = has_hull and bool(role_of(line.text))
        elif not has_hull and (short := _in_one_line(line, passage)):
            yield from [] if is_first else [passage]
            yield short
            passage = Passage("", UNMARKED)
        else:
            passage.lines.append(line)
            has_hull = has_hull or any(each.key == "hull" for each in line.fields)
    yield passage


def _in_one_line(line: Line, passage: Passage) -> Passage | None:
    """A whole ship, as in "Sloop: AC 14, HP 150, speed 4 mph" or "It has AC 15, 200 hit points and a speed of 4 mph"."""
    if line.fields or not re.search(r"(?i)\b(?:ac|armou?r class)\b", line.text):
        return None
    stated = fields_in_prose(line.text)
    keys = {each.key for each in stated}
    if not ({"ac", "hull"} <= keys and keys & _MOVING):
        return None
    named = re.match(r"([^.:(—–]{1,60}?)(?:[.:] | ?[(—–]| - )", line.text)
    title = line.lead.strip(" .:") or (named[1] if named and is_title(named[1]) else "")
    if role_of(title) or not (title or passage.title):
        return None
    values = [Line(f"{each.label}: {each.value}") for each in stated]
    if not title:
        passage.lines += values
        return None
    return Passage(title, UNMARKED, values)


def _is_heading(line: Line, after: Line, is_first: bool, has_parts: bool) -> bool:
    """Text that is pasted from a page has lost the marks of its headings."""
    text, role = line.text, role_of(line.text)
    if len(text) > 90 or line.size or ATTACK_LABEL.match(text) or re.search(DICE, text) or not text:
        return False
    is_whole_bold = line.lead.rstrip(":") == text.rstrip(":")
    if role and re.search(r": ?\S", re.sub(r"\(.*\)", "", text)):
        heads_values = any(each.key in ("ac", "hull", "speed") for each in after.fields) or ATTACK_LABEL.match(
            after.text
        )
        return is_whole_bold or (
            not line.lead and bool(heads_values) and (has_parts or role == "hull") and not _has_figures(text)
        )
    if role:
        return not (line.fields and role != "hull") and not _has_figures(text)
    is_ability = is_label(text) or re.match(r"(?i)(?:str|mod|ability|stat)\b", text)
    if (
        line.fields
        or is_ability
        or text[-1] in ".,;"
        or re.search(r": ?\S", re.sub(r"\(.*\)", "", text))
        and not is_whole_bold
    ):
        return False
    if after.size:
        return not line.is_italic and (is_title(text) or is_first or line.is_apart)
    opens = any(each.key in (*_OF_A_BLOCK, "size", "type") for each in after.fields) or ATTACK_LABEL.match(after.text)
    return (is_whole_bold and len(text) < 60) or (
        bool(opens or is_first) and not line.is_italic and (is_title(text) or (is_first and bool(opens)))
    )


def _has_figures(text: str) -> bool:
    """As "Hull: AC 15, HP 300" has, which is an entry and no heading."""
    return bool(
        re.search(
            r"(?i)^[^(]*\b(?:ac|hp|hit points|armou?r class|speed)\b.{0,2}\d|^[^(]*\d (?:ft|mph|hp)|^hull:? \d", text
        )
    )
