"""Whether each index in a captain's order points at something. The rules then say if the order is allowed."""

from simulator.core.jit.kernels import leaf
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.orders import JOBS, MOST_ORDERS, Job, Order
from simulator.engine.basics.hands import is_slot
from simulator.engine.state.fight import Ship
from simulator.engine.state.world import World, design_of


@leaf
def order_count(world: World) -> int:
    """None of the orders counts if there are more than fit."""
    if 0 <= world.orders.count <= MOST_ORDERS:
        return world.orders.count
    world.refused += 1
    return 0


@leaf
def is_well_formed(world: World, ship: Ship, order: Order) -> bool:
    """An attack or a technique is checked against the hand who uses it, and so not here."""
    design, job = design_of(world, ship), order.job
    uses_gun = (job == Job.FIRE) | (job == Job.READY) | (job == Job.LAUNCH)
    # A job that needs no gun names battery 0, which even an unarmed ship has room for.
    has_battery = _is_below(order.battery, design.battery_count) | ((order.battery == 0) & (not uses_gun))
    has_hands = (order.hands > 0) & (design.creature | is_slot(world, ship, order.slot))
    has_helper = (order.helper == NOBODY) | is_slot(world, ship, order.helper)
    has_target = _is_below(order.target, world.fixed.ship_count)
    return _is_below(job, JOBS) & has_battery & has_hands & has_helper & has_target


@leaf
def _is_below(index: int, count: int) -> bool:
    return (index >= 0) & (index < count)
