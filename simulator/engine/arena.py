"""A scenario made ready to play: the one door into the engine."""

from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import cache
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

import numpy as np

from simulator.core.jit.cache import seal_cache
from simulator.core.jit.kernels import array, blank
from simulator.engine.play.batch import CURVES, FIRST_SOURCE, HULL_BINS, Counts, Outcome, Sum, Sums, play_batch
from simulator.engine.play.stalls import Late
from simulator.engine.setup.packing import pack_world, sources_of
from simulator.engine.setup.summarising import summarise
from simulator.engine.state.log import ENTRIES
from simulator.engine.state.world import World
from simulator.model.scenario import Scenario
from strategies.memory import Memory
from strategies.planning.bellman_backup import Mover, Values, back_up
from strategies.planning.planner import make_plans
from strategies.planning.plans import Plans


class Batch(NamedTuple):
    """As `play_batch` fills them in. `refused` counts captains' orders that broke a rule."""

    outcomes: Counts
    fates: Counts
    totals: Sums
    curves: Sums
    late: Counts
    refused: int


@cache
def compile_kernels() -> None:
    """Compiles them, or loads them from the cache, by calls that have nothing to do."""
    plans, rows, worths = blank(Plans), np.zeros((0, 0, 0), np.int64), np.zeros((0,) * 5, np.float32)
    for _ in range(3):
        # A full disk fails the saving of a kernel, but not its compiling; so a second call gets past it.
        with suppress(OSError):
            _call_idly(plans, rows, worths)
            seal_cache()
            return


def _call_idly(plans: Plans, rows: Counts, worths: Values) -> None:
    play_batch(
        blank(World), plans, blank(Memory), 0, 0, rows.sum(0), rows, rows.astype(float), np.zeros((0,) * 4), rows
    )
    back_up(plans.summary, blank(Mover), worths.sum((0, 1)), worths, worths, worths, worths.sum((0, 1, 2)))


class Arena:
    """Any number of threads may play in one arena. Each borrows a world of its own; all share the plans."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.plans = blank(Plans)
        summarise(self.plans.summary, scenario)
        make_plans(self.plans, [combatant.captain for combatant in scenario.combatants])
        self._columns = FIRST_SOURCE + max(len(sources_of(design)) for design in scenario.designs)
        self._idle: SimpleQueue[tuple[World, Memory]] = SimpleQueue()
        self._busy: dict[int, World] = {}

    def play(self, seed: int, first: int, count: int, rows: bool = False) -> Batch:
        with self._world() as (world, memory):
            return self._play(world, memory, seed, first, count, rows)

    def log(self, seed: int, engagement: int) -> tuple[np.ndarray[Any, Any], bool, Batch]:
        """The `log.Entry` records of one engagement, whether they are all there, and its row."""
        world, memory = pack_world(self.scenario), blank(Memory)  # its own, so that the log's memory is given back
        world.log.on = True
        batch = self._play(world, memory, seed, engagement, 1, True)
        return array(world.log.entries)[: world.log.count].copy(), world.log.count <= ENTRIES, batch

    def cancel(self) -> None:
        """Makes the batches under way stop at the end of their round, and raise."""
        for world in list(self._busy.values()):
            world.cancelled = True

    def _play(self, world: World, memory: Memory, seed: int, first: int, count: int, rows: bool) -> Batch:
        ships = len(self.scenario.combatants)
        outcomes = np.zeros((count, len(Outcome)), np.int64)
        fates = np.zeros((count if rows else 1, ships, self._columns), np.int64)
        totals = np.zeros((len(Sum), ships, self._columns))
        curves = np.zeros((2, self.scenario.max_rounds + 1, ships, CURVES + HULL_BINS + 1))
        late = np.zeros((count, ships, len(Late)), np.int64)
        world.refused = 0
        with np.errstate(over="ignore"):  # the generator wraps on purpose, which NumPy reports with the compiler off
            play_batch(world, self.plans, memory, seed, first, outcomes, fates, totals, curves, late)
        if world.cancelled:
            raise CancelledError
        return Batch(outcomes, fates, totals, curves, late, int(world.refused))

    @contextmanager
    def _world(self) -> Iterator[tuple[World, Memory]]:
        """A world that was interrupted is not used again."""
        try:
            world, memory = self._idle.get_nowait()
        except Empty:
            world, memory = pack_world(self.scenario), blank(Memory)
        self._busy[id(world)] = world
        try:
            yield world, memory
        finally:
            del self._busy[id(world)]
        if not world.cancelled:
            self._idle.put((world, memory))
