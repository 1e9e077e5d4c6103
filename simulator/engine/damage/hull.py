"""Damage to hulls: thresholds, crippling and sinking (B8, B14, M9)."""

from simulator.core.jit.kernels import NOBODY, kernel, leaf
from simulator.engine.basics.ending import judge
from simulator.engine.damage.sinking import sink
from simulator.engine.state.log import Cause, Event, log_event, log_values
from simulator.engine.state.world import Ship, Status, World

FIFTHS = 5


@leaf
def armor_class(world: World, ship: Ship) -> int:
    """With a lookout (S7), Brace (M7) and a barrier (M12)."""
    ac = ship.design.ac + int(ship.lookout != NOBODY) + 2 * int(ship.braced)
    return ac + ship.techniques[ship.barrier.technique].ac_bonus if ship.barrier.rounds > 0 else ac


@leaf
def past_threshold(target: Ship, damage: int) -> int:
    return damage if damage >= target.design.least_damage else 0


@leaf
def is_crippled(ship: Ship) -> bool:
    return ship.hull <= ship.design.critical_threshold


@leaf
def lose_hull(target: Ship, damage: int) -> int:
    """Returns what was really lost. `settle` must follow."""
    lost = min(damage, target.hull)
    target.hull -= lost
    target.tally.taken += lost
    return lost


@leaf
def credit(ship: Ship, source: int, target: Ship, lost: int) -> None:
    """Counts hull that an enemy lost toward the damage that `ship` has dealt."""
    if ship.side != target.side:
        fifths = lost * FIFTHS if target.design.point == 1 else lost
        ship.tally.dealt += fifths
        ship.dealt_by[source] += fifths


@kernel
def damage_hull(world: World, actor: Ship, source: int, target: Ship, rolled: int, cause: Cause) -> int:
    """Damage other than by a shot. Returns the hull lost; `settle` must follow."""
    damage = past_threshold(target, rolled)
    lost = lose_hull(target, damage)
    credit(actor, source, target, lost)
    log_values(world.log, Event.DAMAGE, actor.index, NOBODY, target.index, (damage, cause.value, target.hull))
    return lost


@leaf
def sink_or_cripple(world: World, ship: Ship, lost: int) -> bool:
    """Sinks or cripples a ship that has just lost so much hull. Returns whether it sank."""
    if lost == 0 or not is_crippled(ship):
        return False
    if ship.hull == 0:
        sink(world, ship)
        return True
    ship.momentum = 0
    if ship.status == Status.FIGHTING and ship.hull + lost > ship.design.critical_threshold:
        log_event(world.log, Event.CRIPPLED, ship.index, NOBODY, NOBODY)
    return False


@leaf
def settle(world: World, ship: Ship, lost: int) -> None:
    if sink_or_cripple(world, ship, lost):
        judge(world)
