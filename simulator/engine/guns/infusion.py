"""What an infused shot does when it hits (M11)."""

from simulator.core.jit.kernels import rare
from simulator.core.jit.records import NOBODY
from simulator.core.random_numbers import randrange
from simulator.engine.basics.hands import list_people, listed_person
from simulator.engine.basics.rolls import check, roll_dice
from simulator.engine.damage.casualties import wound
from simulator.engine.state.fight import Ship
from simulator.engine.state.fixed import Technique
from simulator.engine.state.log import Cause, Check, Event, Purpose, log_event
from simulator.engine.state.world import World, crew_of, design_of, is_creature


@rare
def roll_infusion(world: World, ship: Ship, infusion: int, target: Ship) -> tuple[int, int]:
    """The technique's damage roll, and how much of it joins the hit. A ship fails its save; a creature rolls."""
    technique = design_of(world, ship).techniques[infusion]
    dice = technique.damage
    rolled = max(roll_dice(world, ship.dice.people, dice, 1, Purpose.TECHNIQUE) + dice.bonus, 0)
    if not is_creature(world, target):
        return rolled, rolled if technique.hurts_hulls else 0
    bonus, stream = design_of(world, target).dex_mod, target.dice.people
    saved = check(world, target, NOBODY, Check.TECHNIQUE_SAVE, stream, bonus, technique.save_dc, 0)
    return rolled, rolled // 2 if saved else rolled


@rare
def burst_on_deck(world: World, technique: Technique, damage: int, deck: Ship) -> None:
    """Catches people drawn by lot from all who stand there, friend or foe. Each makes a Dexterity save."""
    people, present = world.scratch.indices, list_people(world, deck.index, NOBODY, False)
    for caught in range(min(technique.targets, present)):
        drawn = caught + randrange(world.fight.rng, present - caught)
        index, who = listed_person(world, drawn)
        owner, people[drawn] = world.fight.ships[index], people[caught]
        bonus = crew_of(world, owner, who).dex_mod
        saved = check(world, owner, who, Check.TECHNIQUE_SAVE, owner.dice.people, bonus, technique.save_dc, 0)
        wound(world, owner, who, damage // 2 if saved else damage, Cause.TECHNIQUE)
        if technique.disables and not saved and owner.crew.hands[who].hp > 0:
            owner.crew.hands[who].disabled = True
            log_event(world.log, Event.DISABLED, owner.index, who, NOBODY)
