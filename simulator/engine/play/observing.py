"""Fills in the observation: all that a captain gets to see of the world."""

from simulator.core.jit.kernels import NOBODY, kernel, leaf, rare
from simulator.engine.basics.hands import captain_may_work, count_idle, crew_of, is_aboard, is_free, next_hand, slot_of
from simulator.engine.damage.hull import is_crippled
from simulator.engine.guns.gunnery import count_loaded
from simulator.engine.people.melee import foes_on, has_uses
from simulator.engine.state.world import Ship, Status, World


@leaf
def show_ships(world: World, ship: Ship) -> None:
    """Everyone's place and state, as seen from this ship."""
    for index in range(world.ship_count):
        other, sighting = world.ships[index], world.observation.sightings[index]
        sighting.x, sighting.y, sighting.heading = other.x, other.y, other.heading
        sighting.momentum, sighting.hull, sighting.turn_in = other.momentum, other.hull, other.turn_in
    show_side(world, ship)


@leaf
def show_side(world: World, ship: Ship) -> None:
    world.observation.me = ship.index
    if world.shown_at[ship.side] != world.clock.deck_changes:
        _count_friends_and_foes(world, ship.side)


@kernel
def _count_friends_and_foes(world: World, number: int) -> None:
    side = world.observation.sides[number]
    world.shown_at[number], side.enemy_count = world.clock.deck_changes, 0
    for index in range(world.ship_count):
        other, sighting = world.ships[index], world.observation.sightings[index]
        sighting.afloat, sighting.fighting = other.status != Status.SUNK, other.status == Status.FIGHTING
        side.foes[index] = foes_on(world, other, number)
        side.friends[index] = other.on_deck[index] + other.visitors - side.foes[index]
        side.enemies[side.enemy_count] = index
        side.enemy_count += int(sighting.fighting and other.side != number)


@leaf
def show_hands(world: World, ship: Ship) -> None:
    """Who has an action left. Clears the orders."""
    observation = world.observation
    world.orders.count = 0
    if ship.disturbed | ship.design.has_limited_attacks | ship.design.has_independents:
        _show_people(world, ship)
    else:
        observation.captain_slot = 1
    for slot in range(ship.design.crew_count + 1):
        observation.idle[slot] = ship.idle[slot]
    observation.captain_works = captain_may_work(world, ship)
    observation.carpenters_left = world.rules.carpenter_limit - world.turn.carpenters


@leaf
def show_deck(world: World, ship: Ship) -> None:
    """The hands and guns that a ship has left on its turn."""
    show_hands(world, ship)
    world.observation.braced = ship.braced
    for battery in range(ship.design.battery_count):
        world.observation.loaded[battery] = ship.batteries[battery].loaded


@leaf
def show_rig(world: World, ship: Ship) -> None:
    """What holds for a whole turn, or matters only as it starts."""
    observation = world.observation
    observation.anchored, observation.stuck = ship.anchored, is_crippled(ship)
    observation.surging = ship.surge + ship.fair_wind.rounds + ship.foul_wind.rounds > 0
    observation.pushed = ship.pushed_in == world.round_number
    can_steer = ship.controller != NOBODY and (not ship.disturbed or is_free(world, ship, ship.controller))
    observation.controller = slot_of(ship, ship.controller) if can_steer else NOBODY


@rare
def _show_people(world: World, ship: Ship) -> None:
    if ship.disturbed:
        count_idle(world, ship)
    world.observation.captain_slot = ship.hands[ship.captain].crew + 1 if ship.captain != NOBODY else NOBODY
    for slot in range(ship.design.crew_count + 1):
        who = next_hand(world, ship, slot) if ship.idle[slot] > 0 else NOBODY
        world.observation.armed[slot] = _armed(ship, who) if who != NOBODY else 0
    for entry in range(ship.design.crew_count):
        crew, waiting = ship.crews[entry], 0
        for who in range(crew.first, crew.end if crew.independent else crew.first):
            waiting += int(is_aboard(ship, who) and ship.hands[who].acted != world.clock.rounds)
        world.observation.waiting[entry + 1] = waiting


@leaf
def _armed(ship: Ship, who: int) -> int:
    armed = 0
    for skill in range(crew_of(ship, who).attack_count):
        armed |= int(has_uses(ship, who, skill)) << skill
    return armed


@kernel
def show_hand(world: World, ship: Ship, who: int) -> None:
    """What a hand who acts alone can see. Clears the orders."""
    observation, hand = world.observation, ship.hands[who]
    world.orders.count = 0
    show_ships(world, ship)
    observation.stuck = is_crippled(ship)
    person = observation.person
    person.slot, person.deck, person.hp, person.energy = hand.crew + 1, hand.deck, hand.hp, hand.energy
    person.armed = _armed(ship, who)
    for index in range(world.ship_count):
        other, sighting = world.ships[index], observation.sightings[index]
        sighting.barrier = other.barrier.rounds > 0
        sighting.fair_wind, sighting.foul_wind = other.fair_wind.rounds > 0, other.foul_wind.rounds > 0
    for position in range(ship.design.battery_count):
        battery, plain = ship.batteries[position], 0
        for gun in range(battery.first_gun, battery.first_gun + battery.guns):
            plain += int(ship.guns[gun].infusion == NOBODY)
        observation.infusable[position], observation.loaded[position] = plain, count_loaded(world, ship, battery)
