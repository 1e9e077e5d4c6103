"""Shots: who may fire at what, and what a hit is worth (B2 to B6, B9, M6, M10 to M12, S9)."""

from types import SimpleNamespace

from tests.referee.aftermath import wound
from tests.referee.ending import settle
from tests.referee.hit_effects import inflict
from tests.referee.hull import take_damage
from tests.referee.shot_effects import Shot
from tests.referee.table.dice import Tray, hits, roll_attack, roll_check, roll_save
from tests.referee.table.log import agree, require

FACINGS = {"bow": 0, "starboard": 90, "stern": 180, "port": 270, "turret": 0}
SAVES = ("weapon_save", "technique_save")


def bears(fight, ship, gun, target):
    if ship.creature or (gun.facing == "turret" and fight.rules.turrets == "free"):
        return True
    return fight.grid.bears(ship.at, ship.heading + FACINGS[gun.facing], fight.rules.arc, target.at)


def covers(fight, ship, gun, load, target):
    """Whether the target is in the gun's arc and the load's normal range."""
    return load.min_range <= fight.distance(ship, target) <= load.normal_range and bears(fight, ship, gun, target)


def man_gun(fight, ship, gun, event):
    """To fire or to ready it. A readied shot belongs to this turn, whenever it goes off."""
    require("B5", gun.loaded_on_turn <= ship.turns and not gun.readied_by, f"{gun.name} is not free to fire")
    require("P14", not gun.recharging, f"{gun.name} has not recharged")
    require("P3", gun.launched_in_round != fight.log.round, f"{gun.name} launched someone in this round")
    require("loads", event.get("shot") in gun.loads, f"{gun.name} ({gun.facing}) takes no {event.get('shot')}")
    gun.manned_in_round, gun.load = fight.log.round, gun.loads[event.get("shot")]


def shot_comes(log):
    return log.comes("attack") or any(log.comes("check", name=name, hand=None) for name in SAVES)


def take_shot(log):
    """The next attack, and the creature's saves that may be logged just before it."""
    saves = [log.take_if("check", name=name) for name in SAVES]
    return log.expect("M11", "attack"), saves


def attack_bonus(fight, ship, gun, gunner):
    if gun.load.to_hit is not None:
        return gun.load.to_hit
    sheet = gunner.sheet
    return sheet.dex_mod + (sheet.proficiency * sheet.martial if fight.station else ship.sheet.tier)


def damage_bonus(fight, ship, gunner):
    return 0 if fight.station or ship.creature else gunner.sheet.dex_mod + ship.sheet.tier


def fire(fight, ship, gun, gunner, event, saves):
    target, load, (weapon_save, save) = fight.ship(event["target"]), gun.load, saves
    distance = fight.distance(ship, target)
    require("B5", target in fight.enemies(ship), f"{target.name} is no enemy in the fight")
    require("B3", load.min_range <= distance <= load.long_range, f"{gun.name} cannot fire {distance} spaces")
    require("B4", bears(fight, ship, gun, target), f"{gun.name} ({gun.facing}) does not bear on {target.name}")
    agree("B3", event, distance=distance)
    infusion, gun.infusion = gun.infusion, None
    agree("M11", event, name=infusion and infusion.name)
    gun.loaded_on_turn, gun.recharging = ship.turns + 1 + load.reload, bool(load.recharge)
    shot = Shot(fight, ship, target, load.damage_type, load.effects, critical=event.get("roll") == 20)
    shot.check_names(event)

    rule = "X2" if shot.effects else "P6" if ship.creature else "S9" if fight.station else "M6"
    tray = Tray(event)
    hit = bool(load.save_dc) or aim(rule, fight, shot, gun, gunner, tray)
    saved = is_saved(load, target, event, weapon_save)
    require("M11", bool(save) == bool(hit and infusion and target.creature), "only a creature that is hit saves")
    points = burst = 0
    if hit:
        points = weapon_damage(fight, shot, load, gunner, tray) // (2 if saved else 1)
        if infusion:
            burst = max(tray.total("M11", "technique", infusion.damage), 0)
            points += infused_damage(target, infusion, shot.technique_damage(burst, infusion.damage_type), save)
        if barrier := fight.casting(target, "barrier"):
            points -= max(tray.total("M12", "barrier", barrier.technique.absorbs), 0)
    tray.clear(rule)
    damage = take_damage(rule if load.hurts_hulls else "M10", fight, target, points, event)
    if hit and infusion:
        burst_on_deck(fight, target, infusion, burst)
    settle(fight)
    if damage:
        inflict(fight, shot)


def is_saved(load, target, event, save):
    """P14: whether a creature saves against a weapon that is not rolled."""
    require("P14", bool(save) == bool(load.save_dc and target.creature), "a creature saves against such a weapon")
    agree("P14", event, dc=load.save_dc)
    if load.save_dc:
        agree("P14", event, roll=None, hit=True)
    if not save:
        return False
    agree("P14", save, actor=target.name)
    return roll_check("P14", save, load.save_dc, getattr(target.sheet, f"{load.save}_mod", 0))


def aim(rule, fight, shot, gun, gunner, tray):
    """Whether it hits."""
    ship, target = shot.origin, shot.target
    helped = gunner and gunner.use_help()
    advantage = helped or fight.pushed(ship) or shot.has("advantage")
    disadvantage = fight.distance(ship, target) > gun.load.normal_range or shot.has("disadvantage")
    bonus = shot.aim(tray, attack_bonus(fight, ship, gun, gunner), ship.in_force)
    natural, total = roll_attack(rule, tray, bonus, gunner, advantage=advantage, disadvantage=disadvantage)
    return hits(tray.event, natural, total, fight.ac(target))


def weapon_damage(fight, shot, load, gunner, tray):
    if not (load.hurts_hulls or shot.target.creature):
        return 0
    critical = shot.critical and fight.rules.critical_hits
    dice = load.damage.doubled(critical)
    rule = "B2" if shot.critical else "B9"
    if shot.target.creature:
        points = tray.total(rule, "damage", dice.times(load.point))
    else:
        points = tray.total(rule, "damage", dice) * load.point
    if gunner and not fight.station:
        points += tray.total("M6", "haki", gunner.sheet.haki.doubled(critical))
    return shot.damage(tray, points + damage_bonus(fight, shot.origin, gunner))


def infused_damage(target, infusion, burst, save):
    if not target.creature:
        return burst if infusion.hurts_hulls else 0
    agree("M11", save, actor=target.name)
    return burst // 2 if roll_check("M11", save, infusion.save_dc, target.sheet.dex_mod) else burst


def burst_on_deck(fight, ship, infusion, burst):
    save = SimpleNamespace(**vars(infusion), save="dex", half=True)
    catch("M11", fight, fight.on_deck(ship), save, save.targets, burst, "technique")


def catch(rule, fight, untouched, save, targets, damage, cause):
    """Some of these people save against one roll of damage."""
    log, name = fight.log, "technique_save" if cause == "technique" else "spell_save"
    for _ in range(min(targets, len(untouched))):
        check = log.expect(rule, "check", name=name)
        hand = fight.hand(check)
        require(rule, hand in untouched, f"{hand.name} is not on that deck, or is caught twice")
        untouched.remove(hand)
        saved = roll_save(rule, check, save.save_dc, save.save, hand)
        if points := hand.resisted(damage // 2 * save.half if saved else damage, save.damage_type):
            wound(rule, fight, hand, points, log.expect(rule, "wound", **hand.named, cause=cause))
        if cause == "technique" and save.disables and not saved and hand.standing:
            log.expect(rule, "disabled", **hand.named)
            hand.disabled = True


def set_off_readied_shots(fight, mover):
    """After a step or rotation, every readied gun that covers an enemy must fire, one ship after another."""
    ship = None
    while due := triggered(fight):
        require("B6", shot_comes(fight.log), f"a readied shot of {due[0][0].name} does not go off")
        event, saves = take_shot(fight.log)
        unfinished = ship if any(owner is ship for owner, _ in due) else None
        ship = fight.ship(event["actor"])
        gun = ship.gun(event)
        require("B6", (ship, gun) in due and unfinished in (None, ship), "this is not the readied shot that is due")
        gunner, gun.readied_by = gun.readied_by, None
        agree("B6", event, readied=True, hand=gunner.name, shot=gun.load.name)
        covered = [enemy for enemy in fight.enemies(ship) if covers(fight, ship, gun, gun.load, enemy)]
        nearest = min(fight.distance(ship, enemy) for enemy in covered)
        targets = [mover] if mover in covered else [e for e in covered if fight.distance(ship, e) == nearest]
        require("B6", fight.ship(event["target"]) in targets, "a readied shot picks the wrong target")
        fire(fight, ship, gun, gunner, event, saves)
    require("B6", not fight.log.comes("attack", readied=True), "a readied shot goes off with nothing to set it off")


def triggered(fight):
    return [
        (ship, gun)
        for ship in fight.ships
        for gun in ship.guns
        if ship.in_fight
        and gun.readied_by
        and gun.readied_by.at_home
        and any(covers(fight, ship, gun, gun.load, enemy) for enemy in fight.enemies(ship))
    ]
