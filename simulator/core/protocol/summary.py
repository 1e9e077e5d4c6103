"""What a captain is told before a fight: the moves on offer and the damage to expect.

The engine fills this in from the rules. Damage and hull are in creature points.
"""

from enum import IntEnum
from typing import Annotated

from simulator.core import limits
from simulator.core.grid import FACINGS, GridTables
from simulator.core.jit.kernels import Many, Record, Small, leaf

MOVES = 9000  # not a power of two, or rows that are read together would evict each other from the cache
STEPS = 64  # room for the longest move with the most turns
END, SLIP = 0, 1  # a move's endings: as it was meant, and when its check fails
AHEAD = 0  # a step is this, or a rotation: -1 to port, 1 to starboard


class MoveEnd(Record):
    """Where a move ends, from each heading at its start."""

    swing: int  # net rotations clockwise, from 0 up to a full circle
    dx: Annotated[Many[Small], 8]
    dy: Annotated[Many[Small], 8]


class Move(Record):
    spaces: int
    turns: int
    slip_turns: int  # how many of them still happen when its check fails
    end: MoveEnd
    slip: MoveEnd
    steps: Annotated[Many[Small], STEPS]


class MoveEnds(Record):
    """Where each move ends, from one heading. Like numbers stand together, for vector instructions."""

    x: Annotated[Many[Small], MOVES]
    y: Annotated[Many[Small], MOVES]
    heading: Annotated[Many[Small], MOVES]


class Battery(Record):
    """Like weapons on one facing."""

    facing: int
    guns: int
    min_range: int
    normal_range: int
    long_range: int
    slow: bool  # to reload
    mean_damage: float  # of its dice
    largest_passenger: int  # the size of person that it can launch


class CrewSkills(Record):
    """How good the hands of one crew slot are at each job. Slot 0 is the captain; the crew entries follow."""

    hands: int
    officer: bool
    independent: bool
    gunnery: float
    helm: float
    rigging: float  # the chance to pass
    lookout: float
    repair: float  # mean hull restored by one action
    hp: int
    energy: int
    swing_feet: int
    size_class: int
    landing: float  # mean hit points lost on landing from a cannon
    attack_count: int
    attacks: Annotated[Many[int], limits.SKILLS]
    technique_count: int
    techniques: Annotated[Many[int], limits.SKILLS]


class AttackSummary(Record):
    """A personal attack."""

    feet: int  # 0 in melee
    limited: bool  # in uses


class SpellKind(IntEnum):
    INFUSE = 0
    BARRIER = 1
    WIND = 2


class Spell(Record):
    """A technique."""

    kind: int
    usable: bool
    cost: int
    rounds: int
    feet: int


class Vessel(Record):
    design: int  # the first combatant with the same stat block
    side: int
    creature: bool
    hull: int
    speed: int
    length: int
    size_class: int
    # Its usual offers, with the wind from heading 0: a bit for each number of spaces, by heading and way.
    usual_spaces: Annotated[Many[int], 8, limits.SPEED + 1]
    rigged_spaces: Annotated[Many[int], 8]  # when the rigger succeeds
    idle_spaces: Annotated[Many[int], limits.SPEED + 1]  # its move with the helm left, by way
    momentum_after: Annotated[Many[int], limits.LONGEST_MOVE + 1]  # by spaces moved
    turn_limit: int
    extra_turn_limit: int
    extra_turn_chance: float  # the chance of the lucky limit
    holds: Annotated[Many[float], 3, limits.MOST_TURNS + 1]  # that a move does not slip, by edge + 1 and turns
    grounding: Annotated[Many[float], 6]  # its damage from an obstacle of each size
    stopped_from: int  # the smallest size of obstacle that ends its move
    gunners: int  # hands left for the weapons while one steers
    longest_range: int
    battery_count: int
    batteries: Annotated[Many[Battery], limits.WEAPONS]
    hands: int
    hit_points: int  # of all hands
    slot_count: int
    crew_skills: Annotated[Many[CrewSkills], limits.CREW_SLOTS]
    blows: Annotated[Many[AttackSummary], limits.SHIP_SKILLS]
    spells: Annotated[Many[Spell], limits.SHIP_SKILLS]


class Shot(Record):
    """Mean damage at normal and at long range, plain and with advantage."""

    near: float
    far: float
    near_helped: float
    far_helped: float


class Harm(Record):
    """Mean damage from one use of a personal attack or a technique. For a barrier, what it saves of a volley."""

    to_hull: float
    to_people: float


class Matchup(Record):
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
    damage_by_range: Annotated[Many[float], FACINGS, limits.RANGE + 1]  # a turn's damage by facing and distance
    shots: Annotated[Many[Shot], limits.WEAPONS]  # by battery
    blows: Annotated[Many[Harm], limits.SHIP_SKILLS]
    spells: Annotated[Many[Harm], limits.SHIP_SKILLS]


class RulesSummary(Record):
    grid: GridTables
    # Poses that differ by a rotation of the whole sea play alike. `frame` gives the rotation that brings a
    # wind and an enemy's heading to a standard one, of `postures` many, and `spin` applies it to (dx, dy).
    frame: Annotated[Many[int], 8, 8]
    spin: Annotated[Many[int], 8, 4]
    postures: int
    has_wind: bool
    reshuffled: bool  # whether the order of turns changes from round to round
    pivots: bool  # whether a ship may turn without moving
    ram_run: int
    # The jobs that exist.
    stations: bool  # lookout, rigger, winch, Help, Raise Morale and Push the Crew
    officers: bool  # Brace and Full Speed Ahead
    readying: bool
    carpenter_limit: int
    wall: Annotated[Many[float], limits.RANGE + 1]  # mean hit points lost by a person launched so far
    surge: float  # mean spaces a turn from Full Speed Ahead
    # Moves of one length stand together, the fewest turns first.
    first_move: Annotated[Many[int], limits.LONGEST_MOVE + 1]
    moves_end: Annotated[Many[int], limits.LONGEST_MOVE + 1, limits.MOST_TURNS + 1]  # by spaces and turn limit
    move_count: int
    moves: Annotated[Many[Move], MOVES]
    move_ends: Annotated[Many[MoveEnds], 2, 8]  # by ending and heading
    combatants: int
    vessels: Annotated[Many[Vessel], limits.COMBATANTS]
    matchups: Annotated[Many[Matchup], limits.COMBATANTS, limits.COMBATANTS]  # by design


@leaf
def turns_in(move: Move, outcome: int) -> int:
    return move.slip_turns if outcome == SLIP else move.turns


@leaf
def between(summary: RulesSummary, me: int, other: int) -> Matchup:
    return summary.matchups[summary.vessels[me].design, summary.vessels[other].design]


@leaf
def spun(summary: RulesSummary, turn: int, dx: int, dy: int) -> tuple[int, int]:
    """An offset, after the sea is rotated back by `turn` headings."""
    spin = summary.spin
    return spin[turn, 0] * dx + spin[turn, 1] * dy, spin[turn, 2] * dx + spin[turn, 3] * dy
