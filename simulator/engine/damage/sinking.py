"""A ship goes down, and some of those on its deck live (B14, P5)."""

from simulator.core import limits
from simulator.core.jit.kernels import kernel, leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.engine.basics.effects import end_lost_effects
from simulator.engine.basics.ending import record_loss
from simulator.engine.basics.hands import list_people, listed_person
from simulator.engine.basics.rolls import MORALE_DIE, check, has_morale
from simulator.engine.damage.casualties import pass_command, stand_down
from simulator.engine.state.endings import End
from simulator.engine.state.fight import Ship
from simulator.engine.state.log import Cause, Check, Event, log_event, log_values
from simulator.engine.state.status import Status, is_afloat, is_fighting, set_status
from simulator.engine.state.world import World, crew_of

SWIM_DC = 30
LEAST_ATHLETICS = SWIM_DC - 20  # below this bonus no roll can succeed, so none is made


@rare
def sink(world: World, ship: Ship) -> None:
    """The caller judges the fight, since two ships may go down together."""
    log_event(world.log, Event.SINK, ship.index, NOBODY, NOBODY)
    if is_fighting(ship):
        record_loss(world, ship, End.SUNK)
    set_status(ship, Status.SUNK)
    world.fight.clock.changes += 1
    stand_down(world, ship)
    if world.rules.swimmers or ship.crew.morale_waiting > 0 or ship.crew.visitors > 0:  # or else nobody can live
        for side in range(world.count.sides):
            _abandon_ship(world, ship.index, side)
    for index in range(world.count.ships):
        owner = world.fight.ships[index]
        if owner.index != ship.index:
            owner.crew.away -= owner.crew.on_deck[ship.index]
        lost_hands = owner.crew.on_deck[ship.index] > 0
        owner.crew.on_deck[ship.index] = 0
        if lost_hands and (is_afloat(owner) or owner.crew.away > 0):
            pass_command(world, owner)
    ship.crew.visitors = 0
    end_lost_effects(world)


@kernel
def _abandon_ship(world: World, deck: int, side: int) -> None:
    """People save only their own side: devil-fruit users first, then the weakest swimmers."""
    fight = world.fight
    people, rescuers, in_water = world.scratch.indices, 0, 0
    for position in range(list_people(world, deck, side, True)):
        index, who = listed_person(world, position)
        if crew_of(world, fight.ships[index], who).floats:
            rescuers += 1
            _save(world, fight.ships[index], who, Cause.TRAIT)
        else:
            people[in_water] = people[position]
            in_water += 1
    for position in range(min(rescuers, in_water)):
        for later in range(position + 1, in_water):
            if _swimming(world, later) < _swimming(world, position):
                people[position], people[later] = people[later], people[position]
    for position in range(in_water):
        index, who = listed_person(world, position)
        if position < rescuers:
            _save(world, fight.ships[index], who, Cause.RESCUE)
        else:
            _swim_for_it(world, fight.ships[index], who, _swimming(world, position))


@leaf
def _swim_for_it(world: World, owner: Ship, who: int, athletics: int) -> None:
    morale = MORALE_DIE if has_morale(world, owner, who) else 0
    can_pass = athletics + morale >= LEAST_ATHLETICS
    if can_pass and check(world, owner, who, Check.SWIM, owner.dice.people, athletics, SWIM_DC, 0):
        _save(world, owner, who, Cause.SWIM)


@leaf
def _swimming(world: World, position: int) -> int:
    index, who = listed_person(world, position)
    crew = crew_of(world, world.fight.ships[index], who)
    return -2 * limits.MODIFIER if crew.devil_fruit else crew.athletics


@leaf
def _save(world: World, owner: Ship, who: int, how: Cause) -> None:
    owner.tally.saved += 1
    log_values(world.log, Event.SAVED, owner.index, who, NOBODY, (how.value,))
