"""Holds the base class of every answer, which shows itself and saves itself as a page or a table."""

from collections.abc import Callable, Iterator
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import pandas as pd

from simulator.common.arguments import checked
from simulator.common.files_read import FromFiles
from simulator.common.mistakes import InputError
from simulator.core.reprs import shortened
from simulator.files.kinds import Kind
from simulator.files.writing.csv_writing import csv_parts
from simulator.files.writing.door import Destination, write
from simulator.model.effect import Effect, overlaid
from simulator.model.scenario import Scenario
from simulator.model.weapon import Shot
from simulator.results.presenter import presenter

if TYPE_CHECKING:
    from matplotlib.axes import Axes


class ChartMethod:
    """This is a method that draws a chart of an answer, on the axes given or on new ones, and returns them."""

    def __init__(self, about: str = "Draws the answer's main chart.") -> None:
        self._about = about

    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    def __get__(self, answer: object, owner: type) -> "Callable[..., Axes]":
        def draw(ax: "Axes | None" = None) -> "Axes":
            return presenter().chart(answer, self._name, ax)

        draw.__doc__ = self._about
        return draw


class Answer(FromFiles):
    plot = ChartMethod()
    is_roster = False  # whether its table is one that people go on to edit

    @property
    def table(self) -> pd.DataFrame:
        """Returns the answer's main frame."""
        return next(self.tidy())

    @property
    def has_failed(self) -> bool:
        """Returns whether the answer is that of a test which was not passed, so that the command exits with 1."""
        return False

    def to_dict(self) -> dict[str, Any]:
        """Returns the data that `--json` prints."""
        raise NotImplementedError

    def tidy(self) -> Iterator[pd.DataFrame]:
        """Yields the table that `--out` writes, with one row per observation, in parts so that memory stays flat."""
        raise NotImplementedError

    @checked
    def to_csv(self, path: str | PathLike[str], force: bool = False) -> None:
        """Writes the answer's table as CSV. An earlier result is replaced, but any other file only with `force`."""
        write(Destination(Path(path), Kind.TABLE, force, is_result=not self.is_roster), csv_parts(self.tidy()))

    @checked
    def report(self, path: str | PathLike[str], force: bool = False) -> None:
        """Writes one HTML page, which needs no network. Without `force` it replaces only an earlier result."""
        write(Destination(Path(path), Kind.PAGE, force), [presenter().page(self)])

    def to_text(self, details: bool = False) -> str:
        """Returns the text that the command line prints, with or without `--details`."""
        return presenter().text(self, details)

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        verdict = " ".join(getattr(self, "verdict", "print it to read it").split())
        return f"<{type(self).__name__}: {shortened(verdict)}>"

    def _repr_html_(self) -> str:
        return presenter().notebook_html(self)


class Unsaved(InputError):
    """This error says that an answer's file could not be written. The answer itself is kept as `answer`."""

    def __init__(self, message: str, answer: Answer) -> None:
        super().__init__(message)
        self.answer = answer


class Proposal(Answer):
    """A proposal is an answer that `--write` can save as TOML."""

    written: Path | None = None

    def write(self, path: str | PathLike[str], force: bool = False) -> None:
        raise NotImplementedError

    def saved(self, path: str | PathLike[str] | None, force: bool) -> Self:
        """Returns the answer, after writing it if a file was named."""
        try:
            if path is not None:
                self.write(path, force)
        except InputError as mistake:
            raise Unsaved(str(mistake), self) from None
        return self


def shared_in_words(scenario: Scenario) -> list[str]:
    """Returns a description of each effect and load that every ship has."""
    parts: list[Effect | Shot] = [*overlaid(scenario.edition.effects, scenario.effects)]
    parts += [*scenario.edition.shots, *scenario.shots]
    return [part.name if part.name == part.in_words else f"{part.name}: {part.in_words}" for part in parts]


def provenance(scenario: Scenario, seed: int) -> dict[str, Any]:
    """Returns what the figures depend on: the ruleset, seed, captains, ships' sources, rules, effects and changes."""
    return {
        "ruleset": scenario.edition.name,
        "base": scenario.ruleset,
        "seed": seed,
        "captains": {combatant.name: combatant.captain.name for combatant in scenario.combatants},
        "sources": scenario.sources,
        "rules": scenario.rules.in_play(scenario.ruleset),
        "effects": shared_in_words(scenario),
        "set": scenario.changes.unlisted,
    }
