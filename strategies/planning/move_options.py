"""Lists the moves that a ship has in a table, each with its gunfire and crashes. They are the same in every stance.

A pose is (the other's heading, its momentum, the mover's heading, its momentum, cell). A cell is the other's offset
from the mover, in a square padded by the longest move and laid out flat, so that a move is a shift of one long row.
"""

from enum import IntEnum
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from simulator.core.grid import FACINGS, hull_space, turned
from simulator.core.jit.kernels import kernel, leaf, vectorised
from simulator.core.jit.records import Many, Medium, Record, Single, Sized, Small
from simulator.core.limits import LONGEST_MOVE
from simulator.core.protocol.summary import END, SLIP, Move, MoveEnd, RulesSummary, turns_in
from simulator.core.track import FiringPoses, Track, find_firing_poses, trace

Values = NDArray[np.float32]

LEVELS = 8
SCRATCH_ROWS = 3


class Contact(IntEnum):
    """Lists the ways in which a move can meet the other ship."""

    NONE = 0
    BUMP = 1
    RAM = 2  # after a run
    SWING = 3  # which is not allowed


class Option(Record):
    """An option is one move from one heading."""

    chance: Single  # that it does not slip
    ends: Annotated[Many[Medium], 2]  # by END and SLIP: where its row begins, among the mover's poses after it


class Crash(Record):
    """A crash is a cell in which the other ship lies in an option's way, as it ends or as it slips."""

    option: Medium
    cell: Medium
    gain: Single
    ends: Annotated[Many[Medium], 2]  # the pose in which the mover is left
    contacts: Annotated[Many[Small], 2]


class Group(Record):
    """A group is the options of one length from one heading. Those that need the helmsman's check come last."""

    first: int
    sure_end: int
    end: int
    first_crash: Annotated[Many[int], 9]  # by the other's heading, and then one past the last


class Mover(Record):
    """A mover is a ship as a backup sees it. A fast one is planned at only some lengths of move, its levels."""

    cancelled: bool  # set from outside, to stop a backup
    vessel: int
    other_length: int
    longest_range: int
    radius: int
    side: int  # of the padded square
    first_cell: int  # within the radius, where a row begins
    momenta: int
    postures: Annotated[Many[int], 8]  # by heading, a bit for each of the other's that is not left to its mirror image
    levels: int
    spaces: Annotated[Many[int], LEVELS]
    open_to: Annotated[Many[int], 8, LEVELS]  # by heading and level, a bit for each momentum that may take it
    momentum_after: Annotated[Many[int], LONGEST_MOVE + 1]
    volley: float  # the most damage that its guns can do in a turn
    positional: bool  # as a `Matchup` is. What one facing does beyond `usual_peak` then comes on top of a volley
    usual_peak: float
    stopped: bool
    reach: Annotated[Many[int], FACINGS, 8, 2]  # as `fire`: the first cell that the guns reach, and one past the last
    gun_rate: Single  # the worth of a point of damage, in the stance that is being solved
    contact_worths: Annotated[Many[Single], len(Contact)]
    keeps_all: bool  # whether there is room for every group; if not, each is listed again in each backup
    is_listed: bool
    groups: Annotated[Many[Group], 8, LEVELS]
    option_count: int
    crash_count: int
    options: Sized[Option]
    crashes: Sized[Crash]
    track: Track
    slip_track: Track
    firing: FiringPoses


@kernel
def list_group(
    summary: RulesSummary, mover: Mover, heading: int, level: int, fire: Values, gains: Values, rows: Values
) -> None:
    """Lists a group, and fills its `gains`: the guns' damage by (option, the other's heading as in `fire`, cell)."""
    vessel, group, spaces = summary.vessels[mover.vessel], mover.groups[heading, level], mover.spaces[level]
    may_turn, first_move = spaces > 0 or summary.pivots, summary.first_move[spaces]
    if not mover.keeps_all:
        mover.option_count = mover.crash_count = 0
    group.first = mover.option_count
    group.sure_end = group.first + summary.moves_end[spaces, vessel.turn_limit * may_turn] - first_move
    group.end = group.first + summary.moves_end[spaces, vessel.extra_turn_limit * may_turn] - first_move
    mover.option_count = group.end
    for number in range(group.first, group.end):
        move, option = summary.moves[first_move + number - group.first], mover.options[number]
        option.chance = vessel.turn_chance[1, move.turns]
        option.ends[END] = _row_after(summary, mover, move, move.end, heading)
        option.ends[SLIP] = _row_after(summary, mover, move, move.slip, heading)
        for posture in range(fire.shape[0]):
            gain = gains[number, posture]
            _fill(gain, 0.0)
            for outcome in range(1 + (option.chance < 1)):
                chance = np.float32(option.chance if outcome == END else 1 - option.chance)
                _add_gunfire(summary, mover, move, turns_in(move, outcome), heading, chance, fire[posture], gain, rows)
    for posture in range(summary.postures):
        group.first_crash[posture] = mover.crash_count
        for number in range(group.first, group.end):
            move, gain = summary.moves[first_move + number - group.first], gains[number, min(posture, len(fire) - 1)]
            _list_crashes(summary, mover, move, heading, posture, number, gain)
    group.first_crash[summary.postures] = mover.crash_count


@leaf
def _row_of(mover: Mover, heading: int, spaces: int, x: int, y: int) -> int:
    """Returns where the row of cells begins, once the mover has come so many spaces to (x, y) and this heading."""
    return (
        (heading * mover.momenta + mover.momentum_after[spaces]) * mover.side**2 + mover.first_cell - y * mover.side - x
    )


@leaf
def _row_after(summary: RulesSummary, mover: Mover, move: Move, end: MoveEnd, heading: int) -> int:
    return _row_of(mover, turned(summary.grid, heading, end.swing), move.spaces, end.dx[heading], end.dy[heading])


@vectorised
def _add_gunfire(
    summary: RulesSummary,
    mover: Mover,
    move: Move,
    turns: int,
    heading: int,
    chance: np.float32,
    fire: Values,
    gain: Values,
    rows: Values,
) -> None:
    """Adds to `gain` each facing's fire from its best pose in a move. In passing, a gun fires at its first chance."""
    total, facing_best, peak = rows[0], rows[1], rows[2]
    middle, around = mover.side**2 // 2 - mover.first_cell, (mover.longest_range + move.spaces) * (mover.side + 1)
    low, high = max(middle - around, 0), min(middle + around + 1, gain.shape[0])  # all that the guns could reach
    find_firing_poses(summary, move, turns, move.spaces, heading, mover.firing)
    _fill(total[low:high], 0.0)
    _fill(peak[low:high], mover.usual_peak)
    for facing in range(fire.shape[0]):
        _fill(facing_best[low:high], 0.0)
        # The poses in passing are taken first, and the pose before the move last.
        for turn in range(mover.firing.count):
            pose = mover.firing.poses[(turn + 1) % mover.firing.count]
            shift = mover.first_cell - pose.y * mover.side - pose.x
            start = max(mover.reach[facing, pose.heading, 0] - shift, low)
            end = min(mover.reach[facing, pose.heading, 1] - shift, high)
            if start < end and mover.positional and turn + 2 < mover.firing.count:
                _fill_gaps(facing_best[start:end], fire[facing, pose.heading, start + shift : end + shift])
            elif start < end:
                _raise(facing_best[start:end], fire[facing, pose.heading, start + shift : end + shift])
        for cell in range(low, high):
            total[cell] += facing_best[cell]
        if mover.positional:
            _raise(peak[low:high], facing_best[low:high])
    volley, usual_peak = np.float32(mover.volley), np.float32(mover.usual_peak)
    for cell in range(low, high):
        gain[cell] += chance * min(total[cell], volley + (peak[cell] - usual_peak))


@kernel
def _list_crashes(
    summary: RulesSummary, mover: Mover, move: Move, heading: int, posture: int, number: int, gain: Values
) -> None:
    """Lists the crashes of the option of this number, with the other ship on the heading `posture`."""
    option, track, first = mover.options[number], mover.track, mover.crash_count
    for outcome in range(1 + (option.chance < 1)):
        trace(summary.grid, move, turns_in(move, outcome), heading, summary.vessels[mover.vessel].length, track)
        for position in range(track.count):
            entered = track.spaces[position]
            for part in range(mover.other_length):
                part_x, part_y = hull_space(summary.grid, 0, 0, posture, part)
                x, y = entered.x - part_x, entered.y - part_y
                if max(abs(x), abs(y)) > mover.radius:
                    continue
                crash = _crash_at(mover, first, number, len(gain) // 2 + y * mover.side + x, gain)
                # A long hull lies across several spaces of a track, and only the first is a crash.
                if crash.contacts[outcome] == Contact.NONE:
                    contact = Contact.RAM if entered.run >= summary.ram_run else Contact.BUMP
                    crash.contacts[outcome] = (Contact.SWING if entered.swinging else contact).value
                    if mover.stopped:
                        stop = _row_of(mover, entered.heading, entered.run, entered.from_x, entered.from_y)
                        crash.ends[outcome] = stop + crash.cell


@leaf
def _crash_at(mover: Mover, first: int, number: int, cell: int, gain: Values) -> Crash:
    """Returns the crash in a cell, among those from `first` on. If there is none, one without a contact is added."""
    for listed in range(first, mover.crash_count):
        if mover.crashes[listed].cell == cell:
            return mover.crashes[listed]
    crash = mover.crashes[mover.crash_count]
    mover.crash_count += 1
    crash.option, crash.cell, crash.gain = number, cell, gain[cell]
    for outcome in (END, SLIP):
        crash.ends[outcome], crash.contacts[outcome] = mover.options[number].ends[outcome] + cell, Contact.NONE.value
    return crash


@vectorised
def _raise(best: Values, row: Values) -> None:
    for cell in range(row.shape[0]):
        best[cell] = max(best[cell], row[cell])


@vectorised
def _fill_gaps(known: Values, row: Values) -> None:
    for cell in range(row.shape[0]):
        known[cell] += row[cell] * np.float32(known[cell] == 0)


@vectorised
def _fill(row: Values, worth: float) -> None:
    for cell in range(row.shape[0]):
        row[cell] = worth
