"""Puts a comparison in plain words, from its frames."""

from typing import Any

import pandas as pd

from simulator.common.words import as_score, capital, listed, percent
from simulator.model.scenario import Scenario
from simulator.runs.trials import STALLED
from simulator.studies.compare.rule_words import SHIPS

_MEASURES = {"stalls": "Stalls", "comebacks": "Comebacks"}
MOST_NAMED = 3
EVEN = 0.05  # how near to 0.5 a score favours nobody


def _is_clear(row: Any, name: str) -> bool:
    return bool(row[f"{name}_low"] > 0 or row[f"{name}_high"] < 0)


def _are_apart(play: pd.DataFrame, name: str) -> bool:
    return bool(play[f"{name}_low"].max() > play[f"{name}_high"].min())


def on_sides(scenario: Scenario, sides: pd.DataFrame, own: pd.Series, play: pd.DataFrame) -> str:
    """Returns whom each ruleset favours, told by the score of the one side whose row is `own`."""
    first, second = play.ruleset
    if stalls := [
        f"{percent(row.draw_rate)} under {row.ruleset}" for row in play.itertuples() if row.draw_rate >= STALLED
    ]:
        return f"Fights stall, with draws at {listed(stalls)}, so a level score there is no sign of balance."
    scores = scenario.does(own["name"], "score")
    scores += f" {as_score(own[first])} under {first} and {as_score(own[second])} under {second}."
    is_clear = (sides[first].round(2) != sides[second].round(2)) & ((sides.shift_low > 0) | (sides.shift_high < 0))
    moved = sides[is_clear].sort_values("shift", key=abs, ascending=False)
    if moved.empty:
        return f"Neither ruleset clearly favours a side more than the other does: {scores}"
    if len(sides) == 2:
        return f"{_on_two(sides, first, second)}: {scores}"
    clauses = []
    for ruleset, names in (
        (second, list(moved.name[moved["shift"] > 0])),
        (first, list(moved.name[moved["shift"] < 0])),
    ):
        names[MOST_NAMED:] = [f"{len(names) - MOST_NAMED} more"] * (len(names) > MOST_NAMED)
        clauses += [f"{ruleset} is kinder to {listed(names)}"] * bool(names)
    return f"{capital(', and '.join(clauses))}. The largest shift is this: {scores}"


def _on_two(sides: pd.DataFrame, first: str, second: str) -> str:
    own, other = sides.iloc[0], sides.iloc[1]
    favoured = [
        own["name"] if own[name] > 0.5 + EVEN else other["name"] if own[name] < 0.5 - EVEN else None
        for name in (first, second)
    ]
    if favoured[0] == favoured[1] and favoured[0]:
        more = max(first, second, key=lambda name: abs(own[name] - 0.5))
        return f"Both rulesets favour {favoured[0]}, and {more} does so more"
    first_does, second_does = (f"favours {name}" if name else "is about even" for name in favoured)
    return capital(f"{first} {first_does}, and {second} {second_does}") if any(favoured) else "Both are about even"


def on_causes(causes: pd.DataFrame, groups: pd.DataFrame, own: pd.Series) -> str:
    if causes.empty:
        return "For this match the two rulesets are the same."
    if len(causes) == 1:
        return f"The only difference is that {causes.words[0]}."
    clear = groups[(groups.delta_low > 0) | (groups.delta_high < 0)]
    if clear.empty:
        return "No difference clearly moves that score."
    shift, by_ships, sentences = round(own["shift"], 2), round(own.by_ships, 2), []
    if SHIPS in set(groups.name):
        sentences.append(f"Of that {shift:+.2f}, the rules give {shift - by_ships:+.2f} and {SHIPS} {by_ships:+.2f}.")
    # What explains the shift is the largest group that pulls its way, even if a larger one pulls against it.
    is_along = (clear.delta * own["shift"] > 0) | (not _is_clear(own, "shift"))
    for lead, rows in (("The main cause is", clear[is_along]), ("Pulling the other way is", clear[~is_along])):
        if len(rows) and abs((group := rows.iloc[0]).delta) > abs(clear.delta.iloc[0]) / 2:
            members = causes[causes.group == group["name"]]
            cause = members.loc[(members.delta * group.delta).idxmax()]
            delta = (cause if len(groups) == 1 else group).delta
            what = f"that {cause.words} ({delta:+.2f})" if len(groups) == 1 else f"{group['name']} ({delta:+.2f})"
            example = "" if len(groups) == 1 else f": {'above all, ' * (len(members) > 1)}{cause.words}"
            sentences.append(f"{lead} {what}{example}.")
    return " ".join(sentences)


def on_nearest(scenario: Scenario, nearest: dict[str, Any] | None, own: pd.Series, rulesets: list[str]) -> str:
    if nearest is None:
        return ""
    other = next(name for name in rulesets if name != nearest["ruleset"])
    return (
        f"One change brings them nearest: if under {nearest['ruleset']} {nearest['words']}, "
        f"{scenario.does(own['name'], 'score')} {as_score(nearest['score'])} there, "
        f"against {as_score(own[other])} under {other}."
    )


def on_play(play: pd.DataFrame) -> str:
    first, second = play.itertuples()
    words = [
        f"Fights last {first.rounds:.1f} rounds under {first.ruleset} and {second.rounds:.1f} under {second.ruleset}."
    ]
    for name, noun in _MEASURES.items():
        old, new = map(percent, play[name])
        if _are_apart(play, name) and old != new:
            words.append(f"{noun} go from {old} of fights to {new}.")
        elif "worth_picking" in play:
            words.append(f"{noun} do not clearly change.")
    if "worth_picking" in play:
        old, new = play.worth_picking
        clearly = "" if old == new or _are_apart(play, "worth_picking") else ", which may be chance"
        count = f"stay at {new}" if old == new else f"go from {old} to {new}{clearly}"
        words.append(f"The designs worth picking {count}.")
    return " ".join(words)
