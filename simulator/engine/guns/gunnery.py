"""Aims and fires a weapon (B2 to B5, B9, M6, M10, S9)."""

from simulator.core.grid import bearing_facings, steps
from simulator.core.jit.kernels import kernel, leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.engine.basics.attack_effects import changed_damage
from simulator.engine.basics.boons import roll_boon
from simulator.engine.basics.ending import judge
from simulator.engine.basics.in_effect import armor_class, attack_bonus, roll_weapon_damage
from simulator.engine.basics.luck import count_shot
from simulator.engine.basics.rolls import dice_times, edge_of, is_hit, is_pushed, roll_d20, use_help, use_morale
from simulator.engine.damage.casualties import after_save, creature_saves
from simulator.engine.damage.hull import absorbed, credit, is_put_out, lose_hull, past_threshold
from simulator.engine.guns.infusion import burst_on_deck, roll_infusion
from simulator.engine.guns.shot_effects import aim_under_effects, effects_on_shot, inflict_effects
from simulator.engine.state.fight import Ship
from simulator.engine.state.fixed import Battery
from simulator.engine.state.log import Check, Event, log_values
from simulator.engine.state.world import World, design_of, is_creature


@leaf
def bears(world: World, ship: Ship, battery: Battery, target: Ship, reach: int) -> bool:
    """Returns whether a target is in the battery's arc, and between its least range and `reach`."""
    dx, dy = target.x - ship.x, target.y - ship.y
    if not battery.min_range <= steps(world.fixed.grid, dx, dy) <= reach:
        return False
    return (bearing_facings(world.fixed.grid, ship.heading, dx, dy) >> battery.facing) & 1 == 1


@leaf
def is_loaded(world: World, ship: Ship, gun: int) -> bool:
    return ship.guns.each[gun].loaded_in <= world.fight.round_number and ship.guns.each[gun].gunner == NOBODY


@kernel
def count_loaded(world: World, ship: Ship, battery: Battery) -> int:
    loaded = 0
    for gun in range(battery.first_gun, battery.first_gun + battery.guns):
        loaded += int(is_loaded(world, ship, gun))
    return loaded


@leaf
def loaded_on_turn(world: World, ship: Ship, battery: Battery) -> int:
    return battery.guns if battery.plain else count_loaded(world, ship, battery)


@leaf
def load_guns(world: World, ship: Ship) -> None:
    """Loads the guns as the ship's turn starts."""
    design = design_of(world, ship)
    for position in range(design.battery_count):
        ship.guns.batteries[position].loaded = loaded_on_turn(world, ship, design.batteries[position])


@rare
def put_off_reloading(world: World, ship: Ship) -> None:
    """Adds a round to each gun that is reloading, since a hulk has no turn to spend on it (B5)."""
    for number in range(design_of(world, ship).gun_count):
        gun = ship.guns.each[number]
        gun.loaded_in += int(gun.loaded_in > world.fight.round_number)


@leaf
def take_gun(world: World, ship: Ship, battery: Battery) -> int:
    """Takes one of the battery's loaded guns, an infused one first, and returns its number."""
    counts = ship.guns.batteries[battery.mount]
    counts.loaded -= 1
    if battery.plain:
        return battery.first_gun + battery.guns - counts.loaded - 1
    found = NOBODY
    for gun in range(battery.first_gun, battery.first_gun + battery.guns):
        if is_loaded(world, ship, gun):
            if ship.guns.each[gun].infusion != NOBODY:
                return gun
            found = gun if found == NOBODY else found
    return found


@leaf
def fire(
    world: World, ship: Ship, gunner: int, battery: Battery, gun: int, target: Ship, far: bool, readied: bool
) -> None:
    """Fires one shot, whose legality the caller has checked. A creature has NOBODY for a gunner."""
    if world.rules.has_odd_shots:
        _fire_odd_shot(world, ship, gunner, battery, gun, target, far, readied)
    else:
        _fire(world, ship, gunner, battery, gun, target, far, readied, False)


@rare
def _fire_odd_shot(
    world: World, ship: Ship, gunner: int, battery: Battery, gun: int, target: Ship, far: bool, readied: bool
) -> None:
    _fire(world, ship, gunner, battery, gun, target, far, readied, True)


@leaf
def _fire(
    world: World, ship: Ship, gunner: int, battery: Battery, gun: int, target: Ship, far: bool, readied: bool,
    is_odd: bool,
) -> None:  # fmt: skip
    """Resolves one shot. It is inlined in each caller, so a plain fight tests for what is odd only once a shot."""
    design = design_of(world, ship)
    infusion = NOBODY if battery.plain else _discharge(ship, battery, gun)
    is_saved, ac = is_odd and battery.is_saved, armor_class(world, target, is_odd)
    roll = total = bonus = edge = ours = theirs = 0
    if not is_saved:
        helped = use_help(world, ship, gunner) or is_pushed(world, ship)
        bonus, edge = attack_bonus(world, ship, gunner, battery), edge_of(helped, far)
        if is_odd:
            bonus, edge = aim_under_effects(world, ship, battery, target, bonus, helped, far)
            bonus += roll_boon(world, ship, gunner)
        roll = roll_d20(world, ship.dice.attack, edge)
        total = roll + bonus + use_morale(world, ship, gunner)
    hit = is_saved or is_hit(roll, total, ac)
    saved = is_saved and is_creature(world, target) and creature_saves(world, target, battery.save, Check.WEAPON_SAVE)
    if is_odd:
        ours, theirs = effects_on_shot(world, ship, battery, target, roll)
    ship.tally.shots += 1
    ship.tally.side_shots += int(battery.on_side)
    damage = lost = burst = 0
    hurts, times = battery.hurts_hulls or is_creature(world, target), dice_times(world, roll)
    shot = roll_weapon_damage(world, ship, gunner, battery, target, times) if hit and hurts else 0
    if world.counts_luck and hurts and not is_saved:
        count_shot(world, ship, gunner, battery, target, ac - total + roll, edge, shot)
    if hit:
        infused = 0
        if hurts:
            shot = changed_damage(world, ship, ours, target, theirs, shot, times) if is_odd else max(shot, 0)
            shot = after_save(battery.save, shot, saved)
        if infusion != NOBODY:
            burst, infused = roll_infusion(world, ship, infusion, target, roll)
        damage = past_threshold(world, target, shot + infused - absorbed(world, target), is_odd)
        lost = lose_hull(target, damage)
        by_technique = 0
        if infused > 0 and lost > 0:
            by_technique = lost * infused // (shot + infused)
            credit(world, ship, design.techniques[infusion].source, target, by_technique)
        credit(world, ship, battery.source, target, lost - by_technique)
        ship.tally.hits += 1
        if world.scratch.first_hit == NOBODY:
            world.scratch.first_hit = ship.side
        ship.tally.glances += int(damage == 0)
    values = (gun, total, bonus, edge, ac, roll, int(hit), damage, target.hull, int(readied), infusion)
    log_values(world.log, Event.ATTACK, ship.index, gunner, target.index, (*values, battery.index, ours, theirs))
    on_deck = hit and infusion != NOBODY
    if on_deck:
        burst_on_deck(world, design.techniques[infusion], burst, target)
    if is_put_out(world, target, lost) or on_deck:
        judge(world)
    if is_odd and damage > 0:
        inflict_effects(world, ship, battery, target, roll)


@leaf
def _discharge(ship: Ship, battery: Battery, gun: int) -> int:
    """Starts a gun's reload, and returns the technique that was in its shot, or NOBODY."""
    # A readied shot belongs to the turn that readied it, which may lie in the round before.
    ship.guns.each[gun].loaded_in = ship.turn_in + 1 + battery.reload
    infusion, ship.guns.each[gun].infusion = ship.guns.each[gun].infusion, NOBODY
    return infusion
