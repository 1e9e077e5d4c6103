"""Lays out the poses of two ships, as `move_options.py` describes them, and maps one ship's view to the other's."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.core.jit.kernels import entry
from simulator.core.jit.records import array, mapped
from simulator.core.memos import remembered
from simulator.core.protocol.summary import RulesSummary
from strategies.planning.move_options import Values

Cells = NDArray[np.int64]
Numbers = NDArray[np.int32]  # of poses. NumPy would widen them for each `take`


@entry
def gather(values: Values, numbers: Numbers, times: np.float32, into: Values) -> None:
    for place in range(len(numbers)):
        into[place] = times * values[np.uint32(numbers[place])]


def _gathered(values: Values, numbers: Numbers, times: float) -> Values:
    into = np.empty(numbers.shape, np.float32)
    gather(values.ravel(), numbers.ravel(), np.float32(times), into.ravel())
    return into


class Image(NamedTuple):
    """An image is what a pair of headings becomes in the mirror, with the cells within the radius."""

    posture: int
    heading: int
    cells: Cells


class Poses:
    """Holds a padded square of cells. `who` is 0 for the planning ship, and 1 for the other."""

    def __init__(self, summary: RulesSummary, radius: int, pad: int, momenta: tuple[int, int]) -> None:
        self.summary, self.radius, self.pad, self.momenta = summary, radius, pad, momenta
        self.side = 2 * (radius + pad) + 1
        self.first_cell = pad * (self.side + 1)
        self.row = self.side**2 - 2 * self.first_cell  # from the first cell within the radius to the last
        self.y, self.x = np.mgrid[: self.side, : self.side].reshape(2, -1) - self.side // 2
        self.distance = self._steps(self.x, self.y)
        self._inside = np.flatnonzero(self.distance <= radius)
        self._rim_x, self._rim_y = self._rim()
        self.beyond = (self.distance - self._steps(self._rim_x, self._rim_y)).astype(np.float32)
        self._mirrored: dict[tuple[int, int], Image] = {}

    def shape(self, who: int) -> tuple[int, ...]:
        return self.summary.postures, self.momenta[1 - who], self.summary.grid.headings, self.momenta[who], self.side**2

    def fold(self, *fires: Values) -> list[int]:
        """Leaves half of the poses to their mirror images, if both ships' guns are alike to either side.

        Returns, by heading, a bit for each of the other's headings whose poses must still be worked out.
        """
        postures, headings = self.summary.postures, self.summary.grid.headings
        images = {
            (posture, heading): self._image(posture, heading) for posture, heading in np.ndindex(postures, headings)
        }
        if all(
            np.array_equal(fire[posture, :, heading][:, self._inside], fire[to.posture, :, to.heading][:, to.cells])
            for fire in (np.broadcast_to(np.sort(each, axis=1), (postures, *each.shape[1:])) for each in fires)
            for (posture, heading), to in images.items()
        ):
            self._mirrored = {pose: to for pose, to in images.items() if (to.heading, to.posture) < pose[::-1]}
        return [
            sum(1 << posture for posture in range(postures) if (posture, heading) not in self._mirrored)
            for heading in range(headings)
        ]

    def whole(self, who: int, before: Values) -> Values:
        """Returns the values of all of a ship's poses, from those that a backup works out."""
        return _gathered(before, self._own_view(who), 1)

    def swapped(self, who: int, before: Values, times: float = 1) -> Values:
        """Returns the same, multiplied, and laid out as seen from the other ship."""
        return _gathered(before, self._other_view(who), times)

    def unpadded(self, worth: Values) -> Values:
        return worth.reshape(*worth.shape[:-1], self.side, self.side)[..., self.pad : -self.pad, self.pad : -self.pad]

    def touching(self, length: int, other_length: int) -> Values:
        """Returns 1 for each pose in which hulls of these lengths touch, and 0 for the rest."""
        grid = self.summary.grid
        x, y = (array(step)[: grid.headings, None] for step in (grid.step_x, grid.step_y))
        postures, touches = (slice(self.summary.postures), None), np.zeros((), bool)
        for own in (0, -1, 1)[:length]:
            for other in (0, -1, 1)[:other_length]:
                across, along = self.x + other * x[postures] - own * x, self.y + other * y[postures] - own * y
                touches = touches | (self._steps(across, along) <= 1)
        return touches[:, None, :, None].astype(np.float32)

    def _rim(self) -> tuple[Cells, Cells]:
        """Returns the place that each cell reads: its own or, beyond the radius, one on the rim in its direction."""
        shrink = self.radius / np.maximum(self.distance, self.radius)
        is_west = (self.x < 0) & self.summary.grid.hexes  # rounded as its image is, or hexes would favour one side
        x, y = (np.trunc(each * shrink).astype(np.int64) for each in (self.x, self.y + self.x * is_west))
        return x, y - x * is_west

    def _image(self, posture: int, heading: int) -> Image:
        """Returns the image in a mirror that lies along the wind or, without one, along the other ship."""
        grid, x, y = self.summary.grid, self.x[self._inside], self.y[self._inside]
        axis = 0 if self.summary.has_wind else posture
        cells = self._cell(-x, x + y) if grid.hexes else self._cell(y, x) if axis else self._cell(-x, y)
        return Image((2 * axis - posture) % grid.headings, (2 * axis - heading) % grid.headings, cells)

    def _sources(self, who: int) -> Numbers:
        """Returns the number of the pose that is worked out for each one within the radius."""
        numbers = np.arange(math.prod(self.shape(who)), dtype=np.int32).reshape(self.shape(who))
        for (posture, heading), to in self._mirrored.items():
            numbers[posture, :, heading][..., self._inside] = numbers[to.posture, :, to.heading][..., to.cells]
        return numbers

    @remembered
    def _own_view(self, who: int) -> Numbers:
        view = mapped(np.int32, self.shape(who))
        return self._sources(who).take(self._cell(self._rim_x, self._rim_y), -1, view, "clip")

    @remembered
    def _other_view(self, who: int) -> Numbers:
        summary, headings = self.summary, self.summary.grid.headings
        sources, view = self._sources(who), mapped(np.int32, self.shape(1 - who))
        for heading in range(headings):
            turn = summary.frame[0, heading]
            xx, xy, yx, yy = array(summary.spin)[turn]
            cells = self._cell(-(xx * self._rim_x + xy * self._rim_y), -(yx * self._rim_x + yy * self._rim_y))
            for posture in range(summary.postures):
                poses = sources[heading - turn, :, (posture - turn) % headings]
                view[posture, :, heading] = poses.take(cells, axis=-1).swapaxes(0, 1)
        return view

    def _cell(self, x: Cells, y: Cells) -> Cells:
        return (y + self.side // 2) * self.side + x + self.side // 2

    def _steps(self, x: Cells, y: Cells) -> Cells:
        return np.maximum(np.maximum(np.abs(x), np.abs(y)), np.abs(x + y) * self.summary.grid.hexes)
