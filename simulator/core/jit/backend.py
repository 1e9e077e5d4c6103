"""Chooses how kernels are compiled: by way of Numba's internals or, if those are not as expected, by ordinary means."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numba
import numpy as np
from numba.core.event import RecordingListener, install_recorder
from numba.extending import register_jitable

from simulator.core.jit import record_types  # noqa: F401  (it registers them with Numba)
from simulator.core.jit.cache import cache_folder
from simulator.core.jit.records import Constant, Record, Sized, Small, allot, blank

PLAIN_OPTIONS = {"error_model": "numpy"}


class Backend(NamedTuple):
    register: Callable[[Callable[..., Any], str], None]  # lets compiled code call a function; with an LLVM attribute
    register_apart: Callable[[Any, Any], Callable[..., None]]  # the same by way of its entry; returns what links that
    prefetch: Callable[[object], None]
    options: dict[str, Any]  # for an entry
    cache: Path | None
    failure: str = ""  # why the internals are not used


@cache
def chosen_backend() -> Backend:
    folder = cache_folder()
    passed = folder and folder / "internals are as expected"
    try:
        from simulator.core.jit import linking, lowering

        tuned = Backend(
            linking.make_callable, linking.make_callable_apart, lowering.prefetch, linking.ENTRY_OPTIONS, folder
        )
        if not numba.config.DISABLE_JIT and not (passed and passed.exists()):
            _try_out(tuned)
            if passed:
                with suppress(OSError):
                    passed.touch()
    except Exception as failure:  # there is no telling how a new Numba will differ
        plain = _register, _register_whole, _no_prefetch, PLAIN_OPTIONS
        return Backend(*plain, folder and folder / "plain", type(failure).__name__)
    return tuned._replace(register_apart=_register_whole) if numba.config.DISABLE_JIT else tuned


def _register(function: Callable[..., Any], _: str) -> None:
    register_jitable(**PLAIN_OPTIONS)(function)


def _register_whole(function: Callable[..., None], _: Any) -> Callable[..., None]:
    """Lets a function be compiled with its callers after all, so that there is nothing to link."""
    _register(function, "")
    return lambda *_: None


@register_jitable  # type: ignore[untyped-decorator]
def _no_prefetch(record: object) -> None:
    """Does nothing, which is safe because prefetching only saves time."""


class _Sample(Constant):
    numbers: Annotated[Sized[Small], 2]


class _Count(Record):
    number: int


def _try_out(backend: Backend) -> None:
    """Compiles and runs a little of everything that kernels do."""
    prefetch = backend.prefetch

    def doubled(number: int) -> tuple[int, float]:
        return 2 * number, 0.5

    def total(record: Any, start: int) -> int:
        prefetch(record)
        for index in range(3):
            start += doubled(record.numbers[index, 1])[0]
        return start

    def filled(row: Any, record: Any) -> None:
        for index in range(row.shape[0]):
            row[index] = total(record, index)

    def raised(record: Any, by: int) -> None:
        record.number += by

    def whole(row: Any, record: Any, count: Any) -> None:
        filled(row, record)
        raised(count, 7)

    for function, attribute in ((doubled, "alwaysinline"), (total, "cold"), (filled, "noinline")):
        backend.register(function, attribute)
    record, row, count = blank(_Sample), np.zeros(40, np.int64), blank(_Count)
    backend.register_apart(raised, numba.njit(**backend.options)(raised))(count, 0)
    allot(record, numbers=3)
    record.numbers[:] = 1
    numba.njit(**backend.options)(whole)(row, record, count)
    if row.tolist() != list(range(6, 46)) or count.number != 7:
        raise ArithmeticError


def compilations() -> AbstractContextManager[RecordingListener]:
    """Returns a context whose `buffer` records each compilation. Loading from the cache does not count as one."""
    return install_recorder("numba:compile")
