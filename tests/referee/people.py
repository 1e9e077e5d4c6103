"""What anyone may do: strike, cast, heal, or step across to a hull alongside (P2, P4, P7, P8, P13)."""

from tests.referee.aftermath import wound
from tests.referee.boons import bestow, due_reaction, react
from tests.referee.death_saves import rise
from tests.referee.ending import settle
from tests.referee.gunnery import catch
from tests.referee.hull import take_damage
from tests.referee.shot_effects import Shot
from tests.referee.table.dice import Dice, Tray, hits, reaches_ac, roll, roll_attack, roll_check
from tests.referee.table.log import agree, require
from tests.referee.table.spending import use
from tests.referee.techniques import cast

IN_PERSON = ("strike", "spell", "heal", "boon", "technique", "cross", "tend")


def act(fight, hand, event):
    deeds = {"strike": attack, "spell": spell, "heal": heal, "boon": bestow, "technique": cast}
    (deeds | {"cross": cross, "tend": tend})[event["event"]](fight, hand, event)


def lose_action_if_disabled(fight, hand):
    if hand.disabled and not hand.acted:
        fight.log.expect("M11", "lost_action", **hand.named)
        hand.disabled, hand.acted = False, True


def lose_actions_aboard(fight, ship):
    for hand in ship.aboard:
        if not hand.independent:
            lose_action_if_disabled(fight, hand)


def spend_action(hand):
    require("B5", not hand.acted, f"{hand.name} has no action left in this round")
    hand.acted = True


def other_deck(rule, fight, hand, event):
    deck = fight.ship(event["target"])
    require("P4", fight.rules.boarding, "nobody may change decks")
    require("E3", not (deck is hand.ship and deck.surrendered), f"{deck.name} is crewed again")
    require(rule, deck.afloat and not deck.creature and deck is not hand.deck, f"{deck.name} is no deck to go to")
    return deck


def board(rule, fight, hand, deck):
    fight.log.expect(rule, "board", **hand.named, target=deck.name)
    hand.deck = deck
    for gun in hand.ship.guns:
        if gun.readied_by is hand:
            gun.readied_by = None


def cross(fight, hand, event):
    require("P4", fight.station, "under momentum nobody steps across")
    deck = other_deck("P4", fight, hand, event)
    require("P4", fight.gap(hand.deck, deck) == 1, f"{deck.name} is not alongside")
    check, agility = (
        fight.log.expect("P4", "check", **hand.named, name="crossing"),
        hand.best("athletics", "acrobatics"),
    )
    if roll_check("P4", check, fight.rules.crossing_dc, agility, hand, advantage=hand.use_help()):
        board("P4", fight, hand, deck)
    settle(fight)


def reaches(fight, hand, skill, place):
    return place is hand.deck or bool(skill.range and fight.feet_between(hand.deck, place) <= skill.range)


def foes_on(fight, hand, deck):
    return [other for other in fight.on_deck(deck) if other.ship.side != hand.ship.side]


def own_rolls(skill):
    """The rolls of one use; or None for a weapon, with which a hand makes all their `attacks`."""
    return skill.rolls or (1 if skill.level or skill.action == "bonus" or skill.to_hit == "always" else None)


def attack(fight, hand, event):
    """All the attack rolls of one action, which go to one place for as long as there is anything to strike."""
    ship, at_people = fight.ship(event["target"]), "target_hand" in event
    place = ship.hand(event["target_hand"]).deck if at_people else ship
    skill = use("P2", hand, hand.attacks, event)
    rolls = own_rolls(skill)
    for left in reversed(range(rolls or hand.sheet.attacks)):
        strike(fight, hand, skill, event)
        weapons = [own for own in hand.attacks.values() if not (own.save_dc or own_rolls(own) or own.uses == 0)]
        has_mark = hand.standing and (foes_on(fight, hand, place) if at_people else place.in_fight)
        if not (left and has_mark and (rolls or any(reaches(fight, hand, own, place) for own in weapons))):
            return
        event = fight.log.expect("P8", "strike", **hand.named)
        if rolls:
            agree("P11", event, name=skill.name, slot=None)
        else:
            skill = use("P2", hand, hand.attacks, event)
            require("P8", skill in weapons, f"{skill.name} is an action of its own")


def spell(fight, hand, event):
    skill, place = use("P8", hand, hand.attacks, event), fight.ship(event["target"])
    require("P8", skill.save_dc is not None, f"{skill.name} needs an attack roll")
    require("P8", reaches(fight, hand, skill, place), f"{skill.name} does not reach {place.name}")
    points = max(roll("P8", event, "damage", skill.damage), 0)
    agree("P8", event, total=points, dc=skill.save_dc, save=skill.save)
    if event["cause"] == "deck":
        require("P8", foes_on(fight, hand, place), f"no enemy stands on {place.name}")
        in_a_melee = any(other.ship.side == hand.ship.side and other is not hand for other in fight.on_deck(place))
        rule, targets = ("P13", (skill.targets + 1) // 2) if in_a_melee else ("P8", skill.targets)
        catch(rule, fight, foes_on(fight, hand, place), skill, targets, points, "strike")
        require(rule, not fight.log.comes("check", name="spell_save"), f"{skill.name} catches too many")
    else:
        require("M10", place in fight.enemies(hand.ship) and (place.creature or fight.station), "no hull to strike")
        saved = False
        if place.creature:
            save = fight.log.expect("P8", "check", actor=place.name, name="spell_save")
            saved = roll_check("P8", save, skill.save_dc, getattr(place.sheet, f"{skill.save}_mod", 0))
        strike_hull("P8", fight, Shot(fight, hand.deck, place, skill.damage_type), skill, points, saved)
    settle(fight)


def strike_hull(rule, fight, shot, skill, points, saved=False):
    """Or a creature. Either meets the blow with its `defence` effects, before a save halves it (X1, X2)."""
    event = fight.log.expect(rule, "damage", target=shot.target.name, cause="strike")
    shot.check_names(event)
    tray = Tray(event)
    points = shot.damage(tray, points) if shot.target.creature or skill.hurts_hulls else 0
    points = points // 2 * skill.half if saved else points
    if barrier := fight.casting(shot.target, "barrier"):
        points -= max(tray.total("M12", "barrier", barrier.technique.absorbs), 0)
    tray.clear(rule)
    take_damage("X2" if shot.effects else rule, fight, shot.target, points, event)


def need(hand):
    if hand.can_rise:
        return 3, hand.fate == "dying" and 1 + hand.saves.count(False)
    return 1 + hand.sheet.player, 1 - hand.hp / hand.sheet.hp


def patient_of(fight, hand, event):
    patient = fight.ship(event["target"]).hand(event["target_hand"])
    friends = [other for ship in fight.ships if ship.side == hand.ship.side for other in ship.crew]
    hurt = [
        other
        for other in friends
        if other.hp < other.sheet.hp and (other.deck is hand.deck or (other.can_rise and other.lies_on is hand.deck))
    ]
    require(
        "P7", patient in hurt and need(patient) == max(map(need, hurt)), f"{patient.name} needs it less than another"
    )
    return patient


def tend(fight, hand, event):
    patient = patient_of(fight, hand, event)
    require("P7", patient.fate == "dying", f"{patient.name} is not dying")
    check = fight.log.expect("P7", "check", **hand.named, name="medicine")
    if roll_check(
        "P7", check, 10, getattr(hand.sheet, "medicine", hand.sheet.wis_mod), hand, advantage=hand.use_help()
    ):
        fight.log.expect("P7", "stable", **patient.named)
        patient.fate = "stable"


def heal(fight, hand, event):
    skill = use("P7", hand, hand.heals, event)
    patient = hand if skill.self else patient_of(fight, hand, event)
    agree("P7", event, target=patient.ship.name, target_hand=patient.name)
    restored = min(max(roll("P7", event, "healing", skill.amount), 0), patient.sheet.hp - patient.hp)
    patient.hp += restored
    agree("P7", event, amount=restored, hp=patient.hp)
    if patient.down and restored:
        rise(fight, patient)
    settle(fight)


def strike(fight, hand, attack, event):
    require("P8", attack.save_dc is None, f"{attack.name} is saved against, and not rolled")
    ship = fight.ship(event["target"])
    victim = ship.hand(event["target_hand"]) if "target_hand" in event else None
    require("P2", ship.side != hand.ship.side, f"{hand.name} strikes their own side")
    require("P2", victim.standing if victim else ship.in_fight, "the target is out of the fight")
    require("M10", victim or ship.creature or fight.station, "a personal attack is aimed at a hull")
    place = victim.deck if victim else ship
    require("P2", reaches(fight, hand, attack, place), f"{attack.name} does not reach {place.name}")

    tray = Tray(event)
    hit, twenty, reaction = aim(fight, hand, attack, ship, victim, tray)
    if reaction:
        react(fight, victim, reaction)
    if hit:
        hurts = victim or ship.creature or attack.hurts_hulls
        points = blow(fight, hand, attack, tray, twenty) if hurts else 0
        if victim:
            points = victim.resisted(points // 2 if reaction else points, attack.damage_type)
            wound("P2", fight, victim, points, fight.log.expect("P2", "wound", **victim.named, cause="strike"))
        else:
            strike_hull("P2", fight, Shot(fight, hand.deck, ship, attack.damage_type, critical=twenty), attack, points)
    tray.clear("P2")
    settle(fight)


def aim(fight, hand, attack, ship, victim, tray):
    """Whether it hits, whether with a natural 20, and the reaction that answers it."""
    if not victim:
        shot = Shot(fight, hand.deck, ship, attack.damage_type)
        shot.check_names(tray.event)  # those that wait for a critical hit are named with its damage
    if attack.to_hit == "always":
        agree("P2", tray.event, roll=None, hit=True)
        return True, False, victim and due_reaction(fight, victim, None)
    prone, close = bool(victim and victim.prone), bool(victim and victim.deck is hand.deck)
    edges = {"advantage": hand.use_help() or (prone and close), "disadvantage": hand.prone or (prone and not close)}
    ac, bonus, reaction = victim.sheet.ac + victim.ac_bonus if victim else fight.ac(ship), attack.to_hit, None
    if not victim:
        bonus, edges = shot.aim(tray, bonus), {edge: had or shot.has(edge) for edge, had in edges.items()}
    natural, total = roll_attack("P2", tray, bonus, hand, **edges)
    if victim and reaches_ac(natural, total, ac):
        reaction = due_reaction(fight, victim, None if natural == 20 else total)
        ac = victim.sheet.ac + reaction.ac if reaction and reaction.ac else ac
        agree("P12", tray.event, ac=ac)
    return hits(tray.event, natural, total, ac), natural == 20, reaction


def blow(fight, hand, attack, tray, twenty):
    """The damage of a hit, with what joins it after a swing (P4) or once a turn (P10)."""
    critical = twenty and fight.rules.critical_hits
    points = tray.total("B2" if twenty else "P2", "damage", attack.damage.doubled(critical))
    if hand.swung and not attack.range:
        points += tray.total("P4", "swing", fight.rules.swing_damage.doubled(critical))
        hand.swung = False
    points += tray.total("P10", "once_a_turn", Dice() if hand.has_hit else hand.sheet.once_a_turn.doubled(critical))
    hand.has_hit = True
    return points
