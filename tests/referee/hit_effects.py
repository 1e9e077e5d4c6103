"""What a shot leaves behind when it has done damage (X1)."""

import math

from tests.referee.aftermath import wound
from tests.referee.conditions import holds
from tests.referee.effects import those_on
from tests.referee.ending import settle
from tests.referee.in_force import take_hold
from tests.referee.table.dice import roll
from tests.referee.table.log import agree, require


def inflict(fight, shot):
    ship, target = shot.origin, shot.target
    due = [effect for effect in those_on(shot.own, "hit") if holds(fight, effect, ship, target, shot.facts)]
    while due and target.in_fight:
        # The rules put them in no order.
        effect = next((effect for effect in due if effect.name == fight.log.next.get("name")), due[0])
        due.remove(effect)
        if catches(fight, ship, target, effect):
            if effect.changes:
                take_hold(fight, target, ship, effect)
            if effect.wounds and not target.creature:
                wound_people(fight, ship, target, effect, shot.damage_type)


def catches(fight, ship, target, effect):
    if effect.chance in (0, 1):
        return bool(effect.chance)
    event = fight.log.expect("X1", "chance", actor=ship.name, target=target.name, name=effect.name)
    dice = event.get("dice", ())
    require("X1", [purpose for purpose, _, _ in dice] == ["chance"], "a chance is one die")
    _, sides, face = dice[0]
    fair = 1 <= face <= sides and math.isclose(round(effect.chance * sides), effect.chance * sides)
    require("X1", fair, f"a d{sides} cannot give a chance of {effect.chance}")
    agree("X1", event, success=face <= effect.chance * sides)
    return event["success"]


def wound_people(fight, ship, deck, effect, damage_type):
    unhurt = fight.on_deck(deck)
    event = fight.log.expect("X1", "wounds", actor=ship.name, target=deck.name, name=effect.name)
    points = max(roll("X1", event, "damage", effect.wounds), 0)
    agree("X1", event, total=points)
    for _ in range(min(effect.targets, len(unhurt)) if points else 0):
        event = fight.log.expect("X1", "wound")
        hand = fight.hand(event)
        require("X1", hand in unhurt, f"{hand.name} is not on that deck, or is wounded twice")
        unhurt.remove(hand)
        wound("X1", fight, hand, hand.resisted(points, damage_type), event)
    settle(fight)
