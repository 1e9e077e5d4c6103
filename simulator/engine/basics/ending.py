"""When a fight is over, and who has won (B14)."""

from simulator.core.jit.kernels import kernel, leaf
from simulator.core.jit.records import NOBODY
from simulator.engine.basics.occupancy import distance_between
from simulator.engine.state.endings import NOT_YET, End
from simulator.engine.state.fight import Ship
from simulator.engine.state.status import is_fighting
from simulator.engine.state.world import World


@leaf
def is_over(world: World) -> bool:
    return world.fight.ending != NOT_YET


@leaf
def are_enemies(one: Ship, other: Ship) -> bool:
    """Whether `other` is on another side and may be fired at."""
    return is_fighting(other) and other.side != one.side


@leaf
def fights_from(world: World, ship: Ship, deck: Ship) -> bool:
    """Whether a ship keeps its side in the fight from this deck: its own, or an enemy's that it has boarded."""
    if deck.index == ship.index:
        return is_fighting(ship)
    return deck.side != ship.side and ship.crew.on_deck[deck.index] > 0


@kernel
def is_in_fight(world: World, ship: Ship) -> bool:
    if is_fighting(ship):
        return True
    for deck in _decks(world, ship):
        if fights_from(world, ship, world.fight.ships[deck]):
            return True
    return False


@leaf
def record_loss(world: World, ship: Ship, how: End) -> None:
    world.fight.losses += 1
    ship.lost_as, ship.lost_at = how.value, world.fight.losses


@kernel
def judge(world: World) -> None:
    """Ends the fight if at most one side is still in it."""
    fight, side = world.fight, NOBODY
    for index in range(world.count.ships):
        ship = fight.ships[index]
        if ship.side != side and is_in_fight(world, ship):
            if side != NOBODY:
                return
            side = ship.side
    fight.winner = side
    if side == NOBODY:
        fight.ending = End.MUTUAL.value
        return
    latest = 0
    for index in range(world.count.ships):
        ship = fight.ships[index]
        if ship.side != side and ship.lost_at > latest:
            fight.ending, latest = ship.lost_as, ship.lost_at


@kernel
def have_escaped(world: World) -> bool:
    """Whether all enemies are more than the escape distance apart."""
    for index in range(world.count.ships):
        ship = world.fight.ships[index]
        for other_index in range(index):
            other = world.fight.ships[other_index]
            if other.side != ship.side and _distance(world, ship, other) <= world.rules.escape_distance:
                return False
    return True


@leaf
def _distance(world: World, ship: Ship, other: Ship) -> int:
    """Between the nearest decks from which the two fight."""
    if is_fighting(ship) & is_fighting(other) & (ship.crew.away + other.crew.away == 0):
        return distance_between(world, ship, other)
    nearest = world.rules.escape_distance + 1
    for deck in _decks(world, ship):
        for other_deck in _decks(world, other):
            one, two = world.fight.ships[deck], world.fight.ships[other_deck]
            if fights_from(world, ship, one) and fights_from(world, other, two):
                nearest = min(nearest, distance_between(world, one, two))
    return nearest


@leaf
def _decks(world: World, ship: Ship) -> range:
    """Those on which its people may stand."""
    return range(world.count.ships) if ship.crew.away > 0 else range(ship.index, ship.index + 1)
