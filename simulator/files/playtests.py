"""Reads a table's own results: a CSV file with a row for each fight that was played."""

import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from simulator.common.mistakes import InputError, hint
from simulator.files.imports.delimited import SEPARATORS, rows_in
from simulator.files.links import file_named
from simulator.files.reading import read_text
from simulator.model.scenario import Scenario
from strategies.doctrine import share_in

COLUMNS = ("fight", "winner", "rounds", "hull_left")
DRAW, DRAWN = -1, ("draw", "drawn", "tie", "none", "nobody")
MOST_ROWS = 5000


class Playtest(NamedTuple):
    fight: str  # the scenario's file, as it is written
    scenario: Scenario
    winner: int  # a side's number, or DRAW
    rounds: int | None
    hull_left: float | None  # the share of the winning side's hull


def read_playtests(path: Path, load: Callable[[Path], Scenario]) -> tuple[list[Playtest], list[str]]:
    """Returns the fights, each with its scenario as `load` reads it, and the headings of the columns passed over."""
    text, load = read_text(path), cache(load)
    tables = (list(enumerate(rows_in(text, separator), 1)) for separator in SEPARATORS)
    headers = ((rows, at) for rows in tables for at, (_, row) in enumerate(rows) if {*COLUMNS[:2]} <= {*map(_key, row)})
    rows, at = next(headers, ([], 0))
    if not rows:
        raise InputError(
            f'{path}: expected a row of headings with "fight" and "winner", and perhaps "rounds" and "hull_left".'
        )
    keys, found = list(map(_key, rows[at][1])), []
    if twice := next((key for key in COLUMNS if keys.count(key) > 1), None):
        raise InputError(f'{path}: two columns are headed "{twice}". Delete one.')
    for number, row in rows[at + 1 :]:
        cells = {key: cell.strip() for key, cell in zip(keys, row, strict=False) if key in COLUMNS and cell.strip()}
        try:
            if any(cell.strip() for cell in row[len(keys) :]):
                raise InputError("has more cells than there are headings. Put a cell that holds a comma in quotes.")
            found += [_playtest(cells, path.parent, load)] if cells and list(map(_key, row)) != keys else []
        except InputError as mistake:
            raise InputError(f"{path}: row {number}: {mistake}") from None
    if not 0 < len(found) <= MOST_ROWS:
        raise InputError(f"{path}: expected from 1 to {MOST_ROWS:,} fights under its headings, but has {len(found):,}.")
    return found, [cell.strip() for cell in rows[at][1] if _key(cell) not in ("", *COLUMNS)]


def _key(heading: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", heading.lower()))


def _playtest(cells: dict[str, str], folder: Path, load: Callable[[Path], Scenario]) -> Playtest:
    if missing := next((key for key in COLUMNS[:2] if key not in cells), None):
        raise InputError(
            f'"{missing}" is empty.' + ' For a fight that nobody won, write "draw".' * (missing == "winner")
        )
    file = file_named(folder, cells["fight"])
    scenario = load(file if file.suffix else file.with_suffix(".toml"))
    winner, rounds = _winner(scenario, cells["winner"]), cells.get("rounds")
    if rounds and not (re.fullmatch(r"\d{1,6}([.,]0+)?", rounds) and 0 < _number(rounds) <= scenario.max_rounds):
        raise InputError(f'rounds = "{rounds}": expected a whole number from 1 to max_rounds, {scenario.max_rounds}.')
    hull = _share_left(scenario, winner, cells["hull_left"]) if "hull_left" in cells and winner != DRAW else None
    return Playtest(cells["fight"], scenario, winner, int(_number(rounds)) if rounds else None, hull)


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def _winner(scenario: Scenario, name: str) -> int:
    try:
        return scenario.side_of(name)
    except InputError:
        if name.lower() in DRAWN:
            return DRAW
        raise InputError(
            f'winner = "{name}": is no side of that fight. {hint(name, [*scenario.sides, "draw"])}'
        ) from None


def _share_left(scenario: Scenario, winner: int, text: str) -> float:
    """Returns the share of the winner's hull, from a share or from the points of all her side's ships together."""
    pairs = zip(scenario.combatants, scenario.designs, strict=True)
    designs = [design for combatant, design in pairs if combatant.side == scenario.sides[winner]]
    whole, share = sum(design.hull for design in designs), share_in(text.replace(",", "."))
    is_in_points = re.fullmatch(r"\d{1,9}([.,]\d{1,2})?", text) and len({*map(scenario.point, designs)}) == 1
    left = _number(text) / whole if share is None and is_in_points else share
    if left is None or left > 1:
        raise InputError(
            f'hull_left = "{text}": expected what the winner has left: up to {whole:,}, or a share such as "25%".'
        )
    return float(left)
