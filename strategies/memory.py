"""Defines the captains' state, caches and scratch space during a batch. Each worker has its own."""

from enum import IntEnum
from typing import Annotated

from simulator.core import limits
from simulator.core.grid import FACINGS
from simulator.core.jit.kernels import leaf
from simulator.core.jit.records import Many, Medium, Record, Single, Sized, Small
from simulator.core.protocol.effects import MARKS_SHOWN
from simulator.core.protocol.summary import MOVES
from simulator.core.random_numbers import Stream
from simulator.core.track import FiringPoses, Track
from strategies.levers import LEVERS
from strategies.network import SLOPES, Activity
from strategies.rollout_buffer import RolloutBuffer

GUNFIRE_ENTRIES = 1 << 13
MOVES_KEPT = 1280
DAMAGES_KEPT = 30
TRACK_ENTRIES = 1 << 12

FIRST_CACHED = 64  # a power of two, since neighbouring entries are found by flipping low bits
UNCACHED = 0  # the cache entry for a choice that depends on more than a key can hold
FARTHEST_MAPPED = limits.LONGEST_MOVE + 1  # steps, for a hazard on the map
LOCAL = FARTHEST_MAPPED + 1  # steps, for a space that is looked up on that map
MOST_IMPATIENCE = 3
CHART = 96  # the most spaces along each side of the chart of a detour


class Errand(IntEnum):
    """An errand is a place that a ship makes for, besides what its stance asks."""

    NONE = 0
    ALONGSIDE = 1  # a deck, to fetch its people or to get at the enemy's
    GUARD = 2


class Instruction(Record):
    """An instruction settles part of a captain's next turn. A part that it leaves to the captain is NOBODY."""

    turns: int  # 2 until that turn begins, 1 until the one after, and 0 if it settles nothing of it
    stance: int
    lever: int
    setting: int
    # Of the move.
    spaces: int
    distance: int  # from the quarry, at its end
    heading: int
    has_place: bool
    x: int
    y: int
    # The distances from the quarry at which every move of the fight must end, or 0.
    nearest: int
    farthest: int


class CaptainState(Record):
    """Holds the state of one captain in one engagement."""

    phase: int  # the stance in which it sails
    stage: int  # how far it has come through its doctrine's phases; or the stance that a learner last chose
    quarry: int
    goal: int  # one that its own ship must get away for; or NOBODY
    errand: int
    toward_x: int  # the errand's place
    toward_y: int
    leeway: int  # how near to that is near enough
    lowest: int  # the least strength that the enemy has had
    turns_a_point: float  # how much time each point of it buys
    behind: float  # turns behind its pace
    impatience: int  # how far its patience has run out
    tiebreak: float  # just above 1, by lot: how much others prefer it as a target when all else is equal
    # How the fight has gone, counted as each of its turns starts.
    upwind: int
    distance: int
    phase_turns: Annotated[Many[int], limits.STANCES]
    settings: Annotated[Many[Small], LEVERS]
    harm: int  # the harm that all had suffered by its last turn
    lull: int  # its turns with no new harm, less those with some
    last_impatience: int
    member: int  # of the panel, whose network it uses in this fight
    last_sample: int  # in the rollout buffer, or NOBODY
    leaning: int  # in training, the output of the network that it favours in this fight; or NOBODY
    lean: float  # how strongly
    only_spaces: int  # if above 0, its next move must be of this many spaces less one
    told: Instruction


class Captains(Record):
    """Holds all that the captains carry from one turn to the next."""

    rng: Stream
    states: Annotated[Many[CaptainState], limits.COMBATANTS]


@leaf
def copy_captains(captains: Captains, into: Captains, count: int) -> None:
    into.rng = captains.rng
    for index in range(count):
        into.states[index] = captains.states[index]


class When(IntEnum):
    AMBUSH = 0  # readied, for the enemy's move
    NOW = 1
    PASSING = 2  # readied, for a moment in the course of its own move
    LATER = 3  # after the move


class Aim(Record):
    """An aim is the best use of one battery on this turn."""

    worth: float
    helped: float  # what advantage would add
    target: int
    when: int
    # Only where effects are weighed.
    load: int
    dx: int  # to the target, from where it fires
    dy: int


class Moment(Record):
    """Holds the best moment so far for one facing to fire, while the shots of a move are timed."""

    damage: float
    packed: int


class BestMoves(Record):
    """Holds the best moves from one pose. It fills one cache line, so that one fetch brings it all.

    Until it is first sailed, a timed move holds only `~move`.
    """

    key: int
    timed_moves: Annotated[Many[int], 4]  # see `shot_timing.py`; by the rigger's success (2) and the helmsman's (1)
    worth: Single
    rigged_worth: Single
    gain: Single  # the part of `worth` that is this turn's gunfire
    idle_worth: Single  # with the helmsman at a gun instead: coasting, or at anchor
    idle_gain: Single
    lead: Single  # the worth of moving first from here


class Lookup(Record):
    """A lookup is one enemy's position in its value table."""

    enemy: int
    table: int
    start: int
    dx: int
    dy: int
    weight: float
    turn: int  # that brings the grid into the table's frame
    across: Medium  # (dx, dy) in that frame
    along: Medium
    radius: Medium
    side: Medium  # of the table's square of cells
    stride: Medium  # from one of our headings to the next


class Cells(Record):
    of: Annotated[Many[Medium], MOVES]


class MoveValues(Record):
    of: Annotated[Many[float], MOVES]


class GunfireEntry(Record):
    """Caches the gunfire of the moves tried from one place. Few sums ever come up, so a move needs only a byte."""

    key: int
    count: int
    damages: Annotated[Many[float], DAMAGES_KEPT]
    known: Annotated[Many[Small], 2, MOVES_KEPT]  # by ending and move: which of `damages`, counted from 1


class TrackEntry(Record):
    key: int
    track: Track


class Footprints(Record):
    missed: Annotated[Many[int], MOVES]  # a bit for each patch that the move does not enter; see `hazards.patch_of`


class Detour(Record):
    """A detour is the way round a reef for the ship whose turn it is, on a rectangle of the map."""

    is_taken: bool
    is_long: bool
    x: int  # it ends within `reach` of here
    y: int
    reach: int
    left: int
    bottom: int
    width: int
    height: int
    steps: Annotated[Many[Medium], CHART, CHART]
    queue: Annotated[Many[Medium], CHART * CHART]


class Memory(Record):
    # What these hold depends on its key alone, so they change no result.
    move_cache: Sized[BestMoves]
    gunfire_cache: Annotated[Many[GunfireEntry], GUNFIRE_ENTRIES + 1]  # the last stays blank
    track_cache: Annotated[Many[TrackEntry], TRACK_ENTRIES]
    # By the hull's length, its heading on the map of hazards, and ending; blank until its track is traced.
    footprint_cache: Annotated[Many[Footprints], limits.LONGEST_HULL + 1, 2, 2]
    captains: Captains
    briefings: Annotated[Many[Instruction], limits.COMBATANTS]  # with which each begins every fight of a batch
    luck_worths: Annotated[Many[float], 2, SLOPES]  # of a unit of each kind, as each side last judged
    luck_offset: float  # what the luck so far was worth when it came, less what it would be worth now
    # The rest is scratch, for one turn.
    activity: Activity
    chosen: int  # the cache entry that holds this turn's choice
    mend: float  # the worth of a carpenter
    kept: Annotated[Many[int], limits.CREW_SLOTS]  # gunners set aside for their station
    lookup_count: int
    lookups: Annotated[Many[Lookup], 2]
    firing_poses: FiringPoses
    moments: Annotated[Many[Moment], FACINGS]
    aims: Annotated[Many[Aim], limits.WEAPONS]
    support: Annotated[Many[float], 4 * limits.CREW_SLOTS]  # what advantage would add to each order
    turn: int  # the rotation of the map of hazards, which brings the ship's bow as near north as the grid allows
    hazard_count: int
    hazard_patches: int
    hazards: Annotated[Many[int], 3 * limits.COMBATANTS + limits.OBSTACLES, 2]
    local: Annotated[Many[Medium], 2 * LOCAL + 1, 2 * LOCAL + 1]  # what holds each space, counted from 1
    cells: Annotated[Many[Cells], 2]  # by lookup
    end_values: Annotated[Many[MoveValues], 3]  # see `end_values.scan`
    upper_bounds: MoveValues  # the most that each could be worth
    gains: Annotated[Many[float], DAMAGES_KEPT + 1]  # by `GunfireEntry.known`
    reached: Annotated[Many[int], 2 * limits.SPEED + 1, 2 * limits.SPEED + 1]
    frontier: Annotated[Many[int], (2 * limits.SPEED + 1) ** 2, 3]
    unspent: Annotated[Many[float], MARKS_SHOWN]  # the chance that no shot ordered so far leaves each effect
    detour: Detour
    rollouts: RolloutBuffer  # for one batch
