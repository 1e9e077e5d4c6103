"""The kinds of compiled function."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from simulator.core.jit.backend import chosen_backend

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compiled when an entry calls it, and plain Python otherwise. It may not allocate."""
    chosen_backend().register(function, "")
    return function


def leaf(function: Function) -> Function:
    """A kernel small enough to be inlined everywhere."""
    chosen_backend().register(function, "alwaysinline")
    return function


def vectorised(function: Function) -> Function:
    """A kernel that loops over long rows of numbers. Only these get vector instructions."""
    chosen_backend().register(function, "noinline")
    return function


def rare(function: Function) -> Function:
    """A kernel that a batch seldom calls. It and the branches that lead to it are kept out of the way."""
    chosen_backend().register(function, "cold")
    return function


def pasted(function: Function) -> Function:
    """A kernel whose body Numba pastes into its callers. It cannot otherwise return a tuple of records."""
    return cast(Function, numba.njit(inline="always")(function))


def entry(function: Function) -> Function:
    """A kernel that Python calls, which releases the GIL. Its first call compiles it, or loads it from the cache."""
    backend, usual = chosen_backend(), numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(backend.cache)
    try:
        return cast(Function, numba.njit(nogil=True, cache=backend.cache is not None, **backend.options)(function))
    finally:
        numba.config.CACHE_DIR = usual


prefetch = chosen_backend().prefetch
