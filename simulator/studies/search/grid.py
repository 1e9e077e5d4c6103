"""Defines what a sweep of a fight and a sweep of a voyage share: every combination of some values."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any

import pandas as pd

from simulator.common.words import listed
from simulator.results.answer import Answer


def combinations_of(values: dict[str, list[Any]]) -> list[dict[str, Any]]:
    """Returns each way to give every key one of its values. The last key varies fastest."""
    return [dict(zip(values, point, strict=True)) for point in product(*values.values())]


@dataclass(repr=False, eq=False)
class Grid(Answer):
    seed: int
    values: dict[str, list[Any]]

    def figures(self) -> list[dict[str, Any]]:
        """Returns the figures of each combination, with `delta`, its paired gain on the first."""
        raise NotImplementedError

    @cached_property
    def points(self) -> pd.DataFrame:
        """Returns a row for each combination: its values, its figures, and `delta`, its paired gain on the first."""
        rows = zip(combinations_of(self.values), self.figures(), strict=True)
        return pd.DataFrame(point | figures for point, figures in rows)

    @cached_property
    def labels(self) -> list[str]:
        return [listed([f"{key} = {value}" for key, value in own.items()]) for own in combinations_of(self.values)]

    def tidy(self) -> Iterator[pd.DataFrame]:
        yield self.points
