"""Finds the values in which a ship's two stat blocks differ."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple, TypeVar

from simulator.common.mistakes import keys_of
from simulator.model.fields import Block, RulesetName
from simulator.model.fitting import with_scales
from simulator.model.odds.ship_values import Values
from simulator.model.people.crew import SKILL_TABLES
from simulator.model.rules.house_rules import spelt
from simulator.model.ship import ONLY_UNDER, Design

_AnyBlock = TypeVar("_AnyBlock", bound=Block)
_IN_POINTS = ("hull", "damage_threshold", "critical_threshold")
_UNPLAYED = ("name", "about", "cost", "scale")
_ONLY_UNDER: dict[str, Any] = ONLY_UNDER | {"ram": "station"}
_WORDS = {"ac": "AC", "tier": "tier bonus to her shots", "to_hit": "bonus to hit", "save_dc": "save DC"}
# Whether a weapon has one of these keys decides which of the others it may have, so they change together.
_RIVALS = {"save_dc": ("to_hit", "save"), "recharge": ("reload",)}
_LISTS = {"weapons": "weapon", "crew": "crew", "effects": "effect"}
Edit = Callable[[Design], Design]


class StatDifference(NamedTuple):
    name: str  # as after the ship's name in `Scenario.set`
    values: tuple[str, str]
    changes: tuple[Edit, Edit]  # to the second's value; and to the first's
    only: RulesetName | None = None

    @property
    def words(self) -> str:
        entry, _, key = self.name.rpartition(".")
        if key == "count":
            return f"number of {entry}"
        return f"{entry} {_WORDS.get(key, key.replace('_mod', ' modifier').replace('_', ' '))}".strip()


def in_hit_points(design: Design, values: Values) -> Design:
    """Returns the same design in hit points. Dice cannot be converted, so weapons and effects state their own scale."""
    scale, point = design.scale_under(values.ruleset), values.point(design)
    design = with_scales(design, scale)
    weapons = tuple(weapon.model_copy(update={"scale": weapon.scale or scale}) for weapon in design.weapons)
    points = {key: getattr(design, key) * point for key in _IN_POINTS}
    return design.model_copy(update={"scale": "creature", "weapons": weapons, **points})


def stat_differences(old: Design, new: Design, points: tuple[int, int], ship_point: int) -> Iterator[StatDifference]:
    """Yields the differences. If the blocks' own `points` are unlike, both are given and shown in hit points."""
    times = ship_point * (points[0] != points[1])
    if old.kind != new.kind:
        yield StatDifference("kind", (old.kind, new.kind), (lambda _: new, lambda _: old))
        return
    for field in Design.model_fields:
        values = getattr(old, field), getattr(new, field)
        if field in _LISTS:
            yield from _of_entries(field, *values, times)
        elif field not in _UNPLAYED and values[0] != values[1]:
            is_converted = times and field in _IN_POINTS
            was, now = map(_in_hit_points, values, points) if is_converted else map(spelt, values)
            changes = partial(_with, {field: values[1]}), partial(_with, {field: values[0]})
            yield StatDifference(field, (was, now), changes, _ONLY_UNDER.get(field))


def _in_hit_points(value: int, point: int) -> str:
    return f"{value} hit points" + f" ({value // point} ship points)" * (point > 1 and value > 0)


def _with(keys: dict[str, Any], block: _AnyBlock) -> _AnyBlock:
    return block.model_copy(update=keys)


def _of_entries(field: str, old: tuple[Any, ...], new: tuple[Any, ...], times: int) -> Iterator[StatDifference]:
    """Yields the differences of entries matched by name. Crews with unlike entries are one, since order matters."""
    olds, news = ({entry.name: entry for entry in entries} for entries in (old, new))
    if len(olds) + len(news) < len(old) + len(new) or (field == "crew" and list(olds) != list(news)):
        names = (", ".join(entry.name for entry in entries) or "none" for entries in (old, new))
        changes = partial(_with, {field: new}), partial(_with, {field: old})
        yield from [StatDifference(_LISTS[field], (next(names), next(names)), changes)] * (old != new)
        return
    for name in olds | news:
        one, other = olds.get(name), news.get(name)
        if one and other and field != "effects":
            yield from _of_keys(field, one, other, times)
        elif one != other:
            values = (getattr(entry, "in_words", "present") if entry else "none" for entry in (one, other))
            changes = partial(_with_entry, field, name, other), partial(_with_entry, field, name, one)
            yield StatDifference(name, (next(values), next(values)), changes)


def _with_entry(field: str, name: str, entry: Block | None, design: Design) -> Design:
    entries = {each.name: each for each in getattr(design, field)} | {name: entry}
    return design.model_copy(update={field: tuple(filter(None, entries.values()))})


def _of_keys(field: str, old: Any, new: Any, times: int) -> Iterator[StatDifference]:
    """Yields a difference for each key in which two entries differ. A weapon's damage and scale count as one key."""
    tied = {
        key: own for key, own in _RIVALS.items() if (getattr(old, key, 0) is None) != (getattr(new, key, 0) is None)
    }
    for key, name in keys_of(type(old)).items():
        if any(name in rivals for rivals in tied.values()):
            continue
        names = [name, "scale"] if name == "damage" else [name]
        values = [{each: getattr(entry, each) for each in (*names, *tied.get(name, ()))} for entry in (old, new)]
        shown = _shown(times, *map(values[0].get, names)), _shown(times, *map(values[1].get, names))
        if name in (*SKILL_TABLES.values(), "techniques") and shown[0] == shown[1]:
            shown = _unlike(values[0][name], values[1][name]), _unlike(values[1][name], values[0][name])
        if name not in _UNPLAYED and values[0] != values[1] and not (name == "range" and shown[0] == shown[1]):
            changes = (partial(_with_keys, field, old.name, keys) for keys in reversed(values))
            yield StatDifference(f"{old.name}.{key}", shown, (next(changes), next(changes)))


def _unlike(skills: tuple[Block, ...], others: tuple[Block, ...]) -> str:
    """Returns the values in which skills differ from their namesakes, as in "Bless with dice 1d6"."""
    words = []
    for own, other in ((one.written(), two.written()) for one, two in zip(skills, others, strict=False)):
        keys = [f"{key.replace('_', ' ')} {spelt(value)}" for key, value in own.items() if value != other[key]]
        words += [f"{own['name']} with {' and '.join(keys)}"] * bool(keys)
    return ", ".join(words)


def _with_keys(field: str, name: str, keys: dict[str, Any], design: Design) -> Design:
    entries = (_with(keys, entry) if entry.name == name else entry for entry in getattr(design, field))
    return design.model_copy(update={field: tuple(entries)})


def _shown(times: int, value: Any, scale: str | None = None) -> str:
    """Returns a value in words. With `times`, dice of a scale are in hit points, of which a ship point is so many."""
    if type(value) is tuple:
        return ", ".join(str(getattr(item, "name", item)) for item in value) or "none"
    if scale == "ship" and times:
        return f"({value}) x {times} hit points" if " " in str(value) else f"{value} x {times} hit points"
    return spelt(value) + {"ship": " ship points", "creature": " hit points"}.get(scale or "", "")
