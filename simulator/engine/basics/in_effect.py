"""A ship's values as they stand now. Each rule that uses one asks here, and so does whatever would change one."""

from simulator.core.jit.kernels import leaf
from simulator.core.jit.records import NOBODY
from simulator.core.limits import MOST_TURNS
from simulator.core.rulebook import BRACE_AC, LOOKOUT_AC
from simulator.engine.basics.effects import wind_magic
from simulator.engine.basics.rolls import roll_dice, roll_dice_here
from simulator.engine.state.fight import Ship
from simulator.engine.state.fixed import Battery
from simulator.engine.state.log import Purpose
from simulator.engine.state.world import World, crew_of, design_of, is_creature


@leaf
def armor_class(world: World, ship: Ship) -> int:
    """With a lookout (S7), Brace (M7) and a barrier (M12)."""
    design, effects = design_of(world, ship), ship.effects
    ac = design.ac + LOOKOUT_AC * int(effects.lookout != NOBODY) + BRACE_AC * int(effects.braced)
    return ac + design.techniques[effects.barrier.technique].ac_bonus if effects.barrier.rounds > 0 else ac


@leaf
def least_damage_of(world: World, ship: Ship) -> int:
    """The smallest hit that its damage threshold lets through (B8)."""
    return design_of(world, ship).least_damage


@leaf
def speed_of(world: World, ship: Ship) -> int:
    """Before the point of sail, the rigger and extra feet. Under station, with wind magic (P8)."""
    speed = design_of(world, ship).speed
    return speed + wind_magic(ship) if world.rules.station and speed > 0 else speed


@leaf
def turn_limit_of(world: World, ship: Ship) -> int:
    """The rotations that it may make on its turn, with the helmsman's extra one (S3) and wind magic (M13, P8)."""
    wind = wind_magic(ship)
    if wind != 0 and not world.rules.station:
        return MOST_TURNS if wind > 0 else 0
    return design_of(world, ship).turn_limit + wind + int(world.fight.turn.extra_rotation)


@leaf
def attack_bonus(world: World, ship: Ship, gunner: int, battery: Battery) -> int:
    """B2, M6, S9."""
    return battery.to_hit if battery.has_to_hit else crew_of(world, ship, gunner).gunnery


@leaf
def roll_weapon_damage(world: World, ship: Ship, gunner: int, battery: Battery, target: Ship, times: int) -> int:
    """A ship-scale weapon's roll counts five times against a hull, and rolls five times over at a creature (B9)."""
    point, stream, at_creature = design_of(world, ship).point, ship.dice.damage, is_creature(world, target)
    if not (battery.hurts_hulls or at_creature):
        return 0
    rolls, each = (times * point, 1) if at_creature else (times, point)
    damage = roll_dice_here(world, stream, battery.damage, rolls, Purpose.DAMAGE) * each + battery.damage.bonus * point
    if gunner != NOBODY:
        extra = crew_of(world, ship, gunner).gunner_damage
        damage += extra.bonus
        if extra.terms > 0:
            damage += roll_dice(world, stream, extra, times, Purpose.HAKI)
    return max(damage, 0)
