"""Picks a ship's move, and remembers the pick for when the same pose comes again."""

from strategies.appraisal import ANY, NO_MOVE, search, walk
from strategies.bridge import Bridge, distance_to, has_moved, offset_to
from strategies.chart import END, Move
from strategies.compiled import NOBODY, kernel, leaf
from strategies.gunfire import take_vantage
from strategies.hazards import map_hazards
from strategies.lots import slot_for
from strategies.lowering import prefetch
from strategies.notes import MEMO_BITS, UNKEPT, Choice, Mind
from strategies.picks import pack
from strategies.plans import KEYED, POSES, Plan, Sheet
from strategies.prospects import prospect, scan
from strategies.sea import steps, turned
from strategies.views import place, place_enemies, second_enemy, sheet_for, worth_in

PROBES = 8
USUAL = 2047  # in place of an offer's code


@leaf
def _usual_lengths(bridge: Bridge) -> tuple[int, int]:
    """The lengths of move that are usually on offer, without and with the rigger."""
    heading = turned(bridge.sea, bridge.ship.heading, -bridge.outlook.wind)
    usual = bridge.vessel.usual_spaces[heading, bridge.ship.way]
    return usual, bridge.vessel.rigged_spaces[heading] | usual


@leaf
def foresee(bridge: Bridge) -> Choice:
    """Before any check is rolled: the moves that the ship would make, however its helmsman and rigger fare."""
    usual, rigged = _usual_lengths(bridge)
    return _choose(bridge, usual, rigged, bridge.vessel.turn_limit, bridge.vessel.lucky_turn_limit, 0, USUAL)


@leaf
def pick_move(bridge: Bridge) -> int:
    """The best pick among the moves on offer. `foresee` must have come first."""
    offer, vessel, (usual, rigged) = bridge.outlook.offer, bridge.vessel, _usual_lengths(bridge)
    lengths, limit = offer.spaces, offer.turn_limit
    as_foreseen = ((lengths == usual) | (lengths == rigged)) & (not bridge.outlook.surging)
    if as_foreseen & (offer.edge == 0) & (limit >= vessel.turn_limit) & (limit <= vessel.lucky_turn_limit):
        choice = bridge.notes.memos[bridge.notes.chosen]
        outcome = 2 * int(lengths != usual) + int(limit > vessel.turn_limit)
    else:
        choice, outcome = _choose(bridge, lengths, lengths, limit, limit, offer.edge, offer.code), 0
    if choice.picks[outcome] < 0:
        choice.picks[outcome] = pack(bridge, ~choice.picks[outcome], offer.edge)
    return choice.picks[outcome]


@leaf
def _choose(bridge: Bridge, usual: int, rigged: int, limit: int, lucky: int, edge: int, code: int) -> Choice:
    notes, key = bridge.notes, _with_offer(_pose_key(bridge, rigged), code, limit, edge)
    notes.chosen = _memo_for(bridge, key) if key else UNKEPT
    choice = notes.memos[notes.chosen]
    if key == 0 or choice.key != key:
        choice.key = key
        _think(bridge, usual, rigged, limit, lucky, edge, choice)
    return choice


@leaf
def _memo_for(bridge: Bridge, key: int) -> int:
    """The memo that holds a key, or a blank one near its place. Failing both, one is written over."""
    first = slot_for(key, MEMO_BITS)
    for probe in range(PROBES):
        held = bridge.notes.memos[first ^ probe].key
        if held == key or held == 0:
            return first ^ probe
    return first ^ (PROBES - 1)


@kernel
def _think(bridge: Bridge, usual: int, rigged: int, limit: int, lucky: int, edge: int, into: Choice) -> None:
    """Each outcome of the checks adds moves to another's, so no move is weighed twice."""
    into.lead = lead_worth(bridge)
    place_enemies(bridge)
    map_hazards(bridge, _reach(rigged))
    vantage, spaces = take_vantage(bridge), 0
    while rigged >> spaces:
        if (rigged >> spaces) & 1:
            scan(bridge, spaces, lucky, edge)
        spaces += 1
    sure_turns, extra_turns, extra_lengths = range(limit + 1), range(limit + 1, lucky + 1), rigged & ~usual
    plain = search(bridge, vantage, usual, sure_turns, edge, NO_MOVE)
    handy = search(bridge, vantage, usual, extra_turns, edge, plain)
    swift = search(bridge, vantage, extra_lengths, sure_turns, edge, plain)
    both = search(bridge, vantage, extra_lengths, extra_turns, edge, swift if swift[1] > handy[1] else handy)
    luck = bridge.vessel.luck
    into.worth, into.gain = (1 - luck) * plain[1] + luck * handy[1], (1 - luck) * plain[2] + luck * handy[2]
    into.rigged_worth = (1 - luck) * swift[1] + luck * both[1]
    # Most of these will never be sailed, so each is packed only when it is picked.
    into.picks[0], into.picks[1], into.picks[2], into.picks[3] = ~plain[0], ~handy[0], ~swift[0], ~both[0]
    heading, coast = bridge.ship.heading, bridge.vessel.idle_spaces[bridge.ship.way]
    at_end = prospect(bridge, coast * bridge.sea.step_x[heading], coast * bridge.sea.step_y[heading], heading, coast)
    idle = bridge.chart.first_move[coast]
    into.idle_worth, into.idle_gain = walk(bridge, vantage, idle, END, at_end, bridge.matchup.idle_volley, ANY)


@leaf
def lead_worth(bridge: Bridge) -> float:
    """What moving before the quarry is worth, where that is not settled already."""
    view = bridge.notes.views[0]
    if (
        not bridge.chart.reshuffled
        or distance_to(bridge, bridge.quarry) > bridge.plans.tables[bridge.plan.table].radius
    ):
        return 0.0
    place(bridge, view, bridge.quarry, Sheet.LEAD.value)
    return worth_in(bridge, view, 0, 0, bridge.ship.heading, bridge.ship.way)


@leaf
def _reach(lengths: int) -> int:
    """How far off a thing can lie and still be met, or be dead ahead at the end."""
    longest = 0
    while lengths >> longest > 1:
        longest += 1
    return longest + 3


@leaf
def is_crowded(bridge: Bridge) -> bool:
    return bridge.chart.combatants > 2 or bridge.outlook.rock_count > 0


@kernel
def _has_company(bridge: Bridge, lengths: int) -> bool:
    """Whether anything but the quarry is near enough to matter."""
    outlook, reach = bridge.outlook, _reach(lengths)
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
    """All that a choice depends on besides the offer, where that is one enemy nearby; otherwise 0."""
    ship, enemy, (dx, dy) = bridge.ship, bridge.enemy, offset_to(bridge, bridge.quarry)
    if not enemy.fighting or (is_crowded(bridge) and _has_company(bridge, lengths)):
        return 0
    stance = _stance_key(bridge.plan, bridge.mind, sheet_for(bridge, bridge.quarry))
    return _key_of(bridge, stance, dx, dy, ship.heading, ship.way, enemy.heading, enemy.way)


@leaf
def _stance_key(plan: Plan, mind: Mind, sheet: int) -> int:
    return ((plan.number + 1) * 4 + mind.pressure) * 2 + sheet


@leaf
def _key_of(
    bridge: Bridge, stance: int, dx: int, dy: int, heading: int, way: int, their_heading: int, their_way: int
) -> int:
    pose = bridge.plans.pose_numbers[bridge.outlook.wind, their_heading]
    place = dx * pose.per_x + dy * pose.per_y + pose.by_heading[heading]
    return ((stance * POSES + place) * 32 + way) * 32 + their_way if max(abs(dx), abs(dy)) < KEYED else 0


@leaf
def _with_offer(key: int, code: int, limit: int, edge: int) -> int:
    return ((key * 2048 + code) * 16 + limit) * 4 + edge + 1 if key else 0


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
