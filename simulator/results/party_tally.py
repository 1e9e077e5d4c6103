"""Sums what befalls the player characters, and the time at the table, over a range of engagements."""

from dataclasses import dataclass, fields

import numpy as np

from simulator.core.protocol.orders import Job
from simulator.engine.arena import Batch
from simulator.engine.play.rows import FIRST_USE, Counts, Lot, Outcome
from simulator.engine.state.fight import IDLE, OUT_OF_ACTION, OUT_OF_REACH
from simulator.model.numbering import players_of
from simulator.model.scenario import Scenario

MOST_MINUTES = 10_000
# How a turn is spent. A readied shot that goes off is counted under FIRE, so READY is one that never did.
ACTIVITIES = {
    "helm": (Job.STEER,),
    "guns": (Job.FIRE,),
    "attacks and spells": (Job.STRIKE, Job.STRIKE_HULL, Job.CAST, Job.BOON),
    "healing": (Job.HEAL, Job.STABILISE),
    "lookout": (Job.LOOKOUT,),
    "sails and anchor": (Job.RIG, Job.WINCH, Job.FULL_SPEED),
    "repairs": (Job.REPAIR, Job.DOUSE),
    "helping": (Job.HELP, Job.MORALE, Job.BRACE),
    "changing decks": (Job.CROSS,),
    "down": (OUT_OF_ACTION,),
    "idle": (IDLE, Job.READY),
}


def own_ships(scenario: Scenario) -> list[int]:
    """Returns the numbers of the party's ships that carry players or, with no players, of the first side's."""
    party, manned = scenario.party or scenario.sides[0], {ship for ship, _ in players_of(scenario)}
    return [ship for ship, each in enumerate(scenario.combatants) if each.side == party and ship in (manned or [ship])]


@dataclass
class PartyTally:
    lots: Counts  # by player and `Lot`
    any_lot: Counts  # by `Lot`, the fights in which that happened to any of the party
    ship_lost: int  # the fights in which any of `own_ships` was sunk or taken
    # By player and activity; then the idle turns with no target, and the total. The rest is for their intervals.
    turns: Counts
    turn_squares: Counts
    turn_products: Counts  # each activity's turns times the total
    minutes: Counts  # a histogram

    @classmethod
    def of(cls, batch: Batch, scenario: Scenario) -> "PartyTally":
        lots, uses = batch.people[..., :FIRST_USE].astype(np.int64), batch.people[..., FIRST_USE:]
        parts = [uses[..., list(jobs)].sum(axis=-1, dtype=np.int64) for jobs in ACTIVITIES.values()]
        no_target = uses[..., [OUT_OF_REACH, Job.READY]].sum(axis=-1, dtype=np.int64)
        turns = np.stack([*parts, no_target, sum(parts)], axis=-1)
        party = scenario.party
        in_party = np.array([scenario.combatants[ship].side == party for ship, _ in players_of(scenario)], bool)
        return cls(
            lots=lots.sum(axis=0),
            any_lot=lots[:, in_party].any(axis=1).sum(axis=0) if party else np.zeros(len(Lot), np.int64),
            ship_lost=int((batch.outcomes[:, Outcome.LOST, None] >> own_ships(scenario) & 1).any(axis=1).sum()),
            turns=turns.sum(axis=0),
            turn_squares=(turns * turns).sum(axis=0),
            turn_products=(turns * turns[..., -1:]).sum(axis=0),
            minutes=_minutes(batch, scenario, turns[..., -1].sum(axis=1)) if party else np.zeros(0, np.int64),
        )

    def __add__(self, other: "PartyTally") -> "PartyTally":
        return PartyTally(*(getattr(self, field.name) + getattr(other, field.name) for field in fields(self)))


def _minutes(batch: Batch, scenario: Scenario, player_turns: Counts) -> Counts:
    seconds = scenario.seconds_per_player * player_turns + scenario.seconds_per_roll * batch.outcomes[:, Outcome.ROLLS]
    seconds += scenario.seconds_per_ship * batch.outcomes[:, Outcome.SHIP_TURNS]
    return np.bincount(np.minimum(np.round(seconds / 60), MOST_MINUTES).astype(np.int64), minlength=MOST_MINUTES + 1)
