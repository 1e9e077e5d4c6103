"""Turns a failed validation into one message that a game master can act on."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from itertools import islice
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

Model = TypeVar("Model", bound=BaseModel)

KeyPath = tuple[int | str, ...]

MOST_KEYS = 100
MOST_LETTERS = 1500

_OTHER_WORDS = {
    "hp": "hull",
    "hit_points": "hull",
    "hull_points": "hull",
    "armor_class": "ac",
    "armour_class": "ac",
    "dt": "damage_threshold",
    "ct": "critical_threshold",
    "extra_attack": "attacks",
    "multiattack": "attacks",
    **dict.fromkeys(("protect", "guard", "defend", "escort"), "survive"),
    **dict.fromkeys(("destroy", "kill"), "sink"),
    "flee": "escape",
    "crit": "critical",
    "astern": "into stern",
    **dict.fromkeys(("condition", "conditions", "when"), "if"),
    **dict.fromkeys(("duration", "lasts"), "rounds"),
    **dict.fromkeys(("rotations", "turning"), "turns"),
}
_OF_A_COMBATANT = ("surrender_at", "flee_at", "hull_now", "arrives", "surprised", "target")
_EXPECTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text in quotes",
    "tuple": "a list; a block of which there may be several is headed with double brackets, [[like.this]]",
    "model": "a table of keys and values",
    "dict": "a table of keys and values",
}


class InputError(ValueError):
    """This is raised for a file, name or value that the simulator cannot use. The message says what to change."""

    def __init__(self, message: str, places: Mapping[KeyPath, str] | None = None) -> None:
        """Cuts the middle out of a long message, since it may quote a key or a name of any length.

        `places` says what is wrong with each value, by the keys that lead to it, for a form to show beside its fields.
        """
        self.places = dict(places or {})
        half = MOST_LETTERS // 2
        super().__init__(message if len(message) <= MOST_LETTERS else f"{message[:half]} ... {message[-half:]}")


def hint(word: str, choices: Iterable[str]) -> str:
    """Returns a sentence that suggests the choice nearest to `word` or, where none is near, lists them all."""
    known = {choice.casefold(): choice for choice in choices}
    word = word.casefold()
    near = get_close_matches(_OTHER_WORDS.get(word, word), known, n=1)
    near = near or get_close_matches(word, known, n=1, cutoff=0.5)
    return f'Did you mean "{known[near[0]]}"?' if near else f"Choose from: {', '.join(known.values())}."


def validated(model: type[Model], data: Any, source: str = "") -> Model:
    """Builds `model` from `data`, or raises an InputError that begins with `source`."""
    try:
        return model.model_validate(_trimmed(data))
    except ValidationError as failure:
        # A misspelt key also shows up as a missing one, and again under each ruleset; the spelling is the cause.
        errors = failure.errors()
        unknown = [error for error in errors if error["type"] == "extra_forbidden"]
        error = min(unknown, key=lambda error: len(error["loc"]), default=errors[0])
        place, key, owners = _locate(error["loc"], model, data)
        parts = (source, place, _complaint(error, key, owners))
        places = {each["loc"]: _complaint(each, *_locate(each["loc"], model, data)[1:]) for each in errors[:MOST_KEYS]}
        raise InputError(": ".join(part for part in parts if part), places) from None


def _trimmed(data: Any) -> Any:
    """Cuts each block to `MOST_KEYS` keys, since pydantic keeps an error for every unknown one.

    No valid block has so many, so the first unknown key is still reported.
    """
    if isinstance(data, dict):
        return {key: _trimmed(value) for key, value in islice(data.items(), MOST_KEYS)}
    return [_trimmed(item) for item in data] if isinstance(data, list) else data


def keys_of(model: type[BaseModel]) -> dict[str, str]:
    """Returns the keys that users write, each mapped to the name of its field."""
    return {field.alias or name: name for name, field in model.model_fields.items()}


def _locate(path: KeyPath, model: type[BaseModel], data: Any) -> tuple[str, str, list[type[BaseModel]]]:
    """Returns the names of the blocks that lead to a mistake, its key, and the models of those blocks."""
    blocks: list[str] = []
    steps, owners = list(path), [model]
    while steps:
        key = str(steps.pop(0))
        field = model.model_fields.get(keys_of(model).get(key, ""))
        inner = _model_in(field.annotation) if field else None
        if inner is None or not steps:
            return ", ".join(blocks), key, owners
        data = data.get(key) if isinstance(data, Mapping) else None
        if isinstance(position := steps[0], int):
            del steps[0]
            names = list(data) if isinstance(data, Mapping) else None  # of blocks that are written by name
            data = data[position] if isinstance(data, list | tuple) else None
            name = names[position] if names else data.get("name") if isinstance(data, Mapping) else None
            blocks.append(f'{key} "{name}"' if name else f"{key} {position + 1}")
        else:
            blocks.append(f"[{key}]")
        model = inner
        owners.append(inner)
    return ", ".join(blocks), "", owners


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if inside := get_args(annotation):
        return next(filter(None, map(_model_in, inside)), None)
    return annotation if isinstance(annotation, type) and issubclass(annotation, BaseModel) else None


def _complaint(error: ErrorDetails, key: str, owners: list[type[BaseModel]]) -> str:
    kind, context = error["type"], error.get("ctx", {})
    if kind == "extra_forbidden":
        if any(key in keys_of(outer) for outer in owners[:-1]):
            return f'unknown key "{key}". It belongs to the block around this one, so move it above this heading.'
        if key in _OF_A_COMBATANT and "hull" in keys_of(owners[-1]):
            return f'unknown key "{key}". It belongs in a scenario, in the [[combatant]] block that sails this ship.'
        return f'unknown key "{key}". {hint(key, keys_of(owners[-1]))}'
    if kind == "missing":
        return f'the key "{key}" is missing, and it is required.'
    if kind == "value_error":
        reason = str(context["error"])
    elif kind == "greater_than_equal":
        reason = f"expected at least {context['ge']:,}."
    elif kind == "less_than_equal":
        reason = f"expected at most {context['le']:,}, which is the limit."
    elif kind == "too_long":
        reason = f"expected at most {context['max_length']:,} of these, which is the limit."
    elif kind.partition("_")[0] in _EXPECTED:
        reason = f"expected {_EXPECTED[kind.partition('_')[0]]}."
    else:
        reason = error["msg"].replace("Input should be", "expected") + "."
    return f"{key}{_shown(error['input'])}: {reason}" if key else reason


def _shown(value: Any) -> str:
    if isinstance(value, bool):
        return f" = {str(value).lower()}"
    if isinstance(value, str):
        return f' = "{value[:60]}"'
    return f" = {value}" if isinstance(value, int | float) else ""
