"""Spends a hand's uses, slots and bonus action (P10, P11)."""

from simulator.core import limits
from simulator.core.jit.kernels import kernel, leaf
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.observation import BOONS, HEALS, REACTIONS, Spending
from simulator.engine.state.fight import SLOTS, Ship
from simulator.engine.state.fixed import UNLIMITED, Cost
from simulator.engine.state.world import World, crew_of, design_of


@kernel
def cost_of(world: World, ship: Ship, who: int, skill: int) -> Cost:
    """Returns the cost of one of a hand's skills, which are numbered through all kinds from `ATTACKS` on."""
    design, crew = design_of(world, ship), crew_of(world, ship, who)
    if skill < HEALS:
        return design.attacks[crew.attacks[skill]].cost
    if skill < BOONS:
        return design.heals[crew.heals[skill - HEALS]].cost
    if skill < REACTIONS:
        return design.boons[crew.boons[skill - BOONS]].cost
    return design.reactions[crew.reactions[skill - REACTIONS]].cost


@leaf
def lowest_slot(world: World, ship: Ship, who: int, level: int) -> int:
    """Returns the lowest slot that is left for a spell of this level, counted from 0; or NOBODY."""
    for slot in range(level - 1, limits.SPELL_LEVELS):
        if ship.crew.hands[who].spent[SLOTS + slot] < crew_of(world, ship, who).slots[slot]:
            return slot
    return NOBODY


@kernel
def has_left(world: World, ship: Ship, who: int, skill: int) -> bool:
    cost = cost_of(world, ship, who, skill)
    has_slot = cost.level == 0 or lowest_slot(world, ship, who, cost.level) != NOBODY
    return has_slot and ship.crew.hands[who].spent[skill] < cost.uses


@kernel
def may_use(world: World, ship: Ship, who: int, skill: int) -> bool:
    """Returns whether a hand can pay for a skill with the kind of action that is being spent."""
    hand, cost = ship.crew.hands[who], cost_of(world, ship, who, skill)
    is_second_spell = cost.level > 0 and hand.cast_in == world.fight.clock.turns and (cost.is_bonus or hand.was_quick)
    fits = cost.is_bonus == (world.fight.turn.spending == Spending.BONUS_ACTION)
    return fits and not is_second_spell and has_left(world, ship, who, skill)


@kernel
def spend(world: World, ship: Ship, who: int, skill: int) -> int:
    """Pays for a skill, and returns the level of the slot that it took, or 0."""
    hand, cost = ship.crew.hands[who], cost_of(world, ship, who, skill)
    ship.crew.disturbed = True
    hand.spent[skill] += int(cost.uses < UNLIMITED)
    if cost.level == 0:
        return 0
    if skill < REACTIONS:
        hand.cast_in, hand.was_quick = world.fight.clock.turns, cost.is_bonus
    slot = lowest_slot(world, ship, who, cost.level)
    hand.spent[SLOTS + slot] += 1
    return slot + 1
