"""Turns a failed validation, or several mistakes in one file, into one message that a game master can act on."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice, pairwise
from typing import Any, NamedTuple, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from simulator.common.spelling import nearest
from simulator.core import limits

Model = TypeVar("Model", bound=BaseModel)

KeyPath = tuple[int | str, ...]

MOST_KEYS = 100
MOST_LETTERS = 1500
MOST_LISTED = 10  # mistakes in one message
MOST_ERRORS = 1000  # the search for mistakes ends here, since each takes memory
NEXT_MISTAKE = "\n- "

_LONGEST_LINE, _ROOM_FOR_PLACES = 500, 200  # a caller may put more before a list, which must then still fit
_MOST_CHOICES, _MOST_KEYS_OFFERED = 30, 15
_SUB_TABLES = ("momentum", "station")  # of a ship, in each of which her shared keys are checked again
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
        self.each = [_cut(message, MOST_LETTERS)]  # the mistakes one by one, where the message lists several
        self.is_all = True  # whether the search for them went to the end
        super().__init__(self.each[0])


class Mistakes:
    """This gathers mistakes that do not follow from one another, so that they are reported together."""

    def __init__(self, source: str = "") -> None:
        self.source, self.is_all = source, True
        self.each: dict[str, None] = {}
        self.places: dict[KeyPath, str] = {}

    def __bool__(self) -> bool:
        return bool(self.each)

    def add(self, mistake: str | ValueError, place: str = "") -> None:
        """Notes a mistake, or each of those that an InputError lists."""
        lines = [str(mistake)]
        if isinstance(mistake, InputError):
            lines, self.is_all = mistake.each, self.is_all and mistake.is_all
            self.places |= {} if place else mistake.places  # whose paths would start from there
        for line in lines:
            if len(self.each) < MOST_ERRORS:
                self.each[_joined(place, line.removeprefix(f"{self.source}: "))] = None
            else:
                self.is_all = False

    @contextmanager
    def noting(self, place: str = "", keys: KeyPath = ()) -> Iterator[None]:
        """Catches an InputError, and notes it. `keys` lead to the value, for a form to mark."""
        try:
            yield
        except InputError as mistake:
            self.add(mistake, place)
            self.places |= {keys: str(mistake)} if keys else {}

    def check(self) -> None:
        if self.each:
            raise self.error() from None

    def error(self) -> InputError:
        """Returns an error that begins with the source, and then says the one mistake or lists them."""
        lines = list(self.each)
        error = InputError(_joined(self.source, self._listed(lines) if lines[1:] else lines[0]), self.places)
        error.each, error.is_all = [_joined(self.source, line) for line in lines], self.is_all
        return error

    def _listed(self, lines: list[str]) -> str:
        shown = [_cut(" ".join(line.split()), _LONGEST_LINE) for line in lines[:MOST_LISTED]]
        while shown[1:] and len(self.source + NEXT_MISTAKE.join(shown)) > MOST_LETTERS - _ROOM_FOR_PLACES:
            shown.pop()
        at_least, rest = "" if self.is_all else "at least ", len(lines) - len(shown)
        shown += [f"and {at_least}{rest:,} more."] * bool(rest)
        return NEXT_MISTAKE.join([f"{at_least}{len(lines):,} mistakes:", *shown])


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most else f"{text[: most // 2]} ... {text[-most // 2 :]}"


def _joined(*parts: str) -> str:
    return ": ".join(filter(None, parts))


def hint(word: str, choices: Iterable[str]) -> str:
    """Returns a sentence that suggests the choice nearest to `word` or, where none is near, lists the choices."""
    known = list({choice.casefold(): choice for choice in choices}.values())
    if near := nearest(word, known):
        return f'Did you mean "{near}"?'
    rest = f" and {len(known) - _MOST_CHOICES:,} more" * (len(known) > _MOST_CHOICES)
    return f"Choose from: {', '.join(known[:_MOST_CHOICES])}{rest}."


class _Fault(NamedTuple):
    """A fault is one of pydantic's errors, and where in the file it lies."""

    error: ErrorDetails
    place: str  # the names of the blocks that lead to it
    key: str
    owners: list[type[BaseModel]]  # the models of those blocks
    path: KeyPath  # as far as its key

    @property
    def shared_path(self) -> KeyPath:
        """Returns the path without the step into a ruleset's sub-table."""
        is_of_a_ship = any(keys_of(owner).keys() >= {"hull", *_SUB_TABLES} for owner in self.owners)
        ruleset = next((at for at, step in enumerate(self.path) if is_of_a_ship and step in _SUB_TABLES), None)
        # A crew entry has a key "station" too.
        if ruleset is None or "crew" in self.path[:ruleset]:
            return self.path
        return self.path[:ruleset] + self.path[ruleset + 1 :]


def validated(model: type[Model], data: Any, source: str = "") -> Model:
    """Builds `model` from `data`, or raises an InputError that begins with `source` and names each mistake."""
    trimmed = _trimmed(data)
    try:
        return model.model_validate(trimmed)
    except ValidationError as failure:
        errors = list(islice(_all_errors(failure.errors(), model, trimmed), MOST_ERRORS))
    faults, found = [_locate(error, model, data) for error in errors], Mistakes(source)
    for fault in _causes(faults):
        inner = fault.error.get("ctx", {}).get("error")
        if isinstance(inner, InputError) and inner.each[1:]:
            found.add(inner, _joined(fault.place, fault.key))
        else:
            found.add(_complaint(fault), fault.place)
    found.places = {fault.error["loc"]: _complaint(fault) for fault in faults[:MOST_KEYS]}
    found.is_all &= len(errors) < MOST_ERRORS
    raise found.error()


def _all_errors(errors: list[ErrorDetails], model: type[BaseModel], data: Any) -> Iterator[ErrorDetails]:
    """Yields the errors, and then those of the blocks that pydantic did not reach.

    To bound its memory, it leaves each list at the first bad block. The others are tried here one at a time.
    """
    yield from errors
    left = {path: rest for error in errors for path, rest in _lists_on(error["loc"], model, data)}
    for path in sorted(left, key=len, reverse=True):
        inner, blocks, last = left[path]
        for at, block in islice(enumerate(blocks), last + 1, limits.ROSTER):
            for error in _all_errors(_errors_in(inner, block), inner, block):
                yield error | {"loc": (*path, at, *error["loc"])}


def _errors_in(model: type[BaseModel], block: Any) -> list[ErrorDetails]:
    try:
        model.model_validate(block)
    except ValidationError as failure:
        return failure.errors()
    return []


def _lists_on(
    path: KeyPath, model: type[BaseModel], data: Any
) -> Iterator[tuple[KeyPath, tuple[type[BaseModel], Sequence[Any], int]]]:
    """Yields the path to each written list of blocks that `path` enters, with its model, its blocks and the place."""
    for depth, step in enumerate(path):
        if isinstance(step, int) and isinstance(data, list) and step < len(data):
            yield path[:depth], (model, data, step)
            data = data[step]
        elif isinstance(data, Mapping) and (inner := _model_under(model, str(step))):
            model, data = inner, data.get(step)
        else:
            return


def _causes(faults: list[_Fault]) -> list[_Fault]:
    """Returns the faults block by block, less those that only repeat another or follow from it."""
    unknown = [fault for fault in faults if fault.error["type"] == "extra_forbidden"]
    paths, seen, causes = set[KeyPath](), set[object](), []
    for fault in sorted(faults, key=lambda fault: fault.path != fault.shared_path):
        error = fault.error
        # A value is tried as each kind that it may be, and a ship's again under each ruleset.
        echo = (fault.shared_path, error["msg"], _shown(error["input"]))
        is_echo = fault.path in paths or echo in seen
        paths.add(fault.path)
        seen.add(echo)
        if not is_echo and not (error["type"] == "missing" and any(_stands_for(own, fault) for own in unknown)):
            causes.append(fault)
    return sorted(causes, key=lambda fault: _order_of(fault.shared_path))


def _order_of(path: KeyPath) -> list[tuple[str, int]]:
    """Returns a sort key that puts a block's own values first, and then the blocks within it, each list in order."""
    return [(str(key), at) for key, at in pairwise(path) if isinstance(at, int)]


def _stands_for(unknown: _Fault, missing: _Fault) -> bool:
    """Returns whether an unknown key may be the missing one, misspelt or written under a later heading."""
    block = missing.shared_path[:-1]
    if unknown.shared_path[:-1] == block:
        return nearest(unknown.key, keys_of(unknown.owners[-1])) in (missing.key, None)
    return unknown.key == missing.key and unknown.shared_path[: len(block)] == block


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


def _locate(error: ErrorDetails, model: type[BaseModel], data: Any) -> _Fault:
    path = error["loc"]
    blocks: list[str] = []
    steps, owners = list(path), [model]
    while steps:
        key = str(steps.pop(0))
        inner = _model_under(model, key)
        if inner is None or not steps:
            return _Fault(error, ", ".join(blocks), key, owners, path[: len(path) - len(steps)])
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
    return _Fault(error, ", ".join(blocks), "", owners, path)


def _model_under(model: type[BaseModel], key: str) -> type[BaseModel] | None:
    field = model.model_fields.get(keys_of(model).get(key, ""))
    return _model_in(field.annotation) if field else None


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if inside := get_args(annotation):
        return next(filter(None, map(_model_in, inside)), None)
    return annotation if isinstance(annotation, type) and issubclass(annotation, BaseModel) else None


def _complaint(fault: _Fault) -> str:
    error, key, owners = fault.error, fault.key, fault.owners
    kind, context = error["type"], error.get("ctx", {})
    if kind == "extra_forbidden":
        if any(key in keys_of(outer) for outer in owners[:-1]):
            return f'unknown key "{key}". It belongs to the block around this one, so move it above this heading.'
        if key in _OF_A_COMBATANT and "hull" in keys_of(owners[-1]):
            return f'unknown key "{key}". It belongs in a scenario, in the [[combatant]] block that sails this ship.'
        keys = keys_of(owners[-1])
        if len(keys) > _MOST_KEYS_OFFERED and not nearest(key, keys):
            return f'unknown key "{key}". No key here is like it, so delete it or look it up in the manual.'
        return f'unknown key "{key}". {hint(key, keys)}'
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
