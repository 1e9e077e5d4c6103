"""Plays many short matches between groups of ships on the open sea, for a model to be fitted to."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from simulator.common.mistakes import InputError
from simulator.common.words import listed
from simulator.core import limits
from simulator.core.store import MEGABYTE, Store, key_of
from simulator.model.combatant import Combatant, Listing, built_in_captain, numbered
from simulator.model.fields import RulesetName
from simulator.model.fitting import fitted
from simulator.model.hull_mark import GIVING_UP
from simulator.model.scenario import Scenario
from simulator.model.setting import Setting
from simulator.model.ship import Design, Ship
from simulator.results import statistics
from simulator.results.statistics import Estimate
from simulator.runs.trials import check_size
from simulator.runs.workers import Work, play
from simulator.training.policies import policies_key
from strategies.doctrine import Doctrine

QUICK_CAPTAIN = "admiral"  # the strongest of those that need not learn each match
SIDES = ("Red", "Blue")
SURE = 2.3  # the lead from which a match says only that it is lopsided: 99 wins in 100

Floats = NDArray[np.float64]
Group = tuple[Ship, ...]

rated = Store("rated", 16 * MEGABYTE)


class QuickMatch(NamedTuple):
    first: Group
    second: Group
    seed: int  # each has its own, so that their errors are independent


class Outcomes(NamedTuple):
    """Outcomes hold the first side's wins and losses, and the number of fights, as arrays by match.

    Under learning captains the counts are scaled, so that their intervals allow for the captains too.
    """

    wins: Floats
    losses: Floats
    n: Floats

    @property
    def draws(self) -> Floats:
        return np.maximum(self.n - self.wins - self.losses, 0).round(9)  # the counts may be fractions

    @property
    def score(self) -> Estimate:
        return statistics.score(self.wins, self.draws, self.n)

    @property
    def lead(self) -> Floats:
        """Returns the probit of the first side's share of the decided fights. Unlike scores, leads roughly add up."""
        from scipy.special import ndtri

        return np.clip(ndtri((self.wins + 0.5) / (self.wins + self.losses + 1)), -SURE, SURE)

    @property
    def weight(self) -> Floats:
        """Returns each match's share of decided fights, since a stalemate says nothing of who is stronger."""
        return (self.wins + self.losses) / self.n

    def then(self, later: "Outcomes") -> "Outcomes":
        return Outcomes(*map(np.concatenate, zip(self, later, strict=True)))


NO_OUTCOMES = Outcomes(np.zeros(0), np.zeros(0), np.zeros(0))


def misses(leads: Floats, expected: Floats) -> Floats:
    """Returns the residuals of the leads. A lopsided match has none if the model makes it more lopsided still."""
    return np.where((np.abs(leads) >= SURE) & (expected * np.sign(leads) > SURE), 0.0, leads - expected)


@dataclass(frozen=True)
class Sea:
    """A sea plays any ships under the rules and the setting of `scenario`."""

    scenario: Scenario
    captain: Doctrine
    jobs: int | None
    brief_panel: int = 0  # as in a scenario

    def quickly(self) -> "Sea":
        """Returns the sea with a captain who need not learn, to shortlist with."""
        return Sea(self.scenario, quick(self.captain), self.jobs)

    def briefly(self, members: int = limits.PANEL) -> "Sea":
        """Returns the sea for many matches under its own captain. One member will do where only their fit is shown."""
        return replace(self, brief_panel=members * self.captain.learns)

    def match(self, first: Group, second: Group) -> Scenario:
        return self._with((*first, *second), [SIDES[0]] * len(first) + [SIDES[1]] * len(second))

    def field(self, ships: Sequence[Ship]) -> Scenario:
        """Returns a scenario with each ship on a side of its own, as for a league."""
        return self._with(ships, [ship.name for ship in ships])

    def _with(self, ships: Sequence[Ship], sides: Sequence[str]) -> Scenario:
        names, ruleset = numbered([ship.name for ship in ships]), self.scenario.ruleset
        if sum(crew.count for ship in ships for crew in ship.under(ruleset).crew if crew.player) > limits.PLAYERS:
            ships = [_without_players(ship, ruleset) for ship in ships]
        cast = tuple(
            Combatant.model_construct(
                name=names[at],
                side=side,
                ship=ship,
                captain=self.captain,
                listing=Listing(ship.name, at, ship),
                **self._marks_of(ship),
            )
            for at, (ship, side) in enumerate(zip(ships, sides, strict=True))
        )
        return self.scenario.model_copy(update={"combatants": cast}).briefly_learned(self.brief_panel)

    def _marks_of(self, ship: Ship) -> dict[str, Any]:
        """Returns the hull marks at which a ship gives up: her namesake's in the scenario, or else those all share."""
        meant = [c for c in self.scenario.combatants if c.ship.name == ship.name][:1] or self.scenario.combatants
        marks = {key: {getattr(c, key) for c in meant} for key in GIVING_UP}
        return {key: own.pop() for key, own in marks.items() if len(own) == 1 and None not in own}

    def play(self, matches: Sequence[QuickMatch], n: int, label: str) -> Outcomes:
        check_size(len(matches), n)
        works = [Work(self.match(first, second), seed, 0, n) for first, second, seed in matches]
        tallies = [played.tally for played in play(works, self.jobs, label=label)]
        counts = [np.append(t.adjusted.wins[:2], t.adjusted.n) * (t.effective_n / t.adjusted.n) for t in tallies]
        return Outcomes(*np.reshape(counts, (-1, 3)).T)

    def recall(self, lots: Sequence[Sequence[QuickMatch]], n: int, label: str) -> list[Outcomes]:
        """Returns the outcomes of several lists of matches. A list that was played before is taken from the store."""
        keys = [self._key(lot, n) for lot in lots]
        new = {key: lot for key, lot in zip(keys, lots, strict=True) if key not in rated}
        rows = (
            np.array(self.play([each for lot in new.values() for each in lot], n, label)) if new else np.zeros((3, 0))
        )
        played = dict(zip(new, np.split(rows, np.cumsum([len(lot) for lot in new.values()]), axis=1), strict=False))

        def rows_of(key: str, lot: Sequence[QuickMatch]) -> Any:
            return played[key] if key in played else np.array(self.play(lot, n, label))

        kept = (rated.recall(key, partial(rows_of, key, lot)) for key, lot in zip(keys, lots, strict=True))
        return [Outcomes(*np.asarray(each, float)) for each in kept]

    def as_played(self, ship: Ship) -> Design:
        """Returns a ship's design as it is played here, which is equal for ships that fight alike."""
        scenario = self.scenario
        design = fitted(
            ship.under(scenario.ruleset), scenario.edition, scenario.rules, scenario.effects, scenario.shots
        )
        design = design.model_copy(update={"scale": design.scale_under(scenario.ruleset)})
        return design.as_played(scenario.ruleset, scenario.rules.repairs)

    def _key(self, matches: Sequence[QuickMatch], n: int) -> str:
        scenario, ships = self.scenario, {id(ship): ship for each in matches for ship in (*each.first, *each.second)}
        setting = [getattr(scenario, name) for name in Setting.model_fields], scenario.rules
        numbered = [([list(ships).index(id(ship)) for ship in side] for side in each[:2]) for each in matches]
        lines = [(*sides, each.seed) for sides, each in zip(numbered, matches, strict=True)]
        policies = [policies_key(self.match(*each[:2])) for each in matches if self.captain.learns]
        return key_of(
            setting, self.captain, policies, [(self.as_played(s), self._marks_of(s)) for s in ships.values()], lines, n
        )


def _without_players(ship: Ship, ruleset: RulesetName) -> Ship:
    """Returns the ship with her player characters made ordinary hands."""
    design = ship.under(ruleset)
    crew = tuple(entry.model_copy(update={"player": False}) for entry in design.crew)
    return ship.model_copy(update={ruleset: design.model_copy(update={"crew": crew})})


def one_captain(scenario: Scenario) -> Doctrine:
    named = {combatant.captain for combatant in scenario.combatants}
    if len(named) > 1:
        raise InputError("captains: expected one for all ships.")
    return named.pop()


def refuse_own_captains(changes: Mapping[str, Any] | None) -> None:
    if asked := next((address for address in changes or () if re.search(r"\.captain(\.\w+)?$", address)), None):
        raise InputError(f"{asked}: here the ships have no captains of their own. To choose them, use --captains.")


def quick(captain: Doctrine) -> Doctrine:
    """Returns the captain, or `admiral` in place of one who would have to learn."""
    return (
        built_in_captain(QUICK_CAPTAIN).model_copy(update={"without": captain.without}) if captain.learns else captain
    )


def group_in_words(names: Sequence[str]) -> str:
    """Returns words such as "2 × Sloop and Galleon"."""
    return listed([f"{count} × {name}" if count > 1 else name for name, count in Counter(names).items()])
