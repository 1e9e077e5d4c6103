"""Rolls death saves for players who are down (P7)."""

from simulator.core.jit.kernels import leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.engine.basics.boons import roll_boon
from simulator.engine.basics.ending import is_over
from simulator.engine.basics.rolls import roll_d20
from simulator.engine.damage.casualties import die, rise
from simulator.engine.state.fight import Hand, Plight, Ship
from simulator.engine.state.log import Cause, Event, log_event, log_values
from simulator.engine.state.status import is_afloat
from simulator.engine.state.world import World

DEATH_SAVE_DC = 10
SAVES_NEEDED = 3  # of one kind


@leaf
def is_down(hand: Hand) -> bool:
    return hand.plight == Plight.DYING or hand.plight == Plight.STABLE


@leaf
def can_rise(world: World, hand: Hand) -> bool:
    """Returns whether a hand is down, and would be in the fight if they stood."""
    return (
        is_down(hand) and is_afloat(world.fight.ships[hand.deck]) and not world.fight.players[hand.player].beyond_help
    )


@rare
def save_on_turn(world: World, owner: Ship, who: int) -> None:
    hand = owner.crew.hands[who]
    if hand.plight == Plight.DYING and can_rise(world, hand):
        _roll(world, owner, who)
        if hand.hp > 0:
            rise(world, owner, who)


@rare
def save_to_the_end(world: World) -> None:
    """Rolls the death saves that are left once the fight is over, and counts those who live as saved."""
    for number in range(world.count.players):
        owner, who = world.fight.ships[world.fixed.players[number].ship], world.fixed.players[number].hand
        hand = owner.crew.hands[who]
        while hand.plight == Plight.DYING and hand.hp == 0:
            _roll(world, owner, who)
        if is_down(hand):
            hand.plight = Plight.GONE.value
            owner.tally.saved += 1


@leaf
def passes_death_save(roll: int, total: int) -> bool:
    return roll == 20 or (roll > 1 and total >= DEATH_SAVE_DC)


@leaf
def _roll(world: World, owner: Ship, who: int) -> None:
    """Rolls one death save. A natural 20 gives back a hit point, and a natural 1 counts as two failures."""
    hand = owner.crew.hands[who]
    player, roll = world.fight.players[hand.player], roll_d20(world, owner.dice.people, 0)
    hand.hp = int(roll == 20)
    total = roll + (0 if is_over(world) else roll_boon(world, owner, who))
    has_passed = passes_death_save(roll, total)
    player.successes += int(has_passed)
    player.failures += int(not has_passed) + int(roll == 1)
    log_values(world.log, Event.DEATH_SAVE, owner.index, who, NOBODY, (roll, player.successes, player.failures, total))
    if player.failures >= SAVES_NEEDED:
        die(world, owner, who, Cause.WOUNDS)
    elif player.successes == SAVES_NEEDED and roll != 20:
        make_stable(world, owner, who)


@leaf
def make_stable(world: World, owner: Ship, who: int) -> None:
    owner.crew.hands[who].plight = Plight.STABLE.value
    log_event(world.log, Event.STABLE, owner.index, who, NOBODY)
