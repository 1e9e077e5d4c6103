"""Structured records, declared as annotated classes.

State travels in these, since Numba passes them as bare pointers. Arrays would be reference-counted at every call.
"""

import mmap
from contextlib import suppress
from functools import cache
from operator import itemgetter
from typing import Annotated, Any, Generic, TypeVar, cast, get_args, get_origin, get_type_hints

import numpy as np

Item = TypeVar("Item")
Kind = TypeVar("Kind", bound="Record")

NOBODY = -1  # in place of the index of a hand, a crew slot or a combatant

Single = Annotated[float, np.float32]
Medium = Annotated[int, np.int32]
Small = Annotated[int, np.int8]


class Record:
    """Declares a record's layout by its annotations. Instances come from `blank`."""


class Constant(Record):
    """A record that is filled before a batch, and that kernels only read. The compiler may keep what it has read."""


class Many(Generic[Item]):
    """A field that is a fixed array, declared as `Annotated[Many[int], 8, 8]`."""

    def __getitem__(self, index: int | tuple[int, ...]) -> Item:
        raise NotImplementedError

    def __setitem__(self, index: Any, value: Any) -> None:
        raise NotImplementedError


@cache
def layout(kind: Any) -> np.dtype[Any]:
    if kind in (Single, Medium, Small):
        return np.dtype(get_args(kind)[1])
    if get_origin(kind) is Annotated:
        many, *shape = get_args(kind)
        return np.dtype((layout(get_args(many)[0]), tuple(shape)))
    if not issubclass(kind, Record):
        return np.dtype({int: np.int64, float: np.float64}.get(kind, kind))
    fields = get_type_hints(kind, include_extras=True)
    if taken := [name for name in fields if hasattr(np.void, name)]:
        raise TypeError(f"{kind.__name__}.{taken[0]} would be hidden by NumPy's own attribute")
    return np.dtype([(name, layout(field)) for name, field in fields.items()], align=True)


class Instance(np.void):  # type: ignore[misc]  # NumPy allows it, though its stubs do not
    """A record as Python holds it. NumPy's own record type is some twenty times slower to read."""

    declared: np.dtype[Any]  # its `layout`, as which kernels take it


@cache
def _with_attributes(plain: np.dtype[Any]) -> np.dtype[Any]:
    """The same bytes, with each record in them an `Instance`."""
    if plain.subdtype:
        return np.dtype((_with_attributes(plain.base), plain.shape))
    if not (fields := plain.fields):
        return plain
    formats, offsets = [_with_attributes(plain[name]) for name in fields], [field[1] for field in fields.values()]
    same = np.dtype({"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": plain.itemsize})
    attributes = {name: _attribute(name) for name in fields}
    return np.dtype((type("Instance", (Instance,), {"declared": plain, **attributes}), same))


def _attribute(name: str) -> property:
    return property(itemgetter(name), lambda record, value: record.__setitem__(name, value))


def blank(kind: type[Kind]) -> Kind:
    """A zeroed record. The system hands out its pages only as they are touched, so room for 64 ships is free."""
    shape = _with_attributes(layout(cast(Any, kind)))
    memory = mmap.mmap(-1, shape.itemsize, access=mmap.ACCESS_COPY)
    if hasattr(mmap, "MADV_NOHUGEPAGE"):
        with suppress(OSError):  # a kernel built without huge pages refuses the advice
            memory.madvise(mmap.MADV_NOHUGEPAGE)  # or each field that is touched would claim 2 MB
    return cast(Kind, np.frombuffer(memory, shape)[0])


def array(field: Many[Any]) -> np.ndarray[Any, Any]:
    """A record's array field, for whole-array work outside the kernels."""
    return cast(np.ndarray[Any, Any], field)


def fill(record: Record, **values: Any) -> None:
    """Sets several fields, outside the kernels."""
    for name, value in values.items():
        cast(Any, record)[name] = value
