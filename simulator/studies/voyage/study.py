"""Will the party finish this voyage, and which upgrade helps most?"""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from typing import Any

import pandas as pd

from simulator.common.arguments import checked
from simulator.common.mistakes import InputError
from simulator.common.words import listed, percent
from simulator.files.doctrine import Captains
from simulator.files.roster import RosterSource
from simulator.files.voyage import Voyage, load_voyage
from simulator.model.checks.warnings import notes_on_match
from simulator.model.rules.ruleset import RulesetSource
from simulator.results.answer import Answer, ChartMethod, provenance
from simulator.results.frames import records
from simulator.results.logbook import DRAWN, LOST, UNREACHED, WON, Logbook
from simulator.results.statistics import Estimate
from simulator.runs.run import warn
from simulator.runs.trials import STUDY_PRECISION, engagements_for
from simulator.runs.voyages import sail_all
from simulator.runs.workers import chosen_seed

OFTEN = 0.05  # the share of draws that is worth a note


def behind_a_voyage(voyage: Voyage, seed: int) -> dict[str, Any]:
    """Returns the provenance of its first fight, with the captains, ships and changes of all."""
    each = [provenance(fight, seed) for fight in voyage.fights.values()]
    merged = {
        key: {name: own for one in each for name, own in one[key].items()} for key in ("captains", "sources", "set")
    }
    return each[0] | merged | {"side": voyage.side}


def notes_on_voyage(voyage: Voyage) -> list[str]:
    own = [voyage.own_ships(fight).keys() for fight in voyage.fights.values()]
    afresh = [name for at, name in enumerate(voyage.names) if at and not any(own[at] & each for each in own[:at])]
    notes = [f"No ship of {listed(afresh)} has the name of one in an earlier fight, so nothing is carried into it."]
    on_fights = (note for fight in voyage.fights.values() for note in notes_on_match(fight))
    return notes[: bool(afresh)] + list(dict.fromkeys(on_fights))


def warn_of(voyage: Voyage) -> None:
    for fight in dict.fromkeys(voyage.fights.values()):
        warn(fight)


@dataclass(repr=False, eq=False)
class Passages(Answer):
    """This answer holds voyages as they are, and with each upgrade on the same dice."""

    voyage: Voyage
    seed: int
    logbook: Logbook
    upgraded: list[Logbook]

    plot = ChartMethod("Draws the share of voyages that reach each fight, and the end.")
    plot_upgrades = ChartMethod("Draws each upgrade's gain.")

    @property
    def finish_rate(self) -> Estimate:
        return self.logbook.score()

    @property
    def death_rate(self) -> Estimate:
        """Returns the share of voyages on which a player character of the side dies."""
        return self.logbook.death_rate

    @property
    def has_players(self) -> bool:
        return any(fight.party == self.voyage.side for fight in self.voyage.fights.values())

    @cached_property
    def legs(self) -> pd.DataFrame:
        """Returns a row for each fight. The rates and the hull are of those who reach it, and the rest of all."""
        book, rows = self.logbook, []
        for at, name in enumerate(self.voyage.names):
            results = book.results[:, at]
            reached = results != UNREACHED
            figures = {
                "reached": book.rate(reached) if at else Estimate(1.0, 1.0, 1.0),
                "win_rate": book.rate(results == WON, reached),
                "draw_rate": book.rate(results == DRAWN, reached),
                "ends_here": book.rate(book.passed == at),
                "left_shipless": book.rate((book.passed == at) & (results != LOST)),
                "first_death": book.rate(book.died_in == at),
                "hull_before": Estimate(*(float(each[-1]) for each in book.left_before(at))),
            }
            rows.append(
                {"name": name} | {key: x for own, each in figures.items() for key, x in each.columns(own).items()}
            )
        return pd.DataFrame(rows)

    @cached_property
    def left(self) -> pd.DataFrame:
        """Returns a row for each fight and each thing that can run out, with how much is `left` as the fight begins."""
        return pd.DataFrame(
            {"fight": name, "ship": stock.ship, "person": stock.person, "what": stock.what, "whole": stock.whole}
            | Estimate(*figures).columns("left")
            for at, name in enumerate(self.voyage.names)
            for stock, *figures in zip(self.logbook.stocks[at], *self.logbook.left_before(at), strict=False)
        )

    @cached_property
    def upgrades(self) -> pd.DataFrame:
        """Returns a row for each upgrade, with its paired gain in the finish rate, also for each 100 of its cost."""
        rows = []
        for upgrade, book in zip(self.voyage.upgrades, self.upgraded, strict=True):
            gain = book.gain_over(self.logbook)
            for_cost = Estimate(*(100 * each / (upgrade.cost or math.nan) for each in gain))
            own = {"name": upgrade.name, "cost": upgrade.cost} | book.score().columns("finish_rate")
            own |= gain.columns("delta") | for_cost.columns("per_100")
            rows.append(own | book.gain_over(self.logbook, in_deaths=True).columns("death_delta"))
        return pd.DataFrame(rows, columns=None if rows else ["name", "cost", "delta", "delta_low", "delta_high"])

    @property
    def verdict(self) -> str:
        finishes = (
            f"{self.voyage.first.does(self.voyage.side, 'complete')} {percent(self.finish_rate.value)} of voyages."
        )
        worst = self.legs.loc[self.legs.ends_here.idxmax()]
        ends = f"{percent(worst.ends_here)} end at {worst['name']}, which stops the most."
        deaths = f"A character dies on {percent(self.death_rate.value)} of them."
        said = [
            finishes,
            deaths * self.has_players,
            ends * bool(worst.ends_here and len(self.legs) > 1),
            self._advice(),
        ]
        return " ".join(filter(None, said))

    def _advice(self) -> str:
        helpful = self.upgrades[self.upgrades.delta_low > 0]
        if helpful.empty:
            return "No upgrade clearly helps." * bool(self.upgraded)
        best, thrifty = helpful.delta.idxmax(), helpful.per_100.fillna(-1).idxmax()
        rivals = [
            self.upgrades.name[at]
            for at in helpful.index
            if at != best and self.upgraded[int(best)].gain_over(self.upgraded[at]).low <= 0
        ]
        words = f"{helpful.name[best]} helps most, by {100 * helpful.delta[best]:.0f} finishes in 100"
        words += f", but not clearly more than {listed(rivals, 'or')}." if rivals else "."
        cheapest = "It also" if thrifty == best else helpful.name[thrifty]
        return words + f" {cheapest} gives most for its cost." * bool(helpful.per_100.count() > 1)

    @property
    def notes(self) -> list[str]:
        drawn = self.legs.name[self.legs.draw_rate >= OFTEN].tolist()
        draws = [f"There are draws at {listed(drawn)}. A draw is no loss, so the voyage goes on."] if drawn else []
        shipless = [
            f"{percent(leg.left_shipless)} of voyages end at {leg.name} undefeated, but with no ship left to sail on."
            for leg in self.legs.itertuples()
            if leg.left_shipless >= OFTEN / 5
        ]
        return shipless + draws + notes_on_voyage(self.voyage)

    def tidy(self) -> Iterator[pd.DataFrame]:
        yield self.legs

    def to_dict(self) -> dict[str, Any]:
        figures: dict[str, Any] = {"voyages": self.logbook.n}
        for name in ("finish_rate", "death_rate"):
            figures |= {name: getattr(self, name).value, f"{name}_ci": getattr(self, name).interval}
        figures |= {name: records(getattr(self, name)) for name in ("legs", "left", "upgrades")}
        return {"verdict": self.verdict} | behind_a_voyage(self.voyage, self.seed) | figures | {"notes": self.notes}


@checked
def voyage(
    voyage: Voyage | str | PathLike[str],
    n: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    precision: float = STUDY_PRECISION,
    ruleset: RulesetSource | None = None,
    roster: RosterSource = None,
    captains: Captains | None = None,
    changes: Mapping[str, Any] | None = None,
    scale: str | None = None,
) -> Passages:
    """Plays a voyage's fights and rests in a row, and again with each of its upgrades on the same dice."""
    if not isinstance(voyage, Voyage):
        voyage = load_voyage(voyage, ruleset=ruleset, roster=roster, captains=captains, changes=changes, scale=scale)
    elif (ruleset, roster, captains, scale) != (None,) * 4:
        raise InputError("This voyage is loaded already. Give ruleset, roster, captains and scale to load_voyage.")
    elif changes:
        voyage = voyage.set(changes)
    warn_of(voyage)
    seed, base = chosen_seed(seed), voyage.learned_from(voyage)
    variants = [base.set(each.changes) for each in voyage.upgrades]
    logbook, *upgraded = sail_all([voyage, *variants], engagements_for(n, precision), seed, jobs, "Sailing")
    return Passages(voyage, seed, logbook, upgraded)
