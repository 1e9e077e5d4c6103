"""Sweeps and balances a voyage, by the share of voyages that are finished."""

from collections.abc import Iterator
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from simulator.common.arguments import checked
from simulator.common.mistakes import InputError
from simulator.common.words import listed, percent
from simulator.files.voyage import Voyage, without_leg
from simulator.files.writing.roster_editing import edits_destination, unsaved_note, write_edits
from simulator.model.combatant import named
from simulator.model.scenario import Scenario
from simulator.results.answer import Proposal
from simulator.results.frames import records
from simulator.results.logbook import Logbook
from simulator.runs.background import stages
from simulator.runs.precision import fresh_seed
from simulator.runs.voyages import sail_all
from simulator.runs.workers import whole_number
from simulator.studies.search.edit_search import ALTERNATIVES, COMBINED, TOLERANCE, EditSearch, what_to_turn
from simulator.studies.search.grid import Grid, combinations_of
from simulator.studies.search.knobs import COUNT, Edit, Knob
from simulator.studies.voyage.study import behind_a_voyage, notes_on_voyage, warn_of


@dataclass(repr=False, eq=False)
class VoyageSweep(Grid):
    voyage: Voyage
    logbooks: list[Logbook]  # of each combination

    def figures(self) -> list[dict[str, Any]]:
        return [book.columns() | book.gain_over(self.logbooks[0]).columns("delta") for book in self.logbooks]

    @property
    def verdict(self) -> str:
        rates, finishes = self.points.finish_rate, self.voyage.first.does(self.voyage.side, "complete")
        least, most = int(rates.argmin()), int(rates.argmax())
        if self.logbooks[most].gain_over(self.logbooks[least]).low <= 0:
            keys = listed(list(self.values))
            return f"Changing {keys} makes no clear difference: {finishes} about {percent(rates.mean())} of voyages."
        low, high = (
            f"{percent(rates[at])}{' of voyages' * (at == least)} with {self.labels[at]}" for at in (least, most)
        )
        return f"{finishes} from {low} to {high}."

    @property
    def notes(self) -> list[str]:
        return notes_on_voyage(self.voyage)

    def to_dict(self) -> dict[str, Any]:
        found = {"voyages": self.logbooks[0].n, "points": records(self.points), "notes": self.notes}
        return {"verdict": self.verdict} | behind_a_voyage(self.voyage, self.seed) | found


def sweep_voyage(voyage: Voyage, values: dict[str, list[Any]], n: int, seed: int, jobs: int | None) -> VoyageSweep:
    warn_of(voyage)
    base = voyage.learned_from(voyage)
    variants = [base.set(point) for point in combinations_of(values)]
    return VoyageSweep(seed, values, voyage, sail_all(variants, n, seed, jobs, "Sweeping"))


@dataclass(repr=False, eq=False)
class VoyageBalance(Proposal):
    """This answer holds the edits that were tried. Its figures are from `check_seed`, which the search never saw."""

    voyage: Voyage
    seed: int
    check_seed: int
    fight: Scenario  # the first that the edited ship is in
    ship: str  # with her leg before it, if she is edited in that alone
    target: float
    tried: list[tuple[Edit, Logbook]]  # the voyage as it is; then those that meet the target, the smallest first

    @property
    def name(self) -> str:
        return without_leg(self.ship)

    def meets_target(self, logbook: Logbook) -> bool:
        return abs(logbook.miss(0, self.target)) <= TOLERANCE

    @property
    def proposed(self) -> list[Edit]:
        return [edit for edit, logbook in self.tried[1:] if self.meets_target(logbook)]

    @property
    def best(self) -> Voyage | None:
        """Returns the voyage after the smallest edit that meets the target, as it is if it needs none, or else None."""
        return next((book.scenario.learned_from(None) for _, book in self.tried if self.meets_target(book)), None)

    @property
    def edits(self) -> pd.DataFrame:
        return pd.DataFrame(
            {"edit": edit.words or "as it is", "size": edit.size, "meets_target": self.meets_target(logbook)}
            | logbook.columns()
            | {"changes": edit.changes, "set": edit.settings_for(self.ship)}
            for edit, logbook in self.tried
        )

    @property
    def verdict(self) -> str:
        now, *others = (percent(logbook.score().value) for _, logbook in self.tried)
        finishes, target = self.fight.does(self.voyage.side, "complete"), percent(self.target)
        if self.meets_target(self.tried[0][1]):
            return f"No edit is needed: {finishes} {now} of voyages already, and the target is {target}."
        where = f" in {self.ship.partition('.')[0]}" * (self.ship != self.name)
        if self.proposed:
            edit = self.proposed[0].words_for(self.name)
            return f"Change {edit}{where}. Then {finishes} {others[0]} of voyages, in place of {now}."
        nearest = f" The nearest is {self.tried[1][0].words_for(self.name)}{where}, at {others[0]}." if others else ""
        return f"No edit that was tried brings the finish rate from {now} to {target}.{nearest}"

    @property
    def notes(self) -> list[str]:
        return unsaved_note(self.fight) * bool(self.written) + notes_on_voyage(self.voyage)

    def check_can_write(self, knobs: list[Knob], path: Path, force: bool) -> None:
        edited = named(self.fight.combatants, self.name)
        fights = self.voyage.fights.values()
        homes = {each.ship.origin.path for fight in fights for each in named(fight.combatants, self.name)}
        counts_ships = any(knob.stat == COUNT for knob in knobs)
        if any(knob.is_shared for knob in knobs) or (not counts_ships and (len(homes) > 1 or self.ship != self.name)):
            raise InputError(
                f"{path}: no one file holds that edit for this voyage. Leave out --write, and make it by hand."
            )
        edits_destination(self.fight, [each.name for each in edited], counts_ships, path, force)

    @checked
    def write(self, path: str | PathLike[str], force: bool = False, number: int = 1) -> None:
        """Saves the edit of this number. A roster or scenario at `path` is edited in place."""
        if not self.proposed:
            raise InputError(f"{path}: was not written, since no edit is proposed.")
        edit = self.proposed[whole_number("number", number, 1, len(self.proposed)) - 1]
        self.check_can_write([knob for knob, _ in edit.turns], Path(path), force)
        edits = {each.name: edit.changes for each in named(self.fight.combatants, self.name)}
        write_edits(self.fight, edits, Path(path), force)
        self.written = Path(path)

    def tidy(self) -> Iterator[pd.DataFrame]:
        yield self.edits.drop(columns=["changes", "set"])

    def to_dict(self) -> dict[str, Any]:
        return {"verdict": self.verdict} | behind_a_voyage(self.voyage, self.seed) | {
            "ship": self.ship, "target": self.target, "found": self.best is not None, "check_seed": self.check_seed,
            "voyages": self.tried[0][1].n, "edits": records(self.edits), "written": self.written and str(self.written),
            "notes": self.notes,
        }  # fmt: skip


def _what_to_turn(voyage: Voyage, ship: str | None, stats: list[str]) -> tuple[Scenario, str, list[Knob]]:
    """Returns the fight, the ship and her knobs. A number of ships is turned in one fight, since each has its own."""
    said = [stat.strip() for stat in stats if "." in stat] + [f"{ship}."] * bool(ship)
    at, is_in_one = voyage.place_of(*said), any(without_leg(each) != each for each in said)
    fight, own = voyage.fights[at], min(voyage.own_ships(voyage.fights[at]).values())
    meant = without_leg(ship) if ship else fight.own_name(fight.combatants[own].listed.stem)
    name, knobs = what_to_turn(fight, meant, list(map(without_leg, stats)))
    counts_ships = any(knob.stat == COUNT for knob in knobs)
    if counts_ships and len(knobs) > 1:
        raise InputError("vary: on a voyage a number of ships is varied by itself.")
    return fight, f"leg {at + 1}.{name}" if counts_ships or is_in_one else name, knobs


def balance_voyage(
    voyage: Voyage, ship: str | None, target: float, stats: list[str], n: int, seed: int, jobs: int | None,
    write: str | PathLike[str] | None, force: bool,
) -> VoyageBalance:  # fmt: skip
    warn_of(voyage)
    (fight, name, knobs), check_seed = _what_to_turn(voyage, ship, stats), fresh_seed(seed, "check")
    found = VoyageBalance(voyage, seed, check_seed, fight, name, target, [])
    if write is not None:
        found.check_can_write(knobs, Path(write), force)
    base: Any = voyage.learned_from(voyage)  # which has all that the search asks of a scenario
    with stages("Balancing", len(knobs) + min(len(knobs) - 1, COMBINED) + 1) as next_stage:
        found.tried = [(Edit(base), sail_all([voyage], n, check_seed, jobs, "Checking")[0])]
        if found.best:
            return found
        edits = EditSearch(name, 0, target, n, seed, jobs, sail_all).edits(base, knobs, next_stage)[:ALTERNATIVES]
        variants: list[Any] = [edit.scenario for edit in edits]
        checked_edits = zip(edits, sail_all(variants, n, check_seed, jobs, "Checking") if edits else (), strict=True)
    found.tried += sorted(
        checked_edits,
        key=lambda own: (0, own[0].size) if found.meets_target(own[1]) else (1, abs(own[1].miss(0, target))),
    )
    return found.saved(write, force) if found.proposed else found
