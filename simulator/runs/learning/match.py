"""A match as it is learned: without names, in a standard order, and with a learner on every deck."""

from functools import lru_cache
from typing import Any, NamedTuple

from simulator.model.combatant import DEFAULT_CAPTAIN, Combatant, built_in_captain
from simulator.model.scenario import Scenario, Setting
from simulator.model.ship import Ship

MOST_ROLES = 8  # with more, each would have too few turns to learn from


class Matches(NamedTuple):
    """Those of the groundwork and of the adaptation. `order` has the number that each combatant had."""

    base: Scenario
    match: Scenario
    order: tuple[int, ...]


@lru_cache(256)
def as_learned(scenario: Scenario) -> Matches:
    """So that names, costs, the order of a list and who captains the enemy change nothing that is learned."""
    base = scenario.studied_from or scenario
    both = base, scenario if scenario.adapts else base
    casts = [[_unnamed(combatant, each) for combatant in each.combatants] for each in both]
    ranks, sides = [tuple(map(_rank, pair)) for pair in zip(*casts, strict=True)], [c.side for c in base.combatants]

    def rank_of(side: str) -> list[Any]:
        """By the base first, so that all its variants have it in one order."""
        own = [rank for rank, other in zip(ranks, sides, strict=True) if other == side]
        return [sorted(part) for part in zip(*own, strict=True)]

    by_side = {side: rank_of(side) for side in base.sides}
    order = tuple(sorted(range(len(sides)), key=lambda at: (by_side[sides[at]], sides[at], ranks[at])))
    first, second = (_numbered(each, [cast[at] for at in order]) for each, cast in zip(both, casts, strict=True))
    return Matches(first, second, order)


def _numbered(scenario: Scenario, cast: list[Combatant]) -> Scenario:
    sides, rules = list(dict.fromkeys(combatant.side for combatant in cast)), scenario.rules
    named = (c.model_copy(update={"name": str(at), "side": str(sides.index(c.side))}) for at, c in enumerate(cast))
    setting = {name: getattr(scenario, name) for name in Setting.model_fields}
    setting["stated_rules"] = tuple((name, getattr(rules, name)) for name in rules.in_play(scenario.ruleset))
    return Scenario.model_construct(**setting, combatants=tuple(named))


def _unnamed(combatant: Combatant, scenario: Scenario) -> Combatant:
    design = combatant.ship.under(scenario.ruleset).as_played(scenario.ruleset, scenario.rules.repairs)
    ship = Ship.model_construct(**dict(design), momentum=design, station=design)
    captain = combatant.captain if combatant.captain.learns else built_in_captain(DEFAULT_CAPTAIN)
    captain = captain.model_copy(update={"name": "", "about": ""})
    return combatant.model_copy(update={"ship": ship, "captain": captain, "heading": scenario.heading_of(combatant)})


def _rank(combatant: Combatant) -> tuple[int, str]:
    return combatant.ship.hull, repr(combatant.model_copy(update={"name": "", "side": ""}))


def roles_in(match: Scenario) -> list[list[int]]:
    """The combatants who share one network: like ships in like company. So twins stay exactly level."""
    kinds = [(combatant.ship, combatant.captain) for combatant in match.combatants]
    numbers = [kinds.index(kind) for kind in kinds]
    company = {
        side: tuple(sorted(number for number, c in zip(numbers, match.combatants, strict=True) if c.side == side))
        for side in match.sides
    }
    roles: list[Any] = [(company[c.side], number) for c, number in zip(match.combatants, numbers, strict=True)]
    if len(set(roles)) > MOST_ROLES:
        roles = [(company[combatant.side], combatant.captain) for combatant in match.combatants]
    return [[at for at, own in enumerate(roles) if own == role] for role in dict.fromkeys(roles)]
