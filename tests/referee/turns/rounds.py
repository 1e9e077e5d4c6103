"""A round: declarations, initiative, and everyone's turn in its order (B7, M1, S7, S8, P1)."""

from tests.referee.boons import begin_turns
from tests.referee.death_saves import rise, roll_death_save
from tests.referee.ending import end_round, settle
from tests.referee.fire import burn
from tests.referee.in_force import count_a_turn, end_spent_effects, try_standing_effects
from tests.referee.people import lose_actions_aboard, spend_action
from tests.referee.table.dice import Tray, roll_d20
from tests.referee.table.log import Foul, require
from tests.referee.table.pieces import Hand
from tests.referee.turns.creature_turn import creature_turn
from tests.referee.turns.extras import recharge
from tests.referee.turns.hand_turn import hand_turn
from tests.referee.turns.momentum import MomentumTurn
from tests.referee.turns.start import bring_in_ships
from tests.referee.turns.station import StationTurn
from tests.referee.turns.weather import shift_wind

# The rule that an event offends when nothing called for it.
UNCALLED_FOR = {
    "B5": ("steer", "attack", "move"),
    "B7": ("initiative", "turn", "hand_turn"),
    "B10": ("crash", "damage"),
    "B12": ("run_over", "destroyed"),
    "B13": ("repair",),
    "B14": ("sink", "hulk", "recrewed", "end"),
    "M7": ("brace",),
    "M8": ("full_speed",),
    "M9": ("crippled",),
    "M11": ("disabled", "lost_action"),
    "S6": ("anchor",),
    "S7": ("lookout",),
    "S8": ("push", "morale", "command"),
    "S10": ("help",),
    "P1": ("technique", "effect_ends", "launch", "swing"),
    "P2": ("strike", "wound", "fall"),
    "P4": ("cross", "board"),
    "P5": ("saved", "overboard"),
    "P7": ("heal", "rise", "stable", "death"),
    "P8": ("spell",),
    "P10": ("bonus_action", "surge"),
    "P12": ("boon", "boon_on", "boon_ends", "reaction"),
    "P14": ("recharge",),
    "E3": ("surrender",),
    "E4": ("flee",),
    "E5": ("arrive",),
    "E7": ("surprised",),
    "X1": ("effect", "wears_off", "chance", "wounds"),
    "X5": ("wind",),
}


def play_rounds(fight):
    """Goes on until `FightOver` or a foul."""
    order = Order(fight)
    while True:
        fight.log.round += 1
        for hand in (hand for ship in fight.ships for hand in ship.crew):
            hand.begin_round()
        shift_wind(fight)
        newcomers = bring_in_ships(fight)
        signs = take_declarations(fight) if fight.station else {}
        if fight.log.round == 1 or fight.rules.initiative == "each_round":
            order.went_before.clear()
            order.roll(fight.ships, signs)
        else:
            order.roll(newcomers, signs)
        order.take_turns()
        require_quiet(fight)
        end_round(fight)


def require_quiet(fight):
    """Between turns, nothing happens."""
    event = fight.log.next
    kind = event["event"]
    if event["round"] > fight.log.round or kind in ("turn", "hand_turn", "death_save", "leave", "goal", "fail", "end"):
        return
    if kind == "step":
        raise Foul("S3" if fight.station else "M3", f"{event['actor']} takes a step that is not part of its move")
    rule = next((rule for rule, kinds in UNCALLED_FOR.items() if kind in kinds), "B1")
    raise Foul("B6" if event.get("readied") else rule, f"nothing calls for this {kind}")


def take_declarations(fight):
    """Returns the sign that each lookout gave to their Perception."""
    signs = {}
    for ship in fight.ships:
        ship.lookout = None
    for ship in (ship for ship in fight.ships if ship.in_fight and not fight.is_surprised(ship)):
        lose_actions_aboard(fight, ship)
        posted = [hand for hand in ship.aboard if hand.sheet.station == "lookout" and not hand.acted]
        while fight.log.comes("push", "lookout", actor=ship.name):
            declare(fight, fight.log.take(), signs)
        require("P9", not posted or ship.lookout in posted, "a fixed lookout keeps no watch")
    require("E7", not fight.log.comes("push", "lookout"), "a ship declares out of turn, or though surprised")
    return signs


def declare(fight, event, signs):
    hand = fight.hand(event)
    ship = hand.ship
    if event["event"] == "push":
        require("S8", hand is ship.captain and hand.at_home, "only a captain aboard pushes the crew")
        may_push = len(ship.pushed_in_rounds) < fight.rules.pushes and not fight.pushed(ship)
        require("S8", may_push, "the crew has been pushed enough")
        ship.pushed_in_rounds.append(fight.log.round)
    else:
        require("S7", hand.at_home and not ship.lookout, f"{hand.name} cannot be the lookout")
        spend_action(hand)
        ship.lookout = hand
        signs[ship] = -1 if event["subtracts"] else 1


class Order:
    """The initiative order. A place in it belongs to a ship with its boarders, a creature, or an independent."""

    def __init__(self, fight):
        self.fight, self.log = fight, fight.log
        self.totals = {}
        self.went_before = set()  # how ties fell, which holds until the next roll

    def roll(self, ships, signs):
        for ship in ships:
            if ship.in_fight:
                self.roll_for_ship(ship, signs.get(ship))
            for hand in ship.crew:
                if hand.independent and hand.at_home and ship.in_fight:  # on any other deck they keep their place (P1)
                    self.roll_for(hand, "P1", hand.named, hand.sheet.initiative, hand)

    def roll_for_ship(self, ship, sign):
        if ship.creature:
            self.roll_for(ship, "P6", {"actor": ship.name}, ship.sheet.dex_mod)
        elif hand := ship.lookout:
            bonus = hand.sheet.initiative + sign * hand.sheet.perception
            self.roll_for(ship, "S7", hand.named, bonus, hand, advantage=self.fight.pushed(ship))
        elif hand := ship.captain if self.fight.station else ship.controller:
            self.roll_for(ship, "S7" if self.fight.station else "M1", hand.named, hand.sheet.initiative, hand)
        else:
            self.roll_for(ship, "M1", {"actor": ship.name, "hand": None}, 0)

    def roll_for(self, holder, rule, named, bonus, hand=None, **edges):
        require("B7", self.log.comes("initiative"), f"{holder.name} does not roll initiative")
        tray = Tray(self.log.expect(rule, "initiative", **named))
        _, self.totals[holder] = roll_d20(rule, tray, bonus, hand, **edges)
        tray.clear(rule)

    def take_turns(self):
        waiting, gone = set(self.totals), []
        excused = set()  # those who had nobody to act when their place may have come
        while True:
            require_quiet(self.fight)
            holder = self.next_holder()
            if self.log.comes("death_save") and not (holder in waiting - excused and dying(holder)):
                holder = None  # the fight ends with this round, and the dying roll on
            total = self.totals[holder] if holder else float("-inf")
            excused |= {other for other in waiting if self.totals[other] >= total and not can_act(other)}
            passed = {other for other in waiting if self.totals[other] > total}
            require("B7", passed <= excused, f"the turn of {[other.name for other in passed - excused]} is skipped")
            if not holder:
                return
            require("B7", holder in waiting and can_act(holder), f"it is not the turn of {holder.name}")
            require("B7", not any((holder, other) in self.went_before for other in gone), "a settled tie is reversed")
            self.went_before |= {(other, holder) for other in gone}
            waiting -= passed | {holder}
            gone.append(holder)
            self.take_turn(holder)

    def next_holder(self):
        if self.log.comes("turn"):
            return self.fight.ship(self.log.next["actor"])
        if self.log.comes("hand_turn", "death_save"):
            hand = self.fight.hand(self.log.next)
            return hand if hand.independent else hand.ship
        return None

    def take_turn(self, holder):
        fight = self.fight
        for hand in dying(holder):
            if hand.can_rise:
                roll_death_save(fight, hand)
            if hand.down and hand.hp:
                rise(fight, hand)
                settle(fight)
        if not isinstance(holder, Hand) and holder.in_fight:
            self.log.expect("B7", "turn", actor=holder.name)
            combatant_turn(fight, holder)
        for hand in hands_of(holder):
            if hand.standing and (hand.independent or not (hand.at_home or hand.acted)):
                require_quiet(fight)
                self.log.expect("P1", "hand_turn", **hand.named)
                hand_turn(fight, hand)


def hands_of(holder):
    """Those who act in this place in the order, on whichever deck."""
    return [holder] if isinstance(holder, Hand) else [hand for hand in holder.crew if not hand.independent]


def dying(holder):
    return [hand for hand in hands_of(holder) if hand.fate == "dying" and hand.can_rise]


def can_act(holder):
    is_sailing = not isinstance(holder, Hand) and holder.in_fight
    return is_sailing or bool(dying(holder)) or any(hand.standing for hand in hands_of(holder))


def combatant_turn(fight, ship):
    ship.turns += 1
    for gun in ship.guns:
        gun.readied_by = None
    for casting in fight.castings if fight.station else ():
        casting.rounds -= casting.caster in ship.aboard
    settle(fight)
    lose_actions_aboard(fight, ship)
    count_a_turn(ship)
    burn(fight, ship)
    if not ship.in_fight:
        return
    try_standing_effects(fight, ship)
    ship.momentum = min(ship.momentum, fight.speed(ship))
    recharge(fight, ship)
    hands = [hand for hand in ship.aboard if not hand.independent]
    if fight.is_surprised(ship):
        fight.log.expect("E7", "surprised", actor=ship.name, hand=None)
        for hand in hands:
            hand.acted = True
    begin_turns(fight, hands)
    if ship.creature and fight.is_surprised(ship):
        require("E7", not fight.log.comes("step", "attack", "check"), f"{ship.name} acts though surprised")
    elif ship.creature:
        creature_turn(fight, ship)
    else:
        (StationTurn if fight.station else MomentumTurn)(fight, ship).play()
    if ship.afloat:
        end_spent_effects(fight, ship)
