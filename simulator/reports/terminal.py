"""Prints an answer as terminal text, and loads the page templates. What users wrote is never read as markup."""

import io
import sys
from dataclasses import replace
from functools import cache
from typing import IO

from jinja2 import Environment, PackageLoader
from rich import box
from rich.console import Console
from rich.table import Table as Grid
from rich.text import Text

from simulator.reports.discovery import import_all
from simulator.reports.sheets.sheet import Sheet, Table, sheet_of

PIPED_WIDTH = 140

import_all("sheets")


def print_answer(answer: object, file: IO[str] | None = None, details: bool = False) -> None:
    file = file or sys.stdout
    width = None if file.isatty() else PIPED_WIDTH
    console = Console(file=file, width=width, markup=False, emoji=False, highlight=False, force_jupyter=False)
    sheet = sheet_of(answer)
    _print_sheet(replace(sheet, tables=[*sheet.tables, *(sheet.costly() if details else ())]), console, details)


def as_text(answer: object, details: bool) -> str:
    text = io.StringIO()
    print_answer(answer, text, details)
    return text.getvalue().rstrip()


def _print_sheet(sheet: Sheet, console: Console, details: bool) -> None:
    if sheet.verdict:
        console.print(Text(sheet.verdict, "bold"), soft_wrap=True, end="\n\n")
    if sheet.to_paste:
        console.print(
            "To paste into a command, or into the file:", *sheet.to_paste, sep="\n  ", end="\n\n", soft_wrap=True
        )
    if sheet.text:
        console.file.write(sheet.text.removesuffix("\n") + "\n" * (1 + bool(sheet.tables)))
    for table in sheet.tables_shown(details):
        console.print(Text(table.title, "bold"), soft_wrap=True)
        console.print(_grid(table), end="")
        console.print()
    for note in sheet.notes:
        console.print(f"Note: {note}", soft_wrap=True)
    if sheet.behind and (sheet.notes or sheet.text):
        console.print()
    shown = replace(sheet, tables=sheet.tables_shown(details))
    more = ["For more, add --details."] * (len(shown.tables) < len(sheet.tables))
    for line in [*shown.terms, *sheet.lines_shown(details), *more]:
        console.print(Text(line, "dim"), soft_wrap=True)


def _grid(table: Table) -> Grid:
    grid = Grid(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="", collapse_padding=True)
    for position, heading in enumerate(table.header):
        grid.add_column(Text(heading), justify="left" if position in table.words else "right", overflow="fold")
    for row in table.rows:
        grid.add_row(*map(Text, row))
    return grid


@cache
def templates() -> Environment:
    return Environment(loader=PackageLoader("simulator.reports"), autoescape=True, trim_blocks=True, lstrip_blocks=True)
