"""Reads a whole position. It makes the best of what cannot be, so that a study may vary the ships, and lists that."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from simulator.common.mistakes import Mistakes, hint
from simulator.model.combatant import named, nothing_named
from simulator.model.fields import same_name
from simulator.model.map.goals import Objective
from simulator.model.position.guns import Guns, GunState
from simulator.model.position.in_force import Casting, Held, read_in_force
from simulator.model.position.people import HandState, hands_named, is_standing, nobody_named, read_boons, read_people
from simulator.model.rules.house_rules import HouseRules
from simulator.model.scenario import Scenario
from simulator.model.state import AFLOAT

Place = tuple[int, int | None]  # in the order of turns: a combatant, and one of her independents or None

ONLY_UNDER = dict.fromkeys(("pushes_left", "pushed", "lookout"), "station")
ONLY_UNDER |= dict.fromkeys(("braced", "full_speed", "feet_over"), "momentum")


@dataclass
class ShipState:
    status: str  # or "awaited"
    hands: list[HandState] = field(default_factory=list)
    guns: list[GunState] = field(default_factory=list)
    in_force: list[Held | Casting] = field(default_factory=list)
    captain: int | None = None
    lookout: int | None = None
    quarry: int | None = None


class Position:
    """A position is the state of each ship of a scenario, and who is still to act, by number and not by name."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self.ships = [ShipState("awaited" if scenario.is_awaited(c) else c.status) for c in scenario.combatants]
        self.order: list[Place] = []
        self.faults = list(dict.fromkeys(self._read()))
        # The whole is judged only if its parts are sound, since it would else repeat their faults.
        self.faults = self.faults or [*self._check_initiative(), *islice(self._check_is_undecided(), 1)]

    @property
    def initiative(self) -> dict[Place, float | None]:
        """Returns the count at each place, in the engine's order of places."""
        counts: dict[Place, float | None] = {}
        for ship, (combatant, state) in enumerate(zip(self.scenario.combatants, self.ships, strict=True)):
            own = (who for who, hand in enumerate(state.hands) if self.scenario.odds.is_independent(hand.crew))
            counts |= {(ship, None): combatant.initiative} | {(ship, who): state.hands[who].initiative for who in own}
        return counts

    def can_act(self, place: Place) -> bool:
        """Returns whether anything could still happen at this place in the order."""
        ship, who = place
        state, cast = self.ships[ship], self.scenario.combatants
        live = [
            hand
            for hand in (state.hands if who is None else state.hands[who : who + 1])
            if hand.status in ("standing", "dying", "stable") and cast[hand.deck].status in AFLOAT
        ]
        return state.status != "awaited" and bool(live or (who is None and state.status == "fighting"))

    def name_of(self, place: Place) -> str:
        name = self.scenario.combatants[place[0]].name
        return name if place[1] is None else f"{name}.{self.ships[place[0]].hands[place[1]].name}"

    def _read(self) -> Iterator[str]:
        scenario = self.scenario
        if scenario.round > scenario.max_rounds:
            yield f"round = {scenario.round}: the fight is over by then, at max_rounds = {scenario.max_rounds}."
        # Everyone's people come first, since a casting on one ship depends on the hands of another.
        cast, firsts = scenario.combatants, dict[tuple[int, str], str]()
        of_people = [list(self._read_people(ship)) for ship in range(len(cast))]
        for ship, combatant in enumerate(cast):
            # A held shot needs a hand, so it is judged only once her people are sound.
            others = [own for own in self._read_ship(ship) if not (of_people[ship] and own.startswith("readied"))]
            for fault in (*of_people[ship], *others):
                # A fault is told once for the combatants of one block, and once for the hands of one crew entry.
                entry = re.match(r"(people: [^:]+?)( \d+)?: ", fault)
                cause = (combatant.listed.block, entry[1] if entry else fault)
                yield firsts.setdefault(cause, f'combatant "{combatant.name}": {fault}')
        yield from (f"order: {fault}" for name in scenario.order for fault in self._read_place(name))
        for number in scenario.goals_lost:
            if number > len(scenario.goals):
                known = list(map(str, range(1, len(scenario.goals) + 1)))
                yield f"goals_lost: there is no goal {number}. {hint(str(number), known) if known else ''}".strip()

    def _read_people(self, ship: int) -> Iterator[str]:
        scenario, state = self.scenario, self.ships[ship]
        yield from read_people(scenario, ship, state.hands)
        standing = [who for who, hand in enumerate(state.hands) if is_standing(scenario, hand)]
        is_crewed = any(state.hands[who].deck == ship for who in standing)
        if state.status == "fighting" and state.hands and not is_crewed:
            state.status = "hulk"
        if state.status == "awaited" and scenario.combatants[ship].status != "fighting":
            yield "status: she has yet to arrive."
        if state.status == "hulk" and not state.hands:
            yield "status: only a ship that has lost her crew is a hulk, and she never had one."
        claims = [who for who, hand in enumerate(state.hands) if hand.commands]
        if len(claims) > 1 or not set(claims) <= set(standing):
            yield "people: only one hand commands, who must be standing."
        fit = [who for who, hand in enumerate(state.hands) if hand.status == "standing"]
        order = [*(who for who in claims if who in standing), *(fit if state.status == "awaited" else standing)]
        state.captain = next(iter(order), None)

    def _read_ship(self, ship: int) -> Iterator[str]:
        scenario, state, combatant = self.scenario, self.ships[ship], self.scenario.combatants[ship]
        guns = Guns(scenario, ship, state.hands)
        yield from guns.faults()
        state.guns = guns.each
        yield from read_in_force(scenario, ship, [each.hands for each in self.ships], state.in_force)
        yield from read_boons(scenario, ship, [each.hands for each in self.ships])
        for key, ruleset in ONLY_UNDER.items():
            if getattr(combatant, key) not in (None, False) and ruleset != scenario.ruleset:
                yield f"{key}: there is no such thing under the {scenario.ruleset} rules."
        if (combatant.pushes_left or 0) > scenario.rules.pushes:
            yield f"pushes_left = {combatant.pushes_left}: expected at most {scenario.rules.pushes}."
        if combatant.pushed and not scenario.order:
            yield "pushed: lasts for one round, and this one has not begun. List who is still to act under order."
        if state.status != "fighting" and any(gun.gunner is not None for gun in state.guns):
            yield "readied: only a ship that is fighting can hold a shot."
        if combatant.lookout:
            meant = {hand.name for hand in hands_named(state.hands, combatant.lookout)}
            state.lookout = next((who for who, hand in enumerate(state.hands) if hand.name in meant), None)
            yield from [f"lookout: {nobody_named(state.hands, combatant.lookout)}"] * (not meant)
        if combatant.mood and combatant.mood.quarry:
            meant = {each.name for each in named(scenario.combatants, combatant.mood.quarry)}
            enemies = (at for at, each in enumerate(scenario.combatants) if each.side != combatant.side)
            state.quarry = next((at for at in enemies if scenario.combatants[at].name in meant), None)

    def _read_place(self, name: str) -> Iterator[str]:
        cast, places = self.scenario.combatants, list(self.initiative)
        ships = {each.name for each in named(cast, name) or named(cast, name.removesuffix(" 1"))}
        meant = [place for place in places if place[1] is None and cast[place[0]].name in ships]
        for place in places if not ships else ():
            hand = self.ships[place[0]].hands[place[1]] if place[1] is not None else None
            words = (self.name_of(place), hand.name, hand.crew.name) if hand else ()
            meant += [place] * any(same_name(name, word) for word in words)
        if not meant:
            is_a_hand = any(hands_named(state.hands, name.rpartition(".")[2]) for state in self.ships)
            yield f"{name} acts on the ship's turn, so name the ship." if is_a_hand else nothing_named(cast, name)
        elif not any(map(self.can_act, meant)):
            yield f"{name} is not in the fight, and takes no turn."
        elif set(meant) & set(self.order):
            yield f"{name} is listed twice."
        self.order += [place for place in meant if place not in self.order]

    def _check_initiative(self) -> Iterator[str]:
        counts = {place: count for place, count in self.initiative.items() if self.can_act(place)}
        given = {place: count for place, count in counts.items() if count is not None}
        if not given or self.scenario.rules.initiative == "each_round":
            return
        if lacking := [place for place in counts if place not in given]:
            yield f"initiative: {self.name_of(lacking[0])} has none. Give it for all who take turns, or for none."
            return
        in_order, to_act = sorted(given, key=lambda place: -given[place]), [p for p in self.order if p in given]
        if to_act and [given[place] for place in in_order[-len(to_act) :]] != [given[place] for place in to_act]:
            names = ", ".join(map(self.name_of, in_order))
            yield f"order: expected the last few of the order of initiative, which is {names}."

    def _check_is_undecided(self) -> Iterator[str]:
        scenario, cast = self.scenario, self.scenario.combatants
        sides = {
            combatant.side
            for combatant, state in zip(cast, self.ships, strict=True)
            if state.status in ("fighting", "awaited")
            or any(is_standing(scenario, hand) and cast[hand.deck].side != combatant.side for hand in state.hands)
        }
        if len(sides) < 2:
            left = f"only {sides.pop()} is" if sides else "nobody is"
            yield f"the fight is over already, since {left} left in it."
        for number, goal in enumerate(scenario.objectives, 1):
            if number not in scenario.goals_lost and sum(self._counts(goal, at) for at in goal.ships) >= goal.needed:
                yield f"the fight is over already, since {goal.side} has met its goal to {goal.in_words(cast)}."

    def is_taken(self, ship: int) -> bool:
        """Returns whether she has surrendered, or is a hulk that none of her hands can come back to."""
        state = self.ships[ship]
        if state.status == "hulk":
            return not any(is_standing(self.scenario, hand) for hand in state.hands)
        return state.status == "surrendered" or (state.status == "sunk" and self.scenario.combatants[ship].taken)

    def _counts(self, goal: Objective, ship: int) -> bool:
        status, at = self.ships[ship].status, self.scenario.combatants[ship].at
        if goal.zone:
            is_inside = at and self.scenario.grid.distance(at, goal.zone.at) <= goal.zone.radius
            return status in ("safe", "escaped") and bool(is_inside)
        ways = {"sink": ["sunk"], "escape": ["escaped"], "survive": ["safe", "escaped", "fled"], "capture": []}
        return status in ways[goal.kind] or (goal.kind in ("sink", "capture") and self.is_taken(ship))


def unplayed_keys(ruleset: str, rules: HouseRules) -> set[str]:
    """Returns the keys of a combatant's state that a position drops as it is carried to these rules."""
    return {key for key, only in ONLY_UNDER.items() if only != ruleset} | ({"readied"} if not rules.ready else set())


@lru_cache(16)
def position_of(scenario: Scenario) -> Position:
    return Position(scenario)


def check_position(scenario: Scenario, source: str = "") -> None:
    """Refuses a position that cannot be. One that is carried to the other ruleset drops what that does not have."""
    found = Mistakes(source)
    if scenario.is_position and scenario.ruleset == scenario.written_for:
        for fault in position_of(scenario).faults:
            found.add(fault)
    found.check()
