"""Brace (M7) and Full Speed Ahead (M8)."""

from simulator.engine.log import Event, Purpose, note, note_values
from simulator.engine.rolls import roll_die
from simulator.engine.state import Ship, World
from strategies.compiled import NOBODY, leaf

MEAN_SURGE = 17.5


@leaf
def brace(world: World, ship: Ship, officer: int) -> None:
    ship.braced = True
    note(world.log, Event.BRACE, ship.index, officer, NOBODY)


@leaf
def full_speed_ahead(world: World, ship: Ship, officer: int) -> None:
    """Lasts through the next turn. Bonuses do not add up."""
    bonus = 5 * roll_die(world, ship.luck.sailing, 6, Purpose.SPEED)
    ship.surge = max(ship.surge, bonus)  # of no use once the move is made
    ship.next_surge = max(ship.next_surge, bonus)
    note_values(world.log, Event.FULL_SPEED, ship.index, officer, NOBODY, (bonus,))
