"""Whether a fight is a stalemate before it begins (B14). Luck is taken to be as good as it can be."""

import math

from tests.referee.crash import crash_dice
from tests.referee.gunnery import damage_bonus
from tests.referee.hull import past_threshold
from tests.referee.table.bounds import plain_damage, plain_speed, plain_threshold
from tests.referee.table.spending import can_pay


def anyone_can_hurt(fight, generous):
    """`generous` counts doubtful means: ships with no speed that meet, a long ram run, and any effect at all."""
    if generous and any(ship.effects or any(load.effects for load in loads(ship)) for ship in fight.ships):
        return True
    return any(
        by_gun(fight, ship, enemy) or by_ram(fight, ship, enemy, generous) or by_hand(fight, ship, enemy, generous)
        for ship in fight.ships
        for enemy in fight.ships
        if enemy.side != ship.side
    )


def loads(ship):
    """A `hold` captain fires only what a gun usually takes."""
    holds = ship.start.get("captain") == "hold"
    return [load for gun in ship.guns for load in gun.loads.values() if not (holds and load.name)]


def hurts(fight, enemy, points):
    return past_threshold(fight, plain_threshold(enemy), points) > 0


def by_gun(fight, ship, enemy):
    gunners = [None] if ship.creature else [hand for hand in ship.crew if not hand.independent]
    shots = [best_shot(fight, ship, load, gunner, enemy) for load in loads(ship) for gunner in gunners]
    if not shots:
        return False
    best = max(shots)
    for technique in infusions(fight, ship):
        if enemy.crew and technique.targets and technique.damage.most > 0:
            return True
        is_resisted = any(technique.damage_type in effect.conditions for effect in enemy.effects)
        if (enemy.creature or technique.hurts_hulls) and not is_resisted:
            best = max(best, max(shots) + technique.damage.most)
    return hurts(fight, enemy, best)


def best_shot(fight, ship, load, gunner, enemy):
    if not (load.hurts_hulls or enemy.creature):
        return 0
    is_rolled = load.save_dc is None
    haki = best_roll(fight, gunner.sheet.haki, is_rolled) if gunner and not fight.station else 0
    points = best_roll(fight, load.damage, is_rolled) * load.point + haki + damage_bonus(fight, ship, gunner)
    return plain_damage(fight, points, load, enemy, load.effects, can_move(fight, ship))


def best_roll(fight, dice, is_rolled):
    return max(dice.most, dice.doubled(is_rolled and fight.rules.critical_hits).most)


def infusions(fight, ship):
    return [
        technique
        for hand in free_hands(ship)
        for technique in hand.techniques.values()
        if (hand.independent or fight.station) and technique.kind == "infuse" and technique.cost <= hand.energy
    ]


def by_ram(fight, ship, enemy, generous):
    if ship.creature or not can_move(fight, ship) or not fight.crashes(ship, enemy):
        return False
    has_run = generous or fight.rules.ram_run < plain_speed(ship)
    vulnerable = enemy.creature or (has_run and fight.rules.struck_ship != "unharmed")
    return vulnerable and hurts(fight, enemy, math.floor(crash_dice(fight, ship.size).most * fight.rules.crash_damage))


def by_hand(fight, ship, enemy, generous):
    can_meet = generous or can_move(fight, ship) or can_move(fight, enemy) or fight.gap(ship, enemy) == 1
    for hand in free_hands(ship):
        for attack in (own for own in hand.attacks.values() if can_pay(hand, own)):
            in_reach = attack.range or (can_meet and not enemy.creature and can_board(fight, hand))
            is_rolled = attack.save_dc is None and attack.to_hit != "always"
            most = best_roll(fight, attack.damage, is_rolled)
            most += max(best_roll(fight, hand.sheet.once_a_turn, is_rolled), 0) * (attack.save_dc is None)
            if in_reach and (
                hurts(fight, enemy, plain_damage(fight, most, attack, enemy)) if enemy.creature else most > 0
            ):
                return True
    return False


def can_move(fight, ship):
    can_be_mended = fight.rules.repairs and ship.sheet.hull > ship.sheet.critical_threshold
    return plain_speed(ship) and (not ship.crippled or can_be_mended)


def can_board(fight, hand):
    flies = any(hand.fits_into(gun) for gun in hand.ship.guns)
    if not fight.rules.boarding:
        return False
    if fight.station:
        return 20 + hand.best("athletics", "acrobatics") >= fight.rules.crossing_dc
    return hand.independent and (flies or hand.swing_feet(fight.rules) >= fight.rules.deck_gap)


def free_hands(ship):
    """Under a `hold` captain, people do nothing but work the guns."""
    return [] if ship.start.get("captain") == "hold" else ship.crew
