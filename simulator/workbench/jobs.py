"""Runs work beside the server, with progress and a way to cancel it."""

import logging
from collections.abc import Callable
from threading import Event, Thread
from typing import Any

import simulator as sim
from simulator.runs.context import Progress
from simulator.runs.workers import warm_up
from simulator.workbench.plain_words import in_plain_words

FAULT = "Something went wrong in navalsim itself. The terminal that runs the workbench has the details."


class Job:
    """A job is one piece of background work. Its `state` is waiting, running, done, failed or cancelled."""

    def __init__(self, work: Callable[[], object], after: "Job | None" = None) -> None:
        self.state, self.error, self.warnings = "waiting", "", list[str]()
        self.step, self._work, self._after, self._over = Progress("Waiting", None, False), work, after, Event()
        self._context = sim.Context(progress=self._note, warn=self.warnings.append)

    @property
    def is_over(self) -> bool:
        return self._over.is_set() or self.state == "cancelled"

    def cancel(self) -> None:
        self._context.cancel()
        if self.state == "waiting":  # it may be long before its turn comes
            self.state = "cancelled"

    def start(self) -> "Job":
        Thread(target=self.run, daemon=True).start()
        return self

    def run(self) -> None:
        try:
            with self._context:
                self._wait()
                self.state = "running"
                self._work()
            self.state = "done"
        except sim.Cancelled:
            self.state = "cancelled"
        except sim.InputError as mistake:
            self.state, self.error = "failed", str(mistake)
        except Exception:
            logging.getLogger(__name__).exception("A job failed")
            self.state, self.error = "failed", FAULT
        finally:
            self._over.set()

    def _wait(self) -> None:
        while self._after and not self._after._over.wait(0.05):
            self._context.check()
            self.step = self._after.step
        self._context.check()

    def _note(self, step: Progress) -> None:
        self.step = step

    def for_page(self) -> dict[str, Any]:
        progress = {"label": self.step.label, "share": self.step.share}
        warnings = list(map(in_plain_words, dict.fromkeys(self.warnings)))
        return {"state": self.state, "error": in_plain_words(self.error), "warnings": warnings, **progress}


def quietly() -> sim.Context:
    """Returns a context for a call that is too short to report on."""
    return sim.Context(progress=lambda _: None, warn=lambda _: None)


def compiling() -> Job:
    """Starts and returns the job that compiles the engine ahead of the first question. Other jobs wait for it."""
    return Job(warm_up).start()
