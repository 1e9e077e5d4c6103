"""Where a captain keeps its choice, for when the same pose comes again."""

from strategies.bridge import Bridge, distance_to, has_moved, offset_to
from strategies.chart import Move
from strategies.compiled import NOBODY, kernel, leaf
from strategies.hazards import reach_of
from strategies.limits import MOST_TURNS, SPEED
from strategies.lots import slot_for
from strategies.lowering import prefetch
from strategies.notes import MEMO_BITS, MOST_PRESSURE, UNKEPT, Mind
from strategies.plans import KEYED, POSES, Plan
from strategies.sea import steps, turned
from strategies.views import second_enemy, sheet_for

PROBES = 8
USUAL = 2047  # in place of an offer's code


@leaf
def memo_key(bridge: Bridge, lengths: int, code: int, limit: int, edge: int) -> int:
    """All that a choice depends on, where that is one enemy nearby; otherwise 0. At the limits it takes 63 bits."""
    return _with_offer(_pose_key(bridge, lengths), code, limit, edge)


@leaf
def memo_for(bridge: Bridge, key: int) -> int:
    """The memo that holds a key, or a blank one near its place. Failing both, one is written over."""
    if key == 0:
        return UNKEPT
    first = slot_for(key, MEMO_BITS)
    for probe in range(PROBES):
        held = bridge.notes.memos[first ^ probe].key
        if held == key or held == 0:
            return first ^ probe
    return first ^ (PROBES - 1)


@leaf
def is_crowded(bridge: Bridge) -> bool:
    return bridge.chart.combatants > 2 or bridge.outlook.rock_count > 0


@kernel
def _has_company(bridge: Bridge, lengths: int) -> bool:
    """Whether anything but the quarry is near enough to matter."""
    outlook, reach = bridge.outlook, reach_of(lengths)
    for other in range(bridge.chart.combatants):
        near = outlook.sightings[other].afloat and distance_to(bridge, other) <= reach + 1
        if near and other != bridge.me and other != bridge.quarry:
            return True
    for index in range(outlook.rock_count):
        if steps(bridge.sea, outlook.rocks[index].x - bridge.ship.x, outlook.rocks[index].y - bridge.ship.y) <= reach:
            return True
    return second_enemy(bridge) != NOBODY


@leaf
def _pose_key(bridge: Bridge, lengths: int) -> int:
    ship, enemy, (dx, dy) = bridge.ship, bridge.enemy, offset_to(bridge, bridge.quarry)
    if not enemy.fighting or (is_crowded(bridge) and _has_company(bridge, lengths)):
        return 0
    stance = _stance_key(bridge.plan, bridge.mind, sheet_for(bridge, bridge.quarry))
    return _key_of(bridge, stance, dx, dy, ship.heading, ship.way, enemy.heading, enemy.way)


@leaf
def _stance_key(plan: Plan, mind: Mind, sheet: int) -> int:
    return ((plan.number + 1) * (MOST_PRESSURE + 1) + mind.pressure) * 2 + sheet


@leaf
def _key_of(
    bridge: Bridge, stance: int, dx: int, dy: int, heading: int, way: int, their_heading: int, their_way: int
) -> int:
    pose = bridge.plans.pose_numbers[bridge.outlook.wind, their_heading]
    place = dx * pose.per_x + dy * pose.per_y + pose.by_heading[heading]
    key = ((stance * POSES + place) * (SPEED + 1) + way) * (SPEED + 1) + their_way
    return key if max(abs(dx), abs(dy)) < KEYED else 0


@leaf
def _with_offer(key: int, code: int, limit: int, edge: int) -> int:
    return ((key * (USUAL + 1) + code) * (MOST_TURNS + 1) + limit) * 3 + edge + 1 if key else 0


@leaf
def expect_reply(bridge: Bridge, move: Move) -> None:
    """Has the memo that the quarry will want after this move fetched meanwhile. It only saves time."""
    ship, enemy, (dx, dy) = bridge.ship, bridge.enemy, offset_to(bridge, bridge.quarry)
    mind, heading = bridge.notes.minds[bridge.quarry], turned(bridge.sea, ship.heading, move.end.swing)
    plan, we_have_moved = (
        bridge.plans.plans[bridge.quarry, bridge.me, mind.phase],
        bridge.chart.reshuffled and not has_moved(bridge, enemy),
    )
    dx, dy, way = dx - move.end.dx[ship.heading], dy - move.end.dy[ship.heading], bridge.vessel.way_after[move.spaces]
    key = _key_of(bridge, _stance_key(plan, mind, int(we_have_moved)), -dx, -dy, enemy.heading, enemy.way, heading, way)
    _prefetch_usual(bridge, key, bridge.chart.vessels[bridge.quarry].turn_limit)
    if bridge.chart.reshuffled & has_moved(bridge, enemy):
        key = _key_of(bridge, _stance_key(bridge.plan, bridge.mind, 0), dx, dy, heading, way, enemy.heading, enemy.way)
        _prefetch_usual(bridge, key, bridge.vessel.turn_limit)


@leaf
def _prefetch_usual(bridge: Bridge, key: int, limit: int) -> None:
    prefetch(bridge.notes.memos[slot_for(_with_offer(key, USUAL, limit, 0), MEMO_BITS)])
