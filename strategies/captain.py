"""The moments at which the engine asks a captain for orders."""

from strategies import by_lot
from strategies.boarding import has_odds, repel_boarders, send_boarders, skirmish
from strategies.compiled import NOBODY, kernel, leaf
from strategies.gunnery import aim_ambush, aim_at_end, aim_in_passing, clear_aims, man_guns, take_aim
from strategies.hands import assign_one, best_worker, order_repairs, repair_worth, workers
from strategies.heroes import change_decks, keep_guns_for_boarders, use_action
from strategies.hold import fire_at_nearest
from strategies.notes import MOVE_BITS, Notes, When, main_plan
from strategies.orders import Job, Orders
from strategies.outlook import Outlook
from strategies.plans import Manner, Plans
from strategies.prowling import prowl, use_weapons
from strategies.quarry import pick_quarry, take_stock
from strategies.sea import hull_gap, turned
from strategies.stations import declare, order_brace, order_full_speed, order_rigger, order_support
from strategies.steering import foresee, pick_move


@leaf
def begin_engagement(plans: Plans, notes: Notes) -> None:
    for index in range(plans.chart.combatants):
        mind = notes.minds[index]
        mind.phase = mind.quiet = mind.pressure = mind.upwind = mind.distance = 0
        for phase in range(plans.commands[index].phases):
            mind.phase_turns[phase] = 0
        mind.quarry, mind.lowest = NOBODY, 1 << 60


@kernel
def open_round(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders) -> None:
    """Before initiative, where there are stations."""
    manner = plans.commands[outlook.me].manner
    orders.lookout, orders.push = NOBODY, False
    if manner == Manner.PLAN:
        pick_quarry(plans, notes, outlook)
        declare(plans, notes, outlook, orders)
    elif manner == Manner.RANDOM:
        by_lot.declare(plans, outlook, orders)


@kernel
def make_sail(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders) -> None:
    """As the turn starts: the jobs that decide which moves are on offer."""
    chart, command = plans.chart, plans.commands[outlook.me]
    if command.manner == Manner.PLAN:
        take_stock(plans, notes, outlook)
        notes.mend = repair_worth(plans, notes, outlook)
    if chart.vessels[outlook.me].creature or command.manner == Manner.HOLD:
        return
    if command.manner == Manner.RANDOM:
        by_lot.make_sail(plans, outlook, orders)
        return
    if outlook.stuck or _every_hand_is_needed(plans, notes, outlook):
        return
    if chart.stations:
        if outlook.anchored:
            assign_one(outlook, orders, Job.WINCH, best_worker(outlook, command.spares))
        assign_one(outlook, orders, Job.STEER, best_worker(outlook, command.helmsmen))
        order_rigger(plans, notes, outlook, orders, foresee(plans, notes, outlook))
    else:
        assign_one(outlook, orders, Job.STEER, outlook.controller)
        order_full_speed(plans, notes, outlook, orders)


@leaf
def _every_hand_is_needed(plans: Plans, notes: Notes, outlook: Outlook) -> bool:
    """A lone hand leaves the helm for a shot or a boarder."""
    me, hands = outlook.sightings[outlook.me], workers(plans, outlook)
    if hands > (2 if outlook.anchored else 1):
        return False
    clear_aims(plans, notes, outlook)
    return me.foes > 0 or take_aim(plans, notes, outlook, me.x, me.y, me.heading, When.NOW, 1.0)


@kernel
def choose_move(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders) -> None:
    """The move, and what is better done before it than after."""
    chart, manner, me = plans.chart, plans.commands[outlook.me].manner, outlook.sightings[outlook.me]
    orders.stroke_count = 0
    if manner == Manner.RANDOM:
        by_lot.draw_move(plans, notes, outlook, orders)
    if manner != Manner.PLAN:
        return
    if chart.vessels[outlook.me].creature:
        prowl(plans, notes, outlook, orders)
        return
    steers, gain, passing = outlook.offer.spaces != 0, 0.0, 0
    if steers:
        pick, gain = pick_move(plans, notes, outlook)
        orders.move, passing = pick & (1 << MOVE_BITS) - 1, pick >> MOVE_BITS
    if me.foes > 0:
        repel_boarders(plans, notes, outlook, orders)
    elif chart.stations and (
        send_boarders(plans, notes, outlook, orders) or _will_board(plans, notes, outlook, orders)
    ):
        return
    if plans.commands[outlook.me].has_independents:
        keep_guns_for_boarders(plans, notes, outlook)
    clear_aims(plans, notes, outlook)
    early = take_aim(plans, notes, outlook, me.x, me.y, me.heading, When.NOW, 1.0)
    if steers and (early or passing):
        aim_at_end(plans, notes, outlook, chart.moves[orders.move])
        early = (passing != 0 and aim_in_passing(plans, notes, outlook, passing)) or early
    if early:
        _work_guns(plans, notes, outlook, orders, gain if steers else 1.0, False)


@leaf
def _will_board(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders) -> bool:
    """Whether the move ends alongside with the odds to board, so that the hands must keep their actions."""
    chart, me, quarry = plans.chart, outlook.sightings[outlook.me], notes.minds[outlook.me].quarry
    if outlook.offer.spaces == 0 or main_plan(plans, notes, outlook).boarding == 0:
        return False
    end, sighting = chart.moves[orders.move].end, outlook.sightings[quarry]
    dx, dy = sighting.x - me.x - end.dx[me.heading], sighting.y - me.y - end.dy[me.heading]
    heading, length = turned(chart.sea, me.heading, end.swing), chart.vessels[outlook.me].length
    gap = hull_gap(chart.sea, dx, dy, heading, length, sighting.heading, chart.vessels[quarry].length)
    return gap <= 1 and has_odds(plans, notes, outlook, quarry)


@kernel
def fight(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders) -> None:
    """After the move, for all hands who have not acted. Asked again when a target goes down."""
    chart, command, me = plans.chart, plans.commands[outlook.me], outlook.sightings[outlook.me]
    creature = chart.vessels[outlook.me].creature
    if command.manner == Manner.HOLD or (command.manner == Manner.RANDOM and creature):
        fire_at_nearest(plans, outlook, orders)
        return
    if command.manner == Manner.RANDOM:
        by_lot.draw_jobs(plans, outlook, orders)
        return
    if not outlook.sightings[notes.minds[outlook.me].quarry].fighting:
        pick_quarry(plans, notes, outlook)
    notes.mend = repair_worth(plans, notes, outlook)
    if me.foes > 0:
        repel_boarders(plans, notes, outlook, orders)
    elif chart.stations and not creature and send_boarders(plans, notes, outlook, orders):
        return
    if command.has_independents:
        keep_guns_for_boarders(plans, notes, outlook)
    clear_aims(plans, notes, outlook)
    aimed = take_aim(plans, notes, outlook, me.x, me.y, me.heading, When.NOW, 1.0)
    if creature:
        use_weapons(plans, notes, outlook, orders)
        return
    if chart.readying:
        aim_ambush(plans, notes, outlook)
    _work_guns(plans, notes, outlook, orders, 1.0 if aimed else 0.0, True)


@kernel
def _work_guns(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders, gain: float, moved: bool) -> None:
    """Shares the idle hands out among the noted aims and the jobs that compete with them."""
    chart, command = plans.chart, plans.commands[outlook.me]
    if chart.officers:
        order_brace(plans, notes, outlook, orders, gain)
    mend = notes.mend
    if command.has_archers:
        best_shot = mend
        for battery in range(chart.vessels[outlook.me].battery_count):
            best_shot = max(best_shot, notes.aims[battery].worth)
        skirmish(plans, notes, outlook, orders, best_shot)
    man_guns(plans, notes, outlook, orders, mend)
    if command.has_archers:
        skirmish(plans, notes, outlook, orders, mend)
    if not moved:
        if chart.stations:
            order_support(plans, notes, outlook, orders, mend, True)
        return
    if chart.stations:
        order_support(plans, notes, outlook, orders, mend, False)
    if mend > 0:
        order_repairs(plans, notes, outlook, orders)
        man_guns(plans, notes, outlook, orders, 0.0)
    if chart.stations:
        order_support(plans, notes, outlook, orders, 0.0, True)


@kernel
def move_hand(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders) -> None:
    """An independent may change decks before acting: at most one order."""
    manner = plans.commands[outlook.me].manner
    if manner == Manner.PLAN:
        pick_quarry(plans, notes, outlook)
        change_decks(plans, notes, outlook, orders)
    elif manner == Manner.RANDOM:
        by_lot.draw_deck_change(plans, outlook, orders)


@kernel
def use_hand(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders) -> None:
    """The action of an independent or a boarder: at most one order."""
    manner = plans.commands[outlook.me].manner
    if manner == Manner.PLAN:
        pick_quarry(plans, notes, outlook)
        use_action(plans, notes, outlook, orders)
    elif manner == Manner.RANDOM:
        by_lot.draw_action(plans, outlook, orders)
