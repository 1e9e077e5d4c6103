"""A network in training, outside the kernels."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from simulator.core import limits
from simulator.core.jit.records import array, blank, layout
from simulator.core.protocol.luck import LUCKS, Luck
from strategies.levers import SETTINGS, USUAL
from strategies.network import FIRST_SLOPE, FIRST_STANCE, HIDDEN, INPUTS, VALUE, Network
from strategies.policy.ppo import Learner, Samples, estimate_advantages, improve, sum_gradients
from strategies.rollout_buffer import SAMPLES, RolloutBuffer, Sample

__all__ = [
    "Samples",
    "Trainee",
    "Weights",
    "compile_training",
    "joined",
    "judge",
    "leaning",
    "recorded_in",
    "untrained",
]

Weights = NDArray[np.float32]  # the last axis is a `Network`, laid flat

WEIGHTS = layout(Network).itemsize // 4
HABIT = 3.0  # the logit with which each lever starts at USUAL
FIRST_CHOICE = 1.5  # and that of the first stance
FOR_A_GOAL = 3.5  # and of one that a goal asks for, which pays only if it is kept to the end
KEEPING_TO = 8.0  # added to the logit of a stance that a whole fleet keeps
SLOPE = 0.2  # the worth of a unit of luck with the hull
CALM = 0.03  # added to the spread of advantages, or a settled fight's noise would be blown up


def untrained(first_choices: Sequence[int]) -> Weights:
    """Returns weights for each combatant that mostly follow the rules of thumb, in the stance given for it."""
    weights = np.zeros((len(first_choices), WEIGHTS), np.float32)
    networks = weights.view(layout(Network))[:, 0]
    networks["first"] = np.random.default_rng(0).uniform(-0.35, 0.35, (INPUTS, HIDDEN))
    networks["bias"][:, USUAL:FIRST_STANCE:SETTINGS] = HABIT
    networks["bias"][:, FIRST_STANCE], networks["bias"][:, VALUE] = FIRST_CHOICE, 0.5
    networks["bias"][:, FIRST_SLOPE + Luck.HULL], networks["bias"][:, FIRST_SLOPE + LUCKS + Luck.HULL] = SLOPE, -SLOPE
    for network, stance in zip(networks["bias"], first_choices, strict=True):
        network[FIRST_STANCE + stance] = FOR_A_GOAL if stance else FIRST_CHOICE
    return weights


def leaning(weights: Weights, stances: Sequence[int]) -> Weights:
    """Returns a copy of each combatant's weights that nearly always takes the stance given for it."""
    leant = weights.copy()
    leant.view(layout(Network))[:, 0]["bias"][range(len(stances)), FIRST_STANCE + np.array(stances)] += KEEPING_TO
    return leant


def recorded_in(rollouts: RolloutBuffer) -> Samples:
    """Returns a copy of the samples. It goes by way of bytes, since NumPy copies records field by field."""
    return np.asarray(array(rollouts.samples)[: rollouts.count]).view(np.uint8).copy().view(layout(Sample))


def joined(parts: Sequence[Samples]) -> Samples:
    """Returns as many of the samples as one buffer holds, so that it does not matter how fights were shared out."""
    if len(parts) == 1:
        return parts[0]
    return np.concatenate([part.view(np.uint8) for part in parts]).view(layout(Sample))[:SAMPLES]


def judge(samples: Samples, rewards: NDArray[np.float64], first: int) -> None:
    """Fills in each sample's advantage. `rewards` is by fight, counted from engagement `first`, and combatant."""
    estimate_advantages(samples, rewards, first, np.zeros((3, rewards.shape[1])))


class Trainee:
    """A trainee is the network that some combatants share, with its optimiser."""

    def __init__(self, weights: Weights, combatants: list[int], seed: int) -> None:
        self.combatants = combatants
        self._is_own = np.isin(np.arange(limits.COMBATANTS), combatants)
        self._learner, self._rng = blank(Learner), np.random.default_rng(seed)
        self._flat = array(self._learner.networks).view(np.ndarray).view(np.float32).reshape(-1, WEIGHTS)
        self.weights = self._flat[0]
        self.weights[:] = weights

    def learn(self, samples: Samples, step_size: float, exploration: float) -> None:
        own = np.flatnonzero(self._is_own[samples["combatant"]])
        if len(own):
            self._learner.scale = 1 / (samples["advantage"][own].std(dtype=float) + CALM)
            self._learner.step_size, self._learner.exploration = step_size, exploration
            improve(self._learner, samples, self._rng.permutation(own), self._flat)

    def gradient(self, samples: Samples, scale: float, exploration: float) -> Weights:
        """Returns the policy gradient of its own samples, whose advantages are multiplied by `scale`."""
        self._learner.scale, self._learner.exploration, self._flat[1] = scale, exploration, 0
        sum_gradients(self._learner, samples, np.flatnonzero(self._is_own[samples["combatant"]]))
        return self._flat[1].copy()


def compile_training() -> None:
    """Compiles the entries of training, by calling each with empty arrays."""
    samples = np.zeros(0, layout(Sample))
    judge(samples, np.zeros((0, 0)), 0)
    sum_gradients(blank(Learner), samples, np.zeros(0, np.int64))
    improve(blank(Learner), samples, np.zeros(0, np.int64), np.zeros((4, 0), np.float32))
