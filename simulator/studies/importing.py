"""Turn my stat blocks into a roster."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from simulator.files.roster import Roster, load_roster
from simulator.files.saving import check_toml, saving
from simulator.files.toml_writing import as_block, ship_table
from simulator.model.mistakes import InputError
from simulator.model.words import plural
from simulator.runs.answer import Answer
from simulator.studies.catalogue import Ships, ships

File = str | PathLike[str]


@dataclass(repr=False, eq=False)
class Imported(Answer):
    roster: Roster
    written: Path | None = None

    @property
    def ships(self) -> Ships:
        return ships(roster=self.roster)

    @property
    def verdict(self) -> str:
        where = f" and wrote them to {self.written}" if self.written else ""
        remarks = " Check the notes for what was assumed, converted or dropped." if self.roster.remarks else ""
        return f"Read {plural(len(self.roster), 'ship')}{where}.{remarks}"

    def write(self, path: File, force: bool = False) -> None:
        """Each ship's remarks stand above it as comments."""
        with saving(path, force) as file:
            for ship in self.roster.values():
                comments = "".join(
                    f"# {''.join(filter(str.isprintable, remark))}\n" for remark in self.roster.remarks_on([ship.name])
                )
                file.write(f"{comments}{as_block(ship_table(ship))}\n")
        self.written = Path(path)

    def tidy(self) -> Iterator[pd.DataFrame]:
        return self.ships.tidy()

    def to_dict(self) -> dict[str, Any]:
        return {"verdict": self.verdict, "ships": self.ships.to_dict()["ships"], "notes": list(self.roster.remarks)}


def import_ships(files: File | Sequence[File], write: File | None = None, force: bool = False) -> Imported:
    """Reads tables, stat blocks, and 5etools or Foundry exports into one roster."""
    if write is not None:
        check_toml(write, force)
    rosters = [load_roster(file) for file in ([files] if isinstance(files, str | PathLike) else files)]
    for position, roster in enumerate(rosters):
        for earlier in rosters[:position]:
            if twice := [name for name in roster if name in earlier]:
                raise InputError(
                    f'two ships are named "{twice[0]}", in {earlier.source} and in {roster.source}; rename one.'
                )
    everything = (ship for roster in rosters for ship in roster.values())
    imported = Imported(Roster(everything, remarks=(remark for roster in rosters for remark in roster.remarks)))
    if write is not None:
        imported.write(write, force)
    return imported
