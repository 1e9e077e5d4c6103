"""Describes how each side fought, in a sentence, from what was counted."""

from collections import defaultdict

import numpy as np

from simulator.common.words import listed, percent, plural
from simulator.core.protocol.orders import Job
from simulator.engine.play.rows import FIRST_JOB, FIRST_PHASE, FIRST_SOURCE, Fate
from simulator.model.numbering import sources_of
from simulator.model.scenario import Scenario
from simulator.results.tally import Tally

NOTABLE = 0.15  # the least share that is mentioned
UPWIND = 0.6
CROSSINGS = (Job.CROSS, Job.SWING, Job.LAUNCH)


def tactics_in(scenario: Scenario, tally: Tally) -> dict[str, str]:
    return {side: _sentence(scenario, tally, side) for side in scenario.sides}


def _sentence(scenario: Scenario, tally: Tally, side: str) -> str:
    ships = [index for index, combatant in enumerate(scenario.combatants) if combatant.side == side]
    sums = tally.fates[ships].sum(axis=0)
    if not sums[Fate.TURNS]:
        return f"{side} never took a turn."
    clauses = [*_place(sums), *_means(scenario, tally, ships)]
    if (crossed := sum(sums[FIRST_JOB + job] for job in CROSSINGS) / tally.n) >= NOTABLE:
        clauses.append(f"sent boarders across {crossed:.1f} times a fight")
    if (doused := sums[FIRST_JOB + Job.DOUSE] / tally.n) >= NOTABLE:
        clauses.append(f"spent {doused:.1f} actions a fight on fires")
    if (mended := sums[Fate.REPAIRED] / max(sums[Fate.DAMAGE_TAKEN], 1)) >= NOTABLE:
        clauses.append(f"mended {percent(mended)} of the damage taken")
    return f"{side} {'; '.join(clauses)}."


def _place(sums: np.ndarray[tuple[int], np.dtype[np.float64]]) -> list[str]:
    """Returns a clause on a side's distance and weather gauge, or none for baseline captains, who choose no quarry."""
    turns = sums[FIRST_PHASE:FIRST_SOURCE].sum()
    if not turns:
        return []
    upwind = ", mostly upwind" if sums[Fate.TURNS_UPWIND] / turns >= UPWIND else ""
    return [f"began a turn {plural(round(sums[Fate.DISTANCE] / turns), 'space')} off on average{upwind}"]


def _means(scenario: Scenario, tally: Tally, ships: list[int]) -> list[str]:
    damage: dict[str, float] = defaultdict(float)
    for ship in ships:
        for column, (kind, source) in enumerate(sources_of(scenario.designs[ship]), FIRST_SOURCE):
            damage[source.lower() if kind in ("ramming", "people", "fire") else source] += tally.fates[ship, column]
    if not (total := sum(damage.values())):
        return ["did no damage to a hull"]
    first, *others = sorted(((dealt / total, name) for name, dealt in damage.items()), reverse=True)
    parts = [f"{percent(first[0])} of the damage by {first[1]}"]
    return [f"did {listed(parts + [f'{percent(share)} by {name}' for share, name in others if share >= NOTABLE])}"]
