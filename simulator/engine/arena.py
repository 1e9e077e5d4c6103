"""Makes a scenario ready to play. An arena is the only way into the engine."""

import copy
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

import numpy as np

from simulator.core.cancellation import Cancellation
from simulator.core.jit.records import NOBODY, allot, array, blank, fill, layout, sharing_all_but
from simulator.engine.choices.halt import Halt, read_halt
from simulator.engine.choices.steps import Step
from simulator.engine.compiling import compile_kernels
from simulator.engine.play.batch import SAME_DICE, play_batch
from simulator.engine.play.rows import CURVES, FIRST_SOURCE, FIRST_USE, HULL_BINS, Counts, Lots, Outcome, Sum, Sums
from simulator.engine.play.snapshot import Snapshot
from simulator.engine.play.stalls import Late
from simulator.engine.positions.packing import pack_position
from simulator.engine.positions.reading import read_position
from simulator.engine.setup.exact_odds import ScenarioOdds
from simulator.engine.setup.packing import pack_world
from simulator.engine.setup.summarising import DisabledLoads, summarise
from simulator.engine.setup.voyage_packing import Passage, Stores, under_way
from simulator.engine.state.fight import TURN_USES
from simulator.engine.state.log import ENTRIES
from simulator.engine.state.world import World
from simulator.model.numbering import sources_of
from simulator.model.scenario import Scenario
from strategies.instructions import Briefing
from strategies.memory import Memory
from strategies.memory_pool import memory_for
from strategies.network import Network
from strategies.planning.planner import ShareOut, make_plans
from strategies.planning.plans import INVERSE_TEMPERATURE, Plans
from strategies.policy.training import Samples, Weights, recorded_in, untrained

_FROM_THE_START = blank(Snapshot)


class Batch(NamedTuple):
    """Holds the arrays that `play_batch` fills in. `refused` counts captains' orders that broke a rule."""

    outcomes: Counts
    fates: Counts
    totals: Sums
    curves: Sums
    late: Counts
    refused: int
    samples: Samples  # of captains who are learning
    people: Lots


class Line(NamedTuple):
    """A line is one way through a fight: its dice, and the steps that were chosen for the combatants in `outside`."""

    seed: int
    engagement: int
    outside: tuple[int, ...] = ()
    steps: tuple[Step, ...] = ()


class Standing(NamedTuple):
    """A standing is the state of a scripted fight, either at a halt or at its end."""

    halt: Halt | None
    batch: Batch  # which means nothing before the end
    round_number: int
    turns: int  # that have begun
    wind: int
    ships: list[tuple[int, ...]]  # the `SHOWN` fields of each
    entries: np.ndarray[Any, Any]  # of the log, if it was asked for
    is_whole: bool  # whether the log had room


LOG_SHARE = 0.125  # of the log, that a batch of fights is meant to fill
SHOWN = ["status", "x", "y", "heading", "momentum", "anchored", "hull"]


@contextmanager
def _following(world: World, line: Line, pause_at: int = NOBODY, hands_over: bool = False) -> Iterator[None]:
    """Gives a world the line as its script, for one batch."""
    script, world.scripted, world.pause_at = world.script, bool(line.outside), pause_at
    allot(script, steps=len(line.steps) + 1)
    allot(script.fight, ships=world.count.ships * world.scripted)
    fill(script, halted=False, hands_over=hands_over, engagement=line.engagement, count=len(line.steps), outside=0)
    script.outside[list(line.outside)], script.steps[: len(line.steps)] = 1, list(line.steps)
    yield
    world.scripted, world.pause_at = False, NOBODY


class Arena:
    """An arena plays one scenario, on any number of threads. Each borrows a world of its own; all share the plans."""

    def __init__(
        self,
        scenario: Scenario,
        cancellation: Cancellation | None = None,
        share_out: ShareOut = map,
        disabled: DisabledLoads = frozenset(),
    ) -> None:
        compile_kernels()
        self.scenario = scenario
        self.plans = blank(Plans)
        summarise(self.plans.summary, opening := scenario.opening, disabled)
        doctrines = [combatant.captain for combatant in scenario.combatants]
        self._moves_key = make_plans(
            self.plans, ScenarioOdds(opening), doctrines, cancellation or Cancellation(), share_out
        )
        self._columns = FIRST_SOURCE + max(len(sources_of(design)) for design in scenario.designs)
        self._idle: SimpleQueue[World] = SimpleQueue()

    def at(self, position: Scenario) -> "Arena":
        """Returns an arena for a position of this fight, with the same plans and policies."""
        other = copy.copy(self)
        other.scenario, other._idle = position, SimpleQueue()
        return other

    def twin(self) -> "Arena":
        """Returns an arena with the same plans and policies of its own, which can learn while this one does."""
        other = self.at(self.scenario)
        other.plans = sharing_all_but(self.plans, "policies")
        return other

    def untrained(self) -> Weights:
        return untrained(array(self.plans.captain_plans)["first_choice"][: len(self.scenario.combatants)].tolist())

    def set_policies(self, weights: Weights) -> None:
        """Sets the networks, by member of the panel and combatant, or by combatant alone. No fight may be under way."""
        networks = weights.view(layout(Network)).reshape(-1, weights.shape[-2]).T
        policies = array(self.plans.policies)[: len(networks)]
        policies["networks"][:, : networks.shape[1]], policies["members"] = networks, networks.shape[1]
        policies["inverse_temperature"], policies["learning"], policies["leaning_share"] = INVERSE_TEMPERATURE, 0, 0

    def set_learners(self, combatants: list[int], weights: Weights, leaning_share: float) -> None:
        """Makes these combatants share one network, explore and record observations. A named captain stays as it is."""
        for combatant in combatants:
            array(self.plans.policies)["networks"][combatant, 0] = weights.view(layout(Network))[0]
            policy, learns = self.plans.policies[combatant], self.plans.captain_plans[combatant].learns
            fill(policy, members=1, inverse_temperature=1, learning=learns, leaning_share=leaning_share)

    def play(
        self,
        seed: int,
        first: int,
        count: int,
        rows: bool = False,
        cancellation: Cancellation | None = None,
        start: Snapshot = _FROM_THE_START,
        told: Sequence[Briefing] = (),
    ) -> Batch:
        """Plays `count` engagements. With `start`, each plays that fight on with new dice, and `curves` is invalid."""
        with self._borrowed(cancellation, told=told) as (world, memory):
            return self._play(world, memory, start, seed, first, count, rows)

    def sail(self, seed: int, first: int, passage: Passage, stores: Stores, cancellation: Cancellation) -> Batch:
        """Plays this fight of each voyage that goes on, from its stores, and leaves in them what is left."""
        with self._borrowed(cancellation) as (world, memory), under_way(world, passage, stores):
            return self._play(world, memory, _FROM_THE_START, seed, first, len(stores.goes_on), False)

    def follow(self, line: Line, log: bool = False, cancellation: Cancellation | None = None) -> Standing:
        """Plays one engagement, until it ends or the line's steps run out."""
        with self._borrowed(cancellation, keep=not log) as (world, memory), _following(world, line):
            allot(world.log, entries=ENTRIES * log)  # a log's memory is given back with its world
            world.log.on = log
            batch = self._play(world, memory, _FROM_THE_START, line.seed, line.engagement, 1, True)
            halt = read_halt(world, self.plans.summary, line.steps) if world.script.halted else None
            fight, logged = world.fight, array(world.log.entries)[: world.log.count].copy()
            clock = int(fight.round_number), int(fight.clock.turns - fight.clock.began)
            ships = array(fight.ships)[SHOWN][: world.count.ships].tolist()
            return Standing(halt, batch, *clock, int(fight.wind), ships, logged, world.log.count <= ENTRIES)

    def logs(
        self, seed: int, count: int, cancellation: Cancellation, told: Sequence[Briefing] = (), turns: int = NOBODY
    ) -> Iterator[np.ndarray[Any, Any]]:
        """Yields the log of the first engagements, a few at a time, or of their first `turns`.

        Each part is valid only until the next.
        """
        with self._borrowed(cancellation, False, told) as (world, memory):
            world.pause_at = turns
            allot(world.log, entries=ENTRIES)
            world.log.on, first, size = True, 0, 1
            while first < count:
                world.log.count, size = 0, min(size, count - first)
                self._play(world, memory, _FROM_THE_START, seed, first, size, False)
                cancellation.check()
                if world.log.count <= ENTRIES or size == 1:
                    yield array(world.log.entries)[: world.log.count]
                    first += size
                    size = max(int(size * LOG_SHARE * ENTRIES / world.log.count), 1)
                else:
                    size //= 2

    def snapshot(self, line: Line, turns: int) -> Snapshot:
        """Returns a snapshot of a fight after so many turns, or at its end. The line's steps must reach so far."""
        snapshot = blank(Snapshot)
        snapshot.is_wanted = True
        allot(snapshot.fight, ships=len(self.scenario.combatants))
        with self._borrowed(None) as (world, memory), _following(world, line, pause_at=turns):
            self._play(world, memory, snapshot, line.seed, line.engagement, 1, False)
        return snapshot

    def play_on(self, snapshot: Snapshot, turns: int = 1, seed: int = SAME_DICE, engagement: int = 0) -> None:
        """Plays a snapshot so many turns further, in place, with its own dice or those of an engagement."""
        pause_at = snapshot.fight.clock.turns - snapshot.fight.clock.began + turns
        with self._borrowed(None) as (world, memory), _following(world, Line(seed, engagement), pause_at):
            self._play(world, memory, snapshot, seed, engagement, 1, False)

    def roll_out(self, start: Snapshot, line: Line, count: int, cancellation: Cancellation) -> Batch:
        """Plays the rest of the line that led to `start`, so many times. Captains go on where its steps run out."""
        rest = line._replace(steps=line.steps[start.steps :])
        with self._borrowed(cancellation) as (world, memory), _following(world, rest, hands_over=True):
            return self._play(world, memory, start, SAME_DICE, 0, count, False)

    def position(self, snapshot: Snapshot) -> Scenario:
        """Returns the scenario that starts where the snapshot was taken."""
        with self._borrowed(None) as (world, _):
            return read_position(self.scenario, world, snapshot)

    @contextmanager
    def _borrowed(
        self, cancellation: Cancellation | None, keep: bool = True, told: Sequence[Briefing] = ()
    ) -> Iterator[tuple[World, Memory]]:
        try:
            world = self._idle.get_nowait()
        except Empty:
            world = pack_world(self.scenario)
            if self.scenario.is_position:
                pack_position(world, self.scenario)
        with memory_for(self.plans, self._moves_key) as memory, (cancellation or Cancellation()).watching(world):
            for briefing in told:
                briefing.give_to(memory)
            yield world, memory
        if keep:  # not reached by a world that was cancelled
            self._idle.put(world)

    def _play(
        self, world: World, memory: Memory, snapshot: Snapshot, seed: int, first: int, count: int, rows: bool
    ) -> Batch:
        ships, policies = len(self.scenario.combatants), array(self.plans.policies)
        members, is_learning = max(int(policies["members"].max()), 1), bool(policies["learning"].any())
        # A snapshot does not keep the luck so far.
        world.judges_luck = self.plans.has_learners and self.plans.sides == 2 and not (is_learning or snapshot.taken)
        world.counts_luck = is_learning or world.judges_luck
        outcomes = np.zeros((count, len(Outcome)), np.int64)
        fates = np.zeros((count if rows else 1, ships, self._columns), np.int64)
        totals = np.zeros((members, len(Sum), ships, self._columns))
        curves = np.zeros((members, 2, self.scenario.max_rounds + 1, ships, CURVES + HULL_BINS + 1))
        late = np.zeros((count, ships, len(Late)), np.int64)
        people = np.zeros((count, world.count.players, FIRST_USE + TURN_USES), np.int16)
        world.refused = memory.rollouts.count = 0
        with np.errstate(over="ignore"):  # the generator wraps on purpose, which NumPy reports with the compiler off
            play_batch(world, self.plans, memory, snapshot, seed, first, outcomes, fates, totals, curves, late, people)
        samples = recorded_in(memory.rollouts)
        return Batch(outcomes, fates, totals, curves, late, int(world.refused), samples, people)
