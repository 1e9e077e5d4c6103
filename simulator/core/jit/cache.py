"""Where compiled kernels are kept between runs."""

import hashlib
import os
from functools import cache
from pathlib import Path

from simulator.core.folders import own_folder, writable

_in_use: list[Path] = []


@cache
def cache_folder(sources: tuple[Path, ...]) -> Path | None:
    """None where it cannot be written, and then each run compiles.

    It is named for all of the source, because Numba misses a change in the file of a function that is called.
    """
    digest = hashlib.sha256(os.environ.get("NUMBA_BOUNDSCHECK", "").encode())
    for path in sorted(path for source in sources for path in source.rglob("*.py")):
        digest.update(path.read_bytes())
    name, chosen = digest.hexdigest()[:16], os.environ.get("NUMBA_CACHE_DIR")
    folder = writable(Path(chosen) / name) if chosen else own_folder(name)
    if folder is None:
        return None
    try:
        # Numba would run damaged machine code as it is, so a file is kept only with the seal of its contents.
        for path in folder.glob("*/*.nb[ic]"):
            if not _seal_of(path).exists():
                path.unlink(missing_ok=True)
    except OSError:
        return None
    _in_use.append(folder)
    return folder


def seal_cache() -> None:
    for folder in _in_use:
        for path in folder.glob("*/*.nb[ic]"):
            _seal_of(path).touch()


def _seal_of(path: Path) -> Path:
    return path.with_name(hashlib.sha256(path.name.encode() + path.read_bytes()).hexdigest()[:32] + ".seal")
