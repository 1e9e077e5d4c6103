"""Runs value iteration on a duel, to find the worth of each pose when both ships go on to sail their best."""

import math
from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from simulator.core.cancellation import Cancellation
from simulator.core.grid import FACINGS, SIGHT, aspect_from, windward_to
from simulator.core.jit.records import allot, array, blank, fill, mapped
from simulator.core.limits import RANGE
from simulator.core.protocol.orders import Job
from simulator.core.protocol.summary import RulesSummary, Vessel, has_job
from strategies.planning.bellman_backup import BLOCKED, back_up
from strategies.planning.matchup import VANTAGES, Matchup
from strategies.planning.move_options import LEVELS, SCRATCH_ROWS, Mover, Values
from strategies.planning.plans import Plans, between, vantage_of
from strategies.planning.poses import Poses

DISCOUNT = 0.93  # for each ship's move; a volley now is surer than one later
MOST_GAINS = 1 << 22  # numbers that one ship's backups keep; a faster ship's are worked out each time
LEAST_RATE = 1e-20  # for guns, since a backup marks a crash by a gain of -inf, which 0 would turn to NaN
MARGIN_MOVES = 6  # that `Duel.margin` looks ahead, of both ships together


class Resolution(NamedTuple):
    """A resolution is how fine a table is: how far it reaches, and how many momenta it tells apart."""

    radius: int
    momenta: int


@dataclass(frozen=True)
class Rewards:
    """Holds what one ship's gunfire, crashes and lying alongside are worth to the planning captain, or cost it."""

    gun_rate: float
    ram: float
    bump: float
    alongside: float


@dataclass(frozen=True)
class PositionCosts:
    """Holds the costs that say where the planning captain likes to lie."""

    range: int
    closing: float
    keep_off: float
    upwind: float
    by_distance: tuple[float, ...] = ()  # a further cost at each distance; the last holds beyond


def momentum_levels(vessel: Vessel, most: int) -> NDArray[np.int64]:
    """Returns the momenta that a table tells apart: all of them, or a spread that is finest at the slow end."""
    top = int(array(vessel.momentum_after).max())
    if top < most:
        return np.arange(top + 1)
    return np.unique(np.append(0, np.geomspace(top, 1, most - 1).round().astype(np.int64)))


def nearest_level(levels: NDArray[np.int64], values: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.abs(values[:, None] - levels).argmin(axis=1)


def table_radius(summary: RulesSummary, me: int, enemy: int, resolution: Resolution) -> int:
    """Returns a table's radius, which is enough to see the turn before the first shot, if the resolution allows."""
    ours, theirs = summary.vessels[me], summary.vessels[enemy]
    reach = max(ours.longest_range, theirs.longest_range, 2) + max(ours.speed, theirs.speed) + 1
    return int(min(max(reach, 8), resolution.radius))


def slope(costs: PositionCosts, foresight: int) -> float:
    """Returns what one more space of distance costs, beyond a table's radius."""
    pull = costs.closing if costs.range <= RANGE else -costs.keep_off
    return pull * sum(DISCOUNT ** (2 * turn) for turn in range(foresight))


def _offers(summary: RulesSummary, index: int, at_most: bool) -> NDArray[np.int64]:
    """Returns a bit for each usual length of move, by heading and momentum. `at_most` adds what a hand can give."""
    vessel, headings = summary.vessels[index], summary.grid.headings
    offers: NDArray[np.int64] = array(vessel.usual_spaces)[:headings]
    if vessel.creature or not at_most:
        return offers
    return offers | array(vessel.rigged_spaces)[:headings, None] | offers << has_job(summary, Job.FULL_SPEED)


class Duel:
    """Holds the moves of two ships, and runs the backups between them for one stance after another."""

    def __init__(self, plans: Plans, me: int, enemy: int, resolution: Resolution, cancellation: Cancellation) -> None:
        self.plans, self.summary, summary = plans, plans.summary, plans.summary
        self.cancellation = cancellation
        ours, theirs = summary.vessels[me], summary.vessels[enemy]
        # A creature can lie just out of reach, so it must know that reach to the last space.
        self.offers = _offers(summary, me, False), _offers(summary, enemy, ours.creature)
        self.longest = [
            max(int(own.max()).bit_length() - 1, int(vessel.speed))
            for own, vessel in zip(self.offers, (ours, theirs), strict=True)
        ]
        self.momenta = [momentum_levels(vessel, resolution.momenta) for vessel in (ours, theirs)]
        radius, pad = table_radius(summary, me, enemy, resolution), max(*self.longest, 1)
        self.poses = Poses(summary, radius, pad, (len(self.momenta[0]), len(self.momenta[1])))
        self.fire = self._fire(between(plans, me, enemy)), self._fire(between(plans, enemy, me))
        postures = self.poses.fold(*self.fire)
        self.movers = self._mover(0, me, enemy, postures), self._mover(1, enemy, me, postures)
        self.gains = self._make_room(0), self._make_room(1)
        self.touching = self.poses.touching(ours.length, theirs.length), self.poses.touching(theirs.length, ours.length)

    def solve(self, rewards: tuple[Rewards, Rewards], costs: PositionCosts, foresight: int) -> Values:
        """Runs the backups, and returns the layers of a table in the order of `plans.Layer`."""
        self._set(rewards)
        far, half = np.float32(slope(costs, foresight)) * self.poses.beyond, np.float32(DISCOUNT / 2)
        # Worth is always the mover's own, so what one ship gains the other loses.
        own, other = (np.float32(rewards[who].alongside) * self.touching[who] for who in (0, 1))
        own += self._position_reward(costs)
        ours, theirs = np.broadcast_to(own, self.poses.shape(0)), np.broadcast_to(other, self.poses.shape(1))
        own, other = own - far, other + far
        if not self.summary.reshuffled:
            for turn in range(foresight):
                ours = self._ahead_of(1, theirs, own)
                if turn + 1 < foresight:
                    theirs = self._ahead_of(0, ours, other)
            return self._inner(ours)[None]
        # `ours` and `theirs` are the worth after the round's last move; initiative then goes either way.
        for _ in range(max(foresight - 1, 1)):
            we_lead = self._before(0, self._ahead_of(1, theirs, own))
            they_lead = self._before(1, self._ahead_of(0, ours, other))
            leading, following = self.poses.whole(0, we_lead), -self.poses.swapped(1, they_lead)
            ours = own + half * (leading + following)
            theirs = other + half * (self.poses.whole(1, they_lead) - self.poses.swapped(0, we_lead))
        return np.stack([self._inner(layer) for layer in (self._ahead_of(1, theirs, own), ours, leading - following)])

    def margin(self, rewards: tuple[Rewards, Rewards], reach: int) -> float:
        """Returns the volleys that the planning ship deals, less those it takes, in a short fight within `reach`."""
        self._set(rewards)
        ours, theirs = (np.zeros(self.poses.shape(who), np.float32) for who in (0, 1))
        for _ in range(MARGIN_MOVES):
            we_lead, they_lead = self._before(0, ours), self._before(1, theirs)
            ours, theirs = self.poses.swapped(1, they_lead, -DISCOUNT), self.poses.swapped(0, we_lead, -DISCOUNT)
        near = (self.poses.distance > 2) & (self.poses.distance <= min(max(reach, 3), self.poses.radius))
        dealt, taken = (self.poses.whole(who, lead)[..., near].mean() for who, lead in enumerate((we_lead, they_lead)))
        return float(dealt - taken) / 2

    def _set(self, rewards: tuple[Rewards, Rewards]) -> None:
        for mover, own in zip(self.movers, rewards, strict=True):
            fill(mover, gun_rate=max(own.gun_rate, LEAST_RATE), contact_worths=(0, own.bump, own.ram, BLOCKED))

    def _ahead_of(self, who: int, after: Values, reward: Values) -> Values:
        """Returns each pose's worth to the other ship, which gains `reward` there before `who` moves."""
        worth = self.poses.swapped(who, self._before(who, after), -DISCOUNT)
        worth += reward
        return worth

    def _make_room(self, who: int) -> Values:
        """Makes room for all of a ship's options, or else for its largest group. Returns the room for their gains."""
        summary, mover, postures = self.summary, self.movers[who], len(self.fire[who])
        lengths, turns = array(mover.spaces)[: mover.levels], summary.vessels[mover.vessel].extra_turn_limit
        moves = array(summary.moves_end)[lengths, turns] - array(summary.first_move)[lengths]
        groups = (array(mover.open_to)[:, : mover.levels] > 0) * (array(mover.postures)[:, None] > 0) * moves
        mover.keeps_all = groups.sum() * postures * self.poses.row <= MOST_GAINS
        entered = 2 * (lengths + turns * (summary.vessels[mover.vessel].length - 1))  # as a move ends, and as it slips
        crashes = groups * entered * mover.other_length * summary.postures
        options, room = (int(each.sum() if mover.keeps_all else each.max()) for each in (groups, crashes))
        allot(mover, options=options, crashes=room)
        return mapped(np.float32, (options, postures, self.poses.row))

    def _before(self, who: int, after: Values) -> Values:
        """Returns the worth of each pose before a ship's move. `Poses` fills in the far ones and the mirrored."""
        if after.shape[1] > 1 and after.strides[1] == 0:  # at first the other's momentum makes no difference
            return self._before(who, after[:, :1]).repeat(after.shape[1], axis=1)
        mover, theirs, before = self.movers[who], after.shape[:2], np.empty(after.shape, np.float32)
        best = np.empty((*theirs, mover.levels, 2, self.poses.row), np.float32)
        rows = np.empty((SCRATCH_ROWS, self.poses.row), np.float32)
        source, target = (each.reshape(*theirs, -1) for each in (np.require(after, requirements=("C", "W")), before))
        with self.cancellation.watching(mover):
            back_up(self.summary, mover, self.fire[who], self.gains[who], source, target, best, rows)
        return before

    def _inner(self, worth: Values) -> Values:
        if self.summary.vessels[self.movers[0].vessel].creature:  # it can set off on whichever heading is best
            worth = np.broadcast_to(worth.max(axis=2, keepdims=True), worth.shape)
        return self.poses.unpadded(worth)

    def _position_reward(self, costs: PositionCosts) -> Values:
        wanted = min(costs.range, 2 * self.poses.radius)
        rim_distance = self.poses.distance - self.poses.beyond  # the slope takes over from there
        reward = -costs.closing * np.maximum(rim_distance - wanted, 0)
        reward -= costs.keep_off * np.maximum(wanted - rim_distance, 0)
        if costs.by_distance:
            reward -= np.take(costs.by_distance, self.poses.distance, mode="clip")
        if self.summary.has_wind:
            north, east = self.poses.y + self.poses.x / 2, self.poses.x * math.sqrt(3) / 2
            reward -= costs.upwind * north / np.maximum(np.hypot(north, east), 1)
        return reward.astype(np.float32)

    def _fire(self, matchup: Matchup) -> Values:
        """Returns the guns' damage by (the other's heading if that matters, armed facing, heading, cell)."""
        grid, damage_by_range = self.summary.grid, array(matchup.damage_by_range)
        armed = np.flatnonzero(damage_by_range.any(axis=1))
        arcs = array(grid.arcs)[: grid.headings, self.poses.x + SIGHT, self.poses.y + SIGHT]
        bears = (arcs >> armed[:, None, None].astype(np.uint8)) & 1
        damage = self._by_posture(matchup) if matchup.positional else damage_by_range[None, :, self.poses.distance]
        return np.ascontiguousarray(bears * damage[:, armed, None], np.float32)

    def _by_posture(self, matchup: Matchup) -> Values:
        """Returns a turn's damage by (the other's heading, facing, cell). In a table the wind is from the north."""
        grid, shape = self.summary.grid, (VANTAGES, FACINGS, matchup.distances)
        vantages = array(self.plans.vantages)[matchup.first_vantage :][: math.prod(shape)].reshape(shape)
        vantages = np.pad(vantages, ((0, 0), (0, 0), (0, 1)))  # for all that is out of range
        x, y, distance = (
            cast(int, self.poses.x),
            cast(int, self.poses.y),
            np.minimum(self.poses.distance, matchup.distances),
        )
        signs = (
            aspect_from(grid, posture, -x, -y) | windward_to(grid, 0, x, y) for posture in range(self.summary.postures)
        )
        return np.array([vantages[vantage_of(sign), :, distance].T for sign in signs])

    def _mover(self, who: int, index: int, other: int, postures: list[int]) -> Mover:
        summary, momenta = self.summary, self.momenta[who]
        vessel, matchup = summary.vessels[index], between(self.plans, index, other)
        offers, longest = self.offers[who][:, momenta], self.longest[who]
        lengths, spread = np.arange(longest + 1), np.linspace(0, longest, LEVELS).round().astype(np.int64)
        levels = np.union1d(momenta, longest) if len(momenta) > 1 else np.unique(spread)
        mover = blank(Mover)
        mover.vessel, mover.other_length = index, summary.vessels[other].length
        mover.longest_range = vessel.longest_range
        mover.radius, mover.side, mover.levels = self.poses.radius, self.poses.side, len(levels)
        mover.first_cell, mover.momenta = self.poses.first_cell, len(momenta)
        mover.postures[: len(postures)] = postures
        mover.spaces[: len(levels)] = levels
        mover.momentum_after[:] = nearest_level(momenta, array(vessel.momentum_after))
        open_to = array(mover.open_to)
        for spaces, level in zip(lengths, nearest_level(levels, lengths), strict=True):
            open_to[: len(offers), level] |= (((offers >> spaces) & 1) << np.arange(len(momenta))).sum(axis=1)
        reached = np.abs(self.fire[who]).max(axis=0) > 0
        ends = reached.argmax(axis=-1), reached.shape[-1] - reached[..., ::-1].argmax(axis=-1)
        array(mover.reach)[: len(reached), : summary.grid.headings] = np.stack(ends, axis=-1)
        mover.volley, mover.usual_peak = matchup.volley, matchup.usual_peak
        mover.positional, mover.stopped = matchup.positional, matchup.stopped
        return mover
