"""Plays what a hand's turn has besides the action: a bonus action, a surge, and the end of what they keep up (P10)."""

from simulator.core.jit.kernels import kernel, leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.observation import Spending
from simulator.core.protocol.orders import Moment
from simulator.engine.basics.boons import end_boon
from simulator.engine.basics.ending import can_act
from simulator.engine.basics.hands import is_aboard
from simulator.engine.people.reserves import kept_of
from simulator.engine.play.checking import has_one_order
from simulator.engine.play.in_person import act_in_person, may_act_in_person
from simulator.engine.play.observing import show_hand
from simulator.engine.play.scripted import follow_script, is_outside
from simulator.engine.state.fight import SURGES, Ship
from simulator.engine.state.log import Cause, Event, log_event
from simulator.engine.state.world import World, crew_of, design_of
from strategies import captain
from strategies.memory import Memory
from strategies.planning.plans import Plans


@rare
def open_crews_turns(world: World, plans: Plans, memory: Memory, ship: Ship) -> None:
    """Opens the turns of the hands aboard who act with a ship. They start together, so what runs out does so first."""
    design = design_of(world, ship)
    for has_run_out in (False, True):
        for entry in range(design.crew_count):
            crew = design.crews[entry]
            for who in range(crew.first, crew.end if crew.has_extras and not crew.independent else 0):
                if is_aboard(ship, who) and has_run_out:
                    offer_bonus_action(world, plans, memory, ship, who, True)
                elif is_aboard(ship, who):
                    run_down(world, ship, who)


@rare
def close_crews_turns(world: World, plans: Plans, memory: Memory, ship: Ship) -> None:
    """Closes the turns of the hands who act with a ship. A boarder who has yet to act has a turn to come."""
    design = design_of(world, ship)
    for entry in range(design.crew_count):
        crew = design.crews[entry]
        for who in range(crew.first, crew.end if crew.has_extras and not crew.independent else 0):
            has_acted = ship.crew.hands[who].acted == world.fight.clock.rounds
            if has_acted or is_aboard(ship, who):
                close_turn(world, plans, memory, ship, who, has_acted)


@kernel
def run_down(world: World, ship: Ship, who: int) -> None:
    """Ends the AC of a hand's reaction as their turn starts, and counts a round off their boon (P12)."""
    hand = ship.crew.hands[who]
    hand.ac_bonus = 0
    if hand.boon != NOBODY:
        hand.boon_rounds -= 1
        if hand.boon_rounds == 0:
            end_boon(world, ship, who, Cause.TIME)


@kernel
def close_turn(world: World, plans: Plans, memory: Memory, ship: Ship, who: int, has_acted: bool) -> None:
    """Offers a surge to a hand whose action is spent, and then the bonus action."""
    surges = crew_of(world, ship, who).surges
    if has_acted and surges - ship.crew.hands[who].spent[SURGES] > kept_of(world, ship, surges, True):
        _offer(world, plans, memory, ship, who, Spending.SURGE.value, False)
    offer_bonus_action(world, plans, memory, ship, who, False)


@kernel
def offer_bonus_action(world: World, plans: Plans, memory: Memory, ship: Ship, who: int, is_early: bool) -> None:
    if crew_of(world, ship, who).has_bonus_action and ship.crew.hands[who].bonus_in != world.fight.clock.rounds:
        _offer(world, plans, memory, ship, who, Spending.BONUS_ACTION.value, is_early)


@kernel
def _offer(world: World, plans: Plans, memory: Memory, ship: Ship, who: int, spending: int, is_early: bool) -> None:
    if not can_act(world, ship, who):
        return
    world.fight.turn.spending = spending
    show_hand(world, ship, who)
    world.observation.person.is_early = is_early
    captain.ask(Moment.USE_HAND.value, plans, memory, world.observation, world.orders)
    if is_outside(world, ship):
        moment = Moment.SURGE.value if spending == Spending.SURGE else Moment.BONUS_ACTION.value
        follow_script(world, plans, memory, ship, who, moment)
    if has_one_order(world, ship):
        _take(world, ship, who, spending)
    world.fight.turn.spending = Spending.ACTION.value


@leaf
def _take(world: World, ship: Ship, who: int, spending: int) -> None:
    hand, order = ship.crew.hands[who], world.orders.items[0]
    if not may_act_in_person(world, ship, who, order):
        world.refused += 1
        return
    ship.crew.disturbed = True
    ship.tally.jobs[order.job] += 1
    if spending == Spending.SURGE:
        hand.spent[SURGES] += 1
        log_event(world.log, Event.SURGE, ship.index, who, NOBODY)
    else:
        hand.bonus_in, hand.bonus_job = world.fight.clock.rounds, order.job
        log_event(world.log, Event.BONUS_ACTION, ship.index, who, NOBODY)
    act_in_person(world, ship, who, order)
