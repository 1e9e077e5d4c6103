"""Keeps a share of a voyage's spells and uses for the fights to come, unless this one is going badly.

This is good sense and no rule. What is kept back is hidden from the captain, so that all captains keep it alike.
"""

from simulator.core.jit.kernels import kernel, leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.engine.basics.spending import cost_of, lowest_slot
from simulator.engine.damage.death_saves import can_rise
from simulator.engine.state.fight import SLOTS, Ship
from simulator.engine.state.fixed import UNLIMITED
from simulator.engine.state.status import is_fighting
from simulator.engine.state.world import World, crew_of, design_of


@leaf
def kept_of(world: World, ship: Ship, whole: int, renews_soon: bool) -> int:
    """Returns how many of a `whole` stock are not to be spent now."""
    return _kept_of(world, ship, whole, renews_soon) if world.on_a_voyage else 0


@rare
def _kept_of(world: World, ship: Ship, whole: int, renews_soon: bool) -> int:
    voyage = world.voyage
    kept = int(whole * (voyage.keeps_short if renews_soon else voyage.keeps_long) + 0.49)
    return kept if kept > 0 and ship.side == voyage.side and not _is_going_badly(world, ship) else 0


@kernel
def is_kept_back(world: World, ship: Ship, who: int, skill: int) -> bool:
    """Returns whether the use or the slot that a skill would take is being kept. It must have one left."""
    hand, crew, cost = ship.crew.hands[who], crew_of(world, ship, who), cost_of(world, ship, who, skill)
    if not world.on_a_voyage or 2 * hand.hp < crew.hp:
        return False
    if cost.uses < UNLIMITED and cost.uses - hand.spent[skill] <= kept_of(world, ship, cost.uses, cost.renews_soon):
        return True
    slot = lowest_slot(world, ship, who, cost.level) if cost.level > 0 else NOBODY
    return slot != NOBODY and (
        crew.slots[slot] - hand.spent[SLOTS + slot] <= kept_of(world, ship, crew.slots[slot], crew.slots_renew_soon)
    )


@leaf
def _is_going_badly(world: World, ship: Ship) -> bool:
    """Returns whether boarders outnumber her crew, a player is down, or her side is behind with under half its hull."""
    ours = our_full = theirs = their_full = boarders = 0
    for index in range(world.count.ships):
        other = world.fight.ships[index]
        left, full = other.hull * is_fighting(other), design_of(world, other).hull
        if other.side == ship.side:
            ours, our_full = ours + left, our_full + full * is_fighting(other)
        else:
            boarders += other.crew.on_deck[ship.index]
            theirs, their_full = theirs + left, their_full + full
    for number in range(world.count.players):
        owner = world.fight.ships[world.fixed.players[number].ship]
        if owner.side == ship.side and can_rise(world, owner.crew.hands[world.fixed.players[number].hand]):
            return True
    is_behind = 2 * ours < our_full and ours / our_full < theirs / their_full
    return is_behind or boarders > ship.crew.on_deck[ship.index]
