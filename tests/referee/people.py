"""What anyone may do: strike a blow, or step across to a hull alongside (P2, P4)."""

from tests.referee.aftermath import settle, wound
from tests.referee.dice import Dice, Tray, roll_to_hit
from tests.referee.hull import take_damage
from tests.referee.log import require

SWING_DIE = Dice.read("1d4")


def lose_action_if_disabled(fight, hand):
    if hand.disabled and not hand.acted:
        fight.log.expect("M11", "lost_action", **hand.named)
        hand.disabled, hand.acted = False, True


def spend_action(hand):
    require("B5", not hand.acted, f"{hand.name} has no action left in this round")
    hand.acted = True


def other_deck(rule, fight, hand, event):
    deck = fight.ship(event["target"])
    require(rule, not deck.sunk and not deck.creature and deck is not hand.deck, f"{deck.name} is no deck to go to")
    return deck


def board(rule, fight, hand, deck):
    fight.log.expect(rule, "board", **hand.named, target=deck.name)
    hand.deck = deck
    for gun in hand.ship.guns:
        if gun.readied_by is hand:
            gun.readied_by = None


def cross(fight, hand, event):
    deck = other_deck("P4", fight, hand, event)
    require("P4", fight.gap(hand.deck, deck) == 1, f"{deck.name} is not alongside")
    board("P4", fight, hand, deck)
    settle(fight)


def strike(fight, hand, event, swung=False):
    attack = hand.attacks.get(event["name"])
    require("P2", attack and attack.uses != 0, f"{hand.name} has no {event['name']} left to use")
    if attack.uses:
        attack.uses -= 1
    ship = fight.ship(event["target"])
    victim = ship.hand(event["target_hand"]) if "target_hand" in event else None
    require("P2", ship.side != hand.ship.side, f"{hand.name} strikes their own side")
    require("P2", victim.standing if victim else ship.in_fight, "the target is out of the fight")
    require("M10", victim or ship.creature or fight.station, "a personal attack is aimed at a hull")
    place = victim.deck if victim else ship
    close = place is hand.deck
    in_range = attack.range and fight.feet_between(hand.deck, place) <= attack.range
    require("P2", close or in_range, f"{attack.name} does not reach {place.name}")

    tray = Tray(event)
    prone = bool(victim and victim.prone)
    edges = {"advantage": hand.use_help() or (prone and close), "disadvantage": hand.prone or (prone and not close)}
    ac = victim.sheet.ac if victim else fight.ac(ship)
    hit, twenty = roll_to_hit("P2", tray, ac, attack.to_hit, hand, **edges)
    if hit:
        critical = twenty and fight.rules.critical_hits
        hurts = victim or ship.creature or attack.hurts_hulls
        points = tray.total("B2" if twenty else "P2", "damage", attack.damage.doubled(critical)) if hurts else 0
        if swung and not attack.range:
            points += tray.total("P4", "swing", SWING_DIE.doubled(critical))
        if victim:
            wound("P2", fight, victim, points, fight.log.expect("P2", "wound", **victim.named, cause="strike"))
        else:
            damage = fight.log.expect("P2", "damage", target=ship.name, cause="strike")
            take_damage("P2", fight, ship, points, damage)
    tray.clear("P2")
    settle(fight)
