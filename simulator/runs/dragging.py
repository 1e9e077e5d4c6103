"""Finds out whether skilled captains drag a fight out by repairing, and which house rule ends that."""

import numpy as np

from simulator.common.words import percent
from simulator.engine.play.rows import Fate
from simulator.model.rules.house_rules import spelt
from simulator.model.scenario import Scenario
from simulator.results.tally import Tally
from simulator.runs.foresight.rollouts import cost_of
from simulator.runs.stored_sums import tallies_of
from simulator.runs.workers import Work

LONG = 10  # rounds, on average
MENDED = 0.5  # of a whole hull, in an average fight
TRIED, FEWEST, MOST = 60_000, 100, 2000  # turns for each rule, and its fights
REMEDIES = {"carpenter_limit": 1, "repairs": False}  # the mildest first


def _most_mended(scenario: Scenario, tally: Tally) -> tuple[str, float]:
    """Returns the ship that repairs most for her size, and how many whole hulls that comes to in an average fight."""
    whole = [design.hull * scenario.point(design) for design in scenario.designs]
    shares = tally.fates[:, Fate.REPAIRED] / tally.n / whole
    return scenario.combatants[int(shares.argmax())].name, float(shares.max())


def _drags(scenario: Scenario, tally: Tally) -> bool:
    return tally.mean_rounds.value - scenario.round + 1 >= LONG and _most_mended(scenario, tally)[1] >= MENDED


def _length(tally: Tally) -> str:
    mean, low, high = tally.mean_rounds
    return f"{mean:.1f} rounds on average ({low:.1f} to {high:.1f})"


def finding_on_dragging(scenario: Scenario, seed: int, tally: Tally, jobs: int | None) -> str:
    """Returns the finding, or "" if the fight does not drag. It plays the fight under each remedy until one works."""
    if not _drags(scenario, tally):
        return ""
    (name, mended), longest = _most_mended(scenario, tally), tally.quantiles(lambda own: own.rounds)["p90"].value
    finding = (
        f"Skilled play drags under these rules, since repairs undo the damage: {name} mends {percent(mended)} of a "
        f"whole hull in an average fight. Fights last {_length(tally)}, and one in ten {longest} or more."
    )
    base = scenario.learned_from(scenario.studied_from or scenario)
    count = int(np.clip(TRIED / cost_of(scenario, tally.mean_rounds.value), FEWEST, MOST))
    for rule, value in REMEDIES.items():
        if rule == "carpenter_limit" and scenario.rules.carpenter_limit in (0, 1):
            continue
        variant = base.set({f"rules.{rule}": value})
        (own,) = tallies_of([Work(variant, seed, 0, count)], jobs, "Trying a house rule")
        if not _drags(variant, own) and own.mean_rounds.high < tally.mean_rounds.low:
            leader = int(tally.wins.argmax())
            rate, low, high = own.win_rate(leader)
            wins = (
                f"{scenario.does(scenario.sides[leader], 'win')} {percent(rate)} ({100 * low:.0f} to {100 * high:.0f})"
            )
            return f"{finding} The house rule {rule} = {spelt(value)} ends that: {_length(own)}, and {wins}."
    return f"{finding} No limit on repairs makes it clearly shorter."
