"""Rolls initiative, and sorts the order of turns (B7, M1, S7, P1, P6)."""

from simulator.core.jit.kernels import leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.luck import Luck
from simulator.core.random_numbers import randrange
from simulator.engine.basics.hands import is_aboard
from simulator.engine.basics.luck import add_luck
from simulator.engine.basics.rolls import edge_of, is_pushed, roll_d20, use_morale
from simulator.engine.state.fight import Ship
from simulator.engine.state.log import Event, log_values
from simulator.engine.state.status import is_fighting
from simulator.engine.state.world import World, crew_of, design_of, is_creature

TIES = 1 << 31  # the total is kept times this, plus a random number that breaks ties
_MEAN_D20, _EDGE = 10.5, 3.325  # and what advantage adds to it


@leaf
def roll_initiative(world: World, newcomers_only: bool) -> None:
    """Rolls initiative and sorts the turns. Those who fight on from another deck keep the count that they had."""
    for position in range(world.count.places):
        place = world.fixed.places[position]
        ship = world.fight.ships[place.ship]
        if newcomers_only and design_of(world, ship).start.arrives != world.fight.round_number:
            continue
        if is_fighting(ship) and (place.hand == NOBODY or is_aboard(ship, place.hand)):
            world.fight.initiative[position] = _roll(world, ship, place.hand)
    _sort(world)


@rare
def draw_order(world: World) -> None:
    """Shuffles those who have had their turns, and spreads all over the counts that a newcomer might roll."""
    fight, count = world.fight, world.count.places
    for position in range(1, fight.next_place):
        other = randrange(fight.rng, position + 1)
        fight.order[position], fight.order[other] = fight.order[other], fight.order[position]
    for position in range(count):
        fight.initiative[fight.order[position]] = (2 + 20 * (count - position) // (count + 1)) * TIES - position


@leaf
def _roll(world: World, ship: Ship, hand: int) -> int:
    who, edge = _roller(world, ship) if hand == NOBODY else hand, 0
    if who != NOBODY:
        bonus = crew_of(world, ship, who).initiative
    else:
        bonus = design_of(world, ship).dex_mod if is_creature(world, ship) else 0
    if ship.effects.lookout != NOBODY:
        bonus += crew_of(world, ship, who).perception * (-1 if ship.effects.hangs_back else 1)
        edge = edge_of(is_pushed(world, ship), False)
    roll = roll_d20(world, ship.dice.initiative, edge)
    total = roll + bonus + use_morale(world, ship, who)
    if world.counts_luck and hand == NOBODY:
        add_luck(world, ship, Luck.INITIATIVE, roll - _MEAN_D20 - edge * _EDGE)
    tiebreak = randrange(ship.dice.initiative, TIES)
    log_values(world.log, Event.INITIATIVE, ship.index, who, NOBODY, (total, bonus, edge))
    return total * TIES + tiebreak


@leaf
def _roller(world: World, ship: Ship) -> int:
    """Returns the hand who rolls a ship's initiative, or NOBODY for a creature."""
    if not world.rules.station:
        return ship.crew.controller
    return ship.crew.captain if ship.effects.lookout == NOBODY else ship.effects.lookout


@leaf
def _sort(world: World) -> None:
    """Sorts the turns, highest initiative first. It is a Shell sort, since independent hands may come in thousands."""
    order, initiative, count = world.fight.order, world.fight.initiative, world.count.places
    if count == 2:
        order[0] = int(initiative[1] > initiative[0])
        order[1] = 1 - order[0]
        return
    for position in range(count):
        order[position] = position
    gap = count
    while gap > 1:
        gap = gap // 3 + 1 if gap > 3 else 1
        for position in range(gap, count):
            moving, at = order[position], position
            while at >= gap and initiative[order[at - gap]] < initiative[moving]:
                order[at] = order[at - gap]
                at -= gap
            order[at] = moving
