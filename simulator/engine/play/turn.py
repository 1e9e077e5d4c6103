"""A combatant's turn: set sail, act, move, act."""

from simulator.core.jit.kernels import NOBODY, leaf
from simulator.core.protocol.summary import Move, RulesSummary
from simulator.engine.basics.effects import wind_magic
from simulator.engine.basics.ending import is_over
from simulator.engine.basics.hands import has_idle_hands, is_free
from simulator.engine.damage.casualties import drop_readied_shots
from simulator.engine.guns.gunnery import load_guns
from simulator.engine.momentum import helm
from simulator.engine.play.actions import carry_out
from simulator.engine.play.observing import show_deck, show_hands, show_rig, show_ships
from simulator.engine.sailing.creature import swim
from simulator.engine.sailing.moving import can_go_on, follow_course, sail_move
from simulator.engine.state.log import Event, log_event, log_values
from simulator.engine.state.world import Ship, Status, World
from simulator.engine.station import drift, sails
from strategies import captain
from strategies.memory import Memory
from strategies.planning.plans import Plans


@leaf
def take_turn(world: World, plans: Plans, memory: Memory, ship: Ship) -> None:
    observation, orders = world.observation, world.orders
    _begin_turn(world, ship)
    show_ships(world, ship)
    show_rig(world, ship)
    show_deck(world, ship)
    captain.make_sail(plans, memory, observation, orders)
    carry_out(world, ship)

    _choose_move(world, plans, memory, ship)
    if can_go_on(world, ship):
        if ship.design.creature:
            swim(world, ship)
        else:
            _sail(world, plans.summary, ship)
    world.turn.moved = True

    asking = ship.design.creature or has_idle_hands(ship)
    while asking and ship.status == Status.FIGHTING and not is_over(world):
        show_ships(world, ship)
        show_deck(world, ship)
        captain.fight(plans, memory, observation, orders)
        asking = carry_out(world, ship)


@leaf
def _choose_move(world: World, plans: Plans, memory: Memory, ship: Ship) -> None:
    """A shot before the move may fell the caster of a wind (M13), and then other moves are on offer."""
    feet = ship.feet
    while True:
        ship.feet, wind = feet, wind_magic(ship)
        _offer_moves(world, ship)
        show_hands(world, ship)
        captain.choose_move(plans, memory, world.observation, world.orders)
        carry_out(world, ship)
        if wind_magic(ship) == wind or ship.status != Status.FIGHTING or is_over(world):
            return
        show_ships(world, ship)
        show_deck(world, ship)


@leaf
def _begin_turn(world: World, ship: Ship) -> None:
    log_event(world.log, Event.TURN, ship.index, NOBODY, NOBODY)
    turn = world.turn
    turn.steered = turn.rigger_tried = turn.winch_used = turn.weighed = turn.rigged = False
    turn.extra_rotation = turn.offered = turn.moved = False
    turn.carpenters = 0
    ship.turn_in = world.round_number
    ship.tally.turns += 1
    ship.braced = False
    ship.surge, ship.next_surge = ship.next_surge, 0
    drop_readied_shots(world, ship)
    load_guns(world, ship)
    for who in range(ship.design.hand_count if ship.disturbed else 0):
        if ship.hands[who].disabled and is_free(world, ship, who):
            ship.hands[who].disabled = False
            ship.hands[who].acted = world.clock.rounds
            log_event(world.log, Event.LOST_ACTION, ship.index, who, NOBODY)


@leaf
def _offer_moves(world: World, ship: Ship) -> None:
    offer = world.observation.offer
    offer.spaces = offer.edge = 0
    world.turn.offered = True
    if ship.design.creature:
        return
    if world.rules.station:
        sails.offer_moves(world, ship, offer)
    else:
        helm.offer_moves(world, ship, offer)


@leaf
def _sail(world: World, summary: RulesSummary, ship: Ship) -> None:
    station, steered = world.rules.station, world.observation.offer.spaces != 0
    if steered:
        move = _checked_move(world, summary)
        which = world.orders.move - summary.first_move[move.spaces]
        log_values(world.log, Event.MOVE, ship.index, NOBODY, NOBODY, (move.spaces, move.turns, which))
        sail_move(world, ship, move, move.turns if station else helm.turns_made(world, ship, move))
    else:
        follow_course(world, ship, drift.lay_drift(world, ship) if station else helm.lay_coast(world, ship))
    if not station:
        helm.keep_momentum(world, ship)
    elif not steered:
        drift.swing_downwind(world, ship)


@leaf
def _checked_move(world: World, summary: RulesSummary) -> Move:
    """The captain's move if it is on offer, and otherwise the shortest straight one that is."""
    offer, move = world.observation.offer, summary.moves[world.orders.move]
    turn_limit = offer.turn_limit if move.spaces > 0 or world.rules.pivot_at_rest else 0
    if (offer.spaces >> move.spaces) & 1 == 0 or move.turns > turn_limit:
        world.refused += 1
        spaces = 0
        while (offer.spaces >> spaces) & 1 == 0:
            spaces += 1
        world.orders.move = summary.first_move[spaces]
    return summary.moves[world.orders.move]
