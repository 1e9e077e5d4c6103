"""Barriers and winds, which last for rounds (M12, M13)."""

from simulator.core.jit.kernels import kernel, leaf
from simulator.core.jit.records import NOBODY
from simulator.engine.basics.hands import is_aboard, is_standing
from simulator.engine.state.fight import Effect, Ship
from simulator.engine.state.log import Event, log_values
from simulator.engine.state.status import is_afloat
from simulator.engine.state.world import World, design_of


@leaf
def wind_magic(ship: Ship) -> int:
    """1 under a fair wind, -1 under a foul one; the two cancel."""
    return int(ship.effects.fair_wind.rounds > 0) - int(ship.effects.foul_wind.rounds > 0)


@leaf
def begin_effect(world: World, effect: Effect, owner: Ship, caster: int, technique: int) -> None:
    effect.rounds = design_of(world, owner).techniques[technique].rounds
    effect.owner = owner.index
    effect.caster = caster
    effect.technique = technique


@kernel
def count_down_effects(world: World, owner: int, caster: int) -> None:
    """As a caster's turn starts. NOBODY stands for all of the owner's hands who are aboard."""
    for index in range(world.count.ships):
        ship = world.fight.ships[index]
        for effect in (ship.effects.barrier, ship.effects.fair_wind, ship.effects.foul_wind):
            if effect.rounds == 0 or effect.owner != owner:
                continue
            if effect.caster == caster or (caster == NOBODY and is_aboard(world.fight.ships[owner], effect.caster)):
                effect.rounds -= 1
                if effect.rounds == 0:
                    _end(world, ship, effect)


@kernel
def end_lost_effects(world: World) -> None:
    """An effect ends when its caster falls or its ship leaves the sea."""
    for index in range(world.count.ships):
        ship = world.fight.ships[index]
        for effect in (ship.effects.barrier, ship.effects.fair_wind, ship.effects.foul_wind):
            if effect.rounds == 0:
                continue
            if not is_afloat(ship) or not is_standing(world, world.fight.ships[effect.owner], effect.caster):
                _end(world, ship, effect)


@leaf
def _end(world: World, ship: Ship, effect: Effect) -> None:
    effect.rounds = 0
    log_values(world.log, Event.EFFECT_ENDS, effect.owner, effect.caster, ship.index, (effect.technique,))
