"""Exact odds: of a check, of a shot, of a crash. All damage here is in creature points."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from simulator.core.rulebook import CRASH_DC, SURGE_DIE, SURGE_TIMES, feet_between_decks, runs_over, sails_on
from simulator.model.crew import RANKS, Attack, Crew, Technique, save_bonus
from simulator.model.dice import NO_DICE, Dice
from simulator.model.fields import SIZES, RulesetName, hurts_hulls
from simulator.model.house_rules import HouseRules
from simulator.model.ship import Design
from simulator.model.weapon import Weapon

ADVANTAGE, DISADVANTAGE = 1, -1
CRASH_DICE = dict(zip(SIZES, map(Dice.parse, ("0", "1d6", "1d10", "4d10", "8d10", "16d10")), strict=True))


def chance_of_at_least(face: int, edge: int = 0) -> float:
    """That a d20 shows `face` or more; `edge` is ADVANTAGE, DISADVANTAGE or 0."""
    single = min(max(21 - face, 0), 20) / 20
    return 1 - (1 - single) ** 2 if edge > 0 else single**2 if edge < 0 else single


def check_chance(bonus: int, dc: int, edge: int = 0) -> float:
    """B1."""
    return chance_of_at_least(dc - bonus, edge)


def hit_chance(to_hit: int, ac: int, edge: int = 0) -> float:
    """B2."""
    return chance_of_at_least(min(max(ac - to_hit, 2), 20), edge)


@dataclass(frozen=True)
class Damage:
    """`scale` times one roll of `dice`, plus one roll of `extra` (B9)."""

    dice: Dice
    scale: int = 1
    extra: Dice = NO_DICE

    @property
    def critical(self) -> "Damage":
        return replace(self, dice=self.dice.times(2), extra=self.extra.times(2))

    @property
    def most(self) -> int:
        return self.scale * self.dice.most + self.extra.most


@lru_cache(maxsize=64)
def _distribution(damage: Damage) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
    """Each total and its chance. Multiplying spectra keeps a thousand dice quick."""
    terms = [(count, sides, damage.scale) for count, sides in damage.dice.terms]
    terms += [(count, sides, 1) for count, sides in damage.extra.terms]
    width = 1 + sum(abs(count) * (sides - 1) * scale for count, sides, scale in terms)
    padded = 1 << width.bit_length()
    spectrum = np.ones(padded // 2 + 1, complex)
    for count, sides, scale in terms:
        die = np.zeros(padded)
        die[: (sides - 1) * scale + 1 : scale] = 1 / sides
        spectrum *= np.fft.rfft(die) ** abs(count)
    chances = np.fft.irfft(spectrum, padded)[:width].clip(0)
    return np.arange(damage.most - width + 1, damage.most + 1), chances


@lru_cache(maxsize=65536)
def mean_damage(damage: Damage, least: int = 1, halved: bool = False) -> float:
    """What gets through on average, when a total under `least` counts for nothing (B8)."""
    totals, chances = _distribution(damage)
    totals = totals // 2 if halved else totals
    through = totals >= least
    return float(totals[through] @ chances[through])


def mean_attack(to_hit: int, ac: int, damage: Damage, least: int = 1, edge: int = 0, criticals: bool = True) -> float:
    """The damage of one attack on average, misses included."""
    critical = chance_of_at_least(20, edge) if criticals else 0.0
    plain = hit_chance(to_hit, ac, edge) - critical
    return plain * mean_damage(damage, least) + critical * mean_damage(damage.critical, least)


@dataclass(frozen=True)
class Odds:
    """The odds between stat blocks, under one ruleset and its house rules."""

    ruleset: RulesetName
    rules: HouseRules

    @property
    def ramming(self) -> bool:
        """S11."""
        return self.ruleset == "momentum" or self.rules.ramming

    def least_damage(self, target: Design) -> int:
        """The smallest hit that is not ignored (B8)."""
        threshold = target.damage_threshold * target.point(self.ruleset)
        return max(threshold + (self.rules.threshold_equal == "ignored"), 1)

    def gunnery(self, ship: Design, gunner: Crew) -> int:
        """The attack bonus at a weapon that states none (M6, S9)."""
        if self.ruleset == "momentum":
            return gunner.dex_mod + ship.tier
        return gunner.dex_mod + gunner.proficiency * gunner.martial

    def to_hit(self, ship: Design, weapon: Weapon, gunner: Crew | None) -> int:
        return self.gunnery(ship, gunner) if weapon.to_hit is None and gunner else weapon.to_hit or 0

    def gunner_damage(self, ship: Design, gunner: Crew) -> Dice:
        """What a gunner adds to a weapon's damage (M6, S9)."""
        return gunner.haki + Dice(flat=gunner.dex_mod + ship.tier) if self.ruleset == "momentum" else NO_DICE

    def can_hurt_hulls(self, ship: Design, weapon: Weapon) -> bool:
        """M10."""
        barred = self.ruleset == "momentum" and ship.is_creature and not ship.siege
        return hurts_hulls(weapon.damage_type) and not barred

    def shot_damage(self, ship: Design, weapon: Weapon, gunner: Crew | None, target: Design) -> Damage:
        extra = self.gunner_damage(ship, gunner) if gunner else NO_DICE
        point = ship.point(self.ruleset)
        if target.is_creature:
            return Damage(weapon.damage.times(point, point), 1, extra)
        return Damage(weapon.damage, point, extra) if self.can_hurt_hulls(ship, weapon) else Damage(NO_DICE)

    def shot(
        self, ship: Design, weapon: Weapon, gunner: Crew | None, target: Design, edge: int = 0, cover: int = 0
    ) -> float:
        """The mean damage of one shot, at a target whose AC is raised by `cover`."""
        to_hit = self.to_hit(ship, weapon, gunner)
        damage = self.shot_damage(ship, weapon, gunner, target)
        least = self.least_damage(target)
        return mean_attack(to_hit, target.ac + cover, damage, least, edge, self.rules.critical_hits)

    def crash(self, ship: Design, into: str) -> float:
        """The mean damage to a ship that sails into something of the size `into` (B10)."""
        if ship.is_creature or not self.ramming or runs_over(SIZES.index(ship.size), SIZES.index(into)):
            return 0.0
        return self._failed_crash_check(ship, into)

    def is_stopped_by(self, ship: Design, size: str, is_obstacle: bool) -> bool:
        """B10, S11."""
        shoves = self.rules.same_size_crash == "shoves" and not is_obstacle
        return not (self.ramming and sails_on(SIZES.index(ship.size), SIZES.index(size), shoves))

    @property
    def most_surge(self) -> int:
        """The most spaces that Full Speed Ahead adds to a move, where it counts in spaces (M8)."""
        return SURGE_DIE * SURGE_TIMES if self.ruleset == "momentum" and self.rules.full_speed == "spaces" else 0

    def can_ram(self, ship: Design, struck: Design) -> bool:
        """Whether it can make a long enough run: its longest move, less the step that is blocked (B11)."""
        return struck.is_creature or ship.speed + (self.most_surge if ship.speed else 0) >= self.rules.ram_run

    def fate_of(self, struck: Design) -> str:
        """B11."""
        return "saves" if struck.is_creature else self.rules.struck_ship

    def ram(self, ship: Design, struck: Design) -> float:
        """The mean damage to what a ship strikes after a long enough run (B11)."""
        fate = self.fate_of(struck)
        if ship.is_creature or not self.ramming or fate == "unharmed":
            return 0.0
        if fate == "crashes":
            return self._failed_crash_check(struck, ship.size)
        damage, least = Damage(CRASH_DICE[ship.size]), self.least_damage(struck)
        saved = check_chance(struck.dex_mod, CRASH_DC + ship.str_mod)
        return saved * mean_damage(damage, least, halved=True) + (1 - saved) * mean_damage(damage, least)

    def _failed_crash_check(self, ship: Design, other_size: str) -> float:
        skills = [crew.water_vehicles for crew in self.ship_crew(ship)]
        passed = check_chance(max(skills), CRASH_DC) if skills else 0.0
        return (1 - passed) * mean_damage(Damage(CRASH_DICE[other_size]), self.least_damage(ship))

    def is_independent(self, crew: Crew) -> bool:
        """P1."""
        return crew.independent and self.ruleset == "momentum"

    def ship_crew(self, ship: Design) -> list[Crew]:
        """The entries that act on the ship's turn."""
        return [crew for crew in ship.crew if crew.count and not self.is_independent(crew)]

    def station_hands(self, ship: Design) -> list[Crew]:
        """The entries with someone who may man a weapon: under station, as a rule, not the captain (S8)."""
        entries = self.ship_crew(ship)
        return entries[1:] if self.captain_is_exempt(ship) and entries[0].count == 1 else entries

    def captain_is_exempt(self, ship: Design) -> bool:
        """S8."""
        return self.ruleset == "station" and not self.rules.captain_works and ship.hands > 1

    def can_work(self, ship: Design, crew: Crew) -> bool:
        """Whether the station that a hand is fixed to can ever be worked by them (P9)."""
        if crew.station is None or self.is_independent(crew):
            return False
        if crew.station == "lookout":
            return self.ruleset == "station"
        exists = {
            "gunner": any(weapon.guns for weapon in ship.weapons),
            "rigger": self.ruleset == "station",
            "carpenter": self.rules.repairs and self.rules.carpenter_limit != 0,
        }
        return exists.get(crew.station, True)

    def working_hands(self, ship: Design) -> int:
        """How many may man a station."""
        return sum(crew.count for crew in self.ship_crew(ship)) - self.captain_is_exempt(ship)

    def can_change_decks(self, ship: Design, crew: Crew, gap: int) -> bool:
        """Whether these hands can reach a deck so many steps off, or any deck that a gun reaches (P3, P4)."""
        if self.ruleset == "station":
            return gap <= 1
        launched = any(weapon.guns and weapon.can_launch(crew.size) for weapon in ship.weapons)
        return crew.independent and (launched or crew.swing_feet >= feet_between_decks(gap, self.rules.deck_gap))

    def blow_at_hull(self, attack: Attack, target: Design) -> float:
        """The mean damage of a personal attack on a hull or a creature (P2, M10)."""
        if not target.is_creature and (self.ruleset == "momentum" or not hurts_hulls(attack.damage_type)):
            return 0.0
        least, damage = self.least_damage(target), Damage(attack.damage)
        if attack.save_dc is None:
            return mean_attack(attack.to_hit, target.ac, damage, least, 0, self.rules.critical_hits)
        saves = check_chance(save_bonus(target, attack.save), attack.save_dc) if target.is_creature else 0.0
        return (1 - saves) * mean_damage(damage, least) + saves * attack.half * mean_damage(damage, least, halved=True)

    def blow_at_people(self, attack: Attack, target: Design) -> float:
        """About the hit points that a personal attack takes from one of a ship's crew, drawn by lot."""
        return sum(crew.count * self._wound(attack, crew) for crew in target.crew) / max(target.hands, 1)

    def _wound(self, attack: Attack, crew: Crew) -> float:
        damage = Damage(attack.damage)
        if attack.save_dc is None:
            mean = mean_attack(attack.to_hit, crew.ac, damage, 1, 0, self.rules.critical_hits)
            return min(mean, hit_chance(attack.to_hit, crew.ac) * crew.hp)
        saves = check_chance(save_bonus(crew, attack.save), attack.save_dc)
        whole, half = (min(mean_damage(damage, halved=halved), crew.hp) for halved in (False, True))
        return (1 - saves) * whole + saves * attack.half * half

    def overshoot(self, damage: Damage, target: Design, margin: int) -> float:
        """The chance that the hit which first takes a hull down to `margin` takes all of that too."""
        totals, chances = _distribution(damage)
        through = chances * (totals >= self.least_damage(target))
        return float(through @ np.maximum(totals - margin, 0)) / max(float(through @ totals), 1e-9)

    def can_cast(self, ship: Design, crew: Crew, technique: Technique) -> bool:
        """P1, P8, M11, M12."""
        if not (crew.independent or self.ruleset == "station") or technique.cost > crew.energy:
            return False
        if technique.kind == "infuse":
            return any(weapon.guns for weapon in ship.weapons) and bool(self.ship_crew(ship))
        return technique.kind == "wind" or covers(technique, ship)

    def infused_damage(self, shot: Damage, technique: Technique, target: Design) -> Damage:
        """A shot with a technique in it. For a critical hit and a creature's save this is only near the truth."""
        joins = target.is_creature or hurts_hulls(technique.damage_type)
        return replace(shot, extra=shot.extra + technique.damage) if joins else shot


def covers(technique: Technique, ship: Design) -> bool:
    """Whether a barrier's rank is enough for a ship's size (M12)."""
    return RANKS.index(technique.rank) >= SIZES.index(ship.size) - SIZES.index("medium")
