"""Checks that each index in a captain's order points at something. The rules then say if the order is allowed."""

from simulator.core.jit.kernels import leaf
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.orders import CAPTAIN, JOBS, MOST_ORDERS, Order
from simulator.engine.state.fight import Ship
from simulator.engine.state.world import World, design_of


@leaf
def order_count(world: World) -> int:
    """Returns how many orders the captain gave, or 0 if that is more than fit."""
    if 0 <= world.orders.count <= MOST_ORDERS:
        return world.orders.count
    world.refused += 1
    return 0


@leaf
def is_well_formed(world: World, ship: Ship, order: Order) -> bool:
    """Returns whether an order's indices are in range. Its skill and its battery are checked where they are used."""
    design = design_of(world, ship)
    first_slot = NOBODY if design.creature else CAPTAIN
    faults = _outside(order.job, 0, JOBS - 1) | _outside(order.target, 0, world.count.ships - 1)
    faults |= _outside(order.slot, first_slot, design.crew_count) | _outside(order.helper, NOBODY, design.crew_count)
    return faults | (order.hands - 1) >= 0


@leaf
def has_one_order(world: World, ship: Ship) -> bool:
    """Returns whether a hand who acts alone has been given a well-formed order."""
    if order_count(world) == 0:
        return False
    sound = is_well_formed(world, ship, world.orders.items[0])
    world.refused += int(not sound)
    return sound


@leaf
def _outside(index: int, least: int, most: int) -> int:
    """Returns a negative number if the index is out of range, so that several can be tested at once with `|`."""
    return (index - least) | (most - index)
