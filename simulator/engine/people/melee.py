"""Resolves personal attacks and spells (P2, P8, P10, P13)."""

from simulator.core import limits
from simulator.core.compiled_rules import multiplied
from simulator.core.grid import gap_feet, hull_gap
from simulator.core.jit.kernels import kernel, leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.luck import Luck
from simulator.core.random_numbers import randrange
from simulator.engine.basics.attack_effects import changed_damage, defences_against, roll_aim, signs_of
from simulator.engine.basics.boons import roll_boon
from simulator.engine.basics.ending import are_enemies, can_act, judge
from simulator.engine.basics.hands import list_people, listed_person
from simulator.engine.basics.in_effect import armor_class
from simulator.engine.basics.luck import count_attack
from simulator.engine.basics.rolls import (
    dice_times,
    edge_of,
    is_hit,
    roll_d20,
    roll_dice,
    roll_total,
    use_help,
    use_morale,
)
from simulator.engine.basics.spending import may_use, spend
from simulator.engine.damage.casualties import after_save, catch_people, creature_saves, resisted_by, wound
from simulator.engine.damage.hull import absorbed, damage_hull, settle
from simulator.engine.people.reactions import best_reaction, react, reaction_of
from simulator.engine.state.fight import Ship
from simulator.engine.state.fixed import PersonalAttack, Source
from simulator.engine.state.log import Cause, Check, Event, Purpose, log_values
from simulator.engine.state.status import is_afloat
from simulator.engine.state.world import World, crew_of, design_of, is_creature


@kernel
def steps_between(world: World, one: Ship, other: Ship) -> int:
    """Returns the steps between the nearest spaces of two hulls."""
    dx, dy = other.x - one.x, other.y - one.y
    return hull_gap(
        world.fixed.grid,
        dx,
        dy,
        one.heading,
        design_of(world, one).length,
        other.heading,
        design_of(world, other).length,
    )


@leaf
def feet_between(world: World, one: Ship, other: Ship) -> int:
    """Returns the feet between the decks of two ships (P4)."""
    return gap_feet(world.fixed.grid, steps_between(world, one, other))


@leaf
def foes_on(world: World, deck: Ship, side: int) -> int:
    """Returns how many stand on a deck who are not of this side."""
    if not is_afloat(deck):
        return 0
    if deck.crew.visitors == 0:
        return deck.crew.on_deck[deck.index] if deck.side != side else 0
    foes = 0
    for index in range(world.count.ships):
        if world.fight.ships[index].side != side:
            foes += world.fight.ships[index].crew.on_deck[deck.index]
    return foes


@leaf
def attack_of(world: World, ship: Ship, who: int, skill: int) -> PersonalAttack:
    return design_of(world, ship).attacks[crew_of(world, ship, who).attacks[skill]]


@leaf
def has_uses(world: World, ship: Ship, who: int, skill: int) -> bool:
    return 0 <= skill < crew_of(world, ship, who).attack_count and may_use(world, ship, who, skill)


@rare
def may_strike(world: World, ship: Ship, who: int, skill: int, target: Ship, at_hull: bool) -> bool:
    return has_uses(world, ship, who, skill) and _has_a_mark(world, ship, who, skill, target, at_hull)


@kernel
def _has_a_mark(world: World, ship: Ship, who: int, skill: int, target: Ship, at_hull: bool) -> bool:
    """Returns whether an attack has anything to strike. Under momentum that may be a creature, but no hull (M10)."""
    deck, feet = world.fight.ships[ship.crew.hands[who].deck], attack_of(world, ship, who, skill).feet
    if deck.index != target.index and (feet == 0 or feet_between(world, deck, target) > feet):
        return False
    if at_hull:
        return are_enemies(ship, target) and (world.rules.station or is_creature(world, target))
    return foes_on(world, target, ship.side) > 0


@rare
def strike(world: World, ship: Ship, who: int, skill: int, target: Ship, at_hull: bool) -> None:
    """Takes an action to attack the target itself or enemies on its deck."""
    if attack_of(world, ship, who, skill).is_spell:
        _cast_spell(world, ship, who, skill, target, at_hull)
        return
    own_rolls = attack_of(world, ship, who, skill).rolls
    for done in range(own_rolls or crew_of(world, ship, who).attack_rolls):
        skill = skill if own_rolls else _next_attack(world, ship, who, skill, target, at_hull)
        if skill == NOBODY or not (can_act(world, ship, who) and _has_a_mark(world, ship, who, skill, target, at_hull)):
            return
        slot = 0 if own_rolls and done else spend(world, ship, who, skill)
        swung = world.fight.turn.swung and attack_of(world, ship, who, skill).feet == 0
        if _roll_attack(world, ship, who, skill, slot, target, at_hull, swung) and swung:
            world.fight.turn.swung = False


@leaf
def _next_attack(world: World, ship: Ship, who: int, skill: int, target: Ship, at_hull: bool) -> int:
    """Returns the same attack again or, when that is used up, the first listed that can follow it; or NOBODY."""
    if may_strike(world, ship, who, skill, target, at_hull):
        return skill
    for other in range(crew_of(world, ship, who).attack_count):
        attack = attack_of(world, ship, who, other)
        if not (attack.is_spell or attack.rolls) and may_strike(world, ship, who, other, target, at_hull):
            return other
    return NOBODY


@kernel
def _cast_spell(world: World, ship: Ship, who: int, skill: int, target: Ship, at_hull: bool) -> None:
    """Casts a spell at the enemies on a deck, or at the target itself. A hull fails its save."""
    spell = attack_of(world, ship, who, skill)
    slot = spend(world, ship, who, skill)
    damage = roll_total(world, ship.dice.people, spell.damage, Purpose.DAMAGE)
    log_values(world.log, Event.SPELL, ship.index, who, target.index, (skill, damage, int(at_hull), slot))
    if not at_hull:
        friends = list_people(world, target.index, ship.side, True) - int(ship.crew.hands[who].deck == target.index)
        targets = (spell.save.targets + 1) // 2 if friends > 0 else spell.save.targets
        foes = list_people(world, target.index, ship.side, False)
        catch_people(world, foes, spell.save, targets, damage, Cause.STRIKE)
        judge(world)
        return
    saved = is_creature(world, target) and creature_saves(world, target, spell.save, Check.SPELL_SAVE)
    _strike_hull(world, ship, who, spell, target, damage, 0, saved)


@leaf
def _defences(world: World, ship: Ship, who: int, attack: PersonalAttack, target: Ship, roll: int) -> int:
    """Returns the target's effects that meet a personal attack, which are those for a shot from the hand's deck."""
    deck = world.fight.ships[ship.crew.hands[who].deck]
    return defences_against(world, deck, target, signs_of(world, deck, target, attack.damage_sign, roll))


@kernel
def _strike_hull(
    world: World, ship: Ship, who: int, attack: PersonalAttack, target: Ship, damage: int, roll: int, saved: bool
) -> None:
    """Damages a hull in person. Effects change the damage before a save halves it, and a barrier comes last (X2)."""
    theirs = _defences(world, ship, who, attack, target, roll)
    hurts = attack.hurts_hulls or is_creature(world, target)
    damage = changed_damage(world, ship, 0, target, theirs, damage, dice_times(world, roll)) if hurts else 0
    damage = after_save(attack.save, damage, saved) - absorbed(world, target)
    settle(world, target, damage_hull(world, ship, Source.PERSONAL_ATTACKS.value, target, damage, Cause.STRIKE, theirs))


@kernel
def _roll_attack(
    world: World, ship: Ship, who: int, skill: int, slot: int, target: Ship, at_hull: bool, swung: bool
) -> bool:
    """Rolls one personal attack and deals its damage. Returns whether it hit. `slot` is for the log."""
    attack, owner, victim = attack_of(world, ship, who, skill), target, NOBODY
    ac, theirs = armor_class(world, target, world.rules.has_effects), 0
    if at_hull:
        theirs = _defences(world, ship, who, attack, target, 0)
    else:
        index, victim = _draw_foe(world, target, ship.side)
        owner = world.fight.ships[index]
        ac = crew_of(world, owner, victim).ac + owner.crew.hands[victim].ac_bonus
    roll, total, bonus, edge = (
        (0, 0, 0, 0) if attack.always_hits else _aim(world, ship, who, attack, owner, victim, theirs)
    )
    hit, damage, reaction = attack.always_hits or is_hit(roll, total, ac), 0, NOBODY
    may_react = not at_hull and crew_of(world, owner, victim).reaction_count > 0
    if hit and may_react:
        own_ac, is_sure = crew_of(world, owner, victim).ac, attack.always_hits or roll == 20
        reaction = best_reaction(world, owner, victim, limits.MODIFIER if is_sure else total - own_ac)
        if reaction != NOBODY and not reaction_of(world, owner, victim, reaction).halves:
            ac, hit = own_ac + reaction_of(world, owner, victim, reaction).ac, False
    hurts, times = hit and (attack.hurts_hulls or not at_hull or is_creature(world, target)), dice_times(world, roll)
    if hurts:
        damage = roll_dice(world, ship.dice.people, attack.damage, times, Purpose.DAMAGE) + attack.damage.bonus
    if world.counts_luck and not (at_hull or swung or may_react or attack.always_hits):
        dice = attack.damage.average
        count_attack(world, owner, Luck.PEOPLE, dice + attack.damage.bonus, dice, ac - total + roll, edge, damage)
    is_first = hurts and ship.crew.hands[who].hit_in != world.fight.clock.turns
    if hurts:
        damage += _extra_damage(world, ship, who, times, swung, is_first)
    values = (skill, total, bonus, edge, ac, roll, int(hit), victim, theirs, slot, int(is_first))
    log_values(world.log, Event.STRIKE, ship.index, who, owner.index, values)
    if reaction != NOBODY:
        react(world, owner, victim, reaction)
    if hit and at_hull:
        _strike_hull(world, ship, who, attack, target, damage, roll, False)
    elif hit:
        damage = max(damage, 0) // (1 if reaction == NOBODY else 2)
        wound(world, owner, victim, resisted_by(world, owner, victim, attack.damage_sign, damage), Cause.STRIKE)
        judge(world)
    return hit


@leaf
def _aim(
    world: World, ship: Ship, who: int, attack: PersonalAttack, owner: Ship, victim: int, theirs: int
) -> tuple[int, int, int, int]:
    """Returns the d20, the total, the bonus and the edge of an attack on a hand or, with NOBODY, on the hull."""
    hand, bonus = ship.crew.hands[who], attack.to_hit
    advantage, disadvantage = use_help(world, ship, who), hand.prone
    if victim == NOBODY:
        plus, times, helped, hindered = roll_aim(world, ship, 0, owner, theirs)
        bonus, advantage, disadvantage = multiplied(bonus + plus, times), advantage or helped, disadvantage or hindered
    elif owner.crew.hands[victim].prone:
        is_close = hand.deck == owner.crew.hands[victim].deck
        advantage, disadvantage = advantage or is_close, disadvantage or not is_close
    bonus, edge = bonus + roll_boon(world, ship, who), edge_of(advantage, disadvantage)
    roll = roll_d20(world, ship.dice.people, edge)
    return roll, roll + bonus + use_morale(world, ship, who), bonus, edge


@leaf
def _extra_damage(world: World, ship: Ship, who: int, times: int, swung: bool, is_first: bool) -> int:
    """Rolls what joins a hit after a rope swing (P4), and what joins the first hit of a turn (P10)."""
    swing, once, damage = world.fixed.figures.swing_damage, crew_of(world, ship, who).once_a_turn, 0
    ship.crew.hands[who].hit_in = world.fight.clock.turns
    if swung:
        damage += roll_dice(world, ship.dice.people, swing, times, Purpose.SWING) + swing.bonus
    if is_first:
        damage += roll_dice(world, ship.dice.people, once, times, Purpose.ONCE_A_TURN) + once.bonus
    return damage


@leaf
def _draw_foe(world: World, deck: Ship, side: int) -> tuple[int, int]:
    """Draws by lot someone on a deck who is not of this side. Returns their ship and hand."""
    return listed_person(world, randrange(world.fight.rng, list_people(world, deck.index, side, False)))
