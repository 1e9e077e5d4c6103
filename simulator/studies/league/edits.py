"""Lists the edits between two versions of a ship, by the keys that `--set` takes."""

from collections.abc import Iterator, Mapping
from typing import Any

from simulator.common.words import possessive
from simulator.files.model_keys import stated_keys
from simulator.model.fields import RULESETS, RulesetName
from simulator.model.ship import Design, Ship

PRESENT = "present"  # as the value of a whole weapon, crew entry or effect
_UNLISTED = ("name", "about", "momentum", "station")


def edits_between(old: Ship, new: Ship, played: RulesetName) -> Iterator[tuple[str, Any, Any]]:
    """Yields each key that differs, with both values. One that differs only under the other ruleset is named for it."""
    other = next(each for each in RULESETS if each != played)
    own = list(_of_designs(old.under(played), new.under(played)))
    yield from own
    for edit in _of_designs(old.under(other), new.under(other)):
        yield from [(f"{other}.{edit[0]}", *edit[1:])] * (edit not in own)


def _of_designs(old: Design, new: Design) -> Iterator[tuple[str, Any, Any]]:
    was, now = (each.model_dump(mode="json", by_alias=True) for each in (old, new))
    crews = [stated_keys(each).get("crew", each.hands) for each in (old, new)]
    if all(isinstance(crew, int) for crew in crews):
        was["crew"], now["crew"] = crews
    return _of_keys(was, now)


def _of_keys(old: Mapping[str, Any], new: Mapping[str, Any], path: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Yields the edits between two blocks. The entries of a list, such as weapons, are matched by name."""
    for key in (key for key in old if key not in _UNLISTED and old[key] != new[key]):
        if not any(isinstance(own, list) and own and isinstance(own[0], dict) for own in (old[key], new[key])):
            yield f"{path}{key}", _plain(old[key]), _plain(new[key])
            continue
        olds, news = map(_by_name, (old[key], new[key]))
        for name, number in olds | news:
            label = f"{path}{name}" + f" {number + 1}" * ((name, 1) in olds | news)
            if (name, number) in olds and (name, number) in news:
                yield from _of_keys(olds[name, number], news[name, number], f"{label}.")
            else:
                yield (label, PRESENT, None) if (name, number) in olds else (label, None, PRESENT)
        if olds.keys() == news.keys() and list(olds) != list(news):
            yield f"{path}{key}", _plain([name for name, _ in olds]), _plain([name for name, _ in news])


def _by_name(entries: list[dict[str, Any]]) -> dict[tuple[str, int], dict[str, Any]]:
    names = [entry["name"] for entry in entries]
    return {(name, names[:at].count(name)): entries[at] for at, name in enumerate(names)}


def _plain(value: Any) -> Any:
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value


def key_in_words(key: str) -> str:
    return " ".join("AC" if part == "ac" else part.replace("_", " ") for part in key.split("."))


def edit_in_words(ship: str, key: str, before: Any, after: Any) -> str:
    if PRESENT in (before, after):
        return f"{ship} has {'lost' if after is None else 'gained'} {key_in_words(key)}"
    return f"{possessive(ship)} {key_in_words(key)} went from {value_in_words(before)} to {value_in_words(after)}"


def value_in_words(value: Any) -> str:
    return "none" if value in (None, "") else str(value).lower() if isinstance(value, bool) else str(value)
