"""Plays a combatant's turn: set sail, act, move, act."""

from simulator.core.jit.kernels import leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.orders import Moment
from simulator.core.protocol.summary import Move, RulesSummary
from simulator.engine.basics.castings import count_down_castings, wind_magic
from simulator.engine.basics.effects import end_spent_effects
from simulator.engine.basics.ending import is_over
from simulator.engine.basics.hands import has_idle_hands, is_aboard, is_surprised
from simulator.engine.basics.leaving import drop_readied_shots
from simulator.engine.basics.occupancy import distance_between
from simulator.engine.guns.gunnery import load_guns
from simulator.engine.guns.recharge import recharge
from simulator.engine.momentum import helm
from simulator.engine.momentum.officers import end_brace
from simulator.engine.play.actions import carry_out
from simulator.engine.play.effects import outlasts_effects
from simulator.engine.play.extras import close_crews_turns, open_crews_turns
from simulator.engine.play.hand_turn import take_lost_actions
from simulator.engine.play.observing import (
    show_conditions,
    show_deck,
    show_hands,
    show_offer,
    show_readied_guns,
    show_rig,
    show_ships,
)
from simulator.engine.play.scripted import follow_script, is_outside
from simulator.engine.sailing.creature import swim
from simulator.engine.sailing.moving import can_go_on, follow_course, sail_move, turn_limit_for
from simulator.engine.state.fight import Ship
from simulator.engine.state.log import ENTRIES, Event, log_event, log_values
from simulator.engine.state.status import is_afloat, is_fighting
from simulator.engine.state.world import World, crew_of, design_of, is_creature
from simulator.engine.station import drift, sails
from strategies import captain
from strategies.memory import Memory
from strategies.planning.plans import Plans


@leaf
def take_turn(world: World, plans: Plans, memory: Memory, ship: Ship) -> None:
    entry = world.log.count
    _begin_turn(world, ship)
    if world.rules.has_effects and not outlasts_effects(world, ship):
        return
    has_extras = design_of(world, ship).has_extras
    is_alert = not has_extras or _open_turn(world, plans, memory, ship)
    if has_extras and (is_over(world) or not is_fighting(ship)):
        return
    if is_alert:
        _make_sail(world, plans, memory, ship, entry)
        _choose_move(world, plans, memory, ship)
    if can_go_on(world, ship):
        if is_creature(world, ship):
            swim(world, ship)
        else:
            _sail(world, plans.summary, ship)
    world.fight.turn.moved = True

    asking = is_alert and (is_creature(world, ship) or has_idle_hands(world, ship))
    while asking and is_fighting(ship) and not is_over(world):
        show_ships(world, ship)
        show_deck(world, ship)
        captain.ask(Moment.FIGHT.value, plans, memory, world.observation, world.orders)
        asking = _obey(world, plans, memory, ship, Moment.FIGHT)
    if has_extras and is_alert:
        close_crews_turns(world, plans, memory, ship)
    if ship.effects.held_count > 0 and is_afloat(ship) and not is_over(world):
        end_spent_effects(world, ship)
    ship.effects.surge = 0


@rare
def _open_turn(world: World, plans: Plans, memory: Memory, ship: Ship) -> bool:
    """Recharges weapons and offers bonus actions. Returns False if she is surprised, and so only drifts or coasts."""
    recharge(world, ship)
    if not is_surprised(world, ship):
        open_crews_turns(world, plans, memory, ship)
        return True
    log_event(world.log, Event.SURPRISED, ship.index, NOBODY, NOBODY)
    for who in range(design_of(world, ship).hand_count):
        if is_aboard(ship, who) and not crew_of(world, ship, who).independent:
            ship.crew.hands[who].acted = world.fight.clock.rounds
    world.orders.stroke_count = 0
    _offer_moves(world, ship)
    return False


@leaf
def _make_sail(world: World, plans: Plans, memory: Memory, ship: Ship, entry: int) -> None:
    show_ships(world, ship)
    show_rig(world, ship)
    if world.rules.ready:
        show_readied_guns(world)
    if plans.has_learners:
        show_conditions(world)
    show_deck(world, ship)
    captain.ask(Moment.MAKE_SAIL.value, plans, memory, world.observation, world.orders)
    if world.log.on:
        _note_stance(world, memory, ship, entry)
    _obey(world, plans, memory, ship, Moment.MAKE_SAIL)


@rare
def _note_stance(world: World, memory: Memory, ship: Ship, entry: int) -> None:
    """Adds to the entry of a turn what its captain has made of it."""
    state, values = memory.captains.states[ship.index], world.log.entries[min(entry, ENTRIES - 1)].values
    values[0], values[1] = state.phase, ship.hull
    values[2] = distance_between(world, ship, world.fight.ships[state.quarry])


@leaf
def _obey(world: World, plans: Plans, memory: Memory, ship: Ship, moment: Moment) -> bool:
    """Carries out the captain's orders, or a script's in their place. Returns whether to ask again."""
    if is_outside(world, ship):
        return follow_script(world, plans, memory, ship, NOBODY, moment.value)
    return carry_out(world, ship)


@leaf
def _choose_move(world: World, plans: Plans, memory: Memory, ship: Ship) -> None:
    """Asks for a move, and again if a shot before it fells the caster of a wind (M13), which changes the offer."""
    feet = ship.effects.feet
    while True:
        ship.effects.feet, wind = feet, wind_magic(ship)
        _offer_moves(world, ship)
        show_offer(world)
        show_hands(world, ship)
        captain.ask(Moment.CHOOSE_MOVE.value, plans, memory, world.observation, world.orders)
        _obey(world, plans, memory, ship, Moment.CHOOSE_MOVE)
        if wind_magic(ship) == wind or not is_fighting(ship) or is_over(world):
            return
        show_ships(world, ship)
        show_deck(world, ship)


@leaf
def _begin_turn(world: World, ship: Ship) -> None:
    log_event(world.log, Event.TURN, ship.index, NOBODY, NOBODY)
    turn = world.fight.turn
    turn.steered = turn.rigger_tried = turn.winch_used = turn.weighed = turn.rigged = False
    turn.extra_rotation = turn.offered = turn.moved = False
    turn.carpenters = 0
    ship.turn_in = world.fight.round_number
    ship.tally.turns += 1
    end_brace(world, ship)
    ship.effects.surge, ship.effects.next_surge = ship.effects.next_surge, 0
    drop_readied_shots(world, ship)
    load_guns(world, ship)
    if ship.crew.disturbed:
        if design_of(world, ship).casts_on_turn:
            count_down_castings(world, ship.index, NOBODY)
        take_lost_actions(world, ship)


@leaf
def _offer_moves(world: World, ship: Ship) -> None:
    offer = world.fight.turn.offer
    offer.spaces = offer.edge = 0
    world.fight.turn.offered = True
    if is_creature(world, ship):
        return
    if world.rules.station:
        sails.offer_moves(world, ship, offer)
    else:
        helm.offer_moves(world, ship, offer)


@leaf
def _sail(world: World, summary: RulesSummary, ship: Ship) -> None:
    station, steered = world.rules.station, world.fight.turn.offer.spaces != 0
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
    """Returns the captain's move if it is on offer, and otherwise the shortest straight one that is."""
    if not _is_on_offer(world, summary, world.orders.move):
        world.refused += 1
        spaces = 0
        while (world.fight.turn.offer.spaces >> spaces) & 1 == 0:
            spaces += 1
        world.orders.move = summary.first_move[spaces]
    return summary.moves[world.orders.move]


@leaf
def _is_on_offer(world: World, summary: RulesSummary, index: int) -> bool:
    if not 0 <= index < summary.move_count:
        return False
    move = summary.moves[index]
    return (world.fight.turn.offer.spaces >> move.spaces) & 1 == 1 and move.turns <= turn_limit_for(world, move.spaces)
