"""Puts a script's choices in place of a captain's orders, and halts the fight where the script runs out.

A fight is stepped by playing it again with a longer script, so the loops of a round need no way to pause.
"""

from simulator.core.jit.kernels import leaf, rare
from simulator.core.jit.records import NOBODY
from simulator.core.protocol.orders import Job, Moment, add_order
from simulator.engine.basics.ending import is_over
from simulator.engine.basics.hands import slot_of
from simulator.engine.play.actions import carry_out
from simulator.engine.play.observing import show_deck, show_offer, show_ships
from simulator.engine.play.start import seed_dice
from simulator.engine.state.copying import copy_fight
from simulator.engine.state.endings import End
from simulator.engine.state.fight import Ship
from simulator.engine.state.script import ScriptStep, StepKind
from simulator.engine.state.status import is_fighting
from simulator.engine.state.world import World
from strategies import captain
from strategies.memory import Memory
from strategies.planning.plans import Plans


@leaf
def is_outside(world: World, ship: Ship) -> bool:
    """Returns whether the script makes this ship's choices."""
    return world.scripted and world.script.outside[ship.index] == 1


@rare
def follow_script(world: World, plans: Plans, memory: Memory, ship: Ship, who: int, moment: int) -> bool:
    """Takes the steps of one moment, after the captain has been asked. Returns whether to ask again.

    A job on a ship's turn is done at once, so that the next choice can depend on its dice. The rest is left as orders.
    """
    script, orders = world.script, world.orders
    is_ships_turn = Moment.MAKE_SAIL <= moment <= Moment.FIGHT
    if is_over(world) or (is_ships_turn and not is_fighting(ship)):
        orders.count = 0
        return False
    if script.hands_over and script.position == script.count:
        return is_ships_turn and carry_out(world, ship)
    script.moment, script.ship, script.hand, script.first_step = moment, ship.index, who, script.position
    script.commander, script.suggested = ship.crew.captain, orders
    orders.count = orders.stroke_count = 0
    orders.lookout, orders.push = NOBODY, False
    helper, morale = NOBODY, False
    while script.position < script.count:
        step = script.steps[script.position]
        script.position += 1
        if step.kind >= StepKind.MOVE:
            return _close(world, plans, memory, ship, step)
        if step.kind == StepKind.RESEED or step.kind == StepKind.ROLL_OUT:
            seed_dice(world, memory, step.value, script.engagement if step.kind == StepKind.RESEED else script.row)
        elif step.kind == StepKind.POINT:
            _point(world, plans, memory, ship, step)
        elif step.kind == StepKind.STROKE:
            orders.strokes[orders.stroke_count] = step.value
            orders.stroke_count += 1
        elif step.job == Job.PUSH:
            orders.push = True
        elif step.job == Job.LOOKOUT:
            orders.lookout, orders.hang_back = step.slot, step.value == 1
        elif step.job == Job.HELP:
            helper = step.slot
        elif step.job == Job.MORALE:
            morale = True
        else:
            slot = step.slot if who == NOBODY else slot_of(ship, who)
            order = add_order(orders, step.job, slot, 1, step.battery, max(step.target, 0))
            order.skill, order.helper, order.morale = step.skill, helper, morale
            if not is_ships_turn:
                return False
            carry_out(world, ship)
            orders.count, helper, morale = 0, NOBODY, False
            if is_over(world) or not is_fighting(ship):
                world.fight.turn.steered = False  # so that the captain looks for no move
                return False
    if script.hands_over:
        world.orders = script.suggested
        return is_ships_turn and carry_out(world, ship)
    _halt(world)
    return False


@leaf
def _point(world: World, plans: Plans, memory: Memory, ship: Ship, step: ScriptStep) -> None:
    """Asks the captain for the move again, and takes its orders as the suggestion."""
    if step.value != NOBODY:
        captain.point_to(memory, ship.index, step.x, step.y, step.value)
    show_ships(world, ship)
    show_deck(world, ship)
    show_offer(world)
    captain.ask(Moment.CHOOSE_MOVE.value, plans, memory, world.observation, world.orders)
    world.script.suggested, world.script.first_step = world.orders, world.script.position
    world.orders.count = world.orders.stroke_count = 0


@leaf
def _close(world: World, plans: Plans, memory: Memory, ship: Ship, step: ScriptStep) -> bool:
    if step.kind == StepKind.MOVE:
        world.orders.move = step.value
    elif step.kind == StepKind.RECONSIDER and world.script.moment == Moment.MAKE_SAIL:
        show_ships(world, ship)
        show_deck(world, ship)
        captain.ask(captain.RECONSIDER, plans, memory, world.observation, world.orders)
    return step.kind == StepKind.RECONSIDER


@leaf
def _halt(world: World) -> None:
    """Keeps the fight as it stands, and ends it so that every loop unwinds. `rewind` then brings it back."""
    script = world.script
    script.halted, script.logged = True, world.log.count
    copy_fight(world, world.fight, script.fight)
    world.fight.ending, world.fight.turn.steered = End.ROUND_LIMIT.value, False


@rare
def rewind(world: World) -> None:
    """Puts the fight back to where the script ran out."""
    copy_fight(world, world.script.fight, world.fight)
    world.log.count = world.script.logged
