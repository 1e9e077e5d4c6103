"""The board as the referee keeps it, and the questions that many rules ask of it."""

from tests.referee.changes import changed, changes_to
from tests.referee.table.grid import Hexes, Squares
from tests.referee.table.log import Foul

MOST_SPEED, MOST_TURNS = 20, 8


class Fight:
    def __init__(self, log, setting, rules, ships, obstacles, goals):
        self.log, self.setting, self.rules = log, setting, rules
        self.ships, self.obstacles, self.goals = ships, obstacles, goals
        self.closed_round = 0
        self.station = setting.ruleset == "station"
        self.grid = Hexes() if self.station else Squares()
        self.wind = None
        self.castings = []
        self.losses = []  # (side, an ending), in the order in which ships went

    def crashes(self, ship, thing):
        """S11: whether a ship that is blocked does more than stop."""
        if self.station and self.rules.ramming == "rams":
            return not thing.in_fight or getattr(ship.sheet, "ram", False) or ship.start.get("captain") == "ram"
        return self.rules.ramming or not self.station

    def ship(self, name):
        for ship in self.ships:
            if ship.name == name:
                return ship
        raise Foul("start", f"the scenario has no {name}")

    def hand(self, event):
        return self.ship(event["actor"]).hand(event.get("hand"))

    @property
    def people(self):
        """All who are standing."""
        return [hand for ship in self.ships for hand in ship.crew if hand.standing]

    @property
    def players(self):
        return [hand for ship in self.ships for hand in ship.crew if hand.sheet.player]

    def on_deck(self, ship):
        return [hand for hand in self.people if hand.deck is ship]

    def enemies(self, ship):
        return [other for other in self.ships if other.side != ship.side and other.in_fight]

    def spaces(self, thing):
        return self.grid.hull(thing.at, thing.heading, thing.length)

    def holders(self, spaces, but=None):
        things = [ship for ship in self.ships if ship.afloat] + self.obstacles
        return [thing for thing in things if thing is not but and self.spaces(thing) & spaces]

    def distance(self, a, b):
        return self.grid.distance(a.at, b.at)

    @property
    def escape_beyond(self):
        """B14: sides that start far off must open the gap by 20 spaces, or by four moves of the fastest."""
        setting, starts = self.setting, [(ship.side, ship.start.get("at")) for ship in self.ships]
        placed = [self.grid.distance(a, b) for side, a in starts for other, b in starts if a and side != other]
        apart = min(placed, default=setting.distance)
        if apart <= 20 and apart <= setting.escape_distance:
            return setting.escape_distance
        return max(setting.escape_distance, apart + 20, *(apart + 4 * ship.sheet.speed for ship in self.ships))

    def gap(self, a, b):
        """Steps between the nearest spaces of two hulls: 1 when they lie alongside."""
        return min(self.grid.distance(here, there) for here in self.spaces(a) for there in self.spaces(b))

    def feet_between(self, a, b):
        """P4."""
        return 0 if a is b else self.rules.deck_gap + 50 * (self.gap(a, b) - 1)

    def casting(self, ship, kind):
        return next((casting for casting in self.castings if casting.ship is ship and casting.kind == kind), None)

    def wind_magic(self, ship):
        """1 in a fair wind, -1 in a foul one, and 0 in both or neither (M13)."""
        return bool(self.casting(ship, "fair wind")) - bool(self.casting(ship, "foul wind"))

    def is_surprised(self, ship):
        """E7: whether this is the round of the turn that it loses."""
        return ship.start.get("surprised", False) and self.log.round == ship.start.get("arrives", 1)

    def pushed(self, ship):
        return self.log.round in ship.pushed_in_rounds

    def ac(self, ship):
        """M7, S7, M12."""
        barrier = self.casting(ship, "barrier")
        ac = ship.sheet.ac + self.rules.brace_ac * ship.braced + self.rules.lookout_ac * bool(ship.lookout)
        return changed(ac + (barrier.technique.ac_bonus if barrier else 0), changes_to("ac", ship.in_force))

    def threshold(self, ship):
        """B8, X2."""
        return changed(ship.sheet.damage_threshold * ship.point, changes_to("damage_threshold", ship.in_force))

    def speed(self, ship):
        """P8, X2."""
        wind = self.wind_magic(ship) if self.station else 0
        speed = changed(ship.sheet.speed + wind, changes_to("speed", ship.in_force))
        return min(max(speed, 0), MOST_SPEED + (wind > 0))  # the fastest ship still gains its hex

    def turns(self, ship, without_effects):
        """X2."""
        return min(max(changed(without_effects, changes_to("turns", ship.in_force)), 0), MOST_TURNS)
