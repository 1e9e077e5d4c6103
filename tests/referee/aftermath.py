"""What must follow a blow: falls, new captains, hulks, sinkings, surrender and flight (B14, M9, S8, P7, E3, E4)."""

from tests.referee.boons import concentrate, end_boon
from tests.referee.hull import below_critical
from tests.referee.sinking import sink
from tests.referee.table.log import agree


def take_news(fight):
    """Takes whichever consequences come now. The rules put them in no order among themselves."""
    while fight.log.comes("sink", "crippled", "hulk", "recrewed", "command", "effect_ends", "surrender", "flee"):
        for _, kind, columns, subject in owed(fight):
            if fight.log.take_if(kind, **columns):
                ENACT[kind](fight, subject)
                break
        else:
            return


def owed(fight):
    """Each consequence not yet announced, as (rule, event, its columns, whom it befalls)."""
    for ship in fight.ships:
        actor = {"actor": ship.name}
        if ship.hull and not (ship.sunk or ship.left or ship.surrendered):
            if ship.hull <= ship.surrender_at:
                yield "E3", "surrender", actor, ship
            elif ship.hull <= ship.flee_at and not ship.fleeing:
                yield "E4", "flee", actor, ship
        if not ship.afloat:
            pass
        elif ship.hull == 0:
            yield "B14", "sink", actor, ship
        elif not ship.creature and not ship.surrendered:
            if below_critical(fight, ship) and not ship.crippled and not ship.hulk:
                yield "M9", "crippled", actor, ship
            if ship.hulk == bool(ship.aboard):
                yield "B14", "recrewed" if ship.hulk else "hulk", actor, ship
        if not (ship.captain and ship.captain.standing):
            for heir in [hand for hand in ship.crew if hand.standing][:1]:
                yield "S8", "command", heir.named, heir
    for casting in fight.castings:
        if not casting.rounds or not casting.caster.standing or not casting.ship.afloat:
            columns = casting.caster.named | {"name": casting.technique.name, "target": casting.ship.name}
            yield "M12" if casting.kind == "barrier" else "M13", "effect_ends", columns, casting


def cripple(fight, ship):
    ship.crippled, ship.momentum = True, 0


def abandon(fight, ship):
    ship.hulk, ship.momentum = True, 0
    fight.losses.append((ship.side, "captured"))


def recrew(fight, ship):
    ship.hulk, ship.crippled = False, below_critical(fight, ship)


def take_command(fight, hand):
    hand.ship.captain = hand


def end_casting(fight, casting):
    fight.castings.remove(casting)


def surrender(fight, ship):
    if ship.in_fight:
        fight.losses.append((ship.side, "surrendered"))
    ship.surrendered = ship.hulk = True
    for hand in ship.crew:
        hand.beyond_help |= hand.lies_on is ship
        if hand.at_home:
            hand.deck, hand.lies_on, hand.fate, hand.saved = None, ship, "prisoner", True


def flee(fight, ship):
    ship.fleeing = True


def wound(rule, fight, hand, points, event):
    """Holds a `wound` event against so many points of damage."""
    points = max(points, 0)
    left_over, hand.hp = points - hand.hp, max(hand.hp - points, 0)
    agree(rule, event, wound=points, hp=hand.hp, target=hand.deck.name)
    if hand.keeps_up and hand.hp and points:
        concentrate(fight, hand, points)
    if not hand.hp:
        fight.log.expect(rule, "fall", **hand.named)
        if hand.sheet.player:
            hand.fate, hand.lies_on, hand.went_down, hand.saves = "dying", hand.deck, True, []
            hand.heartened, hand.disabled, hand.prone = None, False, False
            if left_over >= hand.sheet.hp:
                fight.log.expect("P7", "death", **hand.named, cause="massive_damage")
                hand.fate = "dead"
        hand.deck, hand.ac_bonus = None, 0
        if hand.keeps_up:
            end_boon(fight, hand, "fall")
        for gun in hand.ship.guns:
            gun.readied_by = None if gun.readied_by is hand else gun.readied_by
        take_news(fight)
        hand.ship.captain = None if hand.ship.captain is hand else hand.ship.captain


ENACT = {
    "sink": sink,
    "surrender": surrender,
    "flee": flee,
    "crippled": cripple,
    "hulk": abandon,
    "recrewed": recrew,
    "command": take_command,
    "effect_ends": end_casting,
}
