"""Holds hands to their fixed stations (P9). Captains keep that rule themselves, so `carry_out` does not test it."""

from simulator.core.jit.records import NOBODY
from simulator.core.protocol.orders import CAPTAIN, Job, Moment
from simulator.core.protocol.summary import RulesSummary
from simulator.engine.basics.hands import captain_may_work, next_hand
from simulator.engine.basics.in_effect import speed_of
from simulator.engine.choices.steps import Step
from simulator.engine.damage.hull import is_crippled
from simulator.engine.state.world import World, design_of

_DUE_BY = {
    Moment.OPEN_ROUND: (Job.LOOKOUT,),
    Moment.MAKE_SAIL: (Job.STEER, Job.RIG),
    Moment.FIGHT: (Job.FIRE, Job.REPAIR),
}


class Posts:
    """Tests jobs against a ship's fixed stations at one halt, given the jobs that the other rules allow."""

    def __init__(self, world: World, summary: RulesSummary, jobs: list[Step], applies: bool) -> None:
        self._applies, self._world, self._ship = applies, world, world.fight.ships[world.script.ship]
        self._moment, self._skills = Moment(world.script.moment), summary.vessels[world.script.ship].crew_skills
        posts = {slot: self._post_of(next_hand(world, self._ship, slot)) for slot in {s.slot for s in jobs} - {NOBODY}}
        self._posts = {slot: job for slot, job in posts.items() if applies and self._can_be_worked(slot, job)}
        self._duties = {step for step in jobs if self._posts.get(step.slot) == step.job}

    @property
    def are_due(self) -> bool:
        """Returns whether a station must be worked before this moment may end."""
        return any(step.job in _DUE_BY.get(self._moment, ()) for step in self._duties)

    def allow(self, step: Step) -> bool:
        """Returns whether a job keeps no hand from their station, and no station from its hand."""
        world, held = self._world, {duty.job for duty in self._duties}
        if step in self._duties:
            return True
        if step.job == Job.WINCH and not self._ship.anchored:
            has_steered = world.fight.turn.steered and self._post_of(world.fight.turn.helmsman) == Job.STEER
            if self._applies and (has_steered or held & {Job.STEER, Job.RIG}) and self._moment != Moment.FIGHT:
                return False
        is_taken = step.job in held - {Job.FIRE, Job.REPAIR}
        post = self._posts.get(step.slot)
        is_to_come = self._moment == Moment.OPEN_ROUND or (
            post in _DUE_BY[Moment.FIGHT] and self._moment < Moment.FIGHT
        )
        return not is_taken and not (post is not None and is_to_come) and all(d.slot != step.slot for d in self._duties)

    def _post_of(self, who: int) -> int:
        return int(self._skills[self._ship.crew.hands[who].entry + 1].post)

    def _can_be_worked(self, slot: int, job: int) -> bool:
        world, ship = self._world, self._ship
        if job in (NOBODY, Job.LOOKOUT):
            return job == Job.LOOKOUT
        if slot == CAPTAIN and not captain_may_work(world, ship):
            return False
        if job == Job.REPAIR:
            is_damaged = ship.hull < design_of(world, ship).hull or self._moment == Moment.OPEN_ROUND
            return world.rules.carpenter_limit > 0 and is_damaged
        if job == Job.FIRE:
            return design_of(world, ship).gun_count > 0
        can_sail = not ship.anchored and not is_crippled(world, ship)
        return can_sail and (job == Job.STEER or (ship.heading != world.fight.wind and speed_of(world, ship) > 0))
