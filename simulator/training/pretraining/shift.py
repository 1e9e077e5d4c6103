"""A shift of training: one worker draws a pool of matches, and improves its copy of the hypernetwork on them."""

import math
from random import Random
from typing import NamedTuple

import numpy as np

from simulator.core.cancellation import Cancellation
from simulator.core.store import MEGABYTE, Store
from simulator.engine.arena import Arena
from simulator.model.combatant import built_in_captain
from simulator.training.pretraining.matches import SIDES, Match, Rivals, drawn_rivals, match_between
from simulator.training.self_play import READAPTATION, Executor, effort, play_fights, teach
from strategies import memory_pool
from strategies.planning import tables
from strategies.policy.description import Facts, describe, description_of
from strategies.policy.hypernetwork import Floats, Hypernetwork
from strategies.policy.training import CALM, Trainee, Weights, judge

POOL, VISITS = 56, 149  # rivals, and visits to each
VISITS_A_MATCH = 50  # after which the rivals begin another
EVENED_AT = 4, 7, 10, 20  # the visits at which a lopsided match gets other hulls
SAMPLES_A_VISIT, MATCHES_A_STEP = 1500, 4
MOST_LEAD = 2.0
EXPLORATION, LEANING_SHARE = 0.012, 0.12
PAST_SHARE = 0.1  # of visits, in which the second side sails as the shift began
EXPLOITED_SHARE, EXPLOITED_AT = 0.25, 25  # of matches, in which from that visit on it is an exploiter
QUICK, SLOW = 0.1, 0.005  # how fast Adam's means of the gradient and of its square forget
TABLE_BYTES = 16_000 * MEGABYTE  # of which a store holds a quarter in memory
DECAY = 0.02  # of all but the shared weights, in step sizes


class Progress(NamedTuple):
    """This is all that training carries from one shift to the next."""

    network: Hypernetwork
    squares: Hypernetwork  # Adam's mean square of each gradient
    steps: int


def first_sides_facts(match: Match) -> Facts:
    """Returns the description for its first ship, without the cost of any table."""
    scenario = match.scenario()
    return describe(Arena(scenario.with_captains(dict.fromkeys(scenario.sides, built_in_captain("hold")))).plans)[0]


def _table_cost(rivals: Rivals) -> float:
    """Returns about how many times longer the rivals' tables take than those of middling ships."""
    scenario = rivals.match([2, 2]).scenario()
    designs = set(scenario.designs)
    speed = max(design.speed for design in designs)
    reach = max(weapon.reach.long for design in designs for weapon in design.weapons)
    pairs = len(rivals.designs[0]) * len(rivals.designs[1])
    return (speed / 5) ** 3 * (min(reach + speed + 1, 16) / 11) ** 2 * pairs * (2 if scenario.has_effects else 1)


def _affordable_rivals(lots: Random, ruleset: str) -> Rivals:
    """Draws rivals, and passes over costly ones in proportion, since a few would take most of a shift."""
    while True:
        if lots.random() * _table_cost(rivals := drawn_rivals(lots, ruleset)) < 0.7:
            return rivals


class _Live:
    """Rivals in the pool, with the match that they are playing. Hulls are evened, as lopsided fights teach little."""

    def __init__(self, rivals: Rivals, lots: Random) -> None:
        self.rivals, self.lots, self.visits, self.seed = rivals, lots, 0, lots.randrange(1 << 61, 1 << 62)
        self.played, self.handicap = 0, 1.0
        self._draw_match()

    def _draw_match(self) -> None:
        self.match, self.fights = match_between(self.lots, self.rivals), 2
        strength = min(max(first_sides_facts(self.match)["strength"], 0.01), 0.99)
        self.by_strength = ((1 - strength) / strength) ** 0.35 * math.exp(self.lots.gauss(0, 0.04))
        self._build(1.0)

    def _build(self, factor: float) -> None:
        lead = min(max(self.by_strength * self.handicap * factor, 1 / MOST_LEAD), MOST_LEAD)
        self.arena, self.handicap = Arena(self.match.scenario(lead)), lead / self.by_strength
        self.scores: list[float] = []
        self.exploiter: Weights | None = None
        self.untrained, combatants = self.arena.untrained(), self.arena.scenario.combatants
        self.is_first = np.array([each.side == SIDES[0] for each in combatants])
        groups: dict[tuple[float, ...], list[int]] = {}
        for number, facts in enumerate(describe(self.arena.plans)):
            if combatants[number].captain.learns:
                groups.setdefault((self.is_first[number], *facts.values()), []).append(number)
        self.groups = [
            (np.array(key[1:], np.float32), Trainee(self.untrained[0], own, 0)) for key, own in groups.items()
        ]

    @property
    def score(self) -> float:
        """Returns the first side's score in the last few visits."""
        return float(np.mean(self.scores[-3:] or 0.5))

    def _exploiter_of(self, network: Hypernetwork) -> Weights:
        """Returns weights with which the other sides have learned this one match against the network."""
        start = self.untrained + network.offsets_for(description_of(self.arena.plans))
        schedule, others = READAPTATION._replace(seed=self.seed + 1), np.flatnonzero(~self.is_first).tolist()
        return teach(self.arena, start, schedule, Executor(Cancellation()), others)

    def visit(self, network: Hypernetwork, past: Hypernetwork) -> list[tuple[Floats, Floats]]:
        """Plays some fights, and returns the description and the policy gradient of each kind of ship that learns."""
        self.visits += 1
        if self.visits % VISITS_A_MATCH == 0:
            self._draw_match()
        elif self.visits % VISITS_A_MATCH in EVENED_AT and abs(miss := 0.5 - self.score) > 0.3:
            self._build(math.exp(0.5 * miss))
        elif self.visits % VISITS_A_MATCH == EXPLOITED_AT and self.lots.random() < EXPLOITED_SHARE:
            self.exploiter = self._exploiter_of(network)
        meets_past, learning = self.lots.random() < PAST_SHARE, []
        for facts, trainee in self.groups:
            first, is_second = trainee.combatants[0], not self.is_first[trainee.combatants[0]]
            if is_second and self.exploiter is not None:
                trainee.weights[:] = self.exploiter[first]
            elif is_second and meets_past:
                trainee.weights[:] = self.untrained[first] + past.offsets(facts)
            else:
                trainee.weights[:] = self.untrained[first] + network.offsets(facts)
                learning.append((facts, trainee))
            self.arena.set_learners(trainee.combatants, trainee.weights, LEANING_SHARE)
        samples, rewards = play_fights(self.arena, self.seed, self.played, self.fights, Executor(Cancellation()))
        if not len(samples):
            return []
        judge(samples, rewards, self.played)
        margin = rewards[:, self.is_first].mean() - rewards[:, ~self.is_first].mean()
        self.scores.append(0.5 + margin / 2)
        wanted = SAMPLES_A_VISIT / effort(self.arena.scenario) ** 0.5
        self.played, self.fights = self.played + self.fights, max(round(self.fights * wanted / len(samples)), 1)
        # One fight of a large fleet has many samples, and they all share its luck.
        scale = min(SAMPLES_A_VISIT / len(samples), 1) / (samples["advantage"].std(dtype=float) + CALM)
        exploration = EXPLORATION * min(SAMPLES_A_VISIT / len(samples), 1)
        return [(facts, trainee.gradient(samples, scale, exploration)) for facts, trainee in learning]


def work_a_shift(start: Progress, ruleset: str, seed: str, step_size: float) -> tuple[Progress, float]:
    """Returns the progress after one shift, which depends on the arguments alone, and the share of even matches."""
    # Each match of the pool keeps its tables and its cached moves. Past half of `MOST_IDLE`, one is dropped.
    memory_pool.MOST_IDLE, tables.solved = 2 * (POOL + 8), Store("tables", TABLE_BYTES)
    tables.solved.uses_disk = False
    lots = Random(seed)
    pool = [_Live(_affordable_rivals(lots, ruleset), lots) for _ in range(POOL)]
    network, squares = (Hypernetwork(*(part.copy() for part in each)) for each in start[:2])
    means, steps = [np.zeros_like(part) for part in network], start.steps
    visits = [live for _ in range(VISITS) for live in lots.sample(pool, POOL)]
    for first in range(0, len(visits), MATCHES_A_STEP):
        found = [each for live in visits[first : first + MATCHES_A_STEP] for each in live.visit(network, start.network)]
        if not found:
            continue
        steps += 1
        gradients = network.gradient(*map(np.stack, zip(*found, strict=True)))
        for name, part, mean, square, gradient in zip(network._fields, network, means, squares, gradients, strict=True):
            mean += QUICK * (gradient - mean)
            square += max(SLOW, 1 / steps) * (gradient * gradient + np.float32(0.01) - square)
            part *= np.float32(1 - step_size * DECAY * (name not in ("mean", "shared")))
            part += np.float32(step_size) * mean / np.sqrt(square)
    return Progress(network, squares, steps), float(np.mean([abs(live.score - 0.5) < 0.3 for live in pool]))
