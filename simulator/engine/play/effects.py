"""Applies effects at the start of a turn, and shows them to the captains."""

from simulator.core.conditions import On
from simulator.core.jit.kernels import rare
from simulator.core.protocol.effects import MARKS_SHOWN
from simulator.engine.basics.effects import count_down_effects, review_standing_effects, row_of
from simulator.engine.basics.ending import is_over
from simulator.engine.basics.hands import is_aboard
from simulator.engine.basics.in_effect import speed_of
from simulator.engine.damage.fire import burn
from simulator.engine.state.fight import Ship
from simulator.engine.state.status import is_fighting
from simulator.engine.state.world import World, design_of


@rare
def outlasts_effects(world: World, ship: Ship) -> bool:
    """Applies a ship's effects and fires as its turn starts. Returns whether it is still in the fight."""
    count_down_effects(world, ship)
    burn(world, ship)
    if is_over(world) or not is_fighting(ship):
        return False
    review_standing_effects(world, ship, 0)
    ship.momentum = min(ship.momentum, speed_of(world, ship))
    return True


@rare
def show_effects(world: World, ship: Ship) -> None:
    sighting, suffered = world.observation.sightings[ship.index], world.observation.suffered[ship.index]
    sighting.speed, sighting.anchored, sighting.mending = speed_of(world, ship), ship.anchored, 1.0
    suffered.count, suffered.hit_points, suffered.burn, suffered.burn_to_come = 0, 0, 0.0, 0.0
    for who in range(design_of(world, ship).hand_count):
        suffered.hit_points += ship.crew.hands[who].hp * is_aboard(ship, who)
    for mark in range(MARKS_SHOWN):
        suffered.turns[mark] = 0
    for place in range(ship.effects.held_count):
        row, turns = row_of(world, ship.held[place]), ship.held[place].turns
        suffered.turns[row.mark % MARKS_SHOWN] = min(turns + 1, 127)
        suffered.count += int(row.on == On.HIT)
        sighting.mending *= row.mending
        suffered.burn += row.mean_burn * (turns > 0)
        suffered.burn_to_come += row.mean_burn * turns
