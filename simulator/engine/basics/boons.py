"""Adds a boon's dice to a roll, and ends a boon (P12)."""

from simulator.core import limits
from simulator.core.jit.kernels import kernel, leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.engine.basics.hands import is_standing
from simulator.engine.basics.rolls import check, roll_dice
from simulator.engine.state.fight import Ship
from simulator.engine.state.fixed import Boon
from simulator.engine.state.log import Cause, Check, Event, Purpose, log_values
from simulator.engine.state.world import World, crew_of, design_of

CONSTITUTION = 2  # among the abilities
CONCENTRATION_DC = 10


@leaf
def boon_of(world: World, ship: Ship, who: int, skill: int) -> Boon:
    return design_of(world, ship).boons[crew_of(world, ship, who).boons[skill]]


@leaf
def has_boon(world: World, ship: Ship, who: int) -> bool:
    """Returns whether a hand is under a boon. It lapses unannounced if its caster is taken or goes into the sea."""
    caster = ship.crew.hands[who].boon_from
    return caster != NOBODY and is_standing(world, world.fight.ships[caster // limits.HANDS], caster % limits.HANDS)


@kernel
def roll_boon(world: World, ship: Ship, who: int) -> int:
    """Returns what a boon adds to a hand's attack roll or save."""
    if who == NOBODY or not has_boon(world, ship, who):
        return 0
    owner = world.fight.ships[ship.crew.hands[who].boon_from // limits.HANDS]
    caster = ship.crew.hands[who].boon_from % limits.HANDS
    dice = boon_of(world, owner, caster, owner.crew.hands[caster].boon).dice
    return roll_dice(world, ship.dice.morale, dice, 1, Purpose.BOON) + dice.bonus


@kernel
def saves(world: World, ship: Ship, who: int, which: Check, ability: int, dc: int) -> bool:
    bonus = crew_of(world, ship, who).saves[ability] + roll_boon(world, ship, who)
    return check(world, ship, who, which, ship.dice.people, bonus, dc, 0)


@rare
def end_boon(world: World, owner: Ship, caster: int, cause: Cause) -> None:
    log_values(world.log, Event.BOON_ENDS, owner.index, caster, NOBODY, (owner.crew.hands[caster].boon, cause.value))
    owner.crew.hands[caster].boon = NOBODY
    for index in range(world.count.ships):
        for who in range(world.fixed.designs[index].hand_count):
            if world.fight.ships[index].crew.hands[who].boon_from == owner.index * limits.HANDS + caster:
                world.fight.ships[index].crew.hands[who].boon_from = NOBODY


@rare
def keep_concentrating(world: World, owner: Ship, caster: int, damage: int) -> None:
    if not saves(world, owner, caster, Check.CONCENTRATION, CONSTITUTION, max(CONCENTRATION_DC, damage // 2)):
        end_boon(world, owner, caster, Cause.CONCENTRATION)
