"""Brace (M7) and Full Speed Ahead (M8)."""

from simulator.core.jit.kernels import NOBODY, leaf
from simulator.engine.basics.rolls import roll_die
from simulator.engine.state.log import Event, Purpose, log_event, log_values
from simulator.engine.state.world import Ship, World

MEAN_SURGE = 17.5


@leaf
def brace(world: World, ship: Ship, officer: int) -> None:
    ship.braced = True
    log_event(world.log, Event.BRACE, ship.index, officer, NOBODY)


@leaf
def full_speed_ahead(world: World, ship: Ship, officer: int) -> None:
    """Lasts through the next turn. Bonuses do not add up."""
    bonus = 5 * roll_die(world, ship.luck.sailing, 6, Purpose.SPEED)
    ship.surge = max(ship.surge, bonus)  # of no use once the move is made
    ship.next_surge = max(ship.next_surge, bonus)
    log_values(world.log, Event.FULL_SPEED, ship.index, officer, NOBODY, (bonus,))
