"""What stands on the table. Hull is always counted in creature points (B9)."""

from dataclasses import dataclass, field
from types import SimpleNamespace

from tests.referee.table.dice import Dice
from tests.referee.table.log import Foul, agree

SIZES = ("tiny", "small", "medium", "large", "huge", "gargantuan")
HARMLESS_TO_HULLS = ("poison", "psychic")


@dataclass(eq=False)
class Obstacle:
    number: int
    at: tuple
    size: int
    name = "obstacle"
    heading = 0
    length = 1
    in_fight = False


@dataclass(eq=False)
class Load:
    name: str | None  # None for the weapon's own
    facings: list
    damage: Dice
    point: int
    damage_type: str | None
    hurts_hulls: bool
    to_hit: int | None
    min_range: int
    normal_range: int
    long_range: int
    reload: int
    recharge: int | None
    save_dc: int | None
    save: str
    effects: list  # on attack and on hit, and its weapon's `to_hit` that is `always`


@dataclass(eq=False)
class Gun:
    name: str
    facing: str | None
    loads: dict  # by name
    largest_passenger: int | None
    load: Load | None = None  # the last that went in
    loaded_on_turn: int = 0
    recharging: bool = False
    manned_in_round: int = 0
    launched_in_round: int = 0
    readied_by: "Hand | None" = None
    infusion: SimpleNamespace | None = None


@dataclass(eq=False)
class Hand:
    name: str
    ship: "Ship"
    sheet: SimpleNamespace
    independent: bool
    hp: int
    energy: int
    attacks: dict
    techniques: dict
    deck: "Ship | None"  # None once they are out, by wounds or by water
    heals: dict
    boons: dict
    reactions: dict
    slots: list  # those left, by level
    surges: int
    saved: bool = False  # alive, though not standing
    fate: str | None = None  # dying, stable, dead, prisoner or overboard
    lies_on: "Ship | None" = None  # of one who is down, or a prisoner
    went_down: bool = False
    beyond_help: bool = False
    saves: list = field(default_factory=list)  # True for each success, False for each failure
    acted: bool = False
    disabled: bool = False
    prone: bool = False
    helped: bool = False
    heartened: Dice | None = None
    keeps_up: SimpleNamespace | None = None  # the boon that they have cast
    given: SimpleNamespace | None = None  # the last boon that was cast on them
    ac_bonus: int = 0
    spending: str = "action"  # or "bonus"
    swung: bool = False  # until the swing's dice have joined a hit
    # Of this round
    extras: set = field(default_factory=set)  # "bonus_action" and "surge", once taken
    cast: list = field(default_factory=list)  # the kind of action of each levelled spell
    has_hit: bool = False
    reacted: bool = False

    def begin_round(self):
        self.acted = self.has_hit = self.reacted = False
        self.extras, self.cast = set(), []

    @property
    def boon(self):
        """P12. The dice of the boon that they are under, if any."""
        holds = self.given and self.given.caster.keeps_up is self.given and self.given.caster.standing
        return self.given.skill.dice if holds else None

    def resisted(self, points, damage_type):
        return max(points, 0) // (2 if damage_type in self.sheet.resists else 1)

    @property
    def named(self):
        """The columns by which an event names them."""
        return {"actor": self.ship.name, "hand": self.name}

    @property
    def standing(self):
        return self.deck is not None and not self.deck.awaited

    @property
    def down(self):
        return self.fate in ("dying", "stable")

    @property
    def can_rise(self):
        return self.down and not self.beyond_help and self.lies_on.afloat

    @property
    def at_home(self):
        return self.deck is self.ship and self.standing

    @property
    def officer(self):
        return self.sheet.officer or self is self.ship.captain

    def swing_feet(self, rules):
        """P4."""
        return rules.swing_reach * (10 + 2 * self.best("str_mod", "dex_mod"))

    def fits_into(self, gun):
        """P3."""
        return gun.largest_passenger is not None and SIZES.index(self.sheet.size) <= gun.largest_passenger

    def best(self, *skills):
        return max(getattr(self.sheet, skill) for skill in skills)

    def use_help(self):
        """S10. Help is for the roll of their own action, so a crash check or a save does not use it."""
        helped, self.helped = self.helped, False
        return helped

    def use_morale(self):
        """S8. The die joins their next d20, whatever that is for."""
        heartened, self.heartened = self.heartened, None
        return heartened


@dataclass(eq=False)
class Casting:
    """A barrier, a fair wind or a foul wind."""

    kind: str
    technique: SimpleNamespace
    caster: Hand
    ship: "Ship"
    rounds: int


@dataclass(eq=False)
class Ship:
    """A ship or a sea creature."""

    name: str
    side: str
    sheet: SimpleNamespace
    start: dict  # its [[combatant]] block
    point: int  # creature points to one of its own
    size: int
    length: int
    hull: int
    guns: list = field(default_factory=list)
    effects: list = field(default_factory=list)  # its own, on always and on defence
    in_force: list = field(default_factory=list)
    aims: list = field(default_factory=list)  # its weapons' own `always` effects that passed their last test
    crew: list = field(default_factory=list)
    captain: Hand | None = None
    at: tuple = (0, 0)
    heading: int = 0
    turns: int = 0
    sunk: bool = False
    hulk: bool = False  # or lies like one
    # Encounters
    surrender_at: int = 0
    flee_at: int = 0
    awaited: bool = False
    surrendered: bool = False
    fleeing: bool = False
    taken: bool = False
    left: str | None = None  # why it left the sea
    # Momentum
    momentum: int = 0
    crippled: bool = False
    braced: bool = False
    full_speed: int = 0  # the bonus promised to its next turn
    feet: set = field(default_factory=lambda: {0})  # every balance that fits the replay so far
    # Station
    anchored: bool = False
    lookout: Hand | None = None
    pushed_in_rounds: list = field(default_factory=list)

    @property
    def creature(self):
        return self.sheet.kind == "creature"

    @property
    def full_hull(self):
        return self.sheet.hull * self.point

    @property
    def in_fight(self):
        return self.afloat and not self.hulk

    @property
    def afloat(self):
        return not (self.sunk or self.awaited or self.left)

    @property
    def aboard(self):
        """Its own crew who stand on its deck."""
        return [hand for hand in self.crew if hand.at_home]

    @property
    def controller(self):
        """M1, P9. Of equals, max keeps the first listed."""
        hands = [hand for hand in self.aboard if not hand.independent]
        return max(
            hands, key=lambda hand: (hand.sheet.claim, hand.sheet.water_vehicles, not hand.officer), default=None
        )

    def hand(self, name):
        for hand in self.crew:
            if hand.name == name:
                return hand
        raise Foul("B5", f"{self.name} has no hand called {name}")

    def gun(self, event):
        if not 1 <= event["gun"] <= len(self.guns):
            raise Foul("B5", f"{self.name} has no gun {event['gun']}")
        gun = self.guns[event["gun"] - 1]
        agree("B4", event, weapon=gun.name)
        return gun

    def shown(self, points):
        """Creature points in its own units."""
        return points / self.point
