"""Finds groups of enemies of one difficulty: by points, then under quick captains, then under those asked for.

Captains who learn rehearse a group briefly first, which tells its difficulty well at a twentieth of the cost.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from simulator.model.scenario import Scenario
from simulator.results.party import DIFFICULTIES, Party
from simulator.runs.background import stages
from simulator.runs.precision import fresh_seed
from simulator.runs.trials import STALLED, Trial, try_all
from simulator.studies.points.placing import Points
from simulator.studies.points.scale import Counts, drawn_sides
from simulator.studies.search.quick_matches import Floats, quick

MOST_ENEMIES, MOST_KINDS = 12, 3
WAVES, SCREENED, SCREENING_FIGHTS = 5, 8, 500
REHEARSED, REHEARSAL_FIGHTS = 2, 1000  # groups for each that is wanted
WELL_WITHIN, NEARLY_WITHIN = 0.4, 0.75  # of a difficulty from its middle, where 0.5 is its edge
A_DIFFICULTY = 0.7  # about the lead that lies between one difficulty and the next
LONG_MINUTES, LONG_ROUNDS = 90, 15  # a fight longer than these is penalised
NAMES = list(DIFFICULTIES)


def party_in(trial: Trial) -> Party:
    return Party(trial.scenario, trial.tally)


def difficulty(trial: Trial) -> str:
    return party_in(trial).difficulty


def is_harder(trial: Trial, wanted: str) -> bool:
    return NAMES.index(difficulty(trial)) > NAMES.index(wanted)


def tedium(trial: Trial) -> float:
    """Returns 0 for a fight that fits an evening and is decided, and 1 or more for one that nobody would want."""
    party = party_in(trial)
    length = party.minutes["median"].value / LONG_MINUTES if party.side else trial.rounds.value / LONG_ROUNDS
    return float(max(length - 1, 0) + trial.draw_rate.value / STALLED)


def hardness(trial: Trial) -> float:
    """Returns the difficulty as a number: easy up to 1, medium up to 2 and hard up to 3."""
    from scipy.special import ndtri

    bars, party, found = [DIFFICULTIES[name] for name in NAMES[:-1]], party_in(trial), []
    for rate, ends in (
        (1 - trial.win_rate(0).value, [1 - bar.least_wins for bar in bars]),
        (party.death_rate.value, [bar.most_deaths for bar in bars]),
        (party.ship_loss_rate.value, [bar.most_losses for bar in bars]),
    ):
        lead, knots = ndtri((rate * trial.n + 0.5) / (trial.n + 1)), ndtri(ends)
        found.append(np.interp(lead, knots, [1, 2, 3]) + (lead - np.clip(lead, knots[0], knots[-1])) / A_DIFFICULTY)
    return float(max(found))


def _groups(kinds: int, rng: np.random.Generator) -> Counts:
    """Returns candidate groups, as counts by design: every number of each design alone, and random mixtures."""
    alone = [count * row for row in np.eye(kinds, dtype=int) for count in range(1, MOST_ENEMIES + 1)]
    mixed = np.zeros((4000, kinds), int)
    for row, counts in zip(mixed, drawn_sides(rng, MOST_KINDS, len(mixed), 2, MOST_ENEMIES), strict=True):
        np.add.at(row, rng.choice(kinds, MOST_KINDS), counts)
    return np.unique(np.r_[alone, mixed], axis=0)


def _led_groups(kinds: int, is_unique: bool, rng: np.random.Generator) -> Counts:
    """Returns candidate groups that hold the first design, once only if it `is_unique`. The first is it alone."""
    rest = np.pad(_groups(kinds - is_unique, rng), ((1, 0), (int(is_unique), 0)))
    return rest[rest.sum(axis=1) < MOST_ENEMIES] + np.eye(kinds, dtype=int)[0]


@dataclass
class EnemySearch:
    match: Callable[[Counts], Scenario]  # builds the scenario from the count of each design
    is_armed: list[bool]  # of each design
    wanted: str
    seed: int
    jobs: int | None
    is_led: bool = False  # whether every group holds the first design
    is_leader_unique: bool = False  # and then only one of it
    groups: Counts = field(init=False)
    by_points: Floats = field(init=False)  # the hardness of each group
    screened: dict[int, float] = field(default_factory=dict)
    rehearsed: dict[int, float] = field(default_factory=dict)
    confirmed: dict[int, Trial] = field(default_factory=dict)
    tedious: dict[int, float] = field(default_factory=dict)  # of the groups that were played

    def run(self, points: Points, party: int, count: int, n: int) -> None:
        """Searches for `count` groups of the wanted difficulty. The first `party` of `points` are the party's ships."""
        kinds, rng = len(points.values) - party, np.random.default_rng(self.seed)
        self.groups = _led_groups(kinds, self.is_leader_unique, rng) if self.is_led else _groups(kinds, rng)
        theirs = np.c_[np.zeros((len(self.groups), party), int), self.groups]
        ours = np.broadcast_to(np.arange(len(points.values)) < party, theirs.shape).astype(int)
        self.by_points = 3.4 - points.scale.lead(ours, theirs, points.values) / A_DIFFICULTY
        with stages("Seeking encounters", WAVES) as next_stage:
            if self.is_led:
                self._play([0], n)
                if is_harder(self.confirmed[0], self.wanted):  # and more ships would not make it easier
                    return
            self._screen()
            for wave in range(WAVES):
                if (wanting := count - sum(self.tedious[at] < 1 for at in self.found)) > 0:
                    self._screen()
                    self._confirm(wanting, n, wave >= WAVES - 2)
                next_stage()
            if not self.confirmed:  # the answer then shows the nearest
                self._play([min(self.rehearsed, key=lambda at: self._miss(self.rehearsed[at]))], n)

    @property
    def found(self) -> list[int]:
        return [at for at, trial in self.confirmed.items() if difficulty(trial) == self.wanted]

    @property
    def ranked(self) -> list[int]:
        """Returns the groups that were found, the best first, or else those that came nearest."""
        costs = self._costs()
        return sorted(
            self.found or self.confirmed,
            key=lambda at: costs[at] if self.found else self._miss(hardness(self.confirmed[at])),
        )

    def _miss(self, hardnesses: Any) -> Any:
        """Returns the distance from the middle of the difficulty that is wanted."""
        return np.abs(hardnesses - NAMES.index(self.wanted) - 0.5)

    def _screen(self) -> None:
        chosen = self._choose([at for at in range(len(self.groups)) if at not in self.screened], SCREENED)
        matches = [self.match(self.groups[at]) for at in chosen]
        matches = [each.with_captains({c.side: quick(c.captain) for c in each.combatants}) for each in matches]
        self.screened |= self._try_out(chosen, matches, SCREENING_FIGHTS)

    def _rehearse(self, count: int) -> None:
        chosen = self._choose([at for at in self.screened if at not in self.rehearsed], count)
        matches = [self.match(self.groups[at]).briefly_learned() for at in chosen]
        self.rehearsed |= self._try_out(chosen, matches, REHEARSAL_FIGHTS)

    def _try_out(self, chosen: list[int], matches: list[Scenario], n: int) -> dict[int, float]:
        """Returns the hardness of each chosen group in its match, and notes its tedium."""
        trials = try_all(matches, n, fresh_seed(self.seed, "screen"), self.jobs, "Screening")
        self.tedious |= dict(zip(chosen, map(tedium, trials), strict=True))
        return dict(zip(chosen, map(hardness, trials), strict=True))

    def _confirm(self, count: int, n: int, is_late: bool) -> None:
        """Plays the likeliest groups in full. Learners play only those that rehearse well, or fairly if it is late."""
        likely = list(self.screened)
        if self.match(self.groups[0]).has_learners:
            self._rehearse(REHEARSED * count)
            ends = 0.5, len(NAMES) - 0.5  # a fight is no less easy, or deadly, for being far beyond these
            misses = {at: self._miss(np.clip(hard, *ends)) for at, hard in self.rehearsed.items()}
            likely = [
                at
                for at, miss in misses.items()
                if (miss <= NEARLY_WITHIN if is_late else miss <= WELL_WITHIN and self.tedious[at] < 1)
            ]
        self._play(self._choose([at for at in likely if at not in self.confirmed], count), n)

    def _play(self, chosen: list[int], n: int) -> None:
        trials = try_all([self.match(self.groups[at]) for at in chosen], n, self.seed, self.jobs, "Confirming")
        self.confirmed |= dict(zip(chosen, trials, strict=True))
        self.tedious |= dict(zip(chosen, map(tedium, trials), strict=True))

    def _likeness(self, others: list[int]) -> Floats:
        """Returns the cosine similarity, from 0 to 1, of each group to each of `others`, by the designs in them."""
        shares = self.groups / np.linalg.norm(self.groups, axis=1, keepdims=True)
        return shares @ shares[others].T

    def _corrected(self, expected: Floats, known: dict[int, float]) -> Floats:
        """Returns what is known, and for other groups `expected` plus a mean of its errors, weighted by likeness."""
        if not known:
            return expected
        apart = np.abs(self.groups[:, None] - self.groups[list(known)]).sum(axis=2)
        weights = np.exp(2 * self._likeness(list(known)) - 0.8 * apart)
        corrected = expected + weights @ (list(known.values()) - expected[list(known)]) / weights.sum(axis=1)
        corrected[list(known)] = list(known.values())
        return corrected

    def _costs(self) -> Floats:
        """Returns how far each group is from a short fight of the right difficulty, with few ships, all armed."""
        expected, tedious = self.by_points, self._corrected(0 * self.by_points, self.tedious)
        for known in (self.screened, self.rehearsed, {at: hardness(trial) for at, trial in self.confirmed.items()}):
            expected = self._corrected(expected, known)
        crowd = self.groups @ np.where(self.is_armed, 0.04, 0.3) + 0.05 * (self.groups > 0).sum(axis=1)
        return self._miss(expected) + tedious + crowd

    def _choose(self, among: list[int], count: int) -> list[int]:
        """Returns the `count` groups of least cost, penalising likeness to each other and to those already found."""
        costs = self._costs()
        chosen: list[int] = []
        while len(chosen) < min(count, len(among)):
            alike = self._likeness([*self.found, *chosen]).max(axis=1, initial=0)
            ranks = (costs + 0.5 * alike**2).round(6)
            chosen.append(min((at for at in among if at not in chosen), key=ranks.__getitem__))
        return chosen
