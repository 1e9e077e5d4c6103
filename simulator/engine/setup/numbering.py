"""The order in which the engine numbers batteries, crews, skills and players."""

from collections.abc import Iterator
from itertools import accumulate

from simulator.model.crew import Attack, Crew, Heal, Technique
from simulator.model.scenario import Scenario
from simulator.model.ship import Design
from simulator.model.weapon import Weapon


def batteries_of(design: Design) -> Iterator[tuple[int, Weapon, str]]:
    """Each weapon entry's number, the entry, and one of its facings; in the order of the engine's batteries."""
    for number, weapon in enumerate(design.weapons):
        for facing in (weapon.facing or ("turret",)) if weapon.count else ():
            yield number, weapon, facing


def attacks_of(design: Design) -> list[Attack]:
    return list(dict.fromkeys(attack for crew in design.crew for attack in crew.attacks))


def techniques_of(design: Design) -> list[Technique]:
    return list(dict.fromkeys(technique for crew in design.crew for technique in crew.techniques))


def heals_of(design: Design) -> list[Heal]:
    return list(dict.fromkeys(heal for crew in design.crew for heal in crew.heals))


def players_of(scenario: Scenario) -> list[tuple[int, int]]:
    """Each as the number of a combatant and that of a hand."""
    return [
        (ship, who)
        for ship, design in enumerate(scenario.designs)
        for crew, first in zip(design.crew, accumulate((crew.count for crew in design.crew), initial=0), strict=False)
        for who in range(first, first + crew.count * crew.player)
    ]


def crews_of(design: Design) -> list[Crew]:
    return [crew for crew in design.crew if crew.count]


def sources_of(design: Design) -> list[tuple[str, str]]:
    """The kind and name of each `Source` of a ship's damage."""
    return [
        ("ramming", "Ramming"),
        ("people", "Personal attacks"),
        *(("weapon", weapon.name) for weapon in design.weapons),
        *(("technique", technique.name) for technique in techniques_of(design)),
    ]
