"""Finds what means a ship has to hurt another, so that a stalemate is known before it is played (B14)."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from simulator.core.rulebook import cripples
from simulator.model.combatant import Combatant
from simulator.model.fitting import effects_on_shots
from simulator.model.map.goals import OF_ENEMIES
from simulator.model.odds.combat import Odds
from simulator.model.odds.dice import Roll
from simulator.model.people.crew import Crew
from simulator.model.people.skills import Attack, Technique
from simulator.model.scenario import Scenario
from simulator.model.ship import Design
from simulator.model.weapon import Weapon


def enemies(scenario: Scenario) -> Iterator[tuple[Combatant, Combatant]]:
    return ((one, other) for one, other in permutations(scenario.combatants, 2) if one.side != other.side)


def is_stalemate(scenario: Scenario) -> bool:
    """Returns whether no side can hurt another, and no goal can be met without fighting (E1)."""
    if any(goal.kind not in OF_ENEMIES for goal in scenario.goals):
        return False
    return not any(can_hurt_hull(scenario, *pair) or can_hurt_people(scenario, *pair) for pair in enemies(scenario))


def can_hurt_hull(scenario: Scenario, one: Combatant, other: Combatant) -> bool:
    odds, _, target = _setting(scenario, one, other)
    return (
        weapons_can_hurt(scenario, one, other)
        or ram_can_hurt(scenario, one, other)
        or any(odds.blow_at_hull(attack, target, True) > 1e-12 for attack in _attacks_in_reach(scenario, one, other))
    )


def can_hurt_people(scenario: Scenario, one: Combatant, other: Combatant) -> bool:
    odds, ship, target = _setting(scenario, one, other)
    bursts = any(technique.targets and technique.damage.most > 0 for technique in _infusions(scenario, one))
    bursts |= any(
        effect.wounds and effect.wounds.most > 0 and can_hurt(odds, ship, load, target)
        for load in ship.loads
        for effect in effects_on_shots(ship, load)
    )
    return bool(target.hands and bursts) or any(
        odds.blow_at_people(attack, target) > 1e-12 for attack in _attacks_in_reach(scenario, one, other)
    )


def _setting(scenario: Scenario, one: Combatant, other: Combatant) -> tuple[Odds, Design, Design]:
    return (scenario.odds, scenario.design_of(one), scenario.design_of(other))


def can_hurt(odds: Odds, ship: Design, load: Weapon, target: Design, infusions: Sequence[Technique] = ()) -> bool:
    """Returns whether a load can hurt the target with its best roll and effects. Any hand may end up as gunner."""
    gunners: Sequence[Crew | None] = [None] if ship.is_creature else odds.ship_crew(ship)
    helps = [each for each in odds.influences(ship, load, target) if each.can_help and not each.is_sure]
    rolls = [odds.shot_roll(ship, load, gunner, target, also=helps) for gunner in gunners if load.guns]
    hits: list[Roll] = [hit for roll in rolls for hit in (roll.damage, roll.on_a_twenty)]
    hits += [odds.infused_damage(hit, technique, target) for hit in hits for technique in infusions]
    return any(hit.most >= odds.least_damage(target, at_best=True) for hit in hits)


def weapons_can_hurt(scenario: Scenario, one: Combatant, other: Combatant) -> bool:
    """Returns whether any load of `one` can hurt `other`. Under `hold` only the weapons' own loads count."""
    odds, ship, target = _setting(scenario, one, other)
    loads = ship.weapons if one.captain.manner == "hold" else ship.loads
    return any(can_hurt(odds, ship, load, target, _infusions(scenario, one)) for load in loads)


def _infusions(scenario: Scenario, combatant: Combatant) -> list[Technique]:
    odds, ship, _ = _setting(scenario, combatant, combatant)
    return [
        technique
        for crew in _free_hands(scenario, combatant)
        for technique in crew.techniques
        if technique.kind == "infuse" and odds.can_cast(ship, crew, technique)
    ]


def _free_hands(scenario: Scenario, combatant: Combatant) -> list[Crew]:
    """Returns the crew entries that may attack or cast. Under `hold` there are none: people only work the guns."""
    crews = scenario.design_of(combatant).crew
    return [crew for crew in crews if crew.count and combatant.captain.manner != "hold"]


def ram_can_hurt(scenario: Scenario, one: Combatant, other: Combatant) -> bool:
    odds, ship, target = _setting(scenario, one, other)
    if not odds.crashes(ship) or not can_move(scenario, one):
        return False
    is_struck = odds.fate_of(target) != "unharmed" and odds.can_ram(ship, target)
    return is_struck and odds.crash_damage(ship.size).most >= odds.least_damage(target, at_best=True)


def can_move(scenario: Scenario, combatant: Combatant) -> bool:
    """Returns whether the combatant can ever move. Under `hold` a ship drifts, whatever its speed."""
    ship = scenario.design_of(combatant)
    if (
        scenario.ruleset == "station"
        and combatant.captain.manner == "hold"
        and not (combatant.anchored or ship.is_creature)
        and scenario.rules.drift_hexes
    ):
        return True
    point = scenario.point(ship)
    best = ship.hull * point if scenario.rules.repairs else scenario.marks_of(combatant).hull_now
    return scenario.odds.speed(ship).most > 0 and not cripples(best, ship.crippled_at(scenario.ruleset) * point)


def _attacks_in_reach(scenario: Scenario, one: Combatant, other: Combatant) -> list[Attack]:
    boards = can_board(scenario, one, other)
    hands = _free_hands(scenario, one)
    attacks = (_at_its_best(crew, attack) for crew in hands for attack in crew.attacks if crew.can_use(attack))
    return [attack for attack in attacks if attack.range or boards]


def _at_its_best(crew: Crew, attack: Attack) -> Attack:
    """Returns an attack with the dice that join a turn's first hit (P10)."""
    if attack.save_dc is not None or crew.once_a_turn.most <= 0:
        return attack
    return attack.model_copy(update={"damage": attack.damage + crew.once_a_turn})


def can_board(scenario: Scenario, one: Combatant, other: Combatant) -> bool:
    """Returns whether anyone of one ship could ever stand on the other's deck (P3, P4)."""
    odds, ship, target = _setting(scenario, one, other)
    if target.is_creature or ship.is_creature:
        return False
    apart = scenario.grid.distance(one.at, other.at) if one.at and other.at else scenario.distance
    may_close = can_move(scenario, one) or can_move(scenario, other) or len(scenario.combatants) > 2
    overhang = sum(design.spaces(scenario.ruleset) > 1 for design in (ship, target))
    gap = 1 if may_close else apart - overhang
    return any(odds.can_change_decks(ship, crew, gap) for crew in ship.crew if crew.count)
