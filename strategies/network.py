"""A network of one hidden layer, from what a captain sees to its liking for each option and its chance of winning."""

from typing import Annotated

import numpy as np

from simulator.core import limits
from simulator.core.jit.kernels import leaf
from simulator.core.jit.records import Many, Record, Single
from simulator.core.jit.vectors import WIDTH, four_sums, load, store, where_positive, zeros
from strategies.levers import LEVERS, SETTINGS, STANCE

INPUTS = 92  # a multiple of 4
HIDDEN = WIDTH
FIRST_STANCE = LEVERS * SETTINGS
VALUE = FIRST_STANCE + limits.STANCES
OUTPUTS = VALUE + 1
LEAK = np.float32(0.1)  # the slope of a hidden unit below 0
CLOSED = -1000.0  # as a logit


class Network(Record):
    """Nothing but weights, so that it can be read as one flat array. The first input, always 1, serves as a bias."""

    first: Annotated[Many[Single], INPUTS, HIDDEN]
    second: Annotated[Many[Single], OUTPUTS, HIDDEN]
    bias: Annotated[Many[Single], OUTPUTS]


class Activity(Record):
    """Scratch, for one pass through a network."""

    hidden: Annotated[Many[Single], HIDDEN]
    logits: Annotated[Many[Single], limits.STANCES]  # of one choice's options
    chances: Annotated[Many[Single], limits.STANCES]


@leaf
def activate(network: Network, inputs: Many[Single], activity: Activity) -> None:
    hidden, weights = zeros(), network.first
    for row in range(0, INPUTS, 4):
        a, b, c, d = inputs[row], inputs[row + 1], inputs[row + 2], inputs[row + 3]
        if (a != 0) | (b != 0) | (c != 0) | (d != 0):
            first_two = a * load(weights[row]) + b * load(weights[row + 1])
            hidden = hidden + (first_two + (c * load(weights[row + 2]) + d * load(weights[row + 3])))
    store(activity.hidden, where_positive(hidden, hidden, LEAK * hidden))


@leaf
def output(network: Network, activity: Activity, row: int) -> float:
    a, b, c, d = four_sums(load(activity.hidden) * load(network.second[row]))
    return float(network.bias[row] + (a + b) + (c + d))


@leaf
def find_logits(network: Network, activity: Activity, choice: int, stances: int, leaning: int, lean: float) -> int:
    """Returns the number of options. `stances` has a bit for each that is open, and output `leaning` gains `lean`."""
    left, options = stances if choice == STANCE else (1 << SETTINGS) - 1, 0
    while left:
        row = choice * SETTINGS + options
        activity.logits[options] = output(network, activity, row) + lean * (row == leaning) if left & 1 else CLOSED
        left, options = left >> 1, options + 1
    return options


@leaf
def softmax(activity: Activity, options: int, sharpness: float) -> None:
    most, total = activity.logits[0], 0.0
    for option in range(1, options):
        most = max(most, activity.logits[option])
    for option in range(options):
        activity.chances[option] = _exp(sharpness * (activity.logits[option] - most))
        total += activity.chances[option]
    for option in range(options):
        activity.chances[option] /= total


@leaf
def _exp(power: float) -> float:
    """Nearly, for a power of 0 or less. The library's differs between machines, and learning would enlarge that."""
    base = 1 + power / 64 if power > -20 else 0.0
    for _ in range(6):
        base *= base
    return base
