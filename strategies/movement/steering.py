"""Chooses a ship's move."""

from simulator.core.grid import turned
from simulator.core.jit.kernels import kernel, leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.limits import LONGEST_MOVE
from simulator.core.protocol.summary import END
from simulator.core.random_numbers import randrange
from strategies.levers import Lever
from strategies.memory import UNCACHED, BestMoves
from strategies.movement.end_values import end_value, scan
from strategies.movement.gunfire import gunfire_entry_for
from strategies.movement.hazards import map_hazards, reach_of
from strategies.movement.limits import is_limited, miss_of
from strategies.movement.move_cache import USUAL, cache_key, cache_slot, is_crowded
from strategies.movement.move_search import ANY, NO_MOVE, search, walk, weigh
from strategies.movement.shot_timing import time_shots
from strategies.movement.table_lookup import begin_lookups, look_up, place
from strategies.movement.upper_bounds import find_upper_bounds
from strategies.planning.plans import Layer
from strategies.situation import Situation, distance_to, slips, wants

UNREACHED = 1 << 40


@leaf
def _usual_lengths(situation: Situation) -> tuple[int, int]:
    """Returns the lengths of move that are usually on offer, as bit masks, without and with the rigger."""
    heading = turned(situation.grid, situation.ship.heading, -situation.observation.wind)
    usual = situation.vessel.usual_spaces[heading, situation.ship.momentum]
    return usual, situation.vessel.rigged_spaces[heading] | usual


@leaf
def _rules_out_rigger(situation: Situation) -> bool:
    """Returns whether the network will send no rigger. In a crowd the longer moves, a third of all, go unsearched."""
    return is_crowded(situation) and not wants(situation, Lever.SAIL, True)


@leaf
def expected_moves(situation: Situation) -> BestMoves:
    """Returns the best move for each outcome of the helmsman's and the rigger's checks, before they are rolled."""
    usual, rigged = _usual_lengths(situation)
    return _choose(situation, usual, rigged, situation.vessel.turn_limit, situation.vessel.extra_turn_limit, 0, USUAL)


@leaf
def best_move(situation: Situation) -> int:
    """Returns the best of the moves on offer, as a timed move. `expected_moves` must have come first."""
    offer, vessel, (usual, rigged) = situation.observation.offer, situation.vessel, _usual_lengths(situation)
    lengths, limit = offer.spaces, offer.turn_limit
    is_searched = (lengths == usual) | ((lengths == rigged) & (not _rules_out_rigger(situation)))
    as_expected = is_searched & (not situation.observation.surging)
    if slips(situation):
        _misjudge_length(situation)
    if is_limited(situation):
        return _move_within_limits(situation)
    if situation.state.only_spaces:
        choice, rolled = _choose_of_one_length(situation), 0
    elif as_expected & (offer.edge == 0) & ((limit == vessel.turn_limit) | (limit == vessel.extra_turn_limit)):
        choice = situation.memory.move_cache[situation.memory.chosen]
        rolled = 2 * int(lengths != usual) + int(limit > vessel.turn_limit)
    else:
        choice, rolled = _choose(situation, lengths, lengths, limit, limit, offer.edge, offer.code), 0
    if choice.timed_moves[rolled] < 0:
        choice.timed_moves[rolled] = time_shots(situation, ~choice.timed_moves[rolled], offer.edge)
    return choice.timed_moves[rolled]


@rare
def _misjudge_length(situation: Situation) -> None:
    """Holds the move to a length that is drawn by lot from those on offer."""
    offer, state, seen = situation.observation.offer, situation.state, 0
    for spaces in range(LONGEST_MOVE + 1):
        if (offer.spaces >> spaces) & 1:
            seen += 1
            if randrange(situation.memory.captains.rng, seen) == 0:
                state.only_spaces = spaces + 1


@rare
def _choose_of_one_length(situation: Situation) -> BestMoves:
    offer, state, choice = situation.observation.offer, situation.state, situation.memory.move_cache[UNCACHED]
    lengths, state.only_spaces = 1 << (state.only_spaces - 1), 0
    _search_moves(situation, lengths, lengths, offer.turn_limit, offer.turn_limit, offer.edge, choice)
    return choice


@rare
def _move_within_limits(situation: Situation) -> int:
    """Returns the best of the moves on offer that end as near as any to where they should, as a timed move."""
    offer, summary, memory = situation.observation.offer, situation.summary, situation.memory
    ends, least = summary.move_ends[END, situation.ship.heading], UNREACHED
    situation.state.only_spaces = 0
    begin_lookups(situation)
    map_hazards(situation, reach_of(offer.spaces))
    gunfire_entry = gunfire_entry_for(situation)
    scan(situation, offer.spaces, offer.turn_limit, offer.edge)
    find_upper_bounds(situation, gunfire_entry, offer.spaces, offer.turn_limit, offer.edge)
    best = NO_MOVE
    for spaces in range(LONGEST_MOVE + 1):
        if (offer.spaces >> spaces) & 1 == 0:
            continue
        most_turns = offer.turn_limit if spaces > 0 or summary.pivots else 0
        for move in range(summary.first_move[spaces], summary.moves_end[spaces, most_turns]):
            miss = miss_of(situation, ends.x[move], ends.y[move], ends.heading[move], spaces)
            if miss < least:
                best, least = NO_MOVE, miss
            if miss == least and (best[0] == NOBODY or memory.upper_bounds.of[move] > best[1]):
                best = weigh(situation, gunfire_entry, move, offer.edge, best)
    return time_shots(situation, best[0], offer.edge)


@leaf
def _choose(
    situation: Situation, usual: int, rigged: int, limit: int, extra_limit: int, edge: int, code: int
) -> BestMoves:
    memory, key = situation.memory, cache_key(situation, rigged, code, limit, edge)
    memory.chosen = cache_slot(situation, key)
    choice = memory.move_cache[memory.chosen]
    if key == 0 or choice.key != key:
        choice.key = key
        rigged = usual if key == 0 and _rules_out_rigger(situation) else rigged
        _search_moves(situation, usual, rigged, limit, extra_limit, edge, choice)
    return choice


@kernel
def _search_moves(
    situation: Situation, usual: int, rigged: int, limit: int, extra_limit: int, edge: int, into: BestMoves
) -> None:
    """Finds the best move for each outcome of the checks. Each adds moves to another's, so none is weighed twice."""
    into.lead = lead_worth(situation)
    begin_lookups(situation)
    map_hazards(situation, reach_of(rigged))
    gunfire_entry = gunfire_entry_for(situation)
    scan(situation, rigged, extra_limit, edge)
    find_upper_bounds(situation, gunfire_entry, rigged, extra_limit, edge)
    sure_turns, extra_turns, extra_lengths = range(limit + 1), range(limit + 1, extra_limit + 1), rigged & ~usual
    plain = search(situation, gunfire_entry, usual, sure_turns, edge, NO_MOVE)
    by_helm = search(situation, gunfire_entry, usual, extra_turns, edge, plain)
    by_rigger = search(situation, gunfire_entry, extra_lengths, sure_turns, edge, plain)
    either = by_rigger if by_rigger[1] > by_helm[1] else by_helm
    by_both = search(situation, gunfire_entry, extra_lengths, extra_turns, edge, either)
    chance = situation.vessel.extra_turn_chance
    into.worth = (1 - chance) * plain[1] + chance * by_helm[1]
    into.gain = (1 - chance) * plain[2] + chance * by_helm[2]
    into.rigged_worth = (1 - chance) * by_rigger[1] + chance * by_both[1]
    # Most of these will never be sailed, so the shots of each are timed only when it is chosen.
    into.timed_moves[0], into.timed_moves[1] = ~plain[0], ~by_helm[0]
    into.timed_moves[2], into.timed_moves[3] = ~by_rigger[0], ~by_both[0]
    heading, coast = situation.ship.heading, situation.vessel.idle_spaces[situation.ship.momentum]
    at_end = end_value(
        situation, coast * situation.grid.step_x[heading], coast * situation.grid.step_y[heading], heading, coast
    )
    idle = situation.summary.first_move[coast]
    into.idle_worth, into.idle_gain = walk(
        situation, gunfire_entry, idle, END, at_end, situation.matchup.idle_ceiling, ANY
    )


@leaf
def lead_worth(situation: Situation) -> float:
    """Returns what moving before the quarry is worth, or 0 where the order of turns is fixed."""
    lookup = situation.memory.lookups[0]
    if (
        not situation.summary.reshuffled
        or distance_to(situation, situation.quarry) > situation.plans.tables[situation.plan.table].radius
    ):
        return 0.0
    place(situation, lookup, situation.quarry, situation.plan.table, Layer.LEAD.value)
    return look_up(situation, lookup, 0, 0, situation.ship.heading, situation.ship.momentum)
