"""A ship goes down, and some of those on its deck live (B14, P5)."""

from simulator.core import limits
from simulator.core.jit.kernels import NOBODY, kernel, leaf, rare
from simulator.engine.basics.effects import end_lost_effects
from simulator.engine.basics.ending import record_loss
from simulator.engine.basics.hands import crew_of
from simulator.engine.basics.rolls import MORALE_DIE, check
from simulator.engine.damage.casualties import pass_command, stand_down
from simulator.engine.state.log import Cause, Check, Event, log_event, log_values
from simulator.engine.state.world import End, Ship, Status, World

SWIM_DC = 30
LEAST_ATHLETICS = SWIM_DC - 20  # below this bonus no roll can succeed, so none is made


@rare
def sink(world: World, ship: Ship) -> None:
    """The caller judges the fight, since two ships may go down together."""
    log_event(world.log, Event.SINK, ship.index, NOBODY, NOBODY)
    if ship.status == Status.FIGHTING:
        record_loss(world, ship, End.SUNK)
    ship.status = Status.SUNK.value
    world.clock.deck_changes += 1
    stand_down(world, ship)
    hope = world.swimmers or ship.morale_waiting > 0 or ship.visitors > 0
    for side in range(world.side_count if hope else 0):
        _abandon_ship(world, ship.index, side)
    for index in range(world.ship_count):
        owner = world.ships[index]
        if owner.index != ship.index:
            owner.away -= owner.on_deck[ship.index]
        lost_hands = owner.on_deck[ship.index] > 0
        owner.on_deck[ship.index] = 0
        if lost_hands and (owner.status != Status.SUNK or owner.away > 0):
            pass_command(world, owner)
    ship.visitors = 0
    end_lost_effects(world)


@kernel
def _abandon_ship(world: World, deck: int, side: int) -> None:
    """People save only their own side: devil-fruit users first, then the weakest swimmers."""
    rescuers = in_water = 0
    for index in range(world.ship_count):
        owner = world.ships[index]
        for who in range(owner.design.hand_count if owner.side == side and owner.on_deck[deck] > 0 else 0):
            if owner.hands[who].hp == 0 or owner.hands[who].deck != deck:
                continue
            if crew_of(owner, who).floats:
                rescuers += 1
                _save(world, owner, who, Cause.TRAIT)
            else:
                world.picks[in_water] = index * limits.HANDS + who
                in_water += 1
    for position in range(in_water):
        rescued = position < rescuers
        for later in range(position + 1, in_water if rescued else 0):
            if _swimming(world, world.picks[later]) < _swimming(world, world.picks[position]):
                world.picks[position], world.picks[later] = world.picks[later], world.picks[position]
        owner, who = world.ships[world.picks[position] // limits.HANDS], world.picks[position] % limits.HANDS
        athletics = _swimming(world, world.picks[position])
        morale = MORALE_DIE if owner.hands[who].inspired == world.clock.engagements else 0
        if rescued:
            _save(world, owner, who, Cause.RESCUE)
        elif athletics + morale >= LEAST_ATHLETICS and check(
            world, owner, who, Check.SWIM, owner.luck.people, athletics, SWIM_DC, 0
        ):
            _save(world, owner, who, Cause.SWIM)


@leaf
def _swimming(world: World, person: int) -> int:
    crew = crew_of(world.ships[person // limits.HANDS], person % limits.HANDS)
    return -2 * limits.MODIFIER if crew.devil_fruit else crew.athletics


@leaf
def _save(world: World, owner: Ship, who: int, how: Cause) -> None:
    owner.tally.saved += 1
    log_values(world.log, Event.SAVED, owner.index, who, NOBODY, (how.value,))
