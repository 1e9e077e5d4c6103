"""Studies prepare many scenarios that share tables, so the latest solutions are kept."""

from collections.abc import Callable, Hashable
from threading import Lock

from strategies.planning.bellman_backup import Values

KEPT_VALUES = 1 << 23

_solved: dict[Hashable, Values] = {}
_solved_lock = Lock()
_solving = [Lock() for _ in range(251)]  # by a key's hash, so that two threads do not solve the same table


def remembered(key: Hashable, solve: Callable[[], Values]) -> Values:
    with _solving[hash(key) % len(_solving)]:
        with _solved_lock:
            worth = _solved.pop(key, None)
        worth = solve() if worth is None else worth
        with _solved_lock:
            _solved[key] = worth
            while sum(map(len, _solved.values())) > KEPT_VALUES:
                del _solved[next(iter(_solved))]
    return worth
