"""Carries a side's ships and people from the end of one fight, through any rests, to the start of the next (E8)."""

from simulator.core import limits
from simulator.core.jit.kernels import kernel, leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.engine.basics.hands import appoint_controller, count_on_deck
from simulator.engine.basics.leaving import record_loss
from simulator.engine.basics.rolls import roll_die, roll_total
from simulator.engine.basics.spending import cost_of
from simulator.engine.damage.hull import is_crippled
from simulator.engine.state.endings import End
from simulator.engine.state.fight import HIT_DICE, SLOTS, SPENDS, SURGES, Plight, Ship
from simulator.engine.state.log import Purpose
from simulator.engine.state.status import Status, has_status, is_fighting, set_status
from simulator.engine.state.voyage import AFTER, BEFORE, LEFT_BEHIND, HandStores, Rest, ShipStores, Stop
from simulator.engine.state.world import World, crew_of, design_of, is_creature


@leaf
def _ships_stores(world: World, ship: Ship, when: int) -> ShipStores:
    voyage = world.voyage
    return voyage.ships[(2 * voyage.row + when) * voyage.ship_count + voyage.stowage[ship.index].ship]


@leaf
def _hands_stores(world: World, ship: Ship, who: int, when: int) -> HandStores:
    voyage = world.voyage
    return voyage.hands[(2 * voyage.row + when) * voyage.hand_count + voyage.stowage[ship.index].first_hand + who]


@rare
def take_on_stores(world: World) -> None:
    """Gives the side's ships what the last fight left them, after the rests since then, and notes that."""
    voyage, ships = world.voyage, world.fight.ships
    for index in range(world.count.ships):
        if voyage.stowage[index].has_fought:
            _load(world, ships[index])
    for index in range(world.count.ships):
        if voyage.stowage[index].has_fought:
            for stop in range(voyage.stowage[index].first_stop, voyage.stop_count):
                _make_stop(world, ships[index], voyage.stops[stop])
            _muster(world, ships[index])
        if voyage.stowage[index].is_kept:
            _stow(world, ships[index], BEFORE)


@rare
def keep_stores(world: World) -> None:
    for index in range(world.count.ships):
        if world.voyage.stowage[index].is_kept:
            _stow(world, world.fight.ships[index], AFTER)


@leaf
def _load(world: World, ship: Ship) -> None:
    stores = _ships_stores(world, ship, AFTER)
    ship.hull, ship.effects.pushes, ship.crew.disturbed = stores.hull, stores.pushes, True
    for who in range(design_of(world, ship).hand_count):
        hand, own = ship.crew.hands[who], _hands_stores(world, ship, who, AFTER)
        hand.hp, hand.energy = max(own.hp, 0), own.energy
        hand.plight = Plight.FIT.value if own.hp > 0 else Plight.DEAD.value if own.hp == 0 else Plight.OVERBOARD.value
        for place in range(SPENDS):
            hand.spent[place] = own.spent[place]
    if ship.hull == 0:
        world.fight.awaited -= int(has_status(ship, Status.AWAITED))
        record_loss(world, ship, End.FAILED)
        set_status(ship, Status.WITHDRAWN)


@kernel
def _make_stop(world: World, ship: Ship, stop: Stop) -> None:
    design = design_of(world, ship)
    if ship.hull > 0:
        mended = roll_total(world, ship.dice.repair, stop.repair, Purpose.REPAIR)
        ship.hull = min(ship.hull + mended * (world.rules.ship_point // design.parts), design.hull)
    if stop.rest == Rest.LONG:
        ship.effects.pushes = world.fixed.figures.pushes
    for who in range(design.hand_count):
        hand, crew = ship.crew.hands[who], crew_of(world, ship, who)
        if hand.plight == Plight.FIT and stop.rest == Rest.SHORT:
            _rest_briefly(world, ship, who)
        elif hand.plight == Plight.FIT and stop.rest == Rest.LONG:
            hand.hp, hand.energy = crew.hp, crew.energy
            for place in range(SPENDS):
                hand.spent[place] = 0


@leaf
def _rest_briefly(world: World, ship: Ship, who: int) -> None:
    """Renews what a short rest does, and spends hit dice, as they are listed, while no roll could be wasted."""
    hand, crew = ship.crew.hands[who], crew_of(world, ship, who)
    for place in range(SLOTS):
        if hand.spent[place] > 0 and cost_of(world, ship, who, place).renews_soon:
            hand.spent[place] = 0
    for slot in range(limits.SPELL_LEVELS * crew.slots_renew_soon):
        hand.spent[SLOTS + slot] = 0
    hand.spent[SURGES] = dice = 0
    for term in range(crew.hit_dice.terms):
        dice, sides = dice + crew.hit_dice.counts[term], int(crew.hit_dice.sides[term])
        while hand.spent[HIT_DICE] < dice and crew.hp - hand.hp >= max(sides + crew.con_mod, 1):
            hand.spent[HIT_DICE] += 1
            hand.hp += max(roll_die(world, ship.dice.people, sides, Purpose.HEALING) + crew.con_mod, 0)


@leaf
def _muster(world: World, ship: Ship) -> None:
    """Counts who is left. Those whose ship is lost stand on the deck of the first of their side that is not."""
    deck = ship.index if ship.hull > 0 else _host_for(world, ship)
    ship.crew.on_deck[ship.index], ship.crew.captain = 0, NOBODY
    ship.momentum *= int(ship.hull > 0 and not is_crippled(world, ship))
    for who in range(design_of(world, ship).hand_count):
        hand = ship.crew.hands[who]
        if hand.plight == Plight.FIT and deck == NOBODY:
            hand.plight = Plight.GONE.value
        elif hand.plight == Plight.FIT:
            hand.deck, ship.crew.captain = deck, who if ship.crew.captain == NOBODY else ship.crew.captain
            count_on_deck(world, ship, deck, 1)
    appoint_controller(world, ship)
    for place in range(world.count.places):
        if world.fixed.places[place].ship == ship.index:
            world.fight.initiative[place] = -place  # which stands for those of a lost ship, who never roll


@leaf
def _host_for(world: World, ship: Ship) -> int:
    for index in range(world.count.ships):
        other = world.fight.ships[index]
        if other.side == ship.side and is_fighting(other) and not is_creature(world, other):
            return index
    return NOBODY


@kernel
def _stow(world: World, ship: Ship, when: int) -> None:
    """Notes a ship and her people. A win gets back a hulk, and whoever is in the sea or was taken."""
    is_rescued, living = when == BEFORE or world.fight.winner == ship.side, 0
    for who in range(design_of(world, ship).hand_count):
        hand, own = ship.crew.hands[who], _hands_stores(world, ship, who, when)
        deck = world.fight.ships[hand.deck]
        has_drowned = hand.plight == Plight.FIT and has_status(deck, Status.SUNK) and world.rules.drowning
        was_left = world.voyage.stowage[ship.index].has_fought and _hands_stores(world, ship, who, AFTER).hp < 0
        if hand.plight == Plight.DEAD or has_drowned:
            own.hp = 0
        else:
            own.hp = LEFT_BEHIND if was_left or (_is_lost(deck, False) and not is_rescued) else max(hand.hp, 1)
        own.energy, living = hand.energy, living + int(own.hp > 0)
        for place in range(SPENDS):
            own.spent[place] = hand.spent[place]
    stores, is_manned = _ships_stores(world, ship, when), living > 0 or is_creature(world, ship)
    stores.hull, stores.pushes = ship.hull * (is_manned and not _is_lost(ship, is_rescued)), ship.effects.pushes


@leaf
def _is_lost(ship: Ship, is_rescued: bool) -> bool:
    is_gone = has_status(ship, Status.SUNK) or has_status(ship, Status.SURRENDERED)
    return is_gone or (has_status(ship, Status.HULK) and not is_rescued)
