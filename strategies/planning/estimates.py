"""Estimates each matchup from the exact odds, by supposing who will man which guns."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from threading import Lock
from typing import Any

import numpy as np
from cachetools import LRUCache, cached

from simulator.core.cancellation import Cancellation
from simulator.core.grid import ALL_ROUND, FACINGS
from simulator.core.jit.kernels import leaf
from simulator.core.jit.records import allot, array, fill
from simulator.core.protocol.odds import ExactOdds
from simulator.core.protocol.summary import CrewSkills, SpellKind, Vessel
from strategies.planning.deck_fights import odds_at_outset
from strategies.planning.loads import USUAL_VANTAGES, Floats, Load, Room, store_loads
from strategies.planning.matchup import VANTAGES, Matchup
from strategies.planning.plans import VANTAGE_ROOM, Plans, between
from strategies.planning.roles import enemies_of, prizes_of

LOST_ACTION = 1 / 4  # of a hand's hit points

_estimated, _lock = LRUCache[Hashable, Any](1024), Lock()  # 25 kB each


def estimate_matchups(plans: Plans, odds: ExactOdds, cancellation: Cancellation) -> None:
    """Fills in the matchups, once for each pair of designs."""
    vessels = plans.summary.vessels
    designs = {int(vessels[index].design) for index in range(plans.summary.combatants)}
    pairs = [(me, other) for me in designs for other in designs]
    room, kinds = Room(), {me: _kind_of(vessels[me], me, odds) for me in designs}
    for me, other in pairs:
        cancellation.check()
        _estimate(plans, me, other, odds, room, (kinds[me], kinds[other]))
    for me, other in pairs:
        plans.matchups[me, other].deck_odds = odds_at_outset(plans, me, other)
        for technique in range(vessels[me].spell_count):
            if vessels[me].spells[technique].kind == SpellKind.INFUSE:
                harm = _infusion(plans, me, other, technique, odds)
            else:
                harm = _barrier(plans, me, other, technique, odds), 0.0
            plans.matchups[me, other].spells[technique] = harm
    for me in range(plans.summary.combatants):
        weapons = array(vessels[me].batteries)["weapon"][: vessels[me].load_count]
        against = [between(plans, me, enemy) for enemy in enemies_of(plans, me)]
        plans.captain_plans[me].weighs_effects = any(matchup.weighs_effects for matchup in against)
        plans.captain_plans[me].may_burn = any(between(plans, enemy, me).ignites for enemy in enemies_of(plans, me))
        for prize in prizes_of(plans, me):
            risks = odds.sinking_risks(me, prize, _usual_gunner(vessels[me], me, odds))
            plans.sinking_risks[me, prize, : len(weapons)] = np.take(risks, weapons) if len(weapons) else ()


def _kind_of(vessel: Vessel, me: int, odds: ExactOdds) -> Hashable:
    """Returns a design's cache key. It includes the ranges of its loads, since a captain may have disabled some."""
    return odds.identity(me), array(vessel.batteries)["long_range"][: vessel.load_count].tobytes()


def _estimate(plans: Plans, me: int, other: int, odds: ExactOdds, room: Room, key: Hashable) -> None:
    """Fills in a matchup, cached since studies meet a pair often. One with rows in the plans' lists is not cached."""
    with _lock:
        known = _estimated.get(key)
    if known is not None:
        plans.matchups[me, other] = known
        return
    matchup, before = plans.matchups[me, other], replace(room)
    _estimate_guns(plans, me, other, odds, room)
    _estimate_contact(matchup, plans.summary.vessels[me], me, other, odds)
    if room == before and not room.has_run_out:
        with _lock:
            _estimated[key] = np.asarray(matchup).copy()  # `np.array` would keep the whole plans alive


def gunners_of(vessel: Vessel) -> int:
    """Returns the hands free for the weapons while one steers. A lone hand takes turns at both, and counts as one."""
    if vessel.creature:
        return int(array(vessel.batteries)["guns"][: vessel.battery_count].sum())
    return max(int(vessel.workers) - 1, 1)


def gunner_merit(skills: CrewSkills) -> float:
    """Returns a score that ranks gunners by attack bonus. Damage only breaks ties."""
    return skills.attack_bonus + skills.gunner_damage / 1000


@leaf
def lookout_merit(skills: CrewSkills) -> float:
    """Returns a lookout's score: the size of Perception, which can be added or subtracted. Initiative breaks ties."""
    return abs(skills.perception) + skills.initiative / 1000


def _usual_gunner(vessel: Vessel, me: int, odds: ExactOdds) -> int | None:
    """Returns the median gunner of those who would man the guns of one side, or None."""
    gunners = odds.gunners(me)
    ranked = sorted(range(len(gunners)), key=lambda gunner: -gunners[gunner].attack_bonus)
    middle = min(gunners_of(vessel), array(vessel.batteries)["guns"][: vessel.battery_count].max(initial=0)) // 2
    for gunner in ranked:
        if (middle := middle - gunners[gunner].hands) < 0:
            return gunner
    return ranked[-1] if ranked else None


@cached(LRUCache(4096), key=lambda load, pair: (load.battery.tobytes(), pair), lock=_lock)
def _damage_a_turn(load: Load, pair: tuple[Hashable, Hashable, int]) -> Floats:
    """Caches `Load.damage_a_turn`, since a captain who rehearses its loads meets each of them many times."""
    return load.damage_a_turn(pair[2])


def _estimate_guns(plans: Plans, me: int, other: int, odds: ExactOdds, room: Room) -> None:
    matchup, vessel = plans.matchups[me, other], plans.summary.vessels[me]
    gunner, batteries = _usual_gunner(vessel, me, odds), array(vessel.batteries)[: vessel.load_count]
    if not len(batteries) or (gunner is None and not vessel.creature):
        return
    gunners = gunner, _usual_gunner(plans.summary.vessels[other], other, odds)
    loads = [Load(plans, odds, me, other, battery, gunners) for battery in batteries]
    matchup.shots[: len(loads)] = [load.usual_shot for load in loads]
    # By load, vantage and distance; and then by battery, with its best load.
    pair = odds.identity(me), odds.identity(other), int(vessel.longest_range)
    by_load = np.stack(np.broadcast_arrays(*(_damage_a_turn(load, pair) for load in loads)))
    best = np.array([by_load[batteries["mount"] == mount].max(axis=0) for mount in range(vessel.battery_count)])
    if not all(load.is_plain for load in loads) or (best > by_load[: len(best)]).any():
        first = store_loads(plans, room, loads)
        fill(
            matchup,
            weighs_effects=first is not None,
            first_load=first or 0,
            ignites=max(load.ignites for load in loads),
        )
    varies = (best != best[:, :1]).any()
    usual = np.average(best, axis=1, weights=USUAL_VANTAGES) if varies else best[:, 0]
    with_helmsman = gunners_of(vessel) + (sum(entry.hands for entry in odds.gunners(me)) > 1)
    _man_guns(matchup, vessel, usual, with_helmsman)
    if varies or _varies_by_range(vessel, usual):
        _store_vantages(
            plans, matchup, [_by_facing(vessel, damage, with_helmsman) for damage in np.moveaxis(best, 1, 0)], room
        )
    weapon = int(batteries["weapon"][np.argmax(array(matchup.shots)["near"][: vessel.battery_count])])
    if plain := odds.shot(me, other, weapon, gunner).damage:
        matchup.cover = matchup.broadside * (1 - odds.shot(me, other, weapon, gunner, cover=1).damage / plain)


def _manned(vessel: Vessel, damage: Floats, facings: Sequence[int], gunners: int) -> Floats:
    """Returns a row for each of the best guns that can be manned on these facings: its damage a turn, by distance."""
    batteries = array(vessel.batteries)[: vessel.battery_count]
    rows = np.repeat(damage, batteries["guns"] * np.isin(batteries["facing"], facings), axis=0)
    # Slow guns take turns, so more of them can be kept at work than there are gunners.
    return -np.sort(-rows, axis=0)[: gunners * (1 + batteries["reload"].min())]


def _by_facing(vessel: Vessel, damage: Floats, gunners: int) -> Floats:
    return np.array([_manned(vessel, damage, [facing], gunners).sum(axis=0) for facing in range(FACINGS)])


def _man_guns(matchup: Matchup, vessel: Vessel, damage: Floats, with_helmsman: int) -> None:
    """Fills in the matchup's volleys and damage by range. `damage` is that of one gun, by battery and distance."""

    def most(rows: Floats) -> float:
        return rows.sum(axis=0).max()

    gunners, batteries = gunners_of(vessel), array(vessel.batteries)[: vessel.battery_count]
    array(matchup.damage_by_range)[:, : damage.shape[1]] = _by_facing(vessel, damage, with_helmsman)
    np.maximum.at(array(matchup.normal_range), batteries["facing"], batteries["normal_range"])
    broadside = max((_manned(vessel, damage, [facing, ALL_ROUND], gunners) for facing in range(ALL_ROUND)), key=most)
    fill(matchup, broadside=most(broadside), volley_guns=min(len(broadside), gunners))
    volley, idle = (most(_manned(vessel, damage, range(FACINGS), count)) for count in (gunners, with_helmsman))
    fill(matchup, volley=volley, ceiling=volley, idle_ceiling=idle, usual_peak=array(matchup.damage_by_range).max())


def _varies_by_range(vessel: Vessel, damage: Floats) -> bool:
    """Returns whether damage varies within normal range, where a readied gun fires at its first chance, not best."""
    batteries = array(vessel.batteries)[: vessel.battery_count]
    spans = (
        row[max(battery["min_range"], 1) : battery["normal_range"] + 1]
        for row, battery in zip(damage, batteries, strict=True)
    )
    return any((span != span[:1]).any() for span in spans)


def _store_vantages(plans: Plans, matchup: Matchup, by_vantage: list[Floats], room: Room) -> None:
    damage = np.broadcast_to(by_vantage, (VANTAGES, *by_vantage[0].shape))
    if room.vantages + damage.size > VANTAGE_ROOM:
        room.has_run_out = True
        return
    allot(plans, vantages=room.vantages + damage.size)
    plans.vantages[room.vantages : room.vantages + damage.size] = damage.ravel()
    fill(matchup, positional=True, first_vantage=room.vantages, distances=damage.shape[-1])
    room.vantages += damage.size
    excess = max(damage.max() - matchup.usual_peak, 0)
    fill(matchup, ceiling=matchup.ceiling + excess, idle_ceiling=matchup.idle_ceiling + excess)


def _estimate_contact(matchup: Matchup, vessel: Vessel, me: int, other: int, odds: ExactOdds) -> None:
    matchup.ram, matchup.crash, matchup.stopped = odds.collision(me, other)
    blows = odds.blows(me, other)
    matchup.blows[: len(blows)] = blows
    melee = 0.0
    for slot in range(1, vessel.slot_count):
        skills = vessel.crew_skills[slot]
        steady = [blow for blow in array(skills.attacks)[: skills.attack_count] if not vessel.blows[blow].limited]
        hands = skills.hands + (slot == 1)  # the captain is of the first entry
        each = (
            blows[blow][1] * (1 if vessel.blows[blow].catches else vessel.blows[blow].rolls or skills.attack_rolls)
            for blow in steady
        )
        melee += hands * max(each, default=0)
    matchup.melee = melee / max(vessel.hands, 1)


def _infusion(plans: Plans, me: int, other: int, technique: int, odds: ExactOdds) -> tuple[float, float]:
    """Returns what a technique adds to a shot of the ship's heaviest weapon: to the hull, and to people."""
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
    """Returns the damage that a barrier saves from one of the enemy's volleys."""
    spell, theirs, weapons = plans.summary.vessels[me].spells[technique], plans.matchups[other, me], odds.weapons(other)
    if spell.kind != SpellKind.BARRIER or not weapons:
        return 0.0
    absorbed = min(max(spell.absorbs, 0) / max(*weapons, 1), 1)
    return min(spell.ac_bonus * theirs.cover + absorbed * theirs.broadside, theirs.broadside)
