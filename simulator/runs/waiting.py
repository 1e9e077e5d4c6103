"""Long work runs on a thread of its own, so that the main one can show progress and hear Ctrl-C at once."""

import sys
from collections.abc import Callable
from concurrent.futures import Future
from threading import Thread
from typing import TypeVar

from tqdm import tqdm

Answer = TypeVar("Answer")

QUIET_SECONDS = 1.5  # work that is quicker shows nothing


def wait_for(
    work: Callable[[], Answer],
    label: str,
    total: int | None = None,
    done: Callable[[], int] = int,
    stop: Callable[[], None] | None = None,
) -> Answer:
    """Without a `total` it shows the time taken. On Ctrl-C it calls `stop` until the work has ended."""
    future: Future[Answer] = Future()

    def work_to_future() -> None:
        try:
            future.set_result(work())
        except BaseException as failure:
            future.set_exception(failure)

    thread = Thread(target=work_to_future, daemon=True)
    watched = sys.stderr.isatty() or "ipykernel" in sys.modules
    shape = "{desc}: {elapsed}" if total is None else "{desc}: {percentage:3.0f}% {bar} {elapsed}, {remaining} to go"
    with tqdm(
        desc=label, total=total, bar_format=shape, delay=QUIET_SECONDS, mininterval=0.2 if watched else 5,
        miniters=0, smoothing=0, leave=False,
    ) as bar:  # fmt: skip
        thread.start()
        try:
            while thread.is_alive():
                thread.join(0.05)
                bar.update(done() - bar.n)
        except KeyboardInterrupt:
            for _ in range(10 if stop else 0):
                if stop and not future.done():
                    stop()
                    thread.join(0.05)
            raise
    return future.result()
