"""Compiles the engine afresh, and counts the vector instructions in each kernel that should have them.

Exits 1 if one has none.
"""

import gc
import os
import re
import sys
import tempfile
from collections import Counter

# An instruction on several numbers at once: Arm's, or one of x86's packed ones.
VECTOR = re.compile(r"^\s+(\S+)\s.*\bv\d+\.(?:16b|8h|4s|2d)|^\s+(v?p\w+|\w+p[sd])\s.*%[xyz]mm", re.MULTILINE)


def main():
    from numba.core.dispatcher import Dispatcher

    from simulator.core.jit.lowering import VECTORISED, attributes
    from simulator.engine.compiling import compile_captains, compile_kernels

    compile_captains()  # here, and not in a second process
    compile_kernels()
    entries = [each for each in gc.get_objects() if isinstance(each, Dispatcher) and each.targetoptions.get("nogil")]
    code = "".join(text for entry in entries for text in entry.inspect_asm().values())
    functions = re.findall(r"^(_+ZN\w+):$(.*?)^\.?Lfunc_end", code, re.MULTILINE | re.DOTALL)
    # The local functions are those on which the backend is tried out.
    kernels = {kernel: mark for kernel, mark in attributes.items() if "<locals>" not in kernel.__qualname__}
    marked, lacking = [kernel for kernel, mark in kernels.items() if mark == VECTORISED], False
    for module, name in sorted((kernel.__module__, kernel.__name__) for kernel in marked):
        bodies = "".join(body for label, body in functions if f"{len(name)}{name}B" in label)
        counts = Counter(map("".join, VECTOR.findall(bodies)))
        lacking |= not counts
        print(f"{module + '.' + name:58}{counts.total():4}", *(word for word, _ in counts.most_common(8)))
    return int(lacking)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["NUMBA_CACHE_DIR"] = folder  # code from the cache cannot be inspected
        sys.exit(main())
