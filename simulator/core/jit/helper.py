"""Has a second process compile some entries into the cache, while this one compiles the others."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

import numba

from simulator.core.jit.backend import chosen_backend

SCRIPT = "import gc, sys; gc.set_threshold(100_000); sys.path[:] = sys.argv[1:]; from {0} import {1}; {1}()"


@contextmanager
def compiling_elsewhere(compile_some: Callable[[], None]) -> Iterator[None]:
    """Runs a module's function in a new process during the block, if nothing is cached yet, and then runs it here.

    Here it finds the entries in the cache or, if the other process failed, compiles them itself.
    """
    backend = chosen_backend()
    is_new = backend.cache and not any(backend.cache.rglob("*.nbc"))
    with ExitStack() as waiting:
        if is_new and not (backend.failure or numba.config.DISABLE_JIT) and (os.cpu_count() or 1) > 1:
            script, nowhere = SCRIPT.format(compile_some.__module__, compile_some.__name__), subprocess.DEVNULL
            with suppress(OSError):
                command = [sys.executable, "-c", script, *map(str, sys.path)]
                waiting.enter_context(subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere))
        yield
    compile_some()
