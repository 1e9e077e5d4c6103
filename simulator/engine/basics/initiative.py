"""The order of turns (B7, M1, S7, P1, P6)."""

from simulator.core.jit.kernels import NOBODY, kernel, leaf
from simulator.core.random_numbers import randrange
from simulator.engine.basics.hands import crew_of, is_aboard
from simulator.engine.basics.rolls import edge_of, is_pushed, roll_d20, use_morale
from simulator.engine.state.log import Event, log_values
from simulator.engine.state.world import Place, Ship, Status, World

_LOTS = 1 << 31  # a rank is the total, with a lot below it to break ties


@kernel
def roll_initiative(world: World) -> None:
    """Those who fight from another deck, their own ship lost or left behind, keep the count that they had."""
    for position in range(world.place_count):
        place = world.places[position]
        ship = world.ships[place.ship]
        if ship.status == Status.FIGHTING and (place.hand == NOBODY or is_aboard(ship, place.hand)):
            _roll(world, ship, place)
    _sort(world)


@leaf
def _roll(world: World, ship: Ship, place: Place) -> None:
    who, edge = place.hand, 0
    if who == NOBODY and not ship.design.creature:
        who = ship.controller if not world.rules.station else ship.captain if ship.lookout == NOBODY else ship.lookout
    if who != NOBODY:
        bonus = crew_of(ship, who).initiative
    else:
        bonus = ship.design.dex_mod if ship.design.creature else 0
    if ship.lookout != NOBODY:
        bonus += crew_of(ship, who).perception * (-1 if ship.hangs_back else 1)
        edge = edge_of(is_pushed(world, ship), False)
    total = roll_d20(world, ship.luck.initiative, edge) + bonus + use_morale(world, ship, who)
    place.rank = total * _LOTS + randrange(ship.luck.initiative, _LOTS)
    log_values(world.log, Event.INITIATIVE, ship.index, who, NOBODY, (total, bonus, edge))


@leaf
def _sort(world: World) -> None:
    """Highest first. A Shell sort, since independent hands may come in thousands."""
    if world.place_count == 2:
        world.order[0] = int(world.places[1].rank > world.places[0].rank)
        world.order[1] = 1 - world.order[0]
        return
    for position in range(world.place_count):
        world.order[position] = position
    gap = world.place_count
    while gap > 1:
        gap = gap // 3 + 1 if gap > 3 else 1
        for position in range(gap, world.place_count):
            moving, at = world.order[position], position
            while at >= gap and world.places[world.order[at - gap]].rank < world.places[moving].rank:
                world.order[at] = world.order[at - gap]
                at -= gap
            world.order[at] = moving
