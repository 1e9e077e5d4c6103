"""Hull lost and mended (B8, B9, B13, M9)."""

from tests.referee.dice import Dice, roll
from tests.referee.log import agree
from tests.referee.pieces import SHIP_POINT


def past_threshold(fight, ship, points):
    """What is left of one hit."""
    threshold = ship.sheet.damage_threshold * ship.point
    stopped = points < threshold or (points == threshold and fight.rules.threshold_equal == "ignored")
    return 0 if stopped else points


def below_critical(fight, ship):
    return not fight.station and not ship.creature and ship.hull <= ship.sheet.critical_threshold * ship.point


def take_damage(rule, fight, ship, points, event):
    """Holds the event's `damage` and `hull` against a hit of so many creature points."""
    points = max(points, 0)
    damage = past_threshold(fight, ship, points)
    thresholds_differ = points and event["damage"] in (0, ship.shown(points))
    agree("B8" if thresholds_differ else rule, event, damage=ship.shown(damage))
    ship.hull = max(ship.hull - damage, 0)
    agree("B9", event, hull=ship.shown(ship.hull))


def repair(fight, ship, carpenter):
    event = fight.log.expect("B13", "repair", **carpenter.named)
    rolled = roll("B13", event, "repair", Dice.read(fight.rules.repair_dice)) + ship.sheet.con_mod
    restored = min(max(rolled, 0) * SHIP_POINT, ship.sheet.hull * ship.point - ship.hull)
    ship.hull += restored
    agree("B13", event, amount=ship.shown(restored), hull=ship.shown(ship.hull))
    ship.crippled = below_critical(fight, ship)
