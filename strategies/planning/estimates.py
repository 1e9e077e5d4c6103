"""Estimates each matchup from the exact odds, by supposing who will man which guns."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from simulator.core.cancellation import Cancellation
from simulator.core.grid import ALL_ROUND, FACINGS
from simulator.core.jit.kernels import leaf
from simulator.core.jit.records import array, fill
from simulator.core.protocol.odds import ExactOdds
from simulator.core.protocol.summary import CrewSkills, SpellKind, Vessel
from strategies.planning.matchup import Matchup
from strategies.planning.plans import Plans
from strategies.planning.roles import prizes_of

LOST_ACTION = 1 / 4  # of a hand's hit points
_EDGES = (0, -1, 1, 0)  # as the fields of a Shot


def estimate_matchups(plans: Plans, odds: ExactOdds, cancellation: Cancellation) -> None:
    """Once for each pair of designs."""
    vessels = plans.summary.vessels
    designs = {int(vessels[index].design) for index in range(plans.summary.combatants)}
    pairs = [(me, other) for me in designs for other in designs]
    for me, other in pairs:
        cancellation.check()
        _estimate_guns(plans.matchups[me, other], vessels[me], me, other, odds)
        _estimate_contact(plans.matchups[me, other], vessels[me], me, other, odds)
    for me, other in pairs:
        for technique in range(vessels[me].spell_count):
            if vessels[me].spells[technique].kind == SpellKind.INFUSE:
                harm = _infusion(plans, me, other, technique, odds)
            else:
                harm = _barrier(plans, me, other, technique, odds), 0.0
            plans.matchups[me, other].spells[technique] = harm
    for me in range(plans.summary.combatants):
        weapons = array(vessels[me].batteries)["weapon"][: vessels[me].battery_count]
        for prize in prizes_of(plans, me):
            risks = odds.sinking_risks(me, prize, _usual_gunner(vessels[me], me, odds))
            plans.sinking_risks[me, prize, : len(weapons)] = np.take(risks, weapons) if len(weapons) else ()


def gunners_of(vessel: Vessel) -> int:
    """Hands for the weapons while one steers. A lone hand takes turns at both, and so counts as one."""
    if vessel.creature:
        return int(array(vessel.batteries)["guns"][: vessel.battery_count].sum())
    return max(int(vessel.workers) - 1, 1)


def gunner_merit(skills: CrewSkills) -> float:
    """Damage only breaks ties."""
    return skills.attack_bonus + skills.gunner_damage / 1000


@leaf
def lookout_merit(skills: CrewSkills) -> float:
    """Perception can be added or subtracted, so only its size counts. Initiative breaks ties."""
    return abs(skills.perception) + skills.initiative / 1000


def _usual_gunner(vessel: Vessel, me: int, odds: ExactOdds) -> int | None:
    """The middling one of those who would man the guns of one side."""
    gunners = odds.gunners(me)
    ranked = sorted(range(len(gunners)), key=lambda gunner: -gunners[gunner].attack_bonus)
    middle = min(gunners_of(vessel), array(vessel.batteries)["guns"][: vessel.battery_count].max(initial=0)) // 2
    for gunner in ranked:
        if (middle := middle - gunners[gunner].hands) < 0:
            return gunner
    return ranked[-1] if ranked else None


def _estimate_guns(matchup: Matchup, vessel: Vessel, me: int, other: int, odds: ExactOdds) -> None:
    gunner, batteries = _usual_gunner(vessel, me, odds), array(vessel.batteries)[: vessel.battery_count]
    if not len(batteries) or (gunner is None and not vessel.creature):
        return
    weapons = batteries["weapon"].tolist()
    shots = [tuple(odds.shot(me, other, weapon, gunner, edge) for edge in _EDGES) for weapon in weapons]
    matchup.shots[: len(shots)] = shots

    # A row for each gun: its damage a turn, at each distance.
    battery = np.repeat(np.arange(len(batteries)), batteries["guns"])
    guns, (near, far, _, _) = batteries[battery][:, None], np.transpose(shots)[:, battery, None]
    distance = np.arange(vessel.longest_range + 1)
    in_range = (distance >= np.maximum(guns["min_range"], 1)) & (distance <= guns["long_range"])
    damage = in_range * np.where(distance <= guns["normal_range"], near, far) * (1 / (1 + guns["reload"]))
    # Slow guns take turns, so more of them can be kept at work than there are gunners.
    guns_a_gunner = 1 + batteries["reload"].min()

    def manned(facings: Sequence[int], gunners: int) -> NDArray[np.float64]:
        """The rows of the best guns on these facings."""
        return -np.sort(-damage[np.isin(guns["facing"][:, 0], facings)], axis=0)[: gunners * guns_a_gunner]

    def most(rows: NDArray[np.float64]) -> float:
        return rows.sum(axis=0).max()

    gunners = gunners_of(vessel)
    with_helmsman = gunners + (sum(entry.hands for entry in odds.gunners(me)) > 1)
    for facing in range(FACINGS):
        array(matchup.damage_by_range)[facing, distance] = manned([facing], with_helmsman).sum(axis=0)
    np.maximum.at(array(matchup.normal_range), batteries["facing"], batteries["normal_range"])
    broadside = max((manned([facing, ALL_ROUND], gunners) for facing in range(ALL_ROUND)), key=most)
    fill(matchup, broadside=most(broadside), volley_guns=min(len(broadside), gunners))
    matchup.volley, matchup.idle_volley = (most(manned(range(FACINGS), count)) for count in (gunners, with_helmsman))
    best = weapons[int(np.argmax([shot[0] for shot in shots]))]
    if plain := odds.shot(me, other, best, gunner):
        matchup.cover = matchup.broadside * (1 - odds.shot(me, other, best, gunner, cover=1) / plain)


def _estimate_contact(matchup: Matchup, vessel: Vessel, me: int, other: int, odds: ExactOdds) -> None:
    matchup.ram, matchup.crash, matchup.stopped = odds.collision(me, other)
    blows = odds.blows(me, other)
    matchup.blows[: len(blows)] = blows
    melee = 0.0
    for slot in range(1, vessel.slot_count):
        skills = vessel.crew_skills[slot]
        steady = [blow for blow in array(skills.attacks)[: skills.attack_count] if not vessel.blows[blow].limited]
        hands = skills.hands + (slot == 1)  # the captain is of the first entry
        each = (blows[blow][1] * (1 if vessel.blows[blow].catches else skills.attack_rolls) for blow in steady)
        melee += hands * max(each, default=0)
    matchup.melee = melee / max(vessel.hands, 1)


def _infusion(plans: Plans, me: int, other: int, technique: int, odds: ExactOdds) -> tuple[float, float]:
    """What it adds to a shot of the ship's heaviest weapon: to the hull, and to people."""
    vessel, hands = plans.summary.vessels[me], plans.summary.vessels[other].hands
    spell, weapons, gunner = vessel.spells[technique], odds.weapons(me), _usual_gunner(vessel, me, odds)
    if not weapons or gunner is None:
        return 0.0, 0.0
    hits, to_hull, crew = odds.infusion(me, other, technique, int(np.argmax(weapons)), gunner)
    to_people = 0.0
    for caught in crew:
        to_people += caught.hands / hands * (caught.wound + spell.disables * caught.fails * caught.hp * LOST_ACTION)
    return hits * to_hull, hits * to_people * min(spell.targets, hands)


def _barrier(plans: Plans, me: int, other: int, technique: int, odds: ExactOdds) -> float:
    """What it saves of one of the enemy's volleys."""
    spell, theirs, weapons = plans.summary.vessels[me].spells[technique], plans.matchups[other, me], odds.weapons(other)
    if spell.kind != SpellKind.BARRIER or not weapons:
        return 0.0
    hit = max(weapons) * plans.summary.vessels[other].point
    absorbed = min(max(spell.absorbs, 0) / max(hit, 1), 1)
    return min(spell.ac_bonus * theirs.cover + absorbed * theirs.broadside, theirs.broadside)
