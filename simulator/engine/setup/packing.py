"""Packs a scenario into a world."""

from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from simulator.core.grid import ALL_ROUND, LOOK_AHEAD, SIGHT, GridTables
from simulator.core.jit.records import NOBODY, Many, Record, array, blank, fill
from simulator.core.protocol.goals import NO_DEADLINE, Goal, GoalKind
from simulator.core.protocol.summary import SpellKind
from simulator.core.rulebook import ROTATIONS
from simulator.engine.basics.hands import appoint_controller
from simulator.engine.damage.sinking import LEAST_ATHLETICS
from simulator.engine.setup.arcs import arc_table
from simulator.engine.state import fixed
from simulator.engine.state.fixed import OPEN, UNLIMITED, DiceRoll, Source, Struck
from simulator.engine.state.world import World
from simulator.model.combatant import Combatant
from simulator.model.crew import ABILITIES, Attack, Crew, Heal, Technique, save_bonus
from simulator.model.dice import Dice
from simulator.model.fields import SIZES, hurts_hulls
from simulator.model.means import is_stalemate
from simulator.model.odds import CRASH_DICE, Odds, covers
from simulator.model.scenario import Scenario
from simulator.model.ship import Design
from simulator.model.weapon import FACINGS, Weapon

PLANNING_SIGHT = 40  # the widest table that a captain makes, with its margin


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


def longest_range(design: Design) -> int:
    return max((weapon.reach.long for weapon in design.weapons if weapon.count), default=0)


def battery_fields(scenario: Scenario, design: Design, weapon: Weapon, facing: str) -> dict[str, Any]:
    """What the world and the summary both hold of a battery."""
    in_bow = facing == "turret" and scenario.rules.turrets == "bow" and not design.is_creature
    passenger = None if design.is_creature else weapon.largest_passenger
    return {
        "facing": FACINGS.index("bow") if in_bow else ALL_ROUND if facing == "turret" else FACINGS.index(facing),
        "guns": weapon.count,
        "reload": weapon.reload,
        "min_range": weapon.min_range,
        "normal_range": weapon.reach.normal,
        "long_range": weapon.reach.long,
        "largest_passenger": SIZES.index(passenger) if passenger else NOBODY,
    }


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
    return [(*obstacle.at, SIZES.index(obstacle.size)) for obstacle in scenario.obstacles]


def wind_of(scenario: Scenario) -> int:
    return 0 if scenario.ruleset != "station" else OPEN if isinstance(scenario.wind, str) else scenario.wind // 60


def pack_world(scenario: Scenario) -> World:
    world = blank(World)
    world.pause_at = NOBODY
    _pack_fixed(world, scenario)
    for index, (combatant, design) in enumerate(zip(scenario.combatants, scenario.designs, strict=True)):
        ship, crews = world.fight.ships[index], crews_of(design)
        fill(ship, index=index, side=scenario.sides.index(combatant.side))
        world.observation.sightings[index].side = ship.side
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
    into, odds, places = world.fixed, Odds(scenario.ruleset, scenario.rules), []
    _pack_rules(world.rules, scenario, odds)
    pack_grid(into.grid, scenario)
    for index, (combatant, design) in enumerate(zip(scenario.combatants, scenario.designs, strict=True)):
        ship = into.designs[index]
        _pack_design(ship, design, odds)
        _pack_start(ship.start, scenario, combatant, design)
        _pack_weapons(ship, scenario, design, odds)
        independents = _pack_crew(ship, design, odds)
        _pack_skills(ship, design, odds)
        places += [(index, hand) for hand in (NOBODY, *independents)]
    _pack_encounter(world, scenario)
    rocks = rocks_of(scenario)
    into.places[: len(places)], into.obstacles[: len(rocks)] = places, rocks
    fill(
        world.count, ships=len(scenario.combatants), sides=len(scenario.sides), obstacles=len(rocks), places=len(places)
    )
    crews = [crew for design in scenario.designs for crew in crews_of(design)]
    world.rules.swimmers = any(crew.floats or crew.athletics >= LEAST_ATHLETICS for crew in crews)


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


def _copy(into: Record, block: object, names: str) -> None:
    fill(into, **{name: getattr(block, name) for name in names.split()})


def _pack_dice(into: DiceRoll, dice: Dice) -> None:
    fill(into, terms=len(dice.terms), bonus=dice.flat)
    for term, (count, sides) in enumerate(dice.terms):
        into.counts[term], into.sides[term] = count, sides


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
        stalemate=is_stalemate(scenario),
        drowning=rules.drowning,
        flight_distance=scenario.escape_distance,
        critical_hits=rules.critical_hits,
        ready=rules.ready,
        reroll_initiative=rules.initiative == "each_round",
        shoves=rules.same_size_crash == "shoves",
        struck_ship=Struck[rules.struck_ship.upper()],
        ram_run=rules.ram_run,
        ramming=odds.ramming,
        carpenter_limit=carpenter_limit(scenario),
        dc=rules.dc,
        pivot_at_rest=station or rules.pivot_at_rest,
        full_speed_in_spaces=rules.full_speed == "spaces",
        rigger_before_wind=rules.rigger_bonus == "before_wind",
        captain_works=not station or rules.captain_works,
        launch_at_hull=rules.launch_target == "hull",
    )
    _pack_dice(into.repair_dice, rules.repair_dice)
    for size, dice in enumerate(CRASH_DICE.values()):
        _pack_dice(into.crash_dice[size], dice)


def _pack_design(ship: fixed.Design, design: Design, odds: Odds) -> None:
    point = design.point(odds.ruleset)
    fill(
        ship,
        creature=design.is_creature,
        point=point,
        ac=design.ac,
        hull=design.hull * point,
        least_damage=odds.least_damage(design),
        critical_threshold=design.crippled_at(odds.ruleset) * point,
        speed=design.speed,
        size_class=SIZES.index(design.size),
        length=design.spaces(odds.ruleset),
        turn_limit=ROTATIONS if odds.ruleset == "station" else design.turn_limit,
        maneuverability=design.maneuverability,
        str_mod=design.str_mod,
        dex_mod=design.dex_mod,
        con_mod=design.con_mod,
        source_count=len(sources_of(design)),
        saves=[save_bonus(design, ability) for ability in ABILITIES],
    )


def _pack_start(start: fixed.Start, scenario: Scenario, combatant: Combatant, design: Design) -> None:
    heading = scenario.heading_of(combatant)
    start.x, start.y = combatant.at or (0, 0)
    start.heading = OPEN if heading is None else heading // scenario.grid.degrees
    if design.is_creature:
        return
    if scenario.ruleset == "station":
        start.anchored = combatant.anchored
    else:
        start.momentum = (design.speed + 1) // 2 if combatant.momentum is None else combatant.momentum


def _pack_weapons(ship: fixed.Design, scenario: Scenario, design: Design, odds: Odds) -> None:
    batteries, guns = list(batteries_of(design)), 0
    for position, (number, weapon, facing) in enumerate(batteries):
        battery = ship.batteries[position]
        fill(battery, **battery_fields(scenario, design, weapon, facing))
        fill(battery, index=position, on_side=facing in ("port", "starboard"))
        fill(battery, first_gun=guns, source=Source.FIRST_WEAPON + number)
        fill(battery, has_to_hit=weapon.to_hit is not None, to_hit=weapon.to_hit or 0)
        battery.plain = (
            weapon.reload == 0 and not any(map(odds.is_independent, design.crew)) and not techniques_of(design)
        )
        battery.hurts_hulls = odds.can_hurt_hulls(design, weapon)
        _pack_dice(battery.damage, weapon.damage)
        guns += weapon.count
    fill(ship, battery_count=len(batteries), gun_count=guns)


def _pack_crew(ship: fixed.Design, design: Design, odds: Odds) -> list[int]:
    """Returns the hands who roll their own initiative."""
    crews, attacks, techniques = crews_of(design), attacks_of(design), techniques_of(design)
    independents, first = list[int](), 0
    for entry, crew in enumerate(crews):
        into, end = ship.crews[entry], first + crew.count
        _copy(into, crew, "officer water_vehicles perception carpentry rigging leadership athletics agility")
        _copy(into, crew, "con_mod hp ac energy swing_feet floats attack_rolls")
        fill(into, saves=[save_bonus(crew, ability) for ability in ABILITIES], heal_count=len(crew.heals))
        into.helm_rank = (1 if crew.station == "helmsman" else -1) * odds.can_work(design, crew)
        into.heals[: len(crew.heals)] = [heals_of(design).index(heal) for heal in crew.heals]
        fill(into, first=first, end=end, independent=odds.is_independent(crew), size_class=SIZES.index(crew.size))
        fill(into, gunnery=odds.gunnery(design, crew), initiative=crew.initiative_bonus)
        fill(into, devil_fruit="devil fruit" in crew.traits)
        fill(into, attack_count=len(crew.attacks), technique_count=len(crew.techniques))
        into.attacks[: len(crew.attacks)] = [attacks.index(attack) for attack in crew.attacks]
        into.techniques[: len(crew.techniques)] = [techniques.index(technique) for technique in crew.techniques]
        _pack_dice(into.gunner_damage, odds.gunner_damage(design, crew))
        independents += range(first, end) if odds.is_independent(crew) else ()
        first = end
    fill(ship, crew_count=len(crews), hand_count=first, has_skills=bool(independents))
    return independents


def _pack_skills(ship: fixed.Design, design: Design, odds: Odds) -> None:
    fill(
        ship,
        has_healers=bool(heals_of(design)),
        casts_on_turn=odds.ruleset == "station" and bool(techniques_of(design)),
    )
    ship.has_skills |= ship.has_healers or ship.casts_on_turn
    for index, heal in enumerate(heals_of(design)):
        ship.heals[index].uses = UNLIMITED if heal.uses is None else heal.uses
        _pack_dice(ship.heals[index].amount, heal.amount)
    for index, attack in enumerate(attacks_of(design)):
        uses = UNLIMITED if attack.uses is None else attack.uses
        fill(ship.attacks[index], to_hit=attack.to_hit, feet=attack.range or 0, uses=uses)
        ship.attacks[index].hurts_hulls = hurts_hulls(attack.damage_type)
        ship.attacks[index].is_spell = attack.save_dc is not None
        fill(ship.attacks[index].save, dc=attack.save_dc or 0, ability=ABILITIES.index(attack.save))
        fill(ship.attacks[index].save, targets=attack.targets, halves=attack.half)
        ship.has_skills |= attack.uses is not None
        _pack_dice(ship.attacks[index].damage, attack.damage)
    for index, technique in enumerate(techniques_of(design)):
        into = ship.techniques[index]
        _copy(into, technique, "cost ac_bonus rounds")
        _copy(into.save, technique, "targets disables")
        fill(into.save, dc=technique.save_dc, ability=ABILITIES.index("dex"), halves=True)
        fill(into, kind=SpellKind[technique.kind.upper()], feet=technique.range, covers_ship=covers(technique, design))
        fill(into, hurts_hulls=hurts_hulls(technique.damage_type))
        into.source = Source.FIRST_WEAPON + len(design.weapons) + index
        _pack_dice(into.damage, technique.damage)
        _pack_dice(into.absorbs, technique.absorbs)
