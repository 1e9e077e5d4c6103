"""Lets a player sail one side of a fight. Her captain, as their mate, makes each choice that they leave to it."""

from typing import Any, Literal

from simulator.common.mistakes import InputError
from simulator.model.fields import Block
from simulator.model.scenario import Scenario
from simulator.runs.stepping.fight import Fight
from simulator.runs.stepping.options import Option

_PROMPTS = {
    "open_round": "Before initiative",
    "make_sail": "Make sail",
    "choose_move": "Choose where to move",
    "fight": "Give the hands their jobs",
    "move_hand": "Change decks?",
    "use_hand": "Choose an action",
    "bonus_action": "Take a bonus action?",
    "surge": "Surge?",
}


class Order(Block):
    """An order is one thing that the player does. `mate` leaves the rest of this step to the mate."""

    kind: Literal["move", "option", "mate", "sail", "hands", "no hands"]
    pose: tuple[int, int, int] | None = None
    words: str = ""


class Helm:
    def __init__(self, scenario: Scenario, seed: int | None, side: str, by_hand: bool) -> None:
        self.fight, self.by_hand, self.orders = Fight(scenario, seed, outside=side), by_hand, list[Order]()
        self._asked_in: dict[str | None, int] = {}  # by ship, the last round in which the player had a say
        self._before: list[tuple[Fight, bool, dict[str | None, int]]] = []
        self._leave_to_the_mate()

    def give(self, order: Order) -> None:
        if self.fight.is_over:
            raise InputError("The fight is over.")
        before, fight = (self.fight, self.by_hand, dict(self._asked_in)), self.fight.copy()
        name, now = fight.to_act, fight.round
        if order.kind == "move":
            fight.steer_to(order.pose or (), at_once=self.by_hand)
        if order.kind == "option":
            fight.choose(order.words)
        elif order.kind == "sail":
            for kind in ("winch", "steer") if fight.ships[name or ""].anchored else ("steer",):
                _take(fight, kind)
        elif order.kind == "mate" or (order.kind == "move" and not self.by_hand):
            _finish_the_step(fight)
        if order.kind in ("hands", "no hands"):
            self.by_hand = order.kind == "hands"
        else:
            self._asked_in[name] = now
        self.fight = fight
        self._before.append(before)
        self.orders.append(order)
        self._leave_to_the_mate()

    def take_back(self) -> None:
        """Undoes the last order. The dice that follow are the same again."""
        if self.orders:
            self.orders.pop()
            self.fight, self.by_hand, self._asked_in = self._before.pop()

    def _leave_to_the_mate(self) -> None:
        while not (self.fight.is_over or self.by_hand or self._is_the_players()):
            self.fight.choose(self.fight.suggestion)

    def _is_the_players(self) -> bool:
        """Returns whether to stop: for a move, before the mate gives up the helm, and at least once in each turn."""
        fight = self.fight
        if fight.moment == "choose_move" and fight.reachable:
            return True
        if self._asked_in.get(fight.to_act) == fight.round:
            return False
        return self._would_not_sail() or fight.moment in ("choose_move", "fight")

    def _would_not_sail(self) -> bool:
        fight, kinds = self.fight, {option.kind for option in self.fight.options()}
        if fight.moment != "make_sail":
            return False
        if fight.ships[fight.to_act or ""].anchored:
            return "winch" in kinds and fight.suggestion.kind == "done"
        return "steer" in kinds and fight.suggestion.kind in ("done", "winch")

    def asked(self) -> dict[str, Any]:
        """Returns what the player can do now."""
        fight, suggested = self.fight, self.fight.suggestion
        courses = [{"pose": pose, "path": path} for pose, path in fight.courses.items()]
        options = [each for each in fight.options() if not (each.ends and courses) and self.by_hand]
        is_hint_a_move = courses and (suggested.kind in ("move", "done") or not self.by_hand)
        return {
            "name": fight.to_act,
            "prompt": _PROMPTS[fight.moment or ""] if self.by_hand or courses else "She will not be steered",
            "by_hand": self.by_hand,
            "courses": courses,
            "options": [{"words": each.words, "kind": each.kind} for each in options],
            "may_sail": not self.by_hand and self._would_not_sail(),
            "hint": {"pose": fight.suggested_pose, "words": None if is_hint_a_move else suggested.words},
        }


def _take(fight: Fight, kind: str) -> None:
    """Has the mate's choice of hand do a job, if it can be done."""
    option: Option | None = next((each for each in fight.options() if each.kind == kind), None)
    while option:
        fight.choose(option)
        option = fight.suggestion if len(option.steps) > 1 else None


def _finish_the_step(fight: Fight) -> None:
    step = fight.round, fight.to_act, fight.moment
    while (fight.round, fight.to_act, fight.moment) == step:
        fight.choose(fight.suggestion)
