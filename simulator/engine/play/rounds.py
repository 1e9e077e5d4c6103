"""Plays a round: what is declared, initiative, and each place's turn."""

from simulator.core.jit.kernels import leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.orders import Moment
from simulator.engine.basics.ending import have_escaped, is_over
from simulator.engine.basics.hands import is_surprised, muster
from simulator.engine.basics.initiative import roll_initiative
from simulator.engine.guns.gunnery import put_off_reloading
from simulator.engine.people.reserves import kept_of
from simulator.engine.play.encounter import bring_in_ships, close_round
from simulator.engine.play.hand_turn import take_hand_turn, take_lost_actions
from simulator.engine.play.observing import (
    show_conditions,
    show_guns_to_come,
    show_hands,
    show_readied_guns,
    show_rig,
    show_ships,
    show_side,
)
from simulator.engine.play.players import begin_players, end_players
from simulator.engine.play.scripted import follow_script, is_outside
from simulator.engine.play.turn import take_turn
from simulator.engine.state.endings import End
from simulator.engine.state.fight import Ship
from simulator.engine.state.fixed import Place
from simulator.engine.state.status import is_fighting, is_hulk
from simulator.engine.state.world import World, crew_of, design_of, is_creature
from simulator.engine.station.command import declare, may_push, relieve_lookout
from simulator.engine.station.weather import shift_wind
from strategies import captain
from strategies.memory import Memory
from strategies.planning.plans import Plans


@leaf
def play_round(world: World, plans: Plans, memory: Memory) -> None:
    """Plays a round, or the rest of one that was paused."""
    fight = world.fight
    if fight.next_place == NOBODY:
        begin_round(world, plans, memory)
        fight.next_place = 0
    for position in range(fight.next_place, world.count.places):
        if is_over(world) | is_paused(world):
            fight.next_place = position
            return
        _take_place(world, plans, memory, world.fixed.places[fight.order[position]])
    fight.next_place = NOBODY
    if is_over(world):
        return
    if (not world.rules.closes_rounds or close_round(world)) and have_escaped(world):
        fight.ending = End.ESCAPED.value
    elif fight.round_number == world.rules.max_rounds and not is_over(world):
        fight.ending = End.ROUND_LIMIT.value


@leaf
def is_paused(world: World) -> bool:
    return world.fight.clock.turns - world.fight.clock.began == world.pause_at


@leaf
def _count_turn(world: World) -> None:
    world.fight.clock.turns += 1
    world.log.turn = world.fight.clock.turns - world.fight.clock.began


@leaf
def begin_round(world: World, plans: Plans, memory: Memory) -> None:
    fight, rules = world.fight, world.rules
    fight.round_number += 1
    fight.clock.rounds += 1
    _count_turn(world)
    fight.turn.carpenters = 0
    world.log.round_number = fight.round_number
    if rules.wind_shift.needed > 0:
        shift_wind(world)
    any_arrived = fight.awaited > 0 and bring_in_ships(world)
    if is_over(world):
        return
    if rules.station:
        show_ships(world, fight.ships[0])
        show_readied_guns(world)
        if plans.has_learners:
            show_conditions(world)
    for index in range(world.count.ships):
        ship = fight.ships[index]
        relieve_lookout(world, ship)
        muster(world, ship)
        if rules.station and is_fighting(ship) and not (is_creature(world, ship) or is_surprised(world, ship)):
            if ship.crew.disturbed:
                take_lost_actions(world, ship)  # first, so that a disabled hand cannot be the lookout
            show_side(world, ship)
            show_hands(world, ship)
            show_guns_to_come(world, ship)
            show_rig(world, ship)
            world.observation.may_push = may_push(ship) and (
                ship.effects.pushes > kept_of(world, ship, world.fixed.figures.pushes, False)
            )
            captain.ask(Moment.OPEN_ROUND.value, plans, memory, world.observation, world.orders)
            if is_outside(world, ship):
                follow_script(world, plans, memory, ship, NOBODY, Moment.OPEN_ROUND.value)
            declare(world, ship, world.orders)
    all_roll = fight.round_number == rules.first_rolled or rules.reroll_initiative
    if all_roll or any_arrived:
        roll_initiative(world, not all_roll)


@leaf
def _take_place(world: World, plans: Plans, memory: Memory, place: Place) -> None:
    fight = world.fight
    ship = fight.ships[place.ship]
    _count_turn(world)
    if world.count.players > 0:
        begin_players(world, ship, place.hand)
        if is_over(world):
            return
    if place.hand != NOBODY:
        take_hand_turn(world, plans, memory, ship, place.hand)
    else:
        _take_ships_place(world, plans, memory, ship)
    if world.count.players > 0:
        end_players(world, ship, place.hand)


@leaf
def _take_ships_place(world: World, plans: Plans, memory: Memory, ship: Ship) -> None:
    fight = world.fight
    if is_fighting(ship):
        fight.first_mover = ship.side if fight.first_mover == NOBODY else fight.first_mover
        take_turn(world, plans, memory, ship)
    elif is_hulk(ship):
        put_off_reloading(world, ship)
    if ship.crew.away > 0:
        _take_boarders_turns(world, plans, memory, ship)


@rare
def _take_boarders_turns(world: World, plans: Plans, memory: Memory, ship: Ship) -> None:
    """Plays the turns of those on other decks who are not independent. They act even when their ship is lost."""
    for who in range(design_of(world, ship).hand_count):
        is_away = ship.crew.hands[who].deck != ship.index and not crew_of(world, ship, who).independent
        if is_away and not is_over(world):
            take_hand_turn(world, plans, memory, ship, who)
