"""Boons, concentration and reactions (P12)."""

from types import SimpleNamespace

from tests.referee.table.dice import roll_save
from tests.referee.table.log import require
from tests.referee.table.spending import can_pay, pay, use


def bestow(fight, hand, event):
    skill = use("P12", hand, hand.boons, event)
    if hand.keeps_up:
        end_boon(fight, hand, "another")
    hand.keeps_up = SimpleNamespace(skill=skill, caster=hand, rounds=skill.rounds)
    free = [other for other in fight.on_deck(hand.deck) if other.ship.side == hand.ship.side and not other.boon]
    for _ in range(min(skill.targets, len(free))):
        given = fight.log.expect("P12", "boon_on", **hand.named, name=skill.name)
        other = fight.ship(given["target"]).hand(given["target_hand"])
        require("P12", other in free, f"{other.name} is no friend on that deck, or has a boon already")
        free.remove(other)
        other.given = hand.keeps_up


def end_boon(fight, hand, cause):
    fight.log.expect("P12", "boon_ends", **hand.named, name=hand.keeps_up.skill.name, cause=cause)
    hand.keeps_up = None


def concentrate(fight, hand, damage):
    check = fight.log.expect("P12", "check", **hand.named, name="concentration")
    if not roll_save("P12", check, max(10, damage // 2), "con", hand):
        end_boon(fight, hand, "concentration")


def begin_turns(fight, hands):
    """What lasts until a person's turn runs out."""
    for hand in hands:
        hand.ac_bonus = 0
        if hand.keeps_up:
            hand.keeps_up.rounds -= 1
            if not hand.keeps_up.rounds:
                end_boon(fight, hand, "time")


def due_reaction(fight, victim, total):
    """The reaction that answers a hit. `total` is None where no AC could make it a miss."""
    if victim.reacted or (fight.is_surprised(victim.ship) and not victim.acted):
        return None
    known = [skill for skill in victim.reactions.values() if can_pay(victim, skill)]
    parries = [skill for skill in known if skill.ac and total is not None and total < victim.sheet.ac + skill.ac]
    return next(iter(parries + [skill for skill in known if skill.halves]), None)


def react(fight, victim, skill):
    pay("P12", victim, victim.reactions, fight.log.expect("P12", "reaction", **victim.named, name=skill.name))
    victim.reacted, victim.ac_bonus = True, max(victim.ac_bonus, skill.ac)
