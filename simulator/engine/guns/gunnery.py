"""Aiming and firing a weapon (B2 to B5, B9, M6, M10, S9)."""

from simulator.core.grid import bearing_facings, steps
from simulator.core.jit.kernels import NOBODY, kernel, leaf
from simulator.engine.basics.ending import judge
from simulator.engine.basics.hands import crew_of
from simulator.engine.basics.rolls import (
    dice_times,
    edge_of,
    is_hit,
    is_pushed,
    roll_d20,
    roll_dice,
    roll_dice_here,
    use_help,
    use_morale,
)
from simulator.engine.damage.hull import armor_class, credit, lose_hull, past_threshold, sink_or_cripple
from simulator.engine.guns.infusion import burst_on_deck, roll_infusion
from simulator.engine.state.log import Event, Purpose, log_values
from simulator.engine.state.world import Battery, Ship, World

STARBOARD, PORT = 1, 3


@leaf
def bears(world: World, ship: Ship, battery: Battery, target: Ship, reach: int) -> bool:
    """Whether a target is in the battery's arc, and between its least range and `reach`."""
    dx, dy = target.x - ship.x, target.y - ship.y
    if not battery.min_range <= steps(world.grid, dx, dy) <= reach:
        return False
    return (bearing_facings(world.grid, ship.heading, dx, dy) >> battery.facing) & 1 == 1


@leaf
def is_loaded(world: World, ship: Ship, gun: int) -> bool:
    return ship.guns[gun].loaded_in <= world.round_number and ship.guns[gun].gunner == NOBODY


@kernel
def count_loaded(world: World, ship: Ship, battery: Battery) -> int:
    loaded = 0
    for gun in range(battery.first_gun, battery.first_gun + battery.guns):
        loaded += int(is_loaded(world, ship, gun))
    return loaded


@leaf
def load_guns(world: World, ship: Ship) -> None:
    """As the ship's turn starts."""
    for position in range(ship.design.battery_count):
        battery = ship.batteries[position]
        battery.loaded = battery.guns if battery.plain else count_loaded(world, ship, battery)


@leaf
def take_gun(world: World, ship: Ship, battery: Battery) -> int:
    """One of the battery's loaded guns, an infused one first."""
    battery.loaded -= 1
    if battery.plain:
        return battery.first_gun + battery.guns - battery.loaded - 1
    found = NOBODY
    for gun in range(battery.first_gun, battery.first_gun + battery.guns):
        if is_loaded(world, ship, gun):
            if ship.guns[gun].infusion != NOBODY:
                return gun
            found = gun if found == NOBODY else found
    return found


@leaf
def fire(
    world: World, ship: Ship, gunner: int, battery: Battery, gun: int, target: Ship, far: bool, readied: bool
) -> None:
    """One shot, whose legality the caller has checked. A creature has NOBODY for a gunner."""
    infusion = NOBODY if battery.plain else _discharge(ship, battery, gun)
    edge = edge_of(use_help(world, ship, gunner) or is_pushed(world, ship), far)
    bonus = battery.to_hit if battery.has_to_hit else crew_of(ship, gunner).gunnery
    roll = roll_d20(world, ship.luck.attack, edge)
    total = roll + bonus + use_morale(world, ship, gunner)
    ac = armor_class(world, target)
    hit = is_hit(roll, total, ac)
    battery.shots += 1

    damage = lost = burst = 0
    if hit:
        shot = _roll_damage(world, ship, gunner, battery, target, dice_times(world, roll))
        infused = 0
        if infusion != NOBODY:
            burst, infused = roll_infusion(world, ship, infusion, target)
        damage = past_threshold(target, shot + infused - _absorbed(world, target))
        lost = lose_hull(target, damage)
        by_technique = 0
        if infused > 0 and lost > 0:
            by_technique = lost * infused // (shot + infused)
            credit(ship, ship.techniques[infusion].source, target, by_technique)
        credit(ship, battery.source, target, lost - by_technique)
        ship.tally.hits += 1
        ship.tally.glances += int(damage == 0)
    values = (gun, total, bonus, edge, ac, roll, int(hit), damage, target.hull, int(readied), infusion)
    log_values(world.log, Event.ATTACK, ship.index, gunner, target.index, values)

    on_deck = hit and infusion != NOBODY
    if on_deck:
        burst_on_deck(world, ship.techniques[infusion], burst, target)
    if sink_or_cripple(world, target, lost) or on_deck:
        judge(world)


@leaf
def _discharge(ship: Ship, battery: Battery, gun: int) -> int:
    """Returns the technique that was in the shot, or NOBODY."""
    # A readied shot belongs to the turn that readied it, which may lie in the round before.
    ship.guns[gun].loaded_in = ship.turn_in + 1 + battery.reload
    infusion, ship.guns[gun].infusion = ship.guns[gun].infusion, NOBODY
    return infusion


@leaf
def _roll_damage(world: World, ship: Ship, gunner: int, battery: Battery, target: Ship, times: int) -> int:
    """A ship-scale weapon's roll counts five times against a hull, and rolls five times over at a creature."""
    point, stream = ship.design.point, ship.luck.damage
    if not (battery.hurts_hulls or target.design.creature):
        return 0
    rolls, each = (times * point, 1) if target.design.creature else (times, point)
    damage = roll_dice_here(world, stream, battery.damage, rolls, Purpose.DAMAGE) * each + battery.damage.bonus * point
    if gunner != NOBODY:
        extra = crew_of(ship, gunner).gunner_damage
        damage += extra.bonus
        if extra.terms > 0:
            damage += roll_dice(world, stream, extra, times, Purpose.HAKI)
    return max(damage, 0)


@leaf
def _absorbed(world: World, target: Ship) -> int:
    """M12."""
    if target.barrier.rounds == 0:
        return 0
    dice = target.techniques[target.barrier.technique].absorbs
    return max(roll_dice(world, target.luck.people, dice, 1, Purpose.BARRIER) + dice.bonus, 0)


@leaf
def count_shots(ship: Ship) -> tuple[int, int]:
    """All of an engagement's, and those to port or starboard."""
    shots = side_shots = 0
    for position in range(ship.design.battery_count):
        battery = ship.batteries[position]
        shots += battery.shots
        side_shots += battery.shots * int(battery.facing == STARBOARD or battery.facing == PORT)
    return shots, side_shots
