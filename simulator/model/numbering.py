"""Sets the order in which the engine numbers batteries, effects, crews, skills and players."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Any, NamedTuple

from simulator.model.effect import Effect
from simulator.model.people.crew import Crew
from simulator.model.people.skills import Attack, Technique
from simulator.model.scenario import Scenario
from simulator.model.ship import Design
from simulator.model.weapon import Weapon


class Mounting(NamedTuple):
    """A mounting is one battery, as the engine numbers them."""

    number: int  # of its load, among `Design.loads`
    load: Weapon
    facing: str
    weapon: Weapon  # the entry
    mount: int  # the battery whose guns these are


def batteries_of(design: Design) -> list[Mounting]:
    """Returns a battery for each weapon entry on each of its facings, and then for each again with each other load."""
    own, others, number = list[Mounting](), list[Mounting](), len(design.weapons)
    for entry, weapon in enumerate(design.weapons):
        mounts = {facing: len(own) + at for at, facing in enumerate(weapon.facing or ("turret",)) if weapon.count}
        own += [Mounting(entry, weapon, facing, weapon, mount) for facing, mount in mounts.items()]
        for load in weapon.loads[1:]:
            taking = (facing for facing in mounts if facing in (load.facing or mounts))
            others += [Mounting(number, load, facing, weapon, mounts[facing]) for facing in taking]
            number += 1
    return own + others


def mounts_of(design: Design) -> list[Mounting]:
    """Returns the batteries that have their weapon's own load."""
    return [battery for index, battery in enumerate(batteries_of(design)) if battery.mount == index]


def marks_of(designs: Iterable[Design]) -> dict[Effect, int]:
    """Returns a mark for each effect. Effects that hits leave share a mark, and renew each other, if named alike."""
    effects = [effect for design in designs for effect in design.all_effects]
    keys = [effect.name.casefold() if effect.on == "hit" else effect for effect in effects]
    marks = {key: mark for mark, key in enumerate(dict.fromkeys(keys))}
    return {effect: marks[key] for effect, key in zip(effects, keys, strict=True)}


def skills_in(design: Design, table: str) -> list[Any]:
    """Returns each distinct skill of one kind, such as "heals", that a design's crew has."""
    return list(dict.fromkeys(skill for crew in design.crew for skill in getattr(crew, table)))


def attacks_of(design: Design) -> list[Attack]:
    return skills_in(design, "attacks")


def techniques_of(design: Design) -> list[Technique]:
    return skills_in(design, "techniques")


def players_of(scenario: Scenario) -> list[tuple[int, int]]:
    """Returns each player character as the number of a combatant and that of a hand."""
    return [
        (ship, who)
        for ship, design in enumerate(scenario.designs)
        for crew, first in zip(design.crew, accumulate((crew.count for crew in design.crew), initial=0), strict=False)
        for who in range(first, first + crew.count * crew.player)
    ]


def crews_of(design: Design) -> list[Crew]:
    return [crew for crew in design.crew if crew.count]


def hands_of(design: Design) -> list[tuple[str, Crew]]:
    """Returns each hand's name and crew entry. Names that several hands share are numbered."""
    entries = [crew for crew in crews_of(design) for _ in range(crew.count)]
    names, seen = [crew.name for crew in entries], dict[str, int]()
    hands = []
    for crew in entries:
        seen[crew.name] = seen.get(crew.name, 0) + 1
        hands.append((f"{crew.name} {seen[crew.name]}" if names.count(crew.name) > 1 else crew.name, crew))
    return hands


def sources_of(design: Design) -> list[tuple[str, str]]:
    """Returns the kind and name of each `Source` of a ship's damage."""
    return [
        ("ramming", "Ramming"),
        ("people", "Personal attacks"),
        ("fire", "Burning"),
        *(("weapon", weapon.name) for weapon in design.weapons),
        *(("shot", f"{weapon.name} ({shot.name})") for weapon in design.weapons for shot in weapon.shots),
        *(("technique", technique.name) for technique in techniques_of(design)),
    ]
