"""Plays a fight that stops at each choice of the combatants that are played from outside."""

import copy
from collections.abc import Callable, Sequence
from typing import NamedTuple, Self

import pandas as pd

from simulator.common.arguments import checked
from simulator.common.mistakes import InputError, hint
from simulator.core.protocol.orders import Moment
from simulator.engine.arena import Line, Standing
from simulator.engine.choices.halt import Halt
from simulator.engine.choices.steps import ASK_AGAIN, DONE, RECONSIDER, Step
from simulator.engine.play.rows import Outcome
from simulator.engine.state.script import StepKind
from simulator.engine.state.status import Status
from simulator.model.scenario import Scenario
from simulator.results.event_log import EventLog
from simulator.results.events import Row
from simulator.results.statistics import Estimate
from simulator.results.tally import ENDINGS
from simulator.runs.foresight.chances import chances_after
from simulator.runs.foresight.choices import Choice
from simulator.runs.replay import Replay
from simulator.runs.stepping.options import Menu, Option, Pose
from simulator.runs.workers import MOST_ENGAGEMENTS, chosen_seed, ready_arena, whole_number


class ShipState(NamedTuple):
    """This is a combatant's present state. Its hull is in its own points, and its heading in degrees from north."""

    name: str
    side: str
    status: str  # "fighting", "hulk", "surrendered", "sunk", "awaited", "safe", "fled" or "withdrawn"
    x: int
    y: int
    heading: int
    momentum: int
    anchored: bool
    hull: float


class Fight:
    """A fight is one engagement in which you choose for the combatants in `outside`. Captains choose for the rest.

    `outside` names combatants or sides, and is everyone by default. The dice are those of the run with this seed, so
    taking every suggestion gives that engagement's replay. A choice with one legal option is made for you.
    """

    _options: list[Option]
    _menu: Menu

    @checked
    def __init__(
        self,
        scenario: Scenario,
        seed: int | None = None,
        outside: str | Sequence[str] | None = None,
        engagement: int = 0,
    ) -> None:
        self.scenario, self.seed = scenario, chosen_seed(seed)
        self.engagement = whole_number("engagement", engagement, 0, MOST_ENGAGEMENTS)
        self._outside, self._arena = _numbers_of(scenario, outside), ready_arena(scenario)
        # The steps are the fight's only state, since the engine replays them from the start very quickly.
        self._steps: tuple[Step, ...] = ()
        self._choices: tuple[Choice, ...] = ()
        self._straying: Choice | None = None  # of the present moment, until that is over
        self._advance()

    @property
    def outside(self) -> list[str]:
        return [self.scenario.combatants[number].name for number in self._outside]

    @property
    def is_over(self) -> bool:
        return self._standing.halt is None

    @property
    def to_act(self) -> str | None:
        """Returns the name of the combatant whose choice it is, or None once the fight is over."""
        return self._standing.halt and self.scenario.combatants[self._standing.halt.ship].name

    @property
    def moment(self) -> str | None:
        """Returns the point of choice, such as "make_sail", "choose_move" or "fight"."""
        return self._standing.halt and self._standing.halt.moment.name.lower()

    def options(self) -> list[Option]:
        """Returns every legal choice now."""
        return list(self._options)

    @property
    def suggestion(self) -> Option:
        """Returns the option that the combatant's own captain would take."""
        if not (halt := self._standing.halt):
            raise InputError("the fight is over, so there is nothing to choose.")
        own = [option for option in self._options if halt.suggestion in option.steps]
        # After a pick that the captain would not have made, suggest the first target, last hand or plainest move.
        return own[0] if own else self._options[-1 if self._options[0].pick[0] == "hand" else 0]

    def choose(self, option: Option | str) -> None:
        """Takes one of the options, or the one with these words, and plays on to the next choice."""
        by_words = {each.words: each for each in self._options or [self.suggestion]}
        if not isinstance(option, Option | str) or str(option) not in by_words:
            raise InputError(f'"{option}" is not among the options now. {hint(str(option), by_words)}')
        chosen = by_words[str(option)]
        if len(steps := chosen.steps) > 1:
            self._options = self._menu.options(steps)
        else:
            self._note(chosen)
            self._advance(*steps)

    @property
    def reachable(self) -> list[Pose]:
        """Returns each pose that the move can be steered to, if it is time to choose one."""
        return list(self.courses)

    @property
    def courses(self) -> dict[Pose, list[tuple[int, int]]]:
        """Returns, for each pose that is `reachable`, the spaces on the plainest way there."""
        return self._menu.courses() if self._standing.halt else {}

    @property
    def suggested_pose(self) -> Pose | None:
        """Returns where her own captain would end the move, if it is time to choose one."""
        return self._menu.planned_pose() if self._standing.halt else None

    def steer_to(self, pose: Sequence[int], at_once: bool = False) -> None:
        """Tells her captain to end the move at (x, y, heading). Its suggestions then time the guns for that course.

        With `at_once` the move is made now, without the jobs that it would do first.
        """
        halt, own = self._standing.halt, self.suggested_pose
        if not halt or not own or tuple(pose) not in self.courses:
            raise InputError(f"{tuple(pose)} cannot be steered to now. The poses that can are in fight.reachable.")
        if not self.scenario.combatants[halt.ship].captain.has_plans:
            raise InputError("her captain plans no course, so choose the move among the options.")
        if tuple(pose) != own or halt.taken:
            x, y, heading = pose
            step = Step(StepKind.POINT, x=x, y=y, value=heading // self.scenario.grid.degrees)
            self._end_straying(len(self._steps), ASK_AGAIN)
            words = (self._menu.pose_words(Pose(*each)) for each in (pose, own))
            choice = Choice(*self._now(halt), len(self._steps), (step,), (ASK_AGAIN,) * bool(halt.taken), *words)
            self._choices += (choice,) * (tuple(pose) != own)
            self._advance(step)
        if at_once and (halt := self._standing.halt) and halt.moment == Moment.CHOOSE_MOVE:
            steps = [*halt.plan, *[DONE] * bool(halt.reach)]
            self._note(self._menu.options(steps[:1])[0])
            self._advance(*steps)

    def position(self) -> Scenario:
        """Returns the scenario that starts with the present turn, or with the round if initiative is yet to come."""
        if self.is_over:
            raise InputError("the fight is over. For an earlier position, ask its replay: fight.replay().position(3).")
        return self._arena.position(self._arena.snapshot(self._line, self._standing.turns - 1))

    def chances(self) -> dict[str, Estimate]:
        """Returns each side's chance of winning as the present turn began, if captains were to play on from there."""
        turns = self._standing.turns - (not self.is_over)
        return dict(zip(self.scenario.sides, chances_after(self._arena, self._line, turns), strict=True))

    def play(self, captain: "Callable[[Fight], Option | str] | None" = None) -> Self:
        """Plays to the end, and returns the fight. The function makes each choice, or else the ship's captain does."""
        while not self.is_over:
            self.choose(captain(self) if captain else self.suggestion)
        return self

    @checked
    def copy(self, seed: int | None = None) -> Self:
        """Returns a fight that goes on from here by itself. With a seed, its dice from here on are fresh."""
        other = copy.copy(self)
        if seed is not None and not self.is_over:
            other._steps += (Step(StepKind.RESEED, value=chosen_seed(seed)),)
        return other

    @property
    def round(self) -> int:
        return self._standing.round_number

    @property
    def wind(self) -> int | None:
        """Returns the heading that the wind blows from, or None under rules without wind."""
        return self._standing.wind * self.scenario.grid.degrees if self._arena.plans.summary.has_wind else None

    @property
    def ships(self) -> dict[str, ShipState]:
        """Returns each combatant's present state, by name."""
        scenario, ships = self.scenario, {}
        for combatant, design, shown in zip(scenario.combatants, scenario.designs, self._standing.ships, strict=True):
            status, x, y, heading, momentum, anchored, hull = shown
            pose = x, y, heading * scenario.grid.degrees, momentum, bool(anchored), hull / scenario.point(design)
            ships[combatant.name] = ShipState(combatant.name, combatant.side, Status(status).name.lower(), *pose)
        return ships

    def distance(self, one: str | Sequence[int] | ShipState, other: str | Sequence[int] | ShipState) -> int:
        """Returns the spaces between two ships, which may be named, or poses or places."""
        both = (self.ships[self.scenario.find(each).name] if isinstance(each, str) else each for each in (one, other))
        first, second = ((each.x, each.y) if isinstance(each, ShipState) else (each[0], each[1]) for each in both)
        return self.scenario.grid.distance(first, second)

    @property
    def winner(self) -> str | None:
        """Returns the side that won, or None for a draw and while the fight goes on."""
        side = self._standing.batch.outcomes[0, Outcome.WINNER]
        return self.scenario.sides[side] if self.is_over and side >= 0 else None

    @property
    def ending(self) -> str | None:
        return ENDINGS[self._standing.batch.outcomes[0, Outcome.ENDING]] if self.is_over else None

    @property
    def log(self) -> list[Row]:
        """Returns the events so far, as dictionaries."""
        return EventLog(self.scenario, [self._follow(log=True).entries]).rows()

    @property
    def events(self) -> pd.DataFrame:
        """Returns the events so far, as a frame like a replay's."""
        return EventLog(self.scenario, [self._follow(log=True).entries]).frame()

    def replay(self) -> Replay:
        """Returns the finished fight, to be read roll by roll or watched on a page."""
        if not self.is_over:
            raise InputError("the fight is not over yet. Its events so far are in fight.events.")
        return self.so_far()

    def so_far(self) -> Replay:
        """Returns the record of the fight up to now, of which only the events mean anything until it is over."""
        return Replay.of(self.scenario, self._line, self._follow(log=True), self._choices)

    def __repr__(self) -> str:
        return f"<Fight: {str(self).partition(' Her captain')[0]}>"

    def __str__(self) -> str:
        if self.is_over:
            return f"Round {self.round}: {self.scenario.does(self.winner, 'win') if self.winner else 'a draw'}."
        lines = (f"{'>' if option is self.suggestion else ' '} {option}" for option in self._options)
        return "\n".join([f"Round {self.round}: {self.to_act} to choose. Her captain suggests the one with >.", *lines])

    @property
    def _line(self) -> Line:
        return Line(self.seed, self.engagement, tuple(self._outside), self._steps)

    def _follow(self, log: bool = False) -> Standing:
        return self._arena.follow(self._line, log)

    def _now(self, halt: Halt) -> tuple[int, int, int]:
        return self.round, self._standing.turns, halt.ship

    def _note(self, chosen: Option) -> None:
        """Notes a step for the review, if it or an earlier one of its moment is not the captain's."""
        halt = self._standing.halt
        assert halt
        if self._straying:
            is_own = chosen.kind == "done" or chosen.steps[0] == halt.suggestion
            self._straying = self._straying._replace(chosen=self._straying.chosen + f"; {chosen}" * (not is_own))
        elif chosen.steps[0] != halt.suggestion and halt.suggestion in halt.legal:
            words = str(chosen), str(self._menu.options([halt.suggestion])[0])
            self._straying = Choice(*self._now(halt), halt.first_step, (), (), *words)

    def _end_straying(self, end: int, *then: Step) -> None:
        if choice := self._straying:
            made = (*(step for step in self._steps[choice.after : end] if step.kind != StepKind.RESEED), *then)
            self._choices, self._straying = (*self._choices, choice._replace(made=made)), None

    def _advance(self, *steps: Step) -> None:
        """Takes these steps, and then each forced step, up to the next real choice."""
        self._steps += steps
        self._options = list[Option]()
        while True:
            self._standing = self._follow()
            halt = self._standing.halt
            if self._straying and (not halt or halt.first_step != self._straying.after):
                self._end_straying(halt.first_step if halt else len(self._steps))
            if not halt or not (len(halt.legal) == 1 or (halt.suggestion, halt.moment) == (RECONSIDER, Moment.FIGHT)):
                break
            self._steps += (halt.suggestion,)
        if halt:
            _, _, _, heading, _, anchored, _ = self._standing.ships[halt.ship]
            self._menu = Menu(self.scenario, halt, heading, bool(anchored))
            self._options = self._menu.options(halt.legal)


def _numbers_of(scenario: Scenario, names: str | Sequence[str] | None) -> list[int]:
    """Returns the numbers of the combatants that are named, each by its own name or its side's."""
    sides = {side: [at for at, each in enumerate(scenario.combatants) if each.side == side] for side in scenario.sides}
    known = sides | {combatant.name: [at] for at, combatant in enumerate(scenario.combatants)}
    folded = {name.casefold(): numbers for name, numbers in known.items()}
    wanted = scenario.sides if names is None else [names] if isinstance(names, str) else names
    for name in wanted:
        if name.casefold() not in folded:
            raise InputError(f'outside: no combatant or side is called "{name}". {hint(name, known)}')
    return sorted({number for name in wanted for number in (sides[name] if names is None else folded[name.casefold()])})
