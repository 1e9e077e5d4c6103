"""The world: one record that holds the rules, the stat blocks and all that changes in a fight.

Hull and damage are in creature points (B9). Each record's first fields are packed once from the scenario.
"""

from enum import IntEnum
from typing import Annotated

from simulator.core import limits
from simulator.core.grid import GridTables
from simulator.core.jit.kernels import Many, Record, Small
from simulator.core.protocol.observation import Observation
from simulator.core.protocol.orders import JOBS, Orders
from simulator.core.protocol.summary import STEPS
from simulator.core.random_numbers import Stream
from simulator.engine.state.log import Log

OPEN = -1  # a heading, momentum or wind that the scenario does not fix
FIRST_OBSTACLE = limits.COMBATANTS  # things in the way are numbered: combatants, then obstacles
HELD = 1024
UNLIMITED = 1 << 40


class Status(IntEnum):
    FIGHTING = 0
    HULK = 1
    SUNK = 2


class End(IntEnum):
    """B14."""

    NOT_YET = -1
    SUNK = 0
    CAPTURED = 1
    MUTUAL = 2
    STALEMATE = 3
    ESCAPED = 4
    ROUND_LIMIT = 5


class Struck(IntEnum):
    SAVES = 0
    CRASHES = 1
    UNHARMED = 2


class Source(IntEnum):
    """Where damage comes from. A ship's weapon entries follow these, and then its techniques."""

    RAMMING = 0
    PERSONAL_ATTACKS = 1
    FIRST_WEAPON = 2


SOURCES = Source.FIRST_WEAPON + limits.WEAPONS + limits.SHIP_SKILLS


class DiceRoll(Record):
    terms: int
    bonus: int
    counts: Annotated[Many[int], limits.DIE_KINDS]  # negative for dice that are subtracted
    sides: Annotated[Many[int], limits.DIE_KINDS]


class Rules(Record):
    station: bool
    max_rounds: int
    escape_distance: int
    distance: int
    wind: int
    placed: bool  # whether the scenario says where everyone starts
    stalemate: bool
    critical_hits: bool
    ready: bool
    reroll_initiative: bool
    shoves: bool
    struck_ship: int
    ram_run: int
    ramming: bool
    repair_dice: DiceRoll
    carpenter_limit: int  # 0 where there are no repairs
    dc: int
    pivot_at_rest: bool
    full_speed_in_spaces: bool
    rigger_before_wind: bool
    captain_works: bool
    launch_at_hull: bool
    crash_dice: Annotated[Many[DiceRoll], 6]


class Battery(Record):
    """The guns of one weapon entry on one facing."""

    facing: int
    first_gun: int
    guns: int
    min_range: int
    normal_range: int
    long_range: int
    reload: int
    has_to_hit: bool
    to_hit: int
    hurts_hulls: bool
    largest_passenger: int  # a size, or NOBODY
    source: int
    plain: bool  # whether all its guns start each turn loaded and alike
    loaded: int  # on its ship's turn
    readied: int
    shots: int  # in this engagement
    damage: DiceRoll


class Gun(Record):
    loaded_in: int  # the round
    gunner: int  # who holds it readied
    infusion: int  # the technique in its next shot


class PersonalAttack(Record):
    to_hit: int
    feet: int  # 0 in melee
    uses: int
    hurts_hulls: bool
    damage: DiceRoll


class Technique(Record):
    kind: int
    cost: int
    covers_ship: bool  # whether its rank is enough for its own ship's size
    save_dc: int
    targets: int
    disables: bool
    hurts_hulls: bool
    ac_bonus: int
    rounds: int
    feet: int
    source: int
    damage: DiceRoll
    absorbs: DiceRoll


class Crew(Record):
    """One crew entry, whose members are the hands from `first` up to `end`."""

    first: int
    end: int
    next_free: int
    independent: bool
    officer: bool
    gunnery: int
    water_vehicles: int
    perception: int
    carpentry: int
    rigging: int
    leadership: int
    initiative: int
    athletics: int
    agility: int
    dex_mod: int
    con_mod: int
    hp: int
    ac: int
    size_class: int
    energy: int
    swing_feet: int
    floats: bool
    devil_fruit: bool
    gunner_damage: DiceRoll
    attack_count: int
    attacks: Annotated[Many[int], limits.SKILLS]  # into the ship's own list
    technique_count: int
    techniques: Annotated[Many[int], limits.SKILLS]


class Hand(Record):
    """One person. The three stamps hold a value of the world's clock, so they never need resetting."""

    crew: int
    hp: int
    deck: int
    acted: int  # clock.rounds
    helped: int  # clock.turns
    inspired: int  # clock.engagements
    disabled: bool
    prone: bool
    energy: int
    used: Annotated[Many[int], limits.SKILLS]  # of each attack


class Effect(Record):
    """A barrier or a wind, in force while it has rounds left."""

    rounds: int
    owner: int
    caster: int
    technique: int


class DiceStreams(Record):
    """A stream for each purpose, so that two variants of a fight keep their dice in step."""

    initiative: Stream
    sailing: Stream
    attack: Stream
    damage: Stream
    crash: Stream
    repair: Stream
    morale: Stream
    people: Stream


class Design(Record):
    creature: bool
    point: int
    ac: int
    hull: int
    least_damage: int
    critical_threshold: int
    speed: int
    size_class: int
    length: int
    turn_limit: int
    maneuverability: int
    str_mod: int
    dex_mod: int
    con_mod: int
    battery_count: int
    gun_count: int
    crew_count: int
    hand_count: int
    source_count: int
    first_controller: int
    has_independents: bool
    has_limited_attacks: bool


class Start(Record):
    x: int
    y: int
    heading: int
    momentum: int
    anchored: bool


class Turn(Record):
    """What the crew has done so far on this turn."""

    steered: bool
    helmsman: int
    rigger_tried: bool
    winch_used: bool
    weighed: bool
    rigged: bool
    extra_rotation: bool
    extra_spaces: int
    offered: bool  # whether the move has been offered, after which the sails are set
    moved: bool
    carpenters: int


class Tally(Record):
    """A ship's part in one engagement. Damage dealt is in fifths of the target's own points."""

    dealt: int
    taken: int
    repaired: int
    turns: int
    hits: int
    glances: int  # hits that did no damage
    crashes: int
    crash_damage: int  # taken
    turns_in_irons: int
    saved: int  # hands who outlived a sinking
    cut_down: int  # hands who fell at 0 hit points


class Ship(Record):
    index: int
    side: int
    design: Design
    start: Start
    status: int
    x: int
    y: int
    heading: int
    momentum: int
    hull: int
    turn_in: int  # the round of its latest turn
    anchored: bool
    lost_as: int  # the ending that its leaving the fight would give
    lost_at: int  # `world.losses` at that moment
    lookout: int
    hangs_back: bool  # whether the lookout subtracts Perception
    braced: bool
    pushed_in: int  # the round
    surge: int  # Full Speed Ahead, for this turn's move
    next_surge: int
    feet: int  # carried toward a whole space
    readied: int
    morale_waiting: int  # hands with a morale die unspent
    newly_readied: bool
    struck_in: int  # clock.turns
    captain: int
    controller: int
    disturbed: bool  # whether any hand differs from how it began
    away: int  # hands standing on other decks
    visitors: int  # others' hands standing on this one
    barrier: Effect
    fair_wind: Effect
    foul_wind: Effect
    luck: DiceStreams
    tally: Tally
    on_deck: Annotated[Many[int], limits.COMBATANTS]  # its hands standing on each deck
    idle: Annotated[Many[int], limits.CREW_SLOTS]
    jobs: Annotated[Many[int], JOBS]  # how often each was done
    dealt_by: Annotated[Many[int], SOURCES]
    batteries: Annotated[Many[Battery], limits.WEAPONS]
    guns: Annotated[Many[Gun], limits.WEAPONS]
    crews: Annotated[Many[Crew], limits.HANDS]
    hands: Annotated[Many[Hand], limits.HANDS]
    attacks: Annotated[Many[PersonalAttack], limits.SHIP_SKILLS]
    techniques: Annotated[Many[Technique], limits.SHIP_SKILLS]


class Obstacle(Record):
    x: int
    y: int
    size_class: int
    standing: bool


class Place(Record):
    """In the order of initiative: a combatant's, or that of one of its independent hands."""

    ship: int
    hand: int
    rank: int


class Course(Record):
    """The move under way."""

    length: int
    done: int  # steps
    run: int  # spaces
    crashed: bool
    steps: Annotated[Many[Small], STEPS]


class Clock(Record):
    """Counts on from one engagement to the next."""

    engagements: int
    rounds: int
    turns: int
    deck_changes: int  # times that a ship has left or joined the fight, or a person has left a deck


PLACES = limits.COMBATANTS * (limits.HANDS + 1)


class World(Record):
    rules: Rules
    ship_count: int
    side_count: int
    obstacle_count: int
    place_count: int
    swimmers: bool  # whether anyone could outlive a sinking unaided
    cancelled: bool  # set from outside, to stop a batch
    clock: Clock
    round_number: int
    wind: int
    ending: int
    winner: int
    first_mover: int  # the side that began round 1
    losses: int
    readied: int
    refused: int  # orders that broke a rule; a sound captain gives none
    dice: Stream  # the engagement's own, from which the others branch
    lots: Stream
    turn: Turn
    course: Course
    shown_at: Annotated[
        Many[int], limits.COMBATANTS
    ]  # by side, `clock.upsets` when its observation was brought up to date
    held: Annotated[Many[int], HELD]  # see `room.py`
    deficits: Annotated[Many[int], limits.COMBATANTS]  # by side, for the results alone
    picks: Annotated[Many[int], PLACES]  # scratch, for drawing lots
    ships: Annotated[Many[Ship], limits.COMBATANTS]
    obstacles: Annotated[Many[Obstacle], limits.OBSTACLES]
    order: Annotated[Many[int], PLACES]
    places: Annotated[Many[Place], PLACES]
    grid: GridTables
    observation: Observation
    orders: Orders
    log: Log
