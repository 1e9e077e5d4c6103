"""What a captain expects one combatant to do to another."""

from typing import Annotated

from simulator.core import limits
from simulator.core.grid import FACINGS
from simulator.core.jit.records import Constant, Many


class Shot(Constant):
    """Mean damage at normal and at long range, plain and with advantage."""

    near: float
    far: float
    near_helped: float
    far_helped: float


class Harm(Constant):
    """Mean damage from one use of a personal attack or a technique. For a barrier, what it saves of a volley."""

    to_hull: float
    to_people: float


class Matchup(Constant):
    """What one combatant can do to another."""

    volley: float  # a turn's damage with all its gunners at their best weapons
    idle_volley: float  # with the helmsman at one too
    broadside: float  # the most of it that can bear at once
    volley_guns: int  # how many guns that takes
    cover: float  # how much of a volley one point of AC saves
    ram: float  # the other's damage when struck after a run
    crash: float  # its own damage from that
    stopped: bool  # whether striking the other ends its move
    melee: float  # mean damage from one of its hands to one of the other's
    normal_range: Annotated[Many[int], FACINGS]  # the longest of each facing
    damage_by_range: Annotated[Many[float], FACINGS, limits.RANGE + 1]  # a turn's damage by facing and distance
    shots: Annotated[Many[Shot], limits.WEAPONS]  # by battery
    blows: Annotated[Many[Harm], limits.SHIP_SKILLS]
    spells: Annotated[Many[Harm], limits.SHIP_SKILLS]
