"""Defines a decorator for each kind of compiled function."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from simulator.core.jit.backend import chosen_backend

Function = TypeVar("Function", bound=Callable[..., Any])

_linkers: dict[Callable[..., None], Callable[..., None]] = {}


def kernel(function: Function) -> Function:
    """Marks a function that is compiled when an entry calls it, and is plain Python otherwise. It may not allocate."""
    chosen_backend().register(function, "")
    return function


def leaf(function: Function) -> Function:
    """Marks a kernel that is small enough to be inlined everywhere."""
    chosen_backend().register(function, "alwaysinline")
    return function


def vectorised(function: Function) -> Function:
    """Marks a kernel that loops over long rows of numbers. Only these get vector instructions."""
    chosen_backend().register(function, "noinline")
    return function


def rare(function: Function) -> Function:
    """Marks a kernel that a batch seldom calls, so that it and the branches to it are kept off the hot path."""
    chosen_backend().register(function, "cold")
    return function


def pasted(function: Function) -> Function:
    """Marks a kernel that Numba itself inlines, which is the only way for one to return a tuple of records."""
    return cast(Function, numba.njit(inline="always")(function))


def entry(function: Function) -> Function:
    """Marks a kernel that Python calls. It releases the GIL, and is compiled or loaded from the cache at first call."""
    backend, usual = chosen_backend(), numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(backend.cache)
    try:
        return cast(Function, numba.njit(nogil=True, cache=backend.cache is not None, **backend.options)(function))
    finally:
        numba.config.CACHE_DIR = usual


def apart(function: Function) -> Function:
    """Marks a kernel that is compiled apart from its callers, so that two processes can share the compiling.

    It returns nothing, and must be linked before a caller runs.
    """
    _linkers[function] = chosen_backend().register_apart(function, entry(function))
    return function


def link(function: Callable[..., None], *arguments: Any) -> None:
    """Compiles a kernel that is `apart` for arguments like these, or loads it, and points its callers to it."""
    _linkers[function](*arguments)


prefetch = chosen_backend().prefetch
literal_unroll = numba.literal_unroll  # for a loop over a tuple of unlike types
