"""Records the luck that follows each sample in training, and sums what all of it was worth in any other fight."""

import numpy as np

from simulator.core.jit.kernels import kernel, leaf
from simulator.core.jit.records import NOBODY
from simulator.core.jit.vectors import load
from simulator.core.protocol.luck import LUCKS
from simulator.core.protocol.observation import Observation
from strategies.memory import Memory
from strategies.network import FIRST_SLOPE, SLOPES, Network, output
from strategies.planning.plans import Plans


@kernel
def pass_luck_on(plans: Plans, memory: Memory, observation: Observation, me: int, to: int) -> None:
    """Closes the count of a captain's last sample, and opens that of sample `to`, unless it is NOBODY."""
    state, samples, own = memory.captains.states[me], memory.rollouts.samples, plans.summary.vessels[me].side
    units = plans.captain_plans[me].luck_units
    for slope in range(SLOPES):
        kind, so_far = slope % LUCKS, 0.0
        for side in range(plans.sides):
            so_far += observation.luck[side, kind] * ((side == own) == (slope < LUCKS))
        share = np.float32(so_far / units[slope])
        if state.last_sample != NOBODY:
            samples[state.last_sample].luck[slope] += share
        if to != NOBODY:
            samples[to].luck[slope] = -share
    state.last_sample = to


@leaf
def forget_luck(memory: Memory) -> None:
    memory.luck_offset = 0.0
    for side in range(2):
        for slope in range(SLOPES):
            memory.luck_worths[side, slope] = 0.0


@leaf
def weigh_luck(plans: Plans, memory: Memory, observation: Observation, me: int, network: Network) -> None:
    """Sets what one of two sides takes luck to be worth from now on. That is known before the dice, so adds no bias."""
    own, hidden = plans.summary.vessels[me].side, load(memory.activity.hidden)
    for slope in range(SLOPES):
        worth = output(network, hidden, FIRST_SLOPE + slope) / plans.captain_plans[me].luck_units[slope]
        memory.luck_offset += (memory.luck_worths[own, slope] - worth) * _counted(observation, own, slope)
        memory.luck_worths[own, slope] = worth


@leaf
def luck_so_far(memory: Memory, observation: Observation) -> float:
    """Returns what luck has added to the first side's chance, less what it has added to the second's."""
    total = memory.luck_offset
    for side in range(2):
        for slope in range(SLOPES):
            total += memory.luck_worths[side, slope] * _counted(observation, side, slope)
    return total


@leaf
def _counted(observation: Observation, side: int, slope: int) -> float:
    """Returns the luck that a side's slope weighs, with the sign turned for the second side."""
    return observation.luck[side ^ (slope // LUCKS), slope % LUCKS] * (1 - 2 * side)
