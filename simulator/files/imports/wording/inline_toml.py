"""Lists of TOML tables on one line, for what a table's cell cannot say in plain words."""

import tomllib
from typing import Any

import tomlkit


def inline(value: Any) -> str:
    """Without the keys that are None, which TOML cannot hold."""
    if isinstance(value, dict):
        pairs = ((tomlkit.key(str(key)).as_string(), inner) for key, inner in value.items() if inner is not None)
        return "{" + ", ".join(f"{key} = {inline(inner)}" for key, inner in pairs) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(inline, value))}]"
    return tomlkit.item(value if isinstance(value, int | float) else str(value)).as_string()


def read_entries(text: str, expected: str) -> list[dict[str, Any]]:
    """A lone entry needs no square brackets."""
    try:
        entries = tomllib.loads(f"entries = [{text}]" if text.startswith("{") else f"entries = {text}")["entries"]
    except (ValueError, RecursionError):
        entries = None
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise ValueError(f"expected {expected}.")
    return entries
