"""Searches for edits to one ship that bring its side to a target score."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from simulator.common.mistakes import InputError
from simulator.common.words import listed
from simulator.core import limits
from simulator.model.combatant import named
from simulator.model.scenario import Scenario
from simulator.runs.trials import Trial, try_all
from simulator.studies.search.knobs import COUNT, Edit, Knob, chosen_knobs, count_knob, effect_knobs, knobs_of

ALTERNATIVES = 5  # edits that are checked and shown
TOLERANCE = 0.02  # how near the target a score must come
POINTS = 6  # steps tried each way, where the ends of a knob's range do not bracket the target
SURE = 0.01  # added to both sides of the odds, so that they are finite in a lopsided match
ADAPTING = 0.08  # captains do not adapt to an edit that misses by more, unless it is among the best
LOOKS = 3  # the most rounds of full trials in the search for a hull
COMBINED = 2  # how many other knobs are also tried with the hull making up the rest


def _log_odds(score: float) -> float:
    return math.log((score + SURE) / (1 - score + SURE))


@dataclass
class EditSearch:
    ship: str
    side: int
    target: float | None  # None for an even fight
    n: int
    seed: int
    jobs: int | None
    play: Callable[..., list[Any]] = try_all  # or what sails voyages, whose logbooks stand in for trials

    def edits(self, scenario: Scenario, knobs: list[Knob], next_stage: Callable[[], object]) -> list[Edit]:
        """Returns each knob's best edit, and some edits of two knobs. Those on target come first, smallest first."""
        found = []
        for knob in knobs:
            found += self._count(scenario, knob) if knob.stat == COUNT else [self._turn(Edit(scenario), knob)]
            next_stage()
        # A coarse knob seldom lands on the target, so the hull is tried for making up the rest.
        if hull := next((knob for knob in knobs if knob.stat == "hull"), None):
            for edit in self._to_combine(found, hull):
                found.append(self._turn(edit, hull))
                next_stage()
        edits = {edit.words: edit for edit in found if edit.turns}.values()
        return sorted(edits, key=lambda edit: (0, edit.size) if edit.miss <= TOLERANCE else (1, edit.miss))

    @staticmethod
    def _to_combine(found: list[Edit], hull: Knob) -> list[Edit]:
        """Returns the edits that are expected to be smallest once a hull edit makes up what they miss."""
        moving = [edit for edit in found if edit.turns and edit.moves]
        rate = next((edit.size / edit.moves for edit in moving if edit.turns[0][0] is hull), 0.0)
        coarse = [edit for edit in moving if edit.miss > TOLERANCE / 2 and edit.turns[0][0] is not hull]
        return sorted(coarse, key=lambda edit: edit.size + rate * edit.leaves)[:COMBINED]

    def _count(self, scenario: Scenario, knob: Knob) -> list[Edit]:
        """Returns edits to the ship counts on either side of the target. Each must be learned, so few are tried."""
        start, trials = Edit(scenario), dict[int, Trial]()

        def is_short(steps: int) -> bool:
            if steps not in trials:
                trials.update(self._try(start, knob, [steps], self.n // 4, adapts=True))
            return trials[steps].miss(self.side, self.target) < 0

        is_ours = scenario.side_of(self.ship) == self.side
        way = 1 if is_short(0) == is_ours else -1
        room = limits.COMBATANTS - len(scenario.combatants) if way > 0 else knob.value(0) - 1
        near = far = 0
        while far < room and is_short(way * far) == is_short(0):
            near, far = far, min(far + far // 2 + 1, room)
            if knob.turned(scenario, self.ship, way * far) is None:  # a goal or a target names a removed ship
                far = room = near
        while far - near > 1 and is_short(way * far) != is_short(0):
            middle = (near + far) // 2
            near, far = (middle, far) if is_short(way * middle) == is_short(0) else (near, middle)
        crosses = is_short(way * far) != is_short(0)
        ends = {way * far, way * near * crosses} - {0}
        return [self._edit(((knob, end),), trials[end], self._moves(trials[end], trials[0])) for end in sorted(ends)]

    def _turn(self, start: Edit, knob: Knob) -> Edit:
        """Returns the edit of one knob that reaches the target in the fewest steps. It plays few fights at first."""
        trials = self._survey(start, knob)
        low, high = self._bracket(trials)
        while high - low > (stride := max(knob.value(low) // 8, 1) if knob.stat == "hull" else 1):
            first = int(np.clip(self._crossing(trials, low, high) - (stride - 1) / 2, low, high - stride) // 1)
            new = self._try(start, knob, {first, first + stride} - trials.keys(), self._rough_fights(start))
            if new.keys() <= trials.keys():  # the rules allow no value between
                break
            trials |= new
            low, high = self._bracket(trials)
        rough = trials
        # Until here learning captains fought as in the base match. Adapting may move the crossing a little.
        if knob.stat == "hull" and low < high:
            trials = self._along_the_line(start, knob, trials, low, high)
        elif promising := [
            step for step in (low, high) if not start.scenario.has_learners or self._miss(trials[step]) <= ADAPTING
        ]:
            trials = self._try(start, knob, promising, self.n if knob.stat == "hull" else self.n // 4, adapts=True)
        steps = min(trials, key=lambda steps: (self._miss(trials[steps]), abs(steps)))
        turns = (*start.turns, (knob, steps)) if steps else start.turns
        moves = self._moves(rough[min(rough, key=lambda step: abs(step - steps))], rough[0])
        edit = self._edit(turns, trials[steps], moves)
        return replace(edit, scenario=edit.scenario.learned_from(start.scenario.basis))

    def _edit(self, turns: tuple[tuple[Knob, int], ...], trial: Trial, moves: float) -> Edit:
        return Edit(trial.scenario, turns, self._miss(trial), moves, abs(self._gap(trial)))

    def _survey(self, start: Edit, knob: Knob) -> dict[int, Trial]:
        """Returns trials at 0 and the ends of a knob's range, and at some steps between if none brackets the target."""
        reach = range(-min(knob.reach, knob.value(0) - 1) if knob.stat == "hull" else -knob.reach, knob.reach + 1)
        low, high = (
            next((step for step in steps if knob.turned(start.scenario, self.ship, step)), 0)
            for steps in (reach, reversed(reach))
        )
        trials = self._try(start, knob, {low, 0, high}, self._rough_fights(start))
        nearest, other = self._bracket(trials)
        if nearest != other:
            return trials
        if any(trial.stalls for trial in trials.values()):
            ends = [low, high]
        else:  # a smaller step may do as much
            ends = [nearest] if self._moves(trials[nearest], trials[0]) else []
        between = {step for end in ends for step in self._spread(0, end)} - trials.keys()
        return trials | self._try(start, knob, between, self._rough_fights(start)) if between else trials

    def _rough_fights(self, start: Edit) -> int:
        """Returns the fights of a rough trial. Captains who have not adapted err by more than many fights would."""
        return self.n // (24 if start.scenario.has_learners else 8)

    def _gap(self, trial: Trial) -> float:
        """Returns how far the score lies above the target in log-odds, which nearly straighten its S-shaped curve."""
        score = trial.score(self.side).value
        return _log_odds(score) - _log_odds(score - trial.miss(self.side, self.target))

    def _moves(self, edited: Trial, before: Trial) -> float:
        """Returns how far an edit changes `_gap`, or 0 unless that is significant and would matter in an even fight."""
        gain, change = edited.gain_over(before, self.side), abs(self._gap(edited) - self._gap(before))
        return change if change > _log_odds(0.5 + TOLERANCE) and not gain.low <= 0 <= gain.high else 0.0

    def _crossing(self, trials: dict[int, Trial], low: int, high: int) -> float:
        below, above = (abs(self._gap(trials[step])) + 1e-9 for step in (low, high))
        return low + (high - low) * below / (below + above)

    def _along_the_line(
        self, start: Edit, knob: Knob, rough: dict[int, Trial], low: int, high: int
    ) -> dict[int, Trial]:
        """Plays full trials, two at a time until one will do, where a line through the rough ones meets the target."""

        def gaps(trials: dict[int, Trial], steps: Iterable[int]) -> NDArray[np.float64]:
            return np.array([trials[step].miss(self.side, self.target) for step in steps])

        trials, reach = dict[int, Trial](), high - low + knob.value(low) // 4
        near = [step for step in rough if low - reach <= step <= high + reach]
        slope = np.polyfit(near, gaps(rough, near), 1)[0] or 1.0
        # Under learning captains, more fights would not lessen the larger part of the noise.
        near_enough, n = (TOLERANCE / 2, self.n // 4) if start.scenario.has_learners else (TOLERANCE / 8, self.n)
        for _ in range(LOOKS):
            known, steps = (trials, list(trials)) if trials else (rough, near)
            root = np.clip(np.mean(steps - gaps(known, steps) / slope), low - reach, high + reach)
            around = set(range(round(root) - 2 * LOOKS, round(root) + 2 * LOOKS + 1)) - trials.keys()
            trials |= self._try(start, knob, sorted(around, key=lambda step: abs(step - root))[:2], n, adapts=True)
            first, last = self._bracket(trials)
            if last - first == 1 or min(map(self._miss, trials.values())) <= near_enough:
                break
        return trials

    def _miss(self, trial: Trial) -> float:
        """Returns the score's distance from the target, plus 1 if fights stall, so that a stalemate is never near."""
        return abs(trial.miss(self.side, self.target)) + trial.stalls

    def _bracket(self, trials: dict[int, Trial]) -> tuple[int, int]:
        """Returns the neighbouring steps between which the score passes the target, or else the nearest step twice."""
        steps = sorted(trials)
        gaps = [trials[step].miss(self.side, self.target) for step in steps]
        crossings = [
            (steps[at], steps[at + 1])
            for at in range(len(steps) - 1)
            if gaps[at] * gaps[at + 1] <= 0 and not (trials[steps[at]].stalls and trials[steps[at + 1]].stalls)
        ]
        nearest = min(steps, key=lambda step: (self._miss(trials[step]), abs(step)))
        return min(crossings, key=lambda pair: min(map(abs, pair)), default=(nearest, nearest))

    @staticmethod
    def _spread(low: int, high: int) -> list[int]:
        return np.unique(np.linspace(low, high, POINTS).round().astype(int)).tolist()

    def _try(self, start: Edit, knob: Knob, steps: Iterable[int], n: int, adapts: bool = False) -> dict[int, Trial]:
        base = start.scenario.learned_from(start.scenario.basis, adapts)
        turned = {step: knob.turned(base, self.ship, step) if step else base for step in sorted(steps)}
        allowed = {step: scenario for step, scenario in turned.items() if scenario} or {0: base}
        trials = self.play(list(allowed.values()), max(n, min(self.n, 1000)), self.seed, self.jobs, "Searching")
        return dict(zip(allowed, trials, strict=True))


def what_to_turn(scenario: Scenario, ship: str | None, stats: list[str]) -> tuple[str, list[Knob]]:
    """Returns the name of the ship to edit, and its knobs. A stat may name the ship, as in `Pirate.count`.

    In a scenario file `count` is the number of ships, as in its [[combatant]] blocks.
    """
    own = knobs_of(scenario.find(scenario.own_name(ship)).ship.under(scenario.ruleset))
    owners, keys = list[str](), list[str]()
    for stat in map(str.strip, stats):
        owner = stat.partition(".")[0]
        is_prefixed = "." in stat and stat not in own and named(scenario.combatants, owner)
        owners += [owner] if is_prefixed else []
        keys.append(stat.partition(".")[2] if is_prefixed else stat)
    if len({owner.casefold() for owner in owners}) > 1:
        raise InputError(f"vary: one ship is edited at a time, but this names {listed(list(dict.fromkeys(owners)))}.")
    name = scenario.own_name(owners[0] if owners else ship)
    design = scenario.design_of(scenario.find(name))
    counts_ships = COUNT in map(str.casefold, keys) and (scenario.file or owners)
    others = effect_knobs(scenario, name) + ([count_knob(scenario, name)] if counts_ships else [])
    return name, chosen_knobs(design, keys or ["hull", "ac", *(["damage", "guns"] if design.weapons else [])], *others)
