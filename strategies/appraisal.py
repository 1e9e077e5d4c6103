"""What a move is worth: this turn's gunfire and crashes, plus the worth of where it ends."""

from strategies.bridge import Bridge, distance_to, plan_against
from strategies.chart import AHEAD, Ending, Move, between
from strategies.compiled import NOBODY, kernel, leaf
from strategies.hazards import FIRST_ROCK, hazard_at
from strategies.sea import bearing_facings, steps, turned
from strategies.sweep import BLOCKED
from strategies.views import worth_in
from strategies.wake import advance, trace

# By pressure: a captain out of patience trusts its forebodings less, and pulls harder toward its best range.
TRUST = (1.0, 0.6, 0.3, 0.1)
PULL = (0.0, 0.05, 0.12, 0.25)
ROCK_AVERSION = 0.5
LEE_SHORE = 0.2  # the cost of ending with a rock dead ahead

Best = tuple[int, float, float]  # a move, its worth, and the gunfire's part of that
NO_MOVE = (NOBODY, 10 * BLOCKED, 0.0)


@kernel
def search(bridge: Bridge, lengths: int, turns: range, edge: int, best: Best) -> Best:
    """The better of `best` and the moves of these lengths and numbers of turns. Enemies and hazards must be placed."""
    chart, plan, vessel, matchup = bridge.chart, bridge.plan, bridge.vessel, bridge.matchup
    distance = distance_to(bridge, bridge.quarry)
    spaces = 0
    while lengths >> spaces:
        # Walking a move is the dear part, so it is skipped where even a full volley and a ram could not win.
        hope = matchup.volley * plan.gunnery * plan.dealt_rate if distance <= spaces + vessel.longest_range else 0.0
        hope += plan.ramming * matchup.ram * plan.dealt_rate if distance <= spaces + 2 else 0.0
        first = chart.moves_end[spaces, turns.start - 1] if turns.start > 0 else chart.first_move[spaces]
        end = chart.moves_end[spaces, turns.stop - 1 if spaces > 0 or chart.pivots else 0]
        for index in range(first, end if (lengths >> spaces) & 1 else first):
            move = chart.moves[index]
            holds = vessel.holds[edge + 1, move.turns]
            ended = prospect_at_end(bridge, move, move.end)
            slipped = prospect_at_end(bridge, move, move.slip) if holds < 1 else 0.0
            if holds * ended + (1 - holds) * slipped + hope <= best[1] and best[0] != NOBODY:
                continue
            worth, gain = walk(bridge, move, move.turns, ended, matchup.volley)
            if holds < 1:
                slip_worth, slip_gain = walk(bridge, move, move.slip_turns, slipped, matchup.volley)
                worth, gain = holds * worth + (1 - holds) * slip_worth, holds * gain + (1 - holds) * slip_gain
            if worth > best[1] or best[0] == NOBODY:
                best = index, worth, gain
        spaces += 1
    return best


@leaf
def prospect_at_end(bridge: Bridge, move: Move, end: Ending) -> float:
    heading = bridge.ship.heading
    return _prospect(bridge, end.dx[heading], end.dy[heading], turned(bridge.sea, heading, end.swing), move.spaces)


@leaf
def _prospect(bridge: Bridge, x: int, y: int, heading: int, spaces: int) -> float:
    """The worth of ending a move here."""
    views, pressure = bridge.notes.views, bridge.mind.pressure
    worth = worth_in(bridge, views[0], x, y, heading, spaces)
    if bridge.notes.view_count > 1:
        worth += views[1].weight * worth_in(bridge, views[1], x, y, heading, spaces)
    if bridge.enemy.fighting and (pressure == 0 or bridge.plan.flees):
        return worth
    distance = steps(bridge.sea, views[0].dx - x, views[0].dy - y)
    if not bridge.enemy.fighting:
        return 0.1 * worth - distance  # only people are left, on a hulk: lay alongside
    return TRUST[pressure] * worth - PULL[pressure] * abs(distance - bridge.plan.pressing_range)


@kernel
def walk(bridge: Bridge, move: Move, turns: int, at_end: float, volley: float) -> tuple[float, float]:
    """The worth of a move with only its first `turns` rotations, and the gunfire's part of that."""
    notes, sea = bridge.notes, bridge.sea
    worth, run = at_end, move.spaces
    if notes.hazard_count > 0:
        trace(sea, move, turns, bridge.ship.heading, bridge.vessel.length, notes.wake)
        met = NOBODY
        for position in range(notes.wake.count):
            entered = notes.wake.spaces[position]
            thing = hazard_at(notes, entered.x, entered.y)
            if thing == NOBODY or (thing == met and not entered.swinging):
                continue
            if entered.swinging:
                return BLOCKED, 0.0
            met = thing
            crash, stops = _crash(bridge, thing, entered.run)
            worth += crash
            if stops:
                run = entered.run
                worth += _prospect(bridge, entered.from_x, entered.from_y, entered.heading, run) - at_end
                break
    damage, x, y, heading = _gunfire(bridge, move, turns, run)
    for ahead in range(1, 3 if bridge.outlook.rock_count > 0 else 1):
        if hazard_at(notes, x + ahead * sea.step_x[heading], y + ahead * sea.step_y[heading]) >= FIRST_ROCK:
            worth -= LEE_SHORE / ahead
    gain = min(damage, volley) * bridge.plan.gunnery * bridge.plan.dealt_rate if bridge.enemy.fighting else 0.0
    return worth + gain, gain


@leaf
def _crash(bridge: Bridge, thing: int, run: int) -> tuple[float, bool]:
    """What running into a thing is worth, and whether it ends the move."""
    chart, plan, vessel, outlook = bridge.chart, bridge.plan, bridge.vessel, bridge.outlook
    if thing >= FIRST_ROCK or not outlook.sightings[thing].fighting:
        size = outlook.rocks[thing - FIRST_ROCK].size_class if thing >= FIRST_ROCK else chart.vessels[thing].size_class
        stops = size >= vessel.stopped_from
        return -vessel.grounding[size] * plan.hull_rate - (ROCK_AVERSION + plan.aversion if stops else 0), stops
    matchup = between(chart, bridge.me, thing)
    dealt = matchup.ram if run >= chart.ram_run or chart.vessels[thing].creature else 0.0
    if chart.vessels[thing].side == vessel.side:
        return -(matchup.crash + dealt) * plan.hull_rate - ROCK_AVERSION - plan.aversion, matchup.stopped
    against, taken = plan_against(bridge, thing), matchup.crash * plan.caution * plan.hull_rate
    return against.ramming * dealt * plan.dealt_rate - taken - against.aversion, matchup.stopped


@leaf
def _gunfire(bridge: Bridge, move: Move, turns: int, run: int) -> tuple[float, int, int, int]:
    """The damage of each facing at its best moment in a move that ends after `run` spaces; and where that is."""
    sea, punch, quarry = bridge.sea, bridge.matchup.punch, bridge.notes.views[0]
    x, y, heading = 0, 0, bridge.ship.heading
    bow = starboard = stern = port = all_round = 0.0
    for position in range(move.spaces + move.turns + 1):
        last = position == move.spaces + move.turns or (run == 0 and move.steps[position] == AHEAD)
        distance = steps(sea, quarry.dx - x, quarry.dy - y)
        if (position == 0 or last or bridge.chart.readying) and distance <= bridge.vessel.longest_range:
            bears = bearing_facings(sea, heading, quarry.dx - x, quarry.dy - y)
            bow = max(bow, (bears & 1) * punch[0, distance])
            starboard = max(starboard, (bears >> 1 & 1) * punch[1, distance])
            stern = max(stern, (bears >> 2 & 1) * punch[2, distance])
            port = max(port, (bears >> 3 & 1) * punch[3, distance])
            all_round = max(all_round, punch[4, distance])
        if last:
            break
        step = move.steps[position]
        if step == AHEAD or turns > 0:
            run -= int(step == AHEAD)
            turns -= int(step != AHEAD)
            x, y, heading = advance(sea, x, y, heading, step)
    return bow + starboard + stern + port + all_round, x, y, heading
