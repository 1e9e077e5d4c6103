"""Whom should this party meet?"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from simulator.common.arguments import checked
from simulator.common.mistakes import InputError, hint
from simulator.common.words import listed, percent
from simulator.files.doctrine import Captains, find_captains
from simulator.files.fight_terms import FightFile, Terms
from simulator.files.fleets import fleet, regrouped
from simulator.files.kinds import Kind
from simulator.files.links import is_stock
from simulator.files.roster import Roster, RosterSource, ShipSources, as_roster, stock_fleet
from simulator.files.writing import door
from simulator.files.writing.scenario_writing import write_scenario
from simulator.model.checks.warnings import notes_on_ships
from simulator.model.combatant import Combatant
from simulator.model.fields import same_name
from simulator.model.rules.ruleset import RulesetSource
from simulator.model.scenario import Scenario
from simulator.model.ship import Ship
from simulator.results.answer import Proposal, provenance
from simulator.results.frames import records
from simulator.results.verdict import notes_on_rulings
from simulator.runs.context import current_context
from simulator.runs.trials import STALLED, STUDY_PRECISION, Trial, engagements_for
from simulator.runs.workers import chosen_seed, whole_number
from simulator.studies.encounter.enemy_search import (
    MOST_ENEMIES,
    NAMES,
    EnemySearch,
    difficulty,
    is_harder,
    party_in,
    tedium,
)
from simulator.studies.points.placing import rough_points_of
from simulator.studies.points.scale import Counts
from simulator.studies.search.quick_matches import Sea, group_in_words, refuse_own_captains
from strategies.doctrine import Doctrine

PARTY, ENEMIES = "Party", "Enemies"
MOST_PROPOSED = 10
OFTEN = 0.05  # a share of draws that is worth a note


@dataclass(repr=False, eq=False)
class Encounters(Proposal):
    wanted: str
    asked: int  # how many groups
    seed: int
    trials: list[Trial]  # those at that difficulty, the best first; with none, the nearest
    points: list[float]  # of the enemies in each
    party_points: float
    captains: dict[str, Any]  # as they were given, by side
    leader: str | None = None  # the design that every group holds

    @property
    def scenarios(self) -> list[Scenario]:
        """Returns a scenario for each row of `encounters`, ready to run."""
        return [trial.scenario for trial in self.trials]

    @property
    def is_found(self) -> bool:
        return difficulty(self.trials[0]) == self.wanted

    @cached_property
    def encounters(self) -> pd.DataFrame:
        """Returns each group's `enemies`, `difficulty`, rates, and the rough `points` that shortlisted it."""
        rows = []
        for trial, points in zip(self.trials, self.points, strict=True):
            scenario, party = trial.scenario, party_in(trial)
            enemies = [combatant.ship.name for combatant in scenario.combatants if combatant.side == ENEMIES]
            figures = (
                {"win_rate": party.win_rate, "draw_rate": trial.draw_rate} | party.risks | {"rounds": trial.rounds}
            )
            figures |= {"minutes": party.minutes["median"]} if party.side else {}
            rows.append(
                {"name": group_in_words(enemies), "enemies": enemies, "points": points}
                | {"difficulty": party.difficulty, "difficulty_range": party.difficulty_range}
                | {key: float(value) for name, each in figures.items() for key, value in each.columns(name).items()}
            )
        return pd.DataFrame(rows)

    @property
    def verdict(self) -> str:
        first, *others = self.encounters.itertuples()
        deaths = [f"a character dies in {percent(first.death_rate)}"] if "death_rate" in self.encounters else []
        lost = party_in(self.trials[0]).ship_loss_in_words
        odds = listed([f"the party wins {percent(first.win_rate)} of fights", lost, *deaths])
        a_fight = f"{'an' if self.wanted == 'easy' else 'a'} {self.wanted} fight"
        if first.enemies == [self.leader] and is_harder(self.trials[0], self.wanted):
            return (
                f"{self.leader} alone is already too much for {a_fight}. It is {first.difficulty}: {odds}. "
                "Try a weaker leader, or one that surrenders."
            )
        if not self.is_found:
            led = f" with {self.leader}" if self.leader else ""
            return (
                f"No group tried{led}, of up to {MOST_ENEMIES} ships, makes the fight {self.wanted}. The nearest is "
                f"{first.name}, which is {first.difficulty}: {odds}. Try other enemies, or ones that surrender."
            )
        also = f" Also {self.wanted}: {'; '.join(other.name for other in others)}." * bool(others)
        return f"For {a_fight}, send {first.name}: {odds}.{also}"

    @property
    def notes(self) -> list[str]:
        unsure = [
            f"{row.name} may be {listed(others, 'or')} instead."
            for row in self.encounters.itertuples()
            if (others := [name for name in dict.fromkeys(row.difficulty_range) if name != row.difficulty])
        ]
        unsure += [
            f"Against {row.name}, {percent(row.draw_rate)} of fights end undecided, which counts as not winning."
            for row in self.encounters.query(f"draw_rate >= {OFTEN}").itertuples()
        ]
        unsure += [
            f"The fight with {row.name} is a long one, but no shorter one was found."
            for row, trial in zip(self.encounters.itertuples(), self.trials, strict=True)
            if tedium(trial) - row.draw_rate / STALLED >= 1
        ]
        unsure += [
            f"Against {name}: {note}"
            for name, trial in zip(self.encounters.name, self.trials, strict=True)
            for note in notes_on_rulings(trial.scenario, [trial.tally])
        ]
        no_players = ["No hand of the party is marked as a player, so deaths do not count toward the difficulty."]
        on_ships = dict.fromkeys(note for scenario in self.scenarios for note in notes_on_ships(scenario))
        return unsure + no_players * ("death_rate" not in self.encounters) + list(on_ships)

    @checked
    def write(self, path: str | PathLike[str], force: bool = False, number: int = 1) -> None:
        """Saves a scenario that `run` takes, with its ships in it: the first, or that of this `number`."""
        if not self.is_found:
            raise InputError(f"{path}: was not written, since no group makes the fight {self.wanted}.")
        scenario = self.scenarios[whole_number("number", number, 1, len(self.trials)) - 1]
        named = ((side, Path(own)) for side, own in self.captains.items() if not isinstance(own, Doctrine))
        files = {scenario.find(side).captain: file for side, file in named if file.is_file()}
        write_scenario(scenario, Path(path), force, f"{self.wanted.capitalize()} for the party.", files)
        self.written = Path(path)

    def tidy(self) -> Iterator[pd.DataFrame]:
        yield self.encounters.drop(columns=["enemies", "difficulty_range"])

    def to_dict(self) -> dict[str, Any]:
        asked = {"difficulty": self.wanted, "found": self.is_found, "party_points": self.party_points}
        asked |= {"leader": self.leader} if self.leader else {}
        figures = {"engagements": self.trials[0].n, "encounters": records(self.encounters)}
        rest = {"written": self.written and str(self.written), "notes": self.notes}
        return {"verdict": self.verdict} | provenance(self.scenarios[0], self.seed) | asked | figures | rest


@checked
def encounter(
    ships: ShipSources = (),
    difficulty: str = "medium",
    enemies: ShipSources = (),
    write: str | PathLike[str] | None = None,
    count: int = 3,
    roster: RosterSource = None,
    ruleset: RulesetSource | None = None,
    captains: Captains | None = None,
    changes: Mapping[str, Any] | None = None,
    n: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    precision: float = STUDY_PRECISION,
    force: bool = False,
    scale: str | None = None,
    like: FightFile = None,
    leader: str | Ship | None = None,
) -> Encounters:
    """Proposes `count` groups that meet the party's `ships` at a difficulty.

    They are made of `enemies`: by default the other armed ships of `roster`, or with none, of the stock fleet.
    Every group holds the `leader`, and more than one of that design only if it is among those.
    `captains` names one for all, or the party's and the enemies'.
    `like` names a scenario file whose party, rules, effects, ships, captains and surrender are taken over.
    """
    wanted, count = difficulty.strip().lower(), whole_number("count", count, 1, MOST_PROPOSED)
    if wanted not in NAMES:
        raise InputError(f'difficulty = "{difficulty}": expected {listed(NAMES, "or")}. {hint(wanted, NAMES)}')
    if terms := Terms(like, scale) if like else None:
        ships, captains = ships if len(ships) else list(map(terms.ship_of, terms.party)), captains or terms.captains
    if not len(ships):
        raise InputError("ships: expected the party's ship. For example: navalsim encounter Sloop --difficulty hard")
    refuse_own_captains(changes)
    seed, n = chosen_seed(seed), engagements_for(n, precision)
    if write is not None:
        door.Destination(Path(write), Kind.FIGHT, force).check()
    known = terms.fleet if terms and roster is None else as_roster(roster)
    designs = _pool(ships, enemies, known)
    others = [each for each in designs if leader is None or not same_name(_name_of(each), _name_of(leader))]
    cast = [*ships, *([] if leader is None else [leader]), *others]
    everyone = fleet(cast, ruleset, None, roster, changes, scale, terms=terms, party=len(ships))
    given = (
        [] if captains is None else [captains] if isinstance(captains, str | PathLike | Doctrine) else list(captains)
    )
    if len(given) > 2:
        raise InputError("captains: expected one for all, or the party's and the enemies'.")
    named = find_captains(given) if given else [everyone.combatants[0].captain]
    party, pool = everyone.combatants[: len(ships)], everyone.combatants[len(ships) :]
    match = partial(_match, everyone, party, pool, (named[0], named[-1]))
    match(np.eye(len(pool), dtype=int)[0])  # so that a mistake is found before the long run
    if any(captain.learns for captain in named):
        current_context().warn(
            "Each group that is tried must be learned, which takes a minute or more in all. "
            "For a quick and rougher answer, choose the captain admiral (--captains admiral)."
        )
    points = rough_points_of(Sea(everyone, named[-1], jobs), [combatant.ship for combatant in everyone.combatants])
    is_armed = [_is_armed(combatant.ship) for combatant in pool]
    search = EnemySearch(match, is_armed, wanted, seed, jobs, leader is not None, len(others) == len(designs))
    search.run(points, len(party), count, n)
    ranked = search.ranked
    answer = Encounters(
        wanted,
        count,
        seed,
        [search.confirmed[at] for at in ranked[:count]],
        [float(search.groups[at] @ points.values[len(party) :]) for at in ranked[:count]],
        float(points.values[: len(party)].sum()),
        {PARTY: given[0], ENEMIES: given[-1]} if given else {},
        None if leader is None else pool[0].ship.name,
    )
    return answer.saved(write, force) if answer.is_found else answer


def _name_of(ship: str | Ship) -> str:
    return ship.name if isinstance(ship, Ship) else ship


def _pool(party: ShipSources, enemies: ShipSources, known: Roster) -> list[str | Ship]:
    names = list(map(_name_of, party))

    def others(ships: Mapping[str, Ship]) -> list[str | Ship]:
        return [
            name for name, ship in ships.items() if _is_a_foe(ship) and not any(same_name(name, own) for own in names)
        ]

    pool: list[str | Ship] = []
    for each in enemies:
        pool += others(stock_fleet()) if is_stock(each) and each not in known else [each]
    return list(dict.fromkeys(pool)) or others(known) or others(stock_fleet())


def _is_armed(ship: Ship) -> bool:
    return any(weapon.guns for design in (ship.momentum, ship.station) for weapon in design.weapons)


def _is_a_foe(ship: Ship) -> bool:
    return _is_armed(ship) and not any(crew.player for design in (ship.momentum, ship.station) for crew in design.crew)


def _match(
    everyone: Scenario,
    party: Sequence[Combatant],
    pool: Sequence[Combatant],
    captains: tuple[Doctrine, Doctrine],
    counts: Counts,
) -> Scenario:
    enemies = [combatant for combatant, count in zip(pool, counts, strict=True) for _ in range(count)]
    return regrouped(everyone, {PARTY: party, ENEMIES: enemies}, captains)
