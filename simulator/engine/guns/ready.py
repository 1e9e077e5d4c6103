"""Readied shots (B6)."""

from simulator.core.jit.kernels import NOBODY, kernel, leaf
from simulator.core.random_numbers import randrange
from simulator.engine.basics.ending import are_enemies, is_over
from simulator.engine.basics.hands import is_aboard
from simulator.engine.basics.occupancy import distance_between
from simulator.engine.guns.gunnery import bears, fire
from simulator.engine.state.log import Event, log_values
from simulator.engine.state.world import Battery, Ship, World


@leaf
def ready_shot(world: World, ship: Ship, gunner: int, battery: Battery, gun: int) -> None:
    ship.guns[gun].gunner = gunner
    battery.readied += 1
    ship.readied += 1
    world.readied += 1
    ship.newly_readied = True
    log_values(world.log, Event.READY, ship.index, gunner, NOBODY, (gun,))


@leaf
def after_step(world: World, mover: Ship) -> None:
    """Anything has moved or turned, so readied shots may go off."""
    if world.readied > 0:
        _loose_readied_shots(world, mover)


@kernel
def _loose_readied_shots(world: World, mover: Ship) -> None:
    triggered = count = 0  # a bit for each ship
    for index in range(world.ship_count):
        ship = world.ships[index]
        if ship.readied > 0 and _is_triggered(world, ship, mover):
            triggered |= 1 << index
            count += 1
    while count > 0:
        index, lot = -1, randrange(world.lots, count) if count > 1 else 0
        while lot >= 0:
            index += 1
            lot -= (triggered >> index) & 1
        triggered ^= 1 << index
        count -= 1
        _fire_readied(world, world.ships[index], mover)


@leaf
def _is_triggered(world: World, ship: Ship, mover: Ship) -> bool:
    # Once a ship has looked round, only a move of its own or of an enemy can give it a mark.
    look_round = ship.newly_readied or ship.index == mover.index
    ship.newly_readied = False
    for index in range(world.ship_count) if look_round else range(mover.index, mover.index + 1):
        other = world.ships[index]
        if not are_enemies(ship, other):
            continue
        for position in range(ship.design.battery_count):
            battery = ship.batteries[position]
            if battery.readied > 0 and bears(world, ship, battery, other, battery.normal_range):
                return True
    return False


@kernel
def _fire_readied(world: World, ship: Ship, mover: Ship) -> None:
    for position in range(ship.design.battery_count):
        battery = ship.batteries[position]
        for gun in range(battery.first_gun, battery.first_gun + (battery.guns if battery.readied > 0 else 0)):
            gunner = ship.guns[gun].gunner
            if gunner == NOBODY or is_over(world):
                continue
            mark = _mark(world, ship, battery, mover)
            if mark == NOBODY:
                break
            ship.guns[gun].gunner = NOBODY
            battery.readied -= 1
            ship.readied -= 1
            world.readied -= 1
            if is_aboard(ship, gunner):
                fire(world, ship, gunner, battery, gun, world.ships[mark], False, True)


@leaf
def _mark(world: World, ship: Ship, battery: Battery, mover: Ship) -> int:
    """The enemy that moved if the battery bears on it, or else the nearest on which it does, ties by lot."""
    mark, nearest, ties = NOBODY, battery.normal_range, 0
    for index in range(world.ship_count):
        other = world.ships[index]
        if not are_enemies(ship, other) or not bears(world, ship, battery, other, battery.normal_range):
            continue
        distance = 0 if index == mover.index else distance_between(world, ship, other)
        if distance <= nearest:
            ties = ties + 1 if distance == nearest else 1
            nearest = distance
            if ties == 1 or randrange(world.lots, ties) == 0:
                mark = index
    return mark
