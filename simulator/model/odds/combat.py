"""Works out the exact odds of a shot, a crash or a blow between stat blocks. All damage is in creature points."""

import math
from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from simulator.core import limits
from simulator.core.conditions import CRITICAL, Role
from simulator.core.rulebook import feet_between_decks, runs_over, shoves_aside
from simulator.model.conditions import Demands, sign_of
from simulator.model.dice import NO_DICE, Dice
from simulator.model.fields import SIZES, hurts_hulls
from simulator.model.odds.dice import (
    ADVANTAGE,
    DISADVANTAGE,
    AttackRoll,
    Roll,
    check_chance,
    distribution,
    hit_chance,
    mean_damage,
    outcomes,
)
from simulator.model.odds.effects import Blow, Influence, defences_against, influences_on
from simulator.model.odds.ship_values import Values
from simulator.model.people.crew import Crew, save_bonus
from simulator.model.people.skills import ALWAYS, RANKS, Attack, Technique
from simulator.model.ship import Design
from simulator.model.weapon import Weapon

NO_DAMAGE = Roll(NO_DICE)  # of a weapon that cannot hurt its target, whatever effects would add
EDGES = {None: 0, "advantage": ADVANTAGE, "disadvantage": DISADVANTAGE}


@dataclass(frozen=True)
class Odds(Values):
    """Works out odds between fitted ships. It counts only effects that are sure to apply, unless others are named."""

    def crashes(self, ship: Design, into_obstacle: bool = False) -> bool:
        """Returns whether a ship that is blocked crashes, or else just stops (S11). A hulk is an obstacle."""
        rule = self.ruleset == "momentum" or self.rules.ramming
        return not ship.is_creature and (ship.ram or into_obstacle if rule == "rams" else bool(rule))

    def gunnery(self, ship: Design, gunner: Crew) -> int:
        """Returns a gunner's attack bonus at a weapon that states none (M6, S9)."""
        if self.ruleset == "momentum":
            return gunner.dex_mod + ship.tier
        return gunner.dex_mod + gunner.proficiency * gunner.martial

    def to_hit(self, ship: Design, weapon: Weapon, gunner: Crew | None) -> int:
        return self.gunnery(ship, gunner) if weapon.to_hit is None and gunner else weapon.to_hit or 0

    def gunner_damage(self, ship: Design, gunner: Crew) -> Dice:
        """Returns what a gunner adds to a weapon's damage (M6, S9)."""
        return gunner.haki + Dice(flat=gunner.dex_mod + ship.tier) if self.ruleset == "momentum" else NO_DICE

    def can_hurt_hulls(self, ship: Design, weapon: Weapon) -> bool:
        """Returns whether this ship's or creature's weapon can hurt a hull at all (M10)."""
        barred = self.ruleset == "momentum" and ship.is_creature and not ship.siege
        return hurts_hulls(weapon.damage_type) and not barred

    def shot_damage(self, ship: Design, weapon: Weapon, gunner: Crew | None, target: Design) -> Roll:
        """Returns the damage roll of a hit, before effects."""
        extra = self.gunner_damage(ship, gunner) if gunner else NO_DICE
        point = self.point(ship, weapon)
        if target.is_creature:
            return Roll(weapon.damage.times(point, point), 1, extra)
        return Roll(weapon.damage, point, extra) if self.can_hurt_hulls(ship, weapon) else NO_DAMAGE

    def influences(self, ship: Design, weapon: Weapon, target: Design) -> list[Influence]:
        return influences_on(self.ruleset, ship, weapon, target)

    def shot_roll(
        self,
        ship: Design,
        weapon: Weapon,
        gunner: Crew | None,
        target: Design,
        edges: Collection[int] = (),
        cover: int = 0,
        also: Collection[Influence] = (),
    ) -> AttackRoll:
        """Returns a shot's attack roll, with `cover` added to the AC, under the sure effects and those in `also`."""
        taken = [influence for influence in self.influences(ship, weapon, target) if influence.is_sure]
        to_hit, damage = self.to_hit(ship, weapon, gunner), self.shot_damage(ship, weapon, gunner, target)
        roll = self._attack_roll(ship, target, to_hit, damage, [*taken, *also], edges, cover)
        if weapon.save_dc is None:
            return roll
        return replace(roll, saves=check_chance(save_bonus(target, weapon.save), weapon.save_dc) * target.is_creature)

    def shot(
        self, ship: Design, weapon: Weapon, gunner: Crew | None, target: Design, edge: int = 0, cover: int = 0
    ) -> float:
        """Returns the mean damage of one shot, misses included."""
        return self.shot_roll(ship, weapon, gunner, target, [edge], cover).odds.damage

    def _attack_roll(
        self,
        ship: Design,
        target: Design,
        to_hit: int,
        damage: Roll,
        taken: list[Influence],
        edges: Collection[int] = (),
        cover: int = 0,
    ) -> AttackRoll:
        def under(roll: Roll, key: str, critical: bool = False) -> Roll:
            for influence in taken:
                is_due = critical or influence.role != Role.SHOT or not influence.effect.demands.signs & CRITICAL
                if influence.changes(key) and is_due and roll is not NO_DAMAGE:
                    owner, at_creature = target if influence.is_theirs else ship, target.is_creature and key == "damage"
                    roll = self.changed(roll, key, influence.effect, owner, at_creature)
            return roll

        threshold = under(Roll.flat(target.damage_threshold * self.point(target)), "damage_threshold")
        ways = {*edges, *(EDGES[each.effect.edge] for each in taken if each.changes("edge"))}
        on_a_twenty = under(damage, "damage", True)
        return AttackRoll(
            under(Roll.flat(to_hit), "to_hit"),
            under(Roll.flat(target.ac + cover), "ac"),
            under(damage, "damage"),
            on_a_twenty.critical if self.rules.critical_hits else on_a_twenty,
            tuple((self.least_past(value), chance) for value, chance in outcomes(threshold)),
            sum(ways),
        )

    def runs_over(self, ship: Design, size: str) -> bool:
        return runs_over(SIZES.index(ship.size), SIZES.index(size), self.rules.run_over_sizes)

    def crash(self, ship: Design, into: str, is_obstacle: bool) -> float:
        """Returns the mean damage to a ship that sails into something of the size `into` (B10)."""
        if not self.crashes(ship, is_obstacle) or self.runs_over(ship, into):
            return 0.0
        return self._failed_crash_check(ship, into)

    def crash_damage(self, size: str) -> Roll:
        return Roll(self.rules.crash_dice(size), times=self.rules.crash_damage)

    def is_stopped_by(self, ship: Design, size: str, is_obstacle: bool) -> bool:
        """Returns whether a ship stops when it sails into something of this size (B10, S11)."""
        shoves = self.rules.same_size_crash == "shoves" and not is_obstacle
        sails_on = self.runs_over(ship, size) or shoves_aside(SIZES.index(ship.size), SIZES.index(size), shoves)
        return not (self.crashes(ship, is_obstacle) and sails_on)

    @property
    def most_extra_spaces(self) -> int:
        """Returns the most spaces that orders add to a move: by the rigger, or Full Speed Ahead with a fair wind."""
        return self.rules.rigger_hexes if self.ruleset == "station" else self.rules.most_extra_spaces

    def can_ram(self, ship: Design, struck: Design) -> bool:
        """Returns whether a ship's longest move, less the step that is blocked, is a long enough run to ram (B11)."""
        speed = self.speed(ship).most
        return struck.is_creature or speed + (self.most_extra_spaces - 1 if speed else 0) >= self.rules.ram_run

    def fate_of(self, struck: Design) -> str:
        """Returns what happens to a rammed ship or creature: "saves", "crashes" or "unharmed" (B11)."""
        return "saves" if struck.is_creature else self.rules.struck_ship

    def ram(self, ship: Design, struck: Design) -> float:
        """Returns the mean damage to what a ship strikes after a long enough run (B11)."""
        fate = self.fate_of(struck)
        if not self.crashes(ship) or fate == "unharmed":
            return 0.0
        if fate == "crashes":
            return self._failed_crash_check(struck, ship.size)
        damage, least = self.crash_damage(ship.size), self.least_damage(struck)
        saved = check_chance(struck.dex_mod, self.rules.struck_dc + ship.str_mod)
        return saved * mean_damage(damage, least, halved=True) + (1 - saved) * mean_damage(damage, least)

    def _failed_crash_check(self, ship: Design, other_size: str) -> float:
        skills = [crew.water_vehicles for crew in self.ship_crew(ship)]
        passed = check_chance(max(skills), self.rules.crash_dc) if skills else 0.0
        return (1 - passed) * mean_damage(self.crash_damage(other_size), self.least_damage(ship))

    def is_independent(self, crew: Crew) -> bool:
        """Returns whether these hands take turns of their own, apart from the ship's (P1)."""
        return crew.independent and self.ruleset == "momentum"

    def ship_crew(self, ship: Design) -> list[Crew]:
        """Returns the crew entries that act on the ship's turn."""
        return [crew for crew in ship.crew if crew.count and not self.is_independent(crew)]

    def station_hands(self, ship: Design) -> list[Crew]:
        """Returns the crew entries with someone who may man a weapon, which an exempt captain may not (S8)."""
        entries = self.ship_crew(ship)
        return entries[1:] if self.captain_is_exempt(ship) and entries[0].count == 1 else entries

    def captain_is_exempt(self, ship: Design) -> bool:
        """Returns whether the captain is kept from manning a weapon or another station (S8)."""
        return self.ruleset == "station" and not self.rules.captain_works and ship.hands > 1

    def can_work(self, ship: Design, crew: Crew) -> bool:
        """Returns whether a hand can ever work the station that they are fixed to (P9)."""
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
        """Returns how many hands may man a station."""
        return sum(crew.count for crew in self.ship_crew(ship)) - self.captain_is_exempt(ship)

    def swing_feet(self, crew: Crew) -> int:
        """Returns how far a hand can swing (P4), which is below 0 where there is no boarding."""
        return self.rules.swing_reach * (10 + 2 * max(crew.str_mod, crew.dex_mod)) if self.rules.boarding else -1

    def crossing(self, crew: Crew) -> float:
        """Returns the chance that a hand who is in reach of another deck gets there in one try (P4)."""
        if not self.rules.boarding:
            return 0.0
        return check_chance(crew.agility, self.rules.crossing_dc) if self.ruleset == "station" else 1.0  # by cannon

    def can_change_decks(self, ship: Design, crew: Crew, gap: int) -> bool:
        """Returns whether these hands can reach a deck `gap` steps away, or be launched from a gun (P3, P4)."""
        if self.ruleset == "station" or not self.rules.boarding:
            return gap <= 1 and self.crossing(crew) > 0
        launched = any(weapon.guns and weapon.can_launch(crew.size) for weapon in ship.weapons)
        return crew.independent and (launched or self.swing_feet(crew) >= feet_between_decks(gap, self.rules.deck_gap))

    def blow_at_hull(self, attack: Attack, target: Design, at_best: bool = False) -> float:
        """Returns the mean damage of a personal attack on a hull or a creature (P2, M10), as a rule or at best."""
        if not target.is_creature and (self.ruleset == "momentum" or not hurts_hulls(attack.damage_type)):
            return 0.0
        defences = list(defences_against(self.ruleset, Blow(attack.damage_type, 0, limits.RANGE), target))
        taken = [each for each in defences if each.is_sure or (at_best and each.can_help)]
        roll = self._attack_roll(target, target, attack.bonus, Roll(attack.damage), taken)
        if attack.save_dc is None:
            return (replace(roll, saves=0.0) if attack.to_hit == ALWAYS else roll).odds.damage
        saves = check_chance(save_bonus(target, attack.save), attack.save_dc) if target.is_creature else 0.0
        whole, half = (mean_damage(roll.damage, self.least_damage(target, at_best), halved) for halved in (False, True))
        return (1 - saves) * whole + saves * attack.half * half

    def blow_at_people(self, attack: Attack, target: Design) -> float:
        """Estimates the hit points that a personal attack takes from a random member of a ship's crew."""
        return sum(crew.count * self._wound(attack, crew) for crew in target.crew) / max(target.hands, 1)

    def _wound(self, attack: Attack, crew: Crew) -> float:
        damage = Roll(attack.damage, times=0.5 if attack.damage_type in crew.resists else 1.0)
        if attack.save_dc is None and attack.to_hit == ALWAYS:
            return min(mean_damage(damage), crew.hp)
        if attack.save_dc is None:
            on_a_twenty = damage.critical if self.rules.critical_hits else damage
            mean = AttackRoll(Roll.flat(attack.bonus), Roll.flat(crew.ac), damage, on_a_twenty).odds.damage
            return min(mean, hit_chance(attack.bonus, crew.ac) * crew.hp)
        saves = check_chance(save_bonus(crew, attack.save), attack.save_dc)
        whole, half = (min(mean_damage(damage, halved=halved), crew.hp) for halved in (False, True))
        return (1 - saves) * whole + saves * attack.half * half

    def overshoot(self, damage: Roll, target: Design, margin: int) -> float:
        """Returns the chance that the hit which first takes a hull down to `margin` points also takes it to 0."""
        totals, chances = distribution(damage)
        through = chances * (totals >= self.least_damage(target))
        return math.fsum(through * np.maximum(totals - margin, 0)) / max(math.fsum(through * totals), 1e-9)

    def can_cast(self, ship: Design, crew: Crew, technique: Technique) -> bool:
        """Returns whether a hand can ever cast this technique aboard this ship (P1, P8, M11, M12)."""
        if not (crew.independent or self.ruleset == "station") or technique.cost > crew.energy:
            return False
        if technique.kind == "infuse":
            return any(weapon.guns for weapon in ship.weapons) and bool(self.ship_crew(ship))
        return technique.kind == "wind" or covers(technique, ship)

    def infused_damage(self, shot: Roll, technique: Technique, target: Design) -> Roll:
        """Returns an infused shot's damage roll. It is approximate for a critical hit, a save or a multiplier."""
        resisted = math.prod(
            effect.damage.times
            for effect in target.effects
            if effect.on == "defence"
            and effect.damage
            and effect.demands == Demands(sign_of(technique.damage_type) or -1)
        )
        joins = resisted > 0 and (target.is_creature or hurts_hulls(technique.damage_type))
        return replace(shot, extra=shot.extra + technique.damage, times=shot.times or 1.0) if joins else shot


def covers(technique: Technique, ship: Design) -> bool:
    """Returns whether a barrier's rank is enough for a ship's size (M12)."""
    return RANKS.index(technique.rank) >= SIZES.index(ship.size) - SIZES.index("medium")
