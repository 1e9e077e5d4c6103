"""Carries a map from one ruleset's grid to the other's, so that it shows the same picture."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from simulator.core import limits
from simulator.model.combatant import Combatant
from simulator.model.fields import RulesetName
from simulator.model.map.goals import Zone
from simulator.model.map.grid import GRIDS, Grid, Space
from simulator.model.map.places import Obstacle, spread_out
from simulator.model.setting import Setting
from simulator.model.state import AFLOAT


class Layout(NamedTuple):
    """A layout says where everything lies, on the grid of one ruleset."""

    ruleset: RulesetName
    places: tuple[Space | None, ...]  # by combatant
    obstacles: tuple[Obstacle, ...]
    zones: tuple[Zone, ...]

    def placing(self, combatants: Sequence[Combatant]) -> tuple[Combatant, ...]:
        return tuple(c.model_copy(update={"at": at}) for c, at in zip(combatants, self.places, strict=True))

    def redrawn(self, combatants: Sequence[Combatant], ruleset: RulesetName) -> "Layout":
        """Returns the layout with each thing on the nearest free space of this ruleset's grid."""
        old, new = GRIDS[self.ruleset], GRIDS[ruleset]
        rocks = _rocks(self.obstacles, old, new)
        zones = tuple(zone.model_copy(update={"at": new.space_at(old.point_of(zone.at))}) for zone in self.zones)
        held, berths = {rock.at for rock in rocks}, dict[tuple[int, Space], Space]()
        cast = list(self._as_listed(combatants))
        for position, combatant in enumerate(cast):
            if combatant.at:
                if (key := (combatant.listed.block, combatant.at)) not in berths:
                    berths[key] = _berth(combatant, ruleset, old.point_of(combatant.at), held)
                cast[position] = combatant.model_copy(update={"at": berths[key]})
        return Layout(ruleset, tuple(c.at for c in spread_out(ruleset, cast, rocks, zones)), rocks, zones)

    def _as_listed(self, combatants: Sequence[Combatant]) -> Sequence[Combatant]:
        """Returns the combatants with each block's ships in its one place, unless some have places of their own."""
        firsts = {c.listed.block: c.at for c in reversed(combatants)}
        listed = [c.model_copy(update={"at": firsts[c.listed.block]}) for c in combatants]
        spread = spread_out(self.ruleset, listed, self.obstacles, self.zones)
        return listed if tuple(c.at for c in spread) == self.places else combatants


def on_grid_of(
    ruleset: RulesetName, cast: tuple[Combatant, ...], sea: Setting, setting: Mapping[str, Any]
) -> tuple[tuple[Combatant, ...], Setting, tuple[Layout, Layout] | None]:
    """Moves everything to this ruleset's grid. Switching back restores the earlier map."""
    switch = setting.get("switch")
    drawn_on = switch[1].ruleset if switch else setting.get("written_for", ruleset)
    if drawn_on == ruleset or not (sea.obstacles or any(c.at for c in cast)):
        return cast, sea, switch
    cast = spread_out(drawn_on, cast, sea.obstacles, sea.zones)
    now = Layout(drawn_on, tuple(c.at for c in cast), sea.obstacles, sea.zones)
    new = switch[0] if switch and switch[1] == now else now.redrawn(cast, ruleset)
    cast = tuple(c.model_copy(update={"began": None}) for c in cast)  # whose places were on the old grid
    return new.placing(cast), sea.model_copy(update={"obstacles": new.obstacles, "zones": new.zones}), (now, new)


def _berth(combatant: Combatant, ruleset: RulesetName, point: tuple[float, float], held: set[Space]) -> Space:
    """Returns the nearest space in which her whole hull fits, and adds that hull to the spaces that are held."""
    grid, length = GRIDS[ruleset], combatant.ship.under(ruleset).spaces(ruleset)
    headings = grid.headings if combatant.heading is None else [grid.nearest_heading(combatant.heading)]
    if (combatant.arrives > 1 and combatant.is_untouched) or combatant.status not in AFLOAT:
        return grid.space_at(point)
    hulls = (grid.hull(space, heading, length) for space in _outward(grid, point) for heading in headings)
    held.update(hull := next(hull for hull in hulls if held.isdisjoint(hull)))
    return hull[0]


def _outward(grid: Grid, point: tuple[float, float]) -> Iterator[Space]:
    x, y = grid.space_at(point)
    for steps in count():
        ring = [(x + dx, y + dy) for dx, dy in grid.ring(steps)]
        yield from sorted(ring, key=lambda space: round(math.dist(grid.point_of(space), point), 6))


def _rocks(obstacles: Sequence[Obstacle], old: Grid, new: Grid) -> tuple[Obstacle, ...]:
    """Returns the rocks on the new grid. Two on one space merge, and neighbours are joined to keep a reef whole."""
    moved = {rock.at: new.space_at(old.point_of(rock.at)) for rock in obstacles}
    rocks: dict[Space, Obstacle] = {}
    for rock in obstacles:
        rocks.setdefault(moved[rock.at], rock)
    for rock in obstacles:
        for other in moved.keys() & old.beside(rock.at):
            here, there = moved[rock.at], moved[other]
            between = sorted(new.beside(here) & new.beside(there))
            if there != here and there not in new.beside(here) and rocks.keys().isdisjoint(between):
                rocks |= dict.fromkeys(between[:1], rock)
    return tuple(rock.model_copy(update={"at": at}) for at, rock in rocks.items())[: limits.OBSTACLES]
