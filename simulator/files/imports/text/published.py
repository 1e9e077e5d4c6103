"""Reads the stat blocks that `published_form` writes. Each starts from its comment, and then takes what was edited."""

import html
import json
import re
from typing import Any

from simulator.common.mistakes import InputError, validated
from simulator.files.imports.blocks.features import Feature
from simulator.files.imports.blocks.playing import take_features
from simulator.files.imports.draft import Draft
from simulator.files.imports.entries import Reading
from simulator.files.imports.published_form import ABILITIES, MARK, block_lines
from simulator.files.imports.weapon_details import DETAILS, with_details
from simulator.files.imports.wording.labels import SHIP_LABELS
from simulator.model.edits.addresses import crew_of
from simulator.model.fields import RULESETS, RulesetName
from simulator.model.ship import Design, Ship

_COMMENT = re.compile(rf"<!--\s*{MARK}\s([^<>]*)-->")
_END = re.compile(r"(?im)</div>|^\}\}|^\\(?:page|column)|^[> \t]*#{1,6} (?!weapons|actions)")
_END_OF_A_QUOTATION = re.compile(r"\n[ \t]*\n(?![ \t]*[>\n])")
_START = re.compile(r"(?im)^[> \t]*#{1,6} +(.+)\n(?:(?![> \t]*#).*\n){0,12}?.*armor class")
_FIGURE = re.compile(r"[-*] \*\*(.+?):?\*\*:? *(.*)")
_ENTRY = re.compile(r"\*\*\*(.+?)\.\*\*\*")
_WEAPON = re.compile(
    r"\*\*\*(?P<name>.+?)(?: \((?P<counts>\d+ [^()]+)\))?(?: \(Recharge (?P<recharge>[^()]+)\))?(?<=\))\.\*\*\* "
    r"(?:\*\w+ Weapon Attack:\* (?:(?P<to_hit>[-+]\d+)|the gunner.s bonus) to hit"
    r"|\*(?P<save>\w+) Saving Throw:\* DC (?P<save_dc>\d+)), "
    r"(?:(?P<word>\w+) range|reach 50 ft\.?|(?:range|reach) (?P<range>[\d/,]+ ft)\.?)"
    r"(?:, and at least (?P<min_range>\d+ ft)\.?)?"
    r", one target\. \*(?:Hit|Failure):\* (?P<damage>[^a-z]*?(?:d\d[^a-z]*?)*) (?:(?P<damage_type>[a-z]+) )?damage\."
    r"(?: \*Success:\* Half damage\.)?(?: A ship fails the save\.)?"
    r"(?: Turns to reload: (?P<reload>\d+)\.)?(?: It counts as a (?P<kind>[a-z ]+)\.)?"
)
_AS_ANY_OTHER = "To have the block read as any other, delete the comment above it"


def read_published(text: str, reading: Reading) -> str:
    """Reads each stat block that follows one of navalsim's comments, and returns the rest of the text."""
    rest, *parts = _COMMENT.split(text)
    for comment, after in zip(parts[::2], parts[1::2], strict=True):
        start = _START.search(after)
        if start is None:
            reading.skip("a comment of navalsim's", "no stat block follows it")
            rest += after
            continue
        ends = (_END, _END_OF_A_QUOTATION)[: 1 + start[0].lstrip().startswith(">")]
        end = min(found.start() if (found := each.search(after, start.end(1))) else len(after) for each in ends)
        with reading.entry(html.unescape(start[1].strip())) as draft:
            _read(draft, comment, _lines_of(after[start.end(1) : end]))
        rest += after[: start.start()] + "\n" * after.count("\n", start.start(), end) + after[end:]
    return rest


def _lines_of(block: str) -> list[str]:
    """Returns a block's lines as first written, though a formatter may have wrapped them or changed their marks."""
    lines = [""]
    for line in (" ".join(line.lstrip("> \t").replace("_", "*").split()) for line in block.split("\n")):
        is_run_on = line and _ENTRY.match(lines[-1]) and not re.match(r"\*\*|[-*] |[|#]|:+$", line)
        lines[-1:] = [f"{lines[-1]} {line}"] if is_run_on else [lines[-1], line]
    return [re.sub(r"^[*+] |^(\*\*[^*]+\*\* ):: ?", r"- \1", line) for line in lines if line.strip("*-: ")]


def _read(draft: Draft, comment: str, lines: list[str]) -> None:
    try:
        stored = json.loads(comment)
        ruleset, ship = RULESETS[RULESETS.index(stored["ruleset"])], validated(Ship, stored["ship"])
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(f"the comment above it is damaged. {_AS_ANY_OTHER}.") from None
    draft.keys, design = {"size": ship.size} | stored["ship"], ship.under(ruleset)
    draft.remarks += draft.keys.pop("remarks", [])
    written = [" ".join(line.split()) for line in block_lines(design, ruleset)[1:]]
    edits: dict[str, Any] = {}
    for line in (line for line in lines if line not in written and not line.startswith("#") and not _is_attack(line)):
        edits |= _edited(draft, line, design)
    if "crew" in edits and len(design.crew) > 1:
        draft.remarks.append("its crew was edited, so hands join or leave at the end of the list")
    _note_what_is_gone(draft, written, lines, edits)
    if (attacks := list(filter(_is_attack, lines))) != list(filter(_is_attack, written)):
        edits["weapon"] = _weapons(draft, attacks, ruleset, design)
    for key, value in edits.items():
        draft.keys_under(ruleset if key in draft.keys.get(ruleset, {}) else "")[key] = value


def _is_attack(line: str) -> bool:
    return bool(_ENTRY.match(line) and re.search(r"(?i)attack:|\bhit:|saving throw(?!s)", line))


def _edited(draft: Draft, line: str, design: Design) -> dict[str, Any]:
    """Returns the keys that a new or edited line gives, and remarks on a line that cannot be played."""
    if kind := re.fullmatch(r"\*(\w+) (ship|creature)\*", line):
        return {"size": kind[1], "kind": kind[2]}
    if row := re.fullmatch(r"\|" + r" ?([-+]\d+) ?\|" * len(ABILITIES), line):
        return {f"{ability}_mod": int(value) for ability, value in zip(ABILITIES, row.groups(), strict=True)}
    figure = _FIGURE.fullmatch(line)
    if figure and (key := SHIP_LABELS.get(figure[1].lower())) in Design.model_fields:
        return _figure(key, figure[2], design)
    if not re.fullmatch(r"[|:\- ]+|\| ?STR.*", line):
        draft.remarks.append(
            f'"{html.unescape(line.replace("*", "")).strip("- ")[:60]}" is new or was edited, and is not played'
        )
    return {}


def _figure(key: str, text: str, design: Design) -> dict[str, Any]:
    value, scale = re.fullmatch(r"(.*?)(?: \((ship|creature) points\))?", text).groups()  # type: ignore[union-attr]
    if both := re.fullmatch(r"(\d+) (?:spaces?|hex(?:es)?)(?: \((\d+) ft\.?\))?", value):
        # Of spaces and feet, the one that was edited counts.
        value = f"{both[2]} ft" if both[2] and int(both[1]) == getattr(design, key) else f"{both[1]}"
    read = Draft(design.name)
    read.take(key, value)
    if read.fault:
        raise InputError(read.fault)
    if "crew" in read.keys and design.crew:
        read.keys["crew"] = [
            entry.model_dump(mode="json", by_alias=True) for entry in crew_of(design, read.keys["crew"])
        ]
    return (read.keys or {key: None if key == "cost" else 0}) | ({"scale": scale} if scale else {})


def _note_what_is_gone(draft: Draft, written: list[str], lines: list[str], edits: dict[str, Any]) -> None:
    titles = {found[1] for line in lines if (found := _ENTRY.match(line) or _FIGURE.fullmatch(line))}
    for line in written:
        found = _ENTRY.match(line) or _FIGURE.fullmatch(line)
        if found and found[1] not in titles and not _is_attack(line) and SHIP_LABELS.get(found[1].lower()) not in edits:
            draft.remarks.append(
                f"{html.unescape(found[1])} is gone from its block, but is still played. {_AS_ANY_OTHER}"
            )


def _weapons(draft: Draft, lines: list[str], ruleset: RulesetName, design: Design) -> list[dict[str, Any]]:
    weapons = []
    for line in lines:
        found = _WEAPON.fullmatch(line)
        mounts = (found["counts"] or "1 a turn").split(",") if found else []
        counts = [re.fullmatch(r"(\d+) (?:a turn|(\w+))", each.strip()) for each in mounts]
        if not found or not all(counts) or not (found["counts"] or design.is_creature):
            weapons += _as_any_other(draft, line, design)
            continue
        keys = {key: value for key, value in found.groupdict().items() if value and key not in ("counts", "word")}
        keys |= {"name": html.unescape(keys["name"])} | ({"range": found["word"]} if found["word"] else {})
        facings: dict[int, list[str]] = {}
        for count in filter(None, counts):
            facings.setdefault(int(count[1]), []).extend(filter(None, [count[2]]))
        weapons += [keys | {"count": count, "facing": own} for count, own in facings.items()]
    stored = draft.keys.get(ruleset, {}).get("weapon", draft.keys.get("weapon", []))
    details = [{key: weapon[key] for key in ("name", "facing", *DETAILS) if key in weapon} for weapon in stored]
    return with_details(weapons, details, draft.remarks)


def _as_any_other(draft: Draft, line: str, design: Design) -> list[dict[str, Any]]:
    """Returns the weapons in a line that is in the usual words of 5th edition, and not in the published form."""
    name, _, text = html.unescape(line.replace("*", "")).partition(". ")
    other = Draft(draft.name, {"kind": design.kind}, fifth_edition=True)
    take_features(other, [Feature(name, text, "action" if design.is_creature else "weapon")])
    if not other.keys.get("weapon"):
        raise InputError(f'cannot read the weapon "{name[:60]}". Word it as the others are.')
    draft.remarks += other.remarks
    return other.keys["weapon"]
