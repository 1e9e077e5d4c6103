"""Packs a scenario into a world."""

from simulator.core.grid import LOOK_AHEAD, SIGHT, GridTables
from simulator.core.jit.records import NOBODY, Many, allot, array, blank, fill
from simulator.core.protocol.goals import NO_DEADLINE, Goal, GoalKind
from simulator.engine.basics.hands import appoint_controller
from simulator.engine.setup.arcs import arc_table
from simulator.engine.setup.crew_packing import pack_crew, pack_skills
from simulator.engine.setup.effect_packing import pack_chance, pack_dice, pack_effects
from simulator.engine.setup.figure_packing import pack_figures
from simulator.engine.setup.ship_packing import longest_range, pack_design, pack_start, pack_weapons
from simulator.engine.state import fixed
from simulator.engine.state.fixed import OPEN, UNLIMITED, Struck
from simulator.engine.state.world import World
from simulator.model.checks.stalemate import is_stalemate
from simulator.model.fields import SIZES
from simulator.model.numbering import crews_of, marks_of, players_of
from simulator.model.odds.combat import Odds
from simulator.model.rules.figures import FOLLOW_DC
from simulator.model.scenario import Scenario

PLANNING_SIGHT = 40  # the widest table that a captain makes, with its margin


def pack_grid(tables: GridTables, scenario: Scenario) -> None:
    grid, headings = scenario.grid, len(scenario.grid.steps)
    sight = max(PLANNING_SIGHT, max(map(longest_range, scenario.designs)) + LOOK_AHEAD)
    fill(tables, headings=headings, hexes=grid.hexes, sight=sight, adjacent_feet=scenario.rules.deck_gap)
    tables.step_x[:headings], tables.step_y[:headings] = zip(*grid.steps, strict=True)
    tables.circle[:] = [rotations % headings for rotations in range(-8, 16)]
    seen = slice(SIGHT - sight, SIGHT + sight + 1)
    tables.arcs[:headings, seen, seen] = arc_table(grid, scenario.rules.arc, sight)


def pack_goals(goals: Many[Goal], scenario: Scenario) -> None:
    for number, objective in enumerate(scenario.objectives):
        goal, zone = goals[number], objective.zone
        fill(goal, side=scenario.sides.index(objective.side), kind=GoalKind[objective.kind.upper()])
        fill(goal, needed=objective.needed, last_round=objective.round or NO_DEADLINE)
        goal.ships[list(objective.ships)] = 1
        if zone:
            (goal.x, goal.y), goal.radius = zone.at, zone.radius


def rocks_of(scenario: Scenario) -> list[tuple[int, int, int]]:
    """Returns each obstacle's x, y and size, from west to east, so that those near a ship are found by bisection."""
    return sorted((*obstacle.at, SIZES.index(obstacle.size)) for obstacle in scenario.obstacles)


def wind_of(scenario: Scenario) -> int:
    return 0 if scenario.ruleset != "station" else OPEN if isinstance(scenario.wind, str) else scenario.wind // 60


def pack_world(scenario: Scenario) -> World:
    world = blank(World)
    world.pause_at = NOBODY
    allot(world.fight, ships=len(scenario.combatants))
    allot(world.fixed, designs=len(scenario.combatants))
    _pack_fixed(world, scenario)
    for index, (combatant, design) in enumerate(zip(scenario.combatants, scenario.designs, strict=True)):
        ship, crews = world.fight.ships[index], crews_of(design)
        fill(ship, index=index, side=scenario.sides.index(combatant.side))
        fill(world.observation.sightings[index], side=ship.side, speed=design.speed, mending=1.0)
        hands = array(ship.crew.hands)[: design.hands]
        hands["entry"] = [entry for entry, crew in enumerate(crews) for _ in range(crew.count)]
        hands["player"] = NOBODY
        # All stand aboard, so that the first controller can be found. The rest is set as an engagement begins.
        hands["hp"], hands["deck"], ship.crew.disturbed = 1, index, True
        appoint_controller(world, ship)
        world.fixed.designs[index].first_controller = ship.crew.controller
    for number, (index, who) in enumerate(players_of(scenario)):
        world.fight.ships[index].crew.hands[who].player = number
    rocks = [(*rock, True) for rock in rocks_of(scenario)]
    world.observation.rocks[: len(rocks)], world.observation.rock_count = rocks, len(rocks)
    return world


def _pack_fixed(world: World, scenario: Scenario) -> None:
    into, odds, places = world.fixed, scenario.odds, []
    _pack_rules(world.rules, scenario, odds)
    pack_figures(into.figures, scenario.rules)
    pack_grid(into.grid, scenario)
    marks = marks_of(scenario.designs)
    for index, (combatant, design) in enumerate(zip(scenario.combatants, scenario.designs, strict=True)):
        ship = into.designs[index]
        pack_design(ship, design, odds)
        pack_start(ship.start, scenario, combatant, design)
        ship.has_extras = combatant.surprised
        pack_weapons(ship, scenario, design, odds)
        independents = pack_crew(ship, design, odds)
        pack_skills(ship, design, odds)
        ship.effect_count = pack_effects(ship.effects, design, odds, marks)
        places += [(index, hand) for hand in (NOBODY, *independents)]
    _pack_encounter(world, scenario)
    rocks = rocks_of(scenario)
    into.places[: len(places)], into.obstacles[: len(rocks)] = places, rocks
    fill(
        world.count, ships=len(scenario.combatants), sides=len(scenario.sides), obstacles=len(rocks), places=len(places)
    )
    crews = [crew for design in scenario.designs for crew in crews_of(design)]
    is_saved = any(load.save_dc is not None for design in scenario.designs for load in design.loads)
    world.rules.has_odd_shots = scenario.has_effects or is_saved or any(crew.boons for crew in crews)
    world.rules.swimmers = any(crew.floats or 20 + crew.athletics >= scenario.rules.swim_dc for crew in crews)


def _pack_encounter(world: World, scenario: Scenario) -> None:
    players, goals, marks = players_of(scenario), scenario.objectives, scenario.marks
    pack_goals(world.fixed.goals, scenario)
    world.fixed.players[: len(players)] = players
    fill(world.count, goals=len(goals), players=len(players))
    for index, (combatant, mark) in enumerate(zip(scenario.combatants, marks, strict=True)):
        ship = world.fixed.designs[index]
        fill(ship.start, hull=mark.hull_now, arrives=combatant.arrives)
        fill(ship, surrender_at=mark.surrender_at, flee_at=mark.flee_at)
        ship.first_mark = max(ship.critical_threshold, mark.surrender_at, mark.flee_at)
        ship.has_zone = any(goal.zone and index in goal.ships for goal in goals)
        ship.first_player, ship.end_player = (sum(owner < end for owner, _ in players) for end in (index, index + 1))
        world.rules.closes_rounds |= bool(goals or mark.flee_at or combatant.arrives > 1)


def carpenter_limit(scenario: Scenario) -> int:
    rules = scenario.rules
    return 0 if not rules.repairs else UNLIMITED if rules.carpenter_limit is None else rules.carpenter_limit


def _pack_rules(into: fixed.Rules, scenario: Scenario, odds: Odds) -> None:
    rules, station = scenario.rules, scenario.ruleset == "station"
    fill(
        into,
        station=station,
        max_rounds=scenario.max_rounds,
        escape_distance=scenario.escape_beyond,
        distance=scenario.distance,
        wind=wind_of(scenario),
        placed=scenario.combatants[0].at is not None,
        stalemate=is_stalemate(scenario.opening),
        first_rolled=1,
        drowning=rules.drowning,
        flight_distance=scenario.escape_distance,
        critical_hits=rules.critical_hits,
        ready=rules.ready,
        reroll_initiative=rules.initiative == "each_round",
        shoves=rules.same_size_crash == "shoves",
        struck_ship=Struck[rules.struck_ship.upper()],
        ram_run=rules.ram_run,
        grounding=not station or bool(rules.ramming),
        boarding=rules.boarding,
        carpenter_limit=carpenter_limit(scenario),
        has_effects=scenario.has_effects,
        ignores_equal=rules.threshold_equal == "ignored",
        pivot_at_rest=station or rules.pivot_at_rest,
        full_speed_in_spaces=rules.full_speed == "spaces",
        rigger_before_wind=rules.rigger_bonus == "before_wind",
        captain_works=not station or rules.captain_works,
        launch_at_hull=rules.launch_target == "hull",
    )
    pack_dice(into.repair_dice, rules.repair_dice)
    figures = (*FOLLOW_DC, "ship_point", "lookout_ac", "brace_ac", "helm_rotations", "least_move", "wind_feet")
    fill(into, **{name: rules.value_of(name) for name in figures})
    pack_chance(into.wind_shift, rules.wind_shift * station)
