"""Tracks who stands where, who commands, and who still has an action (B5, M1, S8)."""

from simulator.core import limits
from simulator.core.jit.kernels import kernel, leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.orders import CAPTAIN
from simulator.engine.state.fight import Plight, Ship
from simulator.engine.state.log import Event, log_event
from simulator.engine.state.status import is_afloat
from simulator.engine.state.world import World, crew_of, design_of


@leaf
def slot_of(ship: Ship, who: int) -> int:
    return CAPTAIN if who == ship.crew.captain else ship.crew.hands[who].entry + 1


@leaf
def is_slot(world: World, ship: Ship, slot: int) -> bool:
    return (slot >= CAPTAIN) & (slot <= design_of(world, ship).crew_count)


@leaf
def is_standing(world: World, ship: Ship, who: int) -> bool:
    hand = ship.crew.hands[who]
    return hand.plight == Plight.FIT and is_afloat(world.fight.ships[hand.deck])


@leaf
def is_aboard(ship: Ship, who: int) -> bool:
    """Returns whether a hand is standing on their own ship's deck."""
    return ship.crew.hands[who].plight == Plight.FIT and ship.crew.hands[who].deck == ship.index


@leaf
def is_surprised(world: World, ship: Ship) -> bool:
    """Returns whether this is the round whose turn she and her people lose (E7)."""
    return design_of(world, ship).start.surprised_in == world.fight.round_number


@leaf
def is_officer(world: World, ship: Ship, who: int) -> bool:
    return who == ship.crew.captain or crew_of(world, ship, who).officer


@leaf
def is_free(world: World, ship: Ship, who: int) -> bool:
    """Returns whether a hand can take a ship action."""
    return (
        ship.crew.hands[who].acted != world.fight.clock.rounds
        and is_aboard(ship, who)
        and not crew_of(world, ship, who).independent
    )


@leaf
def captain_may_work(world: World, ship: Ship) -> bool:
    """Returns whether the captain may man a station other than the lookout's."""
    return world.rules.captain_works or ship.crew.on_deck[ship.index] == 1


@leaf
def muster(world: World, ship: Ship) -> None:
    """Gives each hand the round's action. Work here grows with crew entries, not with hands."""
    design, idle = design_of(world, ship), ship.crew.idle
    for entry in range(design.crew_count):
        crew = design.crews[entry]
        ship.crew.next_free[entry] = crew.first
        idle[entry + 1] = 0 if crew.independent else crew.end - crew.first
    if design.hand_count > 0:
        idle[CAPTAIN] = min(idle[1], 1)
        idle[1] -= idle[CAPTAIN]


@leaf
def has_idle_hands(world: World, ship: Ship) -> bool:
    if ship.crew.disturbed:
        count_idle(world, ship)
    idle = 0
    for slot in range(design_of(world, ship).crew_count + 1):
        idle += ship.crew.idle[slot]
    return idle > 0


@kernel
def count_idle(world: World, ship: Ship) -> None:
    """Counts each slot's idle hands one by one, for a crew that has had casualties or sent boarders."""
    design = design_of(world, ship)
    for slot in range(design.crew_count + 1):
        ship.crew.idle[slot] = 0
    for who in range(design.hand_count):
        if is_free(world, ship, who):
            ship.crew.idle[slot_of(ship, who)] += 1


@leaf
def next_hand(world: World, ship: Ship, slot: int) -> int:
    """Returns the first hand of a crew slot who can take a ship action, or NOBODY."""
    if ship.crew.disturbed:
        return _find_hand(world, ship, slot)
    # While nothing has befallen the crew, its hands act in the order listed.
    if ship.crew.idle[slot] == 0:
        return NOBODY
    return 0 if slot == CAPTAIN else design_of(world, ship).crews[slot - 1].end - ship.crew.idle[slot]


@rare
def _find_hand(world: World, ship: Ship, slot: int) -> int:
    captain, next_free, entry = ship.crew.captain, ship.crew.next_free, slot - 1
    if slot == CAPTAIN:
        return captain if captain != NOBODY and is_free(world, ship, captain) else NOBODY
    while next_free[entry] < design_of(world, ship).crews[entry].end:
        if next_free[entry] != captain and is_free(world, ship, next_free[entry]):
            return next_free[entry]
        next_free[entry] += 1
    return NOBODY


@rare
def stand_in_for(world: World, ship: Ship, slot: int, who: int) -> int:
    """Returns another free hand of the same crew slot, or `who` if there is none."""
    for other in range(who + 1, design_of(world, ship).hand_count):
        if slot_of(ship, other) == slot and is_free(world, ship, other):
            ship.crew.disturbed = True  # its hands no longer act in the order listed
            return other
    return who


@leaf
def spend_action(world: World, ship: Ship, slot: int, who: int, job: int) -> None:
    ship.crew.hands[who].acted = world.fight.clock.rounds
    ship.crew.idle[slot] -= 1
    count_use(world, ship, who, job)


@leaf
def count_use(world: World, ship: Ship, who: int, use: int) -> None:
    """Notes how a player's turn was spent."""
    if world.count.players > 0:
        _count_use(world, ship, who, use)


@rare
def _count_use(world: World, ship: Ship, who: int, use: int) -> None:
    if ship.crew.hands[who].player != NOBODY:
        player = world.fight.players[ship.crew.hands[who].player]
        player.turns[use] += 1
        player.busy_in = world.fight.clock.rounds


@leaf
def count_on_deck(world: World, owner: Ship, deck: int, change: int) -> None:
    world.fight.clock.changes += 1
    owner.crew.on_deck[deck] += change
    if deck != owner.index:
        owner.crew.away += change
        world.fight.ships[deck].crew.visitors += change


@kernel
def pass_command(world: World, ship: Ship) -> None:
    """Makes the first hand who is standing captain, if the captain has fallen."""
    if ship.crew.captain != NOBODY and is_standing(world, ship, ship.crew.captain):
        return
    ship.crew.captain, ship.crew.disturbed = NOBODY, True
    for who in range(design_of(world, ship).hand_count):
        if is_standing(world, ship, who):
            ship.crew.captain = who
            log_event(world.log, Event.COMMAND, ship.index, who, NOBODY)
            break
    appoint_controller(world, ship)


@kernel
def appoint_controller(world: World, ship: Ship) -> None:
    """Makes the best at Water Vehicles controller. Among equals, officers come last, and then the list decides (M1).

    A fixed station comes before all of that (P9).
    """
    design = design_of(world, ship)
    ship.crew.controller = NOBODY
    best = 0
    for entry in range(design.crew_count):
        crew = design.crews[entry]
        if crew.independent:
            continue
        for who in range(crew.first, crew.end):
            if not is_aboard(ship, who):
                continue
            merit = 8 * limits.MODIFIER * crew.helm_rank + 2 * crew.water_vehicles - int(is_officer(world, ship, who))
            if ship.crew.controller == NOBODY or merit > best:
                ship.crew.controller, best = who, merit
            if who != ship.crew.captain:
                break  # the rest of the entry are alike


@kernel
def list_people(world: World, deck: int, side: int, with_side: bool) -> int:
    """Lists in `scratch.indices` those on a deck who are of a side, or who are not. Returns how many they are."""
    count = 0
    for index in range(world.count.ships):
        owner = world.fight.ships[index]
        if (owner.side == side) != with_side or owner.crew.on_deck[deck] == 0:
            continue
        for who in range(design_of(world, owner).hand_count):
            if owner.crew.hands[who].plight == Plight.FIT and owner.crew.hands[who].deck == deck:
                world.scratch.indices[count] = index * limits.HANDS + who
                count += 1
    return count


@leaf
def listed_person(world: World, position: int) -> tuple[int, int]:
    """Returns the ship and the hand at a position in the list that `list_people` made."""
    person = world.scratch.indices[position]
    return person // limits.HANDS, person % limits.HANDS
