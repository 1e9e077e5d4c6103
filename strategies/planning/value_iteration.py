"""Runs value iteration on a duel, to find the worth of each pose when both ships go on to sail their best."""

import math
from dataclasses import dataclass
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from simulator.core.cancellation import Cancellation
from simulator.core.grid import FACINGS, SIGHT, aspect_from, windward_to
from simulator.core.jit.records import array, blank
from simulator.core.limits import RANGE
from simulator.core.protocol.orders import Job
from simulator.core.protocol.summary import RulesSummary, Vessel, has_job
from strategies.planning.bellman_backup import LEVELS, SCRATCH_ROWS, Mover, Values, back_up
from strategies.planning.matchup import VANTAGES, Matchup
from strategies.planning.plans import Plans, between, vantage_of

DISCOUNT = 0.93  # for each ship's move; a volley now is surer than one later
MOST_GAINS = 1 << 22  # numbers that one ship's backups keep; a faster ship's are worked out each time
MARGIN_MOVES = 6  # that `Duel.margin` looks ahead, of both ships together

Cells = NDArray[np.int64]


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
    """Holds the poses of two ships, and runs the backups between them."""

    def __init__(
        self,
        plans: Plans,
        me: int,
        enemy: int,
        resolution: Resolution,
        cancellation: Cancellation,
        ours: Rewards,
        theirs: Rewards,
    ) -> None:
        self.plans, self.summary, summary = plans, plans.summary, plans.summary
        self.cancellation = cancellation
        self.radius = table_radius(summary, me, enemy, resolution)
        # A creature can lie just out of reach, so it must know that reach to the last space.
        self.offers = _offers(summary, me, False), _offers(summary, enemy, summary.vessels[me].creature)
        speeds = (int(summary.vessels[index].speed) for index in (me, enemy))
        self.longest = [
            max(int(own.max()).bit_length() - 1, speed) for own, speed in zip(self.offers, speeds, strict=True)
        ]
        self.pad = max(*self.longest, 1)
        self.side = 2 * (self.radius + self.pad) + 1
        self.row = self.side**2 - 2 * self.pad * (self.side + 1)  # from the first cell within the radius to the last
        self.y, self.x = np.mgrid[: self.side, : self.side].reshape(2, -1) - self.side // 2
        self.distance = self._steps(self.x, self.y)
        self.momenta = [momentum_levels(summary.vessels[index], resolution.momenta) for index in (me, enemy)]
        self.rewards = ours, theirs
        self.lengths = summary.vessels[me].length, summary.vessels[enemy].length
        self.movers = self._mover(0, me, enemy), self._mover(1, enemy, me)
        self.fire = self._fire(between(plans, me, enemy), ours), self._fire(between(plans, enemy, me), theirs)
        for mover, fire in zip(self.movers, self.fire, strict=True):
            reached = np.abs(fire).max(axis=0) > 0
            ends = reached.argmax(axis=-1), self.side**2 - reached[..., ::-1].argmax(axis=-1)
            array(mover.reach)[: len(reached), : summary.grid.headings] = np.stack(ends, axis=-1)
        self.gains = self._room_for_gains(0), self._room_for_gains(1)
        # A cell beyond the radius reads the one on the rim in its direction.
        shrink = self.radius / np.maximum(np.maximum(np.abs(self.x), np.abs(self.y)), self.radius)
        self.rim_x = np.trunc(self.x * shrink).astype(np.int64)
        self.rim_y = np.trunc(self.y * shrink).astype(np.int64)
        self.beyond = (self.distance - self._steps(self.rim_x, self.rim_y)).astype(np.float32)

    def solve(self, costs: PositionCosts, foresight: int) -> Values:
        """Runs the backups, and returns the layers of a table in the order of `plans.Layer`."""
        far = np.float32(slope(costs, foresight)) * self.beyond
        reward = self._position_reward(costs) + self._alongside(0), self._alongside(1)
        discount, half = np.float32(DISCOUNT), np.float32(DISCOUNT / 2)
        # Worth is always the mover's own, so what one ship gains the other loses.
        ours, theirs = (np.broadcast_to(reward[who], self._shape(who)).copy() for who in (0, 1))
        if not self.summary.reshuffled:
            for turn in range(foresight):
                ours = reward[0] - far - discount * self._swap(self._before(1, theirs))
                if turn + 1 < foresight:
                    theirs = reward[1] + far - discount * self._swap(self._before(0, ours))
            return self._inner(ours)[None]
        # `ours` and `theirs` are the worth after the round's last move; initiative then goes either way.
        for _ in range(max(foresight - 1, 1)):
            ours_first = reward[0] - far - discount * self._swap(self._before(1, theirs))
            theirs_first = reward[1] + far - discount * self._swap(self._before(0, ours))
            we_lead, they_lead = self._before(0, ours_first), self._before(1, theirs_first)
            leading, following = self._rimmed(we_lead), -self._swap(they_lead)
            ours = reward[0] - far + half * (leading + following)
            theirs = reward[1] + far + half * (self._rimmed(they_lead) - self._swap(we_lead))
        ours_first = reward[0] - far - discount * self._swap(self._before(1, theirs))
        return np.stack([self._inner(layer) for layer in (ours_first, ours, leading - following)])

    def margin(self, reach: int) -> float:
        """Returns the volleys that the planning ship deals, less those it takes, in a short fight within `reach`."""
        discount = np.float32(DISCOUNT)
        ours, theirs = (np.zeros(self._shape(who), np.float32) for who in (0, 1))
        for _ in range(MARGIN_MOVES):
            we_lead, they_lead = self._before(0, ours), self._before(1, theirs)
            ours, theirs = -discount * self._swap(they_lead), -discount * self._swap(we_lead)
        near = (self.distance > 2) & (self.distance <= min(max(reach, 3), self.radius))
        return float(we_lead[..., near].mean() - they_lead[..., near].mean()) / 2

    def _shape(self, who: int) -> tuple[int, ...]:
        summary = self.summary
        return summary.postures, len(self.momenta[1 - who]), summary.grid.headings, len(self.momenta[who]), self.side**2

    def _room_for_gains(self, who: int) -> Values:
        summary, mover = self.summary, self.movers[who]
        lengths, turns = array(mover.spaces)[: mover.levels], summary.vessels[mover.vessel].extra_turn_limit
        moves = array(summary.moves_end)[lengths, turns] - array(summary.first_move)[lengths]
        tried, postures = int(((array(mover.open_to)[:, : mover.levels] > 0) @ moves).sum()), len(self.fire[who])
        mover.keeps_gains = tried * postures * self.row <= MOST_GAINS
        return np.empty((tried if mover.keeps_gains else 1, postures, self.row), np.float32)

    def _before(self, who: int, after: Values) -> Values:
        postures, their_momenta, _, momenta, _ = self._shape(who)
        mover, after, before = self.movers[who], np.ascontiguousarray(after), np.zeros_like(after)
        best = np.empty((2, momenta + 1, postures, their_momenta, self.row), np.float32)
        rows = np.empty((SCRATCH_ROWS, self.row), np.float32)
        with self.cancellation.watching(mover):
            back_up(self.summary, mover, self.fire[who], self.gains[who], after, before, best, rows)
        return before

    def _cell(self, x: Cells, y: Cells) -> Cells:
        return (y + self.side // 2) * self.side + x + self.side // 2

    def _rimmed(self, before: Values) -> Values:
        return before.take(self._cell(self.rim_x, self.rim_y), axis=-1)

    def _swap(self, before: Values) -> Values:
        """Returns the values of the same poses, laid out as seen from the other ship."""
        summary, headings = self.summary, self.summary.grid.headings
        postures, their_momenta, _, momenta, cells = before.shape
        swapped = np.empty((postures, momenta, headings, their_momenta, cells), np.float32)
        for heading in range(headings):
            turn = summary.frame[0, heading]
            xx, xy, yx, yy = array(summary.spin)[turn]
            source = self._cell(-(xx * self.rim_x + xy * self.rim_y), -(yx * self.rim_x + yy * self.rim_y))
            for posture in range(postures):
                poses = before[heading - turn, :, (posture - turn) % headings]
                swapped[posture, :, heading] = poses.take(source, axis=-1).swapaxes(0, 1)
        return swapped

    def _inner(self, worth: Values) -> Values:
        if self.summary.vessels[self.movers[0].vessel].creature:  # it can set off on whichever heading is best
            worth = np.broadcast_to(worth.max(axis=2, keepdims=True), worth.shape)
        square = worth.reshape(*worth.shape[:-1], self.side, self.side)
        return square[..., self.pad : -self.pad, self.pad : -self.pad]

    def _steps(self, x: Cells, y: Cells) -> Cells:
        return np.maximum(np.maximum(np.abs(x), np.abs(y)), np.abs(x + y) * self.summary.grid.hexes)

    def _position_reward(self, costs: PositionCosts) -> Values:
        wanted = min(costs.range, 2 * self.radius)
        rim_distance = self.distance - self.beyond  # the slope takes over from there
        reward = -costs.closing * np.maximum(rim_distance - wanted, 0)
        reward -= costs.keep_off * np.maximum(wanted - rim_distance, 0)
        if costs.by_distance:
            reward -= np.take(costs.by_distance, self.distance, mode="clip")
        if self.summary.has_wind:
            north, east = self.y + self.x / 2, self.x * math.sqrt(3) / 2
            reward -= costs.upwind * north / np.maximum(np.hypot(north, east), 1)
        return reward.astype(np.float32)

    def _alongside(self, who: int) -> Values:
        grid = self.summary.grid
        step_x, step_y = array(grid.step_x), array(grid.step_y)
        worth = np.zeros((self.summary.postures, 1, grid.headings, 1, self.side**2), np.float32)
        if not self.rewards[who].alongside:
            return worth
        for posture, heading in np.ndindex(self.summary.postures, grid.headings):
            for own in (0, -1, 1)[: self.lengths[who]]:
                for other in (0, -1, 1)[: self.lengths[1 - who]]:
                    x = self.x + other * step_x[posture] - own * step_x[heading]
                    y = self.y + other * step_y[posture] - own * step_y[heading]
                    worth[posture, 0, heading, 0, self._steps(x, y) <= 1] = self.rewards[who].alongside
        return worth

    def _fire(self, matchup: Matchup, rewards: Rewards) -> Values:
        """Returns the guns' worth by (the other's heading if that matters, armed facing, heading, cell)."""
        grid, damage_by_range = self.summary.grid, array(matchup.damage_by_range)
        armed = np.flatnonzero(damage_by_range.any(axis=1))
        bears = (
            array(grid.arcs)[: grid.headings, self.x + SIGHT, self.y + SIGHT] >> armed[:, None, None].astype(np.uint8)
        ) & 1
        damage = self._by_posture(matchup) if matchup.positional else damage_by_range[None, :, self.distance]
        return np.ascontiguousarray(bears * damage[:, armed, None] * rewards.gun_rate, np.float32)

    def _by_posture(self, matchup: Matchup) -> Values:
        """Returns a turn's damage by (the other's heading, facing, cell). In a table the wind is from the north."""
        grid, shape = self.summary.grid, (VANTAGES, FACINGS, matchup.distances)
        vantages = array(self.plans.vantages)[matchup.first_vantage :][: math.prod(shape)].reshape(shape)
        vantages = np.pad(vantages, ((0, 0), (0, 0), (0, 1)))  # for all that is out of range
        x, y, distance = cast(int, self.x), cast(int, self.y), np.minimum(self.distance, matchup.distances)
        signs = (
            aspect_from(grid, posture, -x, -y) | windward_to(grid, 0, x, y) for posture in range(self.summary.postures)
        )
        return np.array([vantages[vantage_of(sign), :, distance].T for sign in signs])

    def _mover(self, who: int, index: int, other: int) -> Mover:
        summary, rewards, momenta = self.summary, self.rewards[who], self.momenta[who]
        vessel, matchup = summary.vessels[index], between(self.plans, index, other)
        offers, longest = self.offers[who][:, momenta], self.longest[who]
        lengths, spread = np.arange(longest + 1), np.linspace(0, longest, LEVELS).round().astype(np.int64)
        levels = np.union1d(momenta, longest) if len(momenta) > 1 else np.unique(spread)
        mover = blank(Mover)
        mover.vessel, mover.other_length = index, self.lengths[1 - who]
        mover.longest_range = vessel.longest_range
        mover.radius, mover.side, mover.levels = self.radius, self.side, len(levels)
        mover.spaces[: len(levels)] = levels
        mover.momentum_after[:] = nearest_level(momenta, array(vessel.momentum_after))
        open_to = array(mover.open_to)
        for spaces, level in zip(lengths, nearest_level(levels, lengths), strict=True):
            open_to[: len(offers), level] |= (((offers >> spaces) & 1) << np.arange(len(momenta))).sum(axis=1)
        mover.volley, mover.usual_peak = matchup.volley * rewards.gun_rate, matchup.usual_peak * rewards.gun_rate
        mover.positional = matchup.positional
        mover.ram, mover.bump, mover.stopped = rewards.ram, rewards.bump, matchup.stopped
        return mover
