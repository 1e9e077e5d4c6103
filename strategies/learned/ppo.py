"""Improves a network from its noted looks, by proximal policy optimisation with Adam."""

import math
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from simulator.core.jit.kernels import entry, kernel, leaf, prefetch, vectorised
from simulator.core.jit.records import NOBODY, Many, Record, Single
from simulator.core.jit.vectors import load, store, where_positive, zeros
from strategies.levers import CHOICES, SETTINGS
from strategies.network import (
    CLOSED,
    HIDDEN,
    INPUTS,
    LEAK,
    VALUE,
    Activity,
    Network,
    activate,
    find_logits,
    output,
    softmax,
)
from strategies.notebook import Look

Looks = NDArray[Any]
Row = NDArray[np.float32]

TRACE = 0.35  # how far an advantage rests on what followed, and not on the next look's own hopes
CLIP = 0.2
VALUE_WEIGHT = 3.0
MINIBATCH = 384
QUICK, SLOW = 0.1, 0.005  # how fast Adam's means of the gradient and of its square forget
NEGLIGIBLE = 1e-4


class Learner(Record):
    networks: Annotated[Many[Network], 4]  # the weights, their gradient, and Adam's two means
    steps: int
    step_size: float
    openness: float  # the pull toward trying all options alike
    scale: float  # of advantages
    activity: Activity
    blame: Annotated[Many[Single], HIDDEN]  # the gradient at each hidden unit


@entry
def estimate_advantages(looks: Looks, rewards: NDArray[np.float64], first: int, later: NDArray[np.float64]) -> None:
    """Generalised advantage estimation. `later` is scratch, for what holds of each combatant's next look."""
    fights, values, advantages = later[0], later[1], later[2]
    for who in range(len(fights)):
        fights[who] = NOBODY
    for index in range(len(looks) - 1, -1, -1):
        look = looks[index]
        who = look.combatant
        if fights[who] != look.engagement:
            fights[who], values[who], advantages[who] = look.engagement, rewards[look.engagement - first, who], 0.0
        look.advantage = look.discount * (values[who] + TRACE * advantages[who]) - look.value
        values[who], advantages[who] = look.value, look.advantage


@entry
def improve(learner: Learner, looks: Looks, order: NDArray[np.int64], flat: NDArray[np.float32]) -> None:
    """One pass over the looks in `order`. `flat` is the learner's networks, a row each."""
    steps = max(len(order) // MINIBATCH, 1)
    for step in range(steps):
        for index in range(step * len(order) // steps, (step + 1) * len(order) // steps):
            prefetch(looks[order[min(index + 1, len(order) - 1)]])
            _add_gradient(learner, looks[order[index]])
        # Adam takes as long a step on a few looks as on many, and it would be mostly noise.
        _take_step(learner, learner.step_size * min(len(order) / MINIBATCH, 1.0), flat[0], flat[1], flat[2], flat[3])


@kernel
def _add_gradient(learner: Learner, look: Look) -> None:
    network, activity = learner.networks[0], learner.activity
    activate(network, look.inputs, activity)
    error = look.value + look.advantage - output(network, activity, VALUE)
    _blame_output(learner, VALUE, np.float32(VALUE_WEIGHT * learner.scale * error))
    for choice in range(CHOICES):
        if look.chosen[choice] != NOBODY:
            _blame_choice(learner, look, choice)
    _blame_inputs(learner, look.inputs)


@leaf
def _blame_choice(learner: Learner, look: Look, choice: int) -> None:
    """The pull toward all options is a log barrier. Unlike entropy, it brings back one that was given up too soon."""
    activity, chosen, advantage = learner.activity, look.chosen[choice], look.advantage * learner.scale
    options = find_logits(learner.networks[0], activity, choice, look.stances, look.leaning, look.lean)
    softmax(activity, options, 1.0)
    ratio, open_options = activity.chances[chosen] / look.chances[choice], 0
    has_moved_enough = ratio > 1 + CLIP if advantage > 0 else ratio < 1 - CLIP
    pull = 0.0 if has_moved_enough else advantage * min(ratio, 2.0)
    for option in range(options):
        open_options += activity.logits[option] > CLOSED
    for option in range(options):
        chance, even = activity.chances[option], (activity.logits[option] > CLOSED) / open_options
        gradient = pull * ((option == chosen) - chance) + learner.openness * (even - chance)
        if abs(gradient) > NEGLIGIBLE:
            _blame_output(learner, choice * SETTINGS + option, np.float32(gradient))


@leaf
def _blame_output(learner: Learner, row: int, gradient: np.float32) -> None:
    weights, into = learner.networks[0].second, learner.networks[1]
    into.bias[row] += gradient
    store(into.second[row], load(into.second[row]) + gradient * load(learner.activity.hidden))
    store(learner.blame, load(learner.blame) + gradient * load(weights[row]))


@leaf
def _blame_inputs(learner: Learner, inputs: Many[Single]) -> None:
    """And clears the blame."""
    blame, into = load(learner.blame), learner.networks[1].first
    blame = where_positive(load(learner.activity.hidden), blame, LEAK * blame)
    for row in range(INPUTS):
        if inputs[row] != 0:
            store(into[row], load(into[row]) + inputs[row] * blame)
    store(learner.blame, zeros())


@vectorised
def _take_step(learner: Learner, step_size: float, weights: Row, gradient: Row, mean: Row, square: Row) -> None:
    """The first steps average all gradients so far, which does the work of Adam's correction."""
    learner.steps += 1
    quick, slow = np.float32(max(QUICK, 1 / learner.steps)), np.float32(max(SLOW, 1 / learner.steps))
    size, tiny = np.float32(step_size), np.float32(1e-12)  # a mean that faded to nothing would be slow to compute
    for index in range(len(weights)):
        mean[index] += quick * (gradient[index] + tiny - mean[index])
        square[index] += slow * (gradient[index] * gradient[index] + np.float32(0.01) - square[index])
        weights[index] += size * mean[index] / math.sqrt(square[index])
        gradient[index] = 0
