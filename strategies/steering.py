"""Picks a ship's move."""

from strategies.appraisal import ANY, NO_MOVE, search, walk
from strategies.bridge import Bridge, distance_to
from strategies.chart import END
from strategies.compiled import kernel, leaf
from strategies.gunfire import take_vantage
from strategies.hazards import map_hazards, reach_of
from strategies.memos import USUAL, memo_for, memo_key
from strategies.notes import Choice
from strategies.picks import pack
from strategies.plans import Sheet
from strategies.prospects import prospect, scan
from strategies.sea import turned
from strategies.views import place, place_enemies, worth_in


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
    notes, key = bridge.notes, memo_key(bridge, rigged, code, limit, edge)
    notes.chosen = memo_for(bridge, key)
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
    map_hazards(bridge, reach_of(rigged))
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
