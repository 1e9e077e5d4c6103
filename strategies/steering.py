"""Picks a ship's move, and remembers the pick for when the same pose comes again."""

from strategies.appraisal import NO_MOVE, search
from strategies.chart import spun
from strategies.compiled import kernel, leaf
from strategies.hazards import map_hazards
from strategies.lots import slot_for
from strategies.notes import MEMO_BITS, MOVE_BITS, UNKEPT, Choice, Notes, main_plan
from strategies.outlook import Outlook
from strategies.plans import Plans
from strategies.quarry import distance_to
from strategies.sea import FACINGS, bearing_facings, steps, turned
from strategies.views import place_enemies, second_enemy, sheet_for
from strategies.wake import advance

USUAL = 2047  # in place of an offer's code


@leaf
def foresee(plans: Plans, notes: Notes, outlook: Outlook) -> Choice:
    """Where there are stations: the moves that the ship would make, however its helmsman and rigger fare."""
    vessel = plans.chart.vessels[outlook.me]
    heading = turned(plans.chart.sea, outlook.sightings[outlook.me].heading, -outlook.wind)
    usual, rigged = vessel.usual_spaces[heading, 0], vessel.rigged_spaces[heading]
    return _choose(plans, notes, outlook, usual, rigged, vessel.turn_limit, vessel.lucky_turn_limit, 0, USUAL)


@leaf
def pick_move(plans: Plans, notes: Notes, outlook: Outlook) -> tuple[int, float]:
    """The best of the moves on offer, as in `Choice.picks`, and about what its gunfire is worth."""
    offer, vessel = outlook.offer, plans.chart.vessels[outlook.me]
    if plans.chart.stations:
        heading = turned(plans.chart.sea, outlook.sightings[outlook.me].heading, -outlook.wind)
        rigged = offer.spaces == vessel.rigged_spaces[heading]
        if rigged or offer.spaces == vessel.usual_spaces[heading, 0]:
            choice = notes.memos[notes.chosen]  # foreseen as the turn started
            return choice.picks[2 * int(rigged) + int(offer.turn_limit > vessel.turn_limit)], choice.gain
    lengths, limit = offer.spaces, offer.turn_limit
    choice = _choose(plans, notes, outlook, lengths, lengths, limit, limit, offer.edge, offer.code)
    return choice.picks[0], choice.gain


@kernel
def _choose(
    plans: Plans, notes: Notes, outlook: Outlook, usual: int, rigged: int, limit: int, lucky: int, edge: int, code: int
) -> Choice:
    key = _pose_key(plans, notes, outlook, rigged)
    key = ((key * 2048 + code) * 16 + limit) * 4 + edge + 1 if key else 0
    notes.chosen = slot_for(key, MEMO_BITS) if key else UNKEPT
    choice = notes.memos[notes.chosen]
    if key == 0 or choice.key != key:
        choice.key = key
        _think(plans, notes, outlook, usual, rigged, limit, lucky, edge, choice)
    return choice


@kernel
def _think(
    plans: Plans,
    notes: Notes,
    outlook: Outlook,
    usual: int,
    rigged: int,
    limit: int,
    lucky: int,
    edge: int,
    into: Choice,
) -> None:
    """Each outcome of the checks adds moves to another's, so no move is weighed twice."""
    place_enemies(plans, notes, outlook)
    map_hazards(plans, notes, outlook, _reach(rigged))
    sure_turns, extra_turns, extra_lengths = range(0, limit + 1), range(limit + 1, lucky + 1), rigged & ~usual
    plain = search(plans, notes, outlook, usual, sure_turns, edge, NO_MOVE)
    handy = search(plans, notes, outlook, usual, extra_turns, edge, plain)
    swift = search(plans, notes, outlook, extra_lengths, sure_turns, edge, plain)
    both = search(plans, notes, outlook, extra_lengths, extra_turns, edge, swift if swift[1] > handy[1] else handy)
    luck = plans.chart.vessels[outlook.me].luck
    into.worth, into.gain = (1 - luck) * plain[1] + luck * handy[1], (1 - luck) * plain[2] + luck * handy[2]
    into.rigged_worth = (1 - luck) * swift[1] + luck * both[1]
    moves = (plain[0], handy[0], swift[0], both[0])
    for outcome in range(len(moves)):
        passing = _passing(plans, notes, outlook, moves[outcome]) if plans.chart.readying else 0
        into.picks[outcome] = moves[outcome] | passing << MOVE_BITS


@leaf
def _passing(plans: Plans, notes: Notes, outlook: Outlook, index: int) -> int:
    """A byte for each facing: how near the quarry it bears between the start and the end of a move, or 0."""
    chart, move, quarry = plans.chart, plans.chart.moves[index], notes.views[0]
    x, y, heading, passing = 0, 0, outlook.sightings[outlook.me].heading, 0
    for position in range(move.spaces + move.turns - 1):
        x, y, heading = advance(chart.sea, x, y, heading, move.steps[position])
        distance = steps(chart.sea, quarry.dx - x, quarry.dy - y)
        for facing in range(FACINGS if 0 < distance <= chart.vessels[outlook.me].longest_range else 0):
            nearest = (passing >> 8 * facing) & 255
            bears = (bearing_facings(chart.sea, heading, quarry.dx - x, quarry.dy - y) >> facing) & 1
            if bears and (nearest == 0 or distance < nearest):
                passing += (distance - nearest) << 8 * facing
    return passing


@leaf
def _reach(lengths: int) -> int:
    """How far off a thing can lie and still be met, or be dead ahead at the end."""
    longest = 0
    while lengths >> longest > 1:
        longest += 1
    return longest + 3


@kernel
def _has_company(plans: Plans, notes: Notes, outlook: Outlook, lengths: int) -> bool:
    """Whether anything but the quarry is near enough to matter."""
    chart, me, quarry = plans.chart, outlook.sightings[outlook.me], notes.minds[outlook.me].quarry
    reach = _reach(lengths)
    for other in range(chart.combatants):
        near = outlook.sightings[other].afloat and distance_to(plans, outlook, other) <= reach + 1
        if near and other != outlook.me and other != quarry:
            return True
    for index in range(outlook.rock_count):
        if steps(chart.sea, outlook.rocks[index].x - me.x, outlook.rocks[index].y - me.y) <= reach:
            return True
    return second_enemy(plans, notes, outlook) >= 0


@leaf
def _pose_key(plans: Plans, notes: Notes, outlook: Outlook, lengths: int) -> int:
    """All that a choice depends on besides the offer, where that is one enemy nearby; otherwise 0."""
    chart, mind, plan = plans.chart, notes.minds[outlook.me], main_plan(plans, notes, outlook)
    me, enemy = outlook.sightings[outlook.me], outlook.sightings[mind.quarry]
    turn = chart.frame[outlook.wind, enemy.heading]
    dx, dy = spun(chart, turn, enemy.x - me.x, enemy.y - me.y)
    if max(abs(dx), abs(dy)) >= 64 or not enemy.fighting:
        return 0
    if (chart.combatants > 2 or outlook.rock_count > 0) and _has_company(plans, notes, outlook, lengths):
        return 0
    key = ((plan.number + 1) * 4 + mind.pressure) * 2 + sheet_for(plans, outlook, mind.quarry)
    key = (key * 128 + dx + 64) * 128 + dy + 64
    key = (key * 8 + turned(chart.sea, me.heading, -turn)) * 8 + turned(chart.sea, enemy.heading, -turn)
    return key * 32 + enemy.way
