"""What is fixed for a batch: the rules, the stat blocks and the map. Hull and damage are in creature points (B9)."""

from enum import IntEnum
from typing import Annotated

from simulator.core import limits
from simulator.core.grid import GridTables
from simulator.core.jit.records import Constant, Many
from simulator.core.protocol.goals import Goal

OPEN = -1  # a heading, momentum or wind that the scenario does not fix
FIRST_OBSTACLE = limits.COMBATANTS  # things in the way are numbered: combatants, then obstacles
ABILITIES = 6
UNLIMITED = 1 << 40
PLACES = limits.COMBATANTS * (limits.HANDS + 1)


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


class DiceRoll(Constant):
    terms: int
    bonus: int
    counts: Annotated[Many[int], limits.DIE_KINDS]  # negative for dice that are subtracted
    sides: Annotated[Many[int], limits.DIE_KINDS]


class Rules(Constant):
    station: bool
    max_rounds: int
    escape_distance: int
    distance: int
    wind: int
    placed: bool  # whether the scenario says where everyone starts
    stalemate: bool
    swimmers: bool  # whether anyone could outlive a sinking unaided
    drowning: bool
    closes_rounds: bool  # whether goals, flight or arrivals give the end of a round more to decide
    flight_distance: int  # for E2 and E4, which a far start does not raise as it does `escape_distance`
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


class Battery(Constant):
    """The guns of one weapon entry on one facing."""

    index: int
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
    plain: bool  # whether all its guns start each turn loaded and alike
    damage: DiceRoll


class Save(Constant):
    """Against a spell or an infused shot."""

    dc: int
    ability: int
    targets: int
    halves: bool  # or else a success takes nothing
    disables: bool


class PersonalAttack(Constant):
    to_hit: int
    feet: int  # 0 in melee
    uses: int
    hurts_hulls: bool
    is_spell: bool  # which is saved against, and not rolled
    save: Save
    damage: DiceRoll


class Healing(Constant):
    uses: int
    amount: DiceRoll


class Technique(Constant):
    kind: int
    cost: int
    covers_ship: bool  # whether its rank is enough for its own ship's size
    save: Save
    hurts_hulls: bool
    ac_bonus: int
    rounds: int
    feet: int
    source: int
    damage: DiceRoll
    absorbs: DiceRoll


class Crew(Constant):
    """One crew entry, whose members are the hands from `first` up to `end`."""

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


class Start(Constant):
    x: int
    y: int
    heading: int
    momentum: int
    anchored: bool
    hull: int
    arrives: int  # the round


class Design(Constant):
    """One combatant's stat block. A value that can be changed in a fight is read through `in_effect.py`."""

    creature: bool
    point: int
    ac: int
    hull: int
    least_damage: int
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
    gun_count: int
    crew_count: int
    hand_count: int
    source_count: int
    first_controller: int
    has_skills: bool  # independents, limited attacks, healing or techniques, which its captain must be shown
    has_healers: bool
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


class Obstacle(Constant):
    x: int
    y: int
    size_class: int


class Place(Constant):
    """A hand of a ship. In the order of initiative, NOBODY stands for the combatant itself."""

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
    goals: Annotated[Many[Goal], limits.GOALS]
    players: Annotated[Many[Place], limits.PLAYERS]
    obstacles: Annotated[Many[Obstacle], limits.OBSTACLES]
    places: Annotated[Many[Place], PLACES]
    grid: GridTables
    designs: Annotated[Many[Design], limits.COMBATANTS]
