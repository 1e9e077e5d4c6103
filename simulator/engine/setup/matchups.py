"""The summary's part on what each ship can do to each other."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from simulator.core.grid import ALL_ROUND, FACINGS
from simulator.core.jit.kernels import array, fill
from simulator.core.protocol.summary import Matchup, RulesSummary
from simulator.engine.setup.packing import attacks_of, batteries_of, crews_of, techniques_of
from simulator.model.crew import Crew, Technique
from simulator.model.fields import SIZES
from simulator.model.odds import ADVANTAGE, DISADVANTAGE, Damage, Odds, check_chance, hit_chance, mean_damage
from simulator.model.ship import Design


def chart_matchups(summary: RulesSummary, designs: Sequence[Design], odds: Odds) -> None:
    """Once for each pair of designs."""
    firsts = [designs.index(design) for design in designs]
    pairs = [(me, other) for me in set(firsts) for other in set(firsts)]
    for me, other in pairs:
        _chart_guns(summary, me, other, designs, odds)
        _chart_contact(summary.matchups[me, other], designs[me], designs[other], odds)
    for me, other in pairs:
        for index, technique in enumerate(techniques_of(designs[me])):
            if technique.kind == "infuse":
                harm = _infusion(technique, designs[me], designs[other], odds)
            else:
                harm = _barrier(technique, summary.matchups[other, me], designs[other], odds), 0.0
            summary.matchups[me, other].spells[index] = harm


def _usual_gunner(design: Design, odds: Odds) -> Crew | None:
    """The middling one of those who would man the guns of one side."""
    hands = sorted(odds.station_hands(design) or odds.ship_crew(design), key=lambda crew: -odds.gunnery(design, crew))
    middle = min(odds.gunners(design), max((weapon.count for weapon in design.weapons), default=1)) // 2
    for crew in hands:
        if (middle := middle - crew.count) < 0:
            return crew
    return hands[-1] if hands else None


def _chart_guns(summary: RulesSummary, me: int, other: int, designs: Sequence[Design], odds: Odds) -> None:
    ship, target, vessel, matchup = designs[me], designs[other], summary.vessels[me], summary.matchups[me, other]
    gunner, weapons = _usual_gunner(ship, odds), [weapon for _, weapon, _ in batteries_of(ship)]
    if not weapons or not (gunner or ship.is_creature):
        return
    edges = (0, DISADVANTAGE, ADVANTAGE, 0)  # as the fields of a Shot
    shots = [tuple(odds.shot(ship, weapon, gunner, target, edge) for edge in edges) for weapon in weapons]
    matchup.shots[: len(shots)] = shots

    # A row for each gun: its damage a turn, at each distance.
    batteries = array(vessel.batteries)[: len(weapons)]
    battery = np.repeat(np.arange(len(weapons)), batteries["guns"])
    rate = np.array([1 / (1 + weapon.reload) for weapon in weapons])[battery, None]
    guns, (near, far, _, _) = batteries[battery][:, None], np.transpose(shots)[:, battery, None]
    distance = np.arange(vessel.longest_range + 1)
    in_range = (distance >= np.maximum(guns["min_range"], 1)) & (distance <= guns["long_range"])
    damage = in_range * np.where(distance <= guns["normal_range"], near, far) * rate
    # Slow guns take turns, so more of them can be kept at work than there are gunners.
    turnabout = 1 + min(weapon.reload for weapon in weapons)

    def manned(facings: Sequence[int], gunners: int) -> NDArray[np.float64]:
        """The rows of the best guns on these facings."""
        return -np.sort(-damage[np.isin(guns["facing"][:, 0], facings)], axis=0)[: gunners * turnabout]

    def most(rows: NDArray[np.float64]) -> float:
        return rows.sum(axis=0).max()

    idle_gunners = vessel.gunners + (sum(crew.count for crew in odds.station_hands(ship)) > 1)
    for facing in range(FACINGS):
        array(matchup.damage_by_range)[facing, distance] = manned([facing], idle_gunners).sum(axis=0)
    broadside = max((manned([facing, ALL_ROUND], vessel.gunners) for facing in range(ALL_ROUND)), key=most)
    fill(matchup, broadside=most(broadside), volley_guns=min(len(broadside), vessel.gunners))
    matchup.volley, matchup.idle_volley = (
        most(manned(range(FACINGS), count)) for count in (vessel.gunners, idle_gunners)
    )
    best = weapons[int(np.argmax([shot[0] for shot in shots]))]
    if plain := odds.shot(ship, best, gunner, target):
        matchup.cover = matchup.broadside * (1 - odds.shot(ship, best, gunner, target, cover=1) / plain)


def _chart_contact(matchup: Matchup, ship: Design, target: Design, odds: Odds) -> None:
    smaller_by = SIZES.index(ship.size) - SIZES.index(target.size)
    sails_on = odds.ramming and (smaller_by >= 2 or (smaller_by == 0 and odds.rules.same_size_crash == "shoves"))
    has_run = target.is_creature or odds.has_ram_run(ship)
    fill(matchup, crash=odds.crash(ship, target.size), stopped=not sails_on)
    matchup.ram = odds.ram(ship, target) if ship.speed and has_run else 0.0
    blows = {
        attack: (odds.blow_at_hull(attack, target), odds.blow_at_people(attack, target)) for attack in attacks_of(ship)
    }
    matchup.blows[: len(blows)] = list(blows.values())
    melee = sum(
        crew.count * max((blows[attack][1] for attack in crew.attacks if attack.uses is None), default=0)
        for crew in ship.crew
    )
    matchup.melee = melee / max(ship.hands, 1)


def _infusion(technique: Technique, ship: Design, target: Design, odds: Odds) -> tuple[float, float]:
    """What it adds to a shot of the ship's heaviest weapon: to the hull, and to people."""
    gunner = _usual_gunner(ship, odds)
    if not ship.weapons or gunner is None:
        return 0.0, 0.0
    weapon = max(ship.weapons, key=lambda weapon: weapon.damage.mean)
    hits = hit_chance(odds.to_hit(ship, weapon, gunner), target.ac)
    shot, least = odds.shot_damage(ship, weapon, gunner, target), odds.least_damage(target)
    to_hull = mean_damage(odds.infused_damage(shot, technique, target), least) - mean_damage(shot, least)
    to_people = 0.0
    for crew in crews_of(target):
        fails = 1 - check_chance(crew.dex_mod, technique.save_dc)
        hurt = min(mean_damage(Damage(technique.damage)) * (1 + fails) / 2, crew.hp)
        # A lost action is taken to cost as much as a quarter of a hand.
        to_people += crew.count / target.hands * (hurt + technique.disables * fails * crew.hp / 4)
    return hits * to_hull, hits * to_people * min(technique.targets, target.hands)


def _barrier(technique: Technique, theirs: Matchup, enemy: Design, odds: Odds) -> float:
    """What it saves of one of the enemy's volleys."""
    if technique.kind != "barrier" or not enemy.weapons:
        return 0.0
    hit = max(weapon.damage.mean for weapon in enemy.weapons) * enemy.point(odds.ruleset)
    absorbed = min(max(technique.absorbs.mean, 0) / max(hit, 1), 1)
    return min(technique.ac_bonus * theirs.cover + absorbed * theirs.broadside, theirs.broadside)
