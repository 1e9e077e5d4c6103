"""Repairs (B13)."""

from simulator.core.jit.kernels import leaf
from simulator.core.jit.records import NOBODY
from simulator.core.rulebook import SHIP_POINT
from simulator.engine.basics.rolls import roll_dice, station_check
from simulator.engine.state.fight import Ship
from simulator.engine.state.log import Check, Event, Purpose, log_values
from simulator.engine.state.world import World, crew_of, design_of


@leaf
def repair(world: World, ship: Ship, carpenter: int) -> None:
    design = design_of(world, ship)
    world.fight.turn.carpenters += 1
    if not station_check(
        world, ship, carpenter, Check.CARPENTER, ship.dice.repair, crew_of(world, ship, carpenter).carpentry
    ):
        return
    dice = world.rules.repair_dice
    points = roll_dice(world, ship.dice.repair, dice, 1, Purpose.REPAIR) + dice.bonus + design.con_mod
    restored = min(max(points, 0) * SHIP_POINT, design.hull - ship.hull)
    ship.hull += restored
    ship.tally.repaired += restored
    log_values(world.log, Event.REPAIR, ship.index, carpenter, NOBODY, (restored, ship.hull))
