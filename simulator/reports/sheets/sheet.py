"""Defines the sheet: an answer laid out for reading, before it becomes terminal text or a page."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import singledispatch
from typing import Any

from simulator.runs.replay import Replay

SCORE = "A score is the share of fights won, with a draw counted as half a win: 0.5 is even between two sides."


class Detail(str):
    """A detail is a line under an answer that is shown only with --details, or in a folded part of a page."""


class Hint(str):
    """A hint is a note on what to type next. The workbench leaves it out, since it has a button for that."""

    is_hint = True


@dataclass
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    words: tuple[int, ...] = (0,)  # the columns that hold words, and so are aligned left
    is_detail: bool = False  # if so, it is shown only with --details, or folded on a page


@dataclass
class Chart:
    """A chart says how to draw one figure. It is drawn only for a page."""

    title: str
    draw: Callable[[Any], object]  # on the axes that it is given
    height: float = 3.2  # inches
    polar: bool = False


@dataclass
class Sheet:
    title: str
    verdict: str = ""
    tables: list[Table] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    behind: list[str] = field(default_factory=list)  # the seed, captains and house rules
    charts: list[Chart] = field(default_factory=list)
    text: str = ""  # shown as it is
    fights: Callable[[], dict[str, Replay]] = dict  # to watch on a page, by title
    costly: Callable[[], list[Table]] = list  # that take further fights, and so come only on a page or with details
    to_paste: list[str] = field(default_factory=list)
    key: Sequence[str] = ()  # the sides, for a page to show with their colours

    def tables_shown(self, details: bool) -> list[Table]:
        return [table for table in self.tables if details or not table.is_detail]

    def lines_shown(self, details: bool) -> list[str]:
        return [line for line in self.behind if details or not isinstance(line, Detail)]

    @property
    def has_details(self) -> bool:
        return any(table.is_detail for table in self.tables) or any(isinstance(line, Detail) for line in self.behind)

    @property
    def terms(self) -> list[str]:
        """Returns the definitions of the terms that the sheet uses."""
        said = [self.verdict, *self.notes, *(words for table in self.tables for words in (table.title, *table.header))]
        return [SCORE] * any("score" in words.lower() for words in said)


@singledispatch
def sheet_of(answer: object) -> Sheet:
    raise TypeError(f"no sheet for {type(answer).__name__}")
