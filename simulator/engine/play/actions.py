"""Checks a captain's orders against the rules, and carries them out one hand at a time (B5, S10)."""

from simulator.core.jit.kernels import kernel, leaf
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.orders import CAPTAIN, Job, Order
from simulator.engine.basics.ending import are_enemies, is_over
from simulator.engine.basics.hands import captain_may_work, is_officer, next_hand, spend_action, stand_in_for
from simulator.engine.basics.occupancy import distance_between
from simulator.engine.damage.carpenter import repair
from simulator.engine.damage.fire import douse, worst_fire
from simulator.engine.guns.gunnery import bears, fire, take_gun
from simulator.engine.guns.ready import ready_shot
from simulator.engine.momentum.officers import brace, full_speed_ahead
from simulator.engine.play.checking import is_well_formed, order_count
from simulator.engine.play.in_person import act_in_person, may_act_in_person
from simulator.engine.state.fight import Ship
from simulator.engine.state.fixed import Battery
from simulator.engine.state.log import Event, log_event
from simulator.engine.state.status import is_fighting
from simulator.engine.state.world import World, design_of, has_load, is_creature
from simulator.engine.station.command import support
from simulator.engine.station.sails import trim_sails, try_for_extra_rotation, work_winch


@leaf
def carry_out(world: World, ship: Ship) -> bool:
    """Carries out orders up to the first that cannot be done. Returns whether the captain should be asked again.

    That is so when earlier orders have changed matters, as when a shot sinks the target of the next;
    and when the last was to fight a fire or to tend the dying, which may have failed.
    """
    return world.orders.count != 0 and _carry_out_each(world, ship)


@kernel
def _carry_out_each(world: World, ship: Ship) -> bool:
    captain = ship.crew.captain  # a new captain leaves their old crew slot, which later orders may count on
    asks_again = False
    for position in range(order_count(world)):
        order = world.orders.items[position]
        if not is_well_formed(world, ship, order):
            world.refused += 1
            return False
        if ship.crew.captain != captain and (order.morale or order.helper != NOBODY):
            return True
        at_guns = order.job == Job.FIRE or order.job == Job.READY
        done = _man_guns(world, ship, order) if at_guns else _work(world, ship, order)
        ship.tally.jobs[order.job] += done
        if _is_out(world, ship):
            return False
        if done < order.hands:
            overtaken = position + done > 0 and (_has_target(order.job) or ship.crew.captain != captain)
            world.refused += int(not overtaken)
            return overtaken
        asks_again = order.job == Job.DOUSE or order.job == Job.STABILISE
    return asks_again


@leaf
def _is_out(world: World, ship: Ship) -> bool:
    return is_over(world) | (not is_fighting(ship))


@leaf
def _has_target(job: int) -> bool:
    return job == Job.FIRE or job >= Job.DOUSE


@leaf
def _enlist(world: World, ship: Ship, order: Order, who: int, first: bool) -> None:
    spend_action(world, ship, order.slot, who, order.job)
    if first and (order.morale or order.helper != NOBODY):
        support(world, ship, order, who)


@leaf
def _may_take_station(world: World, ship: Ship, order: Order) -> bool:
    return order.slot != CAPTAIN or captain_may_work(world, ship)


def may_do(world: World, ship: Ship, order: Order) -> bool:
    """Returns whether one hand could carry out a well-formed order now, by the tests that `carry_out` makes."""
    who = NOBODY if is_creature(world, ship) else next_hand(world, ship, order.slot)
    if order.job != Job.FIRE and order.job != Job.READY:
        return who != NOBODY and _is_allowed(world, ship, who, order)
    battery = design_of(world, ship).batteries[order.battery]
    has_gunner = who != NOBODY or is_creature(world, ship)
    return has_gunner and _has_shot(world, ship, battery, order) and _may_aim(world, ship, battery, order)


@leaf
def _may_aim(world: World, ship: Ship, battery: Battery, order: Order) -> bool:
    """Returns whether the battery can be used as ordered. That holds for every hand of the order."""
    if order.job == Job.READY:
        return world.rules.ready and not is_creature(world, ship) and _may_take_station(world, ship, order)
    target = world.fight.ships[order.target]
    return bears(world, ship, battery, target, battery.long_range) and _may_take_station(world, ship, order)


@leaf
def _has_shot(world: World, ship: Ship, battery: Battery, order: Order) -> bool:
    """Returns whether a gun is still loaded, and any target still an enemy."""
    is_loaded = ship.guns.batteries[battery.mount].loaded != 0
    return is_loaded and (order.job == Job.READY or are_enemies(ship, world.fight.ships[order.target]))


@kernel
def _man_guns(world: World, ship: Ship, order: Order) -> int:
    """Carries out an order to fire or ready, and returns how many guns did so."""
    if not has_load(world, ship, order.battery):
        return 0
    design, target, readies = design_of(world, ship), world.fight.ships[order.target], order.job == Job.READY
    battery = design.batteries[order.battery]
    far = distance_between(world, ship, target) > battery.normal_range
    if not _may_aim(world, ship, battery, order):
        return 0
    for done in range(order.hands):
        if not _has_shot(world, ship, battery, order) or _is_out(world, ship):
            return done
        who = NOBODY
        if not design.creature:
            who = next_hand(world, ship, order.slot)
            if who == NOBODY:
                return done
            _enlist(world, ship, order, who, done == 0)
        gun = take_gun(world, ship, battery)
        if readies:
            ready_shot(world, ship, who, battery, gun)
        else:
            fire(world, ship, who, battery, gun, target, far, False)
    return order.hands


@kernel
def _work(world: World, ship: Ship, order: Order) -> int:
    """Carries out an order for any job but at the guns. Returns how many hands did it."""
    for done in range(order.hands):
        who = NOBODY if is_creature(world, ship) else next_hand(world, ship, order.slot)
        if who == NOBODY or _is_out(world, ship) or not _is_allowed(world, ship, who, order):
            return done
        if order.job == Job.DOUSE and who == ship.crew.controller and not world.rules.station:
            who = stand_in_for(world, ship, order.slot, who)  # nobody else may steer (M1)
        _enlist(world, ship, order, who, done == 0)
        _do(world, ship, who, order)
    return order.hands


@leaf
def _is_allowed(world: World, ship: Ship, who: int, order: Order) -> bool:
    fight = world.fight
    job, turn, rules = order.job, fight.turn, world.rules
    if job >= Job.DOUSE:
        return worst_fire(world, ship) != NOBODY if job == Job.DOUSE else may_act_in_person(world, ship, who, order)
    if not _may_take_station(world, ship, order):
        return False
    if job == Job.REPAIR:
        return turn.carpenters < rules.carpenter_limit
    if job == Job.STEER:
        return not turn.steered and not turn.offered and (rules.station or who == ship.crew.controller)
    # The sails and the anchor cannot change between the offer of a move and the move.
    between = turn.offered and not turn.moved
    if rules.station:
        rigs = job == Job.RIG and not turn.rigger_tried and not turn.offered
        return rigs or (job == Job.WINCH and not turn.winch_used and not between)
    return is_officer(world, ship, who) and (
        (job == Job.BRACE and not ship.effects.braced) or (job == Job.FULL_SPEED and not between)
    )


@leaf
def _do(world: World, ship: Ship, who: int, order: Order) -> None:
    fight = world.fight
    job = order.job
    if job == Job.STEER:
        fight.turn.steered, fight.turn.helmsman = True, who
        log_event(world.log, Event.STEER, ship.index, who, NOBODY)
        if world.rules.station:
            try_for_extra_rotation(world, ship, who)
    elif job == Job.REPAIR:
        repair(world, ship, who)
    elif job == Job.RIG:
        trim_sails(world, ship, who)
    elif job == Job.WINCH:
        work_winch(world, ship, who)
    elif job == Job.BRACE:
        brace(world, ship, who)
    elif job == Job.FULL_SPEED:
        full_speed_ahead(world, ship, who)
    elif job == Job.DOUSE:
        douse(world, ship, who)
    else:
        act_in_person(world, ship, who, order)
