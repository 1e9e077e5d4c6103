"""When a fight is over, and who has won (B14)."""

from simulator.core.jit.kernels import NOBODY, kernel, leaf
from simulator.engine.basics.occupancy import distance_between
from simulator.engine.state.world import End, Ship, Status, World


@leaf
def is_over(world: World) -> bool:
    return world.ending != End.NOT_YET


@leaf
def are_enemies(one: Ship, other: Ship) -> bool:
    """Whether `other` is on another side and may be fired at."""
    return other.status == Status.FIGHTING and other.side != one.side


@leaf
def fights_from(world: World, ship: Ship, deck: Ship) -> bool:
    """Whether a ship keeps its side in the fight from this deck: its own, or an enemy's that it has boarded."""
    if deck.index == ship.index:
        return ship.status == Status.FIGHTING
    return deck.side != ship.side and ship.on_deck[deck.index] > 0


@kernel
def is_in_fight(world: World, ship: Ship) -> bool:
    if ship.status == Status.FIGHTING:
        return True
    for deck in range(world.ship_count if ship.away > 0 else 0):
        if fights_from(world, ship, world.ships[deck]):
            return True
    return False


@leaf
def record_loss(world: World, ship: Ship, how: End) -> None:
    world.losses += 1
    ship.lost_as, ship.lost_at = how.value, world.losses


@kernel
def judge(world: World) -> None:
    """Ends the fight if at most one side is still in it."""
    side = NOBODY
    for index in range(world.ship_count):
        ship = world.ships[index]
        if ship.side != side and is_in_fight(world, ship):
            if side != NOBODY:
                return
            side = ship.side
    world.winner = side
    world.ending = End.MUTUAL.value
    latest = 0
    for index in range(world.ship_count if side != NOBODY else 0):
        ship = world.ships[index]
        if ship.side != side and ship.lost_at > latest:
            world.ending, latest = ship.lost_as, ship.lost_at


@kernel
def have_escaped(world: World) -> bool:
    """Whether all enemies are more than the escape distance apart."""
    for index in range(world.ship_count):
        ship = world.ships[index]
        for other_index in range(index):
            other = world.ships[other_index]
            if other.side != ship.side and _distance(world, ship, other) <= world.rules.escape_distance:
                return False
    return True


@leaf
def _distance(world: World, ship: Ship, other: Ship) -> int:
    """Between the nearest decks from which the two fight."""
    if (ship.status == Status.FIGHTING) & (other.status == Status.FIGHTING) & (ship.away + other.away == 0):
        return distance_between(world, ship, other)
    nearest = world.rules.escape_distance + 1
    for deck in _decks(world, ship):
        for other_deck in _decks(world, other):
            one, two = world.ships[deck], world.ships[other_deck]
            if fights_from(world, ship, one) and fights_from(world, other, two):
                nearest = min(nearest, distance_between(world, one, two))
    return nearest


@leaf
def _decks(world: World, ship: Ship) -> range:
    return range(world.ship_count) if ship.away > 0 else range(ship.index, ship.index + 1)
