"""The lookout, the captain's own actions, and Help (S7, S8, S10)."""

from simulator.core.jit.kernels import NOBODY, kernel, leaf
from simulator.core.protocol.orders import CAPTAIN, Job, Order, Orders
from simulator.engine.basics.hands import crew_of, is_aboard, next_hand, spend_action
from simulator.engine.basics.rolls import station_check
from simulator.engine.state.log import Check, Event, log_event, log_values
from simulator.engine.state.world import Ship, World


@leaf
def may_push(ship: Ship) -> bool:
    return ship.pushed_in == 0 and ship.captain != NOBODY and is_aboard(ship, ship.captain)


@leaf
def declare(world: World, ship: Ship, orders: Orders) -> None:
    """What must be said before initiative."""
    if orders.push and may_push(ship):
        ship.pushed_in = world.round_number
        ship.jobs[Job.PUSH.value] += 1
        log_event(world.log, Event.PUSH, ship.index, ship.captain, NOBODY)
    elif orders.push:
        world.refused += 1
    if orders.lookout == NOBODY:
        return
    ship.lookout = next_hand(world, ship, orders.lookout)
    if ship.lookout == NOBODY:
        world.refused += 1
        return
    ship.jobs[Job.LOOKOUT.value] += 1
    ship.hangs_back = orders.hang_back
    spend_action(world, ship, orders.lookout, ship.lookout)
    log_values(world.log, Event.LOOKOUT, ship.index, ship.lookout, NOBODY, (int(orders.hang_back),))


@kernel
def support(world: World, ship: Ship, order: Order, who: int) -> None:
    """Raise Morale and Help, for a hand who has spent the action and is about to roll."""
    if not world.rules.station:
        world.refused += 1
        return
    if order.morale:
        captain = next_hand(world, ship, CAPTAIN)
        if captain == NOBODY:
            world.refused += 1
        else:
            spend_action(world, ship, CAPTAIN, captain)
            ship.jobs[Job.MORALE.value] += 1
            log_values(world.log, Event.MORALE, ship.index, captain, NOBODY, (who,))
            bonus = crew_of(ship, captain).leadership
            if station_check(world, ship, captain, Check.MORALE, ship.luck.morale, bonus):
                ship.morale_waiting += int(ship.hands[who].inspired != world.clock.engagements)
                ship.hands[who].inspired = world.clock.engagements
    if order.helper != NOBODY:
        helper = next_hand(world, ship, order.helper)
        if helper == NOBODY:
            world.refused += 1
        else:
            spend_action(world, ship, order.helper, helper)
            ship.jobs[Job.HELP.value] += 1
            ship.hands[who].helped = world.clock.turns
            log_values(world.log, Event.HELP, ship.index, helper, NOBODY, (who,))
