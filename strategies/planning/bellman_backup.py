"""Does one Bellman backup: from the worth of each pose after a ship's move, it finds the worth before it.

A vector of cells stays in registers while all the options of a group are tried on it.
"""

import math

import numpy as np

from simulator.core.jit.kernels import entry, kernel, leaf
from simulator.core.jit.vectors import WIDTH, Vector, add_product, filled, load_from, maximum, store_at
from simulator.core.protocol.summary import END, SLIP, RulesSummary
from strategies.planning.move_options import Crash, Group, Mover, Values, list_group

BLOCKED = -1000.0
SURE, WITH_EXTRA = 0, 1  # the best without the extra turn that the helmsman's check allows, and with it


@entry
def back_up(
    summary: RulesSummary,
    mover: Mover,
    fire: Values,
    gains: Values,
    after: Values,
    before: Values,
    best: Values,
    rows: Values,
) -> None:
    """Fills `before` within the radius. It and `after` are by (the other's heading, its momentum, the mover's pose).

    `fire` is the guns' damage, as `Duel` lays it out. `rows` is scratch, and so is `best`, which is by (the other's
    heading, its momentum, level, SURE or WITH_EXTRA, cell).
    """
    extra_turn_chance = np.float32(summary.vessels[mover.vessel].extra_turn_chance)
    for heading in range(summary.grid.headings):
        postures = mover.postures[heading]
        for level in range(mover.levels):
            if mover.cancelled:
                return
            if postures == 0 or mover.open_to[heading, level] == 0:
                continue
            if not mover.is_listed:
                list_group(summary, mover, heading, level, fire, gains, rows)
            for posture in range(after.shape[0]):
                if (postures >> posture) & 1:
                    _try_group(mover, heading, level, posture, gains, after[posture], best[posture])
        for posture in range(after.shape[0]):
            for momentum in range(after.shape[1] * ((postures >> posture) & 1)):
                _choose_level(mover, heading, extra_turn_chance, best[posture, momentum], before[posture, momentum])
    mover.is_listed = mover.keeps_all


@leaf
def _start_of(cell: int, cells: int) -> int:
    """Returns where a vector of cells begins. The last overlaps the one before, so that none runs past the row."""
    return min(cell, cells - WIDTH)


@kernel
def _try_group(
    mover: Mover, heading: int, level: int, posture: int, gains: Values, after: Values, best: Values
) -> None:
    """Fills one level of `best`. The few cells with a crash are left out of the rows, and then tried one by one."""
    group, layer, cells = mover.groups[heading, level], min(posture, gains.shape[1] - 1), gains.shape[2]
    crashes = range(group.first_crash[posture], group.first_crash[posture + 1])
    for number in crashes:
        gains[mover.crashes[number].option, layer, mover.crashes[number].cell] = -math.inf
    for momentum in range(after.shape[0]):
        for cell in range(0, cells, WIDTH):
            start, most, first = _start_of(cell, cells), filled(np.float32(BLOCKED)), group.first
            for limit, end in enumerate((group.sure_end, group.end)):
                for number in range(first, end):
                    most = maximum(most, _worth(mover, number, gains[number, layer], after[momentum], start))
                store_at(best[momentum, level, limit], start, most)
                first = end
    for number in crashes:
        crash = mover.crashes[number]
        gains[crash.option, layer, crash.cell] = crash.gain
        for momentum in range(after.shape[0]):
            _try_crash(mover, group, crash, after[momentum], best[momentum, level])


@leaf
def _worth(mover: Mover, number: int, gain: Values, after: Values, start: int) -> Vector:
    option = mover.options[number]
    ended = load_from(after, option.ends[END] + start)
    if option.chance < 1:
        slipped = load_from(after, option.ends[SLIP] + start)
        ended = add_product(option.chance * ended, np.float32(1 - option.chance), slipped)
    return add_product(ended, mover.gun_rate, load_from(gain, start))


@leaf
def _try_crash(mover: Mover, group: Group, crash: Crash, after: Values, best: Values) -> None:
    chance = mover.options[crash.option].chance
    ended = after[crash.ends[END]] + mover.contact_worths[crash.contacts[END]]
    slipped = after[crash.ends[SLIP]] + mover.contact_worths[crash.contacts[SLIP]]
    worth = mover.gun_rate * crash.gain + chance * ended + np.float32(1 - chance) * slipped
    best[WITH_EXTRA, crash.cell] = max(best[WITH_EXTRA, crash.cell], worth)
    if crash.option < group.sure_end:
        best[SURE, crash.cell] = max(best[SURE, crash.cell], worth)


@kernel
def _choose_level(mover: Mover, heading: int, extra_turn_chance: np.float32, best: Values, before: Values) -> None:
    """Fills the poses on one heading with the best of the levels that are open to each momentum."""
    cells = best.shape[2]
    for momentum in range(mover.momenta):
        row = (heading * mover.momenta + momentum) * mover.side**2 + mover.first_cell
        for cell in range(0, cells, WIDTH):
            start = _start_of(cell, cells)
            sure = extra = filled(np.float32(BLOCKED))
            for level in range(mover.levels):
                if (mover.open_to[heading, level] >> momentum) & 1:
                    sure = maximum(sure, load_from(best[level, SURE], start))
                    extra = maximum(extra, load_from(best[level, WITH_EXTRA], start))
            more = add_product(extra, np.float32(-1), sure)
            store_at(before, row + start, add_product(sure, extra_turn_chance, more))
