"""Compiles the entries, or loads them from the cache, by calling each with no work to do."""

from contextlib import suppress
from threading import Condition

import numpy as np
from cachetools import cached

from simulator.core.jit.cache import seal_cache
from simulator.core.jit.helper import compiling_elsewhere
from simulator.core.jit.kernels import link
from simulator.core.jit.records import blank
from simulator.core.protocol.observation import Observation
from simulator.core.protocol.orders import Orders
from simulator.engine.play.batch import play_batch
from simulator.engine.play.snapshot import Snapshot
from simulator.engine.state.world import World
from strategies import captain
from strategies.memory import Memory
from strategies.planning.bellman_backup import back_up
from strategies.planning.move_options import Mover
from strategies.planning.plans import Plans
from strategies.planning.poses import gather
from strategies.planning.routes import compile_routes
from strategies.policy.training import compile_training

ENTRIES = 8


@cached({}, condition=Condition())
def compile_kernels() -> None:
    for _ in range(ENTRIES + 1):
        # A full disk fails the saving of an entry, but not its compiling; so a second call gets past it.
        with suppress(OSError):
            with compiling_elsewhere(compile_captains):
                _compile_rules_and_planning()
            seal_cache()
            return


def compile_captains() -> None:
    """Compiles about half of the work."""
    link(captain.ask, 0, blank(Plans), blank(Memory), blank(Observation), blank(Orders))
    compile_training()


def _compile_rules_and_planning() -> None:
    plans, rows, values = blank(Plans), np.zeros((0, 0, 0), np.int64), np.zeros((0,) * 5, np.float32)
    sums = rows.sum(0), rows, np.zeros((0,) * 4), np.zeros((0,) * 5), rows, rows.astype(np.int16)
    play_batch(blank(World), plans, blank(Memory), blank(Snapshot), 0, 0, *sums)
    compile_routes(plans)
    fire, poses, scratch = values.sum(0), values.sum((0, 1)), values.sum((0, 1, 2))
    back_up(plans.summary, blank(Mover), fire, poses, poses, poses, values, scratch)
    gather(values.ravel(), np.zeros(0, np.int32), np.float32(0), values.ravel())
