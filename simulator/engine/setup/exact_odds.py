"""Answers the captains' questions on odds, from a scenario's stat blocks."""

from simulator.core.protocol.odds import Caught, Collision, Gunners, Infusion
from simulator.engine.setup.numbering import attacks_of, crews_of, techniques_of
from simulator.model.odds import Damage, Odds, check_chance, hit_chance, mean_damage
from simulator.model.scenario import Scenario


class ScenarioOdds:
    """As `protocol.odds.ExactOdds`."""

    def __init__(self, scenario: Scenario) -> None:
        self._odds, self._designs = Odds(scenario.ruleset, scenario.rules), scenario.designs
        self._marks = scenario.marks
        self._gunners = [self._odds.station_hands(design) for design in self._designs]

    def weapons(self, me: int) -> list[float]:
        return [weapon.damage.mean for weapon in self._designs[me].weapons]

    def gunners(self, me: int) -> list[Gunners]:
        return [Gunners(crew.count, self._odds.gunnery(self._designs[me], crew)) for crew in self._gunners[me]]

    def shot(self, me: int, other: int, weapon: int, gunner: int | None, edge: int = 0, cover: int = 0) -> float:
        ship, crew = self._designs[me], None if gunner is None else self._gunners[me][gunner]
        return self._odds.shot(ship, ship.weapons[weapon], crew, self._designs[other], edge, cover)

    def collision(self, me: int, other: int) -> Collision:
        odds, ship, struck = self._odds, self._designs[me], self._designs[other]
        dealt = odds.ram(ship, struck) if ship.speed and odds.can_ram(ship, struck) else 0.0
        return Collision(dealt, odds.crash(ship, struck.size), odds.is_stopped_by(ship, struck.size, is_obstacle=False))

    def blows(self, me: int, other: int) -> list[tuple[float, float]]:
        odds, target = self._odds, self._designs[other]
        return [
            (odds.blow_at_hull(blow, target), odds.blow_at_people(blow, target))
            for blow in attacks_of(self._designs[me])
        ]

    def sinking_risks(self, me: int, other: int, gunner: int | None) -> list[float]:
        ship, crew = self._designs[me], None if gunner is None else self._gunners[me][gunner]
        odds, target, margin = self._odds, self._designs[other], self._marks[other].surrender_at
        return [odds.overshoot(odds.shot_damage(ship, gun, crew, target), target, margin) for gun in ship.weapons]

    def infusion(self, me: int, other: int, technique: int, weapon: int, gunner: int) -> Infusion:
        odds, ship, target = self._odds, self._designs[me], self._designs[other]
        cast, gun, crew = techniques_of(ship)[technique], ship.weapons[weapon], self._gunners[me][gunner]
        shot, least = odds.shot_damage(ship, gun, crew, target), odds.least_damage(target)
        to_hull = mean_damage(odds.infused_damage(shot, cast, target), least) - mean_damage(shot, least)
        caught = []
        for hands in crews_of(target):
            fails = 1 - check_chance(hands.dex_mod, cast.save_dc)
            wound = min(mean_damage(Damage(cast.damage)) * (1 + fails) / 2, hands.hp)
            caught.append(Caught(hands.count, hands.hp, fails, wound))
        return Infusion(hit_chance(odds.to_hit(ship, gun, crew), target.ac), to_hull, caught)
