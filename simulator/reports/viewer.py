"""What the replay viewer needs to know of a fight."""

from typing import Any

from simulator.model.fields import SIZES
from simulator.model.scenario import Scenario
from simulator.model.ship import Design
from simulator.model.weapon import FACINGS
from simulator.reports.narration import ending_of, narrate
from simulator.runs.replay import Replay

_DRAWN = ("round", "event", "actor", "target", "x", "y", "heading", "hull", "hit", "obstacle", "cause", "wind")


def fight_data(title: str, replay: Replay) -> dict[str, Any]:
    scenario = replay.scenario
    ships = [
        {"name": c.name, "side": scenario.sides.index(c.side), "hull": design.hull, "creature": design.is_creature}
        | {"length": design.spaces(scenario.ruleset), "arcs": _arcs(scenario, design)}
        for c, design in zip(scenario.combatants, scenario.designs, strict=True)
    ]
    return {
        "title": title,
        "caption": f"Engagement {replay.engagement} of seed {replay.seed}. {ending_of(replay)}"
        + " It is too long to show whole." * (not replay.is_whole),
        "hexes": scenario.grid.hexes,
        "wind": replay.log[0].get("wind"),
        "ships": ships,
        "rocks": [[*rock.at, SIZES.index(rock.size)] for rock in scenario.obstacles],
        "zones": [[zone.name, *zone.at, zone.radius] for zone in scenario.zones],
        "events": [
            {key: event[key] for key in _DRAWN if key in event} | {"text": text} for event, text in narrate(replay)
        ],
    }


def _arcs(scenario: Scenario, design: Design) -> list[tuple[int, int, int]]:
    """Each as its facing in degrees, its half-width, and its longest normal range."""
    reach: dict[tuple[int, int], int] = {}
    for weapon in design.weapons:
        for facing in (weapon.facing or ("turret",)) if weapon.count else ():
            free = facing == "turret" and (scenario.rules.turrets == "free" or design.is_creature)
            arc = (0, 180) if free else (90 * FACINGS.index(facing) % 360, scenario.rules.arc)
            reach[arc] = max(reach.get(arc, 0), weapon.reach.normal)
    return [(*arc, spaces) for arc, spaces in reach.items()]
