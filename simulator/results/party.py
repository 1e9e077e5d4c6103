"""Works out what a game master needs to know of a fight that the players are in."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from simulator.common.words import listed, percent, plural
from simulator.core.reprs import shortened
from simulator.engine.play.rows import Fate, Lot
from simulator.model.numbering import hands_of, players_of
from simulator.model.scenario import Scenario
from simulator.results import statistics
from simulator.results.frames import mean_fate, records, share_of
from simulator.results.party_tally import ACTIVITIES, own_ships
from simulator.results.statistics import Estimate
from simulator.results.tally import Tally


class Bar(NamedTuple):
    """A bar holds the limits that a fight must meet to be no harder than one difficulty (E6)."""

    least_wins: float
    most_deaths: float
    most_losses: float  # of the party's own ship


DIFFICULTIES = {
    "easy": Bar(0.95, 0.01, 0.02),
    "medium": Bar(0.80, 0.05, 0.10),
    "hard": Bar(0.60, 0.20, 0.30),
    "deadly": Bar(0, 1, 1),
}
WORTH_SAYING = 0.005  # a share of fights


def difficulty_of(win_rate: float, death_rate: float, ship_loss_rate: float) -> str:
    return next(
        name
        for name, bar in DIFFICULTIES.items()
        if win_rate >= bar.least_wins and death_rate <= bar.most_deaths and ship_loss_rate <= bar.most_losses
    )


def _as_in_json(column: str) -> str:
    """Returns a key within `hull_cost`, whose own name already says what is meant."""
    return column.replace("hull_before", "hull").replace("hull_lost", "cost")


@dataclass(repr=False)
class Party:
    """A party holds the figures of the first side with players, or of the first side if none has any.

    `people` and `activities` have the players of every side.
    """

    scenario: Scenario
    tally: Tally

    @property
    def side(self) -> str | None:
        return self.scenario.party

    @property
    def win_rate(self) -> Estimate:
        return self.tally.win_rate(self.scenario.sides.index(self.side) if self.side else 0)

    @property
    def death_rate(self) -> Estimate:
        """Returns the share of fights in which any of the party's player characters dies."""
        return self.tally.rate(lambda own: own.party.any_lot[Lot.DIE]) if self.side else Estimate(0.0, 0.0, 0.0)

    @property
    def ship_loss_rate(self) -> Estimate:
        """Returns the share of fights in which a ship that carries any of the party's players is sunk or taken."""
        return self.tally.rate(lambda own: own.party.ship_lost)

    @property
    def risks(self) -> dict[str, Estimate]:
        """Returns the rates other than the win rate that set the difficulty, by column name."""
        return ({"death_rate": self.death_rate} if self.side else {}) | {"ship_loss_rate": self.ship_loss_rate}

    @property
    def difficulty(self) -> str:
        return difficulty_of(self.win_rate.value, self.death_rate.value, self.ship_loss_rate.value)

    @property
    def difficulty_range(self) -> list[str]:
        """Returns the easiest and the hardest difficulty that the intervals leave possible."""
        wins, losses, deaths = self.win_rate, self.ship_loss_rate, self.death_rate
        return [difficulty_of(wins.high, deaths.low, losses.low), difficulty_of(wins.low, deaths.high, losses.high)]

    @property
    def ship_loss_in_words(self) -> str:
        ship = "their ship" if len(own_ships(self.scenario)) == 1 else "a ship of theirs"
        return f"{ship} is sunk or taken in {percent(self.ship_loss_rate.value)}"

    @property
    def minutes(self) -> dict[str, Estimate]:
        return self.tally.quantiles(lambda own: own.party.minutes)

    @cached_property
    def hull_cost(self) -> pd.DataFrame:
        """Returns a row for each of the party's ships with players: its `hull_before`, and the `hull_lost`."""
        scenario, tally, rows = self.scenario, self.tally, []
        for ship in dict.fromkeys(ship for ship, _ in players_of(scenario)):
            point = scenario.point(scenario.designs[ship])
            left = mean_fate(tally, ship, Fate.HULL)
            start = scenario.marks[ship].hull_now
            cost = Estimate(*((start - end) / point for end in (left.value, left.high, left.low)))
            if scenario.combatants[ship].side == self.side:
                sunk = share_of(tally, ship, Fate.SUNK).columns("sunk")
                rows.append(
                    {"name": scenario.combatants[ship].name, "hull_before": start / point}
                    | cost.columns("hull_lost")
                    | sunk
                )
        return pd.DataFrame(rows).apply(lambda column: column if column.name == "name" else column.astype(float))

    @cached_property
    def people(self) -> pd.DataFrame:
        columns, rates = self._who(), self.tally.rate(lambda own: own.party.lots)
        for lot in Lot:
            columns |= Estimate(*(part[:, lot] for part in rates)).columns(lot.name.lower())
        columns |= self._share(list(ACTIVITIES).index("idle")).columns("idle")
        return pd.DataFrame(columns | self._share(len(ACTIVITIES)).columns("no_target"))

    @cached_property
    def activities(self) -> pd.DataFrame:
        parts = (
            pd.DataFrame(self._who() | {"activity": name} | self._share(column).columns("share"))
            for column, name in enumerate(ACTIVITIES)
        )
        return pd.concat(parts).query("share > 0").sort_index(kind="stable").reset_index(drop=True)

    def _who(self) -> dict[str, Any]:
        combatants, designs, players = self.scenario.combatants, self.scenario.designs, players_of(self.scenario)
        return {
            "name": [hands_of(designs[ship])[who][0] for ship, who in players],
            "ship": [combatants[ship].name for ship, _ in players],
        }

    def _share(self, activity: int) -> Estimate:
        def share(own: Tally) -> Estimate:
            turns, squares, products = own.party.turns.T, own.party.turn_squares.T, own.party.turn_products.T
            return statistics.share(turns[activity], squares[activity], products[activity], turns[-1], squares[-1])

        return self.tally.estimate(share, 1)

    def against(self, novices: "Party") -> str:
        """Returns a sentence if the death rate clearly differs among novices, or else ""."""
        ours, theirs = self.death_rate, novices.death_rate
        is_apart = ours.low > theirs.high or theirs.low > ours.high
        if not is_apart or abs(ours.value - theirs.value) < DIFFICULTIES["medium"].most_deaths:
            return ""
        return (
            f" With novice captains a character dies in {percent(theirs.value)} of fights, and the party wins "
            f"{percent(novices.win_rate.value)}. That is for comparison only: any skilled enemy is a novice in it too."
        )

    @property
    def verdict(self) -> str:
        others = [name for name in dict.fromkeys(self.difficulty_range) if name != self.difficulty]
        edge = f", or perhaps {listed(others, 'or')}" if others else ""
        deaths = f"a character dies in {percent(self.death_rate.value)}"
        deaths = deaths if self.death_rate.value else f"no character died in {plural(self.tally.n, 'fight')}"
        if self.ship_loss_rate.value >= WORTH_SAYING:
            deaths = f"{self.ship_loss_in_words}, and {deaths}"
        else:
            deaths = f"and {deaths}"
        if (overboard := self.tally.party.any_lot[Lot.OVERBOARD] / self.tally.n) >= WORTH_SAYING:
            deaths += f". In {percent(overboard)} some end overboard, and are taken to live"
        costs = [
            f"{row.name} {'loses' if row.hull_lost >= 0 else 'gains'} {abs(row.hull_lost):.0f} "
            f"{'of' if row.hull_lost >= 0 else 'on'} her {row.hull_before:g} hull"
            for row in self.hull_cost[:3].itertuples()
        ]
        median, p90 = (int(estimate.value) for estimate in self.minutes.values())
        return (
            f"{self.difficulty.capitalize()} for {self.side}{edge}: they win {percent(self.win_rate.value)} of fights, "
            f"{deaths}. On average {'; '.join(costs)}. "
            f"At the table it takes an estimated {plural(median, 'minute')}, and one time in ten over {p90}."
        )

    def __str__(self) -> str:
        return self.verdict

    def __repr__(self) -> str:
        return f"<Party: {shortened(self.verdict)}>"

    def to_dict(self) -> dict[str, Any]:
        minutes = {name: int(np.asarray(estimate.value)) for name, estimate in self.minutes.items()}
        return {
            "party": self.side,
            "difficulty": self.difficulty,
            "difficulty_range": self.difficulty_range,
            "death_rate": float(self.death_rate.value),
            "death_rate_ci": self.death_rate.interval,
            "ship_loss_rate": float(self.ship_loss_rate.value),
            "ship_loss_rate_ci": self.ship_loss_rate.interval,
            "hull_cost": records(self.hull_cost.rename(columns=_as_in_json)),
            "minutes": minutes | {f"{name}_ci": estimate.interval for name, estimate in self.minutes.items()},
            "people": records(self.people),
            "activities": records(self.activities),
        }
