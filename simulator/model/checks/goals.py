"""Refuses a goal that can never be met, however the dice fall, and one that is met before the fight."""

import math
from collections.abc import Iterator
from itertools import product

from simulator.common.mistakes import Mistakes
from simulator.common.words import plural
from simulator.model.checks.stalemate import can_hurt_hull, can_hurt_people, can_move
from simulator.model.combatant import Combatant
from simulator.model.map.goals import OF_ENEMIES, Objective, Zone
from simulator.model.map.grid import Space
from simulator.model.scenario import Scenario


def check_goals(scenario: Scenario, source: str = "") -> None:
    """Refuses a goal that cannot be. In a position one may have been lost since, which is for the fight to find."""
    found = Mistakes(source)
    for number, goal in enumerate(() if scenario.is_position else scenario.objectives, 1):
        if why := next(_faults(scenario, goal), ""):
            what = f"goal {number}, for {goal.side} to {goal.in_words(scenario.combatants)}"
            found.add(f"{why}.", what)
    found.check()


def _faults(scenario: Scenario, goal: Objective) -> Iterator[str]:
    ships, last = [scenario.combatants[ship] for ship in goal.ships], min(goal.round or math.inf, scenario.max_rounds)
    if goal.kind == "survive" and goal.round != last:
        yield f"it can never be met, since the fight ends after round {last}. Raise max_rounds"
    for ship in ships:
        if goal.zone and ship.at and scenario.grid.distance(ship.at, goal.zone.at) <= goal.zone.radius:
            yield f"{ship.name} starts inside the zone. Move one of them"
    reasons = [why for ship in ships if (why := _why_not(scenario, goal, ship, int(last)))]
    if len(ships) - len(reasons) < goal.needed:
        yield f"it can never be met, since {reasons[0]}"


def _why_not(scenario: Scenario, goal: Objective, ship: Combatant, last: int) -> str:
    """Returns why this ship can never count toward the goal, or "" if it can."""
    if goal.kind == "survive":
        return ""
    if ship.arrives > last:
        return f"{ship.name} does not arrive until round {ship.arrives}"
    if goal.kind in OF_ENEMIES:
        return _why_unbeatable(scenario, goal, ship)
    if not can_move(scenario, ship):
        return f"{ship.name} cannot move"
    spaces = _longest_move(scenario, ship) * (last - ship.arrives + 1)
    if goal.zone is None:
        return _why_no_escape(scenario, ship, spaces, last)
    assert ship.at
    rocks = _rocks_that_stop(scenario, ship)
    if _is_walled_off(scenario, rocks, goal.zone, ship.at):
        return f"rocks fill the zone, or close every way from {ship.name} to it"
    needed = scenario.grid.distance(ship.at, goal.zone.at) - goal.zone.radius
    too_far = f"{ship.name} must sail {plural(needed, 'space')}, and can make at most {spaces} by round {last}"
    return too_far if needed > spaces else ""


def _why_unbeatable(scenario: Scenario, goal: Objective, ship: Combatant) -> str:
    enemies = [other for other in scenario.combatants if other.side != ship.side]
    hull_counts = goal.kind == "sink" or scenario.marks_of(ship).surrender_at > 0
    if any(
        can_hurt_people(scenario, one, ship) or (hull_counts and can_hurt_hull(scenario, one, ship)) for one in enemies
    ):
        return ""
    if hull_counts:
        return f"no weapon, ram or person can hurt {ship.name}"
    return f"nobody can board {ship.name} or strike its crew, and it never surrenders. Give it a surrender_at"


def _why_no_escape(scenario: Scenario, ship: Combatant, spaces: int, last: int) -> str:
    """Returns why it cannot escape even if every enemy sails away, or "". Drawn starts are judged only in a duel."""
    for enemy in scenario.combatants:
        if enemy.side == ship.side or (ship.at is None and len(scenario.combatants) > 2):
            continue
        gap = scenario.grid.distance(ship.at, enemy.at) if ship.at and enemy.at else scenario.distance
        gap += spaces + _longest_move(scenario, enemy) * last
        stays = not can_hurt_hull(scenario, ship, enemy) or len(scenario.combatants) == 2
        if gap <= scenario.escape_distance and stays:
            return (
                f"{ship.name} can be at most {plural(gap, 'space')} from {enemy.name} by round {last}, "
                f"and needs more than the escape_distance of {scenario.escape_distance}"
            )
    return ""


def _longest_move(scenario: Scenario, combatant: Combatant) -> int:
    """Returns the most spaces that it can move in a turn, with the rigger or Full Speed Ahead, and a fair wind."""
    design = scenario.design_of(combatant)
    has_wind = any(technique.kind == "wind" for crew in design.crew for technique in crew.techniques)
    extra = max(scenario.odds.most_extra_spaces + has_wind, scenario.rules.drift_hexes)
    return scenario.odds.speed(design, scenario.designs).most + (0 if design.is_creature else extra)


def _rocks_that_stop(scenario: Scenario, combatant: Combatant) -> set[Space]:
    design = scenario.design_of(combatant)
    crushes = scenario.odds.crashes(design, into_obstacle=True)
    return {rock.at for rock in scenario.obstacles if not (crushes and scenario.odds.runs_over(design, rock.size))}


def _is_walled_off(scenario: Scenario, rocks: set[Space], zone: Zone, start: Space) -> bool:
    """Returns whether rocks ring the ship or the zone. Each is flood-filled until it is too large for a ring."""
    grid, most = scenario.grid, len(rocks) ** 2 // 8 + 8
    reach = range(-min(zone.radius, len(rocks)), min(zone.radius, len(rocks)) + 1)
    inside = {(zone.at[0] + x, zone.at[1] + y) for x, y in product(reach, repeat=2)}
    inside = {space for space in inside if grid.distance(space, zone.at) <= zone.radius} - rocks

    xs, ys = ({rock[axis] for rock in rocks} for axis in (0, 1))

    def pocket(spaces: set[Space]) -> set[Space] | None:
        seen, edge = set(spaces), spaces
        # A ring has a rock in every row and column that it encloses.
        while edge and len(seen) <= most and all(x in xs and y in ys for x, y in edge):
            edge = {(x + dx, y + dy) for x, y in edge for dx, dy in grid.steps} - rocks - seen
            seen |= edge
        return None if edge else seen

    around_zone, around_ship = pocket(inside), pocket({start} - rocks)
    if around_ship:
        return all(grid.distance(space, zone.at) > zone.radius for space in around_ship)
    return bool(rocks) and around_zone is not None and zone.radius < len(rocks)
