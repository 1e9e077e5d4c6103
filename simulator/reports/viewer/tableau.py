"""Tracks what would stand on the table after each event of a replay: ships, their states, and who is on which deck."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from simulator.common.words import listed
from simulator.model.numbering import techniques_of
from simulator.model.position.in_force import Casting, Held
from simulator.model.position.reading import position_of
from simulator.model.scenario import Scenario
from simulator.results.events import Row
from simulator.runs.replay import Replay

_FATES = {
    "sink": "sunk",
    "hulk": "hulk",
    "recrewed": "",
    "surrender": "surrendered",
    "awaited": "to come",
    "arrive": "",
}
_LEAVING = {"reach": "safe", "escape": "escaped", "flight": "fled", "failure": "gone"}
_PLIGHTS = {"fall": "down", "rise": "standing", "death": "dead", "overboard": "overboard", "saved": "saved"}
_FALLEN = ("down", "dead")
_AT_FIRST = {"fighting": "", "awaited": "to come", "withdrawn": "gone"}  # in a position, where the words differ
_AT_FIRST |= {"dying": "down", "stable": "down", "prisoner": "standing", "gone": "saved"}


def _names_of(scenario: Scenario, in_force: list[Held | Casting]) -> Iterator[str]:
    for each in in_force:
        if isinstance(each, Casting):
            yield techniques_of(scenario.designs[each.owner])[each.technique].name
        elif each.amounts is not None:
            yield scenario.designs[each.owner].all_effects[each.row].name


@dataclass
class _Hand:
    deck: str
    is_player: bool
    plight: str = "standing"


@dataclass
class _Ship:
    side: str
    crippled_at: int
    hands: dict[str, _Hand]
    pose: tuple[int, int, int] = (0, 0, 0)
    hull: float = 0
    fate: str = ""
    orders: set[str] = field(default_factory=set)  # anchored, running
    effects: Counter[str] = field(default_factory=Counter)  # how many times each is on her
    standing: Counter[str] = field(default_factory=Counter)  # on her deck, by their own ship
    fallen: Counter[str] = field(default_factory=Counter)


class Tableau:
    def __init__(self, replay: Replay) -> None:
        scenario = replay.scenario
        self.ships: dict[str, _Ship] = {}
        names, states = [combatant.name for combatant in scenario.combatants], position_of(scenario).ships
        for combatant, design, state in zip(scenario.combatants, scenario.designs, states, strict=True):
            hands = {
                hand.name: _Hand(names[hand.deck], hand.crew.player, _AT_FIRST.get(hand.status, hand.status))
                for hand in state.hands
            }
            ship = self.ships[combatant.name] = _Ship(combatant.side, design.crippled_at(scenario.ruleset), hands)
            ship.fate = _AT_FIRST.get(state.status, state.status)
            ship.orders |= {"running"} if combatant.fleeing else set()
            ship.effects.update(_names_of(scenario, state.in_force))
        for name, ship in self.ships.items():
            for hand in ship.hands.values():
                self._count(name, hand, 1)
        self.numbers = {name: number for number, name in enumerate(self.ships)}
        self._shown: dict[str, dict[str, Any]] = {name: {} for name in self.ships}

    def deck_of(self, ship: str, hand: str | None) -> str:
        return self.ships[ship].hands[hand].deck if hand else ship

    def changes_by(self, event: Row) -> Iterator[tuple[int, dict[str, Any]]]:
        """Applies the event, and yields each ship that now looks different, with the keys that differ."""
        if "actor" not in event:
            return
        touched = {event["actor"], event.get("target"), self.deck_of(event["actor"], event.get("hand"))}
        self._play(event, self.ships[event["actor"]])
        for name in sorted(touched & self.ships.keys(), key=str):
            shown, now = self._shown[str(name)], self._looks(str(name))
            if changed := {key: value for key, value in now.items() if shown.get(key) != value}:
                shown |= changed
                yield self.numbers[str(name)], changed

    def _play(self, event: Row, ship: _Ship) -> None:
        kind, target = event["event"], self.ships.get(event.get("target", ""), ship)
        ship.pose = (event["x"], event["y"], event["heading"]) if "x" in event else ship.pose
        ship.fate = _LEAVING[event["cause"]] if kind == "leave" else _FATES.get(kind, ship.fate)
        target.hull = event.get("hull", target.hull)
        if "anchored" in event:
            (ship.orders.add if event["anchored"] else ship.orders.discard)("anchored")
        elif kind == "flee":
            ship.orders.add("running")
        elif kind == "effect":  # a second one of its name only renews it
            target.effects[event["name"]] = 1
        elif kind == "technique" and "gun" not in event:
            target.effects[event["name"]] += 1
        elif kind in ("wears_off", "effect_ends"):
            target.effects -= Counter([event["name"]])
        elif kind == "board" or kind in _PLIGHTS:
            self._move(event, ship.hands[event["hand"]])

    def _move(self, event: Row, hand: _Hand) -> None:
        self._count(event["actor"], hand, -1)
        if event["event"] == "board":
            hand.deck = event["target"]
        elif (event["event"], hand.plight) != ("saved", "down"):  # one who is pulled out still rolls death saves
            hand.plight = _PLIGHTS[event["event"]]
        self._count(event["actor"], hand, 1)

    def _count(self, owner: str, hand: _Hand, step: int) -> None:
        deck = self.ships[hand.deck]
        deck.standing[owner] += step * (hand.plight == "standing")
        deck.fallen[owner] += step * (hand.plight in _FALLEN)

    def _looks(self, name: str) -> dict[str, Any]:
        ship = self.ships[name]
        takers = list(dict.fromkeys(self.ships[owner].side for owner in +ship.standing))
        is_taken = ship.fate == "hulk" and takers and ship.side not in takers
        states = [*["crippled"] * (ship.hull <= ship.crippled_at), *sorted(ship.orders), *+ship.effects]
        owners = sorted(+ship.standing | +ship.fallen, key=lambda owner: (owner != name, self.numbers[owner]))
        players = ((called, hand) for called, hand in ship.hands.items() if hand.is_player)
        return {
            "pose": ship.pose,
            "hull": ship.hull,
            "fate": ship.fate,
            "states": [f"taken by {listed(takers)}"] if is_taken else [ship.fate] if ship.fate else states,
            "deck": [(self.numbers[owner], ship.standing[owner], ship.fallen[owner]) for owner in owners],
            "players": [(called, hand.plight, self.numbers[hand.deck]) for called, hand in players],
        }
