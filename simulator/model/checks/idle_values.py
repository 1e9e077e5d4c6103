"""Finds the values in a stat block that can do nothing, against the other ships of its file."""

from collections.abc import Iterator

from simulator.common.words import possessive
from simulator.core.rulebook import cripples
from simulator.model.checks.warnings import deck_bound_spells, unpaid_spells, why_harmless, why_uncast, why_unworked
from simulator.model.odds.combat import Odds
from simulator.model.ship import ONLY_UNDER, Design

_NOT_FOR_CREATURES = (*ONLY_UNDER, "con_mod", "str_mod")


def idle_values(designs: list[Design], hulls: list[Design], odds: Odds) -> list[str]:
    """Returns a remark on each value in `designs` that can do nothing against `hulls`. Both lists must be fitted."""
    return [
        f"{design.name}: {remark}."
        for design in designs
        for remark in (*_of_hull(design, odds), *_of_weapons(design, hulls, odds), *_of_crew(design, odds))
    ]


def _of_hull(design: Design, odds: Odds) -> Iterator[str]:
    stated = [key for key in _NOT_FOR_CREATURES if getattr(design, key) != Design.model_fields[key].default]
    if design.is_creature:
        yield from (f"{key} does nothing for a creature" for key in stated)
        return
    if ignored := [key for key in stated if ONLY_UNDER.get(key, odds.ruleset) != odds.ruleset]:
        yield f"this ruleset ignores {', '.join(ignored)}"
    if design.siege:
        yield "siege does nothing for a ship"
    if design.con_mod and not odds.rules.repairs:
        yield "con_mod does nothing without repairs"
    if design.damage_threshold * odds.point(design) == 1 and odds.least_damage(design) == 1:
        yield "a damage_threshold of 1 stops nothing"
    if odds.ruleset == "station":
        return
    if cripples(design.hull, design.critical_threshold):
        yield "its critical_threshold is not below its hull, so it can never move"
    for circle in range(design.turn_circle):
        if odds.plain_turns(design.model_copy(update={"turn_circle": circle})) == odds.plain_turns(design):
            yield f"turn_circle {design.turn_circle} turns exactly as {circle} does"
            return


def _of_weapons(design: Design, hulls: list[Design], odds: Odds) -> Iterator[str]:
    hands = odds.working_hands(design)
    if not any(weapon.guns for weapon in design.weapons):
        yield "it has no weapons"
    for weapon in design.weapons:
        if not weapon.guns:
            yield f"{weapon.name} has count = 0"
        elif not design.is_creature and weapon.count > hands * (1 + weapon.wait):
            yield f"only {hands} of the {weapon.count} {weapon.name} on a facing can ever be manned, for want of hands"
        for hull in hulls if weapon.guns and (hands or design.is_creature) else ():
            if reason := why_harmless(odds, design, weapon, [hull]):
                yield f"{weapon.name} can never hurt {hull.name}, since {reason}"


def _of_crew(design: Design, odds: Odds) -> Iterator[str]:
    for crew in design.crew:
        for technique in crew.techniques:
            if reason := why_uncast(odds, design, crew, technique):
                yield f"{crew.name} can never use {technique.name}, since {reason}"
        for name, reason in unpaid_spells(crew):
            yield f"{crew.name} can never use {name}, since {reason}"
        for spell in deck_bound_spells(crew):
            yield f"{possessive(crew.name)} {spell.name} reaches no other ship, since it has no range"
        if reason := why_unworked(odds, design, crew):
            yield f"{crew.name} is not kept at the station of {crew.station}, since {reason}"
        if crew.energy and not crew.techniques:
            yield f"{crew.name} has energy but no technique"
        if any(crew.slots) and not any(skill.level for skill in crew.skills.values()):
            yield f"{crew.name} has slots but no spell with a level"
        if crew.haki.terms and (odds.ruleset == "station" or crew.independent):
            yield f"{possessive(crew.name)} haki does nothing, since it needs a gunner under momentum"
