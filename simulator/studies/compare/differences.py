"""Lists all that differs between one match under two rulesets, each as a change that can be made alone."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from simulator.common.words import possessive
from simulator.model.combatant import Combatant
from simulator.model.fields import RULESET_SCALE, RulesetName, same_name
from simulator.model.fitting import with_scales
from simulator.model.hull_mark import HULL_MARKS, HullMark
from simulator.model.rules.house_rules import RULINGS, spelt
from simulator.model.scenario import Scenario
from simulator.model.ship import Design, Ship
from simulator.studies.compare.rule_words import ADDED, JOBS, SAILING, SHIPS, clause_for, group_of
from simulator.studies.compare.stat_differences import in_hit_points, stat_differences

MOVEMENT = "movement"
Swap = Callable[[Scenario], Scenario]

_SAILING = {"momentum": "ships sail by momentum, on squares", "station": "ships sail by the wind, on hexes"}
# The jobs that only one text has, as a doctrine goes without them. The helm and the anchor count as sailing.
_JOBS: dict[RulesetName, tuple[str, tuple[str, ...]]] = {
    "momentum": ("Brace and Full Speed Ahead", ("brace", "full speed")),
    "station": ("the lookout, the rigger, Help, morale and Push", ("lookout", "rigger", "help", "morale", "push")),
}


@dataclass(frozen=True)
class Difference:
    name: str
    kind: str  # house rule, effect, load, stat, jobs or movement
    group: str
    values: tuple[str, str]  # under the first ruleset and under the second
    clauses: tuple[str, str]  # the same in words
    swaps: tuple[Swap, Swap] = field(compare=False)  # to the second's value; and to the first's
    only: RulesetName | None = None  # the one text under which it has a meaning

    @property
    def decides_fights(self) -> bool:
        return self.kind != "house rule" or RULINGS[self.name].decides_fights


def differences_between(first: Scenario, second: Scenario) -> list[Difference]:
    found = [*_of_rules(first, second), *_of_effects(first, second)]
    return found if first.ruleset == second.ruleset else [*found, *_of_ships(first, second), *_of_texts(first, second)]


def with_changed(ends: tuple[Scenario, Scenario], differences: list[Difference], changed: Collection[int]) -> Scenario:
    """Returns the match in which the differences with these numbers are as in the second end, and no others."""
    end = int(any(differences[at].kind == MOVEMENT for at in changed))
    scenario = ends[end]
    for at, each in enumerate(differences):
        if (at in changed) != end and each.only in (None, scenario.ruleset):
            scenario = each.swaps[end](scenario)
    return scenario


def _of_texts(first: Scenario, second: Scenario) -> Iterator[Difference]:
    """Yields the jobs of each text, and the switch of text itself, which `with_changed` makes."""
    texts = first.ruleset, second.ruleset
    for text, (words, jobs) in _JOBS.items():
        has, lacks, without = f"the crew has {words}", f"the crew goes without {words}", partial(_without, jobs)
        values, clauses = (("yes", "no"), (has, lacks)) if text == first.ruleset else (("no", "yes"), (lacks, has))
        yield Difference(f"jobs of {text}", "jobs", JOBS, values, clauses, (without, without), text)
    sailing = _SAILING[texts[0]], _SAILING[texts[1]]
    yield Difference(MOVEMENT, MOVEMENT, SAILING, texts, sailing, (lambda each: each, lambda each: each))


def _without(jobs: tuple[str, ...], scenario: Scenario) -> Scenario:
    def idle(combatant: Combatant) -> Combatant:
        without = tuple(sorted({*combatant.captain.without, *jobs}))
        return combatant.model_copy(update={"captain": combatant.captain.model_copy(update={"without": without})})

    return scenario.model_copy(update={"combatants": tuple(map(idle, scenario.combatants))})


def _of_rules(first: Scenario, second: Scenario) -> Iterator[Difference]:
    for name, ruling in RULINGS.items():
        old, new = (getattr(each.rules, name) for each in (first, second))
        if old != new and ruling.only in (None, first.ruleset, second.ruleset):
            values = _shown(first.rules.value_of(name)), _shown(second.rules.value_of(name))
            clauses = clause_for(name, values[0]), clause_for(name, values[1])
            swaps = _stating({name: new}), _stating({name: old})
            yield Difference(name, "house rule", group_of(name), values, clauses, swaps, ruling.only)


def _shown(value: Any) -> str:
    return f"{value:.3g}" if isinstance(value, float) else spelt(value)


def _stating(rules: dict[str, Any]) -> Swap:
    return lambda scenario: scenario.model_copy(update={"stated_rules": (*scenario.stated_rules, *rules.items())})


def _of_effects(first: Scenario, second: Scenario) -> Iterator[Difference]:
    editions = [with_scales(each.edition, RULESET_SCALE[each.ruleset]) for each in (first, second)]
    for kind, key in (("effect", "effects"), ("load", "shots")):
        lists = [getattr(edition, key) for edition in editions]
        for name in {part.name.casefold(): part.name for parts in lists for part in parts}.values():
            old, new = ([part for part in parts if same_name(part.name, name)] for parts in lists)
            if _as_played(old) != _as_played(new):
                was, now = ("; ".join(part.in_words for part in parts) or "none" for parts in (old, new))
                clauses = _having(kind, name, was, now), _having(kind, name, now, was)
                swaps = partial(_with_parts, key, name, new), partial(_with_parts, key, name, old)
                yield Difference(name, kind, ADDED, (was, now), clauses, swaps)


def _having(kind: str, name: str, words: str, other: str) -> str:
    if words == "none":
        return f"there is no {kind} {name}"
    return f"every ship has the {kind} {name}" + f" ({words})" * (other != "none")


def _as_played(parts: list[Any]) -> list[Any]:
    return [part.model_copy(update={"name": "", "about": ""}) for part in parts]


def _with_parts(key: str, name: str, parts: list[Any], scenario: Scenario) -> Scenario:
    kept = [part for part in getattr(scenario.edition, key) if not same_name(part.name, name)]
    return scenario.model_copy(update={"amended": scenario.edition.model_copy(update={key: (*kept, *parts)})})


def _of_ships(first: Scenario, second: Scenario) -> Iterator[Difference]:
    ships: dict[Ship, list[str]] = {}
    for combatant in first.combatants:
        ships.setdefault(combatant.ship, []).append(combatant.name)
    scales = RULESET_SCALE[first.ruleset], RULESET_SCALE[second.ruleset]
    if any(not (ship.is_creature or ship.momentum.scale or ship.station.scale) for ship in ships):
        values = f"{scales[0]} points", f"{scales[1]} points"
        old_words, new_words = (f"ships that state no scale count in {value}" for value in values)
        swaps = partial(_in_scale, scales[1]), partial(_in_scale, scales[0])
        yield Difference("scale", "stat", SHIPS, values, (old_words, new_words), swaps)
    for ship, names in ships.items():
        has_namesake = sum(other.name == ship.name for other in ships) > 1
        old, new = ship.under(first.ruleset), ship.under(second.ruleset)
        points = (first.point(old), second.point(new)) if old.scale != new.scale else (1, 1)
        if is_converted := old.scale != new.scale:  # so that a value of one can stand in the other
            old, new = in_hit_points(old, first.odds), in_hit_points(new, second.odds)
        for stat in stat_differences(old, new, points, second.rules.ship_point):
            forth, back = (partial(_with_stat, names, is_converted, change) for change in stat.changes)
            owner = names[0] if has_namesake else ship.name
            was, now = (f"{possessive(owner)} {stat.words} is {value}" for value in stat.values)
            yield Difference(f"{owner}.{stat.name}", "stat", SHIPS, stat.values, (was, now), (forth, back), stat.only)


def _in_scale(scale: str, scenario: Scenario) -> Scenario:
    """Returns the scenario with this scale given to each ship that states none."""
    cast = (c.model_copy(update={"ship": c.ship.with_scale(scale)}) for c in scenario.combatants)
    return scenario.model_copy(update={"combatants": tuple(cast)})


def _with_stat(
    names: list[str], is_converted: bool, change: Callable[[Design], Design], scenario: Scenario
) -> Scenario:
    """Returns the scenario with a stat block changed. Hull marks keep their shares, and its effects their scale."""
    design = scenario.find(names[0]).ship.under(scenario.ruleset)
    design = change(in_hit_points(design, scenario.odds) if is_converted else design)

    def recast(combatant: Combatant) -> Combatant:
        old = scenario.design_of(combatant)
        marks = zip(HULL_MARKS, scenario.marks_of(combatant), strict=True)
        keys: dict[str, Any] = {key: HullMark(at / (old.hull * scenario.point(old)), True) for key, at in marks if at}
        keys["ship"] = Ship.model_construct(**dict(design), momentum=design, station=design)
        keys["momentum"] = combatant.momentum and min(combatant.momentum, design.speed)
        return combatant.model_copy(update=keys)

    cast = tuple(recast(combatant) if combatant.name in names else combatant for combatant in scenario.combatants)
    scale = next((each.scale_under(scenario.ruleset) for each in scenario.designs if not each.is_creature), "creature")
    return with_scales(scenario, scale).model_copy(update={"combatants": cast})
