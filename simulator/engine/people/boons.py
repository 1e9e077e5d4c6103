"""Casts a boon on those of the caster's deck who will roll most (P12)."""

from simulator.core import limits
from simulator.core.jit.kernels import kernel, rare
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.observation import BOONS
from simulator.engine.basics.boons import boon_of, end_boon, has_boon
from simulator.engine.basics.hands import list_people, listed_person
from simulator.engine.basics.spending import may_use, spend
from simulator.engine.state.fight import Ship
from simulator.engine.state.log import Cause, Event, log_values
from simulator.engine.state.world import World, crew_of


@rare
def may_bestow(world: World, ship: Ship, who: int, skill: int) -> bool:
    if not (0 <= skill < crew_of(world, ship, who).boon_count and may_use(world, ship, who, BOONS + skill)):
        return False
    return ship.crew.hands[who].boon != NOBODY or _next_in_line(world, ship, who)[1] != NOBODY


@rare
def bestow(world: World, ship: Ship, who: int, skill: int) -> None:
    hand, boon = ship.crew.hands[who], boon_of(world, ship, who, skill)
    slot = spend(world, ship, who, BOONS + skill)
    log_values(world.log, Event.BOON, ship.index, who, hand.deck, (skill, slot))
    if hand.boon != NOBODY:
        end_boon(world, ship, who, Cause.ANOTHER)
    hand.boon, hand.boon_rounds = skill, boon.rounds
    for _ in range(boon.targets):
        index, other = _next_in_line(world, ship, who)
        if other == NOBODY:
            return
        owner = world.fight.ships[index]
        owner.crew.hands[other].boon_from, owner.crew.disturbed = ship.index * limits.HANDS + who, True
        log_values(world.log, Event.BOON_ON, ship.index, who, index, (skill, other))


@kernel
def _next_in_line(world: World, ship: Ship, caster: int) -> tuple[int, int]:
    """Returns the ship and hand of the friend on the caster's deck who has no boon, and most use for one; or NOBODY."""
    found, most = (NOBODY, NOBODY), 0
    for position in range(list_people(world, ship.crew.hands[caster].deck, ship.side, True)):
        index, who = listed_person(world, position)
        owner = world.fight.ships[index]
        mans_no_gun = who == owner.crew.captain and not world.rules.captain_works
        merit = 2 * crew_of(world, owner, who).boon_rank - 3 * mans_no_gun
        if not has_boon(world, owner, who) and (found[1] == NOBODY or merit > most):
            found, most = (index, who), merit
    return found
