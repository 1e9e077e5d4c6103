"""The damage that the guns can do to the quarry in the course of a move."""

from strategies.bridge import Bridge
from strategies.chart import AHEAD, END, SLIP, spun, turns_in
from strategies.compiled import kernel, leaf
from strategies.notes import DAMAGES_KEPT, MOVES_KEPT, VANTAGES, Vantage
from strategies.sea import bearing_facings, steps
from strategies.wake import advance

_NEAR = 16  # a vantage is kept only within so many spaces


@leaf
def take_vantage(bridge: Bridge) -> Vantage:
    """All that gunfire depends on besides the move is the two designs, and the quarry's place off the bow."""
    notes, quarry = bridge.notes, bridge.notes.views[0]
    across, along = spun(bridge.chart, notes.turn, quarry.dx, quarry.dy)
    key = (bridge.plan.number + 1) * 2 + bridge.ship.heading - notes.turn
    key = (key * 2 * _NEAR + across + _NEAR) * 2 * _NEAR + along + _NEAR
    if max(abs(across), abs(along)) >= _NEAR or not bridge.enemy.fighting:
        return notes.vantages[VANTAGES]
    vantage = notes.vantages[key % VANTAGES]
    if vantage.key != key:
        vantage.key, vantage.count = key, 0
        _forget(vantage)
    return vantage


@kernel
def _forget(vantage: Vantage) -> None:
    for index in range(MOVES_KEPT):
        vantage.known[END, index] = vantage.known[SLIP, index] = 0


@leaf
def gunfire(bridge: Bridge, vantage: Vantage, index: int, ending: int) -> float:
    """In a move that nothing stops."""
    known = vantage.known[ending, index] if index < MOVES_KEPT else 0
    return vantage.damages[known - 1] if known else _learn(bridge, vantage, index, ending)


@kernel
def _learn(bridge: Bridge, vantage: Vantage, index: int, ending: int) -> float:
    damage, known = gunfire_until(bridge, index, ending, bridge.chart.moves[index].spaces), 0
    while known < vantage.count and vantage.damages[known] != damage:
        known += 1
    if vantage.key != 0 and index < MOVES_KEPT and known < DAMAGES_KEPT:
        vantage.damages[known], vantage.count = damage, max(vantage.count, known + 1)
        vantage.known[ending, index] = known + 1
    return damage


@kernel
def gunfire_until(bridge: Bridge, index: int, ending: int, run: int) -> float:
    """The damage of each facing at its best moment, in a move that stops after `run` spaces."""
    sea, punch, quarry, move = bridge.sea, bridge.matchup.punch, bridge.notes.views[0], bridge.chart.moves[index]
    if not bridge.enemy.fighting or steps(sea, quarry.dx, quarry.dy) > run + bridge.vessel.longest_range:
        return 0.0
    turns = turns_in(move, ending)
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
    return bow + starboard + stern + port + all_round
