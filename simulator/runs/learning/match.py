"""A match as it is learned: without names, in a standard order, and with a learner on every deck."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from simulator.model.combatant import DEFAULT_CAPTAIN, Combatant, built_in_captain
from simulator.model.scenario import Scenario, Setting
from simulator.model.ship import ONLY_UNDER, Design, Ship

MOST_ROLES = 8  # with more, each would have too few turns to learn from


class Match(NamedTuple):
    """`scenario` has the combatants in the order that `order` gives by their numbers."""

    scenario: Scenario
    order: tuple[int, ...]


def as_learned(scenario: Scenario, order: Sequence[int] = ()) -> Match:
    """So that names, costs, the order of a list and who captains the enemy change nothing that is learned."""
    cast = [_unnamed(combatant, scenario) for combatant in scenario.combatants]
    if not order:
        ranks = [_rank(combatant) for combatant in cast]
        by_side = {
            side: sorted(r for r, c in zip(ranks, cast, strict=True) if c.side == side) for side in scenario.sides
        }
        order = sorted(range(len(cast)), key=lambda at: (by_side[cast[at].side], cast[at].side, ranks[at]))
    sides = list(dict.fromkeys(cast[at].side for at in order))
    combatants = tuple(
        cast[at].model_copy(update={"name": str(place), "side": str(sides.index(cast[at].side))})
        for place, at in enumerate(order)
    )
    setting = {name: getattr(scenario, name) for name in Setting.model_fields}
    setting["stated_rules"] = tuple(
        (name, getattr(scenario.rules, name)) for name in scenario.rules.in_play(scenario.ruleset)
    )
    return Match(Scenario.model_construct(**setting, combatants=combatants), tuple(order))


def _unnamed(combatant: Combatant, scenario: Scenario) -> Combatant:
    design = combatant.ship.under(scenario.ruleset)
    unused = ["cost", "about", *(key for key, only in ONLY_UNDER.items() if only != scenario.ruleset)]
    keys: dict[str, Any] = {name: getattr(design, name) for name in Design.model_fields if name not in unused}
    keys |= {"name": "", "ram": design.ram and scenario.ruleset == "station"}
    plain = Design.model_construct(**keys)
    ship = Ship.model_construct(**keys, momentum=plain, station=plain)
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
