"""Says what a fight was worth to each combatant. A draw is worth no more than a loss."""

import numpy as np
from numpy.typing import NDArray

from simulator.engine.arena import Batch
from simulator.engine.play.rows import LUCK_PARTS, Fate, Outcome
from simulator.engine.state.endings import End
from simulator.model.scenario import Scenario

HASTE = 0.05  # of a win, lost by taking all the rounds over it
CONSOLATION = 0.05  # for a side that does not win, times the share of the enemy's hull that is gone
NARROWEST_WIN = 1.5  # as a margin, where the narrowest loss is 1

Floats = NDArray[np.float64]  # by fight and combatant


def rewards_of(match: Scenario, batch: Batch) -> Floats:
    """Returns about 1 for a win and 0 otherwise. Small terms keep a sure or hopeless side fighting."""
    won, lateness = _won(match, batch), _lateness(match, batch)
    return np.where(won, 1 - HASTE * lateness, CONSOLATION * _comfort(match, batch))


def rewards_less_luck(match: Scenario, batch: Batch) -> Floats:
    """Returns the rewards less the mean of what the two sides' captains took the dice to be worth."""
    luck = batch.outcomes[:, Outcome.LUCK, None] / LUCK_PARTS / 2
    return rewards_of(match, batch) - (1 - 2 * sides_of(match)) * luck


def margins_of(match: Scenario, batch: Batch) -> Floats:
    """Returns how clearly each won, or how narrowly it lost. A few fights tell more by that than by their winners."""
    return np.where(_won(match, batch), NARROWEST_WIN + _hull_left(match, batch, True), _comfort(match, batch))


def sides_of(match: Scenario) -> NDArray[np.int64]:
    return np.array([match.sides.index(combatant.side) for combatant in match.combatants])


def _won(match: Scenario, batch: Batch) -> NDArray[np.bool_]:
    return np.equal(batch.outcomes[:, Outcome.WINNER, None], sides_of(match))


def _lateness(match: Scenario, batch: Batch) -> Floats:
    return batch.outcomes[:, Outcome.ROUNDS, None] / match.max_rounds


def _hull_left(match: Scenario, batch: Batch, of_friends: bool) -> Floats:
    """Returns the share of hull that each combatant's side has left, or else that its enemies have."""
    sides, whole = sides_of(match), np.array([design.hull * match.point(design) for design in match.designs])
    counted = (sides[:, None] == sides) == of_friends
    return batch.fates[:, :, Fate.HULL] @ counted / (whole @ counted)


def _comfort(match: Scenario, batch: Batch) -> Floats:
    """Returns how near each came to winning, from 0 to 1."""
    # Sunk hull is no comfort to a side that had to last, or that lost a prize by sinking it.
    lasts = [any(goal.kind == "survive" and goal.side == c.side for goal in match.objectives) for c in match.combatants]
    spoiled = (batch.outcomes[:, Outcome.ENDING] == End.FAILED) & (batch.outcomes[:, Outcome.WINNER] < 0)
    return np.where(lasts, _lateness(match, batch), 1 - _hull_left(match, batch, False)) * ~spoiled[:, None]
