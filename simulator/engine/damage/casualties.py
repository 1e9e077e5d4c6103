"""People are hurt, fall and change decks; command passes, and ships become hulks (B14, S8)."""

from simulator.core.jit.kernels import kernel, leaf
from simulator.core.jit.records import NOBODY
from simulator.engine.basics.effects import end_lost_effects
from simulator.engine.basics.ending import judge, record_loss
from simulator.engine.basics.hands import appoint_controller, is_standing
from simulator.engine.state.endings import End
from simulator.engine.state.fight import Ship
from simulator.engine.state.log import Cause, Event, log_event, log_values
from simulator.engine.state.status import Status, is_fighting, is_hulk, set_status
from simulator.engine.state.world import World, design_of


@kernel
def wound(world: World, owner: Ship, who: int, damage: int, cause: Cause) -> None:
    """The caller judges the fight, since one blow may fell several."""
    hand = owner.crew.hands[who]
    owner.crew.disturbed = True
    hand.hp = max(hand.hp - damage, 0)
    log_values(world.log, Event.WOUND, owner.index, who, hand.deck, (damage, cause.value, hand.hp))
    if hand.hp == 0:
        log_event(world.log, Event.FALL, owner.index, who, hand.deck)
        owner.tally.cut_down += 1
        _count_on_deck(world, owner, hand.deck, -1)
        pass_command(world, owner)
        end_lost_effects(world)
        _take_roll_call(world, owner)


@kernel
def change_deck(world: World, owner: Ship, who: int, deck: int) -> None:
    hand = owner.crew.hands[who]
    owner.crew.disturbed = True
    _count_on_deck(world, owner, hand.deck, -1)
    _count_on_deck(world, owner, deck, 1)
    hand.deck = deck
    log_event(world.log, Event.BOARD, owner.index, who, deck)
    _take_roll_call(world, owner)
    judge(world)


@leaf
def _count_on_deck(world: World, owner: Ship, deck: int, change: int) -> None:
    world.fight.clock.changes += 1
    owner.crew.on_deck[deck] += change
    if deck != owner.index:
        owner.crew.away += change
        world.fight.ships[deck].crew.visitors += change


@kernel
def pass_command(world: World, ship: Ship) -> None:
    """When the captain has fallen, the next one standing takes over."""
    if ship.crew.captain == NOBODY or is_standing(world, ship, ship.crew.captain):
        return
    fallen, ship.crew.captain = ship.crew.captain, NOBODY
    ship.crew.disturbed = True
    for who in range(fallen + 1, design_of(world, ship).hand_count):
        if is_standing(world, ship, who):
            ship.crew.captain = who
            log_event(world.log, Event.COMMAND, ship.index, who, NOBODY)
            break
    appoint_controller(world, ship)


@kernel
def _take_roll_call(world: World, ship: Ship) -> None:
    """A ship is a hulk for as long as none of its own crew stands aboard."""
    appoint_controller(world, ship)
    crewed = ship.crew.on_deck[ship.index] > 0
    if is_fighting(ship) and not crewed and ship.hull > 0:  # with no hull left it is about to sink
        set_status(ship, Status.HULK)
        record_loss(world, ship, End.CAPTURED)
        stand_down(world, ship)
        log_event(world.log, Event.HULK, ship.index, NOBODY, NOBODY)
    elif is_hulk(ship) and crewed:
        set_status(ship, Status.FIGHTING)
        log_event(world.log, Event.RECREWED, ship.index, NOBODY, NOBODY)
        for index in range(world.count.ships):
            world.fight.ships[index].guns.newly_readied = True  # it is a target again without having moved


@leaf
def stand_down(world: World, ship: Ship) -> None:
    """A ship that leaves the fight loses its momentum and its readied shots."""
    ship.momentum = 0
    drop_readied_shots(world, ship)


@leaf
def drop_readied_shots(world: World, ship: Ship) -> None:
    design = design_of(world, ship)
    if ship.guns.readied == 0:
        return
    world.fight.readied -= ship.guns.readied
    ship.guns.readied = 0
    for battery in range(design.battery_count):
        ship.guns.batteries[battery].readied = 0
    for gun in range(design.gun_count):
        ship.guns.each[gun].gunner = NOBODY
