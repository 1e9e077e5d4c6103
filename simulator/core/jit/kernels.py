"""How both packages compile: records declared as classes, and the kinds of function.

State travels as structured records, which Numba passes as bare pointers. Arrays as arguments would pay
for reference counts at every call.
"""

import mmap
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Generic, TypeVar, cast, get_args, get_origin, get_type_hints

import numba
import numpy as np

from simulator.core.jit.cache import cache_folder
from simulator.core.jit.linking import make_callable
from simulator.core.jit.lowering import long_loops

Function = TypeVar("Function", bound=Callable[..., Any])
Item = TypeVar("Item")
Kind = TypeVar("Kind", bound="Record")

NOBODY = -1  # in place of the index of a hand, a crew slot or a combatant

Single = Annotated[float, np.float32]
Medium = Annotated[int, np.int32]
Small = Annotated[int, np.int8]


class Record:
    """Declares a record's layout by its annotations. Instances come from `blank`."""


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


def blank(kind: type[Kind]) -> Kind:
    """A zeroed record. The system hands out its pages only as they are touched, so room for 64 ships is free."""
    shape = layout(cast(Any, kind))
    memory = mmap.mmap(-1, shape.itemsize, access=mmap.ACCESS_COPY)
    if hasattr(mmap, "MADV_NOHUGEPAGE"):
        with suppress(OSError):  # a kernel built without huge pages refuses the advice
            memory.madvise(mmap.MADV_NOHUGEPAGE)  # or each field that is touched would claim 2 MB
    return cast(Kind, np.frombuffer(memory, shape).view(np.recarray)[0])


def array(field: Many[Any]) -> np.ndarray[Any, Any]:
    """A record's array field, for whole-array work outside the kernels."""
    return cast(np.ndarray[Any, Any], field)


def fill(record: Record, **values: Any) -> None:
    """Sets several fields, outside the kernels."""
    for name, value in values.items():
        cast(Any, record)[name] = value


_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel(function: Function) -> Function:
    """Compiled when an entry calls it, and plain Python otherwise. It may not allocate."""
    make_callable(function)
    return function


def leaf(function: Function) -> Function:
    """A kernel small enough to be inlined everywhere."""
    make_callable(function, "alwaysinline")
    return function


def vectorised(function: Function) -> Function:
    """A kernel that loops over long rows of numbers. Only these get vector instructions."""
    long_loops.add(function)
    make_callable(function, "noinline")
    return function


def rare(function: Function) -> Function:
    """A kernel that a batch seldom calls. It and the branches that lead to it are kept out of the way."""
    make_callable(function, "cold")
    return function


def pasted(function: Function) -> Function:
    """A kernel whose body Numba pastes into its callers. It cannot otherwise return a tuple of records."""
    return cast(Function, numba.njit(inline="always")(function))


def entry(*folders: Path) -> Callable[[Function], Function]:
    """A kernel that Python calls, which releases the GIL. `folders` hold kernels that it uses besides ours."""

    def compile_lazily(function: Function) -> Function:
        folder = cache_folder(
            (Path(__file__).parents[1], Path(__file__).parents[3] / "strategies", Path(__file__).parents[2] / "engine")
        )
        usual = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(folder)
        try:
            return cast(Function, numba.njit(nogil=True, cache=folder is not None, **_OPTIONS)(function))
        finally:
            numba.config.CACHE_DIR = usual

    return compile_lazily
