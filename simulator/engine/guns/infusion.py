"""Works out what an infused shot does when it hits (M11)."""

from simulator.core.jit.kernels import rare
from simulator.core.jit.records import NOBODY
from simulator.engine.basics.attack_effects import resisted
from simulator.engine.basics.hands import list_people
from simulator.engine.basics.rolls import roll_total
from simulator.engine.damage.casualties import after_save, catch_people, creature_saves
from simulator.engine.state.fight import Ship
from simulator.engine.state.fixed import Technique
from simulator.engine.state.log import Cause, Check, Purpose
from simulator.engine.state.world import World, design_of, is_creature


@rare
def roll_infusion(world: World, ship: Ship, infusion: int, target: Ship, roll: int) -> tuple[int, int]:
    """Returns a technique's damage roll, and how much of it joins the hit. A ship fails its save; a creature rolls."""
    technique = design_of(world, ship).techniques[infusion]
    rolled = roll_total(world, ship.dice.people, technique.damage, Purpose.TECHNIQUE)
    joins = resisted(world, ship, target, technique.damage_sign, roll, rolled)
    if not is_creature(world, target):
        return rolled, joins if technique.hurts_hulls else 0
    saved = creature_saves(world, target, technique.save, Check.TECHNIQUE_SAVE)
    return rolled, after_save(technique.save, joins, saved)


@rare
def burst_on_deck(world: World, technique: Technique, damage: int, deck: Ship) -> None:
    """Bursts an infused shot on people drawn from all who stand on a deck, friend or foe."""
    present = list_people(world, deck.index, NOBODY, False)
    catch_people(world, present, technique.save, technique.save.targets, damage, Cause.TECHNIQUE)
