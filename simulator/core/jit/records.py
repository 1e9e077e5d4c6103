"""Builds structured records from annotated classes.

State travels in these, since Numba passes them as bare pointers. Arrays would be reference-counted at every call.
"""

import math
import mmap
from contextlib import suppress
from functools import cache
from operator import itemgetter
from typing import Annotated, Any, Generic, NamedTuple, TypeVar, cast, get_args, get_origin, get_type_hints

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
    """A constant record is filled before a batch and only read by kernels, so the compiler may reuse what it read."""


class Many(Generic[Item]):
    """Declares a field that is an array of fixed shape, as in `Annotated[Many[int], 8, 8]`."""

    def __getitem__(self, index: int | tuple[int, ...]) -> Item:
        raise NotImplementedError

    def __setitem__(self, index: Any, value: Any) -> None:
        raise NotImplementedError


class Sized(Many[Item]):
    """Declares an array field whose length `allot` sets. Further axes are fixed, as in `Annotated[Sized[int], 8]`.

    Windows charges for all memory that is mapped, touched or not, so whatever is large is sized to the scenario.
    """


class Span(Record):
    """A span is how a record stores a sized field: the address and the length of its array."""

    address: int
    length: int


class Row(NamedTuple):
    """Describes one row of a sized field, by the type of its items and its shape."""

    item: np.dtype[Any]
    shape: tuple[int, ...]


sized_fields: dict[np.dtype[Any], dict[str, Row]] = {}  # by the layout of each record that has any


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
    rows = {name: row for name, field in fields.items() if (row := _row_of(field))}
    whole = np.dtype([(name, layout(Span if name in rows else field)) for name, field in fields.items()], align=True)
    if rows:
        sized_fields[whole] = rows
    return whole


def _row_of(field: Any) -> Row | None:
    sized, *shape = get_args(field) if get_origin(field) is Annotated else (field,)
    return Row(layout(get_args(sized)[0]), tuple(shape)) if get_origin(sized) is Sized else None


class Instance(np.void):  # type: ignore[misc]  # NumPy allows it, though its stubs do not
    """An instance is a record as Python holds it. NumPy's own record type is some twenty times slower to read."""

    declared: np.dtype[Any]  # its `layout`, as which kernels take it


@cache
def _with_attributes(plain: np.dtype[Any]) -> np.dtype[Any]:
    """Returns a dtype for the same bytes, in which each record is an `Instance`."""
    if plain.subdtype:
        return np.dtype((_with_attributes(plain.base), plain.shape))
    if not (fields := plain.fields):
        return plain
    formats, offsets = [_with_attributes(plain[name]) for name in fields], [field[1] for field in fields.values()]
    same = np.dtype({"names": list(fields), "formats": formats, "offsets": offsets, "itemsize": plain.itemsize})
    attributes = {name: (_sized if name in sized_fields.get(plain, ()) else _attribute)(name) for name in fields}
    return np.dtype((type("Instance", (Instance,), {"declared": plain, **attributes}), same))


def _attribute(name: str) -> property:
    return property(itemgetter(name), lambda record, value: record.__setitem__(name, value))


def _sized(name: str) -> property:
    return property(lambda record: _block_of(record).parts.get(record[name]["address"], _NOTHING))


class _Block(mmap.mmap):
    """A block is mapped memory that keeps the arrays of its record's sized fields alive, each by its address."""

    parts: dict[int, np.ndarray[Any, Any]]


_NOTHING = np.zeros(0)


def _zeros(item: np.dtype[Any], shape: tuple[int, ...], is_dense: bool = False) -> np.ndarray[Any, Any]:
    """Returns an array whose pages the system hands out only as they are touched.

    Huge pages make random reads faster. They are for dense arrays alone, since each place that is touched claims 2 MB.
    """
    block = _Block(-1, max(item.itemsize * math.prod(shape), 1), access=mmap.ACCESS_COPY)
    block.parts = {}
    if hasattr(mmap, "MADV_HUGEPAGE"):
        with suppress(OSError):  # a kernel built without huge pages refuses the advice
            block.madvise(mmap.MADV_HUGEPAGE if is_dense else mmap.MADV_NOHUGEPAGE)
    return np.ndarray(shape, _with_attributes(item), block)


def mapped(item: type, shape: tuple[int, ...]) -> np.ndarray[Any, Any]:
    """Returns zeros whose memory goes back to the system with them. A thread's heap would keep it."""
    return _zeros(np.dtype(item), shape, is_dense=True)


def _block_of(view: Any) -> _Block:
    return view if isinstance(view, _Block) else _block_of(view.base)


def blank(kind: type[Kind]) -> Kind:
    """Returns a zeroed record, whose sized fields are empty."""
    return cast(Kind, _zeros(layout(cast(Any, kind)), (1,))[0])


def allot(record: Record, **lengths: int) -> None:
    """Gives sized fields at least these lengths, and keeps what they hold. No kernel may be using the record."""
    owner = cast(Any, record)
    for name, length in lengths.items():
        if length > len(old := getattr(record, name)):
            item, shape = sized_fields[owner.declared][name]
            new, parts = _zeros(item, (max(length, 2 * len(old)), *shape), True), _block_of(record).parts
            if len(old):
                new[: len(old)] = parts.pop(old.ctypes.data)
            parts[new.ctypes.data], owner[name] = new, (new.ctypes.data, len(new))


def sharing_all_but(record: Kind, name: str) -> Kind:
    """Returns a copy of a record that shares its sized fields, except that one is blank."""
    original = cast(Any, record)
    copied = _zeros(original.declared, (1,))
    copied.view(np.uint8)[:] = np.frombuffer(_block_of(record), np.uint8)
    _block_of(copied).parts, copied[name] = dict(_block_of(record).parts), 0
    allot(copied[0], **{name: len(getattr(record, name))})
    return cast(Kind, copied[0])


def array(field: Many[Any]) -> np.ndarray[Any, Any]:
    """Returns a record's array field typed as an ndarray, for whole-array work outside the kernels."""
    return cast(np.ndarray[Any, Any], field)


def fill(record: Record, **values: Any) -> None:
    """Sets several fields of a record, outside the kernels."""
    for name, value in values.items():
        cast(Any, record)[name] = value
