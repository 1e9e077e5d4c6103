"""Plays the turn of a hand who acts alone: an independent (P1), or a boarder on another deck."""

from simulator.core.jit.kernels import leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.orders import Job, Moment, Order
from simulator.engine.basics.castings import count_down_castings
from simulator.engine.basics.ending import can_act
from simulator.engine.basics.hands import count_use, is_free, is_standing, is_surprised
from simulator.engine.people.boarding import launch, launching_gun, may_swing, swing
from simulator.engine.play.checking import has_one_order
from simulator.engine.play.extras import close_turn, offer_bonus_action, run_down
from simulator.engine.play.in_person import act_in_person, may_act_in_person
from simulator.engine.play.observing import show_hand
from simulator.engine.play.scripted import follow_script, is_outside
from simulator.engine.state.fight import OUT_OF_ACTION, Ship
from simulator.engine.state.log import Event, log_event
from simulator.engine.state.world import World, crew_of, design_of, has_battery
from strategies import captain
from strategies.memory import Memory
from strategies.planning.plans import Plans


@rare
def take_hand_turn(world: World, plans: Plans, memory: Memory, ship: Ship, who: int) -> None:
    hand, orders = ship.crew.hands[who], world.orders
    if not is_standing(world, ship, who) or hand.acted == world.fight.clock.rounds:
        return
    log_event(world.log, Event.HAND_TURN, ship.index, who, NOBODY)
    hand.acted = world.fight.clock.rounds
    hand.prone = False
    crew = crew_of(world, ship, who)
    if is_surprised(world, ship):
        if hand.disabled:
            _lose_action(world, ship, who)
        log_event(world.log, Event.SURPRISED, ship.index, who, NOBODY)
        return
    count_down_castings(world, ship.index, who)
    if crew.has_extras:
        run_down(world, ship, who)
        offer_bonus_action(world, plans, memory, ship, who, True)
    if crew.independent and can_act(world, ship, who):
        show_hand(world, ship, who)
        captain.ask(Moment.MOVE_HAND.value, plans, memory, world.observation, orders)
        if is_outside(world, ship):
            follow_script(world, plans, memory, ship, who, Moment.MOVE_HAND.value)
        world.fight.turn.swung = has_one_order(world, ship) and _move(world, ship, who, orders.items[0])
    if can_act(world, ship, who):
        has_acted = _take_action(world, plans, memory, ship, who)
        if crew.has_extras:
            close_turn(world, plans, memory, ship, who, has_acted)
    world.fight.turn.swung = False


@leaf
def _take_action(world: World, plans: Plans, memory: Memory, ship: Ship, who: int) -> bool:
    """Returns whether the action is spent or lost."""
    if ship.crew.hands[who].disabled:
        _lose_action(world, ship, who)
        return True
    show_hand(world, ship, who)
    captain.ask(Moment.USE_HAND.value, plans, memory, world.observation, world.orders)
    if is_outside(world, ship):
        follow_script(world, plans, memory, ship, who, Moment.USE_HAND.value)
    if not has_one_order(world, ship):
        return False
    _act(world, ship, who, world.orders.items[0])
    return True


@leaf
def _move(world: World, ship: Ship, who: int, order: Order) -> bool:
    """Carries out a swing or a launch, neither of which costs the action. Returns whether the hand swung across."""
    target = world.fight.ships[order.target]
    ship.tally.jobs[order.job] += 1
    if order.job == Job.SWING and may_swing(world, ship, who, target):
        return swing(world, ship, who, target)
    gun = NOBODY
    if order.job == Job.LAUNCH and has_battery(world, ship, order.battery):
        gun = launching_gun(world, ship, who, design_of(world, ship).batteries[order.battery], target)
    if gun == NOBODY:
        world.refused += 1
    else:
        launch(world, ship, who, gun, target)
    return False


@leaf
def _act(world: World, ship: Ship, who: int, order: Order) -> None:
    ship.tally.jobs[order.job] += 1
    if may_act_in_person(world, ship, who, order):
        count_use(world, ship, who, order.job)
        act_in_person(world, ship, who, order)
    else:
        world.refused += 1


@rare
def take_lost_actions(world: World, ship: Ship) -> None:
    """Takes away the action of each disabled hand who acts with the ship (M11)."""
    for who in range(design_of(world, ship).hand_count):
        if ship.crew.hands[who].disabled and is_free(world, ship, who):
            _lose_action(world, ship, who)


@leaf
def _lose_action(world: World, ship: Ship, who: int) -> None:
    hand = ship.crew.hands[who]
    hand.disabled, hand.acted = False, world.fight.clock.rounds
    count_use(world, ship, who, OUT_OF_ACTION)
    log_event(world.log, Event.LOST_ACTION, ship.index, who, NOBODY)
