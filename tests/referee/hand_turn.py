"""The turn of an independent or a boarder: launches, rope swings and techniques (P1, P3, P4, M11 to M13)."""

from tests.referee import people
from tests.referee.aftermath import settle, wound
from tests.referee.dice import Dice, roll, roll_check
from tests.referee.gunnery import covers
from tests.referee.log import agree, require
from tests.referee.pieces import SIZES, Effect

AGILITY_DC = 10
RANKS = ("blues", "paradise", "ocean floor", "new world")


def hand_turn(fight, hand):
    log = fight.log
    for effect in fight.effects:
        effect.rounds -= effect.caster is hand
    settle(fight)
    hand.prone = swung = False
    if log.comes("launch", "swing", **hand.named):
        require("P1", hand.independent, f"{hand.name} is not independent")
        event = log.take()
        if event["event"] == "swing":
            swung = swing(fight, hand, event)
        else:
            launch(fight, hand, event)
        settle(fight)
    if not hand.standing:
        return

    people.lose_action_if_disabled(fight, hand)
    while log.comes("strike", "technique", "cross", **hand.named):
        people.spend_action(hand)
        event = log.take()
        if event["event"] == "strike":
            people.strike(fight, hand, event, swung)
        elif event["event"] == "technique":
            cast(fight, hand, event)
        else:
            require("P4", fight.station, "under momentum nobody steps across")
            people.cross(fight, hand, event)


def is_agile(rule, fight, hand, name):
    check = fight.log.expect(rule, "check", **hand.named, name=name)
    return roll_check(rule, check, AGILITY_DC, hand.best("athletics", "acrobatics"), hand)


def swing(fight, hand, event):
    deck = people.other_deck("P4", fight, hand, event)
    require("P4", fight.feet_between(hand.deck, deck) <= hand.swing_feet, f"{hand.name} cannot swing so far")
    landed = is_agile("P4", fight, hand, "swing")
    if landed:
        people.board("P4", fight, hand, deck)
    return landed


def launch(fight, hand, event):
    ship, log = hand.ship, fight.log
    deck, gun = people.other_deck("P3", fight, hand, event), ship.gun(event)
    # Between its ship's turns, a gun is free if its next turn would find it loaded and no standing gunner holds it.
    loaded = gun.loaded_on_turn <= ship.turns + 1 and not (gun.readied_by and gun.readied_by.at_home)
    require("P3", hand.at_home and hand.fits_into(gun), f"{hand.name} cannot get into {gun.name}")
    require("P3", loaded and log.round not in (gun.manned_in_round, gun.launched_in_round), f"{gun.name} is not free")
    require("P3", covers(fight, ship, gun, deck), f"{deck.name} is not in the arc and normal range of {gun.name}")
    gun.launched_in_round = log.round
    people.board("P3", fight, hand, deck)
    settle(fight)
    if fight.rules.launch_target == "hull":
        tens = fight.feet_between(ship, deck) // 10
        save = log.expect("P3", "check", **hand.named, name="wall")
        saved = roll_check("P3", save, 8 + tens, hand.sheet.con_mod, hand)
        bruise(fight, hand, "wall", min(tens, 20), halved=saved)
    if hand.standing and not is_agile("P3", fight, hand, "landing"):
        bruise(fight, hand, "landing", 3)
        hand.prone = True


def bruise(fight, hand, cause, d6s, halved=False):
    if d6s or fight.log.comes("wound"):
        event = fight.log.expect("P3", "wound", **hand.named, cause=cause)
        points = roll("P3", event, "damage", Dice.read(f"{d6s}d6"))
        wound("P3", fight, hand, points // 2 if halved else points, event)


def cast(fight, hand, event):
    technique = hand.techniques.get(event["name"])
    require("P1", hand.independent and technique, f"{hand.name} cannot use {event['name']}")
    rule = {"infuse": "M11", "barrier": "M12", "wind": "M13"}[technique.kind]
    hand.energy -= technique.cost
    require(rule, hand.energy >= 0, f"{hand.name} lacks the energy")
    agree(rule, event, energy=hand.energy)

    ship = fight.ship(event["target"])
    if technique.kind == "wind" and ship.side != hand.ship.side:
        require(rule, ship.in_fight and not ship.creature, f"{ship.name} has no sails to foul")
        require(rule, fight.feet_between(hand.deck, ship) <= technique.range, f"{ship.name} is out of range")
        kind = "foul wind"
    else:
        require(rule, ship is hand.ship and hand.at_home, f"{technique.name} is for one's own ship, from its deck")
        kind = "fair wind" if technique.kind == "wind" else technique.kind

    if kind == "infuse":
        gun = ship.gun(event)
        require(rule, not gun.infusion, f"{gun.name} holds a technique already")
        gun.infusion = technique
        return
    if kind == "barrier":
        covered = SIZES.index("medium") + RANKS.index(technique.rank)
        require(rule, ship.size <= covered, f"rank {technique.rank} is too low for {ship.name}")
    require(rule, not fight.effect(ship, kind), f"{ship.name} has a {kind} already")
    fight.effects.append(Effect(kind, technique, hand, ship, technique.rounds))
