"""Turns the legal steps at a halt into short lists of options, in the tabletop's words.

A step is settled in up to three picks: a job, its target and its hand; or a move's length, last heading and course.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby, product
from operator import add
from typing import Any, NamedTuple

from simulator.common.words import plural
from simulator.core.jit.records import NOBODY
from simulator.core.limits import SKILLS
from simulator.core.protocol.orders import Job, Moment
from simulator.core.protocol.summary import AHEAD
from simulator.engine.choices.halt import Halt
from simulator.engine.choices.steps import Step
from simulator.engine.setup.move_list import handling_of, moves_of
from simulator.engine.state.script import StepKind
from simulator.model.numbering import batteries_of, hands_of
from simulator.model.scenario import Scenario
from simulator.results.events import course_in_words

Pick = tuple[Hashable, ...]  # its kind and then its values; it means the same at every halt

MOST_COURSES = 24  # with more than this, courses are first grouped by how far away they end

# Each job's words, and the preposition that comes before its target.
_JOBS = {
    Job.STEER: ("take the helm", ""),
    Job.RIG: ("work the rigging", ""),
    Job.WINCH: ("{winch} the anchor", ""),
    Job.FULL_SPEED: ("order Full Speed Ahead", ""),
    Job.BRACE: ("order Brace", ""),
    Job.FIRE: ("fire {weapon}", "at"),
    Job.READY: ("ready {weapon}", ""),
    Job.REPAIR: ("repair the hull", ""),
    Job.DOUSE: ("fight the fire", ""),
    Job.STRIKE: ("attack the enemy's people with {skill}", "aboard"),
    Job.STRIKE_HULL: ("aim {skill}", "at"),
    Job.CROSS: ("cross", "to"),
    Job.SWING: ("swing across", "to"),
    Job.LAUNCH: ("be launched from {weapon}", "at"),
    Job.CAST: ("cast {skill}", "on"),
    Job.HEAL: ("heal with {skill}", ""),
    Job.BOON: ("cast {skill}", ""),
    Job.STABILISE: ("tend the dying", ""),
    Job.HELP: ("help the next hand to act", ""),
    Job.MORALE: ("raise the morale of the next hand to act", ""),
    Job.LOOKOUT: ("keep lookout, and try to move {when}", ""),
    Job.PUSH: ("push the crew", ""),
}
_DONE = {
    Moment.OPEN_ROUND: "go on to initiative",
    Moment.MAKE_SAIL: "go on to the move",
    Moment.CHOOSE_MOVE: "let her run with nobody at the helm",
    Moment.FIGHT: "end the turn",
    Moment.MOVE_HAND: "stay on this deck",
    Moment.USE_HAND: "take no action",
    Moment.BONUS_ACTION: "take no bonus action now",
    Moment.SURGE: "do not surge",
}
_SKILLS = {Job.STRIKE: "attacks", Job.STRIKE_HULL: "attacks", Job.CAST: "techniques", Job.HEAL: "heals"}
_SKILLS[Job.BOON] = "boons"


class Pose(NamedTuple):
    x: int
    y: int
    heading: int  # degrees from north


@dataclass(frozen=True, repr=False)
class Option:
    """An option is one thing that may be chosen now. What a later choice will settle is None."""

    words: str
    kind: str  # "move", "done", or a job such as "fire"
    weapon: str | None = None
    facing: str | None = None
    skill: str | None = None  # a personal attack, a technique or a way to heal
    target: str | None = None
    hand: str | None = None
    ends: tuple[Pose, ...] = ()  # each pose that the move may be steered to
    pick: Pick = field(default=(), compare=False)
    steps: tuple[Step, ...] = field(default=(), compare=False)  # the legal steps that agree with this pick

    def __str__(self) -> str:
        return self.words

    def __repr__(self) -> str:
        return f"<Option: {self.words}>"


class Menu:
    """A menu holds the options at one halt."""

    def __init__(self, scenario: Scenario, halt: Halt, heading: int, is_anchored: bool) -> None:
        self._scenario, self._halt, self._heading, self._is_anchored = scenario, halt, heading, is_anchored
        self._design, self._grid = scenario.designs[halt.ship], scenario.grid
        self._facts = {step: self._facts_of(step) for step in halt.legal}

    def options(self, steps: Sequence[Step]) -> list[Option]:
        """Returns an option for each value of the first pick in which these steps differ."""
        depth = next((depth for depth in range(2) if len({self._picks(step)[depth] for step in steps}) > 1), 2)
        groups: dict[Pick, list[Step]] = {}
        for step in steps:
            groups.setdefault(self._picks(step)[depth], []).append(step)
        if len(groups) > MOST_COURSES and all(pick[0] == "move" for pick in groups):
            by_reach = groupby(sorted(steps, key=self._reach), self._reach)
            near: dict[Pick, list[Step]] = {("reach", reach): list(same) for reach, same in by_reach}
            groups = near if len(near) > 1 else groups
        options = [self._option(pick, group) for pick, group in groups.items()]
        return _told_apart(options)

    def courses(self) -> dict[Pose, list[tuple[int, int]]]:
        """Returns the spaces entered on the way to each pose that is on offer, by the move with the fewest turns."""
        if not any(step.kind in (StepKind.MOVE, StepKind.STROKE) for step in self._halt.legal):
            return {}
        moves = [step for step in self._halt.legal if step.kind == StepKind.MOVE]
        plainest: dict[Pose, Step] = {}
        for step in sorted(moves, key=lambda step: self._halt.moves[step.value]["turns"]):
            plainest.setdefault(self._facts[step]["end"], step)
        swum = {Pose(*space, 0): [space] for space in self._halt.reach}
        return swum | {pose: self._spaces_of(step) for pose, step in plainest.items()}

    def _spaces_of(self, step: Step) -> list[tuple[int, int]]:
        move, heading, spaces = self._halt.moves[step.value], self._heading, [self._halt.place]
        for kind in move["steps"][: move["spaces"] + move["turns"]].tolist():
            heading = (heading + kind) % len(self._grid.steps)
            spaces += [tuple(map(add, spaces[-1], self._grid.steps[heading]))] * (kind == AHEAD)
        return spaces[1:]

    def planned_pose(self) -> Pose | None:
        if self._halt.reach:
            strokes = [self._grid.steps[step.value] for step in self._halt.plan]
            x, y = map(sum, zip(self._halt.place, *strokes, strict=True))
            return Pose(x, y, 0)
        return next((self._facts[step]["end"] for step in self._halt.plan if step in self._facts), None)

    def pose_words(self, pose: Pose) -> str:
        return f"Swim to {pose[:2]}" if self._design.is_creature else f"Sail to {pose[:2]}, heading {pose.heading}°"

    def _reach(self, step: Step) -> int:
        return self._grid.distance(self._halt.place, self._facts[step]["end"][:2])

    def _picks(self, step: Step) -> tuple[Pick, Pick, Pick]:
        return self._facts[step]["picks"]

    @cached_property
    def _hands(self) -> list[Any]:
        return hands_of(self._design)

    @cached_property
    def _batteries(self) -> list[Any]:
        return batteries_of(self._design)

    @cached_property
    def _moves(self) -> list[tuple[int, int, int, int]]:
        """Returns the length, the rotation and the offset of each move, up to the last that is legal."""
        moves = self._halt.moves[: max(step.value for step in self._halt.legal if step.kind == StepKind.MOVE) + 1]
        end = moves["end"]
        columns = moves["spaces"], end["swing"], end["dx"][:, self._heading], end["dy"][:, self._heading]
        return list(zip(*(column.tolist() for column in columns), strict=True))

    def _facts_of(self, step: Step) -> dict[str, Any]:
        (x, y), degrees = self._halt.place, self._grid.degrees
        if step.kind == StepKind.MOVE:
            spaces, swing, dx, dy = self._moves[step.value]
            end = Pose(x + dx, y + dy, (self._heading + swing) * degrees % 360)
            return {"kind": "move", "end": end, "picks": (("length", spaces), ("swing", swing), ("move", step.value))}
        if step.kind == StepKind.STROKE:
            dx, dy = self._grid.steps[step.value]
            return {"kind": "move", "end": Pose(x + dx, y + dy, 0), "picks": (("stroke", step.value),) * 3}
        if step.kind != StepKind.JOB:
            return {"kind": "done", "picks": (("done",),) * 3}
        job, who = Job(step.job), self._halt.hands[step.slot]
        facts: dict[str, Any] = {"kind": job.name.lower(), "hand": self._hands[who][0] if who != NOBODY else None}
        if job in _SKILLS:
            facts["skill"] = getattr(self._hands[who][1], _SKILLS[job])[step.skill].name
        if step.target != NOBODY:
            facts["target"] = self._scenario.combatants[step.target].name
        if step.battery != NOBODY:
            battery = self._batteries[step.battery]
            load = "" if battery.mount == step.battery else f" with {battery.load.name}"
            facts |= {
                "weapon": battery.weapon.name + load,
                "facing": None if self._design.is_creature else battery.facing,
            }
        what = "job", job, facts.get("skill"), step.battery, step.value
        return facts | {"picks": (what, ("target", step.target), ("hand", step.slot, step.skill))}

    def _option(self, pick: Pick, steps: list[Step]) -> Option:
        facts = [self._facts[step] for step in steps]
        ends = tuple(each["end"] for each in facts if "end" in each)
        keys = ("kind",) if ends else ("kind", "weapon", "facing", "skill", "target", "hand")
        settled: dict[str, Any] = {
            key: facts[0].get(key) for key in keys if len({each.get(key) for each in facts}) == 1
        }
        words = self._move_words(pick, steps, ends) if ends else self._job_words(steps[0], settled)
        hand = settled.get("hand") or (settled["kind"] == "done" and self._lone_hand)
        words = f"{hand}: {words}" if hand else words[0].upper() + words[1:]
        return Option(words, **settled, ends=ends, pick=pick, steps=tuple(steps))

    @property
    def _lone_hand(self) -> str | None:
        return self._hands[who][0] if (who := self._halt.hands[NOBODY]) != NOBODY else None

    def _job_words(self, step: Step, settled: dict[str, Any]) -> str:
        moment = self._halt.moment
        if step.kind != StepKind.JOB:
            if moment == Moment.CHOOSE_MOVE and self._design.is_creature:
                return f"stay at {self._halt.place}"
            if moment == Moment.CHOOSE_MOVE and self._is_anchored:
                return "lie at anchor"
            is_adrift = moment == Moment.MAKE_SAIL and not (self._halt.steered or self._design.is_creature)
            return _DONE[moment] + ", with nobody at the helm" * (is_adrift and not self._is_anchored)
        weapon = " ".join(filter(None, ("the", settled.get("facing"), settled.get("weapon"))))
        own = {"winch": "weigh" if self._is_anchored else "drop", "when": "last" if step.value else "first"}
        (words, joint), target = _JOBS[Job(step.job)], settled.get("target")
        target = weapon if step.job == Job.CAST and step.battery != NOBODY else target
        return words.format(weapon=weapon, skill=settled.get("skill"), **own) + f" {joint} {target}" * bool(target)

    def _move_words(self, pick: Pick, steps: list[Step], ends: tuple[Pose, ...]) -> str:
        x, y, heading = ends[0]
        if steps[0].kind == StepKind.STROKE:
            return f"swim on to {x, y}"
        move = self._halt.moves[steps[0].value]
        if len(steps) == 1:
            letters = "".join("FRL"[step] for step in move["steps"][: move["spaces"] + move["turns"]])
            return f"set a course: {course_in_words(letters, self._grid.degrees)}; to {x, y}, heading {heading}°"
        length = f"sail {plural(int(move['spaces']), 'space')}" if move["spaces"] else "stay in place"
        away = f" {plural(self._reach(steps[0]), 'space')} from here," * (pick[0] == "reach")
        return length + f", and end{away} heading {heading}°" * (len({end.heading for end in ends}) == 1)


def every_pick(scenario: Scenario) -> list[Pick]:
    """Returns all the picks that an option can have in this scenario, in a fixed order."""
    designs, handling, headings = scenario.designs, handling_of(scenario), range(len(scenario.grid.steps))
    batteries, crews = range(max(len(batteries_of(each)) for each in designs)), [c for d in designs for c in d.crew]
    picks: list[Pick] = [("done",)]
    for job in Job:
        skills = (
            dict.fromkeys(s.name for crew in crews for s in getattr(crew, _SKILLS[job])) if job in _SKILLS else [None]
        )
        guns = [*batteries, NOBODY] if job in (Job.FIRE, Job.READY, Job.LAUNCH, Job.CAST) else [NOBODY]
        picks += product(["job"], [job], skills, guns, (0, 1) if job == Job.LOOKOUT else [NOBODY])
    slots = range(NOBODY, max(len(each.crew) for each in designs) + 1)
    picks += product(["hand"], slots, range(NOBODY, SKILLS))
    lengths = range(handling.longest + 1)
    counts = {"target": range(len(designs)), "stroke": headings, "length": lengths, "reach": lengths, "swing": headings}
    counts["move"] = range(sum(len(moves_of(handling, spaces)) for spaces in lengths))
    return picks + [(name, value) for name, values in counts.items() for value in values]


def _told_apart(options: list[Option]) -> list[Option]:
    """Numbers the options that read alike, as those of two weapon entries with one name do."""
    alike = {words: list(same) for words, same in groupby(sorted(options, key=str), str)}
    return [
        replace(option, words=f"{option} ({[each.pick for each in same].index(option.pick) + 1})")
        if len(same := alike[option.words]) > 1
        else option
        for option in options
    ]
