"""Looks into other programs' exports, whose shapes differ by version and cannot be trusted."""

from typing import Any


def pick(data: Any, *paths: str, kind: type | tuple[type, ...] = (str, int, float)) -> Any:
    """The first value at one of these dotted paths that is of this kind and not empty; or None."""
    for path in paths:
        value = data
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        if isinstance(value, kind) and value not in ("", [], {}):
            return value
    return None


def members(data: Any, *paths: str) -> list[dict[str, Any]]:
    """The records of a list, or of a table by id."""
    found = pick(data, *paths, kind=(list, dict)) or []
    return [member for member in (found.values() if isinstance(found, dict) else found) if isinstance(member, dict)]
