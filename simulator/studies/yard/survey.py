"""Plays quick matches that teach the model what each hull and part is worth, whatever it costs now."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from simulator.runs.precision import fresh_seed
from simulator.studies.search.quick_matches import NO_OUTCOMES, SURE, Floats, Outcomes, QuickMatch, Sea, quick
from simulator.studies.yard.space import Build, Rows, Space, as_builds, with_one_more
from simulator.studies.yard.strength import Duel, Strength
from strategies.doctrine import Doctrine

FIGHTS = 1000  # per match
WAVES = 3
FORESIGHT = 3
MATCHES, FOR_EACH_ITEM, MOST_MATCHES = 30, 5, 450  # in all the waves
CONTEXTS = 2  # builds in which each part is tried, with and without
DOUBTFUL, NO_GAIN = 0.56, 0.52  # a part that scores less against its absence is retried; and then is useless
CLOSER_LOOK = 12_000  # fights
MOST_SHIPS = 4  # of a weak build against one strong one


def _screening(captain: Doctrine) -> Doctrine:
    """Returns the screening captain. A learner becomes an admiral of less foresight, who ranks builds alike, sooner."""
    admiral = quick(captain)
    phases = tuple(phase.model_copy(update={"foresight": None}) for phase in admiral.phases)
    return admiral.model_copy(update={"foresight": FORESIGHT, "phases": phases}) if captain.learns else captain


class Survey:
    """A survey keeps every match of the screening, and the model that is fitted to them."""

    def __init__(self, space: Space, own_sea: Sea, seed: int) -> None:
        """`own_sea` has the captain who was asked for, and `sea` the one who screens."""
        self.own_sea, self.sea = own_sea, replace(own_sea, captain=_screening(own_sea.captain))
        self.space, self.seed, self.rng = space, seed, np.random.default_rng(seed)
        self.duels, self.outcomes, self.strength = list[Duel](), NO_OUTCOMES, Strength(space)
        self.scores: dict[tuple[Build, Build], float] = {}  # one against one
        self.prices = np.array([item.cost for item in space.yard.items])
        self.is_useless = np.array(
            [False] * space.hulls + [space.is_fitted[at] and self._is_idle(at) for at in self._parts]
        )

    @property
    def _parts(self) -> range:
        return range(self.space.hulls, len(self.space.yard.items))

    def _is_idle(self, item: int) -> bool:
        """Returns whether a part changes nothing that is played, on any hull, alone or beside any one other part."""
        space, free = self.space, np.zeros(len(self.prices))
        bare = space.bare(range(space.hulls))
        rows = np.array(
            [*bare, *(with_one_more(bare[hull], at) for hull, at in np.argwhere(space.room(bare, free, 0)))]
        )
        places = np.argwhere(space.room(rows, free, 0) & (space.item_of == item))
        pairs = (as_builds(np.array([rows[row], with_one_more(rows[row], at)])) for row, at in places)
        legal = (pair for pair in pairs if all(map(space.is_legal, pair)))
        return all(len({self.sea.as_played(space.ship(build)) for build in pair}) == 1 for pair in legal)

    def on_sale(self, prices: Floats) -> Floats:
        """Returns the prices with those of useless parts made infinite, since they only pad the list of builds."""
        return np.where(self.is_useless, np.inf, prices)

    def play(self, duels: Sequence[Duel]) -> None:
        """Plays the duels that have not been played yet, and fits the model again."""
        new: dict[object, Duel] = {}
        for duel in duels:
            if duel.first != duel.second and (duel.ships != (1, 1) or duel[:2] not in self.scores):
                new.setdefault((frozenset(duel[:2]), duel.ships), duel)
        if not new:
            return
        outcomes = self.sea.play(
            [self.match_of(duel, self.seed) for duel in new.values()], FIGHTS, "Searching the yard"
        )
        self._keep(list(new.values()), outcomes)

    def match_of(self, duel: Duel, seed: int) -> QuickMatch:
        first, second = ((self.space.ship(build),) * ships for build, ships in zip(duel[:2], duel.ships, strict=True))
        return QuickMatch(first, second, fresh_seed(seed, str(duel)))

    def _keep(self, duels: list[Duel], outcomes: Outcomes) -> None:
        for duel, score in zip(duels, outcomes.score.value.tolist(), strict=True):
            if duel.ships == (1, 1):
                self.scores[duel.first, duel.second], self.scores[duel.second, duel.first] = score, 1 - score
        self.duels += duels
        self.outcomes = self.outcomes.then(outcomes)
        self.strength.fit(self.duels, self.outcomes)

    def legal(self, rows: Rows, most: int) -> list[Build]:
        found: list[Build] = []
        for build in dict.fromkeys(as_builds(rows)):
            found += [build] if len(found) < most and self.space.is_legal(build) else []
        return found

    def look_around(self, next_stage: Callable[[], object]) -> None:
        """Plays waves of duels between random builds, paired so as to be nearly even by the waves before."""
        matches = min(MATCHES + FOR_EACH_ITEM * len(self.prices), MOST_MATCHES) // WAVES
        for _ in range(WAVES):
            builds = self.legal(self._drawn(4 * matches), 2 * matches)
            ranks = np.argsort(self.strength(builds) + self.rng.normal(0, 0.7, len(builds)), kind="stable")
            ranked = [builds[at] for at in ranks]
            pairs = list(zip(ranked[::2], ranked[1::2], strict=False))
            # A few of the weak against the strong tie the ends of the scale together.
            pairs += list(zip(ranked[: matches // 2 : 3], ranked[::-3], strict=False))
            self.play([self.evened(*pair) for pair in pairs])
            next_stage()

    def _drawn(self, count: int) -> Rows:
        """Returns random builds. Half are drawn with all parts priced alike, so that dear ones are tried as often."""
        space, budget, hulls = self.space, self.space.yard.budget, self.space.hulls
        level = np.r_[
            self.prices[:hulls], np.full(len(self._parts), self.prices[hulls:].sum() / max(len(self._parts), 1))
        ]
        # Dear hulls are likelier to lead, so more is learned of them.
        odds = np.minimum(self.prices[:hulls], budget) + budget / 10 + 1e-9
        rows = []
        for prices in (self.prices, level):
            chosen = self.rng.choice(hulls, count // 2, p=odds / odds.sum())
            spare = np.maximum(budget - prices[chosen], 2 * level[-1]) * self.rng.uniform(0.5, 1.3, len(chosen))
            rows.append(space.filled(space.bare(chosen), self.on_sale(prices), prices[chosen] + spare, self.rng, 0.04))
        return self.rng.permutation(np.concatenate(rows))

    def evened(self, weaker: Build, stronger: Build) -> Duel:
        gap = float(np.diff(self.strength([weaker, stronger]))[0])
        return Duel(weaker, stronger, (int(np.clip(np.rint(np.exp(gap / self.strength.slope)), 1, MOST_SHIPS)), 1))

    def try_parts(self) -> None:
        """Tries each part where the model expects most of it, and marks it useless if it gains nothing anywhere."""
        pool = np.unique(self._drawn(1500), axis=0)
        trials = {item: self._trials_of(item, pool) for item in self._parts if not self.is_useless[item]}
        # A gun that is plainly better than none is tried against the next best.
        for item, duels in list(trials.items()):
            if duels and np.diff(self.strength([duels[0].second, duels[0].first]))[0] > SURE:
                swaps = [Duel(duel.first, self.without(duel.first, item, (item,))) for duel in trials.pop(item)]
                self.play([duel for duel in swaps if self.space.is_legal(duel.second)])
        self.play([duel for duels in trials.values() for duel in duels])
        doubted = [item for item, own in trials.items() if own and max(self.scores[d[:2]] for d in own) < DOUBTFUL]
        # A doubted part is retried with every other part that fits, since it may need one of them.
        laden = self.space.filled(self.rng.permutation(pool)[:60], self.on_sale(0 * self.prices), 0, self.rng)
        for item in doubted:
            duels = list(dict.fromkeys(trials[item] + self._trials_of(item, np.unique(laden, axis=0))))
            outcomes = self.sea.play(
                [self.match_of(duel, self.seed + 1) for duel in duels], CLOSER_LOOK, "Trying parts"
            )
            self.is_useless[item] = outcomes.score.value.max() < NO_GAIN and not self._helps_own_captain(duels[0])
            self._keep(duels, outcomes)

    def _helps_own_captain(self, duel: Duel) -> bool:
        """Returns whether a learning captain clearly gains by a part for which the screening one has no use."""
        if not self.own_sea.captain.learns:
            return False
        outcomes = self.own_sea.briefly().play([self.match_of(duel, self.seed + 1)], CLOSER_LOOK, "Trying parts")
        return bool(outcomes.score.low[0] > NO_GAIN)

    def _trials_of(self, item: int, pool: Rows) -> list[Duel]:
        rows = pool[self.space.items(pool)[:, item] > 0]
        without = rows * (self.space.item_of != item)
        promising = np.argsort(self.strength(without) - 1.3 * self.strength(rows), kind="stable")
        pairs = (Duel(tuple(rows[at].tolist()), tuple(without[at].tolist())) for at in promising[:20])
        return [duel for duel in pairs if all(map(self.space.is_legal, duel[:2]))][:CONTEXTS]

    def without(self, build: Build, item: int, barred: tuple[int, ...]) -> Build:
        """Returns the build without an item. A gun gives way to the best not `barred`, or any would look priceless."""
        space, row = self.space, np.array(build)
        for column in np.flatnonzero((space.item_of == item) & (row > 0)).tolist():
            count, row[column], mount = row[column], 0, space.slots[column - space.hulls][1]
            is_alike = np.array([False] * space.hulls + [bool(mount) and each == mount for _, each in space.slots])
            for _ in range(count):
                room = space.room(row[None], self.on_sale(0 * self.prices), 0)[0]
                options = row + np.eye(len(row), dtype=int)[room & is_alike & ~np.isin(space.item_of, barred)]
                row = options[self.strength(options).argmax()] if len(options) else row
        return as_builds(row[None])[0]
