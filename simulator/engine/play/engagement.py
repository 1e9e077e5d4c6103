"""One engagement: its start, and its rounds."""

from simulator.core import limits
from simulator.core.jit.kernels import NOBODY, kernel, leaf
from simulator.core.protocol.orders import JOBS
from simulator.core.random_numbers import randrange, seed_stream, split_stream
from simulator.engine.basics.ending import have_escaped, is_over
from simulator.engine.basics.hands import muster
from simulator.engine.basics.initiative import roll_initiative
from simulator.engine.basics.placement import take_places
from simulator.engine.damage.hull import is_crippled
from simulator.engine.play.hand_turn import take_hand_turn
from simulator.engine.play.observing import show_hands, show_ships, show_side
from simulator.engine.play.turn import take_turn
from simulator.engine.state.log import Event, log_values
from simulator.engine.state.world import OPEN, End, Ship, Status, Tally, World
from simulator.engine.station.command import declare, may_push
from strategies import captain
from strategies.memory import Memory
from strategies.planning.plans import Plans


@kernel
def begin_engagement(world: World, seed: int, engagement: int) -> None:
    """Its dice depend on the seed and its number alone, so that it plays the same in any batch."""
    seed_stream(world.dice, seed)
    split_stream(world.dice, world.dice, engagement)
    split_stream(world.lots, world.dice, limits.COMBATANTS)
    split_stream(world.observation.rng, world.dice, limits.COMBATANTS + 1)
    world.clock.engagements += 1
    world.clock.deck_changes += 1
    world.round_number = world.log.round_number = world.readied = world.losses = 0
    world.winner = world.first_mover = NOBODY
    world.ending = End.STALEMATE.value if world.rules.stalemate else End.NOT_YET.value
    world.wind = world.observation.wind = randrange(world.lots, 6) if world.rules.wind == OPEN else world.rules.wind
    for index in range(world.obstacle_count):
        world.obstacles[index].standing = world.observation.rocks[index].standing = True
    for index in range(world.ship_count):
        _refit(world, world.ships[index])
    take_places(world)
    for index in range(world.ship_count):
        ship = world.ships[index]
        values = (ship.x, ship.y, ship.heading, world.wind, ship.hull, ship.momentum, int(ship.anchored))
        log_values(world.log, Event.START, index, NOBODY, NOBODY, values)


@leaf
def _refit(world: World, ship: Ship) -> None:
    design = ship.design
    _split_dice(world, ship)
    _clear(ship.tally)
    ship.status, ship.hull, ship.anchored = Status.FIGHTING.value, design.hull, ship.start.anchored
    ship.momentum = 0 if is_crippled(ship) else ship.start.momentum
    ship.turn_in = ship.pushed_in = ship.lost_at = ship.surge = ship.next_surge = ship.feet = 0
    ship.readied = ship.away = ship.visitors = ship.morale_waiting = 0
    ship.barrier.rounds = ship.fair_wind.rounds = ship.foul_wind.rounds = 0
    ship.lookout, ship.braced = NOBODY, False
    ship.captain, ship.controller = 0 if design.hand_count > 0 else NOBODY, design.first_controller
    for deck in range(world.ship_count):
        ship.on_deck[deck] = design.hand_count if deck == ship.index else 0
    for job in range(JOBS):
        ship.jobs[job] = 0
    for source in range(design.source_count):
        ship.dealt_by[source] = 0
    for battery in range(design.battery_count):
        ship.batteries[battery].readied = ship.batteries[battery].shots = 0
    for number in range(design.gun_count):
        gun = ship.guns[number]
        gun.loaded_in, gun.gunner, gun.infusion = 0, NOBODY, NOBODY
    if ship.disturbed:
        _restore_crew(ship)


@leaf
def _split_dice(world: World, ship: Ship) -> None:
    luck = ship.luck
    split_stream(luck.people, world.dice, ship.index)
    streams = (
        luck.initiative,
        luck.sailing,
        luck.attack,
        luck.damage,
        luck.crash,
        luck.repair,
        luck.morale,
        luck.people,
    )
    for purpose in range(len(streams)):
        split_stream(streams[purpose], luck.people, purpose)


@leaf
def _clear(tally: Tally) -> None:
    tally.dealt = tally.taken = tally.repaired = tally.turns = tally.turns_in_irons = 0
    tally.hits = tally.glances = 0
    tally.crashes = tally.crash_damage = tally.saved = tally.cut_down = 0


@kernel
def _restore_crew(ship: Ship) -> None:
    ship.disturbed = False
    for who in range(ship.design.hand_count):
        hand = ship.hands[who]
        crew = ship.crews[hand.crew]
        hand.hp, hand.energy, hand.deck = crew.hp, crew.energy, ship.index
        hand.disabled = hand.prone = False
        for skill in range(crew.attack_count):
            hand.used[skill] = 0


@leaf
def play_round(world: World, plans: Plans, memory: Memory) -> None:
    _begin_round(world, plans, memory)
    for position in range(world.place_count):
        place = world.places[world.order[position]]
        ship = world.ships[place.ship]
        world.clock.turns += 1
        if place.hand == NOBODY and ship.status == Status.FIGHTING:
            world.first_mover = ship.side if world.first_mover == NOBODY else world.first_mover
            take_turn(world, plans, memory, ship)
        # Under station, boarders act on their ship's turn, even when the ship is lost.
        boarders = ship.design.hand_count if world.rules.station and ship.away > 0 else 0
        for who in range(boarders) if place.hand == NOBODY else range(place.hand, place.hand + 1):
            if not is_over(world) and (place.hand != NOBODY or ship.hands[who].deck != ship.index):
                take_hand_turn(world, plans, memory, ship, who)
        if is_over(world):
            return
    if have_escaped(world):
        world.ending = End.ESCAPED.value
    elif world.round_number == world.rules.max_rounds:
        world.ending = End.ROUND_LIMIT.value


@leaf
def _begin_round(world: World, plans: Plans, memory: Memory) -> None:
    world.round_number += 1
    world.clock.rounds += 1
    world.log.round_number = world.observation.round_number = world.round_number
    world.turn.carpenters = 0
    if world.rules.station:
        show_ships(world, world.ships[0])
    for index in range(world.ship_count):
        ship = world.ships[index]
        ship.lookout = NOBODY
        muster(ship)
        if world.rules.station and ship.status == Status.FIGHTING and not ship.design.creature:
            show_side(world, ship)
            show_hands(world, ship)
            world.observation.may_push, world.observation.anchored = may_push(ship), ship.anchored
            captain.open_round(plans, memory, world.observation, world.orders)
            declare(world, ship, world.orders)
    if world.round_number == 1 or world.rules.reroll_initiative:
        roll_initiative(world)
