"""A ship's turn: the actions that both rulesets share (B5, B6, B13, X4)."""

from tests.referee import people
from tests.referee.fire import fires, put_out_worst_fire
from tests.referee.gunnery import fire, man_gun, shot_comes, take_shot
from tests.referee.hull import repair
from tests.referee.table.dice import roll_check
from tests.referee.table.log import agree, require
from tests.referee.turns.extras import EXTRAS, take_extra


class ShipTurn:
    """Each ruleset adds its own `actions`, and says how its ships move.

    A move that goes nowhere may leave no event, so its place among the actions is unknown. `consider_lying_still`
    is therefore asked between all actions, and `lie_still` closes a turn in which no move was seen.
    """

    def __init__(self, fight, ship):
        self.fight, self.ship, self.log, self.rules = fight, ship, fight.log, fight.rules
        self.helmsman = None
        self.moved = False
        self.carpenters = []
        self.rigger_hand = None

    def actions(self):
        """By event, or by the name of a check."""
        at_work = {"ready": self.ready, "carpenter": self.carpenter, "douse": self.douse}
        return at_work | dict.fromkeys(people.IN_PERSON, self.in_person) | dict.fromkeys(EXTRAS, self.extra)

    def play(self):
        ship, log = self.ship, self.log
        posted = {station: self.posted(station) for station in ("helmsman", "rigger", "carpenter")}
        was_damaged, can_sail = self.is_damaged, not (ship.anchored or ship.crippled)
        actions = self.actions()
        while ship.in_fight and log.next["round"] == log.round:
            if not self.moved:
                self.consider_lying_still()
            event = log.next
            action = actions.get(event["name"] if event["event"] == "check" else event["event"])
            if shot_comes(log):
                self.shoot(*take_shot(log))
            elif event.get("actor") != ship.name:
                break
            elif log.comes("move", "step", "crash", "run_over") and not self.moved:
                self.moved = True
                self.move()
            elif action:
                action(log.take())
            else:
                break
        if ship.in_fight and not self.moved:
            self.consider_lying_still()
            self.lie_still()
        while log.comes(*EXTRAS, actor=ship.name):  # of those who have left her
            self.extra(log.take())
        for hand in ship.crew:
            hand.helped = False
        if can_sail:
            self.check_sailing_posts(posted["helmsman"], posted["rigger"])
        limit = self.rules.carpenter_limit
        if ship.in_fight and was_damaged and self.is_damaged and self.rules.repairs and limit is None:
            idle = [h for h in posted["carpenter"] if h not in self.carpenters and h.at_home and self.may_work(h)]
            require("P9", all(hand.went_down for hand in idle), "a fixed carpenter leaves the hull unmended")

    @property
    def is_damaged(self):
        return self.ship.hull < self.ship.full_hull

    def may_work(self, hand):
        return True

    def posted(self, station):
        """Those who are fixed to a station, and free to work it."""
        free = (hand for hand in self.ship.aboard if not hand.acted and not hand.independent)
        return [hand for hand in free if hand.sheet.station == station and self.may_work(hand)]

    def spend_action(self, event):
        hand = self.ship.hand(event.get("hand"))
        require("E7", not self.fight.is_surprised(self.ship), f"{hand.name} acts though surprised")
        require("B5", hand.at_home, f"{hand.name} is not standing aboard")
        require("P1", not hand.independent, f"{hand.name} is independent, and takes no ship action")
        people.spend_action(hand)
        return hand

    def man_station(self, event):
        return self.spend_action(event)

    def station_check(self, rule, event, dc, hand, *skills):
        advantage = hand.use_help() or self.fight.pushed(self.ship)
        return roll_check(rule, event, dc, hand.best(*skills), hand, advantage=advantage)

    def shoot(self, event, saves):
        agree("B6", event, readied=False)
        agree("B7", event, actor=self.ship.name)
        gun = self.ship.gun(event)
        man_gun(self.fight, self.ship, gun, event)
        fire(self.fight, self.ship, gun, self.man_station(event), event, saves)

    def ready(self, event):
        require("B6", self.rules.ready, "shots may not be readied")
        gun = self.ship.gun(event)
        man_gun(self.fight, self.ship, gun, event)
        gun.readied_by = self.man_station(event)

    def carpenter(self, event):
        require("B13", self.rules.repairs, "there are no repairs")
        hand, limit = self.man_station(event), self.rules.carpenter_limit
        self.carpenters.append(hand)
        require("B13", limit is None or len(self.carpenters) <= limit, "too many carpenters are at work")
        if self.station_check("B13", event, self.rules.carpenter_dc, hand, "carpentry"):
            repair(self.fight, self.ship, hand)

    def douse(self, event):
        require("X4", fires(self.ship), f"{self.ship.name} is not on fire")
        if self.station_check("X4", event, self.rules.dc, self.spend_action(event), "carpentry"):
            put_out_worst_fire(self.fight, self.ship)

    def extra(self, event):
        hand = self.fight.hand(event)
        require("E7", not self.fight.is_surprised(self.ship), f"{hand.name} acts though surprised")
        require("P10", not hand.independent and (hand.at_home or hand.acted), f"it is not the turn of {hand.name}")
        take_extra(self.fight, event)

    def in_person(self, event):
        people.act(self.fight, self.spend_action(event), event)
