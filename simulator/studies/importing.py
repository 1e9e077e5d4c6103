"""Turns stat blocks into a roster."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from simulator.common.arguments import checked
from simulator.common.mistakes import InputError
from simulator.common.words import plural
from simulator.files.roster import Roster, RosterSource, as_roster, check_scale_has_ships, load_roster
from simulator.files.writing.roster_editing import roster_destination, write_ships
from simulator.results.answer import Proposal
from simulator.studies.catalogue import Ships, ships
from simulator.studies.enlisting import Enlisted, enlist

File = str | PathLike[str]


@dataclass(repr=False, eq=False)
class Imported(Proposal):
    roster: Roster
    replaced: Sequence[str] = ()  # a note on each ship that was written over
    is_roster = True

    @property
    def ships(self) -> Ships:
        return ships(roster=self.roster)

    @property
    def verdict(self) -> str:
        where = f" and wrote them to {self.written}" if self.written else ""
        remarks = " Check the notes for what was assumed, converted or dropped." if self.roster.remarks else ""
        return f"Read {plural(len(self.roster), 'ship')}{where}. {' '.join(self.replaced)}".strip() + remarks

    @checked
    def write(self, path: File, force: bool = False) -> None:
        """Saves the ships. An existing roster or scenario keeps everything but the ships of the same names."""
        self.replaced = write_ships(self.roster.values(), Path(path), force)
        self.written = Path(path)

    def tidy(self) -> Iterator[pd.DataFrame]:
        return self.ships.tidy()

    def to_dict(self) -> dict[str, Any]:
        return {"verdict": self.verdict} | {
            key: value for key, value in self.ships.to_dict().items() if key != "ruleset"
        }


@checked
def import_ships(
    files: File | Sequence[File],
    write: File | None = None,
    force: bool = False,
    scale: str | None = None,
    aboard: str | None = None,
    roster: RosterSource = None,
) -> Imported | Enlisted:
    """Reads tables, stat blocks, and 5etools or Foundry exports into one roster.

    With `aboard`, the files hold player characters, who join that ship's crew. She is looked for in `write`, then in
    `roster`, and then in the stock fleet.
    """
    paths = list(map(Path, [files] if isinstance(files, str | PathLike) else files))
    if not paths:
        raise InputError("files: expected at least one to import.")
    if aboard is not None:
        check_scale_has_ships(scale, roster)
        return enlist(paths, aboard, as_roster(roster, scale), None if write is None else Path(write))
    if roster is not None:
        raise InputError("--roster says where the ship of --aboard is found. List other files to import without it.")
    return _read_ships(paths, write, force, scale)


def _read_ships(paths: list[Path], write: File | None, force: bool, scale: str | None) -> Imported:
    if write is not None:
        roster_destination(Path(write), force).check()
    rosters = [load_roster(path, scale) for path in paths]
    for position, roster in enumerate(rosters):
        for earlier in rosters[:position]:
            if twice := [name for name in roster if name in earlier]:
                raise InputError(
                    f'two ships are named "{twice[0]}", in {earlier.source} and in {roster.source}; rename one.'
                )
    everything = (ship for roster in rosters for ship in roster.values())
    left_out = (remark for roster in rosters for remark in roster.left_out)
    return Imported(Roster(everything, left_out=left_out)).saved(write, force)
