"""Sums up what voyages have left before each fight, and how each of them ended."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.core.limits import PANEL
from simulator.engine.setup.voyage_packing import Records
from simulator.engine.state.fight import HIT_DICE, SLOTS, SURGES
from simulator.files.voyage import Voyage
from simulator.model.numbering import crews_of
from simulator.model.people.crew import Crew
from simulator.model.scenario import Scenario
from simulator.results import statistics
from simulator.results.panel import FEWEST, from_rows, margin_among, widened
from simulator.results.statistics import Estimate, wilson

WON, DRAWN, LOST, UNREACHED = range(4)
HULL, STANDING, HIT_POINTS, PUSHES, ENERGY = "hull", "standing", "hit points", "pushes", "energy"


class Stock(NamedTuple):
    """A stock is one thing that a voyage can run out of. Those of a crew entry are summed over its living hands."""

    ship: str
    person: str | None
    what: str
    whole: float
    column: int  # of the ship's stores, or of the entry's first hand's
    count: int  # type: ignore[assignment]  # of hands; for a hull, the creature points in one of its own
    place: int | None = None  # among what a hand spends

    def left_in(self, ships: Records, hands: Records) -> NDArray[np.float64]:
        if self.person is None:
            return ships[self.what][:, self.column] / self.count
        own = hands[:, self.column : self.column + self.count]
        if self.place is not None:
            each = self.whole / self.count - own["spent"][..., self.place]
        else:
            each = {STANDING: 1, HIT_POINTS: own["hp"], ENERGY: own["energy"]}[self.what]
        return (each * (own["hp"] > 0)).sum(axis=1, dtype=float)


def stocks_of(fight: Scenario, index: int, column: int, first_hand: int) -> Iterator[Stock]:
    name, design = fight.combatants[index].name, fight.designs[index]
    yield Stock(name, None, HULL, design.hull, column, fight.point(design))
    if fight.ruleset == "station" and fight.rules.pushes and design.hands:
        yield Stock(name, None, PUSHES, fight.rules.pushes, column, 1)
    for crew in crews_of(design):
        for what, whole, place in (own for own in _stocks_of_one(crew) if own[1]):
            yield Stock(name, crew.name, what, whole * crew.count, first_hand, crew.count, place)
        first_hand += crew.count


def _stocks_of_one(crew: Crew) -> Iterator[tuple[str, int, int | None]]:
    yield (HIT_POINTS, crew.hp, None) if crew.player else (STANDING, 1, None)
    yield "hit dice", sum(term.dice for term in crew.hit_dice.terms), HIT_DICE
    yield from ((f"level {at + 1} slots", whole, SLOTS + at) for at, whole in enumerate(crew.slots))
    yield from ((skill.name, skill.uses or 0, place) for place, skill in crew.skills.items())
    yield from (("surges", crew.surges, SURGES), (ENERGY, crew.energy, None))


@dataclass(repr=False)
class Logbook:
    """A logbook holds voyages that were sailed. In a search it stands in for a `Trial`, by the finish rate."""

    scenario: Voyage
    stocks: list[list[Stock]]  # by fight
    results: NDArray[np.int8]  # by voyage and fight
    passed: NDArray[np.int8]  # by voyage, the fights after which it went on
    died_in: NDArray[np.int8]  # by voyage, the fight in which a player character first died, or -1
    sums: list[NDArray[np.float64]]  # by fight; by member of the panel, power (0 to 2) and stock
    stalls = False

    def __add__(self, later: "Logbook") -> "Logbook":
        rows = (
            np.concatenate([getattr(self, name), getattr(later, name)]) for name in ("results", "passed", "died_in")
        )
        results, passed, died_in = rows
        return Logbook(self.scenario, self.stocks, results, passed, died_in, list(map(np.add, self.sums, later.sums)))

    @property
    def n(self) -> int:
        return len(self.passed)

    @property
    def finished(self) -> NDArray[np.bool_]:
        return self.passed == len(self.stocks)

    @property
    def _fights(self) -> list[Scenario]:
        return list(self.scenario.fights.values())

    def rate(self, holds: NDArray[np.bool_], among: NDArray[np.bool_] | None = None) -> Estimate:
        among = np.ones(self.n, bool) if among is None else among
        if not among.any():
            return statistics.UNKNOWN
        found = from_rows(self._fights, lambda own, of: wilson((own & of).sum(), of.sum()), holds, among, least=0)
        return Estimate(*map(float, found))

    def score(self, side: int = 0) -> Estimate:
        return self.rate(self.finished)

    def miss(self, side: int, target: float | None) -> float:
        return float(self.finished.mean()) - (target or 0.5)

    @property
    def death_rate(self) -> Estimate:
        return self.rate(self.died_in >= 0)

    def gain_over(self, other: "Logbook", side: int = 0, in_deaths: bool = False) -> Estimate:
        """Returns the paired gain in the finish rate, or the paired change in the death rate."""
        ours, theirs = (1.0 * (own.died_in >= 0 if in_deaths else own.finished) for own in (self, other))
        pairs = zip(self._fights, other._fights, strict=True)
        if self.scenario.legs == other.scenario.legs and all(one.plays_like(two) for one, two in pairs):
            return statistics.NO_CHANGE
        return from_rows([*self._fights, *other._fights], statistics.paired, ours - theirs)

    def columns(self) -> dict[str, Any]:
        """Returns a row of a frame. As in a study of one fight, `score` is what the study is about."""
        score = self.score()
        return score.columns("score") | score.columns("finish_rate") | self.death_rate.columns("death_rate")

    def left_before(self, fight: int) -> Estimate:
        """Returns the mean of each stock, over the voyages that reached a fight. The last is the side's whole hull."""
        sums = self.sums[fight]

        def mean(own: NDArray[np.float64]) -> Estimate:
            return statistics.mean(own[1], own[2], int(own[0, 0]))

        if not sums[:, 0, 0].any():
            return Estimate(*map(partial(np.full, sums.shape[2]), statistics.UNKNOWN))
        has_panel = self.scenario.has_learners and int(sums[:, 0, 0].min()) >= FEWEST / PANEL
        return widened(mean(sums.sum(axis=0)), margin_among(list(map(mean, sums)) * has_panel), least=0)
