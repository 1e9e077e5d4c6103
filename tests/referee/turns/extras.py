"""What a turn may have besides its action: a bonus action, a surge, and a weapon's recharge (P10, P14)."""

from tests.referee import people
from tests.referee.table.dice import Dice, roll
from tests.referee.table.log import agree, require

EXTRAS = ("bonus_action", "surge")


def take_extra(fight, event):
    """The event announces the deed that follows it."""
    hand, is_surge = fight.hand(event), event["event"] == "surge"
    require("P10", hand.standing and event["event"] not in hand.extras, f"{hand.name} has no {event['event']} left")
    hand.extras.add(event["event"])
    if is_surge:
        require("P10", hand.acted and hand.surges, f"{hand.name} has no surge, or has yet to act")
        hand.surges -= 1
    deeds = people.IN_PERSON if is_surge else ("strike", "spell", "heal", "boon")
    require("P10", fight.log.comes(*deeds, **hand.named), f"no deed follows the {event['event']}")
    hand.spending = "action" if is_surge else "bonus"
    people.act(fight, hand, fight.log.take())
    hand.spending = "action"


def recharge(fight, ship):
    for number, gun in enumerate(ship.guns, 1):
        if gun.recharging:
            event = fight.log.expect("P14", "recharge", actor=ship.name, gun=number)
            gun.recharging = roll("P14", event, "chance", Dice.read("1d6")) < gun.loads[None].recharge
            agree("P14", event, success=not gun.recharging)
