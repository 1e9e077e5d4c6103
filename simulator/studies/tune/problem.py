"""Holds a brief as a problem: its matches, its aims, its dials and what must be kept."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from simulator.files.brief import Brief
from simulator.model.scenario import Scenario
from simulator.studies.tune.aims import Aim, Match, matches_and_aims
from simulator.studies.tune.dials import Dial, dials_of, edited
from simulator.studies.tune.keeping import Kept, kept_in

Point = tuple[int, ...]  # a fleet, as the place of each dial


@dataclass(repr=False)
class Problem:
    brief: Brief
    matches: list[Match]
    aims: list[Aim]
    dials: list[Dial]
    kept: list[Kept]
    _built: dict[tuple[int, Point], Scenario] = field(default_factory=dict)

    @classmethod
    def of(cls, brief: Brief) -> "Problem":
        matches, aims = matches_and_aims(brief)
        dials = dials_of(brief, [match.scenario for match in matches])
        return cls(brief, matches, aims, dials, kept_in(brief, dials))

    @property
    def as_it_stands(self) -> Point:
        return tuple(dial.now for dial in self.dials)

    @cached_property
    def dials_in(self) -> list[list[int]]:
        """Returns, for each match, the numbers of the dials that touch it."""
        return [
            [
                number
                for number, dial in enumerate(self.dials)
                if scenario.ruleset in dial.rulesets and self.brief.sailing(scenario, dial.ship)
            ]
            for scenario, *_ in self.matches
        ]

    @cached_property
    def touches(self) -> NDArray[np.bool_]:
        """Returns the same by dial and match."""
        return np.array([[dial in own for own in self.dials_in] for dial in range(len(self.dials))], bool)

    def part_of(self, point: Point, match: int) -> Point:
        """Returns the places of the dials that touch one match."""
        return tuple(point[dial] for dial in self.dials_in[match])

    def scenario(self, match: int, point: Point) -> Scenario:
        if (key := (match, self.part_of(point, match))) not in self._built:
            turns = ((self.dials[dial], point[dial]) for dial in self.dials_in[match])
            self._built[key] = edited(self.brief, self.matches[match].scenario, turns)
        return self._built[key]

    def turned(self, point: Point) -> list[tuple[Dial, int]]:
        """Returns the dials that a fleet has edited, each with its new place."""
        return [(dial, place) for dial, place in zip(self.dials, point, strict=True) if place != dial.now]

    def size_of(self, point: Point) -> float:
        return float(sum(dial.sizes[place] for dial, place in self.turned(point)))
