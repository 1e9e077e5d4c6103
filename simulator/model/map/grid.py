"""Defines the two grids: squares under momentum (M2), and hexes under station (S1)."""

import math
from dataclasses import dataclass

Space = tuple[int, int]


@dataclass(frozen=True)
class Grid:
    """A grid is of squares or hexes. `steps` holds one step for each heading, clockwise from north."""

    steps: tuple[Space, ...]

    @property
    def hexes(self) -> bool:
        return len(self.steps) == 6

    @property
    def degrees(self) -> int:
        """Returns the degrees between one heading and the next."""
        return 360 // len(self.steps)

    @property
    def headings(self) -> range:
        return range(0, 360, self.degrees)

    @property
    def to_map(self) -> tuple[float, float]:
        """Returns how far east and how far north one step in x goes. A step in y goes one north."""
        return (math.sqrt(3) / 2, 0.5) if self.hexes else (1.0, 0.0)

    def point_of(self, space: Space) -> tuple[float, float]:
        """Returns how far east and north of the origin its middle lies."""
        east, north = self.to_map
        return space[0] * east, space[1] + space[0] * north

    def space_at(self, point: tuple[float, float]) -> Space:
        """Returns the space whose middle is nearest. A tie goes toward the origin, which keeps a map's symmetry."""
        east, north = self.to_map
        columns = [math.floor(point[0] / east) + step for step in (0, 1)]
        near = [(x, math.floor(point[1] - x * north) + step) for x in columns for step in (0, 1)]
        return min(near, key=lambda at: [round(math.dist(self.point_of(at), to), 6) for to in (point, (0, 0))])

    def beside(self, space: Space) -> set[Space]:
        """Returns the spaces that share an edge with it."""
        return {(space[0] + x, space[1] + y) for x, y in self.steps[:: 1 if self.hexes else 2]}

    def nearest_heading(self, degrees: int) -> int:
        return (degrees + self.degrees // 2) // self.degrees * self.degrees % 360

    def distance(self, one: Space, other: Space) -> int:
        dx, dy = other[0] - one[0], other[1] - one[1]
        return max(abs(dx), abs(dy), abs(dx + dy) if self.hexes else 0)

    def ring(self, steps: int) -> list[Space]:
        """Returns the offsets of the spaces that are exactly so many steps away."""
        span = range(-steps, steps + 1)
        return [(x, y) for x in span for y in span if self.distance((0, 0), (x, y)) == steps]

    def hull(self, at: Space, heading: int, length: int) -> list[Space]:
        """Returns the spaces that a hull fills: its centre, then astern, then ahead."""
        dx, dy = self.steps[heading // self.degrees]
        return [(at[0] + along * dx, at[1] + along * dy) for along in (0, -1, 1)[:length]]


GRIDS = {
    "momentum": Grid(((0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1))),
    "station": Grid(((0, 1), (1, 0), (1, -1), (0, -1), (-1, 0), (-1, 1))),
}
