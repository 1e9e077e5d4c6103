"""Crashes, the struck, and running over (B10 to B12, S11)."""

from simulator.core.grid import hull_space, steps
from simulator.core.jit.kernels import NOBODY, kernel, leaf, rare
from simulator.core.random_numbers import randrange
from simulator.engine.basics.effects import wind_magic
from simulator.engine.basics.ending import judge
from simulator.engine.basics.hands import crew_of
from simulator.engine.basics.occupancy import fits, hull_covers, size_of
from simulator.engine.basics.rolls import check, roll_dice
from simulator.engine.damage.hull import damage_hull, is_crippled, sink_or_cripple
from simulator.engine.damage.sinking import sink
from simulator.engine.sailing.course import pose_after
from simulator.engine.state.log import Cause, Check, Event, Purpose, log_event, log_values
from simulator.engine.state.world import FIRST_OBSTACLE, Ship, Source, Status, Struck, World

CRASH_DC = 10


@rare
def collide(world: World, ship: Ship, thing: int) -> bool:
    """The ship is about to enter a space that `thing` holds. Returns whether it may sail on."""
    smaller_by = ship.design.size_class - size_of(world, thing)
    # A hulk lies as an obstacle does.
    fixed = thing >= FIRST_OBSTACLE or world.ships[thing].status == Status.HULK
    own_loss = struck_loss = 0
    if smaller_by >= 2:
        log_event(world.log, Event.RUN_OVER, ship.index, NOBODY, thing)
    else:
        log_event(world.log, Event.CRASH, ship.index, NOBODY, thing)
        world.course.crashed = True
        own_loss = _crash_check(world, ship, ship, size_of(world, thing), Cause.CRASH)
    ship.tally.crashes += 1
    if not fixed and (smaller_by < 2 or world.ships[thing].struck_in != world.clock.turns):
        world.ships[thing].struck_in = world.clock.turns
        struck_loss = _strike(world, ship, world.ships[thing])

    sunk = sink_or_cripple(world, ship, own_loss)
    if not fixed:
        sunk = sink_or_cripple(world, world.ships[thing], struck_loss) or sunk
    elif smaller_by >= 2 and thing < FIRST_OBSTACLE:
        hulk = world.ships[thing]
        damage_hull(world, ship, Source.RAMMING.value, hulk, max(hulk.hull, hulk.design.least_damage), Cause.STRUCK)
        sink(world, hulk)
        sunk = True
    elif smaller_by >= 2:
        world.obstacles[thing - FIRST_OBSTACLE].standing = False
        world.observation.rocks[thing - FIRST_OBSTACLE].standing = False
        log_event(world.log, Event.DESTROYED, ship.index, NOBODY, thing)
    if sunk:
        judge(world)
    return not is_crippled(ship) and (smaller_by >= 2 or (smaller_by == 0 and world.rules.shoves and not fixed))


@kernel
def _crash_check(world: World, mover: Ship, ship: Ship, other_size: int, cause: Cause) -> int:
    """A ship's controller tries to spare its hull. With no controller it fails. Returns the hull lost."""
    if ship.controller != NOBODY:
        bonus, edge = crew_of(ship, ship.controller).water_vehicles, min(wind_magic(ship), 0)
        if check(world, ship, ship.controller, Check.CRASH, ship.luck.crash, bonus, CRASH_DC, edge):
            return 0
    return _crash_damage(world, mover, ship, other_size, False, cause)


@leaf
def _strike(world: World, ship: Ship, struck: Ship) -> int:
    """B11. Returns the hull that the struck loses."""
    fate = Struck.SAVES.value if struck.design.creature else world.rules.struck_ship
    if fate == Struck.UNHARMED or (not struck.design.creature and world.course.run < world.rules.ram_run):
        return 0
    if fate == Struck.CRASHES:
        return _crash_check(world, ship, struck, ship.design.size_class, Cause.STRUCK)
    dc = CRASH_DC + ship.design.str_mod
    saved = check(world, struck, NOBODY, Check.SAVE, struck.luck.crash, struck.design.dex_mod, dc, 0)
    return _crash_damage(world, ship, struck, ship.design.size_class, saved, Cause.STRUCK)


@kernel
def _crash_damage(world: World, mover: Ship, ship: Ship, size_class: int, halved: bool, cause: Cause) -> int:
    dice = world.rules.crash_dice[size_class]
    if dice.terms == 0:
        return 0
    rolled = roll_dice(world, ship.luck.crash, dice, 1, Purpose.DAMAGE)
    lost = damage_hull(world, mover, Source.RAMMING.value, ship, rolled // 2 if halved else rolled, cause)
    ship.tally.crash_damage += lost
    return lost


@rare
def shove(world: World, mover: Ship, shoved: Ship) -> None:
    """To the closest free place off the mover's remaining path. Lots choose among equals (B12)."""
    to_x = to_y = found = distance = 0
    while found == 0:
        distance += 1
        for dx in range(-distance, distance + 1):
            for dy in range(-distance, distance + 1):
                x, y = shoved.x + dx, shoved.y + dy
                if steps(world.grid, dx, dy) != distance or not fits(world, shoved, x, y, shoved.heading):
                    continue
                if not _will_be_swept(world, mover, shoved, x, y):
                    found += 1
                    if randrange(world.lots, found) == 0:
                        to_x, to_y = x, y
    shoved.x, shoved.y = to_x, to_y
    log_values(world.log, Event.STEP, shoved.index, NOBODY, NOBODY, (to_x, to_y, shoved.heading, Cause.SHOVE.value))


@leaf
def _will_be_swept(world: World, mover: Ship, shoved: Ship, at_x: int, at_y: int) -> bool:
    x, y, heading = mover.x, mover.y, mover.heading
    for position in range(world.course.done, world.course.length):
        x, y, heading = pose_after(world, x, y, heading, world.course.steps[position])
        for part in range(shoved.design.length):
            part_x, part_y = hull_space(world.grid, at_x, at_y, shoved.heading, part)
            if hull_covers(world, mover.design.length, part_x - x, part_y - y, heading):
                return True
    return False
