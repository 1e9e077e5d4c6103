"""Answers the captains' questions on odds, from a scenario's stat blocks."""

from collections.abc import Hashable, Sequence
from functools import lru_cache

from simulator.core.conditions import Role
from simulator.core.memos import remembered
from simulator.core.protocol.odds import Aftermath, Caught, Collision, Contingency, Gunners, Infusion, ShotOdds
from simulator.model.effect import Effect
from simulator.model.fitting import effects_on_shots
from simulator.model.numbering import attacks_of, crews_of, techniques_of
from simulator.model.odds.combat import Odds
from simulator.model.odds.dice import Roll, check_chance, hit_chance, mean_damage, snapped
from simulator.model.odds.effects import Blow, Influence, can_apply
from simulator.model.people.crew import Crew, save_bonus
from simulator.model.scenario import Scenario
from simulator.model.ship import Design


@lru_cache(maxsize=1024)
def _identity(odds: Odds, design: Design) -> object:
    """Returns a token that stands for a stat block under these rules, and is quicker to compare."""
    return object()


class ScenarioOdds:
    """Implements `protocol.odds.ExactOdds` for one scenario."""

    def __init__(self, scenario: Scenario) -> None:
        self._odds, self._designs, self._marks = scenario.odds, scenario.designs, scenario.marks
        self._loads = [design.loads for design in self._designs]
        self._gunners = [self._odds.station_hands(design) for design in self._designs]

    def _gunner(self, me: int, gunner: int | None) -> Crew | None:
        return None if gunner is None else self._gunners[me][gunner]

    def identity(self, me: int) -> Hashable:
        return _identity(self._odds, self._designs[me])

    def weapons(self, me: int) -> list[float]:
        ship = self._designs[me]
        return [weapon.damage.mean * self._odds.point(ship, weapon) for weapon in ship.weapons]

    def gunners(self, me: int) -> list[Gunners]:
        return [Gunners(crew.count, self._odds.gunnery(self._designs[me], crew)) for crew in self._gunners[me]]

    def shot(
        self,
        me: int,
        other: int,
        weapon: int,
        gunner: int | None,
        edges: Sequence[int] = (),
        cover: int = 0,
        case: int = 0,
    ) -> ShotOdds:
        also = [each for bit, each in enumerate(self._unsure(me, other, weapon)) if (case >> bit) & 1]
        ship, load, target = self._designs[me], self._loads[me][weapon], self._designs[other]
        roll = self._odds.shot_roll(ship, load, self._gunner(me, gunner), target, edges, cover, also)
        return ShotOdds(*map(snapped, roll.odds[1:]))

    @remembered
    def _unsure(self, me: int, other: int, weapon: int) -> list[Influence]:
        influences = self._odds.influences(self._designs[me], self._loads[me][weapon], self._designs[other])
        return [influence for influence in influences if not influence.is_sure]

    def contingencies(self, me: int, other: int, weapon: int) -> list[Contingency]:
        return [
            Contingency(
                self._designs[other if each.is_theirs else me].all_effects.index(each.effect), each.is_theirs, each.role
            )
            for each in self._unsure(me, other, weapon)
        ]

    def aftermaths(
        self, me: int, other: int, weapon: int, gunner: int | None, their_gunner: int | None
    ) -> list[Aftermath]:
        odds, ship, target, load = self._odds, self._designs[me], self._designs[other], self._loads[me][weapon]

        def lost(key: str, usual: int, effect: Effect) -> float:
            return 1 - max(odds.changed(Roll.flat(usual), key, effect, ship).mean, 0) / usual if usual else 0.0

        return [
            Aftermath(
                ship.all_effects.index(effect),
                self._wounds(effect, other),
                self._gain_under(Influence(effect, Role.TARGET, False, False), me, other, gunner),
                -self._gain_under(Influence(effect, Role.SHOOTER, True, False), other, me, their_gunner),
                lost("speed", odds.speed(target).usual, effect),
                lost("turns", 0 if target.is_creature else odds.turns(target).usual, effect),
            )
            for effect in effects_on_shots(ship, load)
            if effect.on == "hit" and can_apply(effect, odds.ruleset, ship, Blow.of(load), target)
        ]

    def _wounds(self, effect: Effect, other: int) -> float:
        target, mean = self._designs[other], snapped(mean_damage(Roll(effect.wounds))) if effect.wounds else 0.0
        caught = min(effect.targets / max(target.hands, 1), 1)
        return sum(caught * crew.count * min(mean, crew.hp) for crew in target.crew)

    def _gain_under(self, influence: Influence, me: int, other: int, gunner: int | None) -> float:
        """Returns the mean damage that an effect adds to the best of a ship's shots."""
        shots = [
            (
                self.shot(me, other, weapon, gunner).damage,
                self.shot(me, other, weapon, gunner, case=1 << unsure.index(influence)).damage,
            )
            for weapon in range(len(self._designs[me].weapons))
            if influence in (unsure := self._unsure(me, other, weapon))
        ]
        return max(under for _, under in shots) - max(plain for plain, _ in shots) if shots else 0.0

    def collision(self, me: int, other: int) -> Collision:
        odds, ship, struck = self._odds, self._designs[me], self._designs[other]
        dealt = odds.ram(ship, struck) if odds.speed(ship).most and odds.can_ram(ship, struck) else 0.0
        taken = odds.crash(ship, struck.size, is_obstacle=False)
        return Collision(snapped(dealt), snapped(taken), odds.is_stopped_by(ship, struck.size, is_obstacle=False))

    def blows(self, me: int, other: int) -> list[tuple[float, float]]:
        odds, target = self._odds, self._designs[other]
        return [
            (snapped(odds.blow_at_hull(blow, target)), snapped(odds.blow_at_people(blow, target)))
            for blow in attacks_of(self._designs[me])
        ]

    def sinking_risks(self, me: int, other: int, gunner: int | None) -> list[float]:
        odds, ship, target, risks = self._odds, self._designs[me], self._designs[other], []
        for weapon, load in enumerate(self._loads[me]):
            helps = [influence for influence in self._unsure(me, other, weapon) if influence.can_help]
            hit = odds.shot_roll(ship, load, self._gunner(me, gunner), target, also=helps).damage
            risks.append(snapped(odds.overshoot(hit, target, self._marks[other].surrender_at)))
        return risks

    def infusion(self, me: int, other: int, technique: int, weapon: int, gunner: int) -> Infusion:
        odds, ship, target = self._odds, self._designs[me], self._designs[other]
        cast, gun, crew = techniques_of(ship)[technique], ship.weapons[weapon], self._gunners[me][gunner]
        shot, least = odds.shot_roll(ship, gun, crew, target).damage, odds.least_damage(target)
        to_hull = snapped(mean_damage(odds.infused_damage(shot, cast, target), least)) - snapped(
            mean_damage(shot, least)
        )
        caught = []
        for hands in crews_of(target):
            fails = 1 - check_chance(save_bonus(hands, "dex"), cast.save_dc)
            wound = min(snapped(mean_damage(Roll(cast.damage))) * (1 + fails) / 2, hands.hp)
            caught.append(Caught(hands.count, hands.hp, fails, wound))
        hits = hit_chance(odds.to_hit(ship, gun, crew), target.ac) if gun.save_dc is None else 1.0
        return Infusion(hits, to_hull, caught)
