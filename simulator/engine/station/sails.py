"""Points of sail, the helm, the rigger and the anchor (S2 to S4, S6)."""

from simulator.core.jit.kernels import leaf
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.observation import Offer
from simulator.engine.basics.in_effect import speed_of, turn_limit_of
from simulator.engine.basics.rolls import station_check
from simulator.engine.state.fight import Ship
from simulator.engine.state.log import Check, Event, log_values
from simulator.engine.state.world import World, crew_of


@leaf
def off_the_wind(heading: int, wind: int) -> int:
    """Hex faces between the bow and the wind: 0 is in irons, 1 is close to the wind."""
    apart = abs(heading - wind)
    return min(apart, 6 - apart)


@leaf
def allowance(speed: int, off_wind: int, weighed: bool, rigged: bool, rigger_before_wind: bool) -> int:
    """The most hexes that a ship may move."""
    if off_wind == 0 or speed == 0:
        return 0
    hexes = speed + int(rigged and rigger_before_wind)
    if off_wind == 1 or weighed:
        hexes = max(hexes // 2, 1)
    return hexes + int(rigged and not rigger_before_wind)


@leaf
def spaces_on_offer(hexes: int) -> int:
    """A bit for each of 1 up to `hexes`; with no allowance, a bit for staying."""
    return (2 << hexes) - 2 if hexes > 0 else 1


@leaf
def offer_moves(world: World, ship: Ship, offer: Offer) -> None:
    turn, off_wind = world.fight.turn, off_the_wind(ship.heading, world.fight.wind)
    ship.tally.turns_in_irons += int(off_wind == 0 and not ship.anchored)
    if turn.steered and not ship.anchored:
        hexes = allowance(speed_of(world, ship), off_wind, turn.weighed, turn.rigged, world.rules.rigger_before_wind)
        offer.spaces = spaces_on_offer(hexes)
        offer.turn_limit = turn_limit_of(world, ship)
        offer.code = hexes


@leaf
def try_for_extra_rotation(world: World, ship: Ship, helmsman: int) -> None:
    """A ship that cannot leave its hex has no use for a third rotation, so its helmsman does not roll."""
    if not ship.anchored and ship.heading != world.fight.wind and speed_of(world, ship) > 0:
        bonus = crew_of(world, ship, helmsman).water_vehicles
        world.fight.turn.extra_rotation = station_check(world, ship, helmsman, Check.HELM, ship.dice.sailing, bonus)


@leaf
def trim_sails(world: World, ship: Ship, rigger: int) -> None:
    world.fight.turn.rigger_tried = True
    bonus = crew_of(world, ship, rigger).rigging
    world.fight.turn.rigged = station_check(world, ship, rigger, Check.RIGGER, ship.dice.sailing, bonus)


@leaf
def work_winch(world: World, ship: Ship, who: int) -> None:
    world.fight.turn.winch_used = True
    world.fight.turn.weighed = ship.anchored
    ship.anchored = not ship.anchored
    log_values(world.log, Event.ANCHOR, ship.index, who, NOBODY, (int(ship.anchored),))
