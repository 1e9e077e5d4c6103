"""Who stands where, who commands, and who still has an action (B5, M1, S8)."""

from simulator.core.jit.kernels import NOBODY, kernel, leaf, rare
from simulator.core.protocol.orders import CAPTAIN
from simulator.engine.state.world import Crew, Ship, Status, World


@leaf
def crew_of(ship: Ship, who: int) -> Crew:
    return ship.crews[ship.hands[who].crew]


@leaf
def slot_of(ship: Ship, who: int) -> int:
    return CAPTAIN if who == ship.captain else ship.hands[who].crew + 1


@leaf
def is_standing(world: World, ship: Ship, who: int) -> bool:
    hand = ship.hands[who]
    return hand.hp > 0 and world.ships[hand.deck].status != Status.SUNK


@leaf
def is_aboard(ship: Ship, who: int) -> bool:
    """Standing on its own deck."""
    return ship.hands[who].hp > 0 and ship.hands[who].deck == ship.index


@leaf
def is_officer(ship: Ship, who: int) -> bool:
    return who == ship.captain or crew_of(ship, who).officer


@leaf
def is_free(world: World, ship: Ship, who: int) -> bool:
    """Whether a hand can take a ship action."""
    return ship.hands[who].acted != world.clock.rounds and is_aboard(ship, who) and not crew_of(ship, who).independent


@leaf
def captain_may_work(world: World, ship: Ship) -> bool:
    """Whether the captain may man a station other than the lookout's."""
    return world.rules.captain_works or ship.on_deck[ship.index] == 1


@leaf
def muster(ship: Ship) -> None:
    """Gives each hand the round's action. Work here grows with crew entries, not with hands."""
    for entry in range(ship.design.crew_count):
        crew = ship.crews[entry]
        crew.next_free = crew.first
        ship.idle[entry + 1] = 0 if crew.independent else crew.end - crew.first
    if ship.design.hand_count > 0:
        ship.idle[CAPTAIN] = min(ship.idle[1], 1)
        ship.idle[1] -= ship.idle[CAPTAIN]


@leaf
def has_idle_hands(ship: Ship) -> bool:
    """May be true of a crew that has had casualties since it was last counted."""
    idle = 0
    for slot in range(ship.design.crew_count + 1):
        idle += ship.idle[slot]
    return idle > 0 or ship.disturbed


@kernel
def count_idle(world: World, ship: Ship) -> None:
    """Counts hand by hand, for a crew that has had casualties or sent boarders."""
    for slot in range(ship.design.crew_count + 1):
        ship.idle[slot] = 0
    for who in range(ship.design.hand_count):
        if is_free(world, ship, who):
            ship.idle[slot_of(ship, who)] += 1


@leaf
def next_hand(world: World, ship: Ship, slot: int) -> int:
    """The first hand of a crew slot who can take a ship action, or NOBODY."""
    if ship.disturbed:
        return _find_hand(world, ship, slot)
    # While nothing has befallen the crew, its hands act in the order listed.
    return NOBODY if ship.idle[slot] == 0 else 0 if slot == CAPTAIN else ship.crews[slot - 1].end - ship.idle[slot]


@rare
def _find_hand(world: World, ship: Ship, slot: int) -> int:
    if slot == CAPTAIN:
        return ship.captain if ship.captain != NOBODY and is_free(world, ship, ship.captain) else NOBODY
    crew = ship.crews[slot - 1]
    while crew.next_free < crew.end:
        if crew.next_free != ship.captain and is_free(world, ship, crew.next_free):
            return crew.next_free
        crew.next_free += 1
    return NOBODY


@leaf
def spend_action(world: World, ship: Ship, slot: int, who: int) -> None:
    ship.hands[who].acted = world.clock.rounds
    ship.idle[slot] -= 1


@kernel
def appoint_controller(ship: Ship) -> None:
    """The best at Water Vehicles. Among equals, officers come last and otherwise the list decides (M1)."""
    ship.controller = NOBODY
    best = 0
    for entry in range(ship.design.crew_count):
        crew = ship.crews[entry]
        if crew.independent:
            continue
        for who in range(crew.first, crew.end):
            if not is_aboard(ship, who):
                continue
            merit = 2 * crew.water_vehicles - int(is_officer(ship, who))
            if ship.controller == NOBODY or merit > best:
                ship.controller, best = who, merit
            if who != ship.captain:
                break  # the rest of the entry are alike
