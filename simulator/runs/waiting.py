"""Long work runs on a thread of its own, so that the main one can show progress and hear Ctrl-C at once."""

import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Thread
from typing import Any, TypeVar

from tqdm import tqdm

Answer = TypeVar("Answer")

QUIET_SECONDS = 1.5  # work that is quicker shows nothing

_staged: ContextVar[Any] = ContextVar("staged", default=None)


def _is_watched() -> bool:
    return sys.stderr.isatty() or "ipykernel" in sys.modules


def _bar(label: str, total: int | None, hidden: bool = False) -> Any:
    """Without a `total` it shows the time taken. Nothing is drawn into a file or a pipe."""
    shape = "{desc}: {elapsed}" if total is None else "{desc}: {percentage:3.0f}% {bar} {elapsed}, {remaining} to go"
    return tqdm(
        desc=label, total=total, bar_format=shape, delay=QUIET_SECONDS, mininterval=0.2,
        miniters=0, smoothing=0, leave=False, disable=hidden or not _is_watched(),
    )  # fmt: skip


@contextmanager
def stages(label: str, count: int) -> Iterator[Callable[[], object]]:
    """One bar for work in several stages, in place of a bar for each. Call what it yields as a stage ends."""
    with _bar(label, count, hidden=_staged.get() is not None) as bar:
        token = _staged.set(bar if _staged.get() is None else _staged.get())
        try:
            yield lambda: bar.update(min(1, count - bar.n))
        finally:
            _staged.reset(token)


def wait_for(
    work: Callable[[], Answer],
    label: str,
    total: int | None = None,
    done: Callable[[], int] = int,
    stop: Callable[[], None] | None = None,
) -> Answer:
    """On Ctrl-C it calls `stop` until the work has ended, for at most half a second."""
    future: Future[Answer] = Future()

    def work_to_future() -> None:
        try:
            future.set_result(work())
        except BaseException as failure:
            future.set_exception(failure)

    thread, outer = Thread(target=work_to_future, daemon=True), _staged.get()
    with _bar(label, total, hidden=outer is not None and total is not None) as bar:
        thread.start()
        try:
            if total is None and not _is_watched():
                thread.join(QUIET_SECONDS)
                if thread.is_alive():
                    print(f"{label}.", file=sys.stderr)
            while thread.is_alive():
                thread.join(0.05)
                bar.update(done() - bar.n)
                if outer is not None and total is not None:
                    outer.update(0)
        except KeyboardInterrupt:
            for _ in range(10):
                if stop and not future.done():
                    stop()
                    thread.join(0.05)
            raise
    return future.result()
