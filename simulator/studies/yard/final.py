"""Plays the finalists at one list of prices against each other, on fresh dice."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from simulator.results.statistics import Estimate
from simulator.runs.precision import fresh_seed
from simulator.runs.trials import STALLED
from simulator.runs.workers import Work, play
from simulator.studies.league.study import League, Meeting
from simulator.studies.search.quick_matches import Floats, Sea
from simulator.studies.yard.leaders import WORTH_PICKING, Leaders
from simulator.studies.yard.space import Build
from simulator.studies.yard.survey import Survey

CLEAR_WIN = 0.57  # in screening


@dataclass
class Final:
    survey: Survey
    prices: Floats
    leaders: Leaders
    finalists: list[Build]
    league: League | None  # None for a lone build

    @classmethod
    def played(
        cls, survey: Survey, prices: Floats, leaders: Leaders, count: int, sea: Sea, n: int, seed: int
    ) -> "Final":
        finalists = leaders.finalists(count)
        fleet = sea.field([survey.space.ship(build) for build in finalists])
        pairs = list(combinations(range(len(finalists)), 2))
        duels = [fleet.duel_of(*pair) for pair in pairs]
        works = [Work(duel, fresh_seed(seed, " against ".join(duel.sides)), 0, n) for duel in duels]
        tallies = (each.tally for each in play(works, sea.jobs, label="Confirming"))
        meetings = dict(zip(pairs, map(Meeting, duels, tallies), strict=True))
        return cls(
            survey, prices, leaders, finalists, League(fleet, seed, meetings, [sea.captain.name]) if pairs else None
        )

    @cached_property
    def builds(self) -> pd.DataFrame:
        """Returns a row for each finalist, the likeliest pick first. `score` is against the best mix of them."""
        space, rows = self.survey.space, []
        for build in self.finalists:
            parts = [part.name for part, _, count in space.fittings(build) for _ in range(count)]
            mounts = [mount or None for _, mount, count in space.fittings(build) for _ in range(count)]
            name, cost = space.ship(build).name, round(float(space.items(build) @ self.prices), 9)
            hull = space.yard.hulls[build.index(1)].name
            rows.append(
                {"name": name, "hull": hull, "parts": parts, "mounts": mounts, "cost": cost} | self._figures(build)
            )
        ranked = pd.DataFrame(rows).sort_values(["pick_rate", "score"], ascending=False, kind="stable")
        return ranked.reset_index(drop=True)

    def _figures(self, build: Build) -> dict[str, Any]:
        if self.league is None:
            alone = Estimate(1.0, 1.0, 1.0).columns("pick_rate") | Estimate(0.5, 0.5, 0.5).columns("score")
            return alone | {"worth_picking": True, "beaten_by": None}
        name, picks = self.survey.space.ship(build).name, self.league.ships.set_index("name").filter(like="pick_rate")
        own = self.league.matchups[self.league.matchups.ship == name].set_index("opponent")
        shares = picks.pick_rate[own.index]
        score = float(shares @ own.score + picks.pick_rate[name] / 2)
        below, above = (float(np.linalg.norm(shares * (own[end] - own.score))) for end in ("score_low", "score_high"))
        beaten_by = own.score.idxmin() if own.score_high.min() < 0.5 else self._counter(build)
        # A build that nothing can catch or hurt has an even score too.
        is_worth_picking = picks.pick_rate[name] > 0 or (
            round(score, 2) >= WORTH_PICKING and shares @ own.draw_rate < STALLED
        )
        figures = picks.loc[name].to_dict() | Estimate(score, score - below, score + above).columns("score")
        return figures | {"worth_picking": bool(is_worth_picking), "beaten_by": beaten_by}

    def _counter(self, build: Build) -> str | None:
        """Returns the name of the affordable non-finalist that most clearly beat this build in screening, or None."""
        space, met = self.survey.space, self.survey.scores.items()
        scores = {
            other: score
            for (other, one), score in met
            if one == build and other not in self.finalists and space.items(other) @ self.prices <= space.yard.budget
        }
        worst = max(scores, key=scores.__getitem__, default=None)
        return f"{space.in_words(worst)}, in screening" if worst and scores[worst] >= CLEAR_WIN else None

    @property
    def stalled(self) -> int:
        """Returns how many of the final's matches often end in a draw."""
        meetings = self.league.meetings.values() if self.league else ()
        return sum(tally.draws >= STALLED * tally.n for _, tally in meetings)

    @property
    def worth_picking(self) -> list[Build]:
        names = set(self.builds.name[self.builds.worth_picking])
        return [build for build in self.finalists if self.survey.space.ship(build).name in names]

    @property
    def good(self) -> list[Build]:
        """Returns the finalists worth picking, and the screening's contenders that had no place in the final."""
        return [*self.worth_picking, *(build for build in self.leaders.contenders if build not in self.finalists)]

    def pick_rates(self) -> Estimate:
        """Returns, for each hull and part, the share of picks that take it."""
        space, picks = self.survey.space, self.builds.set_index("name")
        picks = picks.loc[[space.ship(build).name for build in self.finalists]]
        taken = space.items(self.finalists) > 0
        value, low, high = (picks[f"pick_rate{end}"].to_numpy() for end in ("", "_low", "_high"))
        low, high = np.maximum(low @ taken, 1 - high @ ~taken), np.minimum(high @ taken, 1 - low @ ~taken)
        value = np.clip(value @ taken, 0, 1)
        return Estimate(*np.round([value, np.clip(low, 0, value), np.clip(high, value, 1)], 3))
