"""What means a ship has to hurt another, so that a stalemate is known before it is played (B14)."""

from collections.abc import Iterator
from itertools import permutations

from simulator.core.rulebook import cripples
from simulator.model.combatant import Combatant
from simulator.model.odds import CRASH_DICE, Damage, Odds
from simulator.model.scenario import Scenario
from simulator.model.ship import Design
from simulator.model.weapon import Weapon


def enemies(scenario: Scenario) -> Iterator[tuple[Combatant, Combatant]]:
    """Each combatant with each of its enemies."""
    return ((one, other) for one, other in permutations(scenario.combatants, 2) if one.side != other.side)


def is_stalemate(scenario: Scenario) -> bool:
    return not any(
        weapons_can_hurt(scenario, one, other)
        or ram_can_hurt(scenario, one, other)
        or people_can_hurt(scenario, one, other)
        for one, other in enemies(scenario)
    )


def _setting(scenario: Scenario, one: Combatant, other: Combatant) -> tuple[Odds, Design, Design]:
    return (
        Odds(scenario.ruleset, scenario.rules),
        one.ship.under(scenario.ruleset),
        other.ship.under(scenario.ruleset),
    )


def best_hits(odds: Odds, ship: Design, weapon: Weapon, target: Design) -> list[Damage]:
    """A weapon's best hit in the hands of each who might fire it. Any hand may come to be the last, and so work."""
    gunners = [None] if ship.is_creature else odds.ship_crew(ship)
    shots = [odds.shot_damage(ship, weapon, gunner, target) for gunner in gunners if weapon.guns]
    return shots + [shot.critical for shot in shots if odds.rules.critical_hits]


def weapons_can_hurt(scenario: Scenario, one: Combatant, other: Combatant) -> bool:
    odds, ship, target = _setting(scenario, one, other)
    hits = [hit for weapon in ship.weapons for hit in best_hits(odds, ship, weapon, target)]
    infusions = [
        technique
        for crew in ship.crew
        for technique in crew.techniques
        if technique.kind == "infuse" and crew.count and odds.can_cast(ship, crew, technique)
    ]
    if one.captain.manner != "hold":
        if target.hands and any(technique.targets and technique.damage.most > 0 for technique in infusions):
            return True
        hits += [odds.infused_damage(hit, technique, target) for hit in hits for technique in infusions]
    return any(hit.most >= odds.least_damage(target) for hit in hits)


def ram_can_hurt(scenario: Scenario, one: Combatant, other: Combatant) -> bool:
    odds, ship, target = _setting(scenario, one, other)
    if ship.is_creature or not odds.ramming or not can_move(scenario, one):
        return False
    is_struck = odds.fate_of(target) != "unharmed" and odds.can_ram(ship, target)
    return is_struck and CRASH_DICE[ship.size].most >= odds.least_damage(target)


def can_move(scenario: Scenario, combatant: Combatant) -> bool:
    """Under `hold` a ship drifts, whatever its speed."""
    ship = combatant.ship.under(scenario.ruleset)
    if (
        scenario.ruleset == "station"
        and combatant.captain.manner == "hold"
        and not (combatant.anchored or ship.is_creature)
    ):
        return True
    return ship.speed > 0 and not cripples(ship.hull, ship.crippled_at(scenario.ruleset))


def people_can_hurt(scenario: Scenario, one: Combatant, other: Combatant) -> bool:
    """Under `hold` people do nothing but work the guns, so they are no means."""
    odds, ship, target = _setting(scenario, one, other)
    if one.captain.manner == "hold":
        return False
    boards = can_board(scenario, one, other)
    return any(
        (attack.range or boards) and odds.blow_at_people(attack, target) + odds.blow_at_hull(attack, target) > 1e-12
        for crew in ship.crew
        for attack in crew.attacks
        if crew.count and attack.uses != 0
    )


def can_board(scenario: Scenario, one: Combatant, other: Combatant) -> bool:
    """Whether anyone of one ship could ever stand on the other's deck (P3, P4)."""
    odds, ship, target = _setting(scenario, one, other)
    if target.is_creature or ship.is_creature:
        return False
    apart = scenario.grid.distance(one.at, other.at) if one.at and other.at else scenario.distance
    may_close = can_move(scenario, one) or can_move(scenario, other) or len(scenario.combatants) > 2
    overhang = sum(design.spaces(scenario.ruleset) > 1 for design in (ship, target))
    gap = 1 if may_close else apart - overhang
    return any(odds.can_change_decks(ship, crew, gap) for crew in ship.crew if crew.count)
