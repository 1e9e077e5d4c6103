"""Which designs dominate, and which would nobody pick?"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import combinations, islice, pairwise, permutations
from operator import add
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from simulator.common.arguments import checked
from simulator.common.mistakes import InputError, validated
from simulator.common.words import as_score, listed, percent
from simulator.files.doctrine import Captains, find_captains
from simulator.files.fight_terms import FightFile, Terms
from simulator.files.fleets import fleet
from simulator.files.roster import Roster, RosterSource, ShipSources, as_roster
from simulator.model.checks.warnings import notes_on_ships
from simulator.model.combatant import DEFAULT_CAPTAIN
from simulator.model.origin import STOCK
from simulator.model.rules.ruleset import RulesetSource
from simulator.model.scenario import Scenario
from simulator.results import frames
from simulator.results.answer import Answer, ChartMethod, provenance
from simulator.results.statistics import Estimate, average
from simulator.results.tally import Tally
from simulator.results.verdict import notes_on_rulings
from simulator.runs.precision import fresh_seed
from simulator.runs.stored_sums import tallies_of
from simulator.runs.trials import STALLED, STUDY_PRECISION, check_size, engagements_for
from simulator.runs.workers import Work, chosen_seed
from simulator.studies.league.revision import Revision, shifts_in
from simulator.studies.points.placing import points_of
from simulator.studies.points.prices import fair_costs, is_priced, on_prices, vague_note
from simulator.studies.search.equilibria import pick_rates
from simulator.studies.search.quick_matches import Sea, refuse_own_captains
from strategies.doctrine import Doctrine

RESAMPLES = 300
MOST_FOR_ONE_WORKER = 100_000  # fights; a longer match is shared out, and so cannot stop when it is settled


class Meeting(NamedTuple):
    scenario: Scenario
    tally: Tally


@dataclass(repr=False, eq=False)
class League(Answer):
    fleet: Scenario
    seed: int
    meetings: dict[tuple[int, int], Meeting]
    captains: list[str]
    rated_at: Sea | None = None  # the setting in which designs are rated, to judge their costs
    revision: Revision | None = None  # if it was played against an earlier version of the roster

    @property
    def edits(self) -> pd.DataFrame:
        """Returns a row for each value that differs from the earlier roster: `ship`, `key`, `before` and `after`."""
        return self._since("edits").edits

    @property
    def shifts(self) -> pd.DataFrame:
        """Returns a row for each ship and opponent: what the edits add to her score, `delta`, and `rounds_delta`."""
        return self._since("shifts").shifts

    def _since(self, name: str) -> Revision:
        if self.revision is None:
            raise InputError(f"{name}: this league was not played against an earlier roster. Pass one as against.")
        return self.revision

    @cached_property
    def prices(self) -> pd.DataFrame | None:
        """Returns each design's `points`, as `rate` gives them, and its `fair_cost`; or None without stated costs."""
        if self.rated_at is None or not is_priced(self.fleet.designs):
            return None
        points = points_of(self.rated_at, [combatant.ship for combatant in self.fleet.combatants])
        return fair_costs(self.fleet.sides, [design.cost for design in self.fleet.designs], points.estimates)

    @cached_property
    def matchups(self) -> pd.DataFrame:
        """Returns a row for each ship and opponent."""
        rows = []
        for ship, opponent in permutations(range(len(self.fleet.sides)), 2):
            meeting, side = self._meeting(ship, opponent)
            tally = meeting.tally
            captains = " or ".join(self.captains)
            rows.append(
                {"ship": self.fleet.sides[ship], "opponent": self.fleet.sides[opponent], "captain": captains}
                | tally.score(side).columns("score")
                | tally.win_rate(side).columns("win_rate")
                | tally.draw_rate.columns("draw_rate")
                | tally.mean_rounds.columns("rounds")
                | {"engagements": tally.n}
            )
        return pd.DataFrame(rows)

    def _meeting(self, ship: int, opponent: int) -> tuple[Meeting, int]:
        return self.meetings[min(ship, opponent), max(ship, opponent)], int(ship > opponent)

    @cached_property
    def ships(self) -> pd.DataFrame:
        """Returns a row for each design, the strongest first, or against an earlier roster in their own order.

        Its figures are means over its opponents.
        """
        rows = []
        for design, (name, matchups) in zip(self.fleet.designs, self.matchups.groupby("ship", sort=False), strict=True):
            row = {"name": name, "cost": design.cost}
            for column in ("score", "draw_rate", "rounds"):
                row |= average(matchups[[column, f"{column}_low", f"{column}_high"]].to_numpy()).columns(column)
            rows.append(row)
        ships = pd.DataFrame(rows).astype({"cost": float}).assign(**self._picks())
        return ships if self.revision else _strongest_first(ships)

    @cached_property
    def _equilibria(self) -> tuple[Any, Any]:
        """Returns the equilibrium pick rates, and the same for each bootstrap resample of the results."""
        count, rng = len(self.fleet.sides), np.random.default_rng(self.seed)
        scores = np.full((1 + RESAMPLES, count, count), 0.5)
        for (ship, opponent), (_, tally) in self.meetings.items():
            shares, n = tally.outcomes_by_dice().value[[0, 2, 1]], max(round(tally.effective_n), 1)
            scores[:, ship, opponent] = np.vstack([shares, rng.multinomial(n, shares, RESAMPLES) / n]) @ [1, 0.5, 0]
            scores[:, opponent, ship] = 1 - scores[:, ship, opponent]
        picks = pick_rates(scores[0], rng, tries=24).round(4)
        resampled = np.array([pick_rates(sample, rng) for sample in scores[1:]]).round(4)
        return picks, resampled

    @property
    def worth_picking(self) -> Estimate:
        """Returns how many designs have a pick rate above 0."""
        count, counts = ((picks > 0).sum(axis=-1) for picks in self._equilibria)
        low, high = np.quantile(counts, [0.025, 0.975], method="nearest")
        return Estimate(int(count), int(min(low, count)), int(max(high, count)))

    def _picks(self) -> dict[str, Any]:
        picks, resampled = self._equilibria
        low, high = np.quantile(resampled, [0.025, 0.975], axis=0)
        unpicked = (resampled == 0).mean(axis=0) >= 0.95
        return Estimate(picks, np.minimum(low, picks), np.maximum(high, picks)).columns("pick_rate") | {
            "unpicked": unpicked
        }

    @cached_property
    def cycles(self) -> list[tuple[str, str, str]]:
        """Returns the triples of designs in which each clearly beats the next, the starkest first."""
        clear = self.matchups.query("score_low > 0.5")
        beats = dict(zip(zip(clear.ship, clear.opponent, strict=True), clear.score, strict=True))
        rings = [ring for a, b, c in combinations(self.fleet.sides, 3) for ring in ((a, b, c), (a, c, b))]
        weakest = {ring: min(beats.get((ring[at - 1], ring[at]), 0) for at in range(3)) for ring in rings}
        return sorted((ring for ring in rings if weakest[ring]), key=lambda ring: -weakest[ring])

    @cached_property
    def damage_curves(self) -> pd.DataFrame:
        """Returns the share of each design's hull that is left, and of the enemy's, by round and over all opponents."""
        curves = {
            pair: frames.damage_curves(meeting.scenario, meeting.tally) for pair, meeting in self.meetings.items()
        }
        rounds, names = np.arange(max(curve["round"].max() for curve in curves.values()) + 1), self.fleet.sides

        def hull_left(pair: tuple[int, int], ship: int) -> Any:
            curve = curves[pair].loc[curves[pair].name == names[ship], ["hull", "hull_low", "hull_high"]].to_numpy()
            return curve[np.minimum(rounds, len(curve) - 1)].T / curve[0, 0]

        parts = []
        for ship, name in enumerate(names):
            pairs = [pair for pair in curves if ship in pair]
            own = average([hull_left(pair, ship) for pair in pairs]).columns("hull_share")
            enemy = average([hull_left(pair, sum(pair) - ship) for pair in pairs]).columns("enemy_hull_share")
            parts.append(pd.DataFrame({"name": name, "round": rounds} | own | enemy))
        return pd.concat(parts, ignore_index=True)

    @property
    def verdict(self) -> str:
        now = self._on_duels + ("" if self.prices is None else f" {on_prices(self.prices)}")
        return f"{self.revision.verdict}\n{now}" if self.revision else now

    @property
    def _on_duels(self) -> str:
        ships = _strongest_first(self.ships)
        if self.matchups.draw_rate.mean() >= 0.5:
            return f"This league settles little: {percent(self.matchups.draw_rate.mean())} of its fights are draws."
        best, unpicked = ships.iloc[0], list(ships.name[ships.unpicked])
        if ships.pick_rate.max() > 0.99:
            name = ships.name[ships.pick_rate.idxmax()]
            worst = self.matchups[self.matchups.ship == name].sort_values("score").iloc[0]
            if worst.score_low > 0.55:
                return f"{name} dominates: it clearly beats every other design, so nobody would pick anything else."
            held = f"{worst.opponent} holds it to {as_score(worst.score)}"
            return f"{name} is the safest pick: no design beats it, though {held}."
        clear = "is the strongest" if best.score_low > ships.score_high[1] else "is narrowly ahead"
        rest = f"Nobody would pick {listed(unpicked, 'or')}" if unpicked else "Every design may be worth picking"
        scoring = f"scoring {as_score(best.score)} against the field"
        return f"{best['name']} {clear}, {scoring}, but no design dominates. {rest}."

    @property
    def _on_stalls(self) -> list[str]:
        stalled = [
            f"{meeting.scenario.sides[0]} against {meeting.scenario.sides[1]} "
            f"({percent(meeting.tally.draws / meeting.tally.n)})"
            for meeting in self.meetings.values()
            if meeting.tally.draws >= STALLED * meeting.tally.n
        ]
        return [f"These stall, so a level score there is no sign of a fair fight: {listed(stalled)}."] * bool(stalled)

    @property
    def _on_cycles(self) -> list[str]:
        rings = [f"Rock, paper, scissors: {a} beats {b}, {b} beats {c}, and {c} beats {a}." for a, b, c in self.cycles]
        return rings[:3] + [f"There are {len(rings)} such cycles in all."] * (len(rings) > 3)

    @property
    def notes(self) -> list[str]:
        ramming = notes_on_rulings(self.fleet, [meeting.tally for meeting in self.meetings.values()])
        vague = [] if self.prices is None else vague_note(self.prices)
        return self._on_stalls + self._on_cycles + vague + notes_on_ships(self.fleet) + ramming

    plot_picks = ChartMethod("Draws the picks.")
    plot_cost = ChartMethod("Draws the cost.")
    plot_damage = ChartMethod("Draws the damage.")

    def tidy(self) -> Iterator[pd.DataFrame]:
        yield self.shifts if self.revision else self.matchups

    def to_dict(self) -> dict[str, Any]:
        ships = self.ships if self.prices is None else self.ships.merge(self.prices.drop(columns="cost"), on="name")
        figures = {"ships": frames.records(ships), "matchups": frames.records(self.matchups)}
        figures |= self.revision.to_dict() if self.revision else {}
        rest = {
            "captains": "best" if self.captains == [DEFAULT_CAPTAIN] else self.captains,
            "cycles": self.cycles,
            "notes": self.notes,
        }
        return {"verdict": self.verdict} | provenance(self.fleet, self.seed) | figures | rest


def _strongest_first(ships: pd.DataFrame) -> pd.DataFrame:
    return ships.sort_values("score", ascending=False, kind="stable", ignore_index=True)


@checked
def league(
    ships: ShipSources = (),
    roster: RosterSource = None,
    ruleset: RulesetSource | None = None,
    captains: Captains | None = None,
    changes: Mapping[str, Any] | None = None,
    n: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    precision: float = STUDY_PRECISION,
    scale: str | None = None,
    like: FightFile = None,
    against: RosterSource = None,
) -> League:
    """Plays every design against every other: those named, or all of `roster`, or the stock fleet.

    Each sails under `best`, unless `captains` names one, or two who swap ships halfway.
    `like` names a scenario file whose rules, effects, ships, captains and surrender are taken over.
    `against` is an earlier version of the roster. The answer then says what has changed, and what came of it.
    """
    refuse_own_captains(changes)
    terms = Terms(like, scale) if like else None
    entrants = fleet(ships, ruleset, None, roster, changes, scale, terms=terms)
    earlier = None if against is None else _earlier(entrants, as_roster(against, scale), bool(ships))
    captains = list(dict.fromkeys(terms.captains)) if captains is None and terms and terms.captains else captains
    fixed = [entrants.combatants[0].captain] if captains is None else find_captains(captains)
    if len(fixed) not in (1, 2):
        raise InputError("captains: expected one for all ships, or two who swap ships halfway.")
    seed, most = chosen_seed(seed), engagements_for(n, precision)
    stops_at = stopping_precision(n, precision) if len(fixed) == 1 else 0
    pairs = list(combinations(range(len(entrants.sides)), 2))
    check_size(len(pairs), most)
    swaps = list(dict.fromkeys([(fixed[0], fixed[-1]), (fixed[-1], fixed[0])]))
    works = {pair: _works(entrants.duel_of(*pair), swaps, most, seed, stops_at) for pair in pairs}
    in_all = [work for each in works.values() for work in each]

    tallies = iter(tallies_of(in_all, jobs, "League"))
    meetings = {
        pair: Meeting(each[0].scenario, reduce(add, islice(tallies, len(each)))) for pair, each in works.items()
    }
    names = list(dict.fromkeys(captain.name for captain in fixed))
    answer = League(entrants, seed, meetings, names, Sea(entrants, fixed[0], jobs))
    if earlier:
        sums = {pair: meeting.tally for pair, meeting in meetings.items()}
        works = {pair: _works(entrants.duel_of(*pair), swaps, sums[pair].n, seed, 0) for pair in pairs}
        answer.revision = Revision(*earlier, entrants, sums, shifts_in(works, earlier[0], jobs))
    return answer


def _earlier(entrants: Scenario, roster: Roster, are_named: bool) -> tuple[Scenario, str, list[str]]:
    """Returns the entrants that there were as they were, where they were read from, and the ships that have gone."""
    stock = (c.listed.ship for c in entrants.combatants if are_named and c.ship.origin.source == STOCK)
    was = Roster((dict(Roster(stock)) | dict(roster)).values())
    cast = tuple(c.model_copy(update={"ship": was[c.ship.name]}) for c in entrants.combatants if c.ship.name in was)
    source = str(roster.source or "the earlier roster")
    if len(cast) < 2:
        raise InputError(f"against: {source} has fewer than two of these ships, by name, so no duel can be compared.")
    gone = [name for name in roster if not are_named and name not in Roster(c.ship for c in cast)]
    old = validated(Scenario, entrants.written() | {"combatant": cast}, source)
    return old, source, gone


def stopping_precision(n: int | None, precision: float) -> float:
    """Returns the precision at which a match may stop early, as a `Work` takes it, or 0 if it may not."""
    return precision if n is None and engagements_for(n, precision) <= MOST_FOR_ONE_WORKER else 0


def seed_of(match: Scenario, seed: int) -> int:
    """Returns a match's own seed, so that the errors of several are independent."""
    return fresh_seed(seed, " against ".join(match.sides))


def _works(duel: Scenario, swaps: list[tuple[Doctrine, Doctrine]], n: int, seed: int, precision: float) -> list[Work]:
    """Splits a duel's fights among the `swaps`."""
    own_seed = seed_of(duel, seed)
    ends = np.linspace(0, n, len(swaps) + 1).round().astype(int)
    return [
        Work(duel.with_captains(dict(zip(duel.sides, pair, strict=True))), own_seed, first, end - first, precision)
        for pair, (first, end) in zip(swaps, pairwise(ends.tolist()), strict=True)
        if end > first
    ]
