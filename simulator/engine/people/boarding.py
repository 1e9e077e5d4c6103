"""Takes a hand to another deck, by crossing alongside, a rope swing or a cannon (P3, P4)."""

from simulator.core.jit.kernels import kernel, leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.engine.basics.boons import CONSTITUTION, saves
from simulator.engine.basics.ending import can_act, judge
from simulator.engine.basics.rolls import check, roll_dice, roll_total, use_help
from simulator.engine.damage.casualties import change_deck, wound
from simulator.engine.guns.gunnery import bears, is_loaded
from simulator.engine.people.melee import feet_between, steps_between
from simulator.engine.state.fight import Ship
from simulator.engine.state.fixed import Battery, Figures
from simulator.engine.state.log import Cause, Check, Event, Purpose, log_event, log_values
from simulator.engine.state.status import Status, has_status, is_afloat
from simulator.engine.state.world import World, crew_of, is_creature


@leaf
def _is_other_deck(world: World, ship: Ship, who: int, target: Ship) -> bool:
    """Returns whether the target is another deck that a hand may go to. A surrendered ship is never recrewed (E3)."""
    is_closed = is_creature(world, target) or (target.index == ship.index and has_status(target, Status.SURRENDERED))
    return target.index != ship.crew.hands[who].deck and is_afloat(target) and not is_closed


@rare
def may_cross(world: World, ship: Ship, who: int, target: Ship) -> bool:
    alongside = steps_between(world, world.fight.ships[ship.crew.hands[who].deck], target) == 1
    return world.rules.station and world.rules.boarding and alongside and _is_other_deck(world, ship, who, target)


@rare
def cross(world: World, ship: Ship, who: int, target: Ship) -> None:
    """Rolls a hand's check to cross alongside. A failure spends the action, and leaves them where they were."""
    log_event(world.log, Event.CROSS, ship.index, who, target.index)
    agility, dc = crew_of(world, ship, who).agility, world.fixed.figures.crossing_dc
    if check(world, ship, who, Check.CROSSING, ship.dice.people, agility, dc, int(use_help(world, ship, who))):
        change_deck(world, ship, who, target.index)


@leaf
def may_swing(world: World, ship: Ship, who: int, target: Ship) -> bool:
    feet = feet_between(world, world.fight.ships[ship.crew.hands[who].deck], target)
    return feet <= crew_of(world, ship, who).swing_feet and _is_other_deck(world, ship, who, target)


@leaf
def swing(world: World, ship: Ship, who: int, target: Ship) -> bool:
    """Rolls a hand's rope swing, and returns whether they got across. A failure leaves them where they were."""
    log_event(world.log, Event.SWING, ship.index, who, target.index)
    agility, dc = crew_of(world, ship, who).agility, world.fixed.figures.swing_dc
    if not check(world, ship, who, Check.SWING, ship.dice.people, agility, dc, 0):
        return False
    change_deck(world, ship, who, target.index)
    return True


@leaf
def launching_gun(world: World, ship: Ship, who: int, battery: Battery, target: Ship) -> int:
    """Returns a gun of the battery that can throw this hand to the target's deck, or NOBODY."""
    fits = ship.crew.hands[who].deck == ship.index and crew_of(world, ship, who).size_class <= battery.largest_passenger
    if fits and _is_other_deck(world, ship, who, target) and bears(world, ship, battery, target, battery.normal_range):
        for gun in range(battery.first_gun + battery.guns - 1, battery.first_gun - 1, -1):
            if is_loaded(world, ship, gun):
                return gun
    return NOBODY


@leaf
def wall_rolls(figures: Figures, feet: int) -> int:
    return min(feet // figures.wall_feet, figures.wall_limit)


@leaf
def wall_dc(figures: Figures, feet: int) -> int:
    return figures.wall_dc + feet // figures.wall_feet


@kernel
def launch(world: World, ship: Ship, who: int, gun: int, target: Ship) -> None:
    """Fires a hand from a gun to the target's deck. The gun loses its shot for the round."""
    crew, hand, stream = crew_of(world, ship, who), ship.crew.hands[who], ship.dice.people
    ship.guns.each[gun].loaded_in = world.fight.round_number + 1
    log_values(world.log, Event.LAUNCH, ship.index, who, target.index, (gun,))
    change_deck(world, ship, who, target.index)
    figures = world.fixed.figures
    if world.rules.launch_at_hull and can_act(world, ship, who):
        feet = feet_between(world, ship, target)
        saved = saves(world, ship, who, Check.WALL, CONSTITUTION, wall_dc(figures, feet))
        rolls, dice = wall_rolls(figures, feet), figures.wall_damage
        damage = max(roll_dice(world, stream, dice, rolls, Purpose.DAMAGE) + rolls * dice.bonus, 0)
        wound(world, ship, who, damage // 2 if saved else damage, Cause.WALL)
    dc = figures.landing_dc
    if can_act(world, ship, who) and not check(world, ship, who, Check.LANDING, stream, crew.agility, dc, 0):
        hand.prone = True
        wound(world, ship, who, roll_total(world, stream, figures.landing_damage, Purpose.DAMAGE), Cause.LANDING)
    judge(world)
