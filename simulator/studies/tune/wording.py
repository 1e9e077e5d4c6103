"""Puts the answer to a brief in plain words, from its frames."""

import math
from collections.abc import Iterator
from typing import Any

import pandas as pd

from simulator.common.words import as_score, listed, percent, plural, possessive
from simulator.studies.tune.conflicts import Loosening
from simulator.studies.tune.problem import Problem

MOST_NAMED = 4


def _some(items: list[str]) -> str:
    is_long = len(items) > MOST_NAMED + 1
    return listed([*items[:MOST_NAMED], f"{len(items) - MOST_NAMED} more"] if is_long else items)


def _quoted(names: Any) -> list[str]:
    return [f'"{name}"' for name in names]


def figure_in_words(figure: str, value: float) -> str:
    if figure in ("draws", "win rate"):
        return percent(value, int(figure == "draws"))
    return as_score(value) if figure == "score" else f"{value:.1f}" if figure == "rounds" else f"{value:g}"


def wanted_in_words(aim: Any) -> str:
    """Returns the range that a row of the aims asks for."""
    if aim.figure == "comparison":
        return ""
    if aim.figure == "draws":
        return f"at most {100 * aim.most:g}%"
    return aim.wanted_difficulty if aim.figure == "win rate" else f"{aim.least:g} to {aim.most:g}"


def _miss(aim: Any) -> str:
    if aim.figure == "comparison":
        return f"{aim.name} does not hold"
    if aim.stalls:
        return f"{aim.name} stalls"
    found = aim.difficulty if aim.figure == "win rate" else figure_in_words(aim.figure, aim.value)
    if aim.figure != "win rate" and found in (figure_in_words(aim.figure, end) for end in (aim.least, aim.most)):
        found = f"just {'under' if aim.value < aim.least else 'over'} {found}"
    return f"{aim.name} {'is' if aim.figure == 'win rate' else 'at'} {found} (wanted: {wanted_in_words(aim)})"


def _misses(aims: pd.DataFrame) -> str:
    return _some([_miss(aim) for aim in aims[~aims.met].itertuples()])


def edits_in_words(edits: pd.DataFrame) -> str:
    """Returns the edits one by one or, of many, their number."""
    if len(edits) > MOST_NAMED:
        return f"{len(edits)} edits to {plural(edits.ship.nunique(), 'ship')}"
    return listed([f"{possessive(e.ship)} {e.words} from {e.before} to {e.after}" for e in edits.itertuples()])


def _all_of(aims: pd.DataFrame) -> str:
    return {1: "the one aim", 2: "both aims"}.get(len(aims), f"all {len(aims)} aims")


def on_a_roster(aims: pd.DataFrame) -> str:
    if aims.met.all():
        return f"The roster meets {_all_of(aims)} of its brief."
    return f"The roster misses {(~aims.met).sum()} of {plural(len(aims), 'aim')}: {_misses(aims)}."


def on_solutions(edits: list[pd.DataFrame], aims: pd.DataFrame) -> str:
    first, others = edits[0], len(edits) - 1
    if first.empty:
        return f"No edit is needed. {on_a_roster(aims)}"
    more = ["", " There is another way.", " There are two other ways."][others]
    if len(first) <= MOST_NAMED:
        return f"Change {edits_in_words(first)}. That meets {_all_of(aims)} of the brief.{more}"
    return f"{edits_in_words(first)} meet {_all_of(aims)} of the brief.{more}"


def on_the_nearest(aims: pd.DataFrame, edits: pd.DataFrame, conflicting: list[list[str]]) -> str:
    fleet = (
        f"The nearest, with {plural(len(edits), 'edit')}," if len(edits) else "The roster as it stands is nearest, and"
    )
    missed = f"{fleet} misses {(~aims.met).sum()} of {plural(len(aims), 'aim')}: {_misses(aims)}."
    alone = _quoted(names[0] for names in conflicting if len(names) == 1)
    clashes = [f"{_some(alone)} {'are' if alone[1:] else 'is'} out of reach within these bounds."] * bool(alone)
    clashes += [f"The aims {listed(_quoted(names))} conflict." for names in conflicting if names[1:]]
    return " ".join(["No fleet that was found meets the brief.", missed, *clashes])


def advice(aims: pd.DataFrame, loosening: Loosening | None) -> list[str]:
    """Returns which bound of `[vary]` to loosen, if one helped in a trial, and how wide the aims would have to be."""
    wider = [_widened(aim) for aim in aims[~aims.met & ~aims.stalls].itertuples()]
    ranges = [f"This fleet would do if the brief allowed {_some(wider)}."] * (not aims.stalls.any())
    if loosening is None:
        return [*ranges, "No looser bound in [vary] was found to help. Another value may, such as speed or range."]
    ways = {"least": "down", "most": "up"}
    deeds = [f"let {dial.words} go {ways[end]} to {figure}" for dial, figure, end in loosening.figures]
    deeds += [f'drop "{name}"' for name in loosening.dropped]
    result = f"missed only {plural(loosening.missed, 'aim')}" if loosening.missed else "met the brief"
    result = "came much nearer" if loosening.missed >= (~aims.met).sum() else result
    return [f"To loosen it, {listed(deeds)}: such a fleet {result} in a trial.", *ranges]


def _widened(aim: Any) -> str:
    if aim.figure in ("comparison", "win rate"):
        return f'"{aim.name}" to {"fail" if aim.figure == "comparison" else f"be {aim.difficulty}"}'
    step, is_over = {"score": 0.01, "rounds": 0.1, "draws": 0.001}[aim.figure], aim.value > aim.most
    end = math.ceil(aim.value_high / step) * step if is_over else math.floor(aim.value_low / step) * step
    end = end if math.isfinite(aim.value_high) else aim.value
    return f'{"up" if is_over else "down"} to {figure_in_words(aim.figure, end)} for "{aim.name}"'


def cautions(aims: pd.DataFrame, variants: list[int]) -> Iterator[str]:
    """Yields notes on what the verdict cannot promise. `variants` numbers the solutions that are of that kind."""
    if aims.is_close.any():
        yield f"Too close to call, since the interval spans a bound: {_some(_quoted(aims.name[aims.is_close]))}."
    if variants:
        yield (
            f"Solution {listed(list(map(str, variants)))} was judged under captains who had adapted to another fleet. "
            "Once it is applied they adapt afresh, so judge it again."
        )


def notes_on_brief(problem: Problem) -> Iterator[str]:
    brief = problem.brief
    if outside := [dial.words for dial in problem.dials if dial.now not in dial.allowed]:
        yield f"These lie outside their bounds, so they have to change: {_some(outside)}."
    played = [match.scenario for match in problem.matches]
    if idle := [
        name for name in brief.roster if name not in brief.ships or not any(brief.sailing(s, name) for s in played)
    ]:
        yield f"{_some(idle)} {'sail' if idle[1:] else 'sails'} in no match of the brief."
    for scenario in dict.fromkeys(each for each in played if each.file):
        for name in {c.ship.name for c in scenario.combatants} & {*brief.roster}:
            if not brief.sailing(scenario, name) and scenario.file:
                yield f"{scenario.file.name} has a {name} of its own, which is played in place of the roster's."
