"""Plays the matches that lie between two rulesets, and gives each difference its share of the shift."""

from collections.abc import Callable, Iterable
from functools import cached_property

import numpy as np

from simulator.model.scenario import Scenario
from simulator.results.panel import from_rows, widened
from simulator.results.statistics import NO_CHANGE, Estimate, paired
from simulator.runs.trials import Trial, try_all
from simulator.studies.compare.differences import MOVEMENT, Difference, differences_between, with_changed
from simulator.studies.compare.shapley import Causes, Game, grouped, in_proportion

PAIRS = 3  # of opposite orders, for a match that is studied alone
FEW_SETS = 16  # up to which learning captains adapt to each
FEWEST, MOST, BUDGET = 1000, 50_000, 12  # fights of each set; and those of all, in runs of one end


class Sharing:
    """A sharing holds the sets of differences that were played. With none the match is the first end."""

    def __init__(self, ends: tuple[Trial, Trial], seed: int, jobs: int | None, is_alone: bool) -> None:
        self.ends, self._seed, self._jobs = ends, seed, jobs
        self.differences = differences_between(ends[0].scenario, ends[1].scenario)
        self._deciding = [at for at, each in enumerate(self.differences) if each.decides_fights]
        self._games = self._games_of(PAIRS if is_alone else 1, np.random.default_rng(seed))
        sets = list(dict.fromkeys(causes for game in self._games for causes in game.sets()))
        self._n = min(ends[0].n, MOST, max(FEWEST, BUDGET * ends[0].n // max(len(sets), 1)))
        self._adapts, self._trials = is_alone and len(sets) <= FEW_SETS, dict[Causes, Trial]()
        self._columns = {causes: column for column, causes in enumerate(sets)}
        self._play(sets)

    def _games_of(self, pairs: int, rng: np.random.Generator) -> list[Game]:
        """What only one text has cannot be moved under the other. So it is taken away first, or added last."""
        first, second = (end.scenario.ruleset for end in self.ends)
        games, before = [], Causes()
        for only in (first, None, second) if first != second else (None,):
            own = [at for at in self._deciding if first == second or self.differences[at].only == only]
            if own:
                games.append(Game.of(before, grouped(own, lambda at: self.differences[at].group), pairs, rng))
            before = before.union(own)
        return games

    def scenario_with(self, causes: Causes) -> Scenario:
        ends = self.ends[0].scenario, self.ends[1].scenario
        return with_changed(ends, self.differences, causes) if causes != Causes(self._deciding) else ends[1]

    def _play(self, sets: Iterable[Causes]) -> None:
        new = {causes: self.scenario_with(causes) for causes in sets if causes not in self._trials}
        for end in self.ends:
            self._trials |= {causes: end for causes, each in new.items() if each.plays_like(end.scenario)}
        wanted = {
            key: each.learned_from(each.basis, self._adapts) for key, each in new.items() if key not in self._trials
        }
        if wanted:
            played = try_all(list(wanted.values()), self._n, self._seed, self._jobs, "Tracing causes")
            self._trials |= zip(wanted, played, strict=True)

    def shares(self, side: int) -> Callable[[Callable[[Difference], bool]], Estimate]:
        """Returns a function that gives a side's share of the shift from all the differences that pass a test."""
        points = np.array([self._trials[causes].points(side)[: self._n] for causes in self._columns], np.float32)
        values = points.mean(axis=1, dtype=float) if len(points) else np.zeros(0)
        by_game = [(game, game.weights(self._columns, values)) for game in self._games]
        sizes = {at: abs(own.mean(axis=0) @ values) for _, weights in by_game for at, own in weights.items()}
        # The ends have more fights than the sets between. What those add to the shift is shared in proportion.
        gains = self.ends[1].points(side) - self.ends[0].points(side)
        late = dict(
            zip(sizes, in_proportion(list(sizes.values())) * (gains.mean() - gains[: self._n].mean()), strict=True)
        )

        def share(test: Callable[[Difference], bool]) -> Estimate:
            meant = {at for at in self._deciding if test(self.differences[at])}
            if meant and meant == set(self._deciding):
                return self.ends[1].gain_over(self.ends[0], side)
            parts = [
                (game, np.sum([own[at] for at in meant & {*own}], axis=0)) for game, own in by_game if meant & {*own}
            ]
            if not parts:
                return NO_CHANGE
            by_fight = (sum(weights.mean(axis=0) for _, weights in parts) @ points).round(12)
            found = from_rows([end.scenario for end in self.ends], paired, by_fight + sum(late[at] for at in meant))
            return widened(found, np.hypot.reduce([0, *(game.margin(weights @ values) for game, weights in parts)]))

        return share

    @cached_property
    def _single_changes(self) -> dict[tuple[Difference, int], Causes]:
        """Returns the set for each difference made alone under the first end, and undone alone under the second."""
        changes, everything = {}, Causes(self._deciding)
        for at in self._deciding if len(self._deciding) > 1 else ():
            for end, causes in enumerate((Causes([at]), everything - {at})):
                each = self.differences[at]
                if each.kind != MOVEMENT and each.only in (None, self.ends[end].scenario.ruleset):
                    changes[each, end] = causes
        return changes

    def after_one_change(self, test: Callable[[Difference], bool]) -> dict[tuple[Difference, int], Trial]:
        """Returns a trial for each difference that passes the test, with that alone changed under an end."""
        changes = {key: causes for key, causes in self._single_changes.items() if test(key[0])}
        self._play(changes.values())
        return {key: self._trials[causes] for key, causes in changes.items()}
