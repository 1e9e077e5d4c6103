"""Makes effects take hold of a ship and wear off (X1). Brace, the lookout, barriers and winds change it likewise."""

from simulator.core.compiled_rules import holds
from simulator.core.conditions import ANCHORED, NO_ENEMY, Facts, On
from simulator.core.grid import windward_to
from simulator.core.jit.kernels import kernel, leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.effects import SUMMED, Change, EffectRow, Stat
from simulator.engine.basics.occupancy import distance_between
from simulator.engine.basics.rolls import roll_dice
from simulator.engine.state.fight import Held, Ship
from simulator.engine.state.log import Cause, Event, Purpose, log_values
from simulator.engine.state.status import is_fighting
from simulator.engine.state.world import World, design_of


@leaf
def shift(ship: Ship, stat: Stat, amount: int) -> None:
    """Adds `amount` to one of a ship's values, until the same is taken off again."""
    ship.effects.plus[stat.value] += amount


@leaf
def row_of(world: World, held: Held) -> EffectRow:
    return world.fixed.designs[held.owner].effects[held.row]


@leaf
def roll_change(world: World, roller: Ship, change: Change, purpose: Purpose) -> int:
    return (roll_dice(world, roller.dice.effects, change.dice, 1, purpose) + change.dice.bonus) * change.point


@kernel
def roll_points(world: World, roller: Ship, change: Change, times: int, target: Ship, purpose: Purpose) -> int:
    """Rolls an effect's damage dice `times` over. Against a creature, ship points multiply the number of dice (B9)."""
    rolls, each = (times * change.point, 1) if design_of(world, target).creature else (times, change.point)
    return roll_dice(world, roller.dice.effects, change.dice, rolls, purpose) * each + change.dice.bonus * change.point


@kernel
def facts_for(world: World, owner: Ship, other: Ship, signs: int) -> Facts:
    """Returns the facts that the owner's effects are tested against. `signs` are those of a shot, if there is one."""
    signs |= windward_to(world.fixed.grid, world.fight.wind, other.x - owner.x, other.y - owner.y)
    ours, theirs = owner.hull / design_of(world, owner).hull, other.hull / design_of(world, other).hull
    distance = distance_between(world, owner, other)
    return Facts(signs | ANCHORED * owner.anchored, distance, ours, theirs, world.fight.round_number)


@kernel
def _place_of(world: World, ship: Ship, mark: int) -> int:
    """Returns the place of the effect with this mark among those in force on the ship, or NOBODY."""
    for place in range(ship.effects.held_count):
        if row_of(world, ship.held[place]).mark == mark:
            return place
    return NOBODY


@rare
def take_hold(world: World, ship: Ship, owner: Ship, number: int) -> None:
    """Puts one of the owner's effects in force on a ship, or renews it if it is in force already."""
    row = design_of(world, owner).effects[number]
    place = _place_of(world, ship, row.mark)
    held = ship.held[ship.effects.held_count if place == NOBODY else place]
    ship.effects.held_count += int(place == NOBODY)
    held.owner, held.row, held.turns = owner.index, number, row.rounds
    for stat in range(SUMMED):
        amount = roll_change(world, owner, row.changes[stat], Purpose.EFFECT)
        ship.effects.plus[stat] += amount - (0 if place == NOBODY else held.amounts[stat])
        held.amounts[stat] = amount
    multiply_out(world, ship)
    log_values(world.log, Event.EFFECT, owner.index, NOBODY, ship.index, (number,))


@rare
def wear_off(world: World, ship: Ship, place: int, cause: Cause) -> None:
    held = ship.held[place]
    log_values(world.log, Event.WEARS_OFF, held.owner, NOBODY, ship.index, (held.row, cause.value))
    for stat in range(SUMMED):
        ship.effects.plus[stat] -= held.amounts[stat]
    ship.effects.held_count -= 1
    for later in range(place, ship.effects.held_count):
        ship.held[later] = ship.held[later + 1]
    multiply_out(world, ship)


@kernel
def multiply_out(world: World, ship: Ship) -> None:
    """Works out a ship's multipliers afresh, since a multiplier of 0 could not be divided out."""
    world.fight.clock.changes += 1
    for stat in range(SUMMED):
        ship.effects.times[stat] = 1.0
        for place in range(ship.effects.held_count):
            ship.effects.times[stat] *= row_of(world, ship.held[place]).changes[stat].times


@kernel
def roll_held(world: World, ship: Ship, stat: Stat, purpose: Purpose) -> tuple[int, float]:
    """Returns what the effects in force on a ship add to one of its rolls, and what they multiply it by."""
    plus, times = 0, 1.0
    for place in range(ship.effects.held_count):
        change = row_of(world, ship.held[place]).changes[stat.value]
        plus, times = plus + roll_change(world, ship, change, purpose), times * change.times
    return plus, times


@rare
def review_standing_effects(world: World, ship: Ship, settled: int) -> None:
    """Starts, rerolls or ends each of the ship's effects on `always`, but those with a bit in `settled`."""
    design = design_of(world, ship)
    for number in range(design.effect_count):
        row = design.effects[number]
        if row.on != On.ALWAYS or (settled >> number) & 1:
            continue
        place = _place_of(world, ship, row.mark)
        if not _holds_for_nearest(world, ship, row):
            if place != NOBODY:
                wear_off(world, ship, place, Cause.CONDITION)
        elif place == NOBODY or row.rerolled:
            take_hold(world, ship, ship, number)


@kernel
def _holds_for_nearest(world: World, ship: Ship, row: EffectRow) -> bool:
    """Returns whether an effect's conditions hold against the nearest enemy. Of several equally near, any will do."""
    ours, nearest = ship.hull / design_of(world, ship).hull, NO_ENEMY
    met = holds(row.demands, Facts(ANCHORED * ship.anchored, NO_ENEMY, ours, 1.0, world.fight.round_number))
    for index in range(world.count.ships):
        other = world.fight.ships[index]
        distance = distance_between(world, ship, other)
        if is_fighting(other) and other.side != ship.side and (nearest == NO_ENEMY or distance <= nearest):
            met = holds(row.demands, facts_for(world, ship, other, 0)) or (met and distance == nearest)
            nearest = distance
    return met


@rare
def count_down_effects(world: World, ship: Ship) -> None:
    """Counts down effects from hits as a ship's turn starts, first ending any left over from when it was a hulk."""
    end_spent_effects(world, ship)
    for place in range(ship.effects.held_count):
        if row_of(world, ship.held[place]).on == On.HIT:
            ship.held[place].turns -= 1
            world.fight.clock.changes += 1


@rare
def end_spent_effects(world: World, ship: Ship) -> None:
    """Ends the effects that have no turns left, as the ship's turn ends."""
    place = 0
    while place < ship.effects.held_count:
        if ship.held[place].turns == 0:
            wear_off(world, ship, place, Cause.TIME)
        else:
            place += 1
