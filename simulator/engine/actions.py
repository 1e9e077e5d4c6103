"""Checks a captain's orders against the rules, and carries them out one hand at a time (B5, S10)."""

from simulator.engine.boarding import cross, may_cross
from simulator.engine.carpenter import repair
from simulator.engine.ending import are_enemies, is_over
from simulator.engine.gunnery import bears, fire, loaded_gun
from simulator.engine.hands import captain_may_work, is_officer, next_hand, spend_action
from simulator.engine.log import Event, note
from simulator.engine.melee import may_strike, strike
from simulator.engine.momentum.officers import brace, full_speed_ahead
from simulator.engine.ready import ready_shot
from simulator.engine.state import Ship, Status, World
from simulator.engine.station.command import support
from simulator.engine.station.sails import trim_sails, try_for_extra_rotation, work_winch
from strategies.compiled import NOBODY, kernel, leaf
from strategies.orders import CAPTAIN, Job, Order


@kernel
def carry_out(world: World, ship: Ship) -> bool:
    """Stops at the first order that cannot be done. Returns whether the captain should be asked again.

    That is so when earlier orders have changed matters, as when a shot sinks the target of the next.
    """
    done = 0
    for position in range(world.orders.count):
        order = world.orders.items[position]
        for count in range(order.hands):
            if is_over(world) or ship.status != Status.FIGHTING:
                return False
            who = NOBODY if ship.design.creature else next_hand(world, ship, order.slot)
            if not _is_allowed(world, ship, who, order):
                overtaken = done > 0 and order.job in (Job.FIRE.value, Job.STRIKE.value, Job.STRIKE_HULL.value)
                world.refused += int(not overtaken)
                return overtaken
            if who != NOBODY:
                spend_action(world, ship, who)
                if count == 0 and (order.morale or order.helper != NOBODY):
                    support(world, ship, order, who)
            _do(world, ship, who, order)
            done += 1
    return False


@leaf
def _is_allowed(world: World, ship: Ship, who: int, order: Order) -> bool:
    job, turn, rules = order.job, world.turn, world.rules
    if who == NOBODY and not (ship.design.creature and job == Job.FIRE):
        return False
    if (order.morale or order.helper != NOBODY) and not rules.station:
        return False
    if job == Job.STRIKE or job == Job.STRIKE_HULL:
        return may_strike(world, ship, who, order.skill, world.ships[order.target], job == Job.STRIKE_HULL)
    if job == Job.CROSS:
        return may_cross(world, ship, who, world.ships[order.target])
    if who != NOBODY and order.slot == CAPTAIN and not captain_may_work(world, ship):
        return False
    if job == Job.FIRE or job == Job.READY:
        battery, target = ship.batteries[order.battery], world.ships[order.target]
        if loaded_gun(world, ship, battery) == NOBODY:
            return False
        if job == Job.READY:
            return rules.ready
        return are_enemies(ship, target) and bears(world, ship, battery, target, battery.long_range)
    if job == Job.REPAIR:
        return turn.carpenters < rules.carpenter_limit
    if job == Job.STEER:
        return not turn.steered and not turn.offered and (rules.station or who == ship.controller)
    # The sails and the anchor cannot change between the offer of a move and the move.
    between = turn.offered and not turn.moved
    if rules.station:
        rigs = job == Job.RIG and not turn.rigger_tried and not turn.offered
        return rigs or (job == Job.WINCH and not turn.winch_used and not between)
    return is_officer(ship, who) and ((job == Job.BRACE and not ship.braced) or (job == Job.FULL_SPEED and not between))


@leaf
def _do(world: World, ship: Ship, who: int, order: Order) -> None:
    job = order.job
    ship.jobs[job] += 1
    if job == Job.FIRE:
        battery = ship.batteries[order.battery]
        fire(world, ship, who, battery, loaded_gun(world, ship, battery), world.ships[order.target], False)
    elif job == Job.STEER:
        world.turn.steered, world.turn.helmsman = True, who
        note(world.log, Event.STEER, ship.index, who, NOBODY)
        if world.rules.station:
            try_for_extra_rotation(world, ship, who)
    elif job == Job.READY:
        battery = ship.batteries[order.battery]
        ready_shot(world, ship, who, battery, loaded_gun(world, ship, battery))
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
    elif job == Job.CROSS:
        cross(world, ship, who, world.ships[order.target])
    else:
        strike(world, ship, who, order.skill, world.ships[order.target], job == Job.STRIKE_HULL, False)
