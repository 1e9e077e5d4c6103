"""What an infused shot does when it hits (M11)."""

from simulator.core import limits
from simulator.core.jit.kernels import NOBODY, rare
from simulator.core.random_numbers import randrange
from simulator.engine.basics.hands import crew_of
from simulator.engine.basics.rolls import check, roll_dice
from simulator.engine.damage.casualties import wound
from simulator.engine.state.log import Cause, Check, Event, Purpose, log_event
from simulator.engine.state.world import Ship, Technique, World


@rare
def roll_infusion(world: World, ship: Ship, infusion: int, target: Ship) -> tuple[int, int]:
    """The technique's damage roll, and how much of it joins the hit. A ship fails its save; a creature rolls."""
    technique = ship.techniques[infusion]
    dice = technique.damage
    rolled = max(roll_dice(world, ship.luck.people, dice, 1, Purpose.TECHNIQUE) + dice.bonus, 0)
    if not target.design.creature:
        return rolled, rolled if technique.hurts_hulls else 0
    bonus, stream = target.design.dex_mod, target.luck.people
    saved = check(world, target, NOBODY, Check.TECHNIQUE_SAVE, stream, bonus, technique.save_dc, 0)
    return rolled, rolled // 2 if saved else rolled


@rare
def burst_on_deck(world: World, technique: Technique, damage: int, deck: Ship) -> None:
    """Catches people drawn by lot from all who stand there, friend or foe. Each makes a Dexterity save."""
    present = 0
    for index in range(world.ship_count):
        owner = world.ships[index]
        for who in range(owner.design.hand_count if owner.on_deck[deck.index] > 0 else 0):
            if owner.hands[who].hp > 0 and owner.hands[who].deck == deck.index:
                world.picks[present] = index * limits.HANDS + who
                present += 1
    for caught in range(min(technique.targets, present)):
        lot = caught + randrange(world.lots, present - caught)
        person, world.picks[lot] = world.picks[lot], world.picks[caught]
        owner, who = world.ships[person // limits.HANDS], person % limits.HANDS
        bonus = crew_of(owner, who).dex_mod
        saved = check(world, owner, who, Check.TECHNIQUE_SAVE, owner.luck.people, bonus, technique.save_dc, 0)
        wound(world, owner, who, damage // 2 if saved else damage, Cause.TECHNIQUE)
        if technique.disables and not saved and owner.hands[who].hp > 0:
            owner.hands[who].disabled = True
            log_event(world.log, Event.DISABLED, owner.index, who, NOBODY)
