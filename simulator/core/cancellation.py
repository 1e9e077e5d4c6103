"""Stops one piece of work, and no other, also while it is inside a kernel."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol


class Cancelled(Exception):
    """The call was cancelled through its context."""


class Stoppable(Protocol):
    """A record whose kernel returns soon after this is set."""

    cancelled: bool


class Cancellation:
    def __init__(self) -> None:
        self._cancelled = False
        self._watched: dict[int, Stoppable] = {}

    def cancel(self) -> None:
        self._cancelled = True
        for record in list(self._watched.values()):
            record.cancelled = True

    def check(self) -> None:
        if self._cancelled:
            raise Cancelled

    @contextmanager
    def watching(self, record: Stoppable) -> Iterator[None]:
        """Raises afterwards if the work was cancelled, since the kernel may then have left it half done."""
        self._watched[id(record)] = record
        try:
            self.check()
            yield
        finally:
            del self._watched[id(record)]
        self.check()
