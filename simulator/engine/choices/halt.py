"""Copies all that is needed out of a world whose script has run out, so that the world can be used again."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from simulator.core.jit.records import NOBODY, array
from simulator.core.protocol.orders import Moment
from simulator.core.protocol.summary import RulesSummary
from simulator.engine.basics.hands import next_hand
from simulator.engine.choices.legal import has_swum, legal_steps, swimmable, swum_to
from simulator.engine.choices.steps import DONE, RECONSIDER, Step
from simulator.engine.choices.suggestion import course_planned, suggest
from simulator.engine.state.script import StepKind
from simulator.engine.state.world import World


class Halt(NamedTuple):
    moment: Moment
    ship: int
    first_step: int  # since the captain was last asked
    taken: list[Step]  # since then
    legal: list[Step]
    suggestion: Step  # which is among them, unless it is RECONSIDER after the move
    hands: dict[int, int]  # who would act, by the slot of each legal step
    steered: bool
    place: tuple[int, int]  # of the ship, or where a creature's strokes have led
    moves: np.ndarray[Any, Any]  # the summary's
    plan: list[Step]  # of the captain's: its move, or a creature's strokes
    reach: list[tuple[int, int]]  # of a creature that has yet to swim


def read_halt(world: World, summary: RulesSummary, steps: Sequence[Step]) -> Halt:
    script, ship = world.script, world.fight.ships[world.script.ship]
    taken = [step for step in steps[script.first_step :] if step.kind != StepKind.RESEED]
    legal = legal_steps(world, summary, taken, keeps_posts=False)
    suggestion, strayed = suggest(world, taken, legal)
    if (
        array(summary.vessels[script.ship].crew_skills)["post"][: summary.vessels[script.ship].slot_count] != NOBODY
    ).any():
        # A captain frees a fixed hand whose station plainly cannot be worked, which the options do not foresee.
        kept = {*legal_steps(world, summary, taken, keeps_posts=True), *[suggestion] * (not strayed)}
        legal = [step for step in legal if step in kept] or legal
        suggestion = suggest(world, taken, legal).step
    if strayed and script.moment == Moment.MAKE_SAIL:
        suggestion, *legal = (RECONSIDER if step == DONE else step for step in (suggestion, *legal))
    slots = {step.slot for step in legal} - {NOBODY}
    hands = {slot: int(next_hand(world, ship, slot)) for slot in slots} | {NOBODY: int(script.hand)}
    situation = bool(world.fight.turn.steered), swum_to(world, ship, taken), array(summary.moves)
    course = course_planned(world), swimmable(world, ship) if not has_swum(taken) else []
    moment = Moment(script.moment), int(script.ship), int(script.first_step)
    return Halt(*moment, taken, legal, suggestion, hands, *situation, *course)
