"""Places things on the map: defines rocks, refuses hulls that overlap, and spreads out the ships of one block."""

from collections.abc import Sequence
from itertools import count

from simulator.model.combatant import Combatant
from simulator.model.fields import RULESETS, Block, RulesetName, Size
from simulator.model.map.goals import Zone
from simulator.model.map.grid import GRIDS, Space
from simulator.model.state import AFLOAT, Place


class Obstacle(Block):
    at: Place
    size: Size = "gargantuan"
    destroyed: bool = False  # in a position


def check_places(
    ruleset: RulesetName, combatants: Sequence[Combatant], obstacles: Sequence[Obstacle], arrived: int
) -> None:
    """Refuses starts that overlap or are only partly given. One that comes after round `arrived` finds room (E5)."""
    grid, held = GRIDS[ruleset], dict[Space, str]()

    def hold(spaces: list[Space], holder: str) -> None:
        for space in spaces:
            if held.setdefault(space, holder) != holder:
                raise ValueError(f"{holder} and {held[space]} overlap at {list(space)}; move one of them.")

    for number, obstacle in enumerate(obstacles, 1):
        hold([obstacle.at] * (not obstacle.destroyed), f"obstacle {number}")
    lacking = [combatant.name for combatant in combatants if not combatant.at]
    if 0 < len(lacking) < len(combatants):
        raise ValueError(f'combatant "{lacking[0]}" has no "at". Give it for all combatants or for none.')
    afloat = (c for c in combatants if c.arrives <= arrived and c.status in AFLOAT)
    placed = [(c, c.at, c.ship.under(ruleset).spaces(ruleset)) for c in afloat if c.at]
    for combatant, at, length in placed:
        heading = combatant.heading
        hold([at] if heading is None else grid.hull(at, grid.nearest_heading(heading), length), f'"{combatant.name}"')
    for combatant, at, length in placed:
        hulls = (grid.hull(at, heading, length)[1:] for heading in grid.headings)
        if combatant.heading is None and all(held.keys() & hull for hull in hulls):
            raise ValueError(f'"{combatant.name}" overlaps something on every heading; move it.')


def spread_out(
    ruleset: RulesetName, combatants: Sequence[Combatant], obstacles: Sequence[Obstacle], zones: Sequence[Zone]
) -> tuple[Combatant, ...]:
    """Moves all but the first of the ships that one block puts in one place to the nearest clear spaces, abreast."""
    grid, cast, taken = GRIDS[ruleset], list(combatants), set[tuple[int, Space | None]]()
    berth = 2 + any(c.ship.under(each).spaces(each) > 1 for c in cast for each in RULESETS)
    east, north = grid.to_map

    def is_clear(space: Space) -> bool:
        return (
            all(grid.distance(space, other.at) >= berth for other in cast if other.at)
            and all(grid.distance(space, rock.at) > 1 for rock in obstacles)
            and all(grid.distance(space, zone.at) > zone.radius for zone in zones)
        )

    def room_beside(at: Space, heading: int) -> Space:
        ahead_x, ahead_y = grid.steps[grid.nearest_heading(heading) // grid.degrees]

        def order(offset: Space) -> tuple[float, float]:
            x, y = offset
            along = x * ahead_x * east**2 + (y + x * north) * (ahead_y + ahead_x * north)
            return round(abs(along), 6), along

        rings = (sorted(grid.ring(out), key=order) for out in count(berth))
        return next(space for ring in rings for x, y in ring if is_clear(space := (at[0] + x, at[1] + y)))

    for position, combatant in enumerate(combatants):
        if combatant.at and (combatant.listed.block, combatant.at) in taken:
            cast[position] = combatant.model_copy(update={"at": room_beside(combatant.at, combatant.heading or 0)})
        taken.add((combatant.listed.block, combatant.at))
    return tuple(cast)
