"""Finds where one file names another: a roster, a ruleset, a fight or a captain's doctrine."""

import os
from collections.abc import Iterator
from pathlib import Path

from simulator.files.toml_file import Keys

STOCK_WORD = "stock"  # in place of a roster's file, the stock fleet


def is_stock(name: object) -> bool:
    return str(name).strip().lower() in (STOCK_WORD, "stock fleet", "the stock fleet")


def file_named(folder: Path, name: object) -> Path:
    """Returns the file that a file in `folder` means by this name, which may have been written on Windows."""
    return folder / str(name).replace("\\", "/")


def named_from(folder: Path, path: Path) -> str:
    """Returns a path as a file in `folder` would name it."""
    try:
        return Path(os.path.relpath(path, folder)).as_posix()
    except ValueError:  # on another drive
        return path.resolve().as_posix()


def blocks_of(keys: Keys, kind: str) -> list[Keys]:
    """Returns the blocks of one kind, from a file that may be unsound."""
    blocks = keys.get(kind)
    return [block for block in blocks if isinstance(block, dict)] if isinstance(blocks, list) else []


def links_in(keys: Keys) -> Iterator[tuple[Keys, str]]:
    """Yields each block and key whose value may be the name of a file."""
    named = {"combatant": ("from", "captain"), "aim": ("fight", "ruleset"), "leg": ("fight",)}
    of_blocks = [(block, key) for kind, own in named.items() for block in blocks_of(keys, kind) for key in own]
    return ((block, key) for block, key in [(keys, "roster"), (keys, "ruleset"), *of_blocks] if key in block)
