"""What must follow a blow: falls, new captains, hulks, sinkings and drownings (B14, M9, S8, P5)."""

from tests.referee.dice import roll_check
from tests.referee.ending import end_if_decided
from tests.referee.hull import below_critical
from tests.referee.log import Foul, agree, require

SWIM_DC = 30
FLOATING = {"flies", "breathes water", "walks on water"}


def settle(fight):
    """Closes an action. Everything that it brought about must have been announced, and it may end the fight."""
    take_news(fight)
    for rule, kind, columns, _ in owed(fight):
        raise Foul(rule, f"{kind} {columns} is due, but {fight.log.next['event']} comes")
    end_if_decided(fight)


def take_news(fight):
    """Takes whichever consequences come now. The rules put them in no order among themselves."""
    while fight.log.comes("sink", "crippled", "hulk", "recrewed", "command", "effect_ends"):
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
        if ship.sunk:
            pass
        elif ship.hull == 0:
            yield "B14", "sink", actor, ship
        elif not ship.creature:
            if below_critical(fight, ship) and not ship.crippled and not ship.hulk:
                yield "M9", "crippled", actor, ship
            if ship.hulk == bool(ship.aboard):
                yield "B14", "recrewed" if ship.hulk else "hulk", actor, ship
        if ship.captain and not ship.captain.standing:
            for heir in [hand for hand in ship.crew if hand.standing][:1]:
                yield "S8", "command", heir.named, heir
    for effect in fight.effects:
        if not effect.rounds or not effect.caster.standing or effect.ship.sunk:
            columns = effect.caster.named | {"name": effect.technique.name, "target": effect.ship.name}
            yield "M12" if effect.kind == "barrier" else "M13", "effect_ends", columns, effect


def cripple(fight, ship):
    ship.crippled, ship.momentum = True, 0


def abandon(fight, ship):
    ship.hulk, ship.momentum = True, 0
    fight.losses.append((ship.side, "captured"))


def recrew(fight, ship):
    ship.hulk, ship.crippled = False, below_critical(fight, ship)


def take_command(fight, hand):
    hand.ship.captain = hand


def end_effect(fight, effect):
    fight.effects.remove(effect)


def sink(fight, ship):
    if ship.in_fight:
        fight.losses.append((ship.side, "sunk"))
    ship.sunk = True
    swimmers = fight.on_deck(ship)
    for hand in swimmers:
        hand.deck = None
    while fight.log.comes("saved") or fight.log.comes("check", name="swim"):
        side = fight.hand(fight.log.next).ship.side
        party = [hand for hand in swimmers if hand.ship.side == side]
        require("P5", party, f"nobody of {side} is in the water")
        swim_for_it(fight, party)
        swimmers = [hand for hand in swimmers if hand not in party]
    swim_for_it(fight, swimmers)


def swim_for_it(fight, party):
    """One side's people in the water."""
    log = fight.log
    rescuers = [hand for hand in party if FLOATING & set(hand.sheet.traits)]
    others = [hand for hand in party if hand not in rescuers]
    for hand in rescuers:
        log.expect("P5", "saved", **hand.named, cause="trait")
        hand.saved = True
    for _ in range(min(len(rescuers), len(others))):
        hand = fight.hand(log.expect("P5", "saved", cause="rescue"))
        first = hand in others and need(hand) == max(map(need, others))
        require("P5", first, f"{hand.name} is rescued ahead of someone in greater need")
        others.remove(hand)
        hand.saved = True
    swimmers = [hand for hand in others if has_a_chance(hand)]
    while swimmers:
        check = log.expect("P5", "check", name="swim")
        hand = fight.hand(check)
        require("P5", hand in swimmers, f"{hand.name} has no swim to roll for")
        swimmers.remove(hand)
        hand.saved = roll_check("P5", check, SWIM_DC, hand.sheet.athletics, hand)
        if hand.saved:
            log.expect("P5", "saved", **hand.named, cause="swim")


def has_a_chance(hand):
    return "devil fruit" not in hand.sheet.traits and 20 + hand.sheet.athletics + 8 * hand.heartened >= SWIM_DC


def need(hand):
    return (1, 0) if "devil fruit" in hand.sheet.traits else (0, -hand.sheet.athletics)


def wound(rule, fight, hand, points, event):
    """Holds a `wound` event against so many points of damage."""
    points = max(points, 0)
    hand.hp = max(hand.hp - points, 0)
    agree(rule, event, wound=points, hp=hand.hp, target=hand.deck.name)
    if not hand.hp:
        fight.log.expect(rule, "fall", **hand.named)
        hand.deck = None
        take_news(fight)


ENACT = {
    "sink": sink,
    "crippled": cripple,
    "hulk": abandon,
    "recrewed": recrew,
    "command": take_command,
    "effect_ends": end_effect,
}
