"""Defines what the captains work out before a batch. It depends on the scenario alone, and workers share it."""

from enum import IntEnum
from typing import Annotated

from simulator.core import limits
from simulator.core.conditions import ASPECTS, UPWIND, WINDWARD
from simulator.core.grid import FACINGS, aspect_from, steps, windward_to
from simulator.core.jit.kernels import leaf
from simulator.core.jit.records import Constant, Many, Single, Sized, Small
from simulator.core.protocol.summary import RulesSummary
from strategies.network import SLOPES, Network
from strategies.planning.matchup import LoadPlan, Matchup, ShotOdds

TABLE_ROOM = 1 << 25
ROUTE_ROOM = 1 << 24
LOAD_ROOM, SHOT_ODDS_ROOM, VANTAGE_ROOM = 1 << 15, 1 << 18, 1 << 22  # past these, effects are taken as on average
INVERSE_TEMPERATURE = 3.0  # a trained policy's inverse temperature. Some chance is left, which breaks a deadlock
KEYED = 32  # poses are numbered while both parts of the offset are less than this
POSES = (4 * KEYED * 8) ** 2


class Manner(IntEnum):
    PLAN = 0
    RANDOM = 1
    HOLD = 2


class Sign(IntEnum):
    """Lists what can end a phase, in the order of `doctrine.SIGNS`."""

    THEIR_HULL = 0
    OUR_HULL = 1
    ROUND = 2
    WITHIN = 3


class Layer(IntEnum):
    """Lists a table's layers. Where the order of turns never changes, a table has only the first."""

    ENEMY_NEXT = 0  # the worth of a pose when the enemy is still to move
    NEW_ROUND = 1  # and when initiative decides who moves next
    LEAD = 2  # what moving first is worth


class ValueTable(Constant):
    """Says where to read the worth of a pose: by layer, the enemy's heading and momentum, ours, and the offset."""

    start: int
    radius: int
    momenta: int
    their_momenta: int
    momentum_after: Annotated[Many[int], limits.LONGEST_MOVE + 1]  # by spaces moved
    their_momentum: Annotated[Many[int], limits.SPEED + 1]  # by momentum
    slope: float  # worth lost for each space beyond the radius


class Plan(Constant):
    """A plan holds the weights of one stance against one enemy. Worth is counted in the captain's own volleys."""

    number: int  # equal for plans that choose the same moves
    pairing: int  # equal for plans between the same two designs
    has_table: bool  # a creature's may not
    table: int
    dealt_rate: float  # the worth of a point of the enemy's hull
    hull_rate: float  # and of our own
    people_rate: float  # and of a hit point of its crew
    gunner_share: float  # turns what a broadside is worth into what one of its shots is
    gunnery: float
    caution: float
    ramming: float
    aversion: float  # the cost of any crash, besides its damage
    repairs: float
    boarding: float
    boarding_odds: float
    may_board: bool  # whether it has nearly the odds against a whole crew
    seeks_boarding: bool
    range: int
    pressing_range: int
    flees: bool  # or makes for a zone
    haste: float  # the cost of each turn that it still needs to reach one


class Route(Constant):
    """A route says where to read the way to a zone, for a rectangle of the map."""

    left: int
    bottom: int
    width: int
    height: int
    steps: int  # where the steps to go begin, by (y, x)
    turns: int  # and the turns to go, by (wind, heading, momentum, y, x)
    winds: int
    momenta: int


class Rank(Constant):
    """A rank lists crew slots, with the best at some job first."""

    count: int
    slots: Annotated[Many[int], limits.CREW_SLOTS]


class CaptainPlan(Constant):
    """Holds what is fixed before a batch about one combatant's captain and crew."""

    manner: int
    learns: bool  # whether a policy sets its phase and levers
    stances: int  # a bit for each phase that its ship has a use for
    fleeing: int  # and for those of them in which it runs
    levers: int  # likewise, of `Lever`
    slips: float  # see `Level`
    luck_units: Annotated[Many[float], SLOPES]
    first_enemy: int
    banned: int  # a bit for each `Job` that its doctrine goes without
    patience: int
    phases: int  # with any `Extra`
    own_phases: int
    first_choice: int  # the stance that a learner starts from
    lies_low: bool  # whether it runs, where it has only to last
    signs: Annotated[Many[int], limits.PHASES]
    marks: Annotated[Many[float], limits.PHASES]
    usual_repair: float  # the mean of its working hands
    weighs_effects: bool  # against any enemy
    may_burn: bool
    has_archers: bool  # any ship's hand with a ranged attack
    has_independents: bool
    has_posts: bool  # fixed stations
    has_specialists: bool  # archers, healers, or casters of boons or techniques
    has_healers: bool
    has_boons: bool
    has_casters: bool  # of techniques, on the ship's turn
    gunners: Rank
    helmsmen: Rank
    riggers: Rank
    lookouts: Rank
    carpenters: Rank
    officers: Rank
    spares: Rank  # the least missed first


class Policy(Constant):
    """A policy is the networks by which a learning captain chooses, with their settings."""

    networks: Annotated[Many[Network], limits.PANEL]
    members: int  # of the panel, who take the engagements in turn with a network each
    inverse_temperature: float  # multiplies the logits
    learning: bool  # whether it records samples for training
    leaning_share: float  # of fights in which it leans to one stance


class PoseNumbers(Constant):
    """Holds the terms for x, y and heading whose sum numbers a pose of two ships. Poses that play alike are equal."""

    per_x: int
    per_y: int
    by_heading: Annotated[Many[int], 8]


class Plans(Constant):
    pose_numbers: Annotated[Many[PoseNumbers], 8, 8]  # by wind and the enemy's heading
    sides: int
    has_learners: bool
    cache_bits: int  # of the number of a slot in the cache of moves
    has_encounter: bool  # a goal, a target, or a ship that arrives, surrenders or runs
    summary: RulesSummary
    matchups: Annotated[Sized[Matchup], limits.COMBATANTS]  # by design
    captain_plans: Sized[CaptainPlan]
    policies: Sized[Policy]
    plans: Annotated[Sized[Plan], limits.COMBATANTS, limits.STANCES]
    tables: Annotated[Many[ValueTable], limits.COMBATANTS * limits.STANCES]
    routes: Annotated[Many[Route], limits.COMBATANTS, limits.GOALS]
    in_a_reef: Annotated[Many[Small], limits.OBSTACLES]  # 1 for each rock with others close by
    # By combatant, prize and battery; see `ExactOdds.sinking_risks`.
    sinking_risks: Annotated[Sized[Single], limits.COMBATANTS, limits.WEAPONS]
    values: Sized[Single]
    route_values: Sized[Single]
    loads: Sized[LoadPlan]
    shot_odds: Sized[ShotOdds]
    vantages: Sized[Single]


@leaf
def between(plans: Plans, me: int, other: int) -> Matchup:
    return plans.matchups[plans.summary.vessels[me].design, plans.summary.vessels[other].design]


@leaf
def vantage_of(signs: int) -> int:
    """Returns the number of a vantage, from the aspect and the windward sign."""
    return 3 * ((signs & ASPECTS) >> 1) + (signs & WINDWARD) // UPWIND


@leaf
def damage_from(plans: Plans, matchup: Matchup, wind: int, heading: int, dx: int, dy: int, facing: int) -> float:
    """Returns one facing's damage a turn to a ship at (dx, dy) on this heading, which must be within longest range."""
    grid, distance = plans.summary.grid, steps(plans.summary.grid, dx, dy)
    if not matchup.positional:
        return matchup.damage_by_range[facing, distance]
    vantage = vantage_of(aspect_from(grid, heading, -dx, -dy) | windward_to(grid, wind, dx, dy))
    return float(plans.vantages[matchup.first_vantage + (vantage * FACINGS + facing) * matchup.distances + distance])
