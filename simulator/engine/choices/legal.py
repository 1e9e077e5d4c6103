"""Lists the legal steps at a halt. It only proposes them: the engine's own tests, run as Python, decide."""

from collections.abc import Iterator, Sequence
from typing import cast

from simulator.core.jit.records import NOBODY
from simulator.core.protocol.orders import CAPTAIN, Job, Moment, Order
from simulator.core.protocol.summary import RulesSummary, SpellKind, has_job
from simulator.engine.basics.hands import count_idle, next_hand
from simulator.engine.basics.in_effect import speed_of
from simulator.engine.basics.occupancy import fits
from simulator.engine.choices.posts import Posts
from simulator.engine.choices.steps import DONE, Step, job_step, waiting_support
from simulator.engine.people.boarding import launching_gun, may_swing
from simulator.engine.play.actions import may_do
from simulator.engine.play.in_person import may_act_in_person
from simulator.engine.sailing.moving import turn_limit_for
from simulator.engine.state.fight import Ship
from simulator.engine.state.script import StepKind
from simulator.engine.state.world import World, crew_of, design_of, is_creature
from simulator.engine.station.command import may_push

_STATIONS = Job.STEER, Job.RIG, Job.WINCH, Job.FULL_SPEED, Job.BRACE, Job.REPAIR, Job.DOUSE


def legal_steps(world: World, summary: RulesSummary, taken: Sequence[Step], keeps_posts: bool) -> list[Step]:
    """Returns all that may follow the steps that were taken at this moment. The last ends it, if that is allowed."""
    script, ship = world.script, world.fight.ships[world.script.ship]
    if script.moment == Moment.MOVE_HAND:
        return [*_changes_of_deck(world, ship, script.hand), DONE]
    if script.moment >= Moment.USE_HAND:
        proposed = _in_person(world, ship, script.hand, NOBODY)
        return [*(step for step in proposed if may_act_in_person(world, ship, script.hand, cast(Order, step))), DONE]
    support, is_under_way = waiting_support(taken), has_swum(taken)
    is_opening = script.moment == Moment.OPEN_ROUND
    jobs = [*_declarations(world, ship, taken)] if is_opening else [] if is_under_way else _jobs(world, ship, support)
    posts = Posts(world, summary, jobs, keeps_posts)
    jobs = list(filter(posts.allow, jobs))
    if has_job(summary, Job.HELP) and jobs and not (is_opening or is_creature(world, ship)):
        jobs += filter(posts.allow, _support(world, ship, jobs, support))
    if support or posts.are_due:
        return jobs
    return [*jobs, *(_moves(world, summary, ship, taken) if script.moment == Moment.CHOOSE_MOVE else [DONE])]


def _free_slots(world: World, ship: Ship, busy: Sequence[Step] = ()) -> list[int]:
    """Returns the crew slots with a hand who has an action, besides the hands of the `busy` steps."""
    if ship.crew.disturbed:
        count_idle(world, ship)
    slots = range(design_of(world, ship).crew_count + 1)
    return [slot for slot in slots if ship.crew.idle[slot] > sum(step.slot == slot for step in busy)]


def _declarations(world: World, ship: Ship, taken: Sequence[Step]) -> Iterator[Step]:
    declared = {step.job for step in taken}
    if may_push(ship) and Job.PUSH not in declared:
        yield job_step(Job.PUSH)
    for slot in _free_slots(world, ship) if Job.LOOKOUT not in declared else ():
        yield from (job_step(Job.LOOKOUT, slot, value=hangs_back) for hangs_back in (0, 1))


def _jobs(world: World, ship: Ship, support: list[Step]) -> list[Step]:
    slots = [NOBODY] if is_creature(world, ship) else _free_slots(world, ship, support)
    proposed = [*_at_the_guns(world, ship, slots)]
    for slot in slots if not is_creature(world, ship) else ():
        proposed += [job_step(job, slot) for job in _STATIONS]
        proposed += _in_person(world, ship, next_hand(world, ship, slot), slot)
    return [step for step in proposed if may_do(world, ship, cast(Order, step))]


def _support(world: World, ship: Ship, jobs: list[Step], support: list[Step]) -> list[Step]:
    """Returns the Help and Raise Morale steps that would still leave a free hand to benefit from them."""
    slots = _free_slots(world, ship, support)
    offers = [job_step(Job.HELP, slot) for slot in slots] + [job_step(Job.MORALE, CAPTAIN)] * (CAPTAIN in slots)
    workers, given = {step.slot for step in jobs}, {step.job for step in support}
    return [
        offer
        for offer in offers
        if offer.job not in given and workers.intersection(_free_slots(world, ship, [*support, offer]))
    ]


def _at_the_guns(world: World, ship: Ship, slots: list[int]) -> Iterator[Step]:
    batteries = range(design_of(world, ship).load_count if slots else 0)
    aims = [job_step(Job.FIRE, battery=each, target=at) for each in batteries for at in range(world.count.ships)]
    for aim in [*aims, *(job_step(Job.READY, battery=each) for each in batteries)]:
        # Only the captain may be barred from a gun that others could fire, so one test rules out most aims.
        if may_do(world, ship, cast(Order, aim._replace(slot=slots[-1]))):
            yield from (aim._replace(slot=slot) for slot in slots)


def _in_person(world: World, ship: Ship, who: int, slot: int) -> Iterator[Step]:
    crew, design, targets = crew_of(world, ship, who), design_of(world, ship), range(world.count.ships)
    for skill in range(crew.attack_count):
        yield from (
            job_step(job, slot, target=at, skill=skill) for job in (Job.STRIKE, Job.STRIKE_HULL) for at in targets
        )
    for skill in range(crew.technique_count):
        if design.techniques[crew.techniques[skill]].kind == SpellKind.INFUSE:
            batteries = range(design.battery_count)
            yield from (
                job_step(Job.CAST, slot, battery=each, target=int(ship.index), skill=skill) for each in batteries
            )
        else:
            yield from (job_step(Job.CAST, slot, target=at, skill=skill) for at in targets)
    yield from (job_step(Job.HEAL, slot, skill=skill) for skill in range(crew.heal_count))
    yield from (job_step(Job.BOON, slot, skill=skill) for skill in range(crew.boon_count))
    if world.count.players > 0:  # nobody else can be dying
        yield job_step(Job.STABILISE, slot)
    yield from (job_step(Job.CROSS, slot, target=at) for at in targets)


def _changes_of_deck(world: World, ship: Ship, who: int) -> Iterator[Step]:
    design = design_of(world, ship)
    for at in range(world.count.ships):
        if may_swing(world, ship, who, world.fight.ships[at]):
            yield job_step(Job.SWING, target=at)
        for battery in range(design.battery_count):
            if launching_gun(world, ship, who, design.batteries[battery], world.fight.ships[at]) != NOBODY:
                yield job_step(Job.LAUNCH, battery=battery, target=at)


def _moves(world: World, summary: RulesSummary, ship: Ship, taken: Sequence[Step]) -> list[Step]:
    if is_creature(world, ship):
        return [*_strokes(world, ship, taken), DONE]
    offer = world.fight.turn.offer
    lengths = [spaces for spaces in range(int(offer.spaces).bit_length()) if (offer.spaces >> spaces) & 1]
    ends = ((spaces, summary.moves_end[spaces, turn_limit_for(world, spaces)]) for spaces in lengths)
    moves = (index for spaces, end in ends for index in range(summary.first_move[spaces], end))
    return [Step(StepKind.MOVE, value=index) for index in moves] or [DONE]


def has_swum(taken: Sequence[Step]) -> bool:
    return any(step.kind == StepKind.STROKE for step in taken)


def swimmable(world: World, ship: Ship) -> list[tuple[int, int]]:
    """Returns the spaces in which a creature could end the move that it is about to make, and none for a ship."""
    if not is_creature(world, ship) or world.script.moment != Moment.CHOOSE_MOVE:
        return []
    grid, edge = world.fixed.grid, {(int(ship.x), int(ship.y))}
    steps, reached = [(int(grid.step_x[way]), int(grid.step_y[way])) for way in range(grid.headings)], set(edge)
    for _ in range(speed_of(world, ship)):
        beside = {(x + dx, y + dy) for x, y in edge for dx, dy in steps} - reached
        reached |= (edge := {space for space in beside if fits(world, ship, *space, 0)})
    return sorted(reached)


def swum_to(world: World, creature: Ship, taken: Sequence[Step]) -> tuple[int, int]:
    """Returns the space that the strokes among these steps lead to."""
    grid, headings = world.fixed.grid, [step.value for step in taken if step.kind == StepKind.STROKE]
    dx, dy = (sum(int(steps[heading]) for heading in headings) for steps in (grid.step_x, grid.step_y))
    return int(creature.x) + dx, int(creature.y) + dy


def _strokes(world: World, creature: Ship, taken: Sequence[Step]) -> Iterator[Step]:
    if sum(step.kind == StepKind.STROKE for step in taken) < speed_of(world, creature):
        strokes = (Step(StepKind.STROKE, value=heading) for heading in range(world.fixed.grid.headings))
        yield from (step for step in strokes if fits(world, creature, *swum_to(world, creature, [*taken, step]), 0))
