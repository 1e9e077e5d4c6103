"""A hash of the source that fights depend on. Two checkouts may share a version number and still play differently."""

import hashlib
from functools import cache
from pathlib import Path

_PLAYED = ("simulator/core", "simulator/engine", "simulator/model", "simulator/runs", "strategies")


@cache
def source_hash() -> str:
    root = Path(__file__).parents[2]
    texts = sorted(path.read_text("utf-8") for folder in _PLAYED for path in (root / folder).rglob("*.py"))
    return hashlib.sha256("".join(texts).encode()).hexdigest()
