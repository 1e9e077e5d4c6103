"""Puts player characters from Foundry and D&D Beyond files aboard a ship."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from simulator.common.arguments import checked
from simulator.common.mistakes import InputError
from simulator.common.words import listed
from simulator.files.imports.characters import read_characters
from simulator.files.imports.characters.entry import Character
from simulator.files.roster import Roster
from simulator.files.toml_file import Keys, read_toml
from simulator.files.writing.crew_editing import block_to_board, crew_destination, ship_of, take_aboard
from simulator.files.writing.door import write_keys
from simulator.model.fields import same_name
from simulator.model.ship import Ship
from simulator.results.answer import Proposal


@dataclass(repr=False, eq=False)
class Enlisted(Proposal):
    characters: Sequence[Character]
    aboard: str
    source: Roster  # where she is looked for, after the file that is written and before the stock fleet
    ship: Ship = field(init=False)
    changes: list[str] = field(init=False)

    @property
    def roster(self) -> Roster:
        return Roster([self.ship])

    @property
    def verdict(self) -> str:
        names = listed([character.crew.name for character in self.characters])
        where = f" in {self.written}" if self.written else ""
        captain = f"Her captain is {self.ship.under('station').crew[0].name}, who is listed first."
        return " ".join([f"Put {names} aboard {self.ship.name}{where}.", *self.changes, captain])

    @property
    def remarks(self) -> list[str]:
        return [character.remark for character in self.characters if character.remark]

    def board(self, keys: Keys, path: Path | None) -> None:
        block, copied_from = block_to_board(keys, self.aboard, self.source, path)
        replaced = take_aboard(block, [character.keys for character in self.characters])
        self.ship = ship_of(block)
        self.changes = [f"She is copied from {copied_from}."] * bool(copied_from)
        self.changes += [f"{name} replaces the entry of that name." for name in replaced]

    @checked
    def write(self, path: str | PathLike[str], force: bool = False) -> None:
        """Saves the characters in her crew. The rest of an existing file is kept, so `force` is not needed."""
        write_keys(crew_destination(Path(path)), lambda keys: self.board(keys, Path(path)))
        self.written = Path(path)

    def tidy(self) -> Iterator[pd.DataFrame]:
        yield pd.DataFrame(
            {key: value for key, value in character.keys.items() if not isinstance(value, list | dict)}
            | {"ship": self.ship.name, "not_played": "; ".join(character.not_played)}
            for character in self.characters
        )

    def to_dict(self) -> dict[str, Any]:
        characters = [character.keys | {"not_played": list(character.not_played)} for character in self.characters]
        return {"verdict": self.verdict, "ship": self.ship.name, "characters": characters, "notes": self.remarks}


def enlist(files: Sequence[Path], aboard: str, roster: Roster, write: Path | None) -> Enlisted:
    is_there = write is not None and crew_destination(write).check()
    characters = list[Character]()
    for file in files:
        if not (found := read_characters(file)):
            raise InputError(
                f"{file}: holds no player character. With --aboard, expected a Foundry character or a D&D Beyond one, "
                "in a .json or .yml file. A file with the ship herself goes after --roster."
            )
        for character in found:
            if any(same_name(character.crew.name, other.crew.name) for other in characters):
                raise InputError(f'{file}: two characters are named "{character.crew.name}"; import only one of them.')
            characters.append(character)
    answer = Enlisted(characters, aboard, roster)
    answer.board(read_toml(write) if write and is_there else {}, write)
    return answer.saved(write, False)
