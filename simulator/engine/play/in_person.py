"""Checks and carries out the actions that need no station, and so are open to anyone on any deck."""

from simulator.core.jit.kernels import rare
from simulator.core.protocol.observation import Spending
from simulator.core.protocol.orders import Job, Order
from simulator.engine.people.boarding import cross, may_cross
from simulator.engine.people.boons import bestow, may_bestow
from simulator.engine.people.healing import heal, may_heal, may_stabilise, stabilise
from simulator.engine.people.melee import may_strike, strike
from simulator.engine.people.techniques import cast, may_cast
from simulator.engine.state.fight import Ship
from simulator.engine.state.world import World


@rare
def may_act_in_person(world: World, ship: Ship, who: int, order: Order) -> bool:
    target = world.fight.ships[order.target]
    if order.job == Job.STRIKE or order.job == Job.STRIKE_HULL:
        return may_strike(world, ship, who, order.skill, target, order.job == Job.STRIKE_HULL)
    if order.job == Job.HEAL:
        return may_heal(world, ship, who, order.skill)
    if order.job == Job.BOON:
        return may_bestow(world, ship, who, order.skill)
    if world.fight.turn.spending == Spending.BONUS_ACTION:
        return False
    if order.job == Job.CROSS:
        return may_cross(world, ship, who, target)
    if order.job == Job.STABILISE:
        return may_stabilise(world, ship, who)
    return order.job == Job.CAST and may_cast(world, ship, who, order)


@rare
def act_in_person(world: World, ship: Ship, who: int, order: Order) -> None:
    target = world.fight.ships[order.target]
    if order.job == Job.CROSS:
        cross(world, ship, who, target)
    elif order.job == Job.HEAL:
        heal(world, ship, who, order.skill)
    elif order.job == Job.BOON:
        bestow(world, ship, who, order.skill)
    elif order.job == Job.STABILISE:
        stabilise(world, ship, who)
    elif order.job == Job.CAST:
        cast(world, ship, who, order)
    else:
        strike(world, ship, who, order.skill, target, order.job == Job.STRIKE_HULL)
