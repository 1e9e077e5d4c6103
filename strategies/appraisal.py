"""What a move is worth: this turn's gunfire and crashes, plus the worth of where it ends."""

from strategies.chart import AHEAD, Ending, Move, between
from strategies.compiled import NOBODY, kernel, leaf
from strategies.hazards import FIRST_ROCK, hazard_at
from strategies.limits import LONGEST_MOVE
from strategies.notes import Notes, main_plan, plan_against
from strategies.outlook import Outlook
from strategies.plans import Plans
from strategies.quarry import distance_to
from strategies.sea import bearing_facings, steps, turned
from strategies.sweep import BLOCKED
from strategies.views import worth_in
from strategies.wake import advance, trace

# By pressure: a captain out of patience trusts its forebodings less, and pulls harder toward its range.
TRUST = (1.0, 0.6, 0.3, 0.1)
PULL = (0.0, 0.05, 0.12, 0.25)
ROCK_AVERSION = 0.5
LEE_SHORE = 0.2  # the cost of ending with a rock dead ahead


Best = tuple[int, float, float]  # a move, its worth, and the gunfire's part of that
NO_MOVE = (NOBODY, 10 * BLOCKED, 0.0)


@kernel
def search(plans: Plans, notes: Notes, outlook: Outlook, lengths: int, turns: range, edge: int, best: Best) -> Best:
    """The better of `best` and the moves of these lengths and numbers of turns. Enemies and hazards must be placed."""
    chart, plan = plans.chart, main_plan(plans, notes, outlook)
    vessel, matchup = chart.vessels[outlook.me], between(chart, outlook.me, notes.views[0].enemy)
    # Walking a move is the dear part, so it is skipped where even a full volley and a ram could not win.
    distance = distance_to(plans, outlook, notes.views[0].enemy)
    most_gain = matchup.volley * plan.gunnery * plan.dealt_rate
    most_ram = plan.ramming * matchup.ram * plan.dealt_rate
    for spaces in range(LONGEST_MOVE + 1):
        if (lengths >> spaces) & 1 == 0:
            continue
        hope = most_gain if distance <= spaces + vessel.longest_range else 0.0
        hope += most_ram if distance <= spaces + 2 else 0.0
        first = chart.moves_end[spaces, turns.start - 1] if turns.start > 0 else chart.first_move[spaces]
        for index in range(first, chart.moves_end[spaces, turns.stop - 1 if spaces > 0 or chart.pivots else 0]):
            move = chart.moves[index]
            holds = vessel.holds[edge + 1, move.turns]
            ended = _prospect_at_end(plans, notes, outlook, move, move.end)
            slipped = _prospect_at_end(plans, notes, outlook, move, move.slip) if holds < 1 else 0.0
            if holds * ended + (1 - holds) * slipped + hope <= best[1] and best[0] != NOBODY:
                continue
            worth, gain = _walk(plans, notes, outlook, move, move.turns, ended)
            if holds < 1:
                slip_worth, slip_gain = _walk(plans, notes, outlook, move, move.slip_turns, slipped)
                worth, gain = holds * worth + (1 - holds) * slip_worth, holds * gain + (1 - holds) * slip_gain
            if worth > best[1] or best[0] == NOBODY:
                best = index, worth, gain
    return best


@leaf
def _prospect_at_end(plans: Plans, notes: Notes, outlook: Outlook, move: Move, end: Ending) -> float:
    heading = outlook.sightings[outlook.me].heading
    ending = turned(plans.chart.sea, heading, end.swing)
    return prospect(plans, notes, outlook, end.dx[heading], end.dy[heading], ending, move.spaces)


@leaf
def prospect(plans: Plans, notes: Notes, outlook: Outlook, x: int, y: int, heading: int, spaces: int) -> float:
    """The worth of ending a move here. The enemies must have been placed."""
    pressure, quarry = notes.minds[outlook.me].pressure, notes.views[0]
    worth = 0.0
    for view in range(notes.view_count):
        worth += notes.views[view].weight * worth_in(plans, notes.views[view], x, y, heading, spaces)
    plan = main_plan(plans, notes, outlook)
    distance = steps(plans.chart.sea, quarry.dx - x, quarry.dy - y)
    if not outlook.sightings[quarry.enemy].fighting:
        return 0.1 * worth - distance  # only people are left, on a hulk: lay alongside
    if pressure > 0 and not plan.flees:
        worth = TRUST[pressure] * worth - PULL[pressure] * abs(distance - plan.range)
    return worth


@kernel
def _walk(plans: Plans, notes: Notes, outlook: Outlook, move: Move, turns: int, at_end: float) -> tuple[float, float]:
    """The worth of a move with only its first `turns` rotations, and the gunfire's part of that."""
    chart, heading = plans.chart, outlook.sightings[outlook.me].heading
    worth, run = at_end, move.spaces
    if notes.hazard_count > 0:
        trace(chart.sea, move, turns, heading, chart.vessels[outlook.me].length, notes.wake)
        met = NOBODY
        for position in range(notes.wake.count):
            entered = notes.wake.spaces[position]
            thing = hazard_at(notes, entered.x, entered.y)
            if thing == NOBODY or thing == met:
                continue
            if entered.swinging:
                return BLOCKED, 0.0
            met = thing
            crash, stops = _crash(plans, notes, outlook, thing, entered.run)
            worth += crash
            if stops:
                run = entered.run
                worth += prospect(plans, notes, outlook, entered.from_x, entered.from_y, entered.heading, run) - at_end
                break
    gain, x, y, heading = _gunfire(plans, notes, outlook, move, turns, run)
    if notes.hazard_count > 0:
        for ahead in range(1, 3):
            thing = hazard_at(notes, x + ahead * chart.sea.step_x[heading], y + ahead * chart.sea.step_y[heading])
            worth -= LEE_SHORE / ahead if thing >= FIRST_ROCK else 0.0
    return worth + gain, gain


@leaf
def _crash(plans: Plans, notes: Notes, outlook: Outlook, thing: int, run: int) -> tuple[float, bool]:
    """What running into a thing is worth, and whether it ends the move."""
    chart, plan = plans.chart, main_plan(plans, notes, outlook)
    vessel, taken_rate = chart.vessels[outlook.me], plan.caution * plan.hull_rate
    if thing >= FIRST_ROCK or not outlook.sightings[thing].fighting:
        size = outlook.rocks[thing - FIRST_ROCK].size_class if thing >= FIRST_ROCK else chart.vessels[thing].size_class
        stops = size >= vessel.stopped_from
        return -vessel.grounding[size] * plan.hull_rate - (ROCK_AVERSION + plan.aversion if stops else 0), stops
    matchup = between(chart, outlook.me, thing)
    dealt = matchup.ram if run >= chart.ram_run or chart.vessels[thing].creature else 0.0
    if chart.vessels[thing].side == vessel.side:
        return -(matchup.crash + dealt) * plan.hull_rate - ROCK_AVERSION - plan.aversion, matchup.stopped
    against = plan_against(plans, notes, outlook, thing)
    return (against.ramming * dealt * plan.dealt_rate - matchup.crash * taken_rate - against.aversion, matchup.stopped)


@leaf
def _gunfire(
    plans: Plans, notes: Notes, outlook: Outlook, move: Move, turns: int, run: int
) -> tuple[float, int, int, int]:
    """The worth of the shots at the quarry along a move that ends after `run` spaces; and the pose where it ends."""
    chart, view = plans.chart, notes.views[0]
    matchup, plan = between(chart, outlook.me, view.enemy), main_plan(plans, notes, outlook)
    x, y, heading = 0, 0, outlook.sightings[outlook.me].heading
    bow = starboard = stern = port = all_round = 0.0
    for position in range(move.spaces + move.turns + 1):
        last = position == move.spaces + move.turns or (run == 0 and move.steps[position] == AHEAD)
        distance = steps(chart.sea, view.dx - x, view.dy - y)
        if (position == 0 or last or chart.readying) and distance <= chart.vessels[outlook.me].longest_range:
            bears = bearing_facings(chart.sea, heading, view.dx - x, view.dy - y)
            bow = max(bow, (bears & 1) * matchup.punch[0, distance])
            starboard = max(starboard, (bears >> 1 & 1) * matchup.punch[1, distance])
            stern = max(stern, (bears >> 2 & 1) * matchup.punch[2, distance])
            port = max(port, (bears >> 3 & 1) * matchup.punch[3, distance])
            all_round = max(all_round, matchup.punch[4, distance])
        if last:
            break
        step = move.steps[position]
        if step == AHEAD or turns > 0:
            run -= int(step == AHEAD)
            turns -= int(step != AHEAD)
            x, y, heading = advance(chart.sea, x, y, heading, step)
    damage = (
        min(bow + starboard + stern + port + all_round, matchup.volley)
        if outlook.sightings[view.enemy].fighting
        else 0.0
    )
    return damage * plan.gunnery * plan.dealt_rate, x, y, heading
