"""Whether a fight is a stalemate before it begins (B14). Luck is taken to be as good as it can be."""

from tests.referee.crash import CRASH_DAMAGE
from tests.referee.gunnery import damage_bonus
from tests.referee.hull import past_threshold


def anyone_can_hurt(fight, generous):
    """`generous` counts two doubtful means: ships with no speed that meet, and a ram run of the full speed or more."""
    return any(
        by_gun(fight, ship, enemy) or by_ram(fight, ship, enemy, generous) or by_hand(fight, ship, enemy, generous)
        for ship in fight.ships
        for enemy in fight.ships
        if enemy.side != ship.side
    )


def by_gun(fight, ship, enemy):
    gunners = [None] if ship.creature else [hand for hand in ship.crew if not hand.independent]
    shots = [best_shot(fight, ship, gun, gunner, enemy) for gun in ship.guns for gunner in gunners]
    if not shots:
        return False
    best = max(shots)
    for technique in infusions(fight, ship):
        if enemy.crew and technique.targets and technique.damage.most > 0:
            return True
        if enemy.creature or technique.hurts_hulls:
            best = max(best, max(shots) + technique.damage.most)
    return past_threshold(fight, enemy, best) > 0


def best_shot(fight, ship, gun, gunner, enemy):
    if not (gun.hurts_hulls or enemy.creature):
        return 0
    haki = best_roll(fight, gunner.sheet.haki) if gunner and not fight.station else 0
    return max(best_roll(fight, gun.damage) * ship.point + haki + damage_bonus(fight, ship, gunner), 0)


def best_roll(fight, dice):
    return max(dice.most, dice.doubled(fight.rules.critical_hits).most)


def infusions(fight, ship):
    return [
        technique
        for hand in free_hands(ship)
        for technique in hand.techniques.values()
        if (hand.independent or fight.station) and technique.kind == "infuse" and technique.cost <= hand.energy
    ]


def by_ram(fight, ship, enemy, generous):
    if ship.creature or not can_move(fight, ship) or not fight.ramming:
        return False
    has_run = generous or fight.rules.ram_run < ship.sheet.speed
    vulnerable = enemy.creature or (has_run and fight.rules.struck_ship != "unharmed")
    return vulnerable and past_threshold(fight, enemy, CRASH_DAMAGE[ship.size].most) > 0


def by_hand(fight, ship, enemy, generous):
    can_meet = generous or can_move(fight, ship) or can_move(fight, enemy) or fight.gap(ship, enemy) == 1
    for hand in free_hands(ship):
        for attack in hand.attacks.values():
            in_reach = attack.range or (can_meet and not enemy.creature and can_board(fight, hand))
            most = best_roll(fight, attack.damage) if attack.save_dc is None else attack.damage.most
            if in_reach and (past_threshold(fight, enemy, most) if enemy.creature else most) > 0:
                return True
    return False


def can_move(fight, ship):
    can_be_mended = fight.rules.repairs and ship.sheet.hull > ship.sheet.critical_threshold
    return ship.sheet.speed and (not ship.crippled or can_be_mended)


def can_board(fight, hand):
    flies = any(hand.fits_into(gun) for gun in hand.ship.guns)
    return fight.station or (hand.independent and (flies or hand.swing_feet >= fight.rules.deck_gap))


def free_hands(ship):
    """Under a `hold` captain, people do nothing but work the guns."""
    return [] if ship.start.get("captain") == "hold" else ship.crew
