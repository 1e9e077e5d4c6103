"""Takes a stat block's labelled values into a draft. They are worded more freely than a table's cells."""

import re

from simulator.files.imports.draft import Draft
from simulator.files.imports.wording.fields import Field
from simulator.files.imports.wording.labels import DEFENCES
from simulator.files.imports.wording.units import unit_of
from simulator.files.imports.wording.values import NOTHING
from simulator.model.fields import SIZES

CREW_KEYS = ("crew", "capacity", "least_crew")  # in the order of choice
_NAMES = {"ac": "AC", "hull": "hull", "damage_threshold": "damage threshold"}
_ELSEWHERE = (*CREW_KEYS, *DEFENCES, "speed", "pace", "weapon", "type", "kind", "monster", "cargo", "aside")


def take_fields(draft: Draft, fields: list[Field]) -> None:
    """The first value of each key counts, unless the draft has one already."""
    taken: dict[str, str] = {}
    if len({each.value for each in fields if each.key == "ac"}) > 2:
        draft.fault = draft.fault or "it states several ACs, and no heading such as Hull says which is its own."
    for key, value, label in fields:
        if key in DEFENCES:
            draft.take(key, value)
        elif key == "scale":
            draft.keys[key] = value.lower()
        elif key in _NAMES and taken.get(key, value).split()[:1] != value.split()[:1]:
            draft.remarks.append(f'a second {_NAMES[key]} is stated, "{value[:40]}"; the first is used')
        elif key not in _ELSEWHERE and key not in taken and key.replace("_score", "_mod") not in draft.keys:
            taken[key] = value
            draft.keys |= {"scale": "ship"} if key == "hull" and "ship points" in value.lower() else {}
            draft.take(key, _main_figure(draft, key, value), _unit(label), needed=key in _NAMES)
    if "speed" not in draft.keys:
        take_speed(draft, fields)
    if "crew" not in draft.keys and not draft.is_creature:
        _take_crew(draft, fields)


def _unit(label: str) -> str:
    return next(filter(None, map(unit_of, label.split()[1:])), "")


def _main_figure(draft: Draft, key: str, value: str) -> str:
    """The 15 of "15, or 17 under sail"; the 300 of "240/300", which is what is left of how much."""
    if key == "size":
        named = value.lower().replace("colossal", SIZES[-1])
        size = next((size for size in SIZES if named.startswith(size)), "")
        draft.remarks += [] if size else [f'its size, "{value[:40]}", is not understood, and is dropped']
        return size
    if key not in _NAMES:
        return value.rstrip(".")
    value = re.sub(r"(?i)^hull:? ", "", value)
    if pair := re.match(r"(\d{1,9}) ?/ ?(\d{1,9})\b", value):
        figure = max(pair.groups(), key=int) if key == "hull" else pair[1]
        draft.remarks += [f'of its {_NAMES[key]}, "{pair[0]}", {figure} is played'] * (pair[1] != pair[2])
        value = figure + value[pair.end() :]
    main, *more = re.split(r"(?:[,;] | or | [–—-] )(?![^()]*\))(?!\D*(?i:threshold|dt\b))", value, maxsplit=1)
    if more and re.search(r"\d", more[0]):
        draft.remarks.append(f'of its {_NAMES[key]}, "{value[:60]}", only the first figure is played')
    return main.rstrip(".")


def take_speed(draft: Draft, fields: list[Field]) -> None:
    """A vehicle's travel pace comes before its speed in feet, and a speed of 0 comes last."""
    choices = []
    for key in ("speed", "pace") if draft.is_creature else ("pace", "speed"):
        stated = [each for each in fields if each.key == key and each.value.lower() not in NOTHING][:10]
        if stated:
            text = stated[0].value if len(stated) == 1 else "; ".join(f"{each.label}: {each.value}" for each in stated)
            choices.append(Draft(draft.name, {"kind": draft.keys.get("kind")}, fifth_edition=True))
            choices[-1].take(key, text, _unit(stated[0].label))
    if choices:
        best = min(choices, key=lambda choice: (not choice.keys.get("speed"), not choice.fault))
        draft.keys |= {"speed": best.keys["speed"]} if "speed" in best.keys else {}
        draft.remarks += best.remarks
        draft.stated |= best.stated
        draft.fault = draft.fault or best.fault


def _take_crew(draft: Draft, fields: list[Field]) -> None:
    for key, value, label in sorted((each for each in fields if each.key in CREW_KEYS), key=_crew_order)[:5]:
        if key == "capacity" and not re.search(r"(?i)crew|^\d+$|creatures", value):
            continue
        if span := re.match(
            r"(?i)(\d{1,4})(?: min\w*)? ?(?:[/–—,-]|to) ?(\d{1,4})(?! ?pass)(?: max\w*| crew|$| ?\()", value
        ):
            larger = max(map(int, span.groups()))
            if not re.search(r"pass|^\d+,\d{3}\b", f"{value} {label}"):
                draft.remarks.append(f'of its crew, "{value[:40]}", the larger figure is used')
                value = str(larger)
        # "20, 10 passengers" and "20 plus 10 passengers" have a crew of 20.
        value = re.sub(r"(?i)^(\d{1,4}) ?(?:[,;+]|plus|and) \d+ passengers.*", r"\1", value.rstrip("."))
        draft.take("crew", value, needed=False)
        if "crew" in draft.keys:
            return


def _crew_order(field: Field) -> tuple[bool, int]:
    return field.key == "least_crew" or bool(re.search(r"\bmin\w*$", field.label)), CREW_KEYS.index(field.key)
