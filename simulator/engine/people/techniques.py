"""Casting on a ship: infused shots, barriers and wind magic (M11 to M13)."""

from simulator.core.jit.kernels import kernel, leaf
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.orders import Order
from simulator.core.protocol.summary import SpellKind
from simulator.engine.basics.effects import begin_effect
from simulator.engine.basics.ending import are_enemies
from simulator.engine.people.melee import feet_between
from simulator.engine.state.fight import Ship
from simulator.engine.state.fixed import Battery
from simulator.engine.state.log import Event, log_values
from simulator.engine.state.world import World, crew_of, design_of, has_battery, is_creature


@leaf
def plain_gun(ship: Ship, battery: Battery) -> int:
    """Of a battery's guns that hold no infusion, the one that is loaded soonest; or NOBODY."""
    found = NOBODY
    for gun in range(battery.first_gun, battery.first_gun + battery.guns):
        if ship.guns.each[gun].infusion == NOBODY and (
            found == NOBODY or ship.guns.each[gun].loaded_in < ship.guns.each[found].loaded_in
        ):
            found = gun
    return found


@kernel
def cast(world: World, ship: Ship, who: int, order: Order) -> bool:
    """Returns whether the rules allow it. A caster works on their own ship from its deck; like effects do not stack."""
    design = design_of(world, ship)
    hand, crew = ship.crew.hands[who], crew_of(world, ship, who)
    if not 0 <= order.skill < crew.technique_count:
        return False
    index = crew.techniques[order.skill]
    technique, target, gun = design.techniques[index], world.fight.ships[order.target], NOBODY
    at_home = hand.deck == ship.index and target.index == ship.index
    if hand.energy < technique.cost:
        return False
    if technique.kind == SpellKind.INFUSE:
        if at_home and has_battery(world, ship, order.battery):
            gun = plain_gun(ship, design.batteries[order.battery])
        if gun == NOBODY:
            return False
        ship.guns.each[gun].infusion = index
    else:
        if technique.kind == SpellKind.BARRIER:
            effect, allowed = ship.effects.barrier, at_home and technique.covers_ship
        elif at_home:
            effect, allowed = ship.effects.fair_wind, True
        else:
            in_range = (
                technique.feet > 0 and feet_between(world, world.fight.ships[hand.deck], target) <= technique.feet
            )
            effect = target.effects.foul_wind
            allowed = in_range and are_enemies(ship, target) and not is_creature(world, target)
        if not allowed or effect.rounds > 0:
            return False
        begin_effect(world, effect, ship, who, index)
    hand.energy -= technique.cost
    ship.crew.disturbed = True
    log_values(world.log, Event.TECHNIQUE, ship.index, who, target.index, (index, gun, hand.energy))
    return True
