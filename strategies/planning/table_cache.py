"""Studies prepare many scenarios that share tables, so the latest are kept."""

from collections.abc import Callable, Hashable
from threading import Condition

from cachetools import LRUCache, cached

from strategies.planning.bellman_backup import Values

KEPT_VALUES = 1 << 26  # 256 MB, which holds every table among twelve designs

tables: LRUCache[Hashable, Values] = LRUCache(KEPT_VALUES, getsizeof=len)


@cached(tables, key=lambda key, solve: key, condition=Condition())
def solved(key: Hashable, solve: Callable[[], Values]) -> Values:
    """A thread that wants a table which another is solving waits for it."""
    return solve()
