"""The samples that learning captains record in a batch of fights, to learn from afterwards."""

from typing import Annotated

from simulator.core.jit.records import Many, Medium, Record, Single, Sized, Small
from strategies.levers import CHOICES
from strategies.network import INPUTS, SLOPES

SAMPLES = 1 << 15  # later ones go unrecorded


class Sample(Record):
    """A sample is one observation of the fight, with what was chosen on it."""

    inputs: Annotated[Many[Single], INPUTS]
    # By the choices that came up, in the order of `Activity`.
    chances: Annotated[Many[Single], CHOICES]  # that each option which was chosen had
    chosen: Annotated[Many[Small], CHOICES]  # counted from the choice's first
    levers: Medium  # a bit for each that was at hand
    stances: Medium  # and for each that was open
    combatant: Small
    leaning: Small
    lean: Single
    engagement: Medium
    value: Single  # the reward that the captain then expected
    slopes: Annotated[Many[Single], SLOPES]  # and what it expected each kind of luck to add
    luck: Annotated[Many[Single], SLOPES]  # until its next sample; filled in then
    discount: Single  # on all that follows
    advantage: Single  # how much better the fight went on; filled in afterwards


class RolloutBuffer(Record):
    engagement: int
    count: int
    unrecorded: Sample
    samples: Sized[Sample]  # `SAMPLES` of them, while anyone is learning
