"""Lends out captains' memories, so that a scenario starts with the moves that a like one has cached."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import cpu_count
from threading import Lock

from simulator.core.jit.records import allot, array, blank, fill
from strategies.memory import FIRST_CACHED, Memory
from strategies.planning.plans import Plans
from strategies.rollout_buffer import SAMPLES

MOST_IDLE = max(2 * (cpu_count() or 1) - 1, 2)  # as many as may learn at once; each takes up to 75 MB
# Cleared for each borrower, whose seats may hold other captains. The large rollout buffer is emptied by its count.
_NOT_CACHES = [name for name in Memory.__annotations__ if not name.endswith("_cache") and name != "rollouts"]

_idle: list[tuple[bytes, Memory]] = []  # the latest last
_lock = Lock()


def sized_for(plans: Plans, memory: Memory | None = None) -> Memory:
    """Returns the memory, or a new one, with the room that these plans need."""
    memory = blank(Memory) if memory is None else memory
    allot(memory, move_cache=FIRST_CACHED + (1 << int(plans.cache_bits)))
    allot(memory.rollouts, samples=SAMPLES * bool(array(plans.policies)["learning"].any()))
    return memory


@contextmanager
def memory_for(plans: Plans, key: bytes) -> Iterator[Memory]:
    """Lends a memory for the `key` from `make_plans`. It is not taken back if the work fails or is cancelled."""
    with _lock:
        places = [place for place, (own, _) in enumerate(_idle) if own == key]
        if not places and len(_idle) > MOST_IDLE // 2:  # then the stalest is of a match that is over
            del _idle[0]
        memory = sized_for(plans, _idle.pop(places[-1])[1] if places else None)
    fill(memory, **dict.fromkeys(_NOT_CACHES, 0))
    yield memory
    with _lock:
        _idle.append((key, memory))
        del _idle[:-MOST_IDLE]
