"""Looks ahead in a duel: the worth of each pose when both ships go on to sail their best."""

import hashlib
import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from strategies.chart import Chart, Matchup, Vessel, between
from strategies.compiled import array, blank
from strategies.limits import RANGE
from strategies.sea import SIGHT
from strategies.sweep import LEVELS, SCRATCH_ROWS, Mover, Worths, sweep

DISCOUNT = 0.93  # for each ship's move; a volley now is surer than one later
BOUT = 6  # moves, of both ships together

Cells = NDArray[np.int64]


class Detail(NamedTuple):
    """How fine a table is: how far it reaches, and how many momenta it tells apart."""

    radius: int
    ways: int


@dataclass(frozen=True)
class Stakes:
    """What one ship's deeds are worth to the planning captain, or cost it."""

    gun_rate: float
    ram: float
    bump: float
    alongside: float


@dataclass(frozen=True)
class Bearing:
    """Where the planning captain likes to lie."""

    range: int
    closing: float
    keep_off: float
    upwind: float
    gauntlet: tuple[float, ...] = ()  # a further cost at each distance; the last holds beyond


def way_levels(vessel: Vessel, most: int) -> NDArray[np.int64]:
    """The momenta that a table tells apart: all of them, or a spread that is finest at the slow end."""
    top = int(array(vessel.way_after).max())
    if top < most:
        return np.arange(top + 1)
    return np.unique(np.append(0, np.geomspace(top, 1, most - 1).round().astype(np.int64)))


def nearest_level(levels: NDArray[np.int64], values: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.abs(values[:, None] - levels).argmin(axis=1)


def table_radius(chart: Chart, me: int, enemy: int, detail: Detail) -> int:
    """Far enough to see the turn before the first shot."""
    ours, theirs = chart.vessels[me], chart.vessels[enemy]
    reach = max(ours.longest_range, theirs.longest_range, 2) + max(ours.speed, theirs.speed) + 1
    return int(min(max(reach, 8), detail.radius))


def slope(bearing: Bearing, foresight: int) -> float:
    """What one more space of distance costs, beyond a table's radius."""
    pull = bearing.closing if bearing.range <= RANGE else -bearing.keep_off
    return pull * sum(DISCOUNT ** (2 * turn) for turn in range(foresight))


class Duel:
    """The poses of two ships, and the sweeps between them."""

    def __init__(self, chart: Chart, me: int, enemy: int, detail: Detail, ours: Stakes, theirs: Stakes) -> None:
        self.chart = chart
        self.radius = table_radius(chart, me, enemy, detail)
        self.pad = max(chart.vessels[me].speed, chart.vessels[enemy].speed, 1)
        self.side = 2 * (self.radius + self.pad) + 1
        self.y, self.x = np.mgrid[: self.side, : self.side].reshape(2, -1) - self.side // 2
        self.distance = self._steps(self.x, self.y)
        self.ways = [way_levels(chart.vessels[index], detail.ways) for index in (me, enemy)]
        self.stakes = ours, theirs
        self.lengths = chart.vessels[me].length, chart.vessels[enemy].length
        self.movers = self._mover(0, me, enemy), self._mover(1, enemy, me)
        self.fire = self._fire(between(chart, me, enemy), ours), self._fire(between(chart, enemy, me), theirs)
        for mover, fire in zip(self.movers, self.fire, strict=True):
            reached = fire != 0
            ends = reached.argmax(axis=-1), self.side**2 - reached[..., ::-1].argmax(axis=-1)
            array(mover.reach)[: len(fire), : chart.sea.headings] = np.stack(ends, axis=-1)
        # A cell beyond the radius reads the one on the rim in its direction.
        shrink = self.radius / np.maximum(np.maximum(np.abs(self.x), np.abs(self.y)), self.radius)
        self.rim_x, self.rim_y = (
            np.trunc(self.x * shrink).astype(np.int64),
            np.trunc(self.y * shrink).astype(np.int64),
        )
        self.beyond = (self.distance - self._steps(self.rim_x, self.rim_y)).astype(np.float32)

    def fingerprint(self) -> bytes:
        """Equal for duels that have the same solution, as when only a hull or the other side's captain differs."""
        chart, digest = self.chart, hashlib.sha256()
        facts: list[object] = [self.stakes, self.lengths, self.side, self.radius, [ways.tolist() for ways in self.ways]]
        facts += [chart.sea.hexes, chart.reshuffled, chart.pivots, chart.readying, chart.ram_run]
        for mover, fire in zip(self.movers, self.fire, strict=True):
            vessel = chart.vessels[mover.vessel]
            facts += [vessel.turn_limit, vessel.lucky_turn_limit, vessel.luck, mover.volley, mover.stopped, fire.shape]
            for values in (
                fire,
                array(vessel.holds),
                array(mover.spaces),
                array(mover.open_to),
                array(mover.way_after),
            ):
                digest.update(values.tobytes())
        digest.update(repr(facts).encode())
        return digest.digest()

    def solve(self, bearing: Bearing, foresight: int) -> Worths:
        """The sheets of a table, as in `plans.Sheet`."""
        far = np.float32(slope(bearing, foresight)) * self.beyond
        liking = self._liking(bearing) + self._alongside(0), self._alongside(1)
        discount, half = np.float32(DISCOUNT), np.float32(DISCOUNT / 2)
        # Worth is always the mover's own, so what one ship gains the other loses.
        ours, theirs = (np.broadcast_to(liking[who], self._shape(who)).copy() for who in (0, 1))
        if not self.chart.reshuffled:
            for turn in range(foresight):
                ours = liking[0] - far - discount * self._swap(self._before(1, theirs))
                if turn + 1 < foresight:
                    theirs = liking[1] + far - discount * self._swap(self._before(0, ours))
            return self._inner(ours)[None]
        # `ours` and `theirs` are the worth after the round's last move; initiative then goes either way.
        for _ in range(max(foresight - 1, 1)):
            ours_first = liking[0] - far - discount * self._swap(self._before(1, theirs))
            theirs_first = liking[1] + far - discount * self._swap(self._before(0, ours))
            we_lead, they_lead = self._before(0, ours_first), self._before(1, theirs_first)
            leading, following = self._rimmed(we_lead), -self._swap(they_lead)
            ours = liking[0] - far + half * (leading + following)
            theirs = liking[1] + far + half * (self._rimmed(they_lead) - self._swap(we_lead))
        ours_first = liking[0] - far - discount * self._swap(self._before(1, theirs))
        return np.stack([self._inner(sheet) for sheet in (ours_first, ours, leading - following)])

    def edge(self, reach: int) -> float:
        """How many volleys more than it takes the planning ship deals in a short bout, begun within `reach`."""
        discount = np.float32(DISCOUNT)
        ours, theirs = (np.zeros(self._shape(who), np.float32) for who in (0, 1))
        for _ in range(BOUT):
            we_lead, they_lead = self._before(0, ours), self._before(1, theirs)
            ours, theirs = -discount * self._swap(they_lead), -discount * self._swap(we_lead)
        near = (self.distance > 2) & (self.distance <= min(max(reach, 3), self.radius))
        return float(we_lead[..., near].mean() - they_lead[..., near].mean()) / 2

    def _shape(self, who: int) -> tuple[int, ...]:
        chart = self.chart
        return chart.postures, len(self.ways[1 - who]), chart.sea.headings, len(self.ways[who]), self.side**2

    def _before(self, who: int, after: Worths) -> Worths:
        postures, their_ways, _, ways, cells = self._shape(who)
        row = cells - 2 * self.pad * (self.side + 1)
        before = np.zeros_like(after)
        best = np.empty((2, ways + 1, postures, their_ways, row), np.float32)
        rows = np.empty((SCRATCH_ROWS, row), np.float32)
        sweep(self.chart, self.movers[who], self.fire[who], np.ascontiguousarray(after), before, best, rows)
        return before

    def _cell(self, x: Cells, y: Cells) -> Cells:
        return (y + self.side // 2) * self.side + x + self.side // 2

    def _rimmed(self, before: Worths) -> Worths:
        return before.take(self._cell(self.rim_x, self.rim_y), axis=-1)

    def _swap(self, before: Worths) -> Worths:
        """The same poses, as seen from the other ship."""
        chart, headings = self.chart, self.chart.sea.headings
        postures, their_ways, _, ways, cells = before.shape
        swapped = np.empty((postures, ways, headings, their_ways, cells), np.float32)
        for heading in range(headings):
            turn = chart.frame[0, heading]
            xx, xy, yx, yy = array(chart.spin)[turn]
            source = self._cell(-(xx * self.rim_x + xy * self.rim_y), -(yx * self.rim_x + yy * self.rim_y))
            for posture in range(postures):
                poses = before[heading - turn, :, (posture - turn) % headings]
                swapped[posture, :, heading] = poses.take(source, axis=-1).swapaxes(0, 1)
        return swapped

    def _inner(self, worth: Worths) -> Worths:
        square = worth.reshape(*worth.shape[:-1], self.side, self.side)
        return square[..., self.pad : -self.pad, self.pad : -self.pad]

    def _steps(self, x: Cells, y: Cells) -> Cells:
        return np.maximum(np.maximum(np.abs(x), np.abs(y)), np.abs(x + y) * self.chart.sea.hexes)

    def _liking(self, bearing: Bearing) -> Worths:
        wanted = min(bearing.range, 2 * self.radius)
        rim_distance = self.distance - self.beyond  # the slope takes over from there
        liking = -bearing.closing * np.maximum(rim_distance - wanted, 0)
        liking -= bearing.keep_off * np.maximum(wanted - rim_distance, 0)
        if bearing.gauntlet:
            liking -= np.take(bearing.gauntlet, self.distance, mode="clip")
        if self.chart.has_wind:
            north, east = self.y + self.x / 2, self.x * math.sqrt(3) / 2
            liking -= bearing.upwind * north / np.maximum(np.hypot(north, east), 1)
        return liking.astype(np.float32)

    def _alongside(self, who: int) -> Worths:
        sea = self.chart.sea
        step_x, step_y = array(sea.step_x), array(sea.step_y)
        worth = np.zeros((self.chart.postures, 1, sea.headings, 1, self.side**2), np.float32)
        if not self.stakes[who].alongside:
            return worth
        for posture, heading in np.ndindex(self.chart.postures, sea.headings):
            for own in (0, -1, 1)[: self.lengths[who]]:
                for other in (0, -1, 1)[: self.lengths[1 - who]]:
                    x = self.x + other * step_x[posture] - own * step_x[heading]
                    y = self.y + other * step_y[posture] - own * step_y[heading]
                    worth[posture, 0, heading, 0, self._steps(x, y) <= 1] = self.stakes[who].alongside
        return worth

    def _fire(self, matchup: Matchup, stakes: Stakes) -> Worths:
        """By (facing that has guns, heading, cell)."""
        punch = array(matchup.punch)
        armed = np.flatnonzero(punch.any(axis=1))
        arcs = array(self.chart.sea.arcs)[: self.chart.sea.headings, self.x + SIGHT, self.y + SIGHT]
        bears = (arcs >> armed[:, None, None].astype(np.uint8)) & 1
        return np.ascontiguousarray(bears * punch[armed][:, None, self.distance] * stakes.gun_rate, np.float32)

    def _mover(self, who: int, index: int, other: int) -> Mover:
        chart, stakes, ways = self.chart, self.stakes[who], self.ways[who]
        vessel, matchup = chart.vessels[index], between(chart, index, other)
        offers = array(vessel.usual_spaces)[: chart.sea.headings, ways]
        lengths = np.arange(vessel.speed + 1)
        levels = ways if len(ways) > 1 else np.unique(np.linspace(0, vessel.speed, LEVELS).round().astype(np.int64))
        mover = blank(Mover)
        mover.vessel, mover.other_length = index, self.lengths[1 - who]
        mover.longest_range = vessel.longest_range
        mover.radius, mover.side, mover.levels = self.radius, self.side, len(levels)
        mover.spaces[: len(levels)] = levels
        mover.way_after[:] = nearest_level(ways, array(vessel.way_after))
        open_to = array(mover.open_to)
        for spaces, level in zip(lengths, nearest_level(levels, lengths), strict=True):
            open_to[: len(offers), level] |= (((offers >> spaces) & 1) << np.arange(len(ways))).sum(axis=1)
        mover.volley = matchup.volley * stakes.gun_rate
        mover.ram, mover.bump, mover.stopped = stakes.ram, stakes.bump, matchup.stopped
        return mover
