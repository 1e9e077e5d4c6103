"""Paying for a skill: with an action or a bonus action, a use and a slot (P10, P11)."""

from tests.referee.table.log import agree, require


def lowest_slot(hand, level):
    return next((slot for slot, left in enumerate(hand.slots, 1) if left and slot >= level), None)


def can_pay(hand, skill):
    return skill.uses != 0 and bool(not skill.level or lowest_slot(hand, skill.level))


def pay(rule, hand, skills, event):
    """Returns the skill that the event names."""
    skill = skills.get(event["name"])
    require(rule, skill and skill.uses != 0, f"{hand.name} has no {event['name']} left to use")
    require("P11", can_pay(hand, skill), f"{hand.name} has no slot left for {skill.name}")
    skill.uses, slot = skill.uses and skill.uses - 1, lowest_slot(hand, skill.level) if skill.level else None
    agree("P11", event, slot=slot)
    if slot:
        hand.slots[slot - 1] -= 1
    return skill


def use(rule, hand, skills, event):
    """As `pay`, for a deed of the hand's own turn."""
    skill = pay(rule, hand, skills, event)
    require("P10", skill.action == hand.spending, f"{skill.name} takes another kind of action")
    if skill.level:
        hand.cast.append(skill.action)
        require("P10", len(hand.cast) == 1 or "bonus" not in hand.cast, "a spell beside one cast as a bonus action")
    return skill
