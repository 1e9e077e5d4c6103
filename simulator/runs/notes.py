"""A run in plain words: its verdict, and what a reader should know before trusting it."""

from collections.abc import Sequence

import numpy as np

from simulator.engine.batch import Fate
from simulator.engine.state import End
from simulator.model.scenario import Scenario
from simulator.model.ship import RULESET_SCALE
from simulator.model.warnings import warnings_for
from simulator.model.words import listed, percent, plural
from simulator.runs.statistics import quantile, wilson
from simulator.runs.tally import Tally

STALLING = 0.25  # the share of undecided fights at which that becomes the verdict
WORTH_A_NOTE = 0.02
EVEN = 0.05  # how far from level a share of the wins may lie in an even fight


def undecided(tally: Tally) -> int:
    return int(tally.endings[End.ESCAPED :].sum())


def verdict_on(scenario: Scenario, tally: Tally) -> str:
    if tally.endings[End.STALEMATE]:
        return "Stalemate: no side has any means to hurt another, so every fight is a draw before it begins."
    order = np.argsort(-tally.wins, kind="stable")
    leader = scenario.sides[order[0]]
    shares = [f"{scenario.sides[side]} {percent(tally.wins[side] / tally.n)}" for side in order[1:4]]
    wins = listed([f"{leader} wins {percent(tally.wins[order[0]] / tally.n)} of fights", *shares])
    if undecided(tally) >= STALLING * tally.n:
        stalled = f"Fights stall: {percent(undecided(tally) / tally.n)} {_how_undecided(scenario, tally)}"
        return (
            f"{stalled}, because {why_undecided(scenario, tally)}. {wins if tally.wins.any() else 'Nobody ever wins'}."
        )
    share, level = wilson(tally.wins, tally.wins.sum()), 1 / len(scenario.sides)
    if not tally.wins.any():
        return "Nobody wins: the last ships go down together."
    if max((share.high - level).max(), (level - share.low).max()) <= EVEN:
        opening = "An even fight"
    elif share.low[order[0]] <= share.high[order[1]]:
        opening = "Too close to call"
    elif share.value[order[0]] <= level + EVEN:
        opening = f"Nearly even, with an edge to {leader}"
    else:
        opening = f"{leader} is the {'clear ' if share.value[order[0]] >= 0.7 else ''}favourite"
    return f"{opening}: {wins}. Half are over within {plural(int(quantile(tally.rounds, 0.5).value), 'round')}."


def _how_undecided(scenario: Scenario, tally: Tally) -> str:
    if tally.endings[End.ESCAPED] > tally.endings[End.ROUND_LIMIT]:
        return f"end undecided, mostly with the sides more than {scenario.escape_distance} spaces apart"
    return f"are still undecided after {plural(scenario.max_rounds, 'round')}"


def why_undecided(scenario: Scenario, tally: Tally) -> str:
    """The likeliest cause, read from the sums of the undecided fights alone."""
    fates, n = tally.undecided_fates, undecided(tally)
    turns, shots, hits, glances, irons = fates[
        :, [Fate.TURNS, Fate.SHOTS, Fate.HITS, Fate.GLANCES, Fate.TURNS_IN_IRONS]
    ].sum(0)
    taken, repaired = fates[:, Fate.DAMAGE_TAKEN], fates[:, Fate.REPAIRED]
    full = np.array([design.hull * design.point(scenario.ruleset) for design in scenario.designs])
    crippled = np.array([design.critical_threshold * design.point(scenario.ruleset) for design in scenario.designs])
    if scenario.ruleset == "momentum" and (fates[:, Fate.HULL] / n <= 1.5 * crippled).all():
        return "the ships lie crippled, unable to move or to bring a gun to bear"
    if hits and glances > 0.9 * hits:
        return f"damage thresholds stop {percent(glances / hits)} of the hits"
    if repaired.sum() > 0.6 * taken.sum() > 0:
        mended = [
            f"{combatant.name}'s crew of {design.hands} mends {percent(repaired[ship] / taken[ship])} of her damage"
            for ship, (combatant, design) in enumerate(zip(scenario.combatants, scenario.designs, strict=True))
            if repaired[ship] > 0.5 * taken[ship]
        ]
        return f"repairs keep up with the damage: {listed(mended[:3])}"
    if irons > turns / 2:
        return f"the ships spend {percent(irons / turns)} of their turns in irons"
    if shots < turns / 4:
        return "the ships seldom come within each other's arcs and range" if shots else "no gun ever comes to bear"
    lost = percent((taken - repaired).sum() / n / full.sum())
    return f"damage comes too slowly: by the end the hulls have lost only {lost}"


def notes_on(scenario: Scenario, tally: Tally, seed: int) -> list[str]:
    notes = warnings_for(scenario)
    if undecided(tally) >= WORTH_A_NOTE * tally.n:
        why, example = why_undecided(scenario, tally), tally.first_of_ending[End.ESCAPED :].min()
        remedy = " The house rule carpenter_limit caps the carpenters." if why.startswith("repairs") else ""
        notes.append(
            f"{percent(undecided(tally) / tally.n)} of fights stall: they {_how_undecided(scenario, tally)}, "
            f"because {why}.{remedy} To read one, replay engagement {example} of seed {seed}."
        )
    notes += ramming_note(scenario, [tally])
    if unscaled := list(dict.fromkeys(d.name for d in scenario.designs if d.scale is None and not d.is_creature)):
        points = "ship points, of five hit points each" if RULESET_SCALE[scenario.ruleset] == "ship" else "hit points"
        notes.append(f"With no scale stated, the hull and damage of {listed(unscaled)} are read as {points}.")
    return notes


def ramming_note(scenario: Scenario, tallies: Sequence[Tally]) -> list[str]:
    """S11."""
    n, crashes, damaging = np.sum([(t.n, t.with_crash, t.with_crash_damage) for t in tallies], axis=0)
    if scenario.ruleset != "station" or not crashes:
        return []
    did = (
        f"did damage in {percent(damaging / n)}" if damaging else f"happened, without damage, in {percent(crashes / n)}"
    )
    return [f"Ramming, which the station rules do not have, {did} of these fights."]
