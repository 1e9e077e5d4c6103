"""Defines the steps of a script, as Python holds them."""

from collections.abc import Sequence
from typing import NamedTuple

from simulator.core.jit.records import NOBODY
from simulator.core.protocol.orders import Job
from simulator.engine.state.script import StepKind


class Step(NamedTuple):
    """A step has the fields of a `ScriptStep`. Those that do not bear on it are NOBODY."""

    kind: int
    job: int = NOBODY
    slot: int = NOBODY
    battery: int = NOBODY
    target: int = NOBODY
    skill: int = NOBODY
    value: int = NOBODY
    x: int = NOBODY
    y: int = NOBODY

    @property
    def is_support(self) -> bool:
        """Returns whether the step is Help or Raise Morale, which go to the hand who acts next."""
        return self.job in (Job.HELP, Job.MORALE)

    def covers(self, other: "Step") -> bool:
        """Returns whether the other step equals this one in every field that this one sets."""
        return all(own in (NOBODY, theirs) for own, theirs in zip(self, other, strict=True))


DONE, RECONSIDER = Step(StepKind.DONE), Step(StepKind.RECONSIDER)
ASK_AGAIN = Step(StepKind.POINT)  # for the move


def job_step(job: int, slot: int = NOBODY, **fields: int) -> Step:
    return Step(StepKind.JOB, job, slot, **fields)


def waiting_support(taken: Sequence[Step]) -> list[Step]:
    """Returns the Help and Raise Morale at the end of these steps, which no hand has received yet."""
    return [*waiting_support(taken[:-1]), taken[-1]] if taken and taken[-1].is_support else []
