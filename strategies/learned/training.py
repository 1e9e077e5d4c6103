"""A network in training, outside the kernels."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from simulator.core import limits
from simulator.core.jit.records import array, blank, layout
from strategies.learned.ppo import Learner, Looks, estimate_advantages, improve
from strategies.levers import SETTINGS, USUAL
from strategies.network import FIRST_STANCE, HIDDEN, INPUTS, VALUE, Network
from strategies.notebook import LOOKS, Look, Notebook

__all__ = ["Looks", "Trainee", "Weights", "compile_training", "joined", "judge", "noted_in", "untaught"]

Weights = NDArray[np.float32]  # the last axis is a `Network`, laid flat

WEIGHTS = layout(Network).itemsize // 4
HABIT = 3.0  # the logit with which each lever starts at USUAL
FIRST_CHOICE = 1.5  # and that of the first stance
FOR_A_GOAL = 3.5  # and of one that a goal asks for, which pays only if it is kept to the end
CALM = 0.03  # added to the spread of advantages, or a settled fight's noise would be blown up


def untaught(first_choices: Sequence[int]) -> Weights:
    """A row for each combatant. It mostly follows the rules of thumb, in the stance given for it."""
    weights = np.zeros((len(first_choices), WEIGHTS), np.float32)
    networks = weights.view(layout(Network))[:, 0]
    networks["first"] = np.random.default_rng(0).uniform(-0.35, 0.35, (INPUTS, HIDDEN))
    networks["bias"][:, USUAL:FIRST_STANCE:SETTINGS] = HABIT
    networks["bias"][:, FIRST_STANCE], networks["bias"][:, VALUE] = FIRST_CHOICE, 0.5
    for network, stance in zip(networks["bias"], first_choices, strict=True):
        network[FIRST_STANCE + stance] = FOR_A_GOAL if stance else FIRST_CHOICE
    return weights


def noted_in(notebook: Notebook) -> Looks:
    """A copy, by way of bytes, since NumPy copies records field by field."""
    return np.asarray(array(notebook.looks)[: notebook.count]).view(np.uint8).copy().view(layout(Look))


def joined(parts: Sequence[Looks]) -> Looks:
    """No more than one notebook holds, so that it does not matter how the fights were shared out."""
    if len(parts) == 1:
        return parts[0]
    return np.concatenate([part.view(np.uint8) for part in parts]).view(layout(Look))[:LOOKS]


def judge(looks: Looks, rewards: NDArray[np.float64], first: int) -> None:
    """Fills in each look's advantage. `rewards` is by fight, counted from engagement `first`, and combatant."""
    estimate_advantages(looks, rewards, first, np.zeros((3, rewards.shape[1])))


class Trainee:
    """The network that some combatants share."""

    def __init__(self, weights: Weights, combatants: list[int], seed: int) -> None:
        self.combatants = combatants
        self._is_own = np.isin(np.arange(limits.COMBATANTS), combatants)
        self._learner, self._rng = blank(Learner), np.random.default_rng(seed)
        self._flat = array(self._learner.networks).view(np.ndarray).view(np.float32).reshape(-1, WEIGHTS)
        self.weights = self._flat[0]
        self.weights[:] = weights

    def learn(self, looks: Looks, step_size: float, openness: float) -> None:
        own = np.flatnonzero(self._is_own[looks["combatant"]])
        if len(own):
            self._learner.scale = 1 / (looks["advantage"][own].std(dtype=float) + CALM)
            self._learner.step_size, self._learner.openness = step_size, openness
            improve(self._learner, looks, self._rng.permutation(own), self._flat)


def compile_training() -> None:
    """By calls that have nothing to do."""
    looks = np.zeros(0, layout(Look))
    judge(looks, np.zeros((0, 0)), 0)
    improve(blank(Learner), looks, np.zeros(0, np.int64), np.zeros((4, 0), np.float32))
