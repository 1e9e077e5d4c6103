"""Picks a ship's move, and remembers the pick for when the same pose comes again."""

from strategies.appraisal import NO_MOVE, prospect_at_end, search, walk
from strategies.bridge import Bridge, distance_to, offset_to
from strategies.chart import spun
from strategies.compiled import NOBODY, kernel, leaf
from strategies.hazards import map_hazards
from strategies.lots import slot_for
from strategies.notes import MEMO_BITS, UNKEPT, Choice
from strategies.picks import pack
from strategies.plans import Sheet
from strategies.sea import steps, turned
from strategies.views import place, place_enemies, second_enemy, sheet_for, worth_in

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
    as_foreseen = (lengths == usual) | (lengths == rigged)
    if as_foreseen & (offer.edge == 0) & (limit >= vessel.turn_limit) & (limit <= vessel.lucky_turn_limit):
        choice = bridge.notes.memos[bridge.notes.chosen]
        return choice.picks[2 * int(lengths != usual) + int(limit > vessel.turn_limit)]
    return _choose(bridge, lengths, lengths, limit, limit, offer.edge, offer.code).picks[0]


@leaf
def _choose(bridge: Bridge, usual: int, rigged: int, limit: int, lucky: int, edge: int, code: int) -> Choice:
    notes, key = bridge.notes, _pose_key(bridge, rigged)
    key = ((key * 2048 + code) * 16 + limit) * 4 + edge + 1 if key else 0
    notes.chosen = slot_for(key, MEMO_BITS) if key else UNKEPT
    choice = notes.memos[notes.chosen]
    if key == 0 or choice.key != key:
        choice.key = key
        _think(bridge, usual, rigged, limit, lucky, edge, choice)
    return choice


@kernel
def _think(bridge: Bridge, usual: int, rigged: int, limit: int, lucky: int, edge: int, into: Choice) -> None:
    """Each outcome of the checks adds moves to another's, so no move is weighed twice."""
    into.lead = lead_worth(bridge)
    place_enemies(bridge)
    map_hazards(bridge, _reach(rigged))
    sure_turns, extra_turns, extra_lengths = range(limit + 1), range(limit + 1, lucky + 1), rigged & ~usual
    plain = search(bridge, usual, sure_turns, edge, NO_MOVE)
    handy = search(bridge, usual, extra_turns, edge, plain)
    swift = search(bridge, extra_lengths, sure_turns, edge, plain)
    both = search(bridge, extra_lengths, extra_turns, edge, swift if swift[1] > handy[1] else handy)
    luck = bridge.vessel.luck
    into.worth, into.gain = (1 - luck) * plain[1] + luck * handy[1], (1 - luck) * plain[2] + luck * handy[2]
    into.rigged_worth = (1 - luck) * swift[1] + luck * both[1]
    moves = (plain[0], handy[0], swift[0], both[0])
    for outcome in range(len(moves)):
        as_before = outcome > 0 and moves[outcome] == moves[outcome - 1]
        into.picks[outcome] = into.picks[outcome - 1] if as_before else pack(bridge, moves[outcome], edge)
    idle = bridge.chart.moves[bridge.chart.first_move[bridge.vessel.idle_spaces[bridge.ship.way]]]
    at_end = prospect_at_end(bridge, idle, idle.end)
    into.idle_worth, into.idle_gain = walk(bridge, idle, 0, at_end, bridge.matchup.idle_volley)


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
    ship, enemy, (east, north) = bridge.ship, bridge.enemy, offset_to(bridge, bridge.quarry)
    turn = bridge.chart.frame[bridge.outlook.wind, enemy.heading]
    dx, dy = spun(bridge.chart, turn, east, north)
    if max(abs(dx), abs(dy)) >= 32 or not enemy.fighting or (is_crowded(bridge) and _has_company(bridge, lengths)):
        return 0
    key = ((bridge.plan.number + 1) * 4 + bridge.mind.pressure) * 2 + sheet_for(bridge, bridge.quarry)
    key = (key * 64 + dx + 32) * 64 + dy + 32
    key = (key * 8 + turned(bridge.sea, ship.heading, -turn)) * 8 + turned(bridge.sea, enemy.heading, -turn)
    return (key * 21 + ship.way) * 21 + enemy.way
