"""An answer laid out for reading, before it becomes terminal text or a page."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import singledispatch
from typing import Any

from simulator.model.house_rules import UNCLEAR, HouseRules, spelt
from simulator.model.scenario import Scenario
from simulator.model.words import listed
from simulator.runs.answer import shared_in_words
from simulator.runs.replay import Replay


@dataclass
class Table:
    title: str
    header: list[str]
    rows: list[list[str]]
    words: tuple[int, ...] = (0,)  # the columns that hold words, and so stand to the left


@dataclass
class Chart:
    """Drawn only for a page."""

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


@singledispatch
def sheet_of(answer: object) -> Sheet:
    raise TypeError(f"no sheet for {type(answer).__name__}")


def _digits(low: float, high: float, least: int) -> int:
    """Enough decimals to tell the ends of an interval apart."""
    return min(max(least, math.ceil(-math.log10(high - low) + 0.3)), 6) if high - low > 1e-9 else least


def rate(value: float, low: float, high: float) -> str:
    digits = _digits(100 * low, 100 * high, 1)
    return f"{100 * value:.{digits}f}% ({100 * low:.{digits}f} to {100 * high:.{digits}f})"


def amount(value: float, low: float, high: float, digits: int = 1, sign: str = "") -> str:
    if value != value:
        return "n/a"
    if low != low:
        return f"{value:{sign},.{digits}f} (no interval)"
    digits = _digits(low, high, digits) if digits else 0
    return f"{value:{sign},.{digits}f} ({low:{sign},.{digits}f} to {high:{sign},.{digits}f})"


def about(value: float, low: float, high: float) -> str:
    """A mean, with the half-width of its interval."""
    digits = min(_digits(value, high, 1), 3)
    return f"{value:,.{digits}f} ± {max(high - value, value - low):.{digits}f}" if high > low else f"{value:,.5g}"


def estimate(row: Any, name: str) -> tuple[float, float, float]:
    """From a frame's row."""
    return getattr(row, name), getattr(row, f"{name}_low"), getattr(row, f"{name}_high")


def rules_lines(scenario: Scenario) -> list[str]:
    """A figure that a text states is shown only where it is changed."""
    ruleset, rules, plain = scenario.ruleset, scenario.rules, HouseRules.under(scenario.ruleset)
    values = {name: f"{name}={spelt(value)}" for name, value in rules.in_play(ruleset).items()}
    changed = ", ".join(value for name, value in values.items() if getattr(rules, name) != getattr(plain, name))
    usual = ", ".join(
        values[name] for name in UNCLEAR if name in values and getattr(rules, name) == getattr(plain, name)
    )
    under = f"{scenario.edition.name}, which is based on {ruleset}" if scenario.amended else ruleset
    return [
        f"House rules under {under}: {f'{changed}. By default' if changed else 'the defaults'}: {usual}.",
        *(f"Every ship has {words}." for words in shared_in_words(scenario)),
    ]


def captains_line(captains: Iterable[tuple[str, str]]) -> str:
    """From pairs of a ship's name and its captain's."""
    ships: dict[str, list[str]] = {}
    for ship, captain in captains:
        ships.setdefault(captain, []).append(ship)
    named = [f"{captain} for {', '.join(names)}" for captain, names in ships.items()]
    return f"Captains: {'; '.join(named) if len(ships) > 1 else f'{next(iter(ships))} for all'}."


def sources_line(sources: Mapping[str, str]) -> str:
    """From each ship's name and where it came from."""
    ships: dict[str, list[str]] = {}
    for ship, source in sources.items():
        ships.setdefault(source, []).append(ship)
    named = [f"{listed(names)} from {source}" for source, names in ships.items()]
    return f"Ships: {'; '.join(named) if len(ships) > 1 else f'from {next(iter(ships))}'}."


def ships_lines(scenario: Scenario) -> list[str]:
    changes = [f"{address}={value}" for address, value in scenario.changes.unlisted.items()]
    return [sources_line(scenario.sources), *[f"Changed: {', '.join(changes)}."] * bool(changes)]


def behind(seed: int, count: str, *scenarios: Scenario) -> list[str]:
    return [
        f"Seed {seed}. {count}",
        captains_line((combatant.name, combatant.captain.name) for combatant in scenarios[0].combatants),
        *ships_lines(scenarios[0]),
        *(f"Goal for {goal.side}: {goal.in_words(scenarios[0].combatants)}." for goal in scenarios[0].objectives),
        *(line for scenario in scenarios for line in rules_lines(scenario)),
    ]


def match_title(scenario: Scenario) -> str:
    return " against ".join(scenario.sides) if len(scenario.sides) <= 4 else f"{len(scenario.sides)} sides"
