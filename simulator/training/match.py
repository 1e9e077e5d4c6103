"""A match as it is learned: without names, in a standard order, and with a learner on every deck."""

from functools import lru_cache
from typing import Any, NamedTuple

from simulator.core.reprs import whole_repr
from simulator.model.combatant import DEFAULT_CAPTAIN, Combatant, built_in_captain
from simulator.model.hull_mark import HULL_MARKS, HullMark
from simulator.model.map.goals import Goal, Objective, Zone
from simulator.model.rules.house_rules import RULINGS
from simulator.model.scenario import Scenario
from simulator.model.setting import PACE, Setting
from simulator.model.ship import Ship

MOST_ROLES = 8  # with more, each would have too few turns to learn from


class Matches(NamedTuple):
    """These are a study's base match and the match itself. `order` has the number that each combatant had."""

    base: Scenario
    match: Scenario
    order: tuple[int, ...]


@lru_cache(256)
def as_learned(scenario: Scenario) -> Matches:
    """So that names, costs, the order of a list and who captains the enemy change nothing that is learned."""
    base, scenario = (scenario.studied_from or scenario).opening, scenario.opening
    both = base, scenario
    casts = [[_unnamed(combatant, each) for combatant in each.combatants] for each in both]
    keys = [list(zip(map(_rank, cast), _parts(each), strict=True)) for each, cast in zip(both, casts, strict=True)]
    ranks, sides = list(zip(*keys, strict=True)), [combatant.side for combatant in base.combatants]

    def rank_of(side: str) -> list[Any]:
        """By the base first, so that all its variants have it in one order."""
        own = [rank for rank, other in zip(ranks, sides, strict=True) if other == side]
        return [sorted(part) for part in zip(*own, strict=True)]

    by_side = {side: rank_of(side) for side in base.sides}
    order = tuple(sorted(range(len(sides)), key=lambda at: (by_side[sides[at]], sides[at], ranks[at])))
    first, second = (_numbered(each, cast, order) for each, cast in zip(both, casts, strict=True))
    return Matches(first, second, order)


def _numbered(scenario: Scenario, cast: list[Combatant], order: tuple[int, ...]) -> Scenario:
    """Each combatant, side and zone is named by a number."""
    sides, rules = list(dict.fromkeys(cast[at].side for at in order)), scenario.rules

    def names(ships: tuple[int, ...]) -> tuple[str, ...]:
        return tuple(str(position) for position, at in enumerate(order) if at in ships)

    combatants = tuple(
        cast[at].model_copy(
            update={
                "name": str(position),
                "side": str(sides.index(cast[at].side)),
                "target": names(scenario.targets_of(scenario.combatants[at])),
            }
        )
        for position, at in enumerate(order)
    )
    aims = sorted((str(sides.index(goal.side)), names(goal.ships), _terms(goal)) for goal in scenario.objectives)
    goals, zones = [], []
    for number, (side, ships, (kind, needed, last, place)) in enumerate(aims):
        zones += [Zone(name=str(number), at=(place[0], place[1]), radius=place[2])] if place else []
        keys = {"side": side, "kind": kind, "ships": ships, "count": needed, "round": last or None}
        goals.append(Goal.model_validate(keys | {"zone": str(number) if place else None}))
    setting = {name: getattr(scenario, name) for name in Setting.model_fields if name not in PACE}
    played = (name for name in rules.in_play(scenario.ruleset) if RULINGS[name].decides_fights)
    setting["stated_rules"] = tuple((name, getattr(rules, name)) for name in played)
    setting.update(goals=tuple(goals), zones=tuple(zones), effects=(), shots=())  # its ships have those now
    return Scenario.model_construct(**setting, combatants=combatants)


def _unnamed(combatant: Combatant, scenario: Scenario) -> Combatant:
    design = scenario.design_of(combatant).as_played(scenario.ruleset, scenario.rules.repairs)
    ship = Ship.model_construct(**dict(design), momentum=design, station=design)
    captain = combatant.captain.at_level("best") if combatant.captain.learns else built_in_captain(DEFAULT_CAPTAIN)
    captain = captain.model_copy(update={"name": "", "about": ""})
    whole = design.hull * scenario.point(design)
    marks = zip(HULL_MARKS, scenario.marks_of(combatant), (whole, 0, 0), strict=True)
    keys = {key: None if points == usual else HullMark(points / whole, True) for key, points, usual in marks}
    start = {"heading": scenario.heading_of(combatant), "target": (), "listing": None}
    return combatant.model_copy(update={"ship": ship, "captain": captain, **keys, **start})


def _rank(combatant: Combatant) -> tuple[int, str]:
    return combatant.ship.hull, whole_repr(combatant.model_copy(update={"name": "", "side": "", "target": ()}))


def _terms(goal: Objective) -> tuple[str, int, int, tuple[int, ...]]:
    """All of a goal but its names."""
    return goal.kind, goal.needed, goal.round or 0, (*goal.zone.at, goal.zone.radius) if goal.zone else ()


def _parts(scenario: Scenario) -> list[tuple[Any, ...]]:
    """What tells each combatant from its like in an encounter: the goals that are its own or about it, and targets."""
    goals, targets = scenario.objectives, [scenario.targets_of(combatant) for combatant in scenario.combatants]
    return [
        (
            *sorted((_terms(goal), goal.side == combatant.side, at in goal.ships) for goal in goals),
            (len(targets[at]), sum(at in each for each in targets)),
        )
        for at, combatant in enumerate(scenario.combatants)
    ]


def roles_in(match: Scenario) -> list[list[int]]:
    """The combatants who share one network: like ships in like company. So twins stay exactly level."""
    kinds = list(zip(((c.ship, c.captain) for c in match.combatants), match.marks, _parts(match), strict=True))
    numbers = [kinds.index(kind) for kind in kinds]
    company = {
        side: tuple(sorted(number for number, c in zip(numbers, match.combatants, strict=True) if c.side == side))
        for side in match.sides
    }
    roles: list[Any] = [(company[c.side], number) for c, number in zip(match.combatants, numbers, strict=True)]
    if len(set(roles)) > MOST_ROLES:
        roles = [(company[combatant.side], combatant.captain) for combatant in match.combatants]
    return [[at for at, own in enumerate(roles) if own == role] for role in dict.fromkeys(roles)]
