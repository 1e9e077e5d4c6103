"""Files are written whole or not at all, and never over something that would be missed."""

import io
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from secrets import token_hex
from typing import IO

from simulator.files import confinement
from simulator.files.own_results import is_own_result
from simulator.model.mistakes import InputError


def _beside(path: Path) -> Path:
    return path.with_name(f".{token_hex(6)}.partial")


def check_ending(path: str | PathLike[str], what: str, *endings: str) -> None:
    """A file's ending says how it will be read again."""
    if Path(path).suffix.lower() not in ("", *endings):
        raise InputError(f"{path}: {what}, so give a name that ends in {endings[0]}.")


def check_toml(path: str | PathLike[str], overwrite: bool) -> None:
    check_ending(path, "--write writes TOML", ".toml")
    check_writable(path, overwrite)


def check_scenario(path: str | PathLike[str], force: bool) -> None:
    """For one that is written afresh."""
    check_ending(path, "--write writes TOML", ".toml")
    _check_replaceable(path, force)


def check_markdown(path: str | PathLike[str], force: bool) -> None:
    check_ending(path, "stat blocks are written as Markdown", ".md", ".markdown")
    check_writable(path, force)


def check_table(path: str | PathLike[str], force: bool) -> None:
    check_ending(path, "the table is written as CSV", ".csv")
    _check_replaceable(path, force)


def check_page(path: str | PathLike[str], force: bool) -> None:
    check_ending(path, "the report is written as HTML", ".html", ".htm")
    _check_replaceable(path, force)


def _check_replaceable(path: str | PathLike[str], force: bool) -> None:
    check_writable(path, overwrite=True)
    if Path(path).exists() and not (force or is_own_result(Path(path))):
        raise InputError(
            f"{path}: exists already, and is not a result as navalsim wrote it. "
            "Choose another name, or pass --force to overwrite it."
        )


def check_writable(path: str | PathLike[str], overwrite: bool) -> None:
    """To be called before the long run, not after it."""
    try:
        target = Path(path).resolve()
        if target.exists() and not target.is_file():
            raise InputError(f"{path}: is not a file, so it cannot be written. Give a file's name.")
        if target.exists() and not overwrite:
            raise InputError(f"{path}: exists already. Choose another name, or pass --force to overwrite it.")
        if target.exists() and not os.access(target, os.W_OK):
            raise InputError(f"{path}: cannot be written: it is read-only.")
        trial = _beside(target)
        trial.touch()
        trial.unlink()
    except OSError as failure:
        raise InputError(f"{path}: cannot be written: {failure.strerror}.") from None


@contextmanager
def saving(path: str | PathLike[str], overwrite: bool, encoding: str = "utf-8") -> Iterator[IO[str]]:
    if confined := confinement.current.get():
        yield (held := io.StringIO())
        confined.written[confinement.within(confined.folder, Path(path))] = held.getvalue()
        return
    check_writable(path, overwrite)
    target = Path(path).resolve()
    partial = _beside(target)
    try:
        with partial.open("w", encoding=encoding, newline="") as file:
            yield file
        if target.exists():
            shutil.copymode(target, partial)
        partial.replace(target)
    except OSError as failure:
        raise InputError(f"{path}: cannot be written: {failure.strerror}.") from None
    finally:
        partial.unlink(missing_ok=True)
