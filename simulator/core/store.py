"""Caches arrays in memory and on disk. One that is lost or damaged is worked out again, with the same result."""

import hashlib
import tempfile
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Condition
from typing import Any

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from simulator.core.jit.cache import cache_folder
from simulator.core.jit.records import mapped
from simulator.core.reprs import whole_repr
from simulator.core.source import source_hashes

MEGABYTE = 1 << 20
_ON_DISK = 4096  # the least that a file takes up


def key_of(*facts: object) -> str:
    """Returns a key that changes with the facts, and with the source that works things out from them."""
    return hashlib.sha256(whole_repr((source_hashes().played, facts)).encode()).hexdigest()[:32]


def as_record(values: dict[str, Any]) -> NDArray[Any]:
    """Returns named arrays as one NumPy record, which a store can hold."""
    arrays = {name: np.asarray(value) for name, value in values.items()}
    return np.array(tuple(arrays.values()), [(name, each.dtype, each.shape) for name, each in arrays.items()])


class Store:
    """A store holds arrays by key, beside the compiled engine."""

    def __init__(self, name: str, most_bytes: int) -> None:
        """Allows `most_bytes` on disk, and a quarter of that in memory. The least recently used array goes first."""
        self.name, self.most_bytes, self.uses_disk = name, most_bytes, True
        self.in_memory = LRUCache[str, NDArray[Any]](most_bytes // 4, getsizeof=lambda kept: kept.nbytes)
        self._recall = cached(self.in_memory, key=lambda key, make: key, condition=Condition())(self._load_or_make)
        self._unchecked = most_bytes  # written since the size on disk was last checked

    @property
    def folder(self) -> Path | None:
        root = cache_folder()
        return root / self.name if root and self.uses_disk else None

    def __contains__(self, key: str) -> bool:
        return key in self.in_memory or bool(self.folder and (self.folder / f"{key}.npz").exists())

    def recall(self, key: str, make: Callable[[], NDArray[Any]]) -> NDArray[Any]:
        """Returns the array for a key, made if need be. A thread that wants what another is making waits for it."""
        return self._recall(key, make)

    def find(self, key: str) -> NDArray[Any] | None:
        """Returns the array that is on disk for a key, or None."""
        if self.folder is None:
            return None
        # A damaged archive fails its checksum, or fails in one of many other ways.
        with suppress(Exception), (path := self.folder / f"{key}.npz").open("rb") as file:
            kept = np.load(file)[key]
            path.touch()
            return kept
        return None

    def keep(self, key: str, made: NDArray[Any]) -> None:
        """Saves an array to disk, if there is room."""
        with suppress(OSError):
            if self.folder:
                self._save(self.folder / f"{key}.npz", {key: made})

    def _load_or_make(self, key: str, make: Callable[[], NDArray[Any]]) -> NDArray[Any]:
        if (kept := self.find(key)) is None:
            self.keep(key, kept := make())
        if kept.nbytes < MEGABYTE // 4:
            return kept
        # On a thread's heap, it would keep all that is freed around it from going back to the system.
        moved = np.ndarray(kept.shape, kept.dtype, mapped(np.uint8, (kept.nbytes,)))
        moved[...] = kept
        return moved

    def _save(self, path: Path, named: dict[str, Any]) -> None:
        path.parent.mkdir(exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
            np.savez(file, **named)
        self._unchecked += max(Path(file.name).replace(path).stat().st_size, _ON_DISK)
        if self._unchecked > self.most_bytes / 16:
            self._unchecked, room = 0, self.most_bytes
            for stat, entry in sorted(((e.stat(), e) for e in path.parent.iterdir()), key=lambda e: -e[0].st_mtime):
                if (room := room - max(stat.st_size, _ON_DISK)) < 0:
                    entry.unlink(missing_ok=True)
