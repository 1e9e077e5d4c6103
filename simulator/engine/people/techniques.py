"""Casts techniques on a ship: infused shots, barriers and wind magic (M11 to M13, P8)."""

from simulator.core.jit.kernels import leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.orders import Order
from simulator.core.protocol.summary import SpellKind
from simulator.engine.basics.castings import begin_casting
from simulator.engine.basics.ending import are_enemies
from simulator.engine.people.melee import feet_between
from simulator.engine.state.fight import Casting, Ship
from simulator.engine.state.fixed import Battery, Technique
from simulator.engine.state.log import Event, log_values
from simulator.engine.state.world import World, crew_of, design_of, has_battery, is_creature


@leaf
def plain_gun(world: World, ship: Ship, battery: Battery) -> int:
    """Returns the battery's gun that is loaded soonest, of those that hold no infusion; or NOBODY."""
    found, soonest = NOBODY, 0
    for gun in range(battery.first_gun, battery.first_gun + battery.guns):
        loaded_in = max(ship.guns.each[gun].loaded_in, world.fight.round_number)
        if ship.guns.each[gun].infusion == NOBODY and (found == NOBODY or loaded_in < soonest):
            found, soonest = gun, loaded_in
    return found


@rare
def may_cast(world: World, ship: Ship, who: int, order: Order) -> bool:
    """Returns whether a hand may cast as ordered: on their own ship only from its deck. Like effects do not stack."""
    design, hand, crew = design_of(world, ship), ship.crew.hands[who], crew_of(world, ship, who)
    if not 0 <= order.skill < crew.technique_count or not (world.rules.station or crew.independent):
        return False
    technique, target = design.techniques[crew.techniques[order.skill]], world.fight.ships[order.target]
    at_home = hand.deck == ship.index and target.index == ship.index
    if hand.energy < technique.cost:
        return False
    if technique.kind == SpellKind.INFUSE:
        has_gun = at_home and has_battery(world, ship, order.battery)
        return has_gun and plain_gun(world, ship, design.batteries[order.battery]) != NOBODY
    if casting_on(target, ship, technique).rounds > 0:
        return False
    if technique.kind == SpellKind.BARRIER or at_home:
        return at_home and (technique.kind == SpellKind.WIND or technique.covers_ship)
    in_range = technique.feet > 0 and feet_between(world, world.fight.ships[hand.deck], target) <= technique.feet
    return in_range and are_enemies(ship, target) and not is_creature(world, target)


@rare
def cast(world: World, ship: Ship, who: int, order: Order) -> None:
    design, hand, index = (
        design_of(world, ship),
        ship.crew.hands[who],
        crew_of(world, ship, who).techniques[order.skill],
    )
    technique, target, gun = design.techniques[index], world.fight.ships[order.target], NOBODY
    if technique.kind == SpellKind.INFUSE:
        gun = plain_gun(world, ship, design.batteries[order.battery])
        ship.guns.each[gun].infusion = index
    else:
        begin_casting(world, target, casting_on(target, ship, technique), ship, who, index)
    hand.energy -= technique.cost
    ship.crew.disturbed = True
    log_values(world.log, Event.TECHNIQUE, ship.index, who, target.index, (index, gun, hand.energy))


@leaf
def casting_on(target: Ship, owner: Ship, technique: Technique) -> Casting:
    if technique.kind == SpellKind.BARRIER:
        return target.effects.barrier
    return target.effects.fair_wind if target.index == owner.index else target.effects.foul_wind
