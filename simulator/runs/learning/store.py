"""Keeps what was learned, in memory and on disk. What is lost or damaged is learned again, with the same result."""

import hashlib
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Condition
from zipfile import BadZipFile

import numpy as np
from cachetools import LRUCache, cached

from simulator.core.jit.cache import cache_folder
from strategies.learned.training import Weights

MOST_BYTES = 1 << 26  # in each of the two; a duel takes about 100 kB

in_memory: LRUCache[str, Weights] = LRUCache(MOST_BYTES, getsizeof=lambda weights: weights.nbytes)


def key_of(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:32]


def folder() -> Path | None:
    """Beside the compiled engine, and so under the hash of the source."""
    root = cache_folder()
    return root and root / "learned"


def is_known(key: str) -> bool:
    return key in in_memory or bool((where := folder()) and (where / f"{key}.npz").exists())


@cached(in_memory, key=lambda key, learn: key, condition=Condition())
def recall(key: str, learn: Callable[[], Weights]) -> Weights:
    """A thread that wants what another is learning waits for it."""
    where = folder()
    if where is None:
        return learn()
    path = where / f"{key}.npz"
    with suppress(OSError, BadZipFile, ValueError, EOFError, KeyError), path.open("rb") as file, np.load(file) as kept:
        return kept["weights"]
    weights = learn()
    with suppress(OSError):
        _save(path, weights)
    return weights


def _save(path: Path, weights: Weights) -> None:
    path.parent.mkdir(exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
        np.savez(file, weights=weights)
    Path(file.name).replace(path)
    room = MOST_BYTES
    for entry in sorted(path.parent.iterdir(), key=lambda entry: -entry.stat().st_mtime):
        room -= entry.stat().st_size
        if room < 0:
            entry.unlink()
