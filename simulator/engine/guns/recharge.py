"""Rolls to recharge the weapons that wait for a die, as their owner's turn starts (P14)."""

from simulator.core.jit.kernels import rare
from simulator.core.jit.records import NOBODY
from simulator.engine.basics.rolls import roll_die
from simulator.engine.guns.gunnery import load_guns
from simulator.engine.state.fight import Ship
from simulator.engine.state.fixed import UNTIL_RECHARGED
from simulator.engine.state.log import Event, Purpose, log_values
from simulator.engine.state.world import World, design_of


@rare
def recharge(world: World, ship: Ship) -> None:
    design = design_of(world, ship)
    for position in range(design.battery_count):
        battery = design.batteries[position]
        for gun in range(battery.first_gun, battery.first_gun + battery.guns):
            if ship.guns.each[gun].loaded_in > UNTIL_RECHARGED:
                is_ready = roll_die(world, ship.dice.effects, 6, Purpose.CHANCE) >= battery.recharge
                log_values(world.log, Event.RECHARGE, ship.index, NOBODY, NOBODY, (gun, int(is_ready)))
                ship.guns.each[gun].loaded_in *= int(not is_ready)
    load_guns(world, ship)
