"""Repairs (B13)."""

from simulator.core.jit.kernels import NOBODY, leaf
from simulator.engine.basics.hands import crew_of
from simulator.engine.basics.rolls import roll_dice, station_check
from simulator.engine.state.log import Check, Event, Purpose, log_values
from simulator.engine.state.world import Ship, World

SHIP_POINT = 5


@leaf
def repair(world: World, ship: Ship, carpenter: int) -> None:
    world.turn.carpenters += 1
    if not station_check(world, ship, carpenter, Check.CARPENTER, ship.luck.repair, crew_of(ship, carpenter).carpentry):
        return
    dice = world.rules.repair_dice
    points = roll_dice(world, ship.luck.repair, dice, 1, Purpose.REPAIR) + dice.bonus + ship.design.con_mod
    restored = min(max(points, 0) * SHIP_POINT, ship.design.hull - ship.hull)
    ship.hull += restored
    ship.tally.repaired += restored
    log_values(world.log, Event.REPAIR, ship.index, carpenter, NOBODY, (restored, ship.hull))
