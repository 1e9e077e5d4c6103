"""Momentum, turning, coasting and extra feet (M3 to M5, M8, M9, M13)."""

from simulator.core.jit.kernels import leaf
from simulator.core.limits import MOST_TURNS
from simulator.core.protocol.observation import Offer
from simulator.core.protocol.summary import AHEAD, Move
from simulator.engine.basics.effects import wind_magic
from simulator.engine.basics.hands import crew_of
from simulator.engine.basics.rolls import check
from simulator.engine.damage.hull import is_crippled
from simulator.engine.sailing.course import lay_straight
from simulator.engine.state.log import Cause, Check
from simulator.engine.state.world import Ship, Status, World

FEET_A_SPACE = 50
WIND_FEET = 15


@leaf
def turning_dc(turns: int) -> int:
    """Degrees / 10, rounded up."""
    return (45 * turns + 9) // 10


@leaf
def spaces_on_offer(momentum: int, speed: int, extra: int) -> int:
    """A bit each for keeping, halving and doubling the momentum."""
    doubled = min(max(2 * momentum, 1), speed)
    return (1 << max(momentum + extra, 0)) | (1 << max(momentum // 2 + extra, 0)) | (1 << max(doubled + extra, 0))


@leaf
def _extra_spaces(world: World, ship: Ship) -> int:
    """Each whole 50 ft in the running balance adds or removes a space; the rest is carried."""
    in_spaces = world.rules.full_speed_in_spaces
    ship.feet += WIND_FEET * wind_magic(ship) + (0 if in_spaces else ship.surge)
    whole = abs(ship.feet) // FEET_A_SPACE * (1 if ship.feet > 0 else -1)
    ship.feet -= whole * FEET_A_SPACE
    return whole + (ship.surge if in_spaces else 0)


@leaf
def offer_moves(world: World, ship: Ship, offer: Offer) -> None:
    if is_crippled(ship):
        return
    extra = world.turn.extra_spaces = _extra_spaces(world, ship) if ship.design.speed > 0 else 0
    if world.turn.steered:
        wind = wind_magic(ship)
        offer.spaces = spaces_on_offer(ship.momentum, ship.design.speed, extra)
        offer.turn_limit = MOST_TURNS if wind > 0 else 0 if wind < 0 else ship.design.turn_limit
        offer.edge = wind
        offer.code = 64 * ship.momentum + extra + 1


@leaf
def turns_made(world: World, ship: Ship, move: Move) -> int:
    """One check for the whole move. Failing it drops the later half of the turns."""
    if move.turns == 0:
        return 0
    who, dc = world.turn.helmsman, turning_dc(move.turns)
    bonus = crew_of(ship, who).water_vehicles + ship.design.maneuverability
    passed = check(world, ship, who, Check.TURN, ship.luck.sailing, bonus, dc, wind_magic(ship))
    return move.turns if passed else move.turns // 2


@leaf
def coasting(momentum: int) -> int:
    return 3 * momentum // 4


@leaf
def lay_coast(world: World, ship: Ship) -> Cause:
    lay_straight(world, AHEAD, max(coasting(ship.momentum) + world.turn.extra_spaces, 0))
    return Cause.COAST


@leaf
def keep_momentum(world: World, ship: Ship) -> None:
    """Momentum is the spaces really moved."""
    stopped = is_crippled(ship) or ship.status != Status.FIGHTING
    ship.momentum = 0 if stopped else min(world.course.run, ship.design.speed)
