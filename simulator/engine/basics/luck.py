"""Counts each side's luck, for captains who learn."""

from simulator.core.compiled_rules import chance_of_at_least
from simulator.core.jit.kernels import leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.luck import LUCKS, Luck
from simulator.engine.state.fight import Ship
from simulator.engine.state.fixed import Battery
from simulator.engine.state.log import Check
from simulator.engine.state.world import World, crew_of, design_of


@leaf
def clear_luck(world: World) -> None:
    for side in range(world.count.sides if world.counts_luck else 0):
        for kind in range(LUCKS):
            world.observation.luck[side, kind] = 0


@leaf
def add_luck(world: World, ship: Ship, kind: Luck, amount: float) -> None:
    world.observation.luck[ship.side, kind.value] += amount


@rare
def count_attack(
    world: World, victim: Ship, kind: Luck, usual: float, critical: float, needed: int, edge: int, damage: int
) -> None:
    """Counts an attack's `damage` against its mean. A hit does `usual` on average, and a 20 adds `critical`."""
    mean = chance_of_at_least(min(max(needed, 2), 20), edge) * usual
    mean += chance_of_at_least(20, edge) * critical * world.rules.critical_hits
    add_luck(world, victim, kind, mean - damage)


@rare
def count_shot(
    world: World, ship: Ship, gunner: int, battery: Battery, target: Ship, needed: int, edge: int, rolled: int
) -> None:
    """Counts a shot by what was `rolled` for it, before any effect or threshold."""
    dice, flat = battery.damage.average * battery.point, battery.damage.bonus * battery.point
    if gunner != NOBODY:
        extra = crew_of(world, ship, gunner).gunner_damage
        dice, flat = dice + extra.average, flat + extra.bonus
    count_attack(world, target, Luck.HULL, dice + flat, dice, needed, edge, rolled)


@rare
def count_check(world: World, ship: Ship, which: Check, needed: int, edge: int, passed: bool) -> None:
    surprise = passed - chance_of_at_least(needed, edge)
    if which == Check.CARPENTER:
        dice = world.rules.repair_dice
        mended = max(dice.average + dice.bonus + design_of(world, ship).con_mod, 0) * world.rules.ship_point
        add_luck(world, ship, Luck.HULL, surprise * min(mended, design_of(world, ship).hull - ship.hull))
    elif which == Check.TURN or which == Check.HELM or which == Check.RIGGER:
        add_luck(world, ship, Luck.SAILING, surprise)
