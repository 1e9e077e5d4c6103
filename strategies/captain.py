"""The moments at which the engine asks a captain for orders."""

from strategies import by_lot
from strategies.boarding import may_board, repel_boarders, send_boarders, skirmish, will_board
from strategies.bridge import Bridge, may, take_bridge
from strategies.compiled import NOBODY, kernel, leaf
from strategies.gunnery import aim_ambush, aim_as_picked, aim_at_end, aim_now, clear_aims, man_guns
from strategies.hands import order_repairs, repair_worth, workers
from strategies.heroes import change_decks, keep_guns_for_boarders, use_action
from strategies.hold import fire_at_nearest
from strategies.lots import draw
from strategies.memos import expect_reply
from strategies.notes import Notes
from strategies.orders import CAPTAIN, Job, Orders
from strategies.outlook import Outlook
from strategies.picks import FARTHEST, move_of
from strategies.plans import Manner, Plans
from strategies.prowling import prowl, use_weapons
from strategies.quarry import review_quarry, take_stock
from strategies.stations import declare, man_helm_and_sails, man_helm_or_coast, order_brace, order_support
from strategies.steering import pick_move


@leaf
def begin_engagement(plans: Plans, notes: Notes, outlook: Outlook) -> None:
    for index in range(plans.chart.combatants):
        mind, command = notes.minds[index], plans.commands[index]
        mind.phase = mind.lowest = mind.pressure = mind.upwind = mind.distance = 0
        mind.quarry, mind.behind = command.first_enemy, 0.0
        mind.grudge = 1 + draw(outlook.lots, 1 << 20) * 1e-9
        for phase in range(command.phases):
            mind.phase_turns[phase] = 0


@kernel
def open_round(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders) -> None:
    """Before initiative, where there are stations."""
    bridge = take_bridge(plans, notes, outlook, orders)
    orders.lookout, orders.push = NOBODY, False
    if bridge.command.manner == Manner.PLAN:
        review_quarry(bridge)
        declare(take_bridge(plans, notes, outlook, orders))
    elif bridge.command.manner == Manner.RANDOM:
        by_lot.declare(bridge)
    orders.lookout = orders.lookout if may(bridge, Job.LOOKOUT) else NOBODY
    orders.push &= may(bridge, Job.PUSH)


@kernel
def make_sail(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders) -> None:
    """As the turn starts: the jobs that decide which moves are on offer."""
    bridge = take_bridge(plans, notes, outlook, orders)
    if bridge.command.manner == Manner.RANDOM and not bridge.vessel.creature:
        by_lot.make_sail(bridge)
    if bridge.command.manner != Manner.PLAN:
        return
    review_quarry(bridge)
    take_stock(take_bridge(plans, notes, outlook, orders))
    bridge = take_bridge(plans, notes, outlook, orders)
    notes.mend = repair_worth(bridge)
    if bridge.vessel.creature:
        return
    if bridge.chart.stations:
        man_helm_and_sails(bridge)
    else:
        man_helm_or_coast(bridge)


@kernel
def choose_move(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders) -> None:
    """The move, and what is better done before it than after."""
    bridge = take_bridge(plans, notes, outlook, orders)
    orders.stroke_count = 0
    if bridge.command.manner == Manner.RANDOM:
        by_lot.draw_move(bridge)
    if bridge.command.manner != Manner.PLAN:
        return
    if not bridge.enemy.fighting:  # asked again, after a shot that sank the quarry and so ended a wind
        review_quarry(bridge)
        bridge = take_bridge(plans, notes, outlook, orders)
    if bridge.vessel.creature:
        prowl(bridge)
        return
    steers, pick = outlook.offer.spaces != 0, 0
    if steers:
        pick = pick_move(bridge)
        orders.move = move_of(pick)
    move = bridge.chart.moves[move_of(pick)]
    if bridge.chart.combatants == 2:
        expect_reply(bridge, move)
    if _see_to_people(bridge) or (
        bridge.plan.boarding > 0 and bridge.chart.stations and steers and will_board(bridge, move)
    ):
        return
    # A pick knows only of the quarry.
    if steers and bridge.chart.combatants == 2 and bridge.vessel.longest_range <= FARTHEST:
        clear_aims(bridge)
        early = False
    else:
        early = aim_now(bridge)
        if steers:
            aim_at_end(bridge, move)
    if aim_as_picked(bridge, pick) or early:
        _share_out_hands(bridge, False)


@leaf
def _see_to_people(bridge: Bridge) -> bool:
    """Boarders come before the guns. Returns whether all hands are going over."""
    if bridge.side.foes[bridge.me] > 0:
        repel_boarders(bridge)
    elif bridge.chart.stations and may_board(bridge) and send_boarders(bridge):
        return True
    if bridge.command.has_independents:
        keep_guns_for_boarders(bridge)
    return False


@kernel
def fight(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders) -> None:
    """After the move, for all hands who have not acted. Asked again when a target goes down."""
    bridge = take_bridge(plans, notes, outlook, orders)
    manner, creature = bridge.command.manner, bridge.vessel.creature
    if manner == Manner.HOLD or (manner == Manner.RANDOM and creature):
        fire_at_nearest(bridge)
        return
    if manner == Manner.RANDOM:
        by_lot.draw_jobs(bridge)
        return
    if not bridge.enemy.fighting:
        review_quarry(bridge)
        bridge = take_bridge(plans, notes, outlook, orders)
    if not creature and _see_to_people(bridge):
        return
    notes.mend = repair_worth(bridge)
    aim_now(bridge)
    if creature:
        use_weapons(bridge)
        return
    if bridge.chart.readying and may(bridge, Job.READY):
        aim_ambush(bridge)
    _share_out_hands(bridge, True)


@kernel
def _share_out_hands(bridge: Bridge, moved: bool) -> None:
    """Among the noted aims and the jobs that compete with them. Repairs can wait until after the move."""
    mend, archers = bridge.notes.mend, bridge.command.has_archers
    if bridge.chart.officers:
        order_brace(bridge)
    if archers:
        best_shot = mend
        for battery in range(bridge.vessel.battery_count):
            best_shot = max(best_shot, bridge.notes.aims[battery].worth)
        skirmish(bridge, best_shot)
    man_guns(bridge, mend)
    if workers(bridge) + bridge.outlook.idle[CAPTAIN] == 0:
        return
    if archers:
        skirmish(bridge, mend)
    if moved and mend > 0:
        if bridge.chart.stations:
            order_support(bridge, mend, False)
        order_repairs(bridge)
        man_guns(bridge, 0.0)
    if bridge.chart.stations:
        order_support(bridge, 0.0 if moved else mend, True)


@kernel
def move_hand(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders) -> None:
    """An independent may change decks before acting: at most one order."""
    bridge = take_bridge(plans, notes, outlook, orders)
    if bridge.command.manner == Manner.PLAN:
        review_quarry(bridge)
        change_decks(take_bridge(plans, notes, outlook, orders))
    elif bridge.command.manner == Manner.RANDOM:
        by_lot.draw_deck_change(bridge)


@kernel
def use_hand(plans: Plans, notes: Notes, outlook: Outlook, orders: Orders) -> None:
    """The action of an independent or a boarder: at most one order."""
    bridge = take_bridge(plans, notes, outlook, orders)
    if bridge.command.manner == Manner.PLAN:
        review_quarry(bridge)
        use_action(take_bridge(plans, notes, outlook, orders))
    elif bridge.command.manner == Manner.RANDOM:
        by_lot.draw_action(bridge)
