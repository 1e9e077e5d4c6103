"""Wounds people, raises them and moves them between decks, which makes hulks and crews them again (B14, P7)."""

from simulator.core.jit.kernels import kernel, leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.random_numbers import randrange
from simulator.engine.basics.boons import end_boon, keep_concentrating, saves
from simulator.engine.basics.castings import end_lost_castings
from simulator.engine.basics.ending import judge
from simulator.engine.basics.hands import appoint_controller, count_on_deck, listed_person, pass_command
from simulator.engine.basics.leaving import record_loss, stand_down
from simulator.engine.basics.rolls import check, has_morale
from simulator.engine.state.endings import End
from simulator.engine.state.fight import Plight, Ship
from simulator.engine.state.fixed import Save
from simulator.engine.state.log import Cause, Check, Event, log_event, log_values
from simulator.engine.state.status import Status, has_status, is_fighting, set_status
from simulator.engine.state.world import World, crew_of, design_of


@kernel
def wound(world: World, owner: Ship, who: int, damage: int, cause: Cause) -> None:
    """Deals damage to a hand, who falls at 0 hit points. The caller judges the fight, since a blow may fell several."""
    hand = owner.crew.hands[who]
    owner.crew.disturbed = True
    is_massive = damage - hand.hp >= crew_of(world, owner, who).hp
    hand.hp = max(hand.hp - damage, 0)
    world.fight.clock.changes += world.rules.has_effects  # captains then see hit points
    log_values(world.log, Event.WOUND, owner.index, who, hand.deck, (damage, cause.value, hand.hp))
    if hand.boon != NOBODY and hand.hp > 0 and damage > 0:
        keep_concentrating(world, owner, who, damage)
    if hand.hp == 0:
        log_event(world.log, Event.FALL, owner.index, who, hand.deck)
        owner.tally.cut_down += 1
        hand.plight = Plight.DEAD.value
        if hand.player != NOBODY:
            _go_down(world, owner, who, is_massive)
        hand.ac_bonus = 0
        if hand.boon != NOBODY:
            end_boon(world, owner, who, Cause.FALL)
        count_on_deck(world, owner, hand.deck, -1)
        pass_command(world, owner)
        end_lost_castings(world)
        _take_roll_call(world, owner)


@leaf
def resisted_by(world: World, owner: Ship, who: int, damage_sign: int, damage: int) -> int:
    return damage // 2 if crew_of(world, owner, who).resists & damage_sign else damage


@rare
def _go_down(world: World, owner: Ship, who: int, is_massive: bool) -> None:
    """Makes a player dying, or dead of massive damage. They may rise, so their morale and readied shot are dropped."""
    hand, design = owner.crew.hands[who], design_of(world, owner)
    player = world.fight.players[hand.player]
    player.went_down, player.successes, player.failures = True, 0, 0
    owner.crew.morale_waiting -= int(has_morale(world, owner, who))
    hand.plight, hand.inspired, hand.disabled, hand.prone = Plight.DYING.value, 0, False, False
    for gun in range(design.gun_count):
        if owner.guns.each[gun].gunner == who:
            take_readied(world, owner, gun)
    if is_massive:
        die(world, owner, who, Cause.MASSIVE_DAMAGE)


@leaf
def die(world: World, owner: Ship, who: int, cause: Cause) -> None:
    owner.crew.hands[who].plight = Plight.DEAD.value
    log_values(world.log, Event.DEATH, owner.index, who, NOBODY, (cause.value,))


@leaf
def take_readied(world: World, ship: Ship, gun: int) -> None:
    ship.guns.each[gun].gunner = NOBODY
    ship.guns.batteries[ship.guns.each[gun].load].readied -= 1
    ship.guns.readied -= 1
    world.fight.readied -= 1


@rare
def rise(world: World, owner: Ship, who: int) -> None:
    """Stands up a player who was down and has hit points again."""
    hand = owner.crew.hands[who]
    log_values(world.log, Event.RISE, owner.index, who, hand.deck, (hand.hp,))
    hand.plight = Plight.FIT.value
    owner.crew.next_free[hand.entry] = crew_of(world, owner, who).first
    count_on_deck(world, owner, hand.deck, 1)
    pass_command(world, owner)
    _take_roll_call(world, owner)
    judge(world)  # a side whose goals were lost meanwhile cannot come back


@leaf
def draw_person(world: World, drawn: int, present: int) -> tuple[int, int]:
    """Draws by lot one of the listed people, other than the `drawn` already taken. Returns their ship and hand."""
    people, position = world.scratch.indices, drawn + randrange(world.fight.rng, present - drawn)
    index, who = listed_person(world, position)
    people[position] = people[drawn]
    return index, who


@rare
def catch_people(world: World, present: int, save: Save, targets: int, damage: int, cause: Cause) -> None:
    """Draws some of the listed people by lot, and has each save against one roll of damage (M11, P8)."""
    which = Check.TECHNIQUE_SAVE if cause == Cause.TECHNIQUE else Check.SPELL_SAVE
    for caught in range(min(targets, present)):
        index, who = draw_person(world, caught, present)
        owner = world.fight.ships[index]
        saved = saves(world, owner, who, which, save.ability, save.dc)
        taken = resisted_by(world, owner, who, save.damage_sign, after_save(save, damage, saved))
        if taken > 0:
            wound(world, owner, who, taken, cause)
        if save.disables and not saved and owner.crew.hands[who].hp > 0:
            owner.crew.hands[who].disabled = owner.crew.disturbed = True
            log_event(world.log, Event.DISABLED, owner.index, who, NOBODY)


@leaf
def creature_saves(world: World, creature: Ship, save: Save, which: Check) -> bool:
    bonus = design_of(world, creature).saves[save.ability]
    return check(world, creature, NOBODY, which, creature.dice.people, bonus, save.dc, 0)


@leaf
def after_save(save: Save, damage: int, saved: bool) -> int:
    return damage // 2 * save.halves if saved else damage


@kernel
def change_deck(world: World, owner: Ship, who: int, deck: int) -> None:
    hand = owner.crew.hands[who]
    owner.crew.disturbed = True
    count_on_deck(world, owner, hand.deck, -1)
    count_on_deck(world, owner, deck, 1)
    hand.deck = deck
    owner.tally.boardings += 1
    log_event(world.log, Event.BOARD, owner.index, who, deck)
    _take_roll_call(world, owner)
    judge(world)


@kernel
def _take_roll_call(world: World, ship: Ship) -> None:
    """Makes a ship a hulk if none of its own crew stands aboard, and returns it to the fight when one does again."""
    appoint_controller(world, ship)
    crewed = ship.crew.on_deck[ship.index] > 0
    if is_fighting(ship) and not crewed and ship.hull > 0:  # with no hull left it is about to sink
        record_loss(world, ship, End.CAPTURED)
        stand_down(world, ship, Status.HULK)
        log_event(world.log, Event.HULK, ship.index, NOBODY, NOBODY)
    elif has_status(ship, Status.HULK) and crewed:
        log_event(world.log, Event.RECREWED, ship.index, NOBODY, NOBODY)
        join_fight(world, ship)


@leaf
def join_fight(world: World, ship: Ship) -> None:
    set_status(ship, Status.FIGHTING)
    world.fight.clock.changes += 1
    for index in range(world.count.ships):
        world.fight.ships[index].guns.newly_readied = True  # it is a target without having moved
