"""The turn of an independent or a boarder: launches, rope swings and one action (P1, P3, P4)."""

from tests.referee import people
from tests.referee.aftermath import wound
from tests.referee.boons import begin_turns
from tests.referee.ending import settle
from tests.referee.gunnery import covers
from tests.referee.table.dice import Dice, roll, roll_check, roll_save
from tests.referee.table.log import require
from tests.referee.turns.extras import EXTRAS, take_extra


def hand_turn(fight, hand):
    log = fight.log
    if fight.is_surprised(hand.ship):
        people.lose_action_if_disabled(fight, hand)
        log.expect("E7", "surprised", **hand.named)
        hand.acted = True
        return
    for casting in fight.castings:
        casting.rounds -= casting.caster is hand
    settle(fight)
    hand.prone = False
    begin_turns(fight, [hand])
    take_extras(fight, hand)
    if log.comes("launch", "swing", **hand.named):
        require("P1", hand.independent, f"{hand.name} is not independent")
        event = log.take()
        if event["event"] == "swing":
            hand.swung = swing(fight, hand, event)
        else:
            launch(fight, hand, event)
        settle(fight)
    if not hand.standing:
        return

    people.lose_action_if_disabled(fight, hand)
    while log.comes(*people.IN_PERSON, **hand.named):
        people.spend_action(hand)
        people.act(fight, hand, log.take())
    take_extras(fight, hand)
    hand.swung = False


def take_extras(fight, hand):
    while fight.log.comes(*EXTRAS, **hand.named):
        take_extra(fight, fight.log.take())


def is_agile(rule, fight, hand, name):
    check = fight.log.expect(rule, "check", **hand.named, name=name)
    return roll_check(rule, check, getattr(fight.rules, f"{name}_dc"), hand.best("athletics", "acrobatics"), hand)


def swing(fight, hand, event):
    deck = people.other_deck("P4", fight, hand, event)
    require(
        "P4", fight.feet_between(hand.deck, deck) <= hand.swing_feet(fight.rules), f"{hand.name} cannot swing so far"
    )
    landed = is_agile("P4", fight, hand, "swing")
    if landed:
        people.board("P4", fight, hand, deck)
    return landed


def launch(fight, hand, event):
    ship, log, rules = hand.ship, fight.log, fight.rules
    deck, gun = people.other_deck("P3", fight, hand, event), ship.gun(event)
    # Between its ship's turns, a gun is free if its next turn would find it loaded and no standing gunner holds it.
    loaded = gun.loaded_on_turn <= ship.turns + 1 and not (gun.readied_by and gun.readied_by.at_home)
    require("P3", hand.at_home and hand.fits_into(gun), f"{hand.name} cannot get into {gun.name}")
    require("P3", loaded and log.round not in (gun.manned_in_round, gun.launched_in_round), f"{gun.name} is not free")
    require("P14", not gun.recharging, f"{gun.name} has not recharged")
    in_reach = covers(fight, ship, gun, gun.loads[None], deck)
    require("P3", in_reach, f"{deck.name} is not in the arc and normal range of {gun.name}")
    gun.launched_in_round = log.round
    people.board("P3", fight, hand, deck)
    settle(fight)
    if rules.launch_target == "hull":
        lengths = fight.feet_between(ship, deck) // rules.wall_feet
        save = log.expect("P3", "check", **hand.named, name="wall")
        saved = roll_save("P3", save, rules.wall_dc + lengths, "con", hand)
        bruise(fight, hand, "wall", rules.wall_damage.times(min(lengths, rules.wall_limit)), halved=saved)
    if hand.standing and not is_agile("P3", fight, hand, "landing"):
        bruise(fight, hand, "landing", rules.landing_damage)
        hand.prone = True


def bruise(fight, hand, cause, dice, halved=False):
    if dice != Dice() or fight.log.comes("wound"):
        event = fight.log.expect("P3", "wound", **hand.named, cause=cause)
        points = roll("P3", event, "damage", dice)
        wound("P3", fight, hand, points // 2 if halved else points, event)
