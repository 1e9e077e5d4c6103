"""Finds the stances and levers for which a captain has a use in one match."""

from simulator.core.jit.records import array
from simulator.core.protocol.luck import LUCKS, Luck
from simulator.core.protocol.orders import Job
from simulator.core.protocol.summary import SpellKind, has_job
from strategies.doctrine import BREAKING_OFF, SEEKS_RAM, Doctrine, Stance
from strategies.levels import LEVELS
from strategies.levers import Lever
from strategies.planning.plans import Plans, between
from strategies.planning.roles import enemies_of, extras_for, lies_low, prizes_of, usual_extra

FEWEST_STANCES = 4


def plan_choices(plans: Plans, me: int, doctrine: Doctrine, tables: int) -> list[int]:
    """Records the stances and levers open to a captain. Returns the numbers of the stances that need tables."""
    stances, own, captain_plan = doctrine.stances, len(doctrine.course), plans.captain_plans[me]
    extras = extras_for(plans, me, doctrine.learns)
    numbers = _useful_stances(plans, me, doctrine, tables) if doctrine.learns else list(range(own))
    numbers += [own + extra for extra in extras]
    captain_plan.own_phases, captain_plan.phases = own, len(stances) if extras else own
    captain_plan.stances = sum(1 << number for number in numbers)
    captain_plan.lies_low = lies_low(plans, me)
    captain_plan.levers = _useful_levers(plans, me, doctrine) * doctrine.has_plans
    if doctrine.learns:
        plans.has_learners = captain_plan.learns = True
        captain_plan.fleeing = sum(1 << number for number in numbers[1:] if stances[number].range == "away")
        captain_plan.slips = LEVELS[doctrine.level].slips
        _plan_luck_units(plans, me)
        usual = usual_extra(plans, me)
        captain_plan.first_choice = 0 if usual is None else own + usual
    return numbers


def _can_board(plans: Plans, me: int) -> bool:
    return any(between(plans, me, enemy).deck_odds > 0 for enemy in enemies_of(plans, me))


def _useful_stances(plans: Plans, me: int, doctrine: Doctrine, tables: int) -> list[int]:
    """Returns the numbers of the stances of use. With many unlike ships it keeps the first, to need about `tables`."""
    vessel, vessels = plans.summary.vessels[me], array(plans.summary.vessels)[: plans.summary.combatants]
    can_ram = any(between(plans, me, enemy).ram for enemy in enemies_of(plans, me))
    can_ram = can_ram and not vessel.creature and "ramming" not in doctrine.without
    can_board = _can_board(plans, me) and "boarding" not in doctrine.without

    def is_of_use(stance: Stance) -> bool:
        may_run = "breaking off" not in doctrine.without or stance.range not in BREAKING_OFF
        return may_run and (can_ram or stance.ramming < SEEKS_RAM) and (can_board or not stance.closes_to_board)

    useful = [
        number
        for number in range(len(doctrine.course[: LEVELS[doctrine.level].stances]))
        if number == 0 or is_of_use(doctrine.phases[number])
    ]
    kinds = set(zip(vessels["design"].tolist(), vessels["side"].tolist(), strict=True))
    pairs = {(design, other) for design, side in kinds for other, other_side in kinds if side != other_side}
    return useful[: max(tables // len(pairs), FEWEST_STANCES)]


def _useful_levers(plans: Plans, me: int, doctrine: Doctrine) -> int:
    """Returns a bit for each lever that is of use. None overrules what the doctrine forbids."""
    summary, vessel, captain_plan = plans.summary, plans.summary.vessels[me], plans.captain_plans[me]
    batteries, spells = array(vessel.batteries)[: vessel.battery_count], array(vessel.spells)[: vessel.spell_count]
    techniques = spells["kind"][spells["usable"]]

    def may(job: Job) -> bool:
        return has_job(summary, job) and not (captain_plan.banned >> job) & 1

    of_a_ship = {
        Lever.HELM: may(Job.STEER),
        Lever.ANCHOR: may(Job.WINCH),
        Lever.SAIL: may(Job.RIG) or may(Job.FULL_SPEED),
        Lever.REPAIRS: summary.carpenter_limit > 0 and may(Job.REPAIR),
        Lever.AMBUSH: may(Job.READY),
        Lever.BRACE: may(Job.BRACE),
        Lever.BOARD: _can_board(plans, me) and any(stance.boarding_odds is not None for stance in doctrine.course),
        Lever.REPEL: True,
        Lever.PEOPLE: captain_plan.has_archers or captain_plan.has_independents,
        Lever.WIND: SpellKind.WIND in techniques,
        Lever.BARRIER: SpellKind.BARRIER in techniques,
        Lever.DOUSE: captain_plan.may_burn and may(Job.DOUSE),
        Lever.LOOKOUT: may(Job.LOOKOUT),
        Lever.LEAD: may(Job.LOOKOUT),
        Lever.PUSH: may(Job.PUSH),
    }
    slow_and_long = (batteries["reload"] > 0) & (batteries["long_range"] > batteries["normal_range"])
    of_any = {Lever.PRESS: doctrine.patience is not None, Lever.TARGET: True, Lever.HOLD_FIRE: slow_and_long.any()}
    of_any[Lever.LOADS] = captain_plan.weighs_effects and vessel.load_count > vessel.battery_count
    of_any |= dict.fromkeys((Lever.GOAL, Lever.GUARD), summary.goal_count > 0) | {
        Lever.SPARE: bool(prizes_of(plans, me))
    }
    useful = (
        of_any | ({} if vessel.creature else of_a_ship) | dict.fromkeys(LEVELS[doctrine.level].unknown_levers, False)
    )
    return sum(1 << lever for lever, is_useful in useful.items() if is_useful)


def _plan_luck_units(plans: Plans, me: int) -> None:
    """Sets the amount of each kind of luck that counts as 1. For hulls and people that is a third of a side's."""
    vessels = array(plans.summary.vessels)[: plans.summary.combatants]
    is_friend = vessels["side"] == vessels["side"][me]
    for first, ships in ((0, is_friend), (LUCKS, ~is_friend)):
        units = {
            Luck.HULL: vessels["hull"][ships].sum() / 3,
            Luck.PEOPLE: max(vessels["hit_points"][ships].sum(), 1) / 3,
            Luck.SAILING: 8 * ships.sum(),
            Luck.INITIATIVE: 60 * ships.sum(),
        }
        plans.captain_plans[me].luck_units[first : first + LUCKS] = [units[kind] for kind in Luck]
