"""Copies a fight. The records have room for the limits, so only the parts in use are copied."""

from simulator.core.jit.kernels import kernel, leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.engine.state.fight import Company, Fight, Guns, Ship
from simulator.engine.state.fixed import Design
from simulator.engine.state.world import World, design_of


@kernel
def copy_fight(world: World, fight: Fight, into: Fight) -> None:
    into.clock, into.turn, into.rng, into.weather = fight.clock, fight.turn, fight.rng, fight.weather
    into.round_number, into.next_place, into.wind = fight.round_number, fight.next_place, fight.wind
    into.ending, into.winner, into.first_mover = fight.ending, fight.winner, fight.first_mover
    into.losses, into.readied = fight.losses, fight.readied
    into.closed_round, into.awaited, into.rolls = fight.closed_round, fight.awaited, fight.rolls
    for index in range(world.count.goals):
        into.goals[index] = fight.goals[index]
    for index in range(world.count.players):
        into.players[index] = fight.players[index]
    for index in range(world.count.ships):
        _copy_ship(world, fight.ships[index], into.ships[index])
    for index in range(world.count.obstacles):
        into.standing[index] = fight.standing[index]
    for place in range(world.count.places):
        into.order[place], into.initiative[place] = fight.order[place], fight.initiative[place]


@rare
def take_up(world: World, fight: Fight) -> None:
    """Makes a copy of `fight` the world's own."""
    copy_fight(world, fight, world.fight)
    world.log.round_number = world.fight.round_number
    for side in range(world.count.sides):
        world.scratch.shown_at[side] = NOBODY


@leaf
def _copy_ship(world: World, ship: Ship, into: Ship) -> None:
    design = design_of(world, ship)
    into.index, into.side, into.status = ship.index, ship.side, ship.status
    into.lost_as, into.lost_at, into.turn_in, into.struck_in = ship.lost_as, ship.lost_at, ship.turn_in, ship.struck_in
    into.x, into.y, into.heading, into.momentum = ship.x, ship.y, ship.heading, ship.momentum
    into.anchored, into.hull = ship.anchored, ship.hull
    into.fleeing, into.escaped, into.taken = ship.fleeing, ship.escaped, ship.taken
    into.effects, into.dice, into.tally = ship.effects, ship.dice, ship.tally
    for source in range(design.source_count):
        into.dealt_by[source] = ship.dealt_by[source]
    for place in range(ship.effects.held_count):
        into.held[place] = ship.held[place]
    _copy_guns(design, ship.guns, into.guns)
    _copy_company(world, design, ship.crew, into.crew)


@leaf
def _copy_guns(design: Design, guns: Guns, into: Guns) -> None:
    into.readied, into.newly_readied = guns.readied, guns.newly_readied
    for battery in range(design.load_count):
        into.batteries[battery] = guns.batteries[battery]
    for gun in range(design.gun_count):
        into.each[gun] = guns.each[gun]


@leaf
def _copy_company(world: World, design: Design, crew: Company, into: Company) -> None:
    into.captain, into.controller, into.disturbed = crew.captain, crew.controller, crew.disturbed
    into.away, into.visitors, into.morale_waiting = crew.away, crew.visitors, crew.morale_waiting
    for deck in range(world.count.ships):
        into.on_deck[deck] = crew.on_deck[deck]
    for slot in range(design.crew_count + 1):
        into.idle[slot] = crew.idle[slot]
    for entry in range(design.crew_count):
        into.next_free[entry] = crew.next_free[entry]
    for who in range(design.hand_count):
        into.hands[who] = crew.hands[who]
