"""Words the warnings, given before a scenario runs, about what in it can never come into play."""

from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from itertools import combinations

from simulator.common.words import listed, possessive
from simulator.model.checks.idle_effects import idle_effects, idle_shots
from simulator.model.checks.stalemate import can_board, can_hurt, is_stalemate, ram_can_hurt
from simulator.model.combatant import Combatant
from simulator.model.edits.relative import looks_like_a_change
from simulator.model.fields import RULESETS, hurts_hulls, same_name
from simulator.model.odds.combat import Odds, covers
from simulator.model.people.crew import Crew
from simulator.model.people.skills import Attack, Technique
from simulator.model.rules.house_rules import RULINGS
from simulator.model.scenario import Scenario
from simulator.model.ship import ONLY_UNDER, Design
from simulator.model.weapon import Weapon

_ONLY_UNDER = ONLY_UNDER | {"wind": "station", "anchored": "station", "momentum": "momentum"}


def notes_on_ships(scenario: Scenario) -> list[str]:
    """Returns notes on how the ships were read and changed, which hold for a whole roster as they do for a match."""
    return [*scenario.remarks, *_notes_on_changes(scenario), *no_scale_note(scenario.designs)]


def notes_on_match(scenario: Scenario) -> list[str]:
    return list(dict.fromkeys(warnings_for(scenario) + notes_on_ships(scenario)))


def no_scale_note(designs: Iterable[Design]) -> list[str]:
    names = list(dict.fromkeys(design.name for design in designs if design.scale is None and not design.is_creature))
    shown = listed(names if len(names) < 6 else [*names[:3], f"{len(names) - 3} others"])
    return [
        f"With no scale stated, the hull and damage of {shown} are read as hit points under momentum, and as ship "
        'points, worth five of those, under station. State it with the key "scale" (--scale for a whole roster).'
    ] * bool(names)


def warnings_for(scenario: Scenario) -> list[str]:
    found = [*scenario.remarks, *_notes_on_changes(scenario)]
    if is_stalemate(scenario):
        found.append("No side can hurt another: no weapon, ram or person can get damage through. This is a stalemate.")
    if scenario.escape_beyond != scenario.escape_distance:
        found.append(
            f"The sides start {scenario.gap} spaces apart, so an escape takes more than {scenario.escape_beyond}, "
            f"in place of the escape_distance of {scenario.escape_distance}."
        )
    found += _notes_on_encounter(scenario)
    found += notes_on_effects(scenario)
    for combatant in scenario.combatants:
        if (heading := scenario.heading_of(combatant)) != combatant.heading:
            found.append(
                f"{possessive(combatant.name)} heading of {combatant.heading} is not on the {scenario.ruleset} grid, "
                f"so it is played as the nearest, {heading}."
            )
        found += _idle_parts(scenario, combatant)
    return list(dict.fromkeys(found))


def notes_on_effects(scenario: Scenario) -> list[str]:
    cast = list(zip(scenario.combatants, scenario.designs, strict=True))
    fights = [(design, [enemy for other, enemy in cast if other.side != own.side]) for own, design in cast]
    shots = (*scenario.edition.shots, *scenario.shots)
    return [*idle_effects(scenario.odds, fights, scenario.max_rounds), *idle_shots(shots, scenario.designs)]


def _notes_on_encounter(scenario: Scenario) -> Iterator[str]:
    goals = scenario.objectives
    for one, other in combinations(scenario.sides if len(scenario.sides) > 2 else (), 2):
        if _look_alike(one, other):
            yield f"{one} and {other} are two sides, and fight each other. If they are one, spell them alike."
    for goal in goals:
        enemies = [combatant for combatant in scenario.combatants if combatant.side != goal.side]
        if goal.kind == "survive" and min(enemy.arrives for enemy in enemies) > (goal.round or 0):
            yield f"No enemy arrives by round {goal.round}, so the goal of {goal.side} is met without a fight."
    for zone in scenario.zones:
        if all(goal.zone != zone for goal in goals):
            yield f"No goal names the zone {zone.name}, so it changes nothing."
    for combatant, marks in zip(scenario.combatants, scenario.marks, strict=True):
        if 0 < marks.flee_at <= marks.surrender_at:
            yield f"{combatant.name} never runs, since it surrenders first."
    if any(goal.kind == "escape" for goal in goals) and scenario.gap > scenario.escape_distance:
        yield f"The sides start {scenario.gap} spaces apart, which is already beyond the escape_distance."


def _look_alike(one: str, other: str) -> bool:
    """Returns whether two names of sides seem to differ by a typing error. Differing by a number does not count."""
    one, other = (name.casefold().rstrip("0123456789 ") for name in (one, other))
    return one != other and one[:1] == other[:1] and SequenceMatcher(None, one, other).ratio() >= 0.8


def _notes_on_changes(scenario: Scenario) -> Iterator[str]:
    for address, value in scenario.changes.made.items():
        key = address.rpartition(".")[2]
        only = RULINGS[key].only if address == f"rules.{key}" else _ONLY_UNDER.get(key)
        if any(f".{ruleset}." in address for ruleset in RULESETS if ruleset != scenario.ruleset):
            yield f"{address} changes nothing under {scenario.ruleset}."
        elif only not in (None, scenario.ruleset):
            yield f"{address} changes nothing under {scenario.ruleset}, since only the {only} rules have it."
        elif looks_like_a_change(address, value) and not _is_of_an_effect(scenario, address):
            replaced = "the whole attack bonus" if key == "to_hit" else "the old bonus"
            yield f"{address} is set to {value}, in place of {replaced}. It is not raised by that much."


def _is_of_an_effect(scenario: Scenario, address: str) -> bool:
    owner = address.split(".")[-2]
    return any(same_name(effect.name, owner) for design in scenario.designs for effect in design.all_effects)


def _idle_parts(scenario: Scenario, combatant: Combatant) -> Iterator[str]:
    odds, ship = scenario.odds, scenario.design_of(combatant)
    enemies = [other for other in scenario.combatants if other.side != combatant.side]
    targets, her = list(dict.fromkeys(scenario.design_of(other) for other in enemies)), possessive(ship.name)
    if not ship.is_creature and not odds.ship_crew(ship):
        yield f"{her} hands are all independent, so nobody steers her or fires her weapons."
    else:
        for weapon in ship.weapons:
            if weapon.guns and (reason := why_harmless(odds, ship, weapon, targets)):
                yield f"{her} {weapon.name} can never hurt {listed([t.name for t in targets], 'or')}: {reason}."
    for crew in ship.crew:
        for technique in crew.techniques if crew.count else ():
            if reason := why_uncast(odds, ship, crew, technique):
                yield f"{her} {crew.name} can never use {technique.name}: {reason}."
        for name, reason in unpaid_spells(crew) if crew.count else ():
            yield f"{her} {crew.name} can never use {name}: {reason}."
        for spell in deck_bound_spells(crew) if crew.count else ():
            yield f"{her} {spell.name} has no range, so it reaches only the deck that {crew.name} is on."
        if crew.count and (reason := why_unworked(odds, ship, crew)):
            yield f"{her} {crew.name} is not kept at the station of {crew.station}: {reason}."
    if combatant.captain.learns:  # it leaves out the stances that are of no use
        return
    course, captain = combatant.captain.course, combatant.captain.name
    seeks_boarding = any(phase.closes_to_board for phase in course)
    if seeks_boarding and not any(can_board(scenario, combatant, other) for other in enemies):
        reason = _why_no_boarders(scenario, ship, targets)
        yield f"{ship.name} sails under {captain}, but has nobody who may board: {reason}."
    if combatant.captain.seeks_ram and not any(ram_can_hurt(scenario, combatant, other) for other in enemies):
        yield f"{ship.name} sails under {captain}, but with these ships and house rules her ram can hurt no enemy."


def why_harmless(odds: Odds, ship: Design, weapon: Weapon, targets: list[Design]) -> str:
    """Returns why the weapon can hurt none of the targets, or "" if it can hurt one."""
    if any(can_hurt(odds, ship, load, target) for target in targets for load in weapon.loads):
        return ""
    if odds.can_hurt_hulls(ship, weapon):
        influences = [each for target in targets for each in odds.influences(ship, weapon, target)]
        if any(each.effect.on == "hit" and each.changes("damage_threshold") for each in influences):
            return ""  # another gun's hit may lower the threshold
        for influence in influences:
            if influence.is_sure and influence.changes("damage") and not influence.can_help:
                return f"with {influence.effect.name}, its best roll gets no damage through"
        return "its best roll does not pass the damage threshold"
    if not hurts_hulls(weapon.damage_type):
        return f"{weapon.damage_type} damage never hurts a hull"
    return "under momentum a creature cannot hurt a hull unless it has siege = true"


def why_uncast(odds: Odds, ship: Design, crew: Crew, technique: Technique) -> str:
    """Returns why the technique can never be cast, or "" if it can."""
    if odds.can_cast(ship, crew, technique):
        return ""
    if odds.ruleset == "momentum" and not crew.independent:
        return "under momentum only crew with independent = true may use techniques"
    if technique.cost > crew.energy:
        return f"it costs {technique.cost} energy, and they have {crew.energy}"
    if technique.kind == "barrier" and not covers(technique, ship):
        return f"a barrier of {technique.rank} rank cannot cover a {ship.size} ship"
    return "there is no manned weapon to load it into"


def unpaid_spells(crew: Crew) -> Iterator[tuple[str, str]]:
    """Yields the name of each spell for which a hand has no slot high enough, with that reason (P11)."""
    for skill in crew.skills.values():
        if skill.level and not any(crew.slots[skill.level - 1 :]):
            yield skill.name, f"it is of level {skill.level}, and they have no slot of that level or higher"


def deck_bound_spells(crew: Crew) -> list[Attack]:
    """Returns a hand's spells that have no range, which is more often a mistake than meant."""
    return [attack for attack in crew.attacks if attack.save_dc is not None and attack.range is None]


def why_unworked(odds: Odds, ship: Design, crew: Crew) -> str:
    """Returns why the hand cannot work their fixed station, or "" if they can or have none."""
    if crew.station is None:
        return ""
    if not odds.can_work(ship, crew):
        no_such = f"this ship has no work for a {crew.station} under these rules"
        return "an independent does none of the ship's work" if odds.is_independent(crew) else no_such
    if crew.station != "lookout" and crew not in odds.station_hands(ship):
        return "the first hand listed is the captain, who may only be lookout unless captain_works = true"
    return ""


def _why_no_boarders(scenario: Scenario, ship: Design, targets: list[Design]) -> str:
    if ship.is_creature or all(target.is_creature for target in targets):
        return "a creature has no deck and no crew"
    if not scenario.rules.boarding:
        return "the house rule boarding is false"
    if scenario.ruleset == "station":
        return "the ships can never come alongside"
    if not any(crew.independent and crew.count for crew in ship.crew):
        return "under momentum only crew with independent = true may"
    return "none can swing across the gap, or fits one of her cannon"
