"""Defines what is fixed for a batch: rules, stat blocks and map. Hull and damage are in creature points (B9)."""

from enum import IntEnum
from typing import Annotated

from simulator.core import limits
from simulator.core.grid import GridTables
from simulator.core.jit.records import Constant, Many, Medium, Sized
from simulator.core.protocol.effects import Chance, DiceRoll, EffectRow
from simulator.core.protocol.goals import Goal
from simulator.core.protocol.observation import Mood

OPEN = -1  # a heading, momentum or wind that the scenario does not fix
FIRST_OBSTACLE = limits.COMBATANTS  # things in the way are numbered: combatants, then obstacles
ABILITIES = 6
UNLIMITED = 1 << 40
UNTIL_RECHARGED = 1 << 30  # turns, as the reload of a weapon that waits for a die
PLACES = limits.COMBATANTS * (limits.HANDS + 1)


class Struck(IntEnum):
    SAVES = 0
    CRASHES = 1
    UNHARMED = 2


class Source(IntEnum):
    """A source is where damage comes from. A ship's loads follow these, and then its techniques."""

    RAMMING = 0
    PERSONAL_ATTACKS = 1
    FIRE = 2
    FIRST_WEAPON = 3


SOURCES = Source.FIRST_WEAPON + limits.WEAPONS + limits.SHIP_SKILLS


class Rules(Constant):
    station: bool
    max_rounds: int
    escape_distance: int
    distance: int
    wind: int
    placed: bool  # whether the scenario says where everyone starts
    stalemate: bool
    is_resumed: bool  # whether it is a position
    first_rolled: int  # the round in which all first roll initiative
    draws_order: bool  # whether a position leaves open in what order those came who have had their turns
    swimmers: bool  # whether anyone could outlive a sinking unaided
    drowning: bool
    has_effects: bool
    has_odd_shots: bool  # effects, boons, or weapons that are saved against
    closes_rounds: bool  # whether goals, flight or arrivals give the end of a round more to decide
    flight_distance: int  # for E2 and E4, which a far start does not raise as it does `escape_distance`
    critical_hits: bool
    ignores_equal: bool  # a hit that equals the threshold
    ready: bool
    reroll_initiative: bool
    shoves: bool
    struck_ship: int
    ram_run: int
    grounding: bool  # whether a ship that meets an obstacle crashes
    boarding: bool
    repair_dice: DiceRoll
    carpenter_limit: int  # 0 where there are no repairs
    pivot_at_rest: bool
    full_speed_in_spaces: bool
    rigger_before_wind: bool
    captain_works: bool
    launch_at_hull: bool
    # The figures that most turns read.
    ship_point: int
    lookout_ac: int
    brace_ac: int
    helm_dc: int
    rigger_dc: int
    carpenter_dc: int
    morale_dc: int
    helm_rotations: int
    least_move: int
    wind_feet: int
    wind_shift: Chance


class Figures(Constant):
    """Holds the house rules' figures that are not in `Rules`, and tables that follow from some."""

    dc: int
    crash_dc: int
    struck_dc: int
    run_over_sizes: int
    crash_damage: float
    swim_dc: int
    rescues: int
    most_morale: int
    pushes: int
    rotations_per_hex: int
    rigger_hexes: int
    close_hauled: float
    weighing: float
    drift_hexes: int
    drift_rotations: int
    full_speed_times: int
    landing_dc: int
    swing_dc: int
    crossing_dc: int
    wall_dc: int
    wall_feet: int
    wall_limit: int
    morale_dice: DiceRoll
    full_speed_dice: DiceRoll
    landing_damage: DiceRoll
    swing_damage: DiceRoll
    wall_damage: DiceRoll
    crash_dice: Annotated[Many[DiceRoll], 6]  # by size
    turning_dc: Annotated[Many[int], limits.MOST_TURNS + 1]  # by steps of 45 degrees
    # By momentum: the spaces moved when it is lessened, when it is raised, and with nobody steering.
    slower: Annotated[Many[int], limits.SPEED + 1]
    faster: Annotated[Many[int], limits.SPEED + 1]
    coasted: Annotated[Many[int], limits.SPEED + 1]


class Save(Constant):
    """Describes the saving throw against a spell, an infused shot or a weapon."""

    dc: int
    ability: int
    targets: int
    halves: bool  # or else a success takes nothing
    disables: bool
    damage_sign: int


class Battery(Constant):
    """A battery is the guns of one weapon entry on one facing, with one load."""

    index: int
    mount: int  # the battery whose guns these are: itself, with its own load
    facing: int
    on_side: bool  # whether it faces port or starboard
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
    point: int
    effects: int  # a bit for each of its ship's effects that is on its shots
    damage_sign: int
    plain: bool  # whether all its guns start each turn loaded and alike
    damage: DiceRoll
    recharge: int
    is_saved: bool  # against, and not rolled
    save: Save


class Cost(Constant):
    uses: int
    renews_soon: bool  # with a short rest
    level: int
    is_bonus: bool


class PersonalAttack(Constant):
    to_hit: int
    always_hits: bool
    rolls: int  # in one use; 0 for all of the hand's
    feet: int  # 0 in melee
    cost: Cost
    hurts_hulls: bool
    damage_sign: int
    is_spell: bool  # which is saved against, and not rolled
    save: Save
    damage: DiceRoll


class Healing(Constant):
    cost: Cost
    on_self: bool
    amount: DiceRoll


class Boon(Constant):
    cost: Cost
    targets: int
    rounds: int
    dice: DiceRoll


class Reaction(Constant):
    cost: Cost
    ac: int
    halves: bool


class Technique(Constant):
    kind: int
    cost: int
    covers_ship: bool  # whether its rank is enough for its own ship's size
    save: Save
    hurts_hulls: bool
    damage_sign: int
    ac_bonus: int
    rounds: int
    feet: int
    source: int
    damage: DiceRoll
    absorbs: DiceRoll


class Crew(Constant):
    """Describes one crew entry, whose members are the hands from `first` up to `end`."""

    first: int
    end: int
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
    medicine: int
    saves: Annotated[Many[int], ABILITIES]
    con_mod: int
    helm_rank: int  # 1 if fixed to the helm, -1 if fixed to another station
    hp: int
    ac: int
    size_class: int
    energy: int
    swing_feet: int
    floats: bool
    devil_fruit: bool
    gunner_damage: DiceRoll
    attack_rolls: int
    heal_count: int
    heals: Annotated[Many[int], limits.SKILLS]
    attack_count: int
    attacks: Annotated[Many[int], limits.SKILLS]  # into the ship's own list
    technique_count: int
    techniques: Annotated[Many[int], limits.SKILLS]
    boon_count: int
    boons: Annotated[Many[Medium], limits.SKILLS]
    reaction_count: int
    reactions: Annotated[Many[Medium], limits.SKILLS]
    has_extras: bool  # a bonus action, a surge, a boon or a reaction
    has_bonus_action: bool
    boon_rank: int  # the higher, the more use they have for one
    resists: int  # the signs of damage types
    surges: int
    slots: Annotated[Many[Medium], limits.SPELL_LEVELS]
    slots_renew_soon: bool
    once_a_turn: DiceRoll
    hit_dice: DiceRoll


class Start(Constant):
    x: int
    y: int
    heading: int
    momentum: int
    anchored: bool
    hull: int
    arrives: int  # the round
    surprised_in: int  # likewise, or NOBODY
    settled: int  # a bit for each of its effects of which a position says whether it is in force
    mood: Mood


class Design(Constant):
    """A design is one combatant's stat block. A value that can be changed in a fight is read through `in_effect.py`."""

    creature: bool
    rams: bool  # whether it crashes into a ship or a creature, or just stops
    parts: int  # parts of its own point in one creature point; damage dealt is counted in parts, to stay whole
    ac: int
    hull: int
    damage_threshold: int
    critical_threshold: int
    surrender_at: int
    flee_at: int
    first_mark: int  # the highest of those three
    has_zone: bool  # whether a goal asks it to reach one
    speed: int
    size_class: int
    length: int
    turn_limit: int
    maneuverability: int
    str_mod: int
    dex_mod: int
    con_mod: int
    battery_count: int
    load_count: int  # with the batteries of other loads, which follow
    effect_count: int
    gun_count: int
    crew_count: int
    hand_count: int
    source_count: int
    first_controller: int
    has_skills: bool  # independents, limited attacks, healing or techniques, which its captain must be shown
    has_healers: bool
    has_extras: bool  # for any hand; or she is surprised, or has weapons that recharge
    casts_on_turn: bool  # whether hands may use techniques on its own turn
    first_player: int
    end_player: int
    saves: Annotated[Many[int], ABILITIES]  # a creature's
    start: Start
    batteries: Annotated[Many[Battery], limits.WEAPONS]
    crews: Annotated[Many[Crew], limits.HANDS]
    attacks: Annotated[Many[PersonalAttack], limits.SHIP_SKILLS]
    techniques: Annotated[Many[Technique], limits.SHIP_SKILLS]
    heals: Annotated[Many[Healing], limits.SHIP_SKILLS]
    boons: Annotated[Many[Boon], limits.SHIP_SKILLS]
    reactions: Annotated[Many[Reaction], limits.SHIP_SKILLS]
    effects: Annotated[Many[EffectRow], limits.EFFECTS]


class Obstacle(Constant):
    x: int
    y: int
    size_class: int


class Place(Constant):
    """A place names a hand of a ship. In the order of initiative, NOBODY stands for the combatant itself."""

    ship: int
    hand: int


class Sizes(Constant):
    ships: int
    sides: int
    obstacles: int
    places: int
    goals: int
    players: int


class Fixed(Constant):
    figures: Figures
    goals: Annotated[Many[Goal], limits.GOALS]
    players: Annotated[Many[Place], limits.PLAYERS]
    obstacles: Annotated[Many[Obstacle], limits.OBSTACLES]
    places: Annotated[Many[Place], PLACES]
    grid: GridTables
    designs: Sized[Design]
