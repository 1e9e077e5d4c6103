"""Points of sail, the helm, the rigger and the anchor (S2 to S4, S6)."""

from simulator.core.jit.kernels import NOBODY, leaf
from simulator.core.protocol.observation import Offer
from simulator.engine.basics.hands import crew_of
from simulator.engine.basics.rolls import station_check
from simulator.engine.state.log import Check, Event, log_values
from simulator.engine.state.world import Ship, World

ROTATIONS = 2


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
    turn, off_wind = world.turn, off_the_wind(ship.heading, world.wind)
    ship.tally.turns_in_irons += int(off_wind == 0 and not ship.anchored)
    if turn.steered and not ship.anchored:
        hexes = allowance(ship.design.speed, off_wind, turn.weighed, turn.rigged, world.rules.rigger_before_wind)
        offer.spaces = spaces_on_offer(hexes)
        offer.turn_limit = ROTATIONS + int(turn.extra_rotation)
        offer.code = hexes


@leaf
def try_for_extra_rotation(world: World, ship: Ship, helmsman: int) -> None:
    """A ship that cannot leave its hex has no use for a third rotation, so its helmsman does not roll."""
    if not ship.anchored and ship.heading != world.wind and ship.design.speed > 0:
        bonus = crew_of(ship, helmsman).water_vehicles
        world.turn.extra_rotation = station_check(world, ship, helmsman, Check.HELM, ship.luck.sailing, bonus)


@leaf
def trim_sails(world: World, ship: Ship, rigger: int) -> None:
    world.turn.rigger_tried = True
    bonus = crew_of(ship, rigger).rigging
    world.turn.rigged = station_check(world, ship, rigger, Check.RIGGER, ship.luck.sailing, bonus)


@leaf
def work_winch(world: World, ship: Ship, who: int) -> None:
    world.turn.winch_used = True
    world.turn.weighed = ship.anchored
    ship.anchored = not ship.anchored
    log_values(world.log, Event.ANCHOR, ship.index, who, NOBODY, (int(ship.anchored),))
