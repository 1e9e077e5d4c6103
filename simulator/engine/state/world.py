"""Defines the world: one record for each worker, with all that the rules read and write."""

from typing import Annotated

from simulator.core import limits
from simulator.core.jit.kernels import leaf
from simulator.core.jit.records import Many, Record, Small
from simulator.core.protocol.observation import Observation
from simulator.core.protocol.orders import Orders
from simulator.core.protocol.summary import STEPS
from simulator.core.random_numbers import Stream
from simulator.engine.state.fight import Fight, Ship
from simulator.engine.state.fixed import PLACES, Crew, Design, Fixed, Rules, Sizes
from simulator.engine.state.log import Log
from simulator.engine.state.script import Script
from simulator.engine.state.voyage import Voyage

HELD = 1024


class Course(Record):
    """A course is the move under way."""

    length: int
    done: int  # steps
    run: int  # spaces
    crashed: bool
    steps: Annotated[Many[Small], STEPS]


class Scratch(Record):
    """Holds working space. Nothing here carries a rule's state from one turn to the next."""

    course: Course
    root: Stream  # from which an engagement's dice are split
    mark: int  # the latest stamp in `held`
    held: Annotated[Many[int], HELD]  # see `occupancy.py`
    shown_at: Annotated[Many[int], limits.COMBATANTS]  # by side, `clock.changes` when it was last shown its enemies
    clear_away: Annotated[Many[int], limits.COMBATANTS]  # by ship, as a round closes
    deficits: Annotated[Many[int], limits.COMBATANTS]  # by side, for the results alone
    first_hit: int  # the side whose gun first hit, likewise
    leader: int  # the side that was last ahead in hull, likewise
    indices: Annotated[Many[int], PLACES]  # for shuffling and sorting


class World(Record):
    cancelled: bool  # set from outside, to stop a batch
    pause_at: int  # the turns of a fight after which a batch stops
    scripted: bool  # whether `script` makes some combatants' choices
    counts_luck: bool
    judges_luck: bool  # whether the captains say what it was worth
    on_a_voyage: bool
    refused: int  # orders that broke a rule; a sound captain gives none
    # Fixed for a batch, like `fixed`. They come first because a small offset makes a faster instruction.
    rules: Rules
    count: Sizes
    fight: Fight
    scratch: Scratch
    observation: Observation
    orders: Orders
    fixed: Fixed
    log: Log
    script: Script
    voyage: Voyage
    position: Fight  # from which each engagement starts, if `rules.is_resumed`


@leaf
def design_of(world: World, ship: Ship) -> Design:
    return world.fixed.designs[ship.index]


@leaf
def has_battery(world: World, ship: Ship, index: int) -> bool:
    return 0 <= index < design_of(world, ship).battery_count


@leaf
def has_load(world: World, ship: Ship, index: int) -> bool:
    """Returns whether the index is that of one of the ship's batteries, with its own load or another."""
    return 0 <= index < design_of(world, ship).load_count


@leaf
def is_creature(world: World, ship: Ship) -> bool:
    return design_of(world, ship).creature


@leaf
def crew_of(world: World, ship: Ship, who: int) -> Crew:
    return design_of(world, ship).crews[ship.crew.hands[who].entry]
