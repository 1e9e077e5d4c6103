"""Applies the effects on a gun's shot, and those that its hit leaves behind (X1)."""

from simulator.core.compiled_rules import multiplied
from simulator.core.conditions import On
from simulator.core.jit.kernels import kernel, leaf
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.effects import Stat
from simulator.engine.basics.attack_effects import defences_against, roll_aim, rows_that_hold, signs_of
from simulator.engine.basics.effects import roll_held, take_hold
from simulator.engine.basics.ending import is_over, judge
from simulator.engine.basics.hands import list_people
from simulator.engine.basics.rolls import comes_off, edge_of, roll_total
from simulator.engine.damage.casualties import draw_person, resisted_by, wound
from simulator.engine.state.fight import Ship
from simulator.engine.state.fixed import Battery
from simulator.engine.state.log import Cause, Event, Purpose, log_values
from simulator.engine.state.status import is_fighting
from simulator.engine.state.world import World, design_of, is_creature


@kernel
def effects_on_shot(world: World, ship: Ship, battery: Battery, target: Ship, roll: int) -> tuple[int, int]:
    """Returns the shooter's effects and the target's that apply to a shot, each as a bit for each row."""
    signs = signs_of(world, ship, target, battery.damage_sign, roll)
    ours = rows_that_hold(world, ship, battery.effects, On.ATTACK, target, signs)
    return ours, defences_against(world, ship, target, signs)


@kernel
def aim_under_effects(
    world: World, ship: Ship, battery: Battery, target: Ship, bonus: int, helped: bool, far: bool
) -> tuple[int, int]:
    """Returns a shot's attack bonus and its edge (advantage or disadvantage), as effects change them."""
    ours, theirs = effects_on_shot(world, ship, battery, target, 0)
    held_plus, held_times = roll_held(world, ship, Stat.TO_HIT, Purpose.AIM)
    plus, times, advantage, disadvantage = roll_aim(world, ship, ours, target, theirs)
    return multiplied(bonus + held_plus + plus, held_times * times), edge_of(helped or advantage, far or disadvantage)


@kernel
def inflict_effects(world: World, ship: Ship, battery: Battery, target: Ship, roll: int) -> None:
    """Applies the shooter's effects on `hit`, after a shot has done damage."""
    design, signs = design_of(world, ship), signs_of(world, ship, target, battery.damage_sign, roll)
    rows = rows_that_hold(world, ship, battery.effects, On.HIT, target, signs)
    for number in range(design.effect_count):
        if (
            (rows >> number) & 1
            and is_fighting(target)
            and not is_over(world)
            and _catches(world, ship, number, target)
        ):
            if design.effects[number].lasts:
                take_hold(world, target, ship, number)
            if design.effects[number].targets > 0 and not is_creature(world, target):
                _wound_people(world, ship, number, target, battery.damage_sign)


@leaf
def _catches(world: World, ship: Ship, number: int, target: Ship) -> bool:
    chance = design_of(world, ship).effects[number].chance
    if chance.needed == 0 or chance.needed == chance.sides:
        return chance.needed > 0
    caught = comes_off(world, ship.dice.effects, chance)
    log_values(world.log, Event.CHANCE, ship.index, NOBODY, target.index, (number, int(caught)))
    return caught


@leaf
def _wound_people(world: World, ship: Ship, number: int, deck: Ship, damage_sign: int) -> None:
    """Deals one roll of an effect's wounds to people drawn from all who stand on a deck, friend or foe."""
    row = design_of(world, ship).effects[number]
    damage = roll_total(world, ship.dice.effects, row.wounds, Purpose.DAMAGE)
    log_values(world.log, Event.WOUNDS, ship.index, NOBODY, deck.index, (number, damage))
    present = list_people(world, deck.index, NOBODY, False) if damage > 0 else 0
    for drawn in range(min(row.targets, present)):
        index, who = draw_person(world, drawn, present)
        owner = world.fight.ships[index]
        wound(world, owner, who, resisted_by(world, owner, who, damage_sign, damage), Cause.EFFECT)
    judge(world)
