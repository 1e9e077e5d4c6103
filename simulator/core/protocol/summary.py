"""Defines what a captain is told before a fight: the moves on offer, and each ship and crew.

The engine fills this in from the rules. Damage and hull are in creature points.
"""

from enum import IntEnum
from typing import Annotated

from simulator.core import limits
from simulator.core.grid import GridTables
from simulator.core.jit.kernels import leaf
from simulator.core.jit.records import Constant, Many, Sized, Small
from simulator.core.protocol.effects import EffectRow
from simulator.core.protocol.goals import Goal
from simulator.core.protocol.orders import Job

MOVES = 9000  # not a power of two, or rows that are read together would evict each other from the cache
STEPS = 64  # room for the longest move with the most turns
END, SLIP = 0, 1  # a move's outcomes: as it was meant, and when its turning check fails
AHEAD = 0  # a step is this, or a rotation: -1 to port, 1 to starboard


class MoveEnd(Constant):
    """Holds where a move ends, from each heading at its start."""

    swing: int  # net rotations clockwise, from 0 up to a full circle
    dx: Annotated[Many[Small], 8]
    dy: Annotated[Many[Small], 8]


class Move(Constant):
    spaces: int
    turns: int
    slip_turns: int  # how many of them still happen when its check fails
    end: MoveEnd
    slip: MoveEnd
    steps: Annotated[Many[Small], STEPS]


class MoveEnds(Constant):
    """Holds where each move ends, from one heading. Each field is an array of its own, for vector instructions."""

    x: Annotated[Many[Small], MOVES]
    y: Annotated[Many[Small], MOVES]
    heading: Annotated[Many[Small], MOVES]


class Battery(Constant):
    """A battery is a group of like weapons on one facing, with one load."""

    mount: int  # the battery whose guns these are: itself, with its own load
    effects: int  # a bit for each of its ship's effects that is on its shots
    damage_sign: int
    facing: int
    guns: int
    min_range: int
    normal_range: int
    long_range: int
    reload: int
    weapon: int  # its place among the stat block's loads
    mean_damage: float  # of its dice
    largest_passenger: int  # the size of person that it can launch


class CrewSkills(Constant):
    """Holds how good the hands of one crew slot are at each job. Slot 0 is the captain; the crew entries follow."""

    hands: int
    officer: bool
    independent: bool
    player: bool
    post: int  # the `Job` of its fixed station, or NOBODY
    attack_bonus: int  # at a weapon that states none
    gunner_damage: float  # the mean of what it adds to a hit
    helm: float
    rigging: float  # the chance to pass
    perception: int
    initiative: int
    repair: float  # mean hull restored by one action
    dousing: float  # the chance to put a fire out
    hp: int
    energy: int
    swing_feet: int
    crossing: float  # the chance to get to a deck that is in reach
    medicine: float  # the chance to make one who is dying stable
    size_class: int
    landing: float  # mean hit points lost on landing from a cannon
    heal_count: int
    heals: Annotated[Many[float], limits.SKILLS]  # the mean of each
    own_heals: int  # a bit for each that heals only the healer
    boon_count: int
    boons: Annotated[Many[float], limits.SKILLS]  # what each adds in all, in shots
    once_a_turn: float  # the mean of those dice
    attack_rolls: int  # in one action
    attack_count: int
    attacks: Annotated[Many[int], limits.SKILLS]
    technique_count: int
    techniques: Annotated[Many[int], limits.SKILLS]


class AttackSummary(Constant):
    feet: int  # 0 in melee
    limited: bool  # in uses or slots, or to a bonus action
    rolls: int  # in one use; 0 for all of the hand's
    catches: int  # the people whom a spell can catch; 0 for an attack that is rolled


class SpellKind(IntEnum):
    INFUSE = 0
    BARRIER = 1
    WIND = 2


class Spell(Constant):
    """Summarises a technique."""

    kind: int
    usable: bool
    cost: int
    rounds: int
    feet: int
    targets: int
    disables: bool
    ac_bonus: int
    absorbs: float


class Vessel(Constant):
    design: int  # the first combatant whose stat block plays the same
    side: int
    creature: bool
    hull: int
    surrender_at: int
    flee_at: int
    crippled_at: int
    arrives: int  # the round
    start_x: int  # where the scenario gives places
    start_y: int
    has_targets: bool
    targets: Annotated[Many[Small], limits.COMBATANTS]  # 1 for each enemy that it goes for first
    speed: int  # as a rule, with the effects that never lapse; and likewise its turn limits
    length: int
    size_class: int
    # Its usual offers, with the wind from heading 0: a bit for each number of spaces, by heading and momentum.
    usual_spaces: Annotated[Many[int], 8, limits.SPEED + 1]
    rigged_spaces: Annotated[Many[int], 8]  # when the rigger succeeds
    idle_spaces: Annotated[Many[int], limits.SPEED + 1]  # its move with the helm left, by momentum
    momentum_after: Annotated[Many[int], limits.LONGEST_MOVE + 1]  # by spaces moved
    turn_limit: int
    extra_turn_limit: int
    extra_turn_chance: float  # that the helmsman earns the higher limit
    turn_chance: Annotated[Many[float], 3, limits.MOST_TURNS + 1]  # of passing a move's check, by edge + 1 and turns
    grounding: Annotated[Many[float], 6]  # its damage from an obstacle of each size
    stopped_by: Annotated[Many[int], 6]  # 1 if such an obstacle ends its move
    workers: int  # hands who may man a station
    longest_range: int
    battery_count: int
    load_count: int  # with the batteries of other loads, which follow
    batteries: Annotated[Many[Battery], limits.WEAPONS]
    hands: int
    hit_points: int  # of all hands
    slot_count: int
    crew_skills: Annotated[Many[CrewSkills], limits.CREW_SLOTS]
    blows: Annotated[Many[AttackSummary], limits.SHIP_SKILLS]
    spell_count: int
    spells: Annotated[Many[Spell], limits.SHIP_SKILLS]
    effect_count: int
    effects: Annotated[Many[EffectRow], limits.EFFECTS]


class RulesSummary(Constant):
    grid: GridTables
    # Poses that differ by a rotation of the whole grid play alike. `frame` gives the rotation that brings a
    # wind and an enemy's heading to a standard one, of `postures` many, and `spin` applies it to (dx, dy).
    frame: Annotated[Many[int], 8, 8]
    spin: Annotated[Many[int], 8, 4]
    postures: int
    has_wind: bool
    reshuffled: bool  # whether the order of turns changes from round to round
    pivots: bool  # whether a ship may turn without moving
    has_effects: bool
    ram_run: int
    max_rounds: int
    wind: int  # or NOBODY, where it is drawn or may shift
    jobs: int  # a bit for each `Job` that the rules have for a ship's hands; see `has_job`
    has_controller: bool  # whether the rules say who must steer
    carpenter_limit: int
    wall: Annotated[Many[float], limits.RANGE + 1]  # mean hit points lost by a person launched so far
    brace_ac: int
    lookout_ac: int
    morale: float  # the mean that it adds to a roll
    surge: float  # mean spaces a turn from Full Speed Ahead
    # With an offer's code, these settle the lengths on offer.
    least_move: int
    slower: Annotated[Many[int], limits.SPEED + 1]  # by momentum
    faster: Annotated[Many[int], limits.SPEED + 1]
    # Moves of one length stand together, the fewest turns first.
    first_move: Annotated[Many[int], limits.LONGEST_MOVE + 1]
    moves_end: Annotated[Many[int], limits.LONGEST_MOVE + 1, limits.MOST_TURNS + 1]  # by spaces and turn limit
    move_count: int
    moves: Annotated[Many[Move], MOVES]
    move_ends: Annotated[Many[MoveEnds], 2, 8]  # by outcome and heading
    goal_count: int
    goals: Annotated[Many[Goal], limits.GOALS]
    rock_count: int
    rocks: Annotated[Many[int], limits.OBSTACLES, 3]  # x, y and size
    combatants: int
    vessels: Sized[Vessel]


@leaf
def has_job(summary: RulesSummary, job: Job) -> bool:
    """Returns whether the rules let the hands who act with a ship do this job."""
    return (summary.jobs >> job.value) & 1 == 1


@leaf
def turns_in(move: Move, outcome: int) -> int:
    return move.slip_turns if outcome == SLIP else move.turns


@leaf
def rotated_back(summary: RulesSummary, turn: int, dx: int, dy: int) -> tuple[int, int]:
    """Returns an offset as it is after the grid is rotated back by `turn` headings."""
    spin = summary.spin
    return spin[turn, 0] * dx + spin[turn, 1] * dy, spin[turn, 2] * dx + spin[turn, 3] * dy
