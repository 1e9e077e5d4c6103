"""Gathers what a page needs in order to draw the sea, a hull and its arcs of fire."""

from typing import Any

from simulator.model.fields import SIZES, RulesetName
from simulator.model.rules.house_rules import HouseRules
from simulator.model.scenario import Scenario
from simulator.model.ship import Design
from simulator.model.weapon import FACINGS


def sea_of(scenario: Scenario) -> dict[str, Any]:
    return {
        "hexes": scenario.grid.hexes,
        "rocks": [
            {"at": rock.at, "size": SIZES.index(rock.size), "gone": rock.destroyed} for rock in scenario.obstacles
        ],
        "zones": [zone.model_dump() for zone in scenario.zones],
    }


def shape_of(design: Design, ruleset: RulesetName, rules: HouseRules) -> dict[str, Any]:
    """Returns a hull's length and arcs of fire. An arc's `facing` and `half` width are in degrees, ranges in spaces."""
    arcs = []
    for load in design.loads:
        for facing in (load.facing or ("turret",)) if load.count else ():
            is_free = facing == "turret" and (rules.turrets == "free" or design.is_creature)
            bearing = {"facing": 90 * FACINGS.index(facing) % 360, "half": 180 if is_free else rules.arc}
            arcs.append(bearing | {"least": load.min_range, "normal": load.reach.normal, "long": load.reach.long})
    distinct = [arc for position, arc in enumerate(arcs) if arc not in arcs[:position]]
    return {"creature": design.is_creature, "length": design.spaces(ruleset), "arcs": distinct}
