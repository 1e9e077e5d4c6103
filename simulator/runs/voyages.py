"""Sails voyages: the engine plays each fight for a batch of them, from what the last fight left."""

import math
from collections.abc import Iterator, Sequence
from functools import reduce
from itertools import pairwise
from operator import add
from typing import Any

import numpy as np
from joblib import delayed

from simulator.core.cancellation import Cancellation
from simulator.core.limits import PANEL
from simulator.engine.arena import Arena
from simulator.engine.play.rows import Outcome
from simulator.engine.setup.voyage_packing import Passage, Stores, Stowed
from simulator.engine.state.voyage import AFTER, BEFORE
from simulator.files.voyage import Voyage
from simulator.model.numbering import hands_of
from simulator.results.logbook import DRAWN, HULL, LOST, UNREACHED, WON, Logbook, Stock, stocks_of
from simulator.runs.background import wait_for
from simulator.runs.cluster import in_use
from simulator.runs.policy_learning import learn_ahead, warn_of_learning
from simulator.runs.precision import fresh_seed
from simulator.runs.trials import check_size
from simulator.runs.workers import arena_for, sharer

BATCH = 40_000  # hands and ships, of all the voyages in one
LONGEST_PART = 50_000  # voyages


class Route:
    """A route says where each of the side's ships is stowed, and what each fight must know of the others."""

    def __init__(self, voyage: Voyage) -> None:
        self.voyage, self.passages, self.stocks = voyage, list[Passage](), list[list[Stock]]()
        self.is_player: list[bool] = []  # by hand
        stowed: dict[str, Stowed] = {}
        for at, fight in voyage.fights.items():
            own, stops = voyage.own_ships(fight), [(leg.rest, leg.repair) for leg in voyage.legs[:at] if not leg.fight]
            for name in (name for name in own if name not in stowed):
                stowed[name] = Stowed(len(stowed), len(self.is_player), None)
                self.is_player += [crew.player for _, crew in hands_of(fight.designs[own[name]])]
            keeps = self._share_to_keep(at, "long"), self._share_to_keep(at, "long", "short")
            side = fight.side_of(fight.combatants[min(own.values())].name)
            self.passages.append(Passage(side, {index: stowed[name] for name, index in own.items()}, stops, keeps))
            self.stocks.append([each for name in own for each in stocks_of(fight, own[name], *stowed[name][:2])])
            stowed |= {name: stowed[name]._replace(first_stop=len(stops)) for name in own}
        self.ships = len(stowed)
        columns = [{each.ship for each in passage.stowed.values()} for passage in self.passages]
        self.throughout = set.intersection(*columns) or set.union(*columns)

    def _share_to_keep(self, at: int, *rests: str) -> float:
        """Returns the share of the fights between two such rests that are still to come after this one."""
        legs = self.voyage.legs
        ends = [-1, *(place for place, leg in enumerate(legs) if leg.rest in rests), len(legs)]
        first, last = next((first, last) for first, last in pairwise(ends) if first < at < last)
        between = [place for place in self.voyage.fights if first < place < last]
        return self.voyage.keep_back * sum(place > at for place in between) / len(between)

    def sail(self, arenas: Sequence[Arena], seed: int, first: int, count: int, cancellation: Cancellation) -> Logbook:
        stores, sums = Stores.empty(count, self.ships, len(self.is_player)), []
        results = np.full((count, len(arenas)), UNREACHED, np.int8)
        passed, died_in = np.zeros(count, np.int8), np.full(count, -1, np.int8)
        has_fought = np.zeros(len(self.is_player), bool)
        for number, (arena, passage) in enumerate(zip(arenas, self.passages, strict=True)):
            reached, dice = stores.goes_on.copy(), fresh_seed(seed, f"fight {number}") if number else seed
            winners = arena.sail(dice, first, passage, stores, cancellation).outcomes[:, Outcome.WINNER]
            results[reached, number] = np.select([winners == passage.side, winners < 0], [WON, DRAWN], LOST)[reached]
            for index, stowed in passage.stowed.items():
                has_fought[stowed.first_hand :][: arena.scenario.designs[index].hands] = True
            has_died = (stores.hands["hp"][:, AFTER, has_fought & np.array(self.is_player, bool)] == 0).any(axis=1)
            died_in[reached & has_died & (died_in < 0)] = number
            sums.append(self._sums(number, stores, first, reached))
            needed = self.passages[min(number + 1, len(arenas) - 1)].stowed.values()
            is_new = number + 1 < len(arenas) and any(each.first_stop is None for each in needed)
            has_a_ship = stores.ships["hull"][:, AFTER, [each.ship for each in needed]].any(axis=1)
            has_any = stores.ships["hull"][:, AFTER].any(axis=1)
            stores.goes_on[:] = reached & (results[:, number] != LOST) & (has_any if is_new else has_a_ship)
            passed += stores.goes_on
        return Logbook(self.voyage, self.stocks, results, passed, died_in, sums)

    def _sums(self, number: int, stores: Stores, first: int, reached: np.ndarray[Any, Any]) -> np.ndarray[Any, Any]:
        stocks = self.stocks[number]
        left = np.array([stock.left_in(stores.ships[:, BEFORE], stores.hands[:, BEFORE]) for stock in stocks]).T
        hulls = left[
            :, [stock.what == HULL and not stock.person and stock.column in self.throughout for stock in stocks]
        ]
        left, members = np.column_stack([left, hulls.sum(axis=1)]), (first + np.arange(len(left))) % PANEL
        # In 64ths, so that the sums are exact, and so the same in batches of any size.
        own = (np.round(left[reached & (members == member)] * 64) / 64 for member in range(PANEL))
        return np.array([[(each**power).sum(axis=0) for power in range(3)] for each in own])


def _sail_part(
    number: int, voyage: Voyage, seed: int, first: int, count: int, cancellation: Cancellation
) -> tuple[int, Logbook]:
    route, arenas = Route(voyage), [arena_for(fight, cancellation) for fight in voyage.fights.values()]
    size = max(BATCH // (len(route.is_player) + len(voyage.combatants) ** 2), 1)
    batches = ((start, min(size, first + count - start)) for start in range(first, first + count, size))
    return number, reduce(add, (route.sail(arenas, seed, *batch, cancellation) for batch in batches))


def sail_all(voyages: Sequence[Voyage], n: int, seed: int, jobs: int | None, label: str) -> list[Logbook]:
    """Returns a logbook of each voyage, all on the same dice. What comes back does not depend on `jobs`."""
    fights = list(dict.fromkeys(fight for voyage in voyages for fight in voyage.fights.values()))
    check_size(len(voyages), n * len(voyages[0].fights))
    workers, share_out = sharer(jobs)
    if not in_use.get():
        warn_of_learning(fights, workers)
        for base in dict.fromkeys(fight.studied_from or fight for fight in fights):
            learn_ahead([base], workers)
    size, done = min(math.ceil(n / math.ceil(workers / len(voyages))), LONGEST_PART), [0]

    def parts(cancellation: Cancellation) -> Iterator[Any]:
        for number, voyage in enumerate(voyages):
            for first in range(0, n, size):
                cancellation.check()
                yield delayed(_sail_part)(number, voyage, seed, first, min(size, n - first), cancellation)

    def sail(cancellation: Cancellation) -> list[Logbook]:
        logbooks: dict[int, Logbook] = {}
        for number, logbook in share_out(parts(cancellation)):
            done[0] += logbook.n
            logbooks[number] = logbooks[number] + logbook if number in logbooks else logbook
        return list(logbooks.values())

    return wait_for(sail, label, n * len(voyages), lambda: done[0])
