"""Reads the engine's log of one fight or of thousands, as a frame or as dictionaries.

Most entries recur, once the few values that seldom do are set apart. So each distinct entry is put into words once.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from simulator.engine.state.log import Check, Event, Purpose
from simulator.model.scenario import Scenario
from simulator.results.events import COLUMNS, Row, Wording

Entries = np.ndarray[Any, Any]
Numbers = NDArray[np.int64]

_POSES = (Event.START, Event.AWAITED, Event.STEP, Event.ARRIVE)  # whose first values are x and y
_OF_AN_ATTACK = {"total": 1, "roll": 5, "damage": 7, "hull": 8}  # by their places among its values
_ROUND, _TURN, _ACTOR, _HAND, _TARGET, _VALUES = range(1, 7)


def _distinct(columns: Iterable[Numbers], count: int) -> tuple[Numbers, Numbers]:
    """Returns a code for each row, which is equal for equal rows, and a row that has each code."""
    codes, kinds = np.zeros(count, np.int64), 1
    for column in columns:
        least, most = int(column.min(initial=0)), int(column.max(initial=0))
        if kinds * (most - least + 1) >= 1 << 62:  # no more would fit in one number
            codes, column = pd.factorize(codes)[0], pd.factorize(column)[0]
            kinds, least, most = int(codes.max()) + 1, 0, int(column.max())
        if most > least:
            codes, kinds = codes * (most - least + 1) + (column - least), kinds * (most - least + 1)
    codes = pd.factorize(codes)[0]
    examples = np.zeros(codes.max(initial=-1) + 1, np.int64)
    examples[codes] = np.arange(count)
    return codes, examples


def _objects(values: Iterable[Any], count: int) -> NDArray[np.object_]:
    return np.fromiter(values, object, count)


class EventLog:
    def __init__(self, scenario: Scenario, logs: Iterable[Entries]) -> None:
        """Takes the entries of whole fights in their order, in any number of parts."""
        self._scenario, events, dice, owners, count = scenario, [], [], [], 0
        for entries in logs:
            table = entries.view(np.int64).reshape(len(entries), entries.itemsize // 8)
            is_die = table[:, 0] == Event.DIE
            events.append(np.ascontiguousarray(table[~is_die].T))
            dice.append(table[is_die, _VALUES : _VALUES + 4].T)
            owners.append(count + np.cumsum(~is_die)[is_die])  # a die belongs to the next event
            count += events[-1].shape[1]
        self._table, self._dice, self._owners = (np.concatenate(each, axis=-1) for each in (events, dice, owners))

    @cached_property
    def _worded(self) -> tuple[Numbers, list[Row]]:
        """Returns each event's code, and by code its columns but those of `_own_columns`."""
        table, kinds = self._table, self._table[0]
        apart = {_VALUES + place: kinds == Event.ATTACK for place in _OF_AN_ATTACK.values()}
        for place in (_VALUES, _VALUES + 1):
            apart[place] = apart.get(place, False) | np.isin(kinds, _POSES)
        for place in range(_VALUES, _VALUES + 3):  # which of a turn are for the playbook, and are not shown
            apart[place] = apart.get(place, False) | (kinds == Event.TURN)
        columns = (
            np.where(apart[at], 0, each) if at in apart else each
            for at, each in enumerate(table)
            if at not in (_ROUND, _TURN)
        )
        codes, examples = _distinct(columns, len(kinds))
        wording = Wording(self._scenario)
        entries = table[:, examples].T.tolist()
        return codes, [wording.row(own[0], own[_ACTOR], own[_HAND], own[_TARGET], own[_VALUES:]) for own in entries]

    def _own_columns(self) -> Iterator[tuple[str, Numbers, NDArray[Any]]]:
        """Yields the columns that seldom recur: each one's name, the rows that have it, and its values there."""
        scenario, table = self._scenario, self._table
        poses, attacks = np.flatnonzero(np.isin(table[0], _POSES)), np.flatnonzero(table[0] == Event.ATTACK)
        yield from (("x", poses, table[_VALUES, poses]), ("y", poses, table[_VALUES + 1, poses]))
        points = np.array([scenario.point(design) for design in scenario.designs])[table[_TARGET, attacks]]
        rolled = table[_VALUES + _OF_AN_ATTACK["roll"], attacks] > 0
        for name, place in _OF_AN_ATTACK.items():
            values = table[_VALUES + place, attacks]
            yield (
                (name, attacks, values / points)
                if name in ("damage", "hull")
                else (name, attacks[rolled], values[rolled])
            )
        # Sorted by ship and then by row, each ship's latest pose lies just before where the attack would stand.
        by_ship = poses[np.argsort(table[_ACTOR, poses], kind="stable")]
        keys = table[_ACTOR, by_ship] * table.shape[1] + by_ship
        latest = (
            by_ship[np.searchsorted(keys, table[who, attacks] * table.shape[1] + attacks) - 1]
            for who in (_ACTOR, _TARGET)
        )
        dx, dy = np.subtract(*(table[_VALUES : _VALUES + 2, rows] for rows in latest))
        codes, examples = _distinct((dx, dy), len(dx))
        offsets = zip(dx[examples].tolist(), dy[examples].tolist(), strict=True)
        yield "distance", attacks, np.array([scenario.grid.distance((0, 0), each) for each in offsets], int)[codes]
        yield from self._dice_columns()

    def _dice_columns(self) -> Iterator[tuple[str, Numbers, NDArray[Any]]]:
        table, owners = self._table, self._owners
        kinds = np.append(table[0], Event.END)  # a cut log may end with dice that have no event
        # A creature's save against an infused shot is logged among that attack's dice, and has only the last.
        is_amid = (table[0] == Event.CHECK) & (table[_VALUES] == Check.TECHNIQUE_SAVE) & (table[_HAND] < 0)
        others = np.flatnonzero(~np.append(is_amid, False))
        is_last = np.diff(owners, append=-1) != 0
        owners = np.where(is_last, owners, others[np.searchsorted(others, owners)])
        kept = np.flatnonzero(kinds[owners] != Event.END)
        kept = kept[np.argsort(owners[kept], kind="stable")]
        dice, (rows, starts) = self._dice[:, kept], np.unique(owners[kept], return_index=True)
        codes, examples = _distinct(dice[:3], len(kept))
        named = ((Purpose(purpose).name.lower(), *rest) for purpose, *rest in dice[:3, examples].T.tolist())
        each, ends = _objects(named, len(examples))[codes].tolist(), np.append(starts, len(kept))[1:]
        spans = map(slice, starts.tolist(), ends.tolist())
        yield "dice", rows, _objects((tuple(each[span]) for span in spans), len(rows))
        many = np.isin(rows, owners[kept][dice[3] > 1])
        times = (tuple(dice[3, start:end].tolist()) for start, end in zip(starts[many], ends[many], strict=True))
        yield "dice_times", rows[many], _objects(times, many.sum())

    @property
    def turns(self) -> list[int]:
        """Returns the turn of each event, as the engine counts them."""
        return self._table[_TURN].tolist()

    def of_turns(self) -> pd.DataFrame:
        """Returns the `stance`, the `hull_then` in creature points and the `gap` to the quarry, by ship's turn."""
        rows = np.flatnonzero(self._table[0] == Event.TURN)
        return pd.DataFrame(self._table[_VALUES : _VALUES + 3, rows].T, rows, ["stance", "hull_then", "gap"])

    def rows(self) -> list[Row]:
        """Returns a dictionary for each event, with only the keys that it uses."""
        codes, worded = self._worded
        rows = [
            {"round": at} | worded[code] for at, code in zip(self._table[_ROUND].tolist(), codes.tolist(), strict=True)
        ]
        for name, places, values in self._own_columns():
            for place, value in zip(places.tolist(), values.tolist(), strict=True):
                rows[place][name] = value
        return rows

    def frame(self, first: int | None = None) -> pd.DataFrame:
        """Returns a row for each event. With the number of the `first` fight, it has an `engagement` column too."""
        codes, worded = self._worded
        columns: dict[str, Any] = {}
        for name, kind in COLUMNS.items():
            own = pd.Series([row.get(name) for row in worded], dtype=kind)
            columns[name] = (own.array if isinstance(kind, str) else own.to_numpy()).take(codes)
        for name, places, values in self._own_columns():
            columns[name][places] = values
        ends = self._table[0] == Event.END
        lead = {} if first is None else {"engagement": first + np.cumsum(ends) - ends}
        series = {name: pd.Series(own, dtype=COLUMNS[name], copy=False) for name, own in columns.items()}
        return pd.DataFrame(lead | {"round": self._table[_ROUND].copy()} | series, copy=False)
