"""Draws up the summary: what the rules offer each ship, in terms that need no knowledge of them."""

import numpy as np

from simulator.core import limits
from simulator.core.jit.records import NOBODY, allot, array, blank, fill
from simulator.core.protocol.orders import Job
from simulator.core.protocol.summary import END, SLIP, CrewSkills, RulesSummary, SpellKind, Vessel
from simulator.core.rulebook import FEET_A_SPACE, feet_between_decks
from simulator.engine.momentum import helm
from simulator.engine.people.boarding import wall_dc, wall_rolls
from simulator.engine.people.healing import MEDICINE_DC
from simulator.engine.setup.effect_packing import pack_effects
from simulator.engine.setup.figure_packing import pack_figures
from simulator.engine.setup.move_list import handling_of, moves_of
from simulator.engine.setup.packing import carpenter_limit, pack_goals, pack_grid, rocks_of, wind_of
from simulator.engine.setup.ship_packing import battery_fields
from simulator.engine.state.fixed import Figures
from simulator.engine.station import sails
from simulator.model.combatant import Combatant
from simulator.model.fields import SIZES
from simulator.model.numbering import attacks_of, batteries_of, crews_of, marks_of, mounts_of, techniques_of
from simulator.model.odds.combat import Odds
from simulator.model.odds.dice import Roll, check_chance, mean_damage, snapped
from simulator.model.people.crew import Crew
from simulator.model.scenario import Scenario
from simulator.model.ship import Design

POSTS = {"helmsman": Job.STEER, "gunner": Job.FIRE, "lookout": Job.LOOKOUT, "rigger": Job.RIG, "carpenter": Job.REPAIR}
DisabledLoads = frozenset[tuple[str, str]]  # loads that go unused, each as a side and the load's name
OWN_JOBS = {
    "momentum": {Job.BRACE, Job.FULL_SPEED, Job.SWING, Job.LAUNCH},
    "station": {Job.RIG, Job.WINCH, Job.LOOKOUT, Job.HELP, Job.MORALE, Job.PUSH, Job.CROSS, Job.CAST},
}
SHOTS_A_POINT = 1 / 24  # what +1 to hit adds in a round: a twelfth of a shot, in about half of them
SAILOR = Crew.model_validate({})


def summarise(summary: RulesSummary, scenario: Scenario, disabled: DisabledLoads = frozenset()) -> None:
    rules, station = scenario.rules, scenario.ruleset == "station"
    odds, designs, figures = scenario.odds, scenario.designs, blank(Figures)
    allot(summary, vessels=len(designs))
    pack_figures(figures, rules)
    pack_grid(summary.grid, scenario)
    fill(
        summary,
        combatants=len(designs),
        has_wind=station,
        jobs=sum(1 << job for job in _jobs_of(scenario)),
        has_controller=not station,
        reshuffled=rules.initiative == "each_round",
        pivots=station or rules.pivot_at_rest,
        ram_run=rules.ram_run,
        max_rounds=scenario.max_rounds,
        wind=NOBODY if station and rules.wind_shift else wind_of(scenario),
        has_effects=scenario.has_effects,
        goal_count=len(scenario.goals),
        rock_count=len(scenario.obstacles),
        carpenter_limit=carpenter_limit(scenario),
        brace_ac=rules.brace_ac,
        lookout_ac=rules.lookout_ac,
        morale=max(rules.morale_dice.mean, 0),
    )
    if station:
        summary.least_move = rules.least_move
    else:
        surge = rules.full_speed_times * max(rules.full_speed_dice.mean, 0)
        summary.surge = surge / (1 if rules.full_speed == "spaces" else FEET_A_SPACE)
        summary.slower[:], summary.faster[:] = array(figures.slower), array(figures.faster)
    pack_goals(summary.goals, scenario)
    array(summary.rocks)[: summary.rock_count] = np.reshape(rocks_of(scenario), (-1, 3))
    _fill_frames(summary, scenario)
    _fill_moves(summary, scenario)
    if not station and rules.launch_target == "hull":
        for distance in range(1, limits.RANGE + 1):
            feet = feet_between_decks(distance, rules.deck_gap)
            whole = max(rules.wall_damage.mean, 0) * wall_rolls(figures, feet)
            summary.wall[distance] = whole * (1 - check_chance(SAILOR.con_mod, wall_dc(figures, feet)) / 2)
    unused = [{name for side, name in disabled if side == combatant.side} for combatant in scenario.combatants]
    played = list(zip((design.as_played(scenario.ruleset, rules.repairs) for design in designs), unused, strict=True))
    marks = marks_of(designs)
    for index, (combatant, design) in enumerate(zip(scenario.combatants, designs, strict=True)):
        vessel = summary.vessels[index]
        fill(vessel, design=played.index(played[index]), side=scenario.sides.index(combatant.side))
        _fill_hull(vessel, scenario, design, odds)
        _fill_guns(vessel, scenario, design, unused[index])
        _fill_encounter(vessel, scenario, combatant)
        _fill_crew(vessel, design, odds)
        (_fill_station_sailing if station else _fill_momentum_sailing)(vessel, design, odds, figures)
        vessel.effect_count = pack_effects(vessel.effects, design, odds, marks)


def _jobs_of(scenario: Scenario) -> set[Job]:
    """Returns the jobs that the rules have for the hands who act with a ship."""
    others = (jobs for ruleset, jobs in OWN_JOBS.items() if ruleset != scenario.ruleset)
    return set(Job).difference(*others, () if scenario.rules.ready else [Job.READY])


def _fill_frames(summary: RulesSummary, scenario: Scenario) -> None:
    """Fills in the rotations to a standard pose. Hexes turn until the wind is north, and squares by right angles."""
    steps, hexes = scenario.grid.steps, scenario.grid.hexes
    wind, heading = np.mgrid[:8, :8]
    summary.frame[:] = wind if hexes else heading & ~1
    summary.postures = 6 if hexes else 2
    x_axis = steps.index((1, 0))
    for turn in range(len(steps)):
        (xx, yx), (xy, yy) = steps[x_axis - turn], steps[-turn]
        summary.spin[turn] = xx, xy, yx, yy


def _fill_moves(summary: RulesSummary, scenario: Scenario) -> None:
    handling, first = handling_of(scenario), 0
    for spaces in range(handling.longest + 1):
        moves = moves_of(handling, spaces)
        summary.moves[first : first + len(moves)] = moves
        summary.first_move[spaces] = first
        summary.moves_end[spaces] = first + np.searchsorted(moves["turns"], range(limits.MOST_TURNS + 1), "right")
        first += len(moves)
    summary.move_count, headings = first, len(scenario.grid.steps)
    for outcome, name in ((END, "end"), (SLIP, "slip")):
        ends, move_ends = array(summary.moves)[name][:first], array(summary.move_ends)[outcome]
        move_ends["x"][:, :first], move_ends["y"][:, :first] = ends["dx"].T, ends["dy"].T
        move_ends["heading"][:, :first] = (np.arange(8)[:, None] + ends["swing"]) % headings


def _fill_encounter(vessel: Vessel, scenario: Scenario, combatant: Combatant) -> None:
    marks, targets = scenario.marks_of(combatant), scenario.targets_of(combatant)
    fill(vessel, surrender_at=marks.surrender_at, flee_at=marks.flee_at, arrives=combatant.arrives)
    vessel.start_x, vessel.start_y = combatant.at or (0, 0)
    vessel.has_targets, vessel.targets[list(targets)] = bool(targets), 1


def _fill_hull(vessel: Vessel, scenario: Scenario, design: Design, odds: Odds) -> None:
    size, point = SIZES.index(design.size), odds.point(design)
    fill(vessel, creature=design.is_creature, hull=design.hull * point, speed=odds.speed(design).usual)
    fill(vessel, length=design.spaces(odds.ruleset), size_class=size)
    vessel.crippled_at = design.crippled_at(odds.ruleset) * point
    vessel.grounding[:] = [snapped(odds.crash(design, other, is_obstacle=True)) for other in SIZES]
    vessel.stopped_by[:] = [odds.is_stopped_by(design, other, is_obstacle=True) for other in SIZES]


def _fill_guns(vessel: Vessel, scenario: Scenario, design: Design, unused: set[str]) -> None:
    """Summarises a ship's batteries. A disabled load keeps its number, but reaches nothing."""
    batteries = batteries_of(design)
    fill(vessel, battery_count=len(mounts_of(design)), load_count=len(batteries))
    for position, battery in enumerate(batteries):
        into = vessel.batteries[position]
        fill(into, **battery_fields(scenario, design, battery), weapon=battery.number)
        into.mean_damage = battery.load.damage.mean * scenario.odds.point(design, battery.load)
        if battery.mount != position and battery.load.name in unused:
            fill(into, normal_range=0, long_range=0)
        vessel.longest_range = max(vessel.longest_range, into.long_range)


def _fill_crew(vessel: Vessel, design: Design, odds: Odds) -> None:
    crews, attacks, techniques = crews_of(design), attacks_of(design), techniques_of(design)
    fill(vessel, hands=design.hands, hit_points=sum(crew.count * crew.hp for crew in crews))
    fill(
        vessel,
        slot_count=len(crews) + 1 if crews else 0,
        workers=odds.working_hands(design),
        spell_count=len(techniques),
    )
    for slot, crew in enumerate(crews[:1] + crews):
        skills = vessel.crew_skills[slot]
        _fill_skills(skills, design, crew, odds)
        fill(skills, hands=1 if slot == 0 else crew.count - (slot == 1), officer=crew.officer or slot == 0)
        fill(skills, attack_count=len(crew.attacks), technique_count=len(crew.techniques))
        skills.attacks[: len(crew.attacks)] = [attacks.index(attack) for attack in crew.attacks]
        skills.techniques[: len(crew.techniques)] = [techniques.index(technique) for technique in crew.techniques]
    for index, attack in enumerate(attacks):
        fill(vessel.blows[index], feet=attack.range or 0, limited=attack.is_limited or attack.is_bonus)
        vessel.blows[index].rolls = attack.own_rolls
        vessel.blows[index].catches = 0 if attack.save_dc is None else attack.targets
    for index, technique in enumerate(techniques):
        usable = any(technique in crew.techniques and odds.can_cast(design, crew, technique) for crew in crews)
        fill(vessel.spells[index], kind=SpellKind[technique.kind.upper()], usable=usable)
        fill(vessel.spells[index], cost=technique.cost, rounds=technique.rounds, feet=technique.range)
        fill(vessel.spells[index], targets=technique.targets, disables=technique.disables)
        fill(vessel.spells[index], ac_bonus=technique.ac_bonus, absorbs=technique.absorbs.mean)


def _fill_skills(skills: CrewSkills, design: Design, crew: Crew, odds: Odds) -> None:
    rules = odds.rules
    mended = snapped(mean_damage(odds.repair(design)))
    fill(
        skills,
        independent=odds.is_independent(crew),
        player=crew.player,
        post=POSTS[crew.station] if crew.station and odds.can_work(design, crew) else NOBODY,
        attack_rolls=crew.attack_rolls,
        heal_count=len(crew.heals),
        attack_bonus=odds.gunnery(design, crew),
        gunner_damage=odds.gunner_damage(design, crew).mean,
        helm=crew.water_vehicles,
        rigging=check_chance(crew.rigging, rules.value_of("rigger_dc")),
        perception=crew.perception,
        initiative=crew.initiative_bonus,
        repair=check_chance(crew.carpentry, rules.value_of("carpenter_dc")) * mended,
        dousing=check_chance(crew.carpentry, rules.dc),
        hp=crew.hp,
        energy=crew.energy,
        swing_feet=odds.swing_feet(crew),
        crossing=odds.crossing(crew),
        medicine=check_chance(crew.medicine_bonus, MEDICINE_DC),
        size_class=SIZES.index(crew.size),
        landing=(1 - check_chance(crew.agility, rules.landing_dc)) * max(rules.landing_damage.mean, 0),
    )
    skills.heals[: len(crew.heals)] = [snapped(mean_damage(Roll(heal.amount))) for heal in crew.heals]
    skills.own_heals = sum(heal.on_self << at for at, heal in enumerate(crew.heals))
    fill(skills, boon_count=len(crew.boons), once_a_turn=max(crew.once_a_turn.mean, 0))
    for at, boon in enumerate(crew.boons):
        skills.boons[at] = boon.dice.mean * SHOTS_A_POINT * min(boon.targets, design.hands) * min(boon.rounds, 6)


def _helm_skill(crews: list[Crew]) -> int:
    fixed = [crew for crew in crews if crew.station == "helmsman"]
    return max((crew.water_vehicles for crew in fixed or crews), default=0)


def _fill_station_sailing(vessel: Vessel, design: Design, odds: Odds, figures: Figures) -> None:
    """Summarises moves under station. A creature is a ship that no wind hinders, which is near enough for planning."""
    rules, speed = odds.rules, int(vessel.speed)
    for heading in range(6):
        off_wind = 3 if design.is_creature else sails.off_the_wind(heading, 0)
        usual, rigged = (
            int(sails.allowance(figures, speed, off_wind, False, rigged, rules.rigger_bonus == "before_wind"))
            for rigged in (False, True)
        )
        vessel.usual_spaces[heading] = sails.spaces_on_offer(usual, 0 if design.is_creature else rules.least_move)
        vessel.rigged_spaces[heading] = sails.spaces_on_offer(rigged, rules.least_move)
    vessel.turn_limit, vessel.extra_turn_limit = (
        odds.turns(design, extra).usual for extra in (0, rules.helm_rotations)
    )
    helm_skill = _helm_skill(odds.station_hands(design))
    vessel.extra_turn_chance = 1.0 if design.is_creature else check_chance(helm_skill, rules.value_of("helm_dc"))
    vessel.turn_chance[:] = 1.0


def _fill_momentum_sailing(vessel: Vessel, design: Design, odds: Odds, figures: Figures) -> None:
    """Summarises moves under momentum. It covers every momentum, as an effect may raise one past the usual speed."""
    speed = int(vessel.speed)
    if design.is_creature:
        vessel.usual_spaces[:] = (2 << speed) - 1
        vessel.turn_limit = vessel.extra_turn_limit = 4
        vessel.turn_chance[:] = 1.0
        return
    momenta = np.minimum(np.arange(limits.SPEED + 1), speed).tolist()
    vessel.usual_spaces[:] = [helm.spaces_on_offer(figures, momentum, speed, 0) for momentum in momenta]
    vessel.idle_spaces[:] = array(figures.coasted)
    vessel.momentum_after[:] = np.minimum(np.arange(limits.LONGEST_MOVE + 1), speed)
    vessel.turn_limit = vessel.extra_turn_limit = odds.turns(design).usual
    bonus = _helm_skill(odds.ship_crew(design)) + design.maneuverability
    for edge in (-1, 0, 1):
        vessel.turn_chance[edge + 1] = [1.0, *(check_chance(bonus, dc, edge) for dc in array(figures.turning_dc)[1:])]
