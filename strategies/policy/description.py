"""Describes a match to one of its captains, in numbers from about -1 to 1.

Only arithmetic is used, so that every machine gets the same numbers.
"""

import numpy as np
from numpy.typing import NDArray

from simulator.core.grid import FACINGS, bearing_facings
from simulator.core.jit.records import array
from simulator.core.protocol.goals import NO_DEADLINE, GoalKind
from simulator.core.protocol.orders import Job
from simulator.core.protocol.summary import has_job
from strategies.doctrine import Extra
from strategies.planning.plans import Plans, between

Facts = dict[str, float]
DISTANCES = 1, 2, 3, 4, 6, 8, 12


def describe(plans: Plans) -> list[Facts]:
    """Returns the facts for each combatant. Those on the enemy are a mean over all enemies."""
    summary = plans.summary
    kinds = array(summary.vessels)[["design", "side"]][: summary.combatants].tolist()
    first = {kind: kinds.index(kind) for kind in kinds}
    pairs = {
        (one, other): _pair(plans, first[one], first[other]) for one in first for other in first if one[1] != other[1]
    }

    def against_all(own: tuple[int, int]) -> Facts:
        # Sorted, so that the order of the combatants changes no last bit.
        enemies = sorted(list(pairs[own, other].values()) for other in kinds if other[1] != own[1])
        names = next(iter(pairs.values()))
        return dict(zip(names, (sum(column) / len(enemies) for column in zip(*enemies, strict=True)), strict=True))

    of_kind = {kind: against_all(kind) | _sides(plans, first[kind]) for kind in first}
    return [of_kind[kind] | _aims(plans, me) for me, kind in enumerate(kinds)]


def description_of(plans: Plans) -> NDArray[np.float32]:
    """Returns the facts without their names, a row for each combatant."""
    return np.array([list(facts.values()) for facts in describe(plans)], np.float32)


def _share(part: float, half: float) -> float:
    """Returns a number that grows from 0 to 1 with `part`, and is a half where that equals `half`."""
    return float(max(part, 0) / (max(part, 0) + half + 1e-9))


def _pair(plans: Plans, me: int, enemy: int) -> Facts:
    ours, theirs = _ship(plans, me, enemy), _ship(plans, enemy, me)
    facts = {f"our {name}": value for name, value in ours.items()} | {
        f"their {name}": value for name, value in theirs.items()
    }
    leads = {
        name: 4 * (ours[name] - theirs[name]) for name in ("speed", "range", "harm", "harm less repairs", "turning")
    }
    return facts | {f"lead in {name}": min(max(lead, -1), 1) for name, lead in leads.items()}


def _ship(plans: Plans, me: int, enemy: int) -> Facts:
    """Returns what one ship is, and can do to another."""
    summary, matchup, threat = plans.summary, between(plans, me, enemy), between(plans, enemy, me)
    ship, other, crew = summary.vessels[me], summary.vessels[enemy], plans.captain_plans[me]
    damage, batteries = array(matchup.damage_by_range), array(ship.batteries)[: ship.battery_count]
    peak, spare = float(damage.max()) + 1e-9, ship.workers - matchup.volley_guns - 1
    repairs, their_repairs = (
        plans.captain_plans[each].usual_repair * min(summary.carpenter_limit, summary.vessels[each].workers)
        for each in (me, enemy)
    )
    blows, bows = array(matchup.blows)[:16], array(ship.blows)["feet"][:16]
    facts = {
        "harm": _share(matchup.broadside, other.hull / 6),
        "harm less repairs": _share(matchup.broadside - their_repairs / 2, other.hull / 6),
        "guns that bear": matchup.broadside / (matchup.volley + 1e-9),
        "speed": _share(ship.speed, 5),
        "range": _share(ship.longest_range, 5),
        "repairs": _share(repairs, threat.broadside),
        "spare hands": _share(spare + 3, 4),
        "hands": _share(ship.workers, 6),
        "ram": _share(matchup.ram, other.hull / 6),
        "crash": _share(matchup.crash, ship.hull / 6),
        "stopped": matchup.stopped,
        "odds on deck": _share(matchup.deck_odds, 1),
        "melee": _share(matchup.melee * ship.hands, other.hit_points / 3),
        "blows at people": _share(float((blows["to_people"] * (bows > 0)).max()), other.hit_points / 8),
        "blows at the hull": _share(float(blows["to_hull"].max()), other.hull / 20),
        "bow range": _share(float(bows.max()), 120),
        "turning": _share(
            sum(array(ship.turn_chance)[1, 1 : ship.turn_limit + 1].tolist()) + ship.extra_turn_chance, 2
        ),
        "one turn": ship.turn_chance[1, 1],
        "three turns": ship.turn_chance[1, 3] * (ship.turn_limit >= 3),
        "length": (ship.length - 1) / 2,
        "creature": ship.creature,
        "crippled at": 4 * ship.crippled_at / ship.hull,
        "reload": _share(float(batteries["reload"] @ batteries["guns"]), float(batteries["guns"].sum())),
        "cover": _share(matchup.cover, matchup.volley / 10),
        "techniques": bool(array(ship.spells)["usable"][: ship.spell_count].any()),
        "independents": crew.has_independents,
        "healers": crew.has_healers,
        "fixed stations": crew.has_posts,
        "effects": matchup.weighs_effects,
        "positional": matchup.positional,
        "ignites": matchup.ignites,
        "surrenders at": 2 * ship.surrender_at / ship.hull,
        "flees at": 2 * ship.flee_at / ship.hull,
    }
    facts |= {f"damage at {distance}": damage[:, distance].max() / peak for distance in DISTANCES}
    facts |= {f"damage on facing {facing}": damage[facing].max() / peak for facing in range(FACINGS)}
    return {name: float(value) for name, value in facts.items()}


def _sides(plans: Plans, me: int) -> Facts:
    """Returns the rules in play, and the size and strength of the ship's side against all others."""
    summary, vessels = plans.summary, array(plans.summary.vessels)[: plans.summary.combatants]
    is_friend = vessels["side"] == vessels["side"][me]
    friends, enemies = np.flatnonzero(is_friend).tolist(), np.flatnonzero(~is_friend).tolist()

    def strength(ours: list[int], theirs: list[int]) -> float:
        fire = sum(sorted(between(plans, one, other).broadside for one in ours for other in theirs)) / len(theirs)
        return float((fire + 1) * vessels["hull"][ours].sum())

    facts = {
        "friends": _share(len(friends) - 1, 3),
        "enemies": _share(len(enemies) - 1, 3),
        "third side": len(set(vessels["side"].tolist())) > 2,
        "strength": _share(strength(friends, enemies), strength(enemies, friends)),
        "late ships": bool((vessels["arrives"] > 1).any()),
        "rounds": _share(summary.max_rounds, 30),
        "rocks": _share(summary.rock_count, 10),
        "initiative each round": summary.reshuffled,
        "readied guns": has_job(summary, Job.READY),
        "carpenters": _share(min(summary.carpenter_limit, 8), 1),
        "pivots": summary.pivots,
        "ram run": summary.ram_run / 2,
        "wide arcs": bearing_facings(summary.grid, 0, 2, 3) & 1,
    }
    return {name: float(value) for name, value in facts.items()}


def _aims(plans: Plans, me: int) -> Facts:
    """Returns the goals of its own side and of others, and which stances those have added."""
    summary, captain_plan = plans.summary, plans.captain_plans[me]
    goals = [summary.goals[number] for number in range(summary.goal_count)]
    facts = {"named by a goal": any(goal.ships[me] for goal in goals)}
    for whose, is_own in (("our", True), ("their", False)):
        own = [goal for goal in goals if (goal.side == summary.vessels[me].side) == is_own]
        facts |= {f"{whose} goal to {kind.name.lower()}": any(goal.kind == kind for goal in own) for kind in GoalKind}
        facts[f"{whose} deadline"] = any(goal.last_round < NO_DEADLINE for goal in own)
    facts |= {
        extra.name.lower(): bool(captain_plan.stances >> (captain_plan.own_phases + extra) & 1) for extra in Extra
    }
    return {name: float(value) for name, value in facts.items()}
