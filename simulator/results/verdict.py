"""Puts a run in plain words: its verdict, and what a reader should know before trusting it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from simulator.common.words import listed, percent, plural
from simulator.engine.play.rows import Ruled
from simulator.engine.state.endings import End
from simulator.model.checks.warnings import notes_on_match
from simulator.model.scenario import Scenario
from simulator.results.stalls import Stall, in_words
from simulator.results.statistics import Estimate, quantile_bin, wilson
from simulator.results.tally import Tally

STALLING = 0.25  # the share of undecided fights at which that becomes the verdict
WORTH_A_NOTE = 0.02
DECISIVE = 0.05  # the share of fights above which a ruling that decided them is named
SKILL = 0.1  # the change in a win rate from which skill is said to matter
DRAWN = defaultdict(
    lambda: "no side is left in the fight",
    {
        End.GOAL: "two sides meet their goals at once",
        End.FAILED: "a goal is lost with nobody left to win, as when a prize sinks",
    },
)
EVEN = 0.05  # how far from level a share of the wins may lie in an even fight


def verdict_on(scenario: Scenario, tally: Tally, levels: Mapping[str, Tally]) -> str:
    """Returns a run's verdict. `levels` tallies the same match with its learning captains at each level."""
    if tally.endings[End.STALEMATE]:
        return "Stalemate: no side has any means to hurt another, so every fight is a draw before it begins."
    rates = tally.win_rate_by_dice(slice(None)).value
    order = np.argsort(-rates, kind="stable")
    leader = scenario.sides[order[0]]
    shares = [f"{scenario.sides[side]} {percent(rates[side])}" for side in order[1:4]]
    wins = listed([f"{scenario.does(leader, 'win')} {percent(rates[order[0]])} of fights", *shares])
    skill = _on_levels(scenario, int(order[0]), levels) if levels and tally.wins.any() else ""
    if tally.undecided >= STALLING * tally.n:
        how = "; ".join(
            words for fights, words, *_ in _undecided_kinds(scenario, tally)[:2] if fights >= tally.undecided / 5
        )
        how = how or _undecided_kinds(scenario, tally)[0][1]
        return f"Fights stall: {how}. {wins if tally.wins.any() else 'Nobody ever wins'}.{skill}"
    if not tally.wins.any():
        return f"Nobody wins: {DRAWN[End(int(tally.drawn.argmax()))]}."
    share, level = share_of_wins(tally), scenario.even_share
    if max((share.high - level).max(), (level - share.low).max()) <= EVEN:
        opening = "An even fight"
    elif share.low[order[0]] <= share.high[order[1]]:
        opening = "Too close to call"
    elif share.value[order[0]] <= level + EVEN:
        opening = f"Nearly even, with an edge to {leader}"
    else:
        opening = f"{scenario.does(leader, 'be')} the {'clear ' if share.value[order[0]] >= 0.7 else ''}favourite"
        is_skilled = any(c.captain.learns for c in scenario.combatants if c.side == leader)
        if levels and is_skilled and _is_behind(levels["novice"], int(order[0])):
            opening += " if well sailed"
    rounds = int(quantile_bin(tally.rounds, 0.5))
    median = f"by round {rounds}" if scenario.round > 1 else f"within {plural(rounds, 'round')}"
    return f"{opening}: {wins}.{_on_draws(tally)}{skill} Half are over {median}."


def _on_draws(tally: Tally) -> str:
    """Returns a sentence on the draws that goals bring about, or "" if they are rare."""
    ending = max((End.GOAL, End.FAILED), key=lambda ending: tally.drawn[ending])
    share = tally.drawn[ending] / tally.n
    return f" In {percent(share)} {DRAWN[ending]}." if share >= EVEN else ""


def share_of_wins(tally: Tally, sides: Any = slice(None)) -> Estimate:
    """Returns each of these sides' share of the fights that they win between them."""
    return tally.estimate(lambda own: wilson(own.adjusted.wins[sides], own.adjusted.wins[sides].sum()), 1)


def _is_behind(tally: Tally, side: int) -> bool:
    return bool((share := share_of_wins(tally)).high[side] < share.low.max())


def _on_levels(scenario: Scenario, side: int, levels: Mapping[str, Tally]) -> str:
    """Returns a sentence on one side's win rate at each level. It says that skill matters if they clearly differ."""
    novice, veteran, best = (tally.win_rate(side) for tally in levels.values())
    is_apart = novice.low > best.high or best.low > novice.high
    opening = "Skill matters" if is_apart and abs(novice.value - best.value) >= SKILL else "By skill"
    learners = list(dict.fromkeys(c.side for c in scenario.combatants if c.captain.learns))
    whose = "" if all(c.captain.learns for c in scenario.combatants) else f" for {listed(learners)}"
    return (
        f" {opening}: {scenario.does(scenario.sides[side], 'win')} {percent(novice.value)} with novice "
        f"captains{whose}, {percent(veteran.value)} with veterans and {percent(best.value)} with the best."
    )


def _undecided_kinds(scenario: Scenario, tally: Tally) -> list[tuple[int, str, str, int]]:
    """Returns (count, words, remedy, example engagement) for each kind of undecided fight, the commonest first."""
    escapes = f"end in an escape, with the sides more than {scenario.escape_beyond} spaces apart"
    kinds = [(tally.endings[End.ESCAPED], escapes, tally.first_of_ending[End.ESCAPED], "")]
    for cause in map(Stall, np.flatnonzero(tally.stalls).tolist()):
        why = in_words(scenario, cause, tally.stall_sums[cause], tally.stalls[cause])
        remedy = (
            " The house rule carpenter_limit caps the carpenters."
            if cause == Stall.REPAIRS and scenario.rules.carpenter_limit is None
            else ""
        )
        words = f"are still undecided after {plural(scenario.max_rounds, 'round')}, because {why}"
        kinds.append((tally.stalls[cause], words, tally.first_of_stall[cause], remedy))
    return [
        (int(fights), f"{percent(fights / tally.n)} {words}", remedy, int(example))
        for fights, words, example, remedy in sorted(kinds, key=lambda kind: -kind[0])
        if fights
    ]


def notes_on(scenario: Scenario, tally: Tally, seed: int) -> list[str]:
    notes = notes_on_match(scenario)
    # Captains who adapted from another match would fight otherwise in a replay of this one.
    can_replay = scenario.studied_from in (None, scenario.learned_from(None))
    for position, (fights, words, remedy, example) in enumerate(_undecided_kinds(scenario, tally)):
        if (tally.undecided if position == 0 else fights) >= WORTH_A_NOTE * tally.n:
            advice = f" To read one, replay engagement {example} of seed {seed}." * can_replay
            notes.append(f"Fights stall: {words}.{remedy}{advice}")
    return notes + notes_on_rulings(scenario, [tally])


def notes_on_rulings(scenario: Scenario, tallies: Sequence[Tally]) -> list[str]:
    """Returns a note on each ruling of ours that decided many fights, and on any crash under station (S11)."""
    shares = np.sum([tally.ruled for tally in tallies], axis=0) / sum(tally.n for tally in tallies)
    is_station, notes = scenario.ruleset == "station", []
    decided = {way: f"{percent(shares[way])} of these fights" for way in Ruled if shares[way] > DECISIVE}
    if is_station and shares[Ruled.CRASH]:
        share = shares[Ruled.CRASH_DAMAGE] or shares[Ruled.CRASH]
        did = "did damage in" if shares[Ruled.CRASH_DAMAGE] else "happened, without damage, in"
        won = f" It decided {fights}." if (fights := decided.get(Ruled.WON_BY_RAMMING)) else ""
        notes.append(
            f"Ramming, which the station rules do not have, {did} {percent(share)} of these fights.{won}"
            + " The house rule ramming = false plays without it." * bool(won)
        )
    elif fights := decided.get(Ruled.WON_BY_RAMMING):
        notes.append(
            f"Ramming decided {fights}. The momentum rules do not say that a rammed ship is hurt: that is our ruling, "
            "and the house rule struck_ship = unharmed plays without it."
        )
    if fights := decided.get(Ruled.WON_BY_BOARDING):
        ours = (
            "which the station rules do not have" if is_station else "with our ruling that a beaten crew loses its ship"
        )
        notes.append(f"Boarding, {ours}, decided {fights}. The house rule boarding = false plays without it.")
    if fights := decided.get(Ruled.WON_BY_SHOOTING_CREW):
        notes.append(
            f"In {fights} a crew was shot down from another deck. That it can be, and that its ship is then taken, "
            "are our rulings. The house rule deck_gap sets how far off the next deck is."
        )
    return notes
