"""Works out which legal step a ship's own captain would take next.

A captain gives a list of orders at once. Taking them a step at a time must end the list where `carry_out` would.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from simulator.core.jit.records import NOBODY
from simulator.core.protocol.orders import CAPTAIN, Job, Moment
from simulator.engine.choices.steps import RECONSIDER, Step, job_step, waiting_support
from simulator.engine.state.script import StepKind
from simulator.engine.state.world import World, is_creature


class Advice(NamedTuple):
    step: Step  # RECONSIDER where the captain has to be asked again
    strayed: bool  # whether the steps so far differ from the captain's


def suggest(world: World, taken: Sequence[Step], legal: Sequence[Step]) -> Advice:
    """Returns the captain's next step, after those that were taken at this moment."""
    script, planned = world.script, list(_planned(world))
    strayed = len(taken) > len(planned) or not all(map(Step.covers, taken, planned))
    asks_again = script.moment == Moment.FIGHT and bool(taken) and not waiting_support(taken)
    ending = next((step for step in legal if step == Step(StepKind.MOVE, value=script.suggested.move)), legal[-1])
    ending = legal[0] if ending.kind == StepKind.JOB else ending  # a job must be done first

    def allowed(wanted: Step) -> Step | None:
        return next((step for step in legal if step.covers(wanted)), None)

    if strayed:
        done = [step.job for step in taken]
        left = [step for step in planned if step.kind == StepKind.JOB and not step.is_support]
        left = [
            step for at, step in enumerate(left) if [e.job for e in left[:at]].count(step.job) >= done.count(step.job)
        ]
        return Advice(RECONSIDER if asks_again else next(filter(None, map(allowed, left)), ending), True)
    if not (left := planned[len(taken) :]):
        may_have_failed = asks_again and taken[-1].job in (Job.DOUSE, Job.STABILISE)
        return Advice(RECONSIDER if may_have_failed else ending, False)
    order = next(step for step in left if not step.is_support)
    lost_captain = left[0].is_support and world.fight.ships[script.ship].crew.captain != script.commander
    if allowed(order) and not lost_captain and (step := allowed(left[0])):
        return Advice(step, False)
    return Advice(RECONSIDER if asks_again else ending, False)


def _planned(world: World) -> Iterator[Step]:
    """Yields the captain's orders as steps of one hand each, without the step that ends them."""
    script, orders = world.script, world.script.suggested
    if script.moment == Moment.OPEN_ROUND:
        yield from [job_step(Job.PUSH)] * bool(orders.push)
        yield from [job_step(Job.LOOKOUT, orders.lookout, value=int(orders.hang_back))] * int(orders.lookout != NOBODY)
        return
    for order in (orders.items[position] for position in range(orders.count)):
        yield from [job_step(Job.MORALE, CAPTAIN)] * bool(order.morale)
        yield from [job_step(Job.HELP, order.helper)] * int(order.helper != NOBODY)
        yield from [Step(StepKind.JOB, order.job, order.slot, order.battery, order.target, order.skill)] * order.hands
    yield from (step for step in course_planned(world) if step.kind == StepKind.STROKE)


def course_planned(world: World) -> list[Step]:
    """Returns the captain's move, or a creature's strokes, if that is what it was asked for."""
    script, orders = world.script, world.script.suggested
    if script.moment != Moment.CHOOSE_MOVE:
        return []
    if is_creature(world, world.fight.ships[script.ship]):
        return [Step(StepKind.STROKE, value=int(orders.strokes[stroke])) for stroke in range(orders.stroke_count)]
    return [Step(StepKind.MOVE, value=int(orders.move))] * bool(world.fight.turn.offer.spaces)
