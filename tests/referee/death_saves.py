"""Players who are down (P7)."""

from tests.referee.table.dice import Tray, roll_boon
from tests.referee.table.log import agree


def roll_death_save(fight, hand, is_over=False):
    """Leaves them with a hit point on a natural 20."""
    event = fight.log.expect("P7", "death_save", **hand.named)
    tray = Tray(event)
    (natural,) = tray.faces("P7", "d20", [20])
    total = natural + (0 if is_over else roll_boon(tray, hand))
    tray.clear("P7")
    hand.saves += [False, False] if natural == 1 else [natural == 20 or total >= 10]
    agree("P7", event, total=total, success=hand.saves[-1])
    agree("P7", event, roll=natural, successes=hand.saves.count(True), failures=hand.saves.count(False))
    if natural == 20:
        hand.hp = 1
    elif hand.saves.count(False) >= 3:
        fight.log.expect("P7", "death", **hand.named, cause="wounds")
        hand.fate = "dead"
    elif hand.saves.count(True) == 3:
        fight.log.expect("P7", "stable", **hand.named)
        hand.fate = "stable"


def rise(fight, hand):
    fight.log.expect("P7", "rise", **hand.named, hp=hand.hp)
    hand.deck, hand.lies_on, hand.fate = hand.lies_on, None, None


def roll_on_after_the_fight(fight):
    for hand in fight.players:
        while hand.fate == "dying" and not hand.hp:
            roll_death_save(fight, hand, is_over=True)
        hand.saved |= hand.down
